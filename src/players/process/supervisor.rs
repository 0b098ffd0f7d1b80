//! The small process that stands between us and each bot, and outlives us just long enough to end it.
//!
//! It has a session of its own, so a bot can neither reach our terminal nor be reached by its Ctrl-C. On
//! Linux it adopts every orphan among the bot's descendants, so even one that detaches itself is found.

use std::{
    ffi::OsString,
    io,
    os::unix::process::CommandExt,
    process::Command,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::{
    consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
};

const NAME: &str = "bot-supervisor";
const OWNER_CHECK: Duration = Duration::from_millis(100);
const LONGEST_SWEEP: Duration = Duration::from_secs(2);

/// The command that runs `words` under a supervisor.
pub(super) fn command(words: &[OsString]) -> io::Result<Command> {
    // This name still works after our file has been replaced by a newer build.
    let running = std::path::Path::new("/proc/self/exe");
    let mut command = if running.exists() {
        Command::new(running)
    } else {
        Command::new(std::env::current_exe()?)
    };
    command
        .arg0(NAME)
        .args([
            "tournament",
            "supervise",
            &std::process::id().to_string(),
            "--",
        ])
        .args(words);
    Ok(command)
}

/// Runs `program` until it ends, `owner` is gone or we are told to end; then ends all that it started.
/// Gives its status as a shell would.
pub fn supervise(owner: i32, program: &OsString, arguments: &[OsString]) -> io::Result<u8> {
    let mut signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGTERM])?;
    let _ = process::setsid();
    #[cfg(target_os = "linux")]
    {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let _ = std::fs::write("/proc/self/comm", NAME);
    }
    let (sender, received) = mpsc::channel();
    thread::Builder::new().spawn(move || signals.forever().try_for_each(|s| sender.send(s)))?;
    let bot = Command::new(program)
        .args(arguments)
        .process_group(0)
        .spawn()?;
    let bot = Pid::from_child(&bot);
    let status = loop {
        if let Some(status) = reap(bot) {
            break status;
        }
        let told_to_end = received
            .recv_timeout(OWNER_CHECK)
            .is_ok_and(|signal| signal != SIGCHLD);
        if told_to_end || Pid::as_raw(process::getppid()) != owner {
            let _ = process::kill_process(bot, Signal::KILL);
            break 128 + SIGTERM;
        }
    };
    let _ = process::kill_process_group(bot, Signal::KILL);
    sweep();
    Ok(status as u8)
}

/// Collects the children that have ended, and gives the status of `bot` if it is one.
fn reap(bot: Pid) -> Option<i32> {
    while let Ok(Some((child, status))) = process::wait(WaitOptions::NOHANG) {
        if child == bot {
            let signalled = status.terminating_signal().map(|signal| 128 + signal);
            return status.exit_status().or(signalled);
        }
    }
    None
}

/// Ends our children until there are none: as each one dies, its own children become ours.
fn sweep() {
    let started = Instant::now();
    while started.elapsed() < LONGEST_SWEEP {
        match process::wait(WaitOptions::NOHANG) {
            Err(_) => return,
            Ok(Some(_)) => {}
            Ok(None) => {
                for child in children() {
                    let _ = process::kill_process(child, Signal::KILL);
                }
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

/// Our children, where `/proc` lists them.
fn children() -> impl Iterator<Item = Pid> {
    let us = std::process::id();
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter_map(move |process| {
        let pid = process.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read(process.path().join("stat")).ok()?;
        // The fields are "pid (name) state parent ...", and a name may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        Pid::from_raw(pid).filter(|_| parent.parse() == Ok(us))
    })
}
