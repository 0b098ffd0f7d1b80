//! Writing a file so that it is always whole, and never over one that is still needed.

use std::{
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::{FileError, is_standard_input, name_of};

/// The most links that are followed from one path, as on Linux.
const MAX_LINKS: usize = 40;

/// Replaces `path` with `bytes` in one step, so that a crash or a power cut leaves the old file or
/// the new one. The file keeps its permissions. This waits for the disk.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        // A device or a pipe is written to, and a link is followed, rather than replaced.
        if is_special(path) {
            return std::fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(resolved(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| FileError::io(path, &error))
}

/// Finds out, before long work, whether [`write_atomically`] could write `path`. Nothing is changed.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let attempt = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if is_special(path) {
        Ok(())
    } else {
        AtomicWriteFile::open(resolved(path)).and_then(AtomicWriteFile::discard)
    };
    attempt.map_err(|error| FileError::io(path, &error))
}

/// Refuses an output that is one of the inputs or another output, however its path is spelled.
pub fn keep_apart(inputs: &[&Path], outputs: &[&Path]) -> Result<(), FileError> {
    for (index, &output) in outputs.iter().enumerate() {
        if is_special(output) || is_standard_input(output) {
            continue;
        }
        let earlier = outputs[..index]
            .iter()
            .filter(|path| !is_standard_input(path));
        let mut others =
            (inputs.iter().map(|path| (path, "read"))).chain(earlier.map(|path| (path, "written")));
        if let Some((other, role)) = others.find(|(other, _)| is_same_file(other, output)) {
            let other = name_of(other);
            return Err(FileError::new(
                output,
                format!("the same file as {other}, which is also {role}; choose another name"),
            ));
        }
    }
    Ok(())
}

/// Whether something other than a plain file is there. Opening it might wait for ever.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}

fn is_same_file(other: &Path, output: &Path) -> bool {
    let handle = |path: &Path| Handle::from_path(resolved(path)).ok();
    let found = match other {
        _ if is_standard_input(other) => Handle::stdin().ok(),
        _ if is_special(other) => None,
        _ if resolved(other) == resolved(output) => return true,
        _ => handle(other),
    };
    found.is_some() && found == handle(output)
}

/// Where `path` leads through its links. Unlike `canonicalize`, this needs no file to be there.
fn resolved(path: &Path) -> PathBuf {
    fn walk(mut place: PathBuf, path: &Path, links_left: &mut usize) -> PathBuf {
        for part in path.components() {
            if part == Component::ParentDir {
                place.pop();
            } else if *links_left > 0
                && let Ok(target) = place.join(part).read_link()
            {
                *links_left -= 1;
                place = walk(place, &target, links_left);
            } else if part != Component::CurDir {
                place.push(part);
            }
        }
        place
    }
    let here = std::env::current_dir().unwrap_or_default();
    walk(here, path, &mut { MAX_LINKS })
}

#[cfg(all(test, unix))]
mod tests {
    use std::{
        fs::{self, Permissions},
        os::unix::fs::{PermissionsExt, symlink},
    };

    use super::*;

    #[test]
    fn a_write_follows_links_and_keeps_permissions() {
        let home = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| home.path().join(name));
        symlink("file", &link).unwrap();
        write_atomically(&link, b"old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink());
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
    }

    #[test]
    fn no_spelling_hides_that_two_paths_are_one_file() {
        let home = tempfile::tempdir().unwrap();
        let at = |name: &str| home.path().join(name);
        fs::write(at("old"), "").unwrap();
        fs::hard_link(at("old"), at("hard")).unwrap();
        for (target, link) in [("old", "soft"), ("new", "dangling"), (".", "here")] {
            symlink(target, at(link)).unwrap();
        }
        for (one, other) in [
            ("old", "./old"),
            ("old", "hard"),
            ("old", "soft"),
            ("new", "dangling"),
            ("new", "here/new"),
            ("new", "missing/../new"),
        ] {
            let (one, other) = (at(one), at(other));
            assert!(keep_apart(&[&one], &[&other]).is_err(), "{other:?}");
            assert!(keep_apart(&[], &[&other, &one]).is_err(), "{other:?}");
        }
        let (old, new, null) = (at("old"), at("new"), Path::new("/dev/null"));
        assert_eq!(keep_apart(&[&old, &old], &[&new, null, null]), Ok(()));
    }
}
