//! A finished run, shown up to some piece.

use super::board::Tiling;
use crate::{
    packing::{
        Piece, best,
        run::{Run, Setup, Step},
    },
    stop::Stop,
};

/// A run, and how much of it is on the board.
pub struct Replay {
    /// The whole run.
    pub run: Run,
    /// The pieces that have landed.
    pub tiling: Tiling,
    pieces: Vec<Piece>,
    /// After each step, the empty cells that no piece could cover any more.
    walled_in: Vec<f64>,
}

impl Replay {
    /// Makes a run, which may take seconds. There is none if it is stopped.
    pub fn make(setup: &Setup, seed: u64, stop: &Stop) -> Option<Self> {
        let run = setup.run_until(seed, stop);
        let spots = run
            .steps
            .iter()
            .map(|step| step.spot)
            .take_while(|_| !stop.is_requested());
        let walled_in = best::walled_in(&setup.board, spots)
            .map(|cells| cells as f64)
            .collect();
        let replay = Self {
            run,
            tiling: Tiling::new(&setup.board),
            pieces: setup.sequence(seed),
            walled_in,
        };
        (!stop.is_requested()).then_some(replay)
    }

    /// How many pieces have landed.
    pub fn shown(&self) -> usize {
        self.tiling.spots().len()
    }

    /// Whether every piece has landed.
    pub fn is_over(&self) -> bool {
        self.shown() == self.run.steps.len()
    }

    /// Shows that many pieces, or all.
    pub fn seek(&mut self, pieces: usize) {
        while self.shown() > pieces {
            self.tiling.pop();
        }
        for step in self.run.steps.iter().take(pieces).skip(self.shown()) {
            self.tiling.push(step.spot);
        }
    }

    /// The piece that landed last.
    pub fn newest(&self) -> Option<Step> {
        Some(self.run.steps[self.shown().checked_sub(1)?])
    }

    /// The pieces that have not landed.
    pub fn coming(&self) -> &[Piece] {
        &self.pieces[self.shown()..]
    }

    /// Every piece of the run's sequence, as far as the board could hold them.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.pieces.len().min(self.tiling.cells() / 4 + 1)]
    }

    /// The cells that no piece can cover any more or, at the end, all that are empty.
    pub fn lost(&self) -> usize {
        match self.walled_in().0.last() {
            _ if self.is_over() => self.tiling.gaps(),
            cells => cells.map_or(0, |&cells| cells as usize),
        }
    }

    /// The cells walled in after each piece so far, and after the last piece of all.
    pub fn walled_in(&self) -> (&[f64], f64) {
        (
            &self.walled_in[..self.shown()],
            self.walled_in.last().copied().unwrap_or(0.0),
        )
    }
}
