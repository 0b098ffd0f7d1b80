//! The pace and the seeds of a simulation that runs again and again.

use std::time::{Duration, Instant};

use super::{
    board::{Landing, Tiling},
    save::Export,
};
use crate::tui::{
    Env, Flow, Key, Keys,
    widgets::{Playback, PlaybackAction, Step},
};

/// How a simulation starts out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The time between steps, unless it is the screen's own.
    pub delay: Option<Duration>,
    /// Whether it goes on after the first run.
    pub loops: bool,
    /// How many runs a loop makes, unless it has no end.
    pub runs: Option<u64>,
}

/// What a key asks of a [`Simulation`].
#[derive(Clone, Copy)]
pub enum SimulationAction {
    /// Pause, step, or change the speed or the run.
    Playback(PlaybackAction),
    /// Go to this step, or to the end.
    Seek(usize),
}

/// What a screen should show next.
pub enum Show {
    /// Show the run up to this step, or to its end.
    Step(usize),
    /// Begin a run with the simulation's new seed.
    NewRun,
}

/// [`Playback`], with the keys for the two ends, and the seed of the run on show.
pub struct Simulation {
    playback: Playback,
    /// The seed of the run on show. Each new run takes the next, as with `pack run --runs`.
    pub seed: u64,
    /// How it started out.
    pub pace: Pace,
    /// The landing of the piece that was shown last.
    pub landing: Landing,
    runs_left: Option<u64>,
}

impl Simulation {
    /// A simulation that is running, at the given pace or else at `usual_ms` a step.
    pub fn new(seed: u64, pace: Pace, usual_ms: u64, env: &Env) -> Self {
        let delay = pace.delay.unwrap_or(Duration::from_millis(usual_ms));
        Self {
            playback: Playback::new(delay, pace.loops, env.now),
            seed,
            pace,
            landing: Landing::default(),
            runs_left: pace.runs,
        }
    }

    /// Pauses the simulation.
    pub fn pause(&mut self) {
        self.playback.pause();
    }

    /// The state in a few words.
    pub fn status(&self) -> String {
        self.playback.status()
    }

    /// Its keys, with a screen's `own` among the most useful.
    pub fn keys<A>(&self, wrap: fn(SimulationAction) -> A, own: Keys<A>) -> Keys<A> {
        let playback = |action| wrap(SimulationAction::Playback(action));
        let ends = [
            (Key::Home, wrap(SimulationAction::Seek(0))),
            (Key::End, wrap(SimulationAction::Seek(usize::MAX))),
        ];
        Keys::new()
            .with(self.playback.step_keys(), playback)
            .with(own, |action| action)
            .with(Playback::run_keys(), playback)
            .keys(ends, "", "Go to the start or the end")
    }

    /// Does what a key asked for, in a run that shows `shown` steps.
    pub fn act(&mut self, action: SimulationAction, shown: usize, env: &Env) -> Show {
        match action {
            SimulationAction::Seek(steps) => {
                self.landing = Landing::default();
                Show::Step(steps)
            }
            SimulationAction::Playback(action) => {
                let step = self.playback.act(action, env.now);
                self.after(step, shown, 1, env)
            }
        }
    }

    /// Saves or copies `tiling`. Saving pauses, so that the board in view is the one that is written.
    pub fn export(&mut self, export: Export, tiling: &Tiling, env: &mut Env) -> Flow {
        if let Export::Save(_) = export {
            self.pause();
        }
        export.act(tiling, env)
    }

    /// What is due now, `stride` steps at a time. Ask only while the run is ready.
    pub fn due(&mut self, shown: usize, stride: usize, is_over: bool, env: &Env) -> Option<Show> {
        self.wake_at(is_over)?;
        self.playback
            .due(is_over, env.now)
            .map(|step| self.after(step, shown, stride, env))
    }

    /// When something is next due.
    pub fn wake_at(&self, is_over: bool) -> Option<Instant> {
        self.playback
            .wake_at(is_over)
            .filter(|_| !is_over || self.runs_left.is_none_or(|runs| runs > 1))
    }

    /// When something is next due, or the landing piece changes.
    pub fn next_frame(&self, is_over: bool, env: &Env) -> Option<Instant> {
        self.wake_at(is_over)
            .into_iter()
            .chain(self.landing.wake_at(env))
            .min()
    }

    fn after(&mut self, step: Step, shown: usize, stride: usize, env: &Env) -> Show {
        let has_time = self.playback.is_paused() || self.playback.delay() > Landing::TIME;
        self.landing = match step {
            Step::Forward if stride == 1 && has_time => Landing::start(env),
            _ => Landing::default(),
        };
        match step {
            Step::Stay => Show::Step(shown),
            Step::Forward => Show::Step(shown + stride),
            Step::Back => Show::Step(shown.saturating_sub(stride)),
            Step::Restart => Show::Step(0),
            Step::Next => {
                self.seed = self.seed.wrapping_add(1);
                self.runs_left = self.runs_left.map(|runs| runs.saturating_sub(1));
                Show::NewRun
            }
        }
    }
}
