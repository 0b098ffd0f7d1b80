//! Where each part of a tournament's screen lies, for drawing it and for placing clicks.

use ratatui::prelude::*;

use super::{
    boards::{self, Tile},
    dashboard::{Dashboard, Tab},
    games::Games,
    grids::Grid,
    standings,
};
use crate::tui::{Env, Flow, Theme};

/// The fewest lines in which boards are shown below the standings.
const STACKED_BOARDS: u16 = 10;

/// What lies inside a panel.
pub fn inside(panel: Rect) -> Rect {
    panel.inner(Margin::new(2, 1))
}

/// The row of tabs, the body, and the row of progress.
pub fn areas(area: Rect) -> [Rect; 3] {
    Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(area)
}

impl Dashboard {
    /// The tabs that fit in `row`, with the chosen one always among them.
    pub(super) fn tabs(
        &self,
        row: Rect,
    ) -> impl Iterator<Item = (Tab, &'static str, Rect)> + use<> {
        let all: usize = Tab::ALL.iter().map(|(_, name)| name.len() + 2).sum();
        let hidden = if all < row.width.into() {
            0
        } else {
            self.tab.index().saturating_sub(2)
        };
        Tab::ALL
            .into_iter()
            .skip(hidden)
            .scan(row.x + 1, move |x, (tab, name)| {
                let place = Rect {
                    x: *x,
                    width: name.len() as u16 + 2,
                    ..row
                };
                *x = place.right();
                (place.right() <= row.right()).then_some((tab, name, place))
            })
    }

    /// The live view's standings, latest results and boards.
    pub(super) fn live_areas(&self, body: Rect) -> [Rect; 3] {
        let count = self.standings.rows.len() as u16;
        if body.width < 64 && body.height >= count + 3 + STACKED_BOARDS {
            let [table, boards] =
                Layout::vertical([Constraint::Length(count + 3), Constraint::Fill(1)]).areas(body);
            return [table, Rect::ZERO, boards.inner(Margin::new(1, 0))];
        }
        let boards = if body.width >= 64 {
            body.width - (body.width * 9 / 20).clamp(42, 76)
        } else {
            0
        };
        let [left, boards] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(boards)]).areas(body);
        let height = [2 * count + 4, count + 3]
            .into_iter()
            .find(|height| height + 6 <= left.height && !self.games.all().is_empty());
        let [table, latest] = Layout::vertical([
            Constraint::Length(height.unwrap_or(left.height)),
            Constraint::Fill(1),
        ])
        .areas(left);
        [table, latest, boards.inner(Margin::new(1, 0))]
    }

    /// The games in progress, and then the last finished ones, each of which keeps its place.
    pub(super) fn tiles(&self, area: Rect, theme: &Theme) -> Vec<(&Tile, Rect)> {
        let Some(plan) = self.standings.plan.as_ref().filter(|_| !area.is_empty()) else {
            return Vec::new();
        };
        let live = self
            .running
            .as_ref()
            .map_or(&[][..], |running| &running.tiles);
        let slots = boards::slots(plan, live.len(), area, theme);
        let spare = &slots[live.len().min(slots.len())..];
        let recent = self.recent.iter().rev().take(spare.len());
        let recent = recent.map(|(place, tile)| (tile, spare[place % spare.len()]));
        live.iter()
            .zip(slots.iter().copied())
            .chain(recent)
            .collect()
    }

    /// Chooses or opens whatever is drawn at `at`.
    pub(super) fn click(&mut self, at: Position, env: &mut Env) -> Flow {
        let [tabs, body, _] = areas(env.area);
        if let Some((tab, ..)) = self.tabs(tabs).find(|(.., place)| place.contains(at)) {
            self.show(tab);
            return Flow::Stay;
        }
        let (players, tile) = match self.tab {
            Tab::Live => {
                let [table, _, boards] = self.live_areas(body);
                let tile = self
                    .tiles(boards, &env.theme)
                    .into_iter()
                    .find(|(_, slot)| slot.contains(at));
                (inside(table), tile.map(|(tile, _)| tile))
            }
            Tab::Standings => (inside(body), None),
            Tab::Grid(_) => (Grid::areas(inside(body))[0], None),
            Tab::Games => {
                let [_, rows, side] = Games::areas(body);
                if let Some(row) = self.games.cursor.row_at(at, self.games.count(), rows) {
                    self.games.cursor.select(row);
                }
                (
                    Rect::ZERO,
                    self.games.chosen().filter(|_| side.contains(at)),
                )
            }
            Tab::Notes => (Rect::ZERO, None),
        };
        if let Some(tile) = tile {
            return Flow::open_or_warn(tile.review(), env);
        }
        let mut lines =
            standings::lines(self.cursor, self.standings.rows.len(), players).into_iter();
        if let Some((row, _)) = lines.find(|(_, line)| line.contains(at)) {
            self.cursor.select(row);
        }
        Flow::Stay
    }
}
