//! Games by hand: what they say, what is kept of them, and their scores.

use super::*;
use crate::store::{Archive, Folders};

fn kept(harness: &mut Harness) -> Vec<String> {
    let games = harness.settle().app.env.packings.all().0;
    let mut results: Vec<String> = games.iter().map(SavedPacking::result).collect();
    results.sort();
    results
}

fn follow_hints(harness: &mut Harness, pieces: usize) {
    for _ in 0..pieces {
        harness.keys("i").settle().keys("\n");
    }
}

#[test]
fn a_game_shows_the_next_piece_and_ends_beside_the_strategies() {
    let mut harness = harness(Mode::Play, "4x4", "OIOO");
    let shot = harness.keys("jl\n").advance(200).text();
    assert_shows(harness.keys("j\n"), "It does not fit there.");
    let end = harness.keys("k\n").text();
    insta::assert_snapshot!("play", shot + "\n" + &end);
    assert_shows(harness.keys("rU"), "4 of 16 cells");
}

#[test]
fn a_game_with_help_beats_nobody() {
    let mut alone = harness(Mode::Play, "2x4", "OO");
    assert_shows(alone.keys("\n\n"), "You tied with both.");
    for (keys, help) in [
        ("i", "with 1 hint"),
        ("\nu", "with undo"),
        ("\n\nr", "with undo"),
    ] {
        let mut harness = harness(Mode::Play, "2x4", "OO");
        harness.keys(keys).settle().keys("\n\n");
        assert_shows(
            &harness,
            &format!("You left 0 gaps, {help}; classic left 0 and best 0."),
        );
    }
    let mut puzzle = harness(Mode::Puzzle, "6x6", "");
    follow_hints(&mut puzzle, 9);
    assert_shows(&puzzle, "with 9 hints.");
    assert!(!puzzle.text().contains("Well done") && !puzzle.text().contains("score so far"));
}

#[test]
fn a_puzzle_says_one_thing_about_whether_it_can_be_done() {
    let setup = Setup::new(Board::new(6, 6).unwrap(), Strategy::Best);
    let mut harness = Harness::open(|env| {
        Mode::Puzzle
            .open(setup, 527_547, Pace::default(), env)
            .unwrap()
    });
    let says = |harness: &mut Harness| {
        let text = harness.settle().text();
        ["It can be done", "It cannot be solved"].map(|words| text.contains(words))
    };
    assert_eq!(says(harness.resize(120, 24)), [true, false]);
    assert_eq!(says(harness.keys("jl\n")), [false, false]);
    assert_eq!(says(harness.keys("i")), [false, true]);
    assert_shows(harness.keys("\n"), "Take back 2 pieces");
    assert_eq!(says(harness.keys("u")), [false, true]);
    assert_eq!(says(harness.keys("u")), [true, false]);

    assert_shows(
        self::harness(Mode::Puzzle, "2x4", "OO").keys("l\n"),
        "No piece fits now.",
    );
    assert_shows(
        &self::harness(Mode::Puzzle, "1x4", "OO"),
        "None of these pieces fits",
    );
}

#[test]
fn the_mouse_alone_places_a_piece() {
    let mut harness = harness(Mode::Puzzle, "4x4", "O2I2");
    harness.click(30, 18).click(30, 18);
    assert_shows(&harness, "4 of 16 cells");
}

#[test]
fn an_unfinished_puzzle_outlives_the_program_with_its_hints_and_its_time() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders {
        config: home.path().into(),
        data: home.path().into(),
    };
    let options = Options {
        colors: Some(ColorDepth::None),
        ..Options::default()
    };
    let mut first = Harness::with(options.clone(), Some(&folders), |env| {
        open_level(Level::ALL[1], 3, env).unwrap()
    });
    assert_eq!(kept(&mut first), [""; 0]);
    follow_hints(&mut first, 2);
    insta::assert_snapshot!("puzzle", first.advance(60_000).text());
    first.keys("\x1b");
    drop(first);

    let mut second = Harness::with(options, Some(&folders), |env| {
        Play::resume_newest(env).unwrap()
    });
    assert_eq!(kept(&mut second), ["2 of 6 pieces, with 2 hints"]);
    follow_hints(second.advance(5000), 4);
    assert_eq!(kept(&mut second), ["solved in 1 min 5 s, with 6 hints"]);
    assert_eq!(Archive::<SavedPacking>::open(&folders).all().0.len(), 1);
    assert!(second.app.env.history.all().0.is_empty());
    assert_shows(second.keys("+").settle(), "Level 3 · Medium");
}

#[test]
fn with_nothing_to_continue_one_is_told_so() {
    let mut harness = Harness::guest(|env| Play::resume_newest(env).unwrap());
    assert_shows(harness.settle(), "no unfinished packing game");
}

/// The only puzzle of one row is an I, so Enter solves it.
#[test]
fn a_best_score_needs_a_faster_time_without_help_and_survives_going_back() {
    let mut harness = Harness::guest(|env| screen(Mode::Puzzle, "1x4", "", env));
    assert_shows(harness.advance(3000).keys("\n"), "best score so far");
    for (millis, keys) in [(4000, ""), (1000, "i")] {
        harness
            .keys("n")
            .advance(millis)
            .keys(keys)
            .settle()
            .keys("\n");
        assert!(!harness.text().contains("score so far"));
    }
    assert_shows(
        harness.keys("n").advance(2000).keys("\n"),
        "best score so far",
    );
    assert!(!harness.keys("u\n").text().contains("score so far"));
    let results = [
        "solved in 1.0 s, with 1 hint",
        "solved in 2.0 s",
        "solved in 2.0 s, with undo",
        "solved in 3.0 s",
        "solved in 4.0 s",
    ];
    assert_eq!(kept(&mut harness), results);

    let archive = harness.app.env.packings.clone();
    let mut table = Harness::guest(|env| {
        env.packings = archive;
        scores::open(env).unwrap()
    });
    insta::assert_snapshot!("scores", table.settle().keys("kk").text());
}
