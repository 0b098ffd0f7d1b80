//! Opening a file of Reversi games: choose the file, choose a game, and review it.

mod games;
mod listing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::picker::{Kind, Picker, Wanted};
use crate::tui::{Access, Env, Opened};
use games::{Games, Source};

/// Opens the list of files in the folder that the program was started in.
pub fn open(access: Access, env: &mut Env) -> Opened {
    Ok(Box::new(picker(access, access.current_folder()?, env)))
}

fn picker(access: Access, folder: PathBuf, env: &Env) -> Picker {
    let wanted = Wanted {
        title: "Open Reversi games",
        about: "Choose a file of Reversi games, or paste what one holds. Its format is told from its content, whatever its name.",
        kind: Kind::Files(&["wtb", "ggf", "sgf", "pgn", "obf", "txt"]),
        open: Box::new(|path, _| Ok(Box::new(Games::new(Source::File(path.into()))))),
    };
    let paste = |text: &str, _: &mut Env| -> Opened {
        Ok(Box::new(Games::new(Source::Paste(text.into()))))
    };
    Picker::new(wanted, access, folder, env).taking_pastes(paste)
}
