//! What the one loop waits for, and what screens are told of it.

use std::fmt;

use crossterm::event::{
    self as terminal, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

/// A key. Outside text fields `hjkl` arrive as arrows, and so does the mouse wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A character; a space is `Char(' ')`.
    Char(char),
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// Enter.
    Enter,
    /// Escape.
    Esc,
    /// Tab.
    Tab,
    /// Shift and Tab.
    BackTab,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        Key::Char(character)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Key::Char(' ') => "Space",
            Key::Char(character) => return write!(f, "{character}"),
            Key::Up => "↑",
            Key::Down => "↓",
            Key::Left => "←",
            Key::Right => "→",
            Key::Enter => "Enter",
            Key::Esc => "Esc",
            Key::Tab => "Tab",
            Key::BackTab => "Shift-Tab",
            Key::Backspace => "Backspace",
            Key::Delete => "Delete",
            Key::Home => "Home",
            Key::End => "End",
            Key::PageUp => "PgUp",
            Key::PageDown => "PgDn",
        })
    }
}

/// Something that the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key was pressed.
    Key(Key),
    /// The left button was pressed on this cell of the window.
    Click(Position),
    /// Text was pasted. It may hold line breaks and control codes.
    Paste(String),
}

/// What arrives on the loop's channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// For the screen.
    Input(Input),
    /// The window has a new size.
    Resize,
    /// The window may hold anything: paint all of it.
    Repaint,
    /// Ctrl-Z.
    Suspend,
    /// The process goes on after a stop.
    #[cfg_attr(not(unix), allow(dead_code))]
    Continued,
    /// Ctrl-C.
    Quit,
    /// A signal with this number asks us to end, or the terminal has gone.
    #[cfg_attr(not(unix), allow(dead_code))]
    Signal(i32),
    /// The terminal has shown a frame that asked for a receipt. Its cursor was then in this column, from 1.
    #[cfg_attr(not(unix), allow(dead_code))]
    Receipt(u16),
    /// A job has news.
    News,
}

impl Event {
    /// What a terminal's event means to us, if anything.
    pub fn from_terminal(event: terminal::Event) -> Option<Self> {
        let key = |key| Some(Event::Input(Input::Key(key)));
        match event {
            terminal::Event::Resize(..) => Some(Event::Resize),
            terminal::Event::Paste(text) => Some(Event::Input(Input::Paste(text))),
            terminal::Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Event::Input(Input::Click(
                    Position::new(mouse.column, mouse.row),
                ))),
                MouseEventKind::ScrollUp => key(Key::Up),
                MouseEventKind::ScrollDown => key(Key::Down),
                _ => None,
            },
            terminal::Event::Key(press) if press.kind == KeyEventKind::Release => None,
            // Windows reports AltGr, which types ordinary characters, as Ctrl with Alt.
            terminal::Event::Key(press)
                if press.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT)
                    == KeyModifiers::CONTROL =>
            {
                match press.code {
                    KeyCode::Char('c') => Some(Event::Quit),
                    KeyCode::Char('z') => Some(Event::Suspend),
                    KeyCode::Char('l') => Some(Event::Repaint),
                    KeyCode::Char('h') => key(Key::Backspace),
                    KeyCode::Char('j') => key(Key::Enter),
                    _ => None,
                }
            }
            terminal::Event::Key(press) => key(match press.code {
                KeyCode::Char(c) => Key::Char(c),
                KeyCode::Up => Key::Up,
                KeyCode::Down => Key::Down,
                KeyCode::Left => Key::Left,
                KeyCode::Right => Key::Right,
                KeyCode::Enter => Key::Enter,
                KeyCode::Esc => Key::Esc,
                KeyCode::Tab if !press.modifiers.contains(KeyModifiers::SHIFT) => Key::Tab,
                KeyCode::Tab | KeyCode::BackTab => Key::BackTab,
                KeyCode::Backspace => Key::Backspace,
                KeyCode::Delete => Key::Delete,
                KeyCode::Home => Key::Home,
                KeyCode::End => Key::End,
                KeyCode::PageUp => Key::PageUp,
                KeyCode::PageDown => Key::PageDown,
                _ => return None,
            }),
            terminal::Event::FocusGained | terminal::Event::FocusLost => None,
        }
    }
}
