//! What a player is called on the screen.

use super::{Kind, NBoardSpec, PlayerSpec};
use crate::{
    game::MAX_LEVEL,
    text::{duration, printable},
};

const LEVEL_NAMES: [&str; MAX_LEVEL as usize] = [
    "Beginner", "Novice", "Learner", "Easy", "Casual", "Steady", "Strong", "Expert", "Master",
    "Champion",
];

/// The name of a level from 1 to [`MAX_LEVEL`].
fn level_name(level: u8) -> &'static str {
    LEVEL_NAMES[usize::from(level.clamp(1, MAX_LEVEL) - 1)]
}

impl PlayerSpec {
    /// The given name, or else the title of its kind.
    pub(crate) fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.kind.title())
    }
}

impl Kind {
    /// The player as a person would say it: `Level 5 · Casual`.
    pub(crate) fn title(&self) -> String {
        let plies = |plies: u32| format!("{plies} {}", if plies == 1 { "ply" } else { "plies" });
        let stem = |path: &std::path::Path| {
            printable(&path.file_stem().unwrap_or_default().to_string_lossy())
        };
        match self {
            Kind::Human => "Human".into(),
            Kind::Random => "Random".into(),
            Kind::Greedy => "Greedy".into(),
            Kind::Minimax(minimax) if minimax.alpha_beta => {
                format!("Minimax · {}", plies(minimax.ply))
            }
            Kind::Minimax(minimax) => format!("Plain minimax · {}", plies(minimax.ply)),
            Kind::Level(level) => format!("Level {level} · {}", level_name(*level)),
            Kind::Engine(limits) => {
                let limits = limits
                    .depth
                    .map(plies)
                    .into_iter()
                    .chain(limits.time.map(duration));
                limits.fold("Engine".into(), |title, limit| format!("{title} · {limit}"))
            }
            Kind::Perfect => "Perfect".into(),
            Kind::Gtp(command) | Kind::NBoard(NBoardSpec { command, .. }) => {
                stem(command.first().map_or("", String::as_str).as_ref())
            }
            Kind::Java(java) => stem(&java.file),
            Kind::Octave(folder) => format!("{} · MATLAB", stem(folder))
                .trim_start_matches([' ', '·'])
                .into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_have_names_that_people_would_say() {
        for (spec, title) in [
            ("level:5", "Level 5 · Casual"),
            ("level:10", "Level 10 · Champion"),
            ("minimax:ply=1", "Minimax · 1 ply"),
            ("engine:depth=6", "Engine · 6 plies"),
            ("java:entries/Deep.java", "Deep"),
            ("Rival=level:2", "Rival"),
        ] {
            assert_eq!(spec.parse::<PlayerSpec>().unwrap().title(), title);
        }
    }
}
