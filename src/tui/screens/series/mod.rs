//! The series screen: the exercise's figures, and a picture for each question that students ask.

mod actions;
mod draw;
mod keys;
mod lanes;
mod plotting;
mod screen;
mod settings;
mod side;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod work;

use std::sync::LazyLock;

use ratatui::prelude::*;

use crate::{
    series::figure::{Figure, Kind, Plan, Scale},
    stop::Stop,
    tui::{Env, Opened, widgets::centered},
};
use screen::SeriesScreen;
use view::View;

/// What its menu entry opens.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(SeriesScreen::new(View::Terms, env)))
}

/// The menu's still picture, quick to draw, in any area from none to about 100 by 40.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    static FIGURE: LazyLock<Option<Figure>> =
        LazyLock::new(|| Plan::new(Kind::Terms).figure(&Stop::new()).ok());
    if let Some(figure) = &*FIGURE {
        let mut chart = plotting::chart(figure, Scale::Log);
        chart.title = env
            .theme
            .glyph(
                "ln(1+x) = x - x²/2 + x³/3 - …",
                "ln(1+x) = x - x^2/2 + x^3/3 - ...",
            )
            .into();
        chart.y_label.clear();
        chart.draw(centered(area, area.width, area.width / 2), buf, &env.theme);
    }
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
