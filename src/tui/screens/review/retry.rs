//! Trying one side's mistakes again, with the answers hidden.

use super::{AnalysisBoard, Page};
use crate::{
    game::{
        Coach, Side,
        review::{Grade, Mistake, Verdict},
    },
    tui::{Env, games::Playable},
};

/// How far the person is with one mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// A move is wanted.
    Asking,
    /// The move on the board is no cure.
    Failed,
    /// It is one.
    Solved,
    /// It is the answer, which was asked for.
    Shown,
}

/// A round of one side's mistakes.
pub struct Retry<M> {
    /// All of them.
    pub mistakes: Vec<Mistake<M>>,
    /// Which one is on the board.
    pub index: usize,
    /// How far the person is with it.
    pub stage: Stage,
    solved: usize,
}

impl<M: Copy + Eq> Retry<M> {
    /// The mistake that is on the board.
    pub fn mistake(&self) -> Mistake<M> {
        self.mistakes[self.index]
    }

    /// Whether the answer is still a secret.
    pub fn hides_answer(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Failed)
    }

    /// Takes the verdict on a try. Any move will do that is no mistake and wins back half of the loss.
    pub fn judge<G: Coach<Move = M>>(&mut self, tried: Option<Verdict<M>>) {
        let allowed = G::cost(&self.mistake().verdict) / 2.0;
        let is_cure =
            |tried: Verdict<M>| tried.grade::<G>() < Grade::Mistake && G::cost(&tried) <= allowed;
        if self.stage == Stage::Asking {
            let is_solved = tried.is_some_and(is_cure);
            self.stage = if is_solved {
                Stage::Solved
            } else {
                Stage::Failed
            };
            self.solved += usize::from(is_solved);
        }
    }
}

impl<G: Playable> AnalysisBoard<G> {
    /// Whose mistakes are retried: the viewer's, or else those of the side that made the last turn.
    pub(super) fn retried_side(&self) -> Side {
        let turn = self.scores.summary.turning_point;
        self.viewer
            .or(turn.map(|mistake| mistake.side))
            .unwrap_or(Side::First)
    }

    pub(super) fn begin_retry(&mut self, env: &mut Env) {
        let side = self.retried_side();
        let mistakes: Vec<_> = (self.scores.summary.mistakes_of(side).copied())
            .filter(|mistake| self.scores.is_reviewed(mistake.place))
            .collect();
        match (mistakes.is_empty(), self.scores.pending()) {
            (true, 0) => env.tell(format!(
                "{} made no mistakes.",
                G::COLOR_NAMES[side.index()]
            )),
            (true, _) => env.tell("No mistake has been found yet: the analysis is still going on."),
            (false, _) => {
                self.viewer = Some(side);
                self.page = Page::Retry(Retry {
                    mistakes,
                    index: 0,
                    stage: Stage::Asking,
                    solved: 0,
                });
                self.ask_again();
            }
        }
    }

    /// Puts the position before the mistake on the board.
    pub(super) fn ask_again(&mut self) {
        if let Page::Retry(retry) = &mut self.page {
            let mistake = retry.mistake();
            retry.stage = Stage::Asking;
            self.go_to(mistake.place);
            self.chooser.cursor = mistake.verdict.played;
        }
    }

    pub(super) fn show_answer(&mut self, env: &mut Env) {
        self.ask_again();
        if let Page::Retry(retry) = &mut self.page {
            retry.stage = Stage::Shown;
            let best = retry.mistake().verdict.best;
            self.play(best, env);
        }
    }

    pub(super) fn retry_next(&mut self, env: &mut Env) {
        let Page::Retry(retry) = &mut self.page else {
            return;
        };
        if retry.index + 1 < retry.mistakes.len() {
            retry.index += 1;
            return self.ask_again();
        }
        env.tell(format!(
            "You found a better move in {} of {}.",
            retry.solved,
            retry.mistakes.len()
        ));
        self.page = Page::Summary;
        self.go_to(self.tree.end());
    }
}
