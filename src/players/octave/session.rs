//! A running Octave that calls one student's functions, and is started again if one of them ends it.

use std::{
    ffi::OsString,
    fmt,
    io::{self, BufRead, BufReader, Read, Write},
    process::ChildStdin,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{Sources, Value, workspace};
use crate::{
    players::process::{self, Process, Stopwatch, tail::Tail},
    stop::Stop,
    text::{duration, printable},
};

const PROGRAM: &str = "octave-cli";
const NOT_INSTALLED: &str = "MATLAB files are run in GNU Octave, and octave-cli is not on the PATH: \
    install it (sudo apt install octave, brew install octave, or from octave.org)";
const START_LIMIT: Duration = Duration::from_secs(60);
/// How long Octave takes to start on an idle machine, with room to spare.
const USUAL_START: Duration = Duration::from_millis(250);
const STOP_CHECK: Duration = Duration::from_millis(10);
const EXIT_WAIT: Duration = Duration::from_millis(200);
const MAX_LINE_BYTES: u64 = 16 << 20;
/// A call that runs out of time after printing this much is said to print without end.
const FLOOD_BYTES: usize = 100_000;

/// What the handles of figures and lines are. MATLAB's are both at once, which Octave cannot copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handles {
    /// They can be kept in an ordinary matrix.
    Numbers = 1,
    /// Their properties can be set with a dot.
    Objects = 2,
}

/// What a function that draws finds when it is called.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// What handles are.
    pub handles: Handles,
    /// How many figures are open, each with something in it. The first is passed as a last argument.
    pub figures: usize,
}

/// What a call gave.
#[derive(Clone, Debug)]
pub struct Answer {
    /// As many of the results as the function set. After a drawing they are listed as the driver says.
    pub results: Vec<Value>,
    /// Whether it printed anything.
    pub printed: bool,
    /// The processor time that it took.
    pub time: Duration,
}

/// An error in a student's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raised {
    /// Octave's identifier, which may be empty.
    pub identifier: String,
    /// Octave's message, which may have several lines.
    pub message: String,
    /// The student's function and its line.
    pub place: Option<(String, usize)>,
    /// Whether it arose inside a plotting function.
    pub in_plotting: bool,
}

/// Why a call gave nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The code raised an error.
    #[error("{0}")]
    Raised(Raised),
    /// It ran past this limit.
    #[error("does not finish: it was stopped after {}", duration(*.0))]
    Timeout(Duration),
    /// It ran past the limit, and printed all the while.
    #[error("prints without end: it was stopped after {}", duration(*.0))]
    Flood(Duration),
    /// It ended Octave, in the way given.
    #[error("ends Octave, which {0}")]
    Ended(String),
    /// We were asked to stop.
    #[error("the work was stopped")]
    Stopped,
    /// Octave cannot run here, which is no fault of the student's.
    #[error("{0}")]
    Host(String),
}

impl Raised {
    fn read(values: &[Value]) -> Option<Self> {
        let [identifier, message, file, line, in_plotting] = values else {
            return None;
        };
        let (message, file) = (message.to_text(), file.to_text());
        // A file that cannot be parsed is on no stack, so only the message names it.
        let unparsed = || {
            let (line, rest) = message
                .split_once("near line ")?
                .1
                .split_once(" of file ")?;
            Some((rest.split_once(".m")?.0.into(), line.parse().ok()?))
        };
        let running = || Some((file.strip_suffix(".m")?.into(), line.whole()?));
        Some(Self {
            identifier: identifier.to_text(),
            place: unparsed().or_else(running),
            in_plotting: in_plotting.whole()? == 1,
            message,
        })
    }

    /// Whether it was a call of `exit`, `input` or the like.
    pub fn is_refusal(&self) -> bool {
        self.identifier == workspace::REFUSAL
    }

    /// Whether a file could not be parsed.
    pub fn is_syntax(&self) -> bool {
        self.message.starts_with("parse error")
    }

    /// What went wrong, in one line and without its place.
    pub fn cause(&self) -> String {
        let mut lines = self.message.lines().filter(|line| !line.trim().is_empty());
        let line = lines.nth(self.is_syntax().into()).unwrap_or("an error");
        let line = line.split(" near line ").next().unwrap_or(line);
        printable(line.trim()).chars().take(200).collect()
    }
}

impl fmt::Display for Raised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref();
        let place = place.map_or(String::new(), |(name, line)| {
            format!(" at {name}.m, line {line}")
        });
        match self.cause() {
            name if self.is_refusal() => write!(f, "calls {name}{place}"),
            cause if self.is_syntax() => write!(f, "cannot be read{place}: {cause}"),
            cause => write!(f, "crashes{place}: {cause}"),
        }
    }
}

/// One student's functions, ready to be called. Octave starts at the first call.
pub struct Session {
    sources: Sources,
    octave: Option<Octave>,
}

impl Session {
    /// Says what to install, if Octave cannot be found.
    pub fn find_octave() -> Result<(), String> {
        command().map(drop)
    }

    /// A session in which `sources` can be called.
    pub fn new(sources: Sources) -> Self {
        Self {
            sources,
            octave: None,
        }
    }

    /// Starts Octave now, if it is not running.
    pub fn start(&mut self, stop: &Stop) -> Result<(), Halt> {
        if self.octave.is_none() {
            self.octave = Some(Octave::start(&self.sources, stop)?);
        }
        Ok(())
    }

