//! Exact answers from each game's solver, without the estimates and traps of its playing engine.

use crate::{
    connect4::{
        Column, Connect4,
        engine::solver::{self as four, Goal as FourGoal},
    },
    game::{Game, Outcome, Resources},
    reversi::{
        Move, Reversi,
        engine::{Goal, Solver},
    },
    search::Budget,
    stop::Stop,
};

/// Knows the exact score of a position, for the side to move. It gives nothing if it is stopped first, or
/// if the position is beyond its solver.
pub trait Oracle<G: Game>: Send {
    /// The score, even of a finished game.
    fn score(&mut self, position: &G, stop: &Stop) -> Option<i32>;

    /// A best move and its score, unless the game is over.
    fn best(&mut self, position: &G, stop: &Stop) -> Option<(G::Move, i32)>;
}

impl Oracle<Reversi> for Solver {
    fn score(&mut self, position: &Reversi, stop: &Stop) -> Option<i32> {
        match position.outcome() {
            Some(_) => Some(position.final_score()),
            None => Some(self.best(position, stop)?.1),
        }
    }

    fn best(&mut self, position: &Reversi, stop: &Stop) -> Option<(Move, i32)> {
        let solution = self
            .solve(position, Goal::Score, Budget::until(stop), &|_| {})
            .ok()??;
        Some((*solution.line.first()?, solution.score))
    }
}

/// The Connect Four solver, made for whichever size is asked about.
pub struct Connect4Oracle {
    resources: Resources,
    solver: Option<four::Solver>,
}

impl Connect4Oracle {
    /// An oracle that has made no table yet.
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            solver: None,
        }
    }
}

impl Oracle<Connect4> for Connect4Oracle {
    fn score(&mut self, position: &Connect4, stop: &Stop) -> Option<i32> {
        match position.outcome() {
            Some(Outcome::Draw) => return Some(0),
            Some(Outcome::Win(_)) => return Some(-position.score_of_win_in(0)),
            None => {}
        }
        let solver = match &mut self.solver {
            Some(solver) if solver.size() == position.size() => solver,
            slot => slot.insert(four::Solver::new(position.size(), self.resources).ok()?),
        };
        let bounds = solver.solve(
            position,
            FourGoal::Score,
            Budget::until(stop),
            &mut |_, _| {},
        );
        FourGoal::Score.answer(bounds)
    }

    fn best(&mut self, position: &Connect4, stop: &Stop) -> Option<(Column, i32)> {
        let score = self.score(position, stop)?;
        let mut moves = position.legal_moves().into_iter();
        let best = moves.find(|&mv| self.score(&position.after(mv), stop) == Some(-score))?;
        Some((best, score))
    }
}
