//! The positions that the search has proved hopeless.

/// The table never grows past this many entries, of 16 bytes each.
const MOST_ENTRIES: usize = 1 << 22;

/// The low bits of an entry hold the number of gaps with which the position failed, plus one.
const GAP_BITS: Key = 0xffff;

/// A position's hash: so wide that two positions will never be taken for each other.
pub type Key = u128;

/// Spreads the bits of a small number over a word (the SplitMix64 finaliser).
#[inline]
pub fn scatter(number: u64) -> u64 {
    let mut word = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The key of one numbered thing.
#[inline]
pub fn key(number: u64) -> Key {
    Key::from(scatter(2 * number)) << 64 | Key::from(scatter(2 * number + 1))
}

/// A table that starts small, since most searches are, and forgets when two keys collide.
pub struct Memo {
    entries: Vec<Key>,
    stored: usize,
}

impl Memo {
    /// An empty table.
    pub fn new() -> Self {
        Self {
            entries: vec![0; 1 << 8],
            stored: 0,
        }
    }

    /// Whether this position has failed with at least this many gaps to spare.
    #[inline]
    pub fn has_failed(&self, key: Key, gaps: usize) -> bool {
        let entry = self.entries[self.slot(key)];
        (entry ^ key) & !GAP_BITS == 0 && (gaps as Key) < entry & GAP_BITS
    }

    /// Notes that a position failed with this many gaps to spare.
    #[inline]
    pub fn note_failure(&mut self, key: Key, gaps: usize) {
        self.stored += 1;
        if self.stored > self.entries.len() / 2 && self.entries.len() < MOST_ENTRIES {
            let larger = vec![0; self.entries.len() * 4];
            for entry in std::mem::replace(&mut self.entries, larger) {
                let slot = self.slot(entry);
                self.entries[slot] |= entry;
            }
        }
        let slot = self.slot(key);
        self.entries[slot] = key & !GAP_BITS | (gaps as Key + 1).min(GAP_BITS);
    }

    #[inline]
    fn slot(&self, key: Key) -> usize {
        (key >> (Key::BITS - self.entries.len().ilog2())) as usize
    }
}
