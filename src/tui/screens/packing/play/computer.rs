//! What the computer does for someone who plays by hand: it deals, hints, and plays the same pieces.

use std::time::Duration;

use super::{
    super::board::Tiling,
    game::{Game, Supply},
};
use crate::{
    packing::{
        pose::Spot,
        puzzle,
        run::{Setup, Strategy},
        sequence, solver,
    },
    search::Budget,
    stop::Stop,
    tui::{Env, Job},
};

/// How long the solver may look for a hint, or for the most that given pieces can fill.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// A new game, and what `classic` and `best` made of its pieces if it is not a puzzle.
pub struct Deal {
    /// The game.
    pub game: Game,
    /// The strategies' results.
    pub rivals: Option<Rivals>,
}

/// The strategies' names and finished boards.
pub type Rivals = [(&'static str, Tiling); 2];

/// A good place for a piece, or why there is none to show.
pub type Hint = Result<Spot, &'static str>;

/// Deals a game, which may take seconds.
pub fn deal(setup: &Setup, seed: u64, is_puzzle: bool, stop: &Stop) -> Deal {
    let board = &setup.board;
    if !is_puzzle {
        let rival = |strategy: Strategy| {
            let run = Setup {
                strategy,
                ..setup.clone()
            }
            .run_until(seed, stop);
            (
                strategy.name(),
                Tiling::with(board, run.steps.iter().map(|step| step.spot)),
            )
        };
        let rivals = Some([Strategy::Classic, Strategy::Best].map(rival));
        return Deal {
            game: Game::new(board, Supply::Sequence(setup.sequence(seed))),
            rivals,
        };
    }
    let (given, goal) = match &setup.pieces {
        Some(pieces) => {
            let given = sequence::count(pieces.iter().copied());
            let budget = Budget::until(stop).with_time(TIME_LIMIT);
            (given, solver::solve(board, &given, budget).spots.len())
        }
        None => {
            let spots = puzzle::generate(board, seed, stop);
            (
                sequence::count(spots.iter().map(|spot| spot.piece())),
                spots.len(),
            )
        }
    };
    Deal {
        game: Game::new(board, Supply::Tray { given, goal }),
        rivals: None,
    }
}

/// Starts to look for a hint.
pub fn hint(game: &Game, setup: &Setup, env: &Env) -> Job<Hint> {
    let (board, held) = (game.tiling.board().clone(), game.held.map(Spot::piece));
    let Supply::Tray { goal, .. } = game.supply else {
        let setup = Setup {
            board,
            pieces: Some(game.rest().to_vec()),
            strategy: Strategy::Best,
            preview: setup.preview,
        };
        return env
            .spawn(move |link| link.send(setup.first_place().ok_or("This piece fits nowhere.")));
    };
    let (left, need) = (game.left(), goal.saturating_sub(game.tiling.spots().len()));
    env.spawn(move |link| {
        let budget = Budget::until(link.stop()).with_time(TIME_LIMIT);
        let solution = solver::solve_at_least(&board, &left, need, budget);
        let spot = solution
            .spots
            .iter()
            .copied()
            .min_by_key(|spot| Some(spot.piece()) != held);
        link.send(match spot.filter(|_| solution.spots.len() >= need) {
            Some(spot) => Ok(spot),
            None if solution.most < need => {
                Err("It cannot be solved from here. Take a piece back with u.")
            }
            None => Err("The solver found no way on from here in the time."),
        });
    })
}
