//! Drawing a game by hand, and how it compares at the end.

use ratatui::prelude::*;

use super::{
    super::{
        board::{BoardView, Frame, Tiling, Zoom},
        panels,
        parts::{self, take_rows, take_text},
        pictures,
        room::Room,
        tray::Tray,
    },
    Play,
    computer::Rivals,
    game::Game,
    words::{self, Tone},
};
use crate::{
    packing::{deal::Supply, run::percent},
    tui::{
        Env, Theme,
        widgets::{self, text},
    },
};

/// The rows that the panels want below the board in a narrow window.
const ROWS_BELOW: u16 = 11;
/// The width of a panel that holds one small piece.
const NEXT_WIDTH: u16 = 12;
/// The least rows in which the table of best scores is drawn.
const SCORES_HEIGHT: u16 = 5;
const SCORES_WIDTH: u16 = 32;

/// Where the parts of a game lie.
pub struct Areas {
    /// The board, and what is left for the aim and the scores.
    pub room: Room,
    /// A puzzle's pieces.
    pub tray: Option<Tray>,
    /// The panel of a sequence's current piece.
    pub hand: Rect,
    next: Rect,
}

impl Areas {
    /// Shares out `area`.
    pub fn new(game: &Game, area: Rect, theme: &Theme) -> Self {
        let zoom = game
            .held
            .map_or(Zoom::Out, |held| Zoom::At(held.row, held.col));
        let rows_below = ROWS_BELOW + u16::from(game.deal.is_puzzle());
        let mut room = Room::new(game.tiling.board(), area, zoom, rows_below, theme);
        let (scale, stack) = (parts::scale(room.main), &mut room.main);
        let (mut tray, mut hand, mut next) = (None, Rect::default(), Rect::default());
        match &game.deal.supply {
            Supply::Tray { given, .. } => tray = Some(Tray::new(given, stack)),
            Supply::Sequence { preview, .. } => {
                let is_short = stack.height < 16 && stack.width >= 44;
                let height = parts::piece_height(*stack, scale);
                hand = take_rows(stack, height);
                if preview.0 > 0 && is_short {
                    hand.width -= NEXT_WIDTH;
                    next = Rect {
                        x: hand.right(),
                        width: NEXT_WIDTH,
                        ..hand
                    };
                } else if preview.0 > 0 {
                    next = take_rows(stack, 2 + 2 * scale);
                }
            }
        }
        Self {
            room,
            tray,
            hand,
            next,
        }
    }

    /// Whether there is room for the sentence that says what to do.
    pub fn shows_aim(&self) -> bool {
        self.room.main.height.max(self.room.extra.height) >= 4
    }
}

fn style_of(tone: Tone, theme: &Theme) -> Style {
    match tone {
        Tone::Plain => theme.text.into(),
        Tone::Good => Style::new().fg(theme.good).bold(),
        Tone::Warning => Style::new().fg(theme.caution).bold(),
    }
}

impl Play {
    /// Draws a game in progress, or a solved puzzle.
    pub(super) fn draw_game(&self, game: &Game, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let Areas {
            mut room,
            tray,
            hand,
            next,
        } = Areas::new(game, area, theme);
        let view = BoardView {
            held: game.held,
            landing: self.landing.stage(env),
            shows_gaps: game.is_over(),
            ..BoardView::new(&game.tiling)
        };
        let is_solved = game.is_over() && !game.tiling.spots().is_empty();
        view.draw(
            if is_solved { "Solved" } else { "" },
            &room.frame,
            buf,
            theme,
        );
        if let Some(tray) = tray {
            tray.draw(&game.left(), game.held.map(|held| held.piece()), buf, theme);
        }
        draw_hand(game, hand, buf, theme);
        if let Supply::Sequence { preview, .. } = game.deal.supply {
            match game.rest().get(1..).unwrap_or_default() {
                [] => text::draw_wrapped(
                    "No more.",
                    theme.dim,
                    parts::panel("Next", next, buf, theme),
                    buf,
                ),
                coming => {
                    let coming = &coming[..coming.len().min(preview.0)];
                    parts::draw_coming("Next", coming, preview.0, next, buf, theme);
                }
            }
        }
        let is_wide = room.extra.height > room.main.height;
        let stack = if is_wide { &mut room.main } else { room.last() };
        self.draw_aim(game, stack, buf, theme);
        let rest = if is_wide { room.extra } else { room.main };
        if rest.height >= SCORES_HEIGHT && rest.width >= SCORES_WIDTH {
            self.scores.draw(game.deal.contest(), rest, buf, theme);
        }
    }

