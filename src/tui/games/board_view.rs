//! A position as it is shown, and how it shares a window with panels.

use ratatui::prelude::*;

use super::Playable;
use crate::{
    game::{Analysis, Record},
    tui::{
        Env, Theme,
        widgets::{
            board::{Mark, Shade, Spot},
            centered,
        },
    },
};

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

    /// A picture of the end of `record`, with its last move marked.
    pub fn after(record: &'a Record<G>) -> Self {
        Self {
            last: record.moves().last().copied(),
            ..Self::still(record.position())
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

    /// As [`BoardView::draw`], for an ornament, which is better left out than cut off.
    pub fn draw_if_whole(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if G::grid(self, area, &env.theme).is_whole() {
            self.draw(area, buf, env);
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
        let both = centered(area, board.width + gap + width, area.height);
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

    /// What [`BoardView::lit`] and [`BoardView::ghosts`] add to a board whose cells are `spot`.
    pub(super) fn annotated(
        &self,
        spot: impl Fn(usize, usize) -> Spot,
    ) -> impl Fn(usize, usize) -> Spot {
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
