use insta::assert_snapshot;

use super::{menu::Menu, *};
use crate::{
    connect4::Connect4,
    reversi::Reversi,
    store::Folders,
    tui::{
        Env, Input, Options, Screen,
        testing::{Harness, assert_keys_work, monkey},
    },
};

fn menu(_: &mut Env) -> Box<dyn Screen> {
    Box::new(Menu::new())
}

#[test]
fn the_menu() {
    assert_snapshot!(
        Harness::open(menu)
            .text()
            .replace(env!("CARGO_PKG_VERSION"), "x.y.z")
    );
}

#[test]
fn a_games_form() {
    assert_snapshot!(Harness::open(menu).keys("j\nj\nj").text());
}

#[test]
fn the_help() {
    assert_snapshot!(Harness::open(menu).keys("\n\n?").text());
}

#[test]
fn the_settings() {
    assert_snapshot!(Harness::open(|env| settings::open(env).unwrap()).text());
}

#[test]
fn enter_twice_starts_a_game_that_escape_does_not_lose() {
    let mut harness = Harness::open(menu);
    assert!(harness.keys("\n\n").text().contains("Your move, as Black"));
    assert!(
        harness
            .keys("tf5\n\x1b\x1b")
            .settle()
            .text()
            .contains("▸ Continue Reversi")
    );
    assert!(harness.keys("\n").text().contains(" f5 "));
}

#[test]
fn a_wrong_value_in_a_form_says_what_is_allowed() {
    assert!(
        Harness::open(menu)
            .keys("\nj\nkk7\n\n")
            .text()
            .contains("even size from 4 to 26")
    );
}

#[test]
fn in_a_text_field_every_character_is_text() {
    let mut harness = Harness::open(menu);
    assert!(harness.keys("\nj\neq?hjkl").text().contains("q?hjkl") && !harness.app.is_done());
}

#[test]
fn settings_and_forms_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders {
        config: home.path().into(),
        data: home.path().into(),
    };
    let open = || Harness::with(Options::default(), Some(&folders), menu);
    let dark = open().app.env.theme.background;
    open().keys("k\nl\x1bj\nj\nkk10\n\n");
    let mut again = open();
    assert_ne!(again.app.env.theme.background, dark);
    assert!(again.keys("\n\n").text().contains("Reversi 10x10"));
}

#[test]
fn play_goes_on_with_a_warning_when_nothing_can_be_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let folders = Folders {
        config: file.path().into(),
        data: file.path().into(),
    };
    let mut harness = Harness::with(Options::default(), Some(&folders), menu);
    assert!(
        harness
            .keys("j\n\n4")
            .settle()
            .text()
            .contains("This game is not being saved")
    );
    assert!(harness.keys("l").text().contains("! not saved"));
}

#[test]
fn every_window_size_is_survived_and_one_too_small_says_so() {
    let mut harness = Harness::open(|env| lobby::open::<Reversi>(env).unwrap());
    for keys in ["", "j\n", "\n", "?"] {
        harness.keys(keys);
        for (width, height) in (1..46).flat_map(|width| (1..17).map(move |height| (width, height)))
        {
            assert_eq!(
                harness.resize(width, height).text().lines().count(),
                usize::from(height)
            );
        }
    }
    assert!(harness.resize(20, 5).text().contains("Too small"));
}

#[test]
fn every_key_of_the_menu_and_the_settings_works() {
    assert_keys_work(|| Harness::open(menu));
    assert_keys_work(|| Harness::open(|env| settings::open(env).unwrap()));
}

#[test]
fn every_key_of_a_games_form_works_on_a_choice_a_typed_value_and_plain_text() {
    for keys in ["", "j\n", "jjj\n"] {
        assert_keys_work(|| {
            let mut harness = Harness::open(|env| lobby::open::<Connect4>(env).unwrap());
            harness.resize(44, 16).keys(keys);
            harness
        });
    }
}

#[test]
fn a_paste_on_a_games_form_is_reviewed() {
    let mut harness = Harness::open(|env| lobby::open::<Connect4>(env).unwrap());
    let text = harness.input(Input::Paste("4453\n".into())).text();
    assert!(text.contains("Moves") && text.contains("4453"), "{text}");
}

#[test]
fn a_pasted_board_keeps_its_lines_and_its_notes_are_told() {
    let mut harness = Harness::open(|env| lobby::open::<Reversi>(env).unwrap());
    harness.input(Input::Paste("-1 1 0\n-1 1 -1\n-1 -1 0\n".into()));
    let text = harness.keys("\n").text();
    assert!(
        text.contains("analysis") && text.contains("names no side"),
        "{text}"
    );
}

#[test]
fn the_review_forms_picture_has_the_chosen_size() {
    let has_ten_columns = |keys: &str| {
        let text = Harness::open(menu).keys(keys).text();
        text.contains(&"───┬".repeat(9))
    };
    assert!(!has_ten_columns("\njjjj\n") && has_ten_columns("\njjjj\njl"));
}

#[test]
fn a_games_list_fits_a_phone_with_its_way_back() {
    for keys in ["\n", "j\n"] {
        let mut harness = Harness::open(menu);
        harness.resize(45, 30).keys(keys);
        assert_eq!(harness.text().matches("Esc back").count(), 1);
        assert!(harness.text().contains("Alpha-beta, step by step"));
    }
    assert_snapshot!(Harness::open(menu).resize(45, 30).keys("j\n").text());
}

#[test]
fn every_entry_draws_its_picture_in_a_window_of_any_size() {
    for (width, height) in [(30, 12), (45, 30), (66, 14), (80, 24), (200, 55)] {
        for topic in ["", "\n", "j\n"] {
            let mut harness = Harness::with(Options::default(), None, menu);
            harness.resize(width, height).keys(topic);
            for _ in 0..12 {
                assert_eq!(harness.keys("j").text().matches(" ▸ ").count(), 1);
            }
        }
    }
}

#[test]
fn a_guest_is_offered_the_editor_but_no_files() {
    let list = Harness::guest(menu).keys("\n").text();
    assert!(list.contains("Edit a position") && !list.contains("Open a game file"));
    assert!(
        Harness::open(menu)
            .keys("\n")
            .text()
            .contains("Open a game file")
    );
}

#[test]
fn the_clock_is_checked_used_and_remembered() {
    let mut harness = Harness::open(menu);
    assert!(
        harness
            .keys("\nj\njjesoon\n\n")
            .text()
            .contains("is not a clock")
    );
    assert!(harness.keys("7+2\n\n").text().contains("7:00"));
    assert!(harness.keys("\x1b\x1b").text().contains("Set up a game"));
    assert!(harness.keys("k").text().contains("7+2"));
}

#[test]
fn any_input_is_survived() {
    monkey(300, "jjk\n\nle", menu);
}
