//! Keys and signals on Unix.
//!
//! We read the keyboard ourselves, because crossterm's reader spins once the terminal has gone, takes a
//! split arrow key for Esc, and keeps cursor reports to itself.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    os::fd::AsFd,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH},
    iterator::Signals,
};

use super::decoder::Decoder;
use crate::tui::{app::main_loop::HANG_UP, event::Event};

/// Whether a terminal's answers reach the loop.
pub const READS_RECEIPTS: bool = true;

/// How long the loop has to end by itself after a signal; it may be stuck writing to a dead link.
const GRACE: Duration = Duration::from_millis(600);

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
    let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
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
            SIGCONT => Event::Repaint,
            SIGTSTP => Event::Suspend,
            _ => end(signal, events),
        });
    }
}

fn end(signal: i32, events: &Sender<Event>) -> ! {
    let _ = events.send(Event::Signal(signal));
    thread::sleep(GRACE);
    crate::players::outside::end_all();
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
            Err(RecvTimeoutError::Disconnected) => end(HANG_UP, events),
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
