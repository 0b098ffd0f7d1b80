//! A game's form: play, watch, review, or one of its tools.

use ratatui::prelude::*;

use super::{
    editor,
    game::Fixture,
    game_files, review,
    setup::{Action, SEED, Setup, seed_field},
};
use crate::{
    game::{MAX_LEVEL, Record, TimeControl},
    players::PlayerSpec,
    size,
    tui::{
        Access, Controls, Env, Flow, Input, Keys, Opened, Screen,
        games::{BoardView, Playable, Tool},
        widgets::{Field, Form, Reading, Row},
    },
};

/// The opponent that a newcomer meets.
pub const DEFAULT_OPPONENT: &str = "level:5";

const MODE: Row<Mode> = Row::new("mode");
const FIRST: Row<PlayerSpec> = Row::new("first");
const SECOND: Row<PlayerSpec> = Row::new("second");
const CLOCK: Row<Option<TimeControl>> = Row::new("clock");
const SIZE: Row<size::Size> = Row::new("size");
const MOVES: Row<Option<String>> = Row::new("moves");

/// The two sides in the names of settings.
const SIDES: [&str; 2] = ["first", "second"];
const CLOCKS: &[&str] = &["none", "1+0", "3+2", "5+3", "10+5", "15+10"];

/// What the form starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Play,
    Watch,
    Review,
    GameFiles(Access),
    PositionEditor,
}

impl Mode {
    /// The modes that this user may start.
    fn all<G: Playable>(env: &Env) -> impl Iterator<Item = Self> {
        let tools = G::TOOLS.iter().filter_map(|tool| match tool {
            Tool::GameFiles => env.access().map(Self::GameFiles),
            Tool::PositionEditor => Some(Self::PositionEditor),
        });
        [Self::Play, Self::Watch, Self::Review]
            .into_iter()
            .chain(tools)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Watch => "Watch computers",
            Self::Review => "Review a move list",
            Self::GameFiles(_) => "Open a game file",
            Self::PositionEditor => "Edit a position",
        }
    }

    fn hint(self) -> &'static str {
        match self {
            Self::Play => {
                "Any mix of people and computers. Change this row to watch or review a game."
            }
            Self::Watch => "Two computers play, and you can pause, step and loop.",
            Self::Review => "The engine scores every move of a game that you type or paste.",
            Self::GameFiles(_) => {
                "Review a game from a WTHOR, PGN, GGF, SGF or OBF file, or a file of move lists."
            }
            Self::PositionEditor => "Enter any board, and see what greedy and the engine would do.",
        }
    }
}

/// A form whose first row, the mode, decides which other rows it has.
struct Lobby {
    setup: Setup,
    /// The mode that the form was made for.
    mode: Mode,
    make_form: fn(Mode, &Env) -> Form,
}

