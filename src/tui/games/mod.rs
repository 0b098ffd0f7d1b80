//! What each game adds to the screens that both share: its board, its cursor and its defaults.

mod chooser;
mod connect4;
pub mod panels;
mod result_card;
mod reversi;
mod timeline;
mod value_chart;

use std::{path::Path, time::Duration};

use ratatui::prelude::*;

use super::{
    Env, Key, Keys, Theme,
    widgets::board::{Grid, Mark, Shade, Skin, Spot},
};
use crate::{
    catalog::Listed,
    game::{Analysis, Record, Score, Side},
};

pub use chooser::{BoardAction, Chooser};
pub use result_card::ResultCard;
pub use timeline::{Moment, Thought, Timeline};
pub use value_chart::ValueChart;

/// A screen that only some games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Opens files of game records.
    GameFiles,
}

/// A game that can be shown. Its cursor is a move, which need not be legal.
pub trait Playable: Listed {
    /// What its board is made of.
    const SKIN: Skin;
    /// A sentence or two for the menu.
    const ABOUT: &'static str;
    /// The rules, in a few sentences.
    const RULES: &'static str;
    /// The sizes that the form offers.
    const SIZES: &'static [&'static str];
    /// The standard size as the form writes it.
    const USUAL_SIZE: &'static str;
    /// The sizes that can be typed, as a sentence.
    const SIZE_HINT: &'static str;
    /// The two players of `watch`.
    const WATCHED: [&'static str; 2];
    /// A game in progress on the standard board, for pictures.
    const SAMPLE: &'static str;
    /// The score at which a chart of scores is full.
    const SCORE_SCALE: f64;

    /// The specs that the form offers beside those of every game.
    const EXTRA_PLAYERS: &'static [&'static str];
    /// The screens that it has beside those of every game.
    const TOOLS: &'static [Tool];
    /// How a move is typed, as a phrase.
    const MOVE_HINT: &'static str;
    /// The help for showing threats, in a game whose board can.
    const THREATS_HELP: Option<&'static str>;
    /// The usual ending of a file that holds one game, and a sentence on the choices.
    const FILE_FORMAT: (&'static str, &'static str);

    /// The keys that choose a move.
    fn board_keys(&self) -> Keys<BoardAction<Self::Move>>;

    /// The text of a game's file, in the format that the ending of `path` names.
    fn file_text(record: &Record<Self>, _names: &[String; 2], _path: &Path) -> String {
        record.one_line()
    }

    /// Where the board lies in `area`.
    fn grid(view: &BoardView<Self>, area: Rect, theme: &Theme) -> Grid;

    /// Draws the board and its labels on `grid`.
    fn draw_board(view: &BoardView<Self>, grid: &Grid, buf: &mut Buffer, theme: &Theme);

    /// Whose piece is in a cell, counted from the upper left.
    fn piece(&self, row: usize, col: usize) -> Option<Side>;

    /// The row, from the top, and the column where a move would put its piece.
    fn cell_of(&self, mv: Self::Move) -> Option<(usize, usize)>;

    /// The move under a click.
    fn move_at(grid: &Grid, at: Position) -> Option<Self::Move>;

    /// Where an arrow key takes the cursor.
    fn moved(&self, cursor: Self::Move, key: Key) -> Self::Move;

    /// Where the cursor begins.
    fn first_cursor(&self) -> Self::Move;

    /// How long the animation of `mv` from this position lasts.
    fn animation_time(&self, mv: Self::Move) -> Duration;

    /// The game that pictures show.
    fn sample() -> Option<Record<Self>> {
        Record::parse(Self::start(Self::DEFAULT_SIZE).ok()?, Self::SAMPLE).ok()
    }

    /// Each side's pieces, in a game that counts them.
    fn tally(&self) -> Option<[usize; 2]> {
        None
    }

    /// Where the cursor goes when a character of a move's name is `typed`, perhaps after another.
    fn aimed(&self, cursor: Self::Move, _before: Option<char>, _typed: char) -> Self::Move {
        cursor
    }
}

/// A position, and all that is pointed out on it.
pub struct BoardView<'a, G: Playable> {
    /// The pieces.
    pub position: &'a G,
    /// The piece that was played last.
    pub last: Option<G::Move>,
    /// While `last` is arriving: the position before it, and the share of the animation that is done.
    pub animation: Option<(&'a G, f32)>,
    /// The cursor.
    pub cursor: Option<G::Move>,
    /// Whether legal moves, and what the cursor's would do, are shown.
    pub shows_choices: bool,
    /// The move that the engine advises.
    pub hint: Option<G::Move>,
    /// Scores for the legal moves.
    pub analysis: Option<&'a Analysis<G::Move>>,
    /// Whether the cells that would win are shown.
    pub shows_threats: bool,
    /// Cells that stand out, by row from the top and column. The other pieces are then dimmed.
    pub lit: &'a [(usize, usize)],
    /// A line of moves from this position, drawn as faint, numbered pieces.
    pub ghosts: &'a [G::Move],
    /// Whether rows and columns are named.
    pub has_labels: bool,
}

impl<'a, G: Playable> BoardView<'a, G> {
    /// A picture with no labels, which fits any area.
    pub fn still(position: &'a G) -> Self {
        Self {
            position,
            last: None,
            animation: None,
            cursor: None,
            shows_choices: false,
            hint: None,
            analysis: None,
            shows_threats: false,
            lit: &[],
            ghosts: &[],
            has_labels: false,
        }
    }

