//! `connect4 solve`, `book` and `train`, `bench connect4`, and the players of the Connect Four engine.

use serde_json::json;

use crate::support::{run, run_with};

fn scores(line: &str, input: &str) -> Vec<i64> {
    let run = run_with(&format!("connect4 solve --json {line}"), input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.lines()
        .iter()
        .map(|answer| answer["score"].as_i64().unwrap())
        .collect()
}

#[test]
fn solve_prints_moves_score_nodes_and_microseconds() {
    let run = run_with("connect4 solve --no-book --threads 1", "4455 99\n");
    let words: Vec<_> = run.stdout.split_whitespace().collect();
    assert_eq!((run.status, &words[..2]), (0, &["4455", "18"][..]));
    assert!(words.len() == 4 && words[2..].iter().all(|word| word.parse::<u64>().is_ok()));
}

#[test]
fn solve_scores_the_start_wins_at_once_and_finished_games() {
    assert_eq!(
        scores("", "start\n1\n121212\n1212121\n44553\n"),
        [1, 2, 18, -18, -18]
    );
    assert_eq!(scores("--weak", "start\n3\n44553\n"), [1, 0, -1]);
    assert_eq!(
        scores("--size 4x6 --fresh --memory 1", "start\nstart\n"),
        [-1, -1]
    );
    assert_eq!(scores("--size 6x10", "9,9,8,8 0\n"), [27]);
}

#[test]
fn solve_reads_a_spreadsheets_file_as_a_clean_one() {
    assert_eq!(
        scores(
            "",
            "\u{feff}moves;score\r\n4455;3\r\n\r\n;\r\n# next\r\n4 4 5 5 3\r\n"
        ),
        [18, -18]
    );
    for file in ["not a position\n", "Position 1: 4455\n4455\n"] {
        assert!(
            run_with("connect4 solve", file)
                .refusal()
                .contains("line 1")
        );
    }
}

#[test]
fn solve_reports_a_bad_line_and_answers_the_others() {
    let run = run_with("connect4 solve --json", "4455\n448\n1111111\n44553\n");
    let lines: Vec<_> = run
        .lines()
        .iter()
        .map(|answer| answer["line"].clone())
        .collect();
    assert_eq!((run.status, lines), (1, vec![json!(1), json!(4)]));
    assert!(
        run.stderr.contains("line 2: move 3: '8' is not a move"),
        "{}",
        run.stderr
    );
    assert!(
        run.stderr.contains("line 3: move 7: column 1 is full"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_board_is_solved_shown_and_played_on() {
    let board = "X X . . . . .\nX X O . . . O\nX O O . O X X\nO O X . O O X\nO X X O X O X\nX O X O X O O\n";
    let answer = run_with("connect4 solve --columns --json", board).json();
    let columns = answer["columns"].as_array().unwrap();
    assert!(columns[..2].iter().all(|score| score.is_null()));
    let best = columns.iter().filter_map(|score| score.as_i64()).max();
    assert_eq!((&answer["score"], best), (&json!(-2), Some(-2)));

    let shown = run(&format!("connect4 show '{board}' --json")).json();
    let again = run(&format!("connect4 show {} --json", answer["moves"])).json();
    assert_eq!((&shown["board"][0], &shown), (&json!("XX....."), &again));
    let choice = run_with("connect4 best --board - --player perfect --json", board).json();
    assert_eq!(choice["score"], -2);
    assert!(
        run_with("connect4 review", board)
            .stderr
            .contains("order of its moves")
    );
}

#[test]
fn columns_follow_the_usual_fields_and_a_long_file_ends_with_its_rate() {
    let run = run_with(
        "connect4 solve --columns --weak --size 4x4",
        "121212\n".repeat(100),
    );
    let words: Vec<_> = run.stdout.lines().next().unwrap().split(' ').collect();
    assert_eq!(
        (words[1], words[4], &words[6..]),
        ("1", "1", &["-1", "-1"][..])
    );
    assert!(run.stderr.starts_with("Solved 100 positions in "));
}

#[test]
fn a_board_too_large_is_told_the_limit_and_offered_the_engine() {
    for command in [
        "connect4 solve",
        "connect4 best --player perfect",
        "bench connect4",
    ] {
        let run = run(&format!("{command} --size 9x13"));
        assert!(
            run.refusal().contains("128") && run.refusal().contains("engine"),
            "{}",
            run.stderr
        );
    }
    assert_eq!(
        run("connect4 best --size 9x13 --player engine:depth=3 --json").json()["exact"],
        false
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_long_solve_with_its_bounds() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("positions.txt");
    std::fs::write(&file, "5,5,6,6\nstart\n").unwrap();
    let line = format!(
        "connect4 solve '{}' --size 9x12 --threads 1",
        file.display()
    );
    let mut pty = crate::pty::Pty::open(&line, home.path(), &[]);
    // The progress message shows that the second search has begun.
    pty.expect("5,5,6,6 51 ").expect("the score is from -");
    pty.send("\x03")
        .expect("line 2: stopped; the score is from -");
    assert_eq!(pty.ends_soundly(), 1);
}

#[test]
fn perfect_opens_in_the_centre() {
    let answer = run("connect4 best --player perfect --json").json();
    assert_eq!(
        [&answer["move"], &answer["score"], &answer["exact"]],
        [&json!(4), &json!(1), &json!(true)]
    );
}

#[test]
fn bench_measures_its_own_sets_and_checks_a_files_scores() {
    let sets = run("bench connect4 --first 2 --size 5x5 --json").lines();
    assert!(sets.len() == 3 && sets.iter().all(|set| set["positions"] == 2));
    let wrong = run_with("bench connect4 -", "4455 18\n4455 17\n");
    assert!(
        wrong
            .refusal()
            .ends_with("line 2: the score is 18, but the file says 17")
    );
}

#[test]
fn book_goes_on_from_a_book_and_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    let command = format!("connect4 book --coins 1 --json --out '{}'", path.display());
    let built_in = include_bytes!("../../src/connect4/engine/solver/book.bin");
    std::fs::write(&path, built_in).unwrap();
    let stages = run(&command).lines();
    assert!(
        stages
            .iter()
            .any(|stage| stage["stage"] == "every" && stage["positions"] == 4)
    );
    assert!(std::fs::read(&path).unwrap() == built_in);

    std::fs::write(&path, "my notes").unwrap();
    assert!(run(&command).refusal().contains("not a Connect Four book"));
    assert_eq!(std::fs::read(&path).unwrap(), b"my notes");
}

#[test]
fn train_writes_weights_in_the_layout_of_the_built_in_ones() {
    let standard: &[u8] = include_bytes!("../../src/connect4/engine/solver/policy/standard.bin");
    let any_size: &[u8] = include_bytes!("../../src/connect4/engine/solver/policy/any_size.bin");
    for (flag, built_in) in [("", standard), ("--any-size", any_size)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let report = run(&format!(
            "connect4 train {flag} --positions 1 --seed 2 --json --out '{}'",
            file.path().display()
        ))
        .json();
        assert!(report["samples"].as_u64().unwrap() > 0);
        let written = std::fs::read(&file).unwrap();
        assert_eq!(
            (written.len(), &written[..28]),
            (built_in.len(), &built_in[..28])
        );
    }
}
