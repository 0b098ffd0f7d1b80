//! Running a tournament from its request to its last game.

pub(super) mod entered;
pub(super) mod referee;
pub(super) mod roster;
mod session;
mod workers;

use self::{entered::Candidate, roster::ReadyPlayer, session::Session, workers::Workers};
use super::{
    Plan, Played, Request, RunError, Tally,
    log::Log,
    plan::{Entrant, ForcedWin, LeftOut},
};
use crate::{
    catalog::{Listed, with_game},
    players::{Kind, Program},
    stop::Stop,
    text::{FileError, count, quoted},
};

/// What a runner tells on its way.
pub enum News<'a> {
    /// So many players have been made ready.
    Preparing {
        /// How many.
        done: usize,
        /// Of how many.
        total: usize,
    },
    /// Something that the user should know, in one line.
    Note(String),
    /// How a Java entry counts its columns, in one line, when there is no doubt about it.
    ColumnBase(String),
    /// An entry cannot play.
    LeftOut(&'a LeftOut),
    /// The file has its plan, and games are about to begin.
    Begun {
        /// The tournament.
        plan: &'a Plan,
        /// The games that the file held already.
        done: u64,
    },
    /// A game is on disk.
    Game(&'a Played),
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Every game is played, or the test is decided.
    Complete,
    /// It was asked to stop first.
    Stopped,
}

/// Plays whatever games of `request` its file does not hold yet.
pub fn run(request: &Request, stop: &Stop, tell: &mut dyn FnMut(News)) -> Result<Finish, RunError> {
    with_game!(request.game, G => run_game::<G>(request, stop, tell))
}

fn run_game<G: Listed + ForcedWin>(
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Finish, RunError> {
    let openings = request.listed_openings::<G>(|note| tell(News::Note(note)))?;
    let (mut log, mut tally) = Log::open(&request.out)?;
    let stored = tally.plan().cloned();
    let mut candidates = entered::candidates::<G>(request, stored.as_ref(), tell)?;
    if let Some(stored) = &stored {
        put_in_stored_order(&mut candidates, stored, request);
    }
    let entrants = candidates.iter().map(Candidate::entrant).collect();
    let mut plan = request.plan::<G>(entrants, stored.as_ref())?;
    plan.openings = openings;
    let mut may_grow = true;
    if let Some(stored) = &stored {
        check_against(stored, &plan, request)?;
        may_grow = plan.games > stored.games || plan.players.len() > stored.players.len();
        if !may_grow {
            plan = stored.clone();
            plan.left_out
                .iter()
                .for_each(|entry| tell(News::LeftOut(entry)));
        }
        log.append::<Played>(&[])?;
    }
    if !may_grow && is_complete(&plan, &tally) {
        return Ok(Finish::Complete);
    }
    let known = stored.as_ref().map_or(&[][..], |stored| &stored.players);
    let Some(players) = prepare(&mut plan, known, candidates, request, stop, tell)? else {
        return Ok(Finish::Stopped);
    };
    if let Some(stored) = stored.as_ref().filter(|_| may_grow) {
        plan = stored.extended_to(plan);
    }
    if stored.as_ref() != Some(&plan) {
        log.append(&[&plan])?;
        tally.add_plan(&plan)?;
    }
    if is_complete(&plan, &tally) {
        return Ok(Finish::Complete);
    }
    tell(News::Begun {
        plan: &plan,
        done: tally.games(),
    });
    let left = plan.own_games().saturating_sub(tally.games()).max(1);
    let count = left.min(request.concurrency as u64) as usize;
    let workers = Workers::new(&plan, request, players, request.starts::<G>()?, count);
    let session = Session::new(request, &plan, &workers, stop, left);
    let finish = session.play(count, &mut log, &mut tally, tell)?;
    if finish == Finish::Complete {
        workers
            .shortages()
            .for_each(|shortage| tell(News::Note(shortage)));
    }
    Ok(finish)
}

fn is_complete(plan: &Plan, tally: &Tally) -> bool {
    let (mut ids, done) = (plan.shard.ids(plan.all_games()), tally.ids());
    tally.is_decided() || ids.all(|id| done.contains(&id))
}

/// Drops those that were left out, unless they may try again, and puts late entries last.
fn put_in_stored_order(candidates: &mut Vec<Candidate>, stored: &Plan, request: &Request) {
    candidates.retain(|candidate| request.extend || !stored.is_left_out(&candidate.name));
    // Players that are named one by one keep their order, so that a change in it is noticed.
    let has_late_entries = request.extend || !stored.earlier.is_empty();
    let fixed = match has_late_entries {
        true => usize::from(stored.gauntlet),
        false => request.players.len(),
    };
    let place = |candidate: &Candidate| stored.names().position(|name| name == candidate.name);
    let fixed = fixed.min(candidates.len());
    candidates[fixed..].sort_by_key(|candidate| place(candidate).unwrap_or(usize::MAX));
}

/// Refuses a file that holds another tournament than the one `asked` for, or a smaller one unless it is
/// to be extended.
fn check_against(stored: &Plan, asked: &Plan, request: &Request) -> Result<(), RunError> {
    let mut kept = asked.clone();
    kept.games = kept.games.min(stored.games);
    kept.players.truncate(stored.players.len());
    match (stored.difference_from(asked), stored.difference_from(&kept)) {
        (Some(difference), None) if !request.extend => {
            let cause = format!(
                "it holds a smaller tournament ({difference}): add --extend, or name another file"
            );
            Err(FileError::new(&request.out, cause).into())
        }
        (_, Some(difference)) if request.extend => Err(refusal(request, &difference)),
        (Some(difference), Some(_)) => Err(refusal(request, &difference)),
        _ => Ok(()),
    }
}

fn refusal(request: &Request, difference: &str) -> RunError {
    let cause = format!("it holds a different tournament ({difference}): name another file");
    FileError::new(&request.out, cause).into()
}

/// Makes the players of `plan` ready, and strikes out any new one that cannot play. The first of them
/// are `known` from the file, and count columns as they did.
fn prepare(
    plan: &mut Plan,
    known: &[Entrant],
    mut candidates: Vec<Candidate>,
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<ReadyPlayer>>, RunError> {
    for (candidate, entrant) in candidates.iter_mut().zip(known) {
        if let Kind::Java(spec) = &mut candidate.kind {
            spec.base = Some(entrant.base.unwrap_or(0).min(1));
        }
    }
    let Some(prepared) = roster::prepare_all(&candidates, request.concurrency, stop, tell)? else {
        return Ok(None);
    };
    let (first_is_out, mut players) = (prepared[0].is_err(), Vec::new());
    let entrants = std::mem::replace(&mut plan.players, known.to_vec());
    for (index, (mut entrant, result)) in entrants.into_iter().zip(prepared).enumerate() {
        match result {
            Ok(player) if index < known.len() => players.push(player),
            Ok(player) => {
                if let ReadyPlayer::Program(Program::Java(entry)) = &player {
                    entrant.base = entry.base;
                    let line = format!("{} {}", entrant.name, entry.counting());
                    tell(match entry.base {
                        Some(_) => News::ColumnBase(line),
                        None => News::Note(line),
                    });
                }
                plan.players.push(entrant);
                players.push(player);
            }
            Err(LeftOut { name, cause, .. }) if index < known.len() => {
                return Err(format!("{} can no longer play: {cause}", quoted(&name)).into());
            }
            Err(entry) => {
                tell(News::LeftOut(&entry));
                plan.left_out.push(entry);
            }
        }
    }
    if players.len() < 2 || (plan.gauntlet && first_is_out) {
        let Some(LeftOut { cause, message, .. }) = plan.left_out.first() else {
            return Err(refusal(request, "it has fewer than two players"));
        };
        let said = message
            .lines()
            .next()
            .map(|line| format!(": {line}"))
            .unwrap_or_default();
        let ready = count(players.len(), "player");
        return Err(
            format!("no games can be played by the {ready} left, since {cause}{said}").into(),
        );
    }
    for Candidate { name, notes, .. } in &candidates[known.len()..] {
        notes
            .iter()
            .for_each(|note| tell(News::Note(format!("{name}: {note}"))));
    }
    Ok(Some(players))
}
