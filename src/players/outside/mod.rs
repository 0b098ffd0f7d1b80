//! Players that are other programs.

use super::{JavaSpec, Seat, SeatError};
use crate::game::{Game, Player};

/// The player that `command` runs, started at its first move.
pub fn gtp_player<G: Game>(
    _command: &[String],
    _seat: Seat,
) -> Result<Box<dyn Player<G>>, SeatError> {
    Err(SeatError::Outside("gtp: players are not available".into()))
}

/// The player in a Java source file, compiled and started at its first move.
pub fn java_player<G: Game>(
    _java: &JavaSpec,
    _seat: Seat,
) -> Result<Box<dyn Player<G>>, SeatError> {
    Err(SeatError::Outside("java: players are not available".into()))
}
