//! What the app lays over a screen: the help, a question, or the dialog that saves a file.

use ratatui::prelude::*;

use super::{App, SaveAs, chrome};
use crate::tui::{
    Command, Env, Input, Key,
    widgets::{self, text},
};

const YES: Key = Key::Char('y');

/// While one is open it has the keyboard, and the screen below goes on.
pub enum Dialog {
    /// The help, from this line on.
    Help { scroll: usize },
    /// The question of a key that acts only on a yes.
    Confirm { key: Key, question: String },
    /// The name of a file to write.
    Save(Box<SaveAs>),
}

/// The key bar of a question. Enter is no yes, since it is so often pressed ahead.
pub fn answers() -> Vec<Command> {
    vec![
        Command::new(vec![YES], "yes", ""),
        Command::new(vec![Key::Char('n')], "no", ""),
    ]
}

impl App {
    /// Gives `input` to the dialog, and puts it back if it stays open.
    pub(super) fn answer(&mut self, dialog: Dialog, input: &Input) {
        match (dialog, input) {
            (Dialog::Help { scroll }, Input::Key(key @ (Key::Up | Key::Down))) => {
                let lines = self.help_lines();
                let scroll = scroll.saturating_add_signed(if *key == Key::Up { -1 } else { 1 });
                let scroll = scroll.min(chrome::help_overflow(&lines, &self.env));
                self.dialog = Some(Dialog::Help { scroll });
            }
            (Dialog::Confirm { key, .. }, Input::Key(YES | Key::Char('Y'))) => self.act_on(key),
            (Dialog::Save(mut save), _) => {
                let stays = save.handle(input, &self.env);
                self.dialog = stays.then_some(Dialog::Save(save));
            }
            _ => {}
        }
    }

    /// Closes a dialog that has done its work, or whose question no longer arises.
    pub(super) fn update_dialog(&mut self) {
        let mut dialog = self.dialog.take();
        dialog.take_if(|dialog| match dialog {
            Dialog::Help { .. } => false,
            Dialog::Confirm { key, question } => self.question_of(*key).as_ref() != Some(question),
            Dialog::Save(save) => !save.update(&mut self.env),
        });
        self.dialog = dialog;
    }

    pub(super) fn draw_dialog(&self, buf: &mut Buffer) {
        let env = &self.env;
        match &self.dialog {
            None => {}
            Some(Dialog::Help { scroll }) => {
                chrome::draw_help(self.help_lines(), *scroll, buf, env)
            }
            Some(Dialog::Confirm { question, .. }) => draw_question(question, buf, env),
            Some(Dialog::Save(save)) => save.draw(env.area, buf, &env.theme),
        }
    }

    fn help_lines(&self) -> Vec<Line<'static>> {
        chrome::help_lines(self.screen().about(), self.commands(), &self.env)
    }
}

fn draw_question(question: &str, buf: &mut Buffer, env: &Env) {
    let width = env.area.width.min(46);
    let mut lines: Vec<Line> = text::wrap(question, usize::from(width).saturating_sub(4))
        .into_iter()
        .map(|line| line.bold().into())
        .collect();
    let answers = answers().into_iter();
    let answers = answers.flat_map(|answer| {
        [
            answer.name.fg(env.theme.accent).bold(),
            format!(" {}   ", answer.label).into(),
        ]
    });
    lines.extend([Line::default(), answers.collect()]);
    let area = widgets::centered(env.area, width, lines.len() as u16 + 2);
    text::draw_lines(lines, widgets::popup("", area, buf, &env.theme), buf);
}
