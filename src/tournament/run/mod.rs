//! Running a tournament from its request to its last game.

pub(super) mod referee;
pub(super) mod roster;
mod session;
mod workers;

use self::{
    roster::{Candidate, ReadyPlayer},
    session::Session,
    workers::Workers,
};
use super::{
    Plan, Played, Request, RunError,
    log::Log,
    plan::{ForcedWin, LeftOut},
};
use crate::{
    catalog::with_game,
    game::HasEngine,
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

fn run_game<G: HasEngine + ForcedWin>(
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Finish, RunError> {
    let mut candidates = roster::candidates::<G>(request, tell)?;
    let (mut log, mut tally) = Log::open(&request.out)?;
    let stored = tally.plan().cloned();
    let left_out = stored.as_ref().map_or(&[][..], |plan| &plan.left_out);
    candidates.retain(|candidate| left_out.iter().all(|entry| entry.name != candidate.name));
    let entrants = candidates.iter().map(Candidate::entrant).collect();
    let mut plan = request.plan::<G>(entrants, stored.as_ref())?;
    let players = if let Some(stored) = stored {
        if let Some(difference) = stored.difference_from(&plan) {
            let cause =
                format!("it holds a different tournament ({difference}): name another file");
            return Err(FileError::new(&request.out, cause).into());
        }
        plan = stored;
        plan.left_out
            .iter()
            .for_each(|entry| tell(News::LeftOut(entry)));
        log.append::<Played>(&[])?;
        let done = tally.ids();
        if tally.is_decided()
            || plan
                .shard
                .ids(plan.all_games())
                .all(|id| done.contains(&id))
        {
            return Ok(Finish::Complete);
        }
        prepare_again(&plan, candidates, request, stop, tell)?
    } else {
        let players = prepare_new(&mut plan, &candidates, request, stop, tell)?;
        if players.is_some() {
            log.append(&[&plan])?;
            tally.add_plan(&plan)?;
        }
        players
    };
    let Some(players) = players else {
        return Ok(Finish::Stopped);
    };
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

/// Makes the players of a new `plan` ready, and strikes out those that cannot play.
fn prepare_new(
    plan: &mut Plan,
    candidates: &[Candidate],
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<ReadyPlayer>>, RunError> {
    let Some(prepared) = roster::prepare_all(candidates, request.concurrency, stop, tell)? else {
        return Ok(None);
    };
    let (first_is_out, mut players) = (prepared[0].is_err(), Vec::new());
    for (mut entrant, result) in std::mem::take(&mut plan.players).into_iter().zip(prepared) {
        match result {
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
            Err(entry) => {
                tell(News::LeftOut(&entry));
                plan.left_out.push(entry);
            }
        }
    }
    if players.len() < 2 || (plan.gauntlet && first_is_out) {
        let LeftOut { cause, message, .. } = &plan.left_out[0];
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
    Ok(Some(players))
}

/// Makes the players of a stored `plan` ready again, to count columns as they did.
fn prepare_again(
    plan: &Plan,
    mut candidates: Vec<Candidate>,
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<ReadyPlayer>>, RunError> {
    for (candidate, entrant) in candidates.iter_mut().zip(&plan.players) {
        if let Kind::Java(spec) = &mut candidate.kind {
            spec.base = Some(entrant.base.unwrap_or(0).min(1));
        }
    }
    let prepared = roster::prepare_all(&candidates, request.concurrency, stop, tell)?;
    let players = prepared
        .map(|prepared| prepared.into_iter().collect())
        .transpose();
    players.map_err(|entry: LeftOut| {
        format!(
            "{} can no longer play: {}",
            quoted(&entry.name),
            entry.cause
        )
        .into()
    })
}
