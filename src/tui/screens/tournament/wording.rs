//! A tournament's players and settings as a person would say them.

use std::time::Duration;

use crate::{
    players::{Kind, PlayerSpec},
    text::duration,
    tui::screens::lobby,
};

/// A player's name in a table. One of ours that goes by its spec gets a short title.
pub fn name(name: &str) -> String {
    match name.parse::<PlayerSpec>().map(|spec| spec.kind) {
        Ok(Kind::Level(level)) if name == format!("level:{level}") => format!("Level {level}"),
        Ok(Kind::Minimax(minimax)) if name == format!("minimax:ply={}", minimax.ply) => {
            format!("Minimax {} ply", minimax.ply)
        }
        Ok(kind @ (Kind::Greedy | Kind::Random | Kind::Perfect)) => kind.title(),
        _ => name.into(),
    }
}

/// A list of specs.
pub fn players(text: &str) -> String {
    let names: Vec<_> = text.split_whitespace().map(name).collect();
    let is_plain = !text.contains([',', '\'', '"']);
    if is_plain {
        names.join(", ")
    } else {
        text.into()
    }
}

/// A list of sizes.
pub fn sizes(text: &str) -> String {
    let sizes = text.split([' ', ',']).filter(|size| !size.is_empty());
    sizes.map(lobby::size_words).collect::<Vec<_>>().join(", ")
}

/// A number of milliseconds.
pub fn millis(text: &str) -> String {
    match text.parse() {
        Ok(0) => "none".into(),
        Ok(millis) => duration(Duration::from_millis(millis)),
        Err(_) => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_plain_specs_are_reworded() {
        let names = [
            "level:6",
            "minimax:ply=4",
            "greedy",
            "minimax:ply=4,alphabeta=off",
            "owls",
        ];
        let shown = [
            "Level 6",
            "Minimax 4 ply",
            "Greedy",
            "minimax:ply=4,alphabeta=off",
            "owls",
        ];
        assert_eq!(names.map(name), shown);
    }
}
