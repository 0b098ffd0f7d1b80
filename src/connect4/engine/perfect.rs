//! The player that never errs.

use super::{
    root::{self, Candidate},
    solver::Solver,
};
use crate::{
    connect4::{Column, Connect4},
    game::{Choice, Game, Player, PlayerError, Resources, Turn},
    search::Budget,
    stop::Stop,
};

/// Wins as soon as it can, and loses as late as it can.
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
    fn choose(
        &mut self,
        &Turn { record, stop, .. }: &Turn<Connect4>,
    ) -> Result<Choice<Column>, PlayerError> {
        let game = record.position();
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
        let (candidates, best) = best_move(solver, game, stop).ok_or(PlayerError::Stopped)?;
        let best = &candidates[best];
        Ok(Choice {
            mv: best.column,
            score: Some(best.score()),
            nodes: 1 + solver.nodes - before,
            depth: game.empty_cells() as u32,
            line: vec![best.column],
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
    let mut candidates = Candidate::all(game, |game| solver.known(game));
    let order = solver.promising_moves(game);
    candidates.sort_by_key(|mv| {
        order
            .iter()
            .position(|&col| col == mv.column.index())
            .unwrap_or(usize::MAX)
    });
    let (floor, near) = (solver.known(game).lower, solver.near_draw());
    let prove = &mut |child: &Connect4, target| solver.prove(child, target, Budget::until(stop));
    root::prove_best(&mut candidates, floor, near, prove)?;
    let score = root::overall(&candidates).lower;
    let legal = game.legal_moves();
    candidates.sort_by_key(|mv| legal.iter().position(|&column| column == mv.column));
    for index in 0..candidates.len() {
        if candidates[index].reaches(score, prove)? {
            return Some((candidates, index));
        }
    }
    None
}
