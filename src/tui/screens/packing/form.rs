//! The forms that come before the packing screens.

use std::path::{Path, PathBuf};

use ratatui::prelude::*;

use super::{Mode, Pace, pictures};
use crate::{
    packing::{
        Board, Piece,
        level::Level,
        read,
        run::{Preview, Setup, Strategy},
        sequence::parse_pieces,
    },
    size::Size,
    text::{FileError, Noted},
    tui::{
        Controls, Env, Flow, Input, Keys, Opened, Screen,
        screens::setup::{self, SEED},
        widgets::{Field, Form, Reading, Row},
    },
};

/// Holds `None` for the mode's usual size, which gives way to that of a board file.
const SIZE: Row<Option<Size>> = Row::new("size");
const STRATEGY: Row<Strategy> = Row::new("strategy");
const PREVIEW: Row<Preview> = Row::new("preview");
const PIECES: Row<Option<Vec<Piece>>> = Row::new("pieces");
const BOARD: Row<Option<PathBuf>> = Row::new("board");
const LEVEL: Row<Level> = Row::new("level");

const ABOUT: &str = "Tetrominoes go anywhere they fit: no gravity, turns but no mirror images. The aim is \
                     the fewest gaps. Paste a board to start from it.";

/// A mode's form. A board that is pasted on it starts the mode at once.
struct ModeForm {
    mode: Mode,
    setup: setup::Setup,
}

/// Opens a mode's form, with the values of the last time.
pub fn open(mode: Mode, env: &Env) -> Opened {
    // A form takes plain functions, so each mode gets its own pair.
    macro_rules! form_of {
        ($mode:path, $title:literal) => {
            setup::Setup {
                title: $title,
                about: ABOUT,
                form: Form::new(fields($mode, env)),
                picture: |form, area, buf, env| {
                    if let Ok(size) = form.get(SIZE) {
                        pictures::draw_size(size.unwrap_or($mode.usual_size()), area, buf, env);
                    }
                },
                start: |form, env| start($mode, board($mode, form)?, form, env),
            }
        };
    }
    let setup = match mode {
        Mode::Watch => form_of!(Mode::Watch, "Watch a strategy"),
        Mode::Race => form_of!(Mode::Race, "Race the strategies"),
        Mode::Solver => form_of!(Mode::Solver, "Watch the solver"),
        Mode::Play => form_of!(Mode::Play, "Play packing"),
        Mode::Puzzle => form_of!(Mode::Puzzle, "Fill a rectangle"),
    };
    Ok(Box::new(ModeForm { mode, setup }))
}

/// Opens the form of the graded puzzles.
pub fn open_levels(env: &mut Env) -> Opened {
    let level = Field::choice(
        LEVEL,
        "Level",
        Level::ALL.map(|level| (level, level.title())),
    )
    .hint("The higher the level, the larger the shape and the more dead ends.")
    .remembered("packing.level", env);
    let seed = setup::seed_field().hint("Type a number to get the same puzzle again.");
    Ok(Box::new(setup::Setup {
        title: "Packing puzzles",
        about: "Fill a shape with the pieces in the tray. Every puzzle has a solution.",
        form: Form::new(vec![level, seed]),
        picture: |form, area, buf, env| {
            if let Ok(level) = form.get(LEVEL) {
                pictures::draw_level(level, area, buf, env);
            }
        },
        start: |form, env| super::open_level(form.get(LEVEL)?, seed_of(form, env)?, env),
    }))
}

