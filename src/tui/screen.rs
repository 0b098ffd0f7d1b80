//! What every screen is.

use std::time::Instant;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::{Env, Input, SaveAs, keys::AnyControls};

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

    /// What stands in the key bar's place, while nobody is at the keys.
    fn caption(&self, _env: &Env) -> Option<&str> {
        None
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

    /// The scores so far of the two sides of a contest, which the tour shows large and tallies.
    fn standing(&self) -> Option<[usize; 2]> {
        None
    }

    /// Draws the content into `area`, which is already filled with the theme's background.
    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env);
}
