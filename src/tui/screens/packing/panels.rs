//! The panels beside a run that is being watched.

use ratatui::prelude::*;

use super::{
    parts::{self, take_rows},
    replay::Replay,
    room::Room,
};
use crate::{
    packing::{
        Piece,
        best::Basis,
        pose::{Pose, Spot},
        run::{Setup, Step, Strategy},
        sequence,
    },
    text::{count, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// The rows that the panels want below the board in a narrow window.
pub const ROWS_BELOW: u16 = 15;

const FILL_HEIGHT: u16 = 5;
/// The rows of a list with a heading and two lines, and of one with a line for each kind of piece.
const MIN_LIST_HEIGHT: u16 = 5;
const KINDS_HEIGHT: u16 = 9;

/// Says that the run is being made, which is seen only on a large board.
pub fn draw_waiting(setup: &Setup, room: Room, buf: &mut Buffer, theme: &Theme) {
    let words = format!("{} is choosing its places…", setup.name());
    text::draw_wrapped(&words, theme.dim, widgets::centered(room.main, 32, 2), buf);
}

/// Draws the panels for a run so far.
pub fn draw(setup: &Setup, replay: &Replay, mut room: Room, buf: &mut Buffer, theme: &Theme) {
    let (scale, stack) = (parts::scale(room.main).min(2), &mut room.main);
    let top = take_rows(stack, 2 + 2 * scale);
    if replay.is_over() {
        draw_ending(replay, top, buf, theme);
    } else {
        let seen = if setup.is_played_by(Strategy::Best) {
            setup.preview.0
        } else {
            0
        };
        parts::draw_coming(
            "Coming",
            replay.coming(),
            seen.saturating_add(1),
            top,
            buf,
            theme,
        );
    }
    let height = parts::piece_height(*stack, parts::scale(*stack));
    draw_place(setup, replay, take_rows(stack, height), buf, theme);
    let next = if room.extra.is_empty() {
        MIN_LIST_HEIGHT
    } else {
        KINDS_HEIGHT
    };
    let height = match stack.height.checked_sub(FILL_HEIGHT + next) {
        Some(16..) if replay.walled_in().1 >= 8.0 => FILL_HEIGHT + 8,
        Some(_) => FILL_HEIGHT,
        None => u16::MAX,
    };
    draw_fill(replay, take_rows(stack, height), buf, theme);
    if !room.extra.is_empty() {
        draw_kinds(replay, *stack, buf, theme);
    }
    draw_list(replay, *room.last(), buf, theme);
}

fn draw_ending(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let stuck = replay.run.stuck;
    let inner = parts::panel("The end", area, buf, theme);
    let mut words = widgets::centered(inner, inner.width, 2);
    if let Some(piece) = stuck.filter(|_| inner.width >= 30) {
        let picture = Rect {
            width: parts::PIECE_WIDTH,
            ..words
        };
        parts::draw_piece(Pose::new(piece, 0), false, picture, buf, theme);
        (words.x, words.width) = (picture.right() + 2, words.width - picture.width - 2);
    }
    let unstuck = if replay.run.fault.is_some() {
        "The strategy failed"
    } else {
        "All are placed"
    };
    let first = stuck.map_or(unstuck.into(), |piece| format!("No room for the {piece}"));
    let second = format!(
        "{}, {}",
        count(replay.shown(), "piece"),
        count(replay.tiling.gaps(), "gap")
    );
    text::draw_lines(
        [Line::from(first).fg(theme.caution).bold(), second.into()],
        words,
        buf,
    );
}

/// The lines that say where a piece lies, and one more.
pub fn place_lines<'a>(
    spot: Spot,
    score: usize,
    last: (&str, Span<'a>),
    width: u16,
    theme: &Theme,
) -> [Line<'a>; 4] {
    [
        (
            "Row, column",
            format!("{}, {}", spot.row + 1, spot.col + 1).into(),
        ),
        ("Turns", spot.pose.outline().turns.to_string().into()),
        ("Fill score", score.to_string().into()),
        last,
    ]
    .map(|(label, value): (_, Span)| text::labelled(label, value, width, theme))
}

fn draw_place(setup: &Setup, replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let Some(step) = replay.newest() else {
        let inner = parts::panel("The rules", area, buf, theme);
        let rules = "Each piece goes anywhere it fits, turned but not mirrored. The aim is the fewest gaps.";
        return text::draw_wrapped(rules, theme.text, inner, buf);
    };
    let title = format!(
        "Piece {}: {}",
        grouped(replay.shown() as u64),
        step.spot.piece()
    );
    let (picture, words) = parts::piece_panel(&title, area, buf, theme);
    parts::draw_piece(step.spot.pose, false, picture, buf, theme);
    let chosen_by = match step.basis {
        None if setup.is_played_by(Strategy::Classic) => "score",
        None => setup.name(),
        Some(Basis::Shape) => "shape",
        Some(Basis::Search) => "search",
        Some(Basis::Plan) => "plan",
    };
    let last = ("Chosen by", chosen_by.into());
    text::draw_lines(
        place_lines(step.spot, step.score.into(), last, words.width, theme),
        words,
        buf,
    );
}

fn draw_fill(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let mut inner = parts::panel("Fill", area, buf, theme);
    let label = if replay.is_over() {
        "Left empty"
    } else {
        "Walled in"
    };
    let lost = text::labelled(
        label,
        grouped(replay.lost() as u64).bold(),
        inner.width,
        theme,
    );
    parts::draw_fill(&replay.tiling, &mut inner, buf, theme);
    text::draw_lines([lost], take_rows(&mut inner, 1), buf);
    // The axis spans the whole run, so a column never changes once it is drawn.
    let (so_far, at_the_end) = replay.walled_in();
    let (steps, width) = (replay.run.steps.len(), usize::from(inner.width));
    let column = |column: usize| {
        so_far
            .get(((column + 1) * steps).div_ceil(width).checked_sub(1)?)
            .copied()
    };
    let values: Vec<f64> = (0..width).map_while(column).collect();
    widgets::sparkline(
        &values,
        0.0..=at_the_end.max(8.0),
        theme.caution,
        inner,
        buf,
    );
}

/// Draws a bar for each kind of piece, as long as the number that have landed.
fn draw_kinds(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let inner = parts::panel("Placed, by kind", area, buf, theme);
    let counts = |steps: &[Step]| sequence::count(steps.iter().map(|step| step.spot.piece()));
    let so_far = counts(&replay.run.steps[..replay.shown()]);
    let most = counts(&replay.run.steps)
        .into_iter()
        .max()
        .unwrap_or(0)
        .max(1);
    let pitch = (inner.height / 7).max(1);
    let mut rows = widgets::centered(inner, inner.width, 7 * pitch);
    for (piece, placed) in Piece::ALL.into_iter().zip(so_far) {
        let row = take_rows(&mut rows, pitch);
        let length = placed * usize::from(inner.width.saturating_sub(11)) / most;
        let bar = theme
            .glyph("█", "#")
            .repeat(length)
            .fg(theme.pieces[piece as usize]);
        let first = Line::from(vec![
            format!("{piece} ").bold(),
            bar.clone(),
            format!(" {}", grouped(placed as u64)).into(),
        ]);
        let more = std::iter::repeat_n(
            Line::from(vec!["  ".into(), bar]),
            pitch.saturating_sub(2).into(),
        );
        text::draw_lines([first].into_iter().chain(more), row, buf);
    }
}

/// Lists the pieces around the newest, a page at a time, since scrolling would repaint every line.
fn draw_list(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let inner = parts::panel("Places", area, buf, theme);
    let width = usize::from(inner.width) / 6;
    let columns = |words: &[&dyn ToString]| -> String {
        words
            .iter()
            .map(|word| format!("{:>width$}", word.to_string()))
            .collect()
    };
    let heading = if width >= 6 {
        columns(&[&"#", &"piece", &"row", &"col", &"turns", &"score"])
    } else {
        columns(&[&"#", &"", &"row", &"col", &"turn", &"fill"])
    };
    let page = usize::from(inner.height).saturating_sub(1).max(1);
    let first = replay.shown().saturating_sub(1) / page * page;
    let lines = replay
        .pieces()
        .iter()
        .enumerate()
        .skip(first)
        .map(|(index, &piece)| {
            let place = replay.run.steps[..replay.shown()].get(index).map(
                |Step { spot, score, .. }| {
                    columns(&[
                        &(spot.row + 1),
                        &(spot.col + 1),
                        &spot.pose.outline().turns,
                        score,
                    ])
                },
            );
            Line::from(vec![
                columns(&[&(index + 1)]).fg(theme.dim),
                columns(&[&piece]).fg(theme.pieces[piece as usize]).bold(),
                place.map_or_else(
                    || columns(&[&'·' as &dyn ToString; 4]).fg(theme.faint),
                    Span::from,
                ),
            ])
        });
    text::draw_lines(
        [Line::from(heading).fg(theme.dim)].into_iter().chain(lines),
        inner,
        buf,
    );
}
