//! The settings, which take effect and are remembered as they change.

use clap::ValueEnum;
use ratatui::prelude::*;

use super::{
    lobby,
    setup::{Action, Areas},
};
use crate::{
    catalog::{GameId, with_game},
    tui::{
        ColorDepth, Controls, Env, Flow, Glyphs, Input, Key, Keys, Motion, Opened, Screen, Switch,
        ThemeName,
        widgets::{self, Field, Form, Row, text},
    },
};

const THEME: Row<ThemeName> = Row::new("theme");
const MOTION: Row<Motion> = Row::new("motion");
const MOUSE: Row<Switch> = Row::new("mouse");
const COLORS: Row<Option<ColorDepth>> = Row::new("colors");
const GLYPHS: Row<Option<Glyphs>> = Row::new("glyphs");

struct Settings(Form);

/// Opens the settings.
pub fn open(env: &mut Env) -> Opened {
    let look = env.look;
    Ok(Box::new(Settings(Form::new(vec![
        choice(THEME, "Theme", look.theme)
            .stored_as("theme")
            .hint("Light suits a projector. Colourblind keeps to blue and orange."),
        choice(MOTION, "Motion", look.motion)
            .stored_as("motion")
            .hint("With less, disks and coins arrive at once."),
        choice(MOUSE, "Mouse", look.mouse)
            .stored_as("mouse")
            .hint("With it off, the terminal selects text as usual."),
        choice_or_detect(COLORS, "Colours")
            .remembered("colors", env)
            .hint("Over SSH, true colour often works though it is not detected."),
        choice_or_detect(GLYPHS, "Characters")
            .remembered("glyphs", env)
            .hint("Choose ASCII if blocks and lines look broken, or twice as wide as letters."),
    ]))))
}

/// A value as its flag takes it, which is also how it is stored.
fn name<T: ValueEnum>(value: &T) -> String {
    let value = value.to_possible_value();
    value
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}

fn choice<T: ValueEnum + 'static>(row: Row<T>, label: &'static str, current: T) -> Field {
    let options = T::value_variants()
        .iter()
        .map(|value| (value.clone(), name(value)));
    Field::choice(row, label, options)
        .opening_with(name(&current))
        .shown_as(words)
}

fn choice_or_detect<T: ValueEnum + 'static>(row: Row<Option<T>>, label: &'static str) -> Field {
    let options = T::value_variants()
        .iter()
        .map(|value| (Some(value.clone()), name(value)));
    Field::choice(
        row,
        label,
        [(None, String::from("detect"))].into_iter().chain(options),
    )
    .shown_as(words)
}

/// A flag's value as a person would say it.
fn words(name: &str) -> String {
    match name {
        "detect" => "As detected".into(),
        "true" => "True colour".into(),
        "256" | "16" => format!("{name} colours"),
        "ascii" => "ASCII".into(),
        _ => {
            let mut letters = name.chars();
            let first = letters.next().into_iter().flat_map(char::to_uppercase);
            first.chain(letters).collect()
        }
    }
}

/// Draws as many games' boards as have room to be large, in the present theme.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let count = usize::from(area.width / 44).clamp(1, GameId::ALL.len());
    let areas = Layout::horizontal(vec![Constraint::Fill(1); count])
        .spacing(2)
        .split(area);
    for (game, &area) in GameId::ALL.into_iter().zip(areas.iter()) {
        with_game!(game, G => lobby::picture::<G>(area, buf, env));
    }
}

impl Settings {
    /// Stores the row that changed, which from now on outranks its flag.
    fn apply(&self, env: &mut Env) {
        let (form, flags) = (&self.0, &mut env.options);
        flags.theme.take_if(|_| form.is_chosen(THEME));
        flags.motion.take_if(|_| form.is_chosen(MOTION));
        flags.mouse.take_if(|_| form.is_chosen(MOUSE));
        flags.colors.take_if(|_| form.is_chosen(COLORS));
        flags.glyphs.take_if(|_| form.is_chosen(GLYPHS));
        form.remember_chosen(env);
    }
}

impl Controls for Settings {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        Keys::new().with(self.0.keys(), Action::Form).key(
            Key::Enter,
            Action::Submit,
            "",
            "Close the settings",
        )
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        let Action::Form(action) = action else {
            return Flow::Back;
        };
        if self.0.act(action) {
            self.apply(env);
        }
        Flow::Stay
    }
}

impl Screen for Settings {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn about(&self) -> &'static str {
        "Changes show at once, and are remembered. The flags --theme, --motion, --mouse, --colors and --glyphs overrule them for one run."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if self.0.handle(&input, Areas::new(&self.0, env.area).form) {
            self.apply(env);
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let areas = Areas::new(&self.0, area);
        widgets::panel("Settings", areas.panel, buf, &env.theme);
        self.0.draw(areas.form, buf, &env.theme);
        text::draw_wrapped(self.0.hint(), env.theme.dim, areas.hint, buf);
        picture(areas.picture, buf, env);
    }
}
