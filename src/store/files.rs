//! Writing a file so that it is always whole.

use std::{
    io::{self, Write},
    path::Path,
};

use crate::input::FileError;

/// Replaces `path` with `bytes` in one step, so a crash leaves the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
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
