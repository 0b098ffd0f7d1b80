//! What one can do with a game: play, watch, review, or use one of its tools.

mod forms;
mod opening;
mod pictures;

use super::{
    editor,
    game::Fixture,
    game_files,
    menu::{self, Entry},
    review::Subject,
    search,
};
use crate::{
    game::Record,
    tui::{
        Env, Opened,
        games::{Playable, Tool},
    },
};
pub use forms::size_words;
pub use pictures::sample as picture;

/// The opponent that a newcomer meets.
pub const DEFAULT_OPPONENT: &str = "level:5";

/// Opens a game's list.
pub fn open<G: Playable>(env: &mut Env) -> Opened {
    menu::open_topic(G::TITLE, G::ABOUT, entries::<G>, env)
}

/// A game's list. The first entry starts a game at once.
pub fn entries<G: Playable>(env: &Env) -> Vec<Entry> {
    vec![
        Entry::new(
            "Play",
            forms::next_game::<G>(env),
            forms::play_at_once::<G>,
            picture::<G>,
        ),
        Entry::new(
            "Set up a game",
            "Choose the players, a clock and the board. Any mix of people and computers.",
            forms::play::<G>,
            pictures::start::<G>,
        ),
        Entry::topic(
            "Puzzles",
            "Find the one right move, try today's puzzle, or put your own mistakes right.",
            super::puzzle::entries::<G>,
            pictures::with_cursor::<G>,
        ),
        Entry::new(
            "Watch computers",
            "Two computers play, and you can pause, step and loop.",
            forms::watch::<G>,
            pictures::finished::<G>,
        ),
        Entry::new(
            "Review a game",
            "Paste or type a game, and the engine scores every move.",
            forms::review::<G>,
            pictures::with_moves::<G>,
        )
        .taking_pastes(forms::review_paste::<G>),
        Entry::new(
            "Analysis board",
            "Play either side, with live scores, variations and a coach who explains each move.",
            |_| Ok(Subject::new(Record::new(G::start(G::DEFAULT_SIZE)?)).analyse()),
            pictures::start::<G>,
        ),
        Entry::with_files(
            "Open a game file",
            "Review a game from a WTHOR, PGN, GGF, SGF or OBF file, or a file of move lists.",
            game_files::open,
            pictures::with_formats::<G>,
        )
        .only_if(G::TOOLS.contains(&Tool::GameFiles)),
        Entry::new(
            "Edit a position",
            "Enter any board, and see what greedy and the engine would do.",
            |env| editor::open(G::GAME, env),
            pictures::with_cursor::<G>,
        ),
        Entry::new(
            "Alpha-beta, step by step",
            "Walk through the tree of a search, and see why each cut-off is safe.",
            search::open_lesson::<G>,
            search::picture::<G>,
        ),
    ]
}

/// A person against their usual opponent, with the person on the side to move in `record`.
pub fn play_on<G: Playable>(record: Record<G>, env: &mut Env) -> Opened {
    let mut players = ["human".parse()?, forms::usual_opponent::<G>(env)?];
    players.rotate_left(record.position().to_move().index());
    Fixture::new(record, players, env).open(env)
}
