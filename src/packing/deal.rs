//! What a person is given to pack by hand, and how their packing is scored.

use std::time::Duration;

use super::{
    Board, Piece,
    level::Level,
    pose::Spot,
    puzzle,
    run::{Preview, Setup, Strategy},
    sequence::{self, Counts},
    solver,
};
use crate::{search::Budget, size::Size, stop::Stop, text::count};

/// The largest board to play on. Every place is looked at after each move.
pub const MAX_CELLS: usize = 10_000;

/// How long the solver may look for a hint, or for the most that given pieces can fill.
pub const TIME_LIMIT: Duration = Duration::from_secs(5);

/// Everything that decides a deal but its seed.
#[derive(Clone, Debug)]
pub enum Rules {
    /// The pieces come in order.
    Sequence(Setup),
    /// The pieces lie in a tray.
    Puzzle(Setup),
    /// A graded puzzle.
    Level(Level),
}

/// Where the pieces come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Supply {
    /// They come in this order, and the first that fits nowhere ends the game.
    Sequence {
        /// The pieces.
        pieces: Vec<Piece>,
        /// How many can be seen past the one in hand.
        preview: Preview,
    },
    /// Any may be taken, and the puzzle is solved once `goal` of them lie on the board.
    Tray {
        /// The pieces at the start.
        given: Counts,
        /// The most that are known to fit.
        goal: usize,
    },
}

/// A board and its pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The board at the start.
    pub board: Board,
    /// The pieces.
    pub supply: Supply,
    /// The seed that drew the pieces, unless they were given.
    pub seed: Option<u64>,
    /// The level, if it is a graded puzzle.
    pub level: Option<Level>,
}

/// Deals whose results can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contest {
    /// The graded puzzles of a level.
    Level(Level),
    /// Random puzzles on an empty board.
    Puzzle(Size),
    /// Random pieces on an empty board, with a preview of so many.
    Sequence(Size, usize),
}

/// What a person had beyond their own wits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
    /// The hints that were shown.
    pub hints: usize,
    /// Whether they went back after seeing pieces to come, or a puzzle's solution.
    pub went_back: bool,
}

impl Help {
    /// The help in words, such as `with 2 hints`, if there was any.
    pub fn words(self) -> Option<String> {
        match self {
            Self { hints: 1.., .. } => Some(format!("with {}", count(self.hints, "hint"))),
            _ => self.went_back.then(|| "with undo".into()),
        }
    }
}

impl Rules {
    /// Deals, which may take seconds.
    pub fn deal(&self, seed: u64, stop: &Stop) -> Deal {
        let tray = |given: Counts| Supply::Tray {
            given,
            goal: given.iter().sum(),
        };
        let (setup, supply) = match self {
            Self::Level(level) => {
                return Deal {
                    board: level.board(seed),
                    supply: tray(level.pieces(seed, stop)),
                    seed: Some(seed),
                    level: Some(*level),
                };
            }
            Self::Sequence(setup) => {
                let mut pieces = setup.sequence(seed);
                pieces.truncate(setup.board.gaps() / 4 + 1);
                (
                    setup,
                    Supply::Sequence {
                        pieces,
                        preview: setup.preview,
                    },
                )
            }
            Self::Puzzle(
                setup @ Setup {
                    pieces: Some(pieces),
                    ..
                },
            ) => {
                let given = sequence::count(pieces.iter().copied());
                let budget = Budget::until(stop).with_time(TIME_LIMIT);
                let goal = solver::solve(&setup.board, &given, budget).spots.len();
                (setup, Supply::Tray { given, goal })
            }
            Self::Puzzle(setup) => {
                let spots = puzzle::generate(&setup.board, seed, stop);
                (
                    setup,
                    tray(sequence::count(spots.iter().map(|spot| spot.piece()))),
                )
            }
        };
        Deal {
            board: setup.board.clone(),
            supply,
            seed: setup.pieces.is_none().then_some(seed),
            level: None,
        }
    }
}

impl Deal {
    /// The rules that deal more like it.
    pub fn rules(&self) -> Rules {
        let mut setup = self.setup();
        setup.pieces = setup.pieces.filter(|_| self.seed.is_none());
        match (self.level, self.is_puzzle()) {
            (Some(level), _) => Rules::Level(level),
            (None, true) => Rules::Puzzle(setup),
            (None, false) => Rules::Sequence(setup),
        }
    }

    /// Its board and pieces, for `best` to place.
    pub fn setup(&self) -> Setup {
        let (pieces, preview) = match &self.supply {
            Supply::Sequence { pieces, preview } => (pieces.clone(), *preview),
            Supply::Tray { given, .. } => {
                let copies = |piece: Piece| std::iter::repeat_n(piece, given[piece as usize]);
                (
                    Piece::ALL.into_iter().flat_map(copies).collect(),
                    Preview(0),
                )
            }
        };
        Setup {
            pieces: Some(pieces),
            preview,
            ..Setup::new(self.board.clone(), Strategy::Best)
        }
    }

    /// Whether the pieces lie in a tray.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.supply, Supply::Tray { .. })
    }

    /// Its name: `Packing puzzle · Heart`.
    pub fn title(&self) -> String {
        let shape = self.level.and_then(|level| level.shape_name(&self.board));
        let board = shape.map_or_else(|| self.board.size().to_string(), String::from);
        let kind = if self.is_puzzle() {
            "Packing puzzle"
        } else {
            "Packing"
        };
        format!("{kind} · {board}")
    }

    /// The deals that it can be compared with. A board or pieces of one's own have none.
    pub fn contest(&self) -> Option<Contest> {
        let size = self.board.size();
        let is_usual = self.seed.is_some() && self.board.gaps() == size.rows * size.cols;
        match (self.level, &self.supply) {
            (Some(level), _) => Some(Contest::Level(level)),
            _ if !is_usual => None,
            (_, Supply::Tray { .. }) => Some(Contest::Puzzle(size)),
            (_, Supply::Sequence { preview, .. }) => Some(Contest::Sequence(size, preview.0)),
        }
    }

    /// The board after these places, or the index of the first that the rules do not allow.
    pub fn board_after(&self, spots: &[Spot]) -> Result<Board, usize> {
        let (mut board, mut used) = (self.board.clone(), [0; 7]);
        for (index, &spot) in spots.iter().enumerate() {
            let piece = spot.piece();
            used[piece as usize] += 1;
            let is_at_hand = match &self.supply {
                Supply::Sequence { pieces, .. } => pieces.get(index) == Some(&piece),
                Supply::Tray { given, .. } => used[piece as usize] <= given[piece as usize],
            };
            if !is_at_hand || !board.has_room(spot) {
                return Err(index);
            }
            board.put(spot);
        }
        Ok(board)
    }

    /// Whether the game is over once `placed` pieces have made this board.
    pub fn is_over(&self, board: &Board, placed: usize) -> bool {
        match &self.supply {
            Supply::Sequence { pieces, .. } => pieces
                .get(placed)
                .is_none_or(|&piece| board.spots(piece).next().is_none()),
            Supply::Tray { goal, .. } => placed >= *goal,
        }
    }
}

impl Contest {
    /// Its name in a table of best scores.
    pub fn title(self) -> String {
        match self {
            Self::Level(level) => level.title(),
            Self::Puzzle(size) => format!("Puzzle {size}"),
            Self::Sequence(size, 1) => format!("Play {size}"),
            Self::Sequence(size, seen) => format!("Play {size}, preview {}", Preview(seen)),
        }
    }
}
