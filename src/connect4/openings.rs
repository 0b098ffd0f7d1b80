//! Connect Four's one symmetry, and what makes its openings even.

use super::{Column, Connect4};
use crate::{
    game::{
        Evenness, Game, HasOpenings, Limits, Side,
        symmetry::{Symmetric, Symmetry, mix},
    },
    size::Size,
};

impl Symmetric for Connect4 {
    const SYMMETRIES: u8 = 2;

    fn key(&self, symmetry: Symmetry) -> u64 {
        let size = self.size();
        let seed = mix(size.rows as u64, (self.to_move().index() as u64) << 32);
        (0..size.cols).fold(seed, |key, col| {
            let (_, col) = symmetry.apply((0, col), size);
            let [first, second] = Side::BOTH.map(|side| u64::from(self.coins(side)[col]));
            mix(key, first << 32 | second)
        })
    }

    fn turned(column: Column, symmetry: Symmetry, size: Size) -> Column {
        Column::new(symmetry.apply((0, column.index()), size).1)
    }
}

impl HasOpenings for Connect4 {
    /// On the standard board the book proves a draw at once.
    fn evenness(&self) -> Evenness {
        let limits = if self.size() == Self::DEFAULT_SIZE {
            Limits::default()
        } else {
            Limits::depth(4)
        };
        Evenness {
            plies: 4,
            limits,
            margin: 0.5,
        }
    }
}
