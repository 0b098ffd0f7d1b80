//! Fitting text into cells.

use ratatui::prelude::*;
use textwrap::{Options, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::tui::Theme;

/// `text` cut to `width` cells, ending in `…` if anything is missing.
pub fn fit(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let (head, _) = split_at_width(text, width.saturating_sub(1));
    if width == 0 {
        String::new()
    } else {
        format!("{head}…")
    }
}

/// Those parts of `text`, between its middle dots, that fit whole in `width` cells. The later ones are preferred.
pub fn fit_parts(text: &str, width: usize) -> String {
    text.rsplit(" · ").fold(String::new(), |kept, part| {
        let longer = match kept.is_empty() {
            true => part.into(),
            false => format!("{part} · {kept}"),
        };
        if longer.width() <= width {
            longer
        } else {
            kept
        }
    })
}

/// `text` cut or filled to `width` cells.
pub fn padded(text: &str, width: usize) -> String {
    let text = fit(text, width);
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The end of `text` in `width` cells, after `…` if anything is missing. It suits a path.
pub fn fit_end(text: &str, width: usize) -> String {
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    reversed(&fit(&reversed(text), width))
}

fn split_at_width(text: &str, width: usize) -> (&str, &str) {
    let mut used = 0;
    let cut = text.find(|c: char| {
        used += c.width().unwrap_or(0);
        used > width
    });
    text.split_at(cut.unwrap_or(text.len()))
}

/// `text` broken between words into lines of at most `width` cells.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    // A line must have room for one wide character. Flags and file names stay whole at their hyphens.
    let options = Options::new(width.max(2)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&words.join(" "), options)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

/// Draws `lines` from the top of `area`, as many as fit.
pub fn draw_lines<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buf: &mut Buffer) {
    for (line, row) in lines.into_iter().zip(area.rows()) {
        line.render(row, buf);
    }
}

/// Draws `text` wrapped to the width of `area`.
pub fn draw_wrapped(text: &str, style: impl Into<Style>, area: Rect, buf: &mut Buffer) {
    let style = style.into();
    draw_lines(
        wrap(text, area.width.into())
            .into_iter()
            .map(|line| Line::styled(line, style)),
        area,
        buf,
    );
}

/// A line of `width` cells with a dim label at the left and a value at the right.
pub fn labelled<'a>(
    label: &str,
    value: impl Into<Span<'a>>,
    width: u16,
    theme: &Theme,
) -> Line<'a> {
    let value = value.into();
    let room = usize::from(width).saturating_sub(value.width());
    let label = fit(label, room.saturating_sub(1));
    let gap = " ".repeat(room - label.width());
    Line::from(vec![(label + &gap).fg(theme.dim), value])
}

/// A large count in at most five cells: `812`, `4.2k`, `31M`.
pub fn short_count(count: u64) -> String {
    let mut value = count as f64;
    for unit in ["", "k", "M", "G", "T", "P"] {
        if value < 999.5 {
            return format!(
                "{value:.*}{unit}",
                usize::from(!unit.is_empty() && value < 9.95)
            );
        }
        value /= 1000.0;
    }
    format!("{value:.0}E")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_within_its_width() {
        assert_eq!(
            wrap("a long 棋棋棋 line", 4),
            ["a", "long", "棋棋", "棋", "line"]
        );
        assert_eq!(
            [fit("棋棋棋", 4), fit("four", 4), fit("four", 0)],
            ["棋…", "four", ""]
        );
        assert_eq!(
            [20, 14, 5].map(|width| fit_parts("seed 12 · paused", width)),
            ["seed 12 · paused", "paused", ""]
        );
        assert_eq!(
            [812, 4_240, 999_600, 31_000_000].map(short_count),
            ["812", "4.2k", "1.0M", "31M"]
        );
    }
}
