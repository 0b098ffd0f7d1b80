//! From a folder to a game's review, key by key.

use std::path::Path;

use super::{browser::Browser, games::Games, *};
use crate::tui::{
    Key, Options,
    testing::{Harness, monkey},
};

const GAMES: &str = r#"[Event "Club night"] [Date "2024"] [Black "level:3"] [White "random"] d3c3b3d2e1d6d7e3f4 64-0
[Event "Club night"] [Black "greedy"] [White "level:3"] f5 d6 a1 *
[Event "Club final"] [Black "minimax"] [White "greedy"] f5 f6 e6 f4 0-1
"#;

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("older")).unwrap();
    for (name, text) in [
        ("club.pgn", GAMES),
        ("notes.md", "Bring boards."),
        ("older/one.txt", "d3c3b3d2e1d6d7e3f4"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn browse(folder: &Path) -> Harness {
    let mut harness =
        Harness::open(|env| Box::new(Browser::new(folder.canonicalize().unwrap(), env)));
    harness.settle();
    harness
}

#[test]
fn files_of_games_come_first_and_their_games_are_listed() {
    let folder = folder();
    let mut harness = browse(folder.path());
    // The second line holds the temporary folder's name.
    let mut lines: Vec<String> = harness.text().lines().map(String::from).collect();
    lines[1].clear();
    insta::assert_snapshot!("folder", lines.join("\n"));
    insta::assert_snapshot!("games", harness.keys("\n").settle().text());
    assert!(
        harness
            .press(Key::Down)
            .keys("\n")
            .text()
            .contains("game 2: move 3: a1 reverses no disk")
    );
}

#[test]
fn a_game_is_found_by_any_word_and_opens_in_the_review() {
    let folder = folder();
    let mut harness = browse(folder.path());
    harness.keys("\n").settle();
    for words in ["FINAL greedy", "f5f6", "#3"] {
        let text = harness.keys(&format!("/{words}\n")).text();
        assert!(
            text.contains("1 game with") && text.contains("Game 3"),
            "{text}"
        );
    }
    let text = harness.keys("\n").text();
    assert!(
        text.contains("Reversi review") && text.contains("minimax"),
        "{text}"
    );
    assert!(harness.keys("\x1b\x1b").text().contains("Game 1"));
}

#[test]
fn a_typed_path_opens_a_lone_game_at_once_and_a_wrong_one_is_named() {
    let folder = folder();
    let mut harness = browse(folder.path());
    assert!(harness.keys("enone.ggf\n").text().contains("none.ggf: "));
    assert!(
        harness
            .keys("\x1benotes.md\n")
            .settle()
            .text()
            .contains("notes.md: not a file of Reversi games")
    );
    harness
        .keys("e'older/one.txt'\n")
        .wait_for("Reversi review");
}

#[test]
fn a_guest_opens_no_file() {
    let options = Options {
        guest: true,
        ..Options::default()
    };
    let mut harness = Harness::with(options, None, |_| {
        Box::new(crate::tui::screens::menu::Menu::new())
    });
    assert!(open(&mut harness.app.env).is_err());
}

#[test]
fn random_input_breaks_nothing() {
    let folder = folder();
    monkey(150, "/cjk#1", |env| {
        Box::new(Games::new(folder.path().join("club.pgn"), env))
    });
}
