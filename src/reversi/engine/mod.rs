//! The strongest search.

use super::{Move, Reversi};
use crate::{
    game::{
        Analysis, Choice, Engine, Game, HasEngine, Limits, Player, Resources, Score, TooLarge,
        minimax::Minimax,
    },
    size::Size,
    stop::Stop,
};

const SHALLOW: Minimax = Minimax {
    ply: 3,
    alpha_beta: true,
};

impl Engine<Reversi> for Minimax {
    fn search(
        &mut self,
        position: &Reversi,
        _: Limits,
        _: &Stop,
        _: &mut dyn FnMut(&Choice<Move>),
    ) -> Option<Choice<Move>> {
        Minimax::choose(*self, position, &Stop::new())
    }

    fn analyse(
        &mut self,
        position: &Reversi,
        _: Limits,
        _: &Stop,
        _: &mut dyn FnMut(&Analysis<Move>),
    ) -> Analysis<Move> {
        let estimate = |mv| {
            (
                mv,
                Score::Estimate((-position.after(mv).evaluate() as f32 / 16.0).clamp(-18.0, 18.0)),
            )
        };
        let mut scores: Vec<_> = position.legal_moves().into_iter().map(estimate).collect();
        scores.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
        Analysis {
            scores,
            depth: 1,
            nodes: 1,
            line: Vec::new(),
        }
    }
}

impl HasEngine for Reversi {
    fn engine(_: Resources) -> Box<dyn Engine<Self>> {
        Box::new(SHALLOW)
    }

    fn level(_: u8, _: u64, _: Resources) -> Box<dyn Player<Self>> {
        Box::new(SHALLOW)
    }

    fn perfect(size: Size, _: Resources) -> Result<Box<dyn Player<Self>>, TooLarge> {
        Err(TooLarge {
            size,
            limit: "no board can be solved",
        })
    }
}
