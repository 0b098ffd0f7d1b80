//! Every line of four cells, a column's worth at a time.

use super::position::{Cells, Connect4, MAX_SIDE};
use crate::game::{Game, Side};

/// The steps (right, up) along a line: up, across and the two diagonals.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// What one side can still make of the board.
pub struct Survey {
    /// The lines free of opposing coins that hold one, two and three of its own.
    pub open_lines: [u32; 3],
    /// The empty cells that would complete a line.
    pub threats: Cells,
}

/// All the lines that begin in one column and run one way; bit n is the one that begins at level n.
#[derive(Clone, Copy)]
struct Bundle {
    col: usize,
    right: isize,
    up: isize,
}

impl Bundle {
    fn all(cols: usize) -> impl Iterator<Item = Bundle> {
        DIRECTIONS.into_iter().flat_map(move |(right, up)| {
            (0..cols.saturating_sub(3 * right as usize)).map(move |col| Bundle { col, right, up })
        })
    }

    /// For each of the four steps, the lines whose cell at that step is among `cells`.
    fn read(self, cells: impl Fn(usize) -> u32) -> [u32; 4] {
        [0, 1, 2, 3].map(|step| {
            raised(
                cells(self.col + step * self.right as usize),
                -self.up * step as isize,
            )
        })
    }

    /// Adds the cell at `step` of each of `lines` to `cells`.
    fn mark(self, cells: &mut Cells, step: usize, lines: u32) {
        cells[self.col + step * self.right as usize] |= raised(lines, self.up * step as isize);
    }
}

fn raised(bits: u32, levels: isize) -> u32 {
    if levels >= 0 {
        bits << levels
    } else {
        bits >> -levels
    }
}

/// Counts the open lines of `side` and finds its threats.
pub fn survey(position: &Connect4, side: Side) -> Survey {
    let (own, opposing) = (position.coins(side), position.coins(!side));
    let whole_column = u32::MAX >> (MAX_SIDE - position.size().rows);
    let mut survey = Survey {
        open_lines: [0; 3],
        threats: [0; MAX_SIDE],
    };
    for bundle in Bundle::all(position.size().cols) {
        let steps @ [a, b, c, d] = bundle.read(|col| own[col]);
        if a | b | c | d == 0 {
            continue;
        }
        let open = bundle
            .read(|col| whole_column & !opposing[col])
            .into_iter()
            .fold(u32::MAX, |all, free| all & free);
        let odd = a ^ b ^ c ^ d;
        let two_or_three = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
        let three = open & odd & two_or_three;
        survey.open_lines[0] += (open & odd & !two_or_three).count_ones();
        survey.open_lines[1] += (open & !odd & two_or_three).count_ones();
        survey.open_lines[2] += three.count_ones();
        for (step, filled) in steps.into_iter().enumerate() {
            bundle.mark(&mut survey.threats, step, three & !filled);
        }
    }
    survey
}

/// The cells of the complete lines of `side`.
pub fn fours(position: &Connect4, side: Side) -> Cells {
    let mut cells = [0; MAX_SIDE];
    for bundle in Bundle::all(position.size().cols) {
        let [a, b, c, d] = bundle.read(|col| position.coins(side)[col]);
        (0..4).for_each(|step| bundle.mark(&mut cells, step, a & b & c & d));
    }
    cells
}
