//! The character of the Linux console's font that stands in for each one that it lacks.

/// The stand-in for `c`, if it needs one.
pub fn nearest(c: char) -> Option<char> {
    Some(match c {
        '▁' => '_',
        '▂'..='▅' | '▖' | '▗' => '▄',
        '▆' | '▇' | '▉' | '▊' | '▙'..='▜' | '▞' | '▟' => '█',
        '▋' | '▍' => '▌',
        '▎' | '▏' | '▕' | '┃' | '╎' | '┆' | '┊' => '│',
        '▔' | '▘' | '▝' => '▀',
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        '━' | '╌' | '┄' => '─',
        '◉' => '■',
        '\u{2801}'..='\u{28ff}' => '·',
        '−' | '–' | '▸' | '◂' | '▴' | '▾' | '✓' | '✗' | '★' | '\u{2800}' => {
            super::ascii::nearest(c)
        }
        _ => return None,
    })
}
