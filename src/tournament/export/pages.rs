//! A web page for each player, to hand back to its group, and one that lists them all.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use super::{Table, cross_table, heading, headline, millis_text, settings_table, standings_table};
use crate::{
    catalog::GameId,
    connect4::Connect4,
    players::gtp::Served,
    reversi::Reversi,
    store::write_atomically,
    text::{FileError, count},
    tournament::{Played, Points, Row, Standings},
};

/// The most forfeits on a page, and the most other lost games.
const MAX_SHOWN: usize = 200;

/// The lost games that the pages will show.
#[derive(Default)]
pub struct Pages {
    /// By the loser's name: its forfeits, and its other losses.
    losses: HashMap<String, [Vec<Played>; 2]>,
}

impl Pages {
    /// Keeps `game` if it belongs on a page.
    pub fn see(&mut self, game: &Played) {
        if let Some(loser) = game.result.loser() {
            let lists = self.losses.entry(game.name(loser).into()).or_default();
            let list = &mut lists[usize::from(game.offence().is_none())];
            if list.len() < MAX_SHOWN {
                list.push(game.clone());
            }
        }
    }

    /// Writes the pages into `folder`, which is made if need be.
    pub fn write(&self, standings: &Standings, folder: &Path) -> Result<(), FileError> {
        std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
        self.render(standings)
            .iter()
            .try_for_each(|(name, text)| write_atomically(&folder.join(name), text.as_bytes()))
    }

    /// The name and the text of each page.
    fn render(&self, standings: &Standings) -> Vec<(String, String)> {
        let (mut pages, mut links) = (Vec::new(), HashMap::new());
        let mut taken = HashSet::from(["index".to_owned()]);
        let mut add = |name: &str, body: String| {
            let file = file_name(name, &mut taken);
            links.insert(name.to_owned(), file.clone());
            pages.push((file, page(name, standings, &body)));
        };
        for row in &standings.rows {
            add(&row.name, self.player(row, standings));
        }
        let left_out = standings
            .plan
            .as_ref()
            .map_or(&[][..], |plan| &plan.left_out);
        for entry in left_out {
            let (cause, message) = (escaped(&entry.cause), escaped(&entry.message));
            add(
                &entry.name,
                format!("<h2>It could not play</h2>\n<p>{cause}</p>\n<pre>{message}</pre>\n"),
            );
        }
        let mut body = section("Standings", &standings_table(standings), &links);
        body.extend(
            standings
                .test_summary()
                .map(|summary| format!("<p>{}</p>\n", escaped(&summary))),
        );
        body += &section(
            "Points against each player",
            &cross_table(standings),
            &links,
        );
        body.extend(
            settings_table(standings).map(|table| section("Score by size and ply", &table, &links)),
        );
        if !left_out.is_empty() {
            let mut table = vec![heading(["", "Entry", "Cause"])];
            table.extend(
                left_out
                    .iter()
                    .map(|entry| heading(["", &entry.name, &entry.cause])),
            );
            body += &section("Left out", &table, &links);
        }
        pages.push(("index.html".into(), page("Tournament", standings, &body)));
        pages
    }

    fn player(&self, row: &Row, standings: &Standings) -> String {
        let ([elo, low, high], points) = (row.elo_texts(), row.points);
        let mut body = format!(
            "<p>Place <b>{} of {}</b>, with a score of <b>{}</b> in {}: {} won, {} drawn, {} lost. \
             Elo <b>{elo}</b> (95% interval {low} to {high}). A move took {} ms, and at most {} ms.</p>\n",
            row.rank,
            standings.rows.len(),
            points.percent(),
            count(points.games(), "game"),
            points.wins,
            points.draws,
            points.losses,
            millis_text(row.clock.mean_ms()),
            millis_text(row.clock.longest_ms()),
        );
        let opponents = standings
            .rows
            .iter()
            .map(|other| (other.rank.to_string(), other.name.clone()));
        let sizes = standings
            .sizes
            .iter()
            .map(|size| (String::new(), size.clone()));
        let plies = standings
            .plies
            .iter()
            .map(|ply| (String::new(), format!("ply {ply}")));
        body += &breakdown("Against each opponent", opponents.zip(&row.against));
        body += &breakdown(
            "By size and ply",
            sizes.zip(&row.by_size).chain(plies.zip(&row.by_ply)),
        );
        let game = standings.plan.as_ref().map(|plan| plan.game);
        let [forfeits, losses] = self.losses.get(&row.name).cloned().unwrap_or_default();
        body += &games("Forfeits", "", forfeits, row.forfeits(), game);
        body + &games(
            "Lost games",
            "games",
            losses,
            points.losses - row.forfeits(),
            game,
        )
    }
}

