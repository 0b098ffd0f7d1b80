//! Why a piece went where it did: every place's score as a heat map, and what decided.

mod map;
mod panels;

use ratatui::prelude::*;

use super::{
    board::{Tiling, Zoom},
    replay::Replay,
    room::Room,
};
use crate::{
    packing::{
        explain::{Explanation, explain},
        pose::{Pose, Spot},
        run::{Setup, Step, Strategy},
    },
    text::count,
    tui::{Env, Job, Theme},
};

/// On a larger board, scoring every place would take longer than a step.
const MAX_CELLS: usize = 2500;
/// The rows that the panels want below the board in a narrow window.
const ROWS_BELOW: u16 = 16;
/// From this width, both strategies' reasons stand side by side.
const WIDTH_FOR_BOTH: u16 = 160;

/// The view, which follows the newest piece of a replay.
pub struct Why {
    /// The strategy whose reasons show, or show first.
    pub rule: Strategy,
    /// The seed and the number of the piece that was last asked about.
    asked: Option<(u64, usize)>,
    job: Option<Job<Vec<Choice>>>,
    /// What each strategy does with the piece. The last answer stays until the next is in.
    choices: Vec<Choice>,
}

/// Where one strategy puts one piece, and why.
struct Choice {
    rule: Strategy,
    /// Whether the run was this strategy's, so that the piece really went there.
    was_played: bool,
    /// The piece's number in the run.
    number: usize,
    before: Tiling,
    spot: Spot,
    explanation: Explanation,
    /// The turns whose places are on the map.
    turns: usize,
}

impl Why {
    /// The view for runs of this setup, or the reason why there is none.
    pub fn new(setup: &Setup) -> Result<Self, String> {
        if setup.board.rows() * setup.board.cols() > MAX_CELLS {
            return Err(format!(
                "Scores are shown on boards of up to {}.",
                count(MAX_CELLS, "cell")
            ));
        }
        let is_best = setup.is_played_by(Strategy::Best);
        Ok(Self {
            rule: if is_best {
                Strategy::Best
            } else {
                Strategy::Classic
            },
            asked: None,
            job: None,
            choices: Vec::new(),
        })
    }

    /// Whether there is a piece to explain.
    pub fn is_ready(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Takes in an answer, and moves on to the replay's newest piece.
    pub fn follow(&mut self, setup: &Setup, replay: &Replay, seed: u64, env: &Env) {
        if let Some(job) = &self.job {
            let Some(choices) = job.news().pop() else {
                return;
            };
            (self.choices, self.job) = (choices, None);
        }
        let number = replay.shown();
        if self.asked.replace((seed, number)) == Some((seed, number)) {
            return;
        }
        let Some(step) = replay.newest() else {
            return self.choices.clear();
        };
        let mut before = replay.tiling.clone();
        before.pop();
        let from_here = Setup {
            board: before.board().clone(),
            pieces: Some(replay.pieces()[number - 1..].to_vec()),
            ..setup.clone()
        };
        self.job = Some(env.spawn(move |link| {
            let choices = [Strategy::Classic, Strategy::Best].into_iter();
            link.send(
                choices
                    .filter_map(|rule| Choice::of(rule, &from_here, step, number, &before))
                    .collect(),
            );
        }));
    }

    /// Shows the places after one turn more, or one fewer.
    pub fn turn(&mut self, more: bool) {
        for choice in &mut self.choices {
            choice.turns = (choice.turns + if more { 1 } else { 3 }) % 4;
        }
    }

    /// Draws the map and its panels, for one strategy or for both.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let columns = if area.width >= WIDTH_FOR_BOTH { 2 } else { 1 };
        let width = area.width / columns;
        let mut choices: Vec<&Choice> = self.choices.iter().collect();
        choices.sort_by_key(|choice| choice.rule != self.rule);
        for (column, choice) in (0..columns).zip(choices) {
            let area = Rect {
                x: area.x + column * width,
                width,
                ..area
            };
            let zoom = Zoom::Text(choice.spot.row, choice.spot.col);
            let room = Room::new(choice.before.board(), area, zoom, ROWS_BELOW, theme);
            choice.draw_map(&room.frame, buf, theme);
            choice.draw_panels(room, buf, theme);
        }
    }
}

impl Choice {
    /// What `rule` does with the first piece of `from_here`, which the run placed by `played`.
    fn of(
        rule: Strategy,
        from_here: &Setup,
        played: Step,
        number: usize,
        before: &Tiling,
    ) -> Option<Self> {
        let was_played = from_here.is_played_by(rule);
        let step = if was_played {
            played
        } else {
            from_here.played_by(rule).first_step()?
        };
        Some(Self {
            rule,
            was_played,
            number,
            before: before.clone(),
            spot: step.spot,
            explanation: explain(before.board(), step),
            turns: step.spot.pose.outline().turns,
        })
    }

    /// Each place after so many turns, with its number on the map.
    fn places(&self, turns: usize) -> impl Iterator<Item = (Spot, f64)> {
        let pose = Pose::new(self.spot.piece(), turns);
        let places = self.explanation.places.iter().copied();
        places.filter(move |place| place.0.pose == pose)
    }

    /// The best of those places. Of equals it is the lowest and then the rightmost, as in the course.
    fn best_place(&self, turns: usize) -> Option<(Spot, f64)> {
        let sign = if self.explanation.lower_is_better {
            -1.0
        } else {
            1.0
        };
        self.places(turns)
            .max_by(|one, other| (sign * one.1).total_cmp(&(sign * other.1)))
    }

    /// The place that stands for so many turns: the chosen one, or else the best.
    fn place_for(&self, turns: usize) -> Option<Spot> {
        if Pose::new(self.spot.piece(), turns) == self.spot.pose {
            return Some(self.spot);
        }
        self.best_place(turns).map(|place| place.0)
    }

    /// The spaces of a place's matrix, each with whether it adds to the fill score.
    fn spaces(&self, spot: Spot) -> impl Iterator<Item = ((usize, usize), bool)> {
        spot.pose.outline().spaces.iter().map(move |&(row, col)| {
            (
                (row, col),
                !self.before.board().is_empty(spot.row + row, spot.col + col),
            )
        })
    }
}
