//! Which settings there are, so that what a hand-edited file gets wrong can be named.

use clap::ValueEnum;

use crate::{
    catalog::{GameId, with_game},
    game::{Game, TimeControl},
    players::PlayerSpec,
    store::Settings,
    text::{name_of, quoted},
    tui::look::{ColorDepth, Glyphs, Motion, Switch, ThemeName},
};

/// The settings that only fill in a form, which shows each value and checks it when it is used.
const FORM_SETTINGS: [&str; 18] = [
    "packing.level",
    "packing.mode",
    "packing.play-preview",
    "packing.play-size",
    "packing.preview",
    "packing.size",
    "packing.strategy",
    "tournament.completed",
    "tournament.entries",
    "tournament.file",
    "tournament.game",
    "tournament.games",
    "tournament.mode",
    "tournament.move_ms",
    "tournament.pause_ms",
    "tournament.players",
    "tournament.plies",
    "tournament.sizes",
];

/// Why a line of the file is not used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unclear {
    /// No setting has that name.
    #[error("there is no such setting")]
    Name,
    /// The setting does not take that value.
    #[error("{0}")]
    Value(String),
}

/// Says what is wrong with giving the setting `name` that value, if anything is.
pub fn check(name: &str, value: &str) -> Result<(), Unclear> {
    let is_detected = value.eq_ignore_ascii_case("detect");
    match name {
        "colors" | "glyphs" if is_detected => Ok(()),
        "colors" => one_of::<ColorDepth>(value),
        "glyphs" => one_of::<Glyphs>(value),
        "theme" => one_of::<ThemeName>(value),
        "motion" => one_of::<Motion>(value),
        "mouse" => one_of::<Switch>(value),
        _ if FORM_SETTINGS.contains(&name) => Ok(()),
        _ => {
            let (game, part) = name.split_once('-').ok_or(Unclear::Name)?;
            let game = GameId::ALL.into_iter().find(|id| id.word() == game);
            with_game!(game.ok_or(Unclear::Name)?, G => check_for_game::<G>(part, value))
        }
    }
}

fn check_for_game<G: Game>(part: &str, value: &str) -> Result<(), Unclear> {
    fn taken<T>(read: Result<T, impl ToString>) -> Result<(), Unclear> {
        read.map(drop)
            .map_err(|error| Unclear::Value(error.to_string()))
    }
    match part {
        "size" => taken(value.parse().and_then(G::start)),
        "opening" => Ok(()),
        "clock" if ["none", ""].contains(&value) => Ok(()),
        "clock" => taken(value.parse::<TimeControl>()),
        "play-first" | "play-second" | "watch-first" | "watch-second" => {
            taken(value.parse::<PlayerSpec>())
        }
        _ => Err(Unclear::Name),
    }
}

fn one_of<T: ValueEnum>(value: &str) -> Result<(), Unclear> {
    T::from_str(value, true).map(drop).map_err(|_| {
        let choices = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = choices.map(|choice| choice.get_name().to_owned()).collect();
        Unclear::Value(format!(
            "{} is not one of {}",
            quoted(value),
            names.join(", ")
        ))
    })
}

/// A warning that names all that is unclear in the file, if anything is.
pub fn warning(settings: &Settings) -> Option<String> {
    let unclear = |(name, value): (&str, Option<&str>)| {
        let fault = match value {
            Some(value) => check(name, value).err()?,
            None => Unclear::Value("write one word or number".into()),
        };
        Some(format!("{}: {fault}", quoted(name)))
    };
    let faults: Vec<String> = settings.all().filter_map(unclear).collect();
    let file = name_of(settings.path().filter(|_| !faults.is_empty())?);
    Some(format!(
        "Check the settings {}. They are in {file}.",
        faults.join("; ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Folders;

    #[test]
    fn only_what_is_unclear_is_named() {
        let home = tempfile::tempdir().unwrap();
        let text =
            "mouse = false\ncolors = 256\nreversi-size = 10\ntheme = 'ligth'\nreversi-sise = 6";
        std::fs::write(home.path().join("settings.toml"), text).unwrap();
        let folders = Folders {
            config: home.path().into(),
            data: home.path().into(),
        };
        let warning = warning(&Settings::open(&folders).unwrap()).unwrap();
        let start = "Check the settings 'theme': 'ligth' is not one of dark, light";
        assert!(warning.starts_with(start), "{warning}");
        assert!(warning.contains("; 'reversi-sise': there is no such setting. They are in "));
        assert!(matches!(check("reversi-size", "9"), Err(Unclear::Value(_))));
    }
}
