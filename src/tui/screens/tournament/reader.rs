//! The worker that follows a tournament's files, whoever writes them.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use super::boards::Tile;
use crate::{
    text::FileError,
    tournament::{
        Standings,
        live::{Listener, Live},
        log::{Follower, Listed, game_at},
    },
    tui::{Env, Job, Link},
};

/// The most finished games that are shown as boards.
pub const RECENT: usize = 24;
/// The most games read between two updates, so that a huge file shows its progress and can be left.
const BATCH: usize = 50_000;
const PERIOD: Duration = Duration::from_millis(200);
/// A board that shows another game is drawn afresh, which costs a slow link about this much time.
const PER_NEW_GAME: Duration = Duration::from_millis(300);

/// What has changed since the screen last looked.
#[derive(Default)]
pub struct Update {
    /// Whether the file is another one now, so that all known games are void.
    pub is_reset: bool,
    /// The games that have finished.
    pub listed: Vec<Listed>,
    /// The last of them, each with its place among all.
    pub recent: Vec<(usize, Tile)>,
    /// The standings, if they have changed.
    pub standings: Option<Standings>,
    /// What the runner is doing, if there is one.
    pub running: Option<Running>,
    /// What is wrong with the file.
    pub fault: Option<FileError>,
}

/// What a runner is doing.
pub struct Running {
    /// Its games.
    pub tiles: Vec<Tile>,
    /// The time that it still needs.
    pub seconds_left: Option<u64>,
}

/// Updates are merged here until the screen takes them, so they never queue.
type Pending = Arc<Mutex<Option<Update>>>;

/// The screen's end of the worker, which ends by itself when the tournament is complete.
pub struct Reader {
    job: Option<Job<()>>,
    place: Arc<Mutex<Place>>,
    pending: Pending,
}

/// How far the files have been read. It outlasts a worker, so that the next one reads on from there.
struct Place {
    file: PathBuf,
    follower: Follower,
    listener: Listener,
    /// Whether the last update had a plan, and what the runner was doing then.
    shown: Option<(bool, Option<Live>)>,
    is_over: bool,
}

impl Reader {
    /// A reader at the start of `file`.
    pub fn new(file: &Path) -> Self {
        let place = Place {
            file: file.into(),
            follower: Follower::new(file),
            listener: Listener::new(file),
            shown: None,
            is_over: false,
        };
        Self {
            job: None,
            place: Arc::new(Mutex::new(place)),
            pending: Pending::default(),
        }
    }

    /// What is new, if anything is. It starts the worker if there is none.
    pub fn take(&mut self, env: &Env) -> Option<Update> {
        let job = self.job.get_or_insert_with(|| {
            let (place, pending) = (self.place.clone(), self.pending.clone());
            env.spawn(move |link| {
                if let Ok(mut place) = place.lock() {
                    place.follow(&pending, link);
                }
            })
        });
        job.news();
        self.pending.lock().ok()?.take()
    }

    /// Ends the worker until the next [`Reader::take`].
    pub fn pause(&mut self) {
        self.job = None;
    }
}

impl Update {
    /// Adds what has changed since.
    fn merge(&mut self, later: Update) {
        if later.is_reset {
            *self = later;
            return;
        }
        self.listed.extend(later.listed);
        self.recent.extend(later.recent);
        self.recent
            .drain(..self.recent.len().saturating_sub(RECENT));
        self.standings = later.standings.or(self.standings.take());
        (self.running, self.fault) = (later.running, later.fault);
    }
}

impl Place {
    fn follow(&mut self, pending: &Pending, link: &Link<()>) {
        // The worker before this one may have left an update that it could not announce.
        link.send(());
        while !self.is_over && !link.stop().is_requested() {
            let update = self.read();
            let new_games = update.as_ref().map_or(0, |update| update.listed.len());
            if let Some(update) = update
                && let Ok(mut pending) = pending.lock()
            {
                pending.get_or_insert_default().merge(update);
                link.send(());
            }
            let rests = !self.is_over && new_games < BATCH;
            let next = Instant::now() + PERIOD + PER_NEW_GAME * new_games.min(3) as u32;
            while rests && Instant::now() < next && !link.stop().is_requested() {
                thread::sleep(PERIOD / 2);
            }
        }
    }

    /// Reads on, and gives what has changed, if anything has.
    fn read(&mut self) -> Option<Update> {
        let is_reset = self.follower.is_replaced();
        if is_reset {
            (self.follower, self.shown) = (Follower::new(&self.file), None);
        }
        let (live, known) = (self.listener.listen(), self.follower.tally.games() as usize);
        let (listed, fault) = match self.follower.advance(BATCH) {
            Ok(listed) => (listed, None),
            Err(fault) => (Vec::new(), Some(fault)),
        };
        let plan = self.follower.tally.plan();
        let before = self.shown.replace((plan.is_some(), live.clone()));
        if fault.is_none() && listed.is_empty() && before == self.shown {
            return None;
        }
        let has_changed = !listed.is_empty() || before.is_none_or(|(had_plan, _)| !had_plan);
        let standings = has_changed.then(|| Standings::of(&self.follower.tally));
        let is_complete =
            listed.len() < BATCH && standings.as_ref().is_some_and(Standings::is_complete);
        self.is_over = is_complete || fault.is_some();
        let tile = |(place, listed)| {
            let played = game_at(&self.file, listed).ok()?;
            Some((place, Tile::finished(plan?, &played)))
        };
        let newest = (known..)
            .zip(&listed)
            .skip(listed.len().saturating_sub(RECENT));
        let recent = newest.filter_map(tile).collect();
        let running = live
            .zip(plan)
            .filter(|_| !self.is_over)
            .map(|(live, plan)| Running {
                tiles: live
                    .games
                    .iter()
                    .map(|live| Tile::in_progress(plan, live))
                    .collect(),
                seconds_left: live.seconds_left,
            });
        Some(Update {
            is_reset,
            listed,
            recent,
            standings,
            running,
            fault: fault.or_else(|| self.follower.damage.clone()),
        })
    }
}
