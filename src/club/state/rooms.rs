//! Coming and going: opening, entering, leaving and closing rooms.

use std::time::{Duration, Instant};

use super::{Club, ConnectionId, Place, Refusal};
use crate::club::{
    Identity, Name, play,
    protocol::{Destination, Message, Opening, View},
    room::{Room, Seat},
};

/// The least time between one visitor's phrases or challenges.
const CALL_GAP: Duration = Duration::from_secs(2);

impl Club {
    pub(super) fn go(&mut self, id: ConnectionId, destination: Destination, now: Instant) {
        self.put(id, Place::Away, now);
        self.send(vec![id], Message::Moved);
        let place = match destination {
            Destination::Away => Ok(Place::Away),
            Destination::Lobby => Ok(Place::Lobby),
            Destination::Standings => Ok(Place::Standings),
            Destination::Room(name) => self.enter(id, name, now),
            Destination::Open(opening) => self.open(id, &opening, now),
        };
        match place {
            Ok(place) => {
                self.put(id, place.clone(), now);
                self.send_first_view(id, &place, now);
            }
            Err(refusal) => self.send(vec![id], Message::View(View::Closed(refusal.to_string()))),
        }
    }

    pub(super) fn refuse_challenge(
        &mut self,
        id: ConnectionId,
        room: &Name,
    ) -> Result<(), Refusal> {
        let name = self.new_seat(id).name;
        let index = self.room(room).ok_or(Refusal::NoRoom(room.clone()))?;
        if self.rooms[index].invited.as_ref() != Some(&name) {
            return Err(Refusal::NotInvited);
        }
        self.close(index, &format!("{name} declined the challenge"));
        Ok(())
    }

    /// Refuses a phrase or a challenge that follows the last too closely.
    pub(super) fn note_call(&mut self, id: ConnectionId, now: Instant) -> Result<(), Refusal> {
        let visitor = self.visitors.get_mut(&id).ok_or(Refusal::NotPlaying)?;
        if visitor.called_at.is_some_and(|last| now < last + CALL_GAP) {
            return Err(Refusal::TooSoon);
        }
        visitor.called_at = Some(now);
        Ok(())
    }

    /// Brings a place up to date after somebody has come or gone.
    pub(super) fn note_move(&mut self, place: &Place, now: Instant) {
        self.is_lobby_stale = true;
        let Place::Room(name) = place else { return };
        let Some(index) = self.room(name) else { return };
        let inside = self.connections_in(name);
        let room = &mut self.rooms[index];
        for seat in &mut room.seats {
            let mut visitors = inside.iter().map(|id| &self.visitors[id]);
            let is_present = visitors.any(|who| who.identity == seat.identity);
            if is_present != seat.is_present {
                (seat.is_present, seat.wants_rematch) = (is_present, false);
                room.attended_at = now;
            }
        }
        if room.is_paused && room.seats.iter().all(|seat| seat.is_present) {
            room.is_paused = false;
            room.play.set_paused(false, now);
        }
        if room.is_waiting() && !room.seats[0].is_present || inside.is_empty() && !room.is_live() {
            let reason = format!("{} has left", room.seats[0].name);
            self.close(index, &reason);
        } else {
            self.note_change(name.clone());
        }
    }

    /// Removes a room, and tells those in it why.
    pub(super) fn close(&mut self, index: usize, reason: &str) {
        let room = self.rooms.remove(index);
        let inside = self.connections_in(&room.name);
        for (_, visitor) in (self.visitors.iter_mut()).filter(|(id, _)| inside.contains(id)) {
            visitor.place = Place::Away;
        }
        self.send(inside, Message::View(View::Closed(reason.into())));
        self.is_lobby_stale = true;
        for seat in room.seats {
            self.forget_if_gone(&seat.identity);
        }
    }

    fn put(&mut self, id: ConnectionId, place: Place, now: Instant) {
        if let Some(visitor) = self.visitors.get_mut(&id) {
            let left = std::mem::replace(&mut visitor.place, place.clone());
            self.note_move(&left, now);
            self.note_move(&place, now);
        }
    }

    /// Gives a visitor the room's free seat, if it is free for them.
    fn enter(&mut self, id: ConnectionId, name: Name, now: Instant) -> Result<Place, Refusal> {
        let index = self.room(&name).ok_or(Refusal::NoRoom(name.clone()))?;
        let (room, seat) = (&self.rooms[index], self.new_seat(id));
        let is_welcome = room.invited.as_ref().is_none_or(|name| *name == seat.name);
        if room.is_waiting() && is_welcome && room.side_of(&seat.identity).is_none() {
            self.ensure_free(&seat.identity)?;
            let mut room = room.clone();
            room.seats.push(seat);
            (room.invited, room.game_id) = (None, self.storage.new_id());
            self.commit(index, room, now)?;
        }
        Ok(Place::Room(name))
    }

    fn open(
        &mut self,
        id: ConnectionId,
        opening: &Opening,
        now: Instant,
    ) -> Result<Place, Refusal> {
        let seat = self.new_seat(id);
        let name = (opening.room.clone())
            .unwrap_or_else(|| seat.name.made_free(|name| self.room(name).is_some()));
        let old = self.room(&name);
        if let Some(room) = old.map(|index| &self.rooms[index]) {
            // A finished game that only spectators still look at does not keep its room's name.
            let is_in_use = room.is_live() || room.seats.iter().any(|seat| seat.is_present);
            if is_in_use || room.side_of(&seat.identity).is_some() {
                return self.enter(id, name, now);
            }
        } else if self.rooms.len() >= self.rules.max_rooms {
            return Err(Refusal::NoFreeRoom(self.rules.max_rooms));
        }
        self.ensure_free(&seat.identity)?;
        let play = play::start(opening)?;
        if let Some(invited) = &opening.invited {
            let opponent = self.opponent(invited, &seat.identity)?;
            self.note_call(id, now)?;
            let (name, game) = (&seat.name, opening.game.title());
            let text = format!("{name} challenges you to {game}. Answer in the Club.");
            self.notify(&opponent, text);
        }
        if let Some(index) = old {
            self.close(index, "the room has been opened for a new game");
        }
        self.rooms.push(Room {
            invited: opening.invited.clone(),
            ..Room::new(name.clone(), opening.game, play, vec![seat], now)
        });
        Ok(Place::Room(name))
    }

    /// The person of this name, if `challenger` may challenge them now.
    fn opponent(&self, name: &Name, challenger: &Identity) -> Result<Identity, Refusal> {
        let mut here = self.visitors.values().map(|who| &who.identity);
        match here.find(|identity| self.people[identity].name == *name) {
            None => Err(Refusal::NotHere(name.clone())),
            Some(identity) if identity == challenger || self.engagement(identity).is_some() => {
                Err(Refusal::NotFree(name.clone()))
            }
            Some(identity) => Ok(identity.clone()),
        }
    }

    fn ensure_free(&self, identity: &Identity) -> Result<(), Refusal> {
        let room = self.engagement(identity);
        room.map_or(Ok(()), |room| Err(Refusal::Busy(room.name.clone())))
    }

    fn new_seat(&self, id: ConnectionId) -> Seat {
        let identity = &self.visitors[&id].identity;
        Seat::new(identity.clone(), self.people[identity].name.clone())
    }
}
