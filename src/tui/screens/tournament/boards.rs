//! Games as small boards, side by side.

use std::error::Error;

use ratatui::prelude::*;

use super::miniature::{self, Fit};
use crate::{
    catalog::{GameId, with_game},
    game::{Record, Side},
    tournament::{Plan, Played, Verdict, live::LiveGame, replay},
    tui::{
        Env, Opened, Screen, Theme,
        games::Playable,
        screens::review,
        widgets::{self, text},
    },
};

/// The lines of a tile beside its board: a caption and two names.
const TEXT_ROWS: u16 = 3;
const NARROWEST: u16 = 17;
/// So many boards are shown even when fewer games are in progress, where they fit.
const USUAL_COUNT: usize = 4;

/// What a tile needs of a record, whichever game it is of.
trait AnyRecord: Send {
    /// How the board is drawn in a tile of `area`.
    fn fit(&self, area: Rect, theme: &Theme) -> Fit;
    fn draw(&self, tile: &Tile, area: Rect, buf: &mut Buffer, env: &Env);
    fn review(&self, tile: &Tile) -> Box<dyn Screen>;
}

impl<G: Playable> AnyRecord for Record<G> {
    fn fit(&self, area: Rect, theme: &Theme) -> Fit {
        let height = area.height.saturating_sub(TEXT_ROWS);
        miniature::fit(self.position(), Rect { height, ..area }, theme)
    }

    fn draw(&self, tile: &Tile, area: Rect, buf: &mut Buffer, env: &Env) {
        tile.draw_record(self, area, buf, env);
    }

    fn review(&self, tile: &Tile) -> Box<dyn Screen> {
        review::open_after(self.clone(), tile.names.clone(), tile.opening)
    }
}

/// A game, or why its moves cannot be played.
type Replayed = Result<Box<dyn AnyRecord>, Box<dyn Error + Send + Sync>>;

fn replayed(game: GameId, size: &str, moves: &str) -> Replayed {
    with_game!(game, G => Ok(Box::new(replay::<G>(size, moves)?)))
}

/// A game with its players.
pub struct Tile {
    /// Its place in the schedule.
    pub id: u64,
    names: [String; 2],
    record: Replayed,
    /// How many of its moves the referee made.
    opening: usize,
    /// The depth that its Java entries were told to search to.
    pub(super) ply: Option<u32>,
    result: Option<Verdict>,
    offence: Option<&'static str>,
}

/// Whether the plan's plies make any difference. Only Java entries are told them.
pub fn uses_ply(plan: &Plan) -> bool {
    plan.plies.len() > 1
        || plan
            .players
            .iter()
            .any(|player| player.fingerprint.is_some())
}

impl Tile {
    /// A game that is over.
    pub fn finished(plan: &Plan, played: &Played) -> Self {
        Self {
            id: played.id,
            names: Side::BOTH.map(|side| super::wording::name(played.name(side))),
            record: replayed(plan.game, &played.size, &played.moves),
            opening: played.opening,
            ply: played.ply.filter(|_| uses_ply(plan)),
            result: Some(played.result),
            offence: played.offence().map(|offence| offence.word()),
        }
    }

    /// A game that goes on.
    pub fn in_progress(plan: &Plan, live: &LiveGame) -> Self {
        let is_planned = uses_ply(plan) && (1..=plan.all_games()).contains(&live.id);
        let ply = is_planned
            .then(|| plan.plies[plan.schedule().fixture(live.id).setting % plan.plies.len()]);
        Self {
            id: live.id,
            names: live.names.each_ref().map(|name| super::wording::name(name)),
            record: replayed(plan.game, &live.size, &live.so_far),
            opening: 0,
            ply,
            result: None,
            offence: None,
        }
    }

    /// Opens the game, as far as it has come, in review.
    pub fn review(&self) -> Opened {
        match &self.record {
            Ok(record) => Ok(record.review(self)),
            Err(cause) => Err(format!("Game {}: {cause}", self.id).into()),
        }
    }

