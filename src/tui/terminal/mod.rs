//! The real terminal: entering it, painting it, and always leaving it sound.

#[cfg(unix)]
mod decoder;
mod pace;
mod paint;
#[cfg(unix)]
#[path = "unix.rs"]
mod platform;
#[cfg(not(unix))]
#[path = "windows.rs"]
mod platform;

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    time::Instant,
};

use crossterm::{clipboard::CopyToClipboard, cursor, execute, terminal};
use ratatui::buffer::Buffer;

use super::event::Event;
pub use pace::Pace;
pub use platform::survive_file_size_limit;

const PASTE_ON: &str = "\x1b[?2004h";
const PASTE_OFF: &str = "\x1b[?2004l";
/// Asks where the cursor is. The answer shows that all before it has arrived.
const ASK_FOR_RECEIPT: &str = "\x1b[6n";
/// A character of two bytes, which moves the cursor one column only if it is read as UTF-8, and narrow.
const PROBE: &str = "\x1b[H·";
/// Beyond this a window is a mistake, and its frames would fill memory.
const MAX_WINDOW: (u16, u16) = (1000, 500);

/// Whether the window shows our screen rather than the shell's.
static IS_ENTERED: AtomicBool = AtomicBool::new(false);

/// The terminal, in full-screen mode.
pub struct Terminal {
    /// The frame that the window holds, if that is known.
    shown: Option<Buffer>,
    has_mouse: bool,
}

/// Whether there is a terminal to draw on and read from.
pub fn is_present() -> bool {
    io::stdout().is_terminal() && platform::has_keyboard()
}

/// Whether the terminal says that it cannot move its cursor.
pub fn is_dumb() -> bool {
    std::env::var("TERM").is_ok_and(|term| term == "dumb")
}

/// Asks whether the terminal takes UTF-8. The next receipt is the answer, for [`takes_utf8`].
pub fn ask_about_utf8(pace: &mut Pace, now: Instant) -> io::Result<()> {
    if !platform::READS_RECEIPTS {
        return Ok(());
    }
    pace.note_question(now);
    send(&format!("{PROBE}{ASK_FOR_RECEIPT}\r  "))
}

/// Reads the answer to [`ask_about_utf8`].
pub fn takes_utf8(column: u16) -> bool {
    column == 2
}

/// The exit status after a signal, as shells report it.
pub fn status_after(signal: i32) -> u8 {
    128 + signal as u8
}

/// Restores the terminal and ends any bots. It may be called twice, from any thread, and after a hang-up.
pub fn leave() {
    crate::players::process::end_all();
    restore();
}

fn restore() {
    release_screen();
    let _ = terminal::disable_raw_mode();
}

/// Gives the window back to the shell. Input stays raw, so that late receipts are not echoed there.
pub fn release_screen() {
    if IS_ENTERED.load(Ordering::SeqCst) {
        let _ = platform::set_mouse(false);
        let _ = write!(io::stdout(), "{PASTE_OFF}\x1b[0m");
        let _ = execute!(
            io::stdout(),
            terminal::EnableLineWrap,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        IS_ENTERED.store(false, Ordering::SeqCst);
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_ENTERED.store(true, Ordering::SeqCst);
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        cursor::Hide,
        terminal::DisableLineWrap
    )?;
    send(PASTE_ON)
}

fn send(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

impl Terminal {
    /// Takes the terminal over, and sends its keys and the process's signals to `events`.
    pub fn enter(events: Sender<Event>) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            // Once the terminal has gone, the report would panic in turn.
            if io::stderr().write_all(b"\n").is_ok() {
                report(panic);
            }
            // A worker's panic must not leave the loop running on a restored terminal.
            std::process::exit(101);
        }));
        platform::listen(events, take_over).inspect_err(|_| restore())?;
        Ok(Self {
            shown: None,
            has_mouse: false,
        })
    }

    /// Forgets what the window holds, and gives its width and height.
    pub fn start_afresh(&mut self) -> io::Result<(u16, u16)> {
        self.shown = None;
        // A pseudo-terminal whose size nobody has set reports none.
        let (width, height) = terminal::size()
            .ok()
            .filter(|&size| size != (0, 0))
            .unwrap_or((80, 24));
        Ok((width.min(MAX_WINDOW.0), height.min(MAX_WINDOW.1)))
    }

    /// Hands the terminal back to the shell until `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        platform::stop_until_continued();
        self.take_over_again()
    }

    /// Sets every mode anew after a stop that we could not see coming, since the shell has set its own.
    pub fn resume(&mut self) -> io::Result<()> {
        // This comes first because in the background it stops us again, before anything is written.
        platform::make_raw_again()?;
        release_screen();
        self.take_over_again()
    }

    fn take_over_again(&mut self) -> io::Result<()> {
        (self.shown, self.has_mouse) = (None, false);
        take_over()
    }

    /// Turns the reporting of clicks on or off.
    pub fn set_mouse(&mut self, on: bool) -> io::Result<()> {
        if std::mem::replace(&mut self.has_mouse, on) == on {
            Ok(())
        } else {
            platform::set_mouse(on)
        }
    }

    /// Asks the terminal to put `text` on its own machine's clipboard, by OSC 52.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Rings the bell.
    pub fn ring(&mut self) -> io::Result<()> {
        send("\x07")
    }

    /// Sends the cells that differ from the last frame: nothing at all if none do.
    pub fn show(&mut self, frame: Buffer, pace: &mut Pace, now: Instant) -> io::Result<()> {
        let mut text = paint::difference(self.shown.as_ref(), &frame);
        let cells = frame.content.len();
        self.shown = Some(frame);
        if text.is_empty() {
            pace.note_unchanged_frame(now);
            return Ok(());
        }
        if pace.note_greeting(now) && platform::READS_RECEIPTS {
            text.insert_str(0, ASK_FOR_RECEIPT);
        }
        if pace.note_frame(text.len(), cells, now) && platform::READS_RECEIPTS {
            text += ASK_FOR_RECEIPT;
        }
        send(&text)
    }
}
