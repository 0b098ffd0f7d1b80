//! An outside program as a player: started when needed, told the game, and asked for moves.

use std::{ffi::OsString, path::Path, sync::Arc, time::Duration};

use super::{
    NBoardSpec,
    gtp::{Command, Connection, Protocol, Reply},
    java::{self, Entry},
    nboard, process,
};
use crate::{
    game::{Choice, Game, Offence, Player, PlayerError, Record, Side, Turn},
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
    /// A command that speaks NBoard's protocol, and its midgame depth.
    NBoard(Vec<OsString>, u32),
    /// A compiled entry behind our adapter.
    Java(Arc<Entry>),
}

impl Program {
    /// The program of a `gtp:` spec, or else why it cannot be run.
    pub fn gtp(words: &[String]) -> Result<Self, String> {
        runnable(words).map(Self::Gtp)
    }

    /// The program of an `nboard:` spec, or else why it cannot be run.
    pub fn nboard(spec: &NBoardSpec) -> Result<Self, String> {
        let depth = spec.depth.unwrap_or(nboard::DEFAULT_DEPTH);
        Ok(Self::NBoard(runnable(&spec.command)?, depth))
    }
}

fn runnable(words: &[String]) -> Result<Vec<OsString>, String> {
    let name = words.first().map_or("", String::as_str);
    if process::sandbox()?.is_empty() && which::which(name).is_err() {
        let cause = match Path::new(name) {
            file if !file.is_file() => "no such program was found",
            file if file.components().count() == 1 => "write ./ before a program in this folder",
            _ => "it is not executable; put its interpreter first, as in gtp:python3 bot.py",
        };
        return Err(format!("{} cannot be run: {cause}", quoted(name)));
    }
    Ok(words.iter().map(OsString::from).collect())
}

/// How long a program may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// To start, and to set up a board.
    pub start: Duration,
    /// For a move.
    pub per_move: Duration,
}

impl TimeLimits {
    /// The limits outside a tournament, where somebody is watching and can leave sooner.
    pub const RELAXED: Self = Self {
        start: Duration::from_secs(30),
        per_move: Duration::from_secs(120),
    };
}

/// What a running program knows of its game.
struct Told<G: Game> {
    size: Size,
    side: Side,
    moves: Vec<G::Move>,
}

/// A program that plays games from the standard start. After any error it starts afresh.
pub struct Bot<G: Game> {
    program: Program,
    time_limits: TimeLimits,
    ply: u32,
    connection: Option<Connection>,
    told: Option<Told<G>>,
}

impl<G: Game> Bot<G> {
    /// A bot that has not been started yet.
    pub fn new(program: Program, time_limits: TimeLimits) -> Self {
        Self {
            program,
            time_limits,
            ply: java::DEFAULT_PLY,
            connection: None,
            told: None,
        }
    }

    /// Begins a new game as `entry`, which is the same Java entry with other settings.
    pub fn call_as(&mut self, entry: Entry) {
        self.program = Program::Java(entry.into());
        self.told = None;
    }

    /// Whether the program starts, and takes a board of `size`.
    pub fn accepts_board(&mut self, size: Size, stop: &Stop) -> Result<bool, PlayerError> {
        self.ending_on_error(|bot| {
            bot.start(stop)?;
            let reply = bot.ask(&Command::board_size::<G>(size), bot.start_limit(), stop)?;
            Ok(reply.is_ok())
        })
    }

