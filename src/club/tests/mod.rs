//! The club with its storage in memory, and people who talk to it.

mod model;

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use super::{
    protocol::*,
    storage::{ClubGame, Member, Stored},
    *,
};
use crate::{
    catalog::GameId,
    game::{Offer, Side},
    seed::SeededRng,
    store::Versioned,
    text::FileError,
};

const HOLD: Duration = Duration::from_secs(7);

#[derive(Default)]
struct Disk {
    /// The text of each game's file, by id.
    games: BTreeMap<String, String>,
    /// What a restart would lose.
    unsynced: BTreeMap<String, String>,
    members: Vec<Member>,
    ids: usize,
    is_full: bool,
}

impl Storage for Arc<Mutex<Disk>> {
    fn new_id(&mut self) -> String {
        let disk = &mut *self.lock().unwrap();
        disk.ids += 1;
        format!("{:06}", disk.ids)
    }

    fn save_game(&mut self, game: &ClubGame) -> Result<(), FileError> {
        let mut disk = self.lock().unwrap();
        if disk.is_full {
            return Err(FileError::new(Path::new("game"), "the disk is full"));
        }
        disk.unsynced
            .insert(game.game.id.clone(), game.to_json().unwrap());
        Ok(())
    }

    fn sync(&mut self) -> Result<(), FileError> {
        let disk = &mut *self.lock().unwrap();
        disk.games.append(&mut disk.unsynced);
        Ok(())
    }

    fn save_member(&mut self, member: &Member) -> Result<(), FileError> {
        self.lock().unwrap().members.push(member.clone());
        Ok(())
    }

    fn home(&self, _: &Identity) -> Option<PathBuf> {
        None
    }
}

/// A club, its disk and its clock.
pub struct World {
    /// The club.
    pub club: Club,
    /// The time.
    pub now: Instant,
    disk: Arc<Mutex<Disk>>,
    heard: HashMap<ConnectionId, Vec<Message>>,
    next_id: ConnectionId,
}

/// A request for a room of Connect Four.
pub fn opening(room: &str, size: &str, clock: Option<&str>) -> Opening {
    Opening {
        room: Some(Name::or_guest(room)),
        game: GameId::Connect4,
        size: Some(size.into()),
        clock: clock.map(String::from),
        invited: None,
    }
}

/// A request to make a move after so many others.
pub fn a_move(after: usize, name: impl ToString) -> Request {
    let name = name.to_string();
    Request::Play(Deed::Move { after, name })
}

fn club_on(disk: &Arc<Mutex<Disk>>, now: Instant) -> Club {
    let rules = Rules {
        hold: HOLD,
        max_rooms: 8,
        tournament: None,
    };
    let read = |(id, text): (&String, &String)| {
        let mut stored = ClubGame::from_json(text).unwrap();
        stored.game.id = id.clone();
        stored
    };
    let files = disk.lock().unwrap();
    let stored = Stored {
        members: files.members.clone(),
        games: files.games.iter().rev().map(read).collect(),
    };
    Club::new(rules, Box::new(disk.clone()), stored, now)
}

impl World {
    /// A new club.
    pub fn new() -> Self {
        let (disk, now) = (Arc::default(), Instant::now());
        Self {
            club: club_on(&disk, now),
            now,
            disk,
            heard: HashMap::new(),
            next_id: 0,
        }
    }

    /// Connects somebody, with the key of that number if any.
    pub fn arrive(&mut self, name: &str, key: Option<u64>) -> (ConnectionId, Welcome) {
        self.next_id += 1;
        let arrival = Arrival {
            identity: key.map(|key| Identity::Key([key; 4])),
            name: Name::or_guest(name),
        };
        self.club.connect(self.next_id, arrival);
        match self.hear(self.next_id).remove(0) {
            Message::Welcome(welcome) => (self.next_id, welcome),
            other => panic!("{other:?} is no welcome"),
        }
    }

    /// Makes a request.
    pub fn ask(&mut self, id: ConnectionId, request: Request) {
        self.club.request(id, request, self.now);
    }

    /// Opens or enters a room.
    pub fn open(&mut self, id: ConnectionId, opening: Opening) {
        self.ask(id, Request::Go(Destination::Open(opening)));
    }

    /// What a connection has been sent since it last listened.
    pub fn hear(&mut self, id: ConnectionId) -> Vec<Message> {
        for (receivers, message) in self.club.take_messages(self.now).unwrap() {
            for receiver in receivers {
                self.heard
                    .entry(receiver)
                    .or_default()
                    .push(message.clone());
            }
        }
        self.heard.remove(&id).unwrap_or_default()
    }

    /// The last thing that a connection has been sent, as text.
    fn last_word(&mut self, id: ConnectionId) -> String {
        format!("{:?}", self.hear(id).pop().unwrap())
    }

    fn room_seen_by(&mut self, id: ConnectionId) -> RoomView {
        match self.hear(id).pop() {
            Some(Message::View(View::Room(room))) => *room,
            other => panic!("{other:?} is no room"),
        }
    }

    fn restart(&mut self) {
        self.now += Duration::from_secs(1000);
        self.disk.lock().unwrap().unsynced.clear();
        self.club = club_on(&self.disk, self.now);
    }
}

