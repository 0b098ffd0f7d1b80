//! Playing and watching either game.

mod details;
mod keys;
mod lot;
mod saving;
mod seats;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::analyst::Analyst;
use crate::{
    catalog::with_game,
    game::{
        Action, Clocks, Event, Events, Match, Offence, Outcome, PlayerError, Record, Side,
        TimeControl,
    },
    players::{Kind, PlayerSpec},
    store::SavedGame,
    tui::{
        Env, Flow, Input, Opened, Screen,
        games::{Chooser, Playable, Thought, Timeline, panels},
        widgets::{Playback, Step},
    },
};
use lot::Lot;
use saving::Autosave;
use seats::Seats;

/// The time between two moves of a watched game, unless the user names another.
pub const DEFAULT_DELAY: Duration = Duration::from_millis(600);

/// A game to open. With no human in it, it is watched.
pub struct Fixture<G: Playable> {
    /// The moves so far.
    pub record: Record<G>,
    /// How many of them were drawn by lot, which is no help to either side.
    pub opening: usize,
    /// What draws the openings of the games that follow.
    pub lot: Option<Lot<G>>,
    /// The players, the first side's first.
    pub players: [PlayerSpec; 2],
    /// The seed of their random choices.
    pub seed: u64,
    /// The time control, if it is played with clocks.
    pub clock: Option<TimeControl>,
    /// When watching, the time between moves.
    pub delay: Duration,
    /// When watching, whether one game follows another.
    pub loops: bool,
}

impl<G: Playable> Fixture<G> {
    /// A game from `record` on, with a new seed.
    pub fn new(record: Record<G>, players: [PlayerSpec; 2], env: &mut Env) -> Self {
        Self {
            record,
            opening: 0,
            lot: None,
            players,
            seed: env.fresh_seed(),
            clock: None,
            delay: DEFAULT_DELAY,
            loops: false,
        }
    }

    /// Opens the game.
    pub fn open(self, env: &mut Env) -> Opened {
        Ok(Box::new(GameScreen::new(self, env)?))
    }
}

/// Carries on with a saved game.
pub fn resume(saved: SavedGame, env: &mut Env) -> Opened {
    fn resume_as<G: Playable>(saved: SavedGame, env: &mut Env) -> Opened {
        let players = [saved.players[0].parse()?, saved.players[1].parse()?];
        let game = saved.restore::<G>()?;
        let fixture = Fixture {
            seed: saved.seed,
            opening: saved.opening.min(game.record().moves().len()),
            ..Fixture::new(game.record().clone(), players, env)
        };
        Ok(Box::new(GameScreen {
            is_assisted: saved.assisted || saved.start.is_some(),
            autosave: Autosave::continuing(saved),
            game,
            ..GameScreen::new(fixture, env)?
        }))
    }
    with_game!(saved.game, G => resume_as::<G>(saved, env))
}

struct GameScreen<G: Playable> {
    /// The match. It is at the timeline's present, or at its end if the game is watched.
    game: Match<G>,
    timeline: Timeline<G>,
    seats: Seats<G>,
    /// As in [`Fixture`].
    opening: usize,
    lot: Option<Lot<G>>,
    /// The controls, if the game is watched.
    playback: Option<Playback>,
    /// Whether the watcher stepped forward to a move that has not been chosen yet.
    owes_step: bool,
    chooser: Chooser<G>,
    analyst: Analyst<G>,
    shows_analysis: bool,
    shows_threats: bool,
    /// Whether the person has had help in this game.
    is_assisted: bool,
    /// Why a computer cannot go on, through no fault of its own.
    fault: Option<PlayerError>,
    autosave: Autosave,
}

impl<G: Playable> GameScreen<G> {
    fn new(fixture: Fixture<G>, env: &mut Env) -> Result<Self, Box<dyn std::error::Error>> {
        let is_watched = !fixture.players.iter().any(PlayerSpec::is_human);
        let is_set_up =
            fixture.record.moves().len() > fixture.opening || fixture.record.setup().is_some();
        let game = Match::new(fixture.record, fixture.clock.map(Clocks::new));
        let seats = Seats::new(fixture.players, game.position().size(), fixture.seed, env)?;
        Ok(Self {
            timeline: Timeline::new(game.record().clone()),
            playback: is_watched.then(|| Playback::new(fixture.delay, fixture.loops, env.now)),
            opening: fixture.opening,
            lot: fixture.lot,
            owes_step: false,
            chooser: Chooser::new(game.position()),
            analyst: Analyst::within(seats.share()),
            shows_analysis: false,
            shows_threats: false,
            is_assisted: is_set_up,
            fault: None,
            autosave: Autosave::default(),
            game,
            seats,
        })
    }

