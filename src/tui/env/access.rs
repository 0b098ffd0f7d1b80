//! The right to name files and to start programs, which a guest does not have.

use std::{io, path::PathBuf};

/// Whatever reaches a file or a program for a screen takes one of these, and only
/// [`Env::access`](crate::tui::Env::access) gives one out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access(pub(super) ());

impl Access {
    /// A path as it is typed or pasted where no shell reads it: perhaps quoted, or starting with `~`.
    pub fn path(self, text: &str) -> PathBuf {
        let unquoted = ['"', '\'']
            .into_iter()
            .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let path = PathBuf::from(unquoted.unwrap_or(text));
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path,
        }
    }

    /// The folder that the program was started in.
    pub fn current_folder(self) -> io::Result<PathBuf> {
        std::env::current_dir()
    }
}
