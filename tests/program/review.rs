//! `review`, held against `solve` and against minimax to the end.

use serde_json::Value;

use crate::support::{run, run_with};

#[test]
fn connect4_scores_each_move_and_the_best_as_solve_does() {
    let moves = "332211";
    let verdicts = run(&format!("connect4 review {moves} --size 4x5 --json")).lines();
    let prefixes: String = (1..=6).map(|end| format!("{}\n", &moves[..end])).collect();
    let solved = run_with(
        "connect4 solve --size 4x5 --json",
        format!("start\n{prefixes}"),
    )
    .lines();
    let score = |place: usize| solved[place]["score"].as_i64().unwrap();
    assert_eq!(verdicts.len(), 6);
    for (place, verdict) in verdicts.iter().enumerate() {
        assert_eq!(verdict["move"].to_string(), moves[place..=place]);
        assert_eq!(verdict["best_score"], score(place));
        assert_eq!(verdict["score"], -score(place + 1));
    }
    assert!(verdicts.iter().any(|verdict| verdict["loss"] != 0));
}

#[test]
fn connect4_reads_the_files_that_solve_reads() {
    let file = "\u{feff}Moves,Score\r\n\r\n332,1\r\n39\r\n1 -2\r\n";
    let reviewed = run_with("connect4 review --size 4x5 --json", file);
    let lines: Vec<Value> = reviewed
        .lines()
        .iter()
        .map(|verdict| verdict["line"].clone())
        .collect();
    assert_eq!(lines, [3, 3, 3, 5]);
    assert_eq!(reviewed.status, 1);
    assert!(
        reviewed
            .stderr
            .contains("line 1: took 'Moves,Score' for a title")
    );
    assert!(reviewed.stderr.contains("line 4: move 2"));
}

#[test]
fn reversi_losses_add_up_to_the_result() {
    let mut moves = String::new();
    loop {
        let best = run(&format!(
            "reversi best '{moves}' --size 4 --player greedy --json"
        ))
        .json();
        if best["row"] == 0 {
            break;
        }
        moves += best["move"].as_str().unwrap();
    }
    let verdicts = run(&format!("reversi review {moves} --size 4 --json")).lines();
    let for_black = |verdict: &Value, field: &str| {
        verdict[field].as_i64().unwrap() * if verdict["side"] == "black" { 1 } else { -1 }
    };
    let lost: i64 = verdicts
        .iter()
        .map(|verdict| for_black(verdict, "loss"))
        .sum();
    assert!(verdicts.iter().all(|verdict| verdict["exact"] == true));
    // Perfect play on 4x4 ends 3 to 11, with two empty squares for the winner.
    assert_eq!(verdicts[0]["best_score"], -10);
    assert_eq!(for_black(verdicts.last().unwrap(), "score"), -10 - lost);
    assert!(verdicts.iter().any(|verdict| verdict["loss"] != 0));
}

#[test]
fn a_first_move_loses_nothing_to_its_mirror_image() {
    for first in ["f5", "d3", "c4", "e6"] {
        let verdict = run(&format!("reversi review {first} --move-time 20 --json")).json();
        assert_eq!(
            (&verdict["best"], &verdict["loss"]),
            (&first.into(), &0.into())
        );
    }
}

#[test]
fn a_coin_under_the_opponents_cell_is_explained() {
    let verdicts = run("connect4 review 223374745 --move-time 5 --json").lines();
    let remark = verdicts[8]["remarks"][0].as_str().unwrap();
    assert!(remark.contains("lets Yellow win in column 5"), "{remark}");
}

#[test]
fn an_opening_is_named_and_its_next_moves_are_counted() {
    let named = run("reversi opening c4e3f6e6f5 --json").json();
    assert_eq!(named["name"], "Tiger");
    let moves = named["next"]
        .as_array()
        .unwrap()
        .iter()
        .map(|next| next["move"].as_str().unwrap());
    assert_eq!(moves.collect::<Vec<_>>(), ["c5", "g6"]);
    assert_eq!(run("reversi opening --json").json()["name"], Value::Null);

    let game = |result, moves| format!("[Result \"{result}\"]\n{moves}\n\n");
    let games = [
        game("1-0", "f5 d6 c3 d3 c4 f4"),
        game("0-1", "f5 d6 c4 d3 c3 f4"),
        game("0-1", "c4 e3 f6 e6 f5 c5"),
        game("1-0", "f5 f6"),
    ];
    let counted = run_with("reversi opening f5d6c3d3c4 --file - --json", games.concat()).json();
    let next = &counted["next"][0];
    let counts = ["games", "wins", "draws", "losses"].map(|field| next[field].as_u64().unwrap());
    assert_eq!((&next["move"], counts), (&"f4".into(), [3, 2, 0, 1]));
}
