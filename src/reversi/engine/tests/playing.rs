//! The engine and the players.

use super::{plain_score, random_position, resources};
use crate::game::{
    Game, HasEngine, Limits, Outcome, Record, Score, Side, Turn, testing::random_game,
};
use crate::reversi::Reversi;
use crate::size::Size;
use crate::stop::Stop;

#[test]
fn analysis_ends_with_every_exact_score_best_first() {
    let mut engine = Reversi::engine(resources(2));
    for seed in 0..30 {
        let position = random_position([8, 6, 10][seed as usize % 3], seed, seed as usize % 10);
        let analysis = engine.analyse(&position, Limits::default(), &Stop::new(), &mut |_| {});
        assert_eq!(analysis.scores.len(), position.legal_moves().len());
        assert!(
            analysis
                .scores
                .is_sorted_by_key(|(_, score)| -score.rounded())
        );
        for &(mv, score) in &analysis.scores {
            assert_eq!(score, Score::Exact(-plain_score(&position.after(mv))));
        }
        let choice = engine.search(&position, Limits::default(), &Stop::new(), &mut |_| {});
        assert_eq!(
            choice.and_then(|choice| choice.score),
            analysis.best().map(|best| best.1)
        );
    }
}

#[test]
fn a_depth_limit_is_kept_and_each_depth_is_reported() {
    for size in [6, 8, 16] {
        let position = random_position(size, 3, size * size - 12);
        let mut engine = Reversi::engine(resources(1));
        let mut depths = Vec::new();
        let choice = engine
            .search(&position, Limits::depth(5), &Stop::new(), &mut |choice| {
                depths.push(choice.depth)
            })
            .unwrap();
        assert_eq!(depths, [1, 2, 3, 4, 5]);
        assert!(!choice.score.unwrap().is_exact());
        assert_eq!(choice.line[0], choice.mv);
        let analysis = engine.analyse(&position, Limits::depth(3), &Stop::new(), &mut |_| {});
        assert_eq!((analysis.depth, analysis.is_exact()), (3, false));
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_answers() {
    let stop = Stop::new();
    stop.request();
    for size in [4, 8, 26] {
        let position = random_position(size, 5, size * size / 2);
        let mut engine = Reversi::engine(resources(2));
        let choice = engine
            .search(&position, Limits::default(), &stop, &mut |_| {})
            .unwrap();
        position.check(choice.mv).unwrap();
        let analysis = engine.analyse(&position, Limits::default(), &stop, &mut |_| {});
        assert_eq!(analysis.depth, 1);
        assert_eq!(analysis.scores.len(), position.legal_moves().len());
    }
}

/// The games out of `games` that `level` wins against `other`, a level or else greedy.
fn wins(size: usize, level: u8, other: Option<u8>, games: u64) -> u64 {
    let play = |seed: u64| {
        let side = Side::BOTH[seed as usize % 2];
        let mut record = random_game::<Reversi>(Size::square(size), seed / 2, 4);
        let mut player = Reversi::level(level, seed, resources(1));
        let mut other = other.map(|other| Reversi::level(other, seed, resources(1)));
        while record.position().outcome().is_none() {
            let mover = if record.position().to_move() == side {
                Some(&mut player)
            } else {
                other.as_mut()
            };
            let choice = match mover {
                Some(player) => player.choose(&Turn::new(&record, &Stop::new())).unwrap(),
                None => record.position().greedy().unwrap(),
            };
            record.play(choice.mv).unwrap();
        }
        u64::from(record.position().outcome() == Some(Outcome::Win(side)))
    };
    (0..games).map(play).sum()
}

#[test]
fn higher_levels_beat_lower_ones() {
    for level in 3..=7 {
        assert!(wins(8, level, Some(level - 2), 12) >= 8, "level {level}");
    }
}

#[test]
fn the_general_evaluation_beats_greedy() {
    assert!(wins(6, 7, None, 8) >= 7);
    assert!(wins(10, 6, None, 4) == 4);
    assert!(wins(10, 7, None, 8) >= 7);
}

#[test]
fn greedy_does_not_wipe_the_engine_off_a_large_board() {
    let mut engine = Reversi::engine(resources(1));
    for seed in 0..12 {
        let record = random_game::<Reversi>(Size::square(16), seed, 4);
        let (mut position, side) = (record.position().clone(), Side::BOTH[seed as usize % 2]);
        while position.outcome().is_none() && position.empty_cells() > 170 {
            let choice = if position.to_move() == side {
                engine.search(&position, Limits::depth(4), &Stop::new(), &mut |_| {})
            } else {
                position.greedy()
            };
            position.play(choice.unwrap().mv);
        }
        assert_ne!(position.outcome(), Some(Outcome::Win(!side)), "{seed}");
    }
}

#[test]
fn perfect_plays_a_best_move() {
    for (size, seed) in [(4, 1), (8, 2), (12, 3)] {
        let position = random_position(size, seed, 9);
        let mut player = Reversi::perfect(Size::square(size), resources(1)).unwrap();
        let choice = player
            .choose(&Turn::new(&Record::new(position.clone()), &Stop::new()))
            .unwrap();
        assert_eq!(choice.score, Some(Score::Exact(plain_score(&position))));
        assert_eq!(
            -plain_score(&position.after(choice.mv)),
            plain_score(&position)
        );
    }
}
