use super::*;
use crate::{
    packing::sequence::parse_pieces,
    tui::{
        Key, Options, Screen,
        testing::{Harness, assert_keys_work, monkey},
    },
};

fn screen(mode: Mode, size: &str, pieces: &str, env: &Env) -> Box<dyn Screen> {
    let size: Size = size.parse().unwrap();
    let board = Board::new(size.rows, size.cols).unwrap();
    let setup = Setup {
        board,
        pieces: parse_pieces(pieces).ok(),
        strategy: Strategy::Classic,
        preview: Preview(1),
    };
    mode.open(setup, 1, Pace::default(), env).unwrap()
}

fn harness(mode: Mode, size: &str, pieces: &str) -> Harness {
    let mut harness = Harness::open(|env| screen(mode, size, pieces, env));
    harness.settle();
    harness
}

fn assert_shows(harness: &Harness, text: &str) {
    assert!(
        harness.text().contains(text),
        "{text:?} is not in\n{}",
        harness.text()
    );
}

#[test]
fn the_form_starts_a_run_on_its_defaults_and_refuses_wrong_values() {
    let mut harness = Harness::open(|env| open(env).unwrap());
    insta::assert_snapshot!("form", harness.text());
    assert_shows(harness.keys("\n").settle(), "Packing · 20x10 · best");
    assert_shows(
        harness.keys("\x1bj2000\n\n"),
        "sizes go from 1x1 to 1000x1000",
    );
}

#[test]
fn a_guest_can_name_no_file() {
    let guest = Options {
        guest: true,
        ..Options::default()
    };
    let mut harness = Harness::with(guest, None, |env| open(env).unwrap());
    assert!(!harness.text().contains("Board"));
    assert!(
        !harness
            .keys("\n")
            .settle()
            .keys("s")
            .text()
            .contains("Save")
    );
}

#[test]
fn a_run_is_watched_explained_and_then_stands_still() {
    let mut harness = harness(Mode::Watch, "20x10", "");
    insta::assert_snapshot!("watch", harness.advance(25 * 350).text());
    insta::assert_snapshot!("why", harness.keys("\t").text());
    insta::assert_snapshot!("watch_end", harness.keys("\t ").advance(20_000).text());
    assert_eq!(harness.app.wake_at(), None);
    assert_shows(harness.keys("rll"), "Piece 2: T");
}

#[test]
fn a_click_on_a_piece_asks_why() {
    let mut harness = harness(Mode::Watch, "4x4", "OOOO");
    harness.press(Key::End).click(30, 18);
    assert_shows(&harness, "Why row 3, column 3");
}

#[test]
fn a_large_board_zooms_out_and_in() {
    let mut harness = harness(Mode::Watch, "100x100", "");
    assert_shows(harness.advance(350), "Piece 9:");
    assert!(!harness.text().contains("rows "));
    assert_shows(harness.keys("z"), "rows 81-100");
}

#[test]
fn the_board_is_saved_and_a_file_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    std::fs::write(&path, "precious").unwrap();
    let mut harness = harness(Mode::Watch, "2x3", "O");
    harness
        .press(Key::End)
        .keys(&format!("s{}\n", path.display()))
        .settle();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    harness.keys("\n").settle();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), ".OO\n.OO\n");
}

#[test]
fn each_race_is_counted_once() {
    let mut harness = harness(Mode::Race, "20x10", "");
    harness.press(Key::End).keys("hln").settle().press(Key::End);
    assert_shows(&harness, "Fills in 2 races");
    insta::assert_snapshot!("race", harness.text());
    assert_shows(
        self::harness(Mode::Race, "3x3", "").keys("m").settle(),
        "Fills in 100 races",
    );
}

#[test]
fn the_solver_is_played_to_its_proof_and_back() {
    let mut harness = harness(Mode::Solver, "4x6", "T6");
    insta::assert_snapshot!("solver", harness.advance(7 * 250).text());
    assert_shows(harness.keys("\n"), "tried every way");
    assert_shows(&harness, "20 of 24 cells");
    assert_shows(harness.press(Key::Home), "0 of 24 cells");
}

