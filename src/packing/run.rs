//! A run: pieces placed in their order by a strategy, until one fits nowhere.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::best::{Basis, Best};
use super::classic::Classic;
use super::outside::Outside;
use super::pose::Spot;
use super::sequence::random_pieces;
use super::{Board, Piece};
use crate::size::Size;
use crate::stop::Stop;

/// A way of choosing where each piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The course's: the highest fill score.
    Classic,
    /// Our strongest.
    Best,
}

impl Strategy {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Best => "best",
        }
    }
}

impl FromStr for Strategy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |strategy: &Self| strategy.name().eq_ignore_ascii_case(text.trim());
        [Self::Classic, Self::Best]
            .into_iter()
            .find(named)
            .ok_or("the strategies are classic and best")
    }
}

/// How many pieces past the current one a strategy sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preview(pub usize);

impl Preview {
    /// The whole sequence.
    pub const ALL: Self = Self(usize::MAX);
}

impl FromStr for Preview {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            all if all.eq_ignore_ascii_case("all") => Ok(Self::ALL),
            count => count
                .parse()
                .map(Self)
                .map_err(|_| "a preview is a number of pieces from 0, or all"),
        }
    }
}

impl fmt::Display for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL {
            f.write_str("all")
        } else {
            self.0.fmt(f)
        }
    }
}

/// A piece that was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where it went.
    pub spot: Spot,
    /// Its fill score there, whichever strategy chose the place.
    pub score: u8,
    /// How `best` chose the place, if it did.
    pub basis: Option<Basis>,
}

/// A board with the pieces that were placed on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The board as it is now.
    pub board: Board,
    /// The pieces placed, in order.
    pub steps: Vec<Step>,
    /// The piece that fitted nowhere, unless the pieces ran out first.
    pub stuck: Option<Piece>,
    /// What an outside strategy did wrong, if that ended the run.
    pub fault: Option<String>,
}

impl Run {
    /// A run that has placed these pieces on a board.
    pub fn of_spots(board: &Board, spots: &[Spot]) -> Self {
        let mut run = Self {
            board: board.clone(),
            steps: Vec::new(),
            stuck: None,
            fault: None,
        };
        spots.iter().for_each(|&spot| run.put(spot, None));
        run
    }

    /// Places one more piece.
    pub fn put(&mut self, spot: Spot, basis: Option<Basis>) {
        self.steps.push(Step {
            spot,
            score: self.board.fill_score(spot) as u8,
            basis,
        });
        self.board.put(spot);
    }

    /// The cells that are not blocked.
    pub fn cells(&self) -> usize {
        self.board.filled() + self.board.gaps()
    }

    /// The share of those cells that is filled, from 0 to 1.
    pub fn fill(&self) -> f64 {
        match self.cells() {
            0 => 1.0,
            cells => self.board.filled() as f64 / cells as f64,
        }
    }

    /// That share in words.
    pub fn percent(&self) -> String {
        percent(self.fill())
    }
}

/// A share as a percentage, with as many digits as it takes not to call a board with gaps full.
pub fn percent(share: f64) -> String {
    let digits =
        (1..4).find(|&digits| share == 1.0 || (1.0 - share) * 10f64.powi(digits + 2) >= 1.0);
    format!("{:.*}%", digits.unwrap_or(4) as usize, 100.0 * share)
}

/// Everything that decides a run but its seed.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The board at the start.
    pub board: Board,
    /// The pieces, unless they are drawn at random.
    pub pieces: Option<Vec<Piece>>,
    /// Who places them.
    pub strategy: Strategy,
    /// Who places them instead, if it is not one of ours.
    pub outside: Option<Arc<dyn Outside>>,
    /// What the strategy sees.
    pub preview: Preview,
}

impl Setup {
    /// The size of a board when none is given.
    pub const DEFAULT_SIZE: Size = Size::new(20, 10);

    /// Random pieces with no preview.
    pub fn new(board: Board, strategy: Strategy) -> Self {
        Self {
            board,
            pieces: None,
            strategy,
            outside: None,
            preview: Preview(0),
        }
    }

    /// The same board and pieces, for one of our strategies.
    pub fn played_by(&self, strategy: Strategy) -> Self {
        Self {
            strategy,
            outside: None,
            ..self.clone()
        }
    }

    /// Whether that strategy places the pieces.
    pub fn is_played_by(&self, strategy: Strategy) -> bool {
        self.outside.is_none() && self.strategy == strategy
    }

    /// The name of whoever places the pieces.
    pub fn name(&self) -> &str {
        self.outside
            .as_ref()
            .map_or(self.strategy.name(), |outside| outside.name())
    }

    /// The pieces of the run with this seed: if they are random, one more than there is room for.
    pub fn sequence(&self, seed: u64) -> Vec<Piece> {
        self.pieces
            .clone()
            .unwrap_or_else(|| random_pieces(seed, self.board.gaps() / 4 + 1))
    }

    /// Makes the run with this seed.
    pub fn run(&self, seed: u64) -> Run {
        self.run_until(seed, &Stop::new())
    }

    /// Where the first of the given pieces goes.
    pub fn first_step(&self) -> Option<Step> {
        self.run_turns(0, 1, &Stop::new()).steps.first().copied()
    }

    /// Makes the run with this seed, but ends early once `stop` is requested.
    pub fn run_until(&self, seed: u64, stop: &Stop) -> Run {
        self.run_turns(seed, usize::MAX, stop)
    }

    /// The start of that run, with at most `turns` pieces placed.
    fn run_turns(&self, seed: u64, turns: usize, stop: &Stop) -> Run {
        let pieces = self.sequence(seed);
        if let Some(outside) = &self.outside {
            return outside.run(&self.board, &pieces[..pieces.len().min(turns)], stop);
        }
        match self.strategy {
            Strategy::Classic => {
                let mut classic = Classic::new(&self.board);
                self.place_each(&pieces, turns, stop, |piece, _| {
                    Some((classic.place(piece)?, None))
                })
            }
            Strategy::Best => {
                let mut best = Best::new(&self.board);
                self.place_each(&pieces, turns, stop, |piece, coming| {
                    let (spot, basis) = best.place(piece, coming, coming.len() < self.preview.0)?;
                    Some((spot, Some(basis)))
                })
            }
        }
    }

    /// Hands each piece to a strategy, with no more of those after it than the preview allows.
    fn place_each(
        &self,
        pieces: &[Piece],
        turns: usize,
        stop: &Stop,
        mut place: impl FnMut(Piece, &[Piece]) -> Option<(Spot, Option<Basis>)>,
    ) -> Run {
        let mut run = Run::of_spots(&self.board, &[]);
        for (turn, &piece) in pieces.iter().enumerate().take(turns) {
            if stop.is_requested() {
                break;
            }
            let rest = &pieces[turn + 1..];
            let Some((spot, basis)) = place(piece, &rest[..rest.len().min(self.preview.0)]) else {
                run.stuck = Some(piece);
                break;
            };
            run.put(spot, basis);
        }
        run
    }
}

/// The mean of some numbers, kept as they come (Welford's method).
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// How many there were.
    pub count: u64,
    /// Their mean.
    pub mean: f64,
    squares: f64,
}

impl Tally {
    /// Takes in one more.
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let before = value - self.mean;
        self.mean += before / self.count as f64;
        self.squares += before * (value - self.mean);
    }

    /// The standard error of the mean, which takes two numbers at least.
    pub fn error(&self) -> Option<f64> {
        let count = self.count as f64;
        (self.count > 1).then(|| (self.squares / (count - 1.0) / count).sqrt())
    }
}
