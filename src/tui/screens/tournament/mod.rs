//! The tournament screens: a form that starts one, and the dashboard in which it is watched.

mod boards;
mod dashboard;
mod form;
mod games;
mod grids;
mod keys;
mod layout;
mod miniature;
mod notes;
mod progress;
mod reader;
mod run;
mod standings;
#[cfg(test)]
mod tests;
mod view;

use std::{path::Path, sync::Arc};

use ratatui::prelude::*;
use tempfile::TempDir;

use super::lobby;
use crate::{
    catalog::{GameId, with_game},
    tournament::{Points, Request, Standings, log::Follower},
    tui::{
        Access, Env, Opened,
        widgets::{self, text},
    },
};
use dashboard::Dashboard;
use run::Run;

/// What its menu entry opens.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(form::setup(env)))
}

/// Follows the tournament in `file`, which may be running elsewhere.
pub fn watch(file: &Path, _: &mut Env) -> Opened {
    Follower::new(file).advance(1)?;
    Ok(Box::new(Dashboard::watching(file)))
}

/// Runs `request` and shows it. Its file may lie in `scratch`, which is removed with the screen.
fn run(request: Request, scratch: Option<Arc<TempDir>>, env: &Env) -> Opened {
    let has_programs =
        !request.entries.is_empty() || request.players.iter().any(|player| player.is_outside());
    if has_programs && !env.access().is_some_and(Access::starts_programs) {
        return Err("Guests cannot start other programs.".into());
    }
    let file = request.out.clone();
    let run = Run::start(request, scratch, env);
    Ok(Box::new(Dashboard::new(&file, Some(run))))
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
    let area = widgets::centered(area, 72, 24);
    let [boards, table] = Layout::vertical([Constraint::Fill(1), Constraint::Length(5)])
        .spacing(1)
        .areas(area);
    let places = Layout::horizontal(GameId::ALL.map(|_| Constraint::Fill(1)))
        .spacing(2)
        .split(boards);
    for (game, &place) in GameId::ALL.into_iter().rev().zip(places.iter()) {
        with_game!(game, G => lobby::picture::<G>(place, buf, env));
    }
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
                standings::rank_color(rank, theme),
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
