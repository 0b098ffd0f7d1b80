//! One game between two players, whatever they do wrong.

use std::{
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::played::{Clock, FINISHED, RESIGNATION};
use crate::{
    game::{Game, HasEngine, Outcome, Player, PlayerError, Record, Turn},
    players::{
        self, PlayerSpec, Seat,
        outside::{Bot, Fault, Offence, Patience, Program, Stopwatch},
    },
    stop::Stop,
};

/// How often built-in players' clocks are read.
pub const TICK: Duration = Duration::from_millis(10);

/// What a player is made from.
#[derive(Clone)]
pub enum Recipe {
    /// One of ours.
    Own(PlayerSpec),
    /// Another program.
    Outside(Program),
}

/// A player at the board.
pub enum Contestant<G: Game> {
    /// One of ours.
    Own(Box<dyn Player<G>>),
    /// Another program.
    Outside(Box<Bot<G>>),
}

impl<G: Game> Contestant<G> {
    /// Makes a program that has played before begin a new game.
    pub fn new_game(&mut self, ply: u32) {
        if let Contestant::Outside(bot) = self {
            bot.new_game(ply);
        }
    }
}

impl Recipe {
    /// A player for one game, at `ply` if it is a Java entry that names none.
    pub fn seat<G: HasEngine>(
        &self,
        seat: Seat,
        patience: Patience,
        ply: u32,
    ) -> Result<Contestant<G>, Abandoned> {
        match self {
            Recipe::Own(spec) => players::seat(spec, seat)
                .map(Contestant::Own)
                .map_err(|error| Abandoned::Unable(error.to_string())),
            Recipe::Outside(program) => {
                let mut bot = Bot::new(program.clone(), patience);
                bot.new_game(ply);
                Ok(Contestant::Outside(bot.into()))
            }
        }
    }
}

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

/// How a game ended.
pub struct Ending {
    /// Who won.
    pub outcome: Outcome,
    /// The `reason` for the file.
    pub reason: &'static str,
    /// What the loser did wrong, after a forfeit.
    pub fault: Option<Fault>,
    /// The time that each side took.
    pub clocks: [Clock; 2],
}

/// Plays one game at a time. Another thread must [`Referee::tick`] it, since our own players cannot be
/// waited for with a time limit as programs can.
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
    pub fn attending<T>(move_time: Duration, halt: &Stop, work: impl FnOnce(&Self) -> T) -> T {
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

    /// Plays on from `record` to the end, and shows `see` each move.
    pub fn play<G: Game>(
        &self,
        record: &mut Record<G>,
        sides: &mut [Contestant<G>; 2],
        halt: &Stop,
        mut see: impl FnMut(G::Move),
    ) -> Result<Ending, Abandoned> {
        let mut clocks = [Clock::default(); 2];
        loop {
            if let Some(outcome) = record.position().outcome() {
                return Ok(Ending {
                    outcome,
                    reason: FINISHED,
                    fault: None,
                    clocks,
                });
            }
            let side = record.position().to_move();
            let chosen = match record.position().forced_pass() {
                Some(pass) => Ok(pass),
                None => self
                    .ask(&mut sides[side.index()], record, halt)
                    .map(|(mv, time)| {
                        clocks[side.index()].add(Clock::of_move(time));
                        mv
                    }),
            };
            let played = chosen.and_then(|mv| match record.play(mv) {
                Ok(()) => Ok(mv),
                Err(cause) => Err(Offence::IllegalMove.because(cause)),
            });
            let (reason, fault) = match played {
                _ if halt.is_requested() => return Err(Abandoned::Stopped),
                Ok(mv) => {
                    see(mv);
                    continue;
                }
                Err(PlayerError::Stopped | PlayerError::GameOver) => {
                    return Err(Abandoned::Stopped);
                }
                Err(PlayerError::Unable(cause)) => return Err(Abandoned::Unable(cause)),
                Err(PlayerError::Resigned) => (RESIGNATION, None),
                Err(PlayerError::Fault(fault)) => (fault.offence.word(), Some(fault)),
            };
            return Ok(Ending {
                outcome: Outcome::Win(!side),
                reason,
                fault,
                clocks,
            });
        }
    }

    fn ask<G: Game>(
        &self,
        contestant: &mut Contestant<G>,
        record: &Record<G>,
        halt: &Stop,
    ) -> Result<(G::Move, Duration), PlayerError> {
        let player = match contestant {
            Contestant::Outside(bot) => return bot.next_move(record, halt),
            Contestant::Own(player) => player,
        };
        let (started, interrupt) = (Instant::now(), Stop::new());
        *locked(&self.thinking) = Some((Stopwatch::start(), interrupt.clone()));
        let choice = player.choose(&Turn::new(record, &interrupt));
        *locked(&self.thinking) = None;
        match choice {
            Ok(choice) => Ok((choice.mv, started.elapsed())),
            Err(PlayerError::Resigned) => Err(PlayerError::Resigned),
            Err(PlayerError::Stopped) => {
                let millis = self.move_time.as_millis();
                Err(Offence::Timeout.because(format!("no move in {millis} ms")))
            }
            Err(error) => Err(Offence::Crash.because(error)),
        }
    }
}

/// Locks `mutex` even after a panic elsewhere, which is reported when its thread is joined.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
