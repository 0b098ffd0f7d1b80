//! `check`, and students' MATLAB functions as players, in real Octave.

mod corpus;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::run;

/// Texts by the name of their function.
type Files = BTreeMap<String, String>;

const REVERSI: [&str; 3] = ["countReversed", "placeNewDisk", "pickNewPosition"];
const SEARCH: [&str; 4] = [
    "get_board_slice",
    "try_fit",
    "find_best_place_for_rotation",
    "find_best_place",
];

/// Without Octave these tests are skipped, but not in CI.
fn octave_is_there() -> bool {
    let is_there = which::which("octave-cli").is_ok();
    assert!(
        is_there || std::env::var_os("CI").is_none(),
        "CI needs Octave"
    );
    is_there
}

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A right version of a function.
fn solution(name: &str) -> String {
    let folders = [
        "tests/program/coursework/base",
        "src/coursework/matlab/reference",
        "src/players/octave/driver",
    ];
    let read = |folder: &&str| fs::read_to_string(here(folder).join(format!("{name}.m"))).ok();
    folders.iter().find_map(read).expect(name)
}

/// Right versions of `names`, with `old` replaced by `new` wherever it stands.
fn solutions(names: &[&str], (old, new): (&str, &str)) -> Files {
    names
        .iter()
        .map(|&name| (name.into(), solution(name).replace(old, new)))
        .collect()
}

const UNCHANGED: (&str, &str) = ("function", "function");

fn write(folder: &Path, files: &Files) {
    fs::create_dir_all(folder).unwrap();
    for (name, text) in files {
        fs::write(folder.join(format!("{name}.m")), text).unwrap();
    }
}

/// A folder that holds a folder for each student, and its path in quotes.
fn class(students: &[(&str, Files)]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, files) in students {
        write(&folder.path().join(name), files);
    }
    let path = format!("'{}'", folder.path().display());
    (folder, path)
}

fn levels(findings: &[Value]) -> Vec<String> {
    let text = |finding: &Value, field: &str| finding[field].as_str().unwrap().to_owned();
    findings
        .iter()
        .map(|found| format!("{} {}", text(found, "function"), text(found, "level")))
        .collect()
}

#[test]
fn a_right_hand_in_passes_however_its_files_were_saved() {
    if !octave_is_there() {
        return;
    }
    let others = [
        "myLn",
        "plotResidual",
        "make_board",
        "get_shape",
        "place_shape",
        "draw_game_board",
    ];
    let mut files = solutions(
        &[&REVERSI[..], &SEARCH[..], &others[..]].concat(),
        ("\n", "\r\n"),
    );
    let calls = "make_board get_shape place_shape ".to_owned() + &SEARCH.join(" ") + "\n";
    files.insert("unittests".into(), calls.repeat(3));
    let (folder, path) = class(&[("it's mine'); exit; %", files)]);
    let own = folder.path().join("it's mine'); exit; %");
    let marked = format!("\u{feff}{}% Größe\n", solution("myLn"));
    fs::write(
        own.join("myLn.m"),
        marked
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let checked = run(&format!("check --json --entries {path}"));
    let levels = levels(&checked.lines());
    assert!(
        levels.len() == 13 && levels.iter().all(|level| level.ends_with(" ok")),
        "{}",
        checked.stdout
    );
    assert_eq!(checked.status, 0);
}

#[test]
fn a_problem_comes_with_code_to_paste_both_answers_and_the_boards() {
    if !octave_is_there() {
        return;
    }
    let pasted = (
        "slice(shape ~= ' ') = shape(shape ~= ' ');",
        "slice = shape;",
    );
    let (_folder, path) = class(&[("a", solutions(&["place_shape", "get_board_slice"], pasted))]);
    let checked = run(&format!("check {path}/a/place_shape.m"));
    assert_eq!(checked.status, 1);
    insta::assert_snapshot!(checked.stdout);
    let insisted = run(&format!("check {path}/a --exercise series --json"));
    assert_eq!(
        levels(&insisted.lines()),
        ["myLn missing", "plotResidual missing"]
    );
    assert_eq!(insisted.status, 1);
}

#[test]
fn every_submitter_has_a_line_and_a_page() {
    if !octave_is_there() {
        return;
    }
    let crash = ("result = x;", "error('<b>%s', char(27));");
    let (folder, path) = class(&[
        ("class/=sum", solutions(&["myLn", "plotResidual"], crash)),
        ("class/b", Files::from([("notes".into(), "1".into())])),
        ("class/c", Files::new()),
    ]);
    fs::write(folder.path().join("class/c/report.pdf"), "text").unwrap();
    let checked = run(&format!(
        "check --entries {path}/class --csv {path}/grades.csv --pages {path}/pages"
    ));
    assert_eq!(checked.status, 1, "{}", checked.stderr);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let grades = read("grades.csv");
    let lines: Vec<_> = grades.lines().collect();
    assert_eq!(
        lines[0],
        "entry,submitter,right,problems,missing,notes,hand-in,myLn,plotResidual,findings"
    );
    assert_eq!(
        lines[1],
        "'=sum,'=sum,1,1,0,0,,problem,ok,\"myLn: crashes at myLn.m, line 3: <b>?\""
    );
    assert!(
        lines[2].starts_with("b,b,0,0,1,0,missing,,,hand-in: no file has the name"),
        "{grades}"
    );
    assert!(
        lines[3].starts_with("c,c,0,0,1,") && lines.len() == 4,
        "{grades}"
    );
    assert!(read("pages/sum.html").contains("line 3: &lt;b&gt;?"));
    assert!(read("pages/index.html").contains("href=\"c.html\""));
    let onto_source = run(&format!(
        "check --entries {path}/class --csv {path}/class/b/notes.m"
    ));
    assert!(onto_source.refusal().contains("notes.m"));
}

#[test]
fn a_host_without_octave_is_told_so_and_nobody_is_blamed() {
    let (folder, _) = class(&[("a", solutions(&["myLn"], UNCHANGED))]);
    let check = |variable: &str, value: &str| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_plyground"));
        let output = command
            .arg("check")
            .arg(folder.path())
            .env(variable, value)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(1), &b""[..])
        );
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(check("PATH", "").contains("apt install octave"));
    #[cfg(unix)]
    assert!(check("PLYGROUND_SANDBOX", "false").contains("Octave could not be started"));
}

