//! The learned move order for any size.

use super::{super::word::Word, *};

/// The position after `coins` random moves that do not lose at once, or as many as there are.
fn quiet_position(shape: &Shape<u128>, coins: u32, seed: u64) -> Position {
    let (mut position, mut rng) = (Position::new(shape, 0, 0), SeededRng::new(seed));
    while position.filled().count() < coins && position.safe_moves(shape).any() {
        let cell = position.safe_moves(shape) & shape.column(rng.below(shape.cols as usize) as u32);
        if cell.any() {
            position = position.play(shape, cell);
        }
    }
    position
}

/// The nodes that it takes to find out, for a few positions, whether either side wins in `plies`.
fn nodes_to_look_ahead(mut solver: Solver, positions: u64, plies: i32) -> u64 {
    let nodes = (0..positions).map(|seed| {
        let position = quiet_position(&solver.shape, 10, seed);
        solver.forget();
        for target in [position.win_at(plies), 1 - position.win_at(plies)] {
            solver.prove_position(&position, target, Budget::UNLIMITED, &mut |_| {});
        }
        solver.nodes
    });
    nodes.sum()
}

#[test]
fn the_network_saves_nodes_on_boards_that_it_never_saw() {
    for (size, plies) in [("6x10", 13), ("5x6", 20), ("10x6", 16)] {
        let [learned, by_threats] = [true, false].map(|uses_policy| {
            let solver = Solver {
                uses_policy,
                ..solver(size.parse().unwrap(), 1, 4)
            };
            nodes_to_look_ahead(solver, 10, plies)
        });
        assert!(
            5 * learned < 4 * by_threats,
            "{size}: {learned} {by_threats}"
        );
    }
}

#[test]
fn every_cpu_searches_the_same_nodes() {
    fn check<L: Layout>(layout: L) {
        let shape = layout.shape().cast();
        let nodes: Vec<_> = on_each_cpu(layout, 1 << 20)
            .map(|solver| nodes_to_look_ahead(Solver { shape, ..solver }, 3, 12))
            .collect();
        assert!(
            nodes[0] > 100 && nodes.iter().all(|&count| count == nodes[0]),
            "{nodes:?}"
        );
    }
    let shape = |rows, cols| Shape::new(rows, cols).unwrap();
    check(Standard);
    check(shape(5, 9).cast::<u64>());
    check(shape(7, 8).cast::<u64>());
    check(shape(6, 10).cast::<Wide>());
}

#[test]
fn vectors_of_either_word_order_the_moves_as_one_plain_lane_does() {
    for (rows, cols) in [(5, 9), (7, 8), (4, 12), (8, 7), (6, 10), (3, 32), (31, 4)] {
        let shape = Shape::new(rows, cols).unwrap();
        for seed in 0..40 {
            let position = quiet_position(&shape, seed as u32, seed);
            let target = seed as i32 % 7 - 3;
            let plain = moves::by_promise(shape, &position, target);
            assert_eq!(plain.len(), position.safe_moves(&shape).count() as usize);
            assert_eq!(
                moves::by_promise(shape.cast::<Wide>(), &position.cast(), target),
                plain
            );
            if shape.is_narrow() {
                assert_eq!(
                    moves::by_promise(shape.cast::<u64>(), &position.cast(), target),
                    plain
                );
            }
        }
    }
}
