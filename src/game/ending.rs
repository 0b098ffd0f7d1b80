//! How and why a game ended.

use std::fmt;

use super::{Outcome, PlayerError, Side};

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who won.
    pub outcome: Outcome,
    /// Why.
    pub reason: Reason,
}

impl Ending {
    /// The loss of `loser`.
    pub fn loss(loser: Side, reason: Reason) -> Self {
        Self {
            outcome: Outcome::Win(!loser),
            reason,
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was played to its end.
    Finished,
    /// The loser gave up.
    Resignation,
    /// Both agreed to a draw.
    Agreement,
    /// The loser broke a rule, or ran out of time.
    Forfeit(Offence),
}

impl Reason {
    /// The `reason` that files and JSON give.
    pub const fn word(self) -> &'static str {
        match self {
            Reason::Finished => "finished",
            Reason::Resignation => "resignation",
            Reason::Agreement => "agreement",
            Reason::Forfeit(offence) => offence.word(),
        }
    }

    /// How the game was won or drawn, as a phrase; nothing for a game that was played out.
    pub const fn phrase(self) -> Option<&'static str> {
        match self {
            Reason::Finished => None,
            Reason::Resignation => Some("by resignation"),
            Reason::Agreement => Some("by agreement"),
            Reason::Forfeit(Offence::Timeout) => Some("on time"),
            Reason::Forfeit(_) => Some("by forfeit"),
        }
    }

    /// Reads what [`Reason::word`] wrote.
    pub fn from_word(word: &str) -> Option<Self> {
        [Reason::Finished, Reason::Resignation, Reason::Agreement]
            .into_iter()
            .chain(Offence::ALL.map(Reason::Forfeit))
            .find(|reason| reason.word() == word)
    }
}

/// A kind of misbehaviour that forfeits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    /// It ended, threw an exception, or could not start.
    Crash,
    /// It gave no answer in time.
    Timeout,
    /// It chose a move that is unreadable or against the rules.
    IllegalMove,
    /// It wrote without end.
    Flood,
    /// It refused a command that every bot must accept, or answered unasked.
    Protocol,
}

impl Offence {
    /// Every kind.
    pub const ALL: [Offence; 5] = [
        Offence::Crash,
        Offence::Timeout,
        Offence::IllegalMove,
        Offence::Flood,
        Offence::Protocol,
    ];

    /// The `reason` that a tournament file gives.
    pub const fn word(self) -> &'static str {
        match self {
            Offence::Crash => "crash",
            Offence::Timeout => "timeout",
            Offence::IllegalMove => "illegal move",
            Offence::Flood => "endless output",
            Offence::Protocol => "protocol error",
        }
    }

    /// This offence, with one line on what happened.
    pub fn because(self, detail: impl ToString) -> PlayerError {
        PlayerError::Fault(Fault {
            offence: self,
            detail: detail.to_string(),
            output: String::new(),
        })
    }
}

/// One case of misbehaviour. Its texts hold no control codes but the newlines of `output`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its kind.
    pub offence: Offence,
    /// What happened, in one line.
    pub detail: String,
    /// The end of what the program wrote beside its answers.
    pub output: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.offence.word(), self.detail)?;
        match self.output.lines().next_back().map(str::trim) {
            Some(last) if self.offence == Offence::Crash => write!(f, " ({last})"),
            _ => Ok(()),
        }
    }
}
