//! From a spec, such as `minimax:ply=4`, to a player.

mod bot;
mod built_in;
pub mod gtp;
pub mod handins;
pub mod java;
pub mod nboard;
pub mod octave;
pub mod process;
mod spec;
mod title;

pub use bot::{Bot, Program, TimeLimits};
pub use spec::{JavaSpec, Kind, NBoardSpec, PlayerSpec};

use crate::{
    game::{HasEngine, Player, Resources, Side, TooLarge},
    size::Size,
};

/// What a player is told before its game.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// The board.
    pub size: Size,
    /// The side that it plays.
    pub side: Side,
    /// The game's seed, which both sides share.
    pub seed: u64,
    /// Its share of the machine.
    pub resources: Resources,
}

/// Why a spec gives no computer player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeatError {
    /// A person cannot be asked here.
    #[error(
        "a computer player is needed here, such as greedy, minimax:ply=4 or level:5, not human"
    )]
    Human,
    /// The board cannot be solved.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// An outside program cannot play, for the reason given.
    #[error("{0}")]
    Outside(String),
}

/// Makes the player of a spec. This is quick: tables are made, and programs started, at the first move.
pub fn seat<G: HasEngine>(spec: &PlayerSpec, seat: Seat) -> Result<Box<dyn Player<G>>, SeatError> {
    Ok(match &spec.kind {
        Kind::Human => return Err(SeatError::Human),
        Kind::Random => Box::new(built_in::Random { seed: seat.seed }),
        Kind::Greedy => Box::new(built_in::Greedy),
        Kind::Minimax(minimax) => Box::new(*minimax),
        Kind::Level(level) => G::level(
            *level,
            seat.seed
                .wrapping_mul(2)
                .wrapping_add(seat.side.index() as u64),
            seat.resources,
        ),
        Kind::Engine(limits) => Box::new(built_in::Limited {
            engine: G::engine(seat.resources),
            limits: *limits,
        }),
        Kind::Perfect => G::perfect(seat.size, seat.resources)?,
        Kind::Gtp(command) => {
            let program = Program::gtp(command).map_err(SeatError::Outside)?;
            Box::new(Bot::new(program, TimeLimits::RELAXED))
        }
        Kind::NBoard(spec) => {
            nboard::check_board::<G>(seat.size).map_err(SeatError::Outside)?;
            let program = Program::nboard(spec).map_err(SeatError::Outside)?;
            Box::new(Bot::new(program, TimeLimits::RELAXED))
        }
        Kind::Octave(folder) => Box::new(
            octave::GreedyPlayer::new::<G>(folder, TimeLimits::RELAXED.per_move)
                .map_err(SeatError::Outside)?,
        ),
        Kind::Java(spec) => Box::new(
            java::JavaPlayer::new(spec).map_err(|error| SeatError::Outside(error.to_string()))?,
        ),
    })
}
