//! The side panels that the game, review and editor screens share.

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{Playable, gallery, score_words};
use crate::{
    game::{Choice, Clocks, Record, Side},
    text::{count, duration},
    tui::{
        Env, Theme,
        widgets::{self, ListCursor, text},
    },
};

/// Cuts panels of these `heights` off the top of `area`, and gives what is left. One that does not fit
/// is empty, and so is a rest too low for a panel, whose lines go to the last panel instead.
pub fn stack<const N: usize>(area: Rect, heights: [u16; N]) -> ([Rect; N], Rect) {
    let mut rest = area;
    let mut panels = heights.map(|height| {
        let height = if height <= rest.height { height } else { 0 };
        let panel = Rect { height, ..rest };
        (rest.y, rest.height) = (rest.y + height, rest.height - height);
        panel
    });
    if rest.height < 3
        && let Some(last) = panels.iter_mut().rfind(|panel| !panel.is_empty())
    {
        last.height += std::mem::take(&mut rest.height);
    }
    (panels, rest)
}

/// A side's chip and name, with `value` at the right end, in `width` cells.
pub fn player_line<G: Playable>(
    side: Side,
    name: &str,
    is_to_move: bool,
    value: String,
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let room = usize::from(width).saturating_sub(value.len() + 7);
    let name = Span::from(text::fit(name, room));
    let gap = " ".repeat(room + 1 - name.width());
    Line::from(vec![
        if is_to_move { "▸ " } else { "  " }.fg(theme.accent),
        G::SKIN.chip(side, theme),
        " ".into(),
        if is_to_move { name.bold() } else { name },
        gap.into(),
        value.bold(),
    ])
}

/// Below this a clock shows tenths of a second, and warns.
const LOW_TIME: Duration = Duration::from_secs(10);

/// The smallest time that a clock's face shows when so much is `left`.
fn clock_step(left: Duration) -> Duration {
    Duration::from_millis(if left <= LOW_TIME { 100 } else { 1000 })
}

/// The face of a side's clock. It rounds up, so it shows zero only once the flag has fallen.
pub fn clock(clocks: &Clocks, side: Side, now: Instant, theme: &Theme) -> Span<'static> {
    let left = clocks.left(side, now);
    let step = clock_step(left);
    let millis = left.as_nanos().div_ceil(step.as_nanos()) * step.as_millis();
    let face = if left <= LOW_TIME {
        format!(" {:>3}.{} ", millis / 1000, millis / 100 % 10)
    } else {
        format!(" {:>2}:{:02} ", millis / 60_000, millis / 1000 % 60)
    };
    match (clocks.running() == Some(side), left <= LOW_TIME) {
        (true, true) => Span::styled(face, theme.selected().bg(theme.bad)),
        (true, false) => Span::styled(face, theme.selected()),
        (false, true) => face.fg(theme.bad),
        (false, false) => face.into(),
    }
}

/// When the face of the running clock next changes.
pub fn next_tick(clocks: &Clocks, now: Instant) -> Option<Instant> {
    let left = clocks.left(clocks.running()?, now);
    let past_step = left.as_nanos().saturating_sub(1) % clock_step(left).as_nanos() + 1;
    Some(now + Duration::from_nanos(past_step as u64))
}

