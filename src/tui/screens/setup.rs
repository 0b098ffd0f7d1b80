//! The form that comes before a game, a simulation or a tournament.

use ratatui::prelude::*;

use crate::{
    text::whole_number,
    tui::{
        Controls, Env, Flow, Input, Key, Keys, Opened, Screen,
        widgets::{self, Field, Form, FormAction, Row, text},
    },
};

/// The room for a value, with the borders and padding around the form.
const VALUE_WIDTH: u16 = 27;
const HINT_ROWS: u16 = 5;
const MIN_PICTURE: Size = Size::new(22, 8);

/// A form beside a picture of what it will start. Enter starts it, and Esc from there comes back here.
pub struct Setup {
    /// The screen's title.
    pub title: &'static str,
    /// The sentences that open the help.
    pub about: &'static str,
    /// What is asked. Its remembered fields are stored after a start.
    pub form: Form,
    /// Draws what the form's values would start; they may be wrong, and the area small.
    pub picture: fn(&Form, Rect, &mut Buffer, &Env),
    /// Makes the screen, or says what is wrong with the values.
    pub start: fn(&Form, &mut Env) -> Opened,
}

/// Where a form and its picture lie.
pub struct Areas {
    /// The border around the form.
    pub panel: Rect,
    /// The fields.
    pub form: Rect,
    /// The chosen field's hint.
    pub hint: Rect,
    /// The start button.
    pub button: Rect,
    /// The picture; empty in a small window.
    pub picture: Rect,
}

impl Areas {
    /// Shares out `area`.
    pub fn new(form: &Form, area: Rect) -> Self {
        let area = area.inner(Margin::new(
            u16::from(area.width > 80),
            u16::from(area.height >= 36),
        ));
        let form_width = (form.label_width() + VALUE_WIDTH)
            .max(36)
            .max((area.width * 2 / 5).min(64));
        let height = form.height() + HINT_ROWS + 7;
        let [left, picture] = if area.width > form_width + MIN_PICTURE.width {
            Layout::horizontal([Constraint::Length(form_width), Constraint::Fill(1)])
                .spacing(1)
                .areas(area)
        } else if area.height >= height - 4 + MIN_PICTURE.height {
            // The form gives up its blank lines for the picture below it.
            Layout::vertical([Constraint::Length(height - 4), Constraint::Fill(1)]).areas(area)
        } else {
            [area, Rect::ZERO]
        };
        let panel = widgets::centered(left, left.width, height);
        let is_roomy = panel.height == height;
        let rows = [
            Constraint::Length(form.height().min(panel.height.saturating_sub(5))),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [form, hint, button] = Layout::vertical(rows)
            .spacing(u16::from(is_roomy))
            .areas(panel.inner(Margin::new(2, 1 + u16::from(is_roomy))));
        Self {
            panel,
            form,
            hint,
            button: widgets::centered(button, 17, 1),
            picture,
        }
    }
}

/// The row of a seed. Without one, a new seed is drawn.
pub const SEED: Row<Option<u64>> = Row::new("seed");

/// The field of [`SEED`].
pub fn seed_field() -> Field {
    Field::optional(SEED, "Seed", &["new"], |text| {
        Ok(whole_number(text, 0..=u64::MAX).map_err(|fault| format!("Seed: {fault}"))?)
    })
}

/// What a key asks of a screen that is a form.
#[derive(Clone, Copy)]
pub enum Action {
    /// Go on with these values.
    Submit,
    /// Something for the form.
    Form(FormAction),
}

impl Controls for Setup {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        Keys::new()
            .key(
                Key::Enter,
                Action::Submit,
                "start",
                "Start with these values",
            )
            .with(self.form.keys(), Action::Form)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Form(action) => {
                self.form.act(action);
                Flow::Stay
            }
            Action::Submit => {
                let opened = (self.start)(&self.form, env);
                if opened.is_ok() {
                    self.form.remember(env);
                }
                Flow::open_or_warn(opened, env)
            }
        }
    }
}

impl Screen for Setup {
    fn title(&self) -> String {
        self.title.into()
    }

    fn about(&self) -> &'static str {
        self.about
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let areas = Areas::new(&self.form, env.area);
        if matches!(input, Input::Click(at) if areas.button.contains(at)) && !self.is_typing() {
            return self.act(Action::Submit, env);
        }
        self.form.handle(&input, areas.form);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (areas, theme) = (Areas::new(&self.form, area), &env.theme);
        widgets::panel(self.title, areas.panel, buf, theme);
        self.form.draw(areas.form, buf, theme);
        text::draw_wrapped(self.form.hint(), theme.dim, areas.hint, buf);
        Line::from("[ Enter: start ]")
            .fg(theme.accent)
            .bold()
            .centered()
            .render(areas.button, buf);
        if !areas.picture.is_empty() {
            (self.picture)(&self.form, areas.picture, buf, env);
        }
    }
}
