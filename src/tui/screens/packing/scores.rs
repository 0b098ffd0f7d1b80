//! Why a piece went where it did: every place's score as a heat map, and what decided.

use ratatui::prelude::*;

use super::{
    board::{BoardView, Frame, Tiling},
    parts::{self, take_rows},
    replay::Replay,
};
use crate::{
    packing::{
        Board,
        explain::{Explanation, explain},
        pose::{Pose, Spot},
    },
    text::{count, grouped},
    tui::{
        Theme,
        widgets::{self, text},
    },
};

/// On a larger board, scoring every place would hold up the keys.
const MAX_CELLS: usize = 2500;

/// For `best`, a place that adds this many gaps is cold.
const COLD_GAPS: f64 = 1.5;

/// The view, which follows the newest piece of a replay.
pub struct ScoreMap(Option<Placement>);

/// What is known of how one piece was placed.
struct Placement {
    /// The run's seed and the piece's number.
    id: (u64, usize),
    before: Tiling,
    chosen: Spot,
    explanation: Explanation,
    /// The turns whose places are on the map.
    turns: usize,
}

impl ScoreMap {
    /// The view for runs on this board, or the reason why there is none.
    pub fn new(board: &Board) -> Result<Self, String> {
        if board.rows() * board.cols() > MAX_CELLS {
            return Err(format!(
                "Scores are shown on boards of up to {}.",
                count(MAX_CELLS, "cell")
            ));
        }
        Ok(Self(None))
    }

    /// Whether there is a piece to explain.
    pub fn is_ready(&self) -> bool {
        self.0.is_some()
    }

    /// Moves on to the replay's newest piece.
    pub fn follow(&mut self, replay: &Replay, seed: u64) {
        let id = (seed, replay.shown());
        if self.0.as_ref().is_none_or(|placement| placement.id != id) {
            self.0 = replay.newest().map(|step| {
                let mut before = replay.tiling.clone();
                before.pop();
                let explanation = explain(before.board(), step);
                Placement {
                    id,
                    before,
                    chosen: step.spot,
                    explanation,
                    turns: step.spot.pose.outline().turns,
                }
            });
        }
    }

    /// Shows the places after one turn more, or one fewer.
    pub fn turn(&mut self, more: bool) {
        if let Some(placement) = &mut self.0 {
            placement.turns = (placement.turns + if more { 1 } else { 3 }) % 4;
        }
    }

    /// Draws the map and the panels beside it.
    pub fn draw(&self, frame: &Frame, mut side: Rect, buf: &mut Buffer, theme: &Theme) {
        let Some(placement) = &self.0 else { return };
        placement.draw_map(frame, buf, theme);
        placement.draw_turns(take_rows(&mut side, 6), buf, theme);
        let height = side.height.saturating_sub(6).clamp(8, 11);
        placement.draw_reasons(take_rows(&mut side, height), buf, theme);
        placement.draw_legend(take_rows(&mut side, 7), buf, theme);
    }
}

impl Placement {
    fn places(&self, turns: usize) -> impl Iterator<Item = (Spot, f64)> {
        let pose = Pose::new(self.chosen.piece(), turns);
        self.explanation
            .places
            .iter()
            .copied()
            .filter(move |place| place.0.pose == pose)
    }

    fn best_of(&self, scores: impl Iterator<Item = f64>) -> Option<f64> {
        scores.reduce(if self.explanation.lower_is_better {
            f64::min
        } else {
            f64::max
        })
    }

    /// The scores that the ends of the scale stand for: the cold one, then the hot one.
    fn scale(&self) -> (f64, f64) {
        if self.explanation.lower_is_better {
            (COLD_GAPS, 0.0)
        } else {
            (0.0, 2.0)
        }
    }

    fn written(&self, score: f64, width: u16) -> String {
        match (self.explanation.lower_is_better, width) {
            (true, 4..) if score < 9.95 => format!("+{score:.1}"),
            (true, _) if (0.05..0.95).contains(&score) => format!(".{:.0}", 10.0 * score),
            _ => format!("{score:.0}"),
        }
    }

