//! What the series screen does with a key's action, a click or a typed value.

use ratatui::layout::{Position, Rect};

use super::{
    draw::{Areas, inside_panel, tabs},
    screen::{Asking, SeriesScreen},
    settings::{Row, neighbour},
    view::View,
};
use crate::{
    series::{
        Number, Stop, Terms,
        export::{self, Format},
        figure::{Figure, Setting, TermRange},
    },
    store::write_atomically,
    text::whole_number,
    tui::{
        Access, Env, Flow, Input, SaveAs,
        widgets::{Prompt, chart::Chart},
    },
};

impl SeriesScreen {
    /// Takes a click, a paste, or text for the prompt.
    pub(super) fn take_input(&mut self, input: Input, env: &Env) {
        match input {
            _ if self.prompt.is_some() => self.type_into_prompt(&input),
            Input::Click(at) => self.click(at, env),
            Input::Paste(_) => self.start_typing(&input),
            Input::Key(_) => {}
        }
    }

    /// Opens the prompt of the chosen row, with `input` as the start of its new value.
    pub(super) fn start_typing(&mut self, input: &Input) {
        self.ask_for(self.chosen_row());
        self.type_into_prompt(input);
    }

    /// The row that left and right change. In the table, up and down scroll instead of choosing it.
    pub(super) fn chosen_row(&self) -> Row {
        if self.view == View::Table {
            Row::Setting(Setting::X)
        } else {
            self.row
        }
    }

    /// The row that a click on the chart moves: the step of the race, or else the cursor.
    pub(super) fn pointer(&self) -> Row {
        if self.view == View::Race {
            Row::Step
        } else {
            Row::Cursor
        }
    }

    /// Opens the prompt for another curve's x.
    pub(super) fn ask_for_curve(&mut self) {
        let x = self.settings.question.x.to_string();
        let prompt = Prompt::new("Add a curve at x", Row::Setting(Setting::X).hint(), &x);
        self.prompt = Some((Asking::Curve, prompt));
    }

    /// Opens the dialog that saves the figure as it shows now.
    pub(super) fn save(&self, access: Access, env: &mut Env) -> Flow {
        let Some(figure) = self.figure_to_keep() else {
            env.warn("There is no figure to save.");
            return Flow::Stay;
        };
        let scale = self.settings.scale(self.view);
        let name = format!("series-{}.svg", self.view.kind().name());
        let prompt = Prompt::new(
            "Save the figure",
            "A name that ends in .svg, .png or .csv.",
            &name,
        );
        Flow::Save(Box::new(SaveAs::new(access, prompt, move |path| {
            let bytes = export::render(&figure, scale, Format::of(path)?)?;
            Ok(write_atomically(path, &bytes)?)
        })))
    }

    /// Copies the figure's points.
    pub(super) fn copy(&self, env: &mut Env) {
        let scale = self.settings.scale(self.view);
        let figure = self.figure_to_keep();
        match figure.map(|figure| export::render(&figure, scale, Format::Csv)) {
            Some(Ok(table)) => {
                env.copy(String::from_utf8_lossy(&table).into_owned());
                env.tell("Copied the figure's points, as CSV.");
            }
            Some(Err(error)) => env.warn(error),
            None => env.warn("There is no figure to copy."),
        }
    }

