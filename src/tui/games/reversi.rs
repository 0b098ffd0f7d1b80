//! Reversi on the screen.

use std::{path::Path, time::Duration};

use ratatui::prelude::{Buffer, Line, Position, Rect, Span, Stylize, Widget};

use super::{BoardAction, BoardView, Playable, Tool, graded, signed};
use crate::{
    game::{Game, Record},
    reversi::{
        Color, Move, Reversi, Square,
        records::{Details, Format},
    },
    tui::{
        Key, Keys, Theme,
        widgets::board::{self, Grid, Gutters, Mark, Shade, Skin, Spot},
    },
};

fn square_of(mv: Option<Move>) -> Option<Square> {
    match mv? {
        Move::Place(square) => Some(square),
        Move::Pass => None,
    }
}

impl Playable for Reversi {
    const SKIN: Skin = Skin::Felt;
    const ABOUT: &'static str =
        "Outflank the other colour. Play, watch, review a game or set up a position.";
    const RULES: &'static str = "Place a disk so that it closes a line of the other colour, and that line is reversed. A side with no \
        such square passes. When neither can move, the side with more disks wins.";
    const SIZES: &'static [&'static str] = &["4", "6", "8", "10", "12", "16", "20", "26"];
    const SIZE_HINT: &'static str = "Any even size from 4 to 26.";
    const WATCHED: [&'static str; 2] = ["greedy", "greedy"];
    const SAMPLE: &'static str = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4";
    const SCORE_SCALE: f64 = 24.0;
    const USUAL_SIZE: &'static str = "8";
    const EXTRA_PLAYERS: &'static [&'static str] = &[];
    const TOOLS: &'static [Tool] = &[Tool::GameFiles];
    const MOVE_HINT: &'static str = "A square, such as f5";
    const THREATS_HELP: Option<&'static str> = None;
    const FILE_FORMAT: (&'static str, &'static str) = (
        "pgn",
        "A name that ends in .pgn, .ggf, or .txt for the moves alone.",
    );

    fn board_keys(&self) -> Keys<BoardAction<Move>> {
        use BoardAction::*;
        let size = self.board().size();
        let arrows = [Key::Left, Key::Up, Key::Down, Key::Right].map(|key| (key, Steer(key)));
        Keys::new()
            .key(
                Key::Enter,
                PlayAtCursor,
                "place",
                "Place a disk at the cursor; so do Space and a click",
            )
            .alias(' ', PlayAtCursor)
            .when(size <= 8, |keys| {
                let names = ('a'..).take(size).chain(('1'..).take(size));
                let help = "Go to a square by its name; Enter then plays it";
                let keys = keys.keys(names.map(|name| (name, Aim(name))), "go to", help);
                let capitals = ('A'..).take(size);
                capitals
                    .fold(keys, |keys, letter| keys.alias(letter, Aim(letter)))
                    .named(if size < 6 { "b3" } else { "f5" })
            })
            .key(
                't',
                Type,
                if size <= 8 { "" } else { "type" },
                "Type a square, such as f5",
            )
            .alias(':', Type)
            .keys(arrows, "", "Move the cursor; so do h, j, k and l")
            .key(Key::Tab, NextLegal, "", "Go to the next legal square")
            .alias(Key::BackTab, PreviousLegal)
    }

    fn file_text(record: &Record<Self>, names: &[String; 2], path: &Path) -> String {
        let format = path
            .extension()
            .and_then(|ending| ending.to_str()?.parse().ok());
        let [black, white] = names.clone();
        let details = Details {
            black,
            white,
            ..Details::default()
        };
        format.unwrap_or(Format::Moves).write(record, &details)
    }

    fn grid(view: &BoardView<Self>, area: Rect, theme: &Theme) -> Grid {
        let size = view.position.size();
        let gutters = if view.has_labels {
            Gutters {
                left: if size.rows > 9 { 3 } else { 2 },
                top: 1,
            }
        } else {
            Gutters::default()
        };
        let focus = square_of(view.cursor.or(view.last))
            .map_or((size.rows / 2, size.cols / 2), |square| {
                (square.row(), square.col())
            });
        Grid::fit(size, gutters, focus, area, theme)
    }

    fn draw_board(view: &BoardView<Self>, grid: &Grid, buf: &mut Buffer, theme: &Theme) {
        let (board, mover, cursor) = (
            view.position.board(),
            view.position.mover(),
            square_of(view.cursor),
        );
        let would_flip = cursor
            .filter(|_| view.shows_choices)
            .map(|cursor| board.reversed_by(cursor, mover))
            .unwrap_or_default();
        let spot = |row, col| {
            let square = Square::new(row, col);
            let mv = Some(Move::Place(square));
            let mark = match () {
                () if view.hint == mv => Mark::Hint,
                () if view.last == mv => Mark::Newest,
                () if cursor == Some(square) && !would_flip.is_empty() => {
                    Mark::Landing(mover.side())
                }
                () if view.shows_choices && board.is_legal(square, mover) => Mark::Legal,
                () => Mark::None,
            };
            let spot = Spot {
                piece: board.at(square).map(Color::side),
                mark,
                shade: if would_flip.contains(&square) {
                    Shade::WouldFlip
                } else {
                    Shade::Plain
                },
                has_cursor: cursor == Some(square),
                ..Spot::default()
            };
            turning(
                view,
                square,
                Spot {
                    label: score_label(view, square, grid, theme),
                    ..spot
                },
            )
        };
        board::draw(grid, Self::SKIN, view.annotated(spot), buf, theme);
        if view.has_labels {
            draw_names(grid, cursor, buf, theme);
        }
    }

    fn cell_of(&self, mv: Move) -> Option<(usize, usize)> {
        square_of(Some(mv)).map(|square| (square.row(), square.col()))
    }

    fn move_at(grid: &Grid, at: Position) -> Option<Move> {
        grid.cell_at(at)
            .map(|(row, col)| Move::Place(Square::new(row, col)))
    }

    fn moved(&self, cursor: Move, key: Key) -> Move {
        let Move::Place(from) = cursor else {
            return self.first_cursor();
        };
        let last = self.board().size() - 1;
        let (row, col) = match key {
            Key::Up => (from.row().saturating_sub(1), from.col()),
            Key::Down => (from.row() + 1, from.col()),
            Key::Left => (from.row(), from.col().saturating_sub(1)),
            Key::Right => (from.row(), from.col() + 1),
            _ => (from.row(), from.col()),
        };
        Move::Place(Square::new(row.min(last), col.min(last)))
    }

    fn aimed(&self, cursor: Move, before: Option<char>, typed: char) -> Move {
        let Move::Place(from) = cursor else {
            return self.first_cursor();
        };
        let offset = |first: char| typed.to_ascii_lowercase() as usize - first as usize;
        Move::Place(match typed {
            // Alone, h is the left arrow. Only a digit after it shows that the column was meant.
            'h' => return self.moved(cursor, Key::Left),
            '1'..='9' if before == Some('h') => Square::new(offset('1'), 7),
            '1'..='9' => Square::new(offset('1'), from.col()),
            _ => Square::new(from.row(), offset('a')),
        })
    }

    fn first_cursor(&self) -> Move {
        Move::Place(
            self.board()
                .legal_squares(self.mover())
                .next()
                .unwrap_or(Square::new(0, 0)),
        )
    }

    fn animation_time(&self, mv: Move) -> Duration {
        Duration::from_millis(if mv == Move::Pass { 700 } else { 320 })
    }

    fn tally(&self) -> Option<[usize; 2]> {
        Some([Color::Black, Color::White].map(|color| self.board().count(color)))
    }
}

