//! The lanes of the race: for each method a sparkline, and its sum with the right digits lit.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::{digits, names, side::short};
use crate::{
    series::{
        Error, Method,
        axis::extent,
        race::{Lane, Race},
    },
    tui::{
        Theme,
        widgets::{chart, sparkline, text},
    },
};

/// The columns of a marker and a method's name in words.
const NAME_WIDTH: u16 = 24;

/// The rows of a heading and of four lanes that are each `lane` rows tall.
pub fn height(lane: u16) -> u16 {
    1 + lane * Method::ALL.len() as u16 + (lane - 1)
}

/// Draws the lanes as they stand at `step`.
pub fn draw(race: &Race, step: usize, area: Rect, buf: &mut Buffer, theme: &Theme) {
    if area.is_empty() {
        return;
    }
    let lane_height = (area.height - 1) / race.lanes.len() as u16;
    let [_, heading, body] = Layout::vertical([
        Fill(1),
        Length(1),
        Length(lane_height * race.lanes.len() as u16),
    ])
    .areas(area);
    let [name, spark, terms, error, digits] = columns(heading);
    for (title, area) in [("so far", spark), ("terms", terms), ("error", error)] {
        text::draw_lines([Line::from(title).fg(theme.dim)], area, buf);
    }
    Span::from("ln(1+x)").fg(theme.dim).render(name, buf);
    digits_line(race, &race.logarithm, 0, digits.width, theme).render(digits, buf);

    let rows = race.lanes.iter().flat_map(|lane| &lane.rows);
    let range = extent(rows.map(|row| row.error.log10()));
    for (lane, y) in race
        .lanes
        .iter()
        .zip((body.y..).step_by(lane_height.into()))
    {
        draw_lane(
            race,
            lane,
            step,
            range,
            Rect {
                y,
                height: lane_height,
                ..body
            },
            buf,
            theme,
        );
    }
}

fn columns(area: Rect) -> [Rect; 5] {
    let (name, spark, terms, error) = match area.width {
        100.. => (NAME_WIDTH, area.width / 6, 16, 11),
        70.. => (NAME_WIDTH, 9, 11, 11),
        _ => (9, 0, 11, 0),
    };
    Layout::horizontal([
        Length(name),
        Length(spark),
        Length(terms),
        Length(error),
        Fill(1),
    ])
    .areas(area)
}

fn draw_lane(
    race: &Race,
    lane: &Lane,
    step: usize,
    (low, high): (f64, f64),
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let look = lane.method as usize;
    let color = chart::color(look, theme);
    let [_, spark, ..] = columns(area);
    let last_row = Rect {
        y: area.bottom() - 1,
        height: 1,
        ..area
    };
    let [name, _, terms, error, digits] = columns(last_row);
    let title = if name.width < NAME_WIDTH {
        names::short_name(lane.method, theme)
    } else {
        names::name(lane.method, theme)
    };
    Line::from(vec![
        chart::marker(look, theme),
        format!(" {title}").fg(color).bold(),
    ])
    .render(name, buf);

    let finish = match &lane.finish {
        Ok(finish) => finish,
        Err(refusal) => {
            let why = match refusal {
                Error::Diverges(_) => "diverges past x = 1",
                Error::NotAlternating(_) => "takes only x from 0 to 1",
                _ => "needs too many terms here",
            };
            let rest = Rect {
                x: name.right(),
                width: area.width - name.width,
                ..last_row
            };
            return Span::from(why).fg(theme.caution).render(rest, buf);
        }
    };
    let reached = step.min(lane.rows.len() - 1);
    let row = &lane.rows[reached];
    // Each sparkline spans its own method's whole run, and fills as the run goes on.
    let width = usize::from(spark.width.saturating_sub(2));
    let bars = (0..width).map(|column| ((column + 1) * lane.rows.len()).div_ceil(width) - 1);
    let bars: Vec<f64> = bars
        .map(|index| {
            if index <= reached {
                lane.rows[index].error.log10()
            } else {
                f64::NAN
            }
        })
        .collect();
    // A little headroom keeps the lanes apart.
    sparkline(&bars, low..=high + (high - low) / 7.0, color, spark, buf);

    let progress = if *finish == row.n {
        format!("{} {}", short(finish), theme.glyph("✓", "done")).bold()
    } else {
        // A number that is cut short would mislead, so the finish shows whole or not at all.
        let both = Some(format!("{}/{}", row.n, short(finish)))
            .filter(|both| both.len() < terms.width.into());
        both.unwrap_or_else(|| format!("{}/…", row.n)).into()
    };
    progress.render(terms, buf);
    text::draw_lines([Line::from(row.error.to_string())], error, buf);
    let (text, right) = race.digits(row);
    digits_line(race, &text, right, digits.width, theme).render(digits, buf);
}

/// As many of `digits` as fit, with the first `right` characters lit.
fn digits_line(
    race: &Race,
    digits: &str,
    right: usize,
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let suffix = if race.exponent == 0 {
        String::new()
    } else {
        format!("e{}", race.exponent)
    };
    let shown = &digits[..digits
        .len()
        .min(usize::from(width).saturating_sub(suffix.len()))];
    Line::from_iter(
        digits::lit(shown, right, theme)
            .into_iter()
            .chain([suffix.into()]),
    )
}
