//! What keys, clicks and typed values do in the lab.

use ratatui::layout::{Position, Rect};

use super::{
    draw::{Areas, inside_panel, tabs},
    lab::{Asking, Lab},
    settings::{Row, neighbour},
    view::View,
};
use crate::{
    series::{
        Error, Number, Stop,
        export::{self, Format},
        figure::{Figure, Setting, TermRange},
    },
    tui::{
        Env, Flow, Input, Key,
        widgets::{Prompt, Step, chart::Chart},
    },
};

impl Lab {
    /// Reacts to the user.
    pub(super) fn take_input(&mut self, input: Input, env: &mut Env) -> Flow {
        if self.prompt.is_some() {
            self.type_into_prompt(&input, env);
            return Flow::Stay;
        }
        match input {
            Input::Click(at) => self.click(at, env),
            Input::Paste(_) | Input::Key(Key::Char('0'..='9' | '.')) => {
                self.ask_for(self.chosen_row());
                self.type_into_prompt(&input, env);
            }
            Input::Key(key)
                if self.move_about(key, env) || self.command(key, env) || self.play(key, env) => {}
            Input::Key(_) => return Flow::Ignored,
        }
        Flow::Stay
    }

    /// The row that left and right change. In the table, up and down scroll instead of choosing it.
    pub(super) fn chosen_row(&self) -> Row {
        if self.view == View::Table {
            Row::Setting(Setting::X)
        } else {
            self.row
        }
    }

    fn move_about(&mut self, key: Key, env: &Env) -> bool {
        let step = if matches!(
            key,
            Key::Up | Key::Left | Key::BackTab | Key::PageUp | Key::Home | Key::Char('[')
        ) {
            -1
        } else {
            1
        };
        let pointer = if self.view == View::Race {
            Row::Step
        } else {
            Row::Cursor
        };
        let page = match self.view {
            View::Table => i64::from(env.area.height / 2),
            _ => (self.cursor_places().max(self.steps().len()) as i64 / 10).max(5),
        };
        match key {
            Key::Tab | Key::BackTab => self.show(neighbour(&View::ALL, self.view, step), env),
            Key::Up | Key::Down if self.view == View::Table => self.nudge(pointer, step),
            Key::Up | Key::Down => self.row = neighbour(&Row::all(self.view), self.row, step),
            Key::Left | Key::Right => self.nudge(self.chosen_row(), step),
            Key::Char('[' | ']') => self.nudge(pointer, step),
            Key::PageUp | Key::PageDown => self.nudge(pointer, step * page),
            Key::Home | Key::End => self.nudge(pointer, step * i64::from(i32::MAX)),
            _ => return false,
        }
        true
    }

    fn command(&mut self, key: Key, env: &mut Env) -> bool {
        match (key, self.view) {
            (Key::Enter | Key::Char('e'), _) => self.ask_for(self.chosen_row()),
            (Key::Char('x'), _) => self.ask_for(Row::Setting(Setting::X)),
            (Key::Char('t'), _) => self.ask_for(Row::Setting(Setting::Threshold)),
            (Key::Char('m'), _) => self.nudge(Row::Setting(Setting::Method), 1),
            (_, View::Table) => return false,
            (Key::Char('g'), _) => self.settings.switch_scale(self.view),
            (Key::Char('z'), View::X) => self.settings.switch_x_range(),
            (Key::Char('a'), View::Terms) => {
                let prompt = Prompt::new(
                    "Add a curve at x",
                    Row::Setting(Setting::X).hint(),
                    &self.settings.question.x.to_string(),
                );
                self.prompt = Some((Asking::Curve, prompt));
            }
            (Key::Char('d'), View::Terms) => match self.settings.drop_curve() {
                Some(x) => env.tell(format_args!("Dropped the curve at x = {}.", x.label())),
                None => env.warn("A figure needs one curve."),
            },
            (Key::Char('s'), _) if !env.is_guest() && self.figure().is_some() => {
                self.prompt = Some((Asking::File, self.saving.prompt(self.view.kind())));
            }
            (Key::Char('c'), _) => {
                let scale = self.settings.scale(self.view);
                if let Some(Ok(table)) = self
                    .figure_to_keep()
                    .map(|figure| export::render(&figure, scale, Format::Csv))
                {
                    env.copy(String::from_utf8_lossy(&table).into_owned());
                    env.tell("Copied the figure's points, as CSV.");
                }
            }
            _ => return false,
        }
        true
    }

    fn play(&mut self, key: Key, env: &Env) -> bool {
        // At the end, the key that plays begins again.
        let key = if key == Key::Char(' ') && self.step.is_none() {
            Key::Char('r')
        } else {
            key
        };
        let step = self
            .view
            .is_animated()
            .then(|| self.playback.handle(key, env.now))
            .flatten();
        if matches!(step, Some(Step::Restart | Step::Next)) {
            self.step = Some(0);
        }
        step.is_some()
    }

    fn nudge(&mut self, row: Row, step: i64) {
        let moved = |index: usize| index.saturating_add_signed(step as isize);
        match row {
            Row::Stop => {
                self.settings.question.stop =
                    neighbour(&Stop::ALL, self.settings.question.stop, step)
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
            self.point_at(
                if self.view == View::Race {
                    Row::Step
                } else {
                    Row::Cursor
                },
                x,
            );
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

    fn ask_for(&mut self, row: Row) {
        self.prompt = Some((
            Asking::Value(row),
            Prompt::new(row.label(), row.hint(), &self.row_text(row)),
        ));
    }

    fn type_into_prompt(&mut self, input: &Input, env: &mut Env) {
        let Some((asking, prompt)) = self.prompt.take() else {
            return;
        };
        let still_open = prompt.answer(input, |text| match asking {
            Asking::Value(row) => self.set(row, text).map_err(|error| error.to_string()),
            Asking::Curve => self.settings.add_curve(text),
            Asking::File => {
                let figure = self.figure_to_keep().ok_or("there is no figure to save")?;
                self.saving
                    .start(text, figure, self.settings.scale(self.view), env)
            }
        });
        self.prompt = still_open.map(|prompt| (asking, prompt));
    }

    fn set(&mut self, row: Row, text: &str) -> Result<(), Error> {
        match row {
            Row::Setting(setting) => self.settings.set(setting, self.view, text)?,
            Row::Stop => self.settings.question.stop = text.parse()?,
            Row::Cursor if matches!(text, "" | "off") => self.cursor = None,
            Row::Cursor | Row::Step => self.point_at(row, text.parse::<Number>()?.to_f64()),
        }
        Ok(())
    }
}