fn fields(mode: Mode, env: &Env) -> Vec<Field> {
    let (sizes, setting): (&[&str], _) = match mode {
        Mode::Watch | Mode::Race => (
            &[
                "20x10",
                "20x20",
                "40x40",
                "100x100",
                "1000x1000",
                "6x6",
                "10x10",
            ],
            Some("packing.size"),
        ),
        Mode::Solver => (&["8x8", "10x10", "20x10", "4x4", "6x6"], None),
        Mode::Play => (&["10x10", "20x10", "6x6", "8x8"], Some("packing.play-size")),
        Mode::Puzzle => (&["6x6", "8x8", "10x10", "4x4"], None),
    };
    let size = Field::typed(SIZE, "Size", sizes, move |text| {
        // Settings files may hold the word for the usual size.
        let is_given = !["", "usual"].contains(&text);
        let size = is_given.then(|| text.parse::<Size>()).transpose()?;
        Ok(size.filter(|&size| size != mode.usual_size()))
    })
    .hint("Rows x columns. Or paste a board, to start from it.");
    let mut fields = vec![match setting {
        Some(name) => size.remembered(name, env),
        None => size,
    }];
    if mode == Mode::Watch {
        let strategies =
            [Strategy::Best, Strategy::Classic].map(|strategy| (strategy, strategy.name()));
        fields.push(
            Field::choice(STRATEGY, "Strategy", strategies)
                .hint("classic is the course's: the highest fill score. best is our strongest.")
                .remembered("packing.strategy", env),
        );
    }
    let preview =
        |presets: &[&str]| Field::typed(PREVIEW, "Preview", presets, |text| Ok(text.parse()?));
    fields.extend(match mode {
        Mode::Watch | Mode::Race => Some(
            preview(&["0", "1", "3", "all"])
                .hint("How many pieces past the current one best can see.")
                .remembered("packing.preview", env),
        ),
        Mode::Play => Some(
            preview(&["1", "3", "0"])
                .hint("How many pieces past the current one you can see, and best too.")
                .remembered("packing.play-preview", env),
        ),
        Mode::Solver | Mode::Puzzle => None,
    });
    fields.extend([
        Field::optional(PIECES, "Pieces", &["random"], |text| {
            Ok(parse_pieces(text)?)
        })
        .hint("Type the letters IJLOSTZ, with counts if you like: O2T2L2JIS."),
        setup::seed_field().hint("Type a number to get the same random pieces again."),
    ]);
    fields.extend(env.access().map(|access| {
        Field::optional(
            BOARD,
            "Board",
            &["empty"],
            move |text| Ok(access.path(text)),
        )
        .hint("Type a file's name, or paste a board: . for empty, # for blocked, or IJLOSTZ.")
    }));
    fields
}

fn board(mode: Mode, form: &Form) -> Reading<Noted<Board>> {
    let size = form.get(SIZE)?;
    match form.get_or_default(BOARD)? {
        // Reading the terminal or a pipe would hold up the keys.
        Some(path) if path == Path::new("-") || path.exists() && !path.is_file() => {
            Err(FileError::new(&path, "not a plain file").into())
        }
        Some(path) => Ok(read::read_board(&path, size)?),
        None => {
            let size = size.unwrap_or(mode.usual_size());
            Ok(Noted {
                value: Board::new(size.rows, size.cols)?,
                notes: Vec::new(),
            })
        }
    }
}

fn seed_of(form: &Form, env: &mut Env) -> Reading<u64> {
    Ok(form.get(SEED)?.unwrap_or_else(|| env.fresh_seed()))
}

fn start(mode: Mode, board: Noted<Board>, form: &Form, env: &mut Env) -> Opened {
    let strategy = if mode == Mode::Watch {
        form.get(STRATEGY)?
    } else {
        Strategy::Best
    };
    env.tell_notes(&board);
    let setup = Setup {
        pieces: form.get(PIECES)?,
        preview: form.get_or_default(PREVIEW)?,
        ..Setup::new(board.value, strategy)
    };
    let pace = Pace {
        loops: mode == Mode::Race,
        ..Pace::default()
    };
    mode.open(setup, seed_of(form, env)?, pace, env)
}

impl ModeForm {
    /// Starts on a pasted board. The form's size may be left from another time, so it comes second.
    fn start_on(&self, text: &str, env: &mut Env) -> Opened {
        let form = &self.setup.form;
        let size = form.get(SIZE).ok().flatten();
        let board = read::pasted(text, None).or_else(|fault| {
            size.and_then(|size| read::pasted(text, Some(size)).ok())
                .ok_or(fault)
        })?;
        start(self.mode, board, form, env)
    }
}

impl Controls for ModeForm {
    type Action = setup::Action;

    fn keys(&self, env: &Env) -> Keys<setup::Action> {
        self.setup.keys(env)
    }

    fn act(&mut self, action: setup::Action, env: &mut Env) -> Flow {
        self.setup.act(action, env)
    }
}

impl Screen for ModeForm {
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
        // One line is a value for the chosen row, unless it is a matrix or a list of rows.
        let is_board = |text: &str| {
            text.trim().contains(['\n', '\r'])
                || text.contains('[') && !self.setup.form.is_chosen(PIECES)
        };
        match &input {
            Input::Paste(text) if !self.is_typing() && is_board(text) => {
                Flow::open_or_warn(self.start_on(text, env), env)
            }
            _ => self.setup.handle(input, env),
        }
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.setup.draw(area, buf, env);
    }
}
