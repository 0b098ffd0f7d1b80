//! The plain rules, on any size: Connect Four as a [`Game`].

use std::fmt;

use super::{evaluation, lines, notation, setup};
use crate::{
    game::{Choice, Game, Limits, MoveError, Outcome, Score, Side, minimax::Minimax},
    size::{Size, SizeError},
    stop::Stop,
};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 32;

/// On boards of up to this many cells a review takes the time to be exact.
const EXACT_REVIEW_CELLS: usize = 42;
/// On larger ones, the time that it shares among the moves of a game.
const REVIEW_MILLIS: u64 = 60_000;

/// A set of cells: a word for each column, whose lowest bit is the bottom cell.
pub type Cells = [u32; MAX_SIDE];

/// A column, counted from 0 at the left. It prints counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Column(u8);

impl Column {
    /// The column with that index.
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// Counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

/// A Connect Four position. Cells are named by column and by level, both from 0 at the lower left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Connect4 {
    size: Size,
    coins: [Cells; 2],
    played: usize,
    mover: Side,
    winner: Option<Side>,
}

impl Connect4 {
    /// One side's coins.
    pub fn coins(&self, side: Side) -> &Cells {
        &self.coins[side.index()]
    }

    /// The number of coins in a column.
    pub fn height(&self, col: usize) -> usize {
        (self.coins[0][col] | self.coins[1][col]).trailing_ones() as usize
    }

    /// Whose coin is in a cell.
    pub fn at(&self, col: usize, level: usize) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.coins(side)[col] >> level & 1 == 1)
    }

    /// The empty cells in which a coin of `side` would make four.
    pub fn threats(&self, side: Side) -> Cells {
        lines::survey(self, side).threats
    }

    /// The cells of every line of four.
    pub fn winning_cells(&self) -> Cells {
        self.winner
            .map_or([0; MAX_SIDE], |side| lines::fours(self, side))
    }

    /// Pons's score of the side whose winning coin is the `plies`th from now.
    pub fn score_of_win_in(&self, plies: usize) -> i32 {
        ((self.empty_cells() + 2).saturating_sub(plies) / 2) as i32
    }

    /// How many more coins the winner drops, given Pons's `score` for the side to move.
    pub fn moves_to_win(&self, score: i32) -> usize {
        let winners_turns = (self.empty_cells() + usize::from(score > 0)) / 2;
        (winners_turns + 1).saturating_sub(score.unsigned_abs() as usize)
    }

    /// The same coins with `side` to move, for a caller that keeps the turns itself.
    pub(super) fn with_mover(&self, side: Side) -> Self {
        Self {
            mover: side,
            ..self.clone()
        }
    }

    /// The rows from the top, with `X`, `O` and `.` for their cells.
    pub fn rows(&self) -> Vec<String> {
        let name = |side: Side| Self::SIDE_NAMES[side.index()];
        let row = |level| (0..self.size.cols).map(move |col| self.at(col, level).map_or(".", name));
        (0..self.size.rows)
            .rev()
            .map(|level| row(level).collect())
            .collect()
    }

    /// Drops a coin of `side` whoever is to move, and says whether it makes four.
    pub(super) fn drop_coin(&mut self, side: Side, col: usize) -> bool {
        let level = self.height(col);
        self.coins[side.index()][col] |= 1 << level;
        self.played += 1;
        let makes_four = self.makes_four(side, col, level);
        if makes_four {
            self.winner = Some(side);
        }
        makes_four
    }

    fn makes_four(&self, side: Side, col: usize, level: usize) -> bool {
        let run = |right: isize, up: isize| {
            let is_own = |&step: &isize| {
                let (col, level) = (
                    col.wrapping_add_signed(step * right),
                    level.wrapping_add_signed(step * up),
                );
                col < self.size.cols
                    && level < self.size.rows
                    && self.coins(side)[col] >> level & 1 == 1
            };
            (1..4).take_while(is_own).count()
        };
        lines::DIRECTIONS
            .into_iter()
            .any(|(right, up)| run(right, up) + run(-right, -up) >= 3)
    }
}

/// The columns from the centre outward, left first.
pub fn centre_first(cols: usize) -> impl Iterator<Item = Column> {
    (0..cols).map(move |turn| {
        let centre = (cols - 1) / 2;
        let distance = turn.div_ceil(2);
        // On an even width the second column tried is the right-hand centre one.
        Column::new(if turn % 2 == cols % 2 {
            centre - distance
        } else {
            centre + distance
        })
    })
}

impl Game for Connect4 {
    type Move = Column;

