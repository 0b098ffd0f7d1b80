//! The table of terms.

use ratatui::prelude::*;

use super::{draw::draw_refusal, screen::SeriesScreen};
use crate::{
    series::walk::Row,
    tui::{
        Theme,
        widgets::{ListCursor, text},
    },
};

impl SeriesScreen {
    /// Draws the rows around the cursor.
    pub(super) fn draw_table(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let rows = match (self.sum.done(), self.table.done()) {
            (Some((_, Err(error))), _) | (_, Some((_, Err(error)))) => {
                return draw_refusal(error, area, buf, theme);
            }
            (_, Some((_, Ok(rows)))) => rows,
            _ => return,
        };
        let cursor = self.cursor_index().or(Some(0));
        draw_rows(rows, self.cursor_places(), cursor, area, buf, theme);
    }
}

/// Draws those `rows` of a table of `length` that lie around the `chosen` one, or else at its top.
pub fn draw_rows(
    rows: &[Row],
    length: usize,
    chosen: Option<usize>,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let columns = Columns::new(area.width.into(), length.to_string().len());
    let [heading, body] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let titles = ["n", "term", "partial sum", "bound", "error"].map(String::from);
    text::draw_lines([columns.line(titles).fg(theme.accent).bold()], heading, buf);

    let mut cursor = ListCursor::default();
    cursor.select(chosen.unwrap_or(0));
    for (index, line) in cursor.rows(length, body) {
        let Ok(found) = rows.binary_search_by_key(&(index as u64 + 1), |row| row.n) else {
            continue;
        };
        let style = if chosen == Some(index) {
            theme.selected()
        } else {
            Style::new()
        };
        columns
            .line(columns.cells(&rows[found]))
            .style(style)
            .render(line, buf);
    }
}

/// The width of each column, with its gap; zero for one that is left out.
struct Columns {
    widths: [usize; 5],
    /// The decimals of a term, a bound and an error.
    decimals: usize,
}

impl Columns {
    fn new(width: usize, count_width: usize) -> Self {
        let (decimals, n) = (if width >= 90 { 6 } else { 2 }, count_width.max(2) + 1);
        let small = decimals + if width >= 70 { 10 } else { 8 };
        let mut widths = [n, small + 1, 0, small, small];
        // The sum keeps at least a few digits, at the cost of the term.
        if widths.iter().sum::<usize>() + 12 > width {
            widths[1] = 0;
        }
        widths[2] = width.saturating_sub(widths.iter().sum()).min(26);
        let spare = width.saturating_sub(widths.iter().sum()) / 5;
        widths[1..]
            .iter_mut()
            .filter(|width| **width > 0)
            .for_each(|width| *width += spare);
        Self { widths, decimals }
    }

    fn cells(&self, row: &Row) -> [String; 5] {
        let decimals = self.decimals;
        let room = self.widths[2].saturating_sub(2);
        let sum = if (-3.0..1.0).contains(&row.sum.log10()) {
            format!("{:.*}", room.saturating_sub(3).min(15), row.sum.to_f64())
        } else {
            format!("{:.*}", room.saturating_sub(8).min(15), row.sum)
        };
        let [term, bound, error] =
            [row.term, row.bound, row.error].map(|value| format!("{value:.decimals$}"));
        [row.n.to_string(), term, sum, bound, error]
    }

    fn line(&self, cells: [String; 5]) -> Line<'static> {
        let shown = cells
            .into_iter()
            .zip(self.widths)
            .filter(|&(_, width)| width > 0);
        Line::from(
            shown
                .map(|(cell, width)| format!(" {cell:>0$}", width - 1))
                .collect::<String>(),
        )
    }
}
