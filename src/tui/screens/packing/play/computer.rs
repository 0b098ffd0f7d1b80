//! What the computer does for someone who plays by hand: it hints, and plays the same pieces.

use super::{super::board::Tiling, game::Game};
use crate::{
    packing::{
        deal::{Deal, Supply, TIME_LIMIT},
        pose::Spot,
        run::{Setup, Strategy},
        solver,
    },
    search::Budget,
    stop::Stop,
    tui::{Env, Job},
};

/// The strategies' names and finished boards.
pub type Rivals = [(&'static str, Tiling); 2];

/// What a search for a hint found.
pub enum Hint {
    /// A good place for a piece.
    Place(Spot),
    /// The puzzle cannot be solved while more than so many of its pieces stay where they are.
    DeadEnd(usize),
    /// Nothing, in the time.
    Unknown,
}

/// What `classic` and `best` make of a sequence, which may take seconds. A puzzle has no rivals.
pub fn rivals(deal: &Deal, stop: &Stop) -> Option<Rivals> {
    let rival = |strategy: Strategy| {
        let run = deal.setup().played_by(strategy).run_until(0, stop);
        let spots = run.steps.iter().map(|step| step.spot);
        (strategy.name(), Tiling::with(&deal.board, spots))
    };
    (!deal.is_puzzle()).then(|| [Strategy::Classic, Strategy::Best].map(rival))
}

/// Starts to look for a hint.
pub fn hint(game: &Game, env: &Env) -> Job<Hint> {
    let (mut tiling, held) = (game.tiling.clone(), game.held.map(Spot::piece));
    let Supply::Tray { goal, .. } = game.deal.supply else {
        let setup = Setup {
            board: tiling.board().clone(),
            pieces: Some(game.rest().to_vec()),
            ..game.deal.setup()
        };
        return env.spawn(move |link| {
            link.send(
                setup
                    .first_step()
                    .map_or(Hint::Unknown, |step| Hint::Place(step.spot)),
            );
        });
    };
    let mut left = game.left();
    env.spawn(move |link| {
        let budget = Budget::until(link.stop()).with_time(TIME_LIMIT);
        let mut dead_end = None;
        let spots = loop {
            let need = goal - tiling.spots().len();
            let solution = solver::solve_at_least(tiling.board(), &left, need, budget);
            if solution.most >= need || budget.is_interrupted() {
                break Some(solution.spots).filter(|spots| spots.len() >= need);
            }
            let Some(spot) = tiling.pop() else { break None };
            left[spot.piece() as usize] += 1;
            dead_end = Some(Hint::DeadEnd(tiling.spots().len()));
        };
        let spot = spots
            .into_iter()
            .flatten()
            .min_by_key(|spot| Some(spot.piece()) != held);
        link.send(dead_end.or(spot.map(Hint::Place)).unwrap_or(Hint::Unknown));
    })
}
