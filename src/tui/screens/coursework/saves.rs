//! Noticing that a file of a hand-in has been saved.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use walkdir::WalkDir;

use crate::{
    players::octave::folder_of,
    tui::{Env, Job},
};

const PERIOD: Duration = Duration::from_millis(500);
const MAX_ENTRIES: usize = 5000;
const ENDINGS: [&str; 4] = ["m", "java", "txt", "zip"];

/// Each file with its length and the time of its last change.
pub type Stamp = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// The stamp of the files in a folder, or of those beside a file.
pub fn stamp(path: &Path) -> Stamp {
    let walk = match path.is_dir() {
        true => WalkDir::new(path),
        false => WalkDir::new(folder_of(path)).max_depth(1),
    };
    let entries = walk
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .take(MAX_ENTRIES);
    let stamped = entries.filter_map(|entry| {
        let ending = entry.path().extension()?;
        ENDINGS
            .iter()
            .find(|known| ending.eq_ignore_ascii_case(known))?;
        let facts = entry.path().metadata().ok()?;
        Some((entry.into_path(), facts.len(), facts.modified().ok()))
    });
    stamped.collect()
}

/// Looks at the files twice a second, off the loop.
pub struct Saves {
    /// How they were when the last check began.
    pub checked: Option<Stamp>,
    looking: Option<Job<Stamp>>,
    next_look: Instant,
}

impl Saves {
    /// Looks for the first time in a moment.
    pub fn new(env: &Env) -> Self {
        Self {
            checked: None,
            looking: None,
            next_look: env.now + PERIOD,
        }
    }

    /// Whether a file at `path` has changed since the last check began.
    pub fn has_news(&mut self, path: &Path, env: &Env) -> bool {
        if let Some(seen) = self.looking.as_ref().and_then(|job| job.news().pop()) {
            (self.looking, self.next_look) = (None, env.now + PERIOD);
            return self.checked.take_if(|checked| *checked != seen).is_some();
        }
        if self.wake_at().is_some_and(|due| due <= env.now) {
            let path = path.to_owned();
            self.looking = Some(env.spawn(move |link| link.send(stamp(&path))));
        }
        false
    }

    /// When the next look is due.
    pub fn wake_at(&self) -> Option<Instant> {
        (self.looking.is_none() && self.checked.is_some()).then_some(self.next_look)
    }
}
