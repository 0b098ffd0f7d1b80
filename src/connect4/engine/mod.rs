//! The exact solver with its book, the engine for every size, and the players made of them.

mod analysis;
pub mod book_maker;
mod levels;
mod lookahead;
mod perfect;
mod root;
pub mod solver;
#[cfg(test)]
mod tests;
mod traps;

use super::Connect4;
use crate::{
    game::{Engine, HasEngine, Player, Resources, TooLarge},
    size::Size,
};

impl HasEngine for Connect4 {
    fn engine(resources: Resources) -> Box<dyn Engine<Self>> {
        Box::new(analysis::Connect4Engine::new(resources))
    }

    fn level(level: u8, seed: u64, resources: Resources) -> Box<dyn Player<Self>> {
        levels::player(level, seed, resources)
    }

    fn perfect(size: Size, resources: Resources) -> Result<Box<dyn Player<Self>>, TooLarge> {
        solver::check_size(size)?;
        Ok(Box::new(perfect::Perfect::new(resources)))
    }
}
