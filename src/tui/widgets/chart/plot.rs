//! The inside of a chart: curves in Braille dots, or in the ASCII strokes that look most like them.

use ratatui::prelude::*;

use super::{Chart, Curve, color, frame::Frame, marker};
use crate::{series::axis::clip, tui::Theme};

/// The Braille bit of each dot, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BRAILLE: u32 = 0x2800;
/// Up to this many points, a marker always stands for one.
const FEW_POINTS: usize = 40;

/// A place in the plot, in cells from its upper left corner.
type Spot = (f64, f64);

/// Draws the grid, the level, the cursor and the curves, in that order.
pub fn draw(chart: &Chart, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
    if frame.plot.is_empty() {
        return;
    }
    if theme.has_pixels() {
        for y in frame
            .y_axis
            .ticks
            .iter()
            .filter_map(|tick| frame.row(tick.at))
        {
            for x in frame
                .x_axis
                .ticks
                .iter()
                .filter_map(|tick| frame.column(tick.at))
            {
                buf[(x, y)].set_symbol("·").set_fg(theme.faint);
            }
        }
    }
    if let Some(y) = chart.level.as_ref().and_then(|level| frame.row(level.1)) {
        for column in frame.plot.columns() {
            buf[(column.x, y)]
                .set_symbol(theme.glyph("╌", "~"))
                .set_fg(theme.dim);
        }
    }
    let cursor = chart.cursor.as_ref().map(|cursor| cursor.1);
    if let Some(x) = cursor.and_then(|x| frame.column(x)) {
        for row in frame.plot.rows() {
            buf[(x, row.y)]
                .set_symbol(theme.glyph("│", ":"))
                .set_fg(theme.dim);
        }
    }
    for curve in &chart.curves {
        draw_line(curve, frame, buf, theme);
    }
    for curve in &chart.curves {
        draw_markers(curve, cursor, frame, buf, theme);
    }
}

/// The pieces of a curve that are in view. A lone point is a piece with no length.
fn pieces<'a>(curve: &'a Curve, frame: &'a Frame) -> impl Iterator<Item = [Spot; 2]> + 'a {
    curve
        .points
        .iter()
        .enumerate()
        .filter_map(move |(index, point)| {
            let [from, to] =
                [point, curve.points.get(index + 1).unwrap_or(point)].map(|end| share(end, frame));
            let piece = clip(from, to).or_else(|| clip(from, from))?;
            Some(piece.map(|end| spot(end, frame)))
        })
}

/// How far along each axis a point is.
fn share(&(x, y): &(f64, f64), frame: &Frame) -> (f64, f64) {
    (frame.x_axis.share(x), frame.y_axis.share(y))
}

fn spot((across, up): (f64, f64), frame: &Frame) -> Spot {
    (
        0.5 + across * f64::from(frame.plot.width - 1),
        0.5 + (1.0 - up) * f64::from(frame.plot.height - 1),
    )
}

/// Spots along a piece, closer together than dots are.
fn along([from, to]: [Spot; 2]) -> impl Iterator<Item = Spot> {
    let steps = (2.0 * (to.0 - from.0).abs())
        .max(4.0 * (to.1 - from.1).abs())
        .ceil()
        .max(1.0);
    (0..=steps as u32).map(move |step| {
        let share = f64::from(step) / steps;
        (
            from.0 + share * (to.0 - from.0),
            from.1 + share * (to.1 - from.1),
        )
    })
}

