//! A server that offers our Reversi engine to NBoard, or to any other controller that speaks as it does.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{DEFAULT_DEPTH, MAX_DEPTH, search::Search};
use crate::{
    game::{Action, Engine, Game, HasEngine, Match, Record, Resources, move_budget},
    reversi::{
        Move, Reversi,
        records::{GameFile, usual_start},
    },
    stop::Stop,
    text::{printable, whole_number},
};

const INPUT_CHECK: Duration = Duration::from_millis(10);
/// No search is cut shorter than this, so a script that sends all its lines at once still gets answers.
const LEAST_THOUGHT: Duration = Duration::from_millis(250);
/// Deep searches recurse further than a thread's usual stack allows.
const STACK_BYTES: usize = 16 << 20;

/// The game as the controller sees it.
struct Board {
    game: Match<Reversi>,
    /// Whether the match has passed for a side whose pass the controller has not sent yet.
    has_unsent_pass: bool,
    /// The time that each side has left, if the game states any.
    left: [Option<Duration>; 2],
}

impl Board {
    fn new(record: Record<Reversi>) -> Self {
        let game = Match::new(record, None);
        Self {
            has_unsent_pass: game.record().moves().last() == Some(&Move::Pass),
            game,
            left: [None; 2],
        }
    }

    /// Reads a game in GGF, with its clocks.
    fn parse(text: &str) -> Result<Self, String> {
        let file = GameFile::from_text(text).map_err(|error| error.cause)?;
        let game = file.games(usual_start()).next().ok_or("there is no game")?;
        let mut board = Self::new(game.map_err(|error| error.cause)?.record);
        let mut last_sent = "";
        for (key, value) in text
            .split(']')
            .filter_map(|property| property.split_once('['))
        {
            match key.trim_start_matches(['(', ';', ' ']) {
                "TI" => board.left = [main_time(value); 2],
                "TB" => board.left[0] = main_time(value),
                "TW" => board.left[1] = main_time(value),
                side @ ("B" | "W") => {
                    board.charge(usize::from(side == "W"), value);
                    last_sent = value;
                }
                _ => {}
            }
        }
        board.has_unsent_pass &= board.read_move(last_sent) != Ok(Move::Pass);
        Ok(board)
    }

    fn record(&self) -> Record<Reversi> {
        let record = self.game.record();
        record.prefix(record.moves().len() - usize::from(self.has_unsent_pass))
    }

    /// Takes the time in `F5/1.50/2.3` off a side's clock.
    fn charge(&mut self, side: usize, mv: &str) {
        if let (Some(left), Some(spent)) = (
            &mut self.left[side],
            mv.split('/').nth(2).and_then(main_time),
        ) {
            *left = left.saturating_sub(spent);
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        let word = text.split(['/', ' ']).next().unwrap_or_default();
        Reversi::parse_move(word, self.game.position().size()).map_err(|cause| cause.to_string())
    }

    /// Plays a move such as `F5/1.50/2.3`. A pass may be sent or left out.
    fn play(&mut self, text: &str) -> Result<(), String> {
        let mv = self.read_move(text)?;
        if mv == Move::Pass && (self.has_unsent_pass || self.game.turn().is_none()) {
            self.has_unsent_pass = false;
            return Ok(());
        }
        let (side, before) = (
            self.game.position().to_move(),
            self.game.record().moves().len(),
        );
        let played = self.game.act(side, Action::Move(mv), Instant::now());
        played.map_err(|refusal| refusal.to_string())?;
        self.has_unsent_pass = self.game.record().moves().len() > before + 1;
        self.charge(side.index(), text);
        Ok(())
    }
}

/// The first part of a GGF clock such as `15:00//02:00`, unless it is none.
fn main_time(text: &str) -> Option<Duration> {
    let mut parts = text.split(['/', ',']).next()?.split(':');
    let add = |seconds: f64, part: &str| Some(seconds * 60.0 + part.trim().parse::<f64>().ok()?);
    let time = Duration::try_from_secs_f64(parts.try_fold(0.0, add)?).ok();
    time.filter(|time| !time.is_zero())
}

/// What a command asks the engine to think about.
enum Task {
    Go,
    Hint(usize),
    Analyse,
}

/// Answers a controller's commands.
pub struct Server {
    engine: Box<dyn Engine<Reversi>>,
    depth: u32,
    /// The game, or else why the last one that was set could not be read.
    board: Result<Board, String>,
    commands: Receiver<String>,
    /// The commands that arrived during a search.
    waiting: VecDeque<String>,
}

impl Server {
    /// A server at the standard start, which obeys `commands` until they end or one is `quit`.
    pub fn new(resources: Resources, commands: Receiver<String>) -> Self {
        Self {
            engine: Reversi::engine(resources),
            depth: DEFAULT_DEPTH,
            board: Ok(Board::new(Record::new(usual_start()))),
            commands,
            waiting: VecDeque::new(),
        }
    }

