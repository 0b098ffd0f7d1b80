//! Saying why a move was good or bad.

use super::{Game, review::Verdict};
use crate::text::count;

/// Something true of a move, which the rules have been asked about.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark<M> {
    /// A sentence or two.
    pub words: String,
    /// The cells that it is about, each as its row from the top and its column.
    pub lit: Vec<(usize, usize)>,
    /// The moves that it foresees, from the position after the move.
    pub line: Vec<M>,
    /// Whether it gives away a better move.
    pub tells_answer: bool,
}

impl<M> Remark<M> {
    /// A remark that shows nothing on the board.
    pub fn new(words: String) -> Self {
        Self {
            words,
            lit: Vec::new(),
            line: Vec::new(),
            tells_answer: false,
        }
    }
}

/// A move to explain, with what the engine thinks of it. The engine only chooses what is worth saying.
#[derive(Clone, Copy, Debug)]
pub struct Question<M> {
    /// The move.
    pub played: M,
    /// A move that was clearly better, if there was one.
    pub better: Option<M>,
    /// The best answer to it, if that is known.
    pub reply: Option<M>,
}

/// A game whose moves can be graded and explained.
pub trait Coach: Game {
    /// What a move's loss is counted in, where the margin of a win matters.
    const MARGIN_UNIT: Option<&'static str>;

    /// A move as a sentence has it.
    fn spoken(mv: Self::Move) -> String {
        Self::move_name(mv)
    }

    /// How much of the mover's prospects a move gave up, from 0 to 1. From a half on it is a mistake.
    fn cost(verdict: &Verdict<Self::Move>) -> f32;

    /// What there is to say about a legal move from this position, the weightiest first.
    fn remarks(&self, question: Question<Self::Move>) -> Vec<Remark<Self::Move>>;
}

/// What a move did to the mover's score, as a sentence.
pub fn judgement<G: Coach>(verdict: &Verdict<G::Move>) -> String {
    let lost = G::MARGIN_UNIT.filter(|_| verdict.whole_loss() > 0);
    match (verdict.threw_away(), lost) {
        (Some(what), _) => format!("It threw away {what}."),
        _ if verdict.best == verdict.played => "Nothing was better.".into(),
        (_, Some(unit)) => {
            let about = if verdict.is_exact() { "" } else { "about " };
            format!("It lost {about}{}.", count(verdict.whole_loss(), unit))
        }
        _ if verdict.is_exact() => {
            let moves = count(verdict.whole_loss(), "move");
            match verdict.score.rounded() {
                1.. => format!("It still wins, {moves} later."),
                _ => format!("It loses {moves} sooner."),
            }
        }
        _ if verdict.grade::<G>().is_fault() => "It looks clearly worse.".into(),
        _ => "There is little in it.".into(),
    }
}
