//! The finished games: a list that can be narrowed, beside the chosen one.

use std::path::Path;

use ratatui::prelude::*;

use super::{boards::Tile, padded, wording};
use crate::{
    game::Side,
    text::{FileError, count},
    tournament::{
        Plan, Played, Verdict,
        log::{Listed, game_at},
    },
    tui::{
        Env, Theme,
        widgets::{self, ListCursor, text},
    },
};

/// A game that has been read from the file, or why it could not be.
type ReadGame = Result<(Tile, Played), FileError>;

/// Which games are listed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Filter {
    /// Players who must all be in the game.
    pub players: Vec<String>,
    /// Whether it must be a forfeit.
    pub forfeits_only: bool,
}

impl Filter {
    fn admits(&self, game: &Listed) -> bool {
        let plays = |player: &String| game.names.iter().any(|name| **name == **player);
        self.players.iter().all(plays) && (game.offence.is_some() || !self.forfeits_only)
    }
}

/// Every finished game, in the order of the file.
#[derive(Default)]
pub struct Games {
    all: Vec<Listed>,
    filter: Filter,
    /// Places in `all` that pass the filter.
    shown: Vec<usize>,
    /// The chosen one of `shown`.
    pub cursor: ListCursor,
    /// The place in `all` of the game that has been read whole, and that game.
    opened: Option<(usize, ReadGame)>,
}

impl Games {
    /// Adds games that have just finished.
    pub fn extend(&mut self, games: Vec<Listed>) {
        let admitted = (self.all.len()..)
            .zip(&games)
            .filter(|(_, game)| self.filter.admits(game));
        self.shown.extend(admitted.map(|(place, _)| place));
        self.all.extend(games);
    }

    /// Every game.
    pub fn all(&self) -> &[Listed] {
        &self.all
    }

    /// How many pass the filter.
    pub fn count(&self) -> usize {
        self.shown.len()
    }

    /// What narrows the list.
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Lists what passes `filter`, with the newest chosen.
    pub fn narrow(&mut self, filter: Filter) {
        self.shown = (0..self.all.len())
            .filter(|&place| filter.admits(&self.all[place]))
            .collect();
        self.cursor.select(self.shown.len().saturating_sub(1));
        self.filter = filter;
    }

    /// Reads the chosen game from `file`, unless that has been done.
    pub fn read_chosen(&mut self, file: &Path, plan: &Plan) {
        let chosen = self.shown.get(self.cursor.index()).copied();
        if chosen != self.opened.as_ref().map(|&(place, _)| place) {
            self.opened = chosen.map(|place| {
                let played = game_at(file, &self.all[place]);
                (
                    place,
                    played.map(|played| (Tile::finished(plan, &played), played)),
                )
            });
        }
    }

    /// The chosen game, once it has been read.
    pub fn chosen(&self) -> Option<&Tile> {
        self.opened.as_ref()?.1.as_ref().ok().map(|(tile, _)| tile)
    }

    /// The list's panel, its rows, and the chosen game's part of `area`.
    pub fn areas(area: Rect) -> [Rect; 3] {
        let [list, side] = match (area.width, area.height) {
            (70.., _) => {
                Layout::horizontal([Constraint::Fill(11), Constraint::Fill(9)]).areas(area)
            }
            (_, 24..) => Layout::vertical([Constraint::Fill(2), Constraint::Fill(3)]).areas(area),
            _ => [area, Rect::ZERO],
        };
        [list, list.inner(Margin::new(1, 1)), side]
    }

    /// Draws the list and the chosen game.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([list, rows, side], theme) = (Self::areas(area), &env.theme);
        let mut title = count(
            self.shown.len(),
            if self.filter.forfeits_only {
                "forfeit"
            } else {
                "game"
            },
        );
        if !self.filter.players.is_empty() {
            let names: Vec<_> = self
                .filter
                .players
                .iter()
                .map(|name| wording::name(name))
                .collect();
            title += &format!(" of {}", names.join(" and "));
        }
        widgets::panel(&title, list, buf, theme);
        let row = |index: usize, width| line(&self.all[self.shown[index]], width, theme);
        self.cursor.draw(self.shown.len(), rows, buf, theme, row);
        match self.opened.as_ref().map(|(_, opened)| opened) {
            Some(Ok((tile, played))) if !side.is_empty() => draw_game(played, tile, side, buf, env),
            Some(Err(cause)) => text::draw_wrapped(&cause.to_string(), theme.bad, side, buf),
            _ => {}
        }
    }
}

fn draw_game(played: &Played, tile: &Tile, area: Rect, buf: &mut Buffer, env: &Env) {
    let theme = &env.theme;
    let ply = tile
        .ply
        .map(|ply| format!(", ply {ply}"))
        .unwrap_or_default();
    let inner = widgets::panel(&format!("{}{ply}", played.size), area, buf, theme);
    let width = usize::from(inner.width);
    let detail = text::wrap(&played.detail, width)
        .into_iter()
        .map(|line| Line::from(line).fg(theme.bad));
    let mut lines: Vec<_> = detail.collect();
    let output: Vec<_> = played
        .output
        .lines()
        .flat_map(|line| text::wrap(line, width))
        .collect();
    let room = usize::from(inner.height * 3 / 5).saturating_sub(lines.len());
    let last = output[output.len().saturating_sub(room)..].iter();
    lines.extend(last.map(|line| Line::from(line.as_str()).fg(theme.dim)));
    let height = (lines.len() as u16).min(inner.height * 3 / 5);
    let [board, words] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(inner);
    tile.draw(board, buf, env);
    text::draw_lines(lines, words, buf);
}

/// One game in `width` cells: its number, its players around its result, and as much more as fits.
pub fn line(game: &Listed, width: u16, theme: &Theme) -> Line<'static> {
    let (width, id) = (usize::from(width), format!("{:>4} ", game.id));
    let offence = game.offence.map_or("", |offence| offence.word());
    let rest = match width {
        58.. => format!(" {:>5} {offence:14}", text::fit(&game.size, 5)),
        _ => if offence.is_empty() { "  " } else { " !" }.into(),
    };
    let room = width.saturating_sub(id.len() + 5 + rest.chars().count());
    let name = |side: Side, text: String| match game.result.loser() {
        Some(loser) if loser == side => text.fg(theme.dim),
        Some(_) => text.bold(),
        None => text.into(),
    };
    let first = Span::from(text::fit(&wording::name(&game.names[0]), room / 2));
    let result = match game.result {
        Verdict::First => " 1-0 ",
        Verdict::Second => " 0-1 ",
        Verdict::Draw => theme.glyph(" ½-½ ", "  =  "),
    };
    Line::from(vec![
        id.fg(theme.dim),
        name(
            Side::First,
            format!(
                "{}{first}",
                " ".repeat((room / 2).saturating_sub(first.width()))
            ),
        ),
        result.fg(theme.accent),
        name(
            Side::Second,
            padded(&wording::name(&game.names[1]), room - room / 2),
        ),
        rest.fg(if offence.is_empty() {
            theme.dim
        } else {
            theme.bad
        }),
    ])
}
