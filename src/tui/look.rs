//! How the program looks: from flags, then settings, then what the terminal says of itself.

use clap::ValueEnum;

use crate::store::Settings;

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ColorDepth {
    /// Any colour
    True,
    /// The 256 of xterm
    #[value(name = "256")]
    Indexed,
    /// The terminal's own 16
    #[value(name = "16")]
    Basic,
    /// No colour
    None,
}

/// Which characters the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Glyphs {
    /// Blocks, lines and dots
    Unicode,
    /// As unicode, with half blocks alone: for the Linux console
    Halves,
    /// Plain ASCII
    Ascii,
}

/// A set of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ThemeName {
    /// Light on deep blue
    Dark,
    /// Dark on white, for bright rooms and projectors
    Light,
    /// Wood and amber
    Warm,
    /// Blue and orange, safe for colour-blind eyes
    #[value(alias = "colorblind")]
    Colourblind,
}

/// How much moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Motion {
    /// Disks flip and coins fall
    Full,
    /// Moves appear at once
    Less,
}

/// On or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    /// On
    On,
    /// Off
    Off,
}

/// What the command line says about the screen. Each overrules the setting of the same name.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Screen options")]
#[group(id = "screen")]
pub struct Options {
    /// The colours that the terminal shows [default: detected]
    #[arg(long, global = true, hide_short_help = true, value_name = "DEPTH")]
    pub colors: Option<ColorDepth>,
    /// The characters that the terminal shows [default: detected]
    #[arg(long, global = true, hide_short_help = true, value_name = "SET")]
    pub glyphs: Option<Glyphs>,
    /// The set of colours
    #[arg(long, global = true, hide_short_help = true, value_name = "NAME")]
    pub theme: Option<ThemeName>,
    /// How much moves
    #[arg(long, global = true, hide_short_help = true)]
    pub motion: Option<Motion>,
    /// Whether clicks reach the program
    #[arg(
        long,
        global = true,
        hide_short_help = true,
        hide_possible_values = true,
        value_name = "on|off"
    )]
    pub mouse: Option<Switch>,
    /// For visitors: no screen starts a program or opens or writes a file, and nothing is saved
    #[arg(long, global = true, hide_short_help = true)]
    pub guest: bool,
    /// The folder of the club to serve, join or list [default: beside the saved games]
    #[arg(long, global = true, hide_short_help = true, value_name = "DIR")]
    pub club: Option<std::path::PathBuf>,
}

/// What the environment says that the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected {
    /// Its colours.
    pub colors: ColorDepth,
    /// Its characters.
    pub glyphs: Glyphs,
}

impl Detected {
    /// Reads the usual variables through `variable`.
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name| lowercase(&variable, name);
        let term = variable("TERM").unwrap_or_default();
        let term_has = |words: &[&str]| words.iter().any(|word| term.contains(word));
        let colors = if variable("NO_COLOR").is_some()
            || term.starts_with("vt") && !term.starts_with("vte")
        {
            ColorDepth::None
        } else if matches!(
            variable("COLORTERM").as_deref(),
            Some("truecolor" | "24bit")
        ) || term_has(&["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"])
            || cfg!(windows)
        {
            // GNU screen passes its outer terminal's variables on, but garbles true colour.
            if variable("STY").is_some() {
                ColorDepth::Indexed
            } else {
                ColorDepth::True
            }
        } else if term_has(&["256"]) {
            ColorDepth::Indexed
        } else {
            ColorDepth::Basic
        };
        let locale = LOCALES.into_iter().find_map(variable).unwrap_or_default();
        let is_utf8 = locale.contains("utf-8") || locale.contains("utf8") || cfg!(windows);
        Self {
            colors,
            glyphs: if is_utf8 {
                unicode_for(&term)
            } else {
                Glyphs::Ascii
            },
        }
    }
}

/// The variables that name the locale's encoding, the strongest first.
const LOCALES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

/// A variable in lower case, unless it is empty.
fn lowercase(variable: impl Fn(&str) -> Option<String>, name: &str) -> Option<String> {
    variable(name)
        .filter(|value| !value.is_empty())
        .map(|value| value.to_lowercase())
}

fn unicode_for(term: &str) -> Glyphs {
    if term.starts_with("linux") {
        Glyphs::Halves
    } else {
        Glyphs::Unicode
    }
}

/// If no locale is set, so that the terminal must be asked: its characters, should it take UTF-8.
pub fn glyphs_to_ask_for(variable: impl Fn(&str) -> Option<String>) -> Option<Glyphs> {
    let is_unset = LOCALES
        .iter()
        .all(|name| lowercase(&variable, name).is_none());
    is_unset.then(|| unicode_for(&lowercase(&variable, "TERM").unwrap_or_default()))
}

/// The look in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The terminal's colours.
    pub colors: ColorDepth,
    /// The terminal's characters.
    pub glyphs: Glyphs,
    /// The set of colours.
    pub theme: ThemeName,
    /// How much moves.
    pub motion: Motion,
    /// Whether clicks reach the program.
    pub mouse: Switch,
}

impl Look {
    /// Takes each part from the first source that names it.
    pub fn resolve(options: &Options, settings: &Settings, detected: Detected) -> Self {
        fn stored<T: ValueEnum>(settings: &Settings, name: &str) -> Option<T> {
            T::from_str(settings.get(name)?, true).ok()
        }
        Self {
            colors: options
                .colors
                .or(stored(settings, "colors"))
                .unwrap_or(detected.colors),
            glyphs: options
                .glyphs
                .or(stored(settings, "glyphs"))
                .unwrap_or(detected.glyphs),
            theme: options
                .theme
                .or(stored(settings, "theme"))
                .unwrap_or(ThemeName::Dark),
            motion: options
                .motion
                .or(stored(settings, "motion"))
                .unwrap_or(Motion::Full),
            mouse: options
                .mouse
                .or(stored(settings, "mouse"))
                .unwrap_or(Switch::On),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_environment_says_what_the_terminal_shows() {
        for (variables, colors, glyphs) in [
            (
                "TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8",
                ColorDepth::True,
                Glyphs::Unicode,
            ),
            (
                "TERM=tmux-256color NO_COLOR= LC_ALL= LC_CTYPE=C.utf8",
                ColorDepth::Indexed,
                Glyphs::Unicode,
            ),
            (
                "TERM=xterm LC_ALL=C LANG=en_GB.UTF-8",
                ColorDepth::Basic,
                Glyphs::Ascii,
            ),
            (
                "TERM=screen STY=7.pts COLORTERM=truecolor LANG=POSIX",
                ColorDepth::Indexed,
                Glyphs::Ascii,
            ),
            ("TERM=linux LANG=C.UTF-8", ColorDepth::Basic, Glyphs::Halves),
            (
                "TERM=xterm-kitty NO_COLOR=1",
                ColorDepth::None,
                Glyphs::Ascii,
            ),
        ] {
            let variable = |name: &str| {
                variables
                    .split(' ')
                    .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.into()))
            };
            assert_eq!(
                Detected::from_variables(variable),
                Detected { colors, glyphs },
                "{variables}"
            );
        }
    }
}
