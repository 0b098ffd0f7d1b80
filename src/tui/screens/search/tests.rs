use crate::{
    connect4::Connect4,
    game::Game,
    tui::testing::{Harness, assert_keys_work},
};

fn open(plies: u32) -> Harness {
    let start = Connect4::start(Connect4::DEFAULT_SIZE).unwrap();
    Harness::open(|_| super::open(start, Some(plies)))
}

#[test]
fn every_key_works() {
    assert_keys_work(|| {
        let mut harness = open(2);
        harness.settle();
        harness
    });
}

#[test]
fn a_search_that_was_left_is_taken_up_again() {
    let mut harness = open(4);
    harness.app.leave();
    harness.app.update();
    assert_eq!(harness.settle().text(), open(4).settle().text());
}
