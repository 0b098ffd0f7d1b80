//! Java entries: classes that implement `Connect4Interface`, run as they were handed in.

mod compile;
mod player;
mod probe;
mod source;
mod sources;

use std::{ffi::OsString, path::PathBuf, sync::Arc, time::Duration};

use compile::Compiled;
pub use compile::Jdk;
pub use player::JavaPlayer;
pub use probe::common_mistakes;
pub use source::{MAX_SOURCE_BYTES, Source};
pub use sources::Sources;

use super::{
    JavaSpec,
    gtp::{self, Command, Connection, Protocol},
    process,
};
use crate::{
    connect4::Connect4,
    game::{Fault, Game, Offence, PlayerError, Side},
    size::Size,
    stop::Stop,
    text::FileError,
};

/// The search depth of an entry that is given none.
pub const DEFAULT_PLY: u32 = 4;
/// The time for the Java machine to start. It is generous, since none of the entry's code runs in it.
const JVM_START: Duration = Duration::from_secs(60);
const JVM_OPTIONS: [&str; 7] = [
    "-Xmx512m",
    "-Xss16m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
];

/// For many short questions, which the optimising compiler's work would never repay.
const QUESTIONING_OPTIONS: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-Dplyground.questioned=true"];

/// Why an entry cannot play at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// The game, which is named, is not Connect Four.
    #[error("Java entries play Connect Four only: for {0} use gtp:COMMAND")]
    WrongGame(&'static str),
    /// There is no Java compiler.
    #[error(
        "Java entries need a JDK, and javac is neither on the PATH nor under JAVA_HOME: install one \
         (default-jdk-headless on Debian and Ubuntu); all other players work without it"
    )]
    NoJdk,
    /// This machine cannot build any entry, for the reason given.
    #[error("{0}")]
    Machine(String),
    /// The source cannot be read, or holds no class.
    #[error(transparent)]
    Unreadable(#[from] FileError),
    /// The compiler refused it.
    #[error("{file} does not compile: {}", message.lines().next().unwrap_or_default())]
    Refused {
        /// The source's name.
        file: String,
        /// The start of what the compiler said, in printable lines.
        message: String,
    },
    /// We stopped waiting.
    #[error("stopped")]
    Stopped,
}

/// Refuses any game but Connect Four.
pub fn check_game<G: Game>() -> Result<(), BuildError> {
    if G::ID == Connect4::ID {
        Ok(())
    } else {
        Err(BuildError::WrongGame(G::TITLE))
    }
}

/// A compiled entry, and how to call it.
#[derive(Clone)]
pub struct Entry {
    java: PathBuf,
    compiled: Arc<Compiled>,
    class: String,
    /// The folder that it runs in, unless that is the one of its classes.
    own_folder: Option<PathBuf>,
    spec: JavaSpec,
    is_questioned: bool,
    /// The number of its leftmost column, if the spec names it or a probe could tell; else 0 is used.
    pub base: Option<u8>,
}

impl Entry {
    /// Compiles the entry and, unless `spec` says so, finds out how it counts columns.
    pub fn build(spec: &JavaSpec, sources: &Sources, stop: &Stop) -> Result<Self, BuildError> {
        let jdk = Jdk::find()?;
        let sandbox = process::sandbox().map_err(BuildError::Machine)?;
        let class = sources.entry().entry_class().ok_or_else(|| {
            let cause = "it holds no class that implements Connect4Interface";
            FileError::new(sources.entry().name.as_ref(), cause)
        })?;
        let compiled = jdk.compile(sources, stop)?;
        // In a sandbox all that it needs lies in its working folder, so that it need be shown no other.
        let own_folder = sources.own_folder().filter(|_| sandbox.is_empty());
        if own_folder.is_none() {
            sources.copy_data(compiled.folder.path());
        }
        let mut entry = Self {
            own_folder: own_folder.map(PathBuf::from),
            compiled: compiled.into(),
            java: jdk.java,
            class,
            spec: spec.clone(),
            is_questioned: false,
            base: spec.base,
        };
        if entry.base.is_none() {
            entry.base = probe::first_column(&entry, stop)?;
        }
        if stop.is_requested() || process::all_ended() {
            return Err(BuildError::Stopped);
        }
        Ok(entry)
    }

    /// The same entry to be questioned: at `ply`, whatever its spec says, and with pruning or without.
    pub fn searching(&self, ply: u32, alpha_beta: bool) -> Self {
        let mut entry = self.clone();
        entry.is_questioned = true;
        (entry.spec.ply, entry.spec.alpha_beta) = (Some(ply), alpha_beta);
        entry
    }

