//! What the club keeps on disk.
//!
//! A stored game is a saved game with a few more fields, and holds the ratings that it led to. One
//! write therefore ends a game and rates it, and no crash can come between the two.

use std::{error::Error, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Identity, Name, protocol::Standing};
use crate::{
    store::{SavedGame, Versioned},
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

impl ClubGame {
    /// Whether it has ended or been given up, and so will never change again.
    pub fn is_over(&self) -> bool {
        self.game.ending.is_some() || self.room.is_none()
    }

    /// A game that has just been read, with its `id`, if its moves keep to the rules.
    pub fn checked(mut self, id: &str) -> Result<Self, Box<dyn Error>> {
        if id.contains(std::path::is_separator) {
            return Err("its id is no file's name".into());
        }
        self.game = self.game.checked()?;
        self.game.id = id.into();
        Ok(self)
    }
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

/// Where the club writes.
pub trait Storage: Send {
    /// An id that no game has.
    fn new_id(&mut self) -> String;
    /// Stores a game under its id, in place of what it was before.
    fn save_game(&mut self, game: &ClubGame) -> Result<(), FileError>;
    /// Waits until every game that was stored is on the disk.
    fn sync(&mut self) -> Result<(), FileError>;
    /// Stores a new member.
    fn save_member(&mut self, member: &Member) -> Result<(), FileError>;
    /// The folder for the settings and games of somebody who has none of their own.
    fn home(&self, identity: &Identity) -> Option<PathBuf>;
}

/// A club's game as a person's own history holds it, where players are specs.
pub fn for_history(mut game: SavedGame) -> SavedGame {
    game.players = game.players.map(|name| format!("{name}=human"));
    game
}
