//! Chooses among moves that are equally good when the game cannot be won by force: the one after
//! which an opponent who sees only a few plies is likeliest to go wrong.

use super::{
    lookahead::{INFINITY, Lookahead, score_of_value},
    root::{self, Candidate},
    solver::Solver,
};
use crate::{
    connect4::{Column, Connect4},
    game::Game,
    search::Budget,
};

/// The plies that the imagined opponent sees.
const SIGHT: u32 = 4;
/// A reply that looks this much worse, in the evaluation's unit, is chosen 1/e times as often.
const SPREAD: f32 = 40.0;
/// Play that is less likely than this is not followed.
const LEAST_CHANCE: f32 = 0.02;
/// The most nodes for one choice, which is about a tenth of a second.
const MOST_NODES: u64 = 1_000_000;
const TABLE_BYTES: usize = 1 << 20;

/// The search for one such move. It values a position by its *prospect*: the points that we can
/// expect from it, with 1 for a win and a half for a draw.
pub struct Traps<'a> {
    solver: &'a mut Solver,
    /// Has a table of its own, since deeper results would let the opponent see too far.
    opponent: Lookahead,
    budget: Budget<'a>,
    solver_nodes_before: u64,
    /// Whether the last round stopped short of the end of some line, so that a deeper one may differ.
    was_cut: bool,
}

impl<'a> Traps<'a> {
    /// A choice that is given up when `budget` is interrupted.
    pub fn new(solver: &'a mut Solver, budget: Budget<'a>) -> Self {
        Self {
            solver_nodes_before: solver.nodes,
            solver,
            opponent: Lookahead::new(TABLE_BYTES),
            budget,
            was_cut: true,
        }
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.solver.nodes - self.solver_nodes_before + self.opponent.nodes
    }

    /// The most promising of the best `moves`, whose score must be proved; `None` if there is no
    /// choice to make, or no time for it. What is proved on the way is added to their bounds.
    pub fn choose(&mut self, moves: &mut [Candidate]) -> Option<Column> {
        let score = root::overall(moves).exact().filter(|&score| score <= 0)?;
        let best = self.reaching(moves, score).filter(|best| best.len() > 1)?;
        let mut choice = None;
        for rounds in 0.. {
            if !std::mem::take(&mut self.was_cut) {
                break;
            }
            match self.most_promising(&best, score, rounds, 1.0) {
                Some((column, _)) => choice = Some(column),
                None => break,
            }
        }
        choice
    }

    fn reaching<'m>(
        &mut self,
        moves: &'m mut [Candidate],
        score: i32,
    ) -> Option<Vec<&'m Candidate>> {
        let mut best = Vec::new();
        for mv in moves {
            if mv.reaches(score, &mut |child, target| self.prove(child, target))? {
                best.push(&*mv);
            }
        }
        Some(best)
    }

    /// The first of the moves with the highest prospect. All of them have this `score`.
    fn most_promising(
        &mut self,
        moves: &[&Candidate],
        score: i32,
        rounds: u32,
        chance: f32,
    ) -> Option<(Column, f32)> {
        let mut best: Option<(Column, f32)> = None;
        for mv in moves {
            let prospect = self.after_reply(&mv.child, score, rounds, chance)?;
            if best.is_none_or(|(_, highest)| prospect > highest) {
                best = Some((mv.column, prospect));
            }
        }
        best
    }

    /// Our prospect with the opponent to move, who by perfect play would hold us to `score`.
    fn after_reply(
        &mut self,
        game: &Connect4,
        score: i32,
        rounds: u32,
        chance: f32,
    ) -> Option<f32> {
        let mut prospect = point(score);
        for (reply, share) in self.likely_replies(game)? {
            if chance * share >= LEAST_CHANCE {
                let found = self.with_move(&game.after(reply), rounds, chance * share)?;
                prospect += share * (found - point(score));
            }
        }
        Some(prospect)
    }

    /// Our prospect with the move, in a game that is not over.
    fn with_move(&mut self, game: &Connect4, rounds: u32, chance: f32) -> Option<f32> {
        let mut moves = Candidate::all(game, |game| self.solver.known(game));
        let (floor, near) = (self.solver.known(game).lower, self.solver.near_draw());
        let prove = &mut |child: &Connect4, target| self.prove(child, target);
        if root::any_reaches(&mut moves, 1, prove)? {
            return Some(point(1));
        }
        if rounds == 0 {
            let can_draw = root::any_reaches(&mut moves, 0, prove)?;
            self.was_cut = true;
            return Some(point(if can_draw { 0 } else { -1 }));
        }
        root::prove_best(&mut moves, floor, near, prove)?;
        let score = root::overall(&moves).lower;
        let best = self.reaching(&mut moves, score)?;
        let (_, prospect) = self.most_promising(&best, score, rounds - 1, chance)?;
        Some(prospect)
    }

    /// Each reply with its chance; nothing if the opponent can see how the game ends.
    fn likely_replies(&mut self, game: &Connect4) -> Option<Vec<(Column, f32)>> {
        if self.nodes() >= MOST_NODES || self.budget.is_interrupted() {
            return None;
        }
        let replies = game.legal_moves();
        if replies.iter().any(|&mv| game.after(mv).outcome().is_some()) {
            return Some(Vec::new());
        }
        let mut search = self.opponent.on(game, self.budget);
        let value_of = |mv: &Column| search.value_of(mv.index(), SIGHT, -INFINITY);
        let values: Vec<i32> = replies.iter().map(value_of).collect::<Option<_>>()?;
        let Some(&top) = (values.iter().max()).filter(|&&top| score_of_value(top).is_none()) else {
            return Some(Vec::new());
        };
        let weight = |value: &i32| ((value - top) as f32 / SPREAD).exp();
        let total: f32 = values.iter().map(weight).sum();
        let shares = values.iter().map(|value| weight(value) / total);
        Some(replies.into_iter().zip(shares).collect())
    }

    fn prove(&mut self, game: &Connect4, target: i32) -> Option<i32> {
        let left = MOST_NODES.checked_sub(self.nodes())?;
        self.solver
            .prove(game, target, self.budget.with_nodes(left))
    }
}

/// The share of the game's point that a score brings.
fn point(score: i32) -> f32 {
    (score.signum() + 1) as f32 / 2.0
}
