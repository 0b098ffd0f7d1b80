//! The ways in which a program fails to give a move.

use std::fmt;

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
    pub fn because(self, detail: impl ToString) -> Trouble {
        Trouble::Fault(Fault {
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

/// Why a program gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// We stopped waiting, through no fault of its own.
    Stopped,
    /// This machine cannot run it, for the reason given.
    Unable(String),
    /// It gave up.
    Resigned,
    /// It misbehaved.
    Fault(Fault),
}
