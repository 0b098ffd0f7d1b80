//! The themes' colours. Each theme has its own for each depth, since rounding turns green to teal.

mod basic;
mod indexed;
mod true_color;

use ratatui::style::Color;

use crate::tui::{ColorDepth, ThemeName};
#[cfg(test)]
pub use indexed::xterm;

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
    /// The curves of a chart. Green comes last, since elsewhere it means good.
    pub curves: [Color; 6],
    /// The tetrominoes I, J, L, O, S, T and Z.
    pub pieces: [Color; 7],
    /// A Reversi square.
    pub felt: Color,
    /// Every other Reversi square; the same as `felt` where there is no second green.
    pub dark_felt: Color,
    /// The dot on a square that may be played.
    pub legal: Color,
    /// The lines between Reversi squares.
    pub felt_line: Color,
    /// The black and the white disk.
    pub disks: [Color; 2],
    /// Those disks when they matter less, or would be reversed.
    pub faded_disks: [Color; 2],
    /// The Connect Four rack.
    pub rack: Color,
    /// An empty hole of the rack.
    pub hole: Color,
    /// The red coin and the yellow.
    pub coins: [Color; 2],
    /// Those coins when they matter less.
    pub faded_coins: [Color; 2],
    /// A hint, or a cell that is pointed out.
    pub pointer: Color,
    /// The cursor on a board.
    pub cursor: Color,
    /// The mark on the newest disk.
    pub newest: Color,
}

/// The palette of a theme on a terminal with `colors`.
pub fn choose(theme: ThemeName, colors: ColorDepth) -> &'static Palette {
    let [dark, light, warm, colourblind] = match colors {
        ColorDepth::True => &true_color::THEMES,
        ColorDepth::Indexed => &indexed::THEMES,
        ColorDepth::Basic => &basic::THEMES,
        ColorDepth::None => return &basic::THEMES[0],
    };
    match theme {
        ThemeName::Dark => dark,
        ThemeName::Light => light,
        ThemeName::Warm => warm,
        ThemeName::Colourblind => colourblind,
    }
}
