//! Judging `draw_game_board` by the rectangles that it leaves.

use super::{
    pictures::picture,
    scene::{Colour, Scene, Thing, failure, halted},
    trial::{Passed, Runner, Verdict},
};
use crate::{
    coursework::Exercise,
    players::octave::{Class, Halt, Value},
    text::count,
};

/// Neither a mirror nor a turn leaves the first two as they are. Between them they hold every letter.
const BOARDS: [&[&str]; 4] = [
    &["II ", "I  "],
    &["Z  ", "ZS ", "TSO", "JLO"],
    &["  ", "  "],
    &["OO", "OO"],
];
/// The figure that is passed is the first that was opened.
const FIGURE: f64 = 1.0;

/// A rectangle, by its centre and its size.
struct Tile {
    centre: [f64; 2],
    size: [f64; 2],
    colour: Option<Colour>,
}

impl Tile {
    fn of(thing: &Thing) -> Option<Self> {
        let span = |name| {
            let values = thing.numbers(name).iter().copied();
            let (low, high) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
            Some((low, high - low))
        };
        let ((x, width), (y, height)) = match *thing.numbers("position") {
            [x, y, width, height] => ((x, width), (y, height)),
            _ => (span("xdata")?, span("ydata")?),
        };
        Some(Self {
            centre: [x + width / 2.0, y + height / 2.0],
            size: [width, height],
            colour: thing.colour("facecolor"),
        })
    }
}

fn is_near(left: f64, right: f64) -> bool {
    (left - right).abs() <= 1e-6 * left.abs().max(right.abs()).max(1e-3)
}

/// The different places of `tiles` along one direction, in rising order.
fn lanes(tiles: &[Tile], direction: usize) -> Vec<f64> {
    let mut lanes: Vec<f64> = tiles.iter().map(|tile| tile.centre[direction]).collect();
    lanes.sort_by(f64::total_cmp);
    lanes.dedup_by(|left, right| is_near(*left, *right));
    lanes
}

/// The cells in `axes`: a frame or a background that is larger than they are is left out.
fn tiles(scene: &Scene, axes: &Thing) -> Vec<Tile> {
    let things = ["rectangle", "patch"]
        .into_iter()
        .flat_map(|kind| scene.within(axes.handle, kind));
    let mut tiles: Vec<Tile> = things.filter_map(Tile::of).collect();
    let area = |tile: &Tile| tile.size[0] * tile.size[1];
    let smallest = tiles.iter().map(area).fold(f64::MAX, f64::min);
    tiles.retain(|tile| area(tile) < 3.5 * smallest);
    tiles
}

/// Whether `colours`, a cell each, can be a picture of `board`: the empty cells have a colour of their
/// own, or each letter has.
fn depicts(colours: &[Option<Colour>], board: &Value) -> bool {
    let cells: Vec<_> = board
        .cells
        .iter()
        .map(|&cell| cell as u8)
        .zip(colours)
        .collect();
    let pairs = || {
        cells
            .iter()
            .flat_map(|left| cells.iter().map(move |right| (left, right)))
    };
    let sets_empty_apart =
        pairs().all(|(left, right)| left.0 != b' ' || (right.0 == b' ') == (left.1 == right.1));
    let follows_letters = pairs().all(|(left, right)| left.0 != right.0 || left.1 == right.1);
    sets_empty_apart || follows_letters
}

/// How many times as wide as high a tile of `size` shows, if anything fixes that.
fn shown_ratio(scene: &Scene, axes: &Thing, tiles: &[Tile]) -> Option<f64> {
    let [width, height] = tiles.first()?.size;
    if let [across, up, ..] = *axes.numbers("dataaspectratio") {
        return Some(width / across / (height / up));
    }
    let span = |direction: usize| match *axes.numbers(["xlim", "ylim"][direction]) {
        [low, high] if (high - low).is_finite() => high - low,
        _ => {
            let lanes = lanes(tiles, direction);
            lanes[lanes.len() - 1] - lanes[0] + tiles[0].size[direction]
        }
    };
    let figure = scene
        .all("figure")
        .find(|figure| figure.handle == axes.parent)?;
    let frame = match (
        axes.numbers("plotboxaspectratio"),
        axes.numbers("position"),
        figure.numbers("position"),
    ) {
        ([across, up, ..], _, _) => across / up,
        (_, [_, _, across, up], _)
            if axes.get("units").is_some() && !axes.is("units", "normalized") =>
        {
            across / up
        }
        (_, [_, _, across, up], [_, _, wide, high]) => across * wide / (up * high),
        _ => return None,
    };
    Some(frame * width / span(0) / (height / span(1)))
}

