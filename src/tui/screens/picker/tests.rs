use std::path::Path;

use super::{Kind, Picker, Wanted};
use crate::tui::testing::{Harness, assert_keys_work, monkey};

const GAMES: Kind = Kind::Files(&["pgn"]);

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["older", "empty"] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
    }
    for name in ["Club 1.pgn", "club 2.PGN", "club.md", "older/first.pgn"] {
        std::fs::write(folder.path().join(name), "Bring boards.").unwrap();
    }
    folder
}

/// What is chosen shows as a warning.
fn wanted(kind: Kind) -> Wanted {
    Wanted {
        title: "Pick",
        about: "",
        kind,
        open: Box::new(|path, _| {
            Err(format!("Chose {:?}", path.file_name().unwrap_or_default()).into())
        }),
    }
}

fn browse(kind: Kind, folder: &Path) -> Harness {
    let folder = folder.canonicalize().unwrap();
    let mut harness = Harness::open(|env| {
        Box::new(Picker::new(
            wanted(kind),
            env.access().unwrap(),
            folder,
            env,
        ))
    });
    harness.settle();
    harness
}

#[test]
fn only_files_that_can_be_opened_are_listed_until_all_are_asked_for() {
    let folder = folder();
    let mut harness = browse(GAMES, folder.path());
    // The second line holds the temporary folder's name.
    let mut lines: Vec<String> = harness.text().lines().map(String::from).collect();
    lines[1].clear();
    insta::assert_snapshot!(lines.join("\n"));
    assert!(harness.keys("ajjjj").text().contains("▸ club.md"));
    assert!(harness.keys("a").text().contains("▸ older/"));
}

#[test]
fn something_is_chosen_even_in_an_empty_folder_and_on_the_way_back() {
    let folder = folder();
    let mut harness = browse(GAMES, folder.path());
    let text = harness.keys("jj\n").settle().text();
    assert!(text.contains("▸ ../") && text.contains("Nothing here to open"));
    assert!(harness.keys("\n").settle().text().contains("▸ empty/"));
}

#[test]
fn tab_completes_as_far_as_names_agree_and_lists_them() {
    let folder = folder();
    for (keys, shown) in [
        ("ec\t", "Club 1.pgn, club 2.PGN"),
        ("ec\t2\t\n", "Chose \"club 2.PGN\""),
        ("eo\t\t\n", "Chose \"first.pgn\""),
        ("eclub.\t\n", "Chose \"club.md\""),
        ("ex\t", "Nothing there begins like that"),
    ] {
        let text = browse(GAMES, folder.path()).keys(keys).text();
        assert!(text.contains(shown), "{keys:?}\n{text}");
    }
}

#[test]
fn a_folder_is_entered_and_then_chosen() {
    let folder = folder();
    let mut harness = browse(Kind::Folder, folder.path());
    assert!(harness.keys("eclub.md\n").text().contains("folder"));
    let text = harness.keys("\x1beo\t\n").settle().keys("\n").text();
    assert!(text.contains("Chose \"older\"") && text.contains("first.pgn"));
}

#[test]
fn every_key_works_and_any_input_is_survived() {
    let folder = folder();
    assert_keys_work(|| browse(GAMES, folder.path()));
    monkey(60, "e\t/a.", |env| match env.access() {
        Some(access) => super::open(wanted(Kind::Folder), access, env).unwrap(),
        None => Box::new(crate::tui::screens::menu::Menu::new()),
    });
}
