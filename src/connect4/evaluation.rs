//! Textbook minimax's evaluation: open lines, threats and their parity, and the centre.

use super::{lines, position::Connect4};
use crate::game::{Game, Outcome, Side, minimax::WIN};

/// For an open line with one, two and three coins.
const OPEN_LINE: [i32; 3] = [1, 4, 10];
const THREAT: i32 = 15;
const THREAT_WITH_PARITY: i32 = 50;
/// For a threat right above another: blocking the lower one gives up the upper.
const STACKED_THREATS: i32 = 100;
const CENTRE_COIN: i32 = 3;

/// The value of `position` for the side to move. A win is worth more the sooner it comes.
pub fn evaluate(position: &Connect4) -> i32 {
    let mover = position.to_move();
    match position.outcome() {
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(winner)) => {
            (WIN + position.score_of_win_in(0)) * winner.sign() * mover.sign()
        }
        None => prospects(position, mover) - prospects(position, !mover),
    }
}

fn prospects(position: &Connect4, side: Side) -> i32 {
    let size = position.size();
    let survey = lines::survey(position, side);
    // Once every other column is full, the sides must take turns up this one: these levels fall to `side`.
    let first_gets_bottom = ((size.cols - 1) * size.rows).is_multiple_of(2);
    let own_levels = if first_gets_bottom == (side == Side::First) {
        0x5555_5555
    } else {
        0xaaaa_aaaa
    };
    let cells = |bits: u32| bits.count_ones() as i32;
    let open_lines: i32 = survey
        .open_lines
        .iter()
        .zip(OPEN_LINE)
        .map(|(&lines, weight)| lines as i32 * weight)
        .sum();
    let threats = survey.threats[..size.cols]
        .iter()
        .filter(|&&column| column != 0)
        .map(|&column| {
            THREAT_WITH_PARITY * cells(column & own_levels)
                + THREAT * cells(column & !own_levels)
                + STACKED_THREATS * cells(column & column >> 1)
        });
    let centre = ((size.cols - 1) / 2..=size.cols / 2)
        .map(|col| CENTRE_COIN * cells(position.coins(side)[col]));
    open_lines + threats.sum::<i32>() + centre.sum::<i32>()
}
