//! Saving a game to a file that the user names.

use std::error::Error;

use ratatui::prelude::*;

use super::game_files::typed_path;
use crate::{
    game::Game,
    reversi::{
        Reversi,
        records::{Details, Format},
    },
    store::{SavedGame, write_atomically},
    text,
    tui::{Env, Input, OldCommand, Theme, widgets::Prompt},
};

/// A game, and the question where to put it.
pub struct Export {
    game: SavedGame,
    prompt: Prompt,
}

impl Export {
    /// The command that opens it.
    pub const COMMAND: OldCommand = OldCommand::new("s", "save", "Save the game to a file");

    /// Asks for a file's name.
    pub fn new(game: SavedGame) -> Self {
        let (ending, hint) = if game.game == Reversi::ID {
            (
                "pgn",
                "A new file ending in .pgn, .ggf, or .txt for the moves alone",
            )
        } else {
            ("txt", "A new file, for the move list")
        };
        let name = format!(
            "{}-{}.{ending}",
            game.game,
            game.date().replace(' ', "-").replace(':', "")
        );
        Self {
            prompt: Prompt::new("Save as", hint, &name),
            game,
        }
    }

    /// Applies any input, and gives itself back unless it is done.
    pub fn handle(self, input: &Input, env: &mut Env) -> Option<Self> {
        let Self { game, prompt } = self;
        let prompt = prompt.answer(input, |name| {
            write(&game, name).map(|()| env.tell(format!("Saved as {name}.")))
        })?;
        Some(Self { game, prompt })
    }

    /// Draws the question.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        self.prompt.draw(area, buf, theme);
    }
}

fn write(game: &SavedGame, name: &str) -> Result<(), Box<dyn Error>> {
    let path = typed_path(name);
    if path.exists() {
        return Err(format!(
            "{} exists already: choose another name.",
            text::name_of(&path)
        )
        .into());
    }
    let text = if game.game == Reversi::ID {
        let format = path
            .extension()
            .and_then(|ending| ending.to_str()?.parse().ok())
            .unwrap_or(Format::Moves);
        let [black, white] = game.players.clone();
        format.write(
            &game.record()?,
            &Details {
                black,
                white,
                ..Details::default()
            },
        )
    } else {
        game.one_line()
    };
    Ok(write_atomically(
        &path,
        format!("{}\n", text.trim_end()).as_bytes(),
    )?)
}
