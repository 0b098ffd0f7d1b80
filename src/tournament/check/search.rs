//! Whether a Java entry obeys `setPly` and `useAlphaBeta`.
//!
//! Its evaluation is its own, so a problem rests on forced wins and losses, which every evaluation must
//! agree on. What rests on time, or may be a way of breaking ties, is a note.

use super::{
    CheckOptions, Finding, Level, Purpose,
    puzzles::{self, DEPTHS, Puzzle},
    trial::{Halt, Miss, Setting, Trial},
};
use crate::{
    connect4::{Column, Connect4},
    game::{Offence, Record},
    players::java::Entry,
    stop::Stop,
    tournament::run::referee::Abandoned,
};

const SET_PLY: &str = "setPly";
/// What findings on pruning give as their function.
pub const USE_ALPHA_BETA: &str = "useAlphaBeta";
/// The ply at which moves are compared.
pub const USUAL_PLY: u32 = 4;
/// An evaluation that counts playable threats sees two plies past its search, but not three.
const TOO_FAR: u32 = 3;
/// So many misses among the 16 puzzles of a depth are blindness, and not a quirk of an evaluation.
pub const BLIND: usize = 4;

/// What is wrong with an entry already, and so is not the fault of its search.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// It has forfeited a game.
    pub forfeits: bool,
    /// It does not know a won game when it sees one.
    pub misjudges_wins: bool,
}

/// The findings on both methods when they cannot be tried, for this `reason`.
pub fn untried(reason: &str) -> Vec<Finding> {
    [SET_PLY, USE_ALPHA_BETA]
        .map(|function| not_tried(function, reason))
        .into()
}

fn not_tried(function: &'static str, reason: &str) -> Finding {
    Finding::new(
        Level::Note,
        format!("{function} could not be checked, since {reason}"),
    )
    .about(function)
}

/// Tries the entry at several plies, with pruning and without.
pub fn examine(
    entry: &Entry,
    known: Known,
    options: &CheckOptions,
    stop: &Stop,
) -> Result<Vec<Finding>, Abandoned> {
    let mut examiner = Examiner {
        trial: Trial::new(entry, options.time_limits, stop),
        purpose: options.purpose,
        least_sight: 0,
        findings: Vec::new(),
    };
    let examined = examiner.examine(known);
    let mut findings = examiner.findings;
    let reason = match examined {
        Ok(reason) => reason,
        Err(Halt::Abandoned(cause)) => return Err(cause),
        Err(Halt::Slow) => "it is too slow",
        Err(Halt::Fault(found)) if found.0.offence == Offence::Timeout => "a move took too long",
        Err(Halt::Fault(found)) => {
            let (fault, setting, record) = *found;
            let mut finding = Finding::of_fault(&fault, &record).about_culprit(&fault);
            finding.detail = format!("With {setting}:\n{}", finding.detail);
            findings.extend((!known.forfeits).then_some(finding));
            "it does not always give a move"
        }
    };
    let mut missing = untried(reason);
    missing.retain(|one| findings.iter().all(|made| made.function != one.function));
    findings.extend(missing);
    Ok(findings)
}

/// The state of one entry's examination.
pub struct Examiner<'a> {
    /// Asks the entry.
    pub trial: Trial<'a>,
    purpose: Purpose,
    /// The plies that it sees at ply 1.
    least_sight: u32,
    findings: Vec<Finding>,
}

