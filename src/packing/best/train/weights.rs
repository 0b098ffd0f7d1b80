//! Learns the weights from nothing, by packing small boards.
//!
//! Each space that is met is moved toward the mean, over the seven pieces, of the estimate after
//! that piece's best place. The smallest spaces are moved toward their exact value.

use crate::packing::best::ending::Ending;
use crate::packing::best::lookahead::{EXACT, exact_value};
use crate::packing::evaluation::frontier::Frontier;
use crate::packing::evaluation::network::NETWORK;
use crate::packing::evaluation::weights::{
    CLASSES, Classes, MAX_COUNT, PIECE, STAGES, Weights, border, stage,
};
use crate::packing::pose::Spot;
use crate::packing::sequence::random_piece;
use crate::packing::{Board, Cell, Piece};
use crate::seed::SeededRng;

/// The boards packed between two copies of the learner into the weights that choose the places.
const BATCH: usize = 200;

/// What the whole error of one space moves its estimate by, at the start.
const RATE: f32 = 0.12;

/// One place in this many is chosen with noise, so that worse spaces are learned too.
const EXPLORE_ONE_IN: usize = 8;

/// The parts of a pattern's weight. The shared and the small ones let rare patterns learn from
/// common ones.
struct Learner {
    offsets: Vec<f32>,
    shared: Vec<f32>,
    own: [Vec<f32>; STAGES],
    corners: [Vec<f32>; STAGES],
    /// For each class, the classes of its four 3×3 corners.
    corners_of: Vec<[usize; 4]>,
}

impl Learner {
    fn new() -> Self {
        let small = Classes::new(3);
        let corner =
            |pattern: u16| (pattern & 7 | pattern >> 1 & 0o70 | pattern >> 2 & 0o700) as usize;
        let corners_of =
            |&pattern: &u16| [0, 1, 4, 5].map(|shift| small.of[corner(pattern >> shift)].into());
        Self {
            offsets: vec![0.0; MAX_COUNT + 1],
            // A long border is bad: a start that spares the learner its worst games.
            shared: CLASSES
                .examples
                .iter()
                .map(|&pattern| -0.002 * border(pattern) as f32)
                .collect(),
            own: std::array::from_fn(|_| vec![0.0; CLASSES.examples.len()]),
            corners: std::array::from_fn(|_| vec![0.0; small.examples.len()]),
            corners_of: CLASSES.examples.iter().map(corners_of).collect(),
        }
    }

    fn weight(&self, stage: usize, class: usize) -> f32 {
        if class == 0 || class == self.shared.len() - 1 {
            // Wholly filled and wholly empty patterns say nothing of shape.
            return 0.0;
        }
        let corners: f32 = self.corners_of[class]
            .iter()
            .map(|&corner| self.corners[stage][corner])
            .sum();
        self.shared[class] + self.own[stage][class] + corners / 4.0
    }

    /// Moves the estimate of a space, in pieces beyond a quarter of its cells, toward a target.
    fn learn(&mut self, free: usize, classes: &[usize], target: f32, rate: f32) {
        let stage = stage(free);
        let estimate = self.offsets[free]
            + classes
                .iter()
                .map(|&class| self.weight(stage, class))
                .sum::<f32>();
        let error = rate * (target - estimate).clamp(-1.0, 1.0);
        let step = error / classes.len() as f32;
        self.offsets[free] += error / 8.0;
        for &class in classes {
            self.shared[class] += step / 4.0;
            self.own[stage][class] += step / 2.0;
            for corner in self.corners_of[class] {
                self.corners[stage][corner] += step / 32.0;
            }
        }
    }

    fn weights(&self) -> Weights {
        let classes = self.shared.len();
        let patterns =
            (0..STAGES * classes).map(|index| self.weight(index / classes, index % classes));
        let all = self.offsets.iter().copied().chain(patterns);
        Weights::new(
            all.map(|value| (value * PIECE as f32).round() as i16)
                .collect(),
        )
    }

