//! Making the players that were entered ready to play.

use std::{
    sync::{Mutex, mpsc},
    thread,
};

use super::{News, entered::Candidate, referee::Abandoned};
use crate::{
    game::{HasEngine, Player},
    players::{
        self, Bot, Kind, PlayerSpec, Program, Seat, TimeLimits,
        java::{BuildError, Entry},
    },
    stop::Stop,
    tournament::{RunError, plan::LeftOut},
};

/// A player that has been compiled, if it needs that, and can play any number of games at once.
#[derive(Clone)]
pub enum ReadyPlayer {
    /// One of ours.
    BuiltIn(PlayerSpec),
    /// Another program.
    Program(Program),
}

impl ReadyPlayer {
    /// A player for one game, at `ply` if it is a Java entry that names none.
    pub fn seat<G: HasEngine>(
        &self,
        seat: Seat,
        time_limits: TimeLimits,
        ply: u32,
    ) -> Result<Box<dyn Player<G>>, Abandoned> {
        let mut player: Box<dyn Player<G>> = match self {
            Self::BuiltIn(PlayerSpec {
                kind: Kind::Octave(folder),
                ..
            }) => Box::new(
                players::octave::GreedyPlayer::new::<G>(folder, time_limits.per_move)
                    .map_err(Abandoned::Unable)?,
            ),
            Self::BuiltIn(spec) => {
                players::seat(spec, seat).map_err(|error| Abandoned::Unable(error.to_string()))?
            }
            Self::Program(program) => Box::new(Bot::new(program.clone(), time_limits)),
        };
        player.new_game(ply);
        Ok(player)
    }
}

/// Makes one player ready, or says why it cannot play: a Java entry is compiled and probed.
pub fn prepare(
    candidate: &Candidate,
    stop: &Stop,
) -> Result<Result<ReadyPlayer, LeftOut>, BuildError> {
    let left_out = |cause, message| Ok(Err(candidate.left_out(cause, message)));
    let program = match (&candidate.kind, &candidate.sources) {
        (_, Some(Err(cause))) => return left_out(cause.clone(), String::new()),
        (Kind::Java(spec), Some(Ok(sources))) => match Entry::build(spec, sources, stop) {
            Ok(entry) => Program::Java(entry.into()),
            Err(BuildError::Unreadable(error)) => {
                return left_out(error.to_string(), String::new());
            }
            Err(BuildError::Refused { file, message }) => {
                return left_out(format!("{file} does not compile"), message);
            }
            Err(error) => return Err(error),
        },
        (Kind::Gtp(words), _) => Program::gtp(words).map_err(BuildError::Machine)?,
        (Kind::NBoard(spec), _) => Program::nboard(spec).map_err(BuildError::Machine)?,
        (kind, _) => return Ok(Ok(ReadyPlayer::BuiltIn(kind.clone().into()))),
    };
    Ok(Ok(ReadyPlayer::Program(program)))
}

/// Makes every candidate ready, several at once, or says why it cannot play. Nothing after `stop`.
pub fn prepare_all(
    candidates: &[Candidate],
    threads: usize,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<Result<ReadyPlayer, LeftOut>>>, RunError> {
    let queue = Mutex::new(candidates.iter().enumerate());
    let take = || queue.lock().ok()?.next().filter(|_| !stop.is_requested());
    let (sender, prepared) = mpsc::channel();
    let mut results = Vec::new();
    thread::scope(|scope| {
        for sender in vec![sender; threads.clamp(1, candidates.len())] {
            scope.spawn(move || {
                while let Some((index, candidate)) = take() {
                    let prepared = prepare(candidate, stop);
                    let has_failed = prepared.is_err();
                    if sender.send((index, prepared)).is_err() || has_failed {
                        break;
                    }
                }
            });
        }
        for result in prepared {
            results.push(result);
            tell(News::Preparing {
                done: results.len(),
                total: candidates.len(),
            });
        }
    });
    if stop.is_requested() {
        return Ok(None);
    }
    results.sort_by_key(|&(index, _)| index);
    match results.into_iter().map(|(_, result)| result).collect() {
        Ok(ready) => Ok(Some(ready)),
        Err(BuildError::Stopped) => Ok(None),
        Err(error) => Err(error.into()),
    }
}
