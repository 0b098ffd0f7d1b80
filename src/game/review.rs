//! Going over a game with the engine.

use super::{Analysis, Engine, Game, Limits, Record, Score};
use crate::stop::Stop;

/// What the engine thinks of one move that was played. The scores are the mover's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict<M> {
    /// The move played.
    pub played: M,
    /// Its score.
    pub score: Score,
    /// The best move; the one played, if that was as good.
    pub best: M,
    /// Its score.
    pub best_score: Score,
}

impl<M: Copy + Eq> Verdict<M> {
    /// Judges `played` by the analysis of the position before it.
    pub fn of(played: M, analysis: &Analysis<M>) -> Option<Self> {
        let score = analysis.score_of(played)?;
        let (best, best_score) = analysis
            .best()
            .filter(|(_, best)| best.value() > score.value())
            .unwrap_or((played, score));
        Some(Self {
            played,
            score,
            best,
            best_score,
        })
    }

    /// How much worse than the best move it was.
    pub fn loss(&self) -> f32 {
        self.best_score.value() - self.score.value()
    }

    /// The loss as the difference of the scores that are printed, which are whole.
    pub fn whole_loss(&self) -> i32 {
        self.best_score.rounded() - self.score.rounded()
    }

    /// Whether both scores are proved.
    pub fn is_exact(&self) -> bool {
        self.score.is_exact() && self.best_score.is_exact()
    }

    /// What the move provably threw away: `a win` or `a draw`.
    pub fn threw_away(&self) -> Option<&'static str> {
        let (best, kept) = (
            self.best_score.rounded().signum(),
            self.score.rounded().signum(),
        );
        (self.is_exact() && kept < best).then_some(if best > 0 { "a win" } else { "a draw" })
    }
}

/// Analyses each unfinished position of a game within `limits`, and tells `report` of it with the number
/// of moves before it. The last comes first, so that each search can use what the later ones found.
pub fn analyse_backward<G: Game>(
    record: &Record<G>,
    engine: &mut dyn Engine<G>,
    limits: impl Fn(usize, &G) -> Option<Limits>,
    stop: &Stop,
    mut report: impl FnMut(usize, Analysis<G::Move>),
) {
    for (ply, position) in record.positions().iter().enumerate().rev() {
        if let Some(limits) = limits(ply, position).filter(|_| position.outcome().is_none()) {
            let analysis = engine.analyse(position, limits, stop, &mut |_| {});
            if stop.is_requested() {
                return;
            }
            report(ply, analysis);
        }
    }
}
