//! Plays the moves of a record one by one, and names the first that is wrong.

use crate::{
    game::{Game, MoveError, Record},
    reversi::{Color, Move, Reversi},
};

/// A game being read.
pub struct Replay {
    record: Record<Reversi>,
    /// The moves as the file counts them, without the passes that it leaves out.
    written: usize,
}

impl Replay {
    /// Begins at `start`.
    pub fn new(start: Reversi) -> Self {
        Self {
            record: Record::new(start),
            written: 0,
        }
    }

    /// The position so far.
    pub fn position(&self) -> &Reversi {
        self.record.position()
    }

    /// Plays the next move, which the file may say that `mover` made.
    pub fn play(
        &mut self,
        mv: Result<Move, MoveError>,
        mover: Option<Color>,
    ) -> Result<(), String> {
        self.written += 1;
        let number = self.written;
        let fault = |cause: MoveError| format!("move {number}: {cause}");
        let mv = mv.map_err(fault)?;
        if mv != Move::Pass {
            self.record.pass_if_forced();
        } else if self.position().outcome().is_some() {
            // Some programs close a game with a pass by each side.
            return Ok(());
        }
        let to_move = self.position().mover();
        if mover == Some(!to_move) && self.position().outcome().is_none() {
            let (wrong, right) = ((!to_move).name(), to_move.name());
            return Err(format!(
                "move {number}: {wrong} plays {}, but it is {right}'s turn",
                Reversi::move_name(mv)
            ));
        }
        self.record.play(mv).map_err(fault)
    }

    /// Plays each move of a list, however it is spaced and numbered.
    pub fn play_list(&mut self, text: &str) -> Result<(), String> {
        let size = self.position().size();
        (Reversi::split_moves(text, size).into_iter())
            .try_for_each(|word| self.play(Reversi::parse_move(word, size), None))
    }

    /// The whole game.
    pub fn finish(mut self) -> Record<Reversi> {
        self.record.pass_if_forced();
        self.record
    }
}
