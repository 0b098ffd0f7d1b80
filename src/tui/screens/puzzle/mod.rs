//! Puzzles of either game, one after another.

mod attempt;
mod entries;
mod source;
#[cfg(test)]
mod tests;
mod view;

use std::{
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use ratatui::prelude::*;

use super::{review, reviewer::Reviewer};
use crate::{
    game::{ReadGame, Record, Resources},
    seed::SeededRng,
    text::{FileError, count},
    training::puzzle::{self, MAX_PUZZLE_LEVEL, Puzzle},
    tui::{
        Access, Controls, Env, Flow, Input, Job, Key, Keys, Opened, Screen,
        games::{BoardAction, Playable},
    },
};
use attempt::{Attempt, Solver, State};
pub use entries::entries;
use source::{Order, Source};

/// A problem with more empty cells takes the solver days.
const MAX_PROBLEM_EMPTIES: usize = 32;
/// The most problems that are read from one file.
const MAX_PROBLEMS: usize = 5000;

/// Opens puzzles without end, at `level` or else at the person's own.
pub fn rated<G: Playable>(level: Option<u8>, seed: Option<u64>, env: &mut Env) -> Opened {
    env.warn_of_unread_progress();
    let seeds = Box::new(SeededRng::new(seed.unwrap_or_else(|| env.fresh_seed())));
    Ok(Box::new(PuzzleScreen::<G>::new(Source::Rated {
        level,
        seeds,
    })))
}

/// Opens today's puzzle.
pub fn daily<G: Playable>(env: &mut Env) -> Opened {
    env.warn_of_unread_progress();
    let seed = puzzle::daily_seed(jiff::Timestamp::now());
    Ok(Box::new(PuzzleScreen::<G>::new(Source::Daily(seed))))
}

/// Opens the person's own mistakes, and meanwhile looks for more in their latest games.
pub fn mistakes<G: Playable>(env: &mut Env) -> Opened {
    env.warn_of_unread_progress();
    Ok(Box::new(PuzzleScreen::<G> {
        reviewer: Some(Reviewer::of([G::GAME])),
        ..PuzzleScreen::new(Source::Mistakes)
    }))
}

/// Opens the last position of each game of a file, such as an OBF file, as a problem.
pub fn from_file<G: Playable>(_: Access, path: &Path, env: &mut Env) -> Opened {
    let (mut records, mut faults) = (Vec::new(), Vec::new());
    let notes = G::read_file(path, &G::start(G::DEFAULT_SIZE)?, &mut |game| {
        match game.and_then(|game| problem(game, records.len(), path)) {
            Ok(record) => records.push(record),
            Err(fault) => faults.push(fault),
        }
        match records.len() + faults.len() > MAX_PROBLEMS {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })?;
    match (faults.first(), notes.first()) {
        (Some(fault), _) if records.is_empty() => return Err(fault.clone().into()),
        (Some(fault), _) => env.warn(format!(
            "{fault}. {} left out.",
            count(faults.len(), "problem")
        )),
        (None, Some(note)) => env.tell(note),
        (None, None) => {}
    }
    let records = records.into();
    Ok(Box::new(PuzzleScreen::new(Source::Problems {
        records,
        next: 0,
    })))
}

/// A game of a file as the problem after so many `others`, or why it is none.
fn problem<G: Playable>(
    game: ReadGame<G>,
    others: usize,
    path: &Path,
) -> Result<Record<G>, FileError> {
    let position = game.record.position();
    let fault = match position.empty_cells() {
        _ if others == MAX_PROBLEMS => format!("a file may have up to {MAX_PROBLEMS} problems"),
        _ if position.outcome().is_some() => "the game is over, so there is no move to find".into(),
        _ if let Err(large) = G::perfect(position.size(), Resources::default()) => {
            large.to_string()
        }
        ..=MAX_PROBLEM_EMPTIES => return Ok(game.record),
        empties => {
            format!("{empties} empty cells are too many: a problem may have {MAX_PROBLEM_EMPTIES}")
        }
    };
    Err(FileError::at(path, game.line, fault))
}

#[derive(Clone, Copy)]
enum Action<M> {
    Board(BoardAction<M>),
    Next,
    Hint,
    Analyse,
    Level(i8),
    Copy,
}

/// A puzzle that has been ordered: being made, or made.
struct Coming<G: Playable> {
    order: Order<G>,
    job: Option<Job<Puzzle<G>>>,
}

struct PuzzleScreen<G: Playable> {
    source: Source<G>,
    /// The puzzle on the board, and whether its first try has been counted.
    current: Option<(Order<G>, Attempt<G>)>,
    is_counted: bool,
    /// The puzzle after it, which is made while the person thinks.
    coming: Option<Coming<G>>,
    /// One solver judges moves, and another makes puzzles, so that neither waits for the other.
    solvers: Option<[Solver<G>; 2]>,
    reviewer: Option<Reviewer>,
    /// The points that the last result was worth.
    rating_change: Option<f64>,
}

impl<G: Playable> PuzzleScreen<G> {
    fn new(source: Source<G>) -> Self {
        Self {
            source,
            current: None,
            is_counted: false,
            coming: None,
            solvers: None,
            reviewer: None,
            rating_change: None,
        }
    }

    fn attempt(&self) -> Option<&Attempt<G>> {
        self.current.as_ref().map(|(_, attempt)| attempt)
    }

    /// Keeps the result of the puzzle on the board, once.
    fn count(&mut self, is_solved: bool, env: &mut Env) {
        if let Some((order, _)) = self.current.as_ref().filter(|_| !self.is_counted) {
            let points = |env: &Env| env.progress().of(G::GAME).puzzle_rating.points.round();
            let before = points(env);
            order.count(is_solved, env);
            self.is_counted = true;
            self.rating_change = Some(points(env) - before).filter(|&change| change != 0.0);
        }
    }

    fn play(&mut self, action: BoardAction<G::Move>, env: &mut Env) {
        if let Some(((_, attempt), [judge, _])) = self.current.as_mut().zip(self.solvers.as_ref())
            && let Some(mv) = attempt.chooser.act(action, attempt.timeline.now())
            && let Err(fault) = attempt.play(mv, judge, env)
        {
            env.warn(fault);
        }
    }

    /// Orders the coming puzzle, and puts it on the board if that is empty.
    fn supply(&mut self, env: &Env) {
        // Which mistake comes next depends on how this one goes.
        let must_wait = self.current.is_some() && matches!(self.source, Source::Mistakes);
        if self.coming.is_none() && !must_wait {
            let order = self.source.next(env.progress().of(G::GAME));
            self.coming = order.map(|order| Coming { order, job: None });
        }
        let resources = match self.source {
            Source::Problems { .. } => env.resources.shared_by(2),
            _ => Resources::one_thread(puzzle::MEMORY_MB.min(env.resources.shared_by(4).memory_mb)),
        };
        let [_, maker] = self
            .solvers
            .get_or_insert_with(|| [(); 2].map(|()| Solver::new(G::oracle(resources))));
        let Some(Coming { order, job }) = &mut self.coming else {
            return;
        };
        let job = job.get_or_insert_with(|| {
            let order = order.clone();
            maker.ask(env, move |engine, stop| order.make(engine, stop))
        });
        if self.current.is_none()
            && let Some(puzzle) = job.news().pop()
        {
            self.current = Some((order.clone(), Attempt::new(puzzle)));
            (self.coming, self.is_counted, self.rating_change) = (None, false, None);
            self.supply(env);
        }
    }
}

impl<G: Playable> Controls for PuzzleScreen<G> {
    type Action = Action<G::Move>;

    fn keys(&self, _: &Env) -> Keys<Self::Action> {
        use Action::*;
        let Some((order, attempt)) = &self.current else {
            let is_slow = matches!(self.source, Source::Problems { .. }) && self.coming.is_some();
            return Keys::new().when(is_slow, |keys| {
                keys.key('n', Next, "skip", "Go on to the next problem")
            });
        };
        let keys = match attempt.state {
            State::Solved => Keys::new()
                .key(Key::Enter, Next, "next", "Go on to the next puzzle")
                .alias('n', Next)
                .key(
                    'v',
                    Analyse,
                    "analyse",
                    "Open the position on the analysis board",
                ),
            _ => Keys::new()
                .with(attempt.timeline.now().board_keys(), Board)
                .key(
                    'i',
                    Hint,
                    "hint",
                    "Show a right move, which counts as a miss",
                )
                .key(
                    'n',
                    Next,
                    "skip",
                    "Go on to the next puzzle, which counts as a miss",
                )
                .key(
                    'v',
                    Analyse,
                    "analyse",
                    "Open it on the analysis board, which counts as a miss",
                ),
        };
        keys.when(order.level().is_some(), |keys| {
            keys.keys(
                [('[', Level(-1)), (']', Level(1))],
                "level",
                "Change to easier or harder puzzles",
            )
        })
        .key('y', Copy, "", "Copy the moves that lead to the puzzle")
    }

    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow {
        let Some((order, attempt)) = &mut self.current else {
            self.coming = None;
            return Flow::Stay;
        };
        match action {
            Action::Board(action) => self.play(action, env),
            Action::Hint => {
                if let Some([judge, _]) = &self.solvers {
                    attempt.ask_for_hint(judge, env);
                }
            }
            Action::Next => {
                self.count(false, env);
                self.current = None;
            }
            Action::Analyse => {
                attempt.is_clean &= attempt.state == State::Solved;
                let (record, given) = (
                    attempt.timeline.played(),
                    attempt.puzzle.record.moves().len(),
                );
                self.count(false, env);
                return Flow::Open(review::open_after(
                    record,
                    G::COLOR_NAMES.map(String::from),
                    given,
                ));
            }
            Action::Level(step) => {
                let shown = order.level().unwrap_or(1);
                let wanted = shown.saturating_add_signed(step).clamp(1, MAX_PUZZLE_LEVEL);
                if let Source::Rated { level, .. } = &mut self.source
                    && wanted != shown
                {
                    (*level, self.current, self.coming) = (Some(wanted), None, None);
                }
            }
            Action::Copy => review::copy_moves(&attempt.puzzle.record, env),
        }
        Flow::Stay
    }
}

impl<G: Playable> Screen for PuzzleScreen<G> {
    fn title(&self) -> String {
        format!("{} puzzles", G::TITLE)
    }

    fn status(&self) -> String {
        self.reviewer
            .as_ref()
            .and_then(Reviewer::status)
            .unwrap_or_default()
    }

    fn about(&self) -> &'static str {
        "Find the one right first move, and then any that is as good as the best. The defence is perfect. \
         Only your first try counts for your rating and your streak."
    }

    fn min_size(&self) -> Size {
        Size::new(30, 9)
    }

    fn is_typing(&self) -> bool {
        self.attempt()
            .is_some_and(|attempt| attempt.chooser.is_typing())
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let Some((_, attempt)) = &mut self.current else {
            return Flow::Ignored;
        };
        let chosen = match input {
            _ if attempt.chooser.is_typing() => {
                attempt.chooser.answer(&input, attempt.timeline.now())
            }
            Input::Click(at) if attempt.state != State::Solved => {
                let view = view::board(attempt, env);
                view.move_at(at, view.layout(env.area, &env.theme).0, env)
            }
            _ => return Flow::Ignored,
        };
        if let Some(mv) = chosen {
            self.play(BoardAction::Play(mv), env);
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.solvers = None;
        self.coming.iter_mut().for_each(|coming| coming.job = None);
        self.current
            .iter_mut()
            .for_each(|(_, attempt)| attempt.rest());
        self.reviewer.iter_mut().for_each(Reviewer::rest);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(reviewer) = &mut self.reviewer {
            reviewer.update(env);
        }
        self.supply(env);
        if let Some((_, attempt)) = &mut self.current {
            attempt.update();
            let longest = if env.animates() {
                Duration::MAX
            } else {
                Duration::ZERO
            };
            attempt.timeline.animate(env.now, longest);
            let is_clean = attempt.is_clean;
            if attempt.state == State::Solved || !is_clean {
                self.count(is_clean, env);
            }
        }
        Flow::Stay
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        self.attempt()?
            .timeline
            .is_moving()
            .then(|| env.next_frame())
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_all(area, buf, env);
    }
}
