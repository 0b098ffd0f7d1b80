//! An outside program as a player: started when needed, told the game, and asked for moves.

use std::{ffi::OsString, path::Path, sync::Arc, time::Duration};

use super::{
    Offence, PlayerError,
    java::{self, Entry},
    link::{Link, Reply},
    process,
};
use crate::{
    game::{Game, Record, Side},
    players::gtp,
    size::Size,
    stop::Stop,
    text::quoted,
};

/// Only `genmove` is held to a move time shorter than this.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// What to run.
#[derive(Clone)]
pub enum Program {
    /// A command that speaks the Go Text Protocol.
    Gtp(Vec<OsString>),
    /// A compiled entry behind our adapter.
    Java(Arc<Entry>),
}

impl Program {
    /// The program of a `gtp:` spec, or else why it cannot be run.
    pub fn gtp(words: &[String]) -> Result<Self, String> {
        let name = words.first().map_or("", String::as_str);
        if process::sandbox()?.is_empty() && process::locate(name).is_none() {
            let cause = match Path::new(name) {
                file if !file.is_file() => "no such program was found",
                file if file.components().count() == 1 => {
                    "write ./ before a program in this folder"
                }
                _ => "it is not executable; put its interpreter first, as in gtp:python3 bot.py",
            };
            return Err(format!("{} cannot be run: {cause}", quoted(name)));
        }
        Ok(Self::Gtp(words.iter().map(OsString::from).collect()))
    }
}

/// How long a program may take.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// To start, and to set up a board.
    pub start: Duration,
    /// For a move.
    pub turn: Duration,
}

/// What a running program knows of its game.
struct Told<G: Game> {
    size: Size,
    side: Side,
    moves: Vec<G::Move>,
}

/// A program that plays games from the standard start. After any trouble it starts afresh.
pub struct Bot<G: Game> {
    program: Program,
    patience: Patience,
    ply: u32,
    link: Option<Link>,
    told: Option<Told<G>>,
}

impl<G: Game> Bot<G> {
    /// A bot that has not been started yet.
    pub fn new(program: Program, patience: Patience) -> Self {
        Self {
            program,
            patience,
            ply: java::DEFAULT_PLY,
            link: None,
            told: None,
        }
    }

    /// Makes the next question begin a new game, at `ply` for a Java entry whose spec names none.
    pub fn new_game(&mut self, ply: u32) {
        self.ply = ply;
        self.told = None;
    }

    /// Whether its program is running.
    pub fn is_running(&self) -> bool {
        self.link.is_some()
    }

    /// A legal move in the last position of `record`, and the time that it took.
    pub fn next_move(
        &mut self,
        record: &Record<G>,
        stop: &Stop,
    ) -> Result<(G::Move, Duration), PlayerError> {
        self.ending_on_trouble(|bot| {
            let position = record.position();
            bot.catch_up(record, position.to_move(), stop)?;
            let command = format!("genmove {}", gtp::colour(position.to_move()));
            let (answer, time) = bot.demand(&command, bot.patience.turn, stop)?;
            if answer.eq_ignore_ascii_case("resign") {
                return Err(PlayerError::Resigned);
            }
            if answer.is_empty() {
                let detail = format!(
                    "its answer to '{command}' was empty; did it answer the command before twice?"
                );
                return Err(Offence::Protocol.because(detail));
            }
            let mv = G::parse_move(&answer, position.size())
                .and_then(|mv| position.check(mv).map(|()| mv))
                .map_err(|cause| match &bot.program {
                    Program::Java(entry) => entry.explain_illegal(&answer, position.size()),
                    Program::Gtp(_) => cause.to_string(),
                })
                .map_err(|detail| Offence::IllegalMove.because(detail))?;
            bot.told.iter_mut().for_each(|told| told.moves.push(mv));
            Ok((mv, time))
        })
    }

    /// Tells the program, which plays `side`, the game so far, and then sends it `command`.
    pub fn ask_after(
        &mut self,
        record: &Record<G>,
        side: Side,
        command: &str,
        stop: &Stop,
    ) -> Result<String, PlayerError> {
        self.ending_on_trouble(|bot| {
            bot.catch_up(record, side, stop)?;
            Ok(bot.demand(command, bot.aside(), stop)?.0)
        })
    }

