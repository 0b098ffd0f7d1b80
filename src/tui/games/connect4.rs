//! Connect Four on the screen.

use std::time::Duration;

use ratatui::prelude::*;

use super::{BoardAction, BoardView, Playable, Tool, score_color};
use crate::{
    connect4::{Column, Connect4},
    game::{Game, Score, Side},
    tui::{
        Key, Keys, Theme,
        widgets::{
            Pixels,
            board::{self, Grid, Gutters, Mark, Skin, Spot},
        },
    },
};

/// Two lines for the waiting coin or the analysis, and one for the columns' numbers.
const HEADER_LINES: u16 = 3;
const GLOW: Duration = Duration::from_millis(600);

impl Playable for Connect4 {
    const SKIN: Skin = Skin::Rack;
    const ABOUT: &'static str = "Four in a line, against anything from a beginner to perfect play.";
    const RULES: &'static str = "Drop a coin into a column, and it falls to the lowest empty cell. Four in a line, across, up or \
        diagonal, wins. A full board is a tie.";
    const SIZES: &'static [&'static str] =
        &["4x5", "5x6", "6x7", "7x8", "5x9", "6x10", "9x12", "16x16"];
    const SIZE_HINT: &'static str = "Rows by columns, from 1x1 to 32x32.";
    const WATCHED: [&'static str; 2] = ["level:6", "level:6"];
    const SAMPLE: &'static str = "4453365226344";
    const SCORE_SCALE: f64 = 8.0;
    const USUAL_SIZE: &'static str = "6x7";
    const EXTRA_PLAYERS: &'static [&'static str] = &["perfect"];
    const TOOLS: &'static [Tool] = &[];
    const MOVE_HINT: &'static str = "A column's number";
    const THREATS_HELP: Option<&'static str> = Some("Show the cells that would complete four");
    const FILE_FORMAT: (&'static str, &'static str) = ("txt", "The file gets the move list.");

    fn board_keys(&self) -> Keys<BoardAction<Column>> {
        use BoardAction::*;
        let digits = "1234567890"
            .chars()
            .zip((0..).map(|index| Play(Column::new(index))));
        let arrows = [Key::Left, Key::Right].map(|key| (key, Steer(key)));
        Keys::new()
            .key(
                Key::Enter,
                PlayAtCursor,
                "drop",
                "Drop a coin; so do Space and a click",
            )
            .alias(' ', PlayAtCursor)
            .keys(digits, "", "Drop a coin in that column; 0 is the tenth")
            .named("1-9")
            .key('t', Type, "", "Type a column's number")
            .alias(':', Type)
            .keys(arrows, "", "Move along the columns; so do h, l and Tab")
            .alias(Key::Tab, NextLegal)
            .alias(Key::BackTab, PreviousLegal)
    }

    fn grid(view: &BoardView<Self>, area: Rect, theme: &Theme) -> Grid {
        let size = view.position.size();
        let gutters = Gutters {
            left: 0,
            top: if view.has_labels { HEADER_LINES } else { 0 },
        };
        let col = view
            .cursor
            .or(view.last)
            .map_or(size.cols / 2, Column::index);
        Grid::fit(
            size,
            gutters,
            (size.rows - view.position.height(col), col),
            area,
            theme,
        )
    }

    fn draw_board(view: &BoardView<Self>, grid: &Grid, buf: &mut Buffer, theme: &Theme) {
        let (position, rows) = (view.position, view.position.size().rows);
        let (falling_level, glow) = motion(view);
        let winning = position.winning_cells();
        let threats = Side::BOTH.map(|side| position.threats(side));
        let spot = |row, col| {
            let (level, column) = (rows - 1 - row, Some(Column::new(col)));
            let height = position.height(col);
            let threat = threats.each_ref().map(|cells| cells[col] >> level & 1 == 1);
            let mark = match () {
                () if falling_level.is_some() => Mark::None,
                () if winning[col] >> level & 1 == 1 => Mark::Winning,
                () if level + 1 == height && view.last == column => Mark::Newest,
                () if level == height && view.hint == column => Mark::Hint,
                () if view.shows_threats && threat != [false; 2] => Mark::Threat(threat),
                () if level == height && view.cursor == column => Mark::Landing(position.to_move()),
                () => Mark::None,
            };
            let piece = match falling_level.filter(|_| view.last == column && level + 1 >= height) {
                Some(falling) => (level == falling).then_some(!position.to_move()),
                None => position.at(col, level),
            };
            Spot {
                piece,
                mark,
                glow: if mark == Mark::Winning { glow } else { 0.0 },
                ..Spot::default()
            }
        };
        board::draw(grid, Self::SKIN, view.annotated(spot), buf, theme);
        if view.has_labels {
            grid.cols()
                .for_each(|col| draw_header(view, grid, Column::new(col), buf, theme));
            grid.hidden_sides().fg(theme.accent).render(grid.outer, buf);
        }
    }

    fn piece(&self, row: usize, col: usize) -> Option<Side> {
        self.at(col, self.size().rows - 1 - row)
    }

    fn cell_of(&self, col: Column) -> Option<(usize, usize)> {
        let free = self.size().rows - self.height(col.index());
        Some((free.checked_sub(1)?, col.index()))
    }

    fn move_at(grid: &Grid, at: Position) -> Option<Column> {
        grid.col_at(at).map(Column::new)
    }

    fn moved(&self, cursor: Column, key: Key) -> Column {
        match key {
            Key::Left => Column::new(cursor.index().saturating_sub(1)),
            Key::Right => Column::new((cursor.index() + 1).min(self.size().cols - 1)),
            _ => cursor,
        }
    }

    fn first_cursor(&self) -> Column {
        Column::new((self.size().cols - 1) / 2)
    }

    fn animation_time(&self, col: Column) -> Duration {
        fall_time(self, col)
            + if self
                .after(col)
                .winning_cells()
                .iter()
                .any(|&cells| cells != 0)
            {
                GLOW
            } else {
                Duration::ZERO
            }
    }
}

