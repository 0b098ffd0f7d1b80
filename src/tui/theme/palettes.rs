//! The themes' colours. They are chosen to lie near xterm's 256, which is all that SSH often offers.

use ratatui::style::Color;

use crate::tui::{ColorDepth, ThemeName};

/// A colour for each role.
#[derive(Debug)]
pub struct Palette {
    /// Behind everything.
    pub background: Color,
    /// Behind something raised: a pop-up, an empty cell, a gauge's track.
    pub surface: Color,
    /// Ordinary text.
    pub text: Color,
    /// Labels and other text that matters less.
    pub dim: Color,
    /// Borders, grid lines and axes.
    pub faint: Color,
    /// Titles, keys and whatever is chosen.
    pub accent: Color,
    /// Text on `accent`, `good`, `caution` or `bad`.
    pub on_accent: Color,
    /// A win, a success.
    pub good: Color,
    /// A draw, a doubt, a threshold.
    pub caution: Color,
    /// A loss, a fault.
    pub bad: Color,
    /// The curves of a chart.
    pub curves: [Color; 6],
    /// The tetrominoes I, J, L, O, S, T and Z.
    pub pieces: [Color; 7],
    /// A Reversi square.
    pub felt: Color,
    /// The lines between Reversi squares.
    pub felt_line: Color,
    /// The black and the white disk.
    pub disks: [Color; 2],
    /// The Connect Four rack.
    pub rack: Color,
    /// An empty hole of the rack.
    pub hole: Color,
    /// The coins of X and of O.
    pub coins: [Color; 2],
    /// The cursor on a board.
    pub cursor: Color,
    /// The mark on the newest disk.
    pub newest: Color,
}

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

const DARK: Palette = Palette {
    background: rgb(0x11141c),
    surface: rgb(0x222836),
    text: rgb(0xdde2ee),
    dim: rgb(0x8d96ab),
    faint: rgb(0x3d4559),
    accent: rgb(0x62c8ff),
    on_accent: rgb(0x0b0e14),
    good: rgb(0x6fdc8c),
    caution: rgb(0xffd166),
    bad: rgb(0xff6b6b),
    curves: [
        rgb(0x62c8ff),
        rgb(0xffaf5f),
        rgb(0x87d787),
        rgb(0xff87d7),
        rgb(0xaf87ff),
        rgb(0xffe066),
    ],
    pieces: [
        rgb(0x22d3e0),
        rgb(0x3b6ff5),
        rgb(0xff9420),
        rgb(0xf7d51d),
        rgb(0x4fcf4a),
        rgb(0xaf5ff0),
        rgb(0xf0434a),
    ],
    felt: rgb(0x14854f),
    felt_line: rgb(0x0c6639),
    disks: [rgb(0x0c0c0e), rgb(0xf4f2ec)],
    rack: rgb(0x1c58c8),
    hole: rgb(0x11141c),
    coins: [rgb(0xf5483f), rgb(0xffd21f)],
    cursor: rgb(0xffe45c),
    newest: rgb(0xff5f4f),
};

const LIGHT: Palette = Palette {
    background: rgb(0xfafaf7),
    surface: rgb(0xe6e7e6),
    text: rgb(0x1f2430),
    dim: rgb(0x5f6675),
    faint: rgb(0xb8bcc4),
    accent: rgb(0x005fc8),
    on_accent: rgb(0xffffff),
    good: rgb(0x0a7f2e),
    caution: rgb(0xaf6400),
    bad: rgb(0xcf2028),
    curves: [
        rgb(0x005fd7),
        rgb(0xd75f00),
        rgb(0x00872e),
        rgb(0xc8207f),
        rgb(0x6f3fd0),
        rgb(0x877000),
    ],
    pieces: [
        rgb(0x00b4cc),
        rgb(0x2a5fe8),
        rgb(0xff8700),
        rgb(0xe8c400),
        rgb(0x33b532),
        rgb(0x9f4fe0),
        rgb(0xe5303a),
    ],
    hole: rgb(0xfafaf7),
    coins: [rgb(0xf02c28), rgb(0xffcf10)],
    ..DARK
};

