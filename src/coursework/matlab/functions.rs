//! The functions of both MATLAB courses, each listed after all that it may call.

use super::{drawing, packing, places, plots, reversi, series, trial::Test};
use crate::coursework::Exercise;

/// One file of a hand-in.
pub struct Function {
    /// Its name.
    pub name: &'static str,
    /// The exercise that asks for it.
    pub exercise: Exercise,
    /// The names of its arguments.
    pub inputs: &'static [&'static str],
    /// The names of its results.
    pub outputs: &'static [&'static str],
    /// How it is judged.
    pub test: Test,
    /// Our own version, which stands in for a wrong one while its callers are judged.
    pub reference: Option<&'static str>,
}

/// The function whose four answers `find_best_place` is held to.
pub const FOR_ROTATION: &str = "find_best_place_for_rotation";

macro_rules! function {
    ($exercise:ident: [$($output:ident),*] = $name:ident($($input:ident),*), $test:path, $reference:expr) => {
        Function {
            name: stringify!($name),
            exercise: Exercise::$exercise,
            inputs: &[$(stringify!($input)),*],
            outputs: &[$(stringify!($output)),*],
            test: $test,
            reference: $reference,
        }
    };
}

macro_rules! ours {
    ($name:ident) => {
        Some(include_str!(concat!("reference/", stringify!($name), ".m")))
    };
}

/// Every function.
#[rustfmt::skip]
pub static FUNCTIONS: [Function; 12] = [
    function!(Series: [result, n] = myLn(x, threshold), series::my_ln, ours!(myLn)),
    function!(Series: [] = plotResidual(), plots::plot_residual, None),
    function!(Reversi: [newBoard, numReversed] = placeNewDisk(board, r, c, color),
        reversi::place_new_disk, ours!(placeNewDisk)),
    function!(Reversi: [r, c] = pickNewPosition(board, color), reversi::pick_new_position, None),
    function!(Packing: [board] = make_board(rows, cols), packing::make_board, ours!(make_board)),
    function!(Packing: [shape] = get_shape(letter), packing::get_shape, ours!(get_shape)),
    function!(Packing: [slice, end_row, end_col] = get_board_slice(board, shape, row, col),
        packing::get_board_slice, ours!(get_board_slice)),
    function!(Packing: [board] = place_shape(board, shape, row, col),
        packing::place_shape, ours!(place_shape)),
    function!(Packing: [fits, score] = try_fit(slice, shape), packing::try_fit, ours!(try_fit)),
    function!(Packing: [fits, row, col, score] = find_best_place_for_rotation(board, shape),
        places::for_rotation, ours!(find_best_place_for_rotation)),
    function!(Packing: [fits, row, col, turns] = find_best_place(board, shape), places::for_any_turns, None),
    function!(Packing: [ax] = draw_game_board(board, fig), drawing::draw_game_board, None),
];

impl Function {
    /// The function of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    /// The functions that it may call.
    pub fn earlier(&self) -> impl DoubleEndedIterator<Item = &'static Self> + use<> {
        let place = FUNCTIONS.iter().position(|other| other.name == self.name);
        FUNCTIONS[..place.unwrap_or(0)].iter()
    }

    /// Whether it is judged by what it draws.
    pub fn draws(&self) -> bool {
        self.outputs.is_empty() || self.inputs.contains(&"fig")
    }

    /// How it is called: `[r, c] = pickNewPosition(board, color)`.
    pub fn call(&self) -> String {
        let call = format!("{}({})", self.name, self.inputs.join(", "));
        match self.outputs {
            [] => self.name.into(),
            [output] => format!("{output} = {call}"),
            outputs => format!("[{}] = {call}", outputs.join(", ")),
        }
    }
}
