//! Whatever chooses moves, and what it says about its choice.

use std::time::Duration;

use super::{Fault, Game, Limits, Record, minimax};
use crate::stop::Stop;

/// The worth of a position or a move, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// Proved, in the unit of `solve`: the final disk difference, or Pascal Pons's score.
    Exact(i32),
    /// An engine's guess, in the same unit as `Exact`.
    Estimate(f32),
    /// An unproved value in a textbook player's own unit.
    Textbook(i32),
    /// A win or a loss that minimax proved, with its distance: Pons's score beyond ±[`minimax::WIN`].
    TextbookProof(i32),
}

impl Score {
    /// Whether the score is proved.
    pub fn is_exact(self) -> bool {
        matches!(self, Score::Exact(_) | Score::TextbookProof(_))
    }

    /// The score as a number, in its own unit.
    pub fn value(self) -> f32 {
        match self {
            Score::Estimate(value) => value,
            Score::Exact(value) | Score::Textbook(value) | Score::TextbookProof(value) => {
                value as f32
            }
        }
    }

    /// The nearest whole number.
    pub fn rounded(self) -> i32 {
        self.value().round() as i32
    }

    /// What lies beyond ±[`minimax::WIN`] in a textbook value that reached the end of the game.
    pub fn beyond_win(value: i32) -> Option<i32> {
        (value.abs() > minimax::WIN).then(|| value - value.signum() * minimax::WIN)
    }
}

/// A chosen move, with whatever its chooser can tell about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice<M> {
    /// The move.
    pub mv: M,
    /// Its worth for the mover.
    pub score: Option<Score>,
    /// The positions visited.
    pub nodes: u64,
    /// The plies searched; 0 without a search.
    pub depth: u32,
    /// The expected moves, beginning with `mv`; may be empty.
    pub line: Vec<M>,
}

impl<M> Choice<M> {
    /// A move that comes with no explanation.
    pub fn bare(mv: M) -> Self {
        Self {
            mv,
            score: None,
            nodes: 0,
            depth: 0,
            line: Vec::new(),
        }
    }
}

/// Why a player gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayerError {
    /// It was asked to stop first.
    #[error("the search was stopped")]
    Stopped,
    /// The game is over.
    #[error("the game is already over")]
    GameOver,
    /// It gave up.
    #[error("the player resigned")]
    Resigned,
    /// It misbehaved, which forfeits the game.
    #[error("{0}")]
    Fault(Fault),
    /// It cannot play here, for the reason given and through no fault of its own.
    #[error("{0}")]
    Unable(String),
}

/// All that a player is given when it is asked for a move.
pub struct Turn<'a, G: Game> {
    /// The game so far. It need not continue the previous one: moves are undone, and new games begin.
    pub record: &'a Record<G>,
    /// The most time to spend, under a clock. Whoever can answer sooner with a worse move does so.
    pub budget: Option<Duration>,
    /// Raised when the answer is no longer wanted.
    pub stop: &'a Stop,
    /// Is told of the best move so far, whenever there is news.
    pub report: &'a dyn Fn(&Choice<G::Move>),
}

impl<'a, G: Game> Turn<'a, G> {
    /// A turn with no clock, which nobody watches.
    pub fn new(record: &'a Record<G>, stop: &'a Stop) -> Self {
        Self {
            record,
            budget: None,
            stop,
            report: &|_| {},
        }
    }

    /// A player's own `limits`, cut down to the budget.
    pub fn limit(&self, limits: Limits) -> Limits {
        Limits {
            time: limits.time.into_iter().chain(self.budget).min(),
            ..limits
        }
    }
}

/// A computer player.
pub trait Player<G: Game>: Send {
    /// What has been found out about the player that its user should know, as a clause.
    fn remark(&self) -> Option<&str> {
        None
    }

    /// Says that the next turn belongs to a new game, at `ply` for a Java entry that names no depth.
    fn new_game(&mut self, _ply: u32) {}

    /// Does what need not be done on the clock: a bot starts its program and tells it the moves so far.
    /// [`Player::choose`] does it too, if it has not been done.
    fn prepare(&mut self, _record: &Record<G>, _stop: &Stop) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Whether another program is running for this player. Such a player keeps its own time limits.
    fn runs_program(&self) -> bool {
        false
    }

    /// Chooses a legal move, which may be a pass, in the last position of the record.
    fn choose(&mut self, turn: &Turn<G>) -> Result<Choice<G::Move>, PlayerError>;
}
