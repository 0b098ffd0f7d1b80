//! What there is to say about a coin: wins allowed and missed, double threats, and who must play under a threat.

use super::{Column, Connect4, lines::DIRECTIONS};
use crate::game::{Coach, Game, Outcome, Question, Remark, Side, review::Verdict};

/// A column and a level, both from 0 at the lower left.
type Cell = (usize, usize);

/// Something true of a move. Each cell is one in which a side's coin would make four.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fact {
    /// The mover made four.
    Wins(Cell),
    /// The mover could have won at once.
    MissesWin(Cell),
    /// The opponent wins at once, right on top of the coin.
    PlaysUnder(Cell),
    /// The opponent wins at once, where another move would have stopped that.
    LetsWin(Cell),
    /// The opponent wins at once, as after any other move.
    CannotStop(Cell),
    /// The mover wins next turn in one of two cells, whatever the opponent does.
    DoubleThreat([Cell; 2]),
    /// The opponent has a move that makes a double threat.
    AllowsDoubleThreat(Column, [Cell; 2]),
    /// The coin lies under the mover's own cell, which the opponent can now take.
    SpoilsThreat(Cell),
    /// The opponent would have won where the coin is.
    Blocks(Cell),
    /// The mover wins next turn unless the opponent takes the cell.
    Threatens(Cell),
    /// `owner` has the lowest cell of a column that wins, and it cannot be played yet. If play keeps out of
    /// that column for as long as it can, the coin under the cell is `forced`'s.
    LastMove {
        cell: Cell,
        owner: Side,
        forced: Side,
    },
}

impl Coach for Connect4 {
    const MARGIN_UNIT: Option<&'static str> = None;

    fn spoken(column: Column) -> String {
        format!("column {}", column.number())
    }

    fn cost(verdict: &Verdict<Column>) -> f32 {
        let (best, score) = (verdict.best_score, verdict.score);
        let results_lost = best.rounded().signum() - score.rounded().signum();
        match () {
            () if verdict.threw_away().is_some() => [0.8, 1.0][usize::from(results_lost > 1)],
            // A slower win or a quicker loss is never more than an inaccuracy.
            () if verdict.is_exact() => (0.04 * verdict.loss()).min(0.45),
            () if results_lost > 0 => (0.25 * verdict.loss()).min(1.0),
            () => (0.1 * verdict.loss()).min(0.45),
        }
    }

    fn remarks(&self, question: Question<Column>) -> Vec<Remark<Column>> {
        let facts = facts(self, question.played, question.better.is_some());
        let after = self.after(question.played);
        facts.into_iter().map(|fact| remark(fact, &after)).collect()
    }
}

fn facts(before: &Connect4, played: Column, is_fault: bool) -> Vec<Fact> {
    let (mover, after) = (before.to_move(), before.after(played));
    let coin = (played.index(), before.height(played.index()));
    let above = (coin.0, coin.1 + 1);
    if after.outcome() == Some(Outcome::Win(mover)) {
        return vec![Fact::Wins(coin)];
    }
    let missed = wins(before, mover).into_iter().take(1);
    let mut facts: Vec<_> = missed.map(Fact::MissesWin).collect();
    if let Some(&cell) = wins(&after, !mover).first() {
        let loses = |mv| !wins(&before.after(mv), !mover).is_empty();
        facts.push(
            if facts.is_empty() && before.legal_moves().into_iter().all(loses) {
                Fact::CannotStop(cell)
            } else if cell == above {
                Fact::PlaysUnder(cell)
            } else {
                Fact::LetsWin(cell)
            },
        );
        return facts;
    }
    let allowed = || {
        let double = |reply| {
            Some(Fact::AllowsDoubleThreat(
                reply,
                double_threat(&after.after(reply))?,
            ))
        };
        after.legal_moves().into_iter().find_map(double)
    };
    let threat = wins(&after, mover).first().copied();
    facts.extend(
        double_threat(&after)
            .map(Fact::DoubleThreat)
            .or_else(allowed),
    );
    if is_threat(before, !mover, coin) {
        facts.push(Fact::Blocks(coin));
    }
    match threat {
        _ if double_threat(&after).is_some() => return facts,
        Some(cell) if is_fault && cell == above && is_threat(before, mover, cell) => {
            facts.push(Fact::SpoilsThreat(cell));
        }
        Some(cell) if !is_fault => facts.push(Fact::Threatens(cell)),
        _ => {}
    }
    let is_news = |fact: &Fact| match *fact {
        Fact::LastMove { owner, forced, .. } if is_fault => owner != mover && forced == mover,
        Fact::LastMove { cell, owner, .. } => !is_threat(before, owner, cell),
        _ => false,
    };
    facts.extend(
        (0..after.size().cols)
            .filter_map(|col| last_move(&after, col))
            .find(is_news),
    );
    facts
}

