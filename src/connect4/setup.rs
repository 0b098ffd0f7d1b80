//! From a board to a game that reaches it, or to the reason why none does.

use std::{cmp::Reverse, collections::HashSet};

use super::{Column, Connect4, position::MAX_SIDE};
use crate::{
    game::{Game, Outcome, Record, Side},
    size::{Size, SizeError},
    text::count,
};

/// The most boards that the search for an order of moves visits. That is enough for any 6x7 board,
/// whose columns can have 7 heights each.
const MAX_VISITS: usize = 7_usize.pow(7);

/// Why no game reaches a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    /// A row, counted from 1 at the top, differs in length from the first.
    #[error("row {row} has {}, but the first has {first}", count(*.cells, "cell"))]
    Ragged {
        /// The row.
        row: usize,
        /// Its length.
        cells: usize,
        /// The length of the first.
        first: usize,
    },
    /// The board is too large, or has no cells.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A coin has nothing under it.
    #[error("the coin in row {row}, column {col} floats over an empty cell; row 1 is the top")]
    Floating {
        /// Its row, counted from 1 at the top.
        row: usize,
        /// Its column, counted from 1.
        col: usize,
    },
    /// The sides did not take turns.
    #[error("X has {} and O has {second}, but X moves first and they take turns", count(*.first, "coin"))]
    Counts {
        /// X's coins.
        first: usize,
        /// O's coins.
        second: usize,
    },
    /// Both sides have won.
    #[error("both sides have four in a line")]
    TwoWinners,
    /// The game went on after a win.
    #[error("a coin was dropped after {} had four in a line", Connect4::SIDE_NAMES[.0.index()])]
    PlayedOn(Side),
    /// The coins are stacked in a way that turns cannot give.
    #[error("the coins cannot have been dropped in turn, X first")]
    NoOrder,
}

impl Connect4 {
    /// The board with a coin of `side` more in `col`, or with its top coin taken out. No game need
    /// reach it, and the side with fewer coins is to move.
    pub(crate) fn restacked(&self, col: usize, side: Option<Side>) -> Self {
        let size = self.size();
        let Ok(mut position) = Self::start(size) else {
            return self.clone();
        };
        let mut lead = 0;
        for column in 0..size.cols {
            let mut coins: Vec<Side> = (0..size.rows)
                .map_while(|level| self.at(column, level))
                .collect();
            match side {
                _ if column != col => {}
                Some(side) => coins.push(side),
                None => coins.truncate(coins.len().saturating_sub(1)),
            }
            for &coin in coins.iter().take(size.rows) {
                position.drop_coin(coin, column);
                lead += coin.sign();
            }
        }
        position.with_mover(Side::BOTH[usize::from(lead > 0)])
    }
}

/// The position with these rows, the top one first. The coins say whose turn it is.
pub(super) fn position_of(rows: &[Vec<Option<Side>>]) -> Result<Connect4, Impossible> {
    let first = rows.first().map_or(0, Vec::len);
    if let Some(index) = rows.iter().position(|row| row.len() != first) {
        let (row, cells) = (index + 1, rows[index].len());
        return Err(Impossible::Ragged { row, cells, first });
    }
    let mut position = Connect4::start(Size::new(rows.len(), first))?;
    let (mut coins, mut fours) = ([0, 0], [false, false]);
    for (level, (index, row)) in rows.iter().enumerate().rev().enumerate() {
        for (col, &cell) in row.iter().enumerate() {
            let Some(side) = cell else { continue };
            if position.height(col) != level {
                let (row, col) = (index + 1, col + 1);
                return Err(Impossible::Floating { row, col });
            }
            coins[side.index()] += 1;
            fours[side.index()] |= position.drop_coin(side, col);
        }
    }
    let [first, second] = coins;
    if first != second && first != second + 1 {
        return Err(Impossible::Counts { first, second });
    }
    let mover = Side::BOTH[first - second];
    match fours {
        [true, true] => Err(Impossible::TwoWinners),
        _ if fours[mover.index()] => Err(Impossible::PlayedOn(mover)),
        _ => Ok(position.with_mover(mover)),
    }
}

/// A game that reaches the board with these rows, the top one first. On a board so large that no
/// order of moves is found in time, the game starts from it.
pub fn game_of(rows: &[Vec<Option<Side>>]) -> Result<Record<Connect4>, Impossible> {
    let position = position_of(rows)?;
    let mut search = Search {
        heights: std::array::from_fn(|col| position.height(col) as u8),
        position: &position,
        visited: HashSet::new(),
        moves: Vec::new(),
    };
    let last_mover = !position.to_move();
    let mut last_moves = search.columns_topped_by(last_mover);
    if position.outcome() == Some(Outcome::Win(last_mover)) {
        last_moves.retain(|&col| is_part_of_every_four(rows, position.height(col), col));
        if last_moves.is_empty() {
            return Err(Impossible::PlayedOn(last_mover));
        }
    }
    if search.take_back(&last_moves, last_mover) {
        let mut record = Record::new(Connect4::start(position.size())?);
        for col in search.moves {
            record.play(col).map_err(|_| Impossible::NoOrder)?;
        }
        Ok(record)
    } else if search.visited.len() > MAX_VISITS {
        Ok(Record::new(position))
    } else {
        Err(Impossible::NoOrder)
    }
}

/// Whether the game is open without the top coin of a column that has that `height`.
fn is_part_of_every_four(rows: &[Vec<Option<Side>>], height: usize, col: usize) -> bool {
    let mut before = rows.to_vec();
    before[rows.len() - height][col] = None;
    position_of(&before).is_ok_and(|position| position.outcome().is_none())
}

/// Takes the coins off a board in turn, and goes back where that gets stuck.
struct Search<'a> {
    position: &'a Connect4,
    heights: [u8; MAX_SIDE],
    visited: HashSet<[u8; MAX_SIDE]>,
    /// Once the board has been emptied, the moves that fill it.
    moves: Vec<Column>,
}

impl Search<'_> {
    /// The tallest come first, which keeps the most columns to choose from.
    fn columns_topped_by(&self, side: Side) -> Vec<usize> {
        let top = |col: usize| {
            self.position
                .at(col, usize::from(self.heights[col]).checked_sub(1)?)
        };
        let mut columns: Vec<_> = (0..self.position.size().cols)
            .filter(|&col| top(col) == Some(side))
            .collect();
        columns.sort_by_key(|&col| Reverse(self.heights[col]));
        columns
    }

    /// Whether the board can be emptied, beginning with `side`'s coin in one of `columns`.
    fn take_back(&mut self, columns: &[usize], side: Side) -> bool {
        for &col in columns {
            self.heights[col] -= 1;
            let is_new = self.visited.len() <= MAX_VISITS && self.visited.insert(self.heights);
            if is_new && self.take_back(&self.columns_topped_by(!side), !side) {
                self.moves.push(Column::new(col));
                return true;
            }
            self.heights[col] += 1;
        }
        self.heights == [0; MAX_SIDE]
    }
}
