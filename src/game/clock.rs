//! Time controls, and the two clocks of a game.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use super::Side;
use crate::text::quoted;

const MAX_MINUTES: f64 = 1440.0;
const MAX_INCREMENT_SECONDS: f64 = 3600.0;
/// What a computer keeps back at each move for stopping its search and getting its move to the clock.
const MOVE_OVERHEAD: Duration = Duration::from_millis(15);

/// The time that each side starts with, and what each of its moves adds. It is written `M+S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time at the start.
    pub base: Duration,
    /// The time that is added after each move.
    pub increment: Duration,
}

/// Text that is no time control.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is not a clock: write minutes a side and seconds a move, as in 5+3 or 0.5+0; the minutes \
     run from 0.001 to {MAX_MINUTES}, and the seconds up to {MAX_INCREMENT_SECONDS}",
    quoted(.0)
)]
pub struct TimeControlError(String);

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let read = |number: &str, range: std::ops::RangeInclusive<f64>, millis: f64| {
            let number = number
                .trim()
                .parse()
                .ok()
                .filter(|number| range.contains(number));
            number
                .map(|number: f64| Duration::from_millis((number * millis).round() as u64))
                .ok_or_else(|| TimeControlError(text.into()))
        };
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Self {
            base: read(minutes, 0.001..=MAX_MINUTES, 60_000.0)?,
            increment: read(seconds, 0.0..=MAX_INCREMENT_SECONDS, 1000.0)?,
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = self.base.as_millis() as f64 / 60_000.0;
        write!(
            f,
            "{minutes}+{}",
            self.increment.as_millis() as f64 / 1000.0
        )
    }
}

/// The time to spend on one move, with `left` on the clock and `empty_cells` on the board.
///
/// The time is spread over two thirds of the moves that may remain, since the last ones are found at
/// once. Never more than half of what is left is spent, so the flag does not fall.
pub fn move_budget(left: Duration, increment: Duration, empty_cells: usize) -> Duration {
    let moves_to_go = (empty_cells / 3).max(3) as u32;
    (left / moves_to_go + increment * 3 / 4)
        .min(left / 2)
        .saturating_sub(MOVE_OVERHEAD)
}

/// The time that each side has left. At most one clock runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    control: TimeControl,
    left: [Duration; 2],
    running: Option<(Side, Instant)>,
}

impl Clocks {
    /// Full clocks, standing still.
    pub fn new(control: TimeControl) -> Self {
        Self::stopped(control, [control.base; 2])
    }

    /// Clocks that stand still with so much `left`, the first side's first.
    pub fn stopped(control: TimeControl, left: [Duration; 2]) -> Self {
        Self {
            control,
            left,
            running: None,
        }
    }

    /// The time control.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The side whose clock runs.
    pub fn running(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    /// What `side` has left at `now`.
    pub fn left(&self, side: Side, now: Instant) -> Duration {
        let used = self.running.filter(|&(running, _)| running == side);
        let used = used.map(|(_, since)| now.saturating_duration_since(since));
        self.left[side.index()].saturating_sub(used.unwrap_or_default())
    }

    /// When the running clock reaches zero.
    pub fn deadline(&self) -> Option<Instant> {
        self.running
            .map(|(side, since)| since + self.left[side.index()])
    }

    /// Charges the running clock, and runs that of `next`, if any.
    pub(super) fn switch(&mut self, next: Option<Side>, now: Instant) {
        self.left = Side::BOTH.map(|side| self.left(side, now));
        self.running = next.map(|side| (side, now));
    }

    pub(super) fn add_increment(&mut self, side: Side) {
        self.left[side.index()] += self.control.increment;
    }
}
