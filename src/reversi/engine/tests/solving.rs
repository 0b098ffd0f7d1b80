//! Exact scores.

use super::super::{Goal, Progress, Solution, Solver};
use super::{plain_score, random_position, resources};
use crate::game::Game;
use crate::reversi::{Board, Color, Reversi};
use crate::search::{Budget, cpu::AnyCpu};
use crate::seed::SeededRng;
use crate::size::Size;
use crate::stop::Stop;

fn solve(solver: Solver, position: &Reversi, goal: Goal) -> Solution {
    solver
        .solve(position, goal, Budget::UNLIMITED, &|_| {})
        .unwrap()
        .unwrap()
}

fn assert_solves(solver: Solver, position: &Reversi) {
    let expected = plain_score(position);
    for (goal, view) in [
        (Goal::Score, (|score| score) as fn(i32) -> i32),
        (Goal::Outcome, i32::signum),
    ] {
        let solution = solve(solver, position, goal);
        assert_eq!(solution.score, view(expected), "{position:?}");
        match solution.line.first() {
            Some(&mv) => assert_eq!(view(-plain_score(&position.after(mv))), view(expected)),
            None => assert!(position.outcome().is_some()),
        }
        solution
            .line
            .iter()
            .fold(position.clone(), |position, &mv| {
                position.check(mv).unwrap();
                position.after(mv)
            });
    }
}

/// Any disks at all, so that passes, early endings and odd sizes come up.
fn noisy_position(size: usize, seed: u64, empties: usize) -> Reversi {
    let mut rng = SeededRng::new(seed);
    let share = rng.fraction();
    let cell = |i| {
        if i < empties {
            -1
        } else {
            i8::from(rng.fraction() < share)
        }
    };
    let mut cells: Vec<i8> = (0..size * size).map(cell).collect();
    rng.shuffle(&mut cells);
    Reversi::new(
        Board::from_matrix(&cells.chunks(size).collect::<Vec<_>>()).unwrap(),
        Color::Black,
    )
}

#[test]
fn every_kernel_solves_as_plain_search_does() {
    for kernel in AnyCpu::available() {
        let solver = Solver {
            kernel,
            resources: resources(1),
        };
        for seed in 0..66 {
            assert_solves(solver, &random_position(8, seed, seed as usize % 11));
            assert_solves(solver, &noisy_position(8, seed, seed as usize % 9));
        }
    }
}

#[test]
fn other_sizes_are_solved_as_plain_search_does() {
    let solver = Solver::new(resources(1));
    for size in [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 17, 18, 25, 26] {
        for seed in 0..8 {
            assert_solves(solver, &noisy_position(size, seed, seed as usize + 1));
        }
    }
    for seed in 0..10 {
        assert_solves(solver, &random_position(6, seed, 10));
    }
}

#[test]
fn four_by_four_is_a_loss_by_ten() {
    let start = Reversi::start(Size::square(4)).unwrap();
    assert_eq!(
        solve(Solver::new(resources(1)), &start, Goal::Score).score,
        -10
    );
}

/// By induction from the sizes that plain search reaches, this checks the upper search too.
#[test]
fn a_score_is_the_best_of_its_moves_scores() {
    let solver = Solver::new(resources(1));
    for (size, empties) in [
        (8, 11),
        (8, 12),
        (8, 13),
        (8, 14),
        (8, 16),
        (6, 13),
        (10, 11),
    ] {
        for seed in 0..4 {
            let position = random_position(size, seed, empties);
            let score = |mv| -solve(solver, &position.after(mv), Goal::Score).score;
            let best = position.legal_moves().into_iter().map(score).max();
            assert_eq!(
                solve(solver, &position, Goal::Score).score,
                best.unwrap_or(position.final_score())
            );
        }
    }
}

#[test]
fn threads_and_a_crowded_table_change_no_score() {
    for (size, empties, seed) in [(8, 17, 1), (8, 18, 2), (8, 17, 3), (6, 16, 4)] {
        let position = random_position(size, seed, empties);
        let alone = Solver::new(resources(1));
        let expected = solve(alone, &position, Goal::Score).score;
        let crowded = Solver::new(crate::game::Resources {
            threads: 3,
            memory_mb: 0,
            book: false,
        });
        for solver in [Solver::new(resources(2)), crowded] {
            let solution = solve(solver, &position, Goal::Score);
            assert_eq!(solution.score, expected);
            assert_eq!(
                solve(alone, &position.after(solution.line[0]), Goal::Score).score,
                -expected
            );
        }
    }
}

#[test]
fn a_solve_can_be_given_up_and_an_opening_is_refused() {
    let solver = Solver::new(resources(2));
    let hard = random_position(8, 1, 36);
    let stop = Stop::new();
    let stop_later = |progress: Progress| {
        if progress.nodes > 20_000 {
            stop.request();
        }
    };
    for budget in [Budget::until(&stop), Budget::UNLIMITED.with_nodes(20_000)] {
        assert!(
            solver
                .solve(&hard, Goal::Score, budget, &stop_later)
                .unwrap()
                .is_none()
        );
    }
    assert!(
        solver
            .solve(
                &random_position(8, 1, 41),
                Goal::Score,
                Budget::UNLIMITED,
                &|_| {}
            )
            .is_err()
    );
}
