//! Running a tournament from its request to its last game.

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
    GameId, Plan, Played, Request, RunError, Tally,
    live::{Broadcast, Live},
    log::Log,
    plan::LeftOut,
    referee::{Abandoned, Recipe, TICK, locked},
    roster::{self, Candidate},
    tables::Tables,
};
use crate::{
    connect4::Connect4,
    game::HasEngine,
    input::{FileError, count, quoted},
    players::outside::Program,
    reversi::Reversi,
    stop::Stop,
};

const BROADCAST_PERIOD: Duration = Duration::from_millis(200);
/// The most finished games that wait for the disk, and so the most that share one wait for it.
const BACKLOG: usize = 256;

/// What a runner tells on its way.
pub enum News<'a> {
    /// So many players have been made ready.
    Preparing {
        /// How many.
        done: usize,
        /// Of how many.
        total: usize,
    },
    /// Something that the user should know, in one line.
    Note(String),
    /// An entry cannot play.
    LeftOut(&'a LeftOut),
    /// The file has its plan, and games are about to begin.
    Begun {
        /// The tournament.
        plan: &'a Plan,
        /// The games that the file held already.
        done: u64,
    },
    /// A game is on disk.
    Game(&'a Played),
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Every game is played, or the test is decided.
    Complete,
    /// It was asked to stop first.
    Stopped,
}

/// Plays whatever games of `request` its file does not hold yet.
pub fn run(request: &Request, stop: &Stop, tell: &mut dyn FnMut(News)) -> Result<Finish, RunError> {
    match request.game {
        GameId::Reversi => run_game::<Reversi>(request, stop, tell),
        GameId::Connect4 => run_game::<Connect4>(request, stop, tell),
    }
}

fn run_game<G: HasEngine>(
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Finish, RunError> {
    let mut candidates = roster::candidates::<G>(request, tell)?;
    let (mut log, mut tally) = Log::open(&request.out)?;
    let stored = tally.plan().cloned();
    let left_out = stored.as_ref().map_or(&[][..], |plan| &plan.left_out);
    candidates.retain(|candidate| left_out.iter().all(|entry| entry.name != candidate.name));
    let entrants = candidates.iter().map(Candidate::entrant).collect();
    let mut plan = request.plan::<G>(entrants, stored.as_ref())?;
    let recipes = if let Some(stored) = stored {
        if let Some(difference) = stored.difference_from(&plan) {
            let cause =
                format!("it holds a different tournament ({difference}): name another file");
            return Err(FileError::new(&request.out, cause).into());
        }
        plan = stored;
        plan.left_out
            .iter()
            .for_each(|entry| tell(News::LeftOut(entry)));
        log.append::<Played>(&[])?;
        let done = tally.ids();
        if is_decided(&tally)
            || plan
                .shard
                .ids(plan.all_games())
                .all(|id| done.contains(&id))
        {
            return Ok(Finish::Complete);
        }
        readmit(&plan, candidates, request, stop, tell)?
    } else {
        let recipes = admit(&mut plan, &candidates, request, stop, tell)?;
        if recipes.is_some() {
            log.append(&[&plan])?;
            tally.add_plan(&plan)?;
        }
        recipes
    };
    let Some(recipes) = recipes else {
        return Ok(Finish::Stopped);
    };
    tell(News::Begun {
        plan: &plan,
        done: tally.games(),
    });
    let left = plan.own_games().saturating_sub(tally.games()).max(1);
    let count = left.min(request.concurrency as u64) as usize;
    let tables = Tables::new(&plan, request, recipes, request.starts::<G>()?, count);
    let session = Session {
        request,
        plan: &plan,
        tables: &tables,
        stop,
        halt: Stop::new(),
        left: left.into(),
    };
    let finish = session.play(count, &mut log, &mut tally, tell)?;
    if finish == Finish::Complete {
        tables
            .shortages()
            .for_each(|shortage| tell(News::Note(shortage)));
    }
    Ok(finish)
}

fn is_decided(tally: &Tally) -> bool {
    tally
        .evidence()
        .is_some_and(|evidence| evidence.accepted.is_some())
}

/// Makes the players of a new `plan` ready, and strikes out those that cannot play.
fn admit(
    plan: &mut Plan,
    candidates: &[Candidate],
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<Recipe>>, RunError> {
    let Some(prepared) = roster::prepare_all(candidates, request.concurrency, stop, tell)? else {
        return Ok(None);
    };
    let (first_is_out, mut recipes) = (prepared[0].is_err(), Vec::new());
    for (mut entrant, result) in std::mem::take(&mut plan.players).into_iter().zip(prepared) {
        match result {
            Ok(recipe) => {
                if let Recipe::Outside(Program::Java(entry)) = &recipe {
                    entrant.base = entry.base;
                    tell(News::Note(format!("{} {}", entrant.name, entry.counting())));
                }
                plan.players.push(entrant);
                recipes.push(recipe);
            }
            Err(entry) => {
                tell(News::LeftOut(&entry));
                plan.left_out.push(entry);
            }
        }
    }
    if recipes.len() < 2 || (plan.gauntlet && first_is_out) {
        let LeftOut { cause, message, .. } = &plan.left_out[0];
        let said = message
            .lines()
            .next()
            .map(|line| format!(": {line}"))
            .unwrap_or_default();
        let ready = count(recipes.len(), "player");
        return Err(
            format!("no games can be played by the {ready} left, since {cause}{said}").into(),
        );
    }
    Ok(Some(recipes))
}

/// Makes the players of a stored `plan` ready again, to count columns as they did.
fn readmit(
    plan: &Plan,
    mut candidates: Vec<Candidate>,
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<Recipe>>, RunError> {
    for (candidate, entrant) in candidates.iter_mut().zip(&plan.players) {
        if let crate::players::Kind::Java(spec) = &mut candidate.kind {
            spec.base = Some(entrant.base.unwrap_or(0).min(1));
        }
    }
    let prepared = roster::prepare_all(&candidates, request.concurrency, stop, tell)?;
    let recipes = prepared
        .map(|prepared| prepared.into_iter().collect())
        .transpose();
    recipes.map_err(|entry: LeftOut| {
        format!(
            "{} can no longer play: {}",
            quoted(&entry.name),
            entry.cause
        )
        .into()
    })
}

/// The threads of one run: one for each table, one that keeps time, and this one, which writes.
struct Session<'a, G: HasEngine> {
    request: &'a Request,
    plan: &'a Plan,
    tables: &'a Tables<'a, G>,
    stop: &'a Stop,
    /// Raised by `stop`, an error or a decided test.
    halt: Stop,
    /// The games still to play.
    left: AtomicU64,
}

impl<G: HasEngine> Session<'_, G> {
    fn play(
        &self,
        tables: usize,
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
            for (table, (sender, alive)) in vec![(sender, alive); tables].into_iter().enumerate() {
                scope.spawn(move || {
                    let _alive = alive;
                    while let Some(id) = take() {
                        // Ctrl-C may reach a bot that is just starting, and that is no forfeit.
                        let game = self.tables.play(table, id, &self.halt);
                        let game = if self.stop.is_requested() {
                            Err(Abandoned::Stopped)
                        } else {
                            game
                        };
                        let _ = sender.send(game);
                    }
                    self.tables.clear(table);
                });
            }
            scope.spawn(move || self.keep_time(&all_ended));
            let finish = self.record(finished, log, tally, tell);
            self.halt.request();
            finish
        })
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
                _ if is_decided(tally) => return Ok(Finish::Complete),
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
            self.tables.tick(&self.halt);
            if let Some(broadcast) = &mut broadcast
                && Instant::now() >= next_broadcast
            {
                next_broadcast = Instant::now() + BROADCAST_PERIOD;
                let left = self.left.load(Ordering::Relaxed);
                let played = at_start.saturating_sub(left);
                let seconds = started.elapsed().as_secs_f64() * left as f64 / played as f64;
                let _ = broadcast.send(Live {
                    games: self.tables.games(),
                    seconds_left: (played > 0).then_some(seconds.ceil() as u64),
                });
            }
        }
    }
}
