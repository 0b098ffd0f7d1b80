//! Playing and watching either game.

mod keys;
mod table;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::analyst::Analyst;
use crate::{
    connect4::Connect4,
    game::{Game, PlayerError, Record, Side},
    players::PlayerSpec,
    reversi::Reversi,
    store::SavedGame,
    tui::{
        Env, Flow, Input, OldCommand, Opened, Screen,
        games::Playable,
        widgets::{Playback, Prompt, Step},
    },
};
use table::Table;
use timeline::Timeline;

/// The time between two moves of a watched game, unless the user names another.
pub const DEFAULT_DELAY: Duration = Duration::from_millis(600);

/// A game to open. With no human in it, it is watched.
pub struct Fixture<G: Game> {
    /// The moves so far.
    pub record: Record<G>,
    /// The players, the first side's first.
    pub players: [PlayerSpec; 2],
    /// The seed of their random choices.
    pub seed: u64,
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
            players,
            seed: env.fresh_seed(),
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
        let fixture = Fixture {
            seed: saved.seed,
            ..Fixture::<G>::new(saved.record()?, players, env)
        };
        Ok(Box::new(GameScreen {
            saved: Some(saved),
            ..GameScreen::new(fixture, env)?
        }))
    }
    if saved.game == Reversi::ID {
        resume_as::<Reversi>(saved, env)
    } else {
        resume_as::<Connect4>(saved, env)
    }
}

struct GameScreen<G: Playable> {
    timeline: Timeline<G>,
    table: Table<G>,
    /// The controls, if the game is watched.
    playback: Option<Playback>,
    /// Whether the watcher stepped forward to a move that has not been chosen yet.
    owes_step: bool,
    cursor: G::Move,
    prompt: Option<Prompt>,
    analyst: Analyst<G>,
    shows_analysis: bool,
    shows_threats: bool,
    /// Why a computer cannot go on.
    fault: Option<String>,
    /// What is in the history, and whether the last try to write it failed.
    saved: Option<SavedGame>,
    is_unsaved: bool,
}

impl<G: Playable> GameScreen<G> {
    fn new(fixture: Fixture<G>, env: &mut Env) -> Result<Self, Box<dyn std::error::Error>> {
        let Fixture {
            record,
            players,
            seed,
            delay,
            loops,
        } = fixture;
        let is_watched = !players.iter().any(PlayerSpec::is_human);
        Ok(Self {
            table: Table::new(players, record.start().size(), seed, env)?,
            playback: is_watched.then(|| Playback::new(delay, loops, env.now)),
            owes_step: false,
            cursor: record.position().first_cursor(),
            timeline: Timeline::new(record),
            prompt: None,
            analyst: Analyst::new(env),
            shows_analysis: false,
            shows_threats: false,
            fault: None,
            saved: None,
            is_unsaved: false,
        })
    }

    /// Begins another game with a new seed. This one stays in the history.
    fn begin(&mut self, record: Record<G>, players: [PlayerSpec; 2], env: &mut Env) {
        match Self::new(Fixture::new(record, players, env), env) {
            Ok(next) => {
                let playback = self.playback.take();
                *self = Self {
                    playback,
                    shows_analysis: self.shows_analysis,
                    shows_threats: self.shows_threats,
                    ..next
                };
            }
            Err(fault) => env.warn(fault),
        }
    }

    fn is_over(&self) -> bool {
        self.timeline.now().outcome().is_some()
    }

    /// Whether a person has a choice to make at `place`.
    fn is_humans_turn(&self, place: usize) -> bool {
        let position = self.timeline.position(place);
        self.table.is_human(position.to_move())
            && position.outcome().is_none()
            && position.forced_pass().is_none()
    }

    /// Adds forced passes and computers' moves to the end of the game. A watched game is one move ahead.
    fn let_computers_move(&mut self, env: &mut Env) {
        while self.fault.is_none()
            && self.timeline.present() == self.timeline.end()
            && !self.is_over()
        {
            let answer = match self.timeline.now().forced_pass() {
                Some(pass) => Ok((pass, None)),
                None => match self.table.think(self.timeline.record(), env) {
                    Some(answer) => answer.map(|thought| (thought.0.mv, Some(thought))),
                    None => return,
                },
            };
            let name = &self.table.names()[self.timeline.now().to_move().index()];
            self.fault = match answer.map(|(mv, thought)| self.timeline.append(mv, thought)) {
                Ok(Ok(())) => None,
                Ok(Err(illegal)) => Some(format!("{name} forfeits: {illegal}")),
                Err(PlayerError::Resigned) => Some(format!("{name} resigns")),
                Err(fault) => Some(format!("{name} cannot go on: {fault}")),
            };
            if let Some(fault) = &self.fault {
                env.warn(fault);
            } else if self.playback.is_none() || std::mem::take(&mut self.owes_step) {
                self.timeline.step_forward();
                self.save(env);
            }
        }
    }

