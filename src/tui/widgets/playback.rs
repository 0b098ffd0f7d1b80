//! The controls of every simulation: pause, step, speed, restart and loop.

use std::time::{Duration, Instant};

use crate::{
    text::duration,
    tui::{Key, Keys},
};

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

/// What a key asks of a [`Playback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackAction {
    /// Pause, or go on.
    Pause,
    /// Take a step at once.
    Step(Step),
    /// Wait less between steps.
    Faster,
    /// Wait longer between steps.
    Slower,
    /// Begin or stop looping.
    Loop,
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

    /// Its keys.
    pub fn keys(&self) -> Keys<PlaybackAction> {
        self.step_keys().with(Self::run_keys(), |action| action)
    }

    /// The key that pauses it.
    pub fn pause_key(&self) -> Keys<PlaybackAction> {
        let label = if self.is_paused { "play" } else { "pause" };
        Keys::new().key(' ', PlaybackAction::Pause, label, "Pause, or go on")
    }

    /// The first part of [`Playback::keys`]: those that pause and step.
    pub fn step_keys(&self) -> Keys<PlaybackAction> {
        use PlaybackAction as A;
        let steps = [
            (Key::Left, A::Step(Step::Back)),
            (Key::Right, A::Step(Step::Forward)),
        ];
        self.pause_key().keys(steps, "step", "Step back or forward")
    }

    /// The keys that change its speed.
    pub fn speed_keys() -> Keys<PlaybackAction> {
        use PlaybackAction as A;
        Keys::new()
            .keys(
                [('+', A::Faster), ('-', A::Slower)],
                "speed",
                "Go faster or slower",
            )
            .alias('=', A::Faster)
            .alias('_', A::Slower)
    }

    /// The rest of [`Playback::keys`]: speed, restart, loop and a new run.
    pub fn run_keys() -> Keys<PlaybackAction> {
        use PlaybackAction as A;
        Self::speed_keys()
            .key(
                'r',
                A::Step(Step::Restart),
                "restart",
                "Begin again, with the same seed",
            )
            .key('o', A::Loop, "loop", "Go on for ever, or stop at the end")
            .key(
                'n',
                A::Step(Step::Next),
                "new",
                "Begin again, with a new seed",
            )
    }

    /// Does what a key asked for, and gives the step to take.
    pub fn act(&mut self, action: PlaybackAction, now: Instant) -> Step {
        let mut delays = DELAYS_MS.into_iter().map(Duration::from_millis);
        let delay = self.delay;
        match action {
            PlaybackAction::Step(step @ (Step::Restart | Step::Next)) => {
                (self.is_paused, self.last_step) = (false, now);
                return step;
            }
            PlaybackAction::Step(step) => {
                self.is_paused = true;
                return step;
            }
            PlaybackAction::Pause => self.is_paused = !self.is_paused,
            PlaybackAction::Loop => self.loops = !self.loops,
            PlaybackAction::Faster => {
                self.delay = delays.rfind(|&other| other < delay).unwrap_or(delay)
            }
            PlaybackAction::Slower => {
                self.delay = delays.find(|&other| other > delay).unwrap_or(delay)
            }
        }
        Step::Stay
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
            () => format!("{} a step", duration(self.delay)),
        };
        if self.loops {
            speed + " · loop"
        } else {
            speed
        }
    }
}
