//! An 8×8 position as two words. Bit `8 * row + column` is a square, with a1 as bit 0.

/// The four corners.
pub const CORNERS: u64 = 0x8100_0000_0000_0081;

/// The 4×4 quarters of the board, clockwise from a1.
pub const QUADRANTS: [u64; 4] = [
    0x0f0f_0f0f,
    0xf0f0_f0f0,
    0xf0f0_f0f0 << 32,
    0x0f0f_0f0f << 32,
];

/// A position, seen by the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The disks of the side to move.
    pub mine: u64,
    /// The opponent's disks.
    pub theirs: u64,
}

impl Board {
    /// The opening position.
    pub const START: Self = Self {
        mine: 1 << 28 | 1 << 35,
        theirs: 1 << 27 | 1 << 36,
    };

    /// The empty squares.
    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.mine | self.theirs)
    }

    /// The same disks with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine,
        }
    }

    /// The position after a disk on `square` reverses `flips`.
    #[inline(always)]
    pub fn after(self, square: usize, flips: u64) -> Self {
        Self {
            mine: self.theirs ^ flips,
            theirs: self.mine ^ flips ^ (1 << square),
        }
    }

    /// The disk difference if the game ends here, with the empty squares going to the winner.
    #[inline(always)]
    pub fn final_score(self) -> i32 {
        let lead = self.mine.count_ones() as i32 - self.theirs.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }
}

/// A set of squares, which yields them from a1 to h8.
#[derive(Clone, Copy)]
pub struct Squares(pub u64);

impl Iterator for Squares {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let square = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

/// The squares in a line from one square, itself left out.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays {
    /// Towards higher bits: along the row, the column and the two diagonals.
    pub up: [u64; 4],
    /// The four opposite directions.
    pub down: [u64; 4],
}

/// The rays of every square.
pub static RAYS: [Rays; 64] = {
    const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let mut rays = [Rays {
        up: [0; 4],
        down: [0; 4],
    }; 64];
    let mut i = 0;
    while i < 64 * 4 {
        let (square, line) = (i / 4, i % 4);
        let (down, right) = STEPS[line];
        rays[square].up[line] = ray(square, down, right);
        rays[square].down[line] = ray(square, -down, -right);
        i += 1;
    }
    rays
};

const fn ray(square: usize, down: i32, right: i32) -> u64 {
    let (mut row, mut column) = (square as i32 / 8 + down, square as i32 % 8 + right);
    let mut squares = 0;
    while 0 <= row && row < 8 && 0 <= column && column < 8 {
        squares |= 1 << (8 * row + column);
        row += down;
        column += right;
    }
    squares
}
