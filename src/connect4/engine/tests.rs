//! The engine and the players against a plain search.

use std::collections::HashMap;

use super::{
    book_maker::{BookMaker, Stage},
    lookahead::Lookahead,
    solver::{Bounds, Solver, book::Book},
};
use crate::{
    connect4::Connect4,
    game::{
        Game, HasEngine, Limits, MAX_LEVEL, Outcome, PlayerError, Record, Resources, Score, Side,
        Turn,
    },
    search::Budget,
    seed::SeededRng,
    size::Size,
    stop::Stop,
};

/// The standard board.
pub const SIX_BY_SEVEN: Size = Connect4::DEFAULT_SIZE;
const MODEST: Resources = Resources::one_thread(16);

/// Minimax on the plain rules, to the end. It keeps the score of each unfinished position.
#[derive(Default)]
pub struct Plain(pub HashMap<Connect4, i32>);

impl Plain {
    /// Pons's score of `game`.
    pub fn score(&mut self, game: &Connect4) -> i32 {
        match game.outcome() {
            Some(Outcome::Draw) => return 0,
            Some(Outcome::Win(_)) => return -(game.empty_cells() as i32 + 2) / 2,
            None => {}
        }
        if let Some(&score) = self.0.get(game) {
            return score;
        }
        let mut children: Vec<_> = game
            .legal_moves()
            .into_iter()
            .map(|mv| game.after(mv))
            .collect();
        if let Some(over) = children.iter().position(|child| child.outcome().is_some()) {
            children = vec![children.swap_remove(over)];
        }
        let score = children
            .iter()
            .map(|child| -self.score(child))
            .max()
            .unwrap();
        self.0.insert(game.clone(), score);
        score
    }
}

fn record(size: Size, moves: &str) -> Record<Connect4> {
    Record::parse(Connect4::start(size).unwrap(), moves).unwrap()
}

/// The position after `moves`.
pub fn game(size: Size, moves: &str) -> Connect4 {
    record(size, moves).position().clone()
}

/// A random unfinished position with at most `empties` empty cells. Its last moves keep clear of
/// wins at once if they can, so that there is something left to search.
pub fn late_game(size: Size, seed: u64, empties: usize) -> Connect4 {
    let mut rng = SeededRng::new(seed);
    let threats = |game: &Connect4| {
        Side::BOTH.map(|side| {
            game.threats(side)
                .iter()
                .map(|column| column.count_ones())
                .sum::<u32>()
        })
    };
    let mut played = game(size, "");
    while played.empty_cells() > empties {
        let mut children: Vec<_> = played
            .legal_moves()
            .into_iter()
            .map(|mv| played.after(mv))
            .collect();
        rng.shuffle(&mut children);
        children.retain(|child| child.outcome().is_none());
        // On a large board, threats must be kept few or no game would last.
        let is_early = played.empty_cells() > 42;
        let unrest = |child: &Connect4| {
            (
                Bounds::at_sight(child).exact().is_some(),
                is_early.then(|| threats(child).iter().sum::<u32>()),
            )
        };
        played = children
            .into_iter()
            .min_by_key(unrest)
            .unwrap_or_else(|| game(size, ""));
    }
    played
}

#[test]
fn the_engine_turns_exact_on_boards_of_any_size() {
    for size in ["4x5", "6x7", "6x10", "9x14", "16x8"].map(|size| size.parse().unwrap()) {
        let mut engine = Connect4::engine(MODEST);
        for seed in 0..6 {
            let (game, mut plain) = (late_game(size, seed, 10), Plain::default());
            let analysis = engine.analyse(&game, Limits::default(), &Stop::new(), &mut |_| {});
            assert_eq!(analysis.scores.len(), game.legal_moves().len());
            assert!(
                analysis
                    .scores
                    .is_sorted_by(|a, b| a.1.value() >= b.1.value())
            );
            for (mv, score) in analysis.scores {
                assert_eq!(
                    score,
                    Score::Exact(-plain.score(&game.after(mv))),
                    "\n{game}"
                );
            }
            let choice = engine
                .search(&game, Limits::default(), &Stop::new(), &mut |_| {})
                .unwrap();
            assert_eq!(
                choice.score,
                Some(Score::Exact(plain.score(&game))),
                "\n{game}"
            );
            assert_eq!(
                -plain.score(&game.after(choice.mv)),
                plain.score(&game),
                "\n{game}"
            );
        }
    }
}