#[test]
fn a_greedy_player_plays_reversi_and_forfeits_like_any_bot() {
    if !octave_is_there() {
        return;
    }
    let (folder, path) = class(&[
        ("a", solutions(&REVERSI[1..], UNCHANGED)),
        ("b", solutions(&REVERSI, ("r = i;", "r = 1;"))),
    ]);
    let best = |player: &str| {
        run(&format!("reversi best d3c3b3 --json --player {player}")).json()["move"].clone()
    };
    assert_eq!(best(&format!("octave:{path}/a")), best("greedy"));
    let players = format!("--player a=octave:{path}/a --player b=octave:{path}/b");
    let played = run(&format!(
        "tournament run --game reversi {players} --games 2 --out {path}/cup.jsonl --json"
    ));
    assert_eq!(
        played.lines()[1]["forfeits"],
        2,
        "{}{}",
        played.stdout,
        played.stderr
    );
    assert!(
        fs::read_to_string(folder.path().join("cup.jsonl"))
            .unwrap()
            .contains("which is not a legal square")
    );
    assert!(
        run(&format!("connect4 best --player octave:{path}/a"))
            .refusal()
            .contains("plays only Reversi")
    );
    assert!(
        run(&format!("reversi best --player octave:{path}"))
            .refusal()
            .contains("pickNewPosition.m")
    );
}

#[test]
fn a_heuristic_packs_as_the_course_does_and_a_class_is_ranked() {
    if !octave_is_there() {
        return;
    }
    let lowest = ("score > best", "score * 1e4 + r * 100 + c > best");
    let mut as_classic = solutions(&SEARCH, lowest);
    as_classic
        .entry("find_best_place".into())
        .and_modify(|text| {
            *text = text.replace("best = score", "best = score * 1e4 + r * 100 + c");
        });
    let (_folder, path) = class(&[
        ("a", solutions(&SEARCH, ("turns = k", "turns = 7"))),
        ("b", as_classic),
        ("c", solutions(&["myLn"], UNCHANGED)),
    ]);
    let pack = |strategy: &str| {
        run(&format!(
            "pack run --size 6 --seed 3 --json --strategy {strategy}"
        ))
    };
    assert_eq!(
        pack(&format!("octave:{path}/b")).json(),
        pack("classic").json()
    );
    assert!(
        pack(&format!("octave:{path}/a"))
            .refusal()
            .contains("where it does not fit")
    );
    let lanes = run(&format!(
        "pack race --entries {path} --size 5 --seed 1 --runs 2 --json"
    ))
    .lines();
    let names: Vec<_> = lanes
        .iter()
        .map(|lane| lane["name"].as_str().unwrap())
        .collect();
    assert_eq!(names, ["b", "classic (ours)", "a", "c"]);
    assert_eq!(
        (&lanes[0]["fill"], &lanes[1]["rank"]),
        (&lanes[1]["fill"], &1.into())
    );
    assert_eq!(
        (&lanes[2]["faults"], &lanes[3]["runs"]),
        (&2.into(), &0.into())
    );
}
