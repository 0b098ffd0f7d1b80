//! The form that comes before every packing screen.

use std::path::Path;

use ratatui::prelude::*;

use super::{
    Mode, Pace,
    board::{BoardView, Frame, Tiling, Zoom},
};
use crate::{
    packing::{
        Board,
        read::read_board,
        run::{Preview, Setup, Strategy},
        sequence::parse_pieces,
    },
    size::Size,
    text::{FileError, quoted},
    tui::{
        Env, Opened,
        screens::{game_files::typed_path, setup},
        widgets::{Field, Form},
    },
};

const MODES: [(&str, Mode); 5] = [
    ("Watch a strategy", Mode::Watch),
    ("Race the strategies", Mode::Race),
    ("Watch the solver", Mode::Solver),
    ("Play", Mode::Play),
    ("Puzzle", Mode::Puzzle),
];

const SIZES: [&str; 10] = [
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
    let mut fields = vec![
        Field::choice("Mode", MODES.map(|mode| mode.0), MODES[0].0)
            .hint("Watch pieces land one by one, race classic against best, see the solver search, or take the pieces in hand.")
            .remembered("packing.mode", env),
        Field::choice("Size", SIZES, SIZES[0])
            .or_typed()
            .hint("Rows x columns, up to 1000x1000. The usual size is 20x10 to watch or race, 8x8 for the solver, 10x10 to play and 6x6 for a puzzle.")
            .remembered("packing.size", env),
        Field::choice("Strategy", ["best", "classic"], "best")
            .hint("The one to watch. classic is the course's: the highest fill score. best is our strongest.")
            .remembered("packing.strategy", env),
        Field::choice("Preview", ["0", "1", "3", "all"], "0")
            .or_typed()
            .hint("How many pieces past the current one best can see, and you too when you play.")
            .remembered("packing.preview", env),
        Field::choice("Pieces", ["random"], "random").or_typed().hint("Type the letters IJLOSTZ, with counts if you like: O2T2L2JIS."),
        Field::choice("Seed", ["new"], "new").or_typed().hint("Type a number to get the same random pieces again."),
    ];
    if !env.is_guest() {
        let hint =
            "Type a file's name to start from its board: . for empty, # for blocked, or IJLOSTZ.";
        fields.push(
            Field::choice("Board", ["empty"], "empty")
                .or_typed()
                .hint(hint),
        );
    }
    setup::Setup {
        title: "Packing",
        about: "Tetrominoes go anywhere they fit: no gravity, turns but no mirror images. The aim is the fewest gaps.",
        form: Form::new(fields),
        picture,
        start,
    }
}

/// What was typed in a field, unless that is nothing or the word that stands for the default.
fn typed<'a>(form: &'a Form, label: &str, default: &str) -> Option<&'a str> {
    Some(form.value(label)).filter(|value| !value.is_empty() && *value != default)
}

fn mode(form: &Form) -> Mode {
    MODES
        .into_iter()
        .find(|mode| mode.0 == form.value("Mode"))
        .map_or(Mode::Watch, |mode| mode.1)
}

fn start(form: &Form, env: &mut Env) -> Opened {
    let mode = mode(form);
    let size: Option<Size> = typed(form, "Size", "usual").map(str::parse).transpose()?;
    let board = match typed(form, "Board", "empty").map(typed_path) {
        // Reading the terminal or a pipe would hold up the keys.
        Some(path) if path == Path::new("-") || path.exists() && !path.is_file() => {
            return Err(FileError::new(&path, "not a plain file").into());
        }
        Some(path) => read_board(&path, size)?,
        None => {
            let size = size.unwrap_or(mode.usual_size());
            Board::new(size.rows, size.cols)?
        }
    };
    let setup = Setup {
        board,
        pieces: typed(form, "Pieces", "random")
            .map(parse_pieces)
            .transpose()?,
        strategy: form.value("Strategy").parse()?,
        preview: form.value("Preview").parse()?,
    };
    let seed = match typed(form, "Seed", "new") {
        Some(text) => text
            .parse()
            .map_err(|_| format!("{} is not a seed: type a whole number from 0", quoted(text)))?,
        None => env.fresh_seed(),
    };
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

fn picture(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    let size = typed(form, "Size", "usual").map_or(Ok(mode(form).usual_size()), str::parse);
    if let Ok(size) = size {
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
