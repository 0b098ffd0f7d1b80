//! Running a tournament from its request to its last game.

use super::{
    Plan, Played, Request, RunError,
    log::Log,
    plan::LeftOut,
    referee::Recipe,
    roster::{self, Candidate},
    session::Session,
    tables::Tables,
};
use crate::{
    catalog::GameId,
    connect4::Connect4,
    game::HasEngine,
    players::outside::Program,
    reversi::Reversi,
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
    match request.game {
        GameId::Reversi => run_game::<Reversi>(request, stop, tell),
        GameId::Connect4 => run_game::<Connect4>(request, stop, tell),
    }
}

fn run_game<G: HasEngine>(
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
    let recipes = if let Some(stored) = stored {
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
        readmit(&plan, candidates, request, stop, tell)?
    } else {
        let recipes = admit(&mut plan, &candidates, request, stop, tell)?;
        if recipes.is_some() {
            log.append(&[&plan])?;
            tally.add_plan(&plan)?;
        }
        recipes
    };
    let Some(recipes) = recipes else {
        return Ok(Finish::Stopped);
    };
    tell(News::Begun {
        plan: &plan,
        done: tally.games(),
    });
    let left = plan.own_games().saturating_sub(tally.games()).max(1);
    let count = left.min(request.concurrency as u64) as usize;
    let tables = Tables::new(&plan, request, recipes, request.starts::<G>()?, count);
    let session = Session::new(request, &plan, &tables, stop, left);
    let finish = session.play(count, &mut log, &mut tally, tell)?;
    if finish == Finish::Complete {
        tables
            .shortages()
            .for_each(|shortage| tell(News::Note(shortage)));
    }
    Ok(finish)
}

/// Makes the players of a new `plan` ready, and strikes out those that cannot play.
fn admit(
    plan: &mut Plan,
    candidates: &[Candidate],
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<Recipe>>, RunError> {
    let Some(prepared) = roster::prepare_all(candidates, request.concurrency, stop, tell)? else {
        return Ok(None);
    };
    let (first_is_out, mut recipes) = (prepared[0].is_err(), Vec::new());
    for (mut entrant, result) in std::mem::take(&mut plan.players).into_iter().zip(prepared) {
        match result {
            Ok(recipe) => {
                if let Recipe::Outside(Program::Java(entry)) = &recipe {
                    entrant.base = entry.base;
                    tell(News::Note(format!("{} {}", entrant.name, entry.counting())));
                }
                plan.players.push(entrant);
                recipes.push(recipe);
            }
            Err(entry) => {
                tell(News::LeftOut(&entry));
                plan.left_out.push(entry);
            }
        }
    }
    if recipes.len() < 2 || (plan.gauntlet && first_is_out) {
        let LeftOut { cause, message, .. } = &plan.left_out[0];
        let said = message
            .lines()
            .next()
            .map(|line| format!(": {line}"))
            .unwrap_or_default();
        let ready = count(recipes.len(), "player");
        return Err(
            format!("no games can be played by the {ready} left, since {cause}{said}").into(),
        );
    }
    Ok(Some(recipes))
}

/// Makes the players of a stored `plan` ready again, to count columns as they did.
fn readmit(
    plan: &Plan,
    mut candidates: Vec<Candidate>,
    request: &Request,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<Recipe>>, RunError> {
    for (candidate, entrant) in candidates.iter_mut().zip(&plan.players) {
        if let crate::players::Kind::Java(spec) = &mut candidate.kind {
            spec.base = Some(entrant.base.unwrap_or(0).min(1));
        }
    }
    let prepared = roster::prepare_all(&candidates, request.concurrency, stop, tell)?;
    let recipes = prepared
        .map(|prepared| prepared.into_iter().collect())
        .transpose();
    recipes.map_err(|entry: LeftOut| {
        format!(
            "{} can no longer play: {}",
            quoted(&entry.name),
            entry.cause
        )
        .into()
    })
}
