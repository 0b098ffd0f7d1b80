//! The server's own files in the club's folder: the lock, the host key and the socket.

use std::{
    fs::{self, DirBuilder, File, Permissions, TryLockError},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, PermissionsExt},
};

use russh::keys::{
    PrivateKey,
    ssh_key::{LineEnding, private::Ed25519Keypair},
};
use tokio::net::UnixListener;

use crate::{
    club::Folder,
    text::{FileError, read_text},
};

const MAX_KEY_BYTES: usize = 64 << 10;

/// Makes the folder, for its owner alone, and locks it for as long as the file stays open.
pub fn claim(folder: &Folder) -> Result<File, FileError> {
    let refused = |error| FileError::io(&folder.0, &error);
    let mut private = DirBuilder::new();
    // The members' folder stays private even where the host opens the club's to other accounts.
    (private.recursive(true).mode(0o700))
        .create(folder.0.join("members"))
        .map_err(refused)?;
    let lock = File::create(folder.0.join("lock")).map_err(refused)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(FileError::new(
            &folder.0,
            "another `plyground serve` has this club open",
        )),
        Err(TryLockError::Error(error)) => Err(refused(error)),
    }
}

/// The host key, which is made the first time.
pub fn host_key(folder: &Folder) -> Result<PrivateKey, FileError> {
    let path = folder.0.join("host_key");
    let make = || -> io::Result<()> {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
        let text = key.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
        // A temporary file is private from its first byte.
        let mut file = tempfile::NamedTempFile::new_in(&folder.0)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&path)?;
        Ok(())
    };
    if !path.exists() {
        make().map_err(|error| FileError::io(&path, &error))?;
    }
    let mode = path.metadata().map(|file| file.permissions().mode());
    if mode.is_ok_and(|mode| mode & 0o077 != 0) {
        let cause = "other accounts can reach this host key; `chmod 600` it";
        return Err(FileError::new(&path, cause));
    }
    match PrivateKey::from_openssh(read_text(&path, MAX_KEY_BYTES)?) {
        Ok(key) if key.is_encrypted() => Err(FileError::new(&path, "it has a passphrase")),
        Ok(key) => Ok(key),
        Err(error) => Err(FileError::new(&path, format!("not a host key ({error})"))),
    }
}

/// Listens on the club's socket, in place of any that a killed server left. Whoever can enter the
/// folder can connect.
pub fn listen(folder: &Folder) -> Result<UnixListener, FileError> {
    let path = folder.socket();
    let bind = || {
        let _ = fs::remove_file(&path);
        let socket = UnixListener::bind(&path)?;
        fs::set_permissions(&path, Permissions::from_mode(0o666))?;
        Ok(socket)
    };
    bind().map_err(|error: io::Error| match error.kind() {
        io::ErrorKind::InvalidInput => FileError::new(
            &path,
            "too long a path for a socket; choose a shorter --club",
        ),
        _ => FileError::io(&path, &error),
    })
}