    /// Draws the aim and the fill. They take the whole stack unless the scores fit below them.
    fn draw_aim(&self, game: &Game, stack: &mut Rect, buf: &mut Buffer, theme: &Theme) {
        let (words, tone) = words::aim(game, self.time);
        let height = 4 + (parts::text_height(&words, *stack) + u16::from(self.is_record)).max(2);
        let leaves_room = stack.height >= height + SCORES_HEIGHT && stack.width >= SCORES_WIDTH;
        let area = take_rows(stack, if leaves_room { height } else { u16::MAX });
        let title = game.deal.level.map_or("Aim".into(), |level| level.title());
        let mut inner = parts::panel(&title, area, buf, theme);
        take_text(&words, style_of(tone, theme), &mut inner, buf);
        let best = self
            .best_line(game, inner.width, theme)
            .filter(|_| self.is_record || !leaves_room);
        let above = inner.height.saturating_sub(2);
        text::draw_lines(best, take_rows(&mut inner, above), buf);
        parts::draw_fill(&game.tiling, &mut inner, buf, theme);
    }

    /// The score to beat, or the news that it has been beaten.
    fn best_line(&self, game: &Game, width: u16, theme: &Theme) -> Option<Line<'static>> {
        if self.is_record {
            return Some(Line::styled(
                "Your best score so far!",
                style_of(Tone::Good, theme),
            ));
        }
        let best = self.scores.best(game.deal.contest()?)?;
        Some(text::labelled("Your best", best.score(), width, theme))
    }

    /// Draws the person's finished board beside those of the strategies, or above them.
    pub(super) fn draw_comparison(
        &self,
        game: &Game,
        rivals: &Rivals,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let (verdict, tone) = words::verdict(game, rivals);
        let ending = game
            .rest()
            .first()
            .map_or("Every piece is placed".into(), |piece| {
                format!("No room for the {piece}")
            });
        let wrapped = text::wrap(&format!("{ending}. {verdict}"), area.width.into());
        let mut lines: Vec<Line> = wrapped
            .into_iter()
            .map(|line| Line::styled(line, style_of(tone, theme).bold()))
            .collect();
        lines.extend(self.best_line(game, 22, theme));
        let height = area.height.saturating_sub(lines.len() as u16);
        let frame = |across: u16, down: u16| {
            let room = Rect {
                width: area.width / across,
                height: height / down,
                ..area
            };
            Frame::new(game.tiling.board(), room, Zoom::Out, theme)
        };
        let is_stacked = frame(2, 2).cell_side() > frame(3, 1).cell_side();
        let (across, down) = if is_stacked { (2, 2) } else { (3, 1) };
        let frame = frame(across, down);
        let (outer, spare) = (frame.outer(), height - down * frame.outer().height);
        let step = (outer.width + 4).min(area.width / across);
        let gap = u16::from(spare > 0);
        let mut all = widgets::centered(
            area,
            area.width,
            down * outer.height + gap + lines.len() as u16,
        );
        let boards: Vec<(&str, &Tiling)> = [("you", &game.tiling)]
            .into_iter()
            .chain(rivals.iter().map(|(name, tiling)| (*name, tiling)))
            .collect();
        let (first, second) = boards.split_at(if is_stacked { 1 } else { 3 });
        for boards in [first, second]
            .into_iter()
            .filter(|boards| !boards.is_empty())
        {
            let row = take_rows(&mut all, outer.height);
            let row = widgets::centered(
                row,
                (boards.len() as u16 - 1) * step + outer.width,
                row.height,
            );
            for (index, (name, tiling)) in (0..).zip(boards) {
                let frame = frame.moved_to(row.x + index * step).raised_to(row.y);
                let title = format!("{name} {}", percent(tiling.fill()));
                pictures::draw_ended(tiling, &title, &frame, buf, theme);
            }
        }
        take_rows(&mut all, gap);
        text::draw_lines(lines.into_iter().map(Line::centered), all, buf);
    }
}

fn draw_hand(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let Some(held) = game.held else { return };
    let title = format!("Piece {}: {}", game.tiling.spots().len() + 1, held.piece());
    let (picture, words) = parts::piece_panel(&title, area, buf, theme);
    parts::draw_piece(held.pose, false, picture, buf, theme);
    let board = game.tiling.board();
    let fits = if board.has_room(held) {
        "yes".fg(theme.good)
    } else {
        "no".fg(theme.bad)
    };
    let lines = panels::place_lines(
        held,
        board.fill_score(held),
        ("Fits", fits.bold()),
        words.width,
        theme,
    );
    text::draw_lines(lines, words, buf);
}
