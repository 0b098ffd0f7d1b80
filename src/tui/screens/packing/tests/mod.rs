use ratatui::prelude::{Buffer, Color, Rect};

use super::*;
use crate::{
    packing::sequence::parse_pieces,
    tui::{
        ColorDepth, Glyphs, Input, Key, Options, Screen,
        testing::{Harness, assert_keys_work, monkey},
    },
};

mod by_hand;

fn screen(mode: Mode, size: &str, pieces: &str, env: &Env) -> Box<dyn Screen> {
    let size: Size = size.parse().unwrap();
    let board = Board::new(size.rows, size.cols).unwrap();
    let setup = Setup {
        pieces: parse_pieces(pieces).ok(),
        preview: Preview(1),
        ..Setup::new(board, Strategy::Classic)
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
    insta::assert_snapshot!("form", harness.keys("\n").text());
    assert_shows(harness.keys("\n").settle(), "Packing · 20x10 · best");
    assert_shows(
        harness.keys("\x1b2000\n\n"),
        "sizes go from 1x1 to 1000x1000",
    );
}

#[test]
fn a_guest_can_name_no_file() {
    let guest = Options {
        guest: true,
        ..Options::default()
    };
    let mut harness = Harness::with(guest, None, |env| form::open(Mode::Watch, env).unwrap());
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
    insta::assert_snapshot!("watch", harness.advance(25 * 350 + 200).text());
    insta::assert_snapshot!("why", harness.keys("\t").settle().text());
    insta::assert_snapshot!("watch_end", harness.keys("\t ").advance(20_000).text());
    assert_eq!(harness.app.wake_at(), None);
    assert_shows(harness.keys("rll"), "Piece 2: T");
}

#[test]
fn a_click_on_a_piece_asks_why() {
    let mut harness = harness(Mode::Watch, "4x4", "OOOO");
    harness.press(Key::End).click(30, 18);
    assert_shows(harness.settle(), "Why row 3, col 3");
}

#[test]
fn one_key_asks_the_other_strategy_and_its_numbers_stand_apart() {
    let mut harness = harness(Mode::Watch, "20x10", "");
    assert_shows(
        harness.keys(&"l".repeat(25)).keys("\t").settle(),
        "Why classic chose",
    );
    insta::assert_snapshot!("why_best", harness.keys("b").text());
    for line in harness.text().lines().skip(2).take(20) {
        let map: Vec<char> = line.chars().take(22).collect();
        assert!(
            map.windows(2)
                .all(|pair| !pair.iter().all(char::is_ascii_digit)),
            "{line}"
        );
    }
    assert_shows(harness.keys("\tb").settle(), "20x10 · best");
    assert_shows(&harness, "Piece 25: J");
}

#[test]
fn the_lit_cells_are_as_many_as_the_fill_score() {
    let mut harness = harness(Mode::Watch, "8x8", "");
    let setup = Setup::new(Board::new(8, 8).unwrap(), Strategy::Classic);
    harness.keys("\t").settle();
    for step in setup.run(1).steps {
        let text = harness.text();
        let on_map = |line: &str| line.chars().take(35).filter(|&c| c == '●').count();
        assert_eq!(
            text.lines().map(on_map).sum::<usize>(),
            usize::from(step.score),
            "{text}"
        );
        harness.keys("l").settle();
    }
}

#[test]
fn a_piece_lands_and_then_a_paused_screen_is_still() {
    let mut harness = harness(Mode::Watch, "4x4", "OO");
    assert_shows(harness.keys("l"), "░░░░");
    assert!(!harness.advance(200).text().contains('░'));
    assert_eq!(harness.app.wake_at(), None);
}

#[test]
fn the_seven_pieces_have_seven_colours_at_every_depth() {
    for (colors, glyphs) in [
        (ColorDepth::Basic, Glyphs::Unicode),
        (ColorDepth::Basic, Glyphs::Ascii),
        (ColorDepth::Indexed, Glyphs::Ascii),
    ] {
        let options = Options {
            colors: Some(colors),
            glyphs: Some(glyphs),
            ..Options::default()
        };
        let mut harness = Harness::with(options, None, |env| {
            screen(Mode::Watch, "20x10", "IJLOSTZ", env)
        });
        let frame = harness.settle().press(Key::End).frame();
        let cells = Rect::new(1, 2, 20, 20).positions().map(|at| &frame[at]);
        let mut spaces: Vec<Color> = cells
            .filter(|cell| cell.symbol() == " ")
            .map(|cell| cell.bg)
            .collect();
        assert_eq!(spaces.len(), 7 * 8);
        spaces.sort_by_key(Color::to_string);
        spaces.dedup();
        assert_eq!(spaces.len(), 7, "{spaces:?}");
    }
}

#[test]
fn every_screen_is_whole_on_a_phone() {
    let shots = [
        (Mode::Watch, "20x10", "llllllllllll"),
        (Mode::Watch, "20x10", "llllllllllll\t"),
        (Mode::Race, "20x10", "llllllllllll"),
        (Mode::Solver, "8x8", "lllll"),
        (Mode::Play, "10x10", "\n\n"),
        (Mode::Puzzle, "6x6", "\n\n"),
    ]
    .map(|(mode, size, keys)| {
        harness(mode, size, "")
            .resize(45, 30)
            .keys(keys)
            .advance(200)
            .text()
    });
    insta::assert_snapshot!("phone", shots.join("\n"));
}

#[test]
fn every_screen_and_form_takes_a_pasted_board() {
    let paste = |text: &str| Input::Paste(text.into());
    for mode in [
        Mode::Watch,
        Mode::Race,
        Mode::Solver,
        Mode::Play,
        Mode::Puzzle,
    ] {
        let on_form = Harness::guest(|env| form::open(mode, env).unwrap());
        for mut harness in [self::harness(mode, "4x4", ""), on_form] {
            assert_shows(
                harness.input(paste("....\n..?.\n....")),
                "the paste, line 2",
            );
            harness
                .input(paste("My own board\r\n#....\r\n.....\r\n....#\r\n"))
                .settle();
            assert_shows(&harness, "· 3x5");
            assert_shows(&harness, "My own board");
        }
    }
}

#[test]
fn each_stop_of_the_tour_ends_within_half_a_minute() {
    for (lap, stop) in [
        (1, TourStop::Watch),
        (1, TourStop::Race),
        (0, TourStop::Solver),
        (1, TourStop::Solver),
        (2, TourStop::Solver),
    ] {
        let mut harness = Harness::open(|env| tour_stop(stop, lap, env).unwrap());
        assert!(!harness.advance(1000).text().contains("0 races"));
        assert!(harness.app.wake_at().is_some(), "{stop:?}");
        assert_eq!(harness.advance(29_000).app.wake_at(), None, "{stop:?}");
    }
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
    insta::assert_snapshot!("solver", harness.advance(7 * 300).text());
    assert_shows(harness.keys("\n"), "tried every way");
    assert_shows(&harness, "20 of 24 cells");
    assert_shows(harness.press(Key::Home), "0 of 24 cells");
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
        for picture in [pictures::race, pictures::trophy, pictures::play, picture] {
            picture(buf.area, &mut buf, &harness.app.env);
        }
        assert!(width < 7 || buf.content.iter().any(|cell| cell.symbol() == "╭"));
    }
}

#[test]
fn every_key_works() {
    assert_keys_work(|| Harness::open(|env| form::open(Mode::Watch, env).unwrap()));
    assert_keys_work(|| Harness::open(|env| scores::open(env).unwrap()));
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
            harness.keys(keys).settle();
            harness
        });
    }
}

#[test]
fn every_screen_survives_a_monkey() {
    monkey(60, "jkl e", |env| form::open(Mode::Play, env).unwrap());
    monkey(40, "jk", |env| scores::open(env).unwrap());
    for mode in [
        Mode::Watch,
        Mode::Race,
        Mode::Solver,
        Mode::Play,
        Mode::Puzzle,
    ] {
        for size in ["1x4", "5x7", "3x70"] {
            monkey(40, "\t lbzijuU", |env| screen(mode, size, "", env));
        }
    }
}
