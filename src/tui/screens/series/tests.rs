//! The series screen, key by key.

use super::*;
use crate::tui::{
    ColorDepth, Glyphs, Key, Motion, Options,
    testing::{Harness, assert_keys_work, monkey},
};

fn series() -> Harness {
    with(Options::default())
}

fn with(options: Options) -> Harness {
    let mut harness = Harness::with(
        Options {
            colors: Some(ColorDepth::None),
            ..options
        },
        None,
        |env| open(env).unwrap(),
    );
    harness.settle();
    harness
}

/// The rest of the side panel's line that opens with `label`.
fn value(harness: &mut Harness, label: &str) -> String {
    let text = harness.settle().text();
    let (_, rest) = text
        .split_once(&format!("│ {label}  "))
        .unwrap_or_else(|| panic!("no {label} in\n{text}"));
    rest.lines()
        .next()
        .unwrap()
        .trim_matches([' ', '│', '‹', '›'])
        .to_owned()
}

#[test]
fn each_page() {
    let mut harness = series();
    for view in View::ALL {
        insta::assert_snapshot!(
            view.name().to_lowercase().replace(' ', "_"),
            harness.advance(1700).text()
        );
        harness.press(Key::Tab);
    }
}

#[test]
fn in_ascii_with_a_cursor_on_a_linear_scale() {
    let mut harness = with(Options {
        glyphs: Some(Glyphs::Ascii),
        ..Options::default()
    });
    insta::assert_snapshot!(harness.keys("g]]]").text());
}

#[test]
fn the_sum_follows_what_is_typed_and_nudged() {
    let mut harness = series();
    assert_eq!(value(&mut harness, "n"), "73");
    harness.keys("0,2\nt1e-30\n");
    assert_eq!(value(&mut harness, "n"), "40");
    assert_eq!(value(&mut harness, "true error"), "4.487e-31");
    harness.keys("ljl");
    assert_eq!(
        [value(&mut harness, "x"), value(&mut harness, "threshold")],
        ["0.21", "1e-29"]
    );
}

#[test]
fn a_power_of_ten_a_relative_error_and_a_number_of_terms_can_be_typed() {
    let mut harness = series();
    harness.keys("0.9\nt10^(-10)\njjjeerror\n");
    assert_eq!(value(&mut harness, "n"), "164");
    // The logarithm is below 1, so the relative error is the larger.
    assert_eq!(value(harness.keys("erelative\n"), "n"), "168");
    assert!(value(harness.keys("x0.4\nf10\n"), "sum").starts_with("0.33646944516"));
    assert_eq!(value(harness.keys("jl"), "n"), "11");
    assert!(harness.keys("f0\n").text().contains("from 1 to"));
    assert_eq!(value(harness.keys("\x1bt1e-3\n"), "terms"), "auto");
}

#[test]
fn only_the_right_digits_are_green() {
    let mut harness = Harness::with(Options::default(), None, |env| open(env).unwrap());
    let (frame, good) = (harness.settle().frame(), harness.app.env.theme.good);
    let green = frame.content.iter().filter(|cell| cell.fg == good);
    assert_eq!(
        green.map(|cell| cell.symbol()).collect::<String>(),
        "0.58778666"
    );
}

#[test]
fn a_phone_shows_the_formula_the_settings_and_the_sum() {
    insta::assert_snapshot!(series().resize(45, 30).keys("\t\t").advance(1700).text());
}

#[test]
fn each_page_has_a_line_and_a_picture_in_the_menu() {
    let mut harness = Harness::open(|env| {
        crate::tui::screens::menu::open_topic("Series", "", entries, env).unwrap()
    });
    for view in View::ALL {
        assert!(harness.text().contains(if view == View::Table {
            "partial sum"
        } else {
            "x²/2"
        }));
        assert!(harness.keys("\n").text().contains(view.name()));
        harness.keys("\x1bj");
    }
}

#[test]
fn a_bad_value_is_refused_and_a_diverging_one_explained() {
    let mut harness = series();
    assert!(harness.keys("x-1\n").text().contains("only for x > -1"));
    assert_eq!(value(harness.keys("\x1b"), "x"), "0.8");
    assert!(harness.keys("4\n").settle().text().contains("diverges"));
    assert!(value(harness.keys("m"), "n").parse::<u32>().unwrap() < 15);
}

#[test]
fn curves_come_and_go_and_one_key_shows_the_printed_range() {
    let mut harness = series();
    assert!(
        harness
            .keys("da0.9\n")
            .settle()
            .text()
            .contains("▲ x = 0.9")
    );
    assert_eq!(value(harness.keys("\tz"), "x range"), "0.01:0.09");
    assert!(harness.press(Key::End).text().contains("n = 5: 8.857e-8"));
}

#[test]
fn the_race_ends_and_then_nothing_moves() {
    let mut harness = Harness::open(|env| tour_stop(env).unwrap());
    assert!(harness.settle().app.wake_at().is_some());
    assert_eq!(harness.advance(21_000).app.wake_at(), None);

    let mut calm = with(Options {
        motion: Some(Motion::Less),
        ..Options::default()
    });
    assert_eq!(calm.keys("\t\t").settle().app.wake_at(), None);
    assert!(calm.text().contains("73 ✓"));
}

#[test]
fn the_table_reaches_the_last_of_millions_of_rows() {
    let mut harness = series();
    harness
        .keys("0.999999\nt1e-15\n")
        .press(Key::BackTab)
        .settle()
        .press(Key::End);
    assert!(harness.settle().text().contains(" 17841717 "));
}

#[test]
fn a_figure_is_saved_but_not_over_a_file_unasked_nor_by_a_guest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figure.csv");
    let keys = format!("s{}\n", path.display());
    std::fs::write(&path, "mine").unwrap();
    assert!(
        !with(Options {
            guest: true,
            ..Options::default()
        })
        .keys("s")
        .text()
        .contains("Save")
    );

    let mut harness = series();
    assert!(harness.keys(&keys).settle().text().contains("exists"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "mine");
    assert!(harness.keys("\n").settle().text().contains("Saved"));
    assert!(
        std::fs::read_to_string(&path)
            .unwrap()
            .starts_with("n,x = 0.2,")
    );
}

#[test]
fn every_key_works_on_a_chart_an_animation_and_the_table() {
    for view in [View::Terms, View::Race, View::Table] {
        assert_keys_work(|| {
            let mut harness = Harness::open(|env| Box::new(SeriesScreen::new(view, env)));
            harness.settle();
            harness
        });
    }
}

/// Left to run, these sums would take many minutes, and `settle` waits for every thread.
#[test]
fn work_ends_when_the_screen_is_closed_or_the_question_changes() {
    let slow = "t1e-1000\nx1e5\nmm\t\t";
    let mut closed = series();
    assert!(closed.keys(slow).text().contains("working"));
    assert!(closed.keys("\x1b").settle().text().contains("Menu"));

    let mut changed = series();
    changed
        .keys(slow)
        .keys("x0.8\nt1e-9\nmm")
        .press(Key::BackTab);
    assert_eq!(value(&mut changed, "n"), "73");
}

#[test]
fn random_input_breaks_nothing() {
    monkey(250, "\t\t\tgzadmtx[]  r0.19-", |env| open(env).unwrap());
}
