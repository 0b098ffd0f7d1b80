//! A list of named values, each chosen from presets or typed.

mod field;

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::{ListAction, ListCursor, TextField, text};
use crate::tui::{Env, Input, Key, Keys, Theme};
pub use field::{Field, Reading, Row};

/// What a key asks of a [`Form`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormAction {
    /// Choose another row.
    Choose(ListAction),
    /// Take the next preset.
    Next,
    /// Take the preset before.
    Previous,
    /// Begin to type.
    Type,
    /// Begin to type, with this key as the first.
    TypeFrom(Key),
}

/// Fields, one of them chosen.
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

    /// The value of a row that the form is known to have.
    pub fn get<T: 'static>(&self, row: Row<T>) -> Reading<T> {
        let value = self.find(row).and_then(Field::read);
        value.unwrap_or_else(|| Err("this form has no such row".into()))
    }

    /// The value of a row, or the default if the form was made without that row.
    pub fn get_or_default<T: Default + 'static>(&self, row: Row<T>) -> Reading<T> {
        let value = self.find(row).and_then(Field::read);
        value.unwrap_or_else(|| Ok(T::default()))
    }

    /// A row as it is written, to show or to store; empty if the form was made without it.
    pub fn text<T>(&self, row: Row<T>) -> &str {
        self.find(row).map_or("", |field| &field.text)
    }

    /// Whether `row` is the chosen one.
    pub fn is_chosen<T>(&self, row: Row<T>) -> bool {
        self.field().id == row.id
    }

    /// Gives `pasted` to the row that takes pastes, and says whether there is one.
    pub fn take_paste(&mut self, pasted: &str) -> bool {
        let Some(index) = self.fields.iter().position(|field| field.takes_pastes) else {
            return false;
        };
        self.cursor.select(index);
        (self.fields[index].text, self.typing) = (pasted.into(), None);
        true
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

    /// Stores every field that has a setting.
    pub fn remember(&self, env: &mut Env) {
        remember(&self.fields, env);
    }

    /// Stores the chosen field alone.
    pub fn remember_chosen(&self, env: &mut Env) {
        remember(std::slice::from_ref(self.field()), env);
    }

    /// Its keys while nothing is being typed.
    pub fn keys(&self) -> Keys<FormAction> {
        use FormAction::*;
        let field = self.field();
        // Where there is nothing to choose among, any character that the app leaves us is text.
        let begins_text = |first: &char| {
            first.is_ascii_digit() || field.presets.is_empty() && !"eq?hjkl".contains(*first)
        };
        let first_keys = ('!'..='~')
            .filter(begins_text)
            .map(Key::Char)
            .chain([Key::Backspace]);
        let steps = [(Key::Left, Previous), (Key::Right, Next)];
        Keys::new()
            .with(
                ListCursor::cycling_keys("Choose a row; so do j, k and Tab"),
                Choose,
            )
            .when(!field.presets.is_empty(), |keys| {
                keys.keys(steps, "change", "Change its value; so do h and l")
                    .alias(' ', Next)
            })
            .when(field.can_be_typed, |keys| {
                let keys = keys.key('e', Type, "type", "Type any value");
                first_keys.fold(keys, |keys, key| keys.alias(key, TypeFrom(key)))
            })
    }

    /// Does what a key asked for, and says whether a value changed.
    pub fn act(&mut self, action: FormAction) -> bool {
        match action {
            FormAction::Next | FormAction::Previous => {
                return self.fields[self.cursor.index()].step(action == FormAction::Next);
            }
            FormAction::Choose(action) => self.cursor.act(action, self.fields.len()),
            FormAction::Type => self.start_typing(None),
            FormAction::TypeFrom(key) => self.start_typing(Some(&Input::Key(key))),
        }
        false
    }

    /// Takes a click, a paste or typed text, and says whether a value changed. `area` is where the
    /// form was drawn.
    pub fn handle(&mut self, input: &Input, area: Rect) -> bool {
        match input {
            Input::Paste(text) if self.take_paste(text) => return true,
            _ if self.is_typing() => return self.handle_typing(input),
            Input::Click(at) => return self.click(*at, area),
            Input::Key(_) if !self.field().presets.is_empty() => {}
            Input::Key(_) | Input::Paste(_) => self.start_typing(Some(input)),
        }
        false
    }

    fn click(&mut self, at: Position, area: Rect) -> bool {
        let Some(row) = self.cursor.row_at(at, self.fields.len(), area) else {
            return false;
        };
        self.cursor.select(row);
        match at.x.checked_sub(area.x + self.label_width()) {
            None => false,
            Some(_) if self.field().presets.is_empty() => self.act(FormAction::Type),
            // The first two cells of a value hold its left arrow.
            Some(0..2) => self.act(FormAction::Previous),
            Some(_) => self.act(FormAction::Next),
        }
    }

    fn start_typing(&mut self, first: Option<&Input>) {
        let field = self.field();
        self.typing = field.can_be_typed.then(|| TextField::new(&field.text));
        if let Some((typing, input)) = self.typing.as_mut().zip(first) {
            typing.handle(input);
        }
    }

    fn handle_typing(&mut self, input: &Input) -> bool {
        let Some(mut typing) = self.typing.take() else {
            return false;
        };
        let rows = match input {
            Input::Key(Key::Esc) => return false,
            Input::Key(Key::Enter) => 0,
            Input::Key(Key::Tab | Key::Down) => 1,
            Input::Key(Key::BackTab | Key::Up) => -1,
            _ => {
                typing.handle(input);
                self.typing = Some(typing);
                return false;
            }
        };
        self.fields[self.cursor.index()].text = typing.text().trim().into();
        self.cursor.act(ListAction::Cycle(rows), self.fields.len());
        true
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
            let is_blank = is_chosen && field.can_be_typed && field.text.is_empty();
            let words = field.shown();
            let shown = text::fit(if is_blank { "press e to type" } else { &words }, room);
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

    fn find<T>(&self, row: Row<T>) -> Option<&Field> {
        self.fields.iter().find(|field| field.id == row.id)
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

fn remember(fields: &[Field], env: &mut Env) {
    let changes: Vec<_> = fields
        .iter()
        .filter_map(|field| Some((field.setting.as_deref()?, field.text.as_str())))
        .collect();
    env.remember(&changes);
}
