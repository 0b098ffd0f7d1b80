//! Tournaments between any players: the schedule, the referee, the log and the ratings.

pub mod bench;
pub mod check;
pub mod export;
pub mod live;
pub mod log;
mod openings;
mod plan;
mod played;
mod ratings;
mod referee;
mod request;
mod roster;
mod runner;
mod schedule;
mod session;
mod sprt;
mod standings;
mod tables;
mod tally;

pub use plan::{Plan, Shard};
pub use played::{Played, Verdict, replay};
pub use request::{Request, RunError};
pub use runner::{Finish, News, run};
pub use sprt::Sprt;
pub use standings::{Row, Standings};
pub use tally::{Points, Tally};

/// A working `Connect4Interface` entry to start from.
pub const JAVA_STARTER: &str = include_str!("starters/Connect4Group0.java");
/// A working GTP bot for both games to start from.
pub const PYTHON_STARTER: &str = include_str!("starters/bot.py");
