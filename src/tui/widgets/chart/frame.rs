//! All that surrounds a chart's plot: title, legend, axes and their labels.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::{Chart, Scale, marker};
use crate::{
    series::axis::{Axis, Marks, extent},
    tui::{Theme, widgets::text},
};

/// The rows that the plot keeps before any words get one.
const LEAST_PLOT_ROWS: u16 = 4;
const LEGEND_GAP: usize = 2;

/// Where each part of a chart goes. A part with no room has an empty area.
pub struct Frame {
    /// The cells of the curves. An axis's ends lie at the middles of the outer ones.
    pub plot: Rect,
    /// The horizontal axis.
    pub x_axis: Axis,
    /// The vertical axis.
    pub y_axis: Axis,
    area: Rect,
    has_axes: bool,
    title: Rect,
    legend: Rect,
    y_label: Rect,
    x_label: Rect,
}

/// An entry of the legend: the look of a curve, or `None` for the level; and its text.
type Entry<'a> = (Option<usize>, &'a str);

impl Frame {
    /// Lays `chart` out in `area`.
    pub fn new(chart: &Chart, area: Rect) -> Self {
        let has_axes = area.height >= 5 && area.width >= 16;
        let mut spare = area.height.saturating_sub(LEAST_PLOT_ROWS + 2) * u16::from(has_axes);
        let mut grant = |wanted: usize| {
            let rows = spare.min(wanted as u16);
            spare -= rows;
            rows
        };
        let legend = legend_rows(chart, area.width);
        let y_text = y_text(chart);
        let shares_row = matches!(&legend[..], [row] if y_text.width() + 3 + row_width(row) <= area.width.into());
        let legend_height = grant(legend.len());
        let title_height = grant(usize::from(!chart.title.is_empty()));
        let x_height = grant(usize::from(!chart.x_label.is_empty()));
        let y_height = grant(usize::from(!y_text.is_empty() && !shares_row));
        let [title, legend, y_label, body, _, x_label] = Layout::vertical([
            Constraint::Length(title_height),
            Constraint::Length(legend_height),
            Constraint::Length(y_height),
            Constraint::Fill(1),
            Constraint::Length(2 * u16::from(has_axes)),
            Constraint::Length(x_height),
        ])
        .areas(area);

        let points = || chart.curves.iter().flat_map(|curve| &curve.points);
        let level = chart.level.iter().map(|level| level.1);
        let (low, high) = chart
            .y_range
            .unwrap_or_else(|| extent(points().map(|point| point.1).chain(level)));
        let marks = if chart.scale == Scale::Log10 {
            Marks::Decades
        } else {
            Marks::Values
        };
        let y_axis = Axis::on_rows(low, high, marks, body.height);
        let gutter = if has_axes {
            (y_axis.widest_label() as u16 + 1).min(area.width / 2)
        } else {
            0
        };
        let plot = Rect {
            x: body.x + gutter,
            width: body.width - gutter,
            ..body
        };

        let (left, right) = chart
            .x_range
            .unwrap_or_else(|| extent(points().map(|point| point.0)));
        let marks = if chart.whole_x {
            Marks::Counts
        } else {
            Marks::Values
        };
        let room = usize::from(plot.width);
        let fits =
            |axis: &Axis| axis.ticks.len() * (axis.widest_label() + 4).max(room / 12) <= room;
        let x_axis = Axis::spanning(left, right, marks, fits);
        let y_label = if shares_row { legend } else { y_label };
        Self {
            plot,
            x_axis,
            y_axis,
            area,
            has_axes,
            title,
            legend,
            y_label,
            x_label,
        }
    }

    /// The column of a horizontal value that is in view.
    pub fn column(&self, x: f64) -> Option<u16> {
        cell(self.x_axis.share(x), self.plot.width).map(|cell| self.plot.x + cell)
    }

    /// The row of a vertical value that is in view.
    pub fn row(&self, y: f64) -> Option<u16> {
        cell(self.y_axis.share(y), self.plot.height).map(|cell| self.plot.bottom() - 1 - cell)
    }

    /// Draws all but the plot.
    pub fn draw(&self, chart: &Chart, buf: &mut Buffer, theme: &Theme) {
        let width = usize::from(self.area.width);
        let x_area = Rect {
            x: self.plot.x,
            width: self.plot.width,
            ..self.x_label
        };
        for (line, row) in [
            (
                Line::from(text::fit(&chart.title, width)).bold().centered(),
                self.title,
            ),
            (Line::from(y_text(chart)).fg(theme.dim), self.y_label),
            (
                Line::from(chart.x_label.as_str()).fg(theme.dim).centered(),
                x_area,
            ),
        ] {
            text::draw_lines([line], row, buf);
        }
        self.draw_legend(chart, buf, theme);
        if self.has_axes {
            self.draw_axes(chart, buf, theme);
        }
    }

