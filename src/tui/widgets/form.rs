//! A list of named values, each chosen from presets or typed.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::{ListCursor, TextField, text};
use crate::{
    text::printable,
    tui::{Env, Input, Key, OldCommand, Theme},
};

/// One row of a [`Form`].
#[derive(Clone, Debug)]
pub struct Field {
    label: &'static str,
    value: String,
    presets: Vec<String>,
    can_be_typed: bool,
    hint: &'static str,
    setting: Option<String>,
}

impl Field {
    /// A value that left and right choose among `presets`.
    pub fn choice(
        label: &'static str,
        presets: impl IntoIterator<Item = impl ToString>,
        value: impl ToString,
    ) -> Self {
        let presets = presets
            .into_iter()
            .map(|preset| preset.to_string())
            .collect();
        Self {
            label,
            value: value.to_string(),
            presets,
            can_be_typed: false,
            hint: "",
            setting: None,
        }
    }

    /// A value that can only be typed.
    pub fn text(label: &'static str, value: impl ToString) -> Self {
        Self::choice(label, [""; 0], value).or_typed()
    }

    /// Lets any other value be typed too.
    pub fn or_typed(self) -> Self {
        Self {
            can_be_typed: true,
            ..self
        }
    }

    /// A sentence that shows below the form while this row is chosen.
    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// Opens with the value of the setting `name`, and is stored there by [`Form::remember`].
    pub fn remembered(mut self, name: impl Into<String>, env: &Env) -> Self {
        let name = name.into();
        if let Some(value) = env
            .recall(&name)
            .filter(|value| self.can_be_typed || self.presets.iter().any(|preset| preset == value))
        {
            self.value = printable(value);
        }
        Self {
            setting: Some(name),
            ..self
        }
    }

    /// Where there is nothing to choose among, any character is meant as text.
    fn is_begun_by(&self, input: &Input) -> bool {
        match input {
            Input::Key(Key::Char(c)) => self.presets.is_empty() || *c == 'e' || c.is_ascii_digit(),
            _ => true,
        }
    }

    fn step(&mut self, forward: bool) -> bool {
        let count = self.presets.len();
        let next = match self.presets.iter().position(|preset| *preset == self.value) {
            Some(index) => (index + if forward { 1 } else { count - 1 }) % count,
            None => 0,
        };
        self.presets
            .get(next)
            .map(|preset| self.value.clone_from(preset))
            .is_some()
    }
}

/// What the user did with a [`Form`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormEvent {
    /// Something that is not for the form.
    Ignored,
    /// Moved about, or typed.
    Moved,
    /// Changed a value.
    Changed,
    /// Pressed Enter while not typing.
    Submitted,
}

/// Fields, one of them chosen.
#[derive(Clone, Debug)]
pub struct Form {
    fields: Vec<Field>,
    cursor: ListCursor,
    typing: Option<TextField>,
}

impl Form {
    /// A form of at least one field.
    pub fn new(fields: Vec<Field>) -> Self {
        Self {
            fields,
            cursor: ListCursor::default(),
            typing: None,
        }
    }

    /// The value of the field with that label; empty if there is none.
    pub fn value(&self, label: &str) -> &str {
        self.fields
            .iter()
            .find(|field| field.label == label)
            .map_or("", |field| &field.value)
    }

