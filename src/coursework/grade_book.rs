//! A class's findings as a CSV grade book, and as a web page for each submitter.

use std::path::Path;

use maud::{Markup, html};
use serde_json::{Value, json};

use super::{Level, Report, columns};
use crate::{
    text::{FileError, count},
    tournament::report::{Site, sheet},
};

/// A line for each submitter: the counts, each function's level, and every problem and note in words.
pub fn csv(reports: &[Report]) -> csv::Result<String> {
    let functions = columns(reports);
    let fixed = [
        "entry",
        "submitter",
        "right",
        "problems",
        "missing",
        "notes",
    ];
    let heading = fixed
        .into_iter()
        .chain(functions.iter().map(String::as_str))
        .chain(["findings"]);
    let line = |report: &Report| -> Vec<Value> {
        let counts = [Level::Ok, Level::Problem, Level::Missing].map(|level| report.tally(level));
        let levels = functions
            .iter()
            .map(|function| json!(report.verdict(function).map(|verdict| verdict.level)));
        let mut findings: Vec<_> = report
            .findings
            .iter()
            .filter(|finding| finding.level != Level::Ok)
            .collect();
        findings.sort_by_key(|finding| !finding.level.fails());
        let findings: Vec<_> = findings
            .iter()
            .map(|found| format!("{}: {}", found.function, found.finding))
            .collect();
        let names = [json!(report.entry), json!(report.submitter)];
        let counts = counts.into_iter().chain([report.notes()]).map(Value::from);
        names
            .into_iter()
            .chain(counts)
            .chain(levels)
            .chain([json!(findings.join(" | "))])
            .collect()
    };
    sheet(
        [heading.map(Value::from).collect()]
            .into_iter()
            .chain(reports.iter().map(line)),
    )
}

/// Writes a page for each submitter, and a grid of them all. No page may replace a file of `spared`.
pub fn write_pages(reports: &[Report], folder: &Path, spared: &[&Path]) -> Result<(), FileError> {
    let (mut site, functions) = (Site::default(), columns(reports));
    let files: Vec<_> = (reports.iter())
        .map(|report| site.add(&report.entry, &report.summary(), page(report)))
        .collect();
    let grid = html! {
        table {
            tr { th {} th { "Entry" } @for function in &functions { th { (function) } } }
            @for (index, (report, file)) in reports.iter().zip(&files).enumerate() {
                tr {
                    td { (index + 1) }
                    td { a href=(file) { (report.entry) } }
                    @for function in &functions {
                        @match report.verdict(function) {
                            Some(verdict) => { td class=(verdict.level.word()) title=(verdict.finding) { (verdict.level.word()) } }
                            None => { td {} }
                        }
                    }
                }
            }
        }
    };
    site.add_index("Course work", &count(reports.len(), "hand-in"), grid);
    site.write(folder, spared)
}

fn page(report: &Report) -> Markup {
    html! {
        @if report.submitter != report.entry { p { "Handed in by " (report.submitter) "." } }
        @for function in columns(std::slice::from_ref(report)) {
            h2 { (function) }
            @for finding in report.on(&function) {
                p { b class=(finding.level.word()) { (finding.level.word()) } " " (finding.finding) }
                @if !finding.detail.is_empty() { pre { (finding.detail) } }
            }
        }
    }
}
