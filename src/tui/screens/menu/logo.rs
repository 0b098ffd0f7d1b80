//! The program's name in large letters.

use ratatui::prelude::*;

use crate::tui::{
    Theme,
    widgets::{self, Pixels},
};

/// The program's name, five pixels high.
const LOGO: [&str; 5] = [
    "##. #.. #.# .## ##. .#. #.# #..# ##.",
    "#.# #.. #.# #.. #.# #.# #.# ##.# #.#",
    "##. #.. .#. #.# ##. #.# #.# #.## #.#",
    "#.. #.. .#. #.# #.# #.# #.# #..# #.#",
    "#.. ### .#. .## #.# .#. ### #..# ##.",
];
/// The columns that the name takes at its smallest.
pub const WIDTH: u16 = LOGO[0].len() as u16;

/// Draws the name, as large as fits, above the motto.
pub fn draw(area: Rect, buf: &mut Buffer, theme: &Theme) {
    let [letters, motto] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    Line::from("play · watch · compete")
        .fg(theme.dim)
        .centered()
        .render(motto, buf);
    if !theme.has_pixels() || area.width < WIDTH {
        return Line::from("P L Y G R O U N D")
            .fg(theme.accent)
            .bold()
            .centered()
            .render(widgets::centered(letters, letters.width, 1), buf);
    }
    let scale = usize::from(area.width / WIDTH);
    let letters = widgets::centered(letters, WIDTH * scale as u16, letters.height);
    let mut pixels = Pixels::covering(letters);
    for (y, row) in LOGO.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let color = theme.blend(theme.curves[0], theme.curves[3], (x / 4) as f32 / 8.0);
            pixels.fill(x * scale, y * scale, scale, scale, color);
        }
    }
    pixels.draw(letters, buf);
}
