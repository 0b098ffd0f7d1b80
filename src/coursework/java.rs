//! The Java exercise: the tournament's own checker, with one verdict a method.

use super::{Finding, Level, Report};
use crate::{
    players::{handins::HandIn, java::Sources},
    stop::Stop,
    text::count,
    tournament::check::{self, WHOLE_ENTRY},
};

/// The order of a report. Other methods come last, and only if they go wrong.
const FUNCTIONS: [&str; 7] = [
    WHOLE_ENTRY,
    "getComputerMove",
    "isWinX",
    "isWinO",
    "isTie",
    "setPly",
    "useAlphaBeta",
];

/// Checks the Java entry of `hand_in`. An error is this machine's fault.
pub fn check(hand_in: &HandIn, stop: &Stop) -> Result<Vec<Finding>, String> {
    if let Err(cause) = hand_in.java_entry() {
        return Ok(vec![Finding::new(WHOLE_ENTRY, Level::Missing, cause)]);
    }
    let mut found = Vec::new();
    check::mark(hand_in, stop, &mut |finding| found.push(finding))
        .map_err(|error| error.to_string())?;
    let mut findings = one_a_method(found);
    if !hand_in.has_info() {
        let finding = "its info file is missing: the exercise asks for info<GID>.txt";
        findings.push(Finding::new(WHOLE_ENTRY, Level::Note, finding));
    }
    findings.extend(missing_comments(hand_in));
    findings.sort_by_key(|finding| {
        let place = FUNCTIONS.iter().position(|&name| name == finding.function);
        place.unwrap_or(FUNCTIONS.len())
    });
    Ok(findings)
}

/// Of what is found again on each board, the first of each level; and no praise of what is wrong.
fn one_a_method(found: Vec<check::Finding>) -> Vec<Finding> {
    let says_the_same = |a: &check::Finding, b: &check::Finding| {
        (a.function, a.level) == (b.function, b.level)
            && (a.level == check::Level::Ok
                || (a.size.is_some() && b.size.is_some() && a.size != b.size))
    };
    let is_kept = |&(index, finding): &(usize, &check::Finding)| {
        let is_wrong = |other: &check::Finding| {
            other.function == finding.function && other.level == check::Level::Problem
        };
        let is_undeserved = finding.level == check::Level::Ok && found.iter().any(is_wrong);
        !is_undeserved
            && !found[..index]
                .iter()
                .any(|earlier| says_the_same(earlier, finding))
    };
    let moves = found.iter().find(|finding| !finding.moves.is_empty());
    let convert = |(_, finding): (usize, &check::Finding)| {
        let level = match finding.level {
            check::Level::Ok => Level::Ok,
            check::Level::Note => Level::Note,
            check::Level::Problem => Level::Problem,
        };
        let board = finding.size.as_ref().filter(|_| level != Level::Ok);
        let detail = board.map_or(String::new(), |size| format!("On {size}:\n")) + &finding.detail;
        Finding {
            moves: moves
                .filter(|moves| moves.function == finding.function)
                .map(|found| found.moves.clone()),
            ..Finding::new(
                finding.function.unwrap_or(WHOLE_ENTRY),
                level,
                &finding.finding,
            )
            .with_detail(detail)
        }
    };
    found
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(convert)
        .collect()
}

fn missing_comments(hand_in: &HandIn) -> Option<Finding> {
    let sources = Sources::of(hand_in).ok()?;
    let mut lines = Vec::new();
    let mut total = 0;
    for source in &sources.files {
        let methods = source.uncommented_methods();
        total += methods.len();
        lines.extend(
            (!methods.is_empty()).then(|| format!("{}: {}", source.name, methods.join(", "))),
        );
    }
    let finding = format!("there is no comment above {}", count(total, "method"));
    (total > 0)
        .then(|| Finding::new(WHOLE_ENTRY, Level::Note, finding).with_detail(lines.join("\n")))
}

/// Adds a note to each entry of a class that chose the same move as another in every position tried.
pub fn note_twins(reports: &mut [Report]) {
    let moves_of = |report: &Report| {
        let mut findings = report.findings.iter().enumerate().rev();
        findings.find_map(|(index, finding)| {
            Some((index, finding.moves.clone()?, report.entry.clone()))
        })
    };
    let all: Vec<_> = reports.iter().map(moves_of).collect();
    for (report, own) in reports.iter_mut().zip(&all) {
        let Some((index, moves, name)) = own else {
            continue;
        };
        let twins = all
            .iter()
            .flatten()
            .filter(|(_, theirs, other)| theirs == moves && other != name);
        let twins: Vec<_> = twins.map(|(.., other)| other.as_str()).collect();
        if !twins.is_empty() {
            let finding = format!(
                "it chooses the same move as {} everywhere",
                twins.join(", ")
            );
            let detail = format!(
                "They agree in all {} positions tried. The same evaluation and order of columns would explain it.",
                moves.len()
            );
            let note = Finding::new(&report.findings[*index].function, Level::Note, finding);
            report
                .findings
                .insert(index + 1, note.with_detail(detail).of_entry(name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_that_choose_alike_are_noted() {
        let report = |(entry, moves): (&str, Option<&str>)| Report {
            entry: entry.into(),
            submitter: entry.into(),
            findings: vec![Finding {
                moves: moves.map(String::from),
                ..Finding::new("getComputerMove", Level::Ok, "")
            }],
        };
        let class = [
            ("a", Some("44")),
            ("b", Some("43")),
            ("c", Some("44")),
            ("d", None),
            ("e", None),
        ];
        let mut reports = class.map(report);
        note_twins(&mut reports);
        assert!(reports.iter().map(Report::notes).eq([1, 0, 1, 0, 0]));
        assert_eq!(
            reports[0].findings[1].finding,
            "it chooses the same move as c everywhere"
        );
    }
}
