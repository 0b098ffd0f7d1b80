//! Trying one entry before the day, and saying what it does wrong.

mod games;
mod pruning;
mod puzzles;
mod search;
mod trial;
mod verdicts;

use serde::Serialize;

use super::{
    Request, RunError,
    run::{
        entered::Candidate,
        roster::{self, ReadyPlayer},
    },
};
use crate::{
    connect4::Connect4,
    game::{Fault, Game, Offence, Record, Side},
    players::{
        self, Kind, PlayerSpec, Program, TimeLimits,
        gtp::Served,
        handins::HandIn,
        java::{DEFAULT_PLY, Entry, common_mistakes, method_at_fault},
    },
    size::Size,
    stop::Stop,
};

/// What findings on a Java entry as a whole give as their function.
pub const WHOLE_ENTRY: &str = "Connect4Interface";
const CHOOSE: &str = "getComputerMove";

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Something works.
    Ok,
    /// Worth knowing, and no bar to playing.
    Note,
    /// Something is wrong.
    Problem,
}

/// One thing that a check found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub level: Level,
    /// The method of a Java entry that it is about.
    pub function: Option<&'static str>,
    /// The board that it was found on.
    pub size: Option<String>,
    /// What it is, in one line.
    pub finding: String,
    /// Lines that show it: a position, a trace or the compiler's message.
    pub detail: String,
    /// What the entry did wrong, if it forfeited.
    #[serde(skip)]
    pub offence: Option<Offence>,
    /// In one finding of a Java entry, its moves in a fixed set of positions.
    #[serde(skip)]
    pub moves: String,
}

impl Finding {
    fn new(level: Level, finding: String) -> Self {
        Self {
            level,
            function: None,
            size: None,
            finding,
            detail: String::new(),
            offence: None,
            moves: String::new(),
        }
    }

    fn about(self, function: &'static str) -> Self {
        Self {
            function: Some(function),
            ..self
        }
    }

    /// Blames the method of a Java entry in which `fault` arose.
    fn about_culprit(self, fault: &Fault) -> Self {
        self.about(method_at_fault(fault).unwrap_or(WHOLE_ENTRY))
    }

    /// A finding about the last position of `record`, after any `output`.
    fn at<G: Served>(level: Level, finding: String, record: &Record<G>, output: &str) -> Self {
        let position = format!("after {}\n{}", record.text(), record.position().picture());
        let position = if record.moves().is_empty() {
            ""
        } else {
            &position
        };
        Self {
            size: Some(record.start().size().to_string()),
            detail: format!("{output}\n{position}").trim_matches('\n').into(),
            ..Self::new(level, finding)
        }
    }

    fn of_fault<G: Served>(fault: &Fault, record: &Record<G>) -> Self {
        let finding = format!("{}: {}", fault.offence.word(), fault.detail);
        Self {
            offence: Some(fault.offence),
            ..Self::at(Level::Problem, finding, record, &fault.output)
        }
    }
}

/// What an entry is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// That it plays by the rules, and takes no unfair advantage.
    Playing,
    /// All that the exercise asks.
    Marking,
}

/// What to try.
pub struct CheckOptions {
    /// What the entry is held to.
    pub purpose: Purpose,
    /// The boards; none for a varied few.
    pub sizes: Vec<Size>,
    /// The depth for a Java entry that names none.
    pub ply: u32,
    /// How long it may take.
    pub time_limits: TimeLimits,
}

/// Plays and questions the entry of `spec`, and tells of each finding as it is made.
pub fn check<G: Served>(
    spec: &PlayerSpec,
    options: &CheckOptions,
    stop: &Stop,
    tell: &mut dyn FnMut(Finding),
) -> Result<(), RunError> {
    let starts = starts::<G>(&spec.kind, &options.sizes)?;
    players::seat::<G>(spec, games::seat(&starts[0], Side::First, 0))?;
    let candidate = Candidate::new(spec.label(), spec.kind.clone());
    examine(&candidate, starts, options, stop, tell)
}