#[test]
fn what_a_search_to_a_depth_calls_exact_is_so() {
    let (mut solver, mut exact) = (Solver::new(SIX_BY_SEVEN, MODEST).unwrap(), 0);
    for seed in 0..40 {
        let game = late_game(SIX_BY_SEVEN, seed, 22);
        let score = solver
            .solve(
                &game,
                super::solver::Goal::Score,
                Budget::UNLIMITED,
                &mut |_, _| {},
            )
            .lower;
        let choice = Connect4::engine(MODEST)
            .search(&game, Limits::depth(7), &Stop::new(), &mut |_| {})
            .unwrap();
        if let Some(Score::Exact(claimed)) = choice.score {
            assert_eq!(claimed, score, "\n{game}");
            exact += 1;
        }
        let mut lookahead = Lookahead::new(1 << 20);
        if Bounds::at_sight(&game).exact().is_none() {
            let mut search = lookahead.on(&game, Budget::UNLIMITED);
            assert_eq!(
                [score, score + 1].map(|target| search.prove(target)),
                [Some(score); 2],
                "\n{game}"
            );
        }
    }
    assert!((5..40).contains(&exact), "{exact}");
}

#[test]
fn a_quick_win_on_the_largest_board_is_found_and_proved() {
    let game = game(Size::square(32), "16,16,17,17");
    for limits in [Limits::depth(4), Limits::default()] {
        let choice = Connect4::engine(MODEST)
            .search(&game, limits, &Stop::new(), &mut |_| {})
            .unwrap();
        assert!([15, 18].contains(&choice.mv.number()));
        assert_eq!(choice.score, Some(Score::Exact(game.score_of_win_in(3))));
    }
}

#[test]
fn a_stopped_engine_still_blocks_and_a_stopped_perfect_player_says_so() {
    let (stop, size) = (Stop::new(), Size::new(7, 9));
    stop.request();
    let choice = Connect4::engine(MODEST).search(
        &game(size, "19192"),
        Limits::default(),
        &stop,
        &mut |_| {},
    );
    assert!(choice.is_some_and(|choice| !choice.score.unwrap().is_exact()));
    let choice = Connect4::engine(MODEST).search(
        &game(size, "19191"),
        Limits::default(),
        &stop,
        &mut |_| {},
    );
    assert_eq!(choice.unwrap().mv.number(), 1);
    let mut perfect = Connect4::perfect(size, MODEST).unwrap();
    assert_eq!(
        perfect.choose(&Turn::new(&record(size, ""), &stop)),
        Err(PlayerError::Stopped)
    );
}

#[test]
fn a_finished_game_has_no_move() {
    let (over, stop) = (record(SIX_BY_SEVEN, "1212121"), Stop::new());
    let mut engine = Connect4::engine(MODEST);
    assert_eq!(
        engine.search(over.position(), Limits::depth(3), &stop, &mut |_| {}),
        None
    );
    assert_eq!(
        engine
            .analyse(over.position(), Limits::default(), &stop, &mut |_| {})
            .scores,
        []
    );
    for level in 1..=MAX_LEVEL {
        assert_eq!(
            Connect4::level(level, 1, MODEST).choose(&Turn::new(&over, &stop)),
            Err(PlayerError::GameOver)
        );
    }
}

#[test]
fn perfect_plays_the_most_central_of_the_best_moves() {
    let mut perfect = Connect4::perfect(SIX_BY_SEVEN, MODEST).unwrap();
    for seed in 0..20 {
        let (game, mut plain) = (late_game(SIX_BY_SEVEN, seed, 12), Plain::default());
        let score = plain.score(&game);
        let best = game
            .legal_moves()
            .into_iter()
            .find(|&mv| -plain.score(&game.after(mv)) == score);
        let choice = perfect
            .choose(&Turn::new(&Record::new(game), &Stop::new()))
            .unwrap();
        assert_eq!(
            (Some(choice.mv), choice.score),
            (best, Some(Score::Exact(score)))
        );
    }
}

