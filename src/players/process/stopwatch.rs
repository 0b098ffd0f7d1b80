//! Timing a player without charging it for the time in which we were suspended.

use std::time::{Duration, Instant};

/// Measures a wait. It must be read often: a long gap between readings means that this process was
/// suspended, as by Ctrl-Z, and is left out.
pub struct Stopwatch {
    read_at: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    const LONGEST_GAP: Duration = Duration::from_secs(1);

    /// Starts at zero.
    pub fn start() -> Self {
        Self {
            read_at: Instant::now(),
            elapsed: Duration::ZERO,
        }
    }

    /// The time so far.
    pub fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.read_at, now);
        if gap < Self::LONGEST_GAP {
            self.elapsed += gap;
        }
        self.elapsed
    }
}
