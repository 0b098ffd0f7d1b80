//! Expectimax over the last pieces: the best place for each piece, averaged over the seven.
//!
//! A search has an allowance of spaces to examine. Each space shares out what it was given among
//! the places whose estimates are near the best, so close decisions are followed furthest. From
//! [`EXACT`] cells down, every place is followed to the end.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::ending::{Cells, Choice, Ending, Room, SLACK};
use crate::packing::Piece;
use crate::packing::evaluation::network::Sums;
use crate::packing::evaluation::weights::PIECE;

/// With at most this many empty cells, nothing is estimated.
pub const EXACT: usize = 12;

/// How far and wide to look.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// About how many spaces may be examined.
    pub spaces: u32,
    /// How many places are followed for a piece that is known, whatever the allowance.
    pub known_width: usize,
    /// A place whose estimate is this far below the best one's is not followed.
    pub margin: i32,
    /// Whether to allow for the new piece that the preview will show after each move. That makes
    /// each ply seven times as costly.
    pub reveal: bool,
}

/// The pieces that are known to come: three bits each, the next one lowest, under a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Queue(u32);

impl Queue {
    const EMPTY: Self = Self(1);

    fn len(self) -> usize {
        self.0.ilog2() as usize / 3
    }

    fn then(self, piece: Piece) -> Self {
        let top = self.0.ilog2();
        Self(self.0 ^ 1 << top | (8 | piece as u32) << top)
    }

    fn split(self) -> Option<(Piece, Self)> {
        (self != Self::EMPTY).then(|| (Piece::ALL[self.0 as usize & 7], Self(self.0 >> 3)))
    }
}

