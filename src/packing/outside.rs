//! A strategy that is not ours, such as a student's.

use std::fmt::Debug;

use super::pose::Spot;
use super::run::Run;
use super::{Board, Piece};
use crate::stop::Stop;

/// Chooses places from outside this program, and may fail to.
pub trait Outside: Debug + Send + Sync {
    /// Its name for people.
    fn name(&self) -> &str;

    /// A spot where the piece has room, or `None` if there is none. An error says what it did instead.
    fn place(&self, board: &Board, piece: Piece, stop: &Stop) -> Result<Option<Spot>, String>;

    /// Places `pieces` in order, until one fits nowhere, it fails, or `stop` is requested.
    fn run(&self, board: &Board, pieces: &[Piece], stop: &Stop) -> Run {
        let mut run = Run::of_spots(board, &[]);
        for &piece in pieces {
            match self.place(&run.board, piece, stop) {
                _ if stop.is_requested() => break,
                Ok(Some(spot)) => run.put(spot, None),
                Ok(None) => run.stuck = Some(piece),
                Err(fault) => run.fault = Some(fault),
            }
            if run.stuck.is_some() || run.fault.is_some() {
                break;
            }
        }
        run
    }
}
