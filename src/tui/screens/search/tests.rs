use insta::assert_snapshot;

use crate::{
    connect4::Connect4,
    game::Game,
    reversi::Reversi,
    tui::{
        Input, Key,
        testing::{Harness, assert_keys_work, monkey},
    },
};

fn open(plies: u32) -> Harness {
    let start = Connect4::start(Connect4::DEFAULT_SIZE).unwrap();
    Harness::open(|_| super::open(start, Some(plies)))
}

fn lesson() -> Harness {
    let mut harness = Harness::open(|env| super::open_lesson::<Connect4>(env).unwrap());
    harness.settle();
    harness
}

#[test]
fn each_games_lesson_has_cut_offs_that_are_explained() {
    assert_snapshot!("at_a_cut_off", lesson().keys("n").text());
    let mut harness = Harness::open(|env| super::open_lesson::<Reversi>(env).unwrap());
    assert_snapshot!("narrow", harness.resize(45, 30).settle().keys("nn").text());
}

#[test]
fn a_wide_tree_opens_along_its_line_and_counts_as_the_minimax_player_does() {
    let mut harness = open(4);
    let text = harness.settle().press(Key::End).text();
    assert!(text.contains("2,801 in all"), "{text}");
    assert_snapshot!("every_move", text);
}

#[test]
fn it_waits_until_it_is_played_and_is_still_at_its_end() {
    let mut harness = lesson();
    assert_eq!(harness.app.wake_at(), None);
    assert!(
        harness
            .keys(" ")
            .advance(100_000)
            .text()
            .contains("Plain minimax")
    );
    assert_eq!(harness.app.wake_at(), None);
}

#[test]
fn a_pasted_game_becomes_the_root() {
    let mut harness = open(1);
    harness.input(Input::Paste("121212".into())).settle();
    assert!(
        harness
            .press(Key::End)
            .text()
            .contains("Red plays 1, which is worth a win in 1")
    );
}

#[test]
fn every_key_works_and_any_input_is_survived() {
    assert_keys_work(|| {
        let mut harness = lesson();
        harness.keys(" ");
        harness
    });
    monkey(100, "[\tn ", |env| {
        super::open_lesson::<Connect4>(env).unwrap()
    });
}

#[test]
fn a_search_that_was_left_is_taken_up_again() {
    let mut harness = open(4);
    harness.app.leave();
    harness.app.update();
    assert_eq!(harness.settle().text(), open(4).settle().text());
}
