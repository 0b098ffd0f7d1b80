//! The controls and the seeds of a simulation that runs again and again.

use std::time::{Duration, Instant};

use crate::tui::{
    Env, Key, OldCommand,
    widgets::{Playback, Step},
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

/// What the controls ask of a simulation.
pub enum Order {
    /// Show the run up to this step, or to its end.
    Seek(usize),
    /// Begin a run with the controls' new seed.
    Begin,
}

/// [`Playback`], with the keys for the two ends, and the seed of the run on show.
pub struct Controls {
    playback: Playback,
    /// The seed of the run on show. Each new run takes the next, as with `pack run --runs`.
    pub seed: u64,
    runs_left: Option<u64>,
}

impl Controls {
    /// Controls that are running, at the given pace or else at `usual_ms` a step.
    pub fn new(seed: u64, pace: Pace, usual_ms: u64, env: &Env) -> Self {
        let delay = pace.delay.unwrap_or(Duration::from_millis(usual_ms));
        Self {
            playback: Playback::new(delay, pace.loops, env.now),
            seed,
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

    /// What keys do, with a screen's own commands among the most useful.
    pub fn commands(&self, own: impl IntoIterator<Item = OldCommand>) -> Vec<OldCommand> {
        let mut commands = self.playback.commands();
        commands.splice(2..2, own);
        commands.push(OldCommand::in_help(
            "Home End",
            "Go to the start or the end",
        ));
        commands
    }

    /// Applies a key to a run that shows `shown` steps, unless it is not one of the controls.
    pub fn press(&mut self, key: Key, shown: usize, env: &Env) -> Option<Order> {
        match key {
            Key::Home => Some(Order::Seek(0)),
            Key::End => Some(Order::Seek(usize::MAX)),
            _ => self
                .playback
                .handle(key, env.now)
                .map(|step| self.order(step, shown, 1)),
        }
    }

    /// What is due now, `stride` steps at a time. Ask only while the run is ready.
    pub fn due(&mut self, shown: usize, stride: usize, is_over: bool, env: &Env) -> Option<Order> {
        self.wake_at(is_over)?;
        self.playback
            .due(is_over, env.now)
            .map(|step| self.order(step, shown, stride))
    }

    /// When something is next due.
    pub fn wake_at(&self, is_over: bool) -> Option<Instant> {
        self.playback
            .wake_at(is_over)
            .filter(|_| !is_over || self.runs_left.is_none_or(|runs| runs > 1))
    }

    fn order(&mut self, step: Step, shown: usize, stride: usize) -> Order {
        match step {
            Step::Stay => Order::Seek(shown),
            Step::Forward => Order::Seek(shown + stride),
            Step::Back => Order::Seek(shown.saturating_sub(stride)),
            Step::Restart => Order::Seek(0),
            Step::Next => {
                self.seed = self.seed.wrapping_add(1);
                self.runs_left = self.runs_left.map(|runs| runs.saturating_sub(1));
                Order::Begin
            }
        }
    }
}
