//! The text of one student's `.m` files.

use std::{collections::BTreeMap, path::Path};

use crate::text::{FileError, read_text};

const MAX_SOURCE_BYTES: usize = 1 << 20;
const MAX_FILES: usize = 500;

/// Source texts by the name under which MATLAB would call them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(BTreeMap<String, String>);

impl Sources {
    /// The `.m` files that lie directly in `folder`. One that cannot be read is left out.
    pub fn in_folder(folder: &Path) -> Result<Self, FileError> {
        let entries = std::fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))?;
        let mut sources = Self::default();
        for entry in entries.flatten() {
            if let Some(name) = entry
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(".m"))
                && entry.path().is_file()
            {
                let _unreadable = sources.read(name, &entry.path());
            }
            if sources.0.len() > MAX_FILES {
                let cause = format!("it holds more than the limit of {MAX_FILES} .m files");
                return Err(FileError::new(folder, cause));
            }
        }
        Ok(sources)
    }

    /// As [`Sources::in_folder`], for a folder that must hold the function `name`, or for that file.
    pub(super) fn holding(name: &str, path: &Path) -> Result<Self, FileError> {
        let file = format!("{name}.m");
        let folder = if path.ends_with(&file) {
            folder_of(path)
        } else {
            path
        };
        let mut sources = Self::in_folder(folder)?;
        sources.read(name, &folder.join(file))?;
        Ok(sources)
    }

    /// Reads the function `name` from `path`.
    pub fn read(&mut self, name: &str, path: &Path) -> Result<(), FileError> {
        self.insert(name, &read_text(path, MAX_SOURCE_BYTES)?);
        Ok(())
    }

    /// Adds or replaces a function, unless MATLAB could not call it by that name.
    pub fn insert(&mut self, name: &str, text: &str) {
        if is_identifier(name) {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            self.0.insert(name.into(), text);
        }
    }

    /// Takes a function out, and says whether it was there.
    pub fn remove(&mut self, name: &str) -> bool {
        self.0.remove(name).is_some()
    }

    /// The text of a function.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Every name with its text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (&name[..], &text[..]))
    }
}

/// Whether `word` can name a MATLAB function or variable.
pub fn is_identifier(word: &str) -> bool {
    word.len() < 64
        && word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The folder that `file` lies in.
pub fn folder_of(file: &Path) -> &Path {
    let named = file
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    named.unwrap_or(Path::new("."))
}