/// The same for the Java entry of `hand_in`, which is held to all that the exercise asks.
pub fn mark(hand_in: &HandIn, stop: &Stop, tell: &mut dyn FnMut(Finding)) -> Result<(), RunError> {
    // A mark must not depend on what else the machine is doing, so the limits are generous.
    let limit = std::time::Duration::from_millis(2 * Request::MOVE_MILLIS);
    let options = CheckOptions {
        purpose: Purpose::Marking,
        sizes: Vec::new(),
        ply: DEFAULT_PLY,
        time_limits: TimeLimits {
            start: limit,
            per_move: limit,
        },
    };
    let candidate = Candidate::handed_in(hand_in);
    let starts = starts::<Connect4>(&candidate.kind, &[])?;
    examine(&candidate, starts, &options, stop, tell)
}

/// The start on each of `sizes`, or else on a varied few.
fn starts<G: Served>(kind: &Kind, sizes: &[Size]) -> Result<Vec<G>, RunError> {
    let mut sizes = sizes.to_vec();
    if sizes.is_empty() {
        sizes.push(G::DEFAULT_SIZE);
        // A game takes what it has of these: wide, tall and small boards, or else square ones.
        let oblong = [Size::new(5, 10), Size::new(8, 5), Size::new(4, 4)];
        match kind {
            Kind::NBoard(_) => {}
            _ if G::start(oblong[0]).is_ok() => sizes.extend(oblong),
            _ => sizes.extend([Size::square(6), Size::square(10)]),
        }
    }
    Ok(sizes.into_iter().map(G::start).collect::<Result<_, _>>()?)
}

fn examine<G: Served>(
    candidate: &Candidate,
    starts: Vec<G>,
    options: &CheckOptions,
    stop: &Stop,
    tell: &mut dyn FnMut(Finding),
) -> Result<(), RunError> {
    let player = match roster::prepare(candidate, stop)? {
        Ok(player) => player,
        Err(left_out) => {
            tell(Finding {
                detail: left_out.message,
                ..Finding::new(Level::Problem, left_out.cause).about(WHOLE_ENTRY)
            });
            return Ok(());
        }
    };
    let entry = match &player {
        ReadyPlayer::Program(Program::Java(entry)) => Some(entry),
        _ => None,
    };
    let mut mistakes = Vec::new();
    if let Some(entry) = entry {
        tell(counting(entry, entry.probed_base(stop)?, options.purpose).about(WHOLE_ENTRY));
        mistakes = common_mistakes(entry, stop)?;
        for &mistake in &mistakes {
            tell(Finding::new(Level::Problem, mistake.into()).about(CHOOSE));
        }
    }
    let (mut known, mut has_hung) = (search::Known::default(), false);
    for start in starts {
        let mut findings = Vec::new();
        // To wait for an endless loop on every board would only make a class take long.
        if !has_hung || options.purpose == Purpose::Playing {
            findings =
                games::play(options, &player, &start, stop).map_err(|cause| cause.to_string())?;
        }
        has_hung |= findings
            .iter()
            .any(|finding| finding.offence == Some(Offence::Timeout));
        if let Some(entry) = entry {
            for finding in &mut findings {
                finding.function.get_or_insert(CHOOSE);
                known.forfeits |= finding.level == Level::Problem;
            }
            let questioned = verdicts::question(entry, start.size(), options.time_limits, stop);
            let questioned = questioned.map_err(|cause| cause.to_string())?;
            known.misjudges_wins |=
                start.size() == Connect4::DEFAULT_SIZE && verdicts::misjudges_wins(&questioned);
            findings.extend(questioned);
        }
        findings.dedup_by(|later, earlier| later.finding == earlier.finding);
        findings.into_iter().for_each(&mut *tell);
    }
    let findings = match entry {
        None => Vec::new(),
        Some(_) if !mistakes.is_empty() => search::untried("getComputerMove is wrong"),
        Some(entry) => {
            search::examine(entry, known, options, stop).map_err(|cause| cause.to_string())?
        }
    };
    findings.into_iter().for_each(tell);
    Ok(())
}

fn counting(entry: &Entry, probed: Option<u8>, purpose: Purpose) -> Finding {
    let said = format!("it {}", entry.counting());
    match (entry.base, probed) {
        (Some(given), Some(found)) if given != found => Finding::new(
            Level::Problem,
            format!("it counts columns from {found}, but its spec says base={given}"),
        ),
        (Some(0), _) => Finding::new(Level::Ok, said),
        (Some(_), _) if purpose == Purpose::Marking => Finding::new(Level::Ok, said),
        (Some(_), _) => Finding::new(
            Level::Note,
            said + ", not from 0; a tournament allows for that",
        ),
        (None, _) => Finding::new(Level::Note, said),
    }
}
