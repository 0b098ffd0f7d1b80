//! The nodes whose moves the threads of a [`Team`] share out.

use super::{Bounds, Key, Layout, MAX_COLS, Position, Team, Word, Worker};

/// Nodes between two looks at whether another thread has settled a position on the path.
const LOOK_BACK_NODES: u64 = 256;

impl<L: Layout> Worker<'_, L> {
    /// Searches the moves beside other threads, and gives up as soon as one of them has the answer.
    #[inline(never)]
    pub(super) fn shared_node(
        &mut self,
        team: &Team,
        position: &Position<L::Word>,
        key: Key<L::Word>,
        target: i32,
    ) -> i32 {
        let place = self.shared_path.len();
        self.shared_path.push((key, target));
        if self.nodes >= self.next_look_back {
            self.look_back();
        }
        let value = self.share_moves(team, position, key, target);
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

    /// As `try_moves`, but after the first it leaves to the last those that others are on.
    #[inline(always)]
    fn share_moves(
        &mut self,
        team: &Team,
        position: &Position<L::Word>,
        key: Key<L::Word>,
        target: i32,
    ) -> i32 {
        let layout = self.shared.layout;
        let level = position.empties as usize;
        let mut queue = [0; 2 * MAX_COLS];
        self.path[level].sort(layout.shape());
        queue[..MAX_COLS].copy_from_slice(&self.path[level].order);
        let mut count = position.safe_moves(layout.shape()).count() as usize;
        let (mut best, mut next, may_wait) = (Bounds::UNKNOWN.lower, 0, 1..count);
        while next < count && best < target && !self.halted {
            let child = self.path[level].child(position, queue[next].into());
            let hash = Key(child.mine, child.theirs).spread();
            if may_wait.contains(&next) && team.is_busy(hash) {
                queue[count] = queue[next];
                count += 1;
            } else {
                team.enter(hash);
                best = best.max(-self.shared.build.run(self, &child, 1 - target));
                team.leave(hash);
                if let Some(value) = self.shared.table.get(key).settle(target) {
                    return value;
                }
            }
            next += 1;
        }
        best
    }
}
