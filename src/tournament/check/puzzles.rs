//! Positions in which a search of some depth must find the right move, whatever its evaluation.
//!
//! At an odd depth the right move wins in that many plies, and no other wins at all. At an even depth
//! every other move loses in that many, and the right one never does. A shallower search sees no
//! difference, and the usual evaluations mostly prefer a wrong move. Few columns are open, so that even
//! plain minimax answers at once.

use std::ops::RangeInclusive;

use crate::{
    connect4::{Column, Connect4},
    game::{Game, Record},
    seed::SeededRng,
};

/// The depths for which there are puzzles.
pub const DEPTHS: RangeInclusive<u32> = 2..=7;
const ORDINARY_POSITIONS: usize = 32;

/// A position, and what a search must play there.
pub struct Puzzle {
    /// The plies that show it.
    pub depth: u32,
    /// The game so far.
    pub record: Record<Connect4>,
    /// The best moves, from left to right.
    pub answers: Vec<Column>,
}

/// The empty standard board.
pub fn start() -> Record<Connect4> {
    let start = Connect4::start(Connect4::DEFAULT_SIZE);
    Record::new(start.expect("the standard size is allowed"))
}

fn all() -> impl Iterator<Item = Puzzle> {
    include_str!("puzzles.txt").lines().filter_map(|line| {
        let mut words = line.split(' ');
        let (depth, mut record) = (words.next()?.parse().ok()?, start());
        record.extend_from_text(words.next()?).ok()?;
        let answers = words.next()?.bytes();
        Some(Puzzle {
            depth,
            record,
            answers: answers
                .map(|digit| Column::new((digit - b'1').into()))
                .collect(),
        })
    })
}

/// Those with one right move.
pub fn forced() -> Vec<Puzzle> {
    all().filter(|puzzle| puzzle.answers.len() == 1).collect()
}

/// Those in which several moves win in three plies, which shows how an entry breaks ties.
pub fn tied() -> Vec<Puzzle> {
    all().filter(|puzzle| puzzle.answers.len() > 1).collect()
}

/// Positions early in a game, where only an evaluation decides, or a coin must be blocked.
pub fn ordinary() -> Vec<Record<Connect4>> {
    let mut rng = SeededRng::new(2);
    let game = |index: usize| {
        let mut record = start();
        while record.moves().len() < 5 + index % 8 {
            record
                .play(rng.pick(&record.position().legal_moves())?)
                .ok()?;
        }
        let (position, moves) = (record.position(), record.position().legal_moves());
        let can_win = moves
            .iter()
            .any(|&mv| position.after(mv).outcome().is_some());
        (moves.len() == position.size().cols && !can_win).then_some(record)
    };
    (0..).filter_map(game).take(ORDINARY_POSITIONS).collect()
}

/// The column that `column` is in a mirror.
pub fn opposite(column: Column) -> Column {
    Column::new(Connect4::DEFAULT_SIZE.cols - 1 - column.index())
}

/// The game as a mirror shows it.
pub fn mirrored(record: &Record<Connect4>) -> Record<Connect4> {
    let mut mirrored = start();
    for &column in record.moves() {
        let _ = mirrored.play(opposite(column));
    }
    mirrored
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Side, stop::Stop, tournament::plan::can_force_win};

    #[test]
    fn every_puzzle_needs_its_depth_and_no_deeper_search_disagrees() {
        assert_eq!((forced().len(), tied().len()), (6 * 16, 12));
        for puzzle in all() {
            let (position, text) = (puzzle.record.position(), puzzle.record.text());
            let is_attack = puzzle.depth % 2 == 1;
            let winner: Side = if is_attack {
                position.to_move()
            } else {
                !position.to_move()
            };
            let moves = position.legal_moves();
            let best_within = |plies: u32| {
                let is_best = |mv: &Column| {
                    can_force_win(&position.after(*mv), winner, plies - 1, &Stop::new())
                        == is_attack
                };
                let mut best: Vec<_> = moves.iter().copied().filter(is_best).collect();
                best.sort_by_key(|column| column.index());
                best
            };
            assert_eq!(best_within(puzzle.depth), puzzle.answers, "{text}");
            assert_ne!(best_within(puzzle.depth - 1).len(), 1, "{text}");
            if puzzle.answers.len() == 1 {
                let to_the_end = position.empty_cells() as u32;
                assert_eq!(best_within(to_the_end), puzzle.answers, "{text}");
            }
        }
    }
}
