//! What both games share: the rules' interface, game records, the match, players and textbook minimax.

pub mod archive;
mod clock;
mod coach;
mod ending;
mod engine;
mod files;
mod r#match;
#[cfg(test)]
mod match_tests;
pub mod minimax;
mod openings;
mod player;
mod rating;
mod record;
pub mod review;
pub mod symmetry;
#[cfg(test)]
pub mod testing;
pub mod tree;
pub mod variations;

use std::{fmt::Debug, ops::Not};

pub use clock::{Clocks, TimeControl, move_budget};
pub use coach::{Coach, Question, Remark, judgement};
pub use ending::{Ending, Fault, Offence, Reason};
pub use engine::{Analysis, Engine, HasEngine, Limits, MAX_LEVEL, Resources, TooLarge};
pub use files::{Caption, HasFiles, ReadGame, TakeGame};
pub use r#match::{Action, Event, Events, Match, Offer, Refusal};
pub use openings::{Evenness, HasOpenings, NamedLine};
pub use player::{Choice, Player, PlayerError, Score, Turn};
pub use rating::Rating;
pub use record::{MoveError, Record};

use crate::size::{Size, SizeError};

/// One of the two players: black or X is the first, white or O the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Side {
    /// Moves first from the standard start.
    First,
    /// Moves second.
    Second,
}

impl Side {
    /// Both sides, in the order of [`Side::index`].
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// 0 for the first side and 1 for the second.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Turns a value for this side into one for the first side, and back.
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        Side::BOTH[1 - self.index()]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That side won.
    Win(Side),
    /// Neither did.
    Draw,
}

impl Outcome {
    /// The word that files and JSON use: `first`, `second` or `draw`.
    pub const fn word(self) -> &'static str {
        match self {
            Outcome::Win(Side::First) => "first",
            Outcome::Win(Side::Second) => "second",
            Outcome::Draw => "draw",
        }
    }

    /// What it is worth to `side`: 1, 0.5 or 0.
    pub fn points(self, side: Side) -> f64 {
        match self {
            Outcome::Win(winner) => f64::from(winner == side),
            Outcome::Draw => 0.5,
        }
    }

    /// Reads what [`Outcome::word`] wrote.
    pub fn from_word(word: &str) -> Option<Self> {
        let mut outcomes = Side::BOTH
            .map(Outcome::Win)
            .into_iter()
            .chain([Outcome::Draw]);
        outcomes.find(|outcome| outcome.word() == word)
    }
}

/// A position of a two-player game, with the side to move. Sides strictly alternate: a pass is a move.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// One turn.
    type Move: Copy + Debug + Eq + Send + Sync + 'static;

    /// The game's name on the command line and in files.
    const ID: &'static str;
    /// The game's name for people.
    const TITLE: &'static str;
    /// The sides' names in text and in the course, by [`Side::index`].
    const SIDE_NAMES: [&'static str; 2];
    /// The sides' names on the screen: the colours of their pieces.
    const COLOR_NAMES: [&'static str; 2] = Self::SIDE_NAMES;
    /// The standard board.
    const DEFAULT_SIZE: Size;
    /// The move of a side that cannot play, in a game that has one.
    const PASS: Option<Self::Move>;

    /// The standard start on a board of `size`.
    fn start(size: Size) -> Result<Self, SizeError>;

    /// The board's size.
    fn size(&self) -> Size;

    /// Whose turn it is.
    fn to_move(&self) -> Side;

    /// The number of empty cells.
    fn empty_cells(&self) -> usize;

    /// The legal moves, in the order in which minimax tries them; none once the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Says why `mv` cannot be played, if it cannot.
    fn check(&self, mv: Self::Move) -> Result<(), MoveError>;

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Minimax's value for the side to move. A finished game is 0, or beyond ±[`minimax::WIN`].
    fn evaluate(&self) -> i32;

    /// What a minimax `value` from `plies` deep says about this position.
    fn minimax_score(&self, value: i32, plies: u32) -> Score;

    /// The `greedy` player's choice, unless the game is over.
    fn greedy(&self) -> Option<Choice<Self::Move>>;

    /// A score for the side to move, in a few plain words: `win in 7`, `+4`.
    fn describe(&self, score: Score) -> String;

    /// How a move is written: `f5`, `pass`, `4`.
    fn move_name(mv: Self::Move) -> String;

    /// Reads one move, legal or not, for a board of `size`.
    fn parse_move(word: &str, size: Size) -> Result<Self::Move, MoveError>;

    /// Cuts a move list, as people write it, into words for [`Game::parse_move`].
    fn split_moves(text: &str, size: Size) -> Vec<&str>;

    /// What stands between two moves in the lists that we write.
    fn move_separator(size: Size) -> &'static str;

    /// When a review of a game of `plies` stops looking at this position.
    fn review_limits(&self, plies: usize) -> Limits;

    /// This position as one line, in a game that can begin from any.
    fn write_setup(&self) -> Option<String> {
        None
    }

    /// Reads what [`Game::write_setup`] wrote.
    fn read_setup(_line: &str) -> Option<Self> {
        None
    }

    /// The position after a legal move.
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// The pass, if it is the only legal move.
    fn forced_pass(&self) -> Option<Self::Move> {
        Self::PASS.filter(|&pass| self.check(pass).is_ok())
    }
}
