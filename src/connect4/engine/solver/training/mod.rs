//! Trains the policy that orders the moves on 6x7, from the solver's own proofs.

pub mod fit;
pub mod samples;
