//! The last empty cells of a board as bits, with the moves that still have room in them.

use std::ops::Range;

use crate::packing::Piece;
use crate::packing::evaluation::network::{Census, FEATURES, Network, Sums};
use crate::packing::evaluation::space::{At, Move, Space};
use crate::packing::pose::Pose;
use crate::search::cpu::{AnyCpu, Cpu};

/// The most empty cells in an ending: one bit each.
pub const MAX_CELLS: usize = Cells::BITS as usize;

/// The slack of a [shortlist](Ending::shortlist) that nearly always has the best move.
pub const SLACK: u32 = 2;

/// A set of the cells that were empty when the ending began.
pub type Cells = u128;

/// A move, with the cells that it covers as bits.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The cells.
    pub cells: Cells,
    /// The cells beside them.
    rim: Cells,
    // The move is kept in parts because lists of these are copied at every node.
    at: u32,
    pose: Pose,
    piece: Piece,
}

impl Choice {
    /// The move.
    #[inline]
    pub fn mv(self) -> Move {
        Move {
            pose: self.pose,
            at: self.at as At,
        }
    }
}

/// Some cells, and every move within them.
#[derive(Clone)]
pub struct Room {
    /// The cells that a move covers.
    pub cells: Cells,
    /// The moves, piece by piece, as indices for [`Ending::choice`].
    pub choices: Range<usize>,
}

/// A space of at most [`MAX_CELLS`] cells, in which moves are made and taken back.
pub struct Ending<'a> {
    /// The empty cells. Whoever changes them puts them back.
    pub space: &'a mut Space,
    network: &'a Network,
    cpu: AnyCpu,
    cells: Vec<At>,
    /// The cells that are dark on a chequerboard.
    dark: Cells,
    starts: Vec<At>,
    /// The moves of each room that is open, the innermost last.
    choices: Vec<Choice>,
}

impl<'a> Ending<'a> {
    /// The ending of a space with these empty cells, and the room that they make.
    pub fn new(space: &'a mut Space, mut cells: Vec<At>, network: &'a Network) -> (Self, Room) {
        cells.sort_unstable();
        let bit = |cell| -> Cells { cells.binary_search(&cell).map_or(0, |index| 1 << index) };
        let beside = |&cell: &At| space.beside(cell).into_iter().map(bit).sum();
        let beside: Vec<Cells> = cells.iter().map(beside).collect();
        let mut choices = Vec::new();
        for pose in Pose::all() {
            for mv in cells
                .iter()
                .filter_map(|&cell| space.covering(cell, pose, 0))
            {
                let (cells, near) =
                    space
                        .cells(mv)
                        .into_iter()
                        .fold((0, 0), |(own, near), cell| {
                            (
                                own | bit(cell),
                                near | beside[bit(cell).trailing_zeros() as usize],
                            )
                        });
                choices.push(Choice {
                    cells,
                    rim: near & !cells,
                    at: mv.at as u32,
                    pose,
                    piece: pose.piece(),
                });
            }
        }
        let room = Room {
            cells: cells.iter().copied().map(bit).sum(),
            choices: 0..choices.len(),
        };
        let dark = cells.iter().copied().filter(|&cell| space.is_dark(cell));
        let ending = Self {
            network,
            cpu: AnyCpu::best(),
            dark: dark.map(bit).sum(),
            starts: space.around(&cells),
            space,
            cells,
            choices,
        };
        (ending, room)
    }

    /// One of a room's moves.
    #[inline]
    pub fn choice(&self, index: usize) -> Choice {
        self.choices[index]
    }

    /// The moves of one piece in a room.
    pub fn of_piece(&self, room: &Room, piece: Piece) -> Range<usize> {
        let (list, start) = (&self.choices[room.choices.clone()], room.choices.start);
        let from = list.partition_point(|choice| choice.piece < piece);
        start + from..start + list.partition_point(|choice| choice.piece <= piece)
    }

    /// The pieces that fit in some of a room's cells, a bit each.
    pub fn fitting(&self, room: &Room, cells: Cells) -> u8 {
        let mut pieces = 0;
        for choice in &self.choices[room.choices.clone()] {
            pieces |= u8::from(choice.cells & !cells == 0) << choice.piece as u8;
        }
        pieces
    }

    /// Opens the room that some of another's cells make.
    pub fn open(&mut self, outer: &Room, cells: Cells) -> Room {
        let start = self.choices.len();
        self.choices.extend_from_within(outer.choices.clone());
        let (mut end, mut live) = (start, 0);
        // Whether a move still fits cannot be predicted, so nothing branches on it.
        for index in outer.choices.clone() {
            let choice = self.choices[index];
            let fits = choice.cells & !cells == 0;
            self.choices[end] = choice;
            end += usize::from(fits);
            live |= choice.cells * Cells::from(fits);
        }
        self.choices.truncate(end);
        Room {
            cells: live,
            choices: start..end,
        }
    }

    /// Closes the room that was opened last.
    pub fn close(&mut self, room: Room) {
        self.choices.truncate(room.choices.start);
    }

    /// Fills some cells of the space, or empties them again.
    pub fn flip_cells(&mut self, mut cells: Cells) {
        while cells != 0 {
            self.space
                .flip_cell(self.cells[cells.trailing_zeros() as usize]);
            cells &= cells - 1;
        }
    }

    /// The space's patterns that have an empty cell.
    #[inline(always)]
    pub fn patterns(&self) -> impl Iterator<Item = u16> {
        let patterns = self.starts.iter().map(|&at| self.space.pattern(at));
        patterns.filter(|&pattern| pattern != 0)
    }

    /// What the network is told about these cells.
    #[inline(always)]
    pub fn census(&self, cells: Cells) -> Census {
        let (free, dark) = (cells.count_ones(), (cells & self.dark).count_ones());
        Census {
            free: free as usize,
            excess: free.abs_diff(2 * dark) as usize,
        }
    }

    /// The network's sums for the space.
    pub fn sums(&self) -> Sums {
        self.cpu.vectorize(
            #[inline(always)]
            || {
                let mut sums = [0; FEATURES];
                for pattern in self.patterns() {
                    self.network.replace(&mut sums, 0, pattern);
                }
                sums
            },
        )
    }

    /// A piece's snug moves, each with the network's estimate of what it leaves, best first. A move
    /// is snug if it has at most `slack` more empty cells beside it than the snuggest has. The space
    /// must be the room's cells, and have these sums.
    pub fn shortlist(
        &self,
        room: &Room,
        piece: Piece,
        sums: &Sums,
        slack: u32,
    ) -> Vec<(Choice, i32)> {
        let choices = &self.choices[self.of_piece(room, piece)];
        let mut list = Vec::with_capacity(16);
        self.cpu.vectorize(
            #[inline(always)]
            || {
                let mut least = Cells::BITS;
                for choice in choices {
                    least = least.min((choice.rim & room.cells).count_ones());
                }
                for &choice in choices {
                    if (choice.rim & room.cells).count_ones() <= least + slack {
                        list.push((choice, self.estimate(room, choice, *sums)));
                    }
                }
            },
        );
        list.sort_by_key(|&(_, value)| -value);
        list
    }

    #[inline(always)]
    fn estimate(&self, room: &Room, choice: Choice, mut sums: Sums) -> i32 {
        for (before, after) in self.space.changes(choice.mv()) {
            self.network.replace(&mut sums, before, after);
        }
        self.network
            .estimate(&sums, self.census(room.cells ^ choice.cells))
    }
}
