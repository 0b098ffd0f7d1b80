//! The solver at work, placing and taking back.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ratatui::prelude::*;

use super::{
    Mode,
    board::{BoardView, Tiling, Zoom},
    parts::{self, take_rows},
    room::Room,
    save::Export,
    simulation::{Pace, Show, Simulation, SimulationAction},
    trace::{self, Act, News},
    tray::Tray,
};
use crate::{
    packing::{
        run::Setup,
        sequence::{self, Counts},
        solver::Solution,
    },
    text::{duration, grouped},
    tui::{
        Controls, Env, Flow, Input, Job, Key, Keys, Screen, Theme,
        widgets::{self, text},
    },
};

const DELAY_MS: u64 = 300;

/// The rows that the panels want below the board in a narrow window.
const ROWS_BELOW: u16 = 14;

/// The screen that shows `pack solve`.
pub struct SolverScreen {
    setup: Arc<Setup>,
    simulation: Simulation,
    search: Search,
}

/// One search, shown up to some step.
struct Search {
    job: Job<News>,
    given: Counts,
    left: Counts,
    acts: Vec<Act>,
    /// The pieces on the board after each step that has been shown.
    depths: Vec<f64>,
    tiling: Tiling,
    result: Option<(Solution, Duration)>,
}

impl Search {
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

    /// Whether the playback has caught up with a solver that is still at work.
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
            let title = format!("Done in {}", duration(*time));
            let mut inner = parts::panel(&title, area, buf, theme);
            let first = if solution.is_optimal() {
                theme.accent
            } else {
                theme.caution
            };
            for (sentence, color) in solution.verdict().iter().zip([first, theme.text]) {
                let height = text::wrap(sentence, inner.width.into()).len() as u16;
                text::draw_wrapped(sentence, color, take_rows(&mut inner, height), buf);
            }
            take_rows(&mut inner, 1);
            return self.draw_depths(inner, buf, theme);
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
        self.draw_depths(inner, buf, theme);
    }

    /// Draws a bar for the pieces on the board after each step.
    fn draw_depths(&self, mut inner: Rect, buf: &mut Buffer, theme: &Theme) {
        if inner.height > 3 {
            let caption = text::fit("Pieces down, step by step", inner.width.into());
            caption.fg(theme.dim).render(take_rows(&mut inner, 1), buf);
        }
        // The bars sweep across and over the old ones: scrolling would repaint them all at every step.
        let width = usize::from(inner.width).max(1);
        let sweep = match self.shown() {
            shown if shown == self.acts.len() => shown.saturating_sub(width),
            shown => shown / width * width,
        };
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

impl SolverScreen {
    /// Starts the solver on the pieces given, or on as many of this seed's as the board has room for.
    pub fn new(setup: Setup, seed: u64, pace: Pace, env: &Env) -> Self {
        let setup = Arc::new(setup);
        let (simulation, search) = (
            Simulation::new(seed, pace, DELAY_MS, env),
            Search::new(&setup, seed, env),
        );
        Self {
            setup,
            simulation,
            search,
        }
    }

    fn show(&mut self, show: Show, env: &Env) {
        match show {
            Show::NewRun => self.search = Search::new(&self.setup, self.simulation.seed, env),
            Show::Step(steps) => self.search.seek(steps),
        }
    }
}

/// What a key asks of the solver's screen.
pub enum Action {
    /// Control the playback.
    Simulation(SimulationAction),
    /// Stop the search, and take the best so far.
    StopSearch,
    /// Save or copy the board.
    Export(Export),
}

impl Controls for SolverScreen {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let (action, label, help) = if self.search.is_waiting() {
            (
                Action::StopSearch,
                "enough",
                "Stop the search, and show the best so far",
            )
        } else {
            (
                Action::Simulation(SimulationAction::Seek(usize::MAX)),
                "skip",
                "Skip to the result",
            )
        };
        self.simulation
            .keys(
                Action::Simulation,
                Keys::new().key(Key::Enter, action, label, help),
            )
            .with(Export::keys(env), Action::Export)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Simulation(action) => {
                let show = self.simulation.act(action, self.search.shown(), env);
                self.show(show, env);
            }
            Action::StopSearch => self.search.job.stop(),
            Action::Export(export) => {
                return self.simulation.export(export, &self.search.tiling, env);
            }
        }
        Flow::Stay
    }
}

impl Screen for SolverScreen {
    fn title(&self) -> String {
        format!("Packing solver · {}", self.setup.board.size())
    }

    fn status(&self) -> String {
        super::with_seed(&self.setup, self.simulation.seed, &self.simulation.status())
    }

    fn about(&self) -> &'static str {
        "The solver may use the pieces in any order. It covers the first empty cell in every way that \
         it can, and takes pieces back when it is stuck. This is its search, slowed down; the bars \
         show how many pieces lie on the board."
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match input {
            Input::Paste(text) => {
                Mode::Solver.reopen_on_paste(&text, &self.setup, self.simulation.pace, env)
            }
            _ => Flow::Ignored,
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let was_waiting = self.search.is_waiting() && self.search.shown() > 0;
        for news in self.search.job.news() {
            match news {
                News::Acts(acts) => self.search.acts.extend(acts),
                News::Done(solution, time) => self.search.result = Some((solution, time)),
            }
        }
        if was_waiting {
            self.search.seek(usize::MAX);
        }
        let stride = parts::stride(&self.setup.board);
        if !self.search.is_waiting()
            && let Some(show) =
                self.simulation
                    .due(self.search.shown(), stride, self.search.is_over(), env)
        {
            self.show(show, env);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.simulation
            .wake_at(self.search.is_over())
            .filter(|_| !self.search.is_waiting())
    }

    fn is_finished(&self) -> bool {
        self.search.is_over()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (search, theme) = (&self.search, &env.theme);
        let mut room = Room::new(&self.setup.board, area, Zoom::Out, ROWS_BELOW, theme);
        let view = BoardView::in_progress(&search.tiling, search.is_over());
        view.draw("", &room.frame, buf, theme);
        Tray::new(&search.given, &mut room.main).draw(&search.left, None, buf, theme);
        // A short stack keeps its room for the search.
        if room.main.height > 9 || !room.extra.is_empty() {
            let mut inner = parts::panel("Fill", take_rows(&mut room.main, 4), buf, theme);
            parts::draw_fill(&search.tiling, &mut inner, buf, theme);
        }
        search.draw_progress(*room.last(), buf, theme);
    }
}
