//! Runs one search for a target on all threads, and grows the table as the search fills it.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::book::{Book, Entry};
use super::cache::Cache;
use super::layout::{Layout, Standard};
use super::moves;
use super::position::Position;
use super::search::{Shared, Worker};
use super::shape::{STANDARD, Shape};
use super::table::TranspositionTable;
use super::training::samples::Cut;
use super::wide::Wide;
use crate::search::{Budget, BusySet, cpu::AnyCpu};
use crate::stop::Stop;

/// Nodes between two looks at the clock and the stop flag: well under a millisecond.
const POLL_NODES: u64 = 2048;
/// One thread searches this many nodes before others are started.
const SOLO_NODES: u64 = 10_000;
/// The table grows when this many nodes have been searched for each entry that fits.
const NODES_PER_ENTRY: u64 = 4;

/// One question: does `position` score at least `target`?
pub struct Question<'a> {
    /// A position whose side to move has a move, and no win at once.
    pub position: &'a Position,
    /// The score to reach.
    pub target: i32,
    /// When to give up.
    pub budget: Budget<'a>,
    /// The most threads.
    pub threads: usize,
    /// The opening book.
    pub book: &'a Book,
    /// Whether a network orders the moves.
    pub uses_policy: bool,
    /// Whether to collect [`Answer::cuts`].
    pub wants_cuts: bool,
    /// Told the nodes spent so far, many times a second.
    pub report: &'a mut dyn FnMut(u64),
}

/// What came of a [`Question`].
#[derive(Default)]
pub struct Answer {
    /// A lower bound that reaches the target or an upper bound below it; nothing if cut short.
    pub value: Option<i32>,
    /// The positions visited.
    pub nodes: u64,
    /// The results that were hard enough for a book.
    pub findings: Vec<Entry>,
    /// The positions to train the move order on, if they were wanted.
    pub cuts: Vec<Cut>,
}

/// A search and its table, for one size of board.
pub trait Prover: Send {
    /// Searches until the question is answered or its budget is spent.
    fn prove(&mut self, question: Question) -> Answer;
    /// The columns of the safe moves, in the order that suits a search for `target`.
    fn order(&self, position: &Position, target: i32) -> Vec<usize>;
    /// Empties the table.
    fn forget(&mut self);
}

/// The fastest prover for `shape`, with a table of at most `bytes`.
pub fn for_shape(shape: &Shape<u128>, bytes: usize) -> io::Result<Box<dyn Prover>> {
    if *shape == STANDARD.cast() {
        on_cpu(Standard, AnyCpu::best(), bytes)
    } else if shape.is_narrow() {
        on_cpu(shape.cast::<u64>(), AnyCpu::best(), bytes)
    } else {
        on_cpu(shape.cast::<Wide>(), AnyCpu::best(), bytes)
    }
}

/// A prover that runs on one particular instruction set.
pub fn on_cpu<L: Layout>(layout: L, cpu: AnyCpu, bytes: usize) -> io::Result<Box<dyn Prover>> {
    Ok(Box::new(Searcher {
        layout,
        cpu,
        table: TranspositionTable::new(bytes)?,
        bytes,
        caches: Vec::new(),
        nodes: 0,
    }))
}

struct Searcher<L: Layout> {
    layout: L,
    cpu: AnyCpu,
    table: TranspositionTable<L::Word>,
    /// The most that the table may take.
    bytes: usize,
    /// One for each thread that has run.
    caches: Vec<Cache<L::Word>>,
    /// The nodes searched since the table was last empty.
    nodes: u64,
}

impl<L: Layout> Prover for Searcher<L> {
    fn prove(&mut self, mut question: Question) -> Answer {
        let mut answer = Answer::default();
        // Growing needs the table to itself, so the search ends and then finds its place again.
        while answer.value.is_none() && !question.budget.is_spent(answer.nodes) {
            let room = self.table.room().map_or(u64::MAX, |room| {
                (room * NODES_PER_ENTRY).saturating_sub(self.nodes)
            });
            if room == 0 {
                self.table.grow(question.threads);
                continue;
            }
            let mut most = room.min(question.budget.nodes() - answer.nodes);
            let is_solo = question.threads > 1 && answer.nodes < SOLO_NODES;
            if is_solo {
                most = most.min(SOLO_NODES - answer.nodes);
            }
            let before = answer.nodes;
            let helpers = if is_solo { 0 } else { question.threads - 1 };
            self.run(&mut question, helpers, most, &mut answer);
            self.nodes += answer.nodes - before;
        }
        answer
    }

    fn order(&self, position: &Position, target: i32) -> Vec<usize> {
        moves::by_promise(self.layout, &position.cast(), target)
    }

    fn forget(&mut self) {
        self.table.clear();
        self.caches.iter_mut().for_each(Cache::clear);
        self.nodes = 0;
    }
}

impl<L: Layout> Searcher<L> {
    /// Searches about `most` nodes on this thread and `helpers` others, and adds to `answer`.
    fn run(&mut self, question: &mut Question, helpers: usize, most: u64, answer: &mut Answer) {
        let (position, target, book) = (question.position.cast(), question.target, question.book);
        let (uses_policy, wants_cuts) = (question.uses_policy, question.wants_cuts);
        let busy = (helpers > 0).then(BusySet::new);
        // The first thread to return, with or without an answer, ends the others.
        let (done, helper_nodes) = (Stop::new(), AtomicU64::new(0));
        if self.caches.len() <= helpers {
            self.caches
                .resize_with(helpers + 1, || Cache::new(self.bytes));
        }
        let (own_cache, other_caches) = self.caches.split_at_mut(1);
        let search = |cache: &mut Cache<L::Word>, poll: &mut dyn FnMut(u64) -> u64| {
            let shared = Shared {
                layout: self.layout,
                cpu: self.cpu,
                table: &self.table,
                book,
                busy: busy.as_ref(),
                uses_policy,
                wants_cuts,
            };
            let mut worker = Worker::new(shared, cache, poll);
            let value = worker.prove(&position, target);
            done.request();
            Answer {
                value,
                nodes: worker.nodes,
                findings: worker.findings,
                cuts: worker.cuts,
            }
        };
        let help = &|cache: &mut Cache<L::Word>| {
            let mut counted = 0;
            search(cache, &mut |nodes| {
                helper_nodes.fetch_add(nodes - std::mem::replace(&mut counted, nodes), Relaxed);
                if done.is_requested() { 0 } else { POLL_NODES }
            })
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the search goes on with fewer.
            let helpers: Vec<_> = other_caches[..helpers]
                .iter_mut()
                .map_while(|cache| {
                    thread::Builder::new()
                        .spawn_scoped(scope, move || help(cache))
                        .ok()
                })
                .collect();
            let before = answer.nodes;
            let own = search(&mut own_cache[0], &mut |own_nodes| {
                let nodes = own_nodes + helper_nodes.load(Relaxed);
                (question.report)(before + nodes);
                if done.is_requested() || question.budget.is_interrupted() {
                    0
                } else {
                    most.saturating_sub(nodes).min(POLL_NODES)
                }
            });
            let others = helpers
                .into_iter()
                .map(|helper| helper.join().expect("a search does not panic"));
            for part in others.chain([own]) {
                answer.value = answer.value.or(part.value);
                answer.nodes += part.nodes;
                answer.findings.extend(part.findings);
                answer.cuts.extend(part.cuts);
            }
        });
    }
}
