//! A record of the solver's work, which can be played in both directions.

use std::time::{Duration, Instant};

use crate::{
    packing::{
        Board,
        pose::Spot,
        sequence::Counts,
        solver::{self, Event, Solution},
    },
    search::Budget,
    tui::Link,
};

/// Nobody watches more steps of a search than this. After them the film cuts to the result.
const MAX_STEPS: usize = 20_000;

/// One step of the film.
#[derive(Clone, Copy)]
pub enum Act {
    /// A piece is laid.
    Put(Spot),
    /// The newest piece is taken back.
    Lift(Spot),
}

/// What the worker sends.
pub enum News {
    /// The next steps.
    Acts(Vec<Act>),
    /// The result, and the time that it took.
    Done(Solution, Duration),
}

struct Recorder<'a> {
    link: &'a Link<News>,
    unsent: Vec<Act>,
    steps: usize,
    laid: Vec<Spot>,
    /// A search that ends clears the board, but its last picture may be the solution.
    is_clear_due: bool,
}

impl Recorder<'_> {
    fn keep_only(&mut self, pieces: usize) {
        self.unsent
            .extend(self.laid.drain(pieces..).rev().map(Act::Lift));
    }

    fn count_step(&mut self) {
        self.steps += 1;
        if self.steps == MAX_STEPS {
            self.link.send(News::Acts(std::mem::take(&mut self.unsent)));
        }
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Cleared => self.is_clear_due = true,
            _ if self.steps >= MAX_STEPS => {}
            Event::Placed(spot) => {
                if std::mem::take(&mut self.is_clear_due) {
                    self.keep_only(0);
                }
                self.laid.push(spot);
                self.unsent.push(Act::Put(spot));
                self.count_step();
            }
            Event::Lifted => {
                self.keep_only(self.laid.len() - 1);
                self.count_step();
            }
        }
    }
}

/// Runs the solver, and sends steps that end with its best packing on the board.
pub fn record(board: &Board, counts: &Counts, link: &Link<News>) {
    let start = Instant::now();
    let budget = Budget::until(link.stop()).with_time(solver::DEFAULT_TIME);
    let mut recorder = Recorder {
        link,
        unsent: Vec::new(),
        steps: 0,
        laid: Vec::new(),
        is_clear_due: false,
    };
    let solution = solver::solve_traced(board, counts, budget, &mut |event| recorder.note(event));
    let time = start.elapsed();
    let in_place = recorder
        .laid
        .iter()
        .zip(&solution.spots)
        .take_while(|(laid, due)| laid == due)
        .count();
    recorder.keep_only(in_place);
    recorder
        .unsent
        .extend(solution.spots[in_place..].iter().copied().map(Act::Put));
    link.send(News::Acts(recorder.unsent));
    link.send(News::Done(solution, time));
}