    /// Whether the watched game has a next move to show, or has ended.
    fn next_step(&self) -> Option<bool> {
        let has_next = self.timeline.present() < self.timeline.end();
        (has_next || self.is_over() || self.fault.is_some()).then_some(!has_next)
    }

    fn step(&mut self, step: Step, env: &mut Env) {
        let present = self.timeline.present();
        self.owes_step = step == Step::Forward && present == self.timeline.end();
        match step {
            Step::Stay => {}
            Step::Forward => {
                self.timeline.jump_to(present);
                self.timeline.step_forward();
            }
            Step::Back => self.timeline.jump_to(present.saturating_sub(1)),
            Step::Restart => self.timeline.jump_to(0),
            Step::Next => self.begin(
                self.timeline.record().prefix(0),
                self.table.specs().clone(),
                env,
            ),
        }
    }

    /// Writes a game with a person in it to the history.
    fn save(&mut self, env: &mut Env) {
        if self.playback.is_some() {
            return;
        }
        let mut game = SavedGame::new(
            &self.timeline.played(),
            self.table.specs().each_ref().map(ToString::to_string),
            self.table.seed(),
        );
        // A result stands: what is played after undoing it is another game.
        let finished = self.saved.as_ref().filter(|saved| saved.outcome.is_some());
        if finished.is_some_and(|finished| {
            finished.moves.starts_with(&game.moves) || game.moves == "start"
        }) {
            return;
        }
        let written = env.history.save(
            &mut game,
            self.saved.as_ref().filter(|_| finished.is_none()),
        );
        if let Some(fault) = written.as_ref().err().filter(|_| !self.is_unsaved) {
            env.warn(format!("This game is not being saved: {fault}"));
        }
        (self.saved, self.is_unsaved) = (Some(game), written.is_err());
    }

    fn longest_animation(&self, env: &Env) -> Duration {
        match &self.playback {
            _ if !env.animates() => Duration::ZERO,
            Some(playback) if playback.delay() < Duration::from_millis(150) => Duration::ZERO,
            Some(playback) if !self.is_over() => playback.delay(),
            _ => Duration::MAX,
        }
    }

    fn consult_analyst(&mut self, env: &Env) {
        // The analysis would take time from a computer that plays against the clock.
        let analyses =
            self.shows_analysis && self.timeline.is_caught_up() && !self.table.is_thinking();
        if let Some(hint) = self
            .analyst
            .follow(self.timeline.now(), analyses, env)
            .filter(|&hint| Some(hint) != G::PASS)
        {
            self.cursor = hint;
        }
        if let Some((_, score)) = self.analyst.analysis().and_then(|analysis| analysis.best()) {
            self.timeline.note_score(self.timeline.present(), score);
        }
    }

    fn name_of(&self, side: Side) -> &'static str {
        G::SIDE_NAMES[side.index()]
    }
}

impl<G: Playable> crate::tui::Controls for GameScreen<G> {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl<G: Playable> Screen for GameScreen<G> {
    fn title(&self) -> String {
        format!("{} {}", G::TITLE, self.timeline.now().size())
    }

    fn status(&self) -> String {
        match &self.playback {
            Some(playback) => format!("seed {} · {}", self.table.seed(), playback.status()),
            None if self.is_unsaved => "! not saved".into(),
            None => String::new(),
        }
    }

    fn about(&self) -> &'static str {
        G::RULES
    }

    fn old_commands(&self, _: &Env) -> Vec<OldCommand> {
        self.command_list()
    }

    fn min_size(&self) -> Size {
        Size::new(30, 9)
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.handle_input(input, env)
    }

    fn update(&mut self, env: &mut Env) -> Flow {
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
        step.into_iter()
            .chain(self.timeline.is_moving().then(|| env.next_frame()))
            .min()
    }

    fn is_finished(&self) -> bool {
        self.next_step() == Some(true)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_all(area, buf, env);
    }
}
