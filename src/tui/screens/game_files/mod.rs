//! Opening a file of Reversi games: choose the file, choose a game, and review it.

mod browser;
mod games;
mod listing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use crate::tui::{Env, Opened};

/// What its menu entry opens.
pub fn open(env: &mut Env) -> Opened {
    if env.is_guest() {
        return Err("A guest cannot open files.".into());
    }
    Ok(Box::new(browser::Browser::new(
        std::env::current_dir()?,
        env,
    )))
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
