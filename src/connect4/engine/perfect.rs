//! The player that never errs.

use super::{
    levels::deepen,
    lookahead::Lookahead,
    root::{self, Candidate},
    solver::Solver,
};
use crate::{
    connect4::{Column, Connect4},
    game::{Choice, Game, Player, PlayerError, Resources, Score, Turn},
    search::Budget,
    stop::Stop,
};

/// The share of a time budget that goes to solving. If that fails, the rest goes to an estimate.
const SOLVING_SHARE: f64 = 0.8;
const ESTIMATE_TABLE_BYTES: usize = 1 << 20;
const ESTIMATE_DEPTH: u32 = 20;

/// Wins as soon as it can, and loses as late as it can. Short of time, it plays by an estimate.
pub struct Perfect {
    resources: Resources,
    solver: Option<Solver>,
}

impl Perfect {
    /// A player that has not made its table yet.
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            solver: None,
        }
    }
}

impl Player<Connect4> for Perfect {
    fn choose(&mut self, turn: &Turn<Connect4>) -> Result<Choice<Column>, PlayerError> {
        let whole = Budget::until(turn.stop).with_time(turn.budget);
        let solving = whole.with_time(turn.budget.map(|time| time.mul_f64(SOLVING_SHARE)));
        let game = turn.record.position();
        if game.outcome().is_some() {
            return Err(PlayerError::GameOver);
        }
        let solver = match &mut self.solver {
            Some(solver) if solver.size() == game.size() => solver,
            slot => slot.insert(
                Solver::new(game.size(), self.resources)
                    .map_err(|error| PlayerError::Unable(error.to_string()))?,
            ),
        };
        let before = solver.nodes;
        let (mut candidates, best) = solve_moves(solver, game, solving);
        let mut nodes = 1 + solver.nodes - before;
        let (mv, score, depth) = match best.map(|best| &candidates[best]) {
            Some(best) => (best.column, best.score(), game.empty_cells() as u32),
            None if turn.budget.is_none() => return Err(PlayerError::Stopped),
            None => {
                // What has been proved so far rules some moves out.
                let hope = root::overall(&candidates);
                candidates.retain(|mv| mv.bounds.upper >= hope.lower.max(hope.upper.min(0)));
                let mut lookahead = Lookahead::new(ESTIMATE_TABLE_BYTES);
                let depth = deepen(
                    &mut lookahead.on(game, whole),
                    &mut candidates,
                    ESTIMATE_DEPTH,
                    0,
                );
                nodes += lookahead.nodes;
                let best = candidates.iter().rev().max_by_key(|mv| mv.merit());
                let best = best.ok_or(PlayerError::GameOver)?;
                (best.column, Score::Estimate(best.score().value()), depth)
            }
        };
        Ok(Choice {
            mv,
            score: Some(score),
            nodes,
            depth,
            line: vec![mv],
        })
    }
}

/// The moves of an unfinished `game` from the centre outward, and which is the first of the best;
/// `None` if stopped.
///
/// So the choice does not change with the table, the threads or the book, and a book can be made
/// to hold this player's own games.
pub fn best_move(
    solver: &mut Solver,
    game: &Connect4,
    stop: &Stop,
) -> Option<(Vec<Candidate>, usize)> {
    let (candidates, best) = solve_moves(solver, game, Budget::until(stop));
    Some((candidates, best?))
}

/// As [`best_move`], but what is known of the moves is kept even when the search is cut short.
fn solve_moves(
    solver: &mut Solver,
    game: &Connect4,
    budget: Budget,
) -> (Vec<Candidate>, Option<usize>) {
    let mut candidates = Candidate::all(game, |game| solver.known(game));
    let order = solver.promising_moves(game);
    candidates.sort_by_key(|mv| {
        order
            .iter()
            .position(|&col| col == mv.column.index())
            .unwrap_or(usize::MAX)
    });
    let (floor, near) = (solver.known(game).lower, solver.near_draw());
    let prove = &mut |child: &Connect4, target| solver.prove(child, target, budget);
    let best = root::prove_best(&mut candidates, floor, near, prove).and_then(|()| {
        let score = root::overall(&candidates).lower;
        let legal = game.legal_moves();
        candidates.sort_by_key(|mv| legal.iter().position(|&column| column == mv.column));
        for (index, mv) in candidates.iter_mut().enumerate() {
            if mv.reaches(score, prove)? {
                return Some(index);
            }
        }
        None
    });
    (candidates, best)
}
