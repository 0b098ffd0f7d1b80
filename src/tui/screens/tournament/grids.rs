//! Tables with a cell for each player and opponent, size or ply, tinted by the score.

use ratatui::prelude::*;

use super::{boards::uses_ply, name_width, padded, standings, wording};
use crate::{
    tournament::{Points, Standings, report::points_text},
    tui::{Theme, widgets::ListCursor},
};

/// What the columns of a grid stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Across {
    /// The opponents.
    Players,
    /// The sizes, and then the plies.
    Settings,
}

impl Across {
    /// The name of each column.
    pub fn names(self, standings: &Standings) -> Vec<String> {
        match self {
            Across::Players => standings
                .rows
                .iter()
                .map(|row| wording::name(&row.name))
                .collect(),
            Across::Settings => {
                let has_plies = standings.plan.as_ref().is_none_or(uses_ply);
                let plies = standings.plies.iter().filter(|_| has_plies);
                let plies = plies.map(|ply| format!("ply {ply}"));
                standings.sizes.iter().cloned().chain(plies).collect()
            }
        }
    }

    fn points(self, standings: &Standings, row: usize, column: usize) -> Points {
        let points = standings.rows.get(row).and_then(|row| match self {
            Across::Players => row.against.get(column),
            Across::Settings => row.by_size.iter().chain(&row.by_ply).nth(column),
        });
        points.copied().unwrap_or_default()
    }
}

/// A grid, and its chosen cell.
pub struct Grid<'a> {
    /// What is shown.
    pub standings: &'a Standings,
    /// What the columns are.
    pub across: Across,
    /// The chosen player.
    pub cursor: ListCursor,
    /// The chosen column.
    pub column: usize,
}

impl Grid<'_> {
    /// The table's part of `area`, and the line below it.
    pub fn areas(area: Rect) -> [Rect; 2] {
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area)
    }

    fn text(&self, points: Points) -> String {
        match self.across {
            _ if points.games() == 0 => "·".into(),
            Across::Players => points_text(points),
            Across::Settings => points.percent(),
        }
    }

    /// Draws the cells around the chosen one, and says below them what that one holds.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let ([table, footer], rows) = (Self::areas(area), &self.standings.rows);
        let (names, lines) = (
            self.across.names(self.standings),
            standings::lines(self.cursor, rows.len(), table),
        );
        let points = |row, column| self.across.points(self.standings, row, column);
        let label_width = name_width(self.standings).min(usize::from(area.width) / 4);
        let room = usize::from(area.width).saturating_sub(label_width + 5);
        let most_games = rows
            .iter()
            .flat_map(|row| &row.against)
            .map(|points| points.games())
            .max();
        let narrowest = match self.across {
            Across::Players => most_games.unwrap_or(0).to_string().len() + 3,
            Across::Settings => 7,
        };
        let width = (room / names.len().max(1)).min(30).max(narrowest);
        let count = (room / width).min(names.len());
        let first = self
            .column
            .saturating_sub(count / 2)
            .min(names.len() - count);

        let mut heading = Line::from(" ".repeat(label_width + 5));
        for (column, name) in names.iter().enumerate().skip(first).take(count) {
            let name = match self.across {
                Across::Players if width < 8 => (column + 1).to_string(),
                _ => super::text::fit(name, width - 1),
            };
            let gap = (width - Span::from(&name).width().min(width)).div_ceil(2);
            let style = if column == self.column {
                Style::from(theme.accent).bold()
            } else {
                theme.dim.into()
            };
            heading.push_span(Span::styled(
                padded(&format!("{:gap$}{name}", ""), width),
                style,
            ));
        }
        heading.render(table, buf);

        // Where the rows stand far apart, each cell takes lines above and below its own.
        let reach = match lines[..] {
            [(_, first), (_, second), ..] => (second.y - first.y).saturating_sub(2) / 2,
            _ => 0,
        };
        for (index, place) in lines {
            let is_chosen = index == self.cursor.index();
            let name = Span::from(padded(&wording::name(&rows[index].name), label_width + 1));
            let name = if is_chosen {
                name.fg(theme.accent).bold()
            } else {
                name
            };
            let mut line = Line::from(vec![format!("{:>3} ", index + 1).fg(theme.dim), name]);
            for column in first..first + count {
                let is_cursor = is_chosen && column == self.column;
                let style = if is_cursor {
                    theme.selected()
                } else {
                    tint(points(index, column), theme)
                };
                let is_itself = self.across == Across::Players && column == index;
                let text = if is_itself {
                    String::new()
                } else {
                    self.text(points(index, column))
                };
                let x = place.x + line.width() as u16 + 1;
                let patch = Rect::new(x, place.y - reach, width as u16 - 1, 2 * reach + 1);
                buf.set_style(patch.intersection(table), style);
                line.extend([
                    " ".into(),
                    Span::styled(format!("{text:^0$}", width - 1), style),
                ]);
            }
            line.render(place, buf);
        }

        if let Some((row, name)) = rows.get(self.cursor.index()).zip(names.get(self.column))
            && (self.across == Across::Settings || self.column != self.cursor.index())
        {
            let Points {
                wins,
                draws,
                losses,
            } = points(self.cursor.index(), self.column);
            let link = if self.across == Across::Players {
                "against"
            } else {
                "at"
            };
            let counts = format!(": {wins} won, {draws} drawn, {losses} lost");
            let room = usize::from(footer.width).saturating_sub(counts.len());
            // The player's name is lit above, so it is the first to go.
            let subject = Some(format!("{} {link} {name}", wording::name(&row.name)))
                .filter(|subject| Span::from(subject).width() <= room)
                .unwrap_or_else(|| super::text::fit(&format!("{link} {name}"), room));
            (subject + &counts).fg(theme.dim).render(footer, buf);
        }
    }
}

fn tint(points: Points, theme: &Theme) -> Style {
    let Some(lead) = points.share().map(|share| 2.0 * share as f32 - 1.0) else {
        return theme.faint.into();
    };
    let color = match lead {
        0.0 => theme.text,
        0.0.. => theme.accent,
        _ => theme.bad,
    };
    let style = Style::from(color).bg(theme.blend(theme.surface, color, 0.3 * lead.abs()));
    if lead > 0.0 { style.bold() } else { style }
}
