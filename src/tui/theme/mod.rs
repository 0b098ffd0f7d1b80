//! Every colour, by role, and the fitting of a drawn frame to what the terminal can show.

mod ascii;
mod console;
mod palettes;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use anstyle::RgbColor;
use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};

use super::{ColorDepth, Glyphs, ThemeName, look::Look};
use palettes::Palette;

/// The terminal's own colours, in the order of their codes.
pub const BASIC_COLORS: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

/// The colours in force, which it dereferences to, and the terminal's limits.
///
/// Screens draw in any colour and character. [`Theme::fit`] then finds the nearest that the terminal
/// has, so a widget needs its own plain form only where that would not be good enough.
#[derive(Clone, Debug)]
pub struct Theme {
    palette: &'static Palette,
    name: ThemeName,
    colors: ColorDepth,
    glyphs: Glyphs,
}

impl Deref for Theme {
    type Target = Palette;

    fn deref(&self) -> &Palette {
        self.palette
    }
}

impl Theme {
    pub(super) fn new(look: Look) -> Self {
        Self {
            palette: palettes::choose(look.theme, look.colors),
            name: look.theme,
            colors: look.colors,
            glyphs: look.glyphs,
        }
    }

    /// The theme that `options` ask for, in true colour and Unicode unless they say otherwise.
    #[cfg(test)]
    pub fn for_test(options: &super::Options) -> Self {
        let detected = super::look::Detected {
            colors: ColorDepth::True,
            glyphs: Glyphs::Unicode,
        };
        Self::new(Look::resolve(options, &Default::default(), detected))
    }

    /// Whether the background is light.
    pub fn is_light(&self) -> bool {
        self.name == ThemeName::Light
    }

    /// The theme for what lies on the felt, which is dark in the light theme too.
    pub fn on_felt(&self) -> Self {
        let palette = match self.name {
            ThemeName::Light => palettes::choose(ThemeName::Dark, self.colors),
            _ => self.palette,
        };
        Self { palette, ..*self }
    }

    /// Whether coins bear an X or an O, for those who cannot tell their colours apart.
    pub fn letters_coins(&self) -> bool {
        self.name == ThemeName::Colourblind
    }

    /// Whether half blocks are the only blocks, as on the Linux console.
    pub fn has_only_halves(&self) -> bool {
        self.glyphs == Glyphs::Halves
    }

    /// How many colours there are.
    pub fn depth(&self) -> ColorDepth {
        self.colors
    }

    /// Whether there is any colour.
    pub fn has_color(&self) -> bool {
        self.colors != ColorDepth::None
    }

    /// Whether only ASCII can be shown.
    pub fn is_ascii(&self) -> bool {
        self.glyphs == Glyphs::Ascii
    }

    /// Whether pictures can be made of coloured blocks.
    pub fn has_pixels(&self) -> bool {
        self.has_color() && !self.is_ascii()
    }

    /// The first text, or the second where only ASCII can be shown.
    pub fn glyph<'a>(&self, unicode: &'a str, ascii: &'a str) -> &'a str {
        if self.is_ascii() { ascii } else { unicode }
    }

    /// The style of the chosen row of a list, or the chosen tab.
    pub fn selected(&self) -> Style {
        if self.has_color() {
            Style::new().fg(self.on_accent).bg(self.accent).bold()
        } else {
            Style::new().reversed().bold()
        }
    }

    /// The colour a `share` of the way from one to another; with 16 colours, the nearer of the two.
    pub fn blend(&self, from: Color, to: Color, share: f32) -> Color {
        let share = share.clamp(0.0, 1.0);
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8
        };
        match (from, to) {
            (Color::Rgb(r, g, b), Color::Rgb(to_r, to_g, to_b)) => {
                Color::Rgb(mix(r, to_r), mix(g, to_g), mix(b, to_b))
            }
            _ if share > 0.5 => to,
            _ => from,
        }
    }

    /// Replaces each colour and character of a frame with the nearest that the terminal has.
    pub(super) fn fit(&self, frame: &mut Buffer) {
        // Finding a nearest colour is slow, and a frame has few.
        let mut known: Vec<(Color, Color)> = Vec::new();
        let mut nearest = |color: Color| match known.iter().find(|(from, _)| *from == color) {
            Some(&(_, to)) => to,
            None => {
                known.push((color, self.nearest(color)));
                known[known.len() - 1].1
            }
        };
        for cell in &mut frame.content {
            if self.colors != ColorDepth::True {
                (cell.fg, cell.bg) = (nearest(cell.fg), nearest(cell.bg));
            }
            match cell.symbol().chars().next() {
                Some(c) if c.is_control() => cell.set_char('?'),
                Some(c) if self.is_ascii() && !cell.symbol().is_ascii() => {
                    cell.set_char(ascii::nearest(c))
                }
                Some(c) if self.has_only_halves() && !c.is_ascii() => match console::nearest(c) {
                    Some(nearest) => cell.set_char(nearest),
                    None => cell,
                },
                _ => cell,
            };
        }
    }

    fn nearest(&self, color: Color) -> Color {
        match (self.colors, color) {
            (ColorDepth::None, _) => Color::Reset,
            (ColorDepth::Indexed, Color::Rgb(r, g, b)) => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).0)
            }
            (ColorDepth::Basic, Color::Rgb(r, g, b)) => {
                let basic =
                    anstyle_lossy::rgb_to_ansi(RgbColor(r, g, b), anstyle_lossy::palette::VGA);
                BASIC_COLORS[usize::from(anstyle::Ansi256Color::from_ansi(basic).0)]
            }
            _ => color,
        }
    }
}
