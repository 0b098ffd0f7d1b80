//! Writing a file so that it is always whole.

use std::{
    io::{self, Write},
    path::Path,
};

use crate::text::FileError;

/// Replaces `path` with `bytes` in one step, so a crash leaves the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        // A device or a pipe is written to, and a link is followed, rather than replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = &path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let open = |path: &Path| std::fs::File::create_new(path);
        let mut draft = tempfile::Builder::new()
            .prefix(".draft")
            .make_in(folder, open)?;
        draft.as_file_mut().write_all(bytes)?;
        let file = draft.persist(path)?;
        // Only a power cut needs the wait for the disk, so no key waits for it.
        std::thread::Builder::new()
            .spawn(move || file.sync_all())
            .map(drop)
    };
    // The temporary file's name, which the error may carry, means nothing to the user.
    write().map_err(|error| {
        FileError::io(
            path,
            &error
                .raw_os_error()
                .map_or(error.kind().into(), io::Error::from_raw_os_error),
        )
    })
}

/// Makes the folder that will hold `path`.
pub(super) fn make_folder_of(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))
}

/// Why a file from another release is left alone, if it is.
pub(super) fn check_version(found: Option<i64>, ours: i64) -> Result<(), String> {
    match found {
        Some(version) if version > ours => {
            Err(format!("written by a newer Plyground (format {version})"))
        }
        Some(1..) => Ok(()),
        _ => Err("it has no format version".into()),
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
