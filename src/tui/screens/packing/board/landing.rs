//! The moment in which a piece lands.

use std::time::{Duration, Instant};

use crate::tui::Env;

const STAGES: u8 = 2;
const STAGE_MS: u64 = 70;

/// When the newest piece began to land, if it is shown landing.
#[derive(Clone, Copy, Default)]
pub struct Landing(Option<Instant>);

impl Landing {
    /// How long it takes.
    pub const TIME: Duration = Duration::from_millis(STAGES as u64 * STAGE_MS);

    /// A landing that begins now, unless the user wants less motion.
    pub fn start(env: &Env) -> Self {
        Self(env.animates().then_some(env.now))
    }

    /// The stage that it has reached, from 0, until it is over.
    pub fn stage(self, env: &Env) -> Option<u8> {
        let stage = env.now.duration_since(self.0?).as_millis() / u128::from(STAGE_MS);
        (stage < STAGES.into()).then_some(stage as u8)
    }

    /// When that stage ends.
    pub fn wake_at(self, env: &Env) -> Option<Instant> {
        Some(self.0? + Duration::from_millis(STAGE_MS * u64::from(self.stage(env)? + 1)))
    }
}
