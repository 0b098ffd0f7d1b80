//! The live screen's state and keys.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use ratatui::prelude::*;

use super::{
    boards::Tile,
    feed::{Feed, RECENT, Running, Update},
    games::{Filter, Games},
    grids::Across,
    host::{Host, Stage},
};
use crate::{
    text::{FileError, name_of},
    tournament::{Finish, Standings, export},
    tui::{
        Env, Flow, Input, Job, Key, OldCommand, Screen,
        screens::game_files::typed_path,
        widgets::{ListCursor, Prompt},
    },
};

/// One of the screen's tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    /// The standings beside the boards.
    Live,
    /// The standings alone.
    Standings,
    /// The score against each opponent, or on each size and ply.
    Grid(Across),
    /// The finished games.
    Games,
    /// The entries that were left out, and other remarks.
    Notes,
}

impl Tab {
    /// Every tab, with its name.
    pub const ALL: [(Tab, &'static str); 6] = [
        (Tab::Live, "Live"),
        (Tab::Standings, "Standings"),
        (Tab::Grid(Across::Players), "Cross table"),
        (Tab::Grid(Across::Settings), "Sizes"),
        (Tab::Games, "Games"),
        (Tab::Notes, "Notes"),
    ];
}

/// A tournament being watched, and perhaps run.
pub struct Hall {
    pub(super) file: PathBuf,
    pub(super) host: Option<Host>,
    feed: Option<Feed>,
    pub(super) standings: Standings,
    /// Who rose, or else fell, at the last change.
    pub(super) has_risen: HashMap<String, bool>,
    pub(super) running: Option<Running>,
    /// The last finished games, each with its place among all.
    pub(super) recent: Vec<(usize, Tile)>,
    pub(super) games: Games,
    pub(super) fault: Option<FileError>,
    pub(super) tab: Tab,
    /// The chosen player.
    pub(super) cursor: ListCursor,
    /// The chosen column of a grid.
    pub(super) column: usize,
    /// The first line of the notes in view.
    pub(super) scroll: usize,
    pub(super) prompt: Option<Prompt>,
    export: Option<Job<Result<PathBuf, FileError>>>,
    was_asked_to_leave: bool,
}

impl Hall {
    /// Follows `file`.
    pub fn watching(file: &Path, env: &Env) -> Self {
        Self {
            feed: Some(Feed::open(file, env)),
            ..Self::new(file, None)
        }
    }

    /// Shows the tournament in `file`, once `host` has begun it.
    pub fn new(file: &Path, host: Option<Host>) -> Self {
        Self {
            file: file.into(),
            host,
            feed: None,
            standings: Standings::default(),
            has_risen: HashMap::new(),
            running: None,
            recent: Vec::new(),
            games: Games::default(),
            fault: None,
            tab: Tab::Live,
            cursor: ListCursor::default(),
            column: 0,
            scroll: 0,
            prompt: None,
            export: None,
            was_asked_to_leave: false,
        }
    }

    /// Whether there is a plan, and so something to show.
    pub(super) fn has_begun(&self) -> bool {
        self.standings.plan.is_some()
    }

    fn take_in(&mut self, update: Update) {
        if update.is_reset {
            (self.games, self.recent) = Default::default();
        }
        self.games.extend(update.listed);
        self.recent.extend(update.recent);
        self.recent
            .drain(..self.recent.len().saturating_sub(RECENT));
        (self.running, self.fault) = (update.running, update.fault);
        if let Some(standings) = update.standings {
            let known = self
                .standings
                .rows
                .iter()
                .filter(|row| row.points.games() > 0);
            let ranks: HashMap<_, _> = known.map(|row| (&row.name, row.rank)).collect();
            let changes = standings
                .rows
                .iter()
                .filter(|_| !standings.is_complete())
                .filter_map(|row| {
                    let before = *ranks.get(&row.name).filter(|&&before| before != row.rank)?;
                    Some((row.name.clone(), row.rank < before))
                });
            self.has_risen = changes.collect();
            self.cursor.select(
                self.cursor
                    .index()
                    .min(standings.rows.len().saturating_sub(1)),
            );
            self.standings = standings;
        }
    }

    /// Changes to `tab`.
    pub(super) fn show(&mut self, tab: Tab) {
        let would_face_itself = tab == Tab::Grid(Across::Players) && self.cursor.index() == 0;
        (self.tab, self.column) = (tab, would_face_itself.into());
        if tab == Tab::Games {
            self.games.narrow(Filter::default());
        }
    }

    fn show_games_of_chosen(&mut self) {
        let opponent = (self.tab == Tab::Grid(Across::Players)).then_some(self.column);
        let chosen = [self.cursor.index()].into_iter().chain(opponent);
        let mut players: Vec<_> = chosen
            .filter_map(|row| Some(self.standings.rows.get(row)?.name.clone()))
            .collect();
        players.dedup();
        self.tab = Tab::Games;
        self.games.narrow(Filter {
            players,
            forfeits_only: false,
        });
    }

