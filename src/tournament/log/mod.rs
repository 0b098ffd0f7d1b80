//! The tournament's file: JSON Lines, with the plan first and then a line for each finished game.

mod follow;
mod lines;
mod merge;
#[cfg(test)]
mod tests;
mod writer;

pub use follow::{Follower, Listed, game_at};
pub use merge::merge;
pub use writer::Log;