    /// Begins another game like this one: from its start, or from the next opening of its lot.
    fn begin_again(&mut self, players: [PlayerSpec; 2], env: &mut Env) {
        let drawn = self.lot.as_mut().and_then(|lot| lot.next(env));
        let record = drawn.unwrap_or_else(|| self.timeline.record().prefix(self.opening));
        self.begin(record.moves().len(), record, players, env);
    }

    /// Begins another game with a new seed, after `opening` moves that were drawn. This one stays in the history.
    fn begin(
        &mut self,
        opening: usize,
        record: Record<G>,
        players: [PlayerSpec; 2],
        env: &mut Env,
    ) {
        let fixture = Fixture {
            opening,
            clock: self.game.clocks().map(Clocks::control),
            ..Fixture::new(record, players, env)
        };
        match Self::new(fixture, env) {
            Ok(next) => {
                self.leave(env);
                *self = Self {
                    playback: self.playback.take(),
                    lot: self.lot.take(),
                    shows_analysis: self.shows_analysis,
                    shows_threats: self.shows_threats,
                    ..next
                };
            }
            Err(fault) => env.warn(fault),
        }
    }

    /// Whether a person has a move to choose.
    fn is_humans_turn(&self) -> bool {
        self.game
            .turn()
            .is_some_and(|side| self.seats.is_human(side))
    }

    /// Shows and saves what has happened in the match. `thought` led to the first move among it.
    fn follow(&mut self, events: Events<G>, mut thought: Option<Thought<G::Move>>, env: &mut Env) {
        for event in events {
            if let Event::Moved(_, mv) = event {
                self.timeline.append(mv, thought.take());
            }
        }
        self.seats.interrupt();
        if self.playback.is_none() {
            self.timeline.step_to(self.game.record().moves().len());
        } else if std::mem::take(&mut self.owes_step) {
            self.timeline.step_to(self.timeline.present() + 1);
        }
        self.save(env);
    }

    fn go_back_to(&mut self, place: usize, env: &Env) {
        self.game.take_back(place, env.now);
        self.seats.interrupt();
        self.timeline.jump_to(place);
        self.fault = None;
        // The match has passed at once if it had to, so the timeline may need that pass too.
        if self.game.record().moves().len() > place {
            self.timeline.step_to(place + 1);
        }
    }

    /// Lets computers move until a person must, or until a watched game is one move ahead.
    fn let_computers_move(&mut self, env: &mut Env) {
        while let Some(side) = self.game.turn() {
            if self.fault.is_some() || self.timeline.present() < self.game.record().moves().len() {
                // Nobody is thinking, so nobody is charged.
                return self.game.pause(env.now);
            }
            if let Some(flag_fall) = self.game.tick(env.now) {
                return self.follow(vec![flag_fall], None, env);
            }
            self.game.resume(env.now);
            match self.seats.think(&self.game, env) {
                Some(answer) => self.take_answer(side, answer, env),
                None => return,
            }
        }
    }

    fn take_answer(
        &mut self,
        side: Side,
        answer: Result<Thought<G::Move>, PlayerError>,
        env: &mut Env,
    ) {
        let name = &self.seats.names()[side.index()];
        let action = match &answer {
            Ok((choice, _)) => Action::Move(choice.mv),
            Err(PlayerError::Resigned) => Action::Resign,
            Err(PlayerError::Fault(fault)) => {
                env.warn(format!("{name} forfeits: {fault}"));
                return self.forfeit(side, fault.offence, env);
            }
            Err(fault) => {
                env.warn(format!("{name} cannot go on: {fault}"));
                return self.fault = Some(fault.clone());
            }
        };
        match self.game.act(side, action, env.now) {
            Ok(events) => {
                self.timeline.forget_future();
                self.follow(events, answer.ok(), env);
            }
            Err(refusal) => {
                env.warn(format!("{name} forfeits: {refusal}"));
                self.forfeit(side, Offence::IllegalMove, env);
            }
        }
    }

    fn forfeit(&mut self, side: Side, offence: Offence, env: &mut Env) {
        let events = self
            .game
            .forfeit(side, offence, env.now)
            .into_iter()
            .collect();
        self.follow(events, None, env);
    }

    /// Whether the watched game has a next move to show, or has ended.
    fn next_step(&self) -> Option<bool> {
        let has_next = self.timeline.present() < self.timeline.end();
        (has_next || self.game.turn().is_none() || self.fault.is_some()).then_some(!has_next)
    }

    fn step(&mut self, step: Step, env: &mut Env) {
        let present = self.timeline.present();
        self.owes_step = step == Step::Forward && present == self.timeline.end();
        match step {
            Step::Stay => {}
            Step::Forward => {
                self.timeline.jump_to(present);
                self.timeline.step_to(present + 1);
            }
            Step::Back => self.timeline.jump_to(present.saturating_sub(1)),
            Step::Restart => self.timeline.jump_to(0),
            Step::Next => self.begin_again(self.seats.specs().clone(), env),
        }
    }

