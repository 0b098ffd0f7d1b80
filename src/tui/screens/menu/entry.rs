//! One line of a menu: what it is called, what it shows, and what it opens.

use ratatui::prelude::*;

use super::open_topic;
use crate::tui::{Access, Env, Opened};

/// Draws a still picture, quickly, in an area of any size.
pub type Picture = fn(Rect, &mut Buffer, &Env);

/// Makes a topic's entries, each time that its list is shown.
pub type Entries = fn(&Env) -> Vec<Entry>;

/// Opens a screen on pasted text.
type Paste = fn(&str, &mut Env) -> Opened;

/// Something that one can do.
pub struct Entry {
    pub(super) name: &'static str,
    pub(super) about: String,
    pub(super) picture: Picture,
    pub(super) paste: Option<Paste>,
    target: Target,
    is_offered: bool,
}

enum Target {
    Screen(fn(&mut Env) -> Opened),
    Files(fn(Access, &mut Env) -> Opened),
    Topic(Entries),
}

impl Entry {
    /// An entry that opens a screen, for anyone.
    pub fn new(
        name: &'static str,
        about: impl Into<String>,
        open: fn(&mut Env) -> Opened,
        picture: Picture,
    ) -> Self {
        Self::leading_to(Target::Screen(open), name, about.into(), picture)
    }

    /// An entry that names files, and so is not offered to a guest.
    pub fn with_files(
        name: &'static str,
        about: impl Into<String>,
        open: fn(Access, &mut Env) -> Opened,
        picture: Picture,
    ) -> Self {
        Self::leading_to(Target::Files(open), name, about.into(), picture)
    }

    /// An entry that opens a list of its own.
    pub fn topic(
        name: &'static str,
        about: impl Into<String>,
        entries: Entries,
        picture: Picture,
    ) -> Self {
        Self::leading_to(Target::Topic(entries), name, about.into(), picture)
    }

    /// Is left out of its list unless `condition` holds.
    pub fn only_if(mut self, condition: bool) -> Self {
        self.is_offered &= condition;
        self
    }

    /// Takes what is pasted on its list.
    pub fn taking_pastes(mut self, paste: Paste) -> Self {
        self.paste = Some(paste);
        self
    }

    fn leading_to(target: Target, name: &'static str, about: String, picture: Picture) -> Self {
        Self {
            name,
            about,
            picture,
            paste: None,
            target,
            is_offered: true,
        }
    }

    pub(super) fn is_offered(&self, env: &Env) -> bool {
        self.is_offered && (env.access().is_some() || !matches!(self.target, Target::Files(_)))
    }

    pub(super) fn open(&self, env: &mut Env) -> Opened {
        match self.target {
            Target::Screen(open) => open(env),
            Target::Files(open) => open(env.access().ok_or("Guests cannot open files.")?, env),
            Target::Topic(entries) => open_topic(self.name, &self.about, entries, env),
        }
    }
}

/// Those of `entries` that this user may open.
pub fn offered(entries: Entries, env: &Env) -> Vec<Entry> {
    let mut entries = entries(env);
    entries.retain(|entry| entry.is_offered(env));
    entries
}
