//! The screens, on hand-ins that are really run. Without Octave they are skipped, but not in CI.

use std::{fs, path::Path};

use super::{class::Class, hand_in::HandIn, race::ClassRace};
use crate::{
    coursework::{Work, race::Race},
    packing::{
        Board,
        run::{Setup, Strategy},
    },
    players::octave::Session,
    stop::Stop,
    tui::{
        Key,
        testing::{Harness, assert_keys_work, monkey},
    },
};

const RIGHT: &str = include_str!("../../../coursework/matlab/reference/placeNewDisk.m");
const FIRST_FIT: &str = "function [fits, r, c, turns] = find_best_place(board, shape)
turns = 0;
[r, c] = find(conv2(board ~= ' ', rot90(shape ~= ' ', 2), 'valid') == 0, 1, 'last');
fits = ~isempty(r);";

fn octave_is_there() -> bool {
    let is_there = Session::find_octave().is_ok();
    assert!(
        is_there || std::env::var_os("CI").is_none(),
        "CI needs Octave"
    );
    is_there
}

fn write(folder: &Path, student: &str, file: &str, text: &str) {
    fs::create_dir_all(folder.join(student)).unwrap();
    fs::write(folder.join(student).join(file), text).unwrap();
}

#[test]
fn a_failure_shows_both_boards_and_turns_green_when_the_file_is_saved() {
    if !octave_is_there() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "mine",
        "placeNewDisk.m",
        &RIGHT.replace("newBoard(r, c) = color;", ""),
    );
    let path = folder.path().join("mine");
    let mut harness = Harness::open(|env| super::open_one(&path, None, env).unwrap());
    insta::assert_snapshot!("hand_in", harness.settle().text());
    insta::assert_snapshot!("failure", harness.keys("\n").text());
    assert!(
        harness
            .keys("y")
            .app
            .env
            .clipboard
            .as_ref()
            .unwrap()
            .ends_with("placeNewDisk(board, r, c, color)")
    );

    let report = Work::one(&path, None)
        .unwrap()
        .check(&Stop::new(), &mut |_| {})
        .unwrap();
    assert_keys_work(|| Harness::open(|_| Box::new(HandIn::showing(report.clone(), ""))));
    monkey(100, "y\n", |_| {
        Box::new(HandIn::showing(report.clone(), ""))
    });

    write(folder.path(), "mine", "placeNewDisk.m", RIGHT);
    assert!(
        harness.advance(600).text().contains("✓ right in"),
        "{}",
        harness.text()
    );
}

#[test]
fn a_class_is_a_grid_and_its_heuristics_race() {
    if !octave_is_there() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "first", "find_best_place.m", FIRST_FIT);
    write(
        folder.path(),
        "second",
        "make_board.m",
        "function b = make_board(r, c)\nb = zeros(r, c);",
    );
    let mut harness = Harness::open(|env| Box::new(Class::new(folder.path(), None, env)));
    insta::assert_snapshot!("class", harness.settle().press(Key::Down).text());
    assert!(
        harness
            .keys("\n")
            .text()
            .contains("gives zeros, not spaces")
    );
    let grades = folder.path().join("grades.csv");
    harness
        .keys("\x1bs")
        .keys(&"\x08".repeat(20))
        .keys(&format!("{}\n", grades.display()))
        .settle();
    assert_eq!(fs::read_to_string(grades).unwrap().lines().count(), 3);
    for (width, height) in [(40, 14), (45, 30), (200, 55)] {
        assert!(harness.resize(width, height).text().contains("second"));
    }

    let setup = Setup::new(Board::new(6, 6).unwrap(), Strategy::Classic);
    let race = Race::new(Work::class(folder.path(), None).unwrap(), setup).unwrap();
    let mut harness = Harness::open(|_| Box::new(ClassRace::new(race, 1, Some(3))));
    insta::assert_snapshot!("race", harness.settle().press(Key::Down).text());
    for (width, height) in [(40, 14), (45, 30), (200, 55)] {
        assert!(harness.resize(width, height).text().contains("3 sequences") || width < 50);
    }
}

#[test]
fn a_guest_can_open_none_of_it() {
    let harness = Harness::guest(|env| {
        assert!(super::open_one(Path::new("."), None, env).is_err());
        assert!(super::open_class(Path::new("."), None, env).is_err());
        Box::new(crate::tui::screens::menu::Menu::new())
    });
    assert!(harness.text().contains("Packing") && !harness.text().contains("Course work"));
}
