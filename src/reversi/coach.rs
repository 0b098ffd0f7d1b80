//! What there is to say about a disk: corners, mobility, the frontier and the last move in a region.

use super::{Board, Color, DIRECTIONS, Move, Reversi, Square};
use crate::{
    game::{Coach, Game, Question, Remark, review::Verdict},
    text::count,
};

/// A side with at most this many moves is short of them.
const FEW_MOVES: usize = 2;
/// The loss, in disks, that leaves a move 1/e of its worth.
const COSTLY_DISKS: f32 = 8.0;

/// Something true of a move.
#[derive(Clone, Debug, PartialEq)]
enum Fact {
    /// The opponent can take this corner, which was closed to them, and is after the better move.
    GivesCorner(Square),
    /// The mover could have taken this corner, which was better.
    MissesCorner(Square),
    /// The disk lies in a corner.
    TakesCorner(Square),
    /// The opponent has only these few squares, or none.
    Squeezes(Vec<Square>),
    /// After this reply the mover has only these few squares, or none.
    RunsShort(Square, Vec<Square>),
    /// The disk lies diagonally next to this empty corner.
    BesideCorner(Square),
    /// The opponent can take this square, which is the last of its region.
    GivesLastMove(Square),
    /// The opponent has so many moves, and the better move would have left so many.
    GivesMobility(usize, usize),
    /// The mover has so many disks next to empty squares, and the better move would have left so many.
    OpensFrontier(usize, usize),
}

impl Coach for Reversi {
    const MARGIN_UNIT: Option<&'static str> = Some("disk");

    fn cost(verdict: &Verdict<Move>) -> f32 {
        let cost = 1.0 - (-verdict.loss() / COSTLY_DISKS).exp();
        if verdict.threw_away().is_some() {
            cost.max(0.8)
        } else {
            cost
        }
    }

    fn remarks(&self, question: Question<Move>) -> Vec<Remark<Move>> {
        let facts = facts(self, question).into_iter();
        facts.map(|fact| remark(fact, self, question)).collect()
    }
}

fn facts(before: &Reversi, question: Question<Move>) -> Vec<Fact> {
    let (mover, after) = (before.mover(), before.after(question.played));
    let (Move::Place(disk), None) = (question.played, after.outcome()) else {
        return Vec::new();
    };
    let (board, replies) = (after.board(), squares_of(&after));
    let last = board.size() - 1;
    let corners =
        [(0, 0), (0, last), (last, 0), (last, last)].map(|(row, col)| Square::new(row, col));
    let mut facts = Vec::new();
    let Some(better) = question.better else {
        facts.extend(corners.contains(&disk).then_some(Fact::TakesCorner(disk)));
        // Near the end everybody has few moves.
        let is_squeeze = replies.len() <= FEW_MOVES && after.empty_cells() > 4 * replies.len();
        facts.extend(is_squeeze.then_some(Fact::Squeezes(replies)));
        return facts;
    };
    let instead = before.after(better);
    let is_given = |corner: &&Square| {
        let was_open = |position: &Reversi| position.board().is_legal(**corner, !mover);
        replies.contains(corner) && !was_open(before) && !was_open(&instead)
    };
    facts.extend(
        corners
            .iter()
            .find(is_given)
            .copied()
            .map(Fact::GivesCorner),
    );
    let missed = corners
        .into_iter()
        .find(|&corner| better == Move::Place(corner));
    facts.extend(
        missed
            .filter(|_| !corners.contains(&disk))
            .map(Fact::MissesCorner),
    );
    if let Some(Move::Place(reply)) = question.reply.filter(|&reply| after.check(reply).is_ok()) {
        let next = after.after(Move::Place(reply));
        let left = squares_of(&next);
        if left.len() <= FEW_MOVES
            && next.empty_cells() > 4 * left.len()
            && next.outcome().is_none()
        {
            facts.push(Fact::RunsShort(reply, left));
        }
    }
    let is_beside = |corner: &Square| {
        let steps = (
            corner.row().abs_diff(disk.row()),
            corner.col().abs_diff(disk.col()),
        );
        steps == (1, 1) && board.at(*corner).is_none() && !replies.contains(corner)
    };
    facts.extend(corners.into_iter().find(is_beside).map(Fact::BesideCorner));
    let is_last = |square: &Square| {
        replies.contains(square) && empty_neighbours(board, *square).next().is_none()
    };
    facts.extend(
        empty_neighbours(board, disk)
            .find(is_last)
            .map(Fact::GivesLastMove),
    );
    let fewer = squares_of(&instead).len();
    if replies.len() >= fewer + 2 {
        facts.push(Fact::GivesMobility(replies.len(), fewer));
    }
    let (exposed, fewer) = (frontier(board, mover), frontier(instead.board(), mover));
    if exposed >= fewer + 2 {
        facts.push(Fact::OpensFrontier(exposed, fewer));
    }
    facts
}

