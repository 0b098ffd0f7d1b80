//! Checking course work: a student's own code is run, and held to what the exercise asks.

mod class;
mod finding;
pub mod grade_book;
mod java;
mod matlab;
pub mod race;

use std::path::Path;

pub use class::{Report, check_class, columns};
pub use finding::{Case, Content, Finding, Level, Picture};

use crate::{
    players::{
        handins::{self, HandIn},
        octave::{Packer, Session, Sources, folder_of},
    },
    stop::Stop,
    text::{FileError, printable, quoted},
};

/// What findings on a hand-in as a whole give as their function.
pub const WHOLE_HAND_IN: &str = "hand-in";

/// One of the four exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    /// `myLn` and `plotResidual`.
    Series,
    /// `placeNewDisk` and `pickNewPosition`.
    Reversi,
    /// The tetromino functions.
    Packing,
    /// A `Connect4Interface` in Java.
    Connect4,
}

impl Exercise {
    /// Every exercise.
    pub const ALL: [Self; 4] = [Self::Series, Self::Reversi, Self::Packing, Self::Connect4];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["series", "reversi", "packing", "connect4"][self as usize]
    }
}

/// A word that names no exercise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not an exercise: use series, reversi, packing or connect4", quoted(.0))]
pub struct UnknownExercise(String);

impl std::str::FromStr for Exercise {
    type Err = UnknownExercise;

    fn from_str(text: &str) -> Result<Self, UnknownExercise> {
        let named = |exercise: &Self| text.trim().eq_ignore_ascii_case(exercise.name());
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or_else(|| UnknownExercise(text.into()))
    }
}

/// Why a check has no findings. It is never the student's fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    /// We were asked to stop.
    #[error("the check was stopped")]
    Stopped,
    /// Octave or Java cannot run here, for the reason given.
    #[error("{0}")]
    Host(String),
}

/// One submitter's work, and what of it is to be checked.
#[derive(Clone, Debug)]
pub struct Work {
    /// Their files.
    pub hand_in: HandIn,
    /// The MATLAB functions to check, in order.
    pub functions: Vec<&'static str>,
    checks_java: bool,
    sources: Sources,
    /// The functions whose file is no text, each with the cause.
    unreadable: Vec<(String, String)>,
}

impl Work {
    /// The work in a folder, a zip or one file. Of one `.m` file only that function is checked, unless
    /// an `exercise` is insisted on; it may call the files beside it.
    pub fn one(path: &Path, exercise: Option<Exercise>) -> Result<Self, FileError> {
        let hand_in = handins::find_one(path)?;
        if !path.is_file()
            || path
                .extension()
                .is_none_or(|ending| !ending.eq_ignore_ascii_case("m"))
        {
            return Ok(Self::new(hand_in, exercise, Sources::default()));
        }
        let mut work = Self::new(hand_in, exercise, Sources::in_folder(folder_of(path))?);
        if exercise.is_none() {
            work.functions
                .retain(|name| has_function(&work.hand_in, name));
        }
        Ok(work)
    }

    /// The work of every submitter in a folder or a zip.
    pub fn class(path: &Path, exercise: Option<Exercise>) -> Result<Vec<Self>, FileError> {
        let hand_ins = handins::find_class(path)?.into_iter();
        Ok(hand_ins
            .map(|hand_in| Self::new(hand_in, exercise, Sources::default()))
            .collect())
    }

    fn new(hand_in: HandIn, insisted: Option<Exercise>, mut sources: Sources) -> Self {
        let mut unreadable = Vec::new();
        for file in &hand_in.files {
            if let Some(name) = file.name.strip_suffix(".m")
                && let Err(error) = sources.read(name, &file.path)
            {
                unreadable.push((name.into(), error.cause));
            }
        }
        let is_wanted =
            |exercise: Exercise, is_there: bool| insisted.map_or(is_there, |one| one == exercise);
        let functions = Exercise::ALL.into_iter().flat_map(|exercise| {
            let mut names = matlab::names(exercise);
            let is_there = names.iter().any(|name| has_function(&hand_in, name));
            names.retain(|_| is_wanted(exercise, is_there));
            names
        });
        Self {
            functions: functions.collect(),
            checks_java: is_wanted(Exercise::Connect4, hand_in.has_java()),
            hand_in,
            sources,
            unreadable,
        }
    }