    fn handle_key(&mut self, key: Key, env: &mut Env) -> Flow {
        let tabs = Tab::ALL.map(|(tab, _)| tab);
        let place = tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
        match (key, self.tab) {
            (Key::Left, Tab::Grid(_)) => self.column = self.column.saturating_sub(1),
            (Key::Right, Tab::Grid(across)) => {
                self.column =
                    (self.column + 1).min(across.names(&self.standings).len().saturating_sub(1));
            }
            (Key::Tab, _) => self.show(tabs[(place + 1) % tabs.len()]),
            (Key::BackTab, _) => self.show(tabs[(place + tabs.len() - 1) % tabs.len()]),
            (Key::Char('f'), _) => {
                let mut filter = if self.tab == Tab::Games {
                    self.games.filter().clone()
                } else {
                    Filter::default()
                };
                filter.forfeits_only ^= true;
                self.tab = Tab::Games;
                self.games.narrow(filter);
            }
            (Key::Char('s'), _) if !env.is_guest() => {
                let hint = "It gets standings.csv, and a web page for each player.";
                self.prompt = Some(Prompt::new("Save the results in a folder", hint, "results"));
            }
            (Key::Enter, Tab::Games) => {
                if let Some(tile) = self.games.chosen() {
                    return Flow::open_or_warn(tile.review(), env);
                }
            }
            (Key::Up, Tab::Notes) => self.scroll = self.scroll.saturating_sub(1),
            (Key::Down, Tab::Notes) => {
                self.scroll = (self.scroll + 1).min(self.notes_overflow(env))
            }
            (_, Tab::Notes) => return Flow::Ignored,
            (Key::Enter, _) => self.show_games_of_chosen(),
            (_, Tab::Games) => {
                let count = self.games.count();
                self.games.cursor.handle(key, count);
            }
            _ => drop(self.cursor.handle(key, self.standings.rows.len())),
        }
        Flow::Stay
    }

    fn escape(&mut self, is_second: bool, env: &mut Env) -> Flow {
        if self.tab != Tab::Live {
            self.show(Tab::Live);
        } else if !is_second && self.host.as_ref().is_some_and(Host::is_at_work) {
            self.was_asked_to_leave = true;
            let comfort = if env.is_guest() {
                ""
            } else {
                " The same settings carry on with it."
            };
            env.tell(format!("Esc again stops the tournament.{comfort}"));
        } else {
            return Flow::Back;
        }
        Flow::Stay
    }

    fn answer(&mut self, prompt: Prompt, input: &Input, env: &Env) {
        self.prompt = prompt.answer(input, |text| {
            if text.is_empty() {
                return Err("Name a folder.");
            }
            let (file, folder) = (self.file.clone(), typed_path(text));
            self.export =
                Some(env.spawn(move |link| {
                    link.send(export::write_all(&file, &folder).map(|()| folder))
                }));
            Ok(())
        });
    }
}

impl crate::tui::Controls for Hall {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Hall {
    fn title(&self) -> String {
        match &self.standings.plan {
            Some(plan) => format!("{} tournament", plan.game.title()),
            None => "Tournament".into(),
        }
    }

    fn status(&self) -> String {
        let plan = self.standings.plan.as_ref();
        plan.map(|plan| format!("{} · seed {}", plan.sizes.join(" "), plan.seed))
            .unwrap_or_default()
    }

    fn about(&self) -> &'static str {
        "Ratings are Elo against the mean of the field. Each is drawn as a dot on its 95% interval: where two \
         intervals overlap much, more games are needed to tell those players apart."
    }

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        if self.prompt.is_some() {
            return Prompt::COMMANDS.into();
        }
        if !self.has_begun() {
            return Vec::new();
        }
        let mut commands = vec![OldCommand::new("Tab", "view", "Show the next view")];
        commands.extend(match self.tab {
            Tab::Notes => vec![OldCommand::new("↑↓", "scroll", "Scroll the notes")],
            Tab::Games => vec![
                OldCommand::new(
                    "↑↓",
                    "game",
                    "Choose a game; so do Page Up, Page Down, Home and End",
                ),
                OldCommand::new(
                    "Enter",
                    "review",
                    "Open the game in review; so does a click on a board",
                ),
            ],
            Tab::Grid(_) => vec![
                OldCommand::new("←↑↓→", "cell", "Choose a cell"),
                OldCommand::new("Enter", "games", "List the games of the chosen row"),
            ],
            _ => vec![
                OldCommand::new("↑↓", "player", "Choose a player"),
                OldCommand::new("Enter", "games", "List the player's games"),
            ],
        });
        commands.push(OldCommand::new(
            "f",
            "forfeits",
            "List only forfeits, or all games again",
        ));
        let save = OldCommand::new(
            "s",
            "save",
            "Save the standings as CSV, and a web page for each player",
        );
        commands.extend((!env.is_guest()).then_some(save));
        commands
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let was_asked_to_leave = std::mem::take(&mut self.was_asked_to_leave);
        if let Some(prompt) = self.prompt.take() {
            self.answer(prompt, &input, env);
            return Flow::Stay;
        }
        match input {
            Input::Key(Key::Esc) => self.escape(was_asked_to_leave, env),
            Input::Key(key) if self.has_begun() => self.handle_key(key, env),
            Input::Click(at) if self.has_begun() => self.click(at, env),
            _ => Flow::Ignored,
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(host) = &mut self.host
            && host.update()
        {
            if self.feed.is_none() && matches!(host.stage, Stage::Playing | Stage::Ended(Ok(_))) {
                self.feed = Some(Feed::open(&self.file, env));
            }
            if host.stage == Stage::Ended(Ok(Finish::Complete)) {
                super::form::note_completion(env);
            }
        }
        if let Some(update) = self.feed.as_ref().and_then(Feed::take) {
            self.take_in(update);
        }
        if let (Tab::Games, Some(plan)) = (self.tab, &self.standings.plan) {
            self.games.read_chosen(&self.file, plan.game);
        }
        match self.export.iter().flat_map(Job::news).next() {
            Some(Ok(folder)) => env.tell(format!(
                "Saved. Open {}",
                name_of(&folder.join("index.html"))
            )),
            Some(Err(error)) => env.warn(error),
            None => {}
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, env);
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}
