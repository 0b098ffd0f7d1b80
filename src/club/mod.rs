//! The rooms, seats, spectators and standings of people who play each other.
//!
//! [`Club`] is a state machine: requests and the time go in, and messages come out. It writes through
//! an [`Archive`], and `server` gives it its socket.

mod archive;
mod client;
mod name;
mod people;
mod play;
pub mod protocol;
mod room;
mod state;
#[cfg(test)]
pub mod tests;

pub use archive::{Archive, Folder, for_history};
pub use client::{Connection, Unreachable};
pub use name::Name;
pub use people::Identity;
pub use state::{Arrival, Club, ConnectionId, Outbox, Rules};