    /// Moves a row's value by `step`, or asks for the value if it has no steps.
    pub(super) fn nudge(&mut self, row: Row, step: i64) {
        let moved = |index: usize| index.saturating_add_signed(step as isize);
        match row {
            Row::Stop => {
                self.settings
                    .stop_on(neighbour(&Stop::ALL, self.settings.question.stop, step))
            }
            Row::Terms => {
                let by_rule = match self.sum.done() {
                    Some((_, Ok(summed))) => summed.value.n.at_most(*Terms::RANGE.end()),
                    _ => 1,
                };
                let terms = self
                    .settings
                    .terms
                    .unwrap_or(by_rule)
                    .saturating_add_signed(step);
                self.settings.terms = Some(terms).filter(|terms| Terms::RANGE.contains(terms));
            }
            Row::Step => {
                self.playback.pause();
                self.go_to_step(moved(self.step_index()));
            }
            Row::Cursor => {
                self.cursor = match self.cursor_index() {
                    Some(0) | None if step == -1 && self.view != View::Table => None,
                    Some(index) => Some(moved(index)),
                    None => Some(moved(0).saturating_sub(1)),
                }
            }
            Row::Setting(setting) => {
                let shown = self
                    .figure()
                    .map(Figure::x_extent)
                    .map(|(first, last)| TermRange {
                        first: first as u64,
                        last: last as u64,
                    });
                if !self.settings.nudge(setting, self.view, step, shown) {
                    self.ask_for(row);
                }
            }
        }
    }

    fn click(&mut self, at: Position, env: &Env) {
        let areas = Areas::new(self.view, env.area);
        let is_hit = |area: &Rect| area.contains(at);
        if let Some((view, _)) = tabs(self.view, areas.tabs).find(|(_, area)| is_hit(area)) {
            self.show(view, env);
        } else if let Some((row, _)) = self
            .row_areas(&areas)
            .into_iter()
            .find(|(_, area)| is_hit(area))
        {
            match row {
                _ if row != self.row && self.view != View::Table => self.row = row,
                Row::Stop | Row::Setting(Setting::Method) => self.nudge(row, 1),
                _ => self.ask_for(row),
            }
        } else if let Some(x) = self.chart(&env.theme).and_then(|chart| {
            Chart {
                title: String::new(),
                x_label: String::new(),
                ..chart
            }
            .x_at(at, inside_panel(areas.main))
        }) {
            self.point_at(self.pointer(), x);
        }
    }

    /// Puts the animation or the cursor as near to `x` as it goes.
    fn point_at(&mut self, row: Row, x: f64) {
        let nearest = |places: Vec<f64>| {
            (0..places.len())
                .min_by(|&a, &b| (places[a] - x).abs().total_cmp(&(places[b] - x).abs()))
        };
        if row == Row::Cursor {
            self.cursor = self.figure().and_then(|figure| {
                nearest(
                    figure.curves[0]
                        .points
                        .iter()
                        .map(|point| point.0)
                        .collect(),
                )
            });
        } else if let Some(index) = nearest(self.steps().into_iter().map(|n| n as f64).collect()) {
            self.playback.pause();
            self.go_to_step(index);
        }
    }

    /// Opens the prompt for a row's value.
    pub(super) fn ask_for(&mut self, row: Row) {
        self.prompt = Some((
            Asking::Value(row),
            Prompt::new(row.label(), row.hint(), &self.row_text(row)),
        ));
    }

    fn type_into_prompt(&mut self, input: &Input) {
        let Some((asking, prompt)) = self.prompt.take() else {
            return;
        };
        let still_open = prompt.answer(input, |text| match asking {
            Asking::Value(row) => self.set(row, text).map_err(|error| error.to_string()),
            Asking::Curve => self.settings.add_curve(text),
        });
        self.prompt = still_open.map(|prompt| (asking, prompt));
    }

    fn set(&mut self, row: Row, text: &str) -> Result<(), Box<dyn std::error::Error>> {
        match row {
            Row::Setting(setting) => self.settings.set(setting, self.view, text)?,
            Row::Stop => self.settings.stop_on(text.parse()?),
            Row::Terms if text.is_empty() || text.eq_ignore_ascii_case("auto") => {
                self.settings.terms = None
            }
            Row::Terms => self.settings.terms = Some(whole_number(text, Terms::RANGE)?),
            Row::Cursor if matches!(text, "" | "off") => self.cursor = None,
            Row::Cursor | Row::Step => self.point_at(row, text.parse::<Number>()?.to_f64()),
        }
        Ok(())
    }
}
