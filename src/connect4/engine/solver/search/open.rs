//! All the work of a node before its moves are searched.
//!
//! It is inlined into one function for each instruction set, where the compiler turns the loops over
//! moves into vector code. That function does not recurse, so the stack stays small.

use super::super::{
    horizon::Horizon,
    key::{Key, Reduced},
    parity::FollowUp,
    policy,
    word::Word,
};
use super::{Bounds, Layout, NEAR_END_PLIES, Position, Shared, Worker};

/// With this many plies left, a node looks up all its children before it searches any.
const LOOK_AHEAD_PLIES: i32 = 7;
/// A win within this many plies is hardly ever had by following.
const QUICK_WIN_PLIES: i32 = 15;

/// What is left to do at a node.
pub enum Opened<W> {
    /// Nothing: this is its value.
    Settled(i32),
    /// To search the position after its one safe move, which is not worth a table entry.
    Forced(Position<W>),
    /// To search its moves, which are in order, and store the value under this key.
    Sorted(Key<W>),
}

impl<L: Layout> Worker<'_, L> {
    /// Settles the node if that takes no search, and else puts its moves in order.
    #[inline(always)]
    pub(super) fn open(&mut self, position: &Position<L::Word>, target: i32) -> Opened<L::Word> {
        let layout = self.shared.layout;
        let shape = layout.shape();
        self.nodes += 1;
        let safe = position.safe_moves(shape);
        if !safe.any() {
            return Opened::Settled(-position.win_at(2));
        }
        let in_time = Bounds {
            lower: -position.win_at(4),
            upper: position.win_at(3),
        };
        if let Some(value) = in_time.settle(target) {
            return Opened::Settled(value);
        }
        if !safe.several() && position.win_at(5) >= target {
            return self.forced_move(position, safe, target);
        }
        let level = position.empties as usize;
        self.path[level].list(shape, &self.columns, safe);
        if let Some(value) = self.at_sight(position, target) {
            return Opened::Settled(value);
        }
        let reduced = Reduced::of(shape, position);
        if let Some(value) = reduced.bounds().settle(target) {
            return Opened::Settled(value);
        }
        let key = reduced.key(shape, position);
        self.path[level].keep(shape, reduced.distinct(shape, position, safe));
        if let Some(value) = self.look_up_and_rank(position, key, target) {
            return Opened::Settled(value);
        }
        self.history[level % 2].advise(shape, &mut self.path[level]);
        self.path[level].sort(shape);
        Opened::Sorted(key)
    }

    /// A node whose one safe move is to `cell`.
    #[inline(always)]
    fn forced_move(
        &self,
        position: &Position<L::Word>,
        cell: L::Word,
        target: i32,
    ) -> Opened<L::Word> {
        let shape = self.shared.layout.shape();
        let child = position.play(shape, cell);
        if let Some(horizon) = Horizon::of(shape, position, target) {
            if horizon.holds(shape, &child) {
                return Opened::Settled(target);
            }
        } else if may_follow(position, target)
            && let follow_up = FollowUp::of(shape, &child)
            && follow_up.holds(shape)
            && let score = follow_up.score(shape, &child)
            && score >= target
        {
            return Opened::Settled(score);
        }
        Opened::Forced(child)
    }

    /// The node's value, if a look at its listed moves tells it.
    #[inline(always)]
    fn at_sight(&mut self, position: &Position<L::Word>, target: i32) -> Option<i32> {
        let layout = self.shared.layout;
        let (shape, moves) = (layout.shape(), &mut self.path[position.empties as usize]);
        if moves.examine(shape, position) {
            Some(position.win_at(3))
        } else if position.win_at(5) < target {
            Some(position.win_at(5))
        } else if let Some(horizon) = Horizon::of(shape, position, target) {
            moves.outlasts(shape, position, horizon).then_some(target)
        } else if may_follow(position, target) {
            moves.by_following(shape, position, target)
        } else {
            None
        }
    }

    /// The node's value, if it is known or a child's settles it. Otherwise the moves are ranked.
    /// A short search gets the cheap table and the cheap order.
    #[inline(always)]
    fn look_up_and_rank(
        &mut self,
        position: &Position<L::Word>,
        key: Key<L::Word>,
        target: i32,
    ) -> Option<i32> {
        let Shared {
            layout,
            table,
            book,
            uses_policy,
            ..
        } = self.shared;
        let (shape, moves) = (layout.shape(), &mut self.path[position.empties as usize]);
        let plies = position.plies_to_decide(target);
        let is_near_end = plies <= NEAR_END_PLIES;
        let known = if is_near_end {
            self.cache.get(key)
        } else {
            table.get(key)
        };
        if let Some(value) = known.settle(target) {
            return Some(value);
        }
        if !is_near_end
            && Self::is_in_book(position)
            && let Some(value) = book.get(&position.cast()).settle(target)
        {
            return Some(value);
        }

        // The children's entries arrive from memory while the moves are ranked.
        let (looks_ahead, children_are_cached) =
            (plies >= LOOK_AHEAD_PLIES, plies - 1 <= NEAR_END_PLIES);
        if looks_ahead {
            moves.find_keys(shape, position);
            for lane in 0..moves.lanes(shape) {
                if children_are_cached {
                    self.cache.prefetch(moves.key(lane));
                } else {
                    table.prefetch(moves.key(lane));
                }
            }
        }
        if uses_policy && !is_near_end {
            policy::rank(&layout, moves, position, target);
        } else {
            moves.rank_by_threats(shape, position, target);
        }
        let best = if !looks_ahead {
            return None;
        } else if children_are_cached {
            moves.best_known(
                shape,
                #[inline(always)]
                |key| self.cache.get(key),
            )
        } else {
            moves.best_known(
                shape,
                #[inline(always)]
                |key| table.get(key),
            )
        };
        (best >= target).then_some(best)
    }
}

/// Whether it is worth asking if following reaches `target`.
#[inline(always)]
fn may_follow<W: Word>(position: &Position<W>, target: i32) -> bool {
    target <= 1 || position.plies_to_decide(target) > QUICK_WIN_PLIES
}
