//! NBoard's protocol, by which Othello programs attach an engine: asking one, and serving ours.

mod search;
mod server;
#[cfg(test)]
mod tests;

use std::{any::Any, time::Duration};

pub use server::Server;

use crate::{
    game::{Game, Record},
    reversi::{
        Reversi,
        records::{Details, Format},
    },
    size::Size,
};

/// The midgame depth of an engine that is given none.
pub const DEFAULT_DEPTH: u32 = 12;
/// No game has more plies to search.
pub const MAX_DEPTH: u32 = 60;
/// The answer to the `ping` that ends our greeting.
pub(super) const PONG: &str = "pong 1";

/// Refuses any game or board but the one that the protocol's engines know.
pub fn check_board<G: Game>(size: Size) -> Result<(), String> {
    if (G::ID, size) == (Reversi::ID, Reversi::DEFAULT_SIZE) {
        Ok(())
    } else {
        let title = G::TITLE;
        Err(format!(
            "nboard: engines play Reversi on 8x8 only: for {title} on {size} use gtp:COMMAND"
        ))
    }
}

/// The lines that begin a game, the last of which asks for an answer.
pub(super) fn greeting(depth: u32) -> String {
    format!("nboard 2\nset depth {depth}\nping 1")
}

/// The lines that ask for a move after `record`, within `limit`. Nothing in another game than Reversi.
pub(super) fn question<G: Game>(record: &Record<G>, limit: Duration) -> Option<String> {
    let record = (record as &dyn Any).downcast_ref::<Record<Reversi>>()?;
    let text = Format::Ggf.write(record, &Details::default());
    let (head, moves) = text.trim_end().split_once("BO[")?;
    let moves = moves.to_uppercase().replace("[PASS]", "[PA]");
    // The protocol knows only the time for the rest of a game, of which no engine spends over half.
    let seconds = (2 * limit).as_secs().max(1);
    let (minutes, seconds) = (seconds / 60, seconds % 60);
    Some(format!(
        "set game {head}TI[{minutes}:{seconds:02}]BO[{moves}\ngo"
    ))
}

/// What an engine's `line` answers, if it is an answer: a move without its score and time, or a pong.
pub(super) fn answer_in(line: &str) -> Option<String> {
    let mut words = line.split(['/', ' ']).filter(|word| !word.is_empty());
    match words.next()? {
        "===" => Some(words.next().unwrap_or_default().into()),
        "pong" => Some(format!("pong {}", words.next().unwrap_or_default())),
        _ => None,
    }
}
