//! The solver against a plain search, and its parts against what they promise.

mod ordering;
mod shortcuts;

use std::collections::HashMap;

use super::{
    book::{Book, Entry},
    key::{Key, Reduced},
    layout::{Layout, Standard},
    parity::FollowUp,
    table::TranspositionTable,
    wide::Wide,
    *,
};
use crate::{
    connect4::engine::tests::{Plain, SIX_BY_SEVEN, game, late_game},
    search::cpu::AnyCpu,
    seed::SeededRng,
};

fn solver(size: Size, threads: usize, memory_mb: usize) -> Solver {
    Solver::new(
        size,
        Resources {
            threads,
            memory_mb,
            book: false,
        },
    )
    .unwrap()
}

fn answer(solver: &mut Solver, game: &Connect4, goal: Goal) -> Option<i32> {
    goal.answer(solver.solve(game, goal, Budget::UNLIMITED, &mut |_, _| {}))
}

#[test]
fn scores_agree_with_a_plain_search_on_every_kind_of_board() {
    let sizes = [
        "1x1", "1x9", "4x4", "3x7", "5x5", "6x7", "7x8", "5x9", "6x9", "6x10", "7x16", "3x32",
        "15x8", "20x3", "29x2", "31x4", "32x3", "32x1",
    ];
    for size in sizes.map(|size| size.parse().unwrap()) {
        let mut solver = solver(size, 1, 1);
        for seed in 0..12 {
            let game = late_game(size, seed, if size.cols > 10 { 9 } else { 13 });
            let score = Plain::default().score(&game);
            assert_eq!(
                answer(&mut solver, &game, Goal::Sign),
                Some(score.signum()),
                "\n{game}"
            );
            assert_eq!(
                answer(&mut solver, &game, Goal::Score),
                Some(score),
                "\n{game}"
            );
        }
    }
}

/// From John Tromp's and Christophe Steininger's tables: the second player wins 4x6 and 4x8 with the last coin.
#[test]
fn empty_boards_have_their_published_scores() {
    for (size, score) in [
        ("4x4", 0),
        ("5x4", 0),
        ("4x5", 0),
        ("5x5", 0),
        ("4x6", -1),
        ("4x7", 0),
        ("4x8", -1),
    ] {
        let size = size.parse().unwrap();
        assert_eq!(
            answer(&mut solver(size, 1, 16), &game(size, ""), Goal::Score),
            Some(score),
            "{size}"
        );
    }
}

/// A solver of `layout` for each instruction set of this processor, with a table of `bytes`.
fn on_each_cpu<L: Layout>(layout: L, bytes: usize) -> impl Iterator<Item = Solver> {
    AnyCpu::available().into_iter().map(move |cpu| Solver {
        prover: prover::on_cpu(layout, cpu, bytes).unwrap(),
        ..solver(SIX_BY_SEVEN, 1, 1)
    })
}

#[test]
fn every_cpu_word_table_size_and_thread_count_gives_the_same_scores() {
    let shape = shape_of(SIX_BY_SEVEN).unwrap();
    let mut solvers: Vec<_> = on_each_cpu(Standard, 1 << 20)
        .chain(on_each_cpu(shape.cast::<u64>(), 4096))
        .chain(on_each_cpu(shape.cast::<Wide>(), 1 << 16))
        .collect();
    solvers.extend([solver(SIX_BY_SEVEN, 2, 1), solver(SIX_BY_SEVEN, 5, 8)]);
    for seed in 0..8 {
        let game = late_game(SIX_BY_SEVEN, seed, 28);
        let scores: Vec<_> = solvers
            .iter_mut()
            .map(|solver| answer(solver, &game, Goal::Score))
            .collect();
        assert!(
            scores
                .iter()
                .all(|&score| score.is_some() && score == scores[0]),
            "{scores:?}\n{game}"
        );
    }
}

#[test]
fn equal_keys_mean_equal_scores_and_following_never_promises_too_much() {
    let (mut merged, mut proved) = (0, 0);
    for size in ["6x7", "5x6", "4x9"].map(|size| size.parse().unwrap()) {
        let shape = shape_of(size).unwrap();
        let mut by_key = HashMap::new();
        for seed in 0..10 {
            let mut plain = Plain::default();
            plain.score(&late_game(size, seed, 13));
            for (game, &score) in &plain.0 {
                let position = Position::of(&shape, game);
                let reduced = Reduced::of(&shape, &position);
                if let Some(other) = by_key.insert(reduced.key(&shape, &position), score) {
                    assert_eq!(other, score, "\n{game}");
                    merged += 1;
                }
                assert!(
                    (reduced.bounds().lower..=reduced.bounds().upper).contains(&score),
                    "\n{game}"
                );
                let follow_up = FollowUp::of(&shape, &position);
                if follow_up.holds(&shape) {
                    assert!(follow_up.score(&shape, &position) <= -score, "\n{game}");
                    proved += 1;
                }
            }
        }
    }
    assert!(merged > 1000 && proved > 1000, "{merged} {proved}");
}