    /// Serves, and has `say` send each line. An error of `say` ends it.
    pub fn run<E>(&mut self, say: &mut dyn FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        while let Some(line) = self
            .waiting
            .pop_front()
            .or_else(|| self.commands.recv().ok())
        {
            let (command, rest) = first_word(&line);
            let done = match (command, first_word(rest)) {
                ("quit", _) => break,
                ("nboard", _) => Ok(Some("set myname Plyground".into())),
                ("ping", _) => Ok(Some(format!("pong {}", printable(rest)))),
                ("learn", _) => Ok(Some("learned".into())),
                ("set", ("depth", depth)) => self.set_depth(depth),
                ("set", ("game", game)) => {
                    self.board = Board::parse(game);
                    self.board().map(|_| None)
                }
                ("move", _) => self
                    .board()
                    .and_then(|board| board.play(rest))
                    .map(|()| None),
                ("go", _) => self.think(Task::Go, say)?,
                ("hint", _) => self.think(Task::Hint(rest.parse().unwrap_or(1).max(1)), say)?,
                ("analyze", _) => self.think(Task::Analyse, say)?,
                // In version 1 of the protocol a move stands alone.
                _ if Reversi::parse_move(&line, Reversi::DEFAULT_SIZE).is_ok() => self
                    .board()
                    .and_then(|board| board.play(&line))
                    .map(|()| None),
                // The protocol wants unknown commands ignored, and we have no book for contempt to bear on.
                _ => Ok(None),
            };
            match done {
                Ok(Some(answer)) => say(&answer)?,
                Ok(None) => {}
                Err(cause) => say(&printable(&format!("status Error in {command}: {cause}")))?,
            }
        }
        Ok(())
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        self.board
            .as_mut()
            .map_err(|cause| format!("the game cannot be read: {cause}"))
    }

    fn set_depth(&mut self, text: &str) -> Answer {
        let depth = whole_number(text, 0..=u32::MAX).map_err(|cause| cause.to_string())?;
        self.depth = depth.clamp(1, MAX_DEPTH);
        Ok(Some(format!("set myname Plyground{}", self.depth)))
    }

    /// Searches on another thread, so that this one can pass its lines on and hear a `ping`.
    fn think<E>(
        &mut self,
        task: Task,
        say: &mut dyn FnMut(&str) -> Result<(), E>,
    ) -> Result<Answer, E> {
        let (record, left) = match self.board() {
            Ok(board) => (board.record(), board.left),
            Err(cause) => return Ok(Err(cause)),
        };
        let (position, stop, started) = (record.position(), Stop::new(), Instant::now());
        let left = left[position.to_move().index()];
        let time = left.map(|left| move_budget(left, Duration::ZERO, position.empty_cells()));
        let (engine, depth, (sender, lines)) = (&mut *self.engine, self.depth, mpsc::channel());
        // A move that was asked for is still owed after `quit`, but advice is not.
        let ends_it = |line: &String| match first_word(line).0 {
            "ping" => true,
            "quit" => matches!(task, Task::Hint(_)),
            _ => false,
        };
        let work = || {
            let sender = sender;
            let say = &|line| drop(sender.send(line));
            let mut search = Search {
                engine,
                depth,
                stop: &stop,
                say,
            };
            match task {
                Task::Go => search.go(position, time),
                Task::Hint(count) => search.hint(position, count),
                Task::Analyse => search.analyse_game(&record),
            }
        };
        thread::scope(|scope| {
            if let Err(error) = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
            {
                return Ok(Err(format!("no thread could be started: {error}")));
            }
            loop {
                match lines.recv_timeout(INPUT_CHECK) {
                    Ok(line) => say(&line).inspect_err(|_| stop.request())?,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(Ok(None)),
                }
                self.waiting.extend(self.commands.try_iter());
                if started.elapsed() > LEAST_THOUGHT && self.waiting.iter().any(ends_it) {
                    stop.request();
                }
            }
        })
    }
}

/// The line that answers a command, if one does; or else what is wrong with the command.
type Answer = Result<Option<String>, String>;

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}
