//! The solver at work, placing and taking back.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ratatui::prelude::*;

use super::{
    board::{BoardView, Tiling, Zoom},
    controls::{Controls, Order, Pace},
    parts::{self, STRIP_HEIGHT, take_rows},
    save::Saver,
    trace::{self, Act, News},
};
use crate::{
    packing::{
        run::Setup,
        sequence::{self, Counts},
        solver::Solution,
    },
    text::{count, grouped},
    tui::{
        Env, Flow, Input, Job, Key, OldCommand, Screen, Theme,
        widgets::{self, text},
    },
};

const DELAY_MS: u64 = 250;

/// The screen that shows `pack solve`.
pub struct Solving {
    setup: Arc<Setup>,
    controls: Controls,
    saver: Saver,
    film: Film,
}

/// One search, shown up to some step.
struct Film {
    job: Job<News>,
    given: Counts,
    left: Counts,
    acts: Vec<Act>,
    /// The pieces on the board after each step that has been shown.
    depths: Vec<f64>,
    tiling: Tiling,
    result: Option<(Solution, Duration)>,
}

impl Film {
    fn new(setup: &Arc<Setup>, seed: u64, env: &Env) -> Self {
        let random = || sequence::random_pieces(seed, setup.board.gaps() / 4);
        let given = sequence::count(setup.pieces.clone().unwrap_or_else(random));
        let shared = Arc::clone(setup);
        Self {
            job: env.spawn(move |link| trace::record(&shared.board, &given, link)),
            given,
            left: given,
            acts: Vec::new(),
            depths: Vec::new(),
            tiling: Tiling::new(&setup.board),
            result: None,
        }
    }

    fn shown(&self) -> usize {
        self.depths.len()
    }

    fn is_over(&self) -> bool {
        self.result.is_some() && self.shown() == self.acts.len()
    }

    /// Whether the film has caught up with a solver that is still at work.
    fn is_waiting(&self) -> bool {
        self.result.is_none() && self.shown() == self.acts.len()
    }

    fn seek(&mut self, steps: usize) {
        while self.shown() > steps {
            self.depths.pop();
            self.play(self.acts[self.shown()], false);
        }
        while self.shown() < steps.min(self.acts.len()) {
            self.play(self.acts[self.shown()], true);
            self.depths.push(self.tiling.spots().len() as f64);
        }
    }

    fn play(&mut self, act: Act, is_forward: bool) {
        match (act, is_forward) {
            (Act::Put(spot), true) | (Act::Lift(spot), false) => {
                self.tiling.push(spot);
                self.left[spot.piece() as usize] -= 1;
            }
            (Act::Put(spot), false) | (Act::Lift(spot), true) => {
                self.tiling.pop();
                self.left[spot.piece() as usize] += 1;
            }
        }
    }

    fn draw_progress(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        if let Some((solution, time)) = self.result.as_ref().filter(|_| self.is_over()) {
            let title = format!(
                "{} in {}",
                count(solution.nodes, "node"),
                text::short_time(*time)
            );
            let mut inner = parts::panel(&title, area, buf, theme);
            let first = if solution.is_optimal() {
                theme.good
            } else {
                theme.caution
            };
            for (sentence, color) in solution.verdict().iter().zip([first, theme.text]) {
                let height = text::wrap(sentence, inner.width.into()).len() as u16;
                text::draw_wrapped(sentence, color, take_rows(&mut inner, height), buf);
            }
            return;
        }
        let title = if self.is_waiting() {
            "Searching on, out of sight"
        } else {
            "Search"
        };
        let mut inner = parts::panel(title, area, buf, theme);
        let lifted = (self.shown() - self.tiling.spots().len()) / 2;
        let counts = [("Laid", self.shown() - lifted), ("Taken back", lifted)];
        let lines = counts.map(|(label, number)| {
            text::labelled(label, grouped(number as u64), inner.width, theme)
        });
        text::draw_lines(lines, take_rows(&mut inner, 2), buf);
        // The bars sweep across and over the old ones: scrolling would repaint them all at every step.
        let width = usize::from(inner.width).max(1);
        let sweep = self.shown() / width * width;
        let depth = |column: usize| match sweep + column {
            step if step < self.shown() => self.depths[step],
            step if step > self.shown() + 1 && sweep > 0 => self.depths[step - width],
            _ => f64::NAN,
        };
        let depths: Vec<f64> = (0..width).map(depth).collect();
        let deepest = (self.tiling.spots().len() + self.tiling.gaps() / 4) as f64;
        widgets::sparkline(&depths, 0.0..=deepest, theme.accent, inner, buf);
    }
}

