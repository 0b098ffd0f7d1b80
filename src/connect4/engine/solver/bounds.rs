//! What is known of a score, and what to ask next.

use crate::{
    connect4::Connect4,
    game::{Game, Outcome},
};

/// What is known of a score: it lies from `lower` to `upper`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
}

impl Bounds {
    /// Wider than any score on a board of up to 128 cells.
    pub const UNKNOWN: Self = Self {
        lower: -127,
        upper: 127,
    };

    /// Just this score.
    #[inline]
    pub const fn exactly(score: i32) -> Self {
        Self {
            lower: score,
            upper: score,
        }
    }

    /// The score, once the bounds have met.
    #[inline]
    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// What both say together.
    #[inline(always)]
    pub fn meet(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// The same knowledge, seen by the other side.
    #[inline]
    pub fn negated(self) -> Self {
        Self {
            lower: -self.upper,
            upper: -self.lower,
        }
    }

    /// The bound that says whether the score reaches `target`, if one does.
    #[inline(always)]
    pub fn settle(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }

    /// What a search for `target` has shown by returning `value`.
    #[inline(always)]
    pub fn shown_by(value: i32, target: i32) -> Self {
        Self::UNKNOWN.after(value, target)
    }

    /// These bounds, after a search for `target` has returned `value`.
    #[inline(always)]
    pub fn after(self, value: i32, target: i32) -> Self {
        if value >= target {
            Self {
                lower: value.max(self.lower),
                ..self
            }
        } else {
            Self {
                upper: value.min(self.upper),
                ..self
            }
        }
    }

    /// What the rules alone say of `game`: exact if it is over, or can be won at once.
    pub fn at_sight(game: &Connect4) -> Self {
        let win_in = |plies| game.score_of_win_in(plies);
        if let Some(outcome) = game.outcome() {
            return Self::exactly(if outcome == Outcome::Draw {
                0
            } else {
                -win_in(0)
            });
        }
        let threats = game.threats(game.to_move());
        let wins = |col: usize| u64::from(threats[col]) >> game.height(col) & 1 == 1;
        if (0..game.size().cols).any(wins) {
            Self::exactly(win_in(1))
        } else {
            Self {
                lower: -win_in(2),
                upper: win_in(3),
            }
        }
    }

    /// The score to ask about next, given that the bounds differ.
    ///
    /// A quick win is cheap to find or rule out, since the search ends early, while a search for
    /// any win at all can lose its way. So the targets close in from both ends until they are
    /// within `near` of a draw, and then walk outward from the draw.
    pub fn next_target(self, near: i32) -> i32 {
        let reach = self.upper.max(-self.lower);
        let target = if reach <= near + 1 {
            0
        } else if self.upper == reach {
            reach - 1
        } else {
            2 - reach
        };
        target.clamp(self.lower + 1, self.upper)
    }
}