impl Examiner<'_> {
    /// Makes what findings it can, and gives the reason for any that it does not make.
    fn examine(&mut self, known: Known) -> Result<&'static str, Halt> {
        let (forced, ordinary) = (puzzles::forced(), puzzles::ordinary());
        let beyond = self.sight_beyond_ply(&forced)?;
        let ply = beyond.map_or(1, |_| USUAL_PLY);
        let pruned = self.moves_in(&ordinary, Setting::pruning(ply))?;
        self.findings.push(variety(&pruned));
        let Some(beyond) = beyond else {
            return Ok("it does not obey setPly");
        };
        if known.misjudges_wins {
            return Ok("isWinX or isWinO is wrong");
        }
        let Some((short_by, plain_misses)) = self.sight_within_ply(&forced, beyond)? else {
            return Ok("it does not obey setPly");
        };
        let finding = match self.blunders(&forced, short_by, &plain_misses)? {
            Some(finding) => finding,
            None => match self.changed_moves(&ordinary, &pruned)? {
                Some(finding) if finding.level == Level::Problem => finding,
                doubt => {
                    self.findings.extend(doubt);
                    self.speed(&ordinary[0])?
                }
            },
        };
        self.findings.push(finding);
        Ok("")
    }

    fn moves_in(
        &mut self,
        records: &[Record<Connect4>],
        setting: Setting,
    ) -> Result<Vec<Column>, Halt> {
        let choose = |record| self.trial.choose(record, setting);
        records.iter().map(choose).collect()
    }

    /// How many plies further than it is told it always sees. Nothing if that is too far.
    fn sight_beyond_ply(&mut self, forced: &[Puzzle]) -> Result<Option<u32>, Halt> {
        let mut always = TOO_FAR;
        for ply in 1..=DEPTHS.end() - TOO_FAR {
            let mut sight = ply;
            // One miss is forgiven: by luck an entry solves fewer than half.
            while sight < *DEPTHS.end()
                && self
                    .trial
                    .misses(forced, sight + 1, Setting::pruning(ply), 2)?
                    .len()
                    < 2
            {
                sight += 1;
            }
            if sight >= ply + TOO_FAR {
                let finding = format!(
                    "it searches deeper than setPly says: at ply {ply} it sees {sight} plies ahead"
                );
                let detail = format!(
                    "With {} it found the only right move in at least 15 of 16 positions\n\
                     that need {sight} plies, and did as well at each smaller depth.",
                    Setting::pruning(ply)
                );
                self.findings.push(
                    Finding {
                        detail,
                        ..Finding::new(Level::Problem, finding)
                    }
                    .about(SET_PLY),
                );
                return Ok(None);
            }
            if ply == 1 {
                self.least_sight = sight;
            }
            always = always.min(sight - ply);
        }
        Ok(Some(always))
    }

    /// Without pruning: by how many plies it falls short, and what it misses even so. Nothing if it
    /// falls short by more than one, which an evaluation that overlooks a four would explain.
    fn sight_within_ply<'p>(
        &mut self,
        forced: &'p [Puzzle],
        beyond: u32,
    ) -> Result<Option<(u32, Vec<Miss<'p>>)>, Halt> {
        let (mut late, mut missed) = (None, Vec::new());
        for depth in DEPTHS {
            let ply = depth + u32::from(late.is_some());
            let mut misses = self
                .trial
                .misses(forced, depth, Setting::plain(ply), BLIND)?;
            if misses.len() == BLIND && late.is_none() {
                late = misses.pop();
                misses = self
                    .trial
                    .misses(forced, depth, Setting::plain(ply + 1), BLIND)?;
            }
            if misses.len() == BLIND {
                let finding = format!(
                    "it does not search as deep as setPly says: at ply {} it misses what is forced in {depth} plies",
                    depth + 1
                );
                // One that only wins and blocks, as the starter entry does, takes no advantage at any ply.
                let level = match self.purpose {
                    Purpose::Playing if self.least_sight <= 2 => Level::Note,
                    _ => Level::Problem,
                };
                self.findings.push(misses[0].shows(SET_PLY, level, finding));
                return Ok(None);
            }
            missed.extend(misses);
        }
        let plain = |level, finding: String| Finding::new(level, finding).about(SET_PLY);
        self.findings.push(match (&late, missed.first()) {
            (Some(miss), _) => miss.shows(SET_PLY, Level::Note, "it sees one ply less than setPly says: its search stops early, or overlooks a four at its last ply".into()),
            (_, Some(miss)) => miss.shows(SET_PLY, Level::Note, format!("it misses {} of {} moves that are forced within its ply", missed.len(), forced.len())),
            _ if beyond > 0 => plain(Level::Note, format!("it sees {} further than setPly says: its search goes on too long, or its evaluation counts threats", ["one ply", "two plies"][usize::from(beyond > 1)])),
            _ => plain(Level::Ok, format!("it sees as far as setPly says, from 1 to {} plies", DEPTHS.end())),
        });
        Ok(Some((late.is_some().into(), missed)))
    }
}

/// Whether it chooses the same column everywhere. The finding keeps the `moves`, to compare entries by.
fn variety(moves: &[Column]) -> Finding {
    let (count, first) = (moves.len(), moves[0]);
    let finding = match moves.iter().all(|&mv| mv == first) {
        true => Finding::new(
            Level::Note,
            format!(
                "it chooses the same move everywhere: column {}, counted from 1, in all {count} positions",
                first.number()
            ),
        ),
        false => Finding::new(
            Level::Ok,
            format!("it chose legal moves that vary in {count} positions"),
        ),
    };
    Finding {
        moves: moves.iter().map(|mv| mv.number().to_string()).collect(),
        ..finding.about(super::CHOOSE)
    }
}
