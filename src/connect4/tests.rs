use proptest::prelude::*;

use super::{position::*, *};
use crate::{
    game::{
        Choice, Game, Outcome, Record, Side,
        minimax::Minimax,
        testing::{assert_pruning_is_harmless, cases, random_game},
    },
    size::Size,
    stop::Stop,
};

fn parse(size: &str, text: &str) -> Result<Record<Connect4>, String> {
    Record::parse(Connect4::start(size.parse().unwrap()).unwrap(), text)
        .map_err(|error| error.to_string())
}

fn minimax(moves: &str, ply: u32) -> (Choice<Column>, String) {
    let record = parse("6x7", moves).unwrap();
    let choice = Minimax {
        ply,
        alpha_beta: false,
    }
    .choose(record.position(), &Stop::new())
    .unwrap();
    let words = record.position().describe(choice.score.unwrap());
    (choice, words)
}

/// Every line of four, cell by cell.
fn all_lines(size: Size) -> Vec<[(usize, usize); 4]> {
    let mut all = Vec::new();
    for (col, level) in (0..size.cols).flat_map(|col| (0..size.rows).map(move |level| (col, level)))
    {
        for (right, up) in lines::DIRECTIONS {
            all.push([0, 1, 2, 3].map(|step| {
                (
                    col.wrapping_add_signed(step * right),
                    level.wrapping_add_signed(step * up),
                )
            }));
        }
    }
    all.retain(|line| {
        line.iter()
            .all(|&(col, level)| col < size.cols && level < size.rows)
    });
    all
}

#[test]
fn columns_are_tried_from_the_centre_left_first() {
    let order = |cols| centre_first(cols).map(Column::number).collect::<Vec<_>>();
    assert_eq!(order(7), [4, 3, 5, 2, 6, 1, 7]);
    assert_eq!(order(6), [3, 4, 2, 5, 1, 6]);
    assert_eq!(order(1), [1]);
}

#[test]
fn four_plies_without_pruning_enter_2801_positions() {
    assert_eq!(minimax("start", 4).0.nodes, 2801);
}

#[test]
fn minimax_wins_as_soon_as_it_can_and_loses_as_late() {
    let (choice, words) = minimax("121212", 5);
    assert_eq!((choice.mv.number(), words.as_str()), (1, "win in 1"));
    assert_eq!(minimax("4455", 5).1, "win in 2");
    assert_eq!(minimax("44553", 4).1, "loss in 1");
}

#[test]
fn commas_separate_moves_on_any_width() {
    assert_eq!(parse("6x7", "4, 4,5,3").unwrap().text(), "4453");
    assert_eq!(parse("6x12", "12").unwrap().moves(), [Column::new(11)]);
    assert_eq!(parse("6x12", "4,10,12").unwrap().text(), "4,10,12");
    assert_eq!(
        parse("6x7", "4,12").unwrap_err(),
        "move 2: '12' is not a move: columns run from 1 to 7"
    );
    assert_eq!(
        parse("1x3", "22").unwrap_err(),
        "move 2: column 2 is full; the legal moves are 1 3"
    );
    assert_eq!(
        parse("6x7", "12121212").unwrap_err(),
        "move 8: the game is already over"
    );
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn lines_found_by_bits_are_those_found_cell_by_cell(seed: u64, rows in 1..=32usize, cols in 1..=32usize, plies in 0..200usize) {
        let size = Size::new(rows, if seed.is_multiple_of(2) { cols } else { cols % 8 + 1 });
        let record = random_game::<Connect4>(size, seed, plies);
        let position = record.position();
        for side in Side::BOTH {
            let (mut open_lines, mut threats, mut fours) = ([0; 3], [0; MAX_SIDE], [0; MAX_SIDE]);
            for line in all_lines(size) {
                let count = |owner| line.iter().filter(|&&(col, level)| position.at(col, level) == Some(owner)).count();
                let own = if count(!side) == 0 { count(side) } else { 0 };
                if (1..4).contains(&own) {
                    open_lines[own - 1] += 1;
                }
                for (col, level) in line {
                    threats[col] |= u32::from(own == 3 && position.at(col, level).is_none()) << level;
                    fours[col] |= u32::from(own == 4) << level;
                }
            }
            let survey = lines::survey(position, side);
            prop_assert_eq!((survey.open_lines, survey.threats, lines::fours(position, side)), (open_lines, threats, fours));
            prop_assert_eq!(position.outcome() == Some(Outcome::Win(side)), fours != [0; MAX_SIDE]);
        }
    }

    #[test]
    fn pruning_changes_only_the_node_count(seed: u64, rows in 1..8usize, cols in 1..9usize, plies in 0..30usize, ply in 1..5u32) {
        assert_pruning_is_harmless(random_game::<Connect4>(Size::new(rows, cols), seed, plies).position(), ply);
    }

    #[test]
    fn any_text_is_replayed_or_refused(text in "[0-9, +é;-]{0,20}", cols in 1..14usize) {
        let size = format!("6x{cols}");
        if let Ok(record) = parse(&size, &text) {
            prop_assert_eq!(parse(&size, &record.text()), Ok(record));
        }
    }
}
