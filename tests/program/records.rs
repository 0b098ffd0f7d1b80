//! `reversi convert`.

use serde_json::json;

use crate::support::{run, run_with};

#[test]
fn a_game_has_its_moves_and_the_disks_on_the_board() {
    let game = run_with("reversi convert --json", "D3 C3 B3 D2 E1 D6 D7 E3 F4\r\n").json();
    let expected = json!({
        "line": 1, "game": 1, "moves": "d3c3b3d2e1d6d7e3f4", "black_disks": 13, "white_disks": 0,
        "size": 8, "finished": true, "result": "64-0",
    });
    assert_eq!(game, expected);
}

#[test]
fn a_start_position_survives_every_format() {
    let mut text = "(;GM[2]SZ[4]PB[Ann]AB[aa]PL[W];W[ca])".to_owned();
    for (format, expected) in [
        (
            "ggf",
            "(;GM[Othello]PB[Ann]TY[4]RE[?]BO[4 *--- -O*- -*O- ---- O]W[c1];)\n",
        ),
        (
            "pgn",
            "[Black \"Ann\"]\n[White \"?\"]\n[Result \"*\"]\n[SetUp \"1\"]\n[FEN \"4/1pP1/1Pp1/p3 w - - 0 1\"]\n\n1... c1 *\n\n",
        ),
        ("moves", "X----OX--XO----- O c1\n"),
    ] {
        text = run_with(&format!("reversi convert --to {format}"), text).stdout;
        assert!(text.ends_with(expected), "{text}");
    }
    assert_eq!(
        run_with("reversi convert --json", text).json()["start"],
        "X----OX--XO----- O"
    );
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_converted() {
    let run = run_with("reversi convert --json", "f5d6\nf5f5\n\ne6\n");
    assert!(
        run.refusal()
            .contains("line 2: game 2: move 2: f5 is taken")
    );
    assert_eq!(
        run.lines()
            .iter()
            .map(|game| &game["line"])
            .collect::<Vec<_>>(),
        [1, 4]
    );
}

#[test]
fn a_title_is_passed_over_but_not_in_silence() {
    let run = run_with("reversi convert --size 6 --json", "Club night\ne4\n");
    assert_eq!(run.json()["size"], 6);
    assert!(run.stderr.contains("line 1: took 'Club night' for a title"));
}

#[test]
fn a_wrong_file_or_format_is_named() {
    assert!(
        run("reversi convert no-such.ggf")
            .refusal()
            .contains("no-such.ggf")
    );
    assert!(
        run("reversi convert --to sgf")
            .refusal()
            .contains("moves, ggf or pgn")
    );
}
