//! Help for the tests of any game.

use proptest::test_runner::{Config, RngSeed};

use super::{Game, Record, minimax::Minimax};
use crate::{seed::SeededRng, size::Size, stop::Stop};

/// That many property-test cases, the same ones on every run.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A game of up to `plies` random moves.
pub fn random_game<G: Game>(size: Size, seed: u64, plies: usize) -> Record<G> {
    let mut rng = SeededRng::new(seed);
    let mut record = Record::new(G::start(size).unwrap());
    while record.moves().len() < plies
        && let Some(mv) = rng.pick(&record.position().legal_moves())
    {
        record.play(mv).unwrap();
    }
    record
}

/// Checks that alpha-beta finds minimax's move, score and line, in no more nodes.
pub fn assert_pruning_is_harmless<G: Game>(position: &G, ply: u32) {
    let [plain, pruned] = [false, true].map(|alpha_beta| {
        let choice = Minimax { ply, alpha_beta }.choose(position, &Stop::new());
        choice
            .map(|choice| ((choice.mv, choice.score, choice.line), choice.nodes))
            .unzip()
    });
    assert_eq!(plain.0, pruned.0);
    assert!(pruned.1 <= plain.1);
}
