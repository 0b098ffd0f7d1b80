//! The columns of a class's grid, each under its function's whole name.

use ratatui::layout::Rect;

use crate::tui::widgets::text;

/// A longer word, which only a student's own method can have, is broken.
const WORD_WIDTH: usize = 10;
const WIDEST: usize = 16;

/// A column that shows.
pub struct Heading {
    /// Which function it is.
    pub index: usize,
    /// The function's name, a word or a few to a line.
    pub lines: Vec<String>,
    x: u16,
    width: u16,
}

impl Heading {
    /// The column's part of `area`.
    pub fn part_of(&self, area: Rect) -> Rect {
        Rect::new(self.x, area.y, self.width, area.height)
    }
}

/// As many columns as fit across `area`, with the `chosen` among them.
pub fn lay_out(functions: &[String], chosen: usize, area: Rect) -> Vec<Heading> {
    let names: Vec<_> = functions.iter().map(|name| words(name)).collect();
    let width = |name: &String| {
        let longest = name.split(' ').map(str::len).max().unwrap_or(0);
        longest.min(WORD_WIDTH) + 1
    };
    let widths: Vec<_> = names.iter().map(width).collect();
    let spare = |first: usize, end: usize| {
        usize::from(area.width).checked_sub(widths.get(first..end)?.iter().sum())
    };
    let first = (0..=chosen).find(|&first| spare(first, chosen + 1).is_some());
    let first = first.unwrap_or(names.len());
    let ends = first + 1..=names.len();
    let fitting = ends.filter_map(|end| Some((end, spare(first, end)? / (end - first))));
    let Some((end, extra)) = fitting.max() else {
        return Vec::new();
    };
    let mut right = area.x;
    let heading = |index: usize| {
        let width = (widths[index] + extra).min(WIDEST) as u16;
        right += width;
        Heading {
            index,
            lines: text::wrap(&names[index], usize::from(width) - 1),
            x: right - width,
            width,
        }
    };
    (first..end).map(heading).collect()
}

/// A name with spaces between its words, as in `try fit` and `is Win X`.
fn words(name: &str) -> String {
    let mut words = String::new();
    for c in name.chars() {
        if c == '_' || c.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.extend((c != '_').then_some(c));
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_function_has_its_whole_name_in_any_window() {
        let functions = ["myLn", "getComputerMove", "find_best_place_for_rotation"];
        for (width, chosen) in (11..60).flat_map(|width| [0, 1, 2].map(|chosen| (width, chosen))) {
            let area = Rect::new(5, 0, width, 1);
            let shown = lay_out(&functions.map(String::from), chosen, area);
            let heading = shown.iter().find(|heading| heading.index == chosen);
            let name = heading.unwrap().lines.concat().replace(' ', "");
            assert_eq!(name, functions[chosen].replace('_', ""));
            assert!(shown.last().unwrap().part_of(area).right() <= area.right());
        }
    }
}
