//! Draws a figure for paper: one layout, as vectors or as pixels.

use std::f64::consts::TAU;
use std::io;
use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::series::axis::{Axis, Marks, clip};
use crate::series::figure::{Figure, MAX_CURVES, Scale};

/// Plotters takes whole coordinates and does not smooth thick lines, so the page is drawn large
/// and then shown small.
const PAGE: (u32, u32) = (3200, 2000);
/// The edges of the plotting area on the page.
const LEFT: i32 = 400;
const RIGHT: i32 = 3080;
const TOP: i32 = 340;
const BOTTOM: i32 = 1730;

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const INK: RGBColor = RGBColor(0x22, 0x26, 0x2b);
const GRID: RGBColor = RGBColor(0xe2, 0xe5, 0xe9);
const LEVEL: RGBColor = RGBColor(0x6b, 0x72, 0x7c);
/// Okabe and Ito's colours, which the colour-blind can tell apart, with two dark ones for yellow.
const COLOURS: [RGBColor; MAX_CURVES + 1] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0x7a, 0x4b, 0x1e),
    RGBColor(0x5b, 0x3a, 0x9b),
];
/// Each curve's marker, for black-and-white prints: its corners, and its turn in whole circles.
const MARKERS: [(u8, f64); MAX_CURVES + 1] = [
    (24, 0.0),
    (4, 0.125),
    (3, 0.0),
    (4, 0.0),
    (3, 0.5),
    (3, 0.25),
    (3, 0.75),
    (5, 0.0),
    (5, 0.5),
];

type Point = (i32, i32);
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// The figure as an SVG document, 800 by 500.
pub fn svg(figure: &Figure, scale: Scale) -> io::Result<String> {
    let mut text = String::new();
    let page = Page {
        area: SVGBackend::with_string(&mut text, PAGE).into_drawing_area(),
        is_bitmap: false,
    };
    page.draw(figure, scale).map_err(io::Error::other)?;
    drop(page);
    let size = |shrink: u32| {
        format!(
            r#"width="{}" height="{}""#,
            PAGE.0 / shrink,
            PAGE.1 / shrink
        )
    };
    Ok(text.replacen(
        &size(1),
        &format!(r#"{} stroke-linejoin="round""#, size(4)),
        1,
    ))
}

/// The figure as a PNG file, 1600 by 1000.
pub fn png(figure: &Figure, scale: Scale) -> io::Result<Vec<u8>> {
    let row_bytes = 3 * PAGE.0 as usize;
    let mut large = vec![0; row_bytes * PAGE.1 as usize];
    let page = Page {
        area: BitMapBackend::with_buffer(&mut large, PAGE).into_drawing_area(),
        is_bitmap: true,
    };
    page.draw(figure, scale).map_err(io::Error::other)?;
    drop(page);

    let mut small = Vec::with_capacity(large.len() / 4);
    for rows in large.chunks_exact(2 * row_bytes) {
        let (upper, lower) = rows.split_at(row_bytes);
        for (above, below) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
            for channel in 0..3 {
                let four = [
                    above[channel],
                    above[channel + 3],
                    below[channel],
                    below[channel + 3],
                ];
                small.push((four.map(u16::from).iter().sum::<u16>() / 4) as u8);
            }
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, PAGE.0 / 2, PAGE.1 / 2);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&small)?;
    writer.finish()?;
    Ok(file)
}

struct Page<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    is_bitmap: bool,
}

