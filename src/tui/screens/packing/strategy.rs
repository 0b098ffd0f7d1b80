//! One strategy packing a board, piece by piece.

use std::{sync::Arc, time::Instant};

use ratatui::prelude::*;

use super::{
    Mode,
    board::{BoardView, Tiling, Zoom},
    panels, parts,
    replay::Replay,
    room::Room,
    save::Export,
    simulation::{Pace, Show, Simulation, SimulationAction},
    why::Why,
};
use crate::{
    packing::run::{Setup, Strategy},
    tui::{Controls, Env, Flow, Input, Job, Key, Keys, Screen, Theme},
};

const DELAY_MS: u64 = 350;

/// The screen of `pack watch`.
pub struct StrategyScreen {
    setup: Arc<Setup>,
    simulation: Simulation,
    job: Option<Job<Replay>>,
    replay: Option<Replay>,
    /// The board before any piece, shown while the run is made.
    start: Tiling,
    why: Option<Why>,
    /// The pieces to show once the run is made, after a change of strategy.
    resumes_at: usize,
    is_close_up: bool,
}

impl StrategyScreen {
    /// Starts the run with this seed.
    pub fn new(setup: Setup, seed: u64, pace: Pace, env: &Env) -> Self {
        let mut screen = Self {
            start: Tiling::new(&setup.board),
            setup: Arc::new(setup),
            simulation: Simulation::new(seed, pace, DELAY_MS, env),
            job: None,
            replay: None,
            why: None,
            resumes_at: 0,
            is_close_up: false,
        };
        screen.begin(env);
        screen
    }

    fn begin(&mut self, env: &Env) {
        let (setup, seed) = (Arc::clone(&self.setup), self.simulation.seed);
        self.replay = None;
        self.job = Some(env.spawn(move |link| {
            if let Some(replay) = Replay::make(&setup, seed, link.stop()) {
                link.send(replay);
            }
        }));
    }

    fn show(&mut self, show: Show, env: &Env) {
        match show {
            Show::NewRun => self.begin(env),
            Show::Step(pieces) => self
                .replay
                .iter_mut()
                .for_each(|replay| replay.seek(pieces)),
        }
    }

    fn layout(&self, area: Rect, theme: &Theme) -> Room {
        let zoom = match self.tiling().spots().last() {
            Some(spot) if self.is_close_up => Zoom::At(spot.row, spot.col),
            _ => Zoom::Out,
        };
        Room::new(&self.setup.board, area, zoom, panels::ROWS_BELOW, theme)
    }

    /// The strategy that `b` changes to.
    fn other_strategy(&self) -> Strategy {
        let is_best = match &self.why {
            Some(why) => why.rule == Strategy::Best,
            None => self.setup.is_played_by(Strategy::Best),
        };
        if is_best {
            Strategy::Classic
        } else {
            Strategy::Best
        }
    }

    fn switch_strategy(&mut self, env: &Env) {
        let strategy = self.other_strategy();
        if let Some(why) = &mut self.why {
            why.rule = strategy;
        } else {
            self.resumes_at = self.replay.as_ref().map_or(self.resumes_at, Replay::shown);
            self.setup = Arc::new(self.setup.played_by(strategy));
            self.begin(env);
        }
    }

    fn tiling(&self) -> &Tiling {
        self.replay
            .as_ref()
            .map_or(&self.start, |replay| &replay.tiling)
    }

    fn toggle_why(&mut self, env: &mut Env) {
        if self.why.take().is_none() {
            match Why::new(&self.setup) {
                Ok(why) => {
                    self.why = Some(why);
                    self.simulation.pause();
                }
                Err(fault) => env.warn(fault),
            }
        }
    }
}

/// What a key asks of a strategy's screen.
pub enum Action {
    /// Control the playback.
    Simulation(SimulationAction),
    /// Show or hide the scores of the newest piece.
    ToggleWhy,
    /// Show the scores after one turn more, or one fewer.
    Turn {
        /// Whether it is one more.
        more: bool,
    },
    /// Change between the course's rule and `best`.
    SwitchStrategy,
    /// Follow the pieces closely, or show the whole board.
    Zoom,
    /// Save or copy the board.
    Export(Export),
}

