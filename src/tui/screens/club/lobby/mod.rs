//! The lobby: who is here, open challenges, and the games in progress.

mod view;

use ratatui::prelude::*;

use super::{Presence, form, room, standings, turn_back};
use crate::{
    club::{
        Name,
        protocol::{Activity, Destination, Lobby, Request, RoomView, View},
    },
    text::count,
    tui::{
        Controls, Env, Flow, Input, Key, Keys, Screen,
        screens::tournament,
        widgets::{ListAction, ListCursor},
    },
};
use view::Areas;

/// What a key asks of the lobby.
#[derive(Clone, Copy)]
pub enum Action {
    /// Go to another card, by so many columns and rows.
    Steer(isize, isize),
    /// Go to another person.
    Choose(ListAction),
    /// Go from the cards to the people, or back.
    Switch,
    /// Enter the chosen room, or challenge the chosen person.
    Open,
    /// Open a room.
    New,
    /// Turn the chosen challenge down.
    Refuse,
    /// Show the standings.
    Standings,
    /// Watch the host's tournament.
    Tournament,
}

/// A card for each room and one for a new room, beside the people.
pub struct LobbyScreen {
    presence: Presence,
    /// Its rooms are in the order of their cards. The card for a new room is the last.
    lobby: Lobby,
    /// The user's name, once the club has answered.
    me: Option<Name>,
    card: usize,
    person: ListCursor,
    is_on_people: bool,
}

impl LobbyScreen {
    /// A lobby that is empty until the club answers.
    pub fn new() -> Self {
        Self {
            presence: Presence::new(Destination::Lobby),
            lobby: Lobby::default(),
            me: None,
            card: 0,
            person: ListCursor::default(),
            is_on_people: false,
        }
    }

    fn is_mine(&self, room: &RoomView) -> bool {
        (self.me.as_ref()).is_some_and(|me| room.side_of(me).is_some())
    }

    fn challenges_me(&self, room: &RoomView) -> bool {
        room.invited.is_some() && room.invited == self.me
    }

    fn chosen_room(&self) -> Option<&RoomView> {
        (self.lobby.rooms.get(self.card)).filter(|_| !self.is_on_people)
    }

    /// Takes a new view. The same room and person stay chosen, however the others come and go.
    fn take_in(&mut self, mut lobby: Lobby, env: &Env) {
        self.me = env.club().map(|me| me.name.clone());
        lobby.rooms.sort_by_key(|room| {
            let is_over = room.game.ending.is_some();
            let is_open = room.is_waiting() && room.invited.is_none();
            (
                is_over,
                !self.is_mine(room),
                !self.challenges_me(room),
                !is_open,
            )
        });
        let old = std::mem::replace(&mut self.lobby, lobby);
        let (rooms, people) = (&self.lobby.rooms, &self.lobby.people);
        self.card = match old.rooms.get(self.card) {
            Some(chosen) => (rooms.iter().position(|room| room.name == chosen.name))
                .unwrap_or(self.card.min(rooms.len())),
            None if old.rooms.is_empty() => 0,
            None => rooms.len(),
        };
        let is_new = |room: &RoomView| old.rooms.iter().all(|old| old.name != room.name);
        if let Some(card) = (rooms.iter()).position(|room| self.challenges_me(room) && is_new(room))
        {
            (self.card, self.is_on_people) = (card, false);
        }
        let chosen = old.people.get(self.person.index()).map(|(name, _)| name);
        let person = people.iter().position(|(name, _)| Some(name) == chosen);
        self.person.select(person.unwrap_or(0));
    }

    fn open_chosen(&self, env: &mut Env) -> Flow {
        let enter = |room: &RoomView| Flow::Open(room::open(Destination::Room(room.name.clone())));
        if !self.is_on_people {
            return self
                .chosen_room()
                .map_or_else(|| Flow::Open(form::open(None)), enter);
        }
        let Some((name, activity)) = self.lobby.people.get(self.person.index()) else {
            return Flow::Stay;
        };
        let mut rooms = self.lobby.rooms.iter();
        match rooms.find(|room| room.side_of(name).is_some()) {
            Some(room) if *activity >= Activity::Waiting => enter(room),
            _ if self.me.as_ref() == Some(name) => {
                env.tell("That is you. Choose somebody else to challenge.");
                Flow::Stay
            }
            _ => Flow::Open(form::open(Some(name.clone()))),
        }
    }

