//! The wide word and the proofs without search, against plain versions.

use super::{
    super::{horizon::Horizon, word::Word},
    *,
};

#[test]
fn the_wide_word_works_as_a_u128() {
    let mut rng = SeededRng::new(1);
    let mut draw = || {
        let bits = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
        // Empty and full halves are where carries go wrong.
        [
            bits,
            bits << 64,
            bits >> 64,
            !(bits << 64),
            !(bits >> 64),
            0,
        ][rng.below(6)]
    };
    for round in 0..1280 {
        let (a, b, bits) = (draw(), draw(), round % 128);
        let (x, y) = (Wide::narrow(a), Wide::narrow(b));
        assert_eq!(
            [
                x << bits,
                x >> bits,
                x.plus(y),
                x.minus(y),
                x & !y,
                x | y,
                x ^ y,
                x.lowest()
            ]
            .map(Word::widen),
            [
                a << bits,
                a >> bits,
                a.plus(b),
                a.minus(b),
                a & !b,
                a | b,
                a ^ b,
                a.lowest()
            ],
        );
        assert_eq!(
            (x.count(), x.first(), x.any(), x.several()),
            (
                a.count_ones(),
                a.trailing_zeros(),
                a != 0,
                a.count_ones() > 1
            ),
        );
    }
}

/// Whether the side to move can force a four with its next `coins` coins, by trying everything.
fn wins_within(shape: &Shape<u128>, mine: u128, theirs: u128, coins: i32) -> bool {
    let cells = |filled| {
        let playable = shape.playable(filled);
        (0..shape.cols)
            .map(move |col| playable & shape.column(col))
            .filter(|&cell| cell != 0)
    };
    let is_sure = |mine: u128| {
        let mut replies = cells(mine | theirs).map(|reply| theirs | reply).peekable();
        replies.peek().is_some()
            && replies.all(|theirs| {
                !shape.has_four(theirs) && wins_within(shape, mine, theirs, coins - 1)
            })
    };
    cells(mine | theirs).any(|cell| shape.has_four(mine | cell))
        || coins > 1 && cells(mine | theirs).any(|cell| is_sure(mine | cell))
}

#[test]
fn a_side_that_is_said_to_outlast_the_horizon_does() {
    let (mut rng, mut held, mut lost) = (SeededRng::new(1), [0; 6], 0);
    for size in
        ["4x5", "5x4", "5x5", "6x5", "7x4", "4x7", "5x9", "9x4"].map(|size| size.parse().unwrap())
    {
        let shape = shape_of(size).unwrap();
        for _ in 0..150 {
            let mut position = Position::new(&shape, 0, 0);
            while position.safe_moves(&shape).any() {
                let cell = position.safe_moves(&shape) & shape.column(rng.below(size.cols) as u32);
                if !cell.any() {
                    continue;
                }
                let child = position.play(&shape, cell);
                let most = if shape.playable(child.filled()).count() > 4 {
                    3
                } else {
                    5
                };
                for coins in 2..=most {
                    let target = coins - position.empties / 2;
                    let Some(horizon) = Horizon::of(&shape, &position, target) else {
                        continue;
                    };
                    let wins = wins_within(&shape, child.mine, child.theirs, coins);
                    let holds = horizon.holds(&shape, &child);
                    assert!(!(wins && holds), "{size} {coins} {child:x?}");
                    held[coins as usize] += usize::from(holds);
                    lost += usize::from(wins);
                }
                position = child;
            }
        }
    }
    assert!(
        held[2..].iter().all(|&count| count > 100) && lost > 100,
        "{held:?} {lost}"
    );
}
