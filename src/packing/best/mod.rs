//! The `best` strategy.
//!
//! It keeps the empty space in a shape that learned weights like, searches the last pieces over all
//! seven that may come, and asks the exact solver for a plan once it has seen every piece that matters.

pub mod ending;
pub mod lookahead;
mod train;

pub use train::{train_network, train_weights};

use super::evaluation::frontier::Frontier;
use super::evaluation::network::NETWORK;
use super::evaluation::weights::{LEARNED, PIECE};
use super::pose::Spot;
use super::{Board, Piece, sequence, solver};
use crate::search::Budget;
use ending::{Ending, MAX_CELLS};
use lookahead::{Effort, Lookahead};

/// A plan is made for at most this many empty cells.
const PLAN_FROM: usize = 2500;

/// The solver's nodes for the first try at a plan. A count, not a time, so that a seed repeats.
const PLAN_NODES: u64 = 2_000_000;

/// How `best` came to choose a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// It leaves the space with the best estimate.
    Shape,
    /// It came out best in a search of the pieces that may follow.
    Search,
    /// It is part of a plan for all the pieces that are left.
    Plan,
}

/// The `best` strategy's view of a board.
pub struct Best {
    board: Board,
    frontier: Frontier,
    plan: Option<Vec<Spot>>,
}

impl Best {
    /// The strategy, starting from this board.
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            frontier: Frontier::new(board),
            plan: None,
        }
    }

    /// Lays a piece, or returns `None` if it fits nowhere. `coming` is what the preview shows, and
    /// `last` says that the preview shows the end of the sequence.
    pub fn place(&mut self, piece: Piece, coming: &[Piece], last: bool) -> Option<(Spot, Basis)> {
        let free = self.frontier.space.free();
        if self.plan.is_none()
            && free <= PLAN_FROM
            && !coming.is_empty()
            && (last || coming.len() + 1 >= free / 4)
        {
            let pieces = std::iter::once(&piece)
                .chain(coming)
                .copied()
                .take(free / 4);
            self.plan = Some(plan(&self.board, &pieces.collect::<Vec<_>>()));
        }
        let planned = self.plan.as_mut().and_then(|plan| {
            Some(plan.remove(plan.iter().position(|spot| spot.piece() == piece)?))
        });
        let (spot, basis) = match planned {
            Some(spot) => (spot, Basis::Plan),
            None if free <= MAX_CELLS => (self.search(piece, coming)?, Basis::Search),
            None => (self.frontier.tidiest(piece, &LEARNED)?.0, Basis::Shape),
        };
        self.frontier.put(spot);
        self.board.put(spot);
        Some((spot, basis))
    }

    fn search(&mut self, piece: Piece, coming: &[Piece]) -> Option<Spot> {
        let cells = self.frontier.cells();
        let effort = effort(cells.len());
        let coming = &coming[..coming.len().min(searched_preview(cells.len()))];
        let (mut ending, room) = Ending::new(&mut self.frontier.space, cells, &NETWORK);
        let choice = Lookahead::new(&mut ending, effort).choose(&room, piece, coming)?;
        Some(self.frontier.space.spot(choice.mv()))
    }
}

/// The most pieces of a preview that the search looks at, with this many empty cells.
fn searched_preview(free: usize) -> usize {
    if free <= 48 { 4 } else { 2 }
}

/// How hard to search with this many empty cells.
fn effort(free: usize) -> Effort {
    // Most is gained in the middle: later the search soon ends, and earlier mistakes can be mended.
    let spaces = match free {
        0..=24 => 100,
        25..=36 => 300,
        37..=48 => 180,
        49..=80 => 45,
        _ => 9,
    };
    Effort {
        spaces,
        // A known piece is worth a wide search only near the end, where it may make a perfect fit.
        known_width: if free <= 24 { 6 } else { 3 },
        // The larger the space, the less its good places differ.
        margin: PIECE / free.max(1) as i32,
        reveal: free <= 20,
    }
}

/// Places for as long a run of these pieces, from the first, as can be found.
fn plan(board: &Board, pieces: &[Piece]) -> Vec<Spot> {
    let (mut length, mut nodes) = (pieces.len(), PLAN_NODES);
    loop {
        let counts = sequence::count(pieces[..length].iter().copied());
        let budget = Budget::UNLIMITED.with_nodes(nodes);
        let solution = solver::solve_at_least(board, &counts, length, budget);
        if solution.spots.len() == length {
            return solution.spots;
        }
        if solution.most < length {
            length = solution.most;
        } else {
            length = (length + solution.spots.len()) / 2;
            nodes /= 2;
        }
    }
}

/// Every place for a piece, with the gaps that the weights expect at the end if it goes there.
pub fn estimates(board: &Board, piece: Piece) -> Vec<(Spot, f64)> {
    let mut frontier = Frontier::new(board);
    let cells = frontier.cells();
    let (space, gaps) = (&frontier.space, board.gaps().saturating_sub(4) as f64);
    let left = space.free().saturating_sub(4);
    let table = LEARNED.table(left);
    let sum = i64::from(LEARNED.base(left)) + i64::from(space.sum(&space.around(&cells), table));
    let expect = |spot| {
        let pieces =
            (sum + i64::from(space.change(space.move_to(spot), table))) as f64 / f64::from(PIECE);
        (spot, (gaps - 4.0 * pieces).clamp(0.0, gaps))
    };
    board.spots(piece).map(expect).collect()
}

/// After each of these pieces, the empty cells that no piece could cover any more.
pub fn walled_in(board: &Board, spots: impl Iterator<Item = Spot>) -> impl Iterator<Item = usize> {
    let (mut frontier, mut gaps) = (Frontier::new(board), board.gaps());
    spots.map(move |spot| {
        frontier.put(spot);
        gaps -= 4;
        gaps - frontier.space.free()
    })
}
