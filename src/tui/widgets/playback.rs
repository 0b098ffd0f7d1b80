//! The controls of every simulation: pause, step, speed, restart and loop.

use std::time::{Duration, Instant};

use super::text::short_time;
use crate::tui::{Command, Key};

const DELAYS_MS: [u64; 11] = [0, 10, 25, 50, 100, 200, 350, 600, 1000, 2000, 4000];
/// How long an ending stays before a loop starts again, in steps and at most.
const LINGER: (u32, Duration) = (8, Duration::from_secs(3));
/// Even with no delay, steps leave the loop time to sleep.
const MIN_DELAY: Duration = Duration::from_millis(1);

/// What a simulation should do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing: only the controls changed.
    Stay,
    /// Show the next step.
    Forward,
    /// Show the step before.
    Back,
    /// Begin the same run again.
    Restart,
    /// Begin another run, with a new seed.
    Next,
}

/// The speed and state of a simulation.
#[derive(Clone, Debug)]
pub struct Playback {
    delay: Duration,
    is_paused: bool,
    loops: bool,
    last_step: Instant,
}

impl Playback {
    /// A running simulation whose first step is one `delay` from `now`.
    pub fn new(delay: Duration, loops: bool, now: Instant) -> Self {
        Self {
            delay,
            is_paused: false,
            loops,
            last_step: now,
        }
    }

    /// The time between steps.
    pub fn delay(&self) -> Duration {
        self.delay
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Pauses it.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// What keys do.
    pub fn commands(&self) -> Vec<Command> {
        vec![
            Command::new(
                "Space",
                if self.is_paused { "play" } else { "pause" },
                "Pause, or go on",
            ),
            Command::new("←→", "step", "Step back or forward"),
            Command::new("+-", "speed", "Go faster or slower"),
            Command::new("r", "restart", "Begin again, with the same seed"),
            Command::new("o", "loop", "Go on for ever, or stop at the end"),
            Command::new("n", "new", "Begin again, with a new seed"),
        ]
    }

    /// Applies a key, unless it is not one of the controls.
    pub fn handle(&mut self, key: Key, now: Instant) -> Option<Step> {
        let delays = || DELAYS_MS.into_iter().map(Duration::from_millis);
        let step = match key {
            Key::Left => Step::Back,
            Key::Right => Step::Forward,
            Key::Char('r') => Step::Restart,
            Key::Char('n') => Step::Next,
            _ => Step::Stay,
        };
        match key {
            Key::Left | Key::Right => self.is_paused = true,
            Key::Char('r' | 'n') => (self.is_paused, self.last_step) = (false, now),
            Key::Char(' ') => self.is_paused = !self.is_paused,
            Key::Char('o') => self.loops = !self.loops,
            Key::Char('+' | '=') => {
                self.delay = delays()
                    .rfind(|&delay| delay < self.delay)
                    .unwrap_or(self.delay)
            }
            Key::Char('-' | '_') => {
                self.delay = delays()
                    .find(|&delay| delay > self.delay)
                    .unwrap_or(self.delay)
            }
            _ => return None,
        }
        Some(step)
    }

    /// When [`Playback::due`] next has something. Ask only while the next step is ready or the run is over.
    pub fn wake_at(&self, is_over: bool) -> Option<Instant> {
        let wait = if is_over {
            (self.delay * LINGER.0).min(LINGER.1)
        } else {
            self.delay
        };
        (!self.is_paused && (self.loops || !is_over)).then(|| self.last_step + wait.max(MIN_DELAY))
    }

    /// The step whose time has come: [`Step::Forward`], or [`Step::Next`] in a loop that is over.
    pub fn due(&mut self, is_over: bool, now: Instant) -> Option<Step> {
        self.wake_at(is_over).filter(|&due| due <= now)?;
        self.last_step = now;
        Some(if is_over { Step::Next } else { Step::Forward })
    }

    /// The state in a few words, for the title line.
    pub fn status(&self) -> String {
        let speed = match () {
            () if self.is_paused => "paused".into(),
            () if self.delay.is_zero() => "full speed".into(),
            () => format!("{} a step", short_time(self.delay)),
        };
        if self.loops {
            speed + " · loop"
        } else {
            speed
        }
    }
}
