//! The opening book of 6x7: bounds on the scores of early positions that took long to prove.
//!
//! The file is [`HEADER`] and then entries of eight bytes, little-endian, in rising order.

use std::borrow::Cow;

use super::bounds::Bounds;
use super::position::Position;
use super::shape::STANDARD;
use crate::connect4::Connect4;

/// A book has no position with fewer empty cells than this.
pub const FEWEST_EMPTIES: i32 = 42 - 16;
/// A result that took fewer nodes than this is not worth an entry.
pub const LEAST_NODES: u64 = 1 << 15;
/// The most entries, which keeps a file under 3 MB.
const MOST_ENTRIES: usize = 370_000;
const HEADER: &[u8] = b"plyground connect4 book 1\n";

static BUILT_IN: &[u8] = include_bytes!("book.bin");

/// From the top: 49 bits for the position, 6 for each bound, and 3 for how much it is worth keeping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    /// Entries of this worth were asked for by name, and are never dropped.
    const PINNED: u64 = 7;

    /// What a search found on its way, in `nodes` nodes.
    pub fn new(position: &Position<u64>, bounds: Bounds, nodes: u64) -> Self {
        let worth = u64::from((nodes / LEAST_NODES).max(1).ilog2());
        Self::pack(code(position), bounds, worth.min(Self::PINNED - 1))
    }

    /// A result that the book must keep.
    pub fn pinned(game: &Connect4, bounds: Bounds) -> Self {
        Self::pack(code_of(game), bounds, Self::PINNED)
    }

    fn pack(code: u64, bounds: Bounds, worth: u64) -> Self {
        let field = |score: i32| (score.clamp(-31, 31) + 32) as u64;
        Self(code << 15 | field(bounds.lower) << 9 | field(bounds.upper) << 3 | worth)
    }

    fn code(self) -> u64 {
        self.0 >> 15
    }

    fn worth(self) -> u64 {
        self.0 & 7
    }

    /// What is known of the position's score.
    pub fn bounds(self) -> Bounds {
        let field = |shift: u32| (self.0 >> shift & 63) as i32 - 32;
        Bounds {
            lower: field(9),
            upper: field(3),
        }
    }

    /// The position, or its mirror image.
    #[cfg(test)]
    pub fn position(self) -> Position {
        let (mut mine, mut filled) = (0, 0);
        for col in 0..7 {
            let column = self.code() >> (7 * col) & 127;
            let coins = (1 << column.ilog2()) - 1;
            mine |= (column & coins) << (8 * col);
            filled |= coins << (8 * col);
        }
        Position::new(&STANDARD, mine, filled ^ mine).cast()
    }
}

/// A number that only `game`, on 6x7, and its mirror image have.
pub fn code_of(game: &Connect4) -> u64 {
    code(&Position::of(&STANDARD.cast(), game).cast())
}

/// Seven bits a column, the mover's coins under a mark; the lesser of that and its mirror image.
fn code(position: &Position<u64>) -> u64 {
    let marked = position.mine | (position.filled() + STANDARD.bottom);
    let least = marked.min(STANDARD.mirror(marked));
    (0..7)
        .map(|col| (least >> (8 * col) & 127) << (7 * col))
        .sum()
}

/// Bytes that are no book of this version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a Connect Four book of version 1, or a damaged one")]
pub struct NotABook;

/// A book, read in place.
#[derive(Clone, Debug, Default)]
pub struct Book(Cow<'static, [[u8; 8]]>);

impl Book {
    /// The book in this program.
    pub fn built_in() -> Self {
        Self(BUILT_IN[HEADER.len()..].as_chunks().0.into())
    }

    /// Reads a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NotABook> {
        let Some((entries, [])) = bytes.strip_prefix(HEADER).map(<[u8]>::as_chunks) else {
            return Err(NotABook);
        };
        let book = Self(entries.to_vec().into());
        let is_sound = book.entries().is_sorted_by(|a, b| a.code() < b.code())
            && book
                .entries()
                .all(|entry| entry.bounds().lower <= entry.bounds().upper);
        if is_sound { Ok(book) } else { Err(NotABook) }
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        [HEADER, self.0.as_flattened()].concat()
    }

    /// Every entry, in order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> {
        self.0.iter().map(|&bytes| Entry(u64::from_le_bytes(bytes)))
    }

    /// What the book knows of `position`.
    #[inline(never)]
    pub fn get(&self, position: &Position<u64>) -> Bounds {
        let code = code(position);
        let entry = |bytes: &[u8; 8]| Entry(u64::from_le_bytes(*bytes));
        let found = self
            .0
            .binary_search_by_key(&code, |bytes| entry(bytes).code());
        found.map_or(Bounds::UNKNOWN, |index| entry(&self.0[index]).bounds())
    }

    /// Adds `news`. Past the limit on its size, it drops the entries that took least work.
    pub fn add(&mut self, news: impl IntoIterator<Item = Entry>) {
        let mut entries: Vec<_> = self.entries().chain(news).collect();
        entries.sort();
        entries.dedup_by(|next, kept| {
            let is_same = next.code() == kept.code();
            if is_same {
                *kept = Entry::pack(
                    kept.code(),
                    kept.bounds().meet(next.bounds()),
                    kept.worth().max(next.worth()),
                );
            }
            is_same
        });
        if entries.len() > MOST_ENTRIES {
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.worth()));
            entries.truncate(MOST_ENTRIES);
            entries.sort();
        }
        self.0 = entries.iter().map(|entry| entry.0.to_le_bytes()).collect();
    }
}
