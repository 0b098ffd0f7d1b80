//! The tables at which games are played side by side, and what they share.

use std::{
    collections::VecDeque,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use super::{
    Plan, Played, Request,
    live::LiveGame,
    openings::Openings,
    referee::{Abandoned, Contestant, Recipe, Referee, TICK, locked},
    schedule::{Fixture, Schedule},
};
use crate::{
    game::{Game, HasEngine, Record, Side},
    players::{Seat, outside::Bot},
    seed::SeededRng,
    stop::Stop,
};

/// The programs kept running between games, beyond two for each table.
const SPARE_BOTS: usize = 6;

struct Table<G: Game> {
    referee: Referee,
    game: Mutex<Option<(Fixture, Record<G>)>>,
}

/// Plays the games of a plan by their ids, one at a time at each table.
pub struct Tables<'a, G: Game> {
    plan: &'a Plan,
    request: &'a Request,
    schedule: Schedule,
    recipes: Vec<Recipe>,
    /// By size.
    openings: Vec<Mutex<Openings<G>>>,
    tables: Vec<Table<G>>,
    /// Running programs with their players' places, the longest idle first.
    idle: Mutex<VecDeque<(usize, Box<Bot<G>>)>>,
}

impl<'a, G: HasEngine> Tables<'a, G> {
    /// `count` tables, for the players of `recipes` on the boards of `starts`, both in the plan's order.
    pub fn new(
        plan: &'a Plan,
        request: &'a Request,
        recipes: Vec<Recipe>,
        starts: Vec<G>,
        count: usize,
    ) -> Self {
        let wanted = plan.games.div_ceil(2) as usize * plan.plies.len();
        let openings = |start| Mutex::new(Openings::new(start, plan.seed, wanted));
        let table = |_| Table {
            referee: Referee::new(request.patience.turn),
            game: Mutex::new(None),
        };
        Self {
            plan,
            request,
            schedule: plan.schedule(),
            recipes,
            openings: starts.into_iter().map(openings).collect(),
            tables: (0..count).map(table).collect(),
            idle: Mutex::default(),
        }
    }

    /// Plays game `id` at the table with this index.
    pub fn play(&self, table: usize, id: u64, halt: &Stop) -> Result<Played, Abandoned> {
        let (table, fixture, plies) = (
            &self.tables[table],
            self.schedule.fixture(id),
            &self.plan.plies,
        );
        let (size, ply) = (fixture.setting / plies.len(), fixture.setting % plies.len());
        let opening = locked(&self.openings[size]).get(fixture.round * plies.len() + ply, halt);
        let mut record = opening.ok_or(Abandoned::Stopped)?;
        let opening = record.moves().len();
        let seat = |side: Side| {
            let seat = Seat {
                size: record.start().size(),
                side,
                // The openings have the streams with small numbers.
                seed: SeededRng::stream(self.plan.seed, !id).next_u64(),
                resources: self.request.resources,
            };
            self.seat(fixture.players[side.index()], seat, plies[ply])
        };
        let mut sides = [seat(Side::First)?, seat(Side::Second)?];
        *locked(&table.game) = Some((fixture, record.clone()));
        let ending = table.referee.play(&mut record, &mut sides, halt, |mv| {
            if let Some((_, shown)) = &mut *locked(&table.game) {
                let _ = shown.play(mv);
            }
            pause(self.request.delay, halt);
        });
        fixture
            .players
            .into_iter()
            .zip(sides)
            .for_each(|(player, side)| self.rest(player, side));
        let ending = ending?;
        let [first, second] = self.names(fixture);
        let (detail, output) = ending
            .fault
            .map(|fault| (fault.detail, fault.output))
            .unwrap_or_default();
        Ok(Played {
            id,
            size: self.plan.sizes[size].clone(),
            ply: Some(plies[ply]),
            first,
            second,
            moves: record.text(),
            result: ending.outcome.into(),
            reason: ending.reason.into(),
            opening,
            clocks: ending.clocks,
            detail,
            output,
        })
    }

    fn names(&self, fixture: Fixture) -> [String; 2] {
        fixture
            .players
            .map(|player| self.plan.players[player].name.clone())
    }

    fn seat(&self, player: usize, seat: Seat, ply: u32) -> Result<Contestant<G>, Abandoned> {
        let mut idle = locked(&self.idle);
        let waiting = idle.iter().rposition(|&(owner, _)| owner == player);
        if let Some((_, mut bot)) = waiting.and_then(|place| idle.remove(place)) {
            bot.new_game(ply);
            return Ok(Contestant::Outside(bot));
        }
        drop(idle);
        self.recipes[player].seat(seat, self.request.patience, ply)
    }

    fn rest(&self, player: usize, contestant: Contestant<G>) {
        if let Contestant::Outside(bot) = contestant
            && bot.is_running()
        {
            let mut idle = locked(&self.idle);
            idle.push_back((player, bot));
            let is_crowded = idle.len() > 2 * self.tables.len() + SPARE_BOTS;
            let dismissed = idle.pop_front_if(|_| is_crowded);
            // Ending a program takes a moment, for which the other tables need not wait.
            drop(idle);
            drop(dismissed);
        }
    }

    /// Says that the table with this index has no more games to play.
    pub fn clear(&self, table: usize) {
        *locked(&self.tables[table].game) = None;
    }

    /// Reads every referee's clock.
    pub fn tick(&self, halt: &Stop) {
        self.tables
            .iter()
            .for_each(|table| table.referee.tick(halt));
    }

    /// The games in progress.
    pub fn games(&self) -> Vec<LiveGame> {
        let game = |table: &Table<G>| {
            let (fixture, record) = locked(&table.game).clone()?;
            Some(LiveGame {
                id: fixture.id,
                names: self.names(fixture),
                size: record.start().size().to_string(),
                so_far: record.text(),
            })
        };
        self.tables.iter().filter_map(game).collect()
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

impl<G: Game> Drop for Tables<'_, G> {
    /// Lets the programs quit all at once.
    fn drop(&mut self) {
        thread::scope(|scope| {
            for bot in locked(&self.idle).drain(..) {
                let _ = thread::Builder::new().spawn_scoped(scope, move || drop(bot));
            }
        });
    }
}
