//! How threads share a search.
//!
//! All of them search the same tree. Once a node's first move has failed to settle it, a thread
//! puts off the moves that another is busy with, so they spread out (the ABDADA method). Each
//! also keeps checking whether a node above it has been settled by another, and returns there.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Rules;
use super::node::Worker;
use super::table::{Draft, TranspositionTable};
use crate::search::{Budget, BusySet};

/// Told the nodes so far, several times a millisecond and on any thread.
pub type Report<'a> = &'a (dyn Fn(u64) + Sync);

/// The search was abandoned, at least up to some node above.
pub struct Halt;

/// What the threads of one search have in common.
pub struct Shared<'a> {
    /// The table.
    pub table: &'a TranspositionTable,
    /// When to give up.
    pub budget: Budget<'a>,
    /// Hears of the progress.
    pub report: Report<'a>,
    /// Nodes that the threads have reported.
    pub nodes: AtomicU64,
    /// One thread has the answer, or the budget is spent.
    pub over: AtomicBool,
    /// The positions being searched, if there is more than one thread.
    pub busy: Option<BusySet>,
}

impl<'a> Shared<'a> {
    /// For a search on `threads` threads that has not begun.
    pub fn new(
        table: &'a TranspositionTable,
        threads: usize,
        budget: Budget<'a>,
        report: Report<'a>,
    ) -> Self {
        Self {
            table,
            budget,
            report,
            nodes: AtomicU64::new(0),
            over: AtomicBool::new(false),
            busy: (threads > 1).then(BusySet::new),
        }
    }
}

/// A node that a thread is inside, with the question asked there.
pub struct Frame {
    /// The position.
    pub key: [u64; 2],
    /// The bottom of the window.
    pub alpha: i32,
    /// The top of the window.
    pub beta: i32,
    /// The search asked for.
    pub draft: Draft,
    /// The answer, once another thread has found it.
    pub settled: Option<i32>,
}

impl<R: Rules> Worker<'_, R> {
    /// Adds this thread's new nodes to the shared count, and returns that.
    pub fn report_nodes(&mut self) -> u64 {
        let new = std::mem::take(&mut self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// Halts if the search is over, or if another thread has settled a node above this one.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Halt> {
        let shared = self.shared;
        let nodes = self.report_nodes();
        (shared.report)(nodes);
        if shared.budget.is_spent(nodes) {
            shared.over.store(true, Relaxed);
        }
        if shared.over.load(Relaxed) {
            return Err(Halt);
        }
        for frame in &mut self.path {
            let entry = shared.table.get(frame.key);
            frame.settled =
                entry.and_then(|entry| entry.settles(frame.alpha, frame.beta, frame.draft));
            if frame.settled.is_some() {
                return Err(Halt);
            }
        }
        Ok(())
    }
}