#[test]
fn a_game_by_hand_ends_beside_the_strategies() {
    let mut harness = harness(Mode::Play, "4x4", "OIOO");
    insta::assert_snapshot!("play", harness.keys("jl\n").text());
    assert_shows(harness.keys("j\n"), "It does not fit there.");
    assert_shows(harness.keys("\x1b"), "Give up this board?");
    insta::assert_snapshot!("play_end", harness.keys("nk\n").text());
    assert_shows(harness.keys("rU"), "4 of 16 cells");
}

#[test]
fn hints_solve_a_puzzle_or_say_that_it_has_gone_wrong() {
    let mut harness = harness(Mode::Puzzle, "6x6", "");
    insta::assert_snapshot!("puzzle", harness.text());
    for _ in 0..9 {
        harness.keys("i").settle().keys("\n");
    }
    assert_shows(&harness, "You placed 9 pieces.");
    assert_shows(
        self::harness(Mode::Puzzle, "4x4", "O4")
            .keys("l\ni")
            .settle(),
        "It cannot be solved from here.",
    );
}

#[test]
fn the_mouse_alone_places_a_piece() {
    let mut harness = harness(Mode::Puzzle, "4x4", "O2I2");
    harness.click(30, 18).click(30, 18);
    assert_shows(&harness, "4 of 16 cells");
}

#[test]
fn a_board_of_one_cell_is_over_at_once() {
    for mode in [Mode::Watch, Mode::Race, Mode::Solver] {
        assert_shows(
            harness(mode, "1x1", "").keys("\tlhz").press(Key::End),
            if mode == Mode::Race {
                "1 gap"
            } else {
                "0 of 1 cell"
            },
        );
    }
}

#[test]
fn the_menu_picture_fits_any_area() {
    let harness = Harness::open(|env| open(env).unwrap());
    for (width, height) in [(0, 0), (1, 9), (5, 3), (7, 5), (44, 16), (100, 40)] {
        let mut buf = Buffer::empty(Rect::new(0, 0, width, height));
        picture(buf.area, &mut buf, &harness.app.env);
        assert!(width < 7 || buf.content.iter().any(|cell| cell.symbol() == "╭"));
    }
}

#[test]
fn every_key_works() {
    assert_keys_work(|| Harness::open(|env| open(env).unwrap()));
    for (mode, size, pieces, keys) in [
        (Mode::Watch, "4x4", "TLOO", "l"),
        (Mode::Watch, "4x4", "TLOO", "l\t"),
        (Mode::Race, "3x3", "", "l"),
        (Mode::Solver, "4x4", "O4", "l"),
        (Mode::Play, "6x6", "OTOO", "\n"),
        (Mode::Puzzle, "6x6", "I2JLOSTZ", "\n"),
    ] {
        assert_keys_work(|| {
            let mut harness = harness(mode, size, pieces);
            harness.keys(keys);
            harness
        });
    }
}

#[test]
fn a_partly_packed_board_is_given_up_only_on_a_yes() {
    let mut harness = harness(Mode::Play, "4x4", "OOOO");
    assert_shows(harness.keys("\n\x1b\x1b"), "4 of 16 cells");
    assert_shows(harness.keys("ny").settle(), "0 of 16 cells");
    assert_shows(harness.keys("\n\x1by"), "Menu");
}

#[test]
fn every_screen_survives_a_monkey() {
    monkey(100, "jkl e", |env| open(env).unwrap());
    for mode in [
        Mode::Watch,
        Mode::Race,
        Mode::Solver,
        Mode::Play,
        Mode::Puzzle,
    ] {
        for size in ["1x4", "5x7", "3x70"] {
            monkey(40, "\t lzijuU", |env| screen(mode, size, "", env));
        }
    }
}
