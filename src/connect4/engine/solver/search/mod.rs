//! The search: does the side to move score at least a target? Every question about a score is
//! asked as a series of these, which is alpha-beta with a window of one.

mod open;
mod sharing;

use open::Opened;

use super::book::{self, Book, Entry};
use super::bounds::Bounds;
use super::cache::Cache;
use super::history::History;
use super::key::Key;
use super::layout::Layout;
use super::moves::Moves;
use super::policy;
use super::position::Position;
use super::shape::MAX_COLS;
use super::table::TranspositionTable;
use super::training::samples::Cut;
use crate::search::BusySet;
use crate::search::cpu::{AnyCpu, Cpu};

/// With at most this many plies left, a node uses its thread's cache, and not the policy.
const NEAR_END_PLIES: i32 = policy::FEWEST_PLIES - 1;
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
    /// Whether a network orders the moves.
    pub uses_policy: bool,
    /// Whether to collect [`Worker::cuts`].
    pub wants_cuts: bool,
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
    /// For each side, by the parity of the empty cells.
    history: [History; 2],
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
    /// The positions in which a move reached the target, if they are wanted.
    pub cuts: Vec<Cut>,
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
            history: [History::EMPTY; 2],
            halted: false,
            shared_path: Vec::new(),
            overtaken: None,
            next_look_back: 0,
            nodes: 0,
            findings: Vec::new(),
            cuts: Vec::new(),
        }
    }

    /// A lower bound on the score that is at least `target`, or an upper bound that is below it;
    /// `None` if the search was cut short. The side to move must have a move, and no win at once.
    pub fn prove(&mut self, position: &Position<L::Word>, target: i32) -> Option<i32> {
        self.path
            .resize(position.empties as usize + 1, Moves::new());
        let value = self.descend(position, target);
        (!self.halted).then_some(value)
    }

    /// One node of [`Self::prove`].
    #[inline(always)]
    fn search(&mut self, position: &Position<L::Word>, target: i32) -> i32 {
        let cpu = self.shared.cpu;
        let opened = cpu.vectorize(
            #[inline(always)]
            || self.open(position, target),
        );
        match opened {
            Opened::Settled(value) => value,
            Opened::Forced(child) => -self.descend(&child, 1 - target),
            Opened::Sorted(key) => self.expand(position, key, target),
        }
    }

    /// [`Self::search`], as a function of its own.
    fn descend(&mut self, position: &Position<L::Word>, target: i32) -> i32 {
        self.search(position, target)
    }

    /// Searches the sorted moves of a position, and stores its value.
    fn expand(&mut self, position: &Position<L::Word>, key: Key<L::Word>, target: i32) -> i32 {
        let plies = position.plies_to_decide(target);
        if plies > NEAR_END_PLIES && self.nodes >= self.next_poll {
            self.poll();
        }
        let first_node = self.nodes;
        let value = match self.shared.busy {
            Some(busy) if plies >= SHARING_PLIES => self.shared_node(busy, position, key, target),
            _ => self.try_moves(position, target),
        };
        if self.halted {
            return value;
        }
        let (bounds, nodes) = (Bounds::shown_by(value, target), self.nodes - first_node);
        if plies <= NEAR_END_PLIES {
            self.cache.put(key, bounds);
            return value;
        }
        self.shared.table.put(key, bounds, nodes);
        if Self::is_in_book(position) && nodes >= book::LEAST_NODES {
            self.findings
                .push(Entry::new(&position.cast(), bounds, nodes));
        }
        if self.shared.wants_cuts && value >= target {
            let position = position.cast();
            self.cuts.push(Cut {
                position,
                target,
                nodes,
            });
        }
        value
    }

    /// Whether the book may hold `position`.
    #[inline(always)]
    fn is_in_book(position: &Position<L::Word>) -> bool {
        L::STANDARD && position.empties >= book::FEWEST_EMPTIES
    }

    /// Searches the sorted moves until one reaches `target`.
    #[inline(always)]
    fn try_moves(&mut self, position: &Position<L::Word>, target: i32) -> i32 {
        let level = position.empties as usize;
        let mut best = Bounds::UNKNOWN.lower;
        for turn in 0..self.path[level].count {
            let lane = usize::from(self.path[level].order[turn % MAX_COLS]) % MAX_COLS;
            let child = self.path[level].child(position, lane);
            best = best.max(-self.search(&child, 1 - target));
            if best >= target || self.halted {
                self.reward(level, lane);
                break;
            }
        }
        best
    }

    /// Remembers that the move in `lane` of the position with `level` empty cells reached its target.
    #[inline(always)]
    fn reward(&mut self, level: usize, lane: usize) {
        self.history[level % 2].reward(self.shared.layout.shape(), &self.path[level], lane);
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
