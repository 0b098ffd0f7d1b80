//! Keys on Windows, where crossterm reads the console.

use std::{io, sync::mpsc::Sender, thread};

use crossterm::{event, execute};

use crate::tui::{event::Event, main_loop::HANG_UP};

/// Whether a terminal's answers reach the loop.
pub const READS_RECEIPTS: bool = false;

/// Whether keys can be read. The console is opened by name, whatever standard input is.
pub fn has_keyboard() -> bool {
    true
}

/// Calls `take_over`, and then starts reading keys.
pub fn listen(events: Sender<Event>, take_over: fn() -> io::Result<()>) -> io::Result<()> {
    take_over()?;
    thread::Builder::new().spawn(move || {
        while let Ok(read) = event::read() {
            if let Some(event) = Event::from_terminal(read) {
                let _ = events.send(event);
            }
        }
        let _ = events.send(Event::Signal(HANG_UP));
    })?;
    Ok(())
}

/// Turns the reporting of clicks on or off.
pub fn set_mouse(on: bool) -> io::Result<()> {
    if on {
        execute!(io::stdout(), event::EnableMouseCapture)
    } else {
        execute!(io::stdout(), event::DisableMouseCapture)
    }
}

/// Windows has no job control.
pub fn stop_until_continued() {}