    /// Calls `name` for `wanted` results. `limit` holds on an idle machine, and grows on a slow one.
    pub fn call(
        &mut self,
        (name, wanted): (&'static str, usize),
        arguments: &[Value],
        stage: Option<Stage>,
        limit: Duration,
        stop: &Stop,
    ) -> Result<Answer, Halt> {
        let stage = stage.map_or([0, 0], |stage| [stage.handles as usize, stage.figures]);
        let stage = Value::new(super::Class::Number, 2, stage.map(|number| number as f64));
        let mut line = String::new();
        for value in [Value::text(name), wanted.into(), stage]
            .iter()
            .chain(arguments)
        {
            value.encode(&mut line);
        }
        self.start(stop)?;
        let mut octave = self.octave.take().ok_or(Halt::Stopped)?;
        let reply = octave.ask(&line, limit.mul_f64(octave.slowness), stop)?;
        let printed = octave.printed.swap(0, Ordering::SeqCst) > 0;
        self.octave = Some(octave);
        let garbled = || Halt::Ended("gave an answer that cannot be read".into());
        match &Value::decode(&reply).ok_or_else(garbled)?[..] {
            [kind, time, results @ ..] if kind.to_text() == "results" => Ok(Answer {
                results: results.into(),
                printed,
                time: Duration::try_from_secs_f64(time.scalar().unwrap_or(0.0)).unwrap_or_default(),
            }),
            [_, _, error @ ..] => Err(Raised::read(error).map_or_else(garbled, Halt::Raised)),
            _ => Err(garbled()),
        }
    }
}

fn command() -> Result<Vec<OsString>, String> {
    let mut words = process::sandbox()?;
    match which::which(PROGRAM) {
        Ok(program) => words.push(program.into()),
        // A sandbox may bring its own.
        Err(_) if !words.is_empty() => words.push(PROGRAM.into()),
        Err(_) => return Err(NOT_INSTALLED.into()),
    }
    words.extend(["-qf", "--no-history", "--eval", "plyground_serve"].map(OsString::from));
    Ok(words)
}

struct Octave {
    process: Arc<Process>,
    input: ChildStdin,
    replies: Receiver<String>,
    /// The bytes printed since the last answer.
    printed: Arc<AtomicUsize>,
    /// How many times slower than usual it started, so that a busy machine fails nobody.
    slowness: f64,
    _folder: Arc<TempDir>,
}

impl Octave {
    fn start(sources: &Sources, stop: &Stop) -> Result<Self, Halt> {
        let words = command().map_err(Halt::Host)?;
        let unable = |cause: &dyn fmt::Display| match process::all_ended() {
            true => Halt::Stopped,
            false => Halt::Host(format!("Octave could not be started: {cause}")),
        };
        let (mark, errors) = (format!("@{:x}", rand::random::<u64>()), Tail::default());
        let mut octave =
            Self::spawn(&words, sources, &mark, &errors).map_err(|error| unable(&error))?;
        let started = Instant::now();
        match octave.ask(&mark, START_LIMIT, stop) {
            Ok(_) => {}
            Err(Halt::Stopped) => return Err(Halt::Stopped),
            Err(_) => return Err(unable(&errors.text().lines().last().unwrap_or("no answer"))),
        }
        octave.printed.store(0, Ordering::SeqCst);
        octave.slowness = started.elapsed().div_duration_f64(USUAL_START).max(1.0);
        Ok(octave)
    }

    fn spawn(words: &[OsString], sources: &Sources, mark: &str, errors: &Tail) -> io::Result<Self> {
        let folder = workspace::make(sources)?;
        let (process, pipes) = Process::start(words, Some(folder.path()))?;
        let (sender, replies) = mpsc::channel();
        let printed = Arc::new(AtomicUsize::new(0));
        let (mark, errors, counter) = (mark.to_owned(), errors.clone(), Arc::clone(&printed));
        thread::Builder::new().spawn(move || sift(pipes.output, &mark, &sender, &counter))?;
        thread::Builder::new().spawn(move || errors.drain(pipes.errors))?;
        Ok(Self {
            process,
            input: pipes.input,
            replies,
            printed,
            slowness: 1.0,
            _folder: folder,
        })
    }

    /// Sends a line and waits for the reply. After an error this Octave is useless.
    fn ask(&mut self, line: &str, limit: Duration, stop: &Stop) -> Result<String, Halt> {
        let line = format!("{line}\n");
        let (mut unsent, mut watch) = (line.as_bytes(), Stopwatch::start());
        loop {
            // The pipe does not block, and if it has broken the wait below says why.
            if !unsent.is_empty()
                && let Ok(length) = self.input.write(unsent)
            {
                unsent = &unsent[length..];
            }
            let reply = self.replies.recv_timeout(STOP_CHECK);
            if stop.is_requested() || process::all_ended() {
                return Err(Halt::Stopped);
            }
            match reply {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.process.status_by(Instant::now() + EXIT_WAIT);
                    return Err(Halt::Ended(
                        status.map_or("closed its output".into(), process::describe),
                    ));
                }
                Err(RecvTimeoutError::Timeout) if watch.elapsed() <= limit => {}
                Err(_) if self.printed.load(Ordering::SeqCst) > FLOOD_BYTES => {
                    return Err(Halt::Flood(limit));
                }
                Err(_) => return Err(Halt::Timeout(limit)),
            }
        }
    }
}

/// Passes on the lines that begin with `mark`, and counts the bytes of all others that are not blank.
fn sift(output: impl Read, mark: &str, replies: &Sender<String>, printed: &AtomicUsize) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while let Ok(1..) = output
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)
    {
        match line.strip_prefix(mark.as_bytes()) {
            Some(reply) => _ = replies.send(String::from_utf8_lossy(reply).into()),
            None => _ = printed.fetch_add(line.trim_ascii().len(), Ordering::SeqCst),
        }
        line.clear();
    }
}
