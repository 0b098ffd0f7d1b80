//! What was found in each hand-in, and checking a whole class at once.

use rayon::prelude::*;

use super::{CheckError, Exercise, Finding, Level, WHOLE_HAND_IN, Work, matlab};
use crate::{
    players::handins::HandIn,
    stop::Stop,
    text::{count, printable},
};

/// All that was found in one hand-in.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Their group, or else their name.
    pub entry: String,
    /// Who handed it in.
    pub submitter: String,
    /// The findings, with those of one function together.
    pub findings: Vec<Finding>,
}

impl Report {
    /// The report of a hand-in that has not been checked yet.
    pub fn empty(hand_in: &HandIn) -> Self {
        Self {
            entry: printable(&hand_in.name),
            submitter: printable(&hand_in.submitter),
            findings: Vec::new(),
        }
    }

    /// The findings on one function.
    pub fn on<'a>(&'a self, function: &'a str) -> impl Iterator<Item = &'a Finding> {
        self.findings
            .iter()
            .filter(move |finding| finding.function == function)
    }

    /// The finding that says most about a function: a failure, or else that it is right, or else a note.
    pub fn verdict(&self, function: &str) -> Option<&Finding> {
        let findings = self
            .findings
            .iter()
            .filter(|finding| finding.function == function);
        findings.min_by_key(|finding| (!finding.level.fails(), finding.level))
    }

    /// How many functions have this level as their verdict.
    pub fn tally(&self, level: Level) -> usize {
        let functions = columns(std::slice::from_ref(self));
        let verdicts = functions
            .iter()
            .filter_map(|function| self.verdict(function));
        verdicts.filter(|verdict| verdict.level == level).count()
    }

    /// How many notes there are.
    pub fn notes(&self) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.level == Level::Note)
            .count()
    }

    /// Whether anything is wrong or missing.
    pub fn fails(&self) -> bool {
        self.findings.iter().any(|finding| finding.level.fails())
    }

    /// The counts in words: `6 right, 1 problem, 2 notes`.
    pub fn summary(&self) -> String {
        let [right, problems, missing] =
            [Level::Ok, Level::Problem, Level::Missing].map(|level| self.tally(level));
        let parts = [
            (1, format!("{right} right")),
            (problems, count(problems, "problem")),
            (missing, format!("{missing} missing")),
            (self.notes(), count(self.notes(), "note")),
        ];
        let shown: Vec<_> = parts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|part| part.1)
            .collect();
        shown.join(", ")
    }
}

/// Every function that any of `reports` speaks of: the MATLAB ones in the courses' order, then the others.
pub fn columns(reports: &[Report]) -> Vec<String> {
    let mut functions: Vec<String> = Vec::new();
    for finding in reports.iter().flat_map(|report| &report.findings) {
        if !functions.contains(&finding.function) {
            functions.push(finding.function.clone());
        }
    }
    let known: Vec<_> = [WHOLE_HAND_IN]
        .into_iter()
        .chain(Exercise::ALL.into_iter().flat_map(matlab::names))
        .collect();
    functions.sort_by_key(|function| {
        known
            .iter()
            .position(|name| name == function)
            .unwrap_or(known.len())
    });
    functions
}

/// Checks so many hand-ins at a time, and tells of each, by its index, as it is done.
pub fn check_class(
    class: &[Work],
    threads: usize,
    stop: &Stop,
    tell: &(dyn Fn(usize, &Report) + Sync),
) -> Result<Vec<Report>, CheckError> {
    let check = |(index, work): (usize, &Work)| {
        let report = work.check(stop, &mut |_| {})?;
        tell(index, &report);
        Ok((index, report))
    };
    // A bridge hands them out in order, so that a screen fills from the top.
    let checked = in_pool(threads, || {
        class.iter().enumerate().par_bridge().map(check).collect()
    });
    let mut reports: Vec<(usize, Report)> = checked.and_then(|reports| reports)?;
    reports.sort_by_key(|&(index, _)| index);
    let mut reports: Vec<_> = reports.into_iter().map(|(_, report)| report).collect();
    super::java::note_twins(&mut reports);
    Ok(reports)
}

/// Does `work` with so many threads for its parallel parts.
pub(super) fn in_pool<T: Send>(
    threads: usize,
    work: impl FnOnce() -> T + Send,
) -> Result<T, CheckError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    Ok(pool
        .map_err(|error| CheckError::Host(error.to_string()))?
        .install(work))
}
