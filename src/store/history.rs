//! The folder of saved games.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use jiff::Timestamp;

use super::{Folders, SavedGame, Versioned, files::lock};
use crate::text::FileError;

/// The saved games. Those that could not be written are kept for as long as the process runs.
///
/// A change is given back as a closure, so that it can be made on another thread. Reading waits until
/// every such closure has run or been dropped.
#[derive(Clone, Debug, Default)]
pub struct History {
    folder: Option<PathBuf>,
    shared: Arc<(Mutex<Memory>, Condvar)>,
}

#[derive(Debug, Default)]
struct Memory {
    unwritten: Vec<SavedGame>,
    pending_changes: usize,
}

/// One game's place in the history. Each save through it replaces the one before.
#[derive(Clone, Debug, Default)]
pub struct Entry(Arc<Mutex<Option<SavedGame>>>);

impl Entry {
    /// The place of a game that was read from the history.
    pub fn of(game: &SavedGame) -> Self {
        Self(Arc::new(Mutex::new(Some(game.clone()))))
    }
}

/// A change that readers wait for until this is dropped.
struct Pending(History);

impl Pending {
    fn history(&self) -> &History {
        &self.0
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.memory().pending_changes -= 1;
        self.0.shared.1.notify_all();
    }
}

impl History {
    /// The games kept in `folders`.
    pub fn open(folders: &Folders) -> Self {
        Self {
            folder: Some(folders.data.join("games")),
            shared: Arc::default(),
        }
    }

    /// The games, newest first, each read when it is reached. A file that cannot be read is named.
    pub fn games(&self) -> impl Iterator<Item = Result<SavedGame, FileError>> {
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
                .any(|newer| self.path_of(&newer.id).as_ref() == Some(path))
        });
        let written = files.into_iter().map(|path| read(&path));
        unwritten.into_iter().rev().map(Ok).chain(written)
    }

    /// Every game, newest first, and every file that cannot be read.
    pub fn all(&self) -> (Vec<SavedGame>, Vec<FileError>) {
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        self.games()
            .for_each(|game| game.map_or_else(|fault| faults.push(fault), |game| games.push(game)));
        // Copying a folder can change its files' times.
        games.sort_by_key(|game| Reverse(game.saved_at));
        (games, faults)
    }

    /// The work of saving `game` at `entry`. If another running copy has changed the game there
    /// meanwhile, both are kept.
    pub fn save(
        &self,
        entry: &Entry,
        game: SavedGame,
    ) -> impl FnOnce() -> Result<(), FileError> + Send + use<> {
        let (pending, entry) = (self.begin_change(), entry.clone());
        move || {
            let mut previous = entry.0.lock().unwrap_or_else(PoisonError::into_inner);
            pending.history().replace(&mut previous, game)
        }
    }

    /// The work of deleting a game.
    pub fn delete(
        &self,
        game: &SavedGame,
    ) -> impl FnOnce() -> Result<(), FileError> + Send + use<> {
        let (pending, id) = (self.begin_change(), game.id.clone());
        move || {
            let history = pending.history();
            history.memory().unwritten.retain(|game| game.id != id);
            match history.path_of(&id).filter(|path| path.exists()) {
                Some(path) => {
                    std::fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))
                }
                None => Ok(()),
            }
        }
    }

    fn replace(
        &self,
        previous: &mut Option<SavedGame>,
        mut game: SavedGame,
    ) -> Result<(), FileError> {
        let _lock = self
            .folder
            .as_ref()
            .and_then(|folder| lock(&folder.with_extension("lock")));
        let is_ours = |previous: &SavedGame| {
            let is_unchanged = |path: PathBuf| read(&path).as_ref() == Ok(previous);
            let is_unwritten = self.memory().unwritten.contains(previous);
            is_unwritten || self.path_of(&previous.id).is_some_and(is_unchanged)
        };
        game.id = previous
            .take()
            .filter(is_ours)
            .map_or_else(new_id, |previous| previous.id);
        let written = self.path_of(&game.id).map(|path| game.write(&path));
        let unwritten = &mut self.memory().unwritten;
        unwritten.retain(|older| older.id != game.id);
        if written != Some(Ok(())) {
            unwritten.push(game.clone());
        }
        *previous = Some(game);
        written.unwrap_or(Ok(()))
    }

    fn begin_change(&self) -> Pending {
        self.memory().pending_changes += 1;
        Pending(self.clone())
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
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

fn read(path: &Path) -> Result<SavedGame, FileError> {
    let mut game = SavedGame::read(path)?
        .checked()
        .map_err(|cause| FileError::new(path, cause))?;
    game.id = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::{Game, Match, Record},
    };

    fn history() -> (tempfile::TempDir, History) {
        let home = tempfile::tempdir().unwrap();
        let history = History::open(&Folders {
            config: home.path().into(),
            data: home.path().into(),
        });
        (home, history)
    }

    fn game(moves: &str) -> SavedGame {
        let record =
            Record::parse(Connect4::start(Connect4::DEFAULT_SIZE).unwrap(), moves).unwrap();
        let players = ["human".into(), "level:5".into()];
        SavedGame::of(
            &Match::new(record, None),
            players,
            7,
            std::time::Instant::now(),
        )
    }

    fn moves(history: &History) -> Vec<String> {
        let mut moves: Vec<_> = history.all().0.into_iter().map(|game| game.moves).collect();
        moves.sort();
        moves
    }

    #[test]
    fn two_copies_that_continue_one_game_both_keep_theirs() {
        let ((_home, history), ours) = (history(), Entry::default());
        history.save(&ours, game("4"))().unwrap();
        let theirs = Entry::of(&history.all().0[0]);
        history.save(&ours, game("44"))().unwrap();
        history.save(&theirs, game("45"))().unwrap();
        history.save(&theirs, game("456"))().unwrap();
        assert_eq!(moves(&history), ["44", "456"]);
    }

    #[test]
    fn a_game_that_cannot_be_written_is_reported_and_kept() {
        let ((home, history), entry) = (history(), Entry::default());
        std::fs::write(home.path().join("games"), "in the way").unwrap();
        assert!(history.save(&entry, game("4"))().is_err());
        assert_eq!(moves(&history), ["4"]);
        std::fs::remove_file(home.path().join("games")).unwrap();
        history.save(&entry, game("44"))().unwrap();
        assert_eq!(moves(&history), ["44"]);
        assert!(history.memory().unwritten.is_empty());
    }

    #[test]
    fn a_deleted_game_is_gone_whether_or_not_it_was_on_disk() {
        let (_home, on_disk) = history();
        for history in [on_disk, History::default()] {
            for moves in ["4", "5"] {
                history.save(&Entry::default(), game(moves))().unwrap();
            }
            let doomed = history.all().0.into_iter().find(|game| game.moves == "4");
            history.delete(&doomed.unwrap())().unwrap();
            assert_eq!(moves(&history), ["5"]);
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_beside_the_good_ones() {
        let (home, history) = history();
        history.save(&Entry::default(), game("4"))().unwrap();
        std::fs::write(home.path().join("games/torn.json"), "{\"version\":1,").unwrap();
        std::fs::write(home.path().join("games/new.json"), "{\"version\":3}").unwrap();
        let (games, faults) = history.all();
        assert_eq!((games.len(), faults.len()), (1, 2));
        assert!(
            faults
                .iter()
                .any(|fault| fault.file.ends_with("new.json") && fault.cause.contains("newer"))
        );
    }
}