fn is_threat(position: &Connect4, side: Side, (col, level): Cell) -> bool {
    level < position.size().rows && position.threats(side)[col] >> level & 1 == 1
}

/// The cells in which `side` could win with its next coin.
fn wins(position: &Connect4, side: Side) -> Vec<Cell> {
    let threats = position.threats(side);
    let next = |column: Column| (column.index(), position.height(column.index()));
    let cells = position.legal_moves().into_iter().map(next);
    cells
        .filter(|&(col, level)| threats[col] >> level & 1 == 1)
        .collect()
}

/// Two cells of the side that has just moved, of which the side to move can stop only one.
fn double_threat(position: &Connect4) -> Option<[Cell; 2]> {
    let attacker = !position.to_move();
    let cells = match wins(position, attacker)[..] {
        [one, other, ..] => [one, other],
        [(col, level)] if is_threat(position, attacker, (col, level + 1)) => {
            [(col, level), (col, level + 1)]
        }
        _ => return None,
    };
    wins(position, !attacker).is_empty().then_some(cells)
}

fn last_move(position: &Connect4, col: usize) -> Option<Fact> {
    let threats = Side::BOTH.map(|side| position.threats(side)[col]);
    let (rows, level) = (
        position.size().rows,
        (threats[0] | threats[1]).trailing_zeros() as usize,
    );
    if level >= rows || level == position.height(col) {
        return None;
    }
    // Every empty cell is filled first, except this one and those above it.
    let coins_before = position.empty_cells() - (rows - level);
    let taker = Side::BOTH[(position.to_move().index() + coins_before) % 2];
    let owner = if threats[taker.index()] >> level & 1 == 1 {
        taker
    } else {
        !taker
    };
    Some(Fact::LastMove {
        cell: (col, level),
        owner,
        forced: !taker,
    })
}

/// A line of four that `side` would have with a coin in `cell`, as rows from the top and columns.
fn four(position: &Connect4, side: Side, cell: Cell) -> Vec<(usize, usize)> {
    let size = position.size();
    let line = |(right, up): (isize, isize), first: isize| {
        let own_cell = |step: isize| {
            let (col, level) = (
                cell.0.checked_add_signed(step * right)?,
                cell.1.checked_add_signed(step * up)?,
            );
            let is_inside = col < size.cols && level < size.rows;
            (is_inside && (step == 0 || position.at(col, level) == Some(side)))
                .then(|| (size.rows - 1 - level, col))
        };
        (first..first + 4).map(own_cell).collect::<Option<Vec<_>>>()
    };
    DIRECTIONS
        .into_iter()
        .find_map(|direction| (-3..=0).find_map(|first| line(direction, first)))
        .unwrap_or_default()
}

