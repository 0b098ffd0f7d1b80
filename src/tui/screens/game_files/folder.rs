//! Reading what a folder holds.

use std::path::{Path, PathBuf};

use crate::text::{FileError, printable};

/// The endings of files that are listed first. Any other file can be opened too.
const GAME_ENDINGS: [&str; 6] = ["wtb", "ggf", "sgf", "pgn", "obf", "txt"];
/// The most entries of a folder that are listed.
const MAX_ENTRIES: usize = 20_000;

/// What an entry is, in the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Parent,
    Games,
    Folder,
    Other,
}

/// A file or a folder.
pub struct Entry {
    pub kind: Kind,
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
}

/// The entries of `folder` that are not hidden, with files of games first.
pub fn list(folder: &Path) -> Result<Vec<Entry>, FileError> {
    let found = std::fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))?;
    let describe = |entry: std::fs::DirEntry| {
        let (path, name) = (
            entry.path(),
            printable(&entry.file_name().to_string_lossy()),
        );
        let facts = path.metadata().ok().filter(|_| !name.starts_with('.'))?;
        let ending = path.extension().unwrap_or_default();
        let kind = match () {
            () if facts.is_dir() => Kind::Folder,
            () if GAME_ENDINGS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known)) =>
            {
                Kind::Games
            }
            () => Kind::Other,
        };
        Some(Entry {
            kind,
            name,
            path,
            bytes: facts.len(),
        })
    };
    let mut entries: Vec<Entry> = found
        .flatten()
        .take(MAX_ENTRIES)
        .filter_map(describe)
        .collect();
    entries.extend(folder.parent().map(|path| Entry {
        kind: Kind::Parent,
        name: "..".into(),
        path: path.into(),
        bytes: 0,
    }));
    entries.sort_by_cached_key(|entry| (entry.kind, entry.name.to_lowercase()));
    Ok(entries)
}
