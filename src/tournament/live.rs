//! The games in progress, kept in a small file beside the tournament's for anyone who watches.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::input::read_bytes;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 4 << 20;

/// What a runner is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Live {
    /// The game at each table.
    pub games: Vec<LiveGame>,
    /// The time to go at the pace so far.
    pub seconds_left: Option<u64>,
}

/// A game in progress.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LiveGame {
    /// Its place in the schedule.
    pub id: u64,
    /// The first player and the second.
    pub names: [String; 2],
    /// The board.
    pub size: String,
    /// The moves so far.
    pub so_far: String,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    plyground_live: u32,
    #[serde(flatten)]
    live: Live,
}

fn beside(log: &Path) -> PathBuf {
    log.with_added_extension("live")
}

/// The runner's end. Dropping it removes the file.
pub struct Broadcast {
    path: PathBuf,
    file: File,
}

impl Broadcast {
    /// Makes the file that goes with `log`, in place of any that a killed runner left.
    pub fn open(log: &Path) -> io::Result<Self> {
        let path = beside(log);
        let is_ours =
            |bytes: Vec<u8>| bytes.is_empty() || bytes.starts_with(b"{\"plyground_live\"");
        if path.is_file() && read_bytes(&path, MAX_BYTES).is_ok_and(is_ours) {
            fs::remove_file(&path)?;
        }
        Ok(Self {
            file: File::create_new(&path)?,
            path,
        })
    }

    /// Replaces what the file says. A watcher that reads half of it tries again.
    pub fn send(&mut self, live: Live) -> io::Result<()> {
        let bytes = serde_json::to_vec(&Stored {
            plyground_live: VERSION,
            live,
        })?;
        self.file.rewind()?;
        self.file.write_all(&bytes)?;
        self.file.set_len(bytes.len() as u64)
    }
}

impl Drop for Broadcast {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
