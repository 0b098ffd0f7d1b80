//! What is known of a game's first moves.

use std::fmt;

use super::{Limits, Record, symmetry::Symmetric};

/// How an even opening is chosen on one board.
pub struct Evenness {
    /// Its length.
    pub plies: usize,
    /// The search that scores it. It has no time limit, so that a seed repeats its openings.
    pub limits: Limits,
    /// The largest score, for either side, that counts as even.
    pub margin: f32,
}

/// A named opening that a position is, or lies on the way to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedLine {
    /// The customary name.
    pub name: &'static str,
    /// Whether the position is the opening itself.
    pub is_reached: bool,
}

impl NamedLine {
    /// The name, if the position is the opening itself.
    pub fn reached(self) -> Option<&'static str> {
        self.is_reached.then_some(self.name)
    }
}

impl fmt::Display for NamedLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let toward = if self.is_reached { "" } else { "toward " };
        write!(f, "{toward}{}", self.name)
    }
}

/// A game with openings.
pub trait HasOpenings: Symmetric {
    /// How an even opening is chosen from this start.
    fn evenness(&self) -> Evenness;

    /// The nearest named opening at or after this position, in any orientation.
    fn named_line(&self) -> Option<NamedLine> {
        None
    }

    /// The moves that lead toward a named opening, each with its name. Of mirror images only one is given.
    fn named_moves(&self) -> Vec<(Self::Move, NamedLine)> {
        let named = |group: Vec<_>| Some((group[0], self.after(group[0]).named_line()?));
        self.distinct_moves()
            .into_iter()
            .filter_map(named)
            .collect()
    }

    /// The named openings that a game passed through, in their order.
    fn openings_of(_record: &Record<Self>) -> Vec<&'static str> {
        Vec::new()
    }
}

impl<G: HasOpenings> Record<G> {
    /// The last named opening that the game passed through, in any orientation or order of moves.
    pub fn opening_name(&self) -> Option<&'static str> {
        G::openings_of(self).pop()
    }
}
