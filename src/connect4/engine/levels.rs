//! The levels. Each looks only so far ahead and judges positions only so well, so it errs as people
//! do: it walks into threats that lie too deep for it, and never plays a move that it sees is lost.

use super::{
    analysis::Connect4Engine,
    lookahead::{INFINITY, Lookahead, Search, WIN, score_of_value},
    root::{self, Candidate},
    solver::Bounds,
};
use crate::{
    connect4::{Column, Connect4},
    game::{Choice, Engine, Game, Limits, Player, PlayerError, Resources, Score, Side, Turn},
    search::Budget,
    seed::SeededRng,
};

/// How long the top level thinks, in milliseconds.
const TOP_MILLIS: u64 = 950;
/// No level below the top searches more nodes than this, however wide the board.
const MOST_NODES: u64 = 1_500_000;

/// What one of the levels below the top can see.
#[derive(Clone, Copy)]
struct Sight {
    /// The plies searched; 0 for a beginner, who does not ask what a move allows.
    depth: u32,
    /// The most by which it misjudges a move, in the evaluation's unit.
    blur: i32,
    /// The chances that a beginner notices a straight three and a diagonal three of the opponent's.
    notices: (f64, f64),
}

const fn beginner(blur: i32, notices: (f64, f64)) -> Sight {
    Sight {
        depth: 0,
        blur,
        notices,
    }
}

const fn searcher(depth: u32, blur: i32) -> Sight {
    Sight {
        depth,
        blur,
        notices: (1.0, 1.0),
    }
}

const SIGHTS: [Sight; 9] = [
    beginner(260, (0.75, 0.3)),
    beginner(200, (1.0, 0.7)),
    searcher(1, 260),
    searcher(2, 200),
    searcher(3, 140),
    searcher(4, 90),
    searcher(6, 60),
    searcher(8, 30),
    searcher(12, 6),
];

/// The player of `level`, from 1 to 10.
pub fn player(level: u8, seed: u64, resources: Resources) -> Box<dyn Player<Connect4>> {
    match SIGHTS.get(usize::from(level.max(1)) - 1) {
        Some(&sight) => Box::new(Level { sight, seed }),
        None => Box::new(TopLevel(Connect4Engine::new(resources))),
    }
}

struct TopLevel(Connect4Engine);

impl Player<Connect4> for TopLevel {
    fn choose(&mut self, turn: &Turn<Connect4>) -> Result<Choice<Column>, PlayerError> {
        let (record, stop, report) = (turn.record, turn.stop, &mut |choice: &Choice<_>| {
            (turn.report)(choice)
        });
        self.0
            .search(
                record.position(),
                turn.limit(Limits::millis(TOP_MILLIS)),
                stop,
                report,
            )
            .ok_or(PlayerError::GameOver)
    }
}

struct Level {
    sight: Sight,
    seed: u64,
}

impl Player<Connect4> for Level {
    fn choose(&mut self, turn: &Turn<Connect4>) -> Result<Choice<Column>, PlayerError> {
        let (record, budget) = (turn.record, Budget::until(turn.stop).with_time(turn.budget));
        let game = record.position();
        // Each turn has its own stream and its own table, so a seed repeats a game after an undo too.
        let mut rng = SeededRng::stream(self.seed, record.moves().len() as u64);
        let mut candidates = Candidate::all(game, Bounds::at_sight);
        let mut lookahead = Lookahead::new(1 << (12 + self.sight.depth));
        let depth = if self.sight.depth == 0 {
            self.glance(game, &mut candidates, &mut lookahead, &mut rng)
        } else {
            let Sight { depth, blur, .. } = self.sight;
            deepen(
                &mut lookahead.on(game, budget.with_nodes(MOST_NODES)),
                &mut candidates,
                depth,
                2 * blur,
            )
        };
        let blur = |mv: &Candidate, rng: &mut SeededRng| {
            let error =
                rng.below(self.sight.blur as usize + 1) + rng.below(self.sight.blur as usize + 1);
            if score_of_value(mv.value).is_some() {
                0
            } else {
                error as i32 - self.sight.blur
            }
        };
        // Of equal moves the last is kept, so the centre comes last.
        let best = candidates
            .iter()
            .rev()
            .max_by_key(|mv| mv.value + blur(mv, &mut rng))
            .ok_or(PlayerError::GameOver)?;
        // The move's own score may be exact while another move's might still be higher.
        let score = match best.score() {
            Score::Exact(score) if root::overall(&candidates).exact() == Some(score) => {
                Score::Exact(score)
            }
            score => Score::Estimate(score.value()),
        };
        Ok(Choice {
            mv: best.column,
            score: Some(score),
            nodes: 1 + lookahead.nodes,
            depth,
            line: Vec::new(),
        })
    }
}

/// Values the moves by deepening searches, and returns the depth reached. The values are exact for the
/// moves within `margin` of the best.
pub(super) fn deepen(
    search: &mut Search,
    candidates: &mut [Candidate],
    deepest: u32,
    margin: i32,
) -> u32 {
    for depth in 1..=deepest {
        let mut best = -INFINITY;
        let mut value_of = |mv: &Candidate| {
            // A move that is further behind than the margin needs no exact value.
            let floor = (best - margin - 1).max(-INFINITY);
            let value = if mv.bounds.exact().is_some() {
                mv.value
            } else {
                search.value_of(mv.column.index(), depth, floor)?
            };
            best = best.max(value);
            Some(value)
        };
        let Some(values) = candidates
            .iter()
            .map(&mut value_of)
            .collect::<Option<Vec<_>>>()
        else {
            return depth - 1;
        };
        candidates
            .iter_mut()
            .zip(values)
            .for_each(|(mv, value)| mv.value = value);
        candidates.sort_by_key(|mv| -mv.value);
    }
    deepest
}

impl Level {
    /// Values the moves as a beginner does: win, block the threes that catch the eye, or build.
    fn glance(
        &self,
        game: &Connect4,
        candidates: &mut [Candidate],
        lookahead: &mut Lookahead,
        rng: &mut SeededRng,
    ) -> u32 {
        let opponent = !game.to_move();
        let threats = game.threats(opponent);
        let search = lookahead.on(game, Budget::UNLIMITED);
        for mv in candidates
            .iter_mut()
            .filter(|mv| mv.child.outcome().is_none())
        {
            let (col, level) = (mv.column.index(), game.height(mv.column.index()));
            let (straight, diagonal) = self.sight.notices;
            let chance = if makes_straight_four(game, opponent, col, level) {
                straight
            } else {
                diagonal
            };
            let blocks = threats[col] >> level & 1 == 1 && rng.fraction() < chance;
            mv.value = if blocks { WIN / 2 } else { search.promise(col) };
        }
        1
    }
}

/// Whether a coin of `side` in that cell makes four across or upright.
fn makes_straight_four(game: &Connect4, side: Side, col: usize, level: usize) -> bool {
    let is_own = |col: usize, level: usize| game.at(col, level) == Some(side);
    let left = (0..col).rev().take_while(|&col| is_own(col, level)).count();
    let right = (col + 1..game.size().cols)
        .take_while(|&col| is_own(col, level))
        .count();
    left + right >= 3
        || (0..level)
            .rev()
            .take_while(|&level| is_own(col, level))
            .count()
            >= 3
}