/// `spot` as it is partway through its flip. The flips spread outward from the new disk.
fn turning(view: &BoardView<Reversi>, square: Square, spot: Spot) -> Spot {
    let Some(((before, progress), placed)) = view.animation.zip(square_of(view.last)) else {
        return spot;
    };
    let old = before.board().at(square).map(Color::side);
    if old.is_none() || old == spot.piece {
        return spot;
    }
    let distance = square
        .row()
        .abs_diff(placed.row())
        .max(square.col().abs_diff(placed.col()));
    // Few distinct shapes make few bytes.
    match (progress - 0.08 * distance.min(5) as f32) / 0.6 {
        ..0.0 => Spot { piece: old, ..spot },
        ..0.4 => Spot {
            piece: old,
            tilt: 0.5,
            ..spot
        },
        ..0.8 => Spot { tilt: 0.5, ..spot },
        _ => spot,
    }
}

/// A square's score, in the middle of the square.
fn score_label(
    view: &BoardView<Reversi>,
    square: Square,
    grid: &Grid,
    theme: &Theme,
) -> Option<Span<'static>> {
    let analysis = view.analysis?;
    let score = analysis.score_of(Move::Place(square))?;
    let (number, width) = (signed(score.rounded()), grid.label_width());
    let has_middle_cell = grid.label_area(square.row(), square.col()).width % 2 == 1;
    let text = match number.chars().collect::<Vec<_>>()[..] {
        _ if width > 6 => format!(" {number} "),
        [sign, _, _, ..] if width < 3 => sign.into(),
        [zero] if width > 2 => format!(" {zero} "),
        // Two characters would lie to one side, and in a small square that shows.
        [sign, digit] if has_middle_cell => format!("{sign} {digit}"),
        _ => number,
    };
    let is_chosen = view.cursor == Some(Move::Place(square)) && !(theme.has_pixels() && width > 2);
    let label = graded::<Reversi>(text, score, analysis, &theme.on_felt());
    Some(if is_chosen { label.reversed() } else { label })
}

fn draw_names(grid: &Grid, cursor: Option<Square>, buf: &mut Buffer, theme: &Theme) {
    let name = |text: String, is_chosen: bool| {
        Line::from(if is_chosen {
            text.fg(theme.accent).bold()
        } else {
            text.fg(theme.dim)
        })
    };
    let (first_row, first_col) = (grid.rows().start, grid.cols().start);
    for col in grid.cols() {
        let area = Rect {
            y: grid.outer.y,
            ..grid.label_area(first_row, col)
        };
        name(
            char::from(b'a' + col as u8).into(),
            cursor.is_some_and(|cursor| cursor.col() == col),
        )
        .centered()
        .render(area, buf);
    }
    let gutter = Rect {
        width: grid.area.x - grid.outer.x,
        height: 1,
        ..grid.outer
    };
    for row in grid.rows() {
        let area = Rect {
            y: grid.label_area(row, first_col).y,
            ..gutter
        };
        name(
            format!("{} ", row + 1),
            cursor.is_some_and(|cursor| cursor.row() == row),
        )
        .right_aligned()
        .render(area, buf);
    }
    name(grid.hidden_sides(), true).render(gutter, buf);
}