impl<B: DrawingBackend> Page<B> {
    fn draw(&self, figure: &Figure, scale: Scale) -> Drawn<B> {
        static FONT_LOADED: Once = Once::new();
        FONT_LOADED.call_once(|| {
            // Were the built-in font refused, the first text drawn would report it.
            let _ =
                plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        });
        let (x_axis, y_axis) = axes(figure, scale);
        self.area.fill(&WHITE)?;
        self.frame(&x_axis, &y_axis)?;
        let middle = (LEFT + RIGHT) / 2;
        self.text(&figure.title, (middle, 110), 88, HPos::Center)?;
        self.text(figure.x_label(), (middle, 1910), 72, HPos::Center)?;
        let y_label = match scale {
            Scale::Linear => figure.y_label.to_owned(),
            Scale::Log => format!("{} (log scale)", figure.y_label),
        };
        let upright = style(72, HPos::Center).transform(FontTransform::Rotate270);
        self.area
            .draw_text(&y_label, &upright, (80, (TOP + BOTTOM) / 2))?;

        if let Some((_, value)) = &figure.level {
            let share = y_axis.share(scale.position(*value));
            if (0.0..=1.0).contains(&share) {
                self.dashes(LEFT, RIGHT, place((0.0, share)).1)?;
            }
        }
        for (index, curve) in figure.curves.iter().enumerate() {
            let share = |&(x, y)| (x_axis.share(x), y_axis.share(scale.position(y)));
            self.curve(index, &curve.points.iter().map(share).collect::<Vec<_>>())?;
        }
        self.legend(figure)?;
        self.area.present()
    }

    fn frame(&self, x_axis: &Axis, y_axis: &Axis) -> Drawn<B> {
        for tick in &x_axis.ticks {
            let (x, _) = place((x_axis.share(tick.at), 0.0));
            self.bar((x - 2, TOP), (x + 2, BOTTOM), GRID)?;
            self.bar((x - 2, BOTTOM), (x + 2, BOTTOM + 20), INK)?;
            self.text(&tick.label, (x, BOTTOM + 70), 60, HPos::Center)?;
        }
        for tick in &y_axis.ticks {
            let (_, y) = place((0.0, y_axis.share(tick.at)));
            self.bar((LEFT, y - 2), (RIGHT, y + 2), GRID)?;
            self.bar((LEFT - 20, y - 2), (LEFT, y + 2), INK)?;
            self.text(&tick.label, (LEFT - 36, y), 60, HPos::Right)?;
        }
        self.bar((LEFT - 2, TOP), (LEFT + 2, BOTTOM + 2), INK)?;
        self.bar((LEFT - 2, BOTTOM - 2), (RIGHT, BOTTOM + 2), INK)
    }

    /// Draws the parts of a curve that lie in the unit square, with a marker on some points.
    fn curve(&self, index: usize, shares: &[(f64, f64)]) -> Drawn<B> {
        let mut line: Vec<Point> = Vec::new();
        for [from, to] in shares.windows(2).filter_map(|pair| clip(pair[0], pair[1])) {
            if line.last() != Some(&place(from)) {
                self.line(index, &line)?;
                line = vec![place(from)];
            }
            line.push(place(to));
        }
        self.line(index, &line)?;
        let stride = if shares.len() <= 50 {
            1
        } else {
            shares.len() / 16
        };
        // Staggered, so that curves which run together keep their markers apart.
        let marked = shares
            .iter()
            .skip(index * stride / 3 % stride)
            .step_by(stride);
        for [share, _] in marked.filter_map(|&share| clip(share, share)) {
            self.marker(index, place(share))?;
        }
        Ok(())
    }