#[test]
fn a_key_keeps_its_name_and_nobody_can_pass_for_it() {
    let mut world = World::new();
    let (ann, _) = world.arrive("ann", Some(1));
    let (bob, _) = world.arrive("bob", Some(2));
    for id in [ann, bob] {
        world.open(id, opening("lunch", "6x7", None));
    }
    world.hear(ann);
    world.restart();
    for (key, name) in [(None, "ANN-2"), (Some(3), "ANN-3")] {
        let (id, welcome) = world.arrive("ANN", key);
        assert_eq!(
            (welcome.name.as_str(), welcome.is_member),
            (name, key.is_some())
        );
        world.open(id, opening("lunch", "6x7", None));
        world.ask(id, a_move(0, 4));
        assert!(
            world
                .hear(id)
                .iter()
                .any(|said| matches!(said, Message::Refused(_)))
        );
    }
    let (ann, welcome) = world.arrive("other", Some(1));
    assert!(welcome.greeting.contains("ann, your game is waiting"));
    world.open(ann, opening("LUNCH", "4x4", None));
    world.ask(ann, a_move(0, 7));
    assert_eq!(world.room_seen_by(ann).game.moves, "7");
    assert!(world.arrive("other", Some(1)).1.is_member);
    let (_, second_person) = world.arrive("cy", Some(1));
    assert_eq!(
        (second_person.name.as_str(), second_person.is_member),
        ("cy", false)
    );
}

#[test]
fn a_challenge_is_for_one_person_who_may_decline_it() {
    let mut world = World::new();
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| world.arrive(name, None).0);
    let challenge = Opening {
        invited: Some(Name::or_guest("bob")),
        ..opening("duel", "6x7", None)
    };
    world.open(ann, challenge.clone());
    assert!(world.last_word(bob).contains("ann challenges you"));
    world.open(cy, opening("duel", "6x7", None));
    assert!(world.room_seen_by(cy).is_waiting());
    world.ask(cy, Request::Refuse(Name::or_guest("duel")));
    assert!(world.last_word(cy).contains("not for you"));
    world.ask(bob, Request::Refuse(Name::or_guest("duel")));
    assert!(world.last_word(ann).contains("bob declined"));
    world.open(ann, challenge);
    assert!(world.last_word(ann).contains("wait a moment"));
}

#[test]
fn rooms_and_boards_past_their_limits_are_refused() {
    let mut world = World::new();
    for number in 0..9 {
        let (id, _) = world.arrive("ann", None);
        world.open(id, opening("odd", "99x99", None));
        assert!(world.last_word(id).contains("Closed"));
        world.open(id, opening(&format!("room{number}"), "6x7", None));
        assert_eq!(world.last_word(id).contains("on rooms is 8"), number == 8);
    }
}

#[test]
fn an_idle_club_asks_for_no_time() {
    let mut world = World::new();
    let [ann, bob] = ["ann", "bob"].map(|name| world.arrive(name, None).0);
    world.ask(bob, Request::Go(Destination::Lobby));
    world.open(ann, opening("lunch", "6x7", Some("1+0")));
    world.hear(bob);
    world.now += Duration::from_secs(1);
    world.hear(bob);
    assert_eq!(world.club.wake_at(), None);
}

/// Changes a few bytes of `line`, or none.
fn mangled(mut line: Vec<u8>, rng: &mut SeededRng) -> Vec<u8> {
    const PIECES: [&str; 8] = [
        "0",
        "7",
        "-1",
        "99999999999999999999",
        "\"",
        "\\u001b",
        "null",
        "é",
    ];
    for _ in 0..rng.below(3) {
        let start = rng.below(line.len());
        let end = (start + rng.below(3)).min(line.len());
        line.splice(start..end, rng.pick(&PIECES).unwrap().bytes());
    }
    line
}

#[test]
fn no_mangled_line_upsets_the_club_or_a_visitor() {
    let (mut world, mut rng) = (World::new(), SeededRng::new(1));
    let mut ids = [0; 4];
    let (mut taken, mut refused) = (0, 0);
    for _ in 0..6000 {
        let who = rng.below(ids.len());
        if rng.below(40) == 0 {
            world.club.disconnect(ids[who], world.now);
            ids[who] = world
                .arrive("ann", rng.pick(&[None, Some(1), Some(2)]).unwrap())
                .0;
        }
        let room = rng.pick(&["a", "b"]).unwrap();
        let offer = rng.pick(&[Offer::Draw, Offer::TakeBack]).unwrap();
        let request = match rng.below(24) {
            0 => Request::Go(Destination::Lobby),
            1 => Request::Go(Destination::Standings),
            2 => Request::Go(Destination::Room(Name::or_guest(room))),
            3..6 => Request::Go(Destination::Open(opening(room, "2x3", Some("0.1+1")))),
            6 => Request::Go(Destination::Open(Opening {
                invited: Some(Name::or_guest("ann-2")),
                ..opening(room, "1x1", None)
            })),
            7 => Request::Refuse(Name::or_guest(room)),
            8..10 => Request::Rematch,
            10 => Request::Say(rng.below(9)),
            11 => Request::Play(Deed::Offer(offer)),
            12 => Request::Play(Deed::Accept(offer)),
            13 => Request::Play(Deed::Decline),
            _ => a_move(rng.below(3), rng.below(4)),
        };
        match decode(&mangled(encode(&request).unwrap(), &mut rng)) {
            Ok(request) => (taken += 1, world.ask(ids[who], request)),
            Err(_) => (refused += 1, ()),
        };
        world.now += Duration::from_millis(100);
        if let Some(message) = world.hear(ids[who]).pop() {
            let line = encode(&message).unwrap();
            assert!(read_message(&mut &line[..]).is_ok());
            if let Ok(Message::View(View::Room(room))) =
                read_message(&mut &mangled(line, &mut rng)[..])
            {
                let _ = room.game.checked();
            }
        }
    }
    assert!(taken > 1000 && refused > 1000 && world.disk.lock().unwrap().games.len() > 10);
    assert!(read_message(&mut std::io::BufReader::new(std::io::repeat(b' '))).is_err());
}
