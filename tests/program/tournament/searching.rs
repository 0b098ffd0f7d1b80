//! Whether `setPly` and `useAlphaBeta` are obeyed, in right and wrong variants of one entry.

use super::{Desk, has, java::edited};

const ENTRY: &str = include_str!("Searcher.java");
const PLY: &str = "this.ply = ply;";
const CUT: &str = "prunes && alpha >= beta";
const ROOT: &str = "ply, alpha, 2 * WIN";
const FIRST_BEST: &str = "best.get(0)";
const ANY_BEST: &str = "best.get(random.nextInt(best.size()))";
const CENTRE_FIRST_WHEN_PRUNING: (&str, &str) = (
    "return open;",
    "if (prunes) open.sort(new java.util.Comparator<Integer>() { public int compare(Integer a, Integer b) \
     { return Math.abs(2 * a + 1 - cols) - Math.abs(2 * b + 1 - cols); } }); return open;",
);

/// Checks the entry with `edits`. Its problems must be these, and it must have each of the `notes`.
fn assert_found(edits: &[(&str, &str)], problems: &[&str], notes: &[&str]) {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    desk.write("c4Group1.java", edited(ENTRY, edits));
    let run = desk.run("tournament check java:c4Group1.java --size 1x4 --move-time 60000 --json");
    let of_level = |level: &str| -> Vec<_> {
        let lines = run
            .lines()
            .into_iter()
            .filter(|line| line["level"] == level);
        lines
            .map(|line| format!("{} {}", line["function"], line["finding"]).replace('"', ""))
            .collect()
    };
    let (found, noted) = (of_level("problem"), of_level("note"));
    let has_all = |found: &[String], wanted: &[&str]| {
        wanted
            .iter()
            .all(|start| found.iter().any(|line| line.starts_with(start)))
    };
    assert!(
        found.len() == problems.len() && has_all(&found, problems) && has_all(&noted, notes),
        "{}{}",
        run.stdout,
        run.stderr
    );
    assert_eq!(run.status, i32::from(!problems.is_empty()));
}

#[test]
fn a_right_entry_may_choose_at_random_and_count_threats() {
    let threats = "for (int col : order()) if (makesFour(heights[col], col, side)) return WIN; int value = 0;";
    assert_found(
        &[
            (ROOT, "ply, alpha - 1, 2 * WIN"),
            (FIRST_BEST, ANY_BEST),
            ("int value = 0;", threats),
        ],
        &[],
        &["setPly it sees one ply further"],
    );
}

#[test]
fn breaking_ties_another_way_and_never_pruning_are_notes() {
    assert_found(
        &[
            CENTRE_FIRST_WHEN_PRUNING,
            ("{0, 1, 10, 50}", "{0, 0, 0, 1}"),
            (CUT, "false"),
        ],
        &[],
        &[
            "useAlphaBeta pruning changes its move",
            "useAlphaBeta it is no faster",
        ],
    );
}

#[test]
fn searching_deeper_than_told_is_a_problem() {
    assert_found(
        &[(PLY, "this.ply = ply + 3;")],
        &["setPly it searches deeper"],
        &[],
    );
    assert_found(
        &[(PLY, "this.ply = 4;")],
        &["setPly it searches deeper"],
        &[],
    );
}

#[test]
fn a_marker_is_told_of_an_entry_that_does_not_search() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    let edits = [(PLY, "this.ply = 1;"), (FIRST_BEST, "order().get(0)")];
    desk.write("class/lee_1_2_c4Group1-1.java", edited(ENTRY, &edits));
    desk.write("class/roy_3_4_Notes.java", "class Notes {}");
    let run = desk.run("check --entries class --json");
    let found: Vec<_> = run
        .lines()
        .into_iter()
        .map(|line| {
            let fields = ["entry", "function", "level"];
            fields
                .map(|field| line[field].as_str().unwrap().to_owned())
                .join(" ")
        })
        .collect();
    let expected = [
        "Group1 Connect4Interface ok",
        "Group1 Connect4Interface note",
        "Group1 Connect4Interface note",
        "Group1 getComputerMove ok",
        "Group1 getComputerMove note",
        "Group1 isWinX ok",
        "Group1 isWinO ok",
        "Group1 isTie ok",
        "Group1 setPly problem",
        "Group1 useAlphaBeta note",
        "roy Connect4Interface missing",
    ];
    assert_eq!(found, expected, "{}{}", run.stdout, run.stderr);
    for said in [
        "info file is missing",
        "no comment above 11 methods",
        "the same move everywhere",
    ] {
        assert!(run.stdout.contains(said), "{said}");
    }
    assert_eq!(run.status, 1);
}

#[test]
fn pruning_wrongly_is_a_problem() {
    let problem = &["useAlphaBeta it prunes wrongly"];
    // Moves that were cut off pass for equals of the best.
    assert_found(
        &[
            (FIRST_BEST, "best.get(best.size() - 1)"),
            (
                "return best;",
                "return prunes ? Math.min(best, beta) : best;",
            ),
        ],
        problem,
        &[],
    );
    // This cuts only among evaluations, so no forced move shows it.
    assert_found(
        &[(
            CUT,
            "prunes && (alpha >= beta || Math.abs(best) < 999 && depth == 1 && coins < 20)",
        )],
        problem,
        &[],
    );
}
