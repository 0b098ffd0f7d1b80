//! The panels beside the heat map: the piece's matrix, what decided, and what the numbers mean.

use ratatui::prelude::*;

use super::{
    super::{
        parts::{self, take_rows, take_text},
        room::Room,
    },
    Choice,
    map::{self, LIT_SIGN},
};
use crate::{
    packing::pose::Pose,
    text::{count, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

impl Choice {
    pub(super) fn draw_panels(&self, mut room: Room, buf: &mut Buffer, theme: &Theme) {
        let (stack, is_tiled) = (&mut room.main, !room.extra.is_empty());
        let reasons = 2
            + self.explanation.steps.len() as u16
            + parts::text_height(&self.explanation.verdict, *stack);
        let key = if is_tiled {
            0
        } else {
            let sentences = [&self.definition(), self.map_note(room.frame.cell_side())];
            3 + sentences
                .map(|words| parts::text_height(words, *stack))
                .iter()
                .sum::<u16>()
        };
        // The matrix takes what the words leave, and gives way to them where rows are scarce.
        let least = parts::piece_height(*stack, 1);
        let matrix = match stack.height.saturating_sub(reasons + key) {
            spare if spare >= least => spare,
            _ if stack.height >= least + reasons + key.min(5) => least,
            _ => 0,
        };
        self.draw_turns(take_rows(stack, matrix), buf, theme);
        self.draw_reasons(take_rows(stack, reasons), buf, theme);
        let side = room.frame.cell_side();
        self.draw_key(side, *room.last(), buf, theme);
    }

    /// Draws the piece's matrix beside a list of its turns or, in a tall panel, the matrix for each.
    fn draw_turns(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let title = format!("Piece {}: {}", self.number, self.spot.piece());
        if area.height < 24 || area.width < 44 {
            let (picture, words) = parts::piece_panel(&title, area, buf, theme);
            self.draw_close_up(self.turns, picture, buf, theme);
            let lines = (0..4).map(|turns| self.turn_line(turns, words.width, theme));
            return text::draw_lines(lines, words, buf);
        }
        let inner = parts::panel(&title, area, buf, theme);
        let (width, height) = (inner.width / 2, inner.height / 2);
        let scale = ((width - 1) / parts::PIECE_WIDTH).min((height - 2) / 4);
        for turns in 0..4 {
            let quarter = Rect::new(
                inner.x + turns % 2 * width,
                inner.y + turns / 2 * height,
                width - 1,
                height,
            );
            let mut rows = widgets::centered(quarter, quarter.width, 4 * scale + 2);
            let line = self.turn_line(turns.into(), rows.width, theme);
            text::draw_lines([line], take_rows(&mut rows, 2), buf);
            let picture = widgets::centered(rows, scale * parts::PIECE_WIDTH, rows.height);
            self.draw_close_up(turns.into(), picture, buf, theme);
        }
    }

    fn draw_close_up(&self, turns: usize, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let Some(spot) = self.place_for(turns) else {
            return parts::draw_piece(Pose::new(self.spot.piece(), turns), true, area, buf, theme);
        };
        parts::draw_piece(spot.pose, false, area, buf, theme);
        for (cell, scores) in self.spaces(spot) {
            let place = parts::matrix_cell(spot.pose, cell, area);
            let sign = match scores {
                true if place.width > 2 => "+1",
                true => LIT_SIGN,
                false => "·",
            };
            map::fill(place, sign, map::space_style(scores, theme), buf);
        }
    }

    fn turn_line(&self, turns: usize, width: u16, theme: &Theme) -> Line<'static> {
        let best = match self.best_place(turns) {
            Some((_, score)) if width < 23 => self.written(score, 4),
            Some((_, score)) => format!("at best {}", self.written(score, 4)),
            None => "no room".into(),
        };
        let tick = if turns == self.spot.pose.outline().turns {
            "✓"
        } else {
            " "
        };
        let room = usize::from(width).saturating_sub(11);
        let line = Line::from(format!(" {:<8}{tick}{best:>room$} ", count(turns, "turn")));
        if turns == self.turns {
            line.style(theme.selected())
        } else {
            line.fg(theme.dim)
        }
    }

    fn draw_reasons(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (row, col, name) = (self.spot.row + 1, self.spot.col + 1, self.rule.name());
        let title = match (area.width >= 42, self.was_played) {
            (true, true) => format!("Why {name} chose row {row}, column {col}"),
            (true, false) => format!("{name} would choose row {row}, column {col}"),
            (false, _) => format!("Why row {row}, col {col}"),
        };
        let mut inner = parts::panel(&title, area, buf, theme);
        for (step, left) in &self.explanation.steps {
            let places = match *left {
                left if inner.width < 30 => grouped(left as u64),
                1 => "1 place ".into(),
                left => count(left, "place"),
            };
            text::draw_lines(
                [text::labelled(step, places, inner.width, theme)],
                take_rows(&mut inner, 1),
                buf,
            );
        }
        text::draw_wrapped(&self.explanation.verdict, Style::new().bold(), inner, buf);
    }

    fn definition(&self) -> String {
        let rule =
            "The fill score counts the spaces in the piece's matrix that lie over filled cells";
        match self
            .place_for(self.turns)
            .map(|spot| self.before.board().fill_score(spot))
        {
            Some(0) => format!("{rule}: here 0."),
            Some(score) => format!("{rule}: here {score} ({LIT_SIGN})."),
            None => format!("{rule}."),
        }
    }

    fn map_note(&self, cell_side: usize) -> &'static str {
        match (self.explanation.lower_is_better, cell_side) {
            (false, _) => {
                "Each number is the fill score with the matrix's upper left corner there."
            }
            (true, 4..) => {
                "Each number is the extra gaps that best expects with the matrix's upper left corner there."
            }
            (true, _) => {
                "Each number is the extra gaps that best expects, in tenths, with the matrix's upper left corner there; + is a whole gap or more."
            }
        }
    }

    fn draw_key(&self, cell_side: usize, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut inner = parts::panel("The numbers", area, buf, theme);
        take_text(&self.definition(), theme.text, &mut inner, buf);
        let swatches = self.samples().map(|score| {
            Span::styled(
                format!(" {} ", self.written(score, cell_side as u16)),
                self.heat(score, theme),
            )
        });
        // Half a sentence would only puzzle, so a few words stand in for a note that does not fit.
        let note = self.map_note(cell_side);
        let has_note = parts::text_height(note, area) < inner.height;
        let name = match (self.explanation.lower_is_better, cell_side) {
            _ if has_note => "",
            (false, _) => "Fill score: ",
            (true, 4..) => "Extra gaps: ",
            (true, _) => "Tenths of a gap: ",
        };
        let spans = [name.into(), "worse ".fg(theme.dim)]
            .into_iter()
            .chain(swatches)
            .chain([" better".fg(theme.dim)]);
        text::draw_lines([Line::from_iter(spans)], take_rows(&mut inner, 1), buf);
        if has_note {
            text::draw_wrapped(note, theme.dim, inner, buf);
        }
    }
}
