//! Plays the moves of a record one by one, and names the first that is wrong.

use crate::{
    game::{Game, MoveError, Record},
    reversi::{Color, Move, Reversi, bits::Bits},
};

/// A game being read.
pub struct Replay {
    record: Record<Reversi>,
    /// On 8×8, the position after `ahead`. Plain boards are too slow for an archive of games.
    bits: Option<Bits>,
    /// The legal moves that the record does not have yet.
    ahead: Vec<Move>,
    /// The moves as the file counts them, without the passes that it leaves out.
    written: usize,
}

impl Replay {
    /// Begins at `start`.
    pub fn new(start: Reversi) -> Self {
        Self {
            bits: Bits::of(&start),
            ahead: Vec::new(),
            record: Record::new(start),
            written: 0,
        }
    }

    /// The position so far.
    pub fn position(&mut self) -> &Reversi {
        self.catch_up();
        self.record.position()
    }

    fn catch_up(&mut self) {
        if let Some(bits) = self.bits.filter(|_| !self.ahead.is_empty()) {
            self.record.extend_checked(&self.ahead, bits.position());
            self.ahead.clear();
        }
    }

    /// Plays the next move, which the file may say that `mover` made.
    pub fn play(
        &mut self,
        mv: Result<Move, MoveError>,
        mover: Option<Color>,
    ) -> Result<(), String> {
        self.written += 1;
        if let Ok(mv @ Move::Place(_)) = mv
            && self.play_quickly(mv, mover).is_some()
        {
            return Ok(());
        }
        self.catch_up();
        self.play_plainly(mv, mover)?;
        self.bits = Bits::of(self.record.position());
        Ok(())
    }

    /// Places a disk on the bitboards, if there is nothing wrong with it.
    fn play_quickly(&mut self, mv: Move, mover: Option<Color>) -> Option<()> {
        let mut bits = self.bits?;
        let passes = !bits.can_place();
        if passes {
            bits = bits.after(Move::Pass)?;
        }
        self.bits = Some(bits.after(mv).filter(|_| mover != Some(!bits.mover))?);
        self.ahead.extend(passes.then_some(Move::Pass));
        self.ahead.push(mv);
        Some(())
    }

    fn play_plainly(
        &mut self,
        mv: Result<Move, MoveError>,
        mover: Option<Color>,
    ) -> Result<(), String> {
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
        let size = self.record.start().size();
        (Reversi::split_moves(text, size).into_iter())
            .try_for_each(|word| self.play(Reversi::parse_move(word, size), None))
    }

    /// The whole game.
    pub fn finish(mut self) -> Record<Reversi> {
        self.catch_up();
        self.record.pass_if_forced();
        self.record
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::testing::random_game, reversi::records::usual_start};

    #[test]
    fn bitboards_replay_and_refuse_as_the_plain_board_does() {
        for seed in 0..40 {
            let moves = random_game::<Reversi>(Reversi::DEFAULT_SIZE, seed, 99).text();
            let (head, tail) = moves.split_at(moves.len().min(2 * seed as usize));
            for text in [moves.clone(), format!("{head}c3{tail}")] {
                let mut replay = Replay::new(usual_start());
                let read = replay.play_list(&text).map(|()| replay.finish());
                assert_eq!(
                    read,
                    Record::parse(usual_start(), &text).map_err(|fault| fault.to_string())
                );
            }
        }
    }
}
