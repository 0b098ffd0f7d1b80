//! The standings as a table, whose columns fold away as it narrows.

use std::collections::HashMap;

use ratatui::prelude::*;

use super::{name_width, padded, wording};
use crate::{
    tournament::{Row, Standings, report::millis_text},
    tui::{Theme, widgets::ListCursor},
};

/// The cells before a name: the cursor, the rank and its change.
const MARGIN: usize = 7;
const SHORTEST_BAR: usize = 9;
/// The most rows from one player to the next.
const WIDEST_PITCH: usize = 8;

/// The columns after the name, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Elo,
    Margin,
    Bar,
    Score,
    Record,
    Forfeits,
    Time,
}

impl Column {
    const BY_WORTH: [Column; 7] = [
        Self::Elo,
        Self::Score,
        Self::Forfeits,
        Self::Bar,
        Self::Record,
        Self::Margin,
        Self::Time,
    ];

    fn heading(self) -> &'static str {
        ["Elo", "95%", "", "Score", "W-D-L", "Forf.", "ms/move"][self as usize]
    }

    fn text(self, row: &Row) -> String {
        let points = row.points;
        match self {
            _ if points.games() == 0 => String::new(),
            Column::Elo => row.elo_texts()[0].replace('-', "−"),
            Column::Margin => format!(" ±{:.0}", row.rating.margin),
            Column::Bar => String::new(),
            Column::Score => points.percent(),
            Column::Record => format!("{}-{}-{}", points.wins, points.draws, points.losses),
            Column::Forfeits if row.forfeits() == 0 => String::new(),
            Column::Forfeits => row.forfeits().to_string(),
            Column::Time => millis_text(row.clock.mean_ms()),
        }
    }
}

/// The colour of a place: the first three stand out.
pub fn rank_color(rank: usize, theme: &Theme) -> Color {
    match rank {
        1 => theme.caution,
        2 | 3 => theme.accent,
        _ => theme.dim,
    }
}

/// The leader and those whose 95% intervals overlap the leader's, if there are any such. A test of one
/// player against another gives its own verdict.
pub fn too_close(standings: &Standings) -> Option<String> {
    let mut rows = standings.rows.iter().filter(|row| row.points.games() > 0);
    let leader = rows.next().filter(|_| standings.evidence.is_none())?;
    let overlaps = |row: &&Row| row.elo_range()[2] >= leader.elo_range()[1];
    let rivals: Vec<&Row> = rows.filter(overlaps).collect();
    let name = wording::name(&leader.name);
    let names = match rivals[..] {
        [] => return None,
        [rival] => format!("{name} and {}", wording::name(&rival.name)),
        _ => format!("the top {}", rivals.len() + 1),
    };
    Some(format!("Too close to call: {names}"))
}

/// The standings, and how they are being looked at.
pub struct StandingsTable<'a> {
    /// What is shown.
    pub standings: &'a Standings,
    /// Who has just risen, or else fallen.
    pub has_risen: &'a HashMap<String, bool>,
    /// The chosen player.
    pub cursor: ListCursor,
}

