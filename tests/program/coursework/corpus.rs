//! No false alarms and no misses: `check` is held against every hand-in of variants.txt.

use std::collections::BTreeMap;

use super::{Files, here, octave_is_there, solution, write};
use crate::support::run;

/// One way of writing a function, and what `check` must say of it.
struct Variant {
    function: String,
    level: String,
    words: String,
    files: Files,
}

fn variants() -> Vec<Variant> {
    let text = std::fs::read_to_string(here("tests/program/coursework/variants.txt")).unwrap();
    let variant = |block: &str| {
        let (heading, changes) = block.split_once('\n').unwrap_or((block, ""));
        let [function, level, words] = heading.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{heading}");
        };
        let mut files = Files::from([(function.into(), solution(function))]);
        let (mut file, mut old, mut is_rewritten) = (function, String::new(), false);
        for line in changes.lines().filter(|line| !line.is_empty()) {
            let (mark, rest) = (&line[..1], line.get(2..).unwrap_or(""));
            if mark == "@" {
                (file, is_rewritten) = (rest, false);
                continue;
            }
            if mark == "|" && !std::mem::replace(&mut is_rewritten, true) {
                files.insert(file.into(), String::new());
            }
            let text = files.entry(file.into()).or_insert_with(|| solution(file));
            match mark {
                "|" => *text += &format!("{rest}\n"),
                "-" => old = rest.replace("\\n", "\n"),
                _ => {
                    assert!(text.contains(&old), "{heading}: {old}");
                    *text = text.replacen(&old, &rest.replace("\\n", "\n"), 1);
                }
            }
        }
        Variant {
            function: function.into(),
            level: level.into(),
            words: words.into(),
            files,
        }
    };
    text.split("\n== ").skip(1).map(variant).collect()
}

/// Variants of different functions share a hand-in. That saves time, and shows that a wrong function
/// is not blamed on its callers.
#[test]
fn every_variant_gets_its_verdict() {
    if !octave_is_there() {
        return;
    }
    let (variants, mut hand_ins) = (variants(), Vec::<Files>::new());
    let mut homes = Vec::new();
    for variant in &variants {
        let has_room = |files: &Files| variant.files.keys().all(|name| !files.contains_key(name));
        let home = hand_ins.iter().position(has_room).unwrap_or(hand_ins.len());
        hand_ins.resize_with(hand_ins.len().max(home + 1), BTreeMap::new);
        hand_ins[home].extend(variant.files.clone());
        homes.push(format!("student{home}"));
    }
    let class = tempfile::tempdir().unwrap();
    for (index, files) in hand_ins.iter().enumerate() {
        write(&class.path().join(format!("student{index}")), files);
    }
    let checked = run(&format!(
        "check --json --entries '{}'",
        class.path().display()
    ));
    let (findings, mut wrong) = (checked.lines(), Vec::new());
    for (
        Variant {
            function,
            level,
            words,
            ..
        },
        home,
    ) in variants.iter().zip(&homes)
    {
        let found: Vec<_> = (findings.iter())
            .filter(|found| found["entry"] == *home && found["function"] == *function)
            .collect();
        let says = |found: &&serde_json::Value| found["finding"].as_str().unwrap().contains(words);
        if !(found.first().is_some_and(|first| first["level"] == *level) && found.iter().any(says))
        {
            let found: Vec<_> = found.iter().map(ToString::to_string).collect();
            wrong.push(format!("{function} {level} {words}:\n{}", found.join("\n")));
        }
    }
    assert!(
        wrong.is_empty(),
        "{}\n{}",
        wrong.join("\n\n"),
        checked.stderr
    );
    assert_eq!(checked.status, 1);
}