#[test]
fn where_it_cannot_force_a_win_the_engine_saves_more_games_than_plain_perfect_play() {
    let mut engine = Connect4::engine(MODEST);
    let mut perfect = Connect4::perfect(SIX_BY_SEVEN, MODEST).unwrap();
    let stop = Stop::new();
    let mut solved = |game: &Connect4| {
        perfect
            .choose(&Turn::new(&Record::new(game.clone()), &stop))
            .ok()
    };
    let mut half_points = [0; 2];
    for seed in 0..20 {
        let start = late_game(SIX_BY_SEVEN, seed, 20);
        if solved(&start).unwrap().score.unwrap().value() > 0.0 {
            continue;
        }
        for (sets_traps, half_points) in [true, false].into_iter().zip(&mut half_points) {
            let mut opponent = Connect4::level(6, seed, MODEST);
            let mut game = start.clone();
            while let Some(mut choice) = solved(&game) {
                if game.to_move() != start.to_move() {
                    choice = opponent
                        .choose(&Turn::new(&Record::new(game.clone()), &stop))
                        .unwrap();
                } else if sets_traps {
                    let best = choice.score.unwrap().value();
                    choice = engine
                        .search(&game, Limits::default(), &stop, &mut |_| {})
                        .unwrap();
                    if let Some(reply) = solved(&game.after(choice.mv)) {
                        assert_eq!(-reply.score.unwrap().value(), best, "\n{game}");
                    }
                }
                game = game.after(choice.mv);
            }
            *half_points += match game.outcome().unwrap() {
                Outcome::Draw => 1,
                Outcome::Win(side) => 2 * u32::from(side == start.to_move()),
            };
        }
    }
    assert!(half_points[0] > half_points[1], "{half_points:?}");
}

#[test]
fn the_built_in_book_leaves_its_first_stages_nothing_to_do() {
    let mut maker = BookMaker::new(Solver::new(SIX_BY_SEVEN, MODEST).unwrap(), Book::built_in());
    let stop = Stop::new();
    for stage in Stage::all(2) {
        let games = maker.positions(stage);
        assert!(stage != Stage::Every(2) || games.len() == 25);
        assert!(games.iter().all(|game| maker.add(stage, game, &stop)));
    }
    assert!(maker.book().to_bytes() == Book::built_in().to_bytes());
}

fn column_at(level: u8, seed: u64, moves: &str) -> usize {
    let choice = Connect4::level(level, seed, MODEST)
        .choose(&Turn::new(&record(SIX_BY_SEVEN, moves), &Stop::new()));
    choice.unwrap().mv.number()
}

#[test]
fn every_level_takes_a_win_and_only_the_first_misses_a_straight_three() {
    for level in 1..MAX_LEVEL {
        assert!((0..8).all(|seed| column_at(level, seed, "171717") == 1));
        let blocks = (0..16)
            .filter(|&seed| column_at(level, seed, "17171") == 1)
            .count();
        assert!(
            if level == 1 {
                (6..16).contains(&blocks)
            } else {
                blocks == 16
            },
            "{level}: {blocks}"
        );
    }
}

#[test]
fn low_levels_miss_the_open_three_that_middle_levels_stop() {
    let stops = |level| {
        (0..20)
            .filter(|&seed| [2, 5].contains(&column_at(level, seed, "334")))
            .count()
    };
    assert!(stops(2) < 20);
    assert_eq!(stops(5), 20);
}

#[test]
fn each_low_level_beats_the_one_below() {
    for level in 2..=7 {
        let mut half_points = 0;
        for seed in 0..60 {
            let stronger = Side::BOTH[seed as usize % 2];
            let mut players = Side::BOTH
                .map(|side| Connect4::level(level - u8::from(side != stronger), seed, MODEST));
            let mut played = record(SIX_BY_SEVEN, "");
            while let Ok(choice) = players[played.position().to_move().index()]
                .choose(&Turn::new(&played, &Stop::new()))
            {
                played.play(choice.mv).unwrap();
            }
            half_points += match played.position().outcome().unwrap() {
                Outcome::Win(side) => 2 * u32::from(side == stronger),
                Outcome::Draw => 1,
            };
        }
        assert!(
            half_points >= 72,
            "level {level} scored {half_points} of 120"
        );
    }
}