fn fall_time(before: &Connect4, col: Column) -> Duration {
    let drop = before.size().rows - before.height(col.index());
    Duration::from_secs_f32(0.11 * (drop.min(16) as f32).sqrt())
}

/// The level of the coin that is still falling, and then how brightly the winning four glows.
fn motion(view: &BoardView<Connect4>) -> (Option<usize>, f32) {
    let Some(((before, progress), col)) = view.animation.zip(view.last) else {
        return (None, 0.0);
    };
    let (elapsed, fall) = (
        before.animation_time(col).mul_f32(progress),
        fall_time(before, col),
    );
    match elapsed.checked_sub(fall) {
        Some(landed) => (
            None,
            f32::from((landed.as_millis() / 150).is_multiple_of(2)),
        ),
        None => {
            let rows = before.size().rows;
            let fallen =
                elapsed.div_duration_f32(fall).powi(2) * (rows - before.height(col.index())) as f32;
            (Some((rows - 1).saturating_sub(fallen as usize)), 0.0)
        }
    }
}

fn draw_header(
    view: &BoardView<Connect4>,
    grid: &Grid,
    col: Column,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let header = Rect {
        y: grid.outer.y,
        height: HEADER_LINES,
        ..grid.label_area(grid.rows().start, col.index())
    };
    let [above, number] = Layout::vertical([2, 1]).areas(header);
    let is_chosen = view.cursor == Some(col);
    let name = if header.width > 2 || is_chosen {
        col.number()
    } else {
        col.number() % 10
    }
    .to_string();
    let name = Line::from(name).centered();
    if is_chosen {
        name.style(theme.selected())
    } else {
        name.fg(theme.dim)
    }
    .render(number, buf);
    match view.analysis {
        Some(analysis) => {
            let Some(score) = analysis.score_of(col) else {
                return;
            };
            let is_best = analysis
                .best()
                .is_some_and(|(_, best)| best.value() <= score.value());
            for (text, row) in verdict(view.position, score, header.width)
                .into_iter()
                .zip(above.rows())
            {
                let text = text.fg(score_color(score, theme));
                Line::from(if is_best {
                    text.bold().underlined()
                } else {
                    text
                })
                .centered()
                .render(row, buf);
            }
        }
        None if is_chosen && view.shows_choices => {
            draw_waiting_coin(view.position.to_move(), above, buf, theme)
        }
        None => {}
    }
}

/// A column's score on two lines of `width` cells.
fn verdict(position: &Connect4, score: Score, width: u16) -> [String; 2] {
    let words = position.describe(score);
    match (words.split_once(' '), score) {
        _ if words.len() <= width.into() => [String::new(), words],
        (Some((result, distance)), _) if width >= 5 || (width == 4 && distance.len() == 4) => {
            [result.into(), distance.into()]
        }
        (Some(_), Score::Exact(score)) => [
            words[..1].to_uppercase(),
            position.moves_to_win(score).to_string(),
        ],
        (None, Score::Exact(_)) => [String::new(), "=".into()],
        _ if width >= 4 => [
            "~".into(),
            format!("{:+.1}", score.value().clamp(-9.9, 9.9)),
        ],
        _ => ["~".into(), format!("{:+}", score.rounded().clamp(-9, 9))],
    }
}

fn draw_waiting_coin(side: Side, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let color = Skin::Rack.color(side, theme);
    if !theme.has_pixels() || area.width < 4 {
        let coin = Line::from(Skin::Rack.glyph(side, theme).fg(color).bold()).centered();
        return coin.render(
            Rect {
                y: area.y + 1,
                height: 1,
                ..area
            },
            buf,
        );
    }
    let width = usize::from(4 + area.width % 2);
    let (mut pixels, left) = (
        Pixels::covering(area),
        (usize::from(area.width) - width) / 2,
    );
    pixels.fill(left + 1, 0, width - 2, 4, color);
    pixels.fill(left, 1, width, 2, color);
    pixels.draw(area, buf);
}