/// What is wrong with the drawing of `board`, and what was drawn instead.
fn fault(scene: &Scene, board: &Value) -> Option<(&'static str, String)> {
    let plain = |summary| Some((summary, String::new()));
    if scene
        .within(FIGURE, "axes")
        .any(|axes| axes.numbers("wasthere") == [1.0])
    {
        return Some((
            "does not clear the figure",
            "the axes that were in the figure are still there".into(),
        ));
    }
    let drawn = scene
        .all("axes")
        .filter(|axes| axes.numbers("wasthere") != [1.0]);
    let Some((axes, tiles)) = drawn
        .map(|axes| (axes, tiles(scene, axes)))
        .max_by_key(|(_, tiles)| tiles.len())
    else {
        return plain("draws no rectangle");
    };
    if axes.parent != FIGURE {
        return plain("draws in another figure than the one given");
    }
    let reversed = |name, ruler| {
        axes.is(name, "reverse")
            || scene
                .within(axes.handle, ruler)
                .any(|ruler| ruler.is("direction", "reverse"))
    };
    let (mut cols, mut rows) = (lanes(&tiles, 0), lanes(&tiles, 1));
    if reversed("xdir", "xaxis") {
        cols.reverse();
    }
    if !reversed("ydir", "yaxis") {
        rows.reverse();
    }
    // The last rectangle that is filled is the one that shows.
    let shown = |x: f64, y: f64| {
        let here = || {
            tiles
                .iter()
                .filter(|tile| is_near(tile.centre[0], x) && is_near(tile.centre[1], y))
        };
        here()
            .next()
            .map(|_| here().rev().find_map(|tile| tile.colour.clone()))
    };
    let colours: Option<Vec<_>> = rows
        .iter()
        .flat_map(|&y| cols.iter().map(move |&x| (x, y)))
        .map(|(x, y)| shown(x, y))
        .collect();
    let layout = format!(
        "{} in {} and {}",
        count(tiles.len(), "rectangle"),
        count(rows.len(), "row"),
        count(cols.len(), "column")
    );
    // A change of view may turn the picture in any way, and we do not follow it.
    let is_turned = axes.get("view").is_some_and(|view| view.cells != [2.0]);
    let colours = match (colours, (rows.len(), cols.len())) {
        (Some(colours), size) if size == (board.rows, board.cols) => colours,
        (Some(colours), size) if size == (board.cols, board.rows) && is_turned => colours,
        (Some(_), size) if size == (board.cols, board.rows) => {
            return Some(("swaps rows and columns", layout));
        }
        _ => return Some(("does not draw one rectangle for each cell", layout)),
    };
    if !is_turned && !depicts(&colours, board) {
        let flipped: Vec<_> = colours
            .chunks(board.cols)
            .rev()
            .flatten()
            .cloned()
            .collect();
        let backwards =
            |colours: &[Option<Colour>]| colours.iter().rev().cloned().collect::<Vec<_>>();
        let others = [
            ("draws row 1 at the bottom", flipped.clone()),
            ("draws column 1 at the right", backwards(&flipped)),
            ("draws the board turned by half", backwards(&colours)),
        ];
        if let Some((summary, _)) = others.iter().find(|(_, colours)| depicts(colours, board)) {
            return plain(summary);
        }
    }
    match shown_ratio(scene, axes, &tiles) {
        Some(ratio) if (ratio - 1.0).abs() < 0.03 => {}
        Some(ratio) => {
            return Some((
                "the cells are not square",
                format!("cells {ratio:.2} times as wide as high"),
            ));
        }
        None => {
            return Some((
                "the cells are not square",
                "cells that stretch with the window; axis equal keeps them square".into(),
            ));
        }
    }
    match scene.results.first().and_then(Value::scalar) {
        Some(handle) if handle == axes.handle => None,
        _ => plain("does not return the axes"),
    }
}

/// Judges `draw_game_board`.
pub fn draw_game_board(runner: &mut Runner) -> Verdict {
    let boards = BOARDS.map(|rows| {
        Value::new(
            Class::Text,
            rows[0].len(),
            rows.concat().bytes().map(f64::from),
        )
    });
    for board in &boards {
        let code = format!(
            "board = {board};\nfig = figure;\n{}",
            runner.function.call()
        );
        let scene = Scene::draw(runner, std::slice::from_ref(board), 1);
        let mut failed = match scene.map(|scene| fault(&scene, board)) {
            Ok(None) => continue,
            Ok(Some((summary, yours))) => {
                let right = format!(
                    "a cleared figure whose new axes are returned, with {} rows of {} squares and row 1 on top",
                    board.rows, board.cols
                );
                failure(summary, &code, yours, &right)
            }
            Err(halt) => halted(halt, &code),
        };
        failed
            .case
            .pictures
            .extend(picture("board", board, Exercise::Packing));
        return Err(failed);
    }
    let mut passed = Passed::in_cases(boards.len());
    match Scene::draw(runner, &boards[..1], 2) {
        Ok(scene) if fault(&scene, &boards[0]).is_none() => {}
        Err(halt @ (Halt::Stopped | Halt::Host(_))) => return Err(halted(halt, "")),
        _ => passed
            .notes
            .push("works only if the figure given is the current one".into()),
    }
    Ok(passed)
}
