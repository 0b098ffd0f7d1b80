//! The engine held against the plain rules and a plain search.

mod book;
mod kernels;
mod playing;
mod solving;

use crate::game::{Game, Resources, testing::random_game};
use crate::reversi::Reversi;
use crate::size::Size;

fn resources(threads: usize) -> Resources {
    Resources {
        threads,
        ..Resources::one_thread(8)
    }
}

/// A position from a random game, with `empties` empty squares unless the game ended sooner.
fn random_position(size: usize, seed: u64, empties: usize) -> Reversi {
    let record = random_game::<Reversi>(Size::square(size), seed, usize::MAX);
    let mut position = Reversi::start(Size::square(size)).unwrap();
    for &mv in record.moves() {
        if position.empty_cells() > empties {
            position.play(mv);
        }
    }
    position
}

/// The exact score, by plain alpha-beta over the plain rules.
fn plain_score(position: &Reversi) -> i32 {
    fn within(position: &Reversi, mut alpha: i32, beta: i32) -> i32 {
        let moves = position.legal_moves();
        if moves.is_empty() {
            return position.final_score();
        }
        for mv in moves {
            alpha = alpha.max(-within(&position.after(mv), -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
    within(position, -1000, 1000)
}
