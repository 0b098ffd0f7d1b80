//! The nodes whose moves are shared out among threads.

use super::{Bounds, BusySet, Key, Layout, MAX_COLS, Position, Worker};

/// Nodes between two looks at whether another thread has settled a position on the path.
const LOOK_BACK_NODES: u64 = 256;

impl<L: Layout> Worker<'_, L> {
    /// Searches the moves beside other threads, and gives up as soon as one of them has the answer.
    #[inline(never)]
    pub(super) fn shared_node(
        &mut self,
        busy: &BusySet,
        position: &Position<L::Word>,
        key: Key<L::Word>,
        target: i32,
    ) -> i32 {
        let place = self.shared_path.len();
        self.shared_path.push((key, target));
        if self.nodes >= self.next_look_back {
            self.look_back();
        }
        let value = self.share_moves(busy, position, key, target);
        self.shared_path.pop();
        match self.overtaken.take_if(|(at, _)| *at == place) {
            Some((_, found)) => {
                self.halted = false;
                found
            }
            None => value,
        }
    }

    /// Halts back to the first position on the path that another thread has settled, if any.
    fn look_back(&mut self) {
        self.next_look_back = self.nodes + LOOK_BACK_NODES;
        if !self.halted {
            let table = self.shared.table;
            self.overtaken = (self.shared_path.iter().enumerate())
                .find_map(|(at, &(key, target))| Some((at, table.get(key).settle(target)?)));
            self.halted = self.overtaken.is_some();
        }
    }

    /// As `try_moves`, but a move that another thread is busy with goes to the back of the queue.
    /// The first move is never put off, and no move is put off twice.
    #[inline(always)]
    fn share_moves(
        &mut self,
        busy: &BusySet,
        position: &Position<L::Word>,
        key: Key<L::Word>,
        target: i32,
    ) -> i32 {
        let level = position.empties as usize;
        let mut queue = [0; 2 * MAX_COLS];
        queue[..MAX_COLS].copy_from_slice(&self.path[level].order);
        let mut count = self.path[level].count;
        let (mut best, mut next, may_wait) = (Bounds::UNKNOWN.lower, 0, 1..count);
        while next < count && best < target && !self.halted {
            let child = self.path[level].child(position, queue[next].into());
            let hash = Key(child.mine, child.theirs).spread();
            let claim = busy.claim(hash);
            if claim.is_none() && may_wait.contains(&next) {
                queue[count] = queue[next];
                count += 1;
            } else {
                best = best.max(-self.descend(&child, 1 - target));
                drop(claim);
                if best >= target {
                    self.reward(level, queue[next].into());
                }
                if let Some(value) = self.shared.table.get(key).settle(target) {
                    return value;
                }
            }
            next += 1;
        }
        best
    }
}
