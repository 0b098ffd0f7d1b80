//! A room: two seats, and the game between them.

use std::time::{Duration, Instant};

use super::{Identity, Name, play::Play, protocol::Standing, storage::ClubGame};
use crate::{catalog::GameId, game::Side, store::SavedGame};

/// A game that nobody has come back to is put away after this long.
const KEPT_EMPTY: Duration = Duration::from_secs(24 * 3600);

/// A player's place in a room.
#[derive(Clone)]
pub struct Seat {
    /// Who has it.
    pub identity: Identity,
    /// Their name.
    pub name: Name,
    /// Whether they are in the room.
    pub is_present: bool,
    /// Whether they have asked for another game.
    pub wants_rematch: bool,
}

/// What the passing of time does to a room.
#[derive(Clone, Copy)]
pub enum Expiry {
    /// This side's clock, or the hold on its seat, runs out.
    TimeOut(Side),
    /// Both players have stayed away.
    Abandoned,
}

/// A room.
#[derive(Clone)]
pub struct Room {
    /// Its name.
    pub name: Name,
    /// Which game is played in it.
    pub game: GameId,
    /// The id under which the game is stored.
    pub game_id: String,
    /// The game.
    pub play: Box<dyn Play>,
    /// The first side's seat, and the second's once it is taken.
    pub seats: Vec<Seat>,
    /// The only person who may take the second seat.
    pub invited: Option<Name>,
    /// Whether the clocks wait for both players to return after a restart.
    pub is_paused: bool,
    /// When a player last came or went.
    pub attended_at: Instant,
    /// The last phrase, with who said it and the number of moves made by then.
    pub said: Option<(Side, usize, usize)>,
    /// The players' standings before and after the game, if it has counted.
    pub rated: Option<[[Standing; 2]; 2]>,
}

impl Seat {
    /// The seat of somebody who is not yet counted as present.
    pub fn new(identity: Identity, name: Name) -> Self {
        Self {
            identity,
            name,
            is_present: false,
            wants_rematch: false,
        }
    }
}

impl Room {
    /// A room whose game has not been stored yet.
    pub fn new(
        name: Name,
        game: GameId,
        play: Box<dyn Play>,
        seats: Vec<Seat>,
        now: Instant,
    ) -> Self {
        Self {
            name,
            game,
            game_id: String::new(),
            play,
            seats,
            invited: None,
            is_paused: false,
            attended_at: now,
            said: None,
            rated: None,
        }
    }

    /// The side that somebody plays here.
    pub fn side_of(&self, identity: &Identity) -> Option<Side> {
        let mut seats = Side::BOTH.into_iter().zip(&self.seats);
        seats.find_map(|(side, seat)| (seat.identity == *identity).then_some(side))
    }

    /// Whether the second seat is free.
    pub fn is_waiting(&self) -> bool {
        self.seats.len() < 2
    }

    /// Whether a game has begun and not ended.
    pub fn is_live(&self) -> bool {
        !self.is_waiting() && self.play.ending().is_none()
    }

    /// The player who is missing while the other waits, and when their seat is lost.
    pub fn hold(&self, held_for: Duration) -> Option<(Side, Instant)> {
        let is_present = |side: Side| self.seats[side.index()].is_present;
        let mut sides = Side::BOTH.into_iter().filter(|_| self.is_live());
        let missing = sides.find(|&side| !is_present(side) && is_present(!side))?;
        Some((missing, self.attended_at + held_for))
    }

    /// What happens next if nobody does anything, and when.
    pub fn expiry(&self, held_for: Duration) -> Option<(Expiry, Instant)> {
        let time_outs = self.play.flag().into_iter().chain(self.hold(held_for));
        let is_empty = self.is_live() && self.seats.iter().all(|seat| !seat.is_present);
        let can_meet_again = self.seats.iter().all(|seat| seat.identity.lasts());
        let kept = if can_meet_again { KEPT_EMPTY } else { held_for };
        time_outs
            .map(|(side, at)| (Expiry::TimeOut(side), at))
            .chain(is_empty.then_some((Expiry::Abandoned, self.attended_at + kept)))
            .min_by_key(|&(_, at)| at)
    }

    /// The game as it stands at `now`.
    pub fn saved(&self, now: Instant) -> SavedGame {
        let name = |index| self.seats.get(index).map(|seat: &Seat| &seat.name);
        let players = [0, 1].map(|index| name(index).map(Name::to_string).unwrap_or_default());
        let mut saved = self.play.saved(players, now);
        saved.id.clone_from(&self.game_id);
        saved
    }

    /// The game as it is stored. Both seats must be taken.
    pub fn stored(&self, now: Instant) -> ClubGame {
        ClubGame {
            game: self.saved(now),
            room: Some(self.name.clone()),
            identities: [0, 1].map(|index| self.seats[index].identity.clone()),
            standings: self.rated.map(|[_, after]| after),
        }
    }
}
