//! One strategy packing a board, piece by piece.

use std::{sync::Arc, time::Instant};

use ratatui::prelude::*;

use super::{
    board::{BoardView, Frame, Tiling, Zoom},
    controls::{Controls, Order, Pace},
    panels, parts,
    replay::Replay,
    save::Saver,
    why::Why,
};
use crate::{
    packing::run::Setup,
    tui::{Env, Flow, Input, Job, Key, OldCommand, Screen, Theme},
};

const DELAY_MS: u64 = 350;

/// The screen of `pack watch`.
pub struct Watch {
    setup: Arc<Setup>,
    controls: Controls,
    job: Option<Job<Replay>>,
    replay: Option<Replay>,
    /// The board before any piece, shown while the run is made.
    start: Tiling,
    why: Option<Why>,
    is_close_up: bool,
    saver: Saver,
}

impl Watch {
    /// Starts the run with this seed.
    pub fn new(setup: Setup, seed: u64, pace: Pace, env: &Env) -> Self {
        let mut watch = Self {
            start: Tiling::new(&setup.board),
            setup: Arc::new(setup),
            controls: Controls::new(seed, pace, DELAY_MS, env),
            job: None,
            replay: None,
            why: None,
            is_close_up: false,
            saver: Saver::default(),
        };
        watch.begin(env);
        watch
    }

    fn begin(&mut self, env: &Env) {
        let (setup, seed) = (Arc::clone(&self.setup), self.controls.seed);
        self.replay = None;
        self.job = Some(env.spawn(move |link| {
            if let Some(replay) = Replay::make(&setup, seed, link.stop()) {
                link.send(replay);
            }
        }));
    }

    fn obey(&mut self, order: Order, env: &Env) {
        match order {
            Order::Begin => self.begin(env),
            Order::Seek(pieces) => self
                .replay
                .iter_mut()
                .for_each(|replay| replay.seek(pieces)),
        }
    }

    fn layout(&self, area: Rect, theme: &Theme) -> (Frame, Rect) {
        let newest = self.tiling().spots().last();
        let (row, col) = newest.map_or((0, 0), |spot| (spot.row, spot.col));
        let zoom = match (&self.why, self.is_close_up) {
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

    fn toggle_why(&mut self, env: &mut Env) {
        if self.why.take().is_none() {
            match Why::new(&self.setup.board) {
                Ok(why) => {
                    self.why = Some(why);
                    self.controls.pause();
                }
                Err(fault) => env.warn(fault),
            }
        }
    }
}

impl crate::tui::Controls for Watch {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Watch {
    fn title(&self) -> String {
        format!(
            "Packing · {} · {}",
            super::size_of(&self.setup.board),
            super::describe(&self.setup)
        )
    }

    fn status(&self) -> String {
        let state = if self.replay.is_some() {
            self.controls.status()
        } else {
            "working".into()
        };
        super::with_seed(&self.setup, self.controls.seed, &state)
    }

    fn about(&self) -> &'static str {
        "Pieces come in order and go anywhere they fit, until one fits nowhere. Hatched pieces are \
         hidden from the strategy. Click a piece to see why it went there."
    }

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        let mut own = Vec::new();
        if self.why.is_some() {
            own.push(OldCommand::new(
                "↑↓",
                "turns",
                "Show the places after other turns",
            ));
            own.push(OldCommand::new("Tab", "board", "Show the board as it is"));
        } else {
            own.push(OldCommand::new(
                "Tab",
                "why",
                "Show why the newest piece went there",
            ));
            if self.layout(env.area, &env.theme).0.is_cramped() {
                own.push(OldCommand::new(
                    "z",
                    "zoom",
                    "Follow the pieces closely, or show the whole board",
                ));
            }
        }
        self.saver.commands(self.controls.commands(own), env)
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn is_typing(&self) -> bool {
        self.saver.is_open()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let tiling = self
            .replay
            .as_ref()
            .map_or(&self.start, |replay| &replay.tiling);
        if self.saver.handle(&input, tiling, env) {
            return Flow::Stay;
        }
        let (frame, _) = self.layout(env.area, &env.theme);
        match (input, &mut self.replay, &mut self.why) {
            (Input::Key(Key::Tab | Key::BackTab), ..) | (Input::Key(Key::Esc), _, Some(_)) => {
                self.toggle_why(env)
            }
            (Input::Key(Key::Char('z')), ..) => self.is_close_up = !self.is_close_up,
            (Input::Key(Key::Up), _, Some(why)) => why.turn(false),
            (Input::Key(Key::Down), _, Some(why)) => why.turn(true),
            (Input::Click(at), Some(replay), _) => {
                if let Some(piece) = frame
                    .cell_at(at)
                    .and_then(|(row, col)| replay.tiling.piece_at(row, col))
                {
                    replay.seek(piece + 1);
                    self.why = None;
                    self.toggle_why(env);
                }
            }
            (Input::Key(key), ..) => {
                match self.controls.press(key, self.tiling().spots().len(), env) {
                    Some(order) => self.obey(order, env),
                    None => return Flow::Ignored,
                }
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(replay) = self.job.as_ref().and_then(|job| job.news().pop()) {
            (self.replay, self.job) = (Some(replay), None);
        }
        let is_close = self.why.is_some() || self.is_close_up;
        let stride = if is_close {
            1
        } else {
            parts::stride(&self.setup.board)
        };
        if let Some(replay) = self.replay.as_ref().filter(|_| !self.saver.is_open())
            && let Some(order) = self
                .controls
                .due(replay.shown(), stride, replay.is_over(), env)
        {
            self.obey(order, env);
        }
        if let Some((why, replay)) = self.why.as_mut().zip(self.replay.as_mut()) {
            replay.seek(replay.shown().max(1));
            why.follow(replay, self.controls.seed);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.controls.wake_at(
            self.replay
                .as_ref()
                .filter(|_| !self.saver.is_open())?
                .is_over(),
        )
    }

    fn is_finished(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_over)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let (frame, side) = self.layout(area, theme);
        match (&self.replay, &self.why) {
            (Some(_), Some(why)) if why.is_ready() => why.draw(&frame, side, buf, theme),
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
        self.saver.draw(area, buf, env);
    }
}
