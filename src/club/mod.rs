//! The rooms, seats, spectators and standings of people who play each other.
//!
//! [`Club`] is a state machine: requests and the time go in, and messages come out. It writes through
//! its [`Storage`], and `server` gives it its socket.

mod client;
mod folder;
mod journal;
mod name;
mod people;
mod play;
pub mod protocol;
mod room;
mod state;
mod storage;
#[cfg(test)]
pub mod tests;

pub use client::{Connection, Unreachable};
pub use folder::Folder;
pub use journal::Journal;
pub use name::Name;
pub use people::Identity;
pub use state::{Arrival, Club, ConnectionId, Rules};
pub use storage::{Storage, for_history};
