//! The club's standings, for each game.

use ratatui::prelude::*;

use super::{Presence, turn_back};
use crate::{
    catalog::{GameId, with_game},
    club::{
        Name,
        protocol::{Destination, Standing, View},
    },
    tui::{
        Controls, Env, Flow, Keys, Screen,
        screens::lobby,
        widgets::{self, ListAction, ListCursor, text},
    },
};

/// The headings of the figures, which are as wide as these. The short ones leave room for long names.
const HEADINGS: [[&str; 4]; 2] = [
    ["rating", "won", "drawn", "lost"],
    ["rating", "  W", "  D", "  L"],
];
/// With fewer lines to spare than this, a table has no board above it.
const LEAST_PICTURE: u16 = 8;
const WIDEST_TABLE: u16 = 70;

struct Standings {
    presence: Presence,
    tables: Vec<(GameId, Vec<(Name, Standing)>)>,
    cursor: ListCursor,
}

/// Opens the standings.
pub fn open() -> Box<dyn Screen> {
    Box::new(Standings {
        presence: Presence::new(Destination::Standings),
        tables: Vec::new(),
        cursor: ListCursor::default(),
    })
}

impl Standings {
    fn longest(&self) -> usize {
        let lengths = self.tables.iter().map(|(_, rows)| rows.len());
        lengths.max().unwrap_or(0)
    }

    fn draw_table(&self, rows: &[(Name, Standing)], area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        if rows.is_empty() {
            let advice = "No game has been finished yet. A game counts once both sides have moved.";
            return text::draw_wrapped(advice, theme.dim, area, buf);
        }
        let [heading, list] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let name_width = |headings: [&str; 4]| {
            usize::from(area.width).saturating_sub(headings.join(" ").len() + 6)
        };
        let is_cut = |(name, _): &(Name, Standing)| name.as_str().len() > name_width(HEADINGS[0]);
        let headings = HEADINGS[usize::from(rows.iter().any(is_cut))];
        let width = name_width(headings);
        format!("    {:width$} {}", "", headings.join(" "))
            .fg(theme.dim)
            .render(heading, buf);
        for (index, row) in self.cursor.rows(rows.len(), list) {
            let (name, standing) = &rows[index];
            let counts = [standing.wins, standing.draws, standing.losses];
            let counts = counts.iter().zip(&headings[1..]);
            let counts = counts.map(|(count, heading)| format!(" {count:>0$}", heading.len()));
            let figures = format!(
                "{:>3} {} {:>6.0}{} ",
                index + 1,
                text::padded(name.as_str(), width),
                standing.rating.points,
                counts.collect::<String>(),
            );
            let is_mine = env.club().is_some_and(|me| me.name == *name);
            let style = match (index == self.cursor.index(), is_mine) {
                (true, _) => theme.selected(),
                (_, true) => Style::new().fg(theme.accent).bold(),
                _ => Style::new(),
            };
            Line::styled(figures, style).render(row, buf);
        }
    }
}

impl Controls for Standings {
    type Action = ListAction;

    fn keys(&self, _: &Env) -> Keys<ListAction> {
        Keys::new().when(self.longest() > 1, |_| {
            ListCursor::keys("Go up or down the standings")
        })
    }

    fn act(&mut self, action: ListAction, _: &mut Env) -> Flow {
        self.cursor.act(action, self.longest());
        Flow::Stay
    }
}

impl Screen for Standings {
    fn title(&self) -> String {
        "Club standings".into()
    }

    fn about(&self) -> &'static str {
        "Everybody starts at 1000, and a rating moves less with every game. Whoever came with no key is listed for their visit alone."
    }

    fn leave(&mut self, env: &mut Env) {
        self.presence.leave(env);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        match self.presence.look(env) {
            Some(View::Standings(tables)) => self.tables = tables,
            Some(View::Closed(reason)) => return turn_back(&reason, env),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let shares = self.tables.iter().map(|_| Constraint::Fill(1));
        let layout = if area.width >= 80 {
            Layout::horizontal(shares)
        } else {
            Layout::vertical(shares)
        };
        for ((game, rows), &area) in self.tables.iter().zip(layout.split(area).iter()) {
            let area = widgets::centered(area, WIDEST_TABLE, area.height);
            let spare = usize::from(area.height).saturating_sub(self.longest().max(2) + 3) as u16;
            let height = match spare.min(area.height * 3 / 4) {
                height @ LEAST_PICTURE.. => height,
                _ => 0,
            };
            let [picture, table] =
                Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
            with_game!(*game, G => lobby::picture::<G>(picture, buf, env));
            let inner = widgets::panel(game.title(), table, buf, &env.theme);
            self.draw_table(rows, inner, buf, env);
        }
    }
}
