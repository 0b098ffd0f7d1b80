//! What the main menu lists.

use super::Entry;
use crate::{
    catalog::{GameId, with_game},
    tui::{
        Env,
        games::Playable,
        screens::{club, coursework, history, lobby, packing, series, settings, tour, tournament},
    },
};

/// The games, and then the other topics.
pub fn topics(env: &Env) -> Vec<Entry> {
    let game = |game: GameId| {
        with_game!(game, G => {
            Entry::topic(game.title(), G::ABOUT, lobby::entries::<G>, lobby::picture::<G>)
        })
    };
    let others = [
        Entry::new(
            "Club",
            "Play other people, or watch their games. They need nothing but ssh.",
            club::open,
            club::picture,
        )
        .only_if(env.may_join_club()),
        Entry::topic(
            "Packing",
            packing::ABOUT,
            packing::entries,
            packing::picture,
        ),
        Entry::topic(
            "Series",
            "See how fast ln(1+x) converges, and how to make it faster.",
            series::entries,
            series::picture,
        ),
        Entry::new(
            "Tournament",
            "Let any players, your own programs among them, fight it out live.",
            tournament::open,
            tournament::picture,
        ),
        Entry::topic(
            "Course work",
            "Run your own MATLAB or Java files and see what is wrong, or mark a whole class.",
            coursework::entries,
            coursework::picture,
        )
        .only_if(env.access().is_some()),
        Entry::new(
            "Tour",
            "Sit back: games, packing, a tournament and more, in turn and for ever.",
            tour::open,
            tour::picture,
        ),
        Entry::new(
            "History",
            "Your games, and your record against each level.",
            history::open,
            history::picture,
        ),
        Entry::new(
            "Settings",
            "Theme, motion, mouse and colours.",
            settings::open,
            settings::picture,
        ),
    ];
    GameId::ALL.map(game).into_iter().chain(others).collect()
}
