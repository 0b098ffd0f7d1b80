//! The course of a game as a two-colour area: the first side's lead rises, and the second's hangs.

use ratatui::prelude::*;

use super::{Playable, signed};
use crate::{
    game::Side,
    tui::{
        Theme,
        widgets::board::{RISING, Skin},
    },
};

/// The columns of the axis's labels.
const GUTTER: u16 = 4;

/// A game's value, position by position.
pub struct ValueChart<'a> {
    /// The value of each position for the first side, where it is known.
    pub values: &'a [Option<f64>],
    /// The positions from which a mistake was made.
    pub mistakes: &'a [usize],
    /// The position that is being looked at.
    pub cursor: Option<usize>,
}

/// How the lines of a chart are shared between the two sides.
#[derive(Debug, PartialEq)]
struct Axis {
    /// The lines above zero.
    above: u16,
    /// The value of one line.
    step: f64,
}

impl ValueChart<'_> {
    /// Draws the chart and its axis, unless `area` has fewer than two lines.
    pub fn draw<G: Playable>(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let plot = plot_of(area);
        if plot.height < 2 || plot.is_empty() {
            return;
        }
        let axis = self.axis(plot.height, G::SCORE_SCALE / 8.0);
        let zero = plot.y + axis.above;
        let ends = [
            (plot.y, zero - plot.y),
            (plot.bottom() - 1, plot.bottom() - zero),
        ];
        for ((y, lines), sign) in ends.into_iter().zip([1.0, -1.0]) {
            let reach = signed((sign * f64::from(lines) * axis.step).round() as i32);
            let label = Line::from(reach.fg(theme.dim)).right_aligned();
            label.render(Rect::new(area.x, y, GUTTER - 1, 1), buf);
        }
        // Black and white show on felt in every theme, as they do on the board.
        let (ground, rule) = match G::SKIN {
            Skin::Felt if theme.dark_felt != theme.felt => (theme.dark_felt, theme.legal),
            skin => (skin.ground(theme), skin.rule_color(theme)),
        };
        let cursor = self.cursor.map(|place| self.column_of(place, plot));
        for x in plot.left()..plot.right() {
            let value = self.value_at(x, plot);
            let height = value.unwrap_or(0.0) / axis.step;
            let side = if height >= 0.0 {
                Side::First
            } else {
                Side::Second
            };
            let color = G::SKIN.color(side, theme);
            for y in plot.top()..plot.bottom() {
                let (level, is_its_half) = match y.checked_sub(zero) {
                    Some(level) => (level, side == Side::Second),
                    None => (zero - 1 - y, side == Side::First),
                };
                let filled = (height.abs() - f64::from(level)).clamp(0.0, 1.0);
                let eighths = if is_its_half {
                    (8.0 * filled).ceil() as usize
                } else {
                    0
                };
                let cell = buf[(x, y)].set_bg(ground);
                match eighths {
                    _ if cursor == Some(x) && eighths < 8 => {
                        cell.set_char('│').set_fg(theme.cursor)
                    }
                    0 if y + 1 == zero => cell.set_char('_').set_fg(rule),
                    0 => cell,
                    _ if theme.has_pixels() && side == Side::First => {
                        cell.set_char(RISING[eighths]).set_fg(color)
                    }
                    // A bar can hang by eighths only as the gap that a rising bar leaves.
                    _ if theme.has_pixels() => cell
                        .set_char(RISING[8 - eighths])
                        .set_fg(ground)
                        .set_bg(color),
                    5.. if theme.has_color() => cell.set_bg(color),
                    _ if side == Side::First => cell.set_char(RISING[eighths]).set_fg(color),
                    1..=4 => cell.set_symbol(theme.glyph("▀", "\"")).set_fg(color),
                    _ => cell.set_char('█'),
                };
            }
        }
        for &place in self.mistakes {
            // The mark goes where the value lands, across the zero line from the area.
            let x = self.column_of(place + 1, plot);
            let y = zero - u16::from(self.value_at(x, plot).is_some_and(|value| value < 0.0));
            buf[(x, y)]
                .set_char('?')
                .set_style(theme.selected().bg(theme.bad));
        }
    }

    /// The position under a click on the chart as it is drawn in `area`.
    pub fn place_at(&self, click: Position, area: Rect) -> Option<usize> {
        let plot = plot_of(area);
        (plot.contains(click) && !self.values.is_empty())
            .then(|| self.place_of(click.x, plot).round() as usize)
    }

    /// The finest axis that holds every value, and at least `least` on each side.
    fn axis(&self, lines: u16, least: f64) -> Axis {
        let reach = |sign: f64| {
            let values = self.values.iter().flatten();
            values
                .fold(least, |reach, value| reach.max(sign * value))
                .ceil()
        };
        let (high, low) = (reach(1.0), reach(-1.0));
        let shared = |above: u16| Axis {
            above,
            step: (high / f64::from(above))
                .max(low / f64::from(lines - above))
                .ceil(),
        };
        let fair = (high / (high + low) * f64::from(lines)).round() as u16;
        let fair = shared(fair.clamp(1, lines - 1));
        (1..lines).map(shared).fold(
            fair,
            |best, axis| if axis.step < best.step { axis } else { best },
        )
    }

    fn last_place(&self) -> f64 {
        self.values.len().saturating_sub(1) as f64
    }

    fn place_of(&self, x: u16, plot: Rect) -> f64 {
        f64::from(x - plot.x) * self.last_place() / f64::from(plot.width - 1).max(1.0)
    }

    fn column_of(&self, place: usize, plot: Rect) -> u16 {
        let share = (place as f64 / self.last_place().max(1.0)).min(1.0);
        plot.x + (share * f64::from(plot.width - 1)).round() as u16
    }

    /// The value in a column, on the line between its neighbours if both are known.
    fn value_at(&self, x: u16, plot: Rect) -> Option<f64> {
        let place = self.place_of(x, plot);
        let value = |place: f64| *self.values.get(place as usize)?;
        match (value(place.floor()), value(place.ceil())) {
            (Some(before), Some(after)) => Some(before + (after - before) * place.fract()),
            _ => value(place.round()),
        }
    }
}

fn plot_of(area: Rect) -> Rect {
    let gutter = GUTTER.min(area.width);
    Rect {
        x: area.x + gutter,
        width: area.width - gutter,
        ..area
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axis_fits_the_game_and_clicks_find_their_place() {
        let chart = ValueChart {
            values: &[Some(0.0), Some(29.5), None, Some(-4.0)],
            mistakes: &[],
            cursor: None,
        };
        assert_eq!(
            chart.axis(6, 2.0),
            Axis {
                above: 5,
                step: 6.0
            }
        );
        let place = |x| chart.place_at(Position::new(x, 0), Rect::new(0, 0, 24, 6));
        assert_eq!([3, 4, 11, 23].map(place), [None, Some(0), Some(1), Some(3)]);
    }
}
