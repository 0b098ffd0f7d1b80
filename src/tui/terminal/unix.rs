//! Keys and signals on Unix.
//!
//! We read the keyboard ourselves, because crossterm's reader spins once the terminal has gone, takes a
//! split arrow key for Esc, and keeps cursor reports to itself.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    os::fd::AsFd,
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use rustix::termios::{self, OptionalActions};
use signal_hook::{consts::signal::*, iterator::Signals};

use super::{IS_ENTERED, decoder::Decoder, pace::RECEIPT_TIMEOUT};
use crate::tui::{app::main_loop::HANG_UP, event::Event};

/// Whether a terminal's answers reach the loop.
pub const READS_RECEIPTS: bool = true;

/// How long the loop has to give the window back after a signal; it may be stuck writing to a dead link.
const GRACE: Duration = Duration::from_millis(600);
/// How long we then try to give it back ourselves.
const LAST_TRY: Duration = Duration::from_millis(200);
/// The signals that would otherwise end the process with the terminal as it is.
const ENDING_SIGNALS: [i32; 12] = [
    SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1, SIGUSR2,
    SIGXCPU, SIGIO,
];

/// Makes a write past `ulimit -f` fail as one to a full disk does, rather than end the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// Turns raw mode on, which crossterm will not do while it believes that it is on.
pub fn make_raw_again() -> io::Result<()> {
    let keyboard = keyboard()?;
    let mut modes = termios::tcgetattr(&keyboard)?;
    modes.make_raw();
    Ok(termios::tcsetattr(&keyboard, OptionalActions::Now, &modes)?)
}

/// Standard input may have carried a board, and then the keys come from the controlling terminal.
fn keyboard() -> io::Result<File> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        stdin.as_fd().try_clone_to_owned().map(File::from)
    } else {
        File::open("/dev/tty")
    }
}

/// Whether keys can be read.
pub fn has_keyboard() -> bool {
    keyboard().is_ok()
}

/// Catches signals, calls `take_over`, and then starts reading keys.
pub fn listen(events: Sender<Event>, take_over: fn() -> io::Result<()>) -> io::Result<()> {
    let signals = Signals::new(
        ENDING_SIGNALS
            .into_iter()
            .chain([SIGTSTP, SIGCONT, SIGWINCH]),
    )?;
    let keyboard = keyboard()?;
    take_over()?;
    let (sender, chunks) = mpsc::sync_channel(16);
    let signal_events = events.clone();
    thread::Builder::new().spawn(move || forward_signals(signals, &signal_events))?;
    thread::Builder::new().spawn(move || read_chunks(keyboard, &sender))?;
    thread::Builder::new().spawn(move || decode_chunks(&chunks, &events))?;
    Ok(())
}

fn forward_signals(mut signals: Signals, events: &Sender<Event>) {
    for signal in signals.forever() {
        let _ = events.send(match signal {
            SIGWINCH => Event::Resize,
            SIGCONT => Event::Continued,
            SIGTSTP => Event::Suspend,
            _ => {
                let _ = thread::Builder::new().spawn(move || end_if_stuck(signal));
                Event::Signal(signal)
            }
        });
    }
}

/// Ends the process if the loop, which has been told of `signal`, does not.
fn end_if_stuck(signal: i32) {
    thread::sleep(GRACE);
    if IS_ENTERED.load(Ordering::SeqCst) {
        // The write may never return, so another thread makes it.
        let (sender, written) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            super::release_screen();
            sender.send(())
        });
        let _ = written.recv_timeout(LAST_TRY);
    } else {
        // The loop is on its way out, and may be waiting for a slow link's receipts.
        thread::sleep(RECEIPT_TIMEOUT);
    }
    crate::players::process::end_all();
    let _ = crossterm::terminal::disable_raw_mode();
    signal_hook::low_level::exit(super::status_after(signal).into())
}

fn read_chunks(mut keyboard: File, chunks: &mpsc::SyncSender<Vec<u8>>) {
    let mut bytes = [0; 4096];
    loop {
        match keyboard.read(&mut bytes) {
            Ok(length @ 1..) if chunks.send(bytes[..length].to_vec()).is_ok() => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            // Another program may have left the terminal non-blocking.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                thread::sleep(Duration::from_millis(10))
            }
            _ => return,
        }
    }
}

fn decode_chunks(chunks: &mpsc::Receiver<Vec<u8>>, events: &Sender<Event>) {
    let mut decoder = Decoder::new(std::env::var_os("SSH_CONNECTION").is_some());
    loop {
        let decoded = match chunks.recv_timeout(decoder.patience()) {
            Ok(chunk) => decoder.feed(&chunk),
            Err(RecvTimeoutError::Timeout) => decoder.give_up().into_iter().collect(),
            Err(RecvTimeoutError::Disconnected) => {
                let _ = events.send(Event::Signal(HANG_UP));
                return end_if_stuck(HANG_UP);
            }
        };
        for event in decoded {
            let _ = events.send(event);
        }
    }
}

/// Asks for presses and the wheel alone: reports of every movement would crowd a slow link.
pub fn set_mouse(on: bool) -> io::Result<()> {
    super::send(if on {
        "\x1b[?1000h\x1b[?1006h"
    } else {
        "\x1b[?1006l\x1b[?1000l"
    })
}

/// Stops the process as Ctrl-Z does, and returns after `fg`.
pub fn stop_until_continued() {
    // A session's leader has no shell above it that could ever continue it.
    if rustix::process::getsid(None) != Ok(rustix::process::getpgrp()) {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::STOP);
    }
}
