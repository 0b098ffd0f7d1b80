//! What every screen is.

use std::time::Instant;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::{Env, Input, Key, SaveAs, keys::AnyControls};

/// A screen that could be opened, or the reason why not, in words for the user.
pub type Opened = Result<Box<dyn Screen>, Box<dyn std::error::Error>>;

/// What the app does after a screen has had its turn.
pub enum Flow {
    /// Stay on this screen.
    Stay,
    /// The input means nothing here. For Esc, the app then goes back.
    Ignored,
    /// Open another screen on top of this one.
    Open(Box<dyn Screen>),
    /// Put another screen in this one's place.
    Replace(Box<dyn Screen>),
    /// Ask for a file's name, and write it.
    Save(Box<SaveAs>),
    /// Close this screen, which ends its jobs.
    Back,
}

impl Flow {
    /// Opens a screen, or stays and tells the user why it could not be made.
    pub fn open_or_warn(opened: Opened, env: &mut Env) -> Self {
        opened
            .map_err(|fault| env.warn(fault))
            .map_or(Flow::Stay, Flow::Open)
    }
}

/// One thing that a key does. The key bar and the help are both made from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OldCommand {
    /// The keys as the user reads them: `u`, `Enter`, `+ -`, `←→`.
    pub keys: &'static str,
    /// A word or two for the key bar; empty to appear in the help alone.
    pub label: &'static str,
    /// A phrase for the help.
    pub help: &'static str,
}

impl OldCommand {
    /// A command for the key bar, as far as there is room, and for the help.
    pub const fn new(keys: &'static str, label: &'static str, help: &'static str) -> Self {
        Self { keys, label, help }
    }

    /// A command for the help alone.
    pub const fn in_help(keys: &'static str, help: &'static str) -> Self {
        Self::new(keys, "", help)
    }

    /// The key that a click on this command presses, if it names just one.
    pub(super) fn key(&self) -> Option<Key> {
        match (self.keys, self.keys.as_bytes()) {
            ("Enter", _) => Some(Key::Enter),
            ("Esc", _) => Some(Key::Esc),
            ("Tab", _) => Some(Key::Tab),
            ("Space", _) => Some(Key::Char(' ')),
            (_, &[key]) => Some(Key::Char(key.into())),
            _ => None,
        }
    }
}

impl From<OldCommand> for super::Command {
    fn from(old: OldCommand) -> Self {
        Self {
            name: old.keys.into(),
            ..Self::new(old.key().into_iter().collect(), old.label, old.help)
        }
    }
}

/// One page of the program. The app draws its title line and key bar, and handles `q`, `?` and Ctrl-C.
/// Its own keys come from its [`Controls`](super::Controls).
pub trait Screen: AnyControls {
    /// The screen's name in the title line.
    fn title(&self) -> String;

    /// A few words for the right end of the title line.
    fn status(&self) -> String {
        String::new()
    }

    /// A sentence or two that open the help.
    fn about(&self) -> &'static str;

    /// What keys do just now, the most useful first, without `?`, `Esc` and `q`.
    fn old_commands(&self, _env: &Env) -> Vec<OldCommand> {
        Vec::new()
    }

    /// The smallest content area that [`Screen::draw`] can use. Below it the app says so instead.
    fn min_size(&self) -> Size {
        Size::new(40, 12)
    }

    /// Whether a text field has the keyboard, so that `q`, `?` and `hjkl` are text.
    fn is_typing(&self) -> bool {
        false
    }

    /// Takes a click, a paste or typed text. [`Screen::update`] always follows, as it does a key.
    fn handle(&mut self, _input: Input, _env: &mut Env) -> Flow {
        Flow::Ignored
    }

    /// Lets go of tables and threads, because the screen is about to be covered, closed or suspended.
    /// If it is shown again, [`Screen::update`] takes up the work.
    fn leave(&mut self, _env: &mut Env) {}

    /// Takes in the news of jobs and the passing of time. It is called on opening and after every event.
    fn update(&mut self, _env: &mut Env) -> Flow {
        Flow::Stay
    }

    /// When [`Screen::update`] is next due, while something moves.
    fn wake_at(&self, _env: &Env) -> Option<Instant> {
        None
    }

    /// Whether a simulation has reached its end, so that the tour can move on.
    fn is_finished(&self) -> bool {
        false
    }

    /// Draws the content into `area`, which is already filled with the theme's background.
    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env);
}
