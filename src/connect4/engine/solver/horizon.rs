//! Proves without search that the opponent cannot win within its next few coins.
//!
//! As in [`super::parity`], the follower answers a coin by playing on top of it. Since the game need
//! only be dragged out, more is allowed. A line is harmless if it takes the opponent too many coins,
//! and so is a column that would leave the follower without an answer only when it is too late.
//!
//! Some playable cells are *loose*: if the opponent takes one, the follower takes another. So does
//! it when the opponent fills a column. With `n` loose cells, an even number, and a column of `r`
//! empty cells that the opponent would be the one to fill, the follower has an answer to at least
//! `(n + r) / 2 - 1` coins, rounded up. With an odd number it has one to `(n - 1) / 2`.

use super::position::Position;
use super::shape::{Shape, fours};
use super::word::Word;

/// With more coins than this in hand, the opponent is seldom stopped by their number.
pub const MOST_COINS: i32 = 5;

/// The question whether the side to move can be kept from winning for a while.
#[derive(Clone, Copy)]
pub struct Horizon<W> {
    /// How many coins the opponent may drop, from 1 to 7.
    coins: i32,
    /// The cells that the follower had better not open up. This is only advice.
    risky: W,
}

impl<W: Word> Horizon<W> {
    /// The question to ask after each move of `position`, if putting off a loss for a few more
    /// coins is enough to score `target`.
    #[inline(always)]
    pub fn of(shape: &Shape<W>, position: &Position<W>, target: i32) -> Option<Self> {
        let coins = position.plies_to_decide(target) / 2;
        if target >= 0 || coins > MOST_COINS {
            return None;
        }
        let empty = shape.cells & !position.filled();
        let wanted = shape.threat_makers(position.theirs, empty) | position.their_threats;
        Some(Self {
            coins,
            risky: wanted >> 1,
        })
    }

    /// Whether the side that has just moved is sure to last. Free of branches, so that it runs for
    /// all moves in one vector.
    #[inline(always)]
    pub fn holds(&self, shape: &Shape<W>, position: &Position<W>) -> bool {
        let empty = shape.cells & !position.filled();
        let playable = shape.playable(position.filled());
        let later = empty & !playable;
        let (switched, possible) = self.switched(shape, position, playable, later);
        let gained = later & (shape.reply_rows ^ switched);
        let unplayed = shape.above(position.their_threats & gained);
        let left = (position.mine | empty & !gained) & !unplayed;

        // An empty cell takes a coin, and one more for every two empty cells under it.
        let twos = later & !(playable << 1);
        let ones = empty ^ twos & (playable << 2 | playable << 3);
        let mut leaks = fours(left, 1);
        for step in shape.sideways() {
            leaks = leaks | fours(left, step) & !self.too_dear(ones, twos, step);
        }
        possible & !leaks.any()
    }

    /// The columns in which the follower takes the other rows than [`Shape::reply_rows`], and
    /// whether it then has an answer to every coin but the last.
    #[inline(always)]
    fn switched(
        &self,
        shape: &Shape<W>,
        position: &Position<W>,
        playable: W,
        later: W,
    ) -> (W, bool) {
        let plies = 2 * i64::from(self.coins) - 1;
        // A column that ends at a threat of the follower's is never filled.
        let endless = shape.columns_with(position.their_threats & later & !shape.reply_rows);
        let lasting = |loose: i64| endless | shape.with_room((plies - loose).max(2));
        let at_top = i64::from((playable & !(shape.cells >> 1)).count());
        let odd = playable & shape.reply_rows;
        let loose = odd & !lasting((at_top + 1) & !1);
        let count = i64::from(loose.count());

        // One more column makes an odd number of loose cells even.
        let is_enough = (count & 1 == 0) | (count >= plies);
        let spares = playable & !loose & lasting(count + 1);
        let quiet = spares & !self.risky;
        let spare = W::choose(quiet.any(), quiet, spares).lowest();
        let spare = W::choose(is_enough, W::NONE, spare);
        (
            shape.columns_with(odd ^ loose ^ spare),
            is_enough | spares.any(),
        )
    }

    /// The first cells of the lines that take more coins than the opponent has, given the two
    /// binary digits of what each cell takes.
    #[inline(always)]
    fn too_dear(&self, ones: W, twos: W, step: u32) -> W {
        let add = |a: W, b: W, carry: W| (a ^ b ^ carry, a & b | (a ^ b) & carry);
        let (pair_ones, carry) = add(ones, ones >> step, W::NONE);
        let (pair_twos, pair_fours) = add(twos, twos >> step, carry);
        // The sum of two pairs and of `7 - coins` reaches eight if the line takes too many.
        let (mut carry, mut excess) = (W::NONE, W::NONE);
        for (place, pair) in [pair_ones, pair_twos, pair_fours].into_iter().enumerate() {
            let digit;
            (digit, carry) = add(pair, pair >> (2 * step), carry);
            let margin = W::all_if((7 - self.coins) >> place & 1 == 1);
            (_, excess) = add(digit, margin, excess);
        }
        carry | excess
    }
}
