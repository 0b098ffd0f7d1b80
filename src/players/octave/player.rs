//! A student's `pickNewPosition.m` as a Reversi player.

use std::{
    any::{Any, TypeId},
    path::Path,
    time::Duration,
};

use super::{Halt, Session, Sources, Value};
use crate::{
    game::{Choice, Game, Offence, Player, PlayerError, Record, Turn},
    reversi::{Move, Reversi},
    stop::Stop,
};

const FUNCTION: &str = "pickNewPosition";
const ONLY_REVERSI: &str = "an octave: player is a pickNewPosition.m, which plays only Reversi";

/// The greedy player of a hand-in. Octave starts at its first move.
pub struct GreedyPlayer {
    session: Session,
    per_move: Duration,
}

impl GreedyPlayer {
    /// The player in `folder`, or else why it can be seen at once not to play the game `G`.
    pub fn new<G: Game>(folder: &Path, per_move: Duration) -> Result<Self, String> {
        if TypeId::of::<G>() != TypeId::of::<Reversi>() {
            return Err(ONLY_REVERSI.into());
        }
        let sources = Sources::holding(FUNCTION, folder).map_err(|error| error.to_string())?;
        Session::find_octave()?;
        Ok(Self {
            session: Session::new(sources),
            per_move,
        })
    }

    fn pick(&mut self, position: &Reversi, stop: &Stop) -> Result<Move, PlayerError> {
        let (board, color) = (position.board(), position.mover());
        let arguments = [board.into(), Value::from(color as usize)];
        let call = self
            .session
            .call((FUNCTION, 2), &arguments, None, self.per_move, stop);
        let results = call.map_err(forfeit)?.results;
        let [row, col] = &results[..] else {
            return Err(Offence::Crash.because(format!("{FUNCTION} does not set both r and c")));
        };
        let square = row.whole().zip(col.whole());
        square
            .and_then(|(row, col)| board.square_at(row, col))
            .filter(|&square| board.is_legal(square, color))
            .map(Move::Place)
            .ok_or_else(|| {
                let detail = format!("{FUNCTION} gave ({row}, {col}), which is not a legal square");
                Offence::IllegalMove.because(detail)
            })
    }
}

fn forfeit(halt: Halt) -> PlayerError {
    let offence = match halt {
        Halt::Stopped => return PlayerError::Stopped,
        Halt::Host(cause) => return PlayerError::Unable(cause),
        Halt::Raised(_) | Halt::Ended(_) => Offence::Crash,
        Halt::Timeout(_) => Offence::Timeout,
        Halt::Flood(_) => Offence::Flood,
    };
    offence.because(format!("{FUNCTION} {halt}"))
}

impl<G: Game> Player<G> for GreedyPlayer {
    fn prepare(&mut self, _: &Record<G>, stop: &Stop) -> Result<(), PlayerError> {
        self.session.start(stop).map_err(forfeit)
    }

    fn runs_program(&self) -> bool {
        true
    }

    fn choose(&mut self, turn: &Turn<G>) -> Result<Choice<G::Move>, PlayerError> {
        let position = turn.record.position();
        if position.outcome().is_some() {
            return Err(PlayerError::GameOver);
        }
        if let Some(pass) = position.forced_pass() {
            return Ok(Choice::bare(pass));
        }
        let other_game = || PlayerError::Unable(ONLY_REVERSI.into());
        let reversi = (position as &dyn Any)
            .downcast_ref()
            .ok_or_else(other_game)?;
        let mv: &dyn Any = &self.pick(reversi, turn.stop)?;
        Ok(Choice::bare(*mv.downcast_ref().ok_or_else(other_game)?))
    }
}
