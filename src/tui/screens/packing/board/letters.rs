//! A board in characters, for terminals with few colours or only ASCII.

use ratatui::prelude::*;

use super::{BoardView, Frame, Mark, tiling::TEXTURES};
use crate::{
    packing::{Cell, Piece},
    tui::Theme,
};

/// What tells small pieces apart where there is no colour.
const TEXTURE_GLYPHS: [char; TEXTURES] = ['█', '▒', '▓', '▚', '░', '▛'];

/// A character of the window, as a part of one of the board's cells.
#[derive(Clone, Copy)]
struct Part {
    row: usize,
    col: usize,
    /// The columns and lines from the cell's upper left.
    x: usize,
    y: usize,
    /// The cell's width in columns, which is twice its height in lines.
    side: usize,
}

impl Part {
    fn is_middle(self) -> bool {
        (self.x, self.y) == ((self.side - 1) / 2, (self.side - 1) / 4)
    }

    fn is_at_right(self) -> bool {
        self.x + 1 == self.side
    }

    fn is_at_bottom(self) -> bool {
        self.y + 1 >= self.side / 2
    }

    /// One of two signs that stand side by side in the middle of the cell, or else a space.
    fn of_pair(self, signs: [char; 2]) -> char {
        let index = self.x.wrapping_sub((self.side - 1) / 2);
        let sign = signs.get(index).filter(|_| self.y == (self.side - 1) / 4);
        sign.copied().unwrap_or(' ')
    }
}

/// Draws the cells of a board.
pub fn draw(view: &BoardView, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
    let (area, side) = (frame.inner, frame.cell_side().max(1));
    for at in area.positions() {
        let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
        if let Some((row, col)) = frame.cell_of_pixel(x, y) {
            let part = Part {
                row,
                col,
                x: x % side,
                y: y % side / 2,
                side,
            };
            let (glyph, style) = character(view, part, theme);
            buf[at].set_char(glyph).set_style(style);
        }
    }
}

fn character(view: &BoardView, part: Part, theme: &Theme) -> (char, Style) {
    let filled = |color: Color| {
        if theme.has_color() {
            Style::new().fg(Color::Black).bg(color)
        } else {
            Style::new().reversed()
        }
    };
    let color_of = |piece: Piece| theme.pieces[piece as usize];
    let (mark, dim) = (view.mark(part.row, part.col), Style::new().fg(theme.dim));
    match (mark, view.tiling.board().at(part.row, part.col)) {
        (Mark::Held, _) => {
            let color = view.held.map_or(theme.text, |held| color_of(held.piece()));
            (part.of_pair(['[', ']']), filled(color))
        }
        (Mark::Clash, _) => (part.of_pair(['>', '<']), filled(theme.bad)),
        (Mark::Gap, _) => (part.of_pair(['>', '<']), dim),
        (_, Cell::Empty) => (if part.is_middle() { '·' } else { ' ' }, dim),
        (_, Cell::Blocked) => (if theme.is_ascii() { '#' } else { '╱' }, theme.faint.into()),
        (_, Cell::Piece(_)) if view.is_faded => {
            (if theme.is_ascii() { ':' } else { '░' }, theme.faint.into())
        }
        (Mark::Landing(stage), Cell::Piece(piece)) => {
            (['░', '▒'][usize::from(stage > 0)], color_of(piece).into())
        }
        (Mark::Newest, Cell::Piece(piece))
            if part.is_middle() && (theme.has_color() || !theme.is_ascii()) =>
        {
            ('•', filled(color_of(piece)))
        }
        (_, Cell::Piece(piece)) if theme.has_color() => {
            (seam(view, part, piece), filled(color_of(piece)))
        }
        (_, Cell::Piece(piece)) if theme.is_ascii() => (letter(view, part, piece), Style::new()),
        (Mark::Newest, _) if part.side <= 2 => (' ', filled(theme.text)),
        _ => (solid(view, part), Style::new()),
    }
}

/// A space, or a line where two pieces of one colour meet.
fn seam(view: &BoardView, part: Part, piece: Piece) -> char {
    let meets_its_like = |down: usize, right: usize| {
        let other = view
            .tiling
            .board()
            .get(part.row + down + 1, part.col + right + 1);
        other == Some(Cell::Piece(piece))
            && !view
                .tiling
                .joined(part.row, part.col, down as isize, right as isize)
    };
    if part.side > 1 && part.is_at_right() && meets_its_like(0, 1) {
        '│'
    } else if part.side > 1 && part.is_at_bottom() && meets_its_like(1, 0) {
        '_'
    } else {
        ' '
    }
}

/// The piece's letter. Capitals and small letters stand in for the shades.
fn letter(view: &BoardView, part: Part, piece: Piece) -> char {
    let shade = view.tiling.shade(part.row, part.col);
    let is_small = (shade.count_ones() % 2 == 1) != (shade > 1 && 2 * part.x < part.side);
    match view.mark(part.row, part.col) {
        Mark::Newest if part.is_at_right() => '*',
        _ if is_small => piece.letter().to_ascii_lowercase(),
        _ => piece.letter(),
    }
}

/// A solid block. A large piece leaves a gap at its right and below it, and a small one has a texture.
fn solid(view: &BoardView, part: Part) -> char {
    let joined = |down, right| view.tiling.joined(part.row, part.col, down, right);
    match (part.is_at_right(), part.is_at_bottom()) {
        _ if part.side <= 2 => TEXTURE_GLYPHS[view.tiling.texture(part.row, part.col)],
        (true, _) if !joined(0, 1) => ' ',
        (_, true) if !joined(1, 0) => '▀',
        (true, true) if !joined(1, 1) => '▀',
        _ => '█',
    }
}
