use proptest::prelude::*;

use super::{notation::*, *};
use crate::{
    game::{Game, Outcome, Record, Score, Side, minimax::Minimax, testing::random_game},
    size::Size,
    stop::Stop,
};

const GREEDY_GAME: &str = "d3c3b3b2b1e3f3a1c4g3h3e2f5a3e1d6c2d2a2c1d7g6d1c5e6f2g2e7e8f4f6h2f1g1h1b4c6c7b8f7g8d8g4h4b5c8b7b6g5h5a6f8g7h7h6a8a4a5h8a7";

fn parse(text: &str) -> Result<Record<Reversi>, String> {
    Record::parse(Reversi::start(Size::square(8)).unwrap(), text).map_err(|error| error.to_string())
}

#[test]
fn greedy_against_greedy_plays_the_known_game() {
    let mut record = parse("start").unwrap();
    while let Some(choice) = record.position().greedy() {
        record.play(choice.mv).unwrap();
    }
    assert_eq!(record.text(), GREEDY_GAME);
    assert_eq!(
        record.position().outcome(),
        Some(Outcome::Win(Side::Second))
    );
    assert_eq!(parse(GREEDY_GAME), Ok(record));
}

#[test]
fn perft_gives_the_published_counts() {
    let start = parse("").unwrap();
    let counts: Vec<_> = (0..=7).map(|depth| start.position().perft(depth)).collect();
    assert_eq!(counts, [1, 4, 12, 56, 244, 1396, 8200, 55092]);
}

#[test]
fn move_lists_are_read_as_people_write_them() {
    for text in [
        "F5D6C3",
        "f5 d6, c3",
        "1. f5 d6 2. c3",
        "1.F5-D6\n2.C3",
        "1) f5 2) d6 3) c3",
    ] {
        assert_eq!(parse(text).unwrap().text(), "f5d6c3", "{text}");
    }
    assert_eq!(
        split_moves("a1passPA--b10 ps"),
        ["a1", "pass", "PA", "--", "b10", "ps"]
    );
}

#[test]
fn a_wrong_move_says_what_is_allowed() {
    assert_eq!(
        parse("f5f5").unwrap_err(),
        "move 2: f5 is taken; the legal moves are d6 f4 f6"
    );
    assert_eq!(
        parse("f5 z9").unwrap_err(),
        "move 2: 'z9' is not a move: squares run from a1 to h8"
    );
    assert!(
        parse("5f")
            .unwrap_err()
            .starts_with("move 1: '5f' is not a move")
    );
    for numbers in ["5,6", "4453", ",,,"] {
        assert!(parse(numbers).unwrap_err().contains("is not a move"));
    }
    assert_eq!(parse(r#"["f5", "d6"]"#).unwrap().text(), "f5d6");
    assert!(
        parse("pass")
            .unwrap_err()
            .starts_with("move 1: black may not pass")
    );
    assert_eq!(
        parse(&format!("{GREEDY_GAME}a1")).unwrap_err(),
        "move 61: the game is already over"
    );
}

#[test]
fn empty_squares_go_to_the_winner() {
    let wipeout = parse("e6f4e3f6g5d6e7f5c5").unwrap();
    assert_eq!(wipeout.position().final_score(), -64);
    assert_eq!(wipeout.position().perft(3), 1);
}

#[test]
fn minimax_is_exact_only_when_it_sees_every_ending() {
    let late = parse(&GREEDY_GAME[..114]).unwrap();
    let score = |ply| {
        Minimax {
            ply,
            alpha_beta: true,
        }
        .choose(late.position(), &Stop::new())
        .unwrap()
        .score
        .unwrap()
    };
    assert!(matches!(score(6), Score::Exact(_)));
    assert!(!score(2).is_exact());
}

proptest! {
    #![proptest_config(crate::game::testing::cases(48))]

    #[test]
    fn games_and_positions_survive_being_written(seed: u64, half in 2..7usize, plies in 0..150usize) {
        let mut record = random_game::<Reversi>(Size::square(2 * half), seed, plies);
        record.pass_if_forced();
        prop_assert_eq!(&Record::parse(record.start().clone(), &record.text()).unwrap(), &record);
        let line = write_obf(record.position());
        prop_assert!(looks_like_obf(&line) && !looks_like_obf(&record.text()));
        prop_assert_eq!(&parse_obf(&line).unwrap(), record.position());
    }

    #[test]
    fn pruning_changes_only_the_node_count(seed: u64, half in 2..5usize, plies in 0..60usize, ply in 1..4u32) {
        crate::game::testing::assert_pruning_is_harmless(random_game::<Reversi>(Size::square(2 * half), seed, plies).position(), ply);
    }

    #[test]
    fn any_text_is_replayed_or_refused_in_one_line(text in "([a-i][0-9]|[-pPasXO ,.;é0-9\n]){0,30}") {
        let message = parse(&text).err().unwrap_or_default() + &parse_obf(&text).err().map(|error| error.to_string()).unwrap_or_default();
        prop_assert!(!message.contains('\n'));
    }
}
