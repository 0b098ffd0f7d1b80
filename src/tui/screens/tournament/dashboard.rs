//! The state of the screen that shows a tournament.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use ratatui::prelude::*;

use super::{
    boards::{Tile, uses_ply},
    games::{Filter, Games},
    grids::Across,
    reader::{RECENT, Reader, Running, Update},
    run::{Run, Stage},
};
use crate::{
    text::{FileError, printable},
    tournament::{Finish, Plan, Standings},
    tui::{Env, Flow, Input, Screen, widgets::ListCursor},
};

/// The most games that may end between the runner's word and our reading of it.
const ENDED_WHILE_LIVE: usize = 20_000;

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

    /// Its place in [`Tab::ALL`].
    pub fn index(self) -> usize {
        Self::ALL
            .iter()
            .position(|&(tab, _)| tab == self)
            .unwrap_or(0)
    }
}

/// A tournament being watched, and perhaps run.
pub struct Dashboard {
    pub(super) file: PathBuf,
    pub(super) run: Option<Run>,
    reader: Option<Reader>,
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
}

impl Dashboard {
    /// Follows `file`.
    pub fn watching(file: &Path) -> Self {
        Self {
            reader: Some(Reader::new(file)),
            ..Self::new(file, None)
        }
    }

    /// Shows the tournament in `file`, once `run` has begun it.
    pub fn new(file: &Path, run: Option<Run>) -> Self {
        Self {
            file: file.into(),
            run,
            reader: None,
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
        if let Some(running) = &mut self.running {
            // The runner tells of its games only now and then, so the file may know of their end first.
            let ended = self.games.all().iter().rev().take(ENDED_WHILE_LIVE);
            let ended: HashSet<u64> = ended.map(|game| game.id).collect();
            running.tiles.retain(|tile| !ended.contains(&tile.id));
        }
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

    /// What has ended the run or the reading of its file.
    pub(super) fn failure(&self) -> Option<String> {
        match self.run.as_ref().map(|run| &run.stage) {
            Some(Stage::Ended(Err(error))) => Some(printable(&error.to_string())),
            _ => self
                .fault
                .as_ref()
                .map(|fault| printable(&fault.to_string())),
        }
    }

    /// The run, if this process has one that leaving would stop.
    pub(super) fn run_at_work(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| run.is_at_work())
    }
}

impl Screen for Dashboard {
    fn title(&self) -> String {
        match &self.standings.plan {
            Some(plan) => format!("{} tournament", plan.game.title()),
            None => "Tournament".into(),
        }
    }

    fn status(&self) -> String {
        let plan = self.standings.plan.as_ref();
        let settings = |plan: &Plan| {
            let plies = plan
                .plies
                .iter()
                .filter(|_| uses_ply(plan))
                .map(u32::to_string);
            let plies = plies.collect::<Vec<_>>().join(", ");
            let plies = if plies.is_empty() {
                plies
            } else {
                format!(" · ply {plies}")
            };
            format!("{}{plies} · seed {}", plan.sizes.join(", "), plan.seed)
        };
        plan.map(settings).unwrap_or_default()
    }

    fn about(&self) -> &'static str {
        "Ratings are Elo against the mean of the field. Each is drawn as a dot on its 95% interval: where two \
         intervals overlap much, more games are needed to tell those players apart."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match input {
            Input::Click(at) if self.has_begun() => self.click(at, env),
            _ => Flow::Ignored,
        }
    }

    /// The games go on under another screen. Only the reading of them rests.
    fn leave(&mut self, _: &mut Env) {
        if let Some(reader) = &mut self.reader {
            reader.pause();
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(run) = &mut self.run
            && run.update()
        {
            if self.reader.is_none() && matches!(run.stage, Stage::Playing | Stage::Ended(Ok(_))) {
                self.reader = Some(Reader::new(&self.file));
            }
            if run.stage == Stage::Ended(Ok(Finish::Complete)) && run.is_kept() {
                super::form::note_completion(env);
            }
        }
        if let Some(update) = self.reader.as_mut().and_then(|reader| reader.take(env)) {
            self.take_in(update);
        }
        if let (Tab::Games, Some(plan)) = (self.tab, &self.standings.plan) {
            self.games.read_chosen(&self.file, plan);
        }
        Flow::Stay
    }

    fn is_finished(&self) -> bool {
        self.standings.is_complete() || self.failure().is_some()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, env);
    }
}
