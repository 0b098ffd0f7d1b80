//! The main menu.

use ratatui::prelude::*;

use super::{game, history, lobby, packing, series, settings, tournament};
use crate::{
    catalog::{GameId, with_game},
    store::{History, SavedGame},
    text::FileError,
    tui::{
        Controls, Env, Flow, Input, Job, Key, Keys, Opened, Screen, Theme,
        games::Playable,
        widgets::{self, ListAction, ListCursor, Pixels, text},
    },
};

/// How far back the menu looks for a game to continue.
const RECENT_GAMES: usize = 20;

struct Entry {
    name: &'static str,
    about: &'static str,
    open: fn(&mut Env) -> Opened,
    picture: fn(Rect, &mut Buffer, &Env),
}

/// The games, and then the other topics.
fn entries() -> Vec<Entry> {
    let game = |game: GameId| {
        with_game!(game, G => Entry {
            name: game.title(),
            about: G::ABOUT,
            open: lobby::open::<G>,
            picture: lobby::picture::<G>,
        })
    };
    GameId::ALL.map(game).into_iter().chain(TOPICS).collect()
}

const TOPICS: [Entry; 5] = [
    Entry {
        name: "Packing",
        about: "Fit tetrominoes with the fewest gaps. Watch, race, solve, or try it yourself.",
        open: packing::open,
        picture: packing::picture,
    },
    Entry {
        name: "Series",
        about: "See how fast ln(1+x) converges, and how to make it faster.",
        open: series::open,
        picture: series::picture,
    },
    Entry {
        name: "Tournament",
        about: "Let any players, your own programs among them, fight it out live.",
        open: tournament::open,
        picture: tournament::picture,
    },
    Entry {
        name: "History",
        about: "Your games, and your record against each level.",
        open: history::open,
        picture: history::picture,
    },
    Entry {
        name: "Settings",
        about: "Theme, motion, mouse and colours.",
        open: settings::open,
        picture: settings::picture,
    },
];

/// The program's name, five pixels high.
const LOGO: [&str; 5] = [
    "##. #.. #.# .## ##. .#. #.# #..# ##.",
    "#.# #.. #.# #.. #.# #.# #.# ##.# #.#",
    "##. #.. .#. #.# ##. #.# #.# #.## #.#",
    "#.. #.. .#. #.# #.# #.# #.# #..# #.#",
    "#.. ### .#. .## #.# .#. ### #..# ##.",
];
const LOGO_WIDTH: u16 = LOGO[0].len() as u16;

/// The topics, and above them any game that can be continued.
pub struct Menu {
    entries: Vec<Entry>,
    cursor: ListCursor,
    unfinished: Option<SavedGame>,
    /// Whether the history may have changed since it was read.
    is_stale: bool,
    /// Reading the history waits for games that are being saved, so it is done off the loop.
    search: Option<Job<Found>>,
    has_named_faults: bool,
}

struct Areas {
    logo: Rect,
    list: Rect,
    about: Rect,
    picture: Rect,
}

impl Menu {
    /// The menu with its first entry chosen.
    pub fn new() -> Self {
        Self {
            entries: entries(),
            cursor: ListCursor::default(),
            unfinished: None,
            is_stale: true,
            search: None,
            has_named_faults: false,
        }
    }

    fn names(&self) -> Vec<String> {
        let resume = self
            .unfinished
            .iter()
            .map(|game| format!("Continue {}", game.game.title()));
        resume
            .chain(self.entries.iter().map(|entry| entry.name.into()))
            .collect()
    }

    /// The chosen entry, or else the game to continue.
    fn chosen(&self) -> Result<&Entry, &SavedGame> {
        match (&self.unfinished, self.cursor.index()) {
            (Some(game), 0) => Err(game),
            (unfinished, index) => Ok(&self.entries[index - usize::from(unfinished.is_some())]),
        }
    }

    fn open_chosen(&mut self, env: &mut Env) -> Flow {
        self.is_stale = true;
        let opened = match self.chosen() {
            Ok(entry) => (entry.open)(env),
            Err(saved) => game::resume(saved.clone(), env),
        };
        Flow::open_or_warn(opened, env)
    }

    /// Shows the game that was found, and chooses it if it is new. Else the same entry stays chosen.
    fn take_in(&mut self, (unfinished, fault): Found, env: &mut Env) {
        let index = self.cursor.index();
        let entry = index.saturating_sub(usize::from(self.unfinished.is_some()));
        let is_new = unfinished.is_some() && (unfinished != self.unfinished || index == 0);
        self.cursor.select(if is_new {
            0
        } else {
            entry + usize::from(unfinished.is_some())
        });
        (self.unfinished, self.search) = (unfinished, None);
        if let Some(fault) = fault.filter(|_| !self.has_named_faults) {
            self.has_named_faults = true;
            env.warn(format!("{fault}. The file is left as it is."));
        }
    }

