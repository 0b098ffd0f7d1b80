//! The Go Text Protocol for our games: asking another program, and serving one of our players.

mod clock;
mod connection;
mod game;
mod server;
#[cfg(test)]
mod tests;

use std::fmt;

pub(super) use connection::{Connection, Protocol, Reply};
pub use game::Served;
pub use server::Server;

use crate::{
    game::{Game, Side},
    size::Size,
};

/// The protocol's word for a side.
pub fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// What we send to a bot.
#[derive(Clone, Debug)]
pub enum Command {
    /// Asks for the protocol's version.
    ProtocolVersion,
    /// Sets the board, with these arguments.
    BoardSize(String),
    /// Begins a game.
    ClearBoard,
    /// Tells of a side's move.
    Play(Side, String),
    /// Asks for a side's move.
    GenMove(Side),
    /// Gives the Java adapter its settings for the next game.
    Settings(String),
    /// Asks the Java adapter what `isWinX`, `isWinO` and `isTie` return.
    Verdict,
    /// Asks the Java adapter whether choosing a move also plays it.
    DropsCoin,
    /// Asks the Java adapter for the microseconds of processor time that choosing a move takes.
    ThinkingTime,
    /// Lines of NBoard's protocol, of which the last asks for an answer.
    NBoard(String),
}

impl Command {
    /// Asks for a board of `size`: with one number in a game of square boards, and else with two.
    pub fn board_size<G: Game>(size: Size) -> Self {
        Self::BoardSize(if G::DEFAULT_SIZE.rows == G::DEFAULT_SIZE.cols {
            size.rows.to_string()
        } else {
            format!("{} {}", size.rows, size.cols)
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::ProtocolVersion => write!(f, "protocol_version"),
            Command::BoardSize(size) => write!(f, "boardsize {size}"),
            Command::ClearBoard => write!(f, "clear_board"),
            Command::Play(side, mv) => write!(f, "play {} {mv}", colour(*side)),
            Command::GenMove(side) => write!(f, "genmove {}", colour(*side)),
            Command::Settings(settings) => write!(f, "settings {settings}"),
            Command::Verdict => write!(f, "verdict"),
            Command::DropsCoin => write!(f, "drops_coin"),
            Command::ThinkingTime => write!(f, "thinking_time"),
            Command::NBoard(lines) => write!(f, "{lines}"),
        }
    }
}