    /// The label of the chosen field.
    pub fn chosen(&self) -> &'static str {
        self.field().label
    }

    /// The chosen field's hint.
    pub fn hint(&self) -> &'static str {
        self.field().hint
    }

    /// The rows that the fields take.
    pub fn height(&self) -> u16 {
        self.fields.len() as u16
    }

    /// Whether a value is being typed.
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Stores the values of the fields that are [`Field::remembered`].
    pub fn remember(&self, env: &mut Env) {
        let changes: Vec<_> = self
            .fields
            .iter()
            .filter_map(|field| Some((field.setting.as_deref()?, field.value.as_str())))
            .collect();
        env.remember(&changes);
    }

    /// What keys do in the form, but for Enter when not typing.
    pub fn commands(&self) -> Vec<OldCommand> {
        if self.is_typing() {
            return super::Prompt::COMMANDS.into();
        }
        let mut commands = vec![OldCommand::new(
            "↑↓",
            "choose",
            "Choose a row; so do j, k and Tab",
        )];
        commands.extend(
            (!self.field().presets.is_empty()).then_some(OldCommand::new(
                "←→",
                "change",
                "Change its value; so do h and l",
            )),
        );
        commands.extend(self.field().can_be_typed.then_some(OldCommand::new(
            "e",
            "type",
            "Type any value",
        )));
        commands
    }

    /// Applies any input. `area` is where the form was drawn.
    pub fn handle(&mut self, input: &Input, area: Rect) -> FormEvent {
        if self.is_typing() {
            return self.handle_typing(input);
        }
        let field = &mut self.fields[self.cursor.index()];
        let changed = |did| {
            if did {
                FormEvent::Changed
            } else {
                FormEvent::Moved
            }
        };
        match input {
            Input::Key(Key::Enter) => FormEvent::Submitted,
            Input::Key(Key::Left) => changed(field.step(false)),
            Input::Key(Key::Right | Key::Char(' ')) => changed(field.step(true)),
            Input::Key(Key::Char(_) | Key::Backspace) | Input::Paste(_)
                if field.can_be_typed && field.is_begun_by(input) =>
            {
                let typing = self.typing.insert(TextField::new(&field.value));
                if *input != Input::Key(Key::Char('e')) {
                    typing.handle(input);
                }
                FormEvent::Moved
            }
            Input::Click(at) => {
                let Some(row) = self.cursor.row_at(*at, self.fields.len(), area) else {
                    return FormEvent::Ignored;
                };
                self.cursor.select(row);
                let value_x = area.x + self.label_width();
                match () {
                    () if at.x < value_x => FormEvent::Moved,
                    () if self.field().presets.is_empty() => {
                        self.handle(&Input::Key(Key::Char('e')), area)
                    }
                    () => changed(self.fields[row].step(at.x > value_x + 1)),
                }
            }
            Input::Key(key) if self.cursor.handle_wrapping(*key, self.fields.len()) => {
                FormEvent::Moved
            }
            _ => FormEvent::Ignored,
        }
    }

    fn handle_typing(&mut self, input: &Input) -> FormEvent {
        let Some(mut typing) = self.typing.take() else {
            return FormEvent::Ignored;
        };
        match input {
            Input::Key(Key::Esc) => FormEvent::Moved,
            Input::Key(key @ (Key::Enter | Key::Tab | Key::BackTab | Key::Up | Key::Down)) => {
                self.fields[self.cursor.index()].value = typing.text().trim().into();
                self.cursor.handle_wrapping(*key, self.fields.len());
                FormEvent::Changed
            }
            _ => {
                typing.handle(input);
                self.typing = Some(typing);
                FormEvent::Moved
            }
        }
    }

    /// Draws a row for each field that fits.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        for (index, row) in self.cursor.rows(self.fields.len(), area) {
            let (field, is_chosen) = (&self.fields[index], index == self.cursor.index());
            let [label, value] =
                Layout::horizontal([Constraint::Length(self.label_width()), Constraint::Fill(1)])
                    .areas(row);
            let name = if is_chosen {
                format!("▸ {}", field.label).fg(theme.accent).bold()
            } else {
                format!("  {}", field.label).fg(theme.dim)
            };
            name.render(label, buf);
            let room = usize::from(value.width).saturating_sub(4);
            let is_blank = is_chosen && field.can_be_typed && field.value.is_empty();
            let shown = text::fit(
                if is_blank {
                    "press e to type"
                } else {
                    &field.value
                },
                room,
            );
            let gap = " ".repeat(room - shown.width());
            let (left, right) = if field.presets.is_empty() {
                (' ', ' ')
            } else {
                ('‹', '›')
            };
            match &self.typing {
                Some(typing) if is_chosen => typing.draw(
                    Rect {
                        x: value.x + 2,
                        width: value.width.saturating_sub(2),
                        ..value
                    },
                    buf,
                    theme,
                ),
                _ if is_chosen => {
                    Span::styled(format!("{left} {shown}{gap} {right}"), theme.selected())
                        .render(value, buf)
                }
                _ => Span::from(format!("  {shown}")).render(value, buf),
            }
        }
    }

    fn field(&self) -> &Field {
        &self.fields[self.cursor.index()]
    }

    /// The columns that the labels take.
    pub fn label_width(&self) -> u16 {
        self.fields
            .iter()
            .map(|field| field.label.width())
            .max()
            .unwrap_or(0) as u16
            + 4
    }
}
