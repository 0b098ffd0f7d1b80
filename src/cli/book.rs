//! What the commands that make opening books share: a file that the work goes on from.

use std::{fmt::Display, path::Path};

use super::{Done, Failure, interrupt::Interrupt};
use crate::{
    stop::Stop,
    text::{self, FileError},
};

const MAX_FILE_BYTES: usize = 3 << 20;

/// The book in the file `path`, or an empty one if there is no such file.
pub fn read<B: Default, E: Display>(
    path: &Path,
    from_bytes: fn(&[u8]) -> Result<B, E>,
) -> Result<B, FileError> {
    if !path.exists() {
        return Ok(B::default());
    }
    from_bytes(&text::read_bytes(path, MAX_FILE_BYTES)?)
        .map_err(|error| FileError::new(path, error))
}

/// Runs `work`, which saves the book in `path` and ends when a signal stops it.
pub fn make(path: &Path, work: impl FnOnce(&Stop) -> Done) -> Done {
    let (done, was_stopped) = Interrupt::listen()?.during(work);
    done?;
    if was_stopped {
        return Err(Failure::input(FileError::new(
            path,
            "stopped and saved; the same command goes on from here",
        )));
    }
    Ok(())
}
