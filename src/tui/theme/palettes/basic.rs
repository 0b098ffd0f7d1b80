//! The themes in the terminal's own 16 colours.

use ratatui::style::Color;

use super::Palette;

/// Dark, light, warm and colour-blind.
pub static THEMES: [Palette; 4] = [DARK, LIGHT, WARM, COLOURBLIND];

/// The terminal's own background and text stay. There is no orange, so L is white.
const DARK: Palette = Palette {
    background: Color::Reset,
    surface: Color::Reset,
    text: Color::Reset,
    dim: Color::Reset,
    faint: Color::DarkGray,
    accent: Color::Cyan,
    on_accent: Color::Black,
    good: Color::LightGreen,
    caution: Color::LightYellow,
    bad: Color::LightRed,
    curves: [
        Color::Cyan,
        Color::Yellow,
        Color::LightBlue,
        Color::Magenta,
        Color::LightRed,
        Color::Green,
    ],
    pieces: [
        Color::Cyan,
        Color::LightBlue,
        Color::Gray,
        Color::Yellow,
        Color::Green,
        Color::Magenta,
        Color::Red,
    ],
    felt: Color::Green,
    dark_felt: Color::Green,
    legal: Color::LightYellow,
    felt_line: Color::Black,
    disks: [Color::Black, Color::White],
    faded_disks: [Color::DarkGray, Color::Gray],
    rack: Color::Blue,
    hole: Color::Black,
    coins: [Color::LightRed, Color::LightYellow],
    faded_coins: [Color::Red, Color::Yellow],
    pointer: Color::Magenta,
    cursor: Color::Yellow,
    newest: Color::LightRed,
};

const LIGHT: Palette = Palette {
    background: Color::White,
    surface: Color::White,
    text: Color::Black,
    dim: Color::DarkGray,
    faint: Color::DarkGray,
    accent: Color::Blue,
    on_accent: Color::White,
    good: Color::Green,
    caution: Color::Magenta,
    bad: Color::Red,
    curves: [
        Color::Blue,
        Color::Red,
        Color::Cyan,
        Color::Magenta,
        Color::Black,
        Color::Green,
    ],
    pieces: [
        Color::Cyan,
        Color::Blue,
        Color::DarkGray,
        Color::Yellow,
        Color::Green,
        Color::Magenta,
        Color::Red,
    ],
    hole: Color::White,
    ..DARK
};

const WARM: Palette = Palette {
    accent: Color::Yellow,
    curves: [
        Color::Yellow,
        Color::Cyan,
        Color::Magenta,
        Color::LightRed,
        Color::LightBlue,
        Color::Green,
    ],
    felt: Color::Yellow,
    dark_felt: Color::Yellow,
    legal: Color::Blue,
    cursor: Color::Cyan,
    ..DARK
};

const COLOURBLIND: Palette = Palette {
    good: Color::LightCyan,
    caution: Color::Gray,
    bad: Color::Yellow,
    curves: [
        Color::LightBlue,
        Color::Yellow,
        Color::Reset,
        Color::Magenta,
        Color::Cyan,
        Color::LightYellow,
    ],
    felt: Color::Cyan,
    dark_felt: Color::Cyan,
    legal: Color::Blue,
    newest: Color::LightBlue,
    ..DARK
};
