//! The heat map of a piece's places, with one place's matrix outlined.

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType},
};

use super::{
    super::board::{BoardView, Frame},
    Choice,
};
use crate::{
    packing::pose::Spot,
    tui::{Theme, widgets},
};

/// The sign of a space that adds to the fill score.
pub const LIT_SIGN: &str = "●";

impl Choice {
    /// Scores that stand for the three heats, the worst first.
    pub(super) fn samples(&self) -> [f64; 3] {
        if self.explanation.lower_is_better {
            [0.8, 0.3, 0.0]
        } else {
            [0.0, 1.0, 2.0]
        }
    }

    /// A score in fewer than `width` columns, so that it stands apart from its neighbours.
    pub(super) fn written(&self, score: f64, width: u16) -> String {
        match (self.explanation.lower_is_better, width) {
            (false, _) => format!("{score:.0}"),
            (true, 4..) if score < 9.95 => format!("{score:.1}"),
            (true, ..4) if score < 0.95 => format!("{:.0}", 10.0 * score),
            (true, _) => "+".into(),
        }
    }

    /// The style of a place: the better, the brighter.
    pub(super) fn heat(&self, score: f64, theme: &Theme) -> Style {
        let (is_hot, is_warm) = if self.explanation.lower_is_better {
            (score < 0.15, score < 0.55)
        } else {
            (score > 1.5, score > 0.5)
        };
        match (is_hot, is_warm) {
            (true, _) => theme.selected(),
            (_, true) => Style::new().fg(theme.accent).bg(theme.background).bold(),
            _ => Style::new().fg(theme.dim).bg(theme.background),
        }
    }

    pub(super) fn draw_map(&self, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
        let view = BoardView {
            is_faded: true,
            ..BoardView::new(&self.before)
        };
        view.draw(self.rule.name(), frame, buf, theme);
        for (spot, score) in self.places(self.turns) {
            if let Some(area) = frame.area_of(spot.row, spot.col) {
                fill(
                    area,
                    &self.written(score, area.width),
                    self.heat(score, theme),
                    buf,
                );
            }
        }
        if let Some(spot) = self.place_for(self.turns) {
            self.draw_matrix(spot, frame, buf, theme);
        }
    }

    /// Draws the piece on the map, lights the spaces that score, and draws a box through the rim.
    fn draw_matrix(&self, spot: Spot, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
        let outline = spot.pose.outline();
        let area_of = |(row, col): (usize, usize)| frame.area_of(spot.row + row, spot.col + col);
        let piece = if theme.has_color() {
            Style::new()
                .fg(Color::Black)
                .bg(theme.pieces[spot.piece() as usize])
        } else {
            Style::new().reversed()
        };
        let cells = outline.cells.map(|cell| (cell, piece, false));
        let spaces = self
            .spaces(spot)
            .map(|(cell, scores)| (cell, space_style(scores, theme), scores));
        let mut matrix = None::<Rect>;
        let mut lit = Vec::new();
        for (cell, style, scores) in cells.into_iter().chain(spaces) {
            let Some(area) = area_of(cell) else { continue };
            fill(area, "", style, buf);
            matrix = Some(matrix.map_or(area, |matrix| matrix.union(area)));
            // The sign keeps to the inner side of its cell, clear of the box's corners.
            let inwards = |index: usize, length: u16| (length - u16::from(index > 0)) / 2;
            lit.extend(scores.then(|| {
                (
                    area.x + inwards(cell.1, area.width),
                    area.y + inwards(cell.0, area.height),
                )
            }));
        }
        match matrix {
            Some(matrix) if matrix.height > 1 => Block::bordered()
                .border_type(BorderType::Thick)
                .render(matrix, buf),
            Some(matrix) => {
                format!("[{}]", "━".repeat(usize::from(matrix.width) - 2)).render(matrix, buf)
            }
            None => {}
        }
        for at in lit {
            buf[at].set_symbol(LIT_SIGN);
        }
    }
}

/// The style of a space of the matrix, which is lit if it adds to the fill score.
pub fn space_style(scores: bool, theme: &Theme) -> Style {
    if scores {
        theme.selected()
    } else {
        Style::new().fg(theme.text).bg(theme.surface)
    }
}

/// Fills `area` in a style, with `words` in its middle.
pub fn fill(area: Rect, words: &str, style: Style, buf: &mut Buffer) {
    for at in area.positions() {
        buf[at]
            .set_char(' ')
            .set_style(Style::new().remove_modifier(Modifier::all()).patch(style));
    }
    let line = widgets::centered(area, words.chars().count() as u16, 1);
    widgets::text::draw_lines([Line::from(words)], line, buf);
}
