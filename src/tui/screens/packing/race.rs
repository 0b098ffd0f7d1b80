//! Both strategies side by side on one sequence, again and again.

use std::{sync::Arc, time::Instant};

use ratatui::prelude::*;

use super::{
    board::{BoardView, Frame, Tiling, Zoom},
    histogram::Histogram,
    parts::{self, STRIP_HEIGHT, take_rows},
    replay::Replay,
    simulation::{Pace, Show, Simulation, SimulationAction},
};
use crate::{
    packing::run::{Setup, Strategy, percent},
    text::count,
    tui::{
        Controls, Env, Flow, Job, Keys, Screen,
        widgets::{self, text},
    },
};

const DELAY_MS: u64 = 200;

/// How many unseen runs one key adds.
const MORE_RUNS: u64 = 100;

const MIDDLE_WIDTHS: (u16, u16) = (30, 56);

/// The screen of `pack race`.
pub struct Race {
    setups: Arc<[Setup; 2]>,
    simulation: Simulation,
    job: Option<Job<[Replay; 2]>>,
    replays: Option<[Replay; 2]>,
    start: Tiling,
    histogram: Histogram,
    is_counted: bool,
    /// The gaps of runs that are made without being shown.
    more: Option<Job<[usize; 2]>>,
}

impl Race {
    /// Starts `classic` and `best` on the sequence with this seed.
    pub fn new(setup: Setup, seed: u64, pace: Pace, env: &Env) -> Self {
        let start = Tiling::new(&setup.board);
        let mut race = Self {
            setups: Arc::new([Strategy::Classic, Strategy::Best].map(|strategy| Setup {
                strategy,
                ..setup.clone()
            })),
            simulation: Simulation::new(seed, pace, DELAY_MS, env),
            job: None,
            replays: None,
            histogram: Histogram::new(start.cells()),
            start,
            is_counted: false,
            more: None,
        };
        race.begin(env);
        race
    }

    fn begin(&mut self, env: &Env) {
        let (setups, seed) = (Arc::clone(&self.setups), self.simulation.seed);
        (self.replays, self.is_counted) = (None, false);
        self.job = Some(env.spawn(move |link| {
            if let [Some(left), Some(right)] = setups
                .each_ref()
                .map(|setup| Replay::make(setup, seed, link.stop()))
            {
                link.send([left, right]);
            }
        }));
    }

    fn add_unseen_runs(&mut self, env: &mut Env) {
        // Far from the seeds on show, so that no run is counted twice.
        let (setups, first) = (Arc::clone(&self.setups), env.fresh_seed() << 20);
        self.more = Some(env.spawn(move |link| {
            let is_stopped = || link.stop().is_requested();
            for seed in (first..first + MORE_RUNS).take_while(|_| !is_stopped()) {
                link.send(
                    setups
                        .each_ref()
                        .map(|setup| setup.run_until(seed, link.stop()).board.gaps()),
                );
            }
        }));
    }

    fn count_if_over(&mut self) {
        if let Some(replays) = self
            .replays
            .as_ref()
            .filter(|_| self.is_finished() && !self.is_counted)
        {
            self.histogram
                .add(replays.each_ref().map(|replay| replay.tiling.gaps()));
            self.is_counted = true;
        }
    }

    fn shown(&self) -> usize {
        self.replays
            .iter()
            .flatten()
            .map(Replay::shown)
            .max()
            .unwrap_or(0)
    }

    fn show(&mut self, show: Show, env: &Env) {
        match show {
            Show::NewRun => self.begin(env),
            Show::Step(pieces) => self
                .replays
                .iter_mut()
                .flatten()
                .for_each(|replay| replay.seek(pieces)),
        }
        self.count_if_over();
    }

