//! The facts for a board of any size.
//!
//! None names a cell or a size. They count lines and threats, and measure from the move or from the
//! edges, so they mean the same on every board.

use super::super::{
    parity::FollowUp,
    position::Position,
    shape::{Shape, fours},
    word::Word,
};
use super::{Facts, Format, Row, Weights};

/// The number of facts about a move.
pub const MOVE_FACTS: usize = 14;
const POSITION_FACTS: usize = 4;
/// Each fact has a plane of this many rows.
const VALUES: usize = 256;
const OUTPUT: usize = (MOVE_FACTS + POSITION_FACTS) * VALUES;
const ROWS: usize = OUTPUT + 16;
const FORMAT: Format = Format {
    header: b"plyground connect4 policy 2\n",
    rows: ROWS,
    outputs: OUTPUT..ROWS,
};

static WEIGHTS: Weights<ROWS> = Weights::read(&FORMAT, include_bytes!("any_size.bin"));

/// Writes several digits, each `value => base`, as one number. A value too large for its base is
/// cut down to the largest that fits.
macro_rules! digits {
    ($($value:expr => $base:expr),+ $(,)?) => {{
        const { assert!(1 $(* $base)+ <= VALUES) };
        let mut number = 0;
        $(number = number * $base + u32::from($value).min($base - 1);)+
        number
    }};
}

/// Some lines across columns, by their first cells, for each of [`Shape::sideways`].
type Starts<W> = [W; 3];

/// The lines that one side can still fill, apart from those of its threats.
struct Lines<W> {
    /// Those with one of its coins.
    ones: Starts<W>,
    /// Those with two.
    twos: Starts<W>,
    /// Those with a coin, and with no cell that is far from being playable.
    near: Starts<W>,
}

impl<W: Word> Lines<W> {
    #[inline(always)]
    fn of(shape: &Shape<W>, coins: W, free: W, near: W) -> Self {
        let mut lines = Self {
            ones: [W::NONE; 3],
            twos: [W::NONE; 3],
            near: [W::NONE; 3],
        };
        for (way, step) in shape.sideways().into_iter().enumerate() {
            let (both, either) = (coins & coins >> step, coins | coins >> step);
            let twos = both | both >> (2 * step) | either & either >> (2 * step);
            let begun = fours(coins | free, step) & (either | either >> (2 * step));
            lines.ones[way] = begun & !twos;
            lines.twos[way] = begun & twos;
            lines.near[way] = begun & fours(coins | near, step);
        }
        lines
    }

    /// About how many of the lines with two coins, and of those with one, lie within `cells`.
    #[inline(always)]
    fn within(&self, shape: &Shape<W>, cells: W) -> (u32, u32) {
        let (mut twos, mut ones) = (W::NONE, W::NONE);
        for (way, step) in shape.sideways().into_iter().enumerate() {
            twos = twos | fours(cells, step) & self.twos[way];
            ones = ones | fours(cells, step) & self.ones[way];
        }
        (twos.count(), ones.count())
    }
}

/// The first cells of all the lines that might run through `cell`.
#[inline(always)]
fn through<W: Word>(shape: &Shape<W>, cell: W) -> Starts<W> {
    let mut starts = [W::NONE; 3];
    for (way, step) in shape.sideways().into_iter().enumerate() {
        let half = cell | cell >> step;
        starts[way] = half | half >> (2 * step);
    }
    starts
}

/// How many of `lines` are among those [`through`] one cell.
#[inline(always)]
fn shared_lines<W: Word>(lines: &Starts<W>, through: &Starts<W>) -> u32 {
    // All three ways can start at the cell itself, so two are moved aside to be counted at once.
    (lines[0] & through[0]
        | (lines[1] << 1) & (through[1] << 1)
        | (lines[2] << 2) & (through[2] << 2))
        .count()
}

