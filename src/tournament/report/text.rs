//! Standings for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{Table, cross_table, settings_table, standings_table};
use crate::{
    text::{count, grouped},
    tournament::Standings,
};

/// A wider cross table would wrap on any screen; the web pages have it.
const MAX_CROSSED: usize = 40;

/// What tournament this is, and how far it has come.
pub fn headline(standings: &Standings) -> String {
    let mut parts = vec![
        count(standings.rows.len(), "player"),
        count(standings.games, "game"),
    ];
    if let Some(plan) = &standings.plan {
        if standings.games < plan.all_games() {
            parts[1] = format!(
                "{} of {}",
                grouped(standings.games),
                count(plan.all_games(), "game")
            );
        }
        parts.insert(
            0,
            format!("{} on {}", plan.game.title(), standings.sizes.join(" ")),
        );
        parts.push(format!("seed {}", plan.seed));
    }
    parts.join(", ")
}

/// All the tables, with a blank line between them.
pub fn report(standings: &Standings) -> String {
    let mut parts = vec![headline(standings), aligned(&standings_table(standings))];
    parts.extend(standings.test_summary());
    if standings.rows.len() <= MAX_CROSSED {
        parts.push(format!(
            "Points against each player\n{}",
            aligned(&cross_table(standings))
        ));
    }
    if let Some(table) = settings_table(standings) {
        parts.push(format!("Score by size and ply\n{}", aligned(&table)));
    }
    let offenders = standings.rows.iter().filter(|row| row.forfeits() > 0);
    let forfeits = offenders.map(|row| format!("\n  {}: {}", row.name, row.offence_summary()));
    let left_out = standings.plan.iter().flat_map(|plan| &plan.left_out);
    let left_out = left_out.map(|entry| format!("\n  {}: {}", entry.name, entry.cause));
    for (title, lines) in [
        ("Forfeits", forfeits.collect::<String>()),
        ("Left out", left_out.collect()),
    ] {
        if !lines.is_empty() {
            parts.push(format!("{title}{lines}"));
        }
    }
    parts.join("\n\n")
}

/// Names, in the second column, stand to the left and all else to the right.
fn aligned(table: &Table) -> String {
    let width = |column: usize| {
        table
            .iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - text.width());
            if column == 1 {
                format!("{text}{padding}")
            } else {
                padding + text
            }
        };
        row.iter()
            .enumerate()
            .map(cell)
            .collect::<Vec<_>>()
            .join("  ")
    };
    table.iter().map(line).collect::<Vec<_>>().join("\n")
}
