//! Examines all the moves of a position at once, a column in each lane of a vector: the threats
//! that each makes, whether it settles the game, and how promising it looks.
//!
//! The loops over lanes are free of branches, which is what lets the compiler vectorise them.

use super::bounds::Bounds;
use super::key::{Key, Reduced};
use super::layout::Layout;
use super::parity::FollowUp;
use super::policy;
use super::position::Position;
use super::shape::{MAX_COLS, Shape};
use super::word::Word;

/// How many things [`features`] counts.
pub const FEATURES: usize = 8;

/// What each feature is worth to a side that needs only to hold out, and to one that needs a win.
const WEIGHTS: [[i32; FEATURES]; 2] = [
    [282, 168, 70, 2, 40, 0, 40, 0],
    [122, 168, 70, 42, 40, 40, -160, -120],
];
/// The worth of taking a cell on which the opponent would make a threat, for those same two sides.
const DENIAL: [i32; 2] = [40, 0];

/// The moves of one position, by column.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Moves<W> {
    /// The cell on which the coin lands; none where the move is not worth trying.
    pub cells: [W; MAX_COLS],
    /// The mover's threats after the move.
    threats: [W; MAX_COLS],
    /// The two halves of the key of the position after the move.
    keys: ([W; MAX_COLS], [W; MAX_COLS]),
    /// The higher, the sooner the move is tried. The low bits hold its column.
    ranks: [i32; MAX_COLS],
    /// The columns, best first; those without a move come last.
    pub order: [u8; MAX_COLS],
}

impl<W: Word> Moves<W> {
    /// No moves.
    pub fn new() -> Self {
        Self {
            cells: [W::NONE; MAX_COLS],
            threats: [W::NONE; MAX_COLS],
            keys: ([W::NONE; MAX_COLS], [W::NONE; MAX_COLS]),
            ranks: [0; MAX_COLS],
            order: [0; MAX_COLS],
        }
    }

    /// The number of lanes that a board's columns take up.
    #[inline(always)]
    fn lanes(shape: &Shape<W>) -> usize {
        (shape.cols as usize)
            .next_multiple_of(W::LANES)
            .min(MAX_COLS)
    }

    /// Whether to work on a lane. Vector code works even on a lane with no move, since that costs
    /// nothing and a branch to skip it would.
    #[inline(always)]
    fn is_worked(&self, col: usize) -> bool {
        W::LANES > 1 || self.cells[col].any()
    }

    /// Records the moves to the cells `safe`, and says whether one of them leaves no safe reply.
    #[inline(always)]
    pub fn examine(
        &mut self,
        shape: &Shape<W>,
        columns: &[W; MAX_COLS],
        position: &Position<W>,
        safe: W,
    ) -> bool {
        let mut wins = false;
        for (col, &column) in columns[..Self::lanes(shape)].iter().enumerate() {
            let cell = safe & column;
            self.cells[col] = cell;
            if self.is_worked(col) {
                let child = position.play(shape, cell);
                self.threats[col] = child.their_threats;
                wins |= cell.any() & !child.safe_moves(shape).any();
            }
        }
        wins
    }

    /// A score of at least `target`, if the mover can secure one by moving and from then on playing
    /// on top of each of the opponent's coins.
    #[inline(always)]
    pub fn by_following(
        &self,
        shape: &Shape<W>,
        position: &Position<W>,
        target: i32,
    ) -> Option<i32> {
        let mut holding = 0;
        for col in 0..Self::lanes(shape) {
            if self.is_worked(col) {
                let holds = FollowUp::of(shape, &self.child(position, col)).holds(shape);
                holding |= u32::from(self.cells[col].any() & holds) << col;
            }
        }
        while holding != 0 {
            let child = self.child(position, holding.trailing_zeros() as usize);
            let score = FollowUp::of(shape, &child).score(shape, &child);
            if score >= target {
                return Some(score);
            }
            holding &= holding - 1;
        }
        None
    }

    /// Works out the keys of the positions after the moves.
    #[inline(always)]
    pub fn find_keys(&mut self, shape: &Shape<W>, position: &Position<W>) {
        for col in 0..Self::lanes(shape) {
            let mut key = Key(W::NONE, W::NONE);
            if self.is_worked(col) {
                let child = self.child(position, col);
                key = Reduced::of(shape, &child).key(shape, &child);
            }
            // Lanes with no move all get one key, so that looking them up never misses the cache.
            let wanted = W::NONE.minus(W::narrow(self.cells[col].any().into()));
            Key(self.keys.0[col], self.keys.1[col]) = Key(key.0 & wanted, key.1 | !wanted);
        }
    }