fn breakdown<'a>(
    title: &str,
    lines: impl Iterator<Item = ((String, String), &'a Points)>,
) -> String {
    let mut table = vec![heading(["", "", "Score", "Won", "Drawn", "Lost"])];
    for ((rank, name), points) in lines.filter(|(_, points)| points.games() > 0) {
        let counts = [points.wins, points.draws, points.losses].map(|count| count.to_string());
        table.push(
            [rank, name, points.percent()]
                .into_iter()
                .chain(counts)
                .collect(),
        );
    }
    section(title, &table, &HashMap::new())
}

fn games(
    title: &str,
    class: &str,
    mut shown: Vec<Played>,
    total: u64,
    game: Option<GameId>,
) -> String {
    let mut html = format!("<h2>{title}: {total}</h2>\n");
    if total > shown.len() as u64 {
        html += &format!("<p>The first {} are shown.</p>\n", shown.len());
    }
    shown.sort_by_key(|played| played.id);
    let articles: String = shown.iter().map(|played| article(played, game)).collect();
    html + &format!("<div class=\"{class}\">\n{articles}</div>\n")
}

fn article(played: &Played, game: Option<GameId>) -> String {
    let [first, second, size, reason, detail, output, moves] = [
        &played.first,
        &played.second,
        &played.size,
        &played.reason,
        &played.detail,
        &played.output,
        &played.moves,
    ]
    .map(|text| escaped(text));
    let ply = played
        .ply
        .map(|ply| format!(", ply {ply}"))
        .unwrap_or_default();
    let mut html = format!(
        "<article>\n<p>Game {}, {size}{ply}<br><b class=\"x\">X</b> {first}<br><b class=\"o\">O</b> {second}</p>\n",
        played.id
    );
    if played.reason != crate::tournament::played::FINISHED {
        html += &format!("<p><b>{reason}</b> {detail}</p>\n");
    }
    if played.opening > 0 {
        html += &format!(
            "<p>The first {} moves were drawn by lot.</p>\n",
            played.opening
        );
    }
    if !output.is_empty() {
        html += &format!("<pre>{output}</pre>\n");
    }
    html += &match game {
        Some(GameId::Reversi) => board::<Reversi>(played),
        Some(GameId::Connect4) => board::<Connect4>(played),
        None => None,
    }
    .unwrap_or_else(|| format!("<p><code>{moves}</code></p>\n"));
    html + "</article>\n"
}

/// The last position, and the command that reviews the game.
fn board<G: Served>(played: &Played) -> Option<String> {
    let record = played.record::<G>().ok()?;
    let picture = record.position().picture();
    let picture = picture
        .replace('X', "<b class=\"x\">X</b>")
        .replace('O', "<b class=\"o\">O</b>");
    let size = record.start().size();
    let option = if size == G::DEFAULT_SIZE {
        String::new()
    } else {
        format!(" --size {size}")
    };
    Some(format!(
        "<pre>{picture}</pre>\n<p><code>plyground {} review {}{option}</code></p>\n",
        G::ID,
        record.text()
    ))
}

/// A table under a title. A name in its second column leads to its page, if `links` has one.
fn section(title: &str, table: &Table, links: &HashMap<String, String>) -> String {
    let mut html = format!("<h2>{title}</h2>\n<table>\n");
    for (index, row) in table.iter().enumerate() {
        html += "<tr>";
        for (column, text) in row.iter().enumerate() {
            html += &match (links.get(text), escaped(text)) {
                (_, text) if index == 0 => format!("<th>{text}</th>"),
                (Some(file), text) if column == 1 => {
                    format!("<td><a href=\"{file}\">{text}</a></td>")
                }
                (_, text) => format!("<td>{text}</td>"),
            };
        }
        html += "</tr>\n";
    }
    html + "</table>\n"
}

fn page(title: &str, standings: &Standings, body: &str) -> String {
    let (title, headline) = (escaped(title), escaped(&headline(standings)));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>\n{}</style>\n<h1>{title}</h1>\n<p>{headline}</p>\n{body}</html>\n",
        include_str!("page.css")
    )
}

fn escaped(text: &str) -> String {
    let replacements = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
    ];
    replacements
        .iter()
        .fold(text.into(), |text, (from, to)| text.replace(from, to))
}

/// A name that is safe on every file system, and is not `taken` in either case.
fn file_name(name: &str, taken: &mut HashSet<String>) -> String {
    let words = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let mut stem: String = words
        .collect::<Vec<_>>()
        .join("-")
        .chars()
        .take(50)
        .collect();
    let device = stem
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .to_lowercase();
    if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str()) {
        stem.push('_');
    }
    let (mut file, mut copy) = (stem.clone(), 1);
    while !taken.insert(file.to_lowercase()) {
        copy += 1;
        file = format!("{stem}-{copy}");
    }
    file + ".html"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_a_file_of_its_own_inside_the_folder() {
        let mut taken = HashSet::from(["index".to_owned()]);
        let files =
            ["../../a b", "A:B", "Index", "<>", "COM1"].map(|name| file_name(name, &mut taken));
        assert_eq!(
            files,
            [
                "a-b.html",
                "A-B-2.html",
                "Index-2.html",
                "_.html",
                "COM1_.html"
            ]
        );
    }
}