const WARM: Palette = Palette {
    background: rgb(0x1b1613),
    surface: rgb(0x30271f),
    text: rgb(0xf0e2c8),
    dim: rgb(0xab9880),
    faint: rgb(0x57483a),
    accent: rgb(0xffaf5f),
    on_accent: rgb(0x1b1613),
    curves: [
        rgb(0xffaf5f),
        rgb(0x7fc8d7),
        rgb(0xafd75f),
        rgb(0xff8787),
        rgb(0xd7afff),
        rgb(0xffe9a0),
    ],
    felt: rgb(0xaf8250),
    felt_line: rgb(0x875a22),
    rack: rgb(0x875a22),
    hole: rgb(0x1b1613),
    coins: [rgb(0xff5f4f), rgb(0xfff0c8)],
    cursor: rgb(0x5fffff),
    ..DARK
};

/// After the colours of Okabe and Ito.
const COLOURBLIND: Palette = Palette {
    good: rgb(0x56b4e9),
    caution: rgb(0xf0e442),
    bad: rgb(0xff8a1f),
    curves: [
        rgb(0x56b4e9),
        rgb(0xe69f00),
        rgb(0xffffff),
        rgb(0xcc79a7),
        rgb(0x009e73),
        rgb(0xf0e442),
    ],
    pieces: [
        rgb(0x8fdcff),
        rgb(0x0072b2),
        rgb(0xe69f00),
        rgb(0xf0e442),
        rgb(0x009e73),
        rgb(0xcc79a7),
        rgb(0xd55e00),
    ],
    felt: rgb(0x3f7faf),
    felt_line: rgb(0x1f5a87),
    rack: rgb(0x4e4e56),
    coins: [rgb(0xe69f00), rgb(0x6fc8ff)],
    newest: rgb(0xe69f00),
    ..DARK
};

/// With 16 colours the terminal's own background and text stay, whether dark or light.
const BASIC: Palette = Palette {
    background: Color::Reset,
    surface: Color::Reset,
    text: Color::Reset,
    dim: Color::Reset,
    faint: Color::DarkGray,
    accent: Color::Cyan,
    on_accent: Color::Black,
    good: Color::Green,
    caution: Color::Yellow,
    bad: Color::LightRed,
    curves: [
        Color::Cyan,
        Color::Yellow,
        Color::Green,
        Color::Magenta,
        Color::LightBlue,
        Color::LightRed,
    ],
    pieces: [
        Color::Cyan,
        Color::Blue,
        Color::Yellow,
        Color::LightYellow,
        Color::Green,
        Color::Magenta,
        Color::Red,
    ],
    felt: Color::Green,
    felt_line: Color::DarkGray,
    disks: [Color::Black, Color::White],
    rack: Color::Blue,
    hole: Color::Black,
    coins: [Color::LightRed, Color::LightYellow],
    cursor: Color::LightYellow,
    newest: Color::LightRed,
};

const BASIC_COLOURBLIND: Palette = Palette {
    good: Color::LightBlue,
    caution: Color::Reset,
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
    coins: [Color::LightCyan, Color::LightYellow],
    newest: Color::LightBlue,
    ..BASIC
};

/// The palette of a theme on a terminal with `colors`.
pub fn choose(theme: ThemeName, colors: ColorDepth) -> &'static Palette {
    match (theme, colors) {
        (ThemeName::Colourblind, ColorDepth::Basic) => &BASIC_COLOURBLIND,
        (_, ColorDepth::Basic | ColorDepth::None) => &BASIC,
        (ThemeName::Dark, _) => &DARK,
        (ThemeName::Light, _) => &LIGHT,
        (ThemeName::Warm, _) => &WARM,
        (ThemeName::Colourblind, _) => &COLOURBLIND,
    }
}
