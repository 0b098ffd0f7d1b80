//! The series screen: the exercise's figures, and a picture for each question that students ask.

mod actions;
mod digits;
mod draw;
mod keys;
mod lanes;
mod menu;
mod names;
mod plotting;
mod screen;
mod settings;
mod side;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod work;

use crate::tui::{Env, Opened};
pub use menu::{entries, picture};
use screen::SeriesScreen;
use view::View;

/// Opens the screen at its first page.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(SeriesScreen::new(View::Terms, env)))
}

/// A simulation that starts by itself and says when it is finished, for the tour of `plyground watch`.
pub fn tour_stop(env: &mut Env) -> Opened {
    let mut series = SeriesScreen::new(View::Race, env);
    series.settings.question.x = series
        .settings
        .question
        .x
        .nudged(1 - (env.fresh_seed() % 5) as i64, 1);
    series.step = Some(0);
    Ok(Box::new(series))
}