    fn draw_legend(&self, chart: &Chart, buf: &mut Buffer, theme: &Theme) {
        for (entries, row) in legend_rows(chart, self.area.width)
            .into_iter()
            .zip(self.legend.rows())
        {
            let spare = row.width.saturating_sub(row_width(&entries) as u16);
            let indent = if self.y_label == self.legend {
                spare
            } else {
                spare / 2
            };
            let spans = entries.into_iter().flat_map(|(look, label)| {
                let sample = look.map_or(theme.glyph("╌", "~").fg(theme.dim), |look| {
                    marker(look, theme)
                });
                [sample, format!(" {label}{:LEGEND_GAP$}", "").fg(theme.text)]
            });
            buf.set_line(
                row.x + indent,
                row.y,
                &Line::from_iter(spans),
                row.width - indent,
            );
        }
    }

    fn draw_axes(&self, chart: &Chart, buf: &mut Buffer, theme: &Theme) {
        let (left, below) = (self.plot.x - 1, self.plot.bottom());
        let mut rule = |x: u16, y: u16, symbol: &str| {
            buf[(x, y)].set_symbol(symbol).set_fg(theme.faint);
        };
        self.plot.rows().for_each(|row| rule(left, row.y, "│"));
        self.plot
            .columns()
            .for_each(|column| rule(column.x, below, "─"));
        rule(left, below, "└");
        let y_ticks: Vec<_> = self
            .y_axis
            .ticks
            .iter()
            .filter_map(|tick| Some((self.row(tick.at)?, &tick.label)))
            .collect();
        let x_ticks: Vec<_> = self
            .x_axis
            .ticks
            .iter()
            .filter_map(|tick| Some((self.column(tick.at)?, &tick.label)))
            .collect();
        y_ticks.iter().for_each(|&(y, _)| rule(left, y, "┤"));
        x_ticks.iter().for_each(|&(x, _)| rule(x, below, "┬"));

        for (y, label) in y_ticks {
            // A label that is cut short would lie, so it is left out.
            if let Some(x) = left
                .checked_sub(label.len() as u16)
                .filter(|&x| x >= self.area.x)
            {
                buf.set_string(x, y, label, theme.dim);
            }
        }
        let cursor = chart
            .cursor
            .as_ref()
            .and_then(|(label, x)| Some((self.label_area(self.column(*x)?, label)?, label)));
        let cursor = cursor.filter(|(area, _)| !area.is_empty());
        let mut taken: Vec<Rect> = cursor.iter().map(|&(area, _)| area).collect();
        for (x, label) in x_ticks {
            let is_clear = |area: &Rect| {
                taken
                    .iter()
                    .all(|other| area.right() < other.x || other.right() < area.x)
            };
            if let Some(area) = self.label_area(x, label).filter(is_clear) {
                buf.set_string(area.x, area.y, label, theme.dim);
                taken.push(area);
            }
        }
        if let Some((area, label)) = cursor {
            buf.set_string(area.x, area.y, label, theme.selected());
        }
    }

    /// Where a label goes that is centred under `column`, if it fits.
    fn label_area(&self, column: u16, label: &str) -> Option<Rect> {
        let width = u16::try_from(label.width())
            .ok()
            .filter(|&width| width <= self.area.width)?;
        let x = column
            .saturating_sub(width / 2)
            .clamp(self.area.x, self.area.right() - width);
        Some(Rect::new(x, self.plot.bottom() + 1, width, 1))
    }
}

fn cell(share: f64, cells: u16) -> Option<u16> {
    let last = cells.checked_sub(1)?;
    (-1e-6..=1.0 + 1e-6)
        .contains(&share)
        .then(|| (share * f64::from(last)).round() as u16)
}

fn y_text(chart: &Chart) -> String {
    match chart.scale {
        Scale::Log10 if !chart.y_label.is_empty() => format!("{} (log)", chart.y_label),
        _ => chart.y_label.clone(),
    }
}

fn legend_rows(chart: &Chart, width: u16) -> Vec<Vec<Entry<'_>>> {
    let curves = chart.curves.iter().filter(|curve| curve.look.is_some());
    let entries = curves.map(|curve| (curve.look, curve.label.as_str()));
    let level = chart.level.iter().map(|(label, _)| (None, label.as_str()));
    let mut rows: Vec<Vec<Entry>> = Vec::new();
    for entry in entries.chain(level).filter(|(_, label)| !label.is_empty()) {
        match rows.last_mut() {
            Some(row) if row_width(row) + LEGEND_GAP + row_width(&[entry]) <= width.into() => {
                row.push(entry)
            }
            _ => rows.push(vec![entry]),
        }
    }
    rows
}

fn row_width(entries: &[Entry]) -> usize {
    let widths = entries
        .iter()
        .map(|(_, label)| 2 + label.width() + LEGEND_GAP);
    widths.sum::<usize>().saturating_sub(LEGEND_GAP)
}
