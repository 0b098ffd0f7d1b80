//! The series' list in the menu: a line, a sentence and a picture for each page.

use std::sync::OnceLock;

use ratatui::prelude::*;

use super::{names, plotting, screen::SeriesScreen, table, view::View};
use crate::{
    series::{
        Method,
        figure::{Figure, Kind, Plan, TermRange, XRange},
        walk::rows_at,
    },
    stop::Stop,
    tui::{Env, screens::menu::Entry, widgets::centered},
};

/// What one can do.
pub fn entries(_env: &Env) -> Vec<Entry> {
    // An entry takes plain functions, so each page gets its own pair.
    macro_rules! page {
        ($view:path, $name:literal, $about:literal) => {
            Entry::new(
                $name,
                $about,
                |env| Ok(Box::new(SeriesScreen::new($view, env))),
                |area, buf, env| draw_page($view, area, buf, env),
            )
        };
    }
    vec![
        page!(
            View::Terms,
            "The bound against n",
            "How many terms a threshold takes, and why ln 2 takes so long."
        ),
        page!(
            View::X,
            "The bound against x",
            "With a fixed number of terms, how the error grows as x nears 1."
        ),
        page!(
            View::Race,
            "Race four methods",
            "The Taylor series against three faster ways, with each right digit lit."
        ),
        page!(
            View::Stopping,
            "When to stop",
            "The bound, the true error and the last term cross the threshold at different n."
        ),
        page!(
            View::Rounding,
            "The floor of rounding",
            "Why a sum of doubles (f64) stops improving near 1e-16."
        ),
        page!(
            View::Sums,
            "Partial sums",
            "They close in on ln(1+x) up to x = 1, and fly apart beyond it."
        ),
        page!(
            View::Table,
            "Every term",
            "Each term, partial sum, bound and error, to check your own program against."
        ),
    ]
}

/// The topic's still picture, quick to draw, in an area of any size.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    draw_page(View::Terms, area, buf, env);
}

fn draw_page(view: View, area: Rect, buf: &mut Buffer, env: &Env) {
    static FIGURES: [OnceLock<Option<Figure>>; Kind::ALL.len()] =
        [const { OnceLock::new() }; Kind::ALL.len()];
    let (kind, area) = (view.kind(), centered(area, area.width, area.width / 2));
    let mut plan = Plan::new(kind);
    if view == View::Table {
        let counts = TermRange::up_to(area.height.into()).counts();
        let rows = rows_at(Method::Taylor, &plan.x, &counts, &Stop::new()).unwrap_or_default();
        return table::draw_rows(&rows, rows.len(), None, area, buf, &env.theme);
    }
    // The picture is worked out on the loop, so it has few points.
    match view {
        View::Sums => {
            (plan.n_values, plan.x_range) = (vec![1, 2, 3, 6], XRange::hundredths(-80, 180))
        }
        View::Race => plan.n_range = Some(TermRange::up_to(20)),
        _ => {}
    }
    if let Some(figure) = FIGURES[kind as usize].get_or_init(|| plan.figure(&Stop::new()).ok()) {
        let mut chart = plotting::chart(figure, kind.usual_scale());
        chart.title = names::formula(Method::Taylor, &env.theme).into();
        chart.y_label.clear();
        chart.draw(area, buf, &env.theme);
    }
}
