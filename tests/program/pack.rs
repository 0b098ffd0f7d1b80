//! The pack commands.

use serde_json::json;

use crate::support::{run, run_with};

const BOARD: &str = "I...\nI...\nIOO.\nIOO.\n";

#[test]
fn fit_gives_the_example_of_the_rules() {
    let expected = json!({
        "fits": true, "row": 2, "col": 3, "turns": 1, "score": 2, "slice": ["  ", "O ", "O "],
        "end_row": 4, "end_col": 4, "board": ["I   ", "I LL", "IOOL", "IOOL"],
    });
    for options in ["", "--turns 1", "--turns 1 --row 2 --col 3"] {
        assert_eq!(
            run_with(
                &format!("pack fit --json --board - --piece l {options}"),
                BOARD
            )
            .json(),
            expected
        );
    }
    let text = run_with("pack fit --board - --piece L", BOARD).stdout;
    assert!(
        text.contains("It fits at row 2, column 3 after 1 turn, with fill score 2."),
        "{text}"
    );
}

#[test]
fn fit_takes_any_shape_and_leaves_the_board_alone_where_it_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let shape = folder.path().join("shape.m");
    std::fs::write(&shape, "shape = ['LL'; ' L'; ' L'];").unwrap();
    let fit = |options: &str| {
        run_with(
            &format!(
                "pack fit --json --board - --shape '{}' {options}",
                shape.display()
            ),
            BOARD,
        )
        .json()
    };
    assert_eq!(
        (&fit("")["turns"], &fit("")["score"]),
        (&json!(0), &json!(2))
    );
    let (off, over) = (fit("--row 2 --col 4"), fit("--row 2 --col 2"));
    assert_eq!((&off["fits"], &off["slice"]), (&json!(false), &json!(null)));
    assert_eq!(
        (&over["fits"], &over["slice"]),
        (&json!(false), &json!(["  ", "OO", "OO"]))
    );
    assert_eq!(over["board"], json!(["I   ", "I   ", "IOO ", "IOO "]));
    assert_eq!(
        run_with("pack fit --json --board - --piece I", "...\n...").json()["fits"],
        false
    );
}

#[test]
fn classic_places_21_pieces_of_the_course_s_sequence() {
    let answer = run(&format!(
        "pack run --json --size 10 --pieces {}",
        "TIJLOSZ".repeat(4)
    ))
    .json();
    assert_eq!(answer["placements"].as_array().unwrap().len(), 21);
    assert_eq!(
        answer["placements"][0],
        json!({"piece": "T", "row": 9, "col": 8, "turns": 0, "score": 0})
    );
    assert_eq!(
        (&answer["filled"], &answer["cells"], &answer["unplaced"]),
        (&json!(84), &json!(100), &json!("T"))
    );
}

#[test]
fn many_runs_come_in_the_order_of_their_seeds_on_any_number_of_threads() {
    let many =
        run("pack run --json --size 6 --strategy best --preview 1 --runs 5 --seed 7 --threads 3");
    assert_eq!(many.lines().len(), 5);
    assert_eq!(
        many.lines()[3],
        run("pack run --json --size 6 --strategy best --preview 1 --seed 10").json()
    );
    assert!(many.stderr.starts_with("Mean fill "));
    let text = run("pack run --size 1x4 --pieces I --runs 3").stdout;
    assert!(
        text.ends_with("Mean fill 100.000%, standard error 0.000%, over 3 runs of classic.\n"),
        "{text}"
    );
}

#[test]
fn solve_proves_its_answer_or_says_that_it_has_not() {
    let full = run("pack solve --json --size 6x6 --pieces o2t2l2jis").json();
    assert_eq!(
        (&full["filled"], &full["optimal"]),
        (&json!(36), &json!(true))
    );
    assert!(
        run("pack solve --size 4x7 --pieces IJLOSTZ")
            .stdout
            .contains("an odd number of Ts (1)")
    );
    assert_eq!(
        run("pack solve --json --pieces S25Z25 --seconds 0").json()["optimal"],
        false
    );
    let irregular = run_with("pack solve --json --board - --pieces TSO", "#.#OO\n...OO").json();
    assert_eq!(
        (&irregular["board"], &irregular["cells"]),
        (&json!(["#T#OO", "TTTOO"]), &json!(8))
    );
}

#[test]
fn a_board_is_saved_as_text_that_reads_back_or_as_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [text, picture] = ["a.txt", "a.SVG"].map(|name| folder.path().join(name));
    let first = run(&format!(
        "pack run --json --size 5x6 --seed 1 --out '{}'",
        text.display()
    ))
    .json();
    let again = format!(
        "pack run --json --board '{}' --pieces {} --out '{}'",
        text.display(),
        first["unplaced"],
        picture.display()
    );
    assert_eq!(run(&again).json()["board"], first["board"]);
    assert!(
        std::fs::read_to_string(picture)
            .unwrap()
            .starts_with("<svg ")
    );
}

#[test]
fn bad_input_gets_one_line_that_says_what_is_allowed() {
    for (line, input, expected) in [
        ("pack run --size 99999x99999", "", "1x1 to 1000x1000"),
        ("pack run --size 0", "", "1x1 to 1000x1000"),
        (
            "pack run --pieces TIX",
            "",
            "'X' is not a piece: use the letters IJLOSTZ",
        ),
        (
            "pack run --strategy worst",
            "",
            "classic, best and octave:DIR",
        ),
        ("pack run --preview -1", "", "from 0, or all"),
        ("pack run --runs 0", "", "from 1 to"),
        ("pack solve --pieces O --seconds nan", "", "is not a time"),
        (
            "pack fit --board - --piece OO",
            BOARD,
            "one of the letters IJLOSTZ",
        ),
        (
            "pack fit --board - --piece O --turns 4",
            BOARD,
            "from 0 to 3",
        ),
        (
            "pack run --board -",
            "OO\n\nOO",
            "standard input, line 2: a blank line",
        ),
        ("pack run --board - --size 5", BOARD, "it is 4x4, not 5x5"),
    ] {
        let refused = run_with(line, input);
        assert!(
            refused.refusal().contains(expected),
            "{line}: {}",
            refused.stderr
        );
    }
}

#[test]
fn pieces_need_no_quotes_and_out_never_replaces_the_board() {
    let placed = |pieces| run(&format!("pack run --size 6 --pieces {pieces} --json")).json();
    assert_eq!(placed("I O T2, l"), placed("IOTTL"));

    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.txt");
    std::fs::write(&board, "Mine\n..\n..\n").unwrap();
    for command in ["run", "solve"] {
        let line = format!("pack {command} --pieces O --board '{}'", board.display());
        assert!(
            run(&line)
                .stderr
                .contains("line 1: took 'Mine' for a title")
        );
        let again = format!("{line} --out '{}/./board.txt'", folder.path().display());
        assert!(run(&again).refusal().contains("the same file as"));
    }
    assert_eq!(std::fs::read(board).unwrap(), b"Mine\n..\n..\n");
}
