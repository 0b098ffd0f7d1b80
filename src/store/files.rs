//! What the stored files share: their folders, versions and locks.

use std::path::Path;

use crate::text::FileError;

/// Makes the folder that will hold `path`.
pub(super) fn make_folder_of(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))
}

/// Why a file from another release is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VersionError {
    /// Its format is a later one.
    #[error("written by a newer Plyground (format {0})")]
    Newer(i64),
    /// It names no format.
    #[error("it has no format version")]
    Missing,
}

/// Refuses a file unless its format is `ours` or an earlier one.
pub(super) fn check_version(found: Option<i64>, ours: i64) -> Result<(), VersionError> {
    match found {
        Some(version) if version > ours => Err(VersionError::Newer(version)),
        Some(1..) => Ok(()),
        _ => Err(VersionError::Missing),
    }
}

/// Waits briefly for the lock: a copy that was suspended while holding it must not freeze this one.
pub(super) fn lock(path: &Path) -> Option<std::fs::File> {
    let file = std::fs::File::create(path).ok()?;
    for _ in 0..50 {
        if file.try_lock().is_ok() {
            return Some(file);
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    None
}
