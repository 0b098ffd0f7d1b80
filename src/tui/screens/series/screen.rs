//! The series screen's state, and how it moves with time.

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{
    settings::{Row, Settings},
    view::View,
    work::{self, Drawing, Latest, Stretch, Sum, Summing},
};
use crate::{
    series::{
        Count, Error, Question,
        figure::{Figure, MAX_N, Plan, Setting, TermRange},
        walk,
    },
    tui::{
        Env, Flow, Input, Screen,
        widgets::{Playback, Prompt, Step},
    },
};

/// The table is worked out this many rows at a time, with as many on each side.
const TABLE_PAGE: u64 = 100;
/// A long animation skips terms, so that it ends within this many steps.
const MAX_STEPS: usize = 100;

/// What a prompt's text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    /// A row's value.
    Value(Row),
    /// The x of another curve.
    Curve,
}

/// The series screen.
pub struct SeriesScreen {
    /// The page that shows.
    pub(super) view: View,
    pub(super) settings: Settings,
    /// The chosen row of the side panel.
    pub(super) row: Row,
    /// The point under the chart's cursor, or the row of the table.
    pub(super) cursor: Option<usize>,
    /// The step that an animation has reached; `None` is its end, wherever that is.
    pub(super) step: Option<usize>,
    pub(super) playback: Playback,
    pub(super) prompt: Option<(Asking, Prompt)>,
    pub(super) sum: Latest<Summing, Sum>,
    /// The terms that each method would take.
    pub(super) terms_by_method: Latest<Question, [Result<Count, Error>; 4]>,
    /// The figure of each page that has one.
    drawings: [Latest<Plan, Drawing>; View::Table as usize],
    pub(super) table: Latest<Stretch, Result<Vec<walk::Row>, Error>>,
}

impl SeriesScreen {
    /// The series screen with the exercise's values, open at `view`.
    pub(super) fn new(view: View, env: &Env) -> Self {
        let mut series = Self {
            view,
            settings: Settings::new(),
            row: Row::Setting(Setting::X),
            cursor: None,
            step: None,
            playback: Playback::new(Duration::ZERO, false, env.now),
            prompt: None,
            sum: Latest::new(work::sum),
            terms_by_method: Latest::new(Question::terms_by_method),
            drawings: std::array::from_fn(|_| Latest::new(work::drawing)),
            table: Latest::new(work::rows),
        };
        series.show(view, env);
        series
    }

    /// Turns to a page.
    pub(super) fn show(&mut self, view: View, env: &Env) {
        self.view = view;
        self.cursor = (view == View::Table).then_some(0);
        self.step = (view.is_animated() && env.animates()).then_some(0);
        let delay = Duration::from_millis(if view == View::Sums { 350 } else { 200 });
        self.playback = Playback::new(delay, false, env.now);
        if !Row::all(view).contains(&self.row) {
            self.row = Row::Setting(Setting::X);
        }
    }

    /// The last figure that was worked out for a page.
    pub(super) fn drawing(&self, view: View) -> Option<&Drawing> {
        Some(&self.drawings.get(view as usize)?.done()?.1)
    }

    /// The figure of this page, if there is one.
    pub(super) fn figure(&self) -> Option<&Figure> {
        Some(&self.drawing(self.view)?.as_ref().ok()?.0)
    }

    /// The n of each step of this page's animation.
    pub(super) fn steps(&self) -> Vec<u64> {
        match self.drawings.get(self.view as usize).and_then(Latest::done) {
            Some((_, Ok((_, Some(race))))) => race.counts.clone(),
            Some((plan, Ok(_))) if self.view == View::Sums => plan.n_values.clone(),
            _ => Vec::new(),
        }
    }

    /// The step that shows.
    pub(super) fn step_index(&self) -> usize {
        self.step
            .unwrap_or(usize::MAX)
            .min(self.steps().len().saturating_sub(1))
    }

    /// Goes to a step of the animation.
    pub(super) fn go_to_step(&mut self, index: usize) {
        self.step = Some(index).filter(|&index| index.saturating_add(1) < self.steps().len());
    }

    /// The places of the cursor: the points of the first curve, or the rows of the table.
    pub(super) fn cursor_places(&self) -> usize {
        match (self.view, self.sum.done()) {
            (View::Table, Some((_, Ok(summed)))) => summed.value.n.at_most(MAX_N) as usize,
            _ => self
                .figure()
                .map_or(0, |figure| figure.curves[0].points.len()),
        }
    }

    /// The cursor's place, if it is on.
    pub(super) fn cursor_index(&self) -> Option<usize> {
        Some(self.cursor?.min(self.cursor_places().checked_sub(1)?))
    }

    fn is_busy(&self) -> bool {
        self.sum.is_busy() || self.table.is_busy() || self.drawings.iter().any(Latest::is_busy)
    }

    fn is_playable(&self) -> bool {
        self.view.is_animated() && self.figure().is_some()
    }

    fn ask_for_work(&mut self, env: &Env) {
        let question = self.settings.question.clone();
        self.sum
            .update(Some((question.clone(), self.settings.terms)), env);
        self.terms_by_method.update(Some(question.clone()), env);
        for (view, drawing) in View::ALL.into_iter().zip(&mut self.drawings) {
            let is_shown = view == self.view || Some(view) == self.view.companion();
            drawing.update(is_shown.then(|| self.settings.plan(view)), env);
        }
        let row = self.cursor_index().filter(|_| self.view == View::Table);
        let stretch = row.map(|index| {
            let page = index as u64 / TABLE_PAGE;
            let first = 1 + page.saturating_sub(1) * TABLE_PAGE;
            let last = (first + 3 * TABLE_PAGE - 1).min(self.cursor_places() as u64);
            (question.method, question.x, TermRange { first, last })
        });
        self.table.update(stretch, env);
    }
}

impl Screen for SeriesScreen {
    fn title(&self) -> String {
        "Series of ln(1+x)".into()
    }

    fn status(&self) -> String {
        match () {
            () if self.is_busy() => "working".into(),
            () if self.is_playable() && self.step.is_some() => self.playback.status(),
            () => String::new(),
        }
    }

    fn about(&self) -> &'static str {
        self.view.lesson()
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.take_input(input, env);
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.ask_for_work(env);
        if self.is_playable() {
            match self.playback.due(self.step.is_none(), env.now) {
                Some(Step::Forward) => {
                    self.go_to_step(self.step_index() + self.steps().len().div_ceil(MAX_STEPS))
                }
                Some(_) => self.step = Some(0),
                None => {}
            }
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.playback
            .wake_at(self.step.is_none())
            .filter(|_| self.is_playable())
    }

    fn is_finished(&self) -> bool {
        self.is_playable() && self.step.is_none()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, &env.theme);
    }
}
