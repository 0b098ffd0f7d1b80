//! The search of one position, in the game's own terms and whatever the size of its board.

use super::general::General;
use super::search::{Rules, Searcher, Stage, Table, Verdict, Watch};
use super::standard::kernel::{AnyKernel, with_kernel};
use super::standard::network::Network;
use super::standard::{Standard, board::Board};
use crate::reversi::{Move, Reversi, Square};

/// The longest line that is reported.
const LINE_PLIES: usize = 40;

/// A position under search. Where `after` is a move, the call is about the position after it.
pub trait Tree {
    /// As [`Searcher::run`].
    fn run(&mut self, after: Option<Move>, stage: Stage, verdict: &mut Verdict) -> bool;

    /// The expected moves: `after` if there is one, the verdict's, and those that follow.
    fn line(&self, after: Option<Move>, verdict: Verdict) -> Vec<Move>;

    /// Positions entered so far.
    fn nodes(&self) -> u64;
}

/// What a search runs on.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    /// The instruction set for 8×8.
    pub kernel: AnyKernel,
    /// The table.
    pub table: &'a Table,
    /// The number of threads.
    pub threads: usize,
    /// When to stop.
    pub watch: Watch<'a>,
}

/// Calls `work` with the tree of `position`.
pub fn with_tree<T>(position: &Reversi, means: Means, work: impl FnOnce(&mut dyn Tree) -> T) -> T {
    match position.board().size() {
        8 => with_kernel!(means.kernel, kernel => {
            let rules = Standard { kernel, network: Network::built_in() };
            work(&mut Rooted::new(rules, standard_board(position), 8, means))
        }),
        ..=10 => with_general::<2, T>(position, means, work),
        11..=17 => with_general::<5, T>(position, means, work),
        _ => with_general::<11, T>(position, means, work),
    }
}

/// An 8×8 position as bitboards.
pub fn standard_board(position: &Reversi) -> Board {
    let [mine, theirs] = disks(position, 8).map(|squares| squares.map(|square| 1 << square).sum());
    Board { mine, theirs }
}

fn with_general<const WORDS: usize, T>(
    position: &Reversi,
    means: Means,
    work: impl FnOnce(&mut dyn Tree) -> T,
) -> T {
    let size = position.board().size();
    let rules = General::<WORDS>::new(size);
    let [mine, theirs] = disks(position, size + 1);
    work(&mut Rooted::new(
        &rules,
        rules.board(mine, theirs),
        size + 1,
        means,
    ))
}

/// The bits of the mover's disks and of the opponent's, with `stride` bits to a row.
pub fn disks(position: &Reversi, stride: usize) -> [impl Iterator<Item = usize>; 2] {
    let board = position.board();
    [position.mover(), !position.mover()].map(|color| {
        let squares = board
            .squares()
            .filter(move |&square| board.at(square) == Some(color));
        squares.map(move |square| square.row() * stride + square.col())
    })
}

struct Rooted<'a, R: Rules> {
    rules: R,
    root: R::Board,
    stride: usize,
    searcher: Searcher<'a, R>,
}

impl<'a, R: Rules> Rooted<'a, R> {
    fn new(rules: R, root: R::Board, stride: usize, means: Means<'a>) -> Self {
        Self {
            rules,
            root,
            stride,
            searcher: Searcher::new(rules, means.table, means.threads, means.watch),
        }
    }

    fn board(&self, after: Option<Move>) -> R::Board {
        match after {
            None => self.root,
            Some(Move::Pass) => self.rules.pass(&self.root),
            Some(Move::Place(square)) => self
                .rules
                .play(&self.root, square.row() * self.stride + square.col()),
        }
    }
}

impl<R: Rules> Tree for Rooted<'_, R> {
    fn run(&mut self, after: Option<Move>, stage: Stage, verdict: &mut Verdict) -> bool {
        self.searcher.run(&self.board(after), stage, verdict)
    }

    fn line(&self, after: Option<Move>, verdict: Verdict) -> Vec<Move> {
        let place = |bit: usize| Move::Place(Square::new(bit / self.stride, bit % self.stride));
        let line = self
            .searcher
            .line(&self.board(after), verdict.best, LINE_PLIES);
        after
            .into_iter()
            .chain(line.into_iter().map(|bit| bit.map_or(Move::Pass, place)))
            .collect()
    }

    fn nodes(&self) -> u64 {
        self.searcher.nodes()
    }
}
