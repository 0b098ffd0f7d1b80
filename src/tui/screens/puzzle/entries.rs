//! The list of a game's puzzles in the menu.

use crate::{
    text::count,
    tui::{
        Access, Env, Opened,
        games::Playable,
        screens::{
            lobby,
            menu::Entry,
            picker::{self, Kind, Wanted},
        },
    },
};

/// The kinds of puzzle that a game has.
pub fn entries<G: Playable>(env: &Env) -> Vec<Entry> {
    let progress = env.progress().of(G::GAME);
    let rated = match progress.puzzle_rating.results {
        0 => "Find the one right move. They get harder as you get better.".into(),
        _ => format!(
            "Find the one right move. Your rating is {:.0}, and your streak {}.",
            progress.puzzle_rating.points, progress.streak
        ),
    };
    let mistakes = match progress.mistakes.len() {
        0 => "Mistakes from your own games come back until you put them right.".into(),
        waiting => format!(
            "{} from your own games to put right.",
            count(waiting, "mistake")
        ),
    };
    let daily = "One puzzle a day, the same for everyone.";
    vec![
        Entry::new(
            "Solve puzzles",
            rated,
            |env| super::rated::<G>(None, None, env),
            lobby::picture::<G>,
        ),
        Entry::new(
            "Today's puzzle",
            daily,
            super::daily::<G>,
            lobby::picture::<G>,
        ),
        Entry::new(
            "Your mistakes",
            mistakes,
            super::mistakes::<G>,
            lobby::picture::<G>,
        ),
        Entry::with_files(
            "Problems from a file",
            "Try the positions of a file, with the answers hidden.",
            choose_file::<G>,
            lobby::picture::<G>,
        ),
    ]
}

fn choose_file<G: Playable>(access: Access, env: &mut Env) -> Opened {
    let wanted = Wanted {
        title: "Problems",
        about: "Each position of the file becomes a problem: find a best move.",
        kind: Kind::Files(&["obf", "txt"]),
        open: Box::new(move |path, env| super::from_file::<G>(access, path, env)),
    };
    picker::open(wanted, access, env)
}