/// How many of `coins` lie straight under `cell`, up to two.
#[inline(always)]
fn stacked<W: Word>(cell: W, coins: W) -> u32 {
    let under = cell >> 1 & coins;
    u32::from(under.any()) + u32::from((under >> 1 & coins).any())
}

/// Which of the cells `above` a move is the first of `threats`, from 1; 0 if none is. Far threats
/// differ only by their parity.
#[inline(always)]
fn distance<W: Word>(above: W, threats: W) -> u32 {
    let between = (above & !threats & (above & threats).minus(W::narrow(1))).count();
    (between + 1).min(5 + (between & 1)) * u32::from((above & threats).any())
}

/// What all the moves of a position have in common.
pub struct Survey<'a, W> {
    shape: &'a Shape<W>,
    position: &'a Position<W>,
    target: i32,
    mine: Lines<W>,
    theirs: Lines<W>,
    /// The cells with at least one, two, three and four columns on each side.
    inland: [W; 4],
}

impl<'a, W: Word> Survey<'a, W> {
    /// Looks over `position`, for a search that asks whether it scores `target`.
    #[inline(always)]
    pub fn of(shape: &'a Shape<W>, position: &'a Position<W>, target: i32) -> Self {
        let (empty, playable) = (
            shape.cells & !position.filled(),
            shape.playable(position.filled()),
        );
        let near = empty & (playable | playable << 1 | playable << 2);
        let (mut inland, mut cells) = ([W::NONE; 4], shape.cells);
        for inner in &mut inland {
            cells = cells & cells << shape.stride & cells >> shape.stride;
            *inner = cells;
        }
        Self {
            shape,
            position,
            target,
            mine: Lines::of(shape, position.mine, empty & !position.my_threats, near),
            theirs: Lines::of(
                shape,
                position.theirs,
                empty & !position.their_threats,
                near,
            ),
            inland,
        }
    }

    /// Whether the side to move needs a win, and not only to hold out.
    #[inline(always)]
    fn attacks(&self) -> bool {
        self.target > 0
    }

    /// Whether the side to move would drop the last coin.
    #[inline(always)]
    fn is_last(&self) -> bool {
        self.position.empties & 1 == 1
    }

    /// The fact about one side's threats.
    #[inline(always)]
    fn threats(&self, threats: W) -> u32 {
        let playable = self.shape.playable(self.position.filled());
        digits!(
            (threats & self.shape.reply_rows).count() => 3,
            (threats & !self.shape.reply_rows).count() => 3,
            (threats & playable << 1).any() => 2,
            (threats & playable << 2).any() => 2,
            self.is_last() => 2,
            self.attacks() => 2,
        )
    }
}

