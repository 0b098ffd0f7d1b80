//! Saving or copying the board that a screen shows.

use ratatui::prelude::*;

use super::board::Tiling;
use crate::{
    packing::export,
    store::write_atomically,
    tui::{
        Env, Input, Key, OldCommand,
        screens::game_files::typed_path,
        widgets::{Prompt, PromptEvent},
    },
};

/// The most cells that are copied: terminals refuse a larger clipboard.
const MAX_COPIED_CELLS: usize = 50_000;

/// The keys `s` and `c`, and the prompt for a file's name.
#[derive(Default)]
pub struct Saver {
    prompt: Option<Prompt>,
    /// The file that the user has been warned is there already.
    warned_of: Option<String>,
}

impl Saver {
    /// Whether the prompt has the keyboard.
    pub fn is_open(&self) -> bool {
        self.prompt.is_some()
    }

    /// A screen's commands with the saver's after them, or the prompt's alone while it is open.
    pub fn commands(&self, mut own: Vec<OldCommand>, env: &Env) -> Vec<OldCommand> {
        if self.is_open() {
            return Prompt::COMMANDS.into();
        }
        own.extend((!env.is_guest()).then_some(OldCommand::new(
            "s",
            "save",
            "Save the board as text or SVG",
        )));
        own.push(OldCommand::in_help("c", "Copy the board as text"));
        own
    }

    /// Applies an input, and says whether it was the saver's.
    pub fn handle(&mut self, input: &Input, tiling: &Tiling, env: &mut Env) -> bool {
        let Some(prompt) = &mut self.prompt else {
            match input {
                Input::Key(Key::Char('s')) if !env.is_guest() => {
                    let hint =
                        "A name that ends in .svg gives a picture, and any other gives text.";
                    (self.prompt, self.warned_of) = (
                        Some(Prompt::new("Save the board as", hint, "packing.svg")),
                        None,
                    );
                }
                Input::Key(Key::Char('c'))
                    if tiling.board().rows() * tiling.board().cols() > MAX_COPIED_CELLS =>
                {
                    env.warn("This board is too large for the clipboard.");
                }
                Input::Key(Key::Char('c')) => {
                    env.copy(format!("{}\n", tiling.board()));
                    env.tell("The board is copied, if this terminal allows it.");
                }
                _ => return false,
            }
            return true;
        };
        match prompt.handle(input) {
            PromptEvent::Typing => {}
            PromptEvent::Cancelled => self.prompt = None,
            PromptEvent::Entered(name) if name.is_empty() => prompt.refuse("Type a file's name."),
            PromptEvent::Entered(name)
                if typed_path(&name).exists() && self.warned_of.as_ref() != Some(&name) =>
            {
                prompt.refuse("That file exists. Enter replaces it.");
                self.warned_of = Some(name);
            }
            PromptEvent::Entered(name) => {
                let path = &typed_path(&name);
                match write_atomically(path, export::content(&tiling.to_run(), path).as_bytes()) {
                    Ok(()) => {
                        env.tell(format!("Saved as {name}"));
                        self.prompt = None;
                    }
                    Err(error) => prompt.refuse(error),
                }
            }
        }
        true
    }

    /// Draws the prompt, if it is open.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}
