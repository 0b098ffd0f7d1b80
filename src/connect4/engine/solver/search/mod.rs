//! The search: does the side to move score at least a target? Every question about a score is
//! asked as a series of these, which is alpha-beta with a window of one.

mod sharing;

use super::book::{self, Book, Entry};
use super::bounds::Bounds;
use super::cache::Cache;
use super::key::{Key, Reduced};
use super::layout::Layout;
use super::moves::Moves;
use super::parity::FollowUp;
use super::policy;
use super::position::Position;
use super::shape::MAX_COLS;
use super::table::TranspositionTable;
use super::word::Word;
use crate::search::BusySet;
use crate::search::cpu::{AnyCpu, Cpu};

/// With at most this many plies left, a node uses its thread's cache, and not the policy.
const NEAR_END_PLIES: i32 = 8;
/// With this many plies left, a node looks up all its children before it searches any.
const LOOK_AHEAD_PLIES: i32 = 7;
/// With this many plies left, threads keep out of each other's way.
const SHARING_PLIES: i32 = 16;

/// What all the workers of one search use.
pub struct Shared<'a, L: Layout> {
    /// The board.
    pub layout: L,
    /// The instruction set that the search runs on.
    pub cpu: AnyCpu,
    /// The transposition table.
    pub table: &'a TranspositionTable<L::Word>,
    /// The opening book, which is read on 6x7 only.
    pub book: &'a Book,
    /// The positions that threads are searching, if there is more than one thread.
    pub busy: Option<&'a BusySet>,
}

/// One thread's search.
pub struct Worker<'a, L: Layout> {
    shared: Shared<'a, L>,
    cache: &'a mut Cache<L::Word>,
    columns: [L::Word; MAX_COLS],
    /// Told the nodes so far; answers how many more to search before it is asked again, or 0 to halt.
    poll: &'a mut dyn FnMut(u64) -> u64,
    next_poll: u64,
    /// The moves of each position on the path, by its number of empty cells.
    path: Vec<Moves<L::Word>>,
    /// Set when the search is cut short; values are then meaningless, and none is stored.
    halted: bool,
    /// The positions on the path whose moves are shared out, each with its target.
    shared_path: Vec<(Key<L::Word>, i32)>,
    /// Set when another thread has settled a position in `shared_path`: its index there, and its
    /// value. This thread then halts, unwinds to that position, and goes on from there.
    overtaken: Option<(usize, i32)>,
    /// The node count at which to check `shared_path` against the table again.
    next_look_back: u64,
    /// The positions entered so far.
    pub nodes: u64,
    /// The results that took enough work to be worth a place in a book.
    pub findings: Vec<Entry>,
}

impl<'a, L: Layout> Worker<'a, L> {
    /// A worker that has searched nothing yet.
    pub fn new(
        shared: Shared<'a, L>,
        cache: &'a mut Cache<L::Word>,
        poll: &'a mut dyn FnMut(u64) -> u64,
    ) -> Self {
        Self {
            columns: shared.layout.shape().columns(),
            shared,
            cache,
            poll,
            next_poll: 0,
            path: Vec::new(),
            halted: false,
            shared_path: Vec::new(),
            overtaken: None,
            next_look_back: 0,
            nodes: 0,
            findings: Vec::new(),
        }
    }

    /// A lower bound on the score that is at least `target`, or an upper bound that is below it;
    /// `None` if the search was cut short. The side to move must have a move, and no win at once.
    pub fn prove(&mut self, position: &Position<L::Word>, target: i32) -> Option<i32> {
        self.path
            .resize(position.empties as usize + 1, Moves::new());
        let value = self.search(position, target);
        (!self.halted).then_some(value)
    }

    /// Calls the copy of [`Self::node`] that was compiled for this processor.
    #[inline(always)]
    fn search(&mut self, position: &Position<L::Word>, target: i32) -> i32 {
        let cpu = self.shared.cpu;
        cpu.vectorize(
            #[inline(always)]
            move || self.node(position, target),
        )
    }

    /// One node of [`Self::prove`]. It and all that it calls are inlined into one function for each
    /// instruction set, where the compiler turns the loops over columns into vector code.
    #[inline(always)]
    fn node(&mut self, position: &Position<L::Word>, target: i32) -> i32 {
        let layout = self.shared.layout;
        let shape = layout.shape();
        self.nodes += 1;
        let safe = position.safe_moves(shape);
        if !safe.any() {
            return -position.win_at(2);
        }
        let in_time = Bounds {
            lower: -position.win_at(4),
            upper: position.win_at(3),
        };
        if let Some(value) = in_time.settle(target) {
            return value;
        }
        if position.win_at(5) < target {
            let wins =
                self.path[position.empties as usize].examine(shape, &self.columns, position, safe);
            return position.win_at(if wins { 3 } else { 5 });
        }
        if !safe.several() {
            return self.forced_move(position, safe, target);
        }
        let reduced = Reduced::of(shape, position);
        if let Some(value) = reduced.bounds().settle(target) {
            return value;
        }
        let key = reduced.key(shape, position);
        let plies = position.plies_to_decide(target);
        let is_near_end = plies <= NEAR_END_PLIES;
        // The entry arrives from memory while the moves are examined.
        if is_near_end {
            self.cache.prefetch(key)
        } else {
            self.shared.table.prefetch(key)
        }
        let moves = &mut self.path[position.empties as usize];
        if moves.examine(shape, &self.columns, position, safe) {
            return position.win_at(3);
        }
        if let Some(value) = moves.by_following(shape, position, target) {
            return value;
        }
        if is_near_end {
            self.near_end(position, key, target)
        } else {
            self.far_from_end(position, &reduced, key, target)
        }
    }