/// The keys are few and ours, so one multiplication mixes them well enough.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 ^= self.0 >> 32;
    }

    fn write_u128(&mut self, words: u128) {
        self.write_u64(words as u64);
        self.write_u64((words >> 64) as u64);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The value of a room of at most [`EXACT`] cells, before the next piece is known.
pub fn exact_value(ending: &mut Ending, room: &Room) -> i32 {
    Lookahead::new(ending, Effort::default()).expect(room, room.cells, Queue::EMPTY, 0)
}

/// One search. Values are the pieces still to be placed on average, in units of [`PIECE`].
pub struct Lookahead<'a, 'b> {
    ending: &'a mut Ending<'b>,
    effort: Effort,
    /// Each value that was found, with the allowance that found it.
    values: HashMap<(Cells, Queue), (i32, u32), BuildHasherDefault<QuickHasher>>,
    /// How many spaces have been examined.
    spent: u32,
}

impl<'a, 'b> Lookahead<'a, 'b> {
    /// A search of an ending.
    pub fn new(ending: &'a mut Ending<'b>, effort: Effort) -> Self {
        Self {
            ending,
            effort,
            values: HashMap::default(),
            spent: 0,
        }
    }

    /// The best place for a piece in the ending's first room, if it fits.
    pub fn choose(&mut self, room: &Room, piece: Piece, coming: &[Piece]) -> Option<Choice> {
        let queue = coming
            .iter()
            .fold(Queue::EMPTY, |queue, &piece| queue.then(piece));
        if room.cells.count_ones() as usize <= EXACT + 4 {
            let choices = self.ending.of_piece(room, piece);
            return choices
                .min_by_key(|&index| -self.follow(room, self.ending.choice(index), queue, 0))
                .map(|index| self.ending.choice(index));
        }
        let mut list = self
            .ending
            .shortlist(room, piece, &self.ending.sums(), SLACK + 1);
        if queue != Queue::EMPTY {
            list.truncate(self.effort.known_width + 2);
            for (choice, value) in &mut list {
                *value = self.follow(room, *choice, queue, 0);
            }
            list.sort_by_key(|&(_, value)| -value);
        }
        // Each round looks further, and shares by what the last one found.
        let mut allowance = self.effort.spaces >> 6;
        while self.spent < self.effort.spaces / 2 && allowance < 64 * self.effort.spaces {
            let margin = self.effort.margin * 3 / 2;
            if list
                .get(1)
                .is_none_or(|second| second.1 + margin <= list[0].1)
            {
                break;
            }
            self.share(room, &mut list, queue, allowance, margin);
            list.sort_by_key(|&(_, value)| -value);
            allowance = 3 * allowance + 1;
        }
        list.first().map(|&(choice, _)| choice)
    }

    /// Shares an allowance among places, best first, and replaces the values of those it follows.
    fn share(
        &mut self,
        room: &Room,
        list: &mut [(Choice, i32)],
        queue: Queue,
        allowance: u32,
        margin: i32,
    ) {
        let floor = list.first().map_or(0, |top| top.1 - margin);
        let claim = |value: i32| (value - floor).max(0) as u64;
        let claims: u64 = list.iter().map(|&(_, value)| claim(value)).sum();
        for (choice, value) in list {
            let share = (u64::from(allowance) * claim(*value) / claims) as u32;
            if share > 0 {
                *value = self.follow(room, *choice, queue, share);
            }
        }
    }

    /// The value of what a move leaves.
    fn follow(&mut self, room: &Room, choice: Choice, queue: Queue, allowance: u32) -> i32 {
        let free = room.cells ^ choice.cells;
        let count = free.count_ones() as usize;
        // In a space that is searched exactly the patterns are not read, so they are not kept up.
        if count > EXACT {
            self.ending.space.flip(choice.mv());
        }
        let value = if self.effort.reveal && queue != Queue::EMPTY && queue.len() < count / 4 {
            let value = |piece| self.expect(room, free, queue.then(piece), allowance / 7);
            Piece::ALL.map(value).iter().sum::<i32>() / 7
        } else {
            self.expect(room, free, queue, allowance)
        };
        if count > EXACT {
            self.ending.space.flip(choice.mv());
        }
        value
    }

    /// The value of the cells `free` of a room.
    fn expect(&mut self, outer: &Room, free: Cells, queue: Queue, allowance: u32) -> i32 {
        if free.count_ones() < 8 {
            let pieces = self.ending.fitting(outer, free);
            return match queue.split() {
                Some((piece, _)) => PIECE * i32::from(pieces >> piece as u8 & 1),
                None => PIECE * pieces.count_ones() as i32 / 7,
            };
        }
        match self.values.get(&(free, queue)) {
            Some(&(value, had)) if had >= allowance / 2 + allowance % 2 => return value,
            _ => {}
        }
        let room = self.ending.open(outer, free);
        let estimated = room.cells.count_ones() as usize > EXACT;
        let dead = if estimated { free ^ room.cells } else { 0 };
        self.ending.flip_cells(dead);
        let sums = estimated.then(|| self.ending.sums());
        self.spent += u32::from(room.cells.count_ones() > 8);
        let mut best = |piece, queue, allowance| match &sums {
            Some(sums) => self.best_estimated(&room, piece, queue, sums, allowance),
            None => self.best_exactly(&room, piece, queue),
        };
        let value = match queue.split() {
            Some((piece, rest)) => best(piece, rest, allowance),
            None => {
                let value = |piece| best(piece, queue, allowance.saturating_sub(1) / 7);
                Piece::ALL.map(value).iter().sum::<i32>() / 7
            }
        };
        self.ending.flip_cells(dead);
        self.ending.close(room);
        let had = if estimated { allowance } else { u32::MAX };
        self.values.insert((free, queue), (value, had));
        value
    }

    /// The value of a piece's best place, itself included, from following every place.
    fn best_exactly(&mut self, room: &Room, piece: Piece, queue: Queue) -> i32 {
        let most = room.cells.count_ones() as i32 / 4 * PIECE;
        let mut best = 0;
        for index in self.ending.of_piece(room, piece) {
            best = best.max(PIECE + self.follow(room, self.ending.choice(index), queue, 0));
            if best == most {
                break;
            }
        }
        best
    }

    /// The value of a piece's best place, itself included, from following the promising ones.
    fn best_estimated(
        &mut self,
        room: &Room,
        piece: Piece,
        queue: Queue,
        sums: &Sums,
        allowance: u32,
    ) -> i32 {
        let mut list = self.ending.shortlist(room, piece, sums, SLACK);
        if queue == Queue::EMPTY {
            self.share(room, &mut list, queue, allowance, self.effort.margin);
        } else {
            // The estimates know nothing of the preview, so they cannot be set against values that do.
            list.truncate(self.effort.known_width);
            let share = allowance / self.effort.known_width as u32;
            for (choice, value) in &mut list {
                *value = self.follow(room, *choice, queue, share);
            }
        }
        list.iter()
            .map(|&(_, value)| PIECE + value)
            .max()
            .unwrap_or(0)
    }
}
