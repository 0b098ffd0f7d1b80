//! A game's form: play, watch, review, or one of its tools.

use std::error::Error;

use ratatui::prelude::*;

use super::{editor, game::Fixture, game_files, review, setup::Setup};
use crate::{
    game::{MAX_LEVEL, Record},
    players::PlayerSpec,
    tui::{
        Env, Flow, Input, Key, OldCommand, Opened, Screen,
        games::{BoardView, Playable},
        widgets::{Field, Form, board::Skin},
    },
};

/// The opponent that a newcomer meets.
pub const DEFAULT_OPPONENT: &str = "level:5";

const MODE: &str = "Mode";
const SIZE: &str = "Size";
const MOVES: &str = "Moves";
const SEED: &str = "Seed";

const PLAY: &str = "Play";
const WATCH: &str = "Watch computers";
const REVIEW: &str = "Review a move list";
const OPEN: &str = "Open a game file";
const EDIT: &str = "Edit a position";

/// The form, whose rows follow its first: the mode.
struct Lobby<G> {
    setup: Setup,
    game: std::marker::PhantomData<G>,
}

/// Opens a game's form.
pub fn open<G: Playable>(env: &mut Env) -> Opened {
    let setup = Setup {
        title: G::TITLE,
        about: G::RULES,
        form: form::<G>(PLAY, env),
        picture: form_picture::<G>,
        start: start::<G>,
    };
    Ok(Box::new(Lobby::<G> {
        setup,
        game: std::marker::PhantomData,
    }))
}

/// Draws a game in progress.
pub fn picture<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    if let Some(record) = G::sample() {
        BoardView::still(record.position()).draw(area, buf, env);
    }
}

/// Two computers on the standard board, for the tour.
pub fn tour_stop<G: Playable>(env: &mut Env) -> Opened {
    let players = ["level:4".parse()?, "level:4".parse()?];
    Fixture::new(Record::new(G::start(G::DEFAULT_SIZE)?), players, env).open(env)
}

/// A person against their usual opponent, with the person on the side to move in `record`.
pub fn play_on<G: Playable>(record: Record<G>, env: &mut Env) -> Opened {
    let remembered = ["first", "second"]
        .into_iter()
        .filter_map(|side| env.recall(&format!("{}-play-{side}", G::ID))?.parse().ok());
    let opponent = remembered
        .into_iter()
        .find(|spec: &PlayerSpec| !spec.is_human())
        .map_or_else(|| DEFAULT_OPPONENT.parse(), Ok)?;
    let mut players = ["human".parse()?, opponent];
    players.rotate_left(record.position().to_move().index());
    Fixture::new(record, players, env).open(env)
}

fn form<G: Playable>(mode: &str, env: &Env) -> Form {
    let is_reversi = G::SKIN == Skin::Felt;
    let modes = [PLAY, WATCH, REVIEW]
        .into_iter()
        .chain((is_reversi && !env.is_guest()).then_some(OPEN))
        .chain(is_reversi.then_some(EDIT));
    let about = match mode {
        PLAY => "Any mix of people and computers. Change this row to watch or review a game.",
        WATCH => "Two computers play, and you can pause, step and loop.",
        REVIEW => "The engine scores every move of a game that you type or paste.",
        OPEN => "Review a game from a WTHOR, PGN, GGF, SGF or OBF file, or a file of move lists.",
        _ => "Enter any board, and see what greedy and the engine would do.",
    };
    let standard = if is_reversi {
        G::DEFAULT_SIZE.rows.to_string()
    } else {
        G::DEFAULT_SIZE.to_string()
    };
    let size = Field::choice(SIZE, G::SIZES, standard)
        .or_typed()
        .hint(G::SIZE_HINT)
        .remembered(format!("{}-size", G::ID), env);
    let players = |purpose: &str, defaults: [&str; 2]| {
        [0, 1].map(|side| {
            player_field::<G>(side, defaults[side]).remembered(
                format!("{}-{purpose}-{}", G::ID, ["first", "second"][side]),
                env,
            )
        })
    };
    let mut fields = vec![Field::choice(MODE, modes, mode).hint(about)];
    match mode {
        PLAY => fields.extend(
            players("play", ["human", DEFAULT_OPPONENT])
                .into_iter()
                .chain([size]),
        ),
        WATCH => {
            let seed = Field::choice(SEED, ["new"], "new")
                .or_typed()
                .hint("Type a number to repeat the random choices of an earlier game.");
            fields.extend(players("watch", G::WATCHED).into_iter().chain([size, seed]));
        }
        REVIEW => fields.extend([
            Field::text(MOVES, "").hint("Paste the moves, or press e and type them."),
            size,
        ]),
        _ => {}
    }
    Form::new(fields)
}

