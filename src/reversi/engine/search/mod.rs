//! The search, for every board size: iterative deepening over a shared table, ProbCut, exact
//! solving by null windows, and threads that divide the work between them.

mod deepening;
mod history;
mod node;
mod ordering;
mod probcut;
mod proof;
mod sharing;
mod table;

pub use deepening::{RootScore, Searcher, Stage};
pub use sharing::Report;
pub use table::TranspositionTable;

/// Score units in one disk. The largest board's best score still fits an `i16`.
pub const DISK: i32 = 32;

/// Beyond every score.
const INFINITY: i32 = 30_000;

/// What the search needs to know about one size of board. Scores are for the side to move.
pub trait Rules: Copy + Send + Sync {
    /// A position with the side to move.
    type Board: Copy + Send + Sync;
    /// A set of squares.
    type Moves: Iterator<Item = usize> + Clone;
    /// What a thread keeps for [`Rules::solve_leaf`].
    type Cache: Default + Send;

    /// Nodes that take well under a millisecond.
    const NODES_PER_POLL: u64;

    /// The most empty squares that [`Rules::solve_leaf`] takes.
    fn leaf_empties(&self) -> usize;

    /// The squares of the board.
    fn squares(&self) -> usize;

    /// Calls `work` in a function compiled for the processor's vector instructions.
    fn vectorize<T>(&self, work: impl FnOnce() -> T) -> T;

    /// The legal squares.
    fn moves(&self, board: &Self::Board) -> Self::Moves;

    /// The position after a legal move.
    fn play(&self, board: &Self::Board, square: usize) -> Self::Board;

    /// The position with the other side to move.
    fn pass(&self, board: &Self::Board) -> Self::Board;

    /// What the table knows the position by.
    fn key(&self, board: &Self::Board) -> [u64; 2];

    /// A number that tells what the move from `board` to `child` changed, whatever else is there.
    fn effect(&self, board: &Self::Board, child: &Self::Board) -> u64;

    /// The number of empty squares.
    fn empties(&self, board: &Self::Board) -> usize;

    /// The score of a finished game in disks, with the empty squares going to the winner.
    fn final_score(&self, board: &Self::Board) -> i32;

    /// An estimate of the final score, in score units.
    fn evaluate(&self, board: &Self::Board) -> i32;

    /// The number of legal squares, with corners counted twice.
    fn mobility(&self, board: &Self::Board) -> i32;

    /// A proved upper bound in disks that is at most `alpha`, if one is cheaply found.
    fn ceiling(&self, board: &Self::Board, alpha: i32) -> Option<i32>;

    /// The standard deviation between searches of `depth` and of `shallow` plies, in score units.
    fn error(&self, empties: usize, depth: usize, shallow: usize) -> i32;

    /// A lower bound in disks if the exact score is above `alpha`, and otherwise an upper bound.
    fn solve_leaf(
        &self,
        cache: &mut Self::Cache,
        board: &Self::Board,
        alpha: i32,
        nodes: &mut u64,
    ) -> i32;

    /// The grain of the scores, which is the gap between possible final scores, in score units: two disks on a board of even size.
    #[inline(always)]
    fn grain(&self) -> i32 {
        if self.squares().is_multiple_of(2) {
            2 * DISK
        } else {
            DISK
        }
    }
}
