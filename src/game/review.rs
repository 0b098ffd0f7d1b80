//! Going over a game with the engine.

use super::{Analysis, Coach, Engine, Game, Limits, Question, Record, Score, Side};
use crate::stop::Stop;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// Nothing was better.
    Best,
    /// It gave up little.
    Good,
    /// It gave up enough to point out.
    Inaccuracy,
    /// It gave up much.
    Mistake,
    /// It provably threw away a win or a draw, or gave up nearly everything.
    Blunder,
}

impl Grade {
    /// Whether there was a clearly better move.
    pub fn is_fault(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// Its name.
    pub fn word(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// What is written after the move, as in chess.
    pub fn mark(self) -> &'static str {
        ["", "", "?!", "?", "??"][self as usize]
    }
}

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

    /// How good the move was.
    pub fn grade<G: Coach<Move = M>>(&self) -> Grade {
        match G::cost(self) {
            _ if self.best == self.played => Grade::Best,
            _ if self.threw_away().is_some() => Grade::Blunder,
            0.8.. => Grade::Blunder,
            0.5.. => Grade::Mistake,
            0.3.. => Grade::Inaccuracy,
            _ => Grade::Good,
        }
    }

    /// What to ask the coach about the move, whose best answer may be known to be `reply`.
    pub fn question<G: Coach<Move = M>>(&self, reply: Option<M>) -> Question<M> {
        Question {
            played: self.played,
            better: self.grade::<G>().is_fault().then_some(self.best),
            reply,
        }
    }

    /// The loss, counting for less the further that the game is from even.
    fn swing(&self) -> f32 {
        let squashed = |score: Score| score.value() / (score.value().abs() + 4.0);
        squashed(self.best_score) - squashed(self.score)
    }

    /// Whether the move changed who stands to win.
    fn turns_the_game(&self) -> bool {
        self.score.rounded().signum() < self.best_score.rounded().signum()
    }
}

/// A move that was graded a mistake or a blunder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake<M> {
    /// The number of moves before it, passes among them.
    pub place: usize,
    /// Who made it.
    pub side: Side,
    /// The scores.
    pub verdict: Verdict<M>,
    /// How bad it was.
    pub grade: Grade,
}

/// How both sides played a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary<M> {
    /// For each side that had a choice, the share of its prospects that its average move kept, in percent.
    pub accuracy: [Option<f32>; 2],
    /// Both sides' mistakes, in the order of the game.
    pub mistakes: Vec<Mistake<M>>,
    /// The last mistake that changed who stood to win; without one, that which did most to decide.
    pub turning_point: Option<Mistake<M>>,
}

impl<M: Copy + Eq> Summary<M> {
    /// Sums up the moves that were judged, each with its place in the game and the analysis before it.
    pub fn of<'a, G: Coach<Move = M>>(
        record: &Record<G>,
        analyses: impl IntoIterator<Item = (usize, &'a Analysis<M>)>,
    ) -> Self
    where
        M: 'a,
    {
        let (mut kept, mut mistakes) = ([Vec::new(), Vec::new()], Vec::new());
        // A forced move says nothing about its player.
        for (place, analysis) in analyses
            .into_iter()
            .filter(|(_, analysis)| analysis.scores.len() > 1)
        {
            let played = record.moves().get(place);
            let Some(verdict) = played.and_then(|&mv| Verdict::of(mv, analysis)) else {
                continue;
            };
            let side = Side::BOTH[(record.start().to_move().index() + place) % 2];
            kept[side.index()].push(100.0 * (1.0 - G::cost(&verdict)));
            let grade = verdict.grade::<G>();
            if grade >= Grade::Mistake {
                mistakes.push(Mistake {
                    place,
                    side,
                    verdict,
                    grade,
                });
            }
        }
        mistakes.sort_by_key(|mistake| mistake.place);
        let cost = |mistake: &Mistake<M>| mistake.verdict.swing();
        let turning_point = (mistakes
            .iter()
            .rfind(|mistake| mistake.verdict.turns_the_game()))
        .or_else(|| mistakes.iter().max_by(|a, b| cost(a).total_cmp(&cost(b))))
        .copied();
        let mean = |kept: Vec<f32>| {
            (!kept.is_empty()).then(|| kept.iter().sum::<f32>() / kept.len() as f32)
        };
        Self {
            accuracy: kept.map(mean),
            mistakes,
            turning_point,
        }
    }

    /// One side's mistakes.
    pub fn mistakes_of(&self, side: Side) -> impl Iterator<Item = &Mistake<M>> {
        self.mistakes
            .iter()
            .filter(move |mistake| mistake.side == side)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{connect4::Connect4, game::judgement, reversi::Reversi};

    fn exact<M>(scores: impl IntoIterator<Item = (M, i32)>) -> Analysis<M> {
        let scores = scores
            .into_iter()
            .map(|(mv, score)| (mv, Score::Exact(score)));
        Analysis {
            scores: scores.collect(),
            depth: 1,
            nodes: 1,
            line: Vec::new(),
        }
    }

    /// The verdict on the second legal move, when the first scores `best`.
    fn verdict<G: Game>(best: i32, score: i32) -> Verdict<G::Move> {
        let moves = G::start(G::DEFAULT_SIZE).unwrap().legal_moves();
        Verdict::of(moves[1], &exact([(moves[0], best), (moves[1], score)])).unwrap()
    }

    #[test]
    fn a_grade_follows_the_loss_and_the_result() {
        use Grade::*;
        let grades = [(20, 20), (20, 18), (20, 16), (20, 14), (20, 6), (2, 0)]
            .map(|(best, score)| verdict::<Reversi>(best, score).grade::<Reversi>());
        assert_eq!(grades, [Best, Good, Inaccuracy, Mistake, Blunder, Blunder]);
        let judged = [(5, 3), (-1, -12), (0, -1)].map(|(best, score)| {
            let verdict = verdict::<Connect4>(best, score);
            (verdict.grade::<Connect4>(), judgement::<Connect4>(&verdict))
        });
        assert_eq!(
            judged,
            [
                (Good, "It still wins, 2 moves later.".into()),
                (Inaccuracy, "It loses 11 moves sooner.".into()),
                (Blunder, "It threw away a draw.".into())
            ]
        );
    }

    #[test]
    fn a_summary_leaves_out_forced_moves_and_finds_the_last_turn() {
        let record =
            Record::parse(Connect4::start(Connect4::DEFAULT_SIZE).unwrap(), "123456").unwrap();
        let other = crate::connect4::Column::new(6);
        let scores = [
            Some((3, -3)),
            Some((3, 3)),
            Some((-3, -3)),
            Some((3, -3)),
            None,
            Some((-3, -3)),
        ];
        let analyses: Vec<_> = (record.moves().iter().zip(scores))
            .map(|(&mv, scores)| match scores {
                Some((best, score)) => exact([(other, best), (mv, score)]),
                None => exact([(mv, 3)]),
            })
            .collect();
        let summary = Summary::of(&record, analyses.iter().enumerate());
        assert_eq!(
            summary.accuracy.map(|percent| percent.unwrap().round()),
            [50.0, 67.0]
        );
        assert_eq!(summary.mistakes.len(), 2);
        let turn = summary.turning_point.unwrap();
        assert_eq!((turn.place, turn.side), (3, Side::Second));
    }
}
