//! From games to standings: the sums, the ratings, and the test that ends a match early.

pub(super) mod ratings;
mod sprt;
mod standings;
mod tally;

pub use sprt::Sprt;
pub use standings::{Row, Standings};
pub use tally::{MAX_SETTINGS, Points, Tally};
