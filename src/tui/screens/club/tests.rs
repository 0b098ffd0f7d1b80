use std::{cell::RefCell, io::Write, rc::Rc};

use super::*;
use crate::{
    club::{
        ConnectionId, Name,
        protocol::{Deed, Message, Opening, decode},
        tests::{World, a_move, opening},
    },
    game::Offer,
    tui::{
        Key, Link, Screen,
        testing::{Harness, assert_keys_work, monkey},
    },
};

/// A club in which the user is ann, and the test is everybody else.
#[derive(Clone)]
struct Line(Rc<RefCell<(World, Option<Inbox>)>>);

type Inbox = Link<Option<Message>>;

const ANN: ConnectionId = 1;
const BOB: ConnectionId = 2;

impl Line {
    /// Lets the others act, and passes on what the user is told.
    fn with(&self, act: impl FnOnce(&mut World)) {
        let (world, link) = &mut *self.0.borrow_mut();
        act(world);
        world.now += std::time::Duration::from_secs(1);
        for message in world.hear(ANN) {
            link.as_ref().unwrap().send(Some(message));
        }
    }

    /// Joins a club in which bob waits in the room "lunch", and cy plays Reversi against di.
    fn join(env: &mut Env) -> Self {
        let mut world = World::new();
        let (_, welcome) = world.arrive("ann", Some(1));
        let [bob, cy, di] = ["bob", "cy", "di"].map(|name| world.arrive(name, None).0);
        world.open(bob, opening("lunch", "6x7", None));
        for id in [cy, di] {
            let game = GameId::Reversi;
            world.open(
                id,
                Opening {
                    game,
                    ..opening("final", "8", None)
                },
            );
        }
        for (after, square) in ["f5", "d6", "c3"].into_iter().enumerate() {
            world.ask([cy, di][after % 2], a_move(after, square));
        }
        let line = Self(Rc::new(RefCell::new((world, None))));
        line.0.borrow_mut().1 = Some(env.attach_club(welcome, Box::new(line.clone())));
        line
    }
}

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.with(|world| world.ask(ANN, decode(bytes).unwrap()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

struct Visit(Harness, Line);

impl Visit {
    fn in_lobby() -> Self {
        let mut line = None;
        let harness = Harness::guest(|env| {
            line = Some(Line::join(env));
            open(env).unwrap()
        });
        let mut visit = Self(harness, line.unwrap());
        visit.keys("");
        visit
    }

    /// Against bob, who has made the first move.
    fn in_game() -> Self {
        let mut visit = Self::in_lobby();
        visit.keys("\n");
        visit.bob(a_move(0, 4));
        visit
    }

    /// Presses keys, and gives the window once the club's answers and the animations are over.
    fn keys(&mut self, keys: &str) -> String {
        for key in keys.split_inclusive(|_| true).chain([""]) {
            self.0.keys(key);
            for _ in 0..3 {
                self.0.app.env.now += std::time::Duration::from_millis(500);
                self.0.app.update();
            }
        }
        self.0.text()
    }

    fn bob(&mut self, request: Request) -> String {
        self.1.with(|world| world.ask(BOB, request));
        self.keys("")
    }
}

#[test]
fn the_lobby_shows_people_and_live_boards() {
    let mut visit = Visit::in_lobby();
    insta::assert_snapshot!(visit.keys("\t\t"));
    assert!(visit.keys("l\n").contains("di to move"));
    visit.0.press(Key::Left);
    visit.1.with(|world| world.ask(4, a_move(3, "d3")));
    assert!(visit.keys("").contains("After move 2 of 4"));
}

#[test]
fn a_game_is_played_with_offers_phrases_and_a_rematch() {
    let mut visit = Visit::in_game();
    assert!(std::mem::take(&mut visit.0.app.env.rings));
    let commands = visit.0.app.commands();
    let engine_keys = "iwvmx".chars().map(Key::Char);
    assert!(
        engine_keys
            .into_iter()
            .all(|key| commands.iter().all(|row| !row.keys.contains(&key)))
    );
    assert!(visit.keys("5u").contains("You ask to take back"));
    assert!(!visit.0.app.env.rings);
    assert!(
        visit
            .bob(Request::Play(Deed::Accept(Offer::TakeBack)))
            .contains("Move 2")
    );
    visit.keys("3p2");
    insta::assert_snapshot!(visit.bob(Request::Play(Deed::Offer(Offer::Draw))));
    assert!(visit.keys("nry").contains("Rating 920 (−80)"));
    assert_eq!(
        visit.0.app.env.history.all().0[0].players,
        ["bob=human", "ann=human"]
    );
    assert!(visit.bob(Request::Rematch).contains("bob wants a rematch"));
    assert!(visit.keys("r").contains("Your move, as Red"));
    assert!(visit.keys("\x1b").contains("your game"));
    insta::assert_snapshot!(visit.keys("w"));
}

#[test]
fn a_room_is_never_left_with_an_empty_panel() {
    let mut visit = Visit::in_lobby();
    let text = visit.keys("n\n");
    assert!(
        text.contains("“room ann”") && text.contains("How to play"),
        "{text}"
    );
    assert!(visit.0.resize(200, 55).text().contains("For example"));
    let text = Visit::in_game().0.resize(200, 55).text();
    assert!(text.contains("A moment ago"), "{text}");
}

#[test]
fn every_page_of_the_lobby_is_full_and_counts_the_rooms_on_the_others() {
    let mut visit = Visit::in_lobby();
    visit.1.with(|world| {
        for name in ["e", "f", "g", "h", "i"] {
            let id = world.arrive(name, None).0;
            world.open(id, opening(name, "6x7", None));
        }
    });
    assert!(visit.keys("").contains(" +1 "));
    let text = visit.keys("jjj");
    assert!(
        text.contains(" +3 ") && text.contains("▸ New room"),
        "{text}"
    );
}

#[test]
fn a_pass_has_no_number() {
    let mut visit = Visit::in_lobby();
    let room = Opening {
        game: GameId::Reversi,
        ..opening("pass", "8", None)
    };
    visit.bob(Request::Go(Destination::Open(room)));
    visit.keys("\n");
    for (turn, squares) in [["d3", "c3"], ["b3", "b2"], ["f5", "a3"], ["a1", "c1"]]
        .iter()
        .enumerate()
    {
        visit.bob(a_move(2 * turn, squares[0]));
        visit.keys(&format!("{}\n", squares[1]));
    }
    let text = visit.keys(",,");
    assert!(text.contains("After move 7 of 8"), "{text}");
}

#[test]
fn an_absent_opponent_and_a_closed_club_are_told_of() {
    let mut visit = Visit::in_game();
    visit.1.with(|world| world.club.disconnect(BOB, world.now));
    let text = visit.keys("");
    assert!(
        text.contains("bob is away") && text.contains("Seat held for 0:05"),
        "{text}"
    );
    visit.1.0.borrow().1.as_ref().unwrap().send(None);
    let text = visit.keys("");
    assert!(
        text.contains("the club has closed") && text.contains("Menu"),
        "{text}"
    );
}

#[test]
fn a_challenge_is_made_from_the_list_of_people() {
    let mut visit = Visit::in_lobby();
    visit.bob(Request::Go(Destination::Lobby));
    assert!(visit.keys("\tj\nl\n").contains("Waiting for bob"));
    assert!(
        visit
            .bob(Request::Refuse(Name::or_guest("ann")))
            .contains("bob declined")
    );
    let invited = Some(Name::or_guest("ann"));
    let challenge = Destination::Open(Opening {
        invited,
        ..opening("duel", "5x6", None)
    });
    assert!(
        visit
            .bob(Request::Go(challenge))
            .contains("bob challenges you")
    );
    assert!(visit.keys("\n").contains("Connect Four 5x6"));
}

#[test]
fn every_key_of_the_lobby_and_of_a_spectator_works() {
    assert_keys_work(|| Visit::in_lobby().0);
    assert_keys_work(|| {
        let mut visit = Visit::in_lobby();
        visit.keys("l\n");
        visit.0
    });
}

#[test]
fn the_club_survives_a_monkey() {
    let lobby = |env: &mut Env| -> Box<dyn Screen> {
        Line::join(env);
        open(env).unwrap()
    };
    monkey(150, "\x1b\x1bnw4rypu=,.\t", lobby);
}
