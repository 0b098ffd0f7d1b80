//! One try at one puzzle: the moves made, the defence, and what has been said of them.

use crate::{
    game::{MoveError, Side},
    training::{
        Oracle,
        puzzle::{Judgement, Puzzle},
    },
    tui::{
        Env, Job, Shared,
        games::{Chooser, Playable, Timeline},
    },
};

/// The solver that a screen's jobs take turns with.
pub type Solver<G> = Shared<dyn Oracle<G>>;

/// What the last move came to.
#[derive(Clone, Copy, PartialEq)]
pub enum State<M> {
    /// No move has been tried.
    Fresh,
    /// The move is right, and more are to come.
    Right(M),
    /// The move is wrong, and leaves this exact score if that is known.
    Wrong(M, Option<i32>),
    /// The puzzle is solved.
    Solved,
}

/// A move, and the job that judges it.
type Judging<M> = (M, Job<Judgement<M>>);

/// A puzzle on the board.
pub struct Attempt<G: Playable> {
    pub puzzle: Puzzle<G>,
    pub timeline: Timeline<G>,
    pub chooser: Chooser<G>,
    pub state: State<G::Move>,
    pub hint: Option<G::Move>,
    /// Whether there has been no wrong move, hint or look at the answer.
    pub is_clean: bool,
    right_moves: usize,
    judging: Option<Judging<G::Move>>,
    hinting: Option<Job<G::Move>>,
}

impl<G: Playable> Attempt<G> {
    /// Begins by showing the move that led to the position.
    pub fn new(puzzle: Puzzle<G>) -> Self {
        let mut timeline = Timeline::new(puzzle.record.clone());
        timeline.jump_to(timeline.end().saturating_sub(1));
        timeline.step_to(timeline.end());
        Self {
            timeline,
            chooser: Chooser::new(puzzle.record.position()),
            puzzle,
            state: State::Fresh,
            hint: None,
            is_clean: true,
            right_moves: 0,
            judging: None,
            hinting: None,
        }
    }

    /// The side that the person plays.
    pub fn side(&self) -> Side {
        self.puzzle.record.position().to_move()
    }

    /// Whether the solver is at work for it.
    pub fn is_busy(&self) -> bool {
        self.judging.is_some() || self.hinting.is_some()
    }

    /// Has a move judged, unless another is being judged.
    pub fn play(&mut self, mv: G::Move, solver: &Solver<G>, env: &Env) -> Result<(), MoveError> {
        let (puzzle, position, made) = (
            self.puzzle.clone(),
            self.timeline.now().clone(),
            self.right_moves,
        );
        position.check(mv)?;
        if self.judging.is_none() && self.state != State::Solved {
            (self.chooser.cursor, self.hinting) = (mv, None);
            let job = solver.ask(env, move |oracle, stop| {
                puzzle.judge(&position, mv, made, oracle, stop)
            });
            self.judging = Some((mv, job));
        }
        Ok(())
    }

    /// Starts finding a right move.
    pub fn ask_for_hint(&mut self, solver: &Solver<G>, env: &Env) {
        let first = (self.right_moves == 0).then_some(self.puzzle.solution);
        let position = self.timeline.now().clone();
        self.is_clean = false;
        if !self.is_busy() {
            self.hinting = Some(solver.ask(env, move |oracle, stop| {
                first.or_else(|| Some(oracle.best(&position, stop)?.0))
            }));
        }
    }

    /// Stops the solver's work.
    pub fn rest(&mut self) {
        (self.judging, self.hinting) = (None, None);
    }

    /// Takes in the solver's answers.
    pub fn update(&mut self) {
        if let Some(hint) = self.hinting.as_ref().and_then(|job| job.news().pop()) {
            (self.hint, self.chooser.cursor, self.hinting) = (Some(hint), hint, None);
        }
        let judged = self
            .judging
            .as_ref()
            .and_then(|(mv, job)| Some((*mv, job.news().pop()?)));
        let Some((mv, judgement)) = judged else {
            return;
        };
        self.judging = None;
        match judgement {
            Judgement::Wrong { score } => {
                (self.state, self.is_clean) = (State::Wrong(mv, score), false)
            }
            Judgement::Right { replies, is_solved } => {
                self.timeline.jump_to(self.timeline.end());
                [mv].into_iter()
                    .chain(replies)
                    .for_each(|mv| self.timeline.append(mv, None));
                self.timeline.step_to(self.timeline.end());
                self.state = if is_solved {
                    State::Solved
                } else {
                    State::Right(mv)
                };
                (self.right_moves, self.hint) = (self.right_moves + 1, None);
            }
        }
    }
}
