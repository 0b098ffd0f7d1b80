//! The packing screens.

use crate::tui::{Env, Opened};

/// What its menu entry opens.
pub fn open(_env: &mut Env) -> Opened {
    Err("this screen is not available".into())
}

/// The menu's still picture, quick to draw, in any area from none to about 100 by 40.
pub fn picture(_area: ratatui::layout::Rect, _buf: &mut ratatui::buffer::Buffer, _env: &Env) {}

/// A simulation that starts by itself and says when it is finished, for the tour of `plyground watch`.
pub fn tour_stop(_env: &mut Env) -> Opened {
    Err("this screen is not available".into())
}
