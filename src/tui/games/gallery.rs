//! Small boards that put the spare room of a large window to use.

use ratatui::prelude::*;

use super::{BoardView, Playable};
use crate::{
    game::Record,
    size,
    tui::{Env, widgets},
};

/// In a narrower panel the moves alone are a better use of the room.
const MIN_WIDTH: u16 = 50;

/// The room for a board and its caption inside `panel`: with round pieces, or else with a character for each.
fn tile(board: size::Size, panel: Rect) -> Option<Size> {
    let inner = panel.inner(Margin::new(2, 1));
    let tiles = [4, 2].map(|pitch| {
        Size::new(
            pitch * board.cols as u16 + 3,
            pitch * board.rows as u16 / 2 + 1,
        )
    });
    let fits = |tile: &Size| tile.width <= inner.width && tile.height <= inner.height;
    tiles
        .into_iter()
        .find(fits)
        .filter(|_| panel.width >= MIN_WIDTH)
}

/// Shares `area` between a panel that needs so many `lines` and boards of a size below it. Where no
/// board would fit, the panel has it all.
pub fn split(board: size::Size, lines: u16, area: Rect) -> [Rect; 2] {
    let [panel, boards] =
        Layout::vertical([Constraint::Length(lines), Constraint::Fill(1)]).areas(area);
    match tile(board, boards) {
        Some(_) => [panel, boards],
        None => [area, Rect::default()],
    }
}

/// Draws a panel of the positions before the end of `record`, as many as fit, the newest last.
pub fn draw_earlier<G: Playable>(record: &Record<G>, area: Rect, buf: &mut Buffer, env: &Env) {
    let Some(tile) = tile(record.start().size(), area) else {
        return;
    };
    let inner = widgets::panel("A moment ago", area, buf, &env.theme);
    let (across, down) = (inner.width / tile.width, inner.height / tile.height);
    let (width, height) = (inner.width / across, inner.height / down);
    // A pass changes nothing on the board.
    let placed = (1..record.moves().len()).filter(|&end| Some(record.moves()[end - 1]) != G::PASS);
    let ends: Vec<usize> = [0].into_iter().chain(placed).collect();
    let first = ends.len().saturating_sub((across * down).into());
    for (index, &end) in (0..).zip(&ends[first..]) {
        let earlier = record.prefix(end);
        let view = BoardView::after(&earlier);
        let number = record.start().empty_cells() - earlier.position().empty_cells();
        let caption = view.last.map_or("Start".into(), |mv| {
            format!("{number}. {}", G::move_name(mv))
        });
        let (x, y) = (index % across * width, index / across * height);
        let place = Rect::new(inner.x + x, inner.y + y, width, height);
        draw_captioned(&view, &caption, place, buf, env);
    }
}

/// Draws a panel with one move of the sample game, before and after.
pub fn draw_example<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    let Some(record) = G::sample().filter(|_| !area.is_empty()) else {
        return;
    };
    let (before, after) = (
        record.prefix(record.moves().len() - 1),
        BoardView::after(&record),
    );
    let aimed = BoardView {
        cursor: after.last,
        shows_choices: true,
        ..BoardView::still(before.position())
    };
    let mover = G::COLOR_NAMES[before.position().to_move().index()];
    let mv = after.last.map(G::spoken).unwrap_or_default();
    let inner = widgets::panel("For example", area, buf, &env.theme);
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(inner);
    draw_captioned(&aimed, &format!("{mover} chooses {mv}"), left, buf, env);
    draw_captioned(&after, "After the move", right, buf, env);
}

fn draw_captioned<G: Playable>(
    view: &BoardView<G>,
    caption: &str,
    area: Rect,
    buf: &mut Buffer,
    env: &Env,
) {
    let room = Rect {
        height: area.height - 1,
        ..area.inner(Margin::new(1, 0))
    };
    let board = G::grid(view, room, &env.theme).outer;
    view.draw(board, buf, env);
    let below = Rect {
        y: board.bottom(),
        height: 1,
        ..area
    };
    let caption = Line::from(caption).fg(env.theme.dim);
    caption.centered().render(below, buf);
}
