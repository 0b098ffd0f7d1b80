//! The tournament's file: JSON Lines, with the plan first and then a line for each finished game.

mod follow;
mod lines;
pub mod live;
mod merge;
mod played;
#[cfg(test)]
mod tests;
mod writer;

pub use follow::{Follower, Listed, game_at};
pub use merge::merge;
pub use played::{LoggedReason, MoveTimes, Played, Verdict, replay};
pub use writer::Log;
