//! Games of the engine against itself, turned into scored positions.

use super::super::search::{DISK, RootScore, Rules, Searcher, Stage};
use super::super::standard::Standard;
use super::super::standard::board::Board;
use super::super::standard::kernel::Kernel;
use crate::seed::SeededRng;

/// How often a move after the opening is random. A search meets many bad positions too.
const EXPLORATION: f64 = 0.03;

// A side that is far ahead plays at random more often. That keeps the games close, and close
// positions are the ones whose scores decide a game.
const FAR_AHEAD: i32 = 10 * DISK;
const EXPLORATION_FAR_AHEAD: f64 = 0.2;

/// The share of a label that comes from later in the game rather than from its own search.
const LAMBDA: f32 = 0.7;

/// Positions with fewer empty squares are solved, never evaluated.
const FEWEST_EMPTIES: usize = 4;

/// A position whose mover has a legal square, and the score that the network should give it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed(2))]
pub struct Sample {
    /// The position.
    pub board: Board,
    /// In score units.
    pub score: i16,
}

/// How hard the players think.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Plies searched in the midgame.
    pub depth: usize,
    /// Empty squares from which play is exact.
    pub exact: usize,
}

/// Plays one game and appends its positions to `samples`.
///
/// Endings get their exact scores. Earlier labels blend each search's score with the label of the
/// position that its move led to (TD(λ)), so the exact scores flow back towards the opening.
pub fn play<K: Kernel>(
    rules: Standard<K>,
    searcher: &mut Searcher<Standard<K>>,
    effort: Effort,
    rng: &mut SeededRng,
    samples: &mut Vec<Sample>,
) {
    // After fewer random moves, many games would be the same.
    let opening = 6 + rng.below(8);
    let (mut board, mut sign, mut guess) = (Board::START, 1, 0);
    // Each position with its mover's sign, its score for black, and whether the best move followed.
    let mut steps = Vec::new();
    while rules.empties(&board) >= FEWEST_EMPTIES {
        if rules.moves(&board).next().is_none() {
            (board, sign) = (board.passed(), -sign);
        }
        let Some(any) = rng.pick(&rules.moves(&board).collect::<Vec<_>>()) else {
            steps.push((None, sign, sign * DISK * board.final_score(), false));
            break;
        };
        let empties = rules.empties(&board);
        let in_opening = 60 - empties < opening;
        let mut square = any;
        // The first few positions come up in every game, and need only a few labels.
        if !in_opening || rng.below(30) <= 60 - empties {
            let mut root_score = RootScore {
                score: sign * guess,
                best: None,
            };
            let exact = empties <= effort.exact;
            if exact {
                searcher.run(&board, Stage::Exact, &mut root_score);
            } else {
                for depth in (2 - effort.depth % 2..=effort.depth).step_by(2) {
                    searcher.run(&board, Stage::Midgame(depth), &mut root_score);
                }
            }
            let exploration = if root_score.score > FAR_AHEAD {
                EXPLORATION_FAR_AHEAD
            } else {
                EXPLORATION
            };
            if !in_opening && rng.fraction() >= exploration {
                square = root_score.best.unwrap_or(any);
            }
            guess = sign * root_score.score;
            steps.push((
                Some(board),
                sign,
                guess,
                !exact && !in_opening && root_score.best == Some(square),
            ));
        }
        (board, sign) = (rules.play(&board, square), -sign);
    }
    let mut later = 0.0;
    for (board, sign, score, followed) in steps.into_iter().rev() {
        let share = if followed { LAMBDA } else { 0.0 };
        later = share * later + (1.0 - share) * score as f32;
        samples.extend(board.map(|board| Sample {
            board,
            score: (sign as f32 * later).round() as i16,
        }));
    }
}
