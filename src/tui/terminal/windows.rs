//! Keys on Windows, where crossterm reads the console.

use std::{io, sync::mpsc::Sender, thread};

use crossterm::{event, execute};

use crate::tui::{app::main_loop::HANG_UP, event::Event};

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

/// Windows has no job control, so nothing has changed the mode.
pub fn make_raw_again() -> io::Result<()> {
    Ok(())
}

/// Windows has no limit on a file's size that ends the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}
