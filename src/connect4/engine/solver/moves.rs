//! Examines all the moves of a position at once, a move in each lane of a vector: the threats
//! that each makes, whether it settles the game, and how promising it looks.
//!
//! The loops over lanes are free of branches, which is what lets the compiler vectorise them.

use std::{hint::select_unpredictable, ops::Range};

use super::bounds::Bounds;
use super::horizon::Horizon;
use super::key::{Key, Reduced, merges_mirrors};
use super::layout::Layout;
use super::parity::FollowUp;
use super::policy;
use super::position::Position;
use super::shape::{MAX_COLS, Shape};
use super::word::Word;

/// The number of [`threat_kinds`].
pub const THREAT_KINDS: usize = 8;

/// What a threat of each kind is worth to a side that needs only to hold out, and to one that needs a win.
const WEIGHTS: [[i32; THREAT_KINDS]; 2] = [
    [282, 168, 70, 2, 40, 0, 40, 0],
    [122, 168, 70, 42, 40, 40, -160, -120],
];
/// The worth of taking a cell on which the opponent would make a threat, for those same two sides.
const DENIAL: [i32; 2] = [40, 0];

/// The lanes of each vector that it takes to hold `lanes`. The compiler knows their number.
#[inline(always)]
pub fn vectors<W: Word>(lanes: usize) -> impl Iterator<Item = Range<usize>> {
    let count = lanes.div_ceil(W::LANES).min(MAX_COLS / W::LANES);
    (0..count).map(|vector| vector * W::LANES..(vector + 1) * W::LANES)
}

/// Runs `$body` for each of the first `$count` lanes, and for the rest of their vector.
macro_rules! each_lane {
    ($lane:ident < $count:expr, $body:block) => {
        for vector in vectors::<W>($count) {
            for $lane in vector $body
        }
    };
}
pub(super) use each_lane;

/// The moves of one position, a lane each, from the centre outward.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Moves<W> {
    /// The cell on which the coin lands; none in a lane with no move.
    pub cells: [W; MAX_COLS],
    /// The mover's threats after the move.
    threats: [W; MAX_COLS],
    /// The two halves of the key of the position after the move.
    keys: ([W; MAX_COLS], [W; MAX_COLS]),
    /// The higher, the sooner the move is tried.
    pub promises: [i32; MAX_COLS],
    /// The lanes, best first; those without a move come last.
    pub order: [u8; MAX_COLS],
    /// Which of [`Shape::columns`] each lane has.
    pub places: [u8; MAX_COLS],
    /// The number of moves that were listed.
    listed: usize,
    /// The number of moves.
    pub count: usize,
}

impl<W: Word> Moves<W> {
    /// No moves.
    pub fn new() -> Self {
        Self {
            cells: [W::NONE; MAX_COLS],
            threats: [W::NONE; MAX_COLS],
            keys: ([W::NONE; MAX_COLS], [W::NONE; MAX_COLS]),
            promises: [0; MAX_COLS],
            order: [0; MAX_COLS],
            places: std::array::from_fn(|lane| lane as u8),
            listed: 0,
            count: 0,
        }
    }

    /// The lanes up to the last that may have a move. If the columns fit in one vector, each has
    /// its own lane. Otherwise the moves are packed together, and mostly fit in one after all.
    #[inline(always)]
    pub fn lanes(&self, shape: &Shape<W>) -> usize {
        if shape.cols as usize <= W::LANES {
            shape.cols as usize
        } else {
            self.listed.min(MAX_COLS)
        }
    }

    /// Records the moves to `cells`, given the board's [`Shape::columns`].
    #[inline(always)]
    pub fn list(&mut self, shape: &Shape<W>, columns: &[W; MAX_COLS], cells: W) {
        self.count = cells.count() as usize;
        self.listed = self.count;
        if shape.cols as usize <= W::LANES {
            for (lane, &column) in columns[..W::LANES].iter().enumerate() {
                self.cells[lane] = cells & column;
            }
            return;
        }
        each_lane!(lane < self.count, { self.cells[lane] = W::NONE });
        let mut lane = 0;
        for (place, &column) in columns.iter().enumerate().take(shape.cols as usize) {
            self.places[lane % MAX_COLS] = place as u8;
            self.cells[lane % MAX_COLS] = cells & column;
            lane += usize::from((cells & column).any());
        }
    }

    /// Drops the moves that are not to one of `cells`.
    #[inline(always)]
    pub fn keep(&mut self, shape: &Shape<W>, cells: W) {
        self.count = cells.count() as usize;
        each_lane!(lane < self.lanes(shape), {
            self.cells[lane] = self.cells[lane] & cells
        });
    }

    /// Finds the threats that the moves make, and says whether one move leaves no safe reply.
    #[inline(always)]
    pub fn examine(&mut self, shape: &Shape<W>, position: &Position<W>) -> bool {
        let mut wins = false;
        each_lane!(lane < self.lanes(shape), {
            let child = position.play(shape, self.cells[lane]);
            self.threats[lane] = child.their_threats;
            wins |= self.cells[lane].any() & !child.safe_moves(shape).any();
        });
        wins
    }

