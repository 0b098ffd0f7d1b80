//! Drawing a game by hand, and how it compares at the end.

use std::cmp::Ordering;

use ratatui::prelude::*;

use super::{
    super::{
        board::{BoardView, Frame, Zoom},
        parts::{self, STRIP_HEIGHT, take_rows},
    },
    computer::Rivals,
    game::{Game, Supply},
};
use crate::{
    packing::{
        Piece,
        run::{Preview, percent},
    },
    text::count,
    tui::{
        Theme,
        widgets::{self, text},
    },
};

const HAND_HEIGHT: u16 = 6;

/// The board and the area beside it.
pub fn layout(game: &Game, area: Rect, theme: &Theme) -> (Frame, Rect) {
    let zoom = game
        .held
        .map_or(Zoom::Out, |held| Zoom::At(held.row, held.col));
    parts::board_and_side(game.tiling.board(), area, zoom, theme)
}

/// The piece of a puzzle's tray under a click.
pub fn tray_piece_at(game: &Game, side: Rect, at: Position) -> Option<Piece> {
    let Supply::Tray { given, .. } = &game.supply else {
        return None;
    };
    parts::tray_slots(given, side)
        .0
        .into_iter()
        .find(|(_, slot)| slot.contains(at))
        .map(|(piece, _)| piece)
}

/// Whether a click is on the panel of the piece in hand.
pub fn is_on_hand(game: &Game, mut side: Rect, at: Position) -> bool {
    if let Supply::Tray { given, .. } = &game.supply {
        let height = parts::tray_slots(given, side).1;
        take_rows(&mut side, height);
    }
    take_rows(&mut side, HAND_HEIGHT).contains(at)
}

/// Draws a game in progress, or a solved puzzle.
pub fn game(game: &Game, preview: Preview, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let (frame, mut side) = layout(game, area, theme);
    let view = BoardView {
        held: game.held,
        shows_gaps: game.held.is_none(),
        ..BoardView::new(&game.tiling)
    };
    view.draw(
        if game.held.is_none() { "Solved" } else { "" },
        &frame,
        buf,
        theme,
    );
    if let Supply::Tray { given, .. } = &game.supply {
        parts::draw_tray(
            given,
            &game.left(),
            game.held.map(|held| held.piece()),
            &mut side,
            buf,
            theme,
        );
    }
    hand(game, take_rows(&mut side, HAND_HEIGHT), buf, theme);
    if let Some(coming) = game.rest().get(1..).filter(|_| preview.0 > 0) {
        let coming = &coming[..coming.len().min(preview.0)];
        parts::draw_coming(
            "Coming",
            coming,
            preview.0,
            take_rows(&mut side, STRIP_HEIGHT),
            buf,
            theme,
        );
    }
    parts::draw_fill(&game.tiling, take_rows(&mut side, STRIP_HEIGHT), buf, theme);
    let aim = match game.supply {
        Supply::Sequence(_) => "Leave few gaps: the game ends when a piece fits nowhere. Then classic and best show what they made of the same pieces.".into(),
        Supply::Tray { goal, .. } => format!("Place {}, in any order. It can be done.", count(goal, "piece")),
    };
    let height = 2 + text::wrap(&aim, side.width.saturating_sub(4).into()).len() as u16;
    text::draw_wrapped(
        &aim,
        theme.dim,
        parts::panel("Aim", take_rows(&mut side, height), buf, theme),
        buf,
    );
}

fn hand(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let Some(held) = game.held else {
        let inner = parts::panel("Solved", area, buf, theme);
        let news = format!(
            "You placed {}. Well done!",
            count(game.tiling.spots().len(), "piece")
        );
        return text::draw_wrapped(&news, Style::new().fg(theme.good).bold(), inner, buf);
    };
    let title = format!("Piece {}: {}", game.tiling.spots().len() + 1, held.piece());
    let words = parts::piece_panel(&title, Some(held.pose), area, buf, theme);
    let board = game.tiling.board();
    let fits = if board.has_room(held) {
        "yes".fg(theme.good)
    } else {
        "no".fg(theme.bad)
    };
    let rows = [
        (
            "Row, column",
            format!("{}, {}", held.row + 1, held.col + 1).into(),
        ),
        ("Turns", held.pose.outline().turns.to_string().into()),
        ("Fill score", board.fill_score(held).to_string().into()),
        ("Fits", fits.bold()),
    ];
    text::draw_lines(
        rows.map(|(label, value): (_, Span)| text::labelled(label, value, words.width, theme)),
        words,
        buf,
    );
}

/// Draws the player's finished board beside those of the strategies.
pub fn comparison(game: &Game, rivals: &Rivals, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let frame = |height| {
        Frame::new(
            game.tiling.board(),
            Rect {
                width: area.width / 3,
                height,
                ..area
            },
            Zoom::Out,
            theme,
        )
    };
    // The words go under the boards if that costs the boards nothing.
    let (full, shorter) = (frame(area.height), frame(area.height.saturating_sub(2)));
    let has_words = !shorter.is_cramped() || full.is_cramped();
    let frame = if has_words { shorter } else { full };
    let outer = frame.outer();
    let step = (outer.width + 4).min(area.width / 3);
    let left = widgets::centered(area, 2 * step + outer.width, 1).x;
    let boards = [("you", &game.tiling)]
        .into_iter()
        .chain(rivals.iter().map(|(name, tiling)| (*name, tiling)));
    for (index, (name, tiling)) in (0..).zip(boards) {
        let frame = frame.moved_to(left + index * step);
        BoardView::in_progress(tiling, true).draw(
            &format!("{name} {}", percent(tiling.fill())),
            &frame,
            buf,
            theme,
        );
        let foot = frame.outer().rows().next_back().unwrap_or_default();
        let gaps = format!(" {} ", count(tiling.gaps(), "gap"));
        gaps.as_str()
            .fg(theme.text)
            .render(widgets::centered(foot, gaps.len() as u16, 1), buf);
    }
    if has_words {
        let line = Rect {
            y: outer.bottom() + 1,
            height: 1,
            ..area
        }
        .intersection(area);
        let ending = game
            .rest()
            .first()
            .map_or("Every piece is placed".into(), |piece| {
                format!("{piece} fits nowhere")
            });
        Line::from(format!("{ending}. {}.", verdict(game, rivals)))
            .bold()
            .centered()
            .render(line, buf);
    }
}

/// How the player did beside the two strategies.
pub fn verdict(game: &Game, rivals: &Rivals) -> String {
    let [first, second] =
        rivals
            .each_ref()
            .map(|(_, rival)| match game.tiling.gaps().cmp(&rival.gaps()) {
                Ordering::Less => "beat",
                Ordering::Equal => "tied with",
                Ordering::Greater => "lost to",
            });
    if first == second {
        format!("You {first} both")
    } else {
        format!("You {first} {} and {second} {}", rivals[0].0, rivals[1].0)
    }
}