fn player_field<G: Playable>(side: usize, default: &str) -> Field {
    let plain = [
        "human",
        "random",
        "greedy",
        "minimax:ply=2",
        "minimax:ply=4",
        "minimax:ply=6",
    ]
    .map(String::from);
    let levels = (1..=MAX_LEVEL).map(|level| format!("level:{level}"));
    let strongest = ["engine:ms=3000".into()]
        .into_iter()
        .chain((G::SKIN == Skin::Rack).then(|| "perfect".into()));
    let hint = "Levels run from 1, which a child can beat, to 10. greedy and minimax are the course's players. \
        Press e for any other, such as gtp:COMMAND.";
    Field::choice(
        G::SIDE_NAMES[side],
        plain.into_iter().chain(levels).chain(strongest),
        default,
    )
    .or_typed()
    .hint(hint)
}

fn record<G: Playable>(form: &Form) -> Result<Record<G>, Box<dyn Error>> {
    Ok(Record::parse(
        G::start(form.value(SIZE).parse()?)?,
        form.value(MOVES),
    )?)
}

fn form_picture<G: Playable>(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    match record::<G>(form) {
        Ok(record) if record.start().size() != G::DEFAULT_SIZE || !record.moves().is_empty() => {
            BoardView::still(record.position()).draw(area, buf, env)
        }
        _ => picture::<G>(area, buf, env),
    }
}

fn start<G: Playable>(form: &Form, env: &mut Env) -> Opened {
    if form.value(MODE) == REVIEW && form.value(MOVES).is_empty() {
        return Err(
            "There are no moves to review: paste some, or type them in the Moves row.".into(),
        );
    }
    match form.value(MODE) {
        OPEN => game_files::open(env.access().ok_or("A guest cannot open files.")?, env),
        EDIT => editor::open(env),
        REVIEW => Ok(review::open(
            record::<G>(form)?,
            G::SIDE_NAMES.map(String::from),
        )),
        _ => {
            let players = [
                form.value(G::SIDE_NAMES[0]).parse()?,
                form.value(G::SIDE_NAMES[1]).parse()?,
            ];
            let fixture = Fixture::new(record::<G>(form)?, players, env);
            let seed = match form.value(SEED) {
                "" | "new" => fixture.seed,
                typed => typed.parse().map_err(|_| {
                    format!(
                        "{} is not a seed: write a whole number",
                        crate::text::quoted(typed)
                    )
                })?,
            };
            Fixture { seed, ..fixture }.open(env)
        }
    }
}

impl<G: Playable> crate::tui::Controls for Lobby<G> {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl<G: Playable> Screen for Lobby<G> {
    fn title(&self) -> String {
        self.setup.title()
    }

    fn about(&self) -> &'static str {
        self.setup.about()
    }

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        self.setup.old_commands(env)
    }

    fn is_typing(&self) -> bool {
        self.setup.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let before = self.setup.form.value(MODE).to_owned();
        if matches!(input, Input::Paste(_)) && self.setup.form.chosen() == MODE {
            // A paste here can only be a game to review.
            self.setup.form = form::<G>(REVIEW, env);
            for input in [Input::Key(Key::Down), input, Input::Key(Key::Enter)] {
                self.setup.handle(input, env);
            }
            return Flow::Stay;
        }
        let flow = self.setup.handle(input, env);
        if self.setup.form.value(MODE) != before {
            self.setup.form = form::<G>(self.setup.form.value(MODE), env);
        }
        flow
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.setup.draw(area, buf, env);
    }
}