    /// Whether some move puts off a loss until past the `horizon`.
    #[inline(always)]
    pub fn outlasts(&self, shape: &Shape<W>, position: &Position<W>, horizon: Horizon<W>) -> bool {
        for vector in vectors::<W>(self.lanes(shape)) {
            let mut holds = false;
            for lane in vector {
                holds |= self.cells[lane].any() & horizon.holds(shape, &self.child(position, lane));
            }
            if holds {
                return true;
            }
        }
        false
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
        each_lane!(lane < self.lanes(shape), {
            let holds = FollowUp::of(shape, &self.child(position, lane)).holds(shape);
            holding |= u64::from(self.cells[lane].any() & holds) << lane;
        });
        while holding != 0 {
            let child = self.child(position, holding.trailing_zeros() as usize % MAX_COLS);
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
        each_lane!(lane < self.lanes(shape), {
            let child = self.child(position, lane);
            let key = Reduced::of(shape, &child).unmirrored_key(shape, &child);
            // Lanes with no move all get one key, so that looking them up never misses the cache.
            let wanted = W::all_if(self.cells[lane].any());
            self.set_key(lane, Key(key.0 & wanted, key.1 | !wanted));
        });
        // Apart from the other boards' loop over columns, this one becomes vector code.
        if shape.has_byte_columns() {
            for lane in 0..W::LANES {
                self.set_key(lane, self.key(lane).or_mirrored(shape));
            }
        } else if merges_mirrors(shape, position.empties - 1) {
            for lane in 0..self.lanes(shape) {
                self.set_key(lane, self.key(lane).or_mirrored(shape));
            }
        }
    }

    #[inline(always)]
    fn set_key(&mut self, lane: usize, key: Key<W>) {
        Key(self.keys.0[lane], self.keys.1[lane]) = key;
    }

    /// One of the keys that [`Self::find_keys`] found.
    #[inline(always)]
    pub fn key(&self, lane: usize) -> Key<W> {
        Key(self.keys.0[lane], self.keys.1[lane])
    }

    /// The best score that is sure, going by what `look_up` knows of each [`Self::key`].
    #[inline(always)]
    pub fn best_known(&self, shape: &Shape<W>, look_up: impl Fn(Key<W>) -> Bounds) -> i32 {
        let mut best = Bounds::UNKNOWN.lower;
        for lane in 0..self.lanes(shape) {
            best = best.max(-look_up(self.key(lane)).upper);
        }
        best
    }

    /// The position after the move in `lane`.
    #[inline(always)]
    pub fn child(&self, position: &Position<W>, lane: usize) -> Position<W> {
        position.play_making(self.cells[lane], self.threats[lane])
    }

    /// Ranks the moves by the threats that they make, and then from the centre outward.
    #[inline(always)]
    pub fn rank_by_threats(&mut self, shape: &Shape<W>, position: &Position<W>, target: i32) {
        let role = usize::from(target > 0);
        let denied = shape.threat_makers(position.theirs, shape.cells & !position.filled());
        each_lane!(lane < self.lanes(shape), {
            let mut promise = DENIAL[role] * i32::from((denied & self.cells[lane]).any());
            let kinds = threat_kinds(shape, position, &self.child(position, lane));
            for kind in 0..THREAT_KINDS {
                promise += WEIGHTS[role][kind] * i32::from(kinds[kind].any());
            }
            self.promises[lane] = promise;
        });
    }

    /// Puts the moves in [`Self::order`], by their promise and then from the centre outward.
    #[inline(always)]
    pub fn sort(&mut self, shape: &Shape<W>) {
        let lanes = self.lanes(shape);
        // No two ranks are equal, and a lane with no move has a lower one than any move.
        let rank = |lane: usize| {
            let has_move = (lane < lanes) & self.cells[lane].any();
            let promise = select_unpredictable(has_move, self.promises[lane], -1 << 25);
            promise * MAX_COLS as i32 - lane as i32
        };
        if lanes <= 8 {
            let ranks = [
                rank(0),
                rank(1),
                rank(2),
                rank(3),
                rank(4),
                rank(5),
                rank(6),
                rank(7),
            ];
            self.order_by(&ranks);
        } else {
            let mut ranks = [0; MAX_COLS];
            for (lane, slot) in ranks[..lanes].iter_mut().enumerate() {
                *slot = rank(lane);
            }
            self.order_by(&ranks[..lanes]);
        }
    }

    /// Counting the higher ranks takes more comparisons than sorting, but no branches.
    #[inline(always)]
    fn order_by(&mut self, ranks: &[i32]) {
        for (lane, rank) in ranks.iter().enumerate() {
            let place: u32 = ranks.iter().map(|other| u32::from(other > rank)).sum();
            self.order[place as usize % MAX_COLS] = lane as u8;
        }
    }
}

/// The columns of the safe moves of `position`, the most promising first.
pub fn by_promise<L: Layout>(layout: L, position: &Position<L::Word>, target: i32) -> Vec<usize> {
    let shape = layout.shape();
    let safe = position.safe_moves(shape);
    let mut moves = Moves::new();
    moves.list(shape, &shape.columns(), safe);
    moves.examine(shape, position);
    policy::rank(&layout, &mut moves, position, target);
    moves.sort(shape);
    moves.order[..moves.count]
        .iter()
        .map(|&lane| (moves.cells[usize::from(lane)].first() / shape.stride) as usize)
        .collect()
}

/// The threats of several kinds that the move from `position` to `child` makes, or brings nearer.
#[inline(always)]
pub fn threat_kinds<W: Word>(
    shape: &Shape<W>,
    position: &Position<W>,
    child: &Position<W>,
) -> [W; THREAT_KINDS] {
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
        made & playable,
        made & playable << 1,
        made & playable << 2,
        made & !playable,
        made & !playable & own_rows,
        threats & threats << 1,
        position.my_threats & playable,
        child.my_threats & playable << 1,
    ]
}
