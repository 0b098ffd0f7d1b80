//! The panels beside a run that is being watched.

use ratatui::prelude::*;

use super::{
    parts::{self, STRIP_HEIGHT, take_rows},
    replay::Replay,
};
use crate::{
    packing::{
        best::Basis,
        pose::Pose,
        run::{Setup, Step, Strategy},
    },
    text::{count, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

const PLACE_HEIGHT: u16 = 6;
const GAPS_HEIGHT: u16 = 9;

/// Draws the panels with nothing in them, so that they do not blink while a run is made.
pub fn draw_blank(mut side: Rect, buf: &mut Buffer, theme: &Theme) {
    for (title, height) in [
        ("Coming", STRIP_HEIGHT),
        ("Piece", PLACE_HEIGHT),
        ("Fill", STRIP_HEIGHT),
    ] {
        parts::panel(title, take_rows(&mut side, height), buf, theme);
    }
    parts::panel("Gaps", take_gaps_rows(&mut side), buf, theme);
    parts::panel("Placed", side, buf, theme);
}

/// The gaps get all that is left, unless the list of places fits below them.
fn take_gaps_rows(side: &mut Rect) -> Rect {
    take_rows(
        side,
        if side.height < GAPS_HEIGHT + 6 {
            u16::MAX
        } else {
            GAPS_HEIGHT
        },
    )
}

/// Draws the panels for a run so far.
pub fn draw(setup: &Setup, replay: &Replay, mut side: Rect, buf: &mut Buffer, theme: &Theme) {
    let top = take_rows(&mut side, STRIP_HEIGHT);
    if replay.is_over() {
        let stuck = replay.run.stuck;
        let title = if stuck.is_some() {
            "Did not fit"
        } else {
            "The end"
        };
        let words = parts::piece_panel(
            title,
            stuck.map(|piece| Pose::new(piece, 0)),
            top,
            buf,
            theme,
        );
        let first = stuck.map_or("Every piece is placed.".into(), |piece| {
            format!("{piece} fits nowhere.")
        });
        let second = format!(
            "{}, {}.",
            count(replay.shown(), "piece"),
            count(replay.tiling.gaps(), "gap")
        );
        text::draw_lines(
            [Line::from(first).fg(theme.caution).bold(), second.into()],
            words,
            buf,
        );
    } else {
        let seen = if setup.strategy == Strategy::Best {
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
    draw_place(replay, take_rows(&mut side, PLACE_HEIGHT), buf, theme);
    parts::draw_fill(
        &replay.tiling,
        take_rows(&mut side, STRIP_HEIGHT),
        buf,
        theme,
    );
    draw_gaps(replay, take_gaps_rows(&mut side), buf, theme);
    draw_log(replay, side, buf, theme);
}

fn draw_place(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let Some(step) = replay.newest() else {
        parts::panel("Piece", area, buf, theme);
        return;
    };
    let title = format!(
        "Piece {}: {}",
        grouped(replay.shown() as u64),
        step.spot.piece()
    );
    let words = parts::piece_panel(&title, Some(step.spot.pose), area, buf, theme);
    let chosen_by = match step.basis {
        None => "fill score",
        Some(Basis::Shape) => "shape left",
        Some(Basis::Search) => "search",
        Some(Basis::Plan) => "plan",
    };
    let rows = [
        (
            "Row, column",
            format!("{}, {}", step.spot.row + 1, step.spot.col + 1),
        ),
        ("Turns", step.spot.pose.outline().turns.to_string()),
        ("Fill score", step.score.to_string()),
        ("Chosen by", chosen_by.into()),
    ];
    text::draw_lines(
        rows.map(|(label, value)| text::labelled(label, value, words.width, theme)),
        words,
        buf,
    );
}

fn draw_gaps(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let mut inner = parts::panel("Gaps", area, buf, theme);
    let (so_far, at_the_end) = replay.walled_in();
    let (label, gaps) = match replay.is_over() {
        true => ("Left empty", replay.tiling.gaps() as f64),
        false => ("Walled in", so_far.last().copied().unwrap_or(0.0)),
    };
    text::labelled(label, grouped(gaps as u64).bold(), inner.width, theme)
        .render(take_rows(&mut inner, 1), buf);
    // The axis spans the whole run, so a column never changes once it is drawn.
    let (steps, width) = (replay.run.steps.len(), usize::from(inner.width));
    let column = |column: usize| {
        so_far
            .get(((column + 1) * steps).div_ceil(width).checked_sub(1)?)
            .copied()
    };
    let mut values: Vec<f64> = (0..width).map_while(column).collect();
    if let Some(last) = values.last_mut().filter(|_| replay.is_over()) {
        *last = gaps;
    }
    let top = at_the_end.max(replay.run.board.gaps() as f64).max(8.0);
    widgets::sparkline(&values, 0.0..=top, theme.caution, inner, buf);
}

fn draw_log(replay: &Replay, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let inner = parts::panel("Placed", area, buf, theme);
    let width = usize::from(inner.width) / 6;
    let columns = |words: &[&dyn ToString]| {
        words
            .iter()
            .map(|word| format!("{:>width$}", word.to_string()))
            .collect::<String>()
    };
    let heading = Line::from(columns(&[
        &"#", &"piece", &"row", &"col", &"turns", &"score",
    ]))
    .fg(theme.dim);
    let first = replay
        .shown()
        .saturating_sub(inner.height.saturating_sub(1).into());
    let lines = (first..replay.shown()).map(|index| {
        let Step { spot, score, .. } = replay.run.steps[index];
        Line::from(vec![
            columns(&[&(index + 1)]).fg(theme.dim),
            columns(&[&spot.piece()])
                .fg(theme.pieces[spot.piece() as usize])
                .bold(),
            columns(&[
                &(spot.row + 1),
                &(spot.col + 1),
                &spot.pose.outline().turns,
                &score,
            ])
            .into(),
        ])
    });
    text::draw_lines([heading].into_iter().chain(lines), inner, buf);
}
