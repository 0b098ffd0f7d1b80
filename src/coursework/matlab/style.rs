//! What the courses ask of the code itself. These are notes for the marker, never problems.

use super::{
    functions::{FUNCTIONS, Function},
    source::{Line, is_script, lines},
};
use crate::{
    coursework::{Exercise, Finding, Level},
    players::octave::Sources,
};

/// The packing course's file of tests.
pub const UNIT_TESTS: &str = "unittests";
const TESTS_WANTED: usize = 3;

/// The first course's notes on `function`, whose code is in `files`.
pub fn notes(function: &Function, files: &[&str], sources: &Sources) -> Vec<String> {
    let (mut notes, mut has_while) = (Vec::new(), false);
    for &name in files {
        let text = sources.get(name).unwrap_or_default();
        let lines = lines(text);
        let place = |index: usize| format!("{name}.m, line {}", index + 1);
        has_while |= lines.iter().any(|line| line.has("while"));
        if let Some(index) = lines.iter().position(|line| line.has("break")) {
            notes.push(format!("uses break, at {}", place(index)));
        }
        let is_bare =
            |&index: &usize| lines[index].opens_with("function") && !is_introduced(&lines, index);
        if let Some(index) = (0..lines.len()).find(is_bare) {
            notes.push(format!(
                "has no comment on the purpose and arguments of the function at {}",
                place(index)
            ));
        } else if is_script(text) && !lines.iter().any(|line| line.has_comment) {
            notes.push("has no comment on its purpose".into());
        }
    }
    if function.name == "myLn" && !has_while {
        notes.push("has no while loop".into());
    }
    notes
}

/// Whether a comment stands between the function at `index` and the code before or after it.
fn is_introduced(lines: &[Line], index: usize) -> bool {
    let is_prose = |line: &&Line| !line.has_code();
    let continued = lines[index..]
        .iter()
        .take_while(|line| line.has_code() && line.text.contains("..."))
        .count();
    let (before, after) = (
        lines[..index].iter().rev(),
        lines.iter().skip(index + continued + 1),
    );
    let mut around = before
        .take_while(is_prose)
        .chain(after.take_while(is_prose));
    lines[index].has_comment || around.any(|line| line.has_comment)
}

/// Whether `unittests.m` calls each packing function often enough.
pub fn unit_tests(sources: &Sources) -> Finding {
    let Some(text) = sources.get(UNIT_TESTS) else {
        return Finding::new(UNIT_TESTS, Level::Note, "unittests.m was not handed in");
    };
    let lines = lines(text);
    let calls = |name: &str| {
        let words = lines
            .iter()
            .filter(|line| !line.opens_with("function"))
            .flat_map(Line::words);
        words.filter(|&(_, word, _)| word == name).count()
    };
    let tested = FUNCTIONS.iter().filter(|function| {
        function.exercise == Exercise::Packing && function.name != "draw_game_board"
    });
    let counts = tested.map(|function| (function.name, calls(function.name)));
    let few: Vec<_> = counts
        .filter(|&(_, calls)| calls < TESTS_WANTED)
        .map(|(name, calls)| format!("{name} ({calls})"))
        .collect();
    if few.is_empty() {
        return Finding::new(
            UNIT_TESTS,
            Level::Ok,
            "calls each function three times or more",
        );
    }
    Finding::new(
        UNIT_TESTS,
        Level::Note,
        format!("has fewer than three tests of {}", few.join(", ")),
    )
    .with_detail("Calls are counted in the text, so one in a loop counts once.")
}
