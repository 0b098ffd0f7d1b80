//! Where a board's cells lie in a word, and the bit patterns that find lines on it.
//!
//! Column `c` starts at bit `c * stride`, bottom cell first. The bit above its top cell, the
//! header, is never a cell, so that no line runs on from one column into the next.

use super::word::Word;

/// The most columns that a board can have.
pub const MAX_COLS: usize = 32;

/// The masks of one size of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape<W> {
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// The bits from one column to the next.
    pub stride: u32,
    /// The bottom cell of each column.
    pub bottom: W,
    /// Every cell.
    pub cells: W,
    /// The top row and every second row below it: what a player gets by always replying on top.
    pub reply_rows: W,
}

/// The 6x7 board, whose constant masks the compiler folds into the search.
pub const STANDARD: Shape<u64> = Shape {
    rows: 6,
    cols: 7,
    stride: 8,
    bottom: 0x01_0101_0101_0101,
    cells: 0x3f_3f3f_3f3f_3f3f,
    reply_rows: 0x2a_2a2a_2a2a_2a2a,
};

impl Shape<u128> {
    /// The shape of a board, if it fits in 128 bits.
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let sides = 1..=MAX_COLS;
        if !sides.contains(&rows) || !sides.contains(&cols) || (rows + 1) * cols > 128 {
            return None;
        }
        let (rows, cols) = (rows as u32, cols as u32);
        // With a byte for each column, a mirror image is one instruction.
        let stride = if rows < 8 && cols <= 8 { 8 } else { rows + 1 };
        let bottom: u128 = (0..cols).map(|col| 1 << (col * stride)).sum();
        let reply_rows = (0..rows).rev().step_by(2).map(|row| bottom << row).sum();
        let cells = bottom * ((1 << rows) - 1);
        Some(Self {
            rows,
            cols,
            stride,
            bottom,
            cells,
            reply_rows,
        })
    }

    /// Whether the board, and the longest shift along a diagonal, fit in 64 bits.
    pub fn is_narrow(&self) -> bool {
        self.stride * self.cols <= 64 && 2 * (self.stride + 1) < 64
    }
}

impl<W: Word> Shape<W> {
    /// The same board in another word, which it must fit.
    pub fn cast<V: Word>(&self) -> Shape<V> {
        let cast = |word: W| V::narrow(word.widen());
        Shape {
            rows: self.rows,
            cols: self.cols,
            stride: self.stride,
            bottom: cast(self.bottom),
            cells: cast(self.cells),
            reply_rows: cast(self.reply_rows),
        }
    }

    /// The shifts along a falling diagonal, a row and a rising diagonal.
    #[inline(always)]
    pub fn sideways(&self) -> [u32; 3] {
        // Told the range, the compiler makes shorter shifts of a wide word.
        let stride = match W::LIMBS {
            1 => self.stride,
            _ => self.stride.clamp(2, MAX_COLS as u32 + 1),
        };
        [stride - 1, stride, stride + 1]
    }

    /// The cells of a column, counted from 0; none past the last column.
    #[inline(always)]
    pub fn column(&self, col: u32) -> W {
        if col < self.cols {
            W::narrow((1 << self.rows) - 1) << (col * self.stride)
        } else {
            W::NONE
        }
    }

    /// The cells of each column, from the centre outward.
    pub fn columns(&self) -> [W; MAX_COLS] {
        let centre = self.cols / 2;
        std::array::from_fn(|turn| {
            let away = (turn as u32).div_ceil(2);
            match turn % 2 {
                _ if turn >= self.cols as usize => W::NONE,
                0 => self.column(centre + away),
                _ => self.column(centre - away),
            }
        })
    }

    /// The cells from which a column has room for `coins` coins, at least one.
    #[inline(always)]
    pub fn with_room(&self, coins: i64) -> W {
        let rows = (i64::from(self.rows) + 1 - coins).max(0);
        (self.bottom << (rows as u32 & 63)).minus(self.bottom)
    }

