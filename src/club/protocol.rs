//! What the club and a visitor's process say to each other: one JSON value a line, of limited length.

use std::{
    io::{self, BufRead, Read},
    path::PathBuf,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Name;
use crate::{
    catalog::GameId,
    game::{Offer, Rating, Side},
    store::SavedGame,
};

/// Both ends must have the same, since a message is never stored.
pub const VERSION: u32 = 1;
/// The longest line that the club reads.
pub const MAX_REQUEST_BYTES: usize = 1 << 10;
/// The longest line that a visitor's process reads.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// All that a player can say.
pub const PHRASES: [&str; 7] = [
    "Good luck!",
    "Nice move!",
    "Oops!",
    "One moment, please",
    "Good game!",
    "Thank you!",
    "I have to go",
];

/// The first line of a connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// The [`VERSION`] that the sender speaks.
    pub version: u32,
    /// The name that it would like. It proves nothing, and the door's word overrules it.
    pub name: Name,
    /// Whether its account is shared by strangers, and so identifies nobody.
    pub is_guest: bool,
}

/// What a visitor asks of the club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Go somewhere. The first answer is always [`Message::Moved`].
    Go(Destination),
    /// Turn down the challenge that waits in this room.
    Refuse(Name),
    /// Do something as a player in the room.
    Play(Deed),
    /// Ask for another game, or agree to one.
    Rematch,
    /// Say one of the [`PHRASES`].
    Say(usize),
}

/// Where a visitor can go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    /// To any screen that is not the club's.
    Away,
    /// To the lobby.
    Lobby,
    /// To the standings.
    Standings,
    /// Into a room that exists: to its free seat, or else to watch.
    Room(Name),
    /// Into a room, which is opened unless it exists.
    Open(Opening),
}

/// The terms of a room's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// The room; without a name it is a new one, named after its opener.
    pub room: Option<Name>,
    /// The game.
    pub game: GameId,
    /// The board, as `ROWSxCOLS`, unless it is the standard one.
    pub size: Option<String>,
    /// The time control, as `M+S`.
    pub clock: Option<String>,
    /// The only person who may take the other seat.
    pub invited: Option<Name>,
}

/// A player's action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// Make a move, unless the game has gone on since the player looked.
    Move {
        /// The number of moves before it.
        after: usize,
        /// The move, as it is written.
        name: String,
    },
    /// Give up.
    Resign,
    /// Propose something.
    Offer(Offer),
    /// Agree to the opponent's offer.
    Accept(Offer),
    /// Turn it down.
    Decline,
}

/// What the club tells a visitor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// The answer to a [`Hello`].
    Welcome(Welcome),
    /// The visitor has left the place that all earlier messages were about.
    Moved,
    /// What is to be seen where the visitor is. It replaces the last one.
    View(View),
    /// A sentence to show on any screen, with the bell.
    Notice(String),
    /// Why a request changed nothing.
    Refused(String),
}

/// Who a visitor is to the club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// Their name.
    pub name: Name,
    /// Whether the club will know them next time.
    pub is_member: bool,
    /// The folder in which the club keeps their settings and games, if it does.
    pub home: Option<PathBuf>,
    /// The tournament that everybody may watch.
    pub tournament: Option<PathBuf>,
    /// What they should know.
    pub greeting: String,
}

/// A place as it is now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum View {
    /// The lobby.
    Lobby(Lobby),
    /// The best players of each game, best first.
    Standings(Vec<(GameId, Vec<(Name, Standing)>)>),
    /// A room.
    Room(Box<RoomView>),
    /// The room cannot be entered, or has closed, for this reason.
    Closed(String),
}

/// Who is here, and what is being played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// Everybody, by name.
    pub people: Vec<(Name, Activity)>,
    /// Every room, oldest first.
    pub rooms: Vec<RoomView>,
}

/// What somebody is doing, from the least occupied to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Activity {
    /// They are on a screen that is not the club's.
    Elsewhere,
    /// They are in the lobby, or at the standings.
    Free,
    /// They watch a game.
    Watching,
    /// They wait for an opponent.
    Waiting,
    /// They have an unfinished game.
    Playing,
}

/// A person's rating and results in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Their rating.
    pub rating: Rating,
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
}

/// A room, as players and spectators alike see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    /// Its name.
    pub name: Name,
    /// The game, with its clocks as they stood when this was sent.
    pub game: SavedGame,
    /// Whether the clocks wait for both players to return after a restart.
    pub is_paused: bool,
    /// The first side's player, and the second's once that seat is taken.
    pub seats: Vec<SeatView>,
    /// The only person who may take the free seat.
    pub invited: Option<Name>,
    /// The offer that awaits an answer, and who made it.
    pub offer: Option<(Side, Offer)>,
    /// The last phrase that a player said, since the move before the last.
    pub said: Option<(Side, usize)>,
    /// The number of spectators.
    pub watchers: usize,
    /// Whether so many visitors share the machine that moves should not be animated.
    pub is_crowded: bool,
}

/// A player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatView {
    /// Their name.
    pub name: Name,
    /// Their rating, rounded.
    pub rating: i32,
    /// What the finished game has added to it, if the game counted.
    pub gain: Option<i32>,
    /// Whether they are in the room.
    pub is_present: bool,
    /// The milliseconds for which their seat is still held, while an opponent waits for them.
    pub held_ms: Option<u64>,
    /// Whether they have asked for another game.
    pub wants_rematch: bool,
}

impl RoomView {
    /// The side that the person of this name plays.
    pub fn side_of(&self, name: &Name) -> Option<Side> {
        let seat = self.seats.iter().position(|seat| seat.name == *name)?;
        Side::BOTH.get(seat).copied()
    }

    /// Whether the second seat is still free.
    pub fn is_waiting(&self) -> bool {
        self.seats.len() < 2
    }
}

/// The line that carries `value`.
pub fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

/// Reads a line that was cut off at the limit, or at the end of the stream, as an error.
pub fn decode<T: DeserializeOwned>(line: &[u8]) -> io::Result<T> {
    let whole = line.strip_suffix(b"\n");
    Ok(serde_json::from_slice(
        whole.ok_or(io::ErrorKind::UnexpectedEof)?,
    )?)
}

/// Waits for the club's next message.
pub fn read_message(reader: &mut dyn BufRead) -> io::Result<Message> {
    let mut line = Vec::new();
    reader
        .take(MAX_MESSAGE_BYTES as u64)
        .read_until(b'\n', &mut line)?;
    decode(&line)
}
