//! One finished game, as a line of the tournament's file.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{
    game::{Game, Offence, Outcome, Reason, Record, Side},
    text::printable,
};

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Its place in the schedule.
    pub id: u64,
    /// The board, as `6x7`.
    #[serde(deserialize_with = "text_or_number")]
    pub size: String,
    /// The depth for Java entries that name none.
    #[serde(default)]
    pub ply: Option<u32>,
    /// Who moved first.
    pub first: String,
    /// Who moved second.
    pub second: String,
    /// Every legal move made, the opening's too.
    pub moves: String,
    /// Who won.
    pub result: Verdict,
    /// Why it ended.
    #[serde(default)]
    pub reason: LoggedReason,
    /// How many of the moves the referee chose.
    #[serde(default)]
    pub opening: usize,
    /// The time that each side took.
    #[serde(default)]
    pub clocks: [MoveTimes; 2],
    /// What the loser did wrong, after a forfeit.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// The end of the loser's output, after a forfeit.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
}

/// Why a game ended, as a file says. One that another program wrote may say anything, or nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum LoggedReason {
    /// One of our reasons.
    Known(Reason),
    /// Any other text, made printable.
    Other(String),
}

impl Default for LoggedReason {
    fn default() -> Self {
        Self::Other(String::new())
    }
}

impl From<String> for LoggedReason {
    fn from(text: String) -> Self {
        Reason::from_word(&text.trim_matches([' ', '.']).to_ascii_lowercase())
            .map_or_else(|| Self::Other(printable(&text)), Self::Known)
    }
}

impl From<LoggedReason> for String {
    fn from(reason: LoggedReason) -> String {
        reason.to_string()
    }
}

impl fmt::Display for LoggedReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Known(reason) => reason.word(),
            Self::Other(text) => text,
        })
    }
}

/// A game's result as the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The first player won.
    First,
    /// The second player won.
    Second,
    /// Neither did.
    Draw,
}

impl Verdict {
    /// The side that lost.
    pub fn loser(self) -> Option<Side> {
        match self {
            Verdict::First => Some(Side::Second),
            Verdict::Second => Some(Side::First),
            Verdict::Draw => None,
        }
    }

    /// 2 for a win of `side`, 1 for a draw and 0 for a loss.
    pub fn half_points(self, side: Side) -> usize {
        self.loser()
            .map_or(1, |loser| if loser == side { 0 } else { 2 })
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(Side::First) => Verdict::First,
            Outcome::Win(Side::Second) => Verdict::Second,
            Outcome::Draw => Verdict::Draw,
        }
    }
}

/// The time that a player took over some moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTimes {
    /// The moves that it chose.
    pub turns: u64,
    /// The microseconds for all of them.
    pub total_us: u64,
    /// The microseconds for the slowest.
    pub longest_us: u64,
}

impl MoveTimes {
    /// The times of one move.
    pub fn of_move(time: std::time::Duration) -> Self {
        let micros = time.as_micros() as u64;
        Self {
            turns: 1,
            total_us: micros,
            longest_us: micros,
        }
    }

    /// Takes in the moves of `other`.
    pub fn add(&mut self, other: MoveTimes) {
        self.turns = self.turns.saturating_add(other.turns);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
    }

    /// The mean milliseconds a move, if there was one.
    pub fn mean_ms(self) -> Option<f64> {
        (self.turns > 0).then(|| (self.total_us / self.turns) as f64 / 1000.0)
    }

    /// The milliseconds of the slowest move, if there was one.
    pub fn longest_ms(self) -> Option<f64> {
        (self.turns > 0).then(|| self.longest_us as f64 / 1000.0)
    }
}

impl Played {
    /// Who played `side`.
    pub fn name(&self, side: Side) -> &str {
        [&self.first, &self.second][side.index()]
    }

    /// The loser's offence, if the game was forfeited.
    pub fn offence(&self) -> Option<Offence> {
        match self.reason {
            LoggedReason::Known(Reason::Forfeit(offence)) if self.result != Verdict::Draw => {
                Some(offence)
            }
            _ => None,
        }
    }

    /// The game itself, or else why its line does not hold one.
    pub fn record<G: Game>(&self) -> Result<Record<G>, String> {
        replay(&self.size, &self.moves).map_err(|cause| format!("game {}: {cause}", self.id))
    }

    /// Makes every text printable, whoever wrote the file.
    pub(super) fn make_harmless(&mut self) {
        let Self {
            size,
            first,
            second,
            moves,
            detail,
            output,
            ..
        } = self;
        [size, first, second, moves, detail]
            .into_iter()
            .for_each(make_printable);
        *output = printable_lines(output);
    }
}

/// The game of a size and a move list, as files have them.
pub fn replay<G: Game>(size: &str, moves: &str) -> Result<Record<G>, String> {
    let start = size
        .parse()
        .and_then(G::start)
        .map_err(|error| error.to_string())?;
    Record::parse(start, moves).map_err(|error| error.to_string())
}

/// Applies [`printable`], at no cost to plain ASCII.
pub fn make_printable(text: &mut String) {
    if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        *text = printable(text);
    }
}

/// Applies [`printable`] to each line.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn text_or_number<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    match serde_json::Value::deserialize(from)? {
        serde_json::Value::String(text) => Ok(text),
        serde_json::Value::Number(number) => Ok(format!("{number}x{number}")),
        _ => Err(de::Error::custom("a size is written as \"6x7\"")),
    }
}
