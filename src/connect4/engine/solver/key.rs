//! A position reduced to what can still matter, so that more positions share a table entry.
//!
//! The rest of a game depends only on the columns' heights and on the sets of empty cells that
//! would complete a four for each side. So a coin counts only while it is *live*: part of a line
//! that its owner can still fill, and that does not run through a cell where the owner wins anyway.

use std::hint::select_unpredictable;

use super::bounds::Bounds;
use super::position::Position;
use super::shape::Shape;
use super::word::Word;

/// What is left of one side's position.
#[derive(Clone, Copy, Debug)]
pub struct Prospects<W> {
    /// The cells, filled or empty, of the lines that still need two coins or more.
    pub lines: W,
    /// The threats that play can reach.
    pub threats: W,
}

/// What is left of a position.
#[derive(Clone, Copy, Debug)]
pub struct Reduced<W> {
    /// For the side to move.
    pub mine: Prospects<W>,
    /// For the opponent.
    pub theirs: Prospects<W>,
}

/// Two positions have the same key only if the same game is left in both.
///
/// Each word has one side's live coins, then a mark on the first empty cell of each column, then
/// that side's threats moved up by one. The mark is the lowest bit that is set in both words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key<W>(pub W, pub W);

impl<W: Word> Reduced<W> {
    /// Strips `position` of all that no longer matters.
    #[inline(always)]
    pub fn of(shape: &Shape<W>, position: &Position<W>) -> Self {
        let (mine, theirs) = (position.my_threats, position.their_threats);
        // No game goes past a cell where both win, or past two threats one on the other.
        let last_cells = mine & theirs | mine & mine << 1 | theirs & theirs << 1;
        let open = shape.cells & !position.filled() & !shape.above(last_cells);
        Self {
            mine: Prospects {
                lines: shape.in_fours(position.mine | open & !mine),
                threats: mine & open,
            },
            theirs: Prospects {
                lines: shape.in_fours(position.theirs | open & !theirs),
                threats: theirs & open,
            },
        }
    }

    /// The same in another word, which it must fit.
    #[inline(always)]
    pub fn cast<V: Word>(&self) -> Reduced<V> {
        let cast = |side: Prospects<W>| Prospects {
            lines: V::narrow(side.lines.widen()),
            threats: V::narrow(side.threats.widen()),
        };
        Reduced {
            mine: cast(self.mine),
            theirs: cast(self.theirs),
        }
    }

    /// A side with no line left cannot win.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds {
            lower: if (self.theirs.lines | self.theirs.threats).any() {
                Bounds::UNKNOWN.lower
            } else {
                0
            },
            upper: if (self.mine.lines | self.mine.threats).any() {
                Bounds::UNKNOWN.upper
            } else {
                0
            },
        }
    }

    /// The key of `position`, which this was reduced from.
    #[inline(always)]
    pub fn key(&self, shape: &Shape<W>, position: &Position<W>) -> Key<W> {
        let marks = position.filled().plus(shape.bottom);
        let key = Key(
            position.mine & self.mine.lines | marks | self.mine.threats << 1,
            position.theirs & self.theirs.lines | marks | self.theirs.threats << 1,
        );
        // Mirror images seldom meet once many coins are down, so then only a free one is taken.
        let coins = (shape.rows * shape.cols) as i32 - position.empties;
        if shape.stride != 8 && coins > 20 {
            return key;
        }
        let mirrored = Key(shape.mirror(key.0), shape.mirror(key.1));
        let flip = mirrored.0 < key.0;
        Key(
            select_unpredictable(flip, mirrored.0, key.0),
            select_unpredictable(flip, mirrored.1, key.1),
        )
    }
}

impl<W: Word> Key<W> {
    /// Well-mixed bits that choose the key's place in a table.
    #[inline(always)]
    pub fn spread(self) -> u64 {
        let mut hash = 0u64;
        for limb in 0..W::LIMBS {
            let folded = self
                .0
                .limb(limb)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(32)
                ^ self.1.limb(limb).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
            hash = (hash.rotate_left(29) ^ folded).wrapping_mul(0xd6e8_feb8_6659_fd93);
        }
        hash
    }
}
