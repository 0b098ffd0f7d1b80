//! What the engines share: budgets, memory for tables, a lock for them, the set of positions that
//! threads are busy with, and the choice of vector instructions.
//!
//! Each game lays out its own transposition table, because their keys and entries differ.

mod budget;
mod busy;
pub mod cpu;
pub mod memory;
pub mod seqlock;

pub use budget::Budget;
pub use busy::BusySet;
