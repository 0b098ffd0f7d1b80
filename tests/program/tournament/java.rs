//! Java entries as students hand them in, each made by editing the starter.

use super::{Desk, finish, has, row};

const CHOOSE: &str = "int best = -1;";

fn starter(desk: &Desk, group: u32) -> String {
    desk.ok("tournament template java")
        .stdout
        .replace("Connect4Group0", &format!("Connect4Group{group}"))
}

pub fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits
        .iter()
        .fold(source.into(), |source: String, (from, to)| {
            assert!(source.contains(from), "{from}");
            source.replace(from, to)
        })
}

fn counting_from_1(source: &str) -> String {
    edited(
        source,
        &[
            (
                "board[heights[col]++][col]",
                "col--; board[heights[col]++][col]",
            ),
            ("return best;", "return best + 1;"),
        ],
    )
}

#[test]
fn a_class_plays_as_it_was_handed_in() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    // Windows-1252 with an accent in a name and a no-break space, a helper in a file of its own, a neighbour that is broken, and chatter that mimics the protocol.
    let one = edited(
        &starter(&desk, 1),
        &[(
            CHOOSE,
            "int\u{a0}höhe = Helper.one(), best = höhe; System.out.print(\"= 1\\n\\n\"); // é",
        )],
    );
    desk.write(
        "class/group1/hw1/c4Group1.java",
        one.chars().map(|c| c as u8).collect::<Vec<_>>(),
    );
    desk.write(
        "class/group1/hw1/Helper.java",
        "public class Helper { static int one() { return -1; } }",
    );
    desk.write("class/group1/hw1/Main.java", "class Main { broken");
    // A package, its own interface, a helper of the same name, and columns from 1.
    let two = edited(
        &counting_from_1(&starter(&desk, 2)),
        &[(CHOOSE, "int best = Helper.two();")],
    );
    let rest = "class Helper { static int two() { return -1; } }\n";
    desk.write(
        "class/group2/c4Group2.java",
        format!("package cs.hw;\n{two}{rest}"),
    );
    let interface = include_str!("../../../src/players/java/Connect4Interface.java");
    desk.write(
        "class/group2/Connect4Interface.java",
        format!("package cs.hw;\n{interface}"),
    );
    desk.write(
        "class/group3/c4Group3.java",
        edited(&starter(&desk, 3), &[(CHOOSE, "int best = -1")]),
    );
    desk.write(
        "class/group4/c4Group4.java",
        edited(
            &starter(&desk, 4),
            &[(CHOOSE, "int best = -1 / (ply - 3);")],
        ),
    );

    desk.write("class/group5/homework.zip", "");

    let line = "tournament run --game connect4 --entries class --games 2 --ply 2 --ply 3 --seed 1 --move-time 60000 --out t --json";
    let run = desk.ok(line);
    assert_eq!(
        ["group1", "group2", "group4"].map(|name| row(&run, name)["games"].clone()),
        [8, 8, 8]
    );
    assert_eq!(
        ["group1", "group2", "group4"].map(|name| row(&run, name)["forfeits"].clone()),
        [0, 0, 4]
    );
    assert_eq!(
        row(&run, "group1")["against"]["group2"],
        row(&run, "group2")["against"]["group1"]
    );
    for said in [
        "group1 counts columns from 0",
        "group2 counts columns from 1",
        "group3 is left out",
        "group5 is left out",
        "error: ';' expected",
    ] {
        assert!(run.stderr.contains(said), "{}", run.stderr);
    }
    assert_eq!(
        std::fs::read_dir(desk.path("class/group2"))
            .unwrap()
            .count(),
        2
    );
    let mut left = std::fs::read_dir(desk.path(""))
        .unwrap()
        .map(|item| item.unwrap().file_name());
    assert!(!left.any(|name| name.to_string_lossy().starts_with("plyground-")));

    desk.ok("tournament standings t --pages site");
    assert!(desk.read("site/group3.html").contains("c4Group3.java:"));
    let page = desk.read("site/group4.html");
    assert!(
        page.contains("getComputerMove threw java.lang.ArithmeticException")
            && page.contains("at Connect4Group4.getComputerMove")
    );

    let helper = desk.read("class/group1/hw1/Helper.java");
    desk.write("class/group1/hw1/Helper.java", helper.replace("-1", "-2"));
    assert!(
        desk.run(line)
            .refusal()
            .contains("the player 'group1' has changed")
    );
    desk.write("class/group1/hw1/Helper.java", helper);
    desk.write("class/group4/c4Group4.java", starter(&desk, 4));
    assert!(
        desk.run(line)
            .refusal()
            .contains("the player 'group4' has changed")
    );
}