impl<W: Word> Facts<W, MOVE_FACTS> for Survey<'_, W> {
    const FORMAT: Format = FORMAT;

    #[inline(always)]
    fn weights() -> &'static [Row] {
        &WEIGHTS.0
    }

    /// There is one for each kind of search that may lie ahead.
    #[inline(always)]
    fn output_row(&self, _: usize) -> usize {
        let plies = self.position.plies_to_decide(self.target) as u32;
        OUTPUT
            + digits!((plies / 4).saturating_sub(1) => 4, self.attacks() => 2, self.is_last() => 2)
                as usize
    }

    #[inline(always)]
    fn position_rows(&self, mut pick: impl FnMut(usize)) {
        let (position, attacks, is_last) = (self.position, self.attacks(), self.is_last());
        let values: [_; POSITION_FACTS] = [
            digits!(position.plies_to_decide(self.target) as u32 / 2 => 12, attacks => 2, is_last => 2),
            digits!(self.target.max(1 - self.target) as u32 => 10, attacks => 2, is_last => 2),
            self.threats(position.my_threats),
            self.threats(position.their_threats),
        ];
        for (fact, value) in values.into_iter().enumerate() {
            pick((MOVE_FACTS + fact) * VALUES + value as usize);
        }
    }

    #[inline(always)]
    fn move_rows(&self, cell: W, child: &Position<W>) -> [u32; MOVE_FACTS] {
        let (shape, position, mine, theirs) = (self.shape, self.position, &self.mine, &self.theirs);
        let (attacks, is_last) = (self.attacks(), self.is_last());
        let (filled, playable) = (child.filled(), shape.playable(child.filled()));
        let (my_threats, their_threats) = (child.their_threats, child.my_threats);

        let above = shape.above(cell);
        let room = above.count();
        let mut from_edge = 0;
        for inland in self.inland {
            from_edge += u32::from((cell & inland).any());
        }
        let [_, across, _] = shape.sideways();
        let beside = cell << across | cell >> across;
        let here = through(shape, cell);
        let next = [here[0] << 1, here[1] << 1, here[2] << 1];

        // A threat right above one of the opponent's seldom comes into play.
        let made = my_threats & !position.my_threats & !(their_threats << 1);
        let follow_up = FollowUp::of(shape, child);
        // The cells that the mover would get by always playing on top of the opponent's coin.
        let empty = shape.cells & !filled;
        let on_top = empty & (shape.reply_rows ^ shape.columns_with(playable & shape.reply_rows));
        let (my_twos, my_ones) = mine.within(shape, child.theirs | on_top);
        let (their_twos, their_ones) = theirs.within(shape, child.mine | empty & !on_top);
        let mut rows = [
            digits!(from_edge => 5, room => 8, (shape.rows - 1).saturating_sub(room) => 3, is_last => 2),
            digits!(stacked(cell, position.mine) => 3, stacked(cell, position.theirs) => 3, room => 5, attacks => 2, is_last => 2),
            digits!(distance(above, my_threats) => 7, distance(above, their_threats) => 7, room & 1 => 2, is_last => 2),
            digits!(
                (beside & playable).count() => 3,
                (beside & filled).count() => 3,
                (beside << 1 & filled).count() => 3,
                (beside >> 1 & empty).count() => 3,
                attacks => 2,
            ),
            digits!(shared_lines(&mine.twos, &here) => 4, shared_lines(&mine.ones, &here) => 6, attacks => 2),
            digits!(shared_lines(&theirs.twos, &here) => 4, shared_lines(&theirs.ones, &here) => 6, attacks => 2),
            digits!(shared_lines(&mine.near, &here) => 6, shared_lines(&theirs.near, &here) => 6, attacks => 2),
            digits!(shared_lines(&mine.near, &next) => 6, shared_lines(&theirs.near, &next) => 6, attacks => 2),
            digits!(shared_lines(&mine.twos, &next) => 3, shared_lines(&theirs.twos, &next) => 3, room & 1 => 2, is_last => 2, attacks => 2),
            digits!(
                (made & playable).any() => 2,
                (made & playable << 1).any() => 2,
                (made & playable << 2).any() => 2,
                (made & !playable & shape.reply_rows).any() => 2,
                (made & !playable & !shape.reply_rows).any() => 2,
                is_last => 2,
                attacks => 2,
            ),
            digits!(
                (my_threats & playable).any() => 2,
                (my_threats & playable << 1).any() => 2,
                (my_threats & my_threats << 1).any() => 2,
                (their_threats & playable << 1).count() => 3,
                (their_threats & (my_threats & playable) << 1).any() => 2,
                attacks => 2,
            ),
            digits!(follow_up.leaks(shape).count() => 8, child.safe_moves(shape).count() => 8, follow_up.possible => 2, attacks => 2),
            digits!(my_twos => 5, my_ones => 6, (my_threats & on_top).any() => 2, attacks => 2),
            digits!(their_twos => 5, their_ones => 6, (their_threats & !on_top).any() => 2, attacks => 2),
        ];
        for (fact, row) in rows.iter_mut().enumerate() {
            *row += (fact * VALUES) as u32;
        }
        rows
    }
}
