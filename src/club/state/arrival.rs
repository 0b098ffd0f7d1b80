//! Deciding who a new connection is.

use super::{Club, ConnectionId, Place, Visitor};
use crate::club::{
    Identity, Name,
    people::Person,
    protocol::{Message, Welcome},
    storage::Member,
};

/// Keys cost nothing to make, so there must be an end to what they can store.
const MAX_MEMBERS: usize = 10_000;

/// What is known of a new connection.
#[derive(Clone, Debug)]
pub struct Arrival {
    /// The key or account that it has proved, if any.
    pub identity: Option<Identity>,
    /// The name that it asks for.
    pub name: Name,
}

impl Club {
    /// Takes in a new connection, and welcomes it.
    pub fn connect(&mut self, id: ConnectionId, arrival: Arrival) {
        let free_name = arrival
            .name
            .made_free(|name| self.people.values().any(|person| person.name == *name));
        let membership = self.membership(&arrival, &free_name);
        let identity = membership.clone().unwrap_or(Identity::Visit(id));
        let person = self.people.entry(identity.clone());
        let is_new = matches!(person, std::collections::hash_map::Entry::Vacant(_));
        let name = person.or_insert(Person::new(free_name)).name.clone();
        let greeting = match (membership, self.engagement(&identity)) {
            (Err(why), _) => format!("You are {name} for this visit alone: {why}."),
            (_, Some(room)) if room.is_live() => {
                format!(
                    "{name}, your game is waiting in the Club, in room {}.",
                    room.name
                )
            }
            _ if is_new => format!("Welcome, {name}. The club will know you next time."),
            _ => format!("Welcome back, {name}."),
        };
        let welcome = Welcome {
            name,
            is_member: identity.lasts(),
            home: self.storage.home(&identity),
            tournament: self.rules.tournament.clone(),
            greeting,
        };
        self.send(vec![id], Message::Welcome(welcome));
        let visitor = Visitor {
            identity,
            asked_name: arrival.name,
            place: Place::Away,
            called_at: None,
        };
        self.visitors.insert(id, visitor);
        self.is_lobby_stale = true;
    }

    /// The member that an arrival is, or has just become under `name`; or else why it is none.
    fn membership(&mut self, arrival: &Arrival, name: &Name) -> Result<Identity, &'static str> {
        let identity = arrival.identity.clone().ok_or("the club saw no SSH key")?;
        let mut visitors = self.visitors.values();
        // A key that comes again under one name is back after a dropped link, which may not have been
        // noticed yet. Under another name, or from a shell, it is a second person at one machine.
        let is_in_use = visitors.any(|who| {
            who.identity == identity
                && (who.asked_name != arrival.name || matches!(identity, Identity::Account(_)))
        });
        if is_in_use {
            return Err("your key or account is here already");
        }
        if !self.people.contains_key(&identity) {
            if self.people.len() >= MAX_MEMBERS {
                return Err("the club has no room for more members");
            }
            let member = Member {
                identity: identity.clone(),
                name: name.clone(),
            };
            let saved = self.storage.save_member(&member);
            saved.map_err(|_| "the club cannot save your name just now")?;
        }
        Ok(identity)
    }
}
