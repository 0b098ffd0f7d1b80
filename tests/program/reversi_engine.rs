//! `reversi solve`, `reversi train` and `bench reversi`.

use serde_json::{Value, json};

use crate::support::{run, run_with};

/// Greedy against greedy, which ends black 19, white 45.
const GAME: &str = "d3c3b3b2b1e3f3a1c4g3h3e2f5a3e1d6c2d2a2c1d7g6d1c5e6f2g2e7e8f4f6h2f1g1h1b4c6c7b8f7g8d8g4h4b5c8b7b6g5h5a6f8g7h7h6a8a4a5h8a7";

/// Black's only move, a1, reverses the one white disk.
fn wipe_out(mover: char) -> String {
    format!("-O{} {mover}", "X".repeat(62))
}

fn fields(answer: &Value) -> Value {
    json!([answer["line"], answer["score"], answer["move"]])
}

#[test]
fn book_goes_on_from_a_book_and_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    let make = |positions: usize| {
        run(&format!(
            "reversi book --depth 2 --positions {positions} --json --out '{}'",
            path.display()
        ))
    };
    for (asked, expected) in [(3, 3), (8, 8), (5, 8)] {
        assert_eq!(make(asked).json()["positions"], expected);
    }
    std::fs::write(&path, "notes").unwrap();
    assert!(make(9).refusal().contains("book.bin: not a Reversi book"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "notes");
}

#[test]
fn the_book_answers_an_opening_unless_it_is_turned_off() {
    let nodes =
        |options| run(&format!("reversi best f5d6 --json {options}")).json()["nodes"].clone();
    assert_eq!(nodes("--player engine:ms=5"), 0);
    assert_ne!(nodes("--player engine:ms=5 --no-book"), 0);
    assert_ne!(nodes("--player engine:depth=2"), 0);
}

#[test]
fn positions_and_move_lists_are_solved_in_any_dress() {
    let (black, white) = (wipe_out('X'), wipe_out('o').to_lowercase());
    let input = format!(
        "\u{feff}Positions\r\n{black}; A1:+64\r\n\r\n% a note\r\n{white}\r\n{}\r\n",
        GAME.to_uppercase()
    );
    let run = run_with("reversi solve --json", input);
    let answers: Vec<_> = run.lines().iter().map(fields).collect();
    assert_eq!(
        answers[..2],
        [json!([2, 64, "a1"]), json!([5, -64, "pass"])]
    );
    assert_eq!(
        (answers[2][1].as_i64().unwrap().abs(), &answers[2][2]),
        (26, &Value::Null)
    );
    let note = "note: standard input, line 1: took 'Positions' for a title\n";
    assert_eq!((run.status, run.stderr.as_str()), (0, note));
}

#[test]
fn the_solver_agrees_with_minimax_to_the_end() {
    let moves = &GAME[..104];
    let expected = run(&format!(
        "reversi best {moves} --player minimax:ply=16 --json"
    ))
    .json();
    assert_eq!(expected["exact"], true);
    let solved = run_with("reversi solve --threads 2 --memory 1 --json", moves).json();
    let perfect = run(&format!("reversi best {moves} --player perfect --json")).json();
    assert_eq!(
        [&solved["score"], &perfect["score"]],
        [&expected["score"]; 2]
    );
    assert!(solved["nodes"].as_u64().unwrap() > 0 && solved["seconds"].is_f64());
}

#[test]
fn a_small_board_is_solved_from_its_start() {
    assert_eq!(
        run_with("reversi solve --size 4 --json", "start").json()["score"],
        -10
    );
    assert_eq!(
        run_with("reversi solve --size 4 --wld --json", "start").json()["score"],
        -1
    );
    assert!(
        run_with("reversi solve --size 4 --wld", "start")
            .stdout
            .starts_with("line   1: loss")
    );
}

#[test]
fn solve_reads_what_convert_writes_and_drops_no_position_as_a_title() {
    let written = run_with("reversi convert --size 4", "b1").stdout;
    let file = format!(
        "My homework\n,,\n{}  # mine\nXO------- X;\n",
        written.trim()
    );
    let answers: Vec<_> = run_with("reversi solve --json", file)
        .lines()
        .iter()
        .map(fields)
        .collect();
    assert_eq!((&answers[0][0], &answers[0][1]), (&json!(3), &json!(10)));
    assert_eq!(answers[1], json!([4, 9, "c1"]));
    for (first, cause) in [
        ("position 1 XO--------------X", "is not a move"),
        ("12345", "holds no Reversi moves"),
        ("XO------------- X", "found 15 squares"),
    ] {
        let run = run_with("reversi solve --size 4", format!("{first}\nstart\n"));
        assert!(
            run.refusal().contains("line 1") && run.refusal().contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn bad_lines_are_named_and_the_others_answered() {
    let run = run_with(
        "reversi solve --json",
        format!("f5f5\n{}\n{}\nf5d6\n", &wipe_out('X')[2..], wipe_out('X')),
    );
    assert_eq!(
        (run.status, fields(&run.lines()[0])),
        (1, json!([3, 64, "a1"]))
    );
    let errors: Vec<_> = run.stderr.lines().collect();
    assert!(errors[0].contains("line 1") && errors[0].contains("f5 is taken"));
    assert!(errors[1].contains("line 2") && errors[1].contains("63 characters"));
    assert!(errors[2].contains("line 4") && errors[2].contains("58 empty squares"));
}

#[test]
fn training_resumes_to_the_same_weights_and_names_a_damaged_file() {
    let home = tempfile::tempdir().unwrap();
    let train = |name: &str, options: &str| {
        let folder = home.path().join(name);
        run(&format!(
            "reversi train '{}' --games 120 --depth 1 --exact 6 --json {options}",
            folder.display()
        ))
    };
    let weights = |name: &str| std::fs::read(home.path().join(name).join("weights.bin")).unwrap();
    let rounds = train("whole", "--rounds 2 --threads 1").lines();
    assert!(rounds[1]["error"].as_f64() < rounds[0]["error"].as_f64());
    assert_eq!(train("parts", "--rounds 1 --threads 2").json()["round"], 1);
    assert!(weights("whole") != weights("parts"));
    assert_eq!(train("parts", "--rounds 2 --threads 2").json()["round"], 2);
    assert!(weights("whole") == weights("parts"));
    let head_start = train("onward", "--rounds 1 --from-built-in").json();
    assert!(head_start["error"].as_f64() < rounds[1]["error"].as_f64());

    for (file, text) in [
        ("round-2.samples", "plyground-samples 1\nshort"),
        ("checkpoint", "plyground-checkpoint 2\n"),
    ] {
        let path = home.path().join("parts").join(file);
        std::fs::write(&path, text).unwrap();
        assert!(train("parts", "--rounds 3").refusal().contains(file));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn the_benchmark_does_the_same_work_on_every_kernel() {
    let lines =
        run("bench reversi --positions 2 --empties 12 --depth 5 --threads 1 --json").lines();
    for task in ["solve", "search"] {
        let nodes: Vec<_> = lines
            .iter()
            .filter(|line| line["task"] == task)
            .map(|line| line["nodes"].as_u64().unwrap())
            .collect();
        assert!(nodes[0] > 100 && nodes.iter().all(|&count| count == nodes[0]));
    }
}
