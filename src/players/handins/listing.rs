//! Everything in a folder or a zip, with each zip within it seen as one more folder.
//!
//! What is unpacked gets a number for its name, so no name in a zip ever becomes a path on disk.

use std::{
    collections::HashSet,
    fs,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::TempDir;
use walkdir::WalkDir;
use zip::{ZipArchive, result::ZipError};

use super::names::{self, Original};
use crate::{
    players::{
        java::{MAX_SOURCE_BYTES, Source},
        process::scratch_folder,
    },
    text::{FileError, grouped, printable},
};

/// For all that `--entries` names.
const CLASS_LIMIT: Room = Room {
    files: 200_000,
    bytes: 2 << 30,
};
/// For any zip within that, with the zips that it holds.
const ZIP_LIMIT: Room = Room {
    files: 10_000,
    bytes: 100 << 20,
};
const MAX_NESTING: usize = 4;
/// Larger files that are neither source nor zips are listed, but not unpacked.
pub const MAX_DATA_BYTES: u64 = 1 << 20;

/// A file or a folder.
#[derive(Debug)]
pub struct Item {
    /// Its printable path, beginning with the name of what was listed.
    pub parts: Vec<String>,
    /// Its own name, without what uploading added.
    pub original: Original,
    /// What it is.
    pub content: Content,
    /// Whether it is Java source with a class that plays.
    pub plays: bool,
    /// The package of Java source.
    pub package: Vec<String>,
}

/// What an item is.
#[derive(Debug, PartialEq, Eq)]
pub enum Content {
    /// A folder, or a zip that was opened.
    Folder,
    /// A file whose bytes are at this path.
    File(PathBuf),
    /// Something of no use to us, such as a film or a pipe.
    Other,
    /// Something that cannot be read, and why.
    Unreadable(String),
}

/// What may still be unpacked.
#[derive(Clone, Copy)]
struct Room {
    files: u64,
    bytes: u64,
}

/// Why a zip is given up.
enum Failure {
    /// It is at fault, as said.
    Zip(String),
    /// It, or the zip that holds it, has used up its room.
    Full,
    /// Nothing more can be unpacked, as said.
    Fatal(String),
}

impl From<ZipError> for Failure {
    fn from(error: ZipError) -> Self {
        Self::Zip(format!("it cannot be read as a zip ({error})"))
    }
}

impl Room {
    fn take(&mut self, files: u64, bytes: u64) -> Option<()> {
        self.files = self.files.checked_sub(files)?;
        self.bytes = self.bytes.checked_sub(bytes)?;
        Some(())
    }

    fn refusal(self) -> String {
        let (files, megabytes) = (grouped(self.files), grouped(self.bytes >> 20));
        format!("it holds more than the limit of {files} files or {megabytes} MB")
    }
}

/// All that a path holds.
pub struct Listing {
    /// The path itself comes first, and each folder before what it holds.
    pub items: Vec<Item>,
    /// What was listed.
    pub root: PathBuf,
    /// Holds what was unpacked.
    pub scratch: Option<Arc<TempDir>>,
    class_room: Room,
    zip_room: Option<Room>,
    unpacked: usize,
}

impl Listing {
    /// Lists a folder, a zip or one file.
    pub fn of(root: &Path) -> Result<Self, FileError> {
        let real = root
            .canonicalize()
            .map_err(|error| FileError::io(root, &error))?;
        let name = root.file_name().or(real.file_name()).unwrap_or_default();
        let name = printable(&name.to_string_lossy());
        let mut listing = Self {
            items: Vec::new(),
            root: root.into(),
            scratch: None,
            class_room: CLASS_LIMIT,
            zip_room: None,
            unpacked: 0,
        };
        let mut paths = vec![root.to_owned()];
        if root.is_dir() {
            paths.extend(walk(root)?);
        }
        for path in paths {
            let below = path.strip_prefix(root).into_iter().flatten();
            let below = below.map(|part| printable(&part.to_string_lossy()));
            let parts = [name.clone()].into_iter().chain(below).collect();
            let content = match path.metadata() {
                Ok(found) if found.is_file() => Content::File(path),
                Ok(found) if found.is_dir() => path
                    .read_dir()
                    .map_or_else(|error| unreadable(&error), |_| Content::Folder),
                Ok(_) => Content::Other,
                Err(error) => unreadable(&error),
            };
            if let Err(Failure::Fatal(cause)) = listing.add(parts, content, 0) {
                return Err(FileError::new(root, cause));
            }
        }
        match &listing.items[0].content {
            Content::Unreadable(cause) => Err(FileError::new(root, cause)),
            Content::Other => Err(FileError::new(root, "neither a file nor a folder")),
            _ => Ok(listing),
        }
    }

    /// Adds an item that lies within so many zips, and what it holds if it is a zip itself.
    fn add(&mut self, parts: Vec<String>, content: Content, zips: usize) -> Result<(), Failure> {
        let mut item = Item {
            original: Original::of(&parts[parts.len() - 1]),
            parts,
            content,
            plays: false,
            package: Vec::new(),
        };
        if let Content::File(path) = &item.content {
            if names::is_zip(&item.original.name) {
                let path = path.clone();
                return self.add_zip(item, &path, zips + 1);
            }
            if item.original.name.ends_with(".java")
                && let Ok(source) = Source::read(path)
            {
                (item.plays, item.package) = (source.plays(), source.package);
            }
        }
        self.items.push(item);
        Ok(())
    }

    fn add_zip(&mut self, mut item: Item, path: &Path, zips: usize) -> Result<(), Failure> {
        let (at, parts) = (self.items.len(), item.parts.clone());
        item.content = Content::Folder;
        self.items.push(item);
        let gets_own_room = self.zip_room.is_none() && at > 0;
        if gets_own_room {
            self.zip_room = Some(ZIP_LIMIT);
        }
        let unpacked = self.unpack(&parts, path, zips);
        if gets_own_room {
            self.zip_room = None;
        }
        let cause = match unpacked {
            Err(Failure::Zip(cause)) => cause,
            Err(Failure::Full) if gets_own_room => ZIP_LIMIT.refusal(),
            other => return other,
        };
        self.items.truncate(at + 1);
        self.items[at].content = Content::Unreadable(cause);
        Ok(())
    }

    fn unpack(&mut self, parts: &[String], path: &Path, zips: usize) -> Result<(), Failure> {
        if zips > MAX_NESTING {
            let cause = format!("zips are opened only {MAX_NESTING} deep");
            return Err(Failure::Zip(cause));
        }
        let file = fs::File::open(path).map_err(ZipError::Io)?;
        let mut archive = ZipArchive::new(BufReader::new(file))?;
        // All of it is measured first, so that a zip past the limits is refused at once.
        self.take_room(archive.len() as u64, 0)?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let member = archive.by_index_data(index)?;
            let below = parts_of(member.name_raw(), &member.name().unwrap_or_default());
            let Some(name) = below.last() else { continue };
            if below.iter().any(|part| names::is_hidden(part)) {
                continue;
            }
            let name = Original::of(name).name;
            let content = match member.size() {
                _ if member.is_dir() => Some(Content::Folder),
                _ if member.is_symlink() => Some(Content::Other),
                _ if member.encrypted() => Some(Content::Unreadable("it needs a password".into())),
                size if names::is_zip(&name) => (size > ZIP_LIMIT.bytes && !self.is_in_zip())
                    .then(|| Content::Unreadable(ZIP_LIMIT.refusal())),
                size if names::is_source(&name) => (size > MAX_SOURCE_BYTES as u64)
                    .then(|| Content::Unreadable("it is larger than the limit of 4 MB".into())),
                size => (size > MAX_DATA_BYTES).then_some(Content::Other),
            };
            if content.is_none() {
                self.take_room(0, member.size())?;
            }
            members.push((below, index, content));
        }
        members.sort_by(|(a, ..), (b, ..)| a.cmp(b));
        for (below, index, content) in members {
            let content = match content {
                Some(content) => content,
                None => self.extract(&mut archive, index)?,
            };
            self.add([parts, &below].concat(), content, zips)?;
        }
        Ok(())
    }

    fn is_in_zip(&self) -> bool {
        self.zip_room.is_some()
    }

    fn take_room(&mut self, files: u64, bytes: u64) -> Result<(), Failure> {
        if let Some(room) = &mut self.zip_room {
            room.take(files, bytes).ok_or(Failure::Full)?;
        }
        let taken = self.class_room.take(files, bytes);
        taken.ok_or_else(|| Failure::Fatal(CLASS_LIMIT.refusal()))
    }

    fn extract(
        &mut self,
        archive: &mut ZipArchive<BufReader<fs::File>>,
        index: usize,
    ) -> Result<Content, Failure> {
        // The room was taken for the stated size, so one byte more than that is all that is read.
        let mut read = || {
            let (member, mut bytes) = (archive.by_index(index)?, Vec::new());
            let size = member.size();
            member.take(size + 1).read_to_end(&mut bytes)?;
            Ok::<_, ZipError>((bytes.len() as u64 == size).then_some(bytes))
        };
        let bytes = match read() {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Ok(Content::Unreadable("it is damaged in its zip".into())),
            Err(error) => {
                return Ok(Content::Unreadable(format!(
                    "it cannot be unzipped ({error})"
                )));
            }
        };
        let unable = |error| Failure::Fatal(format!("it cannot be unpacked here: {error}"));
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            none => none.insert(scratch_folder().map_err(unable)?),
        };
        self.unpacked += 1;
        let path = scratch.path().join(self.unpacked.to_string());
        fs::write(&path, bytes).map_err(unable)?;
        Ok(Content::File(path))
    }
}

