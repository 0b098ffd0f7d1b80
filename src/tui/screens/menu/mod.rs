//! The main menu, and the list that each of its topics opens.

mod entry;
mod logo;
mod page;
mod topic;
mod topics;

use ratatui::prelude::*;

use super::{game, history};
use crate::{
    store::{History, SavedGame},
    text::FileError,
    tui::{Controls, Env, Flow, Input, Job, Keys, Screen, widgets::ListCursor},
};
pub use entry::Entry;
use page::{Action, Page};
pub use topic::open_topic;

/// How far back the menu looks for a game to continue.
const RECENT_GAMES: usize = 20;

/// The topics, and above them any game that can be continued.
#[derive(Default)]
pub struct Menu {
    entries: Vec<Entry>,
    cursor: ListCursor,
    unfinished: Option<SavedGame>,
    /// Whether the history has been read since the menu was last covered.
    is_fresh: bool,
    /// Reading the history waits for games that are being saved, so it is done off the loop.
    search: Option<Job<Found>>,
    /// What the user did while the search ran.
    ahead: Option<Action>,
    has_named_faults: bool,
}

impl Menu {
    /// The menu with its first entry chosen.
    pub fn new() -> Self {
        Self::default()
    }

    fn len(&self) -> usize {
        self.entries.len() + usize::from(self.unfinished.is_some())
    }

    /// The chosen entry, or else the game to continue.
    fn chosen(&self) -> Result<&Entry, &SavedGame> {
        match (&self.unfinished, self.cursor.index()) {
            (Some(game), 0) => Err(game),
            (unfinished, index) => Ok(&self.entries[index - usize::from(unfinished.is_some())]),
        }
    }

    fn open_chosen(&mut self, env: &mut Env) -> Flow {
        let opened = match self.chosen() {
            Ok(entry) => entry.open(env),
            // The game may have gone on since it was read, so it waits for the search.
            Err(_) if self.search.is_some() => {
                self.ahead = Some(Action::Open);
                return Flow::Stay;
            }
            Err(saved) => game::resume(saved.clone(), env),
        };
        Flow::open_or_warn(opened, env)
    }

    /// Shows the game that was found, and chooses it if it is new and no other entry has been chosen.
    fn take_in(&mut self, (unfinished, fault): Found, env: &mut Env) -> Flow {
        let (index, ahead) = (self.cursor.index(), self.ahead.take());
        let entry = index.saturating_sub(usize::from(self.unfinished.is_some()));
        let is_new = unfinished != self.unfinished && ahead.is_none();
        let is_chosen = unfinished.is_some() && (is_new || self.chosen().is_err());
        self.cursor.select(if is_chosen {
            0
        } else {
            entry + usize::from(unfinished.is_some())
        });
        (self.unfinished, self.search) = (unfinished, None);
        if let Some(fault) = fault.filter(|_| !self.has_named_faults) {
            self.has_named_faults = true;
            env.warn(format!("{fault}. The file is left as it is."));
        }
        match ahead {
            Some(Action::Open) if is_chosen => self.open_chosen(env),
            _ => Flow::Stay,
        }
    }
}

impl Controls for Menu {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        page::keys()
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Choose(step) => {
                self.ahead = self.search.as_ref().and(Some(action));
                self.cursor.act(step, self.len());
                Flow::Stay
            }
            Action::Open => self.open_chosen(env),
        }
    }
}

impl Screen for Menu {
    fn title(&self) -> String {
        "Menu".into()
    }

    fn status(&self) -> String {
        concat!("v", env!("CARGO_PKG_VERSION")).into()
    }

    fn about(&self) -> &'static str {
        "Play, watch and compete. Every screen has this help, on the ? key. Enter, and Enter again, starts a game."
    }

    fn min_size(&self) -> Size {
        Size::new(30, 10)
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let page = Page::new(self.len(), env.area);
        match input {
            Input::Click(at) if let Some(index) = page.entry_at(at, self.cursor) => {
                self.cursor.select(index);
                self.open_chosen(env)
            }
            _ => Flow::Ignored,
        }
    }

    fn leave(&mut self, _: &mut Env) {
        (self.is_fresh, self.search, self.ahead) = (false, None, None);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.entries = entry::offered(topics::topics, env);
            self.cursor.select(self.cursor.index().min(self.len() - 1));
            let history = env.history.clone();
            self.search = Some(env.spawn(move |link| link.send(find_unfinished(&history))));
        } else if let Some(found) = self.search.as_ref().and_then(|job| job.news().pop()) {
            return self.take_in(found, env);
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let page = Page::new(self.len(), area);
        logo::draw(page.heading, buf, &env.theme);
        let resume = self.unfinished.as_ref().map(|game| {
            let about = format!("{}, last played {}.", history::pairing(game), game.date());
            (format!("Continue {}", game.game.title()), about)
        });
        let resume = resume.iter().map(|(name, about)| (&**name, &**about));
        let entries = self.entries.iter().map(|entry| (entry.name, &*entry.about));
        let rows: Vec<_> = resume.chain(entries).collect();
        page.draw(&rows, self.cursor, buf, &env.theme);
        match self.chosen() {
            _ if page.picture.is_empty() => {}
            Ok(entry) => (entry.picture)(page.picture, buf, env),
            Err(game) => history::draw_board(game, page.picture, buf, env),
        }
    }
}

/// The game to continue, if any, and a saved game that could not be read.
type Found = (Option<SavedGame>, Option<FileError>);

/// The newest unfinished game that no later game of its kind has followed.
fn find_unfinished(history: &History) -> Found {
    let (mut finished, mut fault) = (Vec::new(), None);
    for game in history.games().take(RECENT_GAMES) {
        match game {
            Err(error) => fault = Some(error),
            Ok(game) if game.ending.is_some() => finished.push(game.game),
            Ok(game) if finished.contains(&game.game) => {}
            Ok(game) => return (Some(game), fault),
        }
    }
    (None, fault)
}