fn squares_of(position: &Reversi) -> Vec<Square> {
    position.board().legal_squares(position.mover()).collect()
}

fn empty_neighbours(board: &Board, square: Square) -> impl Iterator<Item = Square> {
    let neighbour = move |(down, right)| {
        let (row, col) = (square.row() + 1, square.col() + 1);
        board.square_at(
            row.wrapping_add_signed(down),
            col.wrapping_add_signed(right),
        )
    };
    let neighbours = DIRECTIONS.into_iter().filter_map(neighbour);
    neighbours.filter(|&square| board.at(square).is_none())
}

/// The number of `color`'s disks that touch an empty square.
fn frontier(board: &Board, color: Color) -> usize {
    let disks = board
        .squares()
        .filter(|&square| board.at(square) == Some(color));
    disks
        .filter(|&square| empty_neighbours(board, square).next().is_some())
        .count()
}

fn remark(fact: Fact, before: &Reversi, question: Question<Move>) -> Remark<Move> {
    let mover = before.to_move();
    let [us, them] = [mover, !mover].map(|side| Reversi::COLOR_NAMES[side.index()]);
    let better = question.better.map(Reversi::move_name).unwrap_or_default();
    let showing = |words, lit: &[Square], reply: Option<Square>| Remark {
        lit: lit
            .iter()
            .map(|square| (square.row(), square.col()))
            .collect(),
        line: reply.into_iter().map(Move::Place).collect(),
        ..Remark::new(words)
    };
    // A reply is shown with the disks that it would reverse.
    let their_move = |words, reply: Square| {
        let mut lit = before
            .after(question.played)
            .board()
            .reversed_by(reply, !before.mover());
        lit.push(reply);
        showing(words, &lit, Some(reply))
    };
    let telling = |remark| Remark {
        tells_answer: true,
        ..remark
    };
    let left_with = |side: &str, squares: &[Square]| match squares {
        [] => format!("{side} must pass"),
        _ => {
            let names: Vec<_> = squares.iter().map(Square::to_string).collect();
            format!("{side} has only {}", names.join(" and "))
        }
    };
    match fact {
        Fact::GivesCorner(corner) => {
            their_move(format!("This gives {them} the corner {corner}."), corner)
        }
        Fact::MissesCorner(corner) => telling(showing(
            format!("{us} could have taken the corner {corner}."),
            &[corner],
            None,
        )),
        Fact::TakesCorner(corner) => Remark::new(format!(
            "{us} takes the corner {corner}, which can never be reversed."
        )),
        Fact::Squeezes(squares) => Remark::new(format!("Now {}.", left_with(them, &squares))),
        Fact::RunsShort(reply, squares) => {
            let words = format!("After {them}'s {reply}, {}.", left_with(us, &squares));
            Remark {
                line: vec![Move::Place(reply)],
                ..Remark::new(words)
            }
        }
        Fact::BesideCorner(corner) => Remark::new(format!(
            "This is the X-square of {corner}, and that corner is still empty."
        )),
        Fact::GivesLastMove(square) => their_move(
            format!("{them} can take {square}, the last move in that region."),
            square,
        ),
        Fact::GivesMobility(moves, fewer) => telling(Remark::new(format!(
            "This leaves {them} {}, and {better} only {fewer}.",
            count(moves, "move")
        ))),
        Fact::OpensFrontier(disks, fewer) => telling(Remark::new(format!(
            "{us} now has {} next to empty squares; after {better}, only {fewer}.",
            count(disks, "disk")
        ))),
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, mem::discriminant};

    use super::*;
    use crate::{
        game::{Record, testing::random_game},
        reversi::records::usual_start,
        seed::SeededRng,
        size::Size,
    };

    fn placements(position: &Reversi) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| mv != Move::Pass);
        moves
    }

    fn is_true(fact: &Fact, before: &Reversi, question: Question<Move>) -> bool {
        let (played, after) = (question.played, before.after(question.played));
        let instead = before.after(question.better.unwrap_or(played));
        let (board, last) = (after.board(), after.board().size() - 1);
        let is_corner =
            |square: Square| square.row().is_multiple_of(last) && square.col().is_multiple_of(last);
        let allows = |position: &Reversi, square| position.check(Move::Place(square)).is_ok();
        let are_all = |position: &Reversi, squares: &[Square]| {
            position.outcome().is_none()
                && squares
                    .iter()
                    .copied()
                    .map(Move::Place)
                    .eq(placements(position))
        };
        let touches =
            |a: Square, b: Square| a.row().abs_diff(b.row()).max(a.col().abs_diff(b.col())) == 1;
        let touches_empty = |board: &Board, square| {
            board
                .squares()
                .any(|other| touches(square, other) && board.at(other).is_none())
        };
        let exposed = |board: &Board| {
            let own = board
                .squares()
                .filter(|&square| board.at(square) == Some(before.mover()));
            own.filter(|&square| touches_empty(board, square)).count()
        };
        let Move::Place(disk) = played else {
            return false;
        };
        match *fact {
            Fact::GivesCorner(corner) => {
                is_corner(corner) && allows(&after, corner) && !allows(&instead, corner)
            }
            Fact::MissesCorner(corner) => {
                is_corner(corner) && allows(before, corner) && !is_corner(disk)
            }
            Fact::TakesCorner(corner) => is_corner(corner) && corner == disk,
            Fact::Squeezes(ref squares) => are_all(&after, squares),
            Fact::RunsShort(reply, ref squares) => {
                allows(&after, reply) && are_all(&after.after(Move::Place(reply)), squares)
            }
            Fact::BesideCorner(corner) => {
                let is_inner = ![disk.row(), disk.col()]
                    .iter()
                    .any(|index| index.is_multiple_of(last));
                is_corner(corner) && board.at(corner).is_none() && touches(corner, disk) && is_inner
            }
            Fact::GivesLastMove(square) => {
                allows(&after, square) && touches(square, disk) && !touches_empty(board, square)
            }
            Fact::GivesMobility(moves, fewer) => {
                (placements(&after).len(), placements(&instead).len()) == (moves, fewer)
            }
            Fact::OpensFrontier(disks, fewer) => {
                (exposed(board), exposed(instead.board())) == (disks, fewer)
            }
        }
    }

    #[test]
    fn every_fact_holds_in_a_plain_replay() {
        let (mut kinds, mut rng) = (HashSet::new(), SeededRng::new(1));
        for seed in 0..24 {
            let record =
                random_game::<Reversi>(Size::square([8, 6, 4][seed as usize % 3]), seed, 99);
            for (before, &played) in record.positions().iter().zip(record.moves()) {
                let reply = rng.pick(&before.after(played).legal_moves());
                let other = rng.pick(&before.legal_moves()).filter(|&mv| mv != played);
                for better in [None, other] {
                    let question = Question {
                        played,
                        better,
                        reply,
                    };
                    for fact in facts(before, question) {
                        assert!(
                            is_true(&fact, before, question),
                            "{fact:?}: {question:?} in\n{}",
                            before.board()
                        );
                        kinds.insert(discriminant(&fact));
                    }
                }
            }
        }
        assert_eq!(kinds.len(), 9);
    }

    #[test]
    fn a_corner_given_away_is_shown_with_the_disks_that_it_reverses() {
        let record = Record::parse(usual_start(), "f5f6e6f4").unwrap();
        let mv = |name| Reversi::parse_move(name, Reversi::DEFAULT_SIZE).unwrap();
        let question = Question {
            played: mv("g7"),
            better: Some(mv("e3")),
            reply: None,
        };
        let remark = &record.position().remarks(question)[0];
        assert_eq!(remark.words, "This gives White the corner h8.");
        assert!(remark.lit.contains(&(7, 7)) && remark.lit.contains(&(6, 6)));
        assert_eq!(remark.line, [mv("h8")]);
    }
}
