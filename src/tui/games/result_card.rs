//! The card that ends a game: who won and by how much, and what can be done next.

use ratatui::prelude::*;

use super::Playable;
use crate::{
    game::{Ending, Outcome, Side},
    text::count,
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// A finished game in a few lines.
pub struct ResultCard {
    /// The result as a sentence: `You lost 26–38`.
    pub headline: String,
    /// A remark below it; may be empty.
    pub message: String,
    /// The key and the name of each thing to do next.
    pub buttons: Vec<(char, &'static str)>,
    /// Whether the person at the keyboard won, if one played and the game was not drawn.
    has_won: Option<bool>,
}

impl ResultCard {
    /// The card for a game that ended in `position`, as the player of `viewer` or else an onlooker reads it.
    pub fn new<G: Playable>(
        ending: Ending,
        position: &G,
        names: &[String; 2],
        viewer: Option<Side>,
    ) -> Self {
        let winner = match ending.outcome {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
        };
        let has_won = winner.zip(viewer).map(|(winner, viewer)| winner == viewer);
        let result = match (winner, has_won) {
            (None, _) => "Draw".into(),
            (_, Some(true)) => "You won".into(),
            (_, Some(false)) => "You lost".into(),
            (Some(side), None) => format!("{} won", G::COLOR_NAMES[side.index()]),
        };
        let subject = viewer.or(winner).unwrap_or(Side::First);
        let margin = match (ending.reason.phrase(), position.tally(), winner) {
            (Some(phrase), ..) => phrase.into(),
            (_, Some(tally), _) => {
                format!("{}–{}", tally[subject.index()], tally[(!subject).index()])
            }
            (_, None, Some(_)) => {
                let coins = position.size().cells() - position.empty_cells();
                format!("in {}", count(coins, "move"))
            }
            (_, None, None) => "on a full board".into(),
        };
        Self {
            headline: format!("{result} {margin}"),
            message: winner
                .filter(|_| viewer.is_none())
                .map(|side| format!("{} beat {}", names[side.index()], names[(!side).index()]))
                .unwrap_or_default(),
            buttons: Vec::new(),
            has_won,
        }
    }

    /// The headline on a band of its colour.
    pub fn banner(&self, theme: &Theme) -> Span<'static> {
        let color = match self.has_won {
            Some(true) => theme.good,
            Some(false) => theme.bad,
            None => theme.accent,
        };
        Span::styled(format!("  {}  ", self.headline), theme.selected().bg(color))
    }

    /// The lines that the card needs when it is so wide.
    pub fn height(&self, width: u16) -> u16 {
        let buttons = self.button_areas(Rect::new(0, 0, width, u16::MAX));
        let rows = buttons.first().zip(buttons.last());
        let rows = rows.map_or(0, |(first, last)| last.bottom() - first.y);
        3 + self.message_lines(width).len() as u16 + rows
    }

    /// Draws the card. Any lines to spare go between the words and the buttons.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let inner = widgets::popup("Game over", area, buf, theme);
        let message = self.message_lines(area.width).into_iter().map(Line::from);
        let lines = [Line::from(self.banner(theme))].into_iter().chain(message);
        text::draw_lines(lines.map(Line::centered), inner, buf);
        for (&(key, name), place) in self.buttons.iter().zip(self.button_areas(area)) {
            Line::from(vec![
                key.to_string().fg(theme.accent).bold(),
                format!(" {name}").into(),
            ])
            .render(place, buf);
        }
    }

    /// The key of the button under a click on the card as it is drawn in `area`.
    pub fn button_at(&self, click: Position, area: Rect) -> Option<char> {
        let mut buttons = self.buttons.iter().zip(self.button_areas(area));
        buttons.find_map(|(&(key, _), place)| place.contains(click).then_some(key))
    }

    fn message_lines(&self, width: u16) -> Vec<String> {
        text::wrap(&self.message, width.saturating_sub(4).into())
    }

    /// Where each button lies: in centred rows at the foot of the card, but never over the headline.
    fn button_areas(&self, area: Rect) -> Vec<Rect> {
        const GAP: u16 = 2;
        let inner = area.inner(Margin::new(2, 1));
        let span = |row: &[u16]| row.iter().map(|width| width + GAP).sum::<u16>();
        let mut rows: Vec<Vec<u16>> = Vec::new();
        for width in self.buttons.iter().map(|(_, name)| name.len() as u16 + 2) {
            match rows.last_mut() {
                Some(row) if span(row) + width <= inner.width => row.push(width),
                _ => rows.push(vec![width]),
            }
        }
        let top = inner.y + inner.height.saturating_sub(rows.len() as u16).max(1);
        let mut areas = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let mut x = inner.x + (inner.width + GAP).saturating_sub(span(row)) / 2;
            for &width in row {
                areas.push(Rect::new(x, top + index as u16, width, 1).intersection(inner));
                x += width + GAP;
            }
        }
        areas
    }
}
