//! What training needs to know of each game: what makes a puzzle, and how strong the levels are.

use std::ops::RangeInclusive;

use super::oracle::{Connect4Oracle, Oracle};
use crate::{
    catalog::Listed,
    connect4::{Column, Connect4},
    game::{Game, MAX_LEVEL, Resources},
    reversi::{Move, Reversi, engine::Solver},
};

/// A game with puzzles and rated levels. Every score here is exact, and is the solver's.
pub trait Trainable: Listed {
    /// The rating of level 1, from which the others are measured.
    const FIRST_LEVEL_RATING: f64;
    /// What each level from 2 up scores against the one below, in percent (docs/performance.md).
    const LEVEL_SCORES: [f64; MAX_LEVEL as usize - 1];

    /// The numbers of empty cells at which puzzles of `level` are looked for.
    fn puzzle_empties(level: u8) -> RangeInclusive<usize>;

    /// Whether a position with this best score may be a puzzle of `level`. It spares scoring every move.
    fn may_be_puzzle(&self, best: i32, level: u8) -> bool;

    /// The position's level as a puzzle, if it is one. `scores` has three moves or more, best first.
    fn puzzle_level(&self, scores: &[(Self::Move, i32)]) -> Option<u8>;

    /// Whether a move with `score` does what a puzzle asks, when the best move has `best`.
    fn is_as_good(score: i32, best: i32) -> bool;

    /// How many right moves solve a puzzle of `level`, unless the game ends first.
    fn moves_to_solve(best: i32, level: u8) -> usize;

    /// What a puzzle with the `best` score asks, to follow "Black to play and".
    fn goal(&self, best: i32) -> String;

    /// Its solver.
    fn oracle(resources: Resources) -> Box<dyn Oracle<Self>>;
}

/// The disks by which the right move must beat every other.
const REVERSI_MARGIN: i32 = 4;

impl Trainable for Reversi {
    const FIRST_LEVEL_RATING: f64 = 100.0;
    const LEVEL_SCORES: [f64; 9] = [89.0, 92.0, 89.0, 87.0, 84.0, 88.0, 84.0, 83.0, 81.0];

    fn puzzle_empties(level: u8) -> RangeInclusive<usize> {
        [3..=4, 5..=6, 7..=8, 10..=11, 13..=14][usize::from(level) - 1].clone()
    }

    fn may_be_puzzle(&self, best: i32, _: u8) -> bool {
        (0..=20).contains(&best)
    }

    /// The one move must change the result, and not be the one that reverses most.
    fn puzzle_level(&self, scores: &[(Move, i32)]) -> Option<u8> {
        let [best, second] = [scores[0].1, scores[1].1];
        let matters = second.signum() < best.signum() && best - second >= REVERSI_MARGIN;
        let is_obvious = self.greedy()?.mv == scores[0].0;
        (1..=5)
            .find(|&level| Self::puzzle_empties(level).contains(&self.empty_cells()))
            .filter(|_| matters && !is_obvious)
    }

    fn is_as_good(score: i32, best: i32) -> bool {
        score >= best
    }

    fn moves_to_solve(_: i32, _: u8) -> usize {
        usize::MAX
    }

    fn goal(&self, best: i32) -> String {
        match best {
            0 => "draw".into(),
            1.. => format!("win by {best}"),
            _ => format!("lose by only {}", -best),
        }
    }

    fn oracle(resources: Resources) -> Box<dyn Oracle<Self>> {
        Box::new(Solver::new(resources))
    }
}

/// The level of a Connect Four puzzle in which one must see so many of the winner's coins ahead.
fn level_of_depth(coins: usize) -> Option<u8> {
    match coins {
        // Taking or blocking a four is no puzzle.
        ..=1 => None,
        2 => Some(1),
        3 => Some(2),
        4 => Some(3),
        5 | 6 => Some(4),
        _ => Some(5),
    }
}

impl Trainable for Connect4 {
    const FIRST_LEVEL_RATING: f64 = 600.0;
    const LEVEL_SCORES: [f64; 9] = [65.0, 73.0, 78.0, 72.0, 70.0, 76.0, 64.0, 70.0, 88.0];

    fn puzzle_empties(_: u8) -> RangeInclusive<usize> {
        12..=23
    }

    fn may_be_puzzle(&self, best: i32, level: u8) -> bool {
        best == 0 || (best > 0 && level_of_depth(self.moves_to_win(best)) == Some(level))
    }

    /// One must see to the winning coin or, for a draw, to the slowest loss among the other moves.
    fn puzzle_level(&self, scores: &[(Column, i32)]) -> Option<u8> {
        let [best, second] = [scores[0].1, scores[1].1];
        let loses_at_once = second < 0 && self.moves_to_win(second) == 1;
        if second.signum() == best.signum() || loses_at_once {
            return None;
        }
        level_of_depth(self.moves_to_win(if best > 0 { best } else { second }))
    }

    /// A slower win is a win too.
    fn is_as_good(score: i32, best: i32) -> bool {
        score.signum() >= best.signum()
    }

    fn moves_to_solve(best: i32, level: u8) -> usize {
        if best > 0 { usize::MAX } else { level.into() }
    }

    fn goal(&self, best: i32) -> String {
        match best {
            0 => "save the draw".into(),
            1.. => format!("win in {}", self.moves_to_win(best)),
            _ => "hold out".into(),
        }
    }

    fn oracle(resources: Resources) -> Box<dyn Oracle<Self>> {
        Box::new(Connect4Oracle::new(resources))
    }
}
