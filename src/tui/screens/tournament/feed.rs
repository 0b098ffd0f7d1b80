//! The worker that follows a tournament's files, whoever writes them.

use std::{
    path::Path,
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

/// Updates gather in one place, so a screen that is covered for an hour finds no queue.
type Tray = Arc<Mutex<Option<Update>>>;

/// The screen's end of the worker, which ends by itself when the tournament is complete.
pub struct Feed {
    job: Job<()>,
    tray: Tray,
}

impl Feed {
    /// Begins at the start of `file`.
    pub fn open(file: &Path, env: &Env) -> Self {
        let (file, tray) = (file.to_owned(), Tray::default());
        let workers_tray = tray.clone();
        Self {
            job: env.spawn(move |link| follow(&file, &workers_tray, link)),
            tray,
        }
    }

    /// What is new, if anything is.
    pub fn take(&self) -> Option<Update> {
        self.job.news();
        self.tray.lock().ok()?.take()
    }
}

fn follow(file: &Path, tray: &Tray, link: &Link<()>) {
    let (mut follower, mut listener) = (Follower::new(file), Listener::new(file));
    let mut shown: Option<(bool, Option<Live>)> = None;
    while !link.stop().is_requested() {
        let is_reset = follower.is_replaced();
        if is_reset {
            (follower, shown) = (Follower::new(file), None);
        }
        let (live, known) = (listener.listen(), follower.tally.games() as usize);
        let (listed, fault) = match follower.advance(BATCH) {
            Ok(listed) => (listed, None),
            Err(fault) => (Vec::new(), Some(fault)),
        };
        let (game, news) = (follower.tally.plan().map(|plan| plan.game), listed.len());
        let state = (game.is_some(), live.clone());
        let mut is_over = fault.is_some();
        if is_over || news > 0 || shown.as_ref() != Some(&state) {
            let has_changed = news > 0 || shown.is_none_or(|(had_plan, _)| !had_plan);
            let standings = has_changed.then(|| Standings::of(&follower.tally));
            is_over |= news < BATCH && standings.as_ref().is_some_and(Standings::is_complete);
            let tile = |(index, listed)| {
                Some((
                    known + index,
                    Tile::finished(game?, &game_at(file, listed).ok()?),
                ))
            };
            let recent: Vec<_> = listed
                .iter()
                .enumerate()
                .skip(news.saturating_sub(RECENT))
                .filter_map(tile)
                .collect();
            let running = live
                .zip(game)
                .filter(|_| !is_over)
                .map(|(live, game)| Running {
                    tiles: live
                        .games
                        .iter()
                        .map(|live| Tile::in_progress(game, live))
                        .collect(),
                    seconds_left: live.seconds_left,
                });
            let Ok(mut tray) = tray.lock() else { return };
            let update = tray.get_or_insert_default();
            if is_reset {
                *update = Update {
                    is_reset,
                    ..Update::default()
                };
            }
            update.listed.extend(listed);
            update.recent.extend(recent);
            update
                .recent
                .drain(..update.recent.len().saturating_sub(RECENT));
            update.standings = standings.or(update.standings.take());
            update.running = running;
            update.fault = fault.or_else(|| follower.damage.clone());
            link.send(());
        }
        if is_over {
            return;
        }
        let next = Instant::now() + PERIOD + PER_NEW_GAME * news.min(3) as u32;
        while news < BATCH && Instant::now() < next && !link.stop().is_requested() {
            thread::sleep(PERIOD / 2);
        }
        shown = Some(state);
    }
}