#[test]
fn check_passes_the_starter_and_names_each_mistake_of_another() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    desk.write("c4Group0.java", starter(&desk, 0));
    let run = desk.ok("tournament check java:c4Group0.java --size 4x4 --ply 2 --json");
    let noted = run.lines().into_iter().filter(|line| line["level"] != "ok");
    let noted: Vec<_> = noted.map(|line| line["function"].clone()).collect();
    assert_eq!(noted, ["setPly", "useAlphaBeta"], "{}", run.stdout);

    let mistakes = [
        ("return !isWinX() && !isWinO();", "return true;"),
        (", {1, -1}}", "}"),
        (CHOOSE, "int best = cols > 7 ? heights[99] : -1;"),
    ];
    desk.write(
        "c4Group0.java",
        edited(&counting_from_1(&starter(&desk, 0)), &mistakes),
    );
    let run = desk.run("tournament check java:c4Group0.java --size 4x5 --size 1x8 --ply 2");
    assert_eq!(run.status, 1);
    for said in [
        "counts columns from 1",
        "4x5: isWinX returned false, but X has four in a line",
        "4x5: isWinO returned false",
        // Any full board may be called a tie.
        "4x5: isTie judged",
        "1x8: crash: getComputerMove threw java.lang.ArrayIndexOutOfBoundsException",
        "at Connect4Group0.getComputerMove(c4Group0.java:",
    ] {
        assert!(run.stdout.contains(said), "{said}:\n{}", run.stdout);
    }
}

#[test]
fn check_names_mixed_counting_and_a_coin_dropped_while_choosing() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "util/Helper.java",
        "package util; public class Helper { public static int one() { return 1; } }",
    );
    let ending = "moveX(best); return best + util.Helper.one();";
    desk.write(
        "c4Group0.java",
        edited(&starter(&desk, 0), &[("return best;", ending)]),
    );
    let run = desk.run("tournament check java:c4Group0.java --size 1x4");
    for said in ["seems to count columns from 1", "drops its own coin"] {
        assert!(run.stdout.contains(said), "{said}:\n{}", run.stdout);
    }
}

#[test]
fn an_entry_that_hangs_is_shown_where() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    // The probes ask at ply 2, so only the game waits for its time to run out.
    let sleep = "int best = -1; while (ply > 2) { java.util.concurrent.locks.LockSupport.park(); }";
    desk.write(
        "c4Group0.java",
        edited(&starter(&desk, 0), &[(CHOOSE, sleep)]),
    );
    let run = desk.run("tournament check java:c4Group0.java,base=1 --size 6x7 --move-time 3000");
    for said in [
        "counts columns from 0, but its spec says base=1",
        "no answer to getComputerMove in 3000 ms",
        "at Connect4Group0.getComputerMove(",
    ] {
        assert!(run.stdout.contains(said), "{said}:\n{}", run.stdout);
    }
}

#[test]
fn a_missing_jdk_is_explained_and_only_java_entries_need_one() {
    let desk = Desk::new();
    desk.write("class/c4Group1.java", starter(&desk, 1));
    let without_java = |players: &str| {
        let line =
            format!("tournament run --game connect4 --games 2 --out t --player random {players}");
        finish(
            desk.command(&line)
                .env("PATH", desk.path(""))
                .env_remove("JAVA_HOME"),
        )
    };
    assert!(
        without_java("--entries class")
            .refusal()
            .contains("need a JDK")
    );
    assert_eq!(
        without_java(&super::served("a", "connect4", "greedy")).status,
        0
    );
}
