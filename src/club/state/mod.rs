//! The club itself: who is connected, where they are, and what they are told.

mod arrival;
mod games;
mod rooms;
mod views;

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
    time::{Duration, Instant},
};

use super::{
    Identity, Name, Storage,
    people::Person,
    play,
    protocol::{Message, Request},
    room::{Room, Seat},
    storage::Stored,
};
use crate::text::FileError;
pub use arrival::Arrival;

/// One connection. Its number is never used again, even after a restart.
pub type ConnectionId = u64;

/// Messages in the order in which to send them, each with the connections that get it.
pub type Outbox = Vec<(Vec<ConnectionId>, Message)>;

/// What the host has chosen.
#[derive(Clone, Debug)]
pub struct Rules {
    /// How long a seat is held for a player who has gone.
    pub hold: Duration,
    /// The most rooms.
    pub max_rooms: usize,
    /// The tournament that everybody may watch.
    pub tournament: Option<PathBuf>,
}

/// Why a request changes nothing.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0}")]
    Rules(#[from] Box<dyn std::error::Error>),
    #[error("the club cannot save the game just now: {}", .0.cause)]
    Disk(#[from] FileError),
    #[error("there is no room {0}")]
    NoRoom(Name),
    #[error("no room is free: the club's limit on rooms is {0}")]
    NoFreeRoom(usize),
    #[error("finish your game in room {0} first")]
    Busy(Name),
    #[error("{0} is not here")]
    NotHere(Name),
    #[error("{0} is not free to play")]
    NotFree(Name),
    #[error("only a player can do that, once both seats are taken")]
    NotPlaying,
    #[error("the game is not over yet")]
    NotOver,
    #[error("that challenge is not for you")]
    NotInvited,
    #[error("there is no such phrase")]
    NoPhrase,
    #[error("wait a moment first")]
    TooSoon,
}

/// Where a connection is.
#[derive(Clone, Debug, PartialEq)]
enum Place {
    Away,
    Lobby,
    Standings,
    Room(Name),
}

struct Visitor {
    identity: Identity,
    /// The name that they asked for, which need not be the one that they have.
    asked_name: Name,
    place: Place,
    /// When they last said a phrase or challenged somebody.
    called_at: Option<Instant>,
}

/// The club. Every change to a game is on the disk before anybody is told of it.
pub struct Club {
    rules: Rules,
    storage: Box<dyn Storage>,
    people: HashMap<Identity, Person>,
    visitors: BTreeMap<ConnectionId, Visitor>,
    /// Oldest first.
    rooms: Vec<Room>,
    outbox: Outbox,
    /// The rooms whose visitors have not yet been told of a change.
    changed_rooms: Vec<Name>,
    is_lobby_stale: bool,
    /// The lobby is not sent again before this.
    lobby_rests_until: Instant,
    /// After a write has failed, nothing expires before this.
    retry_at: Instant,
}

impl Club {
    /// The club as it was stored, with nobody in it and every clock standing still.
    pub fn new(rules: Rules, storage: Box<dyn Storage>, stored: Stored, now: Instant) -> Self {
        let members = stored.members.into_iter();
        let mut club = Self {
            rules,
            storage,
            people: members
                .map(|member| (member.identity, Person::new(member.name)))
                .collect(),
            visitors: BTreeMap::new(),
            rooms: Vec::new(),
            outbox: Vec::new(),
            changed_rooms: Vec::new(),
            is_lobby_stale: false,
            lobby_rests_until: now,
            retry_at: now,
        };
        for stored in stored.games {
            let game = stored.game;
            let standings = stored.standings.into_iter().flatten();
            for (identity, standing) in stored.identities.iter().zip(standings) {
                if let Some(person) = club.people.get_mut(identity) {
                    person.advance(game.game, standing);
                }
            }
            if let Some(name) = stored.room.filter(|_| game.ending.is_none())
                && let Ok(play) = play::restore(&game)
            {
                let players = stored.identities.into_iter().zip(&game.players);
                let seats = players.map(|(identity, name)| {
                    let person = club.people.entry(identity.clone());
                    let person = person.or_insert_with(|| Person::new(Name::or_guest(name)));
                    Seat::new(identity, person.name.clone())
                });
                let seats = seats.collect();
                let name = name.made_free(|name| club.room(name).is_some());
                club.rooms.push(Room {
                    game_id: game.id,
                    is_paused: true,
                    ..Room::new(name, game.game, play, seats, now)
                });
            }
        }
        club
    }

    /// Takes a visitor's request.
    pub fn request(&mut self, id: ConnectionId, request: Request, now: Instant) {
        if !self.visitors.contains_key(&id) {
            return;
        }
        self.expire(now);
        let done = match request {
            Request::Go(destination) => return self.go(id, destination, now),
            Request::Refuse(room) => self.refuse_challenge(id, &room),
            Request::Play(deed) => self.play(id, &deed, now),
            Request::Rematch => self.rematch(id, now),
            Request::Say(phrase) => self.say(id, phrase, now),
        };
        if let Err(refusal) = done {
            self.send(vec![id], Message::Refused(refusal.to_string()));
        }
    }

    /// Notes that a connection has ended.
    pub fn disconnect(&mut self, id: ConnectionId, now: Instant) {
        self.expire(now);
        if let Some(visitor) = self.visitors.remove(&id) {
            self.note_move(&visitor.place, now);
            self.forget_if_gone(&visitor.identity);
        }
    }

    /// When [`Club::take_messages`] is next due without a request.
    pub fn wake_at(&self) -> Option<Instant> {
        let rooms = self.rooms.iter();
        let expiries = rooms.filter_map(|room| room.expiry(self.rules.hold));
        expiries
            .map(|(_, at)| at.max(self.retry_at))
            .chain(self.is_lobby_stale.then_some(self.lobby_rests_until))
            .min()
    }

    /// Lets time pass until `now`, waits for the disk, and gives all that is to be sent. After an error
    /// it is not known what is stored, so the club must close.
    pub fn take_messages(&mut self, now: Instant) -> Result<Outbox, FileError> {
        self.expire(now);
        self.storage.sync()?;
        self.send_views(now);
        Ok(std::mem::take(&mut self.outbox))
    }

    fn send(&mut self, to: Vec<ConnectionId>, message: Message) {
        if !to.is_empty() {
            self.outbox.push((to, message));
        }
    }

    fn connections(&self, is_wanted: impl Fn(&Visitor) -> bool) -> Vec<ConnectionId> {
        let wanted = self.visitors.iter().filter(|(_, who)| is_wanted(who));
        wanted.map(|(&id, _)| id).collect()
    }

    fn connections_in(&self, room: &Name) -> Vec<ConnectionId> {
        self.connections(|who| matches!(&who.place, Place::Room(name) if name == room))
    }

    /// Tells somebody, on whatever screen they are.
    fn notify(&mut self, identity: &Identity, text: String) {
        let to = self.connections(|who| who.identity == *identity);
        self.send(to, Message::Notice(text));
    }

    /// The index of a room.
    fn room(&self, name: &Name) -> Option<usize> {
        self.rooms.iter().position(|room| room.name == *name)
    }

    /// The room in which somebody plays or waits. Nobody has two.
    fn engagement(&self, identity: &Identity) -> Option<&Room> {
        let mut rooms = self.rooms.iter();
        rooms.find(|room| (room.is_waiting() || room.is_live()) && room.side_of(identity).is_some())
    }

    fn note_change(&mut self, room: Name) {
        self.is_lobby_stale = true;
        if !self.changed_rooms.contains(&room) {
            self.changed_rooms.push(room);
        }
    }

    /// Frees the name of somebody on a single visit, once they have neither a connection nor a seat.
    fn forget_if_gone(&mut self, identity: &Identity) {
        let is_needed = identity.lasts()
            || self.visitors.values().any(|who| who.identity == *identity)
            || (self.rooms.iter()).any(|room| room.side_of(identity).is_some());
        if !is_needed {
            self.people.remove(identity);
        }
    }
}