fn draw_line(curve: &Curve, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
    let plot = frame.plot;
    let width = usize::from(plot.width);
    // For each cell, its dots and the slope of the last piece to cross it.
    let mut cells = vec![(0_u8, 0.0_f64); plot.area() as usize];
    for piece @ [from, to] in pieces(curve, frame) {
        let slope = (to.1 - from.1) / (to.0 - from.0).max(1e-9);
        for (x, y) in along(piece) {
            let cell = &mut cells[y as usize * width + x as usize];
            cell.0 |= DOTS[(y.fract() * 4.0) as usize][(x.fract() * 2.0) as usize];
            cell.1 = if from == to { cell.1 } else { slope };
        }
    }
    let color = curve.look.map_or(theme.faint, |look| color(look, theme));
    for (at, (dots, slope)) in plot
        .positions()
        .zip(cells)
        .filter(|(_, (dots, _))| *dots != 0)
    {
        let cell = &mut buf[at];
        let symbol = if theme.is_ascii() {
            stroke(dots, slope)
        } else {
            // Dots of a curve beneath are kept, but not those of a faint one, which would light up.
            let beneath = cell
                .symbol()
                .chars()
                .next()
                .and_then(|c| u8::try_from(u32::from(c).wrapping_sub(BRAILLE)).ok());
            let beneath = beneath.filter(|_| cell.fg != theme.faint || color == theme.faint);
            char::from_u32(BRAILLE + u32::from(dots | beneath.unwrap_or(0))).unwrap_or(' ')
        };
        if symbol != ' ' {
            cell.set_char(symbol).set_fg(color);
        }
    }
}

/// The ASCII character for a cell that a line crosses at these dots; a space if it only grazes it.
fn stroke(dots: u8, slope: f64) -> char {
    let rows: Vec<usize> = (0..4)
        .filter(|&row| dots & (DOTS[row][0] | DOTS[row][1]) != 0)
        .collect();
    let height = rows.iter().sum::<usize>() as f64 / rows.len() as f64;
    match slope.abs() {
        0.7.. if dots.count_ones() == 1 => ' ',
        2.5.. => '|',
        0.7.. if slope > 0.0 => '\\',
        0.7.. => '/',
        _ if height < 0.8 => '\'',
        _ if height < 2.2 => '-',
        _ => '.',
    }
}

/// Markers tell curves apart without colour. They go where the line runs through a cell's middle;
/// on a curve of few points, which a reader may count, only on those points.
fn draw_markers(
    curve: &Curve,
    cursor: Option<f64>,
    frame: &Frame,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let Some(look) = curve.look else { return };
    let marker = marker(look, theme);
    let mut mark = |x: u16, y: u16| buf.set_span(x, y, &marker, 1);
    let is_sparse = curve.points.len() <= FEW_POINTS;
    let spots: Vec<Spot> = if is_sparse {
        let shares = curve.points.iter().map(|point| share(point, frame));
        shares
            .filter_map(|share| clip(share, share))
            .map(|[share, _]| spot(share, frame))
            .collect()
    } else {
        pieces(curve, frame).flat_map(along).collect()
    };
    // Without colour the markers are all there is, so they come often and wait less for a good place.
    let (apart, patience) = match (is_sparse, theme.has_pixels()) {
        (true, _) => (5.0, 4.0),
        (false, true) => (14.0, 28.0),
        (false, false) => (7.0, 3.0),
    };
    let marks_all =
        curve.points.len() <= FEW_POINTS / 2 && usize::from(frame.plot.width) >= 3 * spots.len();
    // Curves that run together take turns.
    let mut due = apart * (look % 4) as f64 / 4.0;
    let (mut travelled, mut last) = (0.0, None::<Spot>);
    for (x, y) in spots {
        travelled += last.map_or(0.0, |last| (x - last.0).hypot(2.0 * (y - last.1)));
        last = Some((x, y));
        let is_central = (y.fract() - 0.5).abs() < 0.15;
        if marks_all || travelled >= due + if is_central { 0.0 } else { patience } {
            mark(frame.plot.x + x as u16, frame.plot.y + y as u16);
            due = travelled + apart;
        }
    }
    for &(x, y) in curve.points.iter().filter(|point| Some(point.0) == cursor) {
        if let (Some(x), Some(y)) = (frame.column(x), frame.row(y)) {
            mark(x, y);
        }
    }
}
