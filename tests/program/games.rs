//! The printing commands of the two games' rules.

use serde_json::json;

use crate::support::{run, run_with};

const BOARD: &str = "-1 1 0\n-1 1 -1\n-1 -1 0\n";

#[test]
fn place_reverses_along_each_closed_line() {
    let answer = run_with(
        "reversi place --board - --row 1 --col 1 --color black --json",
        BOARD,
    )
    .json();
    assert_eq!(
        answer["board"],
        json!([[0, 0, 0], [-1, 0, -1], [-1, -1, 0]])
    );
    assert_eq!(answer["reversed"], 2);
    assert_eq!(
        answer["by_direction"][7],
        json!({ "dr": 1, "dc": 1, "reversed": 1 })
    );
}

#[test]
fn an_illegal_square_leaves_the_board_as_it_was() {
    let answer = run_with(
        "reversi place --board - --row 1 --col 2 --color 0 --json",
        BOARD,
    )
    .json();
    assert_eq!(
        answer["board"],
        json!([[-1, 1, 0], [-1, 1, -1], [-1, -1, 0]])
    );
    assert_eq!(answer["reversed"], 0);
}

#[test]
fn best_gives_a_square_or_a_pass() {
    let answer = run("reversi best --player greedy --json").json();
    assert_eq!(
        (&answer["move"], &answer["row"], &answer["col"]),
        (&json!("d3"), &json!(3), &json!(4))
    );
    let answer = run_with(
        "reversi best --board - --color white --player greedy --json",
        BOARD,
    )
    .json();
    assert_eq!(
        (&answer["move"], &answer["row"], &answer["col"]),
        (&json!("pass"), &json!(0), &json!(0))
    );
}

#[test]
fn perft_counts_passes_and_finished_games() {
    assert_eq!(run("reversi perft 9 --json").json()["nodes"], 3_005_288);
}

#[test]
fn minimax_counts_every_position_entered() {
    let answer = run("connect4 best --player minimax:ply=4,alphabeta=off --json").json();
    assert_eq!(
        (&answer["nodes"], &answer["exact"]),
        (&json!(2801), &json!(false))
    );
}

#[test]
fn show_names_the_winner() {
    for (arguments, winner) in [
        ("1212121", json!("x")),
        ("12121232", json!("o")),
        ("12 --size 1x2", json!("tie")),
        ("", json!(null)),
    ] {
        assert_eq!(
            run(&format!("connect4 show {arguments} --json")).json()["winner"],
            winner
        );
    }
}

#[test]
fn a_seed_repeats_random_moves_in_every_release() {
    let moves: Vec<_> = (1..=6)
        .map(|seed| {
            run(&format!(
                "connect4 best --player random --seed {seed} --json"
            ))
            .json()["move"]
                .to_string()
        })
        .collect();
    assert_eq!(moves.concat(), "375153");
}

#[test]
fn a_wrong_value_gets_one_line_that_says_what_is_allowed() {
    for (line, allowed) in [
        ("reversi perft 3 --size 7", "even size from 4 to 26"),
        ("reversi perft -1", "from 0 to 64"),
        ("reversi best a1 --player greedy", "c4 d3 e6 f5"),
        ("connect4 show 8", "from 1 to 7"),
        ("connect4 show --size 33x3", "1x1 to 32x32"),
        ("connect4 show --size big", "ROWSxCOLS"),
        ("connect4 best --player clever", "random, greedy"),
        ("connect4 best --player human", "computer player"),
        (
            "reversi place --board missing.txt --row 1 --col 1 --color 0",
            "missing.txt: ",
        ),
    ] {
        assert!(run(line).refusal().contains(allowed), "{line}");
    }
    assert_eq!(run("connect4 best").status, 2);
}

#[test]
fn completions_and_the_man_page_cover_nested_commands() {
    assert!(run("completions bash").stdout.contains("--resume"));
    assert!(run("man").stdout.contains(".SS plyground reversi perft"));
}
