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
    assert!(reviewed.refusal().contains("line 4"));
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
