//! A board of any size that keeps its lines, threats and evaluation up to date, move by move.

use std::sync::Arc;

use crate::{
    connect4::{Connect4, position::MAX_SIDE},
    game::{Game, Side},
    seed::SeededRng,
    size::Size,
};

/// What a line free of opposing coins is worth, by the coins in it, times the line's own weight.
const LINE: [i32; 5] = [0, 1, 4, 6, 6];
/// For a threat on a row that falls to its owner when the board fills up.
const THREAT_WITH_PARITY: i32 = 240;
const THREAT: i32 = 70;
/// For a threat right above another: blocking the lower gives up the upper.
const STACKED_THREATS: i32 = 500;
/// For having the move.
const TEMPO: i32 = 20;

/// Four cells in line.
#[derive(Clone, Copy)]
struct Line {
    coins: [u8; 2],
    /// Its empty cells, XORed: with three coins in the line, that is the last cell.
    empty: u16,
    /// How useful it is to each side.
    weight: [u8; 2],
}

/// The columns in which each side can win, or must not play, a bit for each.
pub struct Tactics {
    /// The side to move wins there.
    pub wins: u32,
    /// The opponent could not win at once after a coin there.
    pub safe: u32,
    /// Whether the opponent threatens to win at once.
    pub in_danger: bool,
}

/// A position, with cell `col * 32 + level`.
#[derive(Clone)]
pub struct Board {
    size: Size,
    lines: Vec<Line>,
    /// For each cell, the lines through it.
    through: Arc<[Vec<u16>]>,
    /// For each cell, what a coin of each side there changes in the hash.
    salts: Arc<[[u64; 2]]>,
    /// For each cell, how many lines each side would complete there.
    completions: Vec<[u8; 2]>,
    /// The cells where that is not 0, filled ones included, a word for each column.
    threats: [[u64; MAX_SIDE]; 2],
    /// The rows that fall to each side when the board fills up.
    own_rows: [u64; 2],
    heights: [u8; MAX_SIDE],
    /// The worth of each side's lines.
    lines_worth: [i32; 2],
    mover: usize,
    /// The number of empty cells.
    pub empties: i32,
    /// A Zobrist hash of the coins.
    pub hash: u64,
}

impl Board {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A copy of this empty board with the coins of `game`. Copying is much quicker than listing the
    /// lines again, which matters to a caller that starts thousands of tiny searches.
    pub fn with_coins(&self, game: &Connect4) -> Self {
        let mut board = self.clone();
        for col in 0..board.size.cols {
            for side in (0..game.height(col)).filter_map(|level| game.at(col, level)) {
                board.mover = side.index();
                board.play(col);
            }
        }
        board.mover = game.to_move().index();
        board
    }

    /// A board with no coins.
    pub fn empty(size: Size) -> Self {
        const EVEN_LEVELS: u64 = 0x5555_5555;
        let first_gets_bottom = ((size.cols - 1) * size.rows).is_multiple_of(2);
        let first_rows = if first_gets_bottom {
            EVEN_LEVELS
        } else {
            !EVEN_LEVELS
        };
        let mut rng = SeededRng::stream(size.rows as u64, size.cols as u64);
        let cells = size.cols * MAX_SIDE;
        let mut board = Self {
            size,
            lines: Vec::new(),
            through: Arc::default(),
            salts: (0..cells)
                .map(|_| [rng.next_u64(), rng.next_u64()])
                .collect(),
            completions: vec![[0; 2]; cells],
            threats: [[0; MAX_SIDE]; 2],
            own_rows: [first_rows, !first_rows],
            heights: [0; MAX_SIDE],
            lines_worth: [0; 2],
            mover: Side::First.index(),
            empties: size.cells() as i32,
            hash: 0,
        };
        let mut through = vec![Vec::new(); cells];
        for (right, up) in crate::connect4::lines::DIRECTIONS {
            for col in 0..size.cols.saturating_sub(3 * right as usize) {
                for level in
                    (0..size.rows).filter(|level| level.wrapping_add_signed(3 * up) < size.rows)
                {
                    board.add_line(&mut through, col, level, right, up);
                }
            }
        }
        board.through = through.into();
        board
    }

    fn add_line(
        &mut self,
        through: &mut [Vec<u16>],
        col: usize,
        level: usize,
        right: isize,
        up: isize,
    ) {
        // An upright line can only ever be blocked at once, and never makes a lasting threat.
        let weight = self.own_rows.map(|rows| match (right, up) {
            (0, _) => 2,
            (_, 0) if rows >> level & 1 == 1 => 7,
            (_, 0) => 4,
            _ => 5,
        });
        let mut line = Line {
            coins: [0; 2],
            empty: 0,
            weight,
        };
        for step in 0..4 {
            let cell = (col * MAX_SIDE + level)
                .wrapping_add_signed(step * (right * MAX_SIDE as isize + up));
            line.empty ^= cell as u16;
            through[cell].push(self.lines.len() as u16);
        }
        self.lines.push(line);
    }

    /// The cell on which a coin dropped in `col` lands.
    #[inline]
    pub fn landing(&self, col: usize) -> usize {
        col * MAX_SIDE + usize::from(self.heights[col])
    }