/// The players' lines in `area`, below a heading; with a gap between them where there is room.
pub fn lines(cursor: ListCursor, count: usize, area: Rect) -> Vec<(usize, Rect)> {
    let [_, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let pitch = (usize::from(body.height) / count.max(1)).min(WIDEST_PITCH);
    if pitch > 1 {
        (0..count)
            .zip(body.rows().skip(pitch / 2).step_by(pitch))
            .collect()
    } else {
        cursor.rows(count, body).collect()
    }
}

impl StandingsTable<'_> {
    /// The width of the names, and the columns that fit in `width` with theirs.
    fn columns(&self, width: usize) -> (usize, Vec<(Column, usize)>) {
        let rows = &self.standings.rows;
        let names = name_width(self.standings)
            .min(width.saturating_sub(MARGIN + 13).max(6))
            .min(width * 2 / 5);
        let (mut spare, mut columns) = (width.saturating_sub(MARGIN + names), Vec::new());
        for column in Column::BY_WORTH {
            let widest = rows
                .iter()
                .map(|row| column.text(row).chars().count())
                .max()
                .unwrap_or(0);
            let needed = match column {
                Column::Forfeits if widest == 0 => continue,
                Column::Bar => SHORTEST_BAR + 1,
                Column::Elo | Column::Margin => widest.max(4) + 1,
                _ => widest.max(column.heading().len()) + 1,
            };
            if let Some(rest) = spare.checked_sub(needed) {
                spare = rest;
                columns.push((column, needed));
            }
        }
        columns.sort();
        let gap = (spare / (2 * columns.len() + 1)).min(2);
        spare -= gap * columns.len();
        for (column, width) in &mut columns {
            *width += gap
                + if *column == Column::Bar {
                    std::mem::take(&mut spare)
                } else {
                    0
                };
        }
        (names + spare, columns)
    }

    /// Draws a heading, and the players around the cursor.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let rows = &self.standings.rows;
        let (names, columns) = self.columns(area.width.into());
        let headings = columns
            .iter()
            .map(|&(column, width)| format!("{:>width$}", column.heading()));
        let heading = format!(
            "{:MARGIN$}{}{}",
            "",
            padded("Player", names),
            headings.collect::<String>()
        );
        heading.fg(theme.dim).render(area, buf);
        let ranges = rows
            .iter()
            .filter(|row| row.points.games() > 0)
            .map(Row::elo_range);
        let scale = ranges.fold((-1.0f64, 1.0f64), |(least, most), [_, low, high]| {
            (least.min(low), most.max(high))
        });
        for (index, place) in lines(self.cursor, rows.len(), area) {
            let (row, is_chosen) = (&rows[index], index == self.cursor.index());
            let color = rank_color(if row.points.games() > 0 { row.rank } else { 0 }, theme);
            let change = match self.has_risen.get(&row.name) {
                Some(true) => "▲".fg(theme.accent),
                Some(false) => "▼".fg(theme.dim),
                None => " ".into(),
            };
            let name = Span::from(padded(&wording::name(&row.name), names));
            let mut line = Line::from(vec![
                if is_chosen { "▸" } else { " " }.fg(theme.accent),
                format!(
                    "{:>3} ",
                    if row.points.games() > 0 {
                        row.rank.to_string()
                    } else {
                        "·".into()
                    }
                )
                .fg(color)
                .bold(),
                change,
                " ".into(),
                if color == theme.dim {
                    name
                } else {
                    name.fg(color).bold()
                },
            ]);
            for &(column, width) in &columns {
                let text = format!("{:>width$}", column.text(row));
                match column {
                    Column::Bar if row.points.games() > 0 => {
                        line.extend(interval(row, scale, width, color, theme))
                    }
                    Column::Elo => line.push_span(text.bold()),
                    Column::Score => line.push_span(text),
                    Column::Margin => {
                        line.push_span(text.replace(" ±", theme.glyph(" ±", "+-")).fg(theme.dim))
                    }
                    Column::Forfeits => line.push_span(text.fg(theme.bad)),
                    _ => line.push_span(text.fg(theme.dim)),
                }
            }
            if is_chosen {
                line.bg(theme.surface)
            } else {
                line
            }
            .render(place, buf);
        }
    }
}

/// A rating as a dot on the line of its interval, on a `scale` that all players share.
fn interval(
    row: &Row,
    scale: (f64, f64),
    width: usize,
    color: Color,
    theme: &Theme,
) -> [Span<'static>; 5] {
    let last = width - 3;
    let cell = |elo: f64| ((elo - scale.0) / (scale.1 - scale.0) * last as f64).round() as usize;
    let [elo, low, high] = row.elo_range().map(|elo| cell(elo).min(last));
    let stroke = theme.glyph("━", "=");
    [
        " ".repeat(2 + low).into(),
        stroke.repeat(elo.saturating_sub(low)).fg(color),
        "●".fg(theme.text).bold(),
        stroke.repeat(high.saturating_sub(elo)).fg(color),
        " ".repeat(last - high).into(),
    ]
}
