//! The workers that play games side by side, and what they share.

use std::{
    collections::VecDeque,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use super::{
    referee::{Abandoned, Referee, TICK, locked},
    roster::ReadyPlayer,
};
use crate::{
    game::{Game, HasEngine, Match, Player, Record, Side},
    players::Seat,
    seed::SeededRng,
    stop::Stop,
    tournament::{
        Plan, Played, Request,
        log::{LoggedReason, live::LiveGame},
        plan::{Fixture, ForcedWin, Openings, Schedule},
    },
};

/// The programs kept running between games, beyond two for each worker.
const SPARE_BOTS: usize = 6;

/// A player's place in the plan, and a running program of it that has no game.
type IdleBot<G> = (usize, Box<dyn Player<G>>);

struct Worker<G: Game> {
    referee: Referee,
    game: Mutex<Option<(Fixture, Record<G>)>>,
}

/// Plays the games of a plan by their ids, one at a time on each worker.
pub struct Workers<'a, G: Game> {
    plan: &'a Plan,
    request: &'a Request,
    schedule: Schedule,
    players: Vec<ReadyPlayer>,
    /// By size.
    openings: Vec<Mutex<Openings<G>>>,
    workers: Vec<Worker<G>>,
    /// The longest idle first.
    idle: Mutex<VecDeque<IdleBot<G>>>,
}

impl<'a, G: HasEngine + ForcedWin> Workers<'a, G> {
    /// `count` workers, for the players of `players` on the boards of `starts`, both in the plan's order.
    pub fn new(
        plan: &'a Plan,
        request: &'a Request,
        players: Vec<ReadyPlayer>,
        starts: Vec<G>,
        count: usize,
    ) -> Self {
        let wanted = plan.first_games().div_ceil(2) as usize * plan.plies.len();
        let openings = |start| {
            Mutex::new(match &plan.openings[..] {
                [] => Openings::new(start, plan.seed, wanted),
                list => Openings::listed(start, plan.seed, list),
            })
        };
        let worker = |_| Worker {
            referee: Referee::new(request.time_limits.per_move),
            game: Mutex::new(None),
        };
        Self {
            plan,
            request,
            schedule: plan.schedule(),
            players,
            openings: starts.into_iter().map(openings).collect(),
            workers: (0..count).map(worker).collect(),
            idle: Mutex::default(),
        }
    }

    /// Plays game `id` on the worker with this index.
    pub fn play(&self, worker: usize, id: u64, halt: &Stop) -> Result<Played, Abandoned> {
        let (worker, fixture, plies) = (
            &self.workers[worker],
            self.schedule.fixture(id),
            &self.plan.plies,
        );
        let (size, ply) = (fixture.setting / plies.len(), fixture.setting % plies.len());
        let opening = locked(&self.openings[size]).get(fixture.round * plies.len() + ply, halt);
        let record = opening.ok_or(Abandoned::Stopped)?;
        let opening = record.moves().len();
        let seat = |side: Side| {
            let seat = Seat {
                size: record.start().size(),
                side,
                // The id is inverted because the openings use the seed's streams with small numbers.
                seed: SeededRng::stream(self.plan.seed, !id).next_u64(),
                resources: self.request.resources,
            };
            self.seat(fixture.players[side.index()], seat, plies[ply])
        };
        let mut sides = [seat(Side::First)?, seat(Side::Second)?];
        let mut game = Match::new(record, None);
        *locked(&worker.game) = Some((fixture, game.record().clone()));
        let refereed = worker.referee.play(&mut game, &mut sides, halt, |mv| {
            if let Some((_, shown)) = &mut *locked(&worker.game) {
                let _ = shown.play(mv);
            }
            pause(self.request.delay, halt);
        });
        fixture
            .players
            .into_iter()
            .zip(sides)
            .for_each(|(player, side)| self.release(player, side));
        let refereed = refereed?;
        let [first, second] = self.names(fixture);
        let (detail, output) = refereed
            .fault
            .map(|fault| (fault.detail, fault.output))
            .unwrap_or_default();
        Ok(Played {
            id,
            size: self.plan.sizes[size].clone(),
            ply: Some(plies[ply]),
            first,
            second,
            moves: game.record().text(),
            result: refereed.ending.outcome.into(),
            reason: LoggedReason::Known(refereed.ending.reason),
            opening,
            clocks: refereed.times,
            detail,
            output,
        })
    }

    fn names(&self, fixture: Fixture) -> [String; 2] {
        fixture
            .players
            .map(|player| self.plan.players[player].name.clone())
    }

    fn seat(&self, player: usize, seat: Seat, ply: u32) -> Result<Box<dyn Player<G>>, Abandoned> {
        let mut idle = locked(&self.idle);
        let waiting = idle.iter().rposition(|&(owner, _)| owner == player);
        if let Some((_, mut bot)) = waiting.and_then(|place| idle.remove(place)) {
            bot.new_game(ply);
            return Ok(bot);
        }
        drop(idle);
        self.players[player].seat(seat, self.request.time_limits, ply)
    }

    /// Keeps a running program for its player's next game.
    fn release(&self, player: usize, bot: Box<dyn Player<G>>) {
        if bot.runs_program() {
            let mut idle = locked(&self.idle);
            idle.push_back((player, bot));
            let is_crowded = idle.len() > 2 * self.workers.len() + SPARE_BOTS;
            let dismissed = idle.pop_front_if(|_| is_crowded);
            // Ending a program takes a moment, for which the other workers need not wait.
            drop(idle);
            drop(dismissed);
        }
    }

    /// Says that the worker with this index has no more games to play.
    pub fn clear(&self, worker: usize) {
        *locked(&self.workers[worker].game) = None;
    }

    /// Reads every referee's clock.
    pub fn tick(&self, halt: &Stop) {
        self.workers
            .iter()
            .for_each(|worker| worker.referee.tick(halt));
    }

    /// The games in progress.
    pub fn games(&self) -> Vec<LiveGame> {
        let game = |worker: &Worker<G>| {
            let (fixture, record) = locked(&worker.game).clone()?;
            Some(LiveGame {
                id: fixture.id,
                names: self.names(fixture),
                size: record.start().size().to_string(),
                so_far: record.text(),
            })
        };
        self.workers.iter().filter_map(game).collect()
    }

    /// A line for each board that ran out of openings.
    pub fn shortages(&self) -> impl Iterator<Item = String> {
        self.openings.iter().filter_map(|openings| {
            let openings = locked(openings);
            let (start, count) = openings.shortage()?;
            let openings = crate::text::count(count, "fair opening");
            Some(format!(
                "{} has only {openings}, so some were played again",
                start.size()
            ))
        })
    }
}

fn pause(time: Duration, halt: &Stop) {
    let end = Instant::now() + time;
    while Instant::now() < end && !halt.is_requested() {
        thread::sleep(TICK.min(end - Instant::now()));
    }
}

impl<G: Game> Drop for Workers<'_, G> {
    /// Lets the programs quit all at once.
    fn drop(&mut self) {
        thread::scope(|scope| {
            for bot in locked(&self.idle).drain(..) {
                let _ = thread::Builder::new().spawn_scoped(scope, move || drop(bot));
            }
        });
    }
}
