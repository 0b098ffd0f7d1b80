//! Every simulation in turn, for ever.

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{lobby, packing, series};
use crate::{
    connect4::Connect4,
    reversi::Reversi,
    tui::{Command, Env, Flow, Input, Key, Opened, Screen, keys::AnyControls},
};

const STOPS: [fn(&mut Env) -> Opened; 4] = [
    lobby::tour_stop::<Reversi>,
    |env| packing::tour_stop(packing::TourStop::Watch, 0, env),
    lobby::tour_stop::<Connect4>,
    series::tour_stop,
];
/// How long each ending stays.
const LINGER: Duration = Duration::from_secs(4);
const NEXT: Key = Key::Char('>');

struct Tour {
    stop: usize,
    screen: Box<dyn Screen>,
    leaves_at: Option<Instant>,
}

/// Starts the tour.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(Tour {
        stop: 0,
        screen: STOPS[0](env)?,
        leaves_at: None,
    }))
}

/// Draws some of its stops.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let pictures = [
        lobby::picture::<Reversi>,
        packing::picture,
        lobby::picture::<Connect4>,
    ];
    let halves = [Constraint::Fill(1); 2];
    let places = if area.height >= 18 {
        let [top, bottom] = Layout::vertical(halves).spacing(1).areas(area);
        let [left, right] = Layout::horizontal(halves).spacing(2).areas(top);
        [left, bottom, right]
    } else {
        let thirds = [Constraint::Fill(1); 3];
        Layout::horizontal(thirds).spacing(1).areas(area)
    };
    for (picture, place) in pictures.into_iter().zip(places) {
        picture(place, buf, env);
    }
}

impl Tour {
    fn move_on(&mut self, env: &mut Env) {
        self.stop = (self.stop + 1) % STOPS.len();
        self.leave(env);
        match STOPS[self.stop](env) {
            Ok(screen) => self.screen = screen,
            Err(fault) => env.warn(fault),
        }
    }
}

/// The tour's keys are those of whichever screen it shows, so they have no one type of action.
impl AnyControls for Tour {
    fn commands(&self, is_typing: bool, env: &Env) -> Vec<Command> {
        let next = Command::new(vec![NEXT], "next", "Go on to the tour's next stop");
        let own = (!is_typing).then_some(next);
        own.into_iter()
            .chain(self.screen.commands(is_typing, env))
            .collect()
    }

    fn press(&mut self, key: Key, is_typing: bool, env: &mut Env) -> Option<Flow> {
        self.leaves_at = None;
        if key == NEXT && !is_typing {
            self.move_on(env);
            return Some(Flow::Stay);
        }
        self.screen.press(key, is_typing, env)
    }
}

impl Screen for Tour {
    fn title(&self) -> String {
        format!("Tour · {}", self.screen.title())
    }

    fn status(&self) -> String {
        self.screen.status()
    }

    fn about(&self) -> &'static str {
        self.screen.about()
    }

    fn min_size(&self) -> Size {
        self.screen.min_size()
    }

    fn is_typing(&self) -> bool {
        self.screen.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.leaves_at = None;
        self.screen.handle(input, env)
    }

    fn leave(&mut self, env: &mut Env) {
        self.leaves_at = None;
        self.screen.leave(env);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if self.leaves_at.is_some_and(|time| time <= env.now) {
            self.move_on(env);
        }
        let flow = self.screen.update(env);
        self.leaves_at = (self.screen.is_finished() && !self.is_typing())
            .then(|| self.leaves_at.unwrap_or(env.now + LINGER));
        flow
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        self.screen
            .wake_at(env)
            .into_iter()
            .chain(self.leaves_at)
            .min()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.screen.draw(area, buf, env);
    }
}
