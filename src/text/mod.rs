//! Reading files as people really save them, within limits; writing them whole; and keeping their text harmless.

mod decode;
mod lines;
mod listing;
pub mod matrix;
mod note;
mod numbers;
mod title;
mod words;
mod write;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

pub use decode::{UNDECODED, decode, decode_as, is_space, plain};
pub use lines::{Line, MAX_LINE_BYTES, stream_lines};
pub use listing::Listing;
pub use note::{Note, Noted};
pub use numbers::{OutOfRange, duration, whole_number};
pub use title::{MAX_TITLE_LINES, are_column_labels, is_blank, is_title};
pub use words::{count, grouped, printable, quoted};
pub use write::{check_writable, keep_apart, write_atomically};

/// The largest file that is read whole.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// What messages call pasted text, in place of a file's name.
pub const PASTE: &str = "the paste";

/// What is wrong on one line of a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    /// The line, counted from 1.
    pub line: usize,
    /// The fault.
    pub cause: String,
}

impl LineError {
    /// A fault on `line`.
    pub fn new(line: usize, cause: impl ToString) -> Self {
        Self {
            line,
            cause: cause.to_string(),
        }
    }

    /// The same fault, with the name of its file.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError::at(path, self.line, self.cause)
    }
}

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct FileError {
    /// The file's name, as [`name_of`] gives it.
    pub file: String,
    /// The line, counted from 1, if the fault has one.
    pub line: Option<usize>,
    /// The fault.
    pub cause: String,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self {
            file: name_of(path),
            line: None,
            cause: cause.to_string(),
        }
    }

    /// A fault on one line.
    pub fn at(path: &Path, line: usize, cause: impl ToString) -> Self {
        Self {
            line: Some(line),
            ..Self::new(path, cause)
        }
    }

    /// A refusal by the operating system, without its error number.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        let message = error.to_string();
        Self::new(path, message.split(" (os error").next().unwrap_or(&message))
    }
}

/// How messages name a file.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".into()
    } else {
        printable(&path.to_string_lossy())
    }
}

/// Whether `path` is `-`.
pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn open(path: &Path) -> Result<Box<dyn Read>, FileError> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(
        File::open(path).map_err(|error| FileError::io(path, &error))?,
    ))
}

/// Reads a whole file, or standard input for `-`, and refuses more than `limit` bytes.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let too_large = || {
        FileError::new(
            path,
            format!("larger than the limit of {}", byte_size(limit)),
        )
    };
    if !is_standard_input(path) && path.metadata().is_ok_and(|file| file.len() > limit as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut reader = open(path)?;
    let mut read_up_to = |total: usize, bytes: &mut Vec<u8>| {
        let more = (total - bytes.len()) as u64;
        reader
            .by_ref()
            .take(more)
            .read_to_end(bytes)
            .map_err(|error| FileError::io(path, &error))
    };
    // No format of ours opens with a block of zeros, so such a source need not fill memory first.
    let head = limit.min(4096);
    if read_up_to(head, &mut bytes)? == head {
        if bytes.iter().all(|&byte| byte == 0) {
            return Err(FileError::new(path, decode::NotText));
        }
        read_up_to(limit + 1, &mut bytes)?;
    }
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Reads a whole text file as [`read_bytes`] does, and [`decode`]s it.
pub fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    decode(&read_bytes(path, limit)?).map_err(|error| FileError::new(path, error))
}

/// Pasted text, made [`plain`] as that of a file is.
pub fn pasted_text(text: &str) -> Result<String, FileError> {
    plain(text).map_err(|error| FileError::new(Path::new(PASTE), error))
}

fn byte_size(bytes: usize) -> String {
    if bytes >= 1 << 20 {
        format!("{} MB", bytes >> 20)
    } else {
        format!("{} kB", bytes >> 10)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_the_limit_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, vec![b'a'; 8193]).unwrap();
        let error = read_text(file.path(), 8192).unwrap_err();
        assert_eq!(error.cause, "larger than the limit of 8 kB");
        assert_eq!(read_text(file.path(), 8193).unwrap().len(), 8193);
    }

    #[cfg(unix)]
    #[test]
    fn an_endless_source_is_refused() {
        let error = read_bytes(Path::new("/dev/zero"), MAX_FILE_BYTES).unwrap_err();
        assert!(error.to_string().starts_with("/dev/zero: not a text file"));
    }
}