fn remark(fact: Fact, after: &Connect4) -> Remark<Column> {
    let (mover, opponent) = (!after.to_move(), after.to_move());
    let name = |side: Side| Connect4::COLOR_NAMES[side.index()];
    let (us, them) = (name(mover), name(opponent));
    let column = |(col, _): Cell| format!("column {}", col + 1);
    let both = |[one, other]: [Cell; 2]| match one.0 == other.0 {
        true => format!("twice in {}", column(one)),
        false => format!(
            "in columns {} and {}",
            one.0.min(other.0) + 1,
            one.0.max(other.0) + 1
        ),
    };
    let showing = |words, position: &Connect4, side, cells: &[Cell], line| Remark {
        lit: cells
            .iter()
            .flat_map(|&cell| four(position, side, cell))
            .collect(),
        line,
        ..Remark::new(words)
    };
    let ours = |words, cell| showing(words, after, mover, &[cell], Vec::new());
    let their_win =
        |words, cell: Cell| showing(words, after, opponent, &[cell], vec![Column::new(cell.0)]);
    match fact {
        Fact::Wins(cell) => ours(format!("{us} has four in a line."), cell),
        Fact::MissesWin(cell) => Remark {
            tells_answer: true,
            ..ours(
                format!("{us} could have won at once in {}.", column(cell)),
                cell,
            )
        },
        Fact::PlaysUnder(cell) => their_win(
            format!(
                "This lets {them} win in {}, right on top of it.",
                column(cell)
            ),
            cell,
        ),
        Fact::LetsWin(cell) => {
            their_win(format!("This lets {them} win in {}.", column(cell)), cell)
        }
        Fact::CannotStop(cell) => their_win(
            format!(
                "{them} now wins in {}. No move could save {us}.",
                column(cell)
            ),
            cell,
        ),
        Fact::DoubleThreat(cells) => {
            let words = format!("A double threat, {}: {them} cannot stop both.", both(cells));
            showing(words, after, mover, &cells, Vec::new())
        }
        Fact::AllowsDoubleThreat(reply, cells) => {
            let words = format!(
                "{them} can play {} with a double threat, {}.",
                reply.number(),
                both(cells)
            );
            let line = vec![reply, Column::new(cells[0].0), Column::new(cells[1].0)];
            showing(words, &after.after(reply), opponent, &cells, line)
        }
        Fact::SpoilsThreat(cell) => Remark {
            line: vec![Column::new(cell.0)],
            ..ours(
                format!(
                    "This lets {them} block {us}'s winning cell in {}.",
                    column(cell)
                ),
                cell,
            )
        },
        Fact::Blocks(cell) => Remark::new(format!("This stops {them}'s four in {}.", column(cell))),
        Fact::Threatens(cell) => ours(format!("{us} threatens to win in {}.", column(cell)), cell),
        Fact::LastMove {
            cell,
            owner,
            forced,
        } => {
            let words = format!(
                "{} has a winning cell in {}. If the other columns fill up, {} must play under it.",
                name(owner),
                column(cell),
                name(forced)
            );
            showing(words, after, owner, &[cell], Vec::new())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, mem::discriminant};

    use super::*;
    use crate::{
        game::{Record, testing::random_game},
        size::Size,
    };

    /// Whether `side`, given the turn, wins by dropping a coin that lands in `cell`.
    fn wins_in(position: &Connect4, side: Side, (col, level): Cell) -> bool {
        let after = || position.with_mover(side).after(Column::new(col));
        position.height(col) == level && after().outcome() == Some(Outcome::Win(side))
    }

    fn mover_wins(position: &Connect4) -> bool {
        let won = Some(Outcome::Win(position.to_move()));
        position
            .legal_moves()
            .into_iter()
            .any(|mv| position.after(mv).outcome() == won)
    }

    fn loses_in_one_of(position: &Connect4, cells: [Cell; 2]) -> bool {
        position.outcome().is_none()
            && position.legal_moves().into_iter().all(|mv| {
                let next = position.after(mv);
                next.outcome().is_none()
                    && cells
                        .iter()
                        .any(|&cell| wins_in(&next, next.to_move(), cell))
            })
    }

    fn is_true(fact: Fact, before: &Connect4, played: Column) -> bool {
        let (mover, after) = (before.to_move(), before.after(played));
        let can_be_saved = || {
            before
                .legal_moves()
                .into_iter()
                .any(|mv| !mover_wins(&before.after(mv)))
        };
        let is_on_top = |cell: Cell| cell.0 == played.index();
        match fact {
            Fact::Wins(cell) => is_on_top(cell) && wins_in(before, mover, cell),
            Fact::MissesWin(cell) => !is_on_top(cell) && wins_in(before, mover, cell),
            Fact::PlaysUnder(cell) => {
                is_on_top(cell) && wins_in(&after, !mover, cell) && can_be_saved()
            }
            Fact::LetsWin(cell) => wins_in(&after, !mover, cell) && can_be_saved(),
            Fact::CannotStop(cell) => wins_in(&after, !mover, cell) && !can_be_saved(),
            Fact::DoubleThreat(cells) => loses_in_one_of(&after, cells),
            Fact::AllowsDoubleThreat(reply, cells) => loses_in_one_of(&after.after(reply), cells),
            Fact::SpoilsThreat(cell) => is_on_top(cell) && wins_in(&after, mover, cell),
            Fact::Blocks(cell) => is_on_top(cell) && wins_in(before, !mover, cell),
            Fact::Threatens(cell) => wins_in(&after, mover, cell),
            Fact::LastMove {
                cell: (col, level),
                owner,
                forced,
            } => {
                let (mut filled, size) = (after.clone(), after.size());
                for other in (0..size.cols).filter(|&other| other != col) {
                    (after.height(other)..size.rows).for_each(|_| filled.play(Column::new(other)));
                }
                (after.height(col)..level).for_each(|_| filled.play(Column::new(col)));
                filled.at(col, level - 1) == Some(forced)
                    && four(&after, owner, (col, level)).len() == 4
            }
        }
    }

    #[test]
    fn every_fact_holds_in_a_plain_replay() {
        let mut kinds = HashSet::new();
        for seed in 0..60 {
            let size = [Size::new(6, 7), Size::new(5, 6), Size::new(4, 9)][seed as usize % 3];
            let record = random_game::<Connect4>(size, seed, 60);
            for (before, &played) in record.positions().iter().zip(record.moves()) {
                let after = before.after(played);
                let both = [false, true].map(|is_fault| facts(before, played, is_fault));
                for &fact in both.iter().flatten() {
                    assert!(
                        is_true(fact, before, played),
                        "{fact:?} of {played:?} in\n{before}"
                    );
                    let remark = remark(fact, &after);
                    let mut line = Record::new(after.clone());
                    remark.line.iter().for_each(|&mv| line.play(mv).unwrap());
                    assert_eq!(remark.lit.is_empty(), matches!(fact, Fact::Blocks(_)));
                    kinds.insert(discriminant(&fact));
                }
                let tells_of_a_win = |fact: &Fact| {
                    matches!(
                        fact,
                        Fact::PlaysUnder(_) | Fact::LetsWin(_) | Fact::CannotStop(_)
                    )
                };
                assert_eq!(both[0].iter().any(tells_of_a_win), mover_wins(&after));
            }
        }
        assert_eq!(kinds.len(), 11);
    }

    #[test]
    fn a_coin_under_the_opponents_cell_is_pointed_out_with_its_four() {
        let start = Connect4::start(Connect4::DEFAULT_SIZE).unwrap();
        let record = Record::parse(start, "22337474").unwrap();
        let question = Question {
            played: Column::new(4),
            better: None,
            reply: None,
        };
        let remark = &record.position().remarks(question)[0];
        assert_eq!(
            remark.words,
            "This lets Yellow win in column 5, right on top of it."
        );
        assert_eq!(remark.lit, [(4, 1), (4, 2), (4, 3), (4, 4)]);
    }
}