    fn aside(&self) -> Duration {
        self.patience.turn.max(SHORTEST_WAIT)
    }

    fn ending_on_trouble<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        work(self).map_err(|mut trouble| {
            self.told = None;
            if trouble != PlayerError::Resigned
                && let Some(link) = self.link.take()
                && let PlayerError::Fault(fault) = &mut trouble
            {
                fault.output = link.end();
            }
            trouble
        })
    }

    fn catch_up(&mut self, record: &Record<G>, side: Side, stop: &Stop) -> Result<(), PlayerError> {
        let size = record.start().size();
        let cares_for_side = matches!(self.program, Program::Java(_));
        let continued = self.told.take().filter(|told| {
            told.size == size
                && (told.side == side || !cares_for_side)
                && record.moves().starts_with(&told.moves)
        });
        let mut moves = match continued {
            Some(told) => told.moves,
            None => self.begin(size, side, stop).map(|()| Vec::new())?,
        };
        for (index, &mv) in record.moves().iter().enumerate().skip(moves.len()) {
            let colour = gtp::colour(Side::BOTH[index % 2]);
            let command = format!("play {colour} {}", G::move_name(mv));
            if Some(mv) == G::PASS {
                // Some programs pass by themselves, and refuse to be told.
                let _refusal = self.ask(&command, self.aside(), stop)?;
            } else {
                self.demand(&command, self.aside(), stop)?;
            }
            moves.push(mv);
        }
        self.told = Some(Told { size, side, moves });
        Ok(())
    }

    fn begin(&mut self, size: Size, side: Side, stop: &Stop) -> Result<(), PlayerError> {
        if let Some(link) = &self.link {
            link.forget_output();
            match self.set_up(size, side, self.aside(), stop) {
                // What went wrong after its last game is no reason to lose this one.
                Err(PlayerError::Fault(_)) => self.link = None,
                done => return done,
            }
        }
        match self.program.clone() {
            Program::Gtp(words) => self.link = Some(Link::start(&words, None)?),
            Program::Java(entry) => self.link = Some(entry.start(stop)?),
        }
        self.set_up(size, side, self.patience.start.max(self.aside()), stop)
    }

    fn set_up(
        &mut self,
        size: Size,
        side: Side,
        limit: Duration,
        stop: &Stop,
    ) -> Result<(), PlayerError> {
        self.demand(&gtp::boardsize::<G>(size), limit, stop)?;
        if let Program::Java(entry) = &self.program {
            self.demand(
                &entry.settings(self.ply, side, self.patience.turn),
                limit,
                stop,
            )?;
        }
        self.demand("clear_board", limit, stop).map(drop)
    }

    fn ask(
        &mut self,
        command: &str,
        limit: Duration,
        stop: &Stop,
    ) -> Result<(Reply, Duration), PlayerError> {
        let link = self.link.as_mut().ok_or(PlayerError::Stopped)?;
        link.ask(command, limit, stop)
            .map_err(|trouble| match self.program {
                Program::Java(_) => java::in_method_names(trouble, command),
                Program::Gtp(_) => trouble,
            })
    }

    /// Sends a command that must be accepted.
    fn demand(
        &mut self,
        command: &str,
        limit: Duration,
        stop: &Stop,
    ) -> Result<(String, Duration), PlayerError> {
        match (self.ask(command, limit, stop)?, &self.program) {
            ((Ok(answer), time), _) => Ok((answer, time)),
            ((Err(thrown), _), Program::Java(_)) => Err(Offence::Crash.because(thrown)),
            ((Err(refusal), _), Program::Gtp(_)) => Err(Offence::Protocol
                .because(format!("it refused '{command}' with {}", quoted(&refusal)))),
        }
    }
}

impl<G: Game> Drop for Bot<G> {
    fn drop(&mut self) {
        if let (Some(link), Program::Gtp(_)) = (self.link.take(), &self.program) {
            link.quit();
        }
    }
}
