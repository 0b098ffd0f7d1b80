//! Checking the MATLAB exercises: each function is run in Octave, and held to what the exercise's text
//! requires. A caller is judged with our version of whatever it calls that is wrong, so that each
//! mistake is blamed once.

mod dialect;
mod drawing;
mod functions;
mod packing;
mod pictures;
mod places;
mod plots;
mod reversi;
mod scene;
mod series;
mod source;
mod style;
mod trial;

use std::{collections::BTreeSet, time::Duration};

use functions::{FOR_ROTATION, FUNCTIONS, Function};
use trial::{Failed, Runner, Verdict};

use super::{CheckError, Exercise, Finding, Level};
use crate::{
    players::octave::{Halt, Session, Sources},
    stop::Stop,
};

/// The Reversi course's helper, which a hand-in may bring, hold as a local function, or leave to us.
const COUNT_REVERSED: &str = "countReversed";

/// The names of an exercise's files, without `.m`, in the order in which they are checked.
pub fn names(exercise: Exercise) -> Vec<&'static str> {
    let functions = FUNCTIONS
        .iter()
        .filter(|function| function.exercise == exercise);
    let tests = (exercise == Exercise::Packing).then_some(style::UNIT_TESTS);
    functions
        .map(|function| function.name)
        .chain(tests)
        .collect()
}

/// A function that takes this long over all its cases may make a caller run out of time.
const SLOW: Duration = Duration::from_secs(1);

/// What the judging of its callers needs to know of a function.
struct Examined {
    name: &'static str,
    is_right: bool,
    prints: bool,
    is_slow: bool,
}

/// Checks one student's files, a function at a time.
pub struct Checker<'a> {
    sources: Sources,
    session: Session,
    examined: Vec<Examined>,
    hangs: usize,
    stop: &'a Stop,
}

impl<'a> Checker<'a> {
    /// A checker that has started nothing yet.
    pub fn new(mut sources: Sources, stop: &'a Stop) -> Self {
        let script = "plotResidual";
        if let Some(text) = sources
            .get(script)
            .and_then(|text| source::with_local_functions(script, text))
        {
            sources.insert(script, &text);
        }
        Self {
            session: Session::new(sources.clone()),
            sources,
            examined: Vec::new(),
            hangs: 0,
            stop,
        }
    }

    /// The findings on the file `name`, the weightiest first.
    pub fn check(&mut self, name: &str) -> Result<Vec<Finding>, CheckError> {
        let Some(function) = Function::named(name) else {
            return Ok(vec![style::unit_tests(&self.sources)]);
        };
        let Some(text) = self.sources.get(name) else {
            return Ok(vec![Finding::new(
                name,
                Level::Missing,
                format!("{name}.m was not handed in"),
            )]);
        };
        if source::is_script(text) && !function.outputs.is_empty() {
            let finding = Finding::new(name, Level::Problem, format!("{name}.m is not a function"));
            return Ok(vec![finding.with_detail(format!(
                "Its first line of code must be:\nfunction {}",
                function.call()
            ))]);
        }
        let is_helper = |name: &str| Function::named(name).is_none() && name != style::UNIT_TESTS;
        let mentioned = source::reached(&self.sources, name, &is_helper);
        let helpers = mentioned
            .iter()
            .map(String::as_str)
            .filter(|name| is_helper(name) && self.sources.get(name).is_some());
        let files: Vec<&str> = [name].into_iter().chain(helpers).collect();
        let (verdict, printed) = self.examine(function);
        let mut notes = Vec::new();
        let first = match verdict {
            Ok(passed) => {
                notes = passed.notes;
                Finding::new(name, Level::Ok, passed.summary)
            }
            Err(failed) => self.report(function, *failed, &files)?,
        };
        if function.exercise != Exercise::Packing {
            let prints_too = |other: &Examined| {
                other.is_right
                    && other.prints
                    && other.name != name
                    && mentioned.contains(other.name)
            };
            if printed && !self.examined.iter().any(prints_too) {
                notes.push("prints while it works; is a semicolon missing?".into());
            }
            notes.extend(style::notes(function, &files, &self.sources));
            if mentioned.contains(COUNT_REVERSED) && !self.defines_count_reversed(&files) {
                notes.push(format!(
                    "calls {COUNT_REVERSED}, which was not handed in; ours stood in"
                ));
            }
        }
        let notes = notes
            .into_iter()
            .map(|note| Finding::new(name, Level::Note, note));
        Ok([first].into_iter().chain(notes).collect())
    }

    fn defines_count_reversed(&self, files: &[&str]) -> bool {
        let mut lines = files
            .iter()
            .flat_map(|name| source::lines(self.sources.get(name).unwrap_or_default()));
        files.contains(&COUNT_REVERSED)
            || lines.any(|line| line.opens_with("function") && line.has(COUNT_REVERSED))
    }

    /// Judges `function` after all that it calls, and says whether it printed.
    fn examine(&mut self, function: &'static Function) -> (Verdict, bool) {
        let called = called_by(function, &self.sources);
        for callee in function
            .earlier()
            .filter(|callee| called.contains(callee.name))
        {
            let is_new = self.examined.iter().all(|other| other.name != callee.name);
            if is_new && self.sources.get(callee.name).is_some() {
                let _reported_if_asked_for = self.examine(callee);
            }
        }
        let (verdict, examined) = self.judge(function);
        let printed = examined.prints;
        self.examined.push(examined);
        (verdict, printed)
    }