    fn draw_map(&self, frame: &Frame, buf: &mut Buffer, theme: &Theme) {
        let view = BoardView {
            is_faded: true,
            ..BoardView::new(&self.before)
        };
        view.draw(&count(self.turns, "turn"), frame, buf, theme);
        let is_chosen_pose = Pose::new(self.chosen.piece(), self.turns) == self.chosen.pose;
        let covered = self.chosen.cells().into_iter().filter(|_| is_chosen_pose);
        let mut fill = |row, col, words: &str, style: Style| {
            let Some(area) = frame.area_of(row, col) else {
                return;
            };
            for at in area.positions() {
                buf[at].set_char(' ').set_style(style);
            }
            let line = widgets::centered(area, area.width, 1);
            Line::from(words)
                .alignment(if area.width > 2 {
                    Alignment::Center
                } else {
                    Alignment::Right
                })
                .render(line, buf);
        };
        let (cold, hot) = self.scale();
        let width = frame.cell_side() as u16;
        for (spot, score) in self.places(self.turns) {
            fill(
                spot.row,
                spot.col,
                &self.written(score, width),
                heat((score - cold) / (hot - cold), theme),
            );
        }
        let held = match theme.has_color() {
            true => Style::new().fg(theme.on_accent).bg(theme.good),
            false => Style::new().reversed(),
        };
        for (row, col) in covered {
            let corner = self
                .places(self.turns)
                .find(|place| place.0 == self.chosen && (place.0.row, place.0.col) == (row, col));
            fill(
                row,
                col,
                &corner.map_or("[]".into(), |(_, score)| self.written(score, width)),
                held,
            );
        }
    }

    fn draw_turns(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let piece = self.chosen.piece();
        let title = format!("Piece {}: {piece}", self.id.1);
        let words =
            parts::piece_panel(&title, Some(Pose::new(piece, self.turns)), area, buf, theme);
        let line = |turns: usize| {
            let best = self.best_of(self.places(turns).map(|place| place.1));
            let best = best.map_or("no place".into(), |best| {
                format!("best {}", self.written(best, 4))
            });
            let tick = if turns == self.chosen.pose.outline().turns {
                "✓"
            } else {
                " "
            };
            let room = usize::from(words.width).saturating_sub(11);
            let line = Line::from(format!(" {:<8}{tick}{best:>room$} ", count(turns, "turn")));
            if turns == self.turns {
                line.style(theme.selected())
            } else {
                line.fg(theme.dim)
            }
        };
        text::draw_lines((0..4).map(line), words, buf);
    }

    fn draw_reasons(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let title = format!(
            "Why row {}, column {}",
            self.chosen.row + 1,
            self.chosen.col + 1
        );
        let mut inner = parts::panel(&title, area, buf, theme);
        for (step, left) in &self.explanation.steps {
            let places = format!(
                "{} {}",
                grouped(*left as u64),
                if *left == 1 { "place " } else { "places" }
            );
            text::labelled(step, places, inner.width, theme).render(take_rows(&mut inner, 1), buf);
        }
        let gap = u16::from(inner.height > 2);
        take_rows(&mut inner, gap);
        text::draw_wrapped(
            &self.explanation.verdict,
            Style::new().fg(theme.good).bold(),
            inner,
            buf,
        );
    }

    fn draw_legend(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (title, steps) = if self.explanation.lower_is_better {
            ("Extra gaps expected", 4)
        } else {
            ("Fill score", 3)
        };
        let mut inner = parts::panel(title, area, buf, theme);
        let (cold, hot) = self.scale();
        let swatch = |step: u8| {
            let share = f64::from(step) / f64::from(steps - 1);
            Span::styled(
                format!(" {} ", self.written(cold + share * (hot - cold), 4)),
                heat(share, theme),
            )
        };
        let spans = ["worse ".fg(theme.dim)]
            .into_iter()
            .chain((0..steps).map(swatch))
            .chain([" better".fg(theme.dim)]);
        Line::from_iter(spans).render(take_rows(&mut inner, 1), buf);
        let note = "Each number stands at the upper left corner of the turned piece's matrix. [] is the chosen place.";
        text::draw_wrapped(note, theme.dim, inner, buf);
    }
}

/// The style of a place, from cold at 0 to hot at 1.
fn heat(share: f64, theme: &Theme) -> Style {
    let share = share.clamp(0.0, 1.0) as f32;
    let cold = theme.blend(theme.surface, theme.accent, 0.16);
    match share {
        0.9.. => Style::new().fg(theme.on_accent).bg(theme.caution).bold(),
        0.4.. => Style::new()
            .fg(theme.on_accent)
            .bg(theme.blend(cold, theme.accent, share + 0.2)),
        _ => Style::new()
            .fg(theme.text)
            .bg(theme.blend(cold, theme.accent, share / 2.0)),
    }
}
