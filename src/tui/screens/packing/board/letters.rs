//! A board in characters, for terminals with few colours or only ASCII.

use ratatui::prelude::*;

use super::{BoardView, Frame, Mark};
use crate::{packing::Cell, tui::Theme};

/// By the sides that are joined: up is 1, left 2, right 4 and down 8.
const JOINTS: [char; 16] = [
    '■', '╹', '╸', '┛', '╺', '┗', '━', '┻', '╻', '┃', '┓', '┫', '┏', '┣', '┳', '╋',
];

/// Draws the cells of a board.
pub fn draw(view: &BoardView, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
    let (area, side) = (frame.inner, frame.cell_side().max(1));
    for at in area.positions() {
        let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
        let Some((row, col)) = frame.cell_of_pixel(x, y) else {
            continue;
        };
        let (x, y, mark) = (x % side, y % side / 2, view.mark(row, col));
        let middle = ((side - 1) / 2, (side - 1) / 4);
        let is_right = usize::from(2 * x >= side);
        let glyph = match (mark, view.tiling.board().at(row, col)) {
            (Mark::Held, _) => ['[', ']'][is_right],
            (Mark::Clash | Mark::Gap, _) => ['>', '<'][is_right],
            (_, Cell::Empty) if (x, y) == middle => '·',
            (_, Cell::Empty) => ' ',
            (_, Cell::Blocked) => theme.glyph("▒", "#").chars().next().unwrap_or('#'),
            (_, Cell::Piece(_)) if view.is_faded => {
                theme.glyph("░", ":").chars().next().unwrap_or(':')
            }
            (Mark::Newest, _) if side < 2 || x == side - 1 && theme.is_ascii() => '*',
            (_, Cell::Piece(piece)) if theme.is_ascii() || side < 2 => {
                // Capitals and small letters stand in for the shades.
                let is_small = view.tiling.shade(row, col).count_ones() % 2 == 1;
                let is_small = is_small != (view.tiling.shade(row, col) > 1 && is_right == 0);
                if is_small {
                    piece.letter().to_ascii_lowercase()
                } else {
                    piece.letter()
                }
            }
            (Mark::Newest, _) if (x, y) == middle => '●',
            _ => spine(view, (row, col), (x, y), middle),
        };
        let style = match view
            .color(row, col, 2, theme)
            .filter(|_| theme.has_color() && !view.is_faded)
        {
            _ if mark == Mark::Clash && theme.has_color() => {
                Style::new().fg(Color::Black).bg(theme.bad)
            }
            _ if matches!(mark, Mark::Held | Mark::Clash) && !theme.has_color() => {
                Style::new().reversed()
            }
            Some(color) => Style::new().fg(Color::Black).bg(color),
            None if mark == Mark::Gap => Style::new().fg(theme.dim),
            None => Style::new().fg(theme.faint),
        };
        buf[at].set_char(glyph).set_style(style);
    }
}

/// Part of a line through the middles of a piece's cells, which shows where the piece ends.
fn spine(
    view: &BoardView,
    (row, col): (usize, usize),
    (x, y): (usize, usize),
    middle: (usize, usize),
) -> char {
    let joined = |down, right| view.tiling.joined(row, col, down, right);
    let way = |at: usize, middle: usize| at.cmp(&middle) as isize;
    match (way(y, middle.1), way(x, middle.0)) {
        (0, 0) => {
            let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().enumerate();
            JOINTS[sides
                .map(|(bit, (down, right))| usize::from(joined(down, right)) << bit)
                .sum::<usize>()]
        }
        (0, right) if joined(0, right) => '━',
        (down, 0) if joined(down, 0) => '┃',
        _ => ' ',
    }
}
