//! Opening a file of Reversi games: choose the file, choose a game, and review it.

use std::path::PathBuf;

use crate::tui::{Env, Opened};

/// What its menu entry opens.
pub fn open(_env: &mut Env) -> Opened {
    Err("this screen is not available".into())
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