/// Opens a game's form.
pub fn open<G: Playable>(env: &mut Env) -> Opened {
    let setup = Setup {
        title: G::TITLE,
        about: G::RULES,
        form: form::<G>(Mode::Play, env),
        picture: form_picture::<G>,
        start: start::<G>,
    };
    Ok(Box::new(Lobby {
        setup,
        mode: Mode::Play,
        make_form: form::<G>,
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
    let remembered = SIDES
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

fn form<G: Playable>(mode: Mode, env: &Env) -> Form {
    let modes = Mode::all::<G>(env).map(|mode| (mode, mode.name()));
    let mode_field = Field::choice(MODE, "Mode", modes)
        .opening_with(mode.name())
        .hint(mode.hint());
    let size = Field::typed(SIZE, "Size", G::SIZES, |text| Ok(text.parse()?))
        .opening_with(G::USUAL_SIZE)
        .hint(G::SIZE_HINT)
        .remembered(format!("{}-size", G::ID), env);
    let players = |purpose: &str, usual: [&str; 2]| {
        [(0, FIRST), (1, SECOND)].map(|(side, row)| {
            player_field(row, G::SIDE_NAMES[side], G::EXTRA_PLAYERS)
                .opening_with(usual[side])
                .remembered(format!("{}-{purpose}-{}", G::ID, SIDES[side]), env)
        })
    };
    Form::new(match mode {
        Mode::Play => {
            let [first, second] = players("play", ["human", DEFAULT_OPPONENT]);
            let clock = Field::optional(CLOCK, "Clock", CLOCKS, |text| Ok(text.parse()?))
                .hint("Minutes for each side, plus seconds for each move. Whoever runs out loses.")
                .remembered(format!("{}-clock", G::ID), env);
            vec![mode_field, first, second, clock, size]
        }
        Mode::Watch => {
            let [first, second] = players("watch", G::WATCHED);
            let seed =
                seed_field().hint("Type a number to repeat the random choices of an earlier game.");
            vec![mode_field, first, second, size, seed]
        }
        Mode::Review => {
            let moves = Field::optional(MOVES, "Moves", &[], |text| Ok(text.into()))
                .hint("Paste the moves, or press e and type them.");
            vec![mode_field, moves, size]
        }
        Mode::GameFiles(_) | Mode::PositionEditor => vec![mode_field],
    })
}

fn player_field(row: Row<PlayerSpec>, label: &'static str, extras: &[&str]) -> Field {
    let plain = [
        "human",
        "random",
        "greedy",
        "minimax:ply=2",
        "minimax:ply=4",
        "minimax:ply=6",
    ];
    let mut presets = Vec::from(plain.map(String::from));
    presets.extend((1..=MAX_LEVEL).map(|level| format!("level:{level}")));
    presets.push("engine:ms=3000".into());
    presets.extend(extras.iter().copied().map(String::from));
    let hint = "Levels run from 1, which a child can beat, to 10. greedy and minimax are the course's players. \
        Press e for any other, such as gtp:COMMAND.";
    Field::typed(row, label, &presets, |text| Ok(text.parse()?)).hint(hint)
}

fn record<G: Playable>(form: &Form) -> Reading<Record<G>> {
    let moves = form.get_or_default(MOVES)?.unwrap_or_default();
    Ok(Record::parse(G::start(form.get(SIZE)?)?, &moves)?)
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
    match form.get(MODE)? {
        Mode::Play | Mode::Watch => {
            let players = [form.get(FIRST)?, form.get(SECOND)?];
            let mut fixture = Fixture::new(record::<G>(form)?, players, env);
            fixture.seed = form.get_or_default(SEED)?.unwrap_or(fixture.seed);
            fixture.clock = form.get_or_default(CLOCK)?;
            fixture.open(env)
        }
        Mode::Review if form.get(MOVES)?.is_none() => {
            Err("There are no moves to review: paste some, or type them in the Moves row.".into())
        }
        Mode::Review => Ok(review::open(
            record::<G>(form)?,
            G::SIDE_NAMES.map(String::from),
        )),
        Mode::GameFiles(access) => game_files::open(access, env),
        Mode::PositionEditor => editor::open(env),
    }
}

impl Lobby {
    fn show(&mut self, mode: Mode, env: &Env) {
        (self.mode, self.setup.form) = (mode, (self.make_form)(mode, env));
    }

    /// Makes the form anew if its mode has been changed.
    fn follow_mode(&mut self, env: &Env) {
        if let Ok(mode) = self.setup.form.get(MODE)
            && mode != self.mode
        {
            self.show(mode, env);
        }
    }
}

impl Controls for Lobby {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        self.setup.keys(env)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        self.setup.act(action, env)
    }
}

impl Screen for Lobby {
    fn title(&self) -> String {
        self.setup.title()
    }

    fn about(&self) -> &'static str {
        self.setup.about()
    }

    fn is_typing(&self) -> bool {
        self.setup.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match input {
            // A paste on the mode can only be a game to review.
            Input::Paste(moves) if self.setup.form.is_chosen(MODE) => {
                self.show(Mode::Review, env);
                self.setup.form.paste_into(MOVES, &moves);
                Flow::Stay
            }
            input => self.setup.handle(input, env),
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.follow_mode(env);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.setup.draw(area, buf, env);
    }
}
