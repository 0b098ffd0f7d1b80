//! A web page for each player, to hand back to its group, and one that lists them all.

use std::{collections::HashMap, path::Path};

use maud::{Markup, html};

use super::{
    Site, Table, cross_table, heading, headline, millis_text, settings_table, standings_table,
};
use crate::{
    catalog::{GameId, with_game},
    game::Reason,
    players::gtp::Served,
    text::{FileError, count},
    tournament::{Played, Points, Row, Standings, log::LoggedReason},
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
    /// The name of the page that lists all the players.
    pub const INDEX: &str = Site::INDEX;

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

    /// Writes the pages into `folder`, which is made if need be. If one would replace a file of `spared`,
    /// none is written.
    pub fn write(
        &self,
        standings: &Standings,
        folder: &Path,
        spared: &[&Path],
    ) -> Result<(), FileError> {
        self.render(standings).write(folder, spared)
    }

    fn render(&self, standings: &Standings) -> Site {
        let (mut site, mut links) = (Site::default(), HashMap::new());
        let lead = headline(standings);
        let mut add = |name: &str, body: Markup| {
            links.insert(name.to_owned(), site.add(name, &lead, body));
        };
        for row in &standings.rows {
            add(&row.name, self.player(row, standings));
        }
        let mut left_out = vec![heading(["", "Entry", "Cause"])];
        for entry in standings.plan.iter().flat_map(|plan| &plan.left_out) {
            left_out.push(heading(["", &entry.name, &entry.cause]));
            let body =
                html! { h2 { "It could not play" } p { (entry.cause) } pre { (entry.message) } };
            add(&entry.name, body);
        }
        let body = html! {
            (section("Standings", &standings_table(standings), &links))
            @if let Some(summary) = standings.test_summary() { p { (summary) } }
            (section("Points against each player", &cross_table(standings), &links))
            @if let Some(table) = settings_table(standings) {
                (section("Score by size and ply", &table, &links))
            }
            @if left_out.len() > 1 { (section("Left out", &left_out, &links)) }
        };
        site.add_index("Tournament", &lead, body);
        site
    }

    fn player(&self, row: &Row, standings: &Standings) -> Markup {
        let ([elo, low, high], points) = (row.elo_texts(), row.points);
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
        let settings = sizes.zip(&row.by_size).chain(plies.zip(&row.by_ply));
        let game = standings.plan.as_ref().map(|plan| plan.game);
        let [forfeits, losses] = self.losses.get(&row.name).cloned().unwrap_or_default();
        html! {
            p {
                "Place " b { (row.rank) " of " (standings.rows.len()) }
                ", with a score of " b { (points.percent()) } " in " (count(points.games(), "game")) ": "
                (points.wins) " won, " (points.draws) " drawn, " (points.losses) " lost. "
                "Elo " b { (elo) } " (95% interval " (low) " to " (high) "). "
                "A move took " (millis_text(row.clock.mean_ms())) " ms, "
                "and at most " (millis_text(row.clock.longest_ms())) " ms."
            }
            (breakdown("Against each opponent", opponents.zip(&row.against)))
            (breakdown("By size and ply", settings))
            (games("Forfeits", "", forfeits, row.forfeits(), game))
            (games("Lost games", "games", losses, points.losses - row.forfeits(), game))
        }
    }
}

fn breakdown<'a>(
    title: &str,
    lines: impl Iterator<Item = ((String, String), &'a Points)>,
) -> Markup {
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
) -> Markup {
    shown.sort_by_key(|played| played.id);
    html! {
        h2 { (title) ": " (total) }
        @if total > shown.len() as u64 { p { "The first " (shown.len()) " are shown." } }
        div class=(class) { @for played in &shown { (article(played, game)) } }
    }
}

fn article(played: &Played, game: Option<GameId>) -> Markup {
    let board = game.and_then(|game| with_game!(game, G => board::<G>(played)));
    html! {
        article {
            p {
                "Game " (played.id) ", " (played.size)
                @if let Some(ply) = played.ply { ", ply " (ply) }
                br; b.x { "X" } " " (played.first)
                br; b.o { "O" } " " (played.second)
            }
            @if played.reason != LoggedReason::Known(Reason::Finished) {
                p { b { (played.reason) } " " (played.detail) }
            }
            @if played.opening > 0 { p { "The first " (played.opening) " moves were drawn by lot." } }
            @if !played.output.is_empty() { pre { (played.output) } }
            @if let Some(board) = board { (board) } @else { p { code { (played.moves) } } }
        }
    }
}

/// The last position, and the command that reviews the game.
fn board<G: Served>(played: &Played) -> Option<Markup> {
    let record = played.record::<G>().ok()?;
    let size = record.start().size();
    Some(html! {
        pre {
            @for symbol in record.position().picture().chars() {
                @match symbol {
                    'X' => { b.x { "X" } }
                    'O' => { b.o { "O" } }
                    _ => { (symbol) }
                }
            }
        }
        p {
            code {
                "plyground " (G::ID) " review " (record.text())
                @if size != G::DEFAULT_SIZE { " --size " (size) }
            }
        }
    })
}

/// A table under a title. A name in its second column leads to its page, if `links` has one.
fn section(title: &str, table: &Table, links: &HashMap<String, String>) -> Markup {
    html! {
        h2 { (title) }
        table {
            tr { @for text in &table[0] { th { (text) } } }
            @for row in &table[1..] {
                tr {
                    @for (column, text) in row.iter().enumerate() {
                        td {
                            @if let (1, Some(file)) = (column, links.get(text)) {
                                a href=(file) { (text) }
                            } @else { (text) }
                        }
                    }
                }
            }
        }
    }
}
