//! Past games, and the progress that they show.

mod games;
mod list;
mod packings;
mod progress;
#[cfg(test)]
mod tests;

use ratatui::{prelude::*, widgets::Tabs};

use super::reviewer::Reviewer;
use crate::{
    catalog::GameId,
    store::{SavedGame, SavedPacking},
    text::{FileError, count},
    tui::{Controls, Env, Flow, Input, Job, Key, Keys, Opened, Screen, widgets},
};
pub use games::{draw_board, pairing, picture};
use list::List;
use progress::ProgressPage;

/// So many of the newest games are shown while the rest are read.
const FIRST_GAMES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Games,
    Progress,
    Packing,
}

impl Tab {
    const ALL: [Tab; 3] = [Tab::Games, Tab::Progress, Tab::Packing];

    fn name(self) -> &'static str {
        match self {
            Tab::Games => "Games",
            Tab::Progress => "Progress",
            Tab::Packing => "Packing",
        }
    }
}

#[derive(Clone, Copy)]
enum Action {
    Show(Tab),
    Games(list::Action<games::Action>),
    Progress(progress::Action),
    Packing(list::Action<packings::Open>),
}

/// What has been read of the history.
enum Loaded {
    Newest(Vec<SavedGame>),
    All(Vec<SavedGame>, Vec<SavedPacking>, Vec<FileError>),
}

struct History {
    tab: Tab,
    list: List<SavedGame>,
    progress: ProgressPage,
    packings: List<SavedPacking>,
    /// The reading of the games, which starts again whenever the screen is uncovered.
    loading: Option<Job<Loaded>>,
    is_loaded: bool,
    reviewer: Reviewer,
}

/// Opens the history.
pub fn open(env: &mut Env) -> Opened {
    env.warn_of_unread_progress();
    Ok(Box::new(History {
        tab: Tab::Games,
        list: List::new(),
        progress: ProgressPage::default(),
        packings: List::new(),
        loading: None,
        is_loaded: false,
        reviewer: Reviewer::of(GameId::ALL),
    }))
}

/// The line of tabs, and the page below it.
fn areas(area: Rect) -> [Rect; 2] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area)
}

impl Controls for History {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let beside = |step: usize| Tab::ALL[(self.tab as usize + step) % Tab::ALL.len()];
        let (next, previous) = (
            Action::Show(beside(1)),
            Action::Show(beside(Tab::ALL.len() - 1)),
        );
        let keys = Keys::new()
            .key(Key::Tab, next, "more", "Turn to the next page")
            .alias(Key::Right, next)
            .alias(Key::BackTab, previous)
            .alias(Key::Left, previous);
        match self.tab {
            Tab::Games => keys.with(self.list.keys(env), Action::Games),
            Tab::Progress => keys.with(self.progress.keys(), Action::Progress),
            Tab::Packing => keys.with(self.packings.keys(env), Action::Packing),
        }
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Show(tab) => {
                self.tab = tab;
                self.progress.take_in(self.list.games());
                self.reviewer.rest();
                Flow::Stay
            }
            Action::Packing(action) => self.packings.act(action, env),
            Action::Games(action) => self.list.act(action, env),
            Action::Progress(action) => self.progress.act(action, env),
        }
    }
}

impl Screen for History {
    fn title(&self) -> String {
        "History".into()
    }

    fn status(&self) -> String {
        match self.reviewer.status().filter(|_| self.tab == Tab::Progress) {
            _ if !self.is_loaded => "reading…".into(),
            Some(reviewing) => reviewing,
            None if self.tab == Tab::Packing => count(self.packings.games().len(), "game"),
            None => count(self.list.games().len(), "game"),
        }
    }

    fn about(&self) -> &'static str {
        "Every game with a person in it is saved after each move. A game with a hint, analysis, an undo, \
         a pasted start or a changed level is assisted (*), and does not count. Your rating follows your \
         results against the levels on the standard board."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let ([tabs, page], Input::Click(at)) = (areas(env.area), input) else {
            return Flow::Ignored;
        };
        let mut right = tabs.x;
        let clicked = Tab::ALL.into_iter().find(|tab| {
            right += tab.name().len() as u16 + 3;
            tabs.contains(at) && at.x < right
        });
        match (clicked, self.tab) {
            (Some(tab), _) => self.act(Action::Show(tab), env),
            (None, Tab::Games) => self.list.click(at, page, env),
            (None, Tab::Packing) => self.packings.click(at, page, env),
            (None, Tab::Progress) => Flow::Ignored,
        }
    }

    fn leave(&mut self, _: &mut Env) {
        self.loading = None;
        self.reviewer.rest();
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let (history, is_first) = (&env.history, !self.is_loaded);
        let loading = self.loading.get_or_insert_with(|| {
            let (history, packings) = (history.clone(), env.packings.clone());
            env.spawn(move |link| {
                if is_first {
                    link.send(Loaded::Newest(
                        history.games().take(FIRST_GAMES).flatten().collect(),
                    ));
                }
                let ((games, faults), (packings, more_faults)) = (history.all(), packings.all());
                link.send(Loaded::All(games, packings, [faults, more_faults].concat()));
            })
        });
        match loading.news().pop() {
            Some(Loaded::Newest(games)) => self.list.show(games),
            Some(Loaded::All(games, packings, faults)) => {
                if let Some(fault) = faults.first().filter(|_| is_first) {
                    let files = count(faults.len(), "file");
                    env.warn(format!(
                        "{fault}. {files} cannot be read, and left as found."
                    ));
                }
                self.progress.take_in(&games);
                self.list.show(games);
                self.packings.show(packings);
                self.is_loaded = true;
            }
            None => {}
        }
        if self.tab == Tab::Progress {
            self.reviewer.update(env);
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([tabs, page], theme) = (areas(area), &env.theme);
        Tabs::new(Tab::ALL.map(|tab| format!(" {} ", tab.name())))
            .select(self.tab as usize)
            .fg(theme.dim)
            .highlight_style(theme.selected())
            .padding(" ", "")
            .divider("")
            .render(tabs, buf);
        let is_empty = match self.tab {
            Tab::Games => self.list.games().is_empty(),
            Tab::Packing => self.packings.games().is_empty(),
            Tab::Progress => false,
        };
        match self.tab {
            _ if is_empty => {
                let words = if self.is_loaded {
                    "No games yet. Play one, and it is kept here."
                } else {
                    ""
                };
                let line = Line::from(words).fg(theme.dim).centered();
                line.render(widgets::centered(page, page.width, 1), buf);
            }
            Tab::Games => self.list.draw(page, buf, env),
            Tab::Packing => self.packings.draw(page, buf, env),
            Tab::Progress => self.progress.draw(page, buf, env),
        }
    }
}