    /// The board with its rows and columns named.
    pub fn labelled(position: &'a G) -> Self {
        Self {
            has_labels: true,
            ..Self::still(position)
        }
    }

    /// Draws the board, as large as fits, in the middle of `area`.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let grid = G::grid(self, area, &env.theme);
        if !grid.area.is_empty() {
            G::draw_board(self, &grid, buf, &env.theme);
        }
    }

    /// The move under a click on the board as it is drawn in `area`.
    pub fn move_at(&self, at: Position, area: Rect, env: &Env) -> Option<G::Move> {
        G::move_at(&G::grid(self, area, &env.theme), at)
    }

    /// Shares `area` between the board and its panels. They go beside it, or below it in a narrow,
    /// tall window, and fold into one line below it before the board gets small.
    pub fn layout(&self, area: Rect, theme: &Theme) -> (Rect, Rect) {
        const PANEL_WIDTHS: (u16, u16) = (28, 84);
        const STACKED_HEIGHT: u16 = 6;
        let less = |width: u16, height: u16| Rect {
            width: area.width.saturating_sub(width),
            height: area.height.saturating_sub(height),
            ..area
        };
        let fitted = |room: Rect| G::grid(self, room, theme).outer;
        let beside = fitted(less(PANEL_WIDTHS.0 + 3, 0));
        let below = fitted(less(0, STACKED_HEIGHT));
        let alone = fitted(less(0, 1));
        let board = if beside.area() >= below.area() {
            beside
        } else {
            below
        };
        let is_whole = |room: Rect| G::grid(self, room, theme).is_whole();
        let hides_more = !is_whole(board) && (is_whole(alone) || board.width < alone.width);
        if 2 * board.area() < alone.area() || hides_more || board.is_empty() {
            return Layout::vertical([Constraint::Fill(1), Constraint::Length(1)])
                .areas(area)
                .into();
        }
        if board != beside {
            return Layout::vertical([Constraint::Length(board.height), Constraint::Fill(1)])
                .areas(area)
                .into();
        }
        let spare = area.width - board.width;
        let gap = if spare > 60 { 3 } else { 1 };
        let width = (spare - 2 - gap).min(PANEL_WIDTHS.1);
        let both = super::widgets::centered(area, board.width + gap + width, area.height);
        (
            Rect {
                width: board.width,
                ..both
            },
            Rect {
                x: both.right() - width,
                width,
                ..both
            },
        )
    }

    /// As [`BoardView::layout`].
    pub fn beside_panel(&self, area: Rect, theme: &Theme) -> (Rect, Rect) {
        self.layout(area, theme)
    }

    /// What [`BoardView::lit`] and [`BoardView::ghosts`] add to a board whose cells are `spot`.
    fn annotated(&self, spot: impl Fn(usize, usize) -> Spot) -> impl Fn(usize, usize) -> Spot {
        let mut ghosts = Vec::new();
        let mut position = self.position.clone();
        for &mv in self.ghosts {
            if position.check(mv).is_err() {
                break;
            }
            ghosts.extend(position.cell_of(mv).map(|cell| (cell, position.to_move())));
            position.play(mv);
        }
        move |row, col| {
            let mut spot = spot(row, col);
            let is_lit = self.lit.contains(&(row, col));
            if let Some(index) = ghosts.iter().position(|&(cell, _)| cell == (row, col)) {
                (spot.piece, spot.shade) = (Some(ghosts[index].1), Shade::Faded);
                spot.label = Some((index + 1).to_string().bold());
            } else if !self.lit.is_empty() && !is_lit {
                spot.shade = Shade::Faded;
            }
            if is_lit {
                spot.mark = Mark::Lit;
            }
            spot
        }
    }
}

/// A whole number with its sign: `+7`, `−13`, `0`.
pub fn signed(number: i32) -> String {
    match number {
        0 => "0".into(),
        1.. => format!("+{number}"),
        _ => format!("−{}", -number),
    }
}

/// A score for the side to move as a person would say it: `+7`, `draw`, `win by 12`.
pub fn score_words<G: Playable>(position: &G, score: Score) -> String {
    match score {
        Score::Estimate(_) if position.tally().is_some() => signed(score.rounded()),
        _ => position.describe(score).replace('~', "").replace('-', "−"),
    }
}

/// The colour of a score for the side that it belongs to. Only a proved one is bright.
pub fn score_color(score: Score, theme: &Theme) -> Color {
    match score.rounded() {
        _ if !score.is_exact() => theme.text,
        0 => theme.caution,
        1.. => theme.good,
        _ => theme.bad,
    }
}

/// A move's score on the board: `text` on a patch that is graded from the best move to the worst.
fn graded<G: Playable>(
    text: String,
    score: Score,
    analysis: &Analysis<G::Move>,
    theme: &Theme,
) -> Span<'static> {
    let best = analysis.best().map_or(score, |(_, best)| best);
    let loss = f64::from(best.value() - score.value()) / G::SCORE_SCALE;
    let loses_result = score.is_exact() && score.rounded().signum() < best.rounded().signum();
    let color = match loss {
        // Where no margin counts, every proved win is as good as another.
        _ if score.is_exact() && (loses_result || G::SKIN == Skin::Rack) => {
            score_color(score, theme)
        }
        ..0.02 => theme.good,
        ..0.2 => theme.caution,
        ..0.45 => theme.blend(theme.caution, theme.bad, 0.55),
        _ => theme.bad,
    };
    let label = text.fg(theme.on_accent).bg(color);
    if loss <= 0.0 {
        label.bold().underlined()
    } else {
        label
    }
}