    /// Draws the board as large as fits in `area`, with a caption above it and the players below.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        match &self.record {
            Ok(record) => record.draw(self, area, buf, env),
            Err(cause) => text::draw_wrapped(&cause.to_string(), env.theme.bad, area, buf),
        }
    }

    fn draw_record<G: Playable>(
        &self,
        record: &Record<G>,
        area: Rect,
        buf: &mut Buffer,
        env: &Env,
    ) {
        let (theme, position) = (&env.theme, record.position());
        let fit = record.fit(area, theme);
        let tile = widgets::centered(
            area,
            fit.size.width.max(NARROWEST),
            fit.size.height + TEXT_ROWS,
        );
        let [caption, board, names] = Layout::vertical([1, fit.size.height, 2]).areas(tile);
        let (state, color) = match (self.result, self.offence) {
            (None, _) if position.outcome().is_none() => ("● live", theme.accent),
            (_, Some(offence)) => (offence, theme.bad),
            (Some(Verdict::Draw), _) => ("draw", theme.caution),
            _ => ("ended", theme.dim),
        };
        let ply = self.ply.map(|ply| format!(" ply {ply}"));
        text::labelled(
            &format!("#{}{}", self.id, ply.unwrap_or_default()),
            state.fg(color),
            caption.width,
            theme,
        )
        .render(caption, buf);
        let last = record
            .moves()
            .iter()
            .rev()
            .copied()
            .find(|&mv| Some(mv) != G::PASS);
        miniature::draw(
            position,
            last,
            widgets::centered(board, fit.size.width, board.height),
            buf,
            env,
        );
        let line = |side: Side| {
            let (mark, style) = match self.result.map(Verdict::loser) {
                None if position.to_move() == side && position.outcome().is_none() => {
                    ("◂", Style::new().bold())
                }
                Some(Some(loser)) if loser == side => ("", theme.dim.into()),
                Some(Some(_)) => ("★", Style::from(theme.caution).bold()),
                _ => ("", Style::new()),
            };
            let disks = position
                .tally()
                .map(|tally| format!(" {}", tally[side.index()]))
                .unwrap_or_default();
            let chip = G::SKIN.chip(side, theme);
            let room = usize::from(names.width).saturating_sub(chip.width() + 2 + disks.len());
            let name = super::padded(&self.names[side.index()], room);
            Line::from(vec![
                chip,
                Span::styled(format!(" {name}{mark:1}{disks}"), style),
            ])
        };
        text::draw_lines(Side::BOTH.map(line), names, buf);
    }
}

/// The places in `area` for boards of `plan`: one for each of the `live` games if that can be, as large
/// as they can be, and then as many more as fit.
pub fn slots(plan: &Plan, live: usize, area: Rect, theme: &Theme) -> Vec<Rect> {
    let starts: Vec<_> = plan
        .sizes
        .iter()
        .flat_map(|size| replayed(plan.game, size, ""))
        .collect();
    let cell = |cols: u16, rows: u16| {
        let [width, height] = [(area.width + 2) / cols, (area.height + 1) / rows];
        Rect::new(0, 0, width.saturating_sub(2), height.saturating_sub(1))
    };
    let merit = |&(cols, rows): &(u16, u16)| {
        let cell = cell(cols, rows);
        let pitches = starts.iter().map(|start| start.fit(cell, theme).pitch);
        let pitch = pitches
            .min()
            .filter(|_| cell.width >= NARROWEST)
            .unwrap_or(0);
        let count = usize::from(cols * rows);
        // Earlier entries count for more: whole boards, two pixels a cell, a board for each live
        // game, three pixels a cell, the usual number of boards, and then size and number.
        (
            pitch > 0 || count == 1,
            pitch.min(2),
            count.min(live),
            pitch.min(3),
            count.min(USUAL_COUNT),
            pitch,
            count,
        )
    };
    let shapes = (1..=6).flat_map(|cols| (1..=4).map(move |rows| (cols, rows)));
    let (cols, rows) = shapes.max_by_key(merit).unwrap_or((1, 1));
    let cell = cell(cols, rows);
    let slot = |index| Rect {
        x: area.x + index % cols * (cell.width + 2),
        y: area.y + index / cols * (cell.height + 1),
        ..cell
    };
    (0..cols * rows).map(slot).collect()
}
