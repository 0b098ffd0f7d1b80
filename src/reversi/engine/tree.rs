//! The search of one position, in the game's own terms and whatever the size of its board.

use super::general::General;
use super::search::{Report, RootScore, Rules, Searcher, Stage, TranspositionTable};
use super::standard::network::Network;
use super::standard::{Standard, board::Board};
use crate::reversi::{Move, Reversi, Square};
use crate::search::Budget;
use crate::search::cpu::{AnyCpu, with_cpu};

/// The longest line that is reported.
const LINE_PLIES: usize = 40;

/// A position under search. Where `after` is a move, the call is about the position after it.
pub trait Tree {
    /// As [`Searcher::run`].
    fn run(&mut self, after: Option<Move>, stage: Stage, root_score: &mut RootScore) -> bool;

    /// The expected moves: `after` if there is one, the best move of `root_score`, and those that follow.
    fn line(&self, after: Option<Move>, root_score: RootScore) -> Vec<Move>;

    /// Positions entered so far.
    fn nodes(&self) -> u64;
}

/// What a search runs on.
#[derive(Clone, Copy)]
pub struct SearchContext<'a> {
    /// The instruction set for 8×8.
    pub kernel: AnyCpu,
    /// The table.
    pub table: &'a TranspositionTable,
    /// The number of threads.
    pub threads: usize,
    /// When to give up.
    pub budget: Budget<'a>,
    /// Hears of the progress.
    pub report: Report<'a>,
}

/// Calls `work` with the tree of `position`.
pub fn with_tree<T>(
    position: &Reversi,
    context: SearchContext,
    work: impl FnOnce(&mut dyn Tree) -> T,
) -> T {
    // Passing `work` on as a trait object keeps the choice of board from being compiled for each caller.
    let (mut work, mut result) = (Some(work), None);
    choose_tree(position, context, &mut |tree| {
        result = work.take().map(|work| work(tree))
    });
    result.expect("every position has a tree")
}

fn choose_tree(position: &Reversi, context: SearchContext, work: &mut dyn FnMut(&mut dyn Tree)) {
    match position.board().size() {
        8 => with_cpu!(context.kernel, kernel => {
            let rules = Standard { kernel, network: Network::built_in() };
            work(&mut Rooted::new(rules, standard_board(position), 8, context))
        }),
        ..=10 => with_general::<2>(position, context, work),
        11..=17 => with_general::<5>(position, context, work),
        _ => with_general::<11>(position, context, work),
    }
}

/// An 8×8 position as bitboards.
pub fn standard_board(position: &Reversi) -> Board {
    let [mine, theirs] = disks(position, 8).map(|squares| squares.map(|square| 1 << square).sum());
    Board { mine, theirs }
}

fn with_general<const WORDS: usize>(
    position: &Reversi,
    context: SearchContext,
    work: &mut dyn FnMut(&mut dyn Tree),
) {
    let size = position.board().size();
    let rules = General::<WORDS>::new(size);
    let [mine, theirs] = disks(position, size + 1);
    work(&mut Rooted::new(
        &rules,
        rules.board(mine, theirs),
        size + 1,
        context,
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
    fn new(rules: R, root: R::Board, stride: usize, context: SearchContext<'a>) -> Self {
        Self {
            rules,
            root,
            stride,
            searcher: Searcher::new(
                rules,
                context.table,
                context.threads,
                context.budget,
                context.report,
            ),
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
    fn run(&mut self, after: Option<Move>, stage: Stage, root_score: &mut RootScore) -> bool {
        self.searcher.run(&self.board(after), stage, root_score)
    }

    fn line(&self, after: Option<Move>, root_score: RootScore) -> Vec<Move> {
        let place = |bit: usize| Move::Place(Square::new(bit / self.stride, bit % self.stride));
        let line = self
            .searcher
            .line(&self.board(after), root_score.best, LINE_PLIES);
        after
            .into_iter()
            .chain(line.into_iter().map(|bit| bit.map_or(Move::Pass, place)))
            .collect()
    }

    fn nodes(&self) -> u64 {
        self.searcher.nodes()
    }
}