    /// How it counts columns, and how we know, as a clause.
    pub fn counting(&self) -> String {
        match (self.spec.base, self.base) {
            (Some(base), _) => format!("counts columns from {base}, as its spec says"),
            (None, Some(base)) => format!("counts columns from {base}"),
            (None, None) => {
                "does not show how it counts columns, so 0 is taken as the first".into()
            }
        }
    }

    /// What it would show a probe, whatever its spec says.
    pub fn probed_base(&self, stop: &Stop) -> Result<Option<u8>, BuildError> {
        match self.spec.base {
            Some(_) => probe::first_column(self, stop),
            None => Ok(self.base),
        }
    }

    /// Starts a Java machine with the adapter, and waits until it listens.
    pub(super) fn start(&self, stop: &Stop) -> Result<Connection, PlayerError> {
        let scratch = self.compiled.folder.path();
        let (folder, classes) = match &self.own_folder {
            Some(own) => (own.as_path(), scratch.join(compile::CLASSES)),
            None => (scratch, compile::CLASSES.into()),
        };
        let mut words = vec![OsString::from(&self.java)];
        words.extend(JVM_OPTIONS.map(OsString::from));
        if self.is_questioned {
            words.extend(QUESTIONING_OPTIONS.map(OsString::from));
        }
        // A Java machine that dies would otherwise leave its report among the entry's files.
        let mut report = OsString::from("-XX:ErrorFile=");
        report.push(scratch.join("crash.log"));
        words.push(report);
        words.extend(["-cp".into(), classes.clone().into()]);
        words.extend(["plyground.Adapter".into(), classes.into()]);
        words.push(self.class.clone().into());
        let mut connection = Connection::start(&words, Some(folder), Protocol::Gtp)?;
        match connection.ask(
            &Command::ProtocolVersion,
            "our first command",
            JVM_START,
            stop,
        ) {
            Ok(_) => Ok(connection),
            Err(PlayerError::Fault(fault)) => {
                let said = format!("{}\n{}", connection.end(), fault.detail);
                Err(PlayerError::Unable(compile::no_java(&said)))
            }
            Err(error) => Err(error),
        }
    }

    /// The command that tells the adapter how to set up the next game.
    pub(super) fn settings(&self, ply: u32, side: Side, move_time: Duration) -> Command {
        Command::Settings(format!(
            "{} {} {} {} {}",
            self.spec.ply.unwrap_or(ply),
            self.spec.alpha_beta,
            gtp::colour(side),
            self.base.unwrap_or(0),
            move_time.as_millis()
        ))
    }

    /// Its `output`, with the files in its traces named as they were handed in.
    pub(super) fn as_handed_in(&self, output: &str) -> String {
        self.compiled.as_handed_in(output)
    }

    /// Says what is wrong with the adapter's `answer`, in the entry's own numbers.
    pub(super) fn explain_illegal(&self, answer: &str, size: Size) -> String {
        let first = i64::from(self.base.unwrap_or(0));
        let last = first + size.cols as i64 - 1;
        let returned = answer.parse::<i64>().unwrap_or(0).saturating_add(first - 1);
        if (first..=last).contains(&returned) {
            format!("getComputerMove returned {returned}, a full column")
        } else {
            format!("getComputerMove returned {returned}, but its columns are {first} to {last}")
        }
    }
}

/// The method in which an entry's `fault` arose. The adapter and we both name it in its detail, before
/// anything that the entry wrote.
pub fn method_at_fault(fault: &Fault) -> Option<&'static str> {
    let methods = [
        "initializeBoard",
        "setPly",
        "useAlphaBeta",
        "setComputerX",
        "setComputerO",
        "moveX",
        "moveO",
        "getComputerMove",
        "isWinX",
        "isWinO",
        "isTie",
    ];
    let mut words = fault.detail.split([' ', ',']);
    let named = words.find_map(|word| methods.into_iter().find(|&method| method == word));
    named.or((fault.offence == Offence::IllegalMove).then_some("getComputerMove"))
}

/// The entry's methods that the adapter calls for `command`.
pub(super) fn methods_called_by(command: &Command) -> &'static str {
    match command {
        Command::GenMove(_) | Command::DropsCoin | Command::ThinkingTime => "getComputerMove",
        Command::Play(..) => "moveX or moveO",
        Command::Verdict => "isWinX, isWinO or isTie",
        Command::ProtocolVersion
        | Command::BoardSize(_)
        | Command::Settings(_)
        | Command::NBoard(_)
        | Command::ClearBoard => "the calls that set up a game",
    }
}