    /// Whether it has a packing heuristic that can race.
    pub fn has_heuristic(&self) -> bool {
        self.sources.get(Packer::FUNCTION).is_some()
    }

    /// Runs every check, and tells of each function's findings as they come.
    pub fn check(
        &self,
        stop: &Stop,
        tell: &mut dyn FnMut(&[Finding]),
    ) -> Result<Report, CheckError> {
        let mut report = Report::empty(&self.hand_in);
        let mut add = |findings: Vec<Finding>| {
            let before = report.findings.len();
            report.findings.extend(
                findings
                    .into_iter()
                    .map(|finding| finding.of_entry(&self.hand_in.name)),
            );
            tell(&report.findings[before..]);
        };
        if self
            .functions
            .iter()
            .any(|name| self.sources.get(name).is_some())
        {
            Session::find_octave().map_err(CheckError::Host)?;
        }
        add(self.on_the_whole());
        let mut checker = matlab::Checker::new(self.sources.clone(), stop);
        for &name in &self.functions {
            add(
                match self.unreadable.iter().find(|(file, _)| file == name) {
                    Some((_, cause)) => vec![Finding::new(
                        name,
                        Level::Problem,
                        format!("{name}.m cannot be read: {cause}"),
                    )],
                    None => self.with_own_name(name, checker.check(name)?),
                },
            );
        }
        drop(checker);
        if self.checks_java {
            match java::check(&self.hand_in, stop) {
                Ok(findings) => add(findings),
                Err(_) if stop.is_requested() => {}
                Err(cause) => return Err(CheckError::Host(cause)),
            }
        }
        if stop.is_requested() {
            return Err(CheckError::Stopped);
        }
        Ok(report)
    }

    /// Adds to a problem the name under which its file was handed in, if that is another.
    fn with_own_name(&self, function: &str, mut findings: Vec<Finding>) -> Vec<Finding> {
        let name = format!("{function}.m");
        let renamed = self
            .hand_in
            .files
            .iter()
            .find(|file| file.name == name && file.handed_in != name);
        if let (Some(file), Some(problem)) = (
            renamed,
            findings.first_mut().filter(|first| first.level.fails()),
        ) {
            problem.detail += &format!(
                "\n\n{name} was handed in as {}.",
                printable(&file.handed_in)
            );
        }
        findings
    }

    /// Why nothing can be run, if that is so, and what else the marker should know of the files.
    fn on_the_whole(&self) -> Vec<Finding> {
        let HandIn {
            reason,
            notes,
            files,
            ..
        } = &self.hand_in;
        let has_nothing = self.functions.is_empty() && !self.checks_java;
        let unknown = || {
            let names: Vec<_> = files
                .iter()
                .take(20)
                .map(|file| &file.handed_in[..])
                .collect();
            Finding::new(
                WHOLE_HAND_IN,
                Level::Missing,
                "no file has the name of a function of the exercises",
            )
            .with_detail(format!(
                "The names are such as myLn.m, placeNewDisk.m and try_fit.m.\nIt holds {}.",
                names.join(", ")
            ))
        };
        let nothing = match reason {
            Some(reason) => Some(Finding::new(WHOLE_HAND_IN, Level::Missing, reason)),
            None => has_nothing.then(unknown),
        };
        let notes = notes
            .iter()
            .map(|note| Finding::new(WHOLE_HAND_IN, Level::Note, note));
        nothing.into_iter().chain(notes).collect()
    }
}

fn has_function(hand_in: &HandIn, name: &str) -> bool {
    hand_in
        .files
        .iter()
        .any(|file| file.name.strip_suffix(".m") == Some(name))
}
