//! Playing a tournament's games side by side, and putting each on disk before it counts.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    Finish, News,
    referee::{Abandoned, TICK, locked},
    workers::Workers,
};
use crate::{
    game::HasEngine,
    stop::Stop,
    tournament::{
        Plan, Played, Request, RunError, Tally,
        log::{
            Log,
            live::{Broadcast, Live},
        },
        plan::ForcedWin,
    },
};

const BROADCAST_PERIOD: Duration = Duration::from_millis(200);
/// The most finished games that may queue for the disk. Those in the queue are written and synced together.
const BACKLOG: usize = 256;
/// Deep searches recurse further than a thread's usual stack allows.
const STACK_BYTES: usize = 16 << 20;

/// The threads of one run: one for each worker, one that keeps time, and this one, which writes.
pub struct Session<'a, G: HasEngine> {
    request: &'a Request,
    plan: &'a Plan,
    workers: &'a Workers<'a, G>,
    stop: &'a Stop,
    /// Raised by `stop`, an error or a decided test.
    halt: Stop,
    /// The games still to play.
    left: AtomicU64,
}

impl<'a, G: HasEngine + ForcedWin> Session<'a, G> {
    /// A run that has `left` games to play.
    pub fn new(
        request: &'a Request,
        plan: &'a Plan,
        workers: &'a Workers<'a, G>,
        stop: &'a Stop,
        left: u64,
    ) -> Self {
        Self {
            request,
            plan,
            workers,
            stop,
            halt: Stop::new(),
            left: left.into(),
        }
    }

    /// Plays with so many `workers` whatever games `tally` lacks, and counts each once it is in `log`.
    pub fn play(
        &self,
        workers: usize,
        log: &mut Log,
        tally: &mut Tally,
        tell: &mut dyn FnMut(News),
    ) -> Result<Finish, RunError> {
        let ids = self.plan.shard.ids(self.plan.all_games());
        let done = tally.ids();
        let queue = Mutex::new(ids.filter(|id| !done.contains(id)));
        let take = || locked(&queue).next().filter(|_| !self.halt.is_requested());
        let (sender, finished) = mpsc::sync_channel(BACKLOG);
        let (alive, all_ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            for (worker, (sender, alive)) in vec![(sender, alive); workers].into_iter().enumerate()
            {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let spawned = builder.spawn_scoped(scope, move || {
                    let _alive = alive;
                    while let Some(id) = take() {
                        let _ = sender.send(self.play_one(worker, id));
                    }
                    self.workers.clear(worker);
                });
                // If the system refuses a later thread, the earlier ones play all the games.
                if let Err(error) = spawned
                    && worker == 0
                {
                    return Err(format!("no thread could be started: {error}").into());
                }
            }
            scope.spawn(move || self.keep_time(&all_ended));
            let finish = self.record(finished, log, tally, tell);
            self.halt.request();
            finish
        })
    }

    fn play_one(&self, worker: usize, id: u64) -> Result<Played, Abandoned> {
        let game = self.workers.play(worker, id, &self.halt);
        // Ctrl-C may reach a bot that is just starting, and that is no forfeit.
        if self.stop.is_requested() {
            Err(Abandoned::Stopped)
        } else {
            game
        }
    }

    fn record(
        &self,
        finished: Receiver<Result<Played, Abandoned>>,
        log: &mut Log,
        tally: &mut Tally,
        tell: &mut dyn FnMut(News),
    ) -> Result<Finish, RunError> {
        while let Ok(first) = finished.recv() {
            let (mut games, mut abandoned) = (Vec::new(), None);
            for game in [first].into_iter().chain(finished.try_iter().take(BACKLOG)) {
                match game {
                    Ok(game) => games.push(game),
                    Err(cause) => abandoned = abandoned.or(Some(cause)),
                }
            }
            log.append(&games)?;
            for game in &games {
                tally.add_game(game)?;
                self.left.fetch_sub(1, Ordering::Relaxed);
                tell(News::Game(game));
            }
            match abandoned {
                _ if tally.is_decided() => return Ok(Finish::Complete),
                Some(Abandoned::Unable(cause)) => return Err(cause.into()),
                Some(Abandoned::Stopped) => return Ok(Finish::Stopped),
                None => {}
            }
        }
        let is_short = tally.games() < self.plan.own_games();
        Ok(if is_short {
            Finish::Stopped
        } else {
            Finish::Complete
        })
    }

    fn keep_time(&self, all_ended: &Receiver<()>) {
        // Without this file a watcher sees finished games only, which is no reason to give up.
        let mut broadcast = Broadcast::open(&self.request.out).ok();
        let (started, at_start) = (Instant::now(), self.left.load(Ordering::Relaxed));
        let mut next_broadcast = started;
        while all_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if self.stop.is_requested() {
                self.halt.request();
            }
            self.workers.tick(&self.halt);
            if let Some(broadcast) = &mut broadcast
                && Instant::now() >= next_broadcast
            {
                next_broadcast = Instant::now() + BROADCAST_PERIOD;
                let left = self.left.load(Ordering::Relaxed);
                let played = at_start.saturating_sub(left);
                let seconds = started.elapsed().as_secs_f64() * left as f64 / played as f64;
                let _ = broadcast.send(Live {
                    games: self.workers.games(),
                    seconds_left: (played > 0).then_some(seconds.ceil() as u64),
                });
            }
        }
    }
}
