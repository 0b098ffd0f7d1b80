//! Tournaments between any players.