#[test]
fn threads_that_fight_over_one_bucket_never_read_anothers_entry() {
    let table = TranspositionTable::<u128>::new(1).unwrap();
    // Halves of two keys, torn together, would make a third that has other bounds.
    let entry = |a: usize, b: usize| {
        (
            Key((a as u128 + 1) << 64 | 1, b as u128),
            Bounds::exactly((3 * a + b) as i32),
        )
    };
    let fight = |seed| {
        let (mut rng, mut hits) = (SeededRng::new(seed), 0);
        for _ in 0..50_000 {
            let (key, bounds) = entry(rng.below(3), rng.below(3));
            let found = table.get(key);
            assert!(found == bounds || found == Bounds::UNKNOWN);
            hits += usize::from(found == bounds);
            table.put(key, bounds, 1);
        }
        hits
    };
    let hits = std::thread::scope(|scope| {
        [0, 1, 2]
            .map(|seed| scope.spawn(move || fight(seed)))
            .map(|thread| thread.join().unwrap())
    });
    assert!(hits.iter().sum::<usize>() > 0);
}

#[test]
fn a_table_keeps_its_entries_as_it_grows_and_loses_them_when_cleared() {
    for threads in [1, 3] {
        let mut table = TranspositionTable::<u64>::new(12_000_000).unwrap();
        let keys = || (1..200).map(|number| Key(number, 7 * number));
        keys().for_each(|key| table.put(key, Bounds::exactly(key.0 as i32 % 9), 1));
        while table.room().is_some() {
            table.grow(threads);
        }
        assert!(keys().all(|key| table.get(key) == Bounds::exactly(key.0 as i32 % 9)));
        table.clear();
        assert!(keys().all(|key| table.get(key) == Bounds::UNKNOWN));
    }
}

#[test]
fn a_stopped_search_gives_true_bounds_and_leaves_the_table_sound() {
    let game = late_game(SIX_BY_SEVEN, 3, 32);
    let mut whole = solver(SIX_BY_SEVEN, 1, 8);
    let score = answer(&mut whole, &game, Goal::Score).unwrap();
    let mut solver = solver(SIX_BY_SEVEN, 2, 8);
    let budget = Budget::UNLIMITED.with_nodes(whole.nodes / 4);
    let bounds = solver.solve(&game, Goal::Score, budget, &mut |_, _| {});
    assert!(bounds.exact().is_none() && (bounds.lower..=bounds.upper).contains(&score));
    assert_eq!(answer(&mut solver, &game, Goal::Score), Some(score));
}

#[test]
fn a_sample_of_the_book_is_solved_afresh() {
    let book = Book::from_bytes(&Book::built_in().to_bytes()).unwrap();
    assert!(book.to_bytes().len() <= 3_000_000);
    let (entries, mut rng): (Vec<_>, _) = (book.entries().collect(), SeededRng::new(1));
    let (mut solver, mut checked) = (solver(SIX_BY_SEVEN, 1, 32), 0);
    while checked < 8 {
        let entry = rng.pick(&entries).unwrap();
        let (position, Bounds { lower, upper }) = (entry.position(), entry.bounds());
        // The hardest entries would take too long here.
        let mut reaches = |target| {
            solver
                .prove_position(
                    &position,
                    target,
                    Budget::UNLIMITED.with_nodes(100_000),
                    &mut |_| {},
                )
                .map(|value| value >= target)
        };
        if position.my_threats & solver_playable(&position) == 0
            && let (Some(low), Some(high)) = (reaches(lower), reaches(upper + 1))
        {
            assert!(low && !high, "{entry:?}");
            checked += 1;
        }
    }
}

fn solver_playable(position: &Position) -> u128 {
    shape::STANDARD.cast().playable(position.filled())
}

/// Pascal Pons's solver gives these scores for the seven first moves.
#[test]
fn the_book_knows_the_published_scores_of_the_first_move() {
    let solver = Solver::new(SIX_BY_SEVEN, Resources::default()).unwrap();
    let scores = ["1", "2", "3", "4", "5", "6", "7"]
        .map(|moves| solver.known(&game(SIX_BY_SEVEN, moves)).negated().exact());
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2].map(Some));
}

#[test]
fn a_book_merges_mirror_images_and_refuses_damage() {
    let mut book = Book::default();
    let entry =
        |moves, lower, upper| Entry::pinned(&game(SIX_BY_SEVEN, moves), Bounds { lower, upper });
    book.add([entry("12", -3, 5), entry("76", 1, 9), entry("44", 1, 1)]);
    let bytes = book.to_bytes();
    let solver = Solver {
        book: Book::from_bytes(&bytes).unwrap(),
        ..solver(SIX_BY_SEVEN, 1, 1)
    };
    assert_eq!(
        solver.known(&game(SIX_BY_SEVEN, "12")),
        Bounds { lower: 1, upper: 5 }
    );
    assert_eq!(solver.book.entries().len(), 2);
    let repeated = [&bytes, &bytes[bytes.len() - 8..]].concat();
    for damaged in [&bytes[1..], &bytes[..bytes.len() - 1], &repeated, b""] {
        assert!(Book::from_bytes(damaged).is_err());
    }
}
