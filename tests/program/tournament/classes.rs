//! Classes as they are downloaded, and tournaments that outlive a release or grow.

use std::io::{Cursor, Write};

use super::{Desk, finish, has, row};

const ENTRY: &str = include_str!("FirstFree.java");
/// The first line of a file that the first release wrote, in which an entry has another's helper.
const VERSION_1: &str = r#"{"plyground_tournament":1,"game":"connect4","seed":1,"games":2,"sizes":["6x7"],"plies":[4],"move_time_ms":5000,"gauntlet":false,"sprt":null,"shard":"1/1","players":[{"name":"random","spec":"random"},{"name":"Group2","spec":"java:flat/c4Group2.java","fingerprint":"7be25f3659eeae97","base":0}],"left_out":[]}"#;

fn helper(first: u32) -> String {
    format!("class Helper {{ static int FIRST = {first}; }}")
}

#[test]
fn a_download_plays_by_submitter_and_takes_a_late_entry() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    let download = |files: &[(&str, &str)]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            let options = zip::write::SimpleFileOptions::default();
            zip.start_file(*name, options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        desk.write("class.zip", zip.finish().unwrap().into_inner());
    };
    let (sound, too_far) = (helper(0), helper(99));
    let mut files = vec![
        ("a_1_1_Helper.java", sound.as_str()),
        ("b_2_2_Helper.java", &too_far),
        ("b_2_3_c4Group2.java", "broken"),
        ("b_LATE_2_4_c4Group2-1.java.txt", ENTRY),
        ("c_3_5_report.pdf", ""),
    ];
    download(&files);
    let line = "tournament run --game connect4 --player random --entries class.zip --games 1 --seed 1 --move-time 60000 --out t --json";
    assert_eq!(row(&desk.ok(line), "Group2")["forfeits"], 1);
    let played = desk.games("t");
    let trace = played[0]["output"].as_str().unwrap();
    assert!(
        trace.contains("(b_LATE_2_4_c4Group2-1.java.txt:12)"),
        "{trace}"
    );

    files.push(("a_LATE_1_6_c4Group2.java", ENTRY));
    download(&files);
    assert!(desk.ok(line).stderr.contains("a is left out"));
    let run = desk.ok(&format!("{line} --extend"));
    let forfeits = ["Group2", "a"].map(|name| row(&run, name)["forfeits"].clone());
    assert_eq!(forfeits, [2, 0]);
    assert_eq!(desk.games("t")[..1], played);
    let grades = desk.ok("tournament standings t --csv -").stdout;
    assert!(grades.contains("only report.pdf\",c"), "{grades}");
    assert_eq!(grades.lines().count(), 5);
}

#[test]
fn a_tournament_of_the_first_release_carries_on_with_its_old_roster() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    desk.write("moved/c4Group2.java", ENTRY);
    desk.write("moved/a_1_1_Helper.java", helper(0));
    desk.write("moved/b_2_2_c4Group3.java.txt", ENTRY);
    desk.write("t", format!("{VERSION_1}\n"));
    let line = "tournament run --game connect4 --player random --entries moved --games 2 --out t";
    let run = desk.ok(line);
    assert!(run.stderr.contains("Group3 is not in this tournament"));
    let games = desk.games("t");
    assert!(
        games
            .iter()
            .map(|game| &game["moves"])
            .eq(["42137111313162222273435", "421314121"])
    );
    desk.write("moved/a_1_1_Helper.java", helper(1));
    assert!(desk.run(line).refusal().contains("'Group2' has changed"));
}

#[test]
fn more_games_and_players_are_added_when_asked_for() {
    let desk = Desk::new();
    let line = "tournament run --game connect4 --size 5x5 --player random --player greedy --seed 1";
    desk.ok(&format!("{line} --games 3 --out t"));
    let played = desk.outcomes("t");
    let larger = format!("{line} --player late=random --games 4 --out t --json");
    assert!(desk.run(&larger).refusal().contains("add --extend"));
    let run = desk.ok(&format!("{larger} --extend"));
    assert!(run.lines().iter().all(|row| row["games"] == 8));
    assert_eq!(desk.outcomes("t")[..3], played);
    let (whole, outcomes) = (desk.read("t"), desk.outcomes("t"));
    desk.write("t", &whole[..whole.len() - 300]);
    desk.ok(&larger);
    assert_eq!(desk.outcomes("t"), outcomes);
    let smaller = desk.run(&format!("{line} --games 3 --out t --extend"));
    assert!(smaller.refusal().contains("it has --games 4"));
}

#[test]
fn a_java_machine_that_cannot_start_stops_the_run_and_blames_nobody() {
    if !has("javac", "-version") {
        return;
    }
    let desk = Desk::new();
    desk.write("class/c4Group2.java", ENTRY);
    desk.write("class/Helper.java", helper(0));
    // The first stops the compiler, and the second only what it makes.
    for variable in ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"] {
        let line = "tournament run --game connect4 --player random --player greedy --entries class --games 1 --out t";
        let run = finish(desk.command(line).env(variable, "-XX:+UseG1GC"));
        let said = run.refusal();
        assert!(
            said.contains("no entry's fault") && said.contains("garbage collectors"),
            "{said}"
        );
        assert!(!desk.path("t").exists());
    }
}
