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
mod wording;

use std::{path::Path, sync::Arc, time::Duration};

use ratatui::prelude::*;
use tempfile::TempDir;

use super::lobby;
use crate::{
    catalog::{GameId, with_game},
    players::process::scratch_folder,
    tournament::{Points, Request, Standings, log::Follower},
    tui::{
        Access, Env, Opened,
        widgets::{
            self,
            text::{self, padded},
        },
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

/// A short tournament of our own players, slow enough to follow, for the tour.
pub fn tour_stop(lap: usize, env: &mut Env) -> Opened {
    let (game, size, pause, players) = [
        (
            GameId::Connect4,
            "6x7",
            350,
            "Steady=level:6 Easy=level:4 Minimax=minimax:ply=4 Greedy=greedy",
        ),
        (
            GameId::Reversi,
            "6",
            300,
            "Casual=level:5 Learner=level:3 Minimax=minimax:ply=2 Greedy=greedy",
        ),
    ][lap % 2];
    let scratch = scratch_folder()?;
    let mut request = Request {
        players: players
            .split(' ')
            .map(str::parse)
            .collect::<Result<_, _>>()?,
        sizes: vec![size.parse()?],
        delay: Duration::from_millis(pause),
        concurrency: form::PACED_GAMES,
        ..Request::new(game, 2, scratch.path().join("tournament.jsonl"))
    };
    request.seed = Some(env.fresh_seed());
    request.resources.memory_mb = request.resources.memory_mb.min(env.resources.memory_mb);
    run(request, Some(scratch), env)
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

/// The menu's still picture, quick to draw, in any area.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    const RESULTS: [(&str, u64, u64, u64); 5] = [
        ("owls", 19, 2, 3),
        ("Level 6", 15, 3, 6),
        ("ants", 11, 2, 11),
        ("Greedy", 7, 3, 14),
        ("bees", 2, 2, 20),
    ];
    let area = widgets::centered(area, area.width, area.width / 3 + 10);
    let [boards, table] = Layout::vertical([Constraint::Fill(1), Constraint::Length(5)])
        .spacing(1)
        .areas(area);
    let places = Layout::horizontal(GameId::ALL.map(|_| Constraint::Fill(1)))
        .spacing(2)
        .split(boards);
    for (game, &place) in GameId::ALL.into_iter().rev().zip(places.iter()) {
        // A strip of a board would only puzzle.
        if place.height >= 8 {
            with_game!(game, G => lobby::picture::<G>(place, buf, env));
        }
    }
    let (table, theme) = (widgets::centered(table, 56, 5), &env.theme);
    for ((rank, (name, wins, draws, losses)), row) in (1..).zip(RESULTS).zip(table.rows()) {
        let points = Points {
            wins,
            draws,
            losses,
        };
        let color = standings::rank_color(rank, theme);
        let widths = [
            Constraint::Length(11),
            Constraint::Fill(1),
            Constraint::Length(5),
        ];
        let [label, bar, share] = Layout::horizontal(widths).areas(row);
        format!("{rank} {name}").fg(color).bold().render(label, buf);
        widgets::draw_progress(points.share().unwrap_or(0.0), color, bar, buf, theme);
        Line::from(points.percent())
            .right_aligned()
            .render(share, buf);
    }
}

/// The width of the longest name, within reason.
fn name_width(standings: &Standings) -> usize {
    let widths = standings
        .rows
        .iter()
        .map(|row| Span::from(wording::name(&row.name)).width());
    widths.max().unwrap_or(0).clamp(6, 32)
}
