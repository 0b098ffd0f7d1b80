//! Both strategies side by side on one sequence, again and again.

use std::{sync::Arc, time::Instant};

use ratatui::prelude::*;

use super::{
    Mode,
    board::{BoardView, Frame, Tiling, Zoom},
    histogram::Histogram,
    parts::{self, take_rows},
    replay::Replay,
    simulation::{Pace, Show, Simulation, SimulationAction},
    standing::Standing,
};
use crate::{
    packing::run::{Setup, Strategy, percent},
    text::count,
    tui::{Controls, Env, Flow, Input, Job, Keys, Screen, widgets},
};

const DELAY_MS: u64 = 250;

/// How many unseen runs one key adds.
const MORE_RUNS: u64 = 100;

const MIDDLE_WIDTHS: (u16, u16) = (30, 96);

/// The rows that the standing wants below the boards in a narrow window.
const ROWS_BELOW: u16 = 6;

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
    /// Starts `best` against the setup's strategy, or against `classic` if that is `best` too, on the sequence with this seed.
    pub fn new(setup: Setup, seed: u64, pace: Pace, env: &Env) -> Self {
        let start = Tiling::new(&setup.board);
        let best = setup.played_by(Strategy::Best);
        let challenger = if setup.is_played_by(Strategy::Best) {
            setup.played_by(Strategy::Classic)
        } else {
            setup
        };
        let mut race = Self {
            setups: Arc::new([challenger, best]),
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

    /// The two boards, and the area for panels: between them, or below them in a narrow window.
    fn layout(&self, area: Rect, env: &Env) -> ([Frame; 2], Rect) {
        let frame = |beside: u16, below: u16| {
            let room = Rect {
                width: area.width.saturating_sub(beside) / 2,
                height: area.height.saturating_sub(below),
                ..area
            };
            Frame::new(self.start.board(), room, Zoom::Out, &env.theme)
        };
        let alone = frame(0, 0);
        let is_good = |frame: &Frame| !frame.is_cramped() || alone.is_cramped();
        let least = MIDDLE_WIDTHS.0.max(area.width / 4);
        let beside = frame(least + 2, 0);
        if area.width >= least + 26 && is_good(&beside) {
            let width = beside.outer().width;
            let middle = (area.width - 2 * width - 2).min(MIDDLE_WIDTHS.1);
            let all = widgets::centered(area, 2 * width + middle + 2, area.height);
            let frames = [all.x, all.right() - width].map(|x| beside.moved_to(x));
            return (
                frames,
                Rect {
                    x: all.x + width + 1,
                    width: middle,
                    ..all
                },
            );
        }
        let above = Some(frame(0, ROWS_BELOW)).filter(is_good);
        let frame = above.map_or(alone, |frame| frame.raised_to(area.y));
        let outer = frame.outer();
        let both = widgets::centered(area, 2 * outer.width + 1, area.height);
        let frames = [both.x, both.right() - outer.width].map(|x| frame.moved_to(x));
        let mut below = area;
        take_rows(&mut below, above.map_or(u16::MAX, |_| outer.height));
        (frames, below)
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
        format!("Packing race · {}", self.start.board().size())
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

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match input {
            Input::Paste(text) => {
                Mode::Race.reopen_on_paste(&text, &self.setups[0], self.simulation.pace, env)
            }
            _ => Flow::Ignored,
        }
    }

    fn standing(&self) -> Option<[usize; 2]> {
        Some(self.replays.as_ref()?.each_ref().map(Replay::lost))
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(replays) = self.job.as_ref().and_then(|job| job.news().pop()) {
            replays[0]
                .run
                .fault
                .iter()
                .for_each(|fault| env.warn(fault));
            (self.replays, self.job) = (Some(replays), None);
            self.count_if_over();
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

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        self.replays
            .as_ref()
            .and_then(|_| self.simulation.next_frame(self.is_finished(), env))
    }

    fn is_finished(&self) -> bool {
        self.replays
            .as_ref()
            .is_some_and(|replays| replays.iter().all(Replay::is_over))
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let (frames, panels) = self.layout(area, env);
        let names = self.setups.each_ref().map(Setup::name);
        for (side, frame) in frames.iter().enumerate() {
            let replay = self.replays.as_ref().map(|replays| &replays[side]);
            // Two large boards would send more than a slow link can carry, if their pieces landed in stages.
            let landing = self
                .simulation
                .landing
                .stage(env)
                .filter(|_| frame.cell_side() <= 3);
            let view = replay.map_or(BoardView::new(&self.start), |replay| BoardView {
                landing: landing.filter(|_| replay.shown() == self.shown()),
                ..BoardView::in_progress(&replay.tiling, replay.is_over())
            });
            let title = format!("{} {}", names[side], percent(view.tiling.fill()));
            view.draw(&title, frame, buf, theme);
        }
        let standing = Standing {
            names,
            replays: self.replays.as_ref(),
            histogram: &self.histogram,
            seen: self.setups[1].preview.0.saturating_add(1),
            most_pieces: self.start.gaps() / 4,
        };
        standing.draw(panels, buf, theme);
    }
}