    fn judge(&mut self, function: &'static Function) -> (Verdict, Examined) {
        let Some(repaired) = self.with_ours_under(function, |callee| callee.is_right) else {
            let (verdict, examined) = self.run(function, None);
            let is_quick = |callee: &Examined| callee.is_right && !callee.prints && !callee.is_slow;
            return match (verdict, self.with_ours_under(function, is_quick)) {
                (Err(failed), quicker @ Some(_)) if failed.hangs() => self.run(function, quicker),
                (verdict, _) => (
                    verdict.map_err(|failed| self.blame_helper(function, failed)),
                    examined,
                ),
            };
        };
        let with_ours = self.run(function, Some(repaired));
        let crashes = match &with_ours.0 {
            Err(failed) if matches!(failed.halt, None | Some(Halt::Raised(_))) => {
                failed.halt.is_some()
            }
            _ => return with_ours,
        };
        // It may be written for what its own callees do, and be right with them.
        match self.run(function, None) {
            (Ok(passed), examined) if crashes || !passed.is_partial => (Ok(passed), examined),
            _ => with_ours,
        }
    }

    /// The sources with our version of each callee of `function` that is not `kept`, unless all are.
    fn with_ours_under(&self, function: &Function, kept: fn(&Examined) -> bool) -> Option<Sources> {
        let (mut repaired, mut is_changed) = (self.sources.clone(), false);
        // Callers come before their callees here, since ours may call what the student's did not.
        for callee in function.earlier().rev() {
            let is_kept = self
                .examined
                .iter()
                .any(|other| other.name == callee.name && kept(other));
            if let Some(ours) = callee.reference
                && !is_kept
                && called_by(function, &repaired).contains(callee.name)
            {
                repaired.insert(callee.name, ours);
                is_changed = true;
                if callee.exercise == Exercise::Reversi {
                    repaired.remove(COUNT_REVERSED);
                }
            }
        }
        is_changed.then_some(repaired)
    }

    /// Says so if `function` fails only because of the student's `countReversed.m`.
    fn blame_helper(
        &mut self,
        function: &'static Function,
        mut failed: Box<Failed>,
    ) -> Box<Failed> {
        let mut repaired = self.sources.clone();
        if function.exercise == Exercise::Reversi
            && failed.halt.is_none()
            && repaired.remove(COUNT_REVERSED)
            && self.run(function, Some(repaired)).0.is_ok()
        {
            failed.summary += ", because countReversed.m is wrong";
        }
        failed
    }

    /// Runs the test of `function` among the student's own files, or else among the `repaired` ones.
    fn run(
        &mut self,
        function: &'static Function,
        repaired: Option<Sources>,
    ) -> (Verdict, Examined) {
        let mut other = repaired.map(Session::new);
        let mut runner = Runner::new(
            function,
            other.as_mut().unwrap_or(&mut self.session),
            self.hangs,
            self.stop,
        );
        let verdict = (function.test)(&mut runner);
        let examined = Examined {
            name: function.name,
            is_right: verdict.is_ok(),
            prints: runner.printed,
            is_slow: runner.spent > SLOW,
        };
        self.hangs += usize::from(verdict.as_ref().is_err_and(|failed| failed.hangs()));
        (verdict, examined)
    }

    fn report(
        &self,
        function: &Function,
        mut failed: Failed,
        files: &[&str],
    ) -> Result<Finding, CheckError> {
        let name = function.name;
        match &mut failed.halt {
            Some(Halt::Stopped) => return Err(CheckError::Stopped),
            Some(Halt::Host(cause)) => return Err(CheckError::Host(cause.clone())),
            Some(Halt::Raised(raised)) => {
                if raised.is_syntax()
                    && let Some((file, line)) = &mut raised.place
                {
                    *line = source::line_of_syntax_error(
                        self.sources.get(file).unwrap_or_default(),
                        *line,
                    );
                    failed.summary = raised.to_string();
                }
                let line = raised.place.as_ref().and_then(|(file, line)| {
                    self.sources.get(file)?.lines().nth(line.checked_sub(1)?)
                });
                let line = line.map(|line| {
                    crate::text::printable(line.trim())
                        .chars()
                        .take(160)
                        .collect()
                });
                failed
                    .case
                    .remarks
                    .splice(0..0, line.map(|line| ("That line", line)));
            }
            _ => {}
        }
        Ok(
            match dialect::unsupported(failed.halt.as_ref(), files, &self.sources, function.draws())
            {
                Some(what) => Finding::new(
                    name,
                    Level::Note,
                    format!("could not be checked: Octave lacks {what}"),
                )
                .with_detail(format!(
                    "It may well be right in MATLAB. In Octave it {}.",
                    failed.summary
                )),
                None => Finding::new(name, Level::Problem, failed.summary).with_case(failed.case),
            },
        )
    }
}

/// The names that `function` depends on. Whoever shares `countReversed` depends on what tests it.
fn called_by(function: &Function, sources: &Sources) -> BTreeSet<String> {
    let mut called = source::reached(sources, function.name, &|_| true);
    if function.name == "find_best_place" {
        called.extend(source::reached(sources, FOR_ROTATION, &|_| true));
    }
    if called.contains(COUNT_REVERSED) {
        called.insert("placeNewDisk".into());
    }
    called
}
