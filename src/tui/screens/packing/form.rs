//! The form that comes before every packing screen.

use std::path::{Path, PathBuf};

use ratatui::prelude::*;

use super::{
    Mode, Pace,
    board::{BoardView, Frame, Tiling, Zoom},
};
use crate::{
    packing::{
        Board, Piece,
        read::read_board,
        run::{Preview, Setup, Strategy},
        sequence::parse_pieces,
    },
    size::Size,
    text::FileError,
    tui::{
        Env, Opened,
        screens::setup::{self, SEED},
        widgets::{Field, Form, Reading, Row},
    },
};

const MODE: Row<Mode> = Row::new("mode");
const SIZE: Row<Option<Size>> = Row::new("size");
const STRATEGY: Row<Strategy> = Row::new("strategy");
const PREVIEW: Row<Preview> = Row::new("preview");
const PIECES: Row<Option<Vec<Piece>>> = Row::new("pieces");
const BOARD: Row<Option<PathBuf>> = Row::new("board");

const MODES: [(Mode, &str); 5] = [
    (Mode::Watch, "Watch a strategy"),
    (Mode::Race, "Race the strategies"),
    (Mode::Solver, "Watch the solver"),
    (Mode::Play, "Play"),
    (Mode::Puzzle, "Puzzle"),
];

const SIZES: &[&str] = &[
    "usual",
    "4x4",
    "6x6",
    "8x8",
    "10x10",
    "20x10",
    "20x20",
    "40x40",
    "100x100",
    "1000x1000",
];

const SAMPLE_SEED: u64 = 5;

/// The form, with the values of the last time.
pub fn screen(env: &Env) -> setup::Setup {
    let strategies =
        [Strategy::Best, Strategy::Classic].map(|strategy| (strategy, strategy.name()));
    let mut fields = vec![
        Field::choice(MODE, "Mode", MODES)
            .hint("Watch pieces land one by one, race classic against best, see the solver search, or take the pieces in hand.")
            .remembered("packing.mode", env),
        Field::optional(SIZE, "Size", SIZES, |text| Ok(text.parse()?))
            .hint("Rows x columns, up to 1000x1000. The usual size is 20x10 to watch or race, 8x8 for the solver, 10x10 to play and 6x6 for a puzzle.")
            .remembered("packing.size", env),
        Field::choice(STRATEGY, "Strategy", strategies)
            .hint("The one to watch. classic is the course's: the highest fill score. best is our strongest.")
            .remembered("packing.strategy", env),
        Field::typed(PREVIEW, "Preview", &["0", "1", "3", "all"], |text| Ok(text.parse()?))
            .hint("How many pieces past the current one best can see, and you too when you play.")
            .remembered("packing.preview", env),
        Field::optional(PIECES, "Pieces", &["random"], |text| Ok(parse_pieces(text)?))
            .hint("Type the letters IJLOSTZ, with counts if you like: O2T2L2JIS."),
        setup::seed_field().hint("Type a number to get the same random pieces again."),
    ];
    fields.extend(env.access().map(|access| {
        Field::optional(
            BOARD,
            "Board",
            &["empty"],
            move |text| Ok(access.path(text)),
        )
        .hint("Type a file's name to start from its board: . for empty, # for blocked, or IJLOSTZ.")
    }));
    setup::Setup {
        title: "Packing",
        about: "Tetrominoes go anywhere they fit: no gravity, turns but no mirror images. The aim is the fewest gaps.",
        form: Form::new(fields),
        picture,
        start,
    }
}

fn start(form: &Form, env: &mut Env) -> Opened {
    let (mode, size) = (form.get(MODE)?, form.get(SIZE)?);
    let board = match form.get_or_default(BOARD)? {
        // Reading the terminal or a pipe would hold up the keys.
        Some(path) if path == Path::new("-") || path.exists() && !path.is_file() => {
            return Err(FileError::new(&path, "not a plain file").into());
        }
        Some(path) => read_board(&path, size)?.value,
        None => {
            let size = size.unwrap_or(mode.usual_size());
            Board::new(size.rows, size.cols)?
        }
    };
    let setup = Setup {
        board,
        pieces: form.get(PIECES)?,
        strategy: form.get(STRATEGY)?,
        preview: form.get(PREVIEW)?,
    };
    let seed = form.get(SEED)?.unwrap_or_else(|| env.fresh_seed());
    mode.open(
        setup,
        seed,
        Pace {
            loops: mode == Mode::Race,
            ..Pace::default()
        },
        env,
    )
}

fn size(form: &Form) -> Reading<Size> {
    Ok(form.get(SIZE)?.unwrap_or(form.get(MODE)?.usual_size()))
}

fn picture(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    if let Ok(size) = size(form) {
        draw_sample(size, area, buf, env);
    }
}

/// Draws a board of some size that `classic` has begun to pack, which is quick.
fn draw_sample(size: Size, area: Rect, buf: &mut Buffer, env: &Env) {
    if Board::new(size.rows, size.cols).is_err() {
        return;
    }
    // A larger board would look the same at this scale.
    let shrink = size.rows.max(size.cols).div_ceil(80);
    let Ok(board) = Board::new(size.rows.div_ceil(shrink), size.cols.div_ceil(shrink)) else {
        return;
    };
    let setup = Setup {
        board,
        pieces: None,
        strategy: Strategy::Classic,
        preview: Preview(0),
    };
    let steps = setup.run(SAMPLE_SEED).steps;
    let tiling = Tiling::with(
        &setup.board,
        steps
            .iter()
            .take((steps.len() * 3).div_ceil(4))
            .map(|step| step.spot),
    );
    let frame = Frame::new(&setup.board, area, Zoom::Out, &env.theme);
    BoardView::new(&tiling).draw(&size.to_string(), &frame, buf, &env.theme);
}
