//! What players do in a room, and what time does to them.

use std::time::{Duration, Instant};

use super::{Club, ConnectionId, Place, Refusal};
use crate::{
    club::{
        people::standings_after,
        protocol::{Deed, PHRASES},
        room::{Expiry, Room},
        storage::ClubGame,
    },
    game::Side,
    text::FileError,
};

/// A game counts for the ratings once each side has moved.
const MOVES_TO_COUNT: usize = 2;
/// How soon an ending that could not be stored is tried again.
const RETRY: Duration = Duration::from_secs(1);

impl Club {
    pub(super) fn play(
        &mut self,
        id: ConnectionId,
        deed: &Deed,
        now: Instant,
    ) -> Result<(), Refusal> {
        let (index, side) = self.seat_of(id)?;
        let mut room = self.rooms[index].clone();
        room.play.apply(side, deed, now)?;
        room.play.set_paused(room.is_paused, now);
        let [player, opponent] = [side, !side].map(|side| room.seats[side.index()].clone());
        self.commit(index, room, now)?;
        if *deed == Deed::Decline {
            self.notify(&opponent.identity, format!("{} declines.", player.name));
        }
        Ok(())
    }

    pub(super) fn rematch(&mut self, id: ConnectionId, now: Instant) -> Result<(), Refusal> {
        let (index, side) = self.seat_of(id)?;
        let room = &self.rooms[index];
        if room.is_live() {
            return Err(Refusal::NotOver);
        }
        let opponent = &room.seats[(!side).index()];
        if !opponent.is_present {
            return Err(Refusal::NotHere(opponent.name.clone()));
        }
        let mut seats = room.seats.iter();
        if let Some(busy) = seats.find(|seat| self.engagement(&seat.identity).is_some()) {
            return Err(Refusal::NotFree(busy.name.clone()));
        }
        if !opponent.wants_rematch {
            self.note_change(room.name.clone());
            self.rooms[index].seats[side.index()].wants_rematch = true;
            return Ok(());
        }
        let mut seats = room.seats.clone();
        seats.reverse();
        seats.iter_mut().for_each(|seat| seat.wants_rematch = false);
        let next = Room {
            game_id: self.storage.new_id(),
            ..Room::new(room.name.clone(), room.game, room.play.again(), seats, now)
        };
        Ok(self.commit(index, next, now)?)
    }

    pub(super) fn say(
        &mut self,
        id: ConnectionId,
        phrase: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        let (index, side) = self.seat_of(id)?;
        PHRASES.get(phrase).ok_or(Refusal::NoPhrase)?;
        self.note_call(id, now)?;
        let room = &mut self.rooms[index];
        room.said = Some((side, phrase, room.play.length()));
        self.note_change(self.rooms[index].name.clone());
        Ok(())
    }

    /// Ends the games whose clock or hold has run out by `now`, and puts abandoned ones away.
    pub(super) fn expire(&mut self, now: Instant) {
        if now < self.retry_at {
            return;
        }
        // Going backwards, a room that closes moves none that is still to come.
        for index in (0..self.rooms.len()).rev() {
            let room = &self.rooms[index];
            let Some((expiry, at)) = room.expiry(self.rules.hold).filter(|&(_, at)| at <= now)
            else {
                continue;
            };
            let stored = match expiry {
                Expiry::TimeOut(side) => {
                    let mut room = room.clone();
                    room.play.time_out(side, at);
                    let place = Place::Room(room.name.clone());
                    self.commit(index, room, now)
                        .map(|()| self.note_move(&place, now))
                }
                Expiry::Abandoned => {
                    let game = ClubGame {
                        room: None,
                        ..room.stored(now)
                    };
                    (self.storage.save_game(&game))
                        .map(|()| self.close(index, "both players have left"))
                }
            };
            if stored.is_err() {
                self.retry_at = now + RETRY;
            }
        }
    }

    /// Stores the changed `room`, and only then lets it take the place of the one at `index`.
    pub(super) fn commit(
        &mut self,
        index: usize,
        mut room: Room,
        now: Instant,
    ) -> Result<(), FileError> {
        let ending = room.play.ending();
        if let Some(ending) = ending.filter(|_| room.play.length() >= MOVES_TO_COUNT) {
            let before =
                [0, 1].map(|seat| self.people[&room.seats[seat].identity].standing(room.game));
            room.rated = Some([before, standings_after(before, ending.outcome)]);
        }
        self.storage.save_game(&room.stored(now))?;
        if let Some([_, after]) = room.rated {
            for (seat, standing) in room.seats.iter().zip(after) {
                if let Some(person) = self.people.get_mut(&seat.identity) {
                    person.advance(room.game, standing);
                }
            }
            self.send_standings(self.connections(|who| who.place == Place::Standings));
        }
        self.note_change(room.name.clone());
        self.rooms[index] = room;
        Ok(())
    }

    /// The room that a connection is in, and the side that it plays there against somebody.
    fn seat_of(&self, id: ConnectionId) -> Result<(usize, Side), Refusal> {
        let visitor = &self.visitors[&id];
        if let Place::Room(name) = &visitor.place
            && let Some(index) = self.room(name)
            && let Some(side) = self.rooms[index].side_of(&visitor.identity)
            && !self.rooms[index].is_waiting()
        {
            Ok((index, side))
        } else {
            Err(Refusal::NotPlaying)
        }
    }
}