    /// Finishes the search at once, so that a key pressed ahead means what it would mean after it.
    fn catch_up(&mut self, env: &mut Env) {
        if self.search.is_some() {
            self.take_in(find_unfinished(&env.history), env);
        }
    }

    fn areas(&self, area: Rect) -> Areas {
        let scale = if area.width >= 150 && area.height >= 36 {
            2
        } else {
            1
        };
        // At 80 columns the picture needs every column; a wider window gives the logo some air.
        let air = area.width.saturating_sub(80 * scale).min(4 * scale);
        let area = widgets::centered(area, 79 * scale + air, 22 * scale);
        let area = Rect {
            x: area.x + 1,
            width: area.width - 1,
            ..area
        };
        let picture = if area.width >= LOGO_WIDTH + 24 {
            Constraint::Fill(1)
        } else {
            Constraint::Length(0)
        };
        let [left, picture] = Layout::horizontal([Constraint::Length(LOGO_WIDTH * scale), picture])
            .spacing(scale * scale + air)
            .areas(area);
        let rows = self.names().len() as u16 * scale;
        let logo = if area.height >= 19 { 3 * scale + 1 } else { 0 };
        let left = widgets::centered(left, left.width, logo + rows + 6);
        let [logo, list, about] = Layout::vertical([
            Constraint::Length(logo),
            Constraint::Length(rows),
            Constraint::Fill(1),
        ])
        .spacing(scale)
        .areas(left);
        Areas {
            logo,
            list,
            about,
            picture,
        }
    }

    /// The line of each entry.
    fn rows(&self, list: Rect) -> Vec<Rect> {
        let step = usize::from(list.height) / self.names().len();
        list.rows()
            .step_by(step.max(1))
            .map(|row| Rect {
                width: row.width.min(LOGO_WIDTH - 2),
                ..row
            })
            .collect()
    }
}

/// What a key asks of the menu.
#[derive(Clone, Copy)]
pub enum Action {
    /// Choose another entry.
    Choose(ListAction),
    /// Open the chosen one.
    Open,
}

impl Controls for Menu {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        Keys::new()
            .with(
                ListCursor::cycling_keys("Choose an entry; so do j and k"),
                Action::Choose,
            )
            .key(Key::Enter, Action::Open, "open", "Open it; so does a click")
            .alias(' ', Action::Open)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        self.catch_up(env);
        match action {
            Action::Choose(action) => {
                self.cursor.act(action, self.names().len());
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
        self.catch_up(env);
        match input {
            Input::Click(at)
                if let Some(index) = self
                    .rows(self.areas(env.area).list)
                    .iter()
                    .take(self.names().len())
                    .position(|row| row.contains(at)) =>
            {
                self.cursor.select(index);
                self.open_chosen(env)
            }
            _ => Flow::Ignored,
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if std::mem::take(&mut self.is_stale) {
            let history = env.history.clone();
            self.search = Some(env.spawn(move |link| link.send(find_unfinished(&history))));
        } else if let Some(found) = self.search.as_ref().and_then(|job| job.news().pop()) {
            self.take_in(found, env);
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (areas, theme) = (self.areas(area), &env.theme);
        draw_logo(areas.logo, buf, theme);
        for (index, (name, row)) in self
            .names()
            .into_iter()
            .zip(self.rows(areas.list))
            .enumerate()
        {
            if index == self.cursor.index() {
                Line::styled(format!(" ▸ {name}"), theme.selected())
            } else {
                Line::from(format!("   {name}"))
            }
            .render(row, buf);
        }
        let about = match self.chosen() {
            Ok(entry) => {
                (entry.picture)(areas.picture, buf, env);
                entry.about.into()
            }
            Err(game) => {
                history::draw_board(game, areas.picture, buf, env);
                format!("{}, last played {}.", history::pairing(game), game.date())
            }
        };
        text::draw_wrapped(&about, theme.dim, areas.about.inner(Margin::new(1, 0)), buf);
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

fn draw_logo(area: Rect, buf: &mut Buffer, theme: &Theme) {
    let [letters, motto] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    Line::from("play · watch · compete")
        .fg(theme.dim)
        .centered()
        .render(motto, buf);
    if theme.is_ascii() || area.width < LOGO_WIDTH {
        return Line::from("P L Y G R O U N D")
            .fg(theme.accent)
            .bold()
            .centered()
            .render(widgets::centered(letters, letters.width, 1), buf);
    }
    let scale = usize::from(area.width / LOGO_WIDTH);
    let mut pixels = Pixels::covering(letters);
    for (y, row) in LOGO.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let color = theme.blend(theme.curves[0], theme.curves[3], (x / 4) as f32 / 8.0);
            pixels.fill(x * scale, y * scale, scale, scale, color);
        }
    }
    pixels.draw(letters, buf);
}