    /// Asks a program that knows the game so far for a legal move.
    fn next_move(&mut self, turn: &Turn<G>) -> Result<G::Move, PlayerError> {
        let (position, limit) = (turn.record.position(), self.time_limits.per_move);
        let command = match self.program {
            Program::NBoard(..) => {
                let lines = nboard::question(turn.record, turn.budget.unwrap_or(limit).min(limit));
                Command::NBoard(lines.ok_or(PlayerError::Unable(
                    "nboard: engines play Reversi only".into(),
                ))?)
            }
            _ => Command::GenMove(position.to_move()),
        };
        let answer = self.demand(&command, limit, turn.stop)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Err(PlayerError::Resigned);
        }
        if answer.is_empty() {
            let subject = self.subject(&command);
            let detail = format!(
                "its answer to {subject} was empty; did it answer the command before twice?"
            );
            return Err(Offence::Protocol.because(detail));
        }
        let mv = G::parse_move(&answer, position.size())
            .and_then(|mv| position.check(mv).map(|()| mv))
            .map_err(|cause| match &self.program {
                Program::Java(entry) => entry.explain_illegal(&answer, position.size()),
                _ => cause.to_string(),
            })
            .map_err(|detail| Offence::IllegalMove.because(detail))?;
        self.told.iter_mut().for_each(|told| told.moves.push(mv));
        Ok(mv)
    }

    /// Tells the program, which plays `side`, the game so far, and then sends it `command`.
    pub fn ask_after(
        &mut self,
        record: &Record<G>,
        side: Side,
        command: &Command,
        stop: &Stop,
    ) -> Result<String, PlayerError> {
        self.ending_on_error(|bot| {
            bot.catch_up(record, side, stop)?;
            bot.demand(command, bot.command_limit(), stop)
        })
    }

    /// The time for any command but `genmove`.
    fn command_limit(&self) -> Duration {
        self.time_limits.per_move.max(SHORTEST_WAIT)
    }

    fn start_limit(&self) -> Duration {
        self.time_limits.start.max(self.command_limit())
    }

    /// Does `work`. If that fails, the program is ended and its last output goes into the fault.
    fn ending_on_error<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        work(self).map_err(|mut error| {
            self.told = None;
            if error != PlayerError::Resigned
                && let Some(connection) = self.connection.take()
                && let PlayerError::Fault(fault) = &mut error
            {
                fault.output = connection.end();
                if let Program::Java(entry) = &self.program {
                    fault.output = entry.as_handed_in(&fault.output);
                }
            }
            error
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
        if matches!(self.program, Program::NBoard(..)) {
            // It is sent the whole game with each question.
            moves = record.moves().to_vec();
        }
        for (index, &mv) in record.moves().iter().enumerate().skip(moves.len()) {
            let command = Command::Play(Side::BOTH[index % 2], G::move_name(mv));
            if Some(mv) == G::PASS {
                // Some programs pass by themselves, and refuse to be told.
                let _refusal = self.ask(&command, self.command_limit(), stop)?;
            } else {
                self.demand(&command, self.command_limit(), stop)?;
            }
            moves.push(mv);
        }
        self.told = Some(Told { size, side, moves });
        Ok(())
    }

    fn begin(&mut self, size: Size, side: Side, stop: &Stop) -> Result<(), PlayerError> {
        if let Some(connection) = &self.connection {
            connection.forget_output();
            match self.set_up(size, side, self.command_limit(), stop) {
                // What went wrong after its last game is no reason to lose this one.
                Err(PlayerError::Fault(_)) => self.connection = None,
                done => return done,
            }
        }
        self.start(stop)?;
        self.set_up(size, side, self.start_limit(), stop)
    }

    fn start(&mut self, stop: &Stop) -> Result<(), PlayerError> {
        self.told = None;
        self.connection = Some(match &self.program {
            Program::Gtp(words) => Connection::start(words, None, Protocol::Gtp)?,
            Program::NBoard(words, _) => Connection::start(words, None, Protocol::NBoard)?,
            Program::Java(entry) => entry.start(stop)?,
        });
        Ok(())
    }

    fn set_up(
        &mut self,
        size: Size,
        side: Side,
        limit: Duration,
        stop: &Stop,
    ) -> Result<(), PlayerError> {
        if let Program::NBoard(_, depth) = self.program {
            let answer = self.demand(&Command::NBoard(nboard::greeting(depth)), limit, stop)?;
            let detail = format!("it answered 'ping 1' with {}", quoted(&answer));
            return (answer == nboard::PONG)
                .then_some(())
                .ok_or(Offence::Protocol.because(detail));
        }
        self.demand(&Command::board_size::<G>(size), limit, stop)?;
        if let Program::Java(entry) = &self.program {
            self.demand(
                &entry.settings(self.ply, side, self.time_limits.per_move),
                limit,
                stop,
            )?;
        }
        self.demand(&Command::ClearBoard, limit, stop).map(drop)
    }

    fn ask(
        &mut self,
        command: &Command,
        limit: Duration,
        stop: &Stop,
    ) -> Result<Reply, PlayerError> {
        let subject = self.subject(command);
        let connection = self.connection.as_mut().ok_or(PlayerError::Stopped)?;
        connection.ask(command, &subject, limit, stop)
    }

    /// What messages call `command`.
    fn subject(&self, command: &Command) -> String {
        match self.program {
            // The author of a Java entry never sees the protocol, so the methods are named instead.
            Program::Java(_) => java::methods_called_by(command).into(),
            _ => format!(
                "'{}'",
                command.to_string().lines().next_back().unwrap_or_default()
            ),
        }
    }

    /// Sends a command that must be accepted.
    fn demand(
        &mut self,
        command: &Command,
        limit: Duration,
        stop: &Stop,
    ) -> Result<String, PlayerError> {
        match (self.ask(command, limit, stop)?, &self.program) {
            (Ok(answer), _) => Ok(answer),
            (Err(thrown), Program::Java(_)) => Err(Offence::Crash.because(thrown)),
            (Err(refusal), _) => Err(Offence::Protocol
                .because(format!("it refused '{command}' with {}", quoted(&refusal)))),
        }
    }
}

impl<G: Game> Player<G> for Bot<G> {
    fn new_game(&mut self, ply: u32) {
        self.ply = ply;
        self.told = None;
    }

    fn prepare(&mut self, record: &Record<G>, stop: &Stop) -> Result<(), PlayerError> {
        let position = record.position();
        let takes_any_start = matches!(self.program, Program::NBoard(..));
        if !takes_any_start && G::start(position.size()).ok().as_ref() != Some(record.start()) {
            return Err(PlayerError::Unable(
                "an outside program can only play a game that began at the standard start".into(),
            ));
        }
        self.ending_on_error(|bot| bot.catch_up(record, position.to_move(), stop))
    }

    fn runs_program(&self) -> bool {
        self.connection.is_some()
    }

    fn choose(&mut self, turn: &Turn<G>) -> Result<Choice<G::Move>, PlayerError> {
        let position = turn.record.position();
        if position.outcome().is_some() {
            return Err(PlayerError::GameOver);
        }
        if let Some(pass) = position.forced_pass() {
            return Ok(Choice::bare(pass));
        }
        self.prepare(turn.record, turn.stop)?;
        self.ending_on_error(|bot| bot.next_move(turn))
            .map(Choice::bare)
    }
}

impl<G: Game> Drop for Bot<G> {
    fn drop(&mut self) {
        if let (Some(connection), Program::Gtp(_) | Program::NBoard(..)) =
            (self.connection.take(), &self.program)
        {
            connection.quit();
        }
    }
}
