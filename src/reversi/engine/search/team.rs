//! How threads share a search.
//!
//! All of them search the same tree. Once a node's first move has failed to settle it, a thread
//! puts off the moves that another is busy with, so they spread out (the ABDADA method). Each
//! also keeps checking whether a node above it has been settled by another, and returns there.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Rules;
use super::node::Worker;
use super::table::{Draft, Table, hash};

/// Asked many times a millisecond, with the nodes so far, whether the search must stop.
pub type Watch<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// The search was abandoned, at least up to some node above.
pub struct Halt;

const BUSY_SLOTS: usize = 4096;

/// What the threads of one search have in common.
pub struct Team<'a> {
    /// The table.
    pub table: &'a Table,
    /// The caller's say in when to stop.
    pub watch: Watch<'a>,
    /// Nodes that the threads have reported.
    pub nodes: AtomicU64,
    /// One thread has the answer, or the watch has said stop.
    pub over: AtomicBool,
    /// Hashes of the positions being searched; empty when there is only one thread.
    busy: Vec<AtomicU64>,
}

impl<'a> Team<'a> {
    /// A team of `threads`.
    pub fn new(table: &'a Table, watch: Watch<'a>, threads: usize) -> Self {
        let slots = if threads > 1 { BUSY_SLOTS } else { 0 };
        let busy = (0..slots).map(|_| AtomicU64::new(0)).collect();
        Self {
            table,
            watch,
            nodes: AtomicU64::new(0),
            over: AtomicBool::new(false),
            busy,
        }
    }

    /// Whether there is more than one thread.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    /// Marks a position as being searched, unless it is already.
    pub fn claim(&self, key: [u64; 2]) -> Option<Claim<'_>> {
        let hash = hash(key);
        let slot = &self.busy[hash as usize % BUSY_SLOTS];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

/// A mark on a position, removed when this is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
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
    /// Adds this thread's new nodes to the team's count, and returns that.
    pub fn report_nodes(&mut self) -> u64 {
        let new = std::mem::take(&mut self.nodes);
        self.team.nodes.fetch_add(new, Relaxed) + new
    }

    /// Halts if the search is over, or if another thread has settled a node above this one.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Halt> {
        let team = self.team;
        if (team.watch)(self.report_nodes()) {
            team.over.store(true, Relaxed);
        }
        if team.over.load(Relaxed) {
            return Err(Halt);
        }
        for frame in &mut self.path {
            let entry = team.table.get(frame.key);
            frame.settled =
                entry.and_then(|entry| entry.settles(frame.alpha, frame.beta, frame.draft));
            if frame.settled.is_some() {
                return Err(Halt);
            }
        }
        Ok(())
    }
}
