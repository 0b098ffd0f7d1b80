//! Drawing a tournament's screen: the tabs, the chosen view, and the progress.

use ratatui::{
    prelude::*,
    widgets::{Block, Tabs},
};

use super::{
    dashboard::{Dashboard, Tab},
    games,
    grids::Grid,
    layout::areas,
    standings::{StandingsTable, too_close},
};
use crate::tui::{
    Env, Theme,
    widgets::{self, text},
};

impl Dashboard {
    /// Draws the whole screen.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([tabs, body, progress], theme) = (areas(area), &env.theme);
        if !self.has_begun() {
            return self.draw_waiting(widgets::centered(area, 64, 9), buf, theme);
        }
        self.draw_tabs(tabs, buf, theme);
        let (standings, cursor) = (&self.standings, self.cursor);
        let ranking = StandingsTable {
            standings,
            has_risen: &self.has_risen,
            cursor,
        };
        let draw_ranking = |title, area: Rect, buf: &mut Buffer| {
            ranking.draw(widgets::panel(title, area, buf, theme), buf, theme);
            if let Some(doubt) = too_close(standings) {
                let border = area.inner(Margin::new(1, 0));
                let doubt = text::fit(&doubt, usize::from(border.width).saturating_sub(2));
                let doubt = Line::from(format!(" {doubt} "))
                    .fg(theme.caution)
                    .centered();
                Block::new().title_bottom(doubt).render(border, buf);
            }
        };
        match self.tab {
            Tab::Live => {
                let [table, latest, boards] = self.live_areas(body);
                draw_ranking("Standings", table, buf);
                let latest = widgets::panel("Latest results", latest, buf, theme);
                let lines = self
                    .games
                    .all()
                    .iter()
                    .rev()
                    .map(|game| games::line(game, latest.width, theme));
                text::draw_lines(lines, latest, buf);
                self.tiles(boards, theme)
                    .into_iter()
                    .for_each(|(tile, slot)| tile.draw(slot, buf, env));
            }
            Tab::Standings => draw_ranking("", body, buf),
            Tab::Grid(across) => {
                let grid = Grid {
                    standings,
                    across,
                    cursor,
                    column: self.column,
                };
                grid.draw(widgets::panel("", body, buf, theme), buf, theme);
            }
            Tab::Games => self.games.draw(body, buf, env),
            Tab::Notes => {
                let inner = widgets::panel("", body, buf, theme);
                text::draw_lines(
                    self.notes(inner.width, env).into_iter().skip(self.scroll),
                    inner,
                    buf,
                );
            }
        }
        self.draw_progress(progress.inner(Margin::new(1, 0)), buf, theme);
    }

    fn draw_tabs(&self, row: Rect, buf: &mut Buffer, theme: &Theme) {
        Tabs::new(self.tabs(row).map(|(_, name, _)| format!(" {name} ")))
            .select(self.tabs(row).position(|(tab, ..)| tab == self.tab))
            .padding("", "")
            .divider("")
            .style(theme.dim)
            .highlight_style(theme.selected())
            .render(
                Rect {
                    x: row.x + 1,
                    width: row.width.saturating_sub(1),
                    ..row
                },
                buf,
            );
    }
}
