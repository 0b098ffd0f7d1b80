//! Scores that can be read from across a corridor, and the tally of every lap.

use std::cmp::Ordering;

use ratatui::prelude::*;

use super::stops::Contest;
use crate::{
    text::count,
    tui::{
        Theme,
        widgets::{self, Pixels},
    },
};

/// The digits and a dash, each three pixels by five, with a pixel after each.
const FONT: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### ... ",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... ",
    "#.# .#. ### ### ### ### ### ..# ### ### ### ",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ... ",
    "### ### ### ### ..# ### ### ..# ### ### ... ",
];
const PITCH: usize = 4;
/// The lines that a score takes.
pub const HEIGHT: u16 = 5;

/// How a stop's contests have ended.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    wins: [usize; 2],
    draws: usize,
}

impl Tally {
    /// Counts a contest that ended with these `scores`.
    pub fn add(&mut self, [first, second]: [usize; 2], contest: &Contest) {
        match first.cmp(&second) {
            Ordering::Equal => self.draws += 1,
            order => self.wins[usize::from(order.is_gt() == contest.is_lower_better)] += 1,
        }
    }

    /// `Black 3, White 2, 1 draw`; nothing before the first result.
    pub fn words(self, contest: &Contest) -> Option<String> {
        let wins = (0..2).map(|side| format!("{} {}", contest.sides[side], self.wins[side]));
        let draws = (self.draws > 0).then(|| count(self.draws, "draw"));
        let parts: Vec<_> = wins.chain(draws).collect();
        (self.wins != [0; 2] || self.draws > 0).then(|| parts.join(", "))
    }

    /// The wins of each side.
    pub fn wins(self) -> [usize; 2] {
        self.wins
    }
}

/// The columns that [`draw`] would like.
pub fn width(scores: [usize; 2], contest: &Contest) -> u16 {
    let names = contest.sides.map(str::len).into_iter().max().unwrap_or(0);
    (2 * PITCH * digits(scores).len() + 2 * (names + 3)) as u16
}

fn digits([first, second]: [usize; 2]) -> String {
    format!("{first}-{second}")
}

/// Draws two `scores` large, between the names of their sides, with `unit` below each name.
pub fn draw(
    scores: [usize; 2],
    contest: &Contest,
    unit: &str,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let digits = digits(scores);
    // A pixel is two columns by a line, or in a narrow place one column by half a line.
    let scale = 1 + usize::from(area.width >= width(scores, contest));
    let wide = if theme.has_pixels() { scale } else { 1 };
    let width = (wide * (PITCH * digits.len() - 1)) as u16;
    let [left, middle, right] = Layout::horizontal([
        Constraint::Fill(1),
        Constraint::Length(width),
        Constraint::Fill(1),
    ])
    .spacing(2)
    .areas(area);
    let alignments = [Alignment::Right, Alignment::Left];
    for ((name, place), alignment) in contest.sides.into_iter().zip([left, right]).zip(alignments) {
        let lines = vec![Line::from(name).bold(), Line::from(unit).fg(theme.dim)];
        let place = widgets::centered(place, place.width, 2);
        Text::from(lines).alignment(alignment).render(place, buf);
    }
    let mut pixels = Pixels::covering(middle);
    for (place, digit) in digits.chars().enumerate() {
        let start = PITCH * digit.to_digit(10).unwrap_or(10) as usize;
        for (y, row) in FONT.iter().enumerate() {
            for (x, _) in row[start..start + PITCH].match_indices('#') {
                let x = place * PITCH + x;
                if theme.has_pixels() {
                    let top = 5 * (2 - scale) / 2;
                    pixels.fill(x * scale, top + y * scale, scale, scale, theme.accent);
                } else {
                    let cell = Rect::new(middle.x + x as u16, middle.y + y as u16, 1, 1);
                    "█".fg(theme.accent).render(cell.intersection(middle), buf);
                }
            }
        }
    }
    pixels.draw(middle, buf);
}