    const ID: &'static str = "connect4";
    const TITLE: &'static str = "Connect Four";
    const SIDE_NAMES: [&'static str; 2] = ["X", "O"];
    const COLOR_NAMES: [&'static str; 2] = ["Red", "Yellow"];
    const DEFAULT_SIZE: Size = Size::new(6, 7);
    const PASS: Option<Column> = None;

    fn start(size: Size) -> Result<Self, SizeError> {
        if ![size.rows, size.cols]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side))
        {
            return Err(SizeError::NotAllowed {
                size,
                allowed: "a Connect Four board is from 1x1 to 32x32",
            });
        }
        Ok(Self {
            size,
            coins: [[0; MAX_SIDE]; 2],
            played: 0,
            mover: Side::First,
            winner: None,
        })
    }

    fn size(&self) -> Size {
        self.size
    }

    fn to_move(&self) -> Side {
        self.mover
    }

    fn empty_cells(&self) -> usize {
        self.size.cells() - self.played
    }

    fn legal_moves(&self) -> Vec<Column> {
        if self.winner.is_some() {
            return Vec::new();
        }
        centre_first(self.size.cols)
            .filter(|col| self.height(col.index()) < self.size.rows)
            .collect()
    }

    fn check(&self, col: Column) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            Err(MoveError::GameOver)
        } else if col.index() >= self.size.cols {
            Err(MoveError::illegal(
                self,
                format!("there is no column {}", col.number()),
            ))
        } else if self.height(col.index()) == self.size.rows {
            Err(MoveError::illegal(
                self,
                format!("column {} is full", col.number()),
            ))
        } else {
            Ok(())
        }
    }

    fn play(&mut self, col: Column) {
        self.drop_coin(self.mover, col.index());
        self.mover = !self.mover;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner
            .map(Outcome::Win)
            .or((self.empty_cells() == 0).then_some(Outcome::Draw))
    }

    fn evaluate(&self) -> i32 {
        evaluation::evaluate(self)
    }

    fn minimax_score(&self, value: i32, plies: u32) -> Score {
        if Score::beyond_win(value).is_some() {
            Score::TextbookProof(value)
        } else if plies as usize >= self.empty_cells() {
            Score::Exact(0)
        } else {
            Score::Textbook(value)
        }
    }

    fn greedy(&self) -> Option<Choice<Column>> {
        Minimax {
            ply: 1,
            alpha_beta: false,
        }
        .choose(self, &Stop::new())
    }

    fn describe(&self, score: Score) -> String {
        match score {
            Score::Exact(0) => "draw".into(),
            Score::Exact(score) => format!(
                "{} in {}",
                if score > 0 { "win" } else { "loss" },
                self.moves_to_win(score)
            ),
            Score::TextbookProof(value) => {
                self.describe(Score::Exact(Score::beyond_win(value).unwrap_or(0)))
            }
            // A guess stays within 4. Beyond it a win has been seen, though perhaps not the quickest.
            Score::Estimate(value) if value > 4.0 => "winning".into(),
            Score::Estimate(value) if value < -4.0 => "losing".into(),
            Score::Estimate(value) => format!("~{:+.1}", (value * 10.0).round() / 10.0 + 0.0),
            Score::Textbook(value) => format!("{value:+}"),
        }
    }

    fn review_limits(&self, plies: usize) -> Limits {
        let share = REVIEW_MILLIS / plies.max(12) as u64;
        if self.size.cells() <= EXACT_REVIEW_CELLS {
            Limits::default()
        } else {
            Limits::millis(share)
        }
    }

    fn write_setup(&self) -> Option<String> {
        Some(self.rows().join("/"))
    }

    fn read_setup(line: &str) -> Option<Self> {
        let cell = |letter| match letter {
            'X' => Some(Some(Side::First)),
            'O' => Some(Some(Side::Second)),
            '.' => Some(None),
            _ => None,
        };
        let row = |row: &str| row.chars().map(cell).collect::<Option<Vec<_>>>();
        setup::position_of(&line.split('/').map(row).collect::<Option<Vec<_>>>()?).ok()
    }

    fn move_name(col: Column) -> String {
        col.number().to_string()
    }

    fn parse_move(word: &str, size: Size) -> Result<Column, MoveError> {
        notation::parse_move(word, size.cols)
    }

    fn split_moves(text: &str, size: Size) -> Vec<&str> {
        notation::split_moves(text, size.cols)
    }

    fn move_separator(size: Size) -> &'static str {
        if size.cols > notation::WIDEST_WITHOUT_COMMAS {
            ","
        } else {
            ""
        }
    }
}

impl fmt::Display for Connect4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.size.cols.to_string().len();
        let line = |cell: &dyn Fn(usize) -> String| {
            (0..self.size.cols)
                .map(|col| format!("{:>width$}", cell(col)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        for level in (0..self.size.rows).rev() {
            writeln!(
                f,
                "{}",
                line(&|col| self
                    .at(col, level)
                    .map_or(".", |side| Self::SIDE_NAMES[side.index()])
                    .into())
            )?;
        }
        write!(f, "{}", line(&|col| (col + 1).to_string()))
    }
}
