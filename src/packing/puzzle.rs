//! Puzzles that are sure to have a solution, because the solver has found one.

use super::pose::Spot;
use super::sequence::{count, random_piece};
use super::{Board, solver};
use crate::search::Budget;
use crate::seed::SeededRng;
use crate::stop::Stop;

/// The solver's nodes for one set of pieces, before another is drawn.
const NODES: u64 = 100_000;

/// Pieces laid so that they fill a board, or as nearly as was found where none can.
/// The puzzle is to lay them again.
pub fn generate(board: &Board, seed: u64, stop: &Stop) -> Vec<Spot> {
    let (mut rng, room) = (SeededRng::stream(seed, 2), board.gaps() / 4);
    let mut best = Vec::new();
    // A few spare pieces help where the board leaves little choice, as in a single row.
    for spare in [0; 12].into_iter().chain([1, 2, 4, room, 8 * room + 64]) {
        let counts = count((0..room + spare).map(|_| random_piece(&mut rng)));
        let least = if spare > room { 0 } else { room };
        let budget = Budget::until(stop).with_nodes(NODES);
        let spots = solver::solve_at_least(board, &counts, least, budget).spots;
        if spots.len() > best.len() {
            best = spots;
        }
        if best.len() == room || stop.is_requested() {
            break;
        }
    }
    best
}
