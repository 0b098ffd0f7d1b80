//! The tournament screens: a form that starts one, and the hall in which it is watched.

mod boards;
mod feed;
mod form;
mod games;
mod grids;
mod hall;
mod host;
mod ladder;
mod miniature;
#[cfg(test)]
mod tests;
mod view;

use std::path::Path;

use ratatui::prelude::*;

use crate::{
    connect4::Connect4,
    reversi::Reversi,
    tournament::{Points, Standings, log::Follower},
    tui::{
        Env, Opened,
        games::{BoardView, Playable},
        widgets::{self, text},
    },
};
use hall::Hall;

/// What its menu entry opens.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(form::setup(env)))
}

/// Follows the tournament in `file`, which may be running elsewhere.
pub fn watch(file: &Path, env: &mut Env) -> Opened {
    Follower::new(file).advance(1)?;
    Ok(Box::new(Hall::watching(file, env)))
}

/// The menu's still picture, quick to draw, in any area from none to about 100 by 40.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    const RESULTS: [(&str, u64, u64, u64); 5] = [
        ("owls", 19, 2, 3),
        ("level:6", 15, 3, 6),
        ("ants", 11, 2, 11),
        ("greedy", 7, 3, 14),
        ("bees", 2, 2, 20),
    ];
    fn sample<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some(record) = G::sample() {
            BoardView::still(record.position()).draw(area, buf, env);
        }
    }
    let area = widgets::centered(area, 72, 24);
    let [boards, table] = Layout::vertical([Constraint::Fill(1), Constraint::Length(5)])
        .spacing(1)
        .areas(area);
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2])
        .spacing(2)
        .areas(boards);
    sample::<Connect4>(left, buf, env);
    sample::<Reversi>(right, buf, env);
    let (table, theme) = (widgets::centered(table, 56, 5), &env.theme);
    let lines = (1..)
        .zip(RESULTS)
        .map(|(rank, (name, wins, draws, losses))| {
            let points = Points {
                wins,
                draws,
                losses,
            };
            let (color, share) = (
                ladder::rank_color(rank, theme),
                points.share().unwrap_or(0.0),
            );
            let mut line = widgets::gauge(share, table.width.saturating_sub(16), color, theme);
            line.spans
                .insert(0, format!("{rank} {name:9}").fg(color).bold());
            line + Span::from(format!("{:>5}", points.percent()))
        });
    text::draw_lines(lines, table, buf);
}

/// `text` cut or filled to `width` cells.
fn padded(text: &str, width: usize) -> String {
    let text = Span::from(text::fit(text, width));
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The width of the longest name, within reason.
fn name_width(standings: &Standings) -> usize {
    let widths = standings
        .rows
        .iter()
        .map(|row| Span::from(row.name.as_str()).width());
    widths.max().unwrap_or(0).clamp(6, 32)
}
