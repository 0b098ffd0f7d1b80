//! The lab's state, and how it moves with time.

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{
    saving::Saving,
    settings::{Row, Settings},
    view::View,
    work::{self, Drawing, Latest, Stretch, Sum},
};
use crate::{
    series::{
        Count, Error, Question,
        figure::{Figure, MAX_N, Plan, Setting, TermRange},
        walk,
    },
    tui::{
        Env, Flow, Input, OldCommand, Screen,
        widgets::{Playback, Prompt, Step},
    },
};

/// The table is worked out this many rows at a time, with as many on each side.
const TABLE_PAGE: u64 = 100;
/// An animation strides so as to end within this many steps.
const MAX_STEPS: usize = 100;

/// What a prompt's text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    /// A row's value.
    Value(Row),
    /// The x of another curve.
    Curve,
    /// The name of a file.
    File,
}

/// The series screen.
pub struct Lab {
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
    pub(super) saving: Saving,
    pub(super) sum: Latest<Question, Sum>,
    /// The terms that each method would take.
    pub(super) rivals: Latest<Question, [Result<Count, Error>; 4]>,
    /// The figure of each page that has one.
    drawings: [Latest<Plan, Drawing>; View::Table as usize],
    pub(super) table: Latest<Stretch, Result<Vec<walk::Row>, Error>>,
}

impl Lab {
    /// The lab with the exercise's values, open at `view`.
    pub(super) fn new(view: View, env: &Env) -> Self {
        let mut lab = Self {
            view,
            settings: Settings::new(),
            row: Row::Setting(Setting::X),
            cursor: None,
            step: None,
            playback: Playback::new(Duration::ZERO, false, env.now),
            prompt: None,
            saving: Saving::default(),
            sum: Latest::new(work::sum),
            rivals: Latest::new(Question::terms_by_method),
            drawings: std::array::from_fn(|_| Latest::new(work::drawing)),
            table: Latest::new(work::rows),
        };
        lab.show(view, env);
        lab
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
            (View::Table, Some((_, Ok((answer, _))))) => answer.n.at_most(MAX_N) as usize,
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
        self.sum.update(question.clone(), env);
        self.rivals.update(question.clone(), env);
        for (view, drawing) in View::ALL.into_iter().zip(&mut self.drawings) {
            if view == self.view || Some(view) == self.view.companion() {
                drawing.update(self.settings.plan(view), env);
            } else {
                drawing.collect();
            }
        }
        match self.cursor_index().filter(|_| self.view == View::Table) {
            Some(index) => {
                let page = index as u64 / TABLE_PAGE;
                let first = 1 + page.saturating_sub(1) * TABLE_PAGE;
                let last = (first + 3 * TABLE_PAGE - 1).min(self.cursor_places() as u64);
                self.table.update(
                    (question.method, question.x, TermRange { first, last }),
                    env,
                );
            }
            None => self.table.collect(),
        }
    }
}

impl crate::tui::Controls for Lab {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Lab {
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

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        self.list_commands(env)
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.take_input(input, env)
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.ask_for_work(env);
        self.saving.update(env);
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