    /// The cells on which a coin would land now.
    #[inline(always)]
    pub fn playable(&self, filled: W) -> W {
        filled.plus(self.bottom) & self.cells
    }

    /// The cells higher than the lowest of `marks` in their column.
    #[inline(always)]
    pub fn above(&self, marks: W) -> W {
        let marks = marks | self.bottom << self.rows;
        !(marks ^ marks.minus(self.bottom)) & self.cells
    }

    /// The whole columns in which `marks` has a cell.
    #[inline(always)]
    pub fn columns_with(&self, marks: W) -> W {
        let headers = marks.plus(self.cells) & self.bottom << self.rows;
        headers.minus(headers >> self.rows)
    }

    /// The empty cells that would complete a four for the owner of `coins`.
    #[inline(always)]
    pub fn threats(&self, coins: W, filled: W) -> W {
        let mut threats = coins << 1 & coins << 2 & coins << 3;
        for step in self.sideways() {
            let (before, after) = (coins << step, coins >> step);
            let (two_before, two_after) = ((coins & before) << step, (coins & after) >> step);
            threats = threats
                | two_before & (two_before << step | after)
                | two_after & (two_after >> step | before);
        }
        threats & self.cells & !filled
    }

    /// The cells of `free` on which the owner of `coins` would make a threat across columns.
    #[inline(always)]
    pub fn threat_makers(&self, coins: W, free: W) -> W {
        let mut makers = W::NONE;
        for step in self.sideways() {
            let (both, either) = (coins & coins >> step, coins | coins >> step);
            let two_or_more = both | both >> (2 * step) | either & either >> (2 * step);
            let starts = fours(coins | free, step) & two_or_more;
            let halves = starts | starts << step;
            makers = makers | halves | halves << (2 * step);
        }
        makers & free
    }

    /// The playable cells that do not let the owner of `threats` win at once.
    #[inline(always)]
    pub fn safe_moves(&self, filled: W, threats: W) -> W {
        let playable = self.playable(filled);
        let forced = playable & threats;
        let moves = W::choose(forced.any(), forced, playable);
        W::choose(forced.several(), W::NONE, moves & !(threats >> 1))
    }

    /// Whether four of `cells` are in line.
    #[inline(always)]
    pub fn has_four(&self, cells: W) -> bool {
        let [falling, across, rising] = self.sideways();
        (fours(cells, 1) | fours(cells, falling) | fours(cells, across) | fours(cells, rising))
            .any()
    }

    /// Those of `cells` that are part of four in line.
    #[inline(always)]
    pub fn in_fours(&self, cells: W) -> W {
        let [falling, across, rising] = self.sideways();
        let mut covered = W::NONE;
        for step in [1, falling, across, rising] {
            let starts = fours(cells, step);
            let halves = starts | starts << step;
            covered = covered | halves | halves << (2 * step);
        }
        covered
    }

    /// Whether each column is a byte of one `u64`, which makes a mirror image one instruction.
    #[inline(always)]
    pub fn has_byte_columns(&self) -> bool {
        W::LIMBS == 1 && self.stride == 8
    }

    /// `bits` with left and right swapped, headers included.
    #[inline(always)]
    pub fn mirror(&self, bits: W) -> W {
        if self.has_byte_columns() {
            return W::narrow((bits.limb(0).swap_bytes() >> (64 - 8 * self.cols)).into());
        }
        let column = W::narrow((1 << self.stride) - 1);
        let mut mirrored = W::NONE;
        for col in 0..self.cols {
            mirrored = mirrored << self.stride | bits >> (col * self.stride) & column;
        }
        mirrored
    }
}

/// The first cell of each run of four of `cells` that lie `step` bits apart.
#[inline(always)]
pub fn fours<W: Word>(cells: W, step: u32) -> W {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}
