//! An evaluation that needs no training: mobility, frontier, corners, stability and parity.

use super::super::search::{DISK, Rules};
use super::bits::Bits;
use super::{Board, General};

// Weights in score units. Those of the corners are for each row of the board, since a corner
// comes to anchor a whole edge.
const MOBILITY: i32 = 16 * DISK;
const MOVE: i32 = DISK / 4;
const FRONTIER: i32 = -DISK / 2;
const STABLE: i32 = DISK;
const EDGE: i32 = DISK / 4;
const LAST_MOVE: i32 = DISK;
const CORNER: i32 = DISK * 3 / 4;
const CORNER_IN_REACH: i32 = DISK / 4;
const DIAGONAL_TO_OPEN_CORNER: i32 = -DISK * 5 / 8;
const BESIDE_OPEN_CORNER: i32 = -DISK / 4;
/// Times the square of the disks that a side lacks to be safe. Mobility and frontier both favour
/// few disks, and on a large board a greedy opponent would reverse the last of them.
const SCARCITY: i32 = -DISK / 2;

impl<const WORDS: usize> General<WORDS> {
    /// Those of `disks` that are anchored to a corner, and so can never be reversed.
    pub fn stable(&self, disks: Bits<WORDS>) -> Bits<WORDS> {
        let mut stable = disks & self.corners;
        while !stable.is_none() {
            let mut more = disks;
            for (step, ends) in self.steps.into_iter().zip(self.ends) {
                more = more & (ends | stable.beside(step));
            }
            if more == stable {
                break;
            }
            stable = more;
        }
        stable
    }

    /// A guess at the final score for the side to move, or that score if the game is over.
    pub fn estimate(&self, board: &Board<WORDS>) -> i32 {
        let (my_moves, their_moves) = (self.legal(board), self.legal(&self.pass(board)));
        let (mine, theirs) = (my_moves.size(), their_moves.size());
        if mine + theirs == 0 {
            return DISK * self.final_score(board);
        }
        let empty = self.empty(board);
        let [across, down, falling, rising] = self.steps;
        let open_corners = empty & self.corners;
        let frontier = empty.beside(across)
            | empty.beside(down)
            | empty.beside(falling)
            | empty.beside(rising);
        let beside_corner = open_corners.beside(across) | open_corners.beside(down);
        let diagonal_to_corner = open_corners.beside(falling) | open_corners.beside(rising);
        let edges = self.ends[0] | self.ends[1];
        let worth = |disks: Bits<WORDS>, moves: Bits<WORDS>| {
            let count = |squares: Bits<WORDS>| (disks & squares).size();
            let corners = CORNER * count(self.corners)
                + CORNER_IN_REACH * (moves & self.corners).size()
                + BESIDE_OPEN_CORNER * count(beside_corner)
                + DIAGONAL_TO_OPEN_CORNER * count(diagonal_to_corner);
            let lack = (self.size as i32 * 3 / 4 - disks.size()).max(0);
            corners * self.size as i32
                + SCARCITY * lack * lack
                + FRONTIER * count(frontier & !edges)
                + EDGE * count(edges)
                + STABLE * self.stable(disks).size()
        };
        let parity = if board.empties % 2 == 1 {
            LAST_MOVE
        } else {
            -LAST_MOVE
        };
        let mobility = MOBILITY * (mine - theirs) / (mine + theirs + 4) + MOVE * (mine - theirs);
        let most = DISK * self.squares() as i32 - 1;
        (worth(board.mine, my_moves) - worth(board.theirs, their_moves) + mobility + parity)
            .clamp(-most, most)
    }
}