    /// The two boards, and the area between them, which folds away in a narrow window.
    fn layout(&self, area: Rect, env: &Env) -> ([Frame; 2], Rect) {
        let frame = |middle: u16| {
            let room = Rect {
                width: area.width.saturating_sub(middle + 2) / 2,
                ..area
            };
            Frame::new(self.start.board(), room, Zoom::Out, &env.theme)
        };
        let (alone, beside) = (frame(0), frame(MIDDLE_WIDTHS.0));
        let folds = area.width < MIDDLE_WIDTHS.0 + 26 || beside.is_cramped() && !alone.is_cramped();
        let frame = if folds { alone } else { beside };
        let outer = frame.outer();
        let middle = if folds {
            0
        } else {
            (area.width - 2 * outer.width - 2).min(MIDDLE_WIDTHS.1)
        };
        let all = widgets::centered(area, 2 * outer.width + middle + 2, outer.height.max(22));
        let frames = [all.x, all.right() - outer.width].map(|x| frame.moved_to(x));
        (
            frames,
            Rect {
                x: all.x + outer.width + 1,
                width: middle,
                ..all
            },
        )
    }
}

/// What a key asks of a race.
pub enum Action {
    /// Control the playback.
    Simulation(SimulationAction),
    /// Add races to the histogram without showing them.
    MoreRuns,
}

impl Controls for Race {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        let help = "Add 100 races to the histogram without showing them";
        self.simulation.keys(
            Action::Simulation,
            Keys::new().key('m', Action::MoreRuns, "more", help),
        )
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Simulation(action) => {
                let shown = self.shown();
                let show = self.simulation.act(action, shown, env);
                self.show(show, env);
            }
            Action::MoreRuns => {
                self.add_unseen_runs(env);
                env.tell(format!(
                    "Adding {} to the histogram.",
                    count(MORE_RUNS, "race")
                ));
            }
        }
        Flow::Stay
    }
}

impl Screen for Race {
    fn title(&self) -> String {
        format!("Packing race · {}", super::size_of(self.start.board()))
    }

    fn status(&self) -> String {
        let state = if self.replays.is_some() {
            self.simulation.status()
        } else {
            "working".into()
        };
        super::with_seed(&self.setups[0], self.simulation.seed, &state)
    }

    fn about(&self) -> &'static str {
        "Both strategies get the same pieces. Each finished race is added to the histogram of fills."
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(replays) = self.job.as_ref().and_then(|job| job.news().pop()) {
            (self.replays, self.job) = (Some(replays), None);
        }
        for gaps in self.more.iter().flat_map(Job::news) {
            self.histogram.add(gaps);
        }
        let stride = parts::stride(self.start.board());
        if self.replays.is_some()
            && let Some(show) = self
                .simulation
                .due(self.shown(), stride, self.is_finished(), env)
        {
            self.show(show, env);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.replays
            .as_ref()
            .and_then(|_| self.simulation.wake_at(self.is_finished()))
    }

    fn is_finished(&self) -> bool {
        self.replays
            .as_ref()
            .is_some_and(|replays| replays.iter().all(Replay::is_over))
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let (frames, mut middle) = self.layout(area, env);
        for (side, frame) in frames.iter().enumerate() {
            let replay = self.replays.as_ref().map(|replays| &replays[side]);
            let view = replay.map_or(BoardView::new(&self.start), |replay| {
                BoardView::in_progress(&replay.tiling, replay.is_over())
            });
            view.draw(
                &format!(
                    "{} {}",
                    self.setups[side].strategy.name(),
                    percent(view.tiling.fill())
                ),
                frame,
                buf,
                theme,
            );
        }
        let top = take_rows(&mut middle, STRIP_HEIGHT);
        match self.replays.as_ref().filter(|_| self.is_finished()) {
            Some(replays) => {
                let inner = parts::panel("Result", top, buf, theme);
                let line = |side: usize| {
                    let Replay { run, tiling, .. } = &replays[side];
                    let ending = run
                        .stuck
                        .map_or(String::new(), |piece| format!(", stuck at {piece}"));
                    text::labelled(
                        self.setups[side].strategy.name(),
                        count(tiling.gaps(), "gap") + &ending,
                        inner.width,
                        theme,
                    )
                };
                text::draw_lines([0, 1].map(line), inner, buf);
            }
            None => {
                let ahead = self
                    .replays
                    .iter()
                    .flatten()
                    .max_by_key(|replay| replay.shown());
                let seen = self.setups[1].preview.0.saturating_add(1);
                parts::draw_coming(
                    "Coming",
                    ahead.map_or(&[], Replay::coming),
                    seen,
                    top,
                    buf,
                    theme,
                );
            }
        }
        self.histogram.draw(middle, buf, theme);
    }
}