impl Controls for StrategyScreen {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::{ToggleWhy, Turn};
        let switch = |keys: Keys<Action>, help| {
            keys.key(
                'b',
                Action::SwitchStrategy,
                self.other_strategy().name(),
                help,
            )
        };
        let own = if self.why.is_some() {
            let turns = [
                (Key::Up, Turn { more: false }),
                (Key::Down, Turn { more: true }),
            ];
            switch(
                Keys::new(),
                "Ask the other strategy about this piece on this board",
            )
            .keys(turns, "turns", "Show the places after other turns")
            .key(Key::Tab, ToggleWhy, "board", "Show the board as it is")
            .alias(Key::BackTab, ToggleWhy)
            .alias(Key::Esc, ToggleWhy)
        } else {
            let can_zoom = self.is_close_up || self.layout(env.area, &env.theme).frame.is_cramped();
            let keys = Keys::new()
                .key(
                    Key::Tab,
                    ToggleWhy,
                    "why",
                    "Show why the newest piece went there",
                )
                .alias(Key::BackTab, ToggleWhy);
            switch(keys, "Give the same pieces to the other strategy").when(can_zoom, |keys| {
                keys.key(
                    'z',
                    Action::Zoom,
                    "zoom",
                    "Follow the pieces closely, or show the whole board",
                )
            })
        };
        self.simulation
            .keys(Action::Simulation, own)
            .with(Export::keys(env), Action::Export)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Simulation(action) => {
                let shown = self.tiling().spots().len();
                let show = self.simulation.act(action, shown, env);
                self.show(show, env);
            }
            Action::ToggleWhy => self.toggle_why(env),
            Action::Turn { more } => self.why.iter_mut().for_each(|why| why.turn(more)),
            Action::SwitchStrategy => self.switch_strategy(env),
            Action::Zoom => self.is_close_up = !self.is_close_up,
            Action::Export(export) => {
                let tiling = self
                    .replay
                    .as_ref()
                    .map_or(&self.start, |replay| &replay.tiling);
                return self.simulation.export(export, tiling, env);
            }
        }
        Flow::Stay
    }
}

impl Screen for StrategyScreen {
    fn title(&self) -> String {
        format!(
            "Packing · {} · {}",
            self.setup.board.size(),
            super::describe(&self.setup)
        )
    }

    fn status(&self) -> String {
        let state = if self.replay.is_some() {
            self.simulation.status()
        } else {
            "working".into()
        };
        super::with_seed(&self.setup, self.simulation.seed, &state)
    }

    fn about(&self) -> &'static str {
        "Pieces come in order and go anywhere they fit, until one fits nowhere. Hatched pieces are \
         hidden from the strategy. Click a piece to see why it went there."
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Input::Paste(text) = &input {
            return Mode::Watch.reopen_on_paste(text, &self.setup, self.simulation.pace, env);
        }
        if let Input::Click(at) = input
            && self.why.is_none()
            && let Some((row, col)) = self.layout(env.area, &env.theme).frame.cell_at(at)
            && let Some(piece) = self.tiling().piece_at(row, col)
        {
            self.show(Show::Step(piece + 1), env);
            self.toggle_why(env);
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(mut replay) = self.job.as_ref().and_then(|job| job.news().pop()) {
            replay.run.fault.iter().for_each(|fault| env.warn(fault));
            replay.seek(std::mem::take(&mut self.resumes_at));
            (self.replay, self.job) = (Some(replay), None);
        }
        let is_close = self.why.is_some() || self.is_close_up;
        let stride = if is_close {
            1
        } else {
            parts::stride(&self.setup.board)
        };
        if let Some(replay) = self.replay.as_ref()
            && let Some(show) = self
                .simulation
                .due(replay.shown(), stride, replay.is_over(), env)
        {
            self.show(show, env);
        }
        if let Some((why, replay)) = self.why.as_mut().zip(self.replay.as_mut()) {
            replay.seek(replay.shown().max(1));
            why.follow(&self.setup, replay, self.simulation.seed, env);
        }
        Flow::Stay
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        self.simulation
            .next_frame(self.replay.as_ref()?.is_over(), env)
    }

    fn is_finished(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_over)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        if let Some(why) = self.why.as_ref().filter(|why| why.is_ready()) {
            return why.draw(area, buf, theme);
        }
        let room = self.layout(area, theme);
        let view = BoardView {
            landing: self.simulation.landing.stage(env),
            ..BoardView::in_progress(self.tiling(), self.is_finished())
        };
        view.draw("", &room.frame, buf, theme);
        match &self.replay {
            Some(replay) => panels::draw(&self.setup, replay, room, buf, theme),
            None => panels::draw_waiting(&self.setup, room, buf, theme),
        }
    }
}
