//! What is known of a game's first moves.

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

/// A game with openings.
pub trait HasOpenings: Symmetric {
    /// How an even opening is chosen from this start.
    fn evenness(&self) -> Evenness;

    /// The nearest named opening at or after this position, in any orientation.
    fn named_line(&self) -> Option<NamedLine> {
        None
    }

    /// The moves that lead toward a named opening, each with its name. Of mirror images only one is given.
    fn named_moves(&self) -> Vec<(Self::Move, &'static str)> {
        let named = |group: Vec<_>| Some((group[0], self.after(group[0]).named_line()?.name));
        self.distinct_moves()
            .into_iter()
            .filter_map(named)
            .collect()
    }

    /// The last named opening that a game passed through.
    fn opening_of(_record: &Record<Self>) -> Option<&'static str> {
        None
    }
}

impl<G: HasOpenings> Record<G> {
    /// The last named opening that the game passed through, in any orientation or order of moves.
    pub fn opening_name(&self) -> Option<&'static str> {
        G::opening_of(self)
    }
}