fn unreadable(error: &io::Error) -> Content {
    Content::Unreadable(FileError::io(Path::new(""), error).cause)
}

/// The parts of a name in a zip. Many zips hold UTF-8 without saying so, and some hold backslashes.
fn parts_of(raw: &[u8], as_declared: &str) -> Vec<String> {
    let name = str::from_utf8(raw).unwrap_or(as_declared);
    let parts = name.split(['/', '\\']);
    let parts = parts.filter(|part| !["", ".", ".."].contains(part));
    parts.map(printable).collect()
}

/// The sources and zips that `root` is, or holds at any depth, without looking into zips.
pub fn files_below(root: &Path) -> Vec<PathBuf> {
    let mut paths = walk(root).unwrap_or_default();
    paths.push(root.into());
    paths.retain(|path| {
        let name = Original::of(&path.file_name().unwrap_or_default().to_string_lossy()).name;
        path.is_file() && (names::is_source(&name) || names::is_zip(&name) || names::is_info(&name))
    });
    paths
}

/// The paths below `root` that are not hidden, sorted.
fn walk(root: &Path) -> Result<Vec<PathBuf>, FileError> {
    let (mut paths, mut seen) = (Vec::new(), HashSet::new());
    // Links to folders are followed only at the top, and last, so that a folder goes by its own name.
    let mut starts = vec![root.to_owned()];
    while let Some(start) = starts.pop() {
        let walk = WalkDir::new(start).into_iter().filter_entry(|item| {
            let is_start = item.depth() == 0;
            let is_folder = is_start || item.file_type().is_dir();
            (is_start || !names::is_hidden(&item.file_name().to_string_lossy()))
                && (!is_folder
                    || item
                        .path()
                        .canonicalize()
                        .is_ok_and(|real| seen.insert(real)))
        });
        for item in walk.flatten().filter(|item| item.path() != root) {
            if paths.len() as u64 == CLASS_LIMIT.files {
                let cause = "it holds over 200,000 files: name the hand-ins' own folder";
                return Err(FileError::new(root, cause));
            }
            if item.depth() == 0 || !item.path_is_symlink() || !item.path().is_dir() {
                paths.push(item.into_path());
            } else if item.path().parent() == Some(root) {
                starts.push(item.into_path());
            }
        }
    }
    paths.sort();
    Ok(paths)
}
