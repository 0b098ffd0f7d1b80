//! The keys of the screen that shows a tournament.

use std::path::{Path, PathBuf};

use super::{
    dashboard::{Dashboard, Tab},
    games::Filter,
    grids::Across,
};
use crate::{
    store::keep_apart,
    text::FileError,
    tournament::report,
    tui::{
        Access, Controls, Env, Flow, Key, Keys, SaveAs,
        widgets::{ListAction, ListCursor, Prompt},
    },
};

/// What a key asks of a [`Dashboard`].
pub enum Action {
    Show(Tab),
    ChoosePlayer(ListAction),
    ChooseColumn(Across, isize),
    ChooseGame(ListAction),
    Scroll(isize),
    ListGames,
    Review,
    ToggleForfeits,
    Save(Access),
    Stop,
}

impl Controls for Dashboard {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let keys = if self.has_begun() {
            self.page_keys(env)
        } else {
            Keys::new()
        };
        if self.tab != Tab::Live {
            return keys.key(Key::Esc, Action::Show(Tab::Live), "", "Show the first view");
        }
        keys.given(self.run_at_work(), |keys, run| {
            let question = if run.is_kept() {
                "Stop the tournament? The same settings carry on with it."
            } else {
                "Stop the tournament? Its games are not kept."
            };
            keys.key(Key::Esc, Action::Stop, "", "Stop the tournament")
                .confirmed(question)
        })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Show(tab) => self.show(tab),
            Action::ChoosePlayer(step) => self.cursor.act(step, self.standings.rows.len()),
            Action::ChooseColumn(across, step) => {
                let last = across.names(&self.standings).len().saturating_sub(1);
                self.column = self.column.saturating_add_signed(step).min(last);
            }
            Action::ChooseGame(step) => {
                let count = self.games.count();
                self.games.cursor.act(step, count);
            }
            Action::Scroll(step) => {
                self.scroll = self
                    .scroll
                    .saturating_add_signed(step)
                    .min(self.notes_overflow(env));
            }
            Action::ListGames => self.show_games_of_chosen(),
            Action::Review => {
                if let Some(tile) = self.games.chosen() {
                    return Flow::open_or_warn(tile.review(), env);
                }
            }
            Action::ToggleForfeits => self.toggle_forfeits(),
            Action::Save(access) => return save_results(access, self.file.clone()),
            Action::Stop => return Flow::Back,
        }
        Flow::Stay
    }
}

impl Dashboard {
    fn page_keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        use ListAction::Move;
        let after = |steps: usize| Tab::ALL[(self.tab.index() + steps) % Tab::ALL.len()].0;
        let keys = Keys::new()
            .key(Key::Tab, Show(after(1)), "view", "Show the next view")
            .alias(Key::BackTab, Show(after(Tab::ALL.len() - 1)));
        let rows = |wrap: fn(ListAction) -> Action| {
            [(Key::Up, wrap(Move(-1))), (Key::Down, wrap(Move(1)))]
        };
        let keys = match self.tab {
            Tab::Live | Tab::Standings => {
                let keys = keys.keys(rows(ChoosePlayer), "player", "Choose a player");
                with_jumps(keys, ChoosePlayer).key(
                    Key::Enter,
                    ListGames,
                    "games",
                    "List the player's games",
                )
            }
            Tab::Grid(across) => {
                let [up, down] = rows(ChoosePlayer);
                let left = (Key::Left, ChooseColumn(across, -1));
                let right = (Key::Right, ChooseColumn(across, 1));
                let keys = keys.keys([left, up, down, right], "cell", "Choose a cell");
                with_jumps(keys, ChoosePlayer).key(
                    Key::Enter,
                    ListGames,
                    "games",
                    "List the games of the chosen row",
                )
            }
            Tab::Games => {
                let help = "Choose a game; so do Page Up, Page Down, Home and End";
                with_jumps(keys.keys(rows(ChooseGame), "game", help), ChooseGame).key(
                    Key::Enter,
                    Review,
                    "review",
                    "Open the game in review; so does a click on a board",
                )
            }
            Tab::Notes => keys.when(self.scroll > 0 || self.notes_overflow(env) > 0, |keys| {
                keys.keys(
                    [(Key::Up, Scroll(-1)), (Key::Down, Scroll(1))],
                    "scroll",
                    "Scroll the notes",
                )
            }),
        };
        keys.key(
            'f',
            ToggleForfeits,
            "forfeits",
            "List only forfeits, or all games again",
        )
        .given(env.access(), |keys, access| {
            keys.key(
                's',
                Save(access),
                "save",
                "Save the standings as CSV, and a web page for each player",
            )
        })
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

    fn toggle_forfeits(&mut self) {
        let mut filter = match self.tab {
            Tab::Games => self.games.filter().clone(),
            _ => Filter::default(),
        };
        filter.forfeits_only ^= true;
        self.tab = Tab::Games;
        self.games.narrow(filter);
    }
}

/// Adds to the last row the keys that go further in a list than the arrows.
fn with_jumps(keys: Keys<Action>, wrap: fn(ListAction) -> Action) -> Keys<Action> {
    [Key::PageUp, Key::PageDown, Key::Home, Key::End]
        .into_iter()
        .filter_map(|key| Some((key, ListCursor::keys("").action(key)?)))
        .fold(keys, |keys, (key, jump)| keys.alias(key, wrap(jump)))
}

/// Asks for a folder, and writes there the results of the tournament in `file`.
fn save_results(access: Access, file: PathBuf) -> Flow {
    let hint = "It gets standings.csv, index.html, and a web page for each player.";
    let prompt = Prompt::new("Save the results in a folder", hint, "results");
    Flow::Save(Box::new(SaveAs::new(access, prompt, move |folder| {
        spare(&file, folder)?;
        Ok(report::write_all(&file, folder)?)
    })))
}

/// Refuses a `folder` in which a table or a page could land on the tournament's own `file`.
fn spare(file: &Path, folder: &Path) -> Result<(), FileError> {
    let is_result = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default();
        ending.eq_ignore_ascii_case("csv") || ending.eq_ignore_ascii_case("html")
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut results = entries.map(|entry| entry.path()).filter(is_result);
    results.try_for_each(|path| keep_apart(&[file], &[&path]))
}
