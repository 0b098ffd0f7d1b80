//! Reading what a folder holds.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::text::{FileError, decode, printable};

/// The most entries of a folder that are listed.
const MAX_ENTRIES: usize = 20_000;
/// So much of a file is enough to know it by.
const GLIMPSE_BYTES: u64 = 8192;
const GLIMPSE_LINES: usize = 80;

/// What an entry is, in the order of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// The folder that is shown, as something to choose.
    Here,
    /// The folder above.
    Parent,
    /// A file with one of the wanted endings.
    Wanted,
    /// A folder inside.
    Folder,
    /// Any other file.
    Other,
}

/// A file or a folder.
pub struct Entry {
    /// What it is.
    pub sort: Sort,
    /// Its name, fit to show. A folder's ends in `/`.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// A file's size.
    pub bytes: u64,
}

/// The entries of `folder` whose names begin with `start` in either case, in the order of the list.
/// Hidden ones are there only if `start` asks for them.
pub fn list(folder: &Path, start: &str, endings: &[&str]) -> Result<Vec<Entry>, FileError> {
    let found = std::fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))?;
    let start = start.to_lowercase();
    let describe = |entry: std::fs::DirEntry| {
        let path = entry.path();
        let mut name = printable(&entry.file_name().to_string_lossy());
        if !name.to_lowercase().starts_with(&start) || name.starts_with('.') && start.is_empty() {
            return None;
        }
        let (facts, ending) = (path.metadata().ok()?, path.extension().unwrap_or_default());
        let sort = if facts.is_dir() {
            name.push('/');
            Sort::Folder
        } else if endings.iter().any(|&own| ending.eq_ignore_ascii_case(own)) {
            Sort::Wanted
        } else {
            Sort::Other
        };
        Some(Entry {
            sort,
            name,
            path,
            bytes: facts.len(),
        })
    };
    let described = found.flatten().filter_map(describe);
    let mut entries: Vec<Entry> = described.take(MAX_ENTRIES).collect();
    entries.sort_by_cached_key(|entry| (entry.sort, entry.name.to_lowercase()));
    Ok(entries)
}

/// The longest start that all `names` share, in either case, as the first one writes it.
pub fn shared_start(names: &[&str]) -> String {
    let Some((first, others)) = names.split_first() else {
        return String::new();
    };
    let shared_with = |other: &&str| {
        let pairs = first.chars().zip(other.chars());
        let same = pairs.take_while(|(one, other)| one.to_lowercase().eq(other.to_lowercase()));
        same.count()
    };
    let length = others.iter().map(shared_with).min();
    first.chars().take(length.unwrap_or(usize::MAX)).collect()
}

/// The first lines of a file, or the first names in a folder.
pub fn glimpse(path: &Path) -> Vec<String> {
    let lines = if path.is_dir() {
        let entries = list(path, "", &[]).ok();
        entries.map(|entries| entries.into_iter().map(|entry| entry.name).collect())
    } else {
        first_lines(path)
    };
    let mut lines = lines.unwrap_or_else(|| vec!["(cannot be shown as text)".into()]);
    lines.truncate(GLIMPSE_LINES);
    if lines.is_empty() {
        lines.push("(empty)".into());
    }
    lines
}

fn first_lines(path: &Path) -> Option<Vec<String>> {
    // Opening a pipe would never return.
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut bytes = Vec::new();
    file.take(GLIMPSE_BYTES).read_to_end(&mut bytes).ok()?;
    let text = decode(&bytes).ok()?;
    Some(text.lines().map(printable).collect())
}
