use super::*;
use crate::{
    connect4::Connect4,
    game::{Resources, Score, minimax::Minimax},
    reversi::Reversi,
};

fn oracle<G: Trainable>() -> Box<dyn Oracle<G>> {
    G::oracle(Resources::one_thread(4))
}

fn puzzle<G: Trainable>(seed: u64, level: u8) -> Puzzle<G> {
    generate(seed, level, oracle().as_mut(), &Stop::new()).unwrap()
}

/// The sign of the result for the side to move, by textbook minimax to the end of the game.
fn plain_result<G: Trainable>(position: &G) -> i32 {
    let minimax = Minimax {
        ply: 64,
        alpha_beta: true,
    };
    let choice = minimax.choose(position, &Stop::new());
    let score = choice.and_then(|choice| choice.score).map(Score::rounded);
    score.unwrap_or_else(|| position.evaluate()).signum()
}

fn assert_one_move_keeps_the_result<G: Trainable>(puzzle: &Puzzle<G>) {
    let position = puzzle.record.position();
    let best = plain_result(position);
    let mut keeping = position.legal_moves();
    keeping.retain(|&mv| -plain_result(&position.after(mv)) == best);
    assert!(best >= 0);
    assert_eq!(keeping, [puzzle.solution], "{}", puzzle.record.text());
}

#[test]
fn plain_minimax_finds_exactly_one_right_first_move() {
    for seed in 0..2 {
        assert_one_move_keeps_the_result(&puzzle::<Reversi>(seed, 1 + seed as u8 % 2));
    }
    let puzzles = (0..).map(|seed| puzzle::<Connect4>(seed, 1 + seed as u8 % 3));
    let small = puzzles.filter(|puzzle| puzzle.record.position().empty_cells() <= 16);
    small
        .take(2)
        .for_each(|puzzle| assert_one_move_keeps_the_result(&puzzle));
}

#[test]
fn a_seed_gives_the_same_puzzle_in_every_release() {
    insta::assert_snapshot!(format!(
        "{}\n{}",
        puzzle::<Reversi>(1, 2).record.text(),
        puzzle::<Connect4>(1, 2).record.text()
    ));
}

fn solve_with_best_moves<G: Trainable>(puzzle: &Puzzle<G>) {
    let (mut oracle, stop, mut position) =
        (oracle::<G>(), Stop::new(), puzzle.record.position().clone());
    for mv in position.legal_moves() {
        let judgement = puzzle.judge(&position, mv, 0, oracle.as_mut(), &stop);
        assert_eq!(
            matches!(judgement, Some(Judgement::Right { .. })),
            mv == puzzle.solution
        );
    }
    for made in 0.. {
        let (mv, _) = oracle.best(&position, &stop).unwrap();
        match puzzle.judge(&position, mv, made, oracle.as_mut(), &stop) {
            Some(Judgement::Right {
                is_solved: true, ..
            }) => return,
            Some(Judgement::Right { replies, .. }) => [mv]
                .into_iter()
                .chain(replies)
                .for_each(|mv| position.play(mv)),
            other => panic!("{other:?} for a best move in {}", puzzle.record.text()),
        }
    }
}

#[test]
fn only_the_solution_is_accepted_first_and_then_any_best_move() {
    for seed in 0..2 {
        solve_with_best_moves(&puzzle::<Reversi>(seed, 2));
        solve_with_best_moves(&puzzle::<Connect4>(seed, 2));
    }
}
