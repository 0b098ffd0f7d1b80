//! A club's folder, and reading what is in it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use super::{
    Identity, journal,
    storage::{ClubGame, Member, Stored},
};
use crate::{
    store::{Folders, SavedGame, Versioned},
    text::FileError,
};

/// A club's folder.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// The folder that was `given`, or else the one beside the user's saved games.
    pub fn chosen(given: Option<&Path>) -> Option<Self> {
        let usual = || Some(Folders::of_user()?.data.join("club"));
        given.map(PathBuf::from).or_else(usual).map(Self)
    }

    /// The socket on which the club listens while it is open.
    pub fn socket(&self) -> PathBuf {
        self.0.join("socket")
    }

    /// The folder for the settings and games of a key. An account has its own.
    pub(super) fn home(&self, identity: &Identity) -> Option<PathBuf> {
        let name = identity.folder_name();
        let name = name.filter(|_| matches!(identity, Identity::Key(_)))?;
        Some(self.0.join("members").join(name))
    }

    /// Every game, newest first, and all that cannot be read. The club may be open meanwhile.
    pub fn history(&self) -> (Vec<SavedGame>, Vec<FileError>) {
        let mut faults = Vec::new();
        // A game leaves the journal only once it has a file, so in this order none is missed.
        let journal = journal::read(self, &mut faults).map_err(|fault| faults.push(fault));
        let games = self.games(journal.unwrap_or_default().games, &mut faults);
        let mut games: Vec<_> = games.into_iter().map(|stored| stored.game).collect();
        games.sort_by_key(|game| Reverse(game.saved_at));
        (games, faults)
    }

    /// All that is stored, given the games of the `journal`.
    pub(super) fn load(
        &self,
        journal: BTreeMap<String, ClubGame>,
        faults: &mut Vec<FileError>,
    ) -> Stored {
        let (mut members, mut names) = (Vec::new(), HashSet::new());
        for path in self.files("members") {
            match Member::read(&path) {
                Ok(member) if !names.insert(member.name.as_str().to_ascii_lowercase()) => {
                    faults.push(FileError::new(&path, "another member has the same name"));
                }
                Ok(member) => members.push(member),
                Err(fault) => faults.push(fault),
            }
        }
        let games = self.games(journal, faults);
        Stored { members, games }
    }

    /// The games that have files, and those of the `journal` that have none yet.
    fn games(
        &self,
        mut journal: BTreeMap<String, ClubGame>,
        faults: &mut Vec<FileError>,
    ) -> Vec<ClubGame> {
        for path in self.files("games") {
            let id = path.file_stem().unwrap_or_default().display().to_string();
            let checked = |stored: ClubGame| {
                stored
                    .checked(&id)
                    .map_err(|cause| FileError::new(&path, cause))
            };
            match ClubGame::read(&path).and_then(checked) {
                Ok(stored) => drop(journal.insert(id, stored)),
                Err(fault) => faults.push(fault),
            }
        }
        journal.into_values().collect()
    }

    fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = self.0.join(folder).read_dir().into_iter().flatten();
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
        paths.sort();
        paths
    }
}
