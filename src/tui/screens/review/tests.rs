use insta::assert_snapshot;

use super::*;
use crate::{
    connect4::Connect4,
    reversi::Reversi,
    tui::testing::{Harness, assert_keys_work, monkey},
};

fn opener<G: Playable>(size: &str, moves: &str) -> impl Fn(&mut Env) -> Box<dyn Screen> + use<G> {
    let record = Record::parse(G::start(size.parse().unwrap()).unwrap(), moves).unwrap();
    move |_| open(record.clone(), G::SIDE_NAMES.map(String::from))
}

#[test]
fn connect4_at_its_first_mistake() {
    let mut harness = Harness::open(opener::<Connect4>("4x5", "3322114"));
    assert_snapshot!(harness.settle().keys("n").text());
}

#[test]
fn reversi_with_the_disks_lost() {
    let mut harness = Harness::open(opener::<Reversi>("4", "b1a1a2c1d1"));
    assert_snapshot!(harness.settle().keys("ll").text());
}

#[test]
fn nobody_is_blamed_for_a_referees_opening() {
    let record =
        Record::parse(Connect4::start("4x5".parse().unwrap()).unwrap(), "3322114").unwrap();
    let text = |opening| {
        let mut harness =
            Harness::open(|_| open_after(record.clone(), Default::default(), opening));
        harness.settle().press(Key::Home).text()
    };
    assert!(text(0).contains("??"));
    assert!(!text(6).contains("??") && text(6).contains("X was given 3"));
}

#[test]
fn play_goes_on_from_the_place_reached() {
    let mut harness = Harness::open(opener::<Connect4>("4x5", "3322114"));
    harness.keys("ll\n5");
    assert_eq!(harness.app.env.history.all().0[0].moves[..3], *"335");
}

#[test]
fn every_key_works() {
    assert_keys_work(|| {
        let mut harness = Harness::open(opener::<Connect4>("3x4", "112233"));
        harness.settle();
        harness
    });
}

#[test]
fn any_input_is_survived() {
    monkey(120, "nNxeym", opener::<Connect4>("4x5", "3322114"));
    monkey(120, "nNxeym", opener::<Reversi>("4", "b1a1"));
    monkey(30, "nNxeym", opener::<Reversi>("6", ""));
}
