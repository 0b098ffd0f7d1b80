//! One strategy packing a board, piece by piece.

use std::{sync::Arc, time::Instant};

use ratatui::prelude::*;

use super::{
    board::{BoardView, Frame, Tiling, Zoom},
    panels, parts,
    replay::Replay,
    save::Export,
    scores::ScoreMap,
    simulation::{Pace, Show, Simulation, SimulationAction},
};
use crate::{
    packing::run::Setup,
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
    scores: Option<ScoreMap>,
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
            scores: None,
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

    fn layout(&self, area: Rect, theme: &Theme) -> (Frame, Rect) {
        let newest = self.tiling().spots().last();
        let (row, col) = newest.map_or((0, 0), |spot| (spot.row, spot.col));
        let zoom = match (&self.scores, self.is_close_up) {
            (Some(_), _) => Zoom::Text(row, col),
            (None, true) => Zoom::At(row, col),
            (None, false) => Zoom::Out,
        };
        parts::board_and_side(&self.setup.board, area, zoom, theme)
    }

    fn tiling(&self) -> &Tiling {
        self.replay
            .as_ref()
            .map_or(&self.start, |replay| &replay.tiling)
    }

    fn toggle_scores(&mut self, env: &mut Env) {
        if self.scores.take().is_none() {
            match ScoreMap::new(&self.setup.board) {
                Ok(scores) => {
                    self.scores = Some(scores);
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
    ToggleScores,
    /// Show the scores after one turn more, or one fewer.
    Turn {
        /// Whether it is one more.
        more: bool,
    },
    /// Follow the pieces closely, or show the whole board.
    Zoom,
    /// Save or copy the board.
    Export(Export),
}

impl Controls for StrategyScreen {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::{ToggleScores, Turn};
        let own = if self.scores.is_some() {
            let turns = [
                (Key::Up, Turn { more: false }),
                (Key::Down, Turn { more: true }),
            ];
            Keys::new()
                .keys(turns, "turns", "Show the places after other turns")
                .key(Key::Tab, ToggleScores, "board", "Show the board as it is")
                .alias(Key::BackTab, ToggleScores)
                .alias(Key::Esc, ToggleScores)
        } else {
            let can_zoom = self.is_close_up || self.layout(env.area, &env.theme).0.is_cramped();
            Keys::new()
                .key(
                    Key::Tab,
                    ToggleScores,
                    "why",
                    "Show why the newest piece went there",
                )
                .alias(Key::BackTab, ToggleScores)
                .when(can_zoom, |keys| {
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
            Action::ToggleScores => self.toggle_scores(env),
            Action::Turn { more } => self.scores.iter_mut().for_each(|scores| scores.turn(more)),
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
            super::size_of(&self.setup.board),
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
        "Pieces come in show and go anywhere they fit, until one fits nowhere. Hatched pieces are \
         hidden from the strategy. Click a piece to see why it went there."
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Input::Click(at) = input
            && let Some((row, col)) = self.layout(env.area, &env.theme).0.cell_at(at)
            && let Some(piece) = self.tiling().piece_at(row, col)
        {
            self.show(Show::Step(piece + 1), env);
            self.scores = None;
            self.toggle_scores(env);
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(replay) = self.job.as_ref().and_then(|job| job.news().pop()) {
            (self.replay, self.job) = (Some(replay), None);
        }
        let is_close = self.scores.is_some() || self.is_close_up;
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
        if let Some((scores, replay)) = self.scores.as_mut().zip(self.replay.as_mut()) {
            replay.seek(replay.shown().max(1));
            scores.follow(replay, self.simulation.seed);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.simulation.wake_at(self.replay.as_ref()?.is_over())
    }

    fn is_finished(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_over)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let (frame, side) = self.layout(area, theme);
        match (&self.replay, &self.scores) {
            (Some(_), Some(scores)) if scores.is_ready() => scores.draw(&frame, side, buf, theme),
            (Some(replay), _) => {
                BoardView::in_progress(&replay.tiling, replay.is_over())
                    .draw("", &frame, buf, theme);
                panels::draw(&self.setup, replay, side, buf, theme);
            }
            (None, _) => {
                BoardView::new(&self.start).draw("", &frame, buf, theme);
                panels::draw_blank(side, buf, theme);
            }
        }
    }
}
