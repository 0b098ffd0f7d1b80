//! Standings as text, JSON, CSV and web pages.

mod fields;
mod pages;
mod sheet;
mod site;
mod text;

use std::path::Path;

pub use fields::{csv, json};
pub use pages::Pages;
pub use sheet::sheet;
pub use site::Site;
pub use text::{headline, report};

use super::{Standings, log::merge};
use crate::{
    store::{keep_apart, write_atomically},
    text::FileError,
};

/// Writes `standings.csv` and the web pages of the tournament in `file` into `folder`.
pub fn write_all(file: &Path, folder: &Path) -> Result<(), FileError> {
    let mut pages = Pages::default();
    let standings = Standings::of(&merge(&[file.into()], &mut |game| pages.see(game))?.tally);
    let csv = folder.join("standings.csv");
    keep_apart(&[file], &[&csv])?;
    pages.write(&standings, folder, &[file, &csv])?;
    write_csv(&standings, &csv)
}

/// Writes the standings for a grade book.
pub fn write_csv(standings: &Standings, path: &Path) -> Result<(), FileError> {
    let text = csv(standings).map_err(|error| FileError::new(path, error))?;
    write_atomically(path, text.as_bytes())
}

/// A table of cells, whose first row is its heading.
type Table = Vec<Vec<String>>;

/// Half points as a chess table has them, in ASCII: `3`, `2.5`.
pub fn points_text(points: super::Points) -> String {
    match points.games() {
        0 => "-".into(),
        _ => points.total().to_string(),
    }
}

/// A time that may be tiny or long, to about three digits.
pub fn millis_text(millis: Option<f64>) -> String {
    match millis {
        None => "-".into(),
        Some(millis) if millis < 10.0 => format!("{millis:.2}"),
        Some(millis) if millis < 100.0 => format!("{millis:.1}"),
        Some(millis) => format!("{millis:.0}"),
    }
}

fn heading<const N: usize>(names: [&str; N]) -> Vec<String> {
    names.map(String::from).into()
}

fn standings_table(standings: &Standings) -> Table {
    let mut table = vec![heading([
        "#",
        "Player",
        "Elo",
        "95% interval",
        "Score",
        "Games",
        "Won",
        "Drawn",
        "Lost",
        "Forfeits",
        "ms/move",
    ])];
    for row in &standings.rows {
        let ([elo, low, high], points) = (row.elo_texts(), row.points);
        let interval = if points.games() == 0 {
            low
        } else {
            format!("{low} to {high}")
        };
        let mut cells = vec![
            row.rank.to_string(),
            row.name.clone(),
            elo,
            interval,
            points.percent(),
        ];
        let counts = [
            points.games(),
            points.wins,
            points.draws,
            points.losses,
            row.forfeits(),
        ];
        cells.extend(counts.map(|count| count.to_string()));
        cells.push(millis_text(row.clock.mean_ms()));
        table.push(cells);
    }
    table
}

/// Each row's points against each column's player, who is known by its line in the table.
fn cross_table(standings: &Standings) -> Table {
    let mut table = vec![heading(["", "Player"])];
    for (index, row) in standings.rows.iter().enumerate() {
        table[0].push((index + 1).to_string());
        let mut cells = vec![(index + 1).to_string(), row.name.clone()];
        cells.extend(row.against.iter().copied().map(points_text));
        table.push(cells);
    }
    table
}

/// The score on each size and at each ply, where there is more than one.
fn settings_table(standings: &Standings) -> Option<Table> {
    let many = |count: usize| if count > 1 { count } else { 0 };
    let (sizes, plies) = (many(standings.sizes.len()), many(standings.plies.len()));
    let mut table = vec![heading(["#", "Player"])];
    table[0].extend_from_slice(&standings.sizes[..sizes]);
    table[0].extend(
        standings.plies[..plies]
            .iter()
            .map(|ply| format!("ply {ply}")),
    );
    for row in &standings.rows {
        let points = row.by_size[..sizes].iter().chain(&row.by_ply[..plies]);
        let mut cells = vec![row.rank.to_string(), row.name.clone()];
        cells.extend(points.map(|points| points.percent()));
        table.push(cells);
    }
    (sizes + plies > 0).then_some(table)
}
