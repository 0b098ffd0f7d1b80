//! The facts for 6x7. Most name a cell, which tells far more about long games than the facts for
//! [any size](super::any_size) do.

use super::super::{
    key::Reduced,
    moves::{THREAT_KINDS, threat_kinds},
    parity::FollowUp,
    position::Position,
    shape::STANDARD,
    word::Word,
};
use super::{Facts, Format, Row, Weights};

/// The number of facts about a move.
pub const MOVE_FACTS: usize = 5;

/// Rows come in planes of 64: one for each cell, or for each value of some other fact.
const PLANE: usize = 64;
const TARGET: usize = 5 * PLANE;
const CELL: usize = 6 * PLANE;
const OUTPUT: usize = 8 * PLANE;
const THREATS_MADE: usize = 10 * PLANE;
const NEW_THREAT: usize = 18 * PLANE;
const REPLY: usize = 19 * PLANE;
const OUTLOOK: usize = 23 * PLANE;

const ROWS: usize = 27 * PLANE;
const FORMAT: Format = Format {
    header: b"plyground connect4 policy 1\n",
    rows: ROWS,
    outputs: OUTPUT..THREATS_MADE,
};

static WEIGHTS: Weights<ROWS> = Weights::read(&FORMAT, include_bytes!("standard.bin"));

/// A position on 6x7, and the score that a search asks about.
pub struct Cells {
    position: Position<u64>,
    target: i32,
}

impl Cells {
    /// The facts of `position`, for a search that asks whether it scores `target`.
    #[inline(always)]
    pub fn of<W: Word>(position: &Position<W>, target: i32) -> Self {
        Self {
            position: position.cast(),
            target,
        }
    }
}

impl<W: Word> Facts<W, MOVE_FACTS> for Cells {
    const FORMAT: Format = FORMAT;

    #[inline(always)]
    fn weights() -> &'static [Row] {
        &WEIGHTS.0
    }

    #[inline(always)]
    fn position_rows(&self, mut pick: impl FnMut(usize)) {
        let Self { position, target } = *self;
        let reduced = Reduced::of(&STANDARD, &position);
        let planes = [
            position.mine & reduced.mine.lines,
            position.theirs & reduced.theirs.lines,
            reduced.mine.threats,
            reduced.theirs.threats,
            position.filled() + STANDARD.bottom,
        ];
        for (plane, mut cells) in planes.into_iter().enumerate() {
            while cells != 0 {
                pick(plane * PLANE + cells.first() as usize % PLANE);
                cells &= cells - 1;
            }
        }
        pick(TARGET + 2 * (target.clamp(-7, 8) + 7) as usize + (position.empties & 1) as usize);
        pick(TARGET + 32 + (position.plies_to_decide(target) as usize / 2) % 32);
    }

    /// The first is the cell's.
    #[inline(always)]
    fn move_rows(&self, cell: W, child: &Position<W>) -> [u32; MOVE_FACTS] {
        let (shape, position) = (&STANDARD, &self.position);
        let (cell, child) = (cell.limb(0), &child.cast());
        let side = (position.empties & 1) as u32;
        let index = |cells: u64| (cells.wrapping_sub(1) & !cells).count() % 64;
        let mut kinds = side << THREAT_KINDS;
        for (kind, cells) in threat_kinds(shape, position, child).into_iter().enumerate() {
            kinds |= u32::from(cells != 0) << kind;
        }
        let made = child.their_threats & !position.my_threats;
        let denied =
            shape.threats(position.theirs | cell, child.filled()) & !position.their_threats;

        // The likeliest reply is the forced one, or else the one on top.
        let forced = shape.playable(child.filled()) & child.their_threats;
        let next = child.play(
            shape,
            if forced != 0 {
                forced
            } else {
                cell << 1 & shape.cells
            },
        );
        let playable = shape.playable(next.filled());
        let my_checks = shape.threat_makers(next.mine, shape.cells & !next.filled()) & playable;
        let reply = (next.their_threats & !position.their_threats)
            .count()
            .min(3)
            | my_checks.count().min(3) << 2
            | u32::from(next.their_threats & playable != 0) << 4
            | u32::from(forced != 0) << 5
            | denied.count().min(3) << 6;

        let follow_up = FollowUp::of(shape, child);
        let outlook = follow_up.leaks(shape).count().min(7)
            | child.safe_moves(shape).count() << 3
            | u32::from(follow_up.possible) << 6
            | side << 7;
        [
            CELL as u32 + side * PLANE as u32 + index(cell),
            THREATS_MADE as u32 + kinds,
            NEW_THREAT as u32 + index(made | 1 << 63),
            REPLY as u32 + reply,
            OUTLOOK as u32 + outlook,
        ]
    }

    /// There is one for each cell and side.
    #[inline(always)]
    fn output_row(&self, first_row: usize) -> usize {
        first_row - CELL + OUTPUT
    }
}
