//! Settings and saved games, in the platform's usual folders.

mod archive;
mod files;
mod history;
mod kept;
mod saved_game;
mod saved_packing;
mod settings;
mod versioned;

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub use crate::text::{check_writable, keep_apart, write_atomically};
pub use archive::{Archive, Saved, Slot};
pub use history::{Entry, History};
pub use kept::Kept;
pub use saved_game::SavedGame;
pub use saved_packing::SavedPacking;
pub use settings::Settings;
pub use versioned::Versioned;

/// Where the user's files live.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds the saved games.
    pub data: PathBuf,
}

impl Folders {
    /// This user's folders, which need not exist yet; nothing if the user has no home.
    pub fn of_user() -> Option<Self> {
        let base = etcetera::choose_base_strategy().ok()?;
        Some(Self {
            config: base.config_dir().join("plyground"),
            data: base.data_dir().join("plyground"),
        })
    }
}
