//! The settings, which take effect and are remembered as they change.

use clap::ValueEnum;
use ratatui::prelude::*;

use super::{lobby, setup};
use crate::{
    connect4::Connect4,
    reversi::Reversi,
    tui::{
        ColorDepth, Env, Flow, Glyphs, Input, OldCommand, Opened, Screen, ThemeName,
        widgets::{self, Field, Form, FormEvent, text},
    },
};

const DETECTED: &str = "detect";

struct Settings(Form);

/// Opens the settings.
pub fn open(env: &mut Env) -> Opened {
    fn name<T: ValueEnum>(value: &T) -> String {
        value
            .to_possible_value()
            .map(|value| value.get_name().to_owned())
            .unwrap_or_default()
    }
    fn field<T: ValueEnum>(label: &'static str, value: T) -> Field {
        Field::choice(label, T::value_variants().iter().map(name), name(&value))
    }
    fn detected<T: ValueEnum>(label: &'static str) -> Field {
        Field::choice(
            label,
            [DETECTED.into()]
                .into_iter()
                .chain(T::value_variants().iter().map(name)),
            DETECTED,
        )
    }
    let look = env.look;
    Ok(Box::new(Settings(Form::new(vec![
        field::<ThemeName>("Theme", look.theme)
            .hint("light suits a projector. colourblind keeps to blue and orange."),
        field("Motion", look.motion).hint("With less, disks and coins arrive at once."),
        field("Mouse", look.mouse).hint("With it off, the terminal selects text as usual."),
        detected::<ColorDepth>("Colours")
            .remembered("colors", env)
            .hint("Over SSH, true often works though it is not detected."),
        detected::<Glyphs>("Glyphs")
            .remembered("glyphs", env)
            .hint("Choose ascii if blocks and lines look broken."),
    ]))))
}

/// Draws both boards in the present theme.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let [top, bottom] = Layout::vertical([Constraint::Fill(1); 2])
        .spacing(1)
        .areas(area);
    lobby::picture::<Reversi>(top, buf, env);
    lobby::picture::<Connect4>(bottom, buf, env);
}

impl Settings {
    fn areas(&self, area: Rect) -> setup::Areas {
        setup::Areas::new(&self.0, area)
    }

    /// Stores the row that changed, which from now on outranks its flag.
    fn apply(&self, env: &mut Env) {
        let flags = &mut env.options;
        let name = match self.0.chosen() {
            "Theme" => {
                flags.theme = None;
                "theme"
            }
            "Motion" => {
                flags.motion = None;
                "motion"
            }
            "Mouse" => {
                flags.mouse = None;
                "mouse"
            }
            "Colours" => {
                flags.colors = None;
                "colors"
            }
            _ => {
                flags.glyphs = None;
                "glyphs"
            }
        };
        env.remember(&[(name, self.0.value(self.0.chosen()))]);
    }
}

impl crate::tui::Controls for Settings {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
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

    fn old_commands(&self, _: &Env) -> Vec<OldCommand> {
        self.0.commands()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match self.0.handle(&input, self.areas(env.area).form) {
            FormEvent::Ignored => return Flow::Ignored,
            FormEvent::Submitted => return Flow::Back,
            FormEvent::Moved => {}
            FormEvent::Changed => self.apply(env),
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let areas = self.areas(area);
        widgets::panel("Settings", areas.panel, buf, &env.theme);
        self.0.draw(areas.form, buf, &env.theme);
        text::draw_wrapped(self.0.hint(), env.theme.dim, areas.hint, buf);
        lobby::picture::<Reversi>(areas.picture, buf, env);
    }
}
