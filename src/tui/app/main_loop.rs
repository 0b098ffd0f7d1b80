//! The one loop: wait, apply every waiting event, draw once.

use std::{
    io,
    sync::mpsc::{self, Receiver},
    time::Instant,
};

use super::App;
use crate::tui::{
    Env, Opened, Options, Switch,
    event::Event,
    look::{self, Detected},
    terminal::{self, Pace, Terminal},
};
use crate::{
    club::{self, Connection},
    seed,
    store::Folders,
};

/// The signal number of a hang-up.
pub const HANG_UP: i32 = 1;

/// Why the full screen did not open.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// There is nothing to draw on.
    #[error(
        "this command opens a full screen, which needs a terminal; without one use the printing commands, such as \
         `reversi best`, `connect4 best`, `pack run` or `series ln` (see --help)"
    )]
    NoTerminal,
    /// The terminal cannot place text.
    #[error(
        "this command opens a full screen, which TERM=dumb rules out; set TERM to your terminal's name, such as \
         xterm-256color, or use the printing commands (see --help)"
    )]
    Dumb,
    /// The screen refused what it was given.
    #[error("{0}")]
    Refused(String),
    /// The terminal refused to be set up.
    #[error("the terminal cannot be used: {0}")]
    Terminal(#[from] io::Error),
}

/// Opens the menu, and on top of it any screen that `first` makes. Gives the exit status.
pub fn run(
    options: Options,
    first: Option<impl FnOnce(&mut Env) -> Opened>,
) -> Result<u8, OpenError> {
    run_boxed(options, first.map(|open| Box::new(open) as Opener))
}

type Opener<'a> = Box<dyn FnOnce(&mut Env) -> Opened + 'a>;

/// The body of [`run`], which is compiled once rather than for each caller.
fn run_boxed(options: Options, first: Option<Opener>) -> Result<u8, OpenError> {
    terminal::survive_file_size_limit()?;
    let (sender, events) = mpsc::channel();
    let detected = Detected::from_variables(|name| std::env::var(name).ok());
    let club = options.club.clone().filter(|_| terminal::is_present());
    let club = club.map(|folder| Connection::open(&club::Folder(folder), options.guest));
    let folders = match &club {
        Some(Ok(club)) if options.guest => club.welcome.home.clone().map(|home| Folders {
            config: home.clone(),
            data: home,
        }),
        _ => Folders::of_user().filter(|_| !options.guest),
    };
    let mut env = Env::new(
        options,
        detected,
        folders.as_ref(),
        seed::fresh(),
        sender.clone(),
    );
    if !terminal::is_present() {
        return Err(OpenError::NoTerminal);
    }
    if terminal::is_dumb() {
        return Err(OpenError::Dumb);
    }
    env.workers.is_guest = env.access().is_none();
    match club {
        Some(Ok(club)) => env.listen_to_club(club),
        Some(Err(fault)) => env.warn(fault),
        None => {}
    }
    let first = first
        .map(|open| open(&mut env))
        .transpose()
        .map_err(|error| OpenError::Refused(error.to_string()))?;
    let mut terminal = Terminal::enter(sender)?;
    let mut app = App::new(env, first);
    let mut pace = Pace::new(Instant::now());
    // A write fails only once the terminal has gone.
    let signal = serve(&mut app, &mut terminal, &mut pace, &events).unwrap_or(Some(HANG_UP));
    app.leave();
    terminal::release_screen();
    drop(app);
    if signal != Some(HANG_UP) {
        await_receipts(&mut pace, &events);
    }
    terminal::leave();
    Ok(signal.map_or(0, terminal::status_after))
}

/// Runs until the user quits, or a signal, which it gives, ends it.
fn serve(
    app: &mut App,
    terminal: &mut Terminal,
    pace: &mut Pace,
    events: &Receiver<Event>,
) -> io::Result<Option<i32>> {
    let mut waiting = Some(Event::Resize);
    // Whether the window is behind the state, and if so whether the user is waiting to see it.
    let mut stale: Option<bool> = None;
    let mut wake_at: Option<Instant> = None;
    let mut asked_for = look::glyphs_to_ask_for(|name| std::env::var(name).ok())
        .filter(|_| app.env.options.glyphs.is_none());
    if asked_for.is_some() {
        terminal::ask_about_utf8(pace, Instant::now())?;
    }
    loop {
        app.env.now = Instant::now();
        let mut has_changed = wake_at.is_some_and(|due| due <= app.env.now);
        let mut is_awaited = false;
        for event in waiting.take().into_iter().chain(events.try_iter()) {
            is_awaited |= !matches!(event, Event::Receipt(_) | Event::News);
            match event {
                Event::Quit => return Ok(None),
                Event::Signal(number) => return Ok(Some(number)),
                Event::Input(input) => app.input(input),
                Event::Receipt(column) => {
                    pace.note_receipt(app.env.now);
                    if let Some(glyphs) = asked_for.take().filter(|_| terminal::takes_utf8(column))
                    {
                        app.env.detect(glyphs);
                        is_awaited = true;
                    }
                }
                Event::News => has_changed |= app.env.workers.take_news(),
                Event::Suspend if app.env.access().is_none() => {}
                Event::Suspend => {
                    app.leave();
                    await_receipts(pace, events);
                    app.env.workers.take_news();
                    terminal.suspend()?;
                    app.env.now = Instant::now();
                }
                Event::Continued => {
                    terminal.resume()?;
                    pace.forget_requests();
                    // The window may have been resized while the shell had it.
                    let (width, height) = terminal.start_afresh()?;
                    app.resize(width, height);
                    app.env.now = Instant::now();
                }
                Event::Resize | Event::Repaint => {
                    let (width, height) = terminal.start_afresh()?;
                    app.resize(width, height);
                }
            }
            if app.is_done() {
                return Ok(None);
            }
        }
        if has_changed || is_awaited {
            app.update();
            wake_at = app.wake_at();
            stale = Some(is_awaited || stale == Some(true));
        }
        if stale.is_some_and(|is_awaited| pace.next_frame(is_awaited) <= app.env.now) {
            stale = None;
            terminal.set_mouse(app.env.look.mouse == Switch::On)?;
            if let Some(text) = app.env.clipboard.take() {
                terminal.copy(&text)?;
            }
            if std::mem::take(&mut app.env.rings) {
                terminal.ring()?;
            }
            terminal.show(app.draw(), pace, app.env.now)?;
        }
        let due = wake_at
            .into_iter()
            .chain(stale.map(|is_awaited| pace.next_frame(is_awaited)))
            .min();
        waiting = match due {
            Some(due) => events
                .recv_timeout(due.saturating_duration_since(Instant::now()))
                .ok(),
            None => events.recv().ok(),
        };
    }
}

/// Takes the receipts that are on their way, which would otherwise be typed into the shell.
fn await_receipts(pace: &mut Pace, events: &Receiver<Event>) {
    while let Some(deadline) = pace.receipts_due_by() {
        match events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(Event::Receipt(_)) => pace.note_receipt(Instant::now()),
            Ok(Event::Signal(_) | Event::Quit) | Err(_) => return,
            Ok(_) => {}
        }
    }
}
