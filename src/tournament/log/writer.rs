//! The one runner's hold on a tournament's file.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::lines::{Content, FOREIGN, Lines, Place};
use crate::{text::FileError, tournament::Tally};

const IN_USE: &str = "in use by a tournament that is running: follow it with tournament watch";

/// A file that no other runner can have. Nothing in it changes before the first [`Log::append`].
pub struct Log {
    path: PathBuf,
    file: File,
    /// The bytes that hold whole lines.
    length: u64,
    needs_newline: bool,
    is_new: bool,
}

impl Log {
    /// Takes hold of the file, making it if need be, and counts what it holds.
    pub fn open(path: &Path) -> Result<(Self, Tally), FileError> {
        let existing = path.metadata().ok();
        if path.as_os_str() == "-" || existing.as_ref().is_some_and(|found| !found.is_file()) {
            let cause = "not a regular file, so it cannot keep a tournament's games on disk";
            return Err(FileError::new(path, cause));
        }
        let mut log = Self {
            file: open_alone(path)?,
            path: path.to_owned(),
            length: 0,
            needs_newline: false,
            is_new: false,
        };
        let tally = log.read()?;
        log.is_new = existing.is_none();
        Ok((log, tally))
    }

    fn read(&mut self) -> Result<Tally, FileError> {
        let (path, mut tally) = (&self.path, Tally::default());
        let mut lines = Lines::new(path, &self.file, Place::default());
        while let Some(line) = lines.read()? {
            let counted = match (&line.content, tally.plan()) {
                (Content::Torn, _) => break,
                (Content::Plan(plan), None) => tally.add_plan(plan),
                (Content::Plan(plan), Some(first)) if plan.extends(first) => tally.add_plan(plan),
                (Content::Unusable(cause), _) => Err(cause.clone()),
                (_, None) => {
                    return Err(FileError::new(
                        path,
                        format!("{FOREIGN}: name another file"),
                    ));
                }
                (Content::Plan(_), Some(_)) => Err("a second tournament begins here".into()),
                (Content::Game(game), _) => tally.add_game(game).map(drop),
                (Content::Damaged(cause), _) => Err(format!(
                    "{cause}; delete that line, and its game is played again"
                )),
                (Content::Nothing, _) => Ok(()),
            };
            counted.map_err(|cause| line.error(path, cause))?;
            (self.length, self.needs_newline) = (lines.place().offset, lines.is_unended());
        }
        Ok(tally)
    }

    /// Cuts off any torn line, adds a line for each of `items`, and returns when they are on disk.
    pub fn append<T: Serialize>(&mut self, items: &[T]) -> Result<(), FileError> {
        self.write(items).map_err(|error| {
            let _ = self.file.set_len(self.length);
            let cause = match error.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
                ErrorKind::FileTooLarge => "no space: the file has reached the size limit".into(),
                _ => FileError::io(&self.path, &error).cause,
            };
            let advice = "the games counted so far are kept, and the same command carries on";
            FileError::new(&self.path, format!("cannot be written: {cause}; {advice}"))
        })
    }

    fn write<T: Serialize>(&mut self, items: &[T]) -> io::Result<()> {
        let mut bytes = Vec::from(if self.needs_newline { "\n" } else { "" });
        for item in items {
            serde_json::to_writer(&mut bytes, item)?;
            bytes.push(b'\n');
        }
        if self.file.seek(SeekFrom::End(0))? != self.length {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
        }
        self.file.write_all(&bytes)?;
        self.file.sync_data()?;
        if std::mem::take(&mut self.is_new) {
            // The file's name must be on disk too. Not every system can open a folder for that.
            let folder = self.path.with_file_name(".");
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        self.length += bytes.len() as u64;
        self.needs_newline = false;
        Ok(())
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if self.is_new && self.length == 0 {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn open_alone(path: &Path) -> Result<File, FileError> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would keep watchers out too, so there the file is shared for reading alone.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options
        .open(path)
        .map_err(|error| match error.raw_os_error() {
            Some(32) if cfg!(windows) => FileError::new(path, IN_USE),
            _ => FileError::io(path, &error),
        })?;
    // Some network file systems have no locks, which is no reason to refuse them.
    if cfg!(not(windows)) && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(FileError::new(path, IN_USE));
    }
    Ok(file)
}
