//! A position as the solver sees it, and the scores that it can have.
//!
//! A score is Pascal Pons's, for the side to move: 0 for a draw, and for a win one more than the
//! number of whole rounds that are left unplayed. A loss is the opponent's win, negated.

use super::shape::Shape;
use super::word::Word;
use crate::{connect4::Connect4, game::Game};

/// Both sides' coins and threats, seen by the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<W = u128> {
    /// The coins of the side to move.
    pub mine: W,
    /// The opponent's coins.
    pub theirs: W,
    /// The empty cells that would win for the side to move.
    pub my_threats: W,
    /// The empty cells that would win for the opponent.
    pub their_threats: W,
    /// The number of empty cells.
    pub empties: i32,
}

impl<W: Word> Position<W> {
    /// The position with these coins, in which nobody has four in line.
    pub fn new(shape: &Shape<W>, mine: W, theirs: W) -> Self {
        let filled = mine | theirs;
        Self {
            mine,
            theirs,
            my_threats: shape.threats(mine, filled),
            their_threats: shape.threats(theirs, filled),
            empties: (shape.cells & !filled).count() as i32,
        }
    }

    /// The same position in another word, which it must fit.
    #[inline(always)]
    pub fn cast<V: Word>(&self) -> Position<V> {
        Position {
            mine: V::narrow(self.mine.widen()),
            theirs: V::narrow(self.theirs.widen()),
            my_threats: V::narrow(self.my_threats.widen()),
            their_threats: V::narrow(self.their_threats.widen()),
            empties: self.empties,
        }
    }

    /// The cells that hold a coin.
    #[inline(always)]
    pub fn filled(&self) -> W {
        self.mine | self.theirs
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, shape: &Shape<W>) -> W {
        shape.safe_moves(self.filled(), self.their_threats)
    }

    /// The position after a coin lands on `cell`.
    #[inline(always)]
    pub fn play(&self, shape: &Shape<W>, cell: W) -> Self {
        self.play_making(cell, shape.threats(self.mine | cell, self.filled() | cell))
    }

    /// [`Self::play`], for a caller who knows the `threats` that the mover then has.
    #[inline(always)]
    pub fn play_making(&self, cell: W, threats: W) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine | cell,
            my_threats: self.their_threats & !cell,
            their_threats: threats,
            empties: self.empties - 1,
        }
    }

    /// The score of whoever wins with the `ply`-th coin from here; 0 if the board is full by then.
    #[inline(always)]
    pub fn win_at(&self, ply: i32) -> i32 {
        (self.empties + 2 - ply).max(0) >> 1
    }

    /// How many plies can still decide whether the score reaches `target`.
    #[inline(always)]
    pub fn plies_to_decide(&self, target: i32) -> i32 {
        self.empties - 2 * (target - 1).max(-target)
    }
}

impl Position {
    /// The coins of `game`, whose size `shape` has.
    pub fn of(shape: &Shape<u128>, game: &Connect4) -> Self {
        let [mine, theirs] = [game.to_move(), !game.to_move()].map(|side| {
            let columns = (0..shape.cols).zip(game.coins(side));
            columns
                .map(|(col, &coins)| u128::from(coins) << (col * shape.stride))
                .sum()
        });
        Self::new(shape, mine, theirs)
    }
}
