//! A folder of saved games of one kind, a file each.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use jiff::Timestamp;
use rayon::prelude::*;

use super::{Folders, Versioned, files::lock};
use crate::text::FileError;

/// A game that an [`Archive`] can keep.
pub trait Saved: Versioned + Clone + PartialEq + Send + 'static {
    /// The name of its folder.
    const FOLDER: &'static str;

    /// Its file's name without the ending; empty until it is first saved.
    fn id(&self) -> &str;

    /// Gives it that name.
    fn set_id(&mut self, id: String);

    /// When it was last saved, in milliseconds since 1970.
    fn saved_at(&self) -> i64;

    /// The game, unless what was read cannot have been played.
    fn checked(self) -> Result<Self, Box<dyn std::error::Error>> {
        Ok(self)
    }
}

/// The saved games. Those that could not be written are kept for as long as the process runs.
///
/// A change is given back as a closure, so that it can be made on another thread. Reading waits until
/// every such closure has run or been dropped.
#[derive(Clone, Debug)]
pub struct Archive<T> {
    folder: Option<PathBuf>,
    shared: Arc<(Mutex<Memory<T>>, Condvar)>,
}

#[derive(Debug)]
struct Memory<T> {
    unwritten: Vec<T>,
    pending_changes: usize,
}

/// One game's place in the archive. Each save through it replaces the one before.
#[derive(Clone, Debug)]
pub struct Slot<T>(Arc<Mutex<Option<T>>>);

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Saved> Slot<T> {
    /// The place of a game that was read from the archive.
    pub fn of(game: &T) -> Self {
        Self(Arc::new(Mutex::new(Some(game.clone()))))
    }
}

/// A change that readers wait for until this is dropped.
struct Pending<T: Saved>(Archive<T>);

impl<T: Saved> Pending<T> {
    fn archive(&self) -> &Archive<T> {
        &self.0
    }
}

impl<T: Saved> Drop for Pending<T> {
    fn drop(&mut self) {
        self.0.memory().pending_changes -= 1;
        self.0.shared.1.notify_all();
    }
}

impl<T> Default for Archive<T> {
    fn default() -> Self {
        let memory = Memory {
            unwritten: Vec::new(),
            pending_changes: 0,
        };
        Self {
            folder: None,
            shared: Arc::new((Mutex::new(memory), Condvar::new())),
        }
    }
}

impl<T: Saved> Archive<T> {
    /// The games kept in `folders`.
    pub fn open(folders: &Folders) -> Self {
        Self {
            folder: Some(folders.data.join(T::FOLDER)),
            ..Self::default()
        }
    }

    /// The games, newest first, each read when it is reached. A file that cannot be read is named.
    pub fn games(&self) -> impl Iterator<Item = Result<T, FileError>> {
        let (unwritten, files) = self.sources();
        let written = files.into_iter().map(|path| read(&path));
        unwritten.into_iter().rev().map(Ok).chain(written)
    }

    /// The games that are in memory alone, oldest first, and the files of the others, newest first.
    fn sources(&self) -> (Vec<T>, Vec<PathBuf>) {
        let settled = self
            .shared
            .1
            .wait_while(self.memory(), |memory| memory.pending_changes > 0);
        let unwritten = settled
            .unwrap_or_else(PoisonError::into_inner)
            .unwritten
            .clone();
        let entries = self
            .folder
            .iter()
            .flat_map(|folder| folder.read_dir())
            .flatten()
            .flatten();
        let files = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "json"));
        let mut files: Vec<_> = files.collect();
        files.sort_by_cached_key(|path| {
            Reverse((
                path.metadata().and_then(|file| file.modified()).ok(),
                path.clone(),
            ))
        });
        files.retain(|path| {
            !unwritten
                .iter()
                .any(|newer| self.path_of(newer.id()).as_ref() == Some(path))
        });
        (unwritten, files)
    }

    /// Every game, newest first, and every file that cannot be read.
    pub fn all(&self) -> (Vec<T>, Vec<FileError>) {
        let ((mut games, files), mut faults) = (self.sources(), Vec::new());
        games.reverse();
        let written: Vec<_> = files.par_iter().map(|path| read::<T>(path)).collect();
        for game in written {
            game.map_or_else(|fault| faults.push(fault), |game| games.push(game));
        }
        // Copying a folder can change its files' times.
        games.sort_by_key(|game| Reverse(game.saved_at()));
        (games, faults)
    }

    /// The work of saving `game` at `slot`. If another running copy has changed the game there
    /// meanwhile, both are kept.
    pub fn save(
        &self,
        slot: &Slot<T>,
        game: T,
    ) -> impl FnOnce() -> Result<(), FileError> + Send + use<T> {
        let (pending, slot) = (self.begin_change(), slot.clone());
        move || {
            let mut previous = slot.0.lock().unwrap_or_else(PoisonError::into_inner);
            pending.archive().replace(&mut previous, game)
        }
    }

    /// The work of deleting a game.
    pub fn delete(&self, game: &T) -> impl FnOnce() -> Result<(), FileError> + Send + use<T> {
        let (pending, id) = (self.begin_change(), game.id().to_owned());
        move || {
            let archive = pending.archive();
            archive.memory().unwritten.retain(|game| game.id() != id);
            match archive.path_of(&id).filter(|path| path.exists()) {
                Some(path) => {
                    std::fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))
                }
                None => Ok(()),
            }
        }
    }

    fn replace(&self, previous: &mut Option<T>, mut game: T) -> Result<(), FileError> {
        let _lock = self
            .folder
            .as_ref()
            .and_then(|folder| lock(&folder.with_extension("lock")));
        let is_ours = |previous: &T| {
            let is_unchanged = |path: PathBuf| read::<T>(&path).as_ref() == Ok(previous);
            let is_unwritten = self.memory().unwritten.contains(previous);
            is_unwritten || self.path_of(previous.id()).is_some_and(is_unchanged)
        };
        let ours = previous.take().filter(is_ours);
        game.set_id(ours.map_or_else(new_id, |previous| previous.id().to_owned()));
        let written = self.path_of(game.id()).map(|path| game.write(&path));
        let unwritten = &mut self.memory().unwritten;
        unwritten.retain(|older| older.id() != game.id());
        if written != Some(Ok(())) {
            unwritten.push(game.clone());
        }
        *previous = Some(game);
        written.unwrap_or(Ok(()))
    }

    fn begin_change(&self) -> Pending<T> {
        self.memory().pending_changes += 1;
        Pending(self.clone())
    }

    /// Whether any game is in memory alone.
    #[cfg(test)]
    pub(super) fn has_unwritten(&self) -> bool {
        !self.memory().unwritten.is_empty()
    }

    fn memory(&self) -> MutexGuard<'_, Memory<T>> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path_of(&self, id: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{id}.json")))
    }
}

fn new_id() -> String {
    format!(
        "{}-{:06x}",
        Timestamp::now().strftime("%Y%m%d-%H%M%S"),
        rand::random::<u32>() >> 8
    )
}

fn read<T: Saved>(path: &Path) -> Result<T, FileError> {
    let mut game = T::read(path)?
        .checked()
        .map_err(|cause| FileError::new(path, cause))?;
    game.set_id(
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
    );
    Ok(game)
}

/// A time of saving, by the local clock.
pub(super) fn local_date(saved_at: i64) -> String {
    let time = Timestamp::from_millisecond(saved_at).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%Y-%m-%d %H:%M")
        .to_string()
}
