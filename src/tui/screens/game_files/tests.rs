//! From a folder to a game's review, key by key.

use std::path::Path;

use super::games::{Games, Source};
use crate::tui::{
    Input, Key,
    testing::{Harness, assert_keys_work, confine, monkey},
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
    let mut harness = Harness::open(|env| {
        Box::new(super::picker(
            env.access().unwrap(),
            folder.canonicalize().unwrap(),
            env,
        ))
    });
    harness.settle();
    harness
}

#[test]
fn files_of_games_come_first_and_their_games_are_listed() {
    let folder = folder();
    let mut harness = browse(folder.path());
    insta::assert_snapshot!("games", harness.keys("\n").settle().text());
    assert!(
        harness
            .press(Key::Down)
            .keys("\n")
            .text()
            .contains("! move 3: a1 reverses no disk")
    );
}

#[test]
fn a_game_is_found_by_any_word_and_opens_in_the_review() {
    let folder = folder();
    let mut harness = browse(folder.path());
    harness.keys("\n").settle();
    for words in ["FINAL greedy", "f5f6", "final diagonal", "#3"] {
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
fn every_key_works() {
    let folder = folder();
    assert_keys_work(|| {
        let mut harness = browse(folder.path());
        harness.keys("\n").settle();
        harness
    });
}

#[test]
fn a_paste_is_listed_as_its_file_would_be_and_with_its_notes() {
    let folder = folder();
    let body = |harness: &mut Harness| {
        harness
            .settle()
            .text()
            .split_once('\n')
            .unwrap()
            .1
            .to_owned()
    };
    let from_file = body(browse(folder.path()).keys("\n"));
    assert_eq!(
        body(browse(folder.path()).input(Input::Paste(GAMES.into()))),
        from_file
    );
    let titled = Input::Paste("Our games\nf5d6\nf5f6\n".into());
    assert!(body(browse(folder.path()).input(titled)).contains("Note: line 1"));
}

#[test]
fn a_file_that_was_left_half_read_lists_each_game_once() {
    let folder = folder();
    let file = folder.path().join("many.txt");
    std::fs::write(&file, "f5d6\n".repeat(1200)).unwrap();
    let mut harness = Harness::open(|_| Box::new(Games::new(Source::File(file))));
    harness.wait_for("Game 1").app.leave();
    harness.app.update();
    assert!(harness.settle().text().contains("200 games"));
}

#[test]
fn a_confined_browser_stays_in_its_folder() {
    let folder = folder();
    let mut harness = Harness::open(|env| {
        confine(env, &folder.path().join("older"));
        super::open(env.access().unwrap(), env).unwrap()
    });
    for keys in ["h", "e..\n", "e/\n", "e~\n"] {
        let text = harness.settle().keys(keys).settle().text();
        assert!(text.contains("one.txt") && !text.contains("club"), "{text}");
    }
}

#[test]
fn random_input_breaks_nothing() {
    monkey(100, "/cjk#1", |env| match env.access() {
        Some(access) => {
            std::fs::write(access.path("club.pgn"), GAMES).unwrap();
            super::open(access, env).unwrap()
        }
        None => Box::new(Games::new(Source::Paste(GAMES.into()))),
    });
}