    /// A node with one safe move, which is not worth a table entry.
    #[inline(always)]
    fn forced_move(&mut self, position: &Position<L::Word>, cell: L::Word, target: i32) -> i32 {
        let shape = self.shared.layout.shape();
        let child = position.play(shape, cell);
        let follow_up = FollowUp::of(shape, &child);
        if follow_up.holds(shape)
            && let score = follow_up.score(shape, &child)
            && score >= target
        {
            return score;
        }
        -self.search(&child, 1 - target)
    }

    /// The rest of a node whose search is short, and so gets the cheap table and the cheap order.
    #[inline(always)]
    fn near_end(&mut self, position: &Position<L::Word>, key: Key<L::Word>, target: i32) -> i32 {
        if let Some(value) = self.cache.get(key).settle(target) {
            return value;
        }
        let moves = &mut self.path[position.empties as usize];
        let shape = self.shared.layout.shape();
        if L::STANDARD && position.plies_to_decide(target) >= LOOK_AHEAD_PLIES {
            moves.find_keys(shape, position);
            let best = moves.best_known(
                shape,
                #[inline(always)]
                |key| self.cache.get(key),
            );
            if best >= target {
                return best;
            }
        }
        moves.rank_by_threats(shape, position, target);
        let value = self.try_moves(position, target);
        if !self.halted {
            self.cache.put(key, Bounds::shown_by(value, target));
        }
        value
    }

    /// The rest of a node whose search may be long.
    #[inline(always)]
    fn far_from_end(
        &mut self,
        position: &Position<L::Word>,
        reduced: &Reduced<L::Word>,
        key: Key<L::Word>,
        target: i32,
    ) -> i32 {
        let Shared { layout, table, .. } = self.shared;
        let shape = layout.shape();
        let moves = &mut self.path[position.empties as usize];
        if let Some(value) = table.get(key).settle(target) {
            return value;
        }
        let in_book = L::STANDARD && position.empties >= book::FEWEST_EMPTIES;
        if in_book && let Some(value) = self.shared.book.get(&position.cast()).settle(target) {
            return value;
        }

        let plies = position.plies_to_decide(target);
        let children_are_cached = plies - 1 <= NEAR_END_PLIES;
        moves.find_keys(shape, position);
        for col in 0..shape.cols as usize {
            if children_are_cached {
                self.cache.prefetch(moves.key(col));
            } else {
                table.prefetch(moves.key(col));
            }
        }
        if L::STANDARD {
            policy::rank(moves, position, reduced, target);
        } else {
            moves.rank_by_threats(shape, position, target);
        }
        let best = if children_are_cached {
            moves.best_known(
                shape,
                #[inline(always)]
                |key| self.cache.get(key),
            )
        } else {
            moves.best_known(
                shape,
                #[inline(always)]
                |key| table.get(key),
            )
        };
        if best >= target {
            return best;
        }

        if self.nodes >= self.next_poll {
            self.poll();
        }
        let first_node = self.nodes;
        let value = match self.shared.busy {
            Some(busy) if plies >= SHARING_PLIES => self.shared_node(busy, position, key, target),
            _ => self.try_moves(position, target),
        };
        if !self.halted {
            let (bounds, nodes) = (Bounds::shown_by(value, target), self.nodes - first_node);
            table.put(key, bounds, nodes);
            if in_book && nodes >= book::LEAST_NODES {
                self.findings
                    .push(Entry::new(&position.cast(), bounds, nodes));
            }
        }
        value
    }

    /// Searches the ranked moves until one reaches `target`.
    #[inline(always)]
    fn try_moves(&mut self, position: &Position<L::Word>, target: i32) -> i32 {
        let layout = self.shared.layout;
        let level = position.empties as usize;
        let mut best = Bounds::UNKNOWN.lower;
        self.path[level].sort(layout.shape());
        for turn in 0..position.safe_moves(layout.shape()).count() as usize {
            let moves = &self.path[level];
            let child = moves.child(position, moves.order[turn % MAX_COLS] as usize % MAX_COLS);
            best = best.max(-self.search(&child, 1 - target));
            if best >= target || self.halted {
                break;
            }
        }
        best
    }

    #[cold]
    fn poll(&mut self) {
        let more = (self.poll)(self.nodes);
        if more == 0 {
            (self.halted, self.overtaken) = (true, None);
        }
        self.next_poll = self.nodes.saturating_add(more);
    }
}
