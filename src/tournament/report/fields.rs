//! Standings for programs: JSON, and CSV for a grade book.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::sheet;
use crate::tournament::{Plan, Points, Row, Standings};

const COLUMNS: [&str; 14] = [
    "rank",
    "name",
    "games",
    "wins",
    "draws",
    "losses",
    "forfeits",
    "points",
    "score",
    "elo",
    "elo_low",
    "elo_high",
    "ms_per_move",
    "longest_ms",
];

fn share(points: Points) -> Option<f64> {
    points.share().map(|share| (share * 1e4).round() / 1e4)
}

fn values(row: &Row) -> [Value; COLUMNS.len()] {
    let (points, [elo, low, high]) = (row.points, row.elo_range());
    [
        json!(row.rank),
        json!(row.name),
        json!(points.games()),
        json!(points.wins),
        json!(points.draws),
        json!(points.losses),
        json!(row.forfeits()),
        json!(points.total()),
        json!(share(points)),
        json!(elo),
        json!(low),
        json!(high),
        json!(row.clock.mean_ms()),
        json!(row.clock.longest_ms()),
    ]
}

/// The fields of one row of `standings`.
pub fn json(standings: &Standings, row: &Row) -> Value {
    fn keyed(keys: impl Iterator<Item = impl ToString>, points: &[Points]) -> Value {
        let played = keys.zip(points).filter(|(_, points)| points.games() > 0);
        played
            .map(|(key, points)| (key.to_string(), json!(points)))
            .collect()
    }
    let mut fields: Map<_, _> = COLUMNS
        .map(String::from)
        .into_iter()
        .zip(values(row))
        .collect();
    let names = standings.rows.iter().map(|row| &row.name);
    fields.insert("against".into(), keyed(names, &row.against));
    fields.insert(
        "by_size".into(),
        keyed(standings.sizes.iter(), &row.by_size),
    );
    fields.insert("by_ply".into(), keyed(standings.plies.iter(), &row.by_ply));
    if let Some(evidence) = standings.evidence {
        fields.insert("sprt".into(), json!(evidence));
    }
    fields.into()
}

/// A line for each player, and for each entry that was left out.
pub fn csv(standings: &Standings) -> csv::Result<String> {
    let mut heading: Vec<_> = COLUMNS.map(String::from).into();
    heading.extend(standings.sizes.iter().map(|size| format!("score_{size}")));
    heading.extend(standings.plies.iter().map(|ply| format!("score_ply_{ply}")));
    heading.push("note".into());
    let mut lines: Vec<Vec<Value>> = vec![heading.iter().map(|name| json!(name)).collect()];
    for row in &standings.rows {
        let shares = row
            .by_size
            .iter()
            .chain(&row.by_ply)
            .map(|&points| json!(share(points)));
        let cells = values(row)
            .into_iter()
            .chain(shares)
            .chain([json!(row.offence_summary())]);
        lines.push(cells.collect());
    }
    for entry in standings.plan.iter().flat_map(|plan| &plan.left_out) {
        let mut cells = vec![Value::Null; heading.len()];
        (cells[1], cells[2]) = (json!(entry.name), json!(0));
        cells[heading.len() - 1] = json!(format!("left out: {}", entry.cause));
        lines.push(cells);
    }
    let submitters: HashMap<_, _> = standings.plan.iter().flat_map(Plan::submitters).collect();
    if !submitters.is_empty() {
        lines[0].push(json!("submitter"));
        for line in &mut lines[1..] {
            line.push(json!(
                line[1].as_str().and_then(|name| submitters.get(name))
            ));
        }
    }
    sheet(lines)
}