    /// What Enter does just now, in a word.
    fn verb(&self) -> &'static str {
        let activity = self.lobby.people.get(self.person.index());
        match self.chosen_room() {
            _ if self.is_on_people => match activity {
                Some((_, Activity::Playing)) => "watch",
                Some((_, Activity::Waiting)) => "join",
                _ => "challenge",
            },
            None => "new room",
            Some(room) if self.is_mine(room) => "return",
            Some(room) if self.challenges_me(room) => "accept",
            Some(room) if room.is_waiting() && room.invited.is_none() => "play",
            Some(_) => "watch",
        }
    }
}

impl Controls for LobbyScreen {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let arrows = [
            (Key::Left, Steer(-1, 0)),
            (Key::Up, Steer(0, -1)),
            (Key::Down, Steer(0, 1)),
            (Key::Right, Steer(1, 0)),
        ];
        let help = "Take the free seat, watch the game, or challenge the person; so does a click";
        let other = if self.is_on_people { "rooms" } else { "people" };
        Keys::new()
            .key(Key::Enter, Open, self.verb(), help)
            .when(
                self.chosen_room()
                    .is_some_and(|room| self.challenges_me(room)),
                |keys| keys.key('d', Refuse, "decline", "Turn the challenge down"),
            )
            .key(
                Key::Tab,
                Switch,
                other,
                "Go between the rooms and the people",
            )
            .when(
                env.club().is_some_and(|club| club.tournament.is_some()),
                |keys| keys.key('t', Tournament, "tournament", "Watch the host's tournament"),
            )
            .key('n', New, "new", "Open a room for whoever comes")
            .key('w', Standings, "standings", "See the club's standings")
            .when(self.is_on_people, |keys| {
                keys.with(ListCursor::keys("Choose a person"), Choose)
            })
            .when(!self.is_on_people && !self.lobby.rooms.is_empty(), |keys| {
                keys.keys(arrows, "", "Choose a room")
            })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Steer(across, down) => {
                let step = across + down * Areas::new(self, env.area).columns as isize;
                self.card = (self.card.saturating_add_signed(step)).min(self.lobby.rooms.len());
            }
            Action::Choose(action) => self.person.act(action, self.lobby.people.len()),
            Action::Switch => self.is_on_people = !self.is_on_people,
            Action::Open => return self.open_chosen(env),
            Action::New => return Flow::Open(form::open(None)),
            Action::Refuse => {
                if let Some(room) = self.chosen_room() {
                    env.ask_club(&Request::Refuse(room.name.clone()));
                }
            }
            Action::Standings => return Flow::Open(standings::open()),
            Action::Tournament => {
                if let Some(file) = env.club().and_then(|club| club.tournament.clone()) {
                    let has_begun = file.exists().then_some(());
                    let opened =
                        has_begun.ok_or_else(|| "The tournament has not begun yet.".into());
                    let opened = opened.and_then(|()| tournament::watch(&file, env));
                    return Flow::open_or_warn(opened, env);
                }
            }
        }
        Flow::Stay
    }
}

impl Screen for LobbyScreen {
    fn title(&self) -> String {
        "Club".into()
    }

    fn status(&self) -> String {
        let games = self.lobby.rooms.iter();
        let games = games.filter(|room| !room.is_waiting() && room.game.ending.is_none());
        format!(
            "{} here · {}",
            self.lobby.people.len(),
            count(games.count(), "game")
        )
    }

    fn about(&self) -> &'static str {
        "Play the other people here, or watch them. Take a free seat, open a room of your own, or press Tab and challenge somebody."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let Input::Click(at) = input else {
            return Flow::Ignored;
        };
        let areas = Areas::new(self, env.area);
        if let Some(&(card, _)) = areas.cards.iter().find(|(_, area)| area.contains(at)) {
            (self.card, self.is_on_people) = (card, false);
        } else if let Some(row) = self
            .person
            .row_at(at, self.lobby.people.len(), areas.names())
        {
            self.person.select(row);
            self.is_on_people = true;
        } else {
            return Flow::Ignored;
        }
        self.open_chosen(env)
    }

    fn leave(&mut self, env: &mut Env) {
        self.presence.leave(env);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        match self.presence.look(env) {
            Some(View::Lobby(lobby)) => self.take_in(lobby, env),
            Some(View::Closed(reason)) => return turn_back(&reason, env),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if self.me.is_some() {
            self.draw_all(area, buf, env);
        }
    }
}
