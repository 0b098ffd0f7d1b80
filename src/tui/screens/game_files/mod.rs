//! The game_files screens.

use crate::tui::{Env, Opened};

/// What its menu entry opens.
pub fn open(_env: &mut Env) -> Opened {
    Err("this screen is not available".into())
}
