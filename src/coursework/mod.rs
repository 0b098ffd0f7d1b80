//! Checking course work: a student's own code is run, and held to what the exercise asks.

mod finding;

pub use finding::{Case, Content, Finding, Level, Picture};
