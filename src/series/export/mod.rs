//! Writes a figure as SVG, PNG or CSV.

mod picture;

use std::io;
use std::path::Path;
use std::str::FromStr;

use super::Error;
use super::figure::{Figure, Scale};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A vector picture.
    Svg,
    /// A bitmap, 1600 by 1000.
    Png,
    /// The points, a column for each curve.
    Csv,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        let allowed = "a file name that ends in .svg, .png or .csv";
        ending
            .parse()
            .map_err(|_| Error::not_allowed(&path.to_string_lossy(), allowed))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "csv" => Ok(Self::Csv),
            _ => Err(Error::not_allowed(text, "a format; choose svg, png or csv")),
        }
    }
}

/// The bytes of `figure` as a file.
pub fn render(figure: &Figure, scale: Scale, format: Format) -> io::Result<Vec<u8>> {
    match format {
        Format::Svg => picture::svg(figure, scale).map(String::into_bytes),
        Format::Png => picture::png(figure, scale),
        Format::Csv => csv(figure),
    }
}

/// A row for each horizontal position; a curve without a point there has an empty cell.
fn csv(figure: &Figure) -> io::Result<Vec<u8>> {
    let mut positions: Vec<f64> = figure
        .curves
        .iter()
        .flat_map(|curve| &curve.points)
        .map(|point| point.0)
        .collect();
    positions.sort_by(f64::total_cmp);
    positions.dedup();

    let mut writer = csv::Writer::from_writer(Vec::new());
    let first_heading = if figure.counts_terms { "n" } else { "x" };
    let labels = figure.curves.iter().map(|curve| curve.label.as_str());
    writer.write_record(std::iter::once(first_heading).chain(labels))?;
    for position in positions {
        let cells = figure.curves.iter().map(|curve| {
            let found = curve
                .points
                .binary_search_by(|point| point.0.total_cmp(&position));
            found
                .map(|index| curve.points[index].1.in_full())
                .unwrap_or_default()
        });
        writer.write_record(
            std::iter::once(super::Wide::from_f64(position).in_full()).chain(cells),
        )?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}
