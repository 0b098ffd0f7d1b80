//! One game between two players, whatever they do wrong.

use std::{
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use crate::{
    game::{Action, Ending, Event, Fault, Game, Match, Offence, Player, PlayerError, Record, Turn},
    players::process::Stopwatch,
    stop::Stop,
    tournament::log::MoveTimes,
};

/// How often built-in players' clocks are read.
pub const TICK: Duration = Duration::from_millis(10);

/// The most of the move time that is kept back from a built-in player's budget, for it to stop in.
const MAX_RESERVE: Duration = Duration::from_millis(50);

/// Why a game has no result, through no fault of its players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Abandoned {
    /// We were asked to stop.
    #[error("stopped")]
    Stopped,
    /// This machine cannot play it, for the reason given.
    #[error("{0}")]
    Unable(String),
}

/// What the referee saw of a game.
pub struct Refereed {
    /// How it ended.
    pub ending: Ending,
    /// What the loser did wrong, after a forfeit.
    pub fault: Option<Fault>,
    /// The time that each side took.
    pub times: [MoveTimes; 2],
}

/// Plays one game at a time. Another thread must [`Referee::tick`] it: a built-in player thinks on the
/// referee's own thread, so only another can interrupt it.
pub struct Referee {
    move_time: Duration,
    thinking: Mutex<Option<(Stopwatch, Stop)>>,
}

impl Referee {
    /// A referee who allows `move_time` for a move.
    pub fn new(move_time: Duration) -> Self {
        Self {
            move_time,
            thinking: Mutex::new(None),
        }
    }

    /// Runs `work` with a referee that is ticked meanwhile.
    pub fn with_timer<T>(move_time: Duration, halt: &Stop, work: impl FnOnce(&Self) -> T) -> T {
        let referee = &Self::new(move_time);
        thread::scope(|scope| {
            let (_alive, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    referee.tick(halt);
                }
            });
            work(referee)
        })
    }

    /// Interrupts a built-in player whose time is up, or after `halt`.
    pub fn tick(&self, halt: &Stop) {
        if let Some((watch, interrupt)) = &mut *locked(&self.thinking)
            && (watch.elapsed() > self.move_time || halt.is_requested())
        {
            interrupt.request();
        }
    }

    /// Plays `game` to its end, and shows `see` each move.
    pub fn play<G: Game>(
        &self,
        game: &mut Match<G>,
        sides: &mut [Box<dyn Player<G>>; 2],
        halt: &Stop,
        mut see: impl FnMut(G::Move),
    ) -> Result<Refereed, Abandoned> {
        let (mut times, mut fault) = ([MoveTimes::default(); 2], None);
        while let Some(side) = game.turn() {
            let action = match self.ask(&mut *sides[side.index()], game.record(), halt) {
                _ if halt.is_requested() => return Err(Abandoned::Stopped),
                Ok((mv, time)) => {
                    times[side.index()].add(MoveTimes::of_move(time));
                    Ok(Action::Move(mv))
                }
                Err(PlayerError::Resigned) => Ok(Action::Resign),
                Err(error) => Err(error),
            };
            let events = action.and_then(|action| {
                game.act(side, action, Instant::now())
                    .map_err(|refusal| Offence::IllegalMove.because(refusal))
            });
            match events {
                Ok(events) => {
                    for event in events {
                        if let Event::Moved(_, mv) = event {
                            see(mv);
                        }
                    }
                }
                Err(PlayerError::Fault(found)) => {
                    game.forfeit(side, found.offence, Instant::now());
                    fault = Some(found);
                }
                Err(PlayerError::Unable(cause)) => return Err(Abandoned::Unable(cause)),
                Err(_) => return Err(Abandoned::Stopped),
            }
        }
        let ending = game.ending().ok_or(Abandoned::Stopped)?;
        Ok(Refereed {
            ending,
            fault,
            times,
        })
    }

    /// The player's move, and the time that it took.
    fn ask<G: Game>(
        &self,
        player: &mut dyn Player<G>,
        record: &Record<G>,
        halt: &Stop,
    ) -> Result<(G::Move, Duration), PlayerError> {
        player.prepare(record, halt)?;
        // A program's player keeps the time limit itself, and can say more about a timeout than we can.
        let (interrupt, keeps_time) = (Stop::new(), player.runs_program());
        *locked(&self.thinking) = Some((Stopwatch::start(), interrupt.clone()));
        let choice = player.choose(&Turn {
            budget: Some(self.move_time - (self.move_time / 10).min(MAX_RESERVE)),
            ..Turn::new(record, if keeps_time { halt } else { &interrupt })
        });
        let time = locked(&self.thinking)
            .take()
            .map(|(mut watch, _)| watch.elapsed());
        match choice {
            Err(PlayerError::Stopped) if !keeps_time => {
                let millis = self.move_time.as_millis();
                Err(Offence::Timeout.because(format!("no move in {millis} ms")))
            }
            choice => Ok((choice?.mv, time.unwrap_or_default())),
        }
    }
}

/// Locks `mutex` even after a panic elsewhere, which is reported when its thread is joined.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
