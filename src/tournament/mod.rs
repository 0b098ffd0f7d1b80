//! Tournaments between any players.
//!
//! `plan` fixes the games, `run` plays them, `log` keeps them on disk, `results` rates the players and
//! `report` shows that. `check` tries one entry beforehand.

pub mod bench;
pub mod check;
pub mod log;
mod plan;
pub mod report;
mod results;
mod run;

pub use log::{Played, Verdict, live, replay};
pub use plan::{ForcedWin, OpeningSource, Plan, Request, RunError, Shard, read_openings};
pub use results::{Points, Row, Sprt, Standings, Tally};
pub use run::{Finish, News, run};

/// A working `Connect4Interface` entry to start from.
pub const JAVA_STARTER: &str = include_str!("starters/Connect4Group0.java");
/// A working GTP bot for both games to start from.
pub const PYTHON_STARTER: &str = include_str!("starters/bot.py");
