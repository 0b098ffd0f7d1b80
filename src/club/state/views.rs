//! What visitors are shown of the lobby, the standings and the rooms.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use super::{Club, ConnectionId, Place};
use crate::{
    catalog::GameId,
    club::{
        protocol::{Activity, Lobby, Message, RoomView, SeatView, Standing, View},
        room::Room,
    },
    game::Side,
};

/// The least time between two updates of the lobby, which shows every game to everybody in it.
const LOBBY_GAP: Duration = Duration::from_millis(500);
/// With more visitors than this, animating every move would delay the moves themselves.
const CROWD: usize = 60;
/// The most players in one game's standings.
const MAX_STANDINGS: usize = 500;
/// A phrase is shown until so many more moves have been made.
const PHRASE_MOVES: usize = 2;

impl Club {
    /// Tells those in a changed room at once, and those in the lobby now and then.
    pub(super) fn send_views(&mut self, now: Instant) {
        for name in std::mem::take(&mut self.changed_rooms) {
            if let Some(index) = self.room(&name) {
                let view = View::Room(Box::new(self.room_view(&self.rooms[index], now)));
                self.send(self.connections_in(&name), Message::View(view));
            }
        }
        if self.is_lobby_stale && self.lobby_rests_until <= now {
            self.is_lobby_stale = false;
            let inside = self.connections(|who| who.place == Place::Lobby);
            if !inside.is_empty() {
                self.lobby_rests_until = now + LOBBY_GAP;
                self.send(inside, Message::View(View::Lobby(self.lobby(now))));
            }
        }
    }

    /// Shows a place to somebody who has just come. A room is changed by that, and shown to all in it.
    pub(super) fn send_first_view(&mut self, id: ConnectionId, place: &Place, now: Instant) {
        match place {
            Place::Lobby => self.send(vec![id], Message::View(View::Lobby(self.lobby(now)))),
            Place::Standings => self.send_standings(vec![id]),
            Place::Away | Place::Room(_) => {}
        }
    }

    pub(super) fn send_standings(&mut self, to: Vec<ConnectionId>) {
        if to.is_empty() {
            return;
        }
        let table = |game| {
            let people = self.people.values();
            let rows = people.map(|person| (person.name.clone(), person.standing(game)));
            let mut rows: Vec<_> = rows.filter(|(_, row)| row.rating.results > 0).collect();
            rows.sort_by(|(one, first), (other, second)| {
                let by_rating = second.rating.points.total_cmp(&first.rating.points);
                by_rating.then_with(|| one.as_str().cmp(other.as_str()))
            });
            rows.truncate(MAX_STANDINGS);
            (game, rows)
        };
        let tables = GameId::ALL.map(table).into();
        self.send(to, Message::View(View::Standings(tables)));
    }

    fn lobby(&self, now: Instant) -> Lobby {
        let mut activities = HashMap::new();
        for visitor in self.visitors.values() {
            let activity = match (self.engagement(&visitor.identity), &visitor.place) {
                (Some(room), _) if room.is_waiting() => Activity::Waiting,
                (Some(_), _) => Activity::Playing,
                (None, Place::Room(_)) => Activity::Watching,
                (None, Place::Lobby | Place::Standings) => Activity::Free,
                (None, Place::Away) => Activity::Elsewhere,
            };
            let known = activities.entry(&visitor.identity).or_insert(activity);
            *known = activity.max(*known);
        }
        let named = |(identity, activity)| (self.people[identity].name.clone(), activity);
        let mut people: Vec<_> = activities.into_iter().map(named).collect();
        people.sort_by_cached_key(|(name, _)| name.as_str().to_ascii_lowercase());
        let rooms = self.rooms.iter().map(|room| self.room_view(room, now));
        Lobby {
            people,
            rooms: rooms.collect(),
        }
    }

    fn room_view(&self, room: &Room, now: Instant) -> RoomView {
        let points = |standing: Standing| standing.rating.points.round() as i32;
        let hold = room.hold(self.rules.hold);
        let seats = Side::BOTH.into_iter().zip(&room.seats);
        let seats = seats.map(|(side, seat)| SeatView {
            name: seat.name.clone(),
            rating: points(self.people[&seat.identity].standing(room.game)),
            gain: (room.rated)
                .map(|[before, after]| points(after[side.index()]) - points(before[side.index()])),
            is_present: seat.is_present,
            held_ms: hold
                .filter(|&(missing, _)| missing == side)
                .map(|(_, until)| until.saturating_duration_since(now).as_millis() as u64),
            wants_rematch: seat.wants_rematch,
        });
        let inside = self.connections_in(&room.name);
        let is_watcher = |id: &&ConnectionId| room.side_of(&self.visitors[id].identity).is_none();
        let is_recent = |&(_, _, moves): &_| room.play.length() < moves + PHRASE_MOVES;
        RoomView {
            name: room.name.clone(),
            game: room.saved(now),
            is_paused: room.is_paused,
            seats: seats.collect(),
            invited: room.invited.clone(),
            offer: room.play.offer(),
            said: (room.said.filter(is_recent)).map(|(side, phrase, _)| (side, phrase)),
            watchers: inside.iter().filter(is_watcher).count(),
            is_crowded: self.visitors.len() > CROWD,
        }
    }
}
