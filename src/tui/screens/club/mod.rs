//! The club's screens: its lobby, its rooms and its standings.

mod form;
mod lobby;
mod room;
mod standings;
#[cfg(test)]
mod tests;

use ratatui::prelude::*;

use crate::{
    catalog::{GameId, with_game},
    club::protocol::{Destination, Request, RoomView, View},
    game::Game,
    tui::{Env, Flow, Opened},
};

/// Joins the club, and opens its lobby.
pub fn open(env: &mut Env) -> Opened {
    env.join_club()?;
    Ok(Box::new(lobby::LobbyScreen::new()))
}

/// Joins the club, and goes to a room.
pub fn open_room(destination: Destination, env: &mut Env) -> Opened {
    env.join_club()?;
    Ok(room::open(destination))
}

/// The menu's picture: a board of each game.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let halves = GameId::ALL.map(|_| Constraint::Fill(1));
    let layout = if area.width >= 2 * area.height {
        Layout::horizontal(halves).spacing(2)
    } else {
        Layout::vertical(halves).spacing(1)
    };
    for (game, &half) in GameId::ALL.into_iter().zip(layout.split(area).iter()) {
        with_game!(game, G => super::lobby::picture::<G>(half, buf, env));
    }
}

/// Keeps the user in one of the club's places for as long as a screen is on top.
struct Presence {
    destination: Destination,
    is_there: bool,
}

impl Presence {
    fn new(destination: Destination) -> Self {
        Self {
            destination,
            is_there: false,
        }
    }

    /// Goes there if need be, and gives any new view of it.
    fn look(&mut self, env: &mut Env) -> Option<View> {
        if !std::mem::replace(&mut self.is_there, true) {
            env.ask_club(&Request::Go(self.destination.clone()));
        }
        env.take_club_view()
    }

    fn leave(&mut self, env: &mut Env) {
        if std::mem::take(&mut self.is_there) {
            env.ask_club(&Request::Go(Destination::Away));
        }
    }
}

/// Leaves a place that has closed, and says why.
fn turn_back(reason: &str, env: &mut Env) -> Flow {
    env.warn(reason);
    Flow::Back
}

/// What is played in a room: `Connect Four 8x9 · 5+3`. The standard size goes unsaid.
fn terms(room: &RoomView) -> String {
    let game = &room.game;
    let mut terms = game.game.title().to_owned();
    if game.size.parse() != Ok(with_game!(game.game, G => G::DEFAULT_SIZE)) {
        terms += &format!(" {}", game.size);
    }
    terms.extend(game.time_control().map(|clock| format!(" · {clock}")));
    terms
}
