//! Starting other programs so that they, and all that they start, can be ended at any moment.

mod stopwatch;
#[cfg(unix)]
pub mod supervisor;
pub(super) mod tail;

use std::{
    env,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};
pub use stopwatch::Stopwatch;
use tempfile::TempDir;

/// The variable whose words go before every bot's command.
const SANDBOX_VARIABLE: &str = "PLYGROUND_SANDBOX";
const LONGEST_ENDING: Duration = Duration::from_millis(700);
/// A supervisor is this same executable, which in a unit test is the test harness.
const SUPERVISED: bool = cfg!(all(unix, not(test)));

static ENDED: AtomicBool = AtomicBool::new(false);
static PROCESSES: Mutex<Vec<Weak<Process>>> = Mutex::new(Vec::new());
/// The scratch folders. They are kept by path, so that one which another thread is halfway through
/// removing when this process ends is still removed.
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program that we started, with its descendants, and starts no more. Call it before exiting.
/// Their players answer that they were stopped. It returns when they are gone, within a second.
pub fn end_all() {
    ENDED.store(true, Ordering::SeqCst);
    let processes: Vec<_> = locked(&PROCESSES)
        .iter()
        .filter_map(Weak::upgrade)
        .collect();
    processes.iter().for_each(|process| process.ask_to_end());
    let deadline = Instant::now() + LONGEST_ENDING;
    for process in processes {
        process.status_by(deadline);
    }
    for folder in locked(&FOLDERS).drain(..) {
        let _ = std::fs::remove_dir_all(folder);
    }
}

/// Whether [`end_all`] has been called.
pub fn all_ended() -> bool {
    ENDED.load(Ordering::SeqCst)
}

/// A temporary folder that [`end_all`] removes, if it has not been dropped by then.
pub fn scratch_folder() -> io::Result<Arc<TempDir>> {
    let folder = TempDir::with_prefix("plyground-")?;
    let mut known = locked(&FOLDERS);
    known.retain(|path| path.exists());
    known.push(folder.path().into());
    Ok(folder.into())
}

/// The words that the user wants before every bot's command.
pub fn sandbox() -> Result<Vec<OsString>, String> {
    let text = env::var_os(SANDBOX_VARIABLE).unwrap_or_default();
    let words = shell_words::split(&text.to_string_lossy())
        .map_err(|_| format!("a quote in {SANDBOX_VARIABLE} is not closed"))?;
    match words.first() {
        Some(program) if which::which(program).is_err() => Err(format!(
            "{SANDBOX_VARIABLE} names {}, which is not a program on the PATH",
            crate::text::quoted(program)
        )),
        _ => Ok(words.into_iter().map(OsString::from).collect()),
    }
}

/// A running program with its descendants. Dropping it ends them all.
pub struct Process(Mutex<Box<dyn ChildWrapper>>);

/// Our ends of a program's standard streams.
pub struct Pipes {
    /// Its standard input.
    pub input: ChildStdin,
    /// Its standard output.
    pub output: ChildStdout,
    /// Its standard error.
    pub errors: ChildStderr,
}

impl Process {
    /// Runs the program `words[0]` with the other words as its arguments, in `folder` or else in ours.
    pub fn start(words: &[OsString], folder: Option<&Path>) -> io::Result<(Arc<Self>, Pipes)> {
        if all_ended() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut command = contained(words)?;
        let plain = command.command_mut();
        plain
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = folder {
            plain.current_dir(folder);
        }
        let mut child = command.spawn()?;
        let streams = (
            child.stdin().take(),
            child.stdout().take(),
            child.stderr().take(),
        );
        let process = Arc::new(Self(Mutex::new(child)));
        let mut known = locked(&PROCESSES);
        known.retain(|process| process.strong_count() > 0);
        known.push(Arc::downgrade(&process));
        drop(known);
        let (Some(input), Some(output), Some(errors)) = streams else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // A program that never reads must not be able to hold us in a write.
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&input, true)?;
        let pipes = Pipes {
            input,
            output,
            errors,
        };
        Ok((process, pipes))
    }

    /// How it ended, if it does by `deadline`.
    pub fn status_by(&self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = locked(&self.0).try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(Duration::from_micros(500));
        }
    }

    /// Ends it and its descendants, and waits until they are gone.
    pub fn end(&self) {
        self.ask_to_end();
        self.status_by(Instant::now() + LONGEST_ENDING);
    }

    fn ask_to_end(&self) {
        let mut child = locked(&self.0);
        if !SUPERVISED {
            let _ = child.start_kill();
        }
        // Once a process has been collected, its number may be another's.
        #[cfg(unix)]
        if SUPERVISED && matches!(child.try_wait(), Ok(None)) {
            let _ = child.signal(signal_hook::consts::SIGTERM);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn contained(words: &[OsString]) -> io::Result<CommandWrap> {
    #[cfg(unix)]
    if SUPERVISED {
        return Ok(supervisor::command(words)?.into());
    }
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    Ok(command)
}

/// How a program ended, as a clause: `ended with status 3`.
pub fn describe(status: ExitStatus) -> String {
    // A supervisor passes a signal on as a shell does.
    #[cfg(unix)]
    if let Some(name) = status
        .code()
        .and_then(|code| signal_hook::low_level::signal_name(code - 128))
    {
        return format!("was ended by {name}");
    }
    match status.code() {
        Some(code) => format!("ended with status {code}"),
        None => "was ended by a signal".into(),
    }
}