    fn pack_one(&mut self, weights: &Weights, rate: f32, rng: &mut SeededRng) {
        let mut frontier = Frontier::new(&practice_board(rng));
        while frontier.space.free() > MAX_COUNT + 4 {
            let Some(spot) = choose(&mut frontier, weights, rng) else {
                return;
            };
            frontier.put(spot);
        }
        let cells = frontier.cells();
        let mut patterns = frontier.space.around(&cells);
        let mut classes = Vec::new();
        let mut free = frontier.space.free();
        loop {
            patterns.retain(|&at| frontier.space.pattern(at) != 0);
            let live = frontier.space.free();
            let value = if live <= EXACT {
                let cells = frontier.cells();
                let (mut ending, room) = Ending::new(&mut frontier.space, cells, &NETWORK);
                exact_value(&mut ending, &room)
            } else {
                let sum = PIECE
                    + weights.base(live - 4)
                    + frontier.space.sum(&patterns, weights.table(live - 4));
                let best = |piece| {
                    frontier
                        .tidiest(piece, weights)
                        .map_or(0, |(_, change)| sum + change)
                };
                Piece::ALL.map(best).iter().sum::<i32>() / 7
            };
            if !classes.is_empty() {
                self.learn(
                    free,
                    &classes,
                    value as f32 / PIECE as f32 - free as f32 / 4.0,
                    rate,
                );
            }
            let Some(spot) = choose(&mut frontier, weights, rng).filter(|_| live > EXACT) else {
                return;
            };
            // A place is scored before the cells that it cuts off are sealed.
            let mv = frontier.space.move_to(spot);
            frontier.space.flip(mv);
            free = frontier.space.free();
            let shaped = patterns
                .iter()
                .map(|&at| frontier.space.pattern(at))
                .filter(|&p| p != 0 && p != u16::MAX);
            classes = shaped
                .map(|pattern| CLASSES.of[usize::from(pattern)].into())
                .collect();
            frontier.space.seal_around(mv);
        }
    }
}

fn choose(frontier: &mut Frontier, weights: &Weights, rng: &mut SeededRng) -> Option<Spot> {
    let piece = random_piece(rng);
    let free = frontier.space.free();
    if free > 48 || rng.below(EXPLORE_ONE_IN) != 0 {
        return frontier.tidiest(piece, weights).map(|(spot, _)| spot);
    }
    let table = weights.table(free.saturating_sub(4));
    let mut scored = Vec::new();
    frontier.each_move(piece, |space, mv| {
        scored.push((
            space.spot(mv),
            space.change(mv, table) + rng.below(PIECE as usize / 4) as i32,
        ));
    });
    scored
        .into_iter()
        .max_by_key(|&(_, score)| score)
        .map(|(spot, _)| spot)
}

/// Mostly small boards, where the game is decided, and mostly ones that could be filled.
fn practice_board(rng: &mut SeededRng) -> Board {
    let (rows, cols) = match rng.below(32) {
        0..4 => (11 + rng.below(6), 10),
        4..10 => (8 + rng.below(3), 8 + rng.below(3)),
        _ => (5 + rng.below(3), 5 + rng.below(4)),
    };
    let blocked = if rng.below(8) == 0 {
        0
    } else {
        rows * cols % 4
    };
    Board::from_fn(rows, cols, |row, col| {
        if row == 0 && col < blocked {
            Cell::Blocked
        } else {
            Cell::Empty
        }
    })
}

/// Packs `boards` practice boards and returns the weights file. It reports the boards done so far.
pub fn train_weights(boards: usize, seed: u64, mut progress: impl FnMut(usize)) -> Vec<u8> {
    let (mut learner, mut rng) = (Learner::new(), SeededRng::stream(seed, 1));
    for done in (0..boards).step_by(BATCH) {
        let weights = learner.weights();
        let rate = RATE * (1.02 - done as f32 / boards as f32);
        for _ in done..boards.min(done + BATCH) {
            learner.pack_one(&weights, rate, &mut rng);
        }
        progress(boards.min(done + BATCH));
    }
    learner.weights().to_bytes()
}