    /// Drops the mover's coin in a column that is not full.
    #[inline]
    pub fn play(&mut self, col: usize) {
        let (cell, me, you) = (self.landing(col), self.mover, self.mover ^ 1);
        for &index in &self.through[cell] {
            let line = &mut self.lines[usize::from(index)];
            let (gain, loss) = line.effect(me);
            self.lines_worth[me] += gain;
            self.lines_worth[you] -= loss;
            line.coins[me] += 1;
            line.empty ^= cell as u16;
            if line.coins[me] == 3 && line.coins[you] == 0 {
                let last = usize::from(line.empty);
                self.completions[last][me] += 1;
                self.threats[me][last / MAX_SIDE] |= 1 << (last % MAX_SIDE);
            }
        }
        self.hash ^= self.salts[cell][me];
        self.heights[col] += 1;
        self.empties -= 1;
        self.mover = you;
    }

    /// Takes back the last move, which was in `col`.
    #[inline]
    pub fn undo(&mut self, col: usize) {
        self.mover ^= 1;
        self.empties += 1;
        self.heights[col] -= 1;
        let (cell, me, you) = (self.landing(col), self.mover, self.mover ^ 1);
        self.hash ^= self.salts[cell][me];
        for &index in &self.through[cell] {
            let line = &mut self.lines[usize::from(index)];
            if line.coins[me] == 3 && line.coins[you] == 0 {
                let last = usize::from(line.empty);
                self.completions[last][me] -= 1;
                if self.completions[last][me] == 0 {
                    self.threats[me][last / MAX_SIDE] &= !(1 << (last % MAX_SIDE));
                }
            }
            line.coins[me] -= 1;
            line.empty ^= cell as u16;
            let (gain, loss) = line.effect(me);
            self.lines_worth[me] -= gain;
            self.lines_worth[you] += loss;
        }
    }

    /// What can be won or lost within two plies.
    #[inline]
    pub fn tactics(&self) -> Tactics {
        let (mut wins, mut blocks, mut open) = (0, 0, 0u32);
        for col in 0..self.size.cols {
            let height = self.heights[col];
            let theirs = (self.threats[self.mover ^ 1][col] >> height) as u32;
            wins |= ((self.threats[self.mover][col] >> height) as u32 & 1) << col;
            blocks |= (theirs & 1) << col;
            open |= u32::from(usize::from(height) < self.size.rows && theirs & 2 == 0) << col;
        }
        let safe = match blocks.count_ones() {
            0 => open,
            1 => open & blocks,
            _ => 0,
        };
        Tactics {
            wins,
            safe,
            in_danger: blocks != 0,
        }
    }

    /// How good a move in `col` looks at a glance: the lines that it builds, and those that it spoils.
    #[inline]
    pub fn promise(&self, col: usize) -> i32 {
        let me = self.mover;
        let lines = self.through[self.landing(col)].iter().map(|&index| {
            let line = self.lines[usize::from(index)];
            let (gain, loss) = line.effect(me);
            let makes_threat = line.coins[me] == 2 && line.coins[me ^ 1] == 0;
            gain + loss + i32::from(makes_threat) * 8 * i32::from(line.weight[me])
        });
        let wastes_threat = self.threats[me][col] >> self.heights[col] & 2 != 0;
        lines.sum::<i32>() - i32::from(wastes_threat) * THREAT
    }

    /// An estimate for the side to move.
    #[inline]
    pub fn evaluate(&self) -> i32 {
        let (me, you) = (self.mover, self.mover ^ 1);
        let mut value = TEMPO + self.lines_worth[me] - self.lines_worth[you];
        for col in 0..self.size.cols {
            let empty = u64::MAX << self.heights[col];
            let (mine, theirs) = (
                self.threats[me][col] & empty,
                self.threats[you][col] & empty,
            );
            if mine | theirs != 0 {
                value +=
                    self.threats_worth(me, mine, theirs) - self.threats_worth(you, theirs, mine);
            }
        }
        value
    }

    /// The worth of one side's threats in one column.
    fn threats_worth(&self, side: usize, own: u64, opposing: u64) -> i32 {
        // The column seldom gets past a threat of the opponent's that has the right parity.
        let stoppers = opposing & self.own_rows[side ^ 1];
        let reachable = own & (stoppers ^ stoppers.wrapping_sub(1)) & !(opposing << 1);
        THREAT * i32::from(reachable != 0)
            + THREAT / 4 * own.count_ones() as i32
            + (THREAT_WITH_PARITY - THREAT) * i32::from(reachable & self.own_rows[side] != 0)
            + STACKED_THREATS * i32::from(reachable & own >> 1 != 0)
    }
}

impl Line {
    /// What another coin of `side` adds to its own worth, and takes from the opponent's.
    #[inline]
    fn effect(&self, side: usize) -> (i32, i32) {
        let (own, opposing) = (
            usize::from(self.coins[side]),
            usize::from(self.coins[side ^ 1]),
        );
        let gain = i32::from(opposing == 0) * (LINE[own + 1] - LINE[own]);
        let loss = i32::from(own == 0) * LINE[opposing];
        (
            gain * i32::from(self.weight[side]),
            loss * i32::from(self.weight[side ^ 1]),
        )
    }
}
