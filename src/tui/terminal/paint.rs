//! The fewest bytes that turn one frame into the next.
//!
//! ratatui's backend resends both colours when either changes, spells the 16 colours as 256, and under
//! `NO_COLOR` resets other attributes, so we write the codes ourselves.

use std::fmt::Write;

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

use crate::tui::theme::BASIC_COLORS;

const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

/// The colours and attributes in force.
#[derive(Clone, Copy, Default)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

/// What to send to a terminal that holds `shown`, or anything at all, for it to show `frame`.
pub fn difference(shown: Option<&Buffer>, frame: &Buffer) -> String {
    let shown = shown.filter(|shown| shown.area == frame.area);
    let mut out = String::new();
    let mut pen = Pen::default();
    for y in 0..frame.area.height {
        let (mut x, mut cursor) = (0, None);
        // Writing over half of a wide character wipes its other half.
        let mut is_wiped = false;
        while x < frame.area.width {
            let (cell, old) = (&frame[(x, y)], shown.map(|shown| &shown[(x, y)]));
            let width = cell.symbol().width().max(1) as u16;
            if is_wiped || !old.is_some_and(|old| look_alike(old, cell)) {
                let _ = match cursor {
                    Some(column) if column == x => Ok(()),
                    Some(column) => write!(out, "\x1b[{}C", x - column),
                    None => write!(out, "\x1b[{};{}H", y + 1, x + 1),
                };
                pen.write(cell, &mut out);
                cursor = Some(x + width);
                is_wiped = shown.is_some_and(|shown| {
                    (x..x + width).any(|x| {
                        shown
                            .cell((x, y))
                            .is_some_and(|old| old.symbol().width() > 1)
                    })
                });
            }
            x += width;
        }
    }
    if !out.is_empty() {
        out += "\x1b[m";
    }
    out
}

/// Whether only the background of a cell shows.
fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " "
        && !cell
            .modifier
            .intersects(Modifier::REVERSED | Modifier::UNDERLINED | Modifier::CROSSED_OUT)
}

fn look_alike(one: &Cell, other: &Cell) -> bool {
    one == other || (is_blank(one) && is_blank(other) && one.bg == other.bg)
}

impl Pen {
    /// The cheapest pen that shows `cell`, after this one.
    fn for_cell(self, cell: &Cell) -> Self {
        let mut plain = Self {
            fg: cell.fg,
            bg: cell.bg,
            modifier: cell.modifier,
        };
        let mut unseen = cell.fg;
        if is_blank(cell) {
            plain.fg = self.fg;
            plain.modifier = self.modifier & (Modifier::BOLD | Modifier::DIM | Modifier::ITALIC);
            unseen = self.bg;
        }
        // Round pieces trade their two colours from cell to cell, which reverse video does in a few bytes.
        let traded = Self {
            fg: cell.bg,
            bg: unseen,
            modifier: Modifier::REVERSED,
        };
        // The terminal's own colours may look different as a background.
        let is_fixed = |color| matches!(color, Color::Rgb(..) | Color::Indexed(_));
        let can_trade = cell.modifier.is_empty() && is_fixed(traded.fg) && is_fixed(traded.bg);
        let cost = |pen: Self| {
            4 * (u8::from(pen.fg != self.fg) + u8::from(pen.bg != self.bg))
                + u8::from(pen.modifier != self.modifier)
        };
        if can_trade && cost(traded) < cost(plain) {
            traded
        } else {
            plain
        }
    }

    fn write(&mut self, cell: &Cell, out: &mut String) {
        let Self { fg, bg, modifier } = self.for_cell(cell);
        let mut codes = Vec::new();
        if self.modifier - modifier == Modifier::REVERSED {
            codes.push("27".into());
        } else if !modifier.contains(self.modifier) {
            codes.push("0".into());
            *self = Self::default();
        }
        let added = ATTRIBUTES
            .iter()
            .filter(|&&(attribute, _)| (modifier - self.modifier).contains(attribute));
        codes.extend(added.map(|(_, code)| code.to_string()));
        codes.extend((fg != self.fg).then(|| color_code(fg, 30)));
        codes.extend((bg != self.bg).then(|| color_code(bg, 40)));
        if !codes.is_empty() {
            let _ = write!(out, "\x1b[{}m", codes.join(";"));
        }
        *self = Self { fg, bg, modifier };
        out.push_str(cell.symbol());
    }
}

/// `base` is 30 for the foreground and 40 for the background.
fn color_code(color: Color, base: usize) -> String {
    match (color, BASIC_COLORS.iter().position(|&basic| basic == color)) {
        (Color::Rgb(r, g, b), _) => format!("{};2;{r};{g};{b}", base + 8),
        (Color::Indexed(index), _) => format!("{};5;{index}", base + 8),
        (_, Some(index)) => (base + index % 8 + index / 8 * 60).to_string(),
        (_, None) => (base + 9).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::{layout::Rect, style::Style};

    use super::*;

    fn frame(marks: &[(u16, u16, usize, u8, u8, bool)]) -> Buffer {
        let mut frame = Buffer::empty(Rect::new(0, 0, 8, 2));
        for &(x, y, symbol, fg, bg, is_reversed) in marks {
            let style = Style::new().fg(Color::Indexed(fg)).bg(Color::Indexed(bg));
            frame.set_string(
                x,
                y,
                ["a", " ", "▀", "棋"][symbol],
                if is_reversed { style.reversed() } else { style },
            );
        }
        frame
    }

    /// What each cell looks like: its character, the colour of that, and the colour behind it.
    fn seen(terminal: &vt100::Parser) -> Vec<String> {
        let cells = (0..2).flat_map(|y| (0..8).map(move |x| terminal.screen().cell(y, x).unwrap()));
        let look = |cell: &vt100::Cell| {
            let mut colors = [cell.fgcolor(), cell.bgcolor()];
            colors.rotate_left(cell.inverse().into());
            match cell.contents() {
                _ if cell.is_wide_continuation() => String::new(),
                " " | "" => format!("{:?}", colors[1]),
                text => format!("{text}{colors:?}"),
            }
        };
        cells.map(look).collect()
    }

    #[test]
    fn colours_that_trade_places_are_not_sent_again() {
        let frame = frame(&[
            (0, 0, 2, 20, 21, false),
            (1, 0, 2, 21, 20, false),
            (2, 0, 1, 22, 21, false),
        ]);
        assert!(difference(None, &frame).contains("▀\x1b[7m▀\x1b[27m "));
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(500))]

        #[test]
        fn a_difference_leaves_what_a_whole_repaint_would(
            [before, after] in proptest::array::uniform2(proptest::collection::vec((0..8u16, 0..2u16, 0..4usize, 20..23u8, 20..23u8, any::<bool>()), 0..12))
        ) {
            let (before, after) = (frame(&before), frame(&after));
            let [mut patched, mut repainted] = [(); 2].map(|()| vt100::Parser::new(2.try_into().unwrap(), 8.try_into().unwrap(), 0));
            patched.process((difference(None, &before) + &difference(Some(&before), &after)).as_bytes());
            repainted.process(difference(None, &after).as_bytes());
            prop_assert_eq!(seen(&patched), seen(&repainted));
            prop_assert_eq!(difference(Some(&after), &after), "");
        }
    }
}