    /// Writes a game with a person in it to the history.
    fn save(&mut self, env: &mut Env) {
        if self.playback.is_some() {
            return;
        }
        let players = self.seats.specs().each_ref().map(ToString::to_string);
        let mut game = SavedGame::of(&self.game, players, self.seats.seed(), env.now);
        game.assisted = self.is_assisted;
        game.opening = self.opening;
        self.autosave.save(game, env);
    }

    /// Brings the history up to date, unless nothing has been played to put there.
    fn save_again(&mut self, env: &mut Env) {
        if self.autosave.has_begun() {
            self.save(env);
        }
    }

    /// Marks a game that is still open as assisted.
    fn note_assistance(&mut self, env: &mut Env) {
        if !self.is_assisted && self.game.turn().is_some() {
            self.is_assisted = true;
            self.save_again(env);
        }
    }

    fn longest_animation(&self, env: &Env) -> Duration {
        match &self.playback {
            _ if !env.animates() => Duration::ZERO,
            Some(playback) if playback.delay() < Duration::from_millis(150) => Duration::ZERO,
            Some(playback) if self.timeline.now().outcome().is_none() => playback.delay(),
            _ => Duration::MAX,
        }
    }

    fn consult_analyst(&mut self, env: &Env) {
        // The analysis would take time from a computer that plays against the clock.
        let analyses =
            self.shows_analysis && self.timeline.is_caught_up() && !self.seats.is_thinking();
        if let Some(hint) = self
            .analyst
            .follow(self.timeline.now(), analyses, env)
            .filter(|&hint| Some(hint) != G::PASS)
        {
            self.chooser.cursor = hint;
        }
        if let Some((_, score)) = self.analyst.analysis().and_then(|analysis| analysis.best()) {
            self.timeline.note_score(self.timeline.present(), score);
        }
    }

    fn name_of(&self, side: Side) -> &'static str {
        G::COLOR_NAMES[side.index()]
    }
}

impl<G: Playable> Screen for GameScreen<G> {
    fn title(&self) -> String {
        format!("{} {}", G::TITLE, self.timeline.now().size())
    }

    fn status(&self) -> String {
        match &self.playback {
            Some(playback) => format!("seed {} · {}", self.seats.seed(), playback.status()),
            None if self.autosave.has_failed() => "! not saved".into(),
            None if self.is_assisted => "assisted".into(),
            None => String::new(),
        }
    }

    fn about(&self) -> &'static str {
        G::RULES
    }

    fn min_size(&self) -> Size {
        Size::new(30, 9)
    }

    fn is_typing(&self) -> bool {
        self.chooser.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.handle_input(input, env)
    }

    fn leave(&mut self, env: &mut Env) {
        self.seats.rest();
        self.analyst.rest();
        if self.game.turn().is_none() || self.game.clocks().is_none() {
            return;
        }
        // A computer starts its move afresh on our return, so it gets its time back.
        if !self.is_humans_turn() {
            self.game
                .take_back(self.game.record().moves().len(), env.now);
        }
        if self.seats.has(|kind| *kind != Kind::Human) {
            self.game.pause(env.now);
        }
        self.save_again(env);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.autosave.update(env);
        if self.shows_analysis || self.shows_threats {
            self.note_assistance(env);
        }
        self.let_computers_move(env);
        if let Some(is_over) = self.next_step()
            && let Some(step) = self
                .playback
                .as_mut()
                .and_then(|playback| playback.due(is_over, env.now))
        {
            self.step(step, env);
            self.let_computers_move(env);
        }
        self.timeline.animate(env.now, self.longest_animation(env));
        self.consult_analyst(env);
        Flow::Stay
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        let step = self
            .playback
            .as_ref()
            .zip(self.next_step())
            .and_then(|(playback, is_over)| playback.wake_at(is_over));
        let tick = self
            .game
            .clocks()
            .and_then(|clocks| panels::next_tick(clocks, env.now));
        step.into_iter()
            .chain(tick)
            .chain(self.timeline.is_moving().then(|| env.next_frame()))
            .min()
    }

    fn is_finished(&self) -> bool {
        self.next_step() == Some(true)
    }

    fn standing(&self) -> Option<[usize; 2]> {
        let position = self.timeline.on_screen();
        let won = |outcome| Side::BOTH.map(|side| usize::from(outcome == Outcome::Win(side)));
        position.tally().or_else(|| position.outcome().map(won))
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_all(area, buf, env);
    }
}
