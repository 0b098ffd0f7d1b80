//! Turning and mirroring a board, which leaves the game the same.

use super::{Game, Record};
use crate::size::Size;

/// One of the eight ways to lay a square on itself: mirror the columns, then the rows, then transpose,
/// each or not. The first leaves the board alone, and the second only mirrors its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// The one that changes nothing.
    pub const IDENTITY: Self = Self(0);

    /// The first `count` of the eight.
    #[inline]
    pub fn first(count: u8) -> impl Iterator<Item = Self> {
        (0..count).map(Self)
    }

    /// Whether left and right change places.
    #[inline]
    pub fn mirrors_columns(self) -> bool {
        self.0 & 1 != 0
    }

    /// Whether top and bottom change places.
    #[inline]
    pub fn mirrors_rows(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether rows then become columns.
    #[inline]
    pub fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.transposes() && self.mirrors_rows() != self.mirrors_columns() {
            Self(self.0 ^ 3)
        } else {
            self
        }
    }

    /// Where it takes a row and a column.
    #[inline]
    pub fn apply(self, (row, col): (usize, usize), size: Size) -> (usize, usize) {
        let mirrored =
            |index, count: usize, mirrors| if mirrors { count - 1 - index } else { index };
        let row = mirrored(row, size.rows, self.mirrors_rows());
        let col = mirrored(col, size.cols, self.mirrors_columns());
        if self.transposes() {
            (col, row)
        } else {
            (row, col)
        }
    }
}

/// A position's key in the orientation that all its mirror images share, and the way there.
pub type Canonical = (u64, Symmetry);

/// A game whose board can be turned or mirrored.
pub trait Symmetric: Game {
    /// How many of the symmetries, in their order, keep the rules.
    const SYMMETRIES: u8;

    /// A hash of the pieces, the size and the side to move, after `symmetry`.
    fn key(&self, symmetry: Symmetry) -> u64;

    /// What `mv` is after `symmetry`.
    fn turned(mv: Self::Move, symmetry: Symmetry, size: Size) -> Self::Move;

    /// The key that this position shares with its mirror images.
    fn canonical(&self) -> Canonical {
        least_key(Self::SYMMETRIES, |symmetry| self.key(symmetry))
    }

    /// [`Symmetric::canonical`] for each position of a game.
    fn canonical_keys(record: &Record<Self>) -> Vec<Canonical> {
        record.positions().iter().map(Self::canonical).collect()
    }

    /// The legal moves in their order, with those that mirror each other in one group.
    fn distinct_moves(&self) -> Vec<Vec<Self::Move>> {
        let (key, size) = (self.key(Symmetry::IDENTITY), self.size());
        let own: Vec<_> = Symmetry::first(Self::SYMMETRIES)
            .skip(1)
            .filter(|&symmetry| self.key(symmetry) == key)
            .collect();
        let mut groups: Vec<Vec<Self::Move>> = Vec::new();
        for mv in self.legal_moves() {
            let is_image_of = |first| {
                own.iter()
                    .any(|&symmetry| Self::turned(first, symmetry, size) == mv)
            };
            match groups.iter_mut().find(|group| is_image_of(group[0])) {
                Some(group) => group.push(mv),
                None => groups.push(vec![mv]),
            }
        }
        groups
    }
}

/// The least `key` under the first `count` symmetries, and the first symmetry that gives it.
#[inline]
pub fn least_key(count: u8, key: impl Fn(Symmetry) -> u64) -> Canonical {
    let mut least = (u64::MAX, Symmetry::IDENTITY);
    for symmetry in Symmetry::first(count) {
        let key = key(symmetry);
        if key < least.0 {
            least = (key, symmetry);
        }
    }
    least
}

/// Adds a word to a key, by SplitMix64's mixing.
#[inline]
pub fn mix(key: u64, word: u64) -> u64 {
    let mut bits = (key ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::{HasEngine, Limits, Resources, testing::random_game},
        reversi::Reversi,
        stop::Stop,
    };

    fn assert_keys_follow_the_board<G: Symmetric>(size: Size) {
        for seed in 0..6 {
            let record = random_game::<G>(size, seed, 70);
            let keys: Vec<_> = record.positions().iter().map(G::canonical).collect();
            assert_eq!(G::canonical_keys(&record), keys);
            let start = record.start();
            let keeps_start = |&symmetry: &_| start.key(symmetry) == start.key(Symmetry::IDENTITY);
            for symmetry in Symmetry::first(G::SYMMETRIES).filter(keeps_start) {
                let mut image = Record::new(start.clone());
                for &mv in record.moves() {
                    image.play(G::turned(mv, symmetry, size)).unwrap();
                }
                let (last, image) = (record.position(), image.position());
                assert_eq!(last.key(symmetry), image.key(Symmetry::IDENTITY));
                assert_eq!(last.canonical().0, image.canonical().0);
            }
        }
    }

    #[test]
    fn a_mirrored_game_has_the_same_keys() {
        assert_keys_follow_the_board::<Reversi>(Size::square(8));
        assert_keys_follow_the_board::<Reversi>(Size::square(6));
        assert_keys_follow_the_board::<Connect4>(Size::new(6, 7));
        assert_keys_follow_the_board::<Connect4>(Size::new(4, 10));
    }

    #[test]
    fn the_inverse_undoes_a_symmetry() {
        let size = Size::square(8);
        for symmetry in Symmetry::first(8) {
            let there = symmetry.apply((1, 2), size);
            assert_eq!(symmetry.inverse().apply(there, size), (1, 2));
        }
    }

    /// Checks every answer on the way to the last.
    fn assert_mirror_images_score_alike<G: Symmetric + HasEngine>(size: Size, groups: usize) {
        let start = G::start(size).unwrap();
        let distinct = start.distinct_moves();
        assert_eq!(distinct.len(), groups);
        let check = |analysis: &crate::game::Analysis<G::Move>| {
            assert_eq!(analysis.scores.len(), start.legal_moves().len());
            for group in &distinct {
                let first = analysis.score_of(group[0]);
                assert!(group.iter().all(|&mv| analysis.score_of(mv) == first));
            }
        };
        let resources = Resources::one_thread(4);
        let last =
            G::engine(resources).analyse(&start, Limits::depth(5), &Stop::new(), &mut |report| {
                check(report)
            });
        check(&last);
    }

    #[test]
    fn mirror_images_score_alike() {
        assert_mirror_images_score_alike::<Reversi>(Size::square(8), 1);
        assert_mirror_images_score_alike::<Reversi>(Size::square(10), 1);
        assert_mirror_images_score_alike::<Connect4>(Size::new(6, 7), 4);
        assert_mirror_images_score_alike::<Connect4>(Size::new(9, 12), 6);
    }
}
