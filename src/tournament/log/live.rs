//! The games in progress, kept in a small file beside the tournament's for anyone who watches.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};

use super::played::make_printable;
use crate::text::read_bytes;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 4 << 20;
/// A runner writes several times a second, so one that is silent for this long is gone.
const SILENCE: Duration = Duration::from_secs(5);

/// What a runner is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Live {
    /// The games being played.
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

/// The name of the file that goes with `log`.
pub fn beside(log: &Path) -> PathBuf {
    log.with_added_extension("live")
}

/// Removes the file that goes with `log`, for a runner that will not get to do so.
pub fn withdraw(log: &Path) {
    if is_ours(&beside(log)) {
        let _ = fs::remove_file(beside(log));
    }
}

fn is_ours(path: &Path) -> bool {
    let opens_as_ours =
        |bytes: Vec<u8>| bytes.is_empty() || bytes.starts_with(b"{\"plyground_live\"");
    path.is_file() && read_bytes(path, MAX_BYTES).is_ok_and(opens_as_ours)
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
        withdraw(log);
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

/// The watcher's end.
pub struct Listener {
    path: PathBuf,
    /// The file's time stamp, and when we first saw it: another machine's clock may differ from ours.
    stamp: Option<(SystemTime, SystemTime)>,
    last: Option<Live>,
}

impl Listener {
    /// Listens for a runner of `log`.
    pub fn new(log: &Path) -> Self {
        Self {
            path: beside(log),
            stamp: None,
            last: None,
        }
    }

    /// What the runner is doing, if there is one.
    pub fn listen(&mut self) -> Option<Live> {
        let file = self.path.metadata().ok().filter(|file| file.is_file())?;
        let (written, now) = (file.modified().ok()?, SystemTime::now());
        let seen = match self.stamp {
            None => written.min(now),
            Some((known, seen)) if known == written => seen,
            Some(_) => now,
        };
        self.stamp = Some((written, seen));
        if now.duration_since(seen).is_ok_and(|age| age > SILENCE) {
            return None;
        }
        let bytes = read_bytes(&self.path, MAX_BYTES).unwrap_or_default();
        if let Ok(Stored {
            plyground_live: VERSION,
            mut live,
        }) = serde_json::from_slice(&bytes)
        {
            for game in &mut live.games {
                game.names
                    .iter_mut()
                    .chain([&mut game.size])
                    .for_each(make_printable);
            }
            self.last = Some(live);
        }
        self.last.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listener_hears_a_runner_only_while_it_lives() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("t.jsonl");
        let live = Live {
            games: vec![LiveGame::default()],
            seconds_left: Some(3),
        };
        let mut broadcast = Broadcast::open(&log).unwrap();
        broadcast.send(live.clone()).unwrap();
        assert_eq!(Listener::new(&log).listen(), Some(live));
        broadcast
            .file
            .set_modified(SystemTime::now() - 2 * SILENCE)
            .unwrap();
        assert_eq!(Listener::new(&log).listen(), None);
        drop(broadcast);
        assert!(!beside(&log).exists());
    }

    #[test]
    fn somebody_elses_file_of_that_name_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("t");
        fs::write(beside(&log), "notes").unwrap();
        assert!(Broadcast::open(&log).is_err());
        assert_eq!(fs::read(beside(&log)).unwrap(), b"notes");
    }
}
