//! A position reduced to what can still matter, so that more positions share a table entry.
//!
//! The rest of a game depends only on the columns' heights and on the sets of empty cells that
//! would complete a four for each side. So a coin counts only while it is *live*: part of a line
//! that its owner can still fill, and that does not run through a cell where the owner wins anyway.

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

    /// Of the cells `moves` of `position`, all but those that would only repeat another. Columns
    /// that are part of no line are alike: a coin there just passes the turn.
    #[inline(always)]
    pub fn distinct(&self, shape: &Shape<W>, position: &Position<W>, moves: W) -> W {
        let live = self.mine.lines | self.mine.threats | self.theirs.lines | self.theirs.threats;
        let passes = moves & !shape.columns_with(live & !position.filled());
        moves ^ passes ^ passes.lowest()
    }

    /// The key of `position`, which this was reduced from.
    #[inline(always)]
    pub fn key(&self, shape: &Shape<W>, position: &Position<W>) -> Key<W> {
        let key = self.unmirrored_key(shape, position);
        if merges_mirrors(shape, position.empties) {
            key.or_mirrored(shape)
        } else {
            key
        }
    }

    /// [`Self::key`], but different for a mirror image.
    #[inline(always)]
    pub fn unmirrored_key(&self, shape: &Shape<W>, position: &Position<W>) -> Key<W> {
        let marks = position.filled().plus(shape.bottom);
        Key(
            position.mine & self.mine.lines | marks | self.mine.threats << 1,
            position.theirs & self.theirs.lines | marks | self.theirs.threats << 1,
        )
    }
}

/// Whether mirror images with `empties` empty cells share a key. They seldom meet once many coins
/// are down, so then only a free one is taken.
#[inline(always)]
pub fn merges_mirrors<W: Word>(shape: &Shape<W>, empties: i32) -> bool {
    shape.has_byte_columns() || (shape.rows * shape.cols) as i32 - empties <= 20
}

impl<W: Word> Key<W> {
    /// The lesser of this and its mirror image.
    #[inline(always)]
    pub fn or_mirrored(self, shape: &Shape<W>) -> Self {
        let mirrored = Key(shape.mirror(self.0), shape.mirror(self.1));
        let flip = mirrored.0 < self.0;
        Key(
            W::choose(flip, mirrored.0, self.0),
            W::choose(flip, mirrored.1, self.1),
        )
    }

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
