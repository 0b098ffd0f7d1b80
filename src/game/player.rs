//! Whatever chooses moves, and what it says about its choice.

use super::{Game, Record, minimax};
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
    /// It broke down, for the reason given.
    #[error("{0}")]
    Failed(String),
}

/// A computer player.
pub trait Player<G: Game>: Send {
    /// What has been found out about the player that its user should know, as a clause.
    fn remark(&self) -> Option<&str> {
        None
    }

    /// Chooses a legal move, which may be a pass, in the last position of `record`.
    ///
    /// The record need not continue the previous one: moves are undone, and new games begin.
    fn choose(&mut self, record: &Record<G>, stop: &Stop) -> Result<Choice<G::Move>, PlayerError>;

    /// As [`Player::choose`], telling `report` of the best move so far whenever there is news.
    fn choose_reporting(
        &mut self,
        record: &Record<G>,
        stop: &Stop,
        _report: &mut dyn FnMut(&Choice<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        self.choose(record, stop)
    }
}
