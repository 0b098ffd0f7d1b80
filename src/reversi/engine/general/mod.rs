//! Boards of any other size: the rules on wide bitboards, and a general evaluation.
//!
//! Each row is followed by one unused bit, so a line that leaves the board stops there.

mod bits;
mod evaluation;

use super::search::{DISK, Rules};
use bits::Bits;

/// A position, seen by the side to move.
#[derive(Clone, Copy)]
pub struct Board<const WORDS: usize> {
    mine: Bits<WORDS>,
    theirs: Bits<WORDS>,
    empties: usize,
}

/// One size of board. It needs `size * (size + 1)` bits.
pub struct General<const WORDS: usize> {
    size: usize,
    /// The distance in bits between neighbours along each of the four lines.
    steps: [usize; 4],
    all: Bits<WORDS>,
    corners: Bits<WORDS>,
    /// For each line, the squares where it ends.
    ends: [Bits<WORDS>; 4],
}

impl<const WORDS: usize> General<WORDS> {
    /// The board of `size` rows.
    pub fn new(size: usize) -> Self {
        let stride = size + 1;
        let steps = [1, stride, stride + 1, stride - 1];
        let all = Bits::of((0..size * stride).filter(|square| square % stride < size));
        let ends = steps.map(|step| all & !(all.up(step) & all.down(step)));
        Self {
            size,
            steps,
            all,
            corners: ends[0] & ends[1],
            ends,
        }
    }

    /// The position with these disks, each given as `row * (size + 1) + column`.
    pub fn board(
        &self,
        mine: impl Iterator<Item = usize>,
        theirs: impl Iterator<Item = usize>,
    ) -> Board<WORDS> {
        let (mine, theirs) = (Bits::of(mine), Bits::of(theirs));
        Board {
            mine,
            theirs,
            empties: (self.all ^ mine ^ theirs).size() as usize,
        }
    }

    #[inline]
    fn empty(&self, board: &Board<WORDS>) -> Bits<WORDS> {
        self.all ^ board.mine ^ board.theirs
    }

    #[inline]
    fn legal(&self, board: &Board<WORDS>) -> Bits<WORDS> {
        let mut past_runs = Bits::NONE;
        for step in self.steps {
            let (mut up, mut down) = (board.mine.up(step), board.mine.down(step));
            loop {
                (up, down) = (up & board.theirs, down & board.theirs);
                if (up | down).is_none() {
                    break;
                }
                (up, down) = (up.up(step), down.down(step));
                past_runs = past_runs | up | down;
            }
        }
        past_runs & self.empty(board)
    }

    /// The position after a disk on the empty `square`, if that reverses any.
    #[inline]
    fn try_play(&self, board: &Board<WORDS>, square: usize) -> Option<Board<WORDS>> {
        let mut flips = Bits::NONE;
        for step in self.steps {
            for step in [step, step.wrapping_neg()] {
                let mut at = square.wrapping_add(step);
                while board.theirs.has(at) {
                    at = at.wrapping_add(step);
                }
                if board.mine.has(at) {
                    while at.wrapping_sub(step) != square {
                        at = at.wrapping_sub(step);
                        flips.toggle(at);
                    }
                }
            }
        }
        let mut theirs = board.mine ^ flips;
        theirs.toggle(square);
        (!flips.is_none()).then(|| Board {
            mine: board.theirs ^ flips,
            theirs,
            empties: board.empties - 1,
        })
    }

    /// Plain alpha-beta over the empty squares, with a null window above `alpha`.
    fn finish(&self, board: &Board<WORDS>, alpha: i32, passed: bool, nodes: &mut u64) -> i32 {
        *nodes += 1;
        let mut best = None;
        for child in self
            .empty(board)
            .filter_map(|square| self.try_play(board, square))
        {
            best = best.max(Some(-self.finish(&child, !alpha, false, nodes)));
            if best > Some(alpha) {
                break;
            }
        }
        match best {
            Some(best) => best,
            None if passed || board.empties == 0 => self.final_score(board),
            None => -self.finish(&self.pass(board), !alpha, true, nodes),
        }
    }
}

impl<const WORDS: usize> Rules for &General<WORDS> {
    type Board = Board<WORDS>;
    type Moves = Bits<WORDS>;
    type Cache = ();

    const NODES_PER_POLL: u64 = 2048 / WORDS as u64;

    #[inline]
    fn leaf_empties(&self) -> usize {
        5
    }

    #[inline]
    fn squares(&self) -> usize {
        self.size * self.size
    }

    #[inline(never)]
    fn vectorize<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn moves(&self, board: &Self::Board) -> Bits<WORDS> {
        self.legal(board)
    }

    #[inline]
    fn play(&self, board: &Self::Board, square: usize) -> Self::Board {
        self.try_play(board, square)
            .expect("the search plays only legal moves")
    }

    #[inline]
    fn pass(&self, board: &Self::Board) -> Self::Board {
        Board {
            mine: board.theirs,
            theirs: board.mine,
            ..*board
        }
    }

    /// Two independent 64-bit hashes, since the position itself does not fit.
    #[inline]
    fn key(&self, board: &Self::Board) -> [u64; 2] {
        [0x9e37_79b9_7f4a_7c15u64, 0xd6e8_feb8_6659_fd93].map(|factor| {
            let mix = |hash: u64, word: &u64| {
                let product = u128::from(hash.wrapping_add(*word)) * u128::from(factor);
                product as u64 ^ (product >> 64) as u64
            };
            board
                .mine
                .0
                .iter()
                .chain(&board.theirs.0)
                .fold(mix(factor, &(self.size as u64)), mix)
        })
    }

    #[inline]
    fn effect(&self, board: &Self::Board, child: &Self::Board) -> u64 {
        let changed = board.mine ^ child.theirs;
        changed
            .0
            .iter()
            .fold(0, |sum, word| sum.rotate_left(23) ^ word)
    }

    #[inline]
    fn empties(&self, board: &Self::Board) -> usize {
        board.empties
    }

    #[inline]
    fn final_score(&self, board: &Self::Board) -> i32 {
        let lead = board.mine.size() - board.theirs.size();
        lead + lead.signum() * board.empties as i32
    }

    #[inline]
    fn evaluate(&self, board: &Self::Board) -> i32 {
        self.estimate(board)
    }

    #[inline]
    fn mobility(&self, board: &Self::Board) -> i32 {
        let moves = self.legal(board);
        moves.size() + (moves & self.corners).size()
    }

    #[inline]
    fn ceiling(&self, board: &Self::Board, alpha: i32) -> Option<i32> {
        let given = |kept: Bits<WORDS>| {
            Some(self.squares() as i32 - 2 * kept.size()).filter(|&ceiling| ceiling <= alpha)
        };
        given(board.theirs).and_then(|_| given(self.stable(board.theirs)))
    }

    #[inline]
    fn error(&self, empties: usize, depth: usize, shallow: usize) -> i32 {
        let gap = (depth - shallow) as i32;
        let usual = DISK * (4 + self.size as i32 / 2) * gap / (gap + 2);
        // The final count is much harder to foresee than the next estimate.
        if depth == empties { 2 * usual } else { usual }
    }

    #[inline]
    fn solve_leaf(&self, _: &mut (), board: &Self::Board, alpha: i32, nodes: &mut u64) -> i32 {
        self.finish(board, alpha, false, nodes)
    }
}
