//! Getting better at the games: puzzles, and a person's ratings and progress.

mod games;
mod oracle;
pub mod progress;
pub mod puzzle;
pub mod ratings;
pub mod reviewing;
pub mod scorecard;

pub use games::Trainable;
pub use oracle::Oracle;