impl Solving {
    /// Starts the solver on the pieces given, or on as many of this seed's as the board has room for.
    pub fn new(setup: Setup, seed: u64, pace: Pace, env: &Env) -> Self {
        let setup = Arc::new(setup);
        let (controls, film) = (
            Controls::new(seed, pace, DELAY_MS, env),
            Film::new(&setup, seed, env),
        );
        Self {
            setup,
            controls,
            saver: Saver::default(),
            film,
        }
    }

    fn obey(&mut self, order: Order, env: &Env) {
        match order {
            Order::Begin => self.film = Film::new(&self.setup, self.controls.seed, env),
            Order::Seek(steps) => self.film.seek(steps),
        }
    }

    fn is_held_up(&self) -> bool {
        self.film.is_waiting() || self.saver.is_open()
    }
}

impl crate::tui::Controls for Solving {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Solving {
    fn title(&self) -> String {
        format!("Packing solver · {}", super::size_of(&self.setup.board))
    }

    fn status(&self) -> String {
        super::with_seed(&self.setup, self.controls.seed, &self.controls.status())
    }

    fn about(&self) -> &'static str {
        "The solver may use the pieces in any order. It covers the first empty cell in every way that \
         it can, and takes pieces back when it is stuck. This is its search, slowed down; the bars \
         show how many pieces lie on the board."
    }

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        let skip = if self.film.is_waiting() {
            OldCommand::new(
                "Enter",
                "enough",
                "Stop the search, and show the best so far",
            )
        } else {
            OldCommand::new("Enter", "skip", "Skip to the result")
        };
        self.saver.commands(self.controls.commands([skip]), env)
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn is_typing(&self) -> bool {
        self.saver.is_open()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match input {
            _ if self.saver.handle(&input, &self.film.tiling, env) => {}
            Input::Key(Key::Enter) if self.film.is_waiting() => self.film.job.stop(),
            Input::Key(Key::Enter) => self.film.seek(usize::MAX),
            Input::Key(key) => match self.controls.press(key, self.film.shown(), env) {
                Some(order) => self.obey(order, env),
                None => return Flow::Ignored,
            },
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let was_waiting = self.film.is_waiting() && self.film.shown() > 0;
        for news in self.film.job.news() {
            match news {
                News::Acts(acts) => self.film.acts.extend(acts),
                News::Done(solution, time) => self.film.result = Some((solution, time)),
            }
        }
        if was_waiting {
            self.film.seek(usize::MAX);
        }
        let stride = parts::stride(&self.setup.board);
        if !self.is_held_up()
            && let Some(order) =
                self.controls
                    .due(self.film.shown(), stride, self.film.is_over(), env)
        {
            self.obey(order, env);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.controls
            .wake_at(self.film.is_over())
            .filter(|_| !self.is_held_up())
    }

    fn is_finished(&self) -> bool {
        self.film.is_over()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (film, theme) = (&self.film, &env.theme);
        let (frame, mut side) = parts::board_and_side(&self.setup.board, area, Zoom::Out, theme);
        BoardView::in_progress(&film.tiling, film.is_over()).draw("", &frame, buf, theme);
        parts::draw_tray(&film.given, &film.left, None, &mut side, buf, theme);
        parts::draw_fill(&film.tiling, take_rows(&mut side, STRIP_HEIGHT), buf, theme);
        film.draw_progress(side, buf, theme);
        self.saver.draw(area, buf, env);
    }
}
