use insta::assert_snapshot;

use super::*;
use crate::{
    connect4::Connect4,
    reversi::Reversi,
    tui::{
        Key,
        testing::{Harness, assert_keys_work, confine, monkey},
    },
};

fn record<G: Playable>(size: &str, moves: &str) -> Record<G> {
    Record::parse(G::start(size.parse().unwrap()).unwrap(), moves).unwrap()
}

fn opener<G: Playable>(size: &str, moves: &str) -> impl Fn(&mut Env) -> Box<dyn Screen> + use<G> {
    let record = record::<G>(size, moves);
    move |_| open_after(record.clone(), Default::default(), 0)
}

fn settled<G: Playable>(size: &str, moves: &str) -> Harness {
    let mut harness = Harness::open(opener::<G>(size, moves));
    harness.settle();
    harness
}

/// The window once the engine and any animation are done.
fn still(harness: &mut Harness) -> String {
    harness.advance(2000).text()
}

#[test]
fn a_review_opens_with_its_summary() {
    assert_snapshot!(settled::<Connect4>("4x5", "3322114").text());
}

#[test]
fn the_turning_point_is_explained() {
    assert_snapshot!(still(settled::<Connect4>("4x5", "3322114").keys("\n")));
}

#[test]
fn a_variation_joins_the_tree_and_one_key_leaves_it() {
    let mut harness = settled::<Reversi>("4", "b1a1a2c1d1");
    assert_snapshot!(still(harness.keys("llld3\n")));
    assert!(harness.keys("y").text().contains("Copied: b1a1d3"));
    assert!(harness.keys("z").text().contains("move 2 of 5"));
    assert!(!still(harness.keys("d3\nu")).contains("(3. d3"));
}

#[test]
fn a_retry_hides_the_answer_until_it_is_found_or_asked_for() {
    let mut harness = settled::<Connect4>("4x5", "3322114");
    let asked = still(harness.keys("r"));
    assert!(
        asked.contains("At move 4 Yellow played") && !asked.contains("draw"),
        "{asked}"
    );
    let failed = still(harness.keys("2"));
    assert!(
        failed.contains("try again") && !failed.contains("Best was"),
        "{failed}"
    );
    let shown = still(harness.keys("i"));
    let answer = shown.split("The answer is column ").nth(1).unwrap()[..1].to_owned();
    let solved = still(harness.keys("\x1br").keys(&answer));
    assert!(
        solved.contains(&format!("Yes, column {answer}!")),
        "{solved}"
    );
}

#[test]
fn a_proved_line_is_played_out_to_its_end() {
    let mut harness = settled::<Connect4>("4x5", "3322");
    let text = harness.press(Key::End).keys("p").advance(5000).text();
    assert!(
        text.contains("Red won") && text.contains("variation"),
        "{text}"
    );
}

#[test]
fn nobody_is_blamed_for_a_referees_opening() {
    let text = |opening| {
        let mut harness = Harness::open(|_| {
            open_after(
                record::<Connect4>("4x5", "3322114"),
                Default::default(),
                opening,
            )
        });
        still(harness.settle().press(Key::Left))
    };
    assert!(text(0).contains("??"));
    assert!(!text(6).contains("??") && text(6).contains("This move was given"));
}

#[test]
fn only_playing_on_saves_a_game() {
    let mut harness = settled::<Connect4>("4x5", "3322114");
    assert!(
        harness
            .keys("lll5u")
            .settle()
            .app
            .env
            .history
            .all()
            .0
            .is_empty()
    );
    harness.keys("P5");
    assert_eq!(harness.app.env.history.all().0[0].moves[..3], *"335");
}

#[test]
fn a_pasted_board_is_analysed_and_a_bad_paste_is_refused() {
    let mut harness = settled::<Connect4>("4x5", "33");
    let text = harness
        .input(Input::Paste(".....\n.....\n.OO..\n.XX..".into()))
        .settle()
        .text();
    assert!(
        text.contains("Connect Four analysis") && text.contains("win in 2"),
        "{text}"
    );
    assert!(
        harness
            .input(Input::Paste("339".into()))
            .text()
            .contains("move 3")
    );
}

#[test]
fn open_files_count_the_next_moves_and_list_their_games() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.txt"), "3322114\n33441\n3435\n2\n").unwrap();
    let mut harness = Harness::open(|env| {
        confine(env, folder.path());
        Subject::new(record::<Connect4>("4x5", "33")).analyse()
    });
    assert_snapshot!(harness.keys("Ogames.txt\n").settle().text());
    assert!(harness.keys("o").text().contains("2 games reached this"));
    assert!(harness.keys("j\n").settle().text().contains("move 2 of 7"));
}

#[test]
fn every_key_works() {
    for keys in ["", "ll", "r"] {
        assert_keys_work(|| {
            let mut harness = settled::<Connect4>("4x4", "1212131");
            harness.keys(keys).settle();
            harness
        });
    }
}

#[test]
fn any_input_is_survived() {
    const KEYS: &str = "nNxymrripzuvwo123";
    monkey(120, KEYS, opener::<Connect4>("4x5", "3322114"));
    monkey(120, KEYS, opener::<Reversi>("4", "b1a1a2c1d1"));
    monkey(30, KEYS, opener::<Reversi>("6", ""));
}
