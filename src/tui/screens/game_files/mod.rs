//! Opening a file of Reversi games: choose the file, choose a game, and review it.

mod browser;
mod folder;
mod games;
mod listing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use crate::tui::{Access, Env, Opened};

/// Opens the list of files in the folder that the program was started in.
pub fn open(access: Access, env: &mut Env) -> Opened {
    let folder = access.current_folder()?;
    Ok(Box::new(browser::Browser::new(access, folder, env)))
}

/// A path as it is typed or pasted where no shell reads it: perhaps quoted, or starting with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = PathBuf::from(unquoted.unwrap_or(text));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