    fn line(&self, index: usize, points: &[Point]) -> Drawn<B> {
        let colour = COLOURS[index % COLOURS.len()];
        if !self.is_bitmap {
            return self
                .area
                .draw(&PathElement::new(points, colour.stroke_width(8)));
        }
        // The bitmap backend puts long spikes on sharp corners, so each piece is drawn alone.
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            self.area
                .draw(&PathElement::new(pair, colour.stroke_width(8)))?;
            self.area.draw(&Circle::new(pair[1], 4, colour.filled()))?;
        }
        Ok(())
    }

    fn marker(&self, index: usize, (x, y): Point) -> Drawn<B> {
        let (corners, turn) = MARKERS[index % MARKERS.len()];
        let radius = 14.0 + 30.0 / f64::from(corners);
        let corner = |corner: u8| {
            let (sin, cos) = (TAU * (turn + f64::from(corner) / f64::from(corners))).sin_cos();
            (
                x + (radius * sin).round() as i32,
                y - (radius * cos).round() as i32,
            )
        };
        let outline: Vec<Point> = (0..corners).map(corner).collect();
        self.area.draw(&Polygon::new(
            outline,
            COLOURS[index % COLOURS.len()].filled(),
        ))
    }

    /// One centred row between the title and the plot, where it can hide no curve.
    fn legend(&self, figure: &Figure) -> Drawn<B> {
        const SAMPLE: i32 = 110;
        const GAP: i32 = 70;
        let curves = figure.curves.iter().map(|curve| &curve.label);
        let labels: Vec<&String> = curves
            .chain(figure.level.as_ref().map(|level| &level.0))
            .collect();
        let characters: i32 = labels.iter().map(|label| label.len() as i32).sum();
        let fixed = labels.len() as i32 * (SAMPLE + 20 + GAP) - GAP;
        let size = ((PAGE.0 as i32 - 100 - fixed) * 2 / characters.max(1)).min(64);
        let width = fixed + characters * size / 2;
        let (mut x, y) = (
            ((LEFT + RIGHT - width) / 2).min(PAGE.0 as i32 - 50 - width),
            250,
        );
        for (index, label) in labels.into_iter().enumerate() {
            if index < figure.curves.len() {
                self.line(index, &[(x, y), (x + SAMPLE, y)])?;
                self.marker(index, (x + SAMPLE / 2, y))?;
            } else {
                self.dashes(x, x + SAMPLE, y)?;
            }
            self.text(label, (x + SAMPLE + 20, y), size, HPos::Left)?;
            x += SAMPLE + 20 + label.len() as i32 * size / 2 + GAP;
        }
        Ok(())
    }

    fn dashes(&self, from: i32, to: i32, y: i32) -> Drawn<B> {
        (from..to)
            .step_by(42)
            .try_for_each(|x| self.bar((x, y - 3), ((x + 26).min(to), y + 3), LEVEL))
    }

    fn bar(&self, from: Point, to: Point, colour: RGBColor) -> Drawn<B> {
        self.area.draw(&Rectangle::new([from, to], colour.filled()))
    }

    fn text(&self, text: &str, at: Point, size: i32, anchor: HPos) -> Drawn<B> {
        // The bitmap backend sets text a little above the middle that it is asked for.
        let drop = if self.is_bitmap { size / 8 } else { 0 };
        self.area
            .draw_text(text, &style(size, anchor), (at.0, at.1 + drop))
    }
}

fn style(size: i32, anchor: HPos) -> TextStyle<'static> {
    (FONT, size)
        .into_font()
        .color(&INK)
        .pos(Pos::new(anchor, VPos::Center))
}

fn axes(figure: &Figure, scale: Scale) -> (Axis, Axis) {
    let (left, right) = figure.x_extent();
    let marks = if figure.counts_terms {
        Marks::Counts
    } else {
        Marks::Values
    };
    let x_axis = Axis::spanning(left, right, marks, |axis| {
        axis.ticks.len() * (axis.widest_label() + 4) <= 80
    });

    let (low, high) = figure.y_extent(scale);
    let margin = (high - low) * 0.03;
    let (low, marks) = match scale {
        Scale::Linear if low == 0.0 => (low, Marks::Values),
        Scale::Linear => (low - margin, Marks::Values),
        Scale::Log => (low - margin, Marks::Decades),
    };
    (
        x_axis,
        Axis::spanning(low, high + margin, marks, |axis| axis.ticks.len() <= 11),
    )
}

/// Where a point of the unit square lies on the page.
fn place((across, up): (f64, f64)) -> Point {
    let along = |share: f64, length: i32| (share * f64::from(length)).round() as i32;
    (
        LEFT + along(across, RIGHT - LEFT),
        BOTTOM - along(up, BOTTOM - TOP),
    )
}
