//! Opening a file of Reversi games: choose the file, choose a game, and review it.

mod browser;
mod folder;
mod games;
mod listing;
#[cfg(test)]
mod tests;

use crate::tui::{Access, Env, Opened};

/// Opens the list of files in the folder that the program was started in.
pub fn open(access: Access, env: &mut Env) -> Opened {
    let folder = access.current_folder()?;
    Ok(Box::new(browser::Browser::new(access, folder, env)))
}
