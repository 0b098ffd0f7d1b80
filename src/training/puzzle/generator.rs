//! Finding puzzles in seeded games between two careless players.
//!
//! Only the rules, textbook minimax and exact scores decide what is found. A seed therefore
//! gives the same puzzle on every machine, however the engines improve.

use super::{Puzzle, Task};
use crate::{
    game::{Game, Outcome, Record, minimax::Minimax},
    seed::SeededRng,
    stop::Stop,
    training::{Oracle, Trainable},
};

/// The chance that a player takes the best-looking of the moves that it has not passed over.
const CARE: f64 = 0.5;
/// How many endings are tried for each opening, and how many plies before the first puzzle they part.
const BRANCHES: usize = 6;
const BRANCH_PLIES: usize = 7;

/// The seed of today's puzzle. The day is UTC's, so that it is the same puzzle everywhere.
pub fn daily_seed(now: jiff::Timestamp) -> u64 {
    now.as_second().div_euclid(24 * 60 * 60).unsigned_abs()
}

/// The puzzle of a `seed` at `level`, on the standard board. Nothing only if `stop` comes first.
pub fn generate<G: Trainable>(
    seed: u64,
    level: u8,
    oracle: &mut dyn Oracle<G>,
    stop: &Stop,
) -> Option<Puzzle<G>> {
    let mut rng = SeededRng::stream(seed, level.into());
    let empties = G::puzzle_empties(level);
    let start = Record::new(G::start(G::DEFAULT_SIZE).ok()?);
    while !stop.is_requested() {
        let stem = play_carelessly(start.clone(), empties.end() + BRANCH_PLIES, &mut rng);
        // Playing the opening costs more than solving the ending, so each is given several.
        for _ in 0..BRANCHES {
            let record = play_carelessly(stem.clone(), *empties.start(), &mut rng);
            // Later positions are solved sooner, and leave the table ready for the earlier ones.
            for (place, position) in record.positions().iter().enumerate().rev() {
                if empties.contains(&position.empty_cells())
                    && let Some((solution, score)) = only_move(position, level, oracle, stop)
                {
                    let moves = G::moves_to_solve(score, level);
                    return Some(Puzzle {
                        record: record.prefix(place),
                        solution,
                        task: Task::Keep { score, moves },
                    });
                }
            }
        }
    }
    None
}

/// The one right move and its score, if `position` is a puzzle of `level`.
fn only_move<G: Trainable>(
    position: &G,
    level: u8,
    oracle: &mut dyn Oracle<G>,
    stop: &Stop,
) -> Option<(G::Move, i32)> {
    let moves = position.legal_moves();
    if moves.len() < 3 {
        return None;
    }
    let best = oracle.score(position, stop)?;
    if !position.may_be_puzzle(best, level) {
        return None;
    }
    // Past the first level, a look of as many plies as the level must not stumble on the answer.
    let glance = Minimax {
        ply: level.into(),
        alpha_beta: true,
    };
    if level > 1 {
        let guess = glance.choose(position, stop)?.mv;
        if -oracle.score(&position.after(guess), stop)? == best {
            return None;
        }
    }
    let scored = |mv| Some((mv, -oracle.score(&position.after(mv), stop)?));
    let mut scores: Vec<_> = moves.into_iter().map(scored).collect::<Option<_>>()?;
    scores.sort_by_key(|&(_, score)| -score);
    (position.puzzle_level(&scores) == Some(level)).then_some(scores[0])
}

/// Plays on until the game ends, or only so many cells are `empty`.
fn play_carelessly<G: Game>(mut record: Record<G>, empty: usize, rng: &mut SeededRng) -> Record<G> {
    while record.position().empty_cells() > empty
        && let Some(mv) = careless_move(record.position(), rng)
    {
        record.play(mv).expect("the move is one of the legal ones");
    }
    record
}

/// A move that looks good, though often not the best, and that does not lose at once if another need not.
fn careless_move<G: Game>(position: &G, rng: &mut SeededRng) -> Option<G::Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| position.after(mv).evaluate());
    let wins =
        |position: &G, mv| position.after(mv).outcome() == Some(Outcome::Win(position.to_move()));
    let best = *moves.first()?;
    if wins(position, best) {
        return Some(best);
    }
    let passed_over = (1..moves.len())
        .take_while(|_| rng.fraction() >= CARE)
        .count();
    moves.rotate_left(passed_over);
    let is_safe = |&mv: &G::Move| {
        let next = position.after(mv);
        !next
            .legal_moves()
            .into_iter()
            .any(|reply| wins(&next, reply))
    };
    Some(moves.into_iter().find(is_safe).unwrap_or(best))
}