/// What a computer found in `position`: its move, score and depth; its nodes, time and speed; its line.
pub fn thought_lines<G: Playable>(
    position: &G,
    choice: &Choice<G::Move>,
    time: Duration,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let name = G::move_name(choice.mv).bold();
    let Some(score) = choice.score else {
        return vec![Line::from(vec![
            name,
            format!("  in {}", duration(time)).fg(theme.dim),
        ])];
    };
    let spread = |mut left: Vec<Span<'static>>, right: String| {
        if let Some(gap @ 1..) = usize::from(width)
            .checked_sub(left.iter().map(Span::width).sum::<usize>() + right.len())
        {
            left.push(format!("{}{right}", " ".repeat(gap)).fg(theme.dim));
        }
        Line::from(left)
    };
    let nodes = if choice.nodes < 100_000_000 {
        count(choice.nodes, "node")
    } else {
        format!("{} nodes", text::short_count(choice.nodes))
    };
    let speed = if time.as_millis() >= 20 {
        format!(
            "{}/s",
            text::short_count((choice.nodes as f64 / time.as_secs_f64()) as u64)
        )
    } else {
        String::new()
    };
    let depth = if choice.depth > 0 {
        format!("depth {}", choice.depth)
    } else {
        String::new()
    };
    let line: Vec<_> = choice.line.iter().map(|&mv| G::move_name(mv)).collect();
    vec![
        spread(
            vec![
                name,
                "  score ".fg(theme.dim),
                score_words(position, score).bold(),
            ],
            depth,
        ),
        spread(vec![format!("{nodes}, {}", duration(time)).into()], speed),
        if line.len() > 1 {
            Line::from(vec![
                "line ".fg(theme.dim),
                text::fit(&line.join(" "), usize::from(width).saturating_sub(5)).into(),
            ])
        } else {
            Line::default()
        },
    ]
}

/// How many moves stand in a row of a move list of `width`: an even number, so that each side keeps its columns.
fn moves_in_a_row(width: u16) -> usize {
    usize::from(width.saturating_sub(4) / 26).max(1) * 2
}

/// The lines in which [`move_list`] shows every move; none if there are no moves.
pub fn move_list_height<G: Playable>(record: &Record<G>, width: u16) -> u16 {
    match record.moves().len() {
        0 => 0,
        moves => {
            (moves + record.start().to_move().index()).div_ceil(moves_in_a_row(width)) as u16 + 2
        }
    }
}

/// Draws the moves as [`move_list`] does and, in the room that they leave, the boards before the `current`th.
pub fn moves_and_boards<G: Playable>(
    record: &Record<G>,
    current: usize,
    area: Rect,
    buf: &mut Buffer,
    env: &Env,
) {
    let lines = match current {
        0 => area.height,
        _ => move_list_height(record, area.width),
    };
    let [moves, boards] = gallery::split(record.start().size(), lines, area);
    move_list(record, current, |_| Span::default(), moves, buf, &env.theme);
    if !boards.is_empty() {
        gallery::draw_earlier(&record.prefix(current), boards, buf, env);
    }
}

/// Draws a panel of the numbered moves. The `current`th stands out, the later ones are dim, and
/// `remark` may add a few characters to each.
pub fn move_list<G: Playable>(
    record: &Record<G>,
    current: usize,
    remark: impl Fn(usize) -> Span<'static>,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let inner = widgets::panel("Moves", area, buf, theme);
    let (moves, across) = (record.moves(), moves_in_a_row(area.width));
    // The second side's moves keep to the second column, even if it began.
    let offset = record.start().to_move().index();
    let width = inner.width / across as u16;
    let digits = moves.len().to_string().len().max(2);
    let mut view = ListCursor::default();
    view.select((current + offset).saturating_sub(1) / across);
    for (row, line) in view.rows((moves.len() + offset).div_ceil(across), inner) {
        for column in 0..across {
            let index = (row * across + column).checked_sub(offset);
            let Some(index) = index.filter(|&index| index < moves.len()) else {
                continue;
            };
            let style = match (index + 1).cmp(&current) {
                std::cmp::Ordering::Less => Style::new(),
                std::cmp::Ordering::Equal => theme.selected(),
                std::cmp::Ordering::Greater => Style::new().fg(theme.dim),
            };
            // As in a review, a pass has no number.
            let is_placed = |mv: &&G::Move| Some(**mv) != G::PASS;
            let number = match is_placed(&&moves[index]) {
                true => format!("{}.", moves[..=index].iter().filter(is_placed).count()),
                false => String::new(),
            };
            Line::from(vec![
                format!("{number:>0$}", digits + 1).fg(theme.dim),
                Span::styled(format!(" {} ", G::move_name(moves[index])), style),
                remark(index),
            ])
            .render(
                Rect {
                    x: line.x + column as u16 * width,
                    width,
                    ..line
                },
                buf,
            );
        }
    }
}
