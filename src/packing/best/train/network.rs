//! Learns the network. The built-in weights pack each board until the network can judge it.
//!
//! Each space that is met becomes a sample. Its target is the mean, over the seven pieces, of the
//! estimate after that piece's best place, or the exact value if the space is small.

use std::collections::VecDeque;

use super::fit::{Learner, Sample};
use crate::packing::best::ending::{Choice, Ending, MAX_CELLS, Room, SLACK};
use crate::packing::best::lookahead::{EXACT, exact_value};
use crate::packing::evaluation::frontier::Frontier;
use crate::packing::evaluation::network::{Network, ROWS};
use crate::packing::evaluation::weights::{LEARNED, PIECE};
use crate::packing::sequence::random_piece;
use crate::packing::{Board, Cell, Piece};
use crate::search::cpu::AnyCpu;
use crate::seed::SeededRng;

/// The boards packed between two copies of the learner into the network that chooses the places.
const ROUND: usize = 40;

/// The samples in one step.
const BATCH: usize = 1024;

/// How often a sample is learned from, on average.
const USES: usize = 5;

/// The size of a step at the start.
const RATE: f32 = 0.01;

/// The most samples that are kept.
const MEMORY: usize = 1_000_000;

/// The games that make samples.
struct Practice {
    rng: SeededRng,
    samples: VecDeque<Sample>,
}

impl Practice {
    fn pack_one(&mut self, network: &Network) {
        let mut frontier = Frontier::new(&practice_board(&mut self.rng));
        while frontier.space.free() > MAX_CELLS {
            match frontier.tidiest(random_piece(&mut self.rng), &LEARNED) {
                Some((spot, _)) => frontier.put(spot),
                None => return,
            }
        }
        let cells = frontier.cells();
        let (mut ending, room) = Ending::new(&mut frontier.space, cells, network);
        self.play_on(&mut ending, &room);
    }

    /// Takes samples from some of the spaces that follow a room, and returns its value.
    fn play_on(&mut self, ending: &mut Ending, room: &Room) -> i32 {
        if room.cells.count_ones() as usize <= EXACT {
            return exact_value(ending, room);
        }
        let sums = ending.sums();
        let lists = Piece::ALL.map(|piece| ending.shortlist(room, piece, &sums, SLACK));
        // Some spaces are also played on from a second, less careful move, so that worse ones are
        // learned too. The last pieces, which matter most and cost least, then give most samples.
        let free = ending.space.free();
        let branches = 1 + usize::from(self.rng.below(2 + free / 8) == 0);
        for noise in [PIECE / 4, 4 * PIECE].into_iter().take(branches) {
            let list = &lists[random_piece(&mut self.rng) as usize];
            let noisy =
                |entry: &&(Choice, i32)| entry.1 + self.rng.below(noise as usize / free) as i32;
            if let Some(&(choice, _)) = list.iter().max_by_key(noisy) {
                self.sample(ending, room, choice);
            }
        }
        let best = |list: &Vec<(Choice, i32)>| list.first().map_or(0, |top| PIECE + top.1);
        lists.iter().map(best).sum::<i32>() / 7
    }

    fn sample(&mut self, ending: &mut Ending, outer: &Room, choice: Choice) {
        ending.space.flip(choice.mv());
        // A place is scored before the cells that it cuts off are sealed.
        let cells = outer.cells ^ choice.cells;
        let row = |pattern| ROWS.of[usize::from(pattern)];
        let (rows, census) = (ending.patterns().map(row).collect(), ending.census(cells));
        let room = ending.open(outer, cells);
        ending.flip_cells(cells ^ room.cells);
        let value = self.play_on(ending, &room);
        ending.flip_cells(cells ^ room.cells);
        ending.close(room);
        ending.space.flip(choice.mv());
        self.samples.push_back(Sample {
            rows,
            census,
            target: value as f32 / PIECE as f32 - census.free as f32 / 4.0,
        });
    }
}

/// Mostly boards that end in an open corner and could be filled, but also narrow and cluttered ones.
fn practice_board(rng: &mut SeededRng) -> Board {
    let (rows, cols) = match rng.below(16) {
        0 => (8 + rng.below(24), 2 + rng.below(4)),
        1..5 => (5 + rng.below(6), 5 + rng.below(6)),
        5..7 => (10 + rng.below(6), 10 + rng.below(6)),
        _ => (10 + rng.below(11), 10),
    };
    let clutter = if rng.below(12) == 0 { rng.below(20) } else { 0 };
    let spare = if rng.below(10) == 0 {
        rng.below(4)
    } else {
        rows * cols % 4
    };
    let mut is_blocked = |index| index < spare || rng.below(100) < clutter;
    let blocked: Vec<bool> = (0..rows * cols).map(&mut is_blocked).collect();
    Board::from_fn(rows, cols, |row, col| {
        if blocked[row * cols + col] {
            Cell::Blocked
        } else {
            Cell::Empty
        }
    })
}

/// Packs `boards` practice boards and returns the network's file. It reports the boards done so far.
pub fn train_network(boards: usize, seed: u64, mut progress: impl FnMut(usize)) -> Vec<u8> {
    let (mut rng, cpu) = (SeededRng::stream(seed, 2), AnyCpu::best());
    let mut learner = Learner::new(&mut rng);
    let mut practice = Practice {
        rng: SeededRng::stream(seed, 3),
        samples: VecDeque::new(),
    };
    for done in (0..boards).step_by(ROUND) {
        let network = Network::from_bytes(&learner.to_bytes()).expect("it was just written");
        let before = practice.samples.len();
        (done..boards.min(done + ROUND)).for_each(|_| practice.pack_one(&network));
        let samples = &mut practice.samples;
        let fresh = samples.len() - before;
        // Early targets soon go stale, so the memory grows slowly.
        samples.drain(..samples.len() - (before + fresh.div_ceil(8)).max(fresh).min(MEMORY));
        let left = 1.0 - done as f32 / boards as f32;
        let rate = RATE * left * left.sqrt();
        for _ in 0..(USES * fresh).div_ceil(BATCH) {
            let draw = |_| &samples[rng.below(samples.len())];
            learner.learn(&(0..BATCH).map(draw).collect::<Vec<_>>(), rate, cpu);
        }
        progress(boards.min(done + ROUND));
    }
    learner.to_bytes()
}
