//! What the club keeps on disk.
//!
//! A game's file is a saved game with a few more fields, and holds the ratings that it led to. One
//! write therefore ends a game and rates it, and no crash can come between the two.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Identity, Name, protocol::Standing};
use crate::{
    store::{Folders, History, SavedGame, Versioned},
    text::FileError,
};

/// A game between two people, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClubGame {
    /// The game. Its players are the people's names.
    #[serde(flatten)]
    pub game: SavedGame,
    /// The room in which it carries on after a restart; none once it was given up unfinished.
    pub room: Option<Name>,
    /// Who plays.
    pub identities: [Identity; 2],
    /// How they stood after it, if it counted.
    pub standings: Option<[Standing; 2]>,
}

impl Versioned for ClubGame {
    const VERSION: i64 = SavedGame::VERSION;
}

/// Somebody whom the club knows between visits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Their key or account.
    pub identity: Identity,
    /// The name that is kept for them.
    pub name: Name,
}

impl Versioned for Member {
    const VERSION: i64 = 1;
}

/// All that has been stored.
#[derive(Default)]
pub struct Stored {
    /// The members.
    pub members: Vec<Member>,
    /// The games, each with its id.
    pub games: Vec<ClubGame>,
}

/// Where the club writes. A write that returns has reached the disk.
pub trait Archive: Send {
    /// An id that no game has.
    fn new_id(&mut self) -> String;
    /// Stores a game under its id, in place of what it was before.
    fn save_game(&mut self, game: &ClubGame) -> Result<(), FileError>;
    /// Stores a new member.
    fn save_member(&mut self, member: &Member) -> Result<(), FileError>;
    /// The folder for the settings and games of somebody who has none of their own.
    fn home(&self, identity: &Identity) -> Option<PathBuf>;
}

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

    /// The club's games, as saved games.
    pub fn history(&self) -> History {
        History::open(&Folders {
            config: self.0.clone(),
            data: self.0.clone(),
        })
    }

    /// Reads everything, and names each file that cannot be read.
    pub fn load(&self) -> (Stored, Vec<FileError>) {
        let (mut stored, mut faults) = (Stored::default(), Vec::new());
        let files = |folder: &str| {
            let entries = self.0.join(folder).read_dir().into_iter().flatten();
            let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            paths.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
            paths.sort();
            paths
        };
        let mut names = HashSet::new();
        for path in files("members") {
            match Member::read(&path) {
                Ok(member) if !names.insert(member.name.as_str().to_ascii_lowercase()) => {
                    faults.push(FileError::new(&path, "another member has the same name"));
                }
                Ok(member) => stored.members.push(member),
                Err(fault) => faults.push(fault),
            }
        }
        for path in files("games") {
            match read_game(&path) {
                Ok(game) => stored.games.push(game),
                Err(fault) => faults.push(fault),
            }
        }
        (stored, faults)
    }
}

fn read_game(path: &Path) -> Result<ClubGame, FileError> {
    let mut stored = ClubGame::read(path)?;
    let checked = stored.game.checked();
    stored.game = checked.map_err(|cause| FileError::new(path, cause))?;
    stored.game.id = path.file_stem().unwrap_or_default().display().to_string();
    Ok(stored)
}

impl Archive for Folder {
    fn new_id(&mut self) -> String {
        let time = Timestamp::now().strftime("%Y%m%d-%H%M%S");
        format!("{time}-{:08x}", rand::random::<u32>())
    }

    fn save_game(&mut self, stored: &ClubGame) -> Result<(), FileError> {
        let file = Path::new("games").join(format!("{}.json", stored.game.id));
        stored.write(&self.0.join(&file))?;
        if stored.game.ending.is_some() {
            for home in stored.identities.iter().filter_map(|who| self.home(who)) {
                // The game has ended whether or not a player's own history gets its copy.
                let _ = for_history(stored.game.clone()).write(&home.join(&file));
            }
        }
        Ok(())
    }

    fn save_member(&mut self, member: &Member) -> Result<(), FileError> {
        let name = member.identity.folder_name().unwrap_or_default();
        member.write(&self.0.join("members").join(name + ".json"))
    }

    fn home(&self, identity: &Identity) -> Option<PathBuf> {
        let name = identity.folder_name();
        let name = name.filter(|_| matches!(identity, Identity::Key(_)))?;
        Some(self.0.join("members").join(name))
    }
}

/// A club's game as a person's own history holds it, where players are specs.
pub fn for_history(mut game: SavedGame) -> SavedGame {
    game.players = game.players.map(|name| format!("{name}=human"));
    game
}