    /// One of the keys that [`Self::find_keys`] found.
    #[inline(always)]
    pub fn key(&self, col: usize) -> Key<W> {
        Key(self.keys.0[col], self.keys.1[col])
    }

    /// The best score that is sure, going by what `look_up` knows of each [`Self::key`].
    #[inline(always)]
    pub fn best_known(&self, shape: &Shape<W>, look_up: impl Fn(Key<W>) -> Bounds) -> i32 {
        let mut best = Bounds::UNKNOWN.lower;
        for col in 0..shape.cols as usize {
            best = best.max(-look_up(self.key(col)).upper);
        }
        best
    }

    /// The position after the move in `col`.
    #[inline(always)]
    pub fn child(&self, position: &Position<W>, col: usize) -> Position<W> {
        position.play_making(self.cells[col], self.threats[col])
    }

    /// Ranks the moves by the threats that they make, and then from the centre outward.
    #[inline(always)]
    pub fn rank_by_threats(&mut self, shape: &Shape<W>, position: &Position<W>, target: i32) {
        let role = usize::from(target > 0);
        let denied = shape.threat_makers(position.theirs, shape.cells & !position.filled());
        for col in 0..Self::lanes(shape) {
            let from_centre = (2 * col as i32 + 1 - shape.cols as i32).abs();
            let mut promise = -from_centre;
            if self.is_worked(col) {
                let counts = features(shape, position, &self.child(position, col));
                for (weight, count) in WEIGHTS[role].into_iter().zip(counts) {
                    promise += weight * count;
                }
                promise += DENIAL[role] * i32::from((denied & self.cells[col]).any());
            }
            self.set_rank(col, promise);
        }
    }

    /// Says how promising the move in `col` is.
    #[inline(always)]
    pub fn set_rank(&mut self, col: usize, promise: i32) {
        let penalty = i32::from(!self.cells[col].any()) << 30;
        self.ranks[col] = promise * MAX_COLS as i32 + col as i32 - penalty;
    }

    /// Puts the ranked moves in [`Self::order`].
    #[inline(always)]
    pub fn sort(&mut self, shape: &Shape<W>) {
        // Counting the higher ranks takes more comparisons than sorting, but no branches.
        let ranks = &self.ranks[..Self::lanes(shape)];
        for (col, rank) in ranks.iter().enumerate().take(shape.cols as usize) {
            let place: u32 = ranks.iter().map(|other| u32::from(other > rank)).sum();
            self.order[place as usize % MAX_COLS] = col as u8;
        }
    }
}

/// The columns of the safe moves of `position`, the most promising first.
pub fn by_promise<L: Layout>(layout: L, position: &Position<L::Word>, target: i32) -> Vec<usize> {
    let shape = layout.shape();
    let safe = position.safe_moves(shape);
    let mut moves = Moves::new();
    moves.examine(shape, &shape.columns(), position, safe);
    if L::STANDARD {
        policy::rank(&mut moves, position, &Reduced::of(shape, position), target);
    } else {
        moves.rank_by_threats(shape, position, target);
    }
    moves.sort(shape);
    moves.order[..safe.count() as usize]
        .iter()
        .map(|&col| col.into())
        .collect()
}

/// Counts what the move from `position` to `child` does to the threats on the board.
#[inline(always)]
pub fn features<W: Word>(
    shape: &Shape<W>,
    position: &Position<W>,
    child: &Position<W>,
) -> [i32; FEATURES] {
    let playable = shape.playable(child.filled());
    let threats = child.their_threats;
    // A threat right above one of the opponent's seldom comes into play.
    let made = threats & !position.my_threats & !(child.my_threats << 1);
    let own_rows = if child.empties & 1 == 0 {
        shape.reply_rows
    } else {
        !shape.reply_rows
    };
    [
        (made & playable).count() as i32,
        (made & playable << 1).count() as i32,
        (made & playable << 2).count() as i32,
        (made & !playable).count() as i32,
        (made & !playable & own_rows).count() as i32,
        (threats & threats << 1).count() as i32,
        (position.my_threats & playable).count() as i32,
        (child.my_threats & playable << 1).count() as i32,
    ]
}
