//! Connect Four on the screen.

use std::time::Duration;

use ratatui::prelude::*;

use super::{BoardAction, BoardView, Playable, Tool, graded, score_words};
use crate::{
    connect4::{Column, Connect4},
    game::{Game, Score, Side},
    tui::{
        Key, Keys, Theme,
        widgets::board::{self, Grid, Gutters, Mark, Shade, Skin, Spot},
    },
};

/// Two lines for the waiting coin or the analysis, and one for the columns' numbers.
const HEADER_LINES: u16 = 3;
/// How long a winning coin rests before the others fade.
const SUSPENSE: Duration = Duration::from_millis(250);

impl Playable for Connect4 {
    const SKIN: Skin = Skin::Rack;
    const ABOUT: &'static str = "Four in a line, against anything from a beginner to perfect play.";
    const RULES: &'static str = "Drop a coin into a column, and it falls to the lowest empty cell. Four in a line, across, up or \
        diagonal, wins. A full board is a draw.";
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
        let falling_level = falling_level(view);
        let winning = position.winning_cells();
        let is_won = view.animation.is_none() && winning.iter().any(|&cells| cells != 0);
        let threats = Side::BOTH.map(|side| position.threats(side));
        let spot = |row, col| {
            let (level, column) = (rows - 1 - row, Some(Column::new(col)));
            let height = position.height(col);
            let threat = threats.each_ref().map(|cells| cells[col] >> level & 1 == 1);
            let mark = match () {
                () if falling_level.is_some() => Mark::None,
                () if is_won && winning[col] >> level & 1 == 1 => Mark::Lit,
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
                shade: if is_won && mark != Mark::Lit {
                    Shade::Faded
                } else {
                    Shade::Plain
                },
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
                SUSPENSE
            } else {
                Duration::ZERO
            }
    }
}

fn fall_time(before: &Connect4, col: Column) -> Duration {
    let drop = before.size().rows - before.height(col.index());
    Duration::from_secs_f32(0.11 * (drop.min(16) as f32).sqrt())
}

/// The level of the coin that is still falling.
fn falling_level(view: &BoardView<Connect4>) -> Option<usize> {
    let ((before, progress), col) = view.animation.zip(view.last)?;
    let elapsed = before.animation_time(col).mul_f32(progress);
    let share = elapsed.div_duration_f32(fall_time(before, col));
    let rows = before.size().rows;
    let fallen = share.powi(2) * (rows - before.height(col.index())) as f32;
    (share < 1.0).then(|| (rows - 1).saturating_sub(fallen as usize))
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
    let name = match is_chosen {
        true if header.width > 4 => Span::styled(format!(" {name} "), theme.selected()),
        true => Span::styled(name, theme.selected()),
        false => name.fg(theme.dim),
    };
    Line::from(name).centered().render(number, buf);
    if let Some(analysis) = view.analysis {
        let Some(score) = analysis.score_of(col) else {
            return;
        };
        let width = usize::from(grid.label_width().min(9));
        for (text, row) in verdict(view.position, score, width, theme)
            .into_iter()
            .zip(above.rows())
        {
            if !text.is_empty() {
                let label = graded::<Connect4>(format!("{text:^width$}"), score, analysis, theme);
                let label = if row.y == above.y {
                    label.not_underlined()
                } else {
                    label
                };
                Line::from(label).centered().render(row, buf);
            }
        }
    } else if is_chosen && view.shows_choices && above.height == 2 {
        board::draw_waiting(
            grid,
            col.index(),
            above.y,
            view.position.to_move(),
            buf,
            theme,
        );
    }
}

/// A column's score on two lines of `width` cells.
fn verdict(position: &Connect4, score: Score, width: usize, theme: &Theme) -> [String; 2] {
    let words = score_words(position, score);
    let initial = || words.chars().take(1).collect::<String>().to_uppercase();
    match score {
        _ if words.chars().count() <= width && !words.contains(' ') => [String::new(), words],
        Score::Exact(0) => [String::new(), "=".into()],
        Score::Exact(score) => {
            let moves = position.moves_to_win(score);
            let result = if score > 0 { "win" } else { "loss" };
            [
                if width >= 4 { result.into() } else { initial() },
                // Without patches of colour, only a wide gap keeps such words apart.
                if width >= 7 || (width >= 5 && theme.has_color()) {
                    format!("in {moves}")
                } else {
                    moves.to_string()
                },
            ]
        }
        _ if words.starts_with(char::is_alphabetic) => {
            let result = if score.value() > 0.0 { "win" } else { "loss" };
            [
                String::new(),
                if width >= 4 { result.into() } else { initial() },
            ]
        }
        _ if width == 3 && score.value().abs() < 0.95 => {
            [String::new(), words.replacen('0', "", 1)]
        }
        _ => [String::new(), super::signed(score.rounded().clamp(-9, 9))],
    }
}
