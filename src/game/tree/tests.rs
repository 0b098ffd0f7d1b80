use super::*;
use crate::{
    connect4::Connect4,
    game::{
        minimax::{Minimax, Window},
        testing::random_game,
    },
    reversi::Reversi,
    size::Size,
};

fn walk<G: Game>(position: &G, plies: u32, width: Option<usize>) -> Walk<G> {
    let tree = Tree::within_limit(position, Shape { plies, width }, &Stop::new());
    Walk::through(tree, &Stop::new()).unwrap()
}

/// Minimax as the textbook has it, with no pruning, for the side to move.
fn minimax<G: Game>(position: &G, plies: u32, width: usize) -> i32 {
    let moves = position.legal_moves().into_iter().take(width);
    let values = moves.filter(|_| plies > 0);
    let values = values.map(|mv| -minimax(&position.after(mv), plies - 1, width));
    values.max().unwrap_or_else(|| position.evaluate())
}

fn agrees_with_the_minimax_player<G: Game>(size: Size) {
    for seed in 0..12 {
        let record = random_game::<G>(size, seed, 2 + seed as usize);
        let (position, ply) = (record.position(), 1 + seed as u32 % 4);
        let [plain, pruned] = [false, true].map(|alpha_beta| {
            let searched = Minimax { ply, alpha_beta }.search(position, Window::OPEN, &Stop::new());
            searched.unwrap()
        });
        let walk = walk(position, ply, None);
        let end = walk.steps.last().unwrap();
        assert_eq!(
            (end.value, end.bounds),
            (Some(plain.value), [plain.value; 2])
        );
        let chosen = end.best.and_then(|best| walk.tree.move_to(best));
        assert_eq!(chosen, plain.line.first().copied());
        assert_eq!(end.entered as u64, pruned.nodes);
        assert_eq!(walk.tree.nodes.len() as u64, plain.nodes);
        assert_eq!(end.entered + end.skipped, walk.tree.nodes.len());
    }
}

#[test]
fn the_value_the_move_and_the_counts_are_those_of_the_minimax_player() {
    agrees_with_the_minimax_player::<Connect4>(Size::new(4, 5));
    agrees_with_the_minimax_player::<Reversi>(Size::square(4));
}

#[test]
fn all_that_a_step_says_of_a_node_is_true() {
    for seed in 0..10 {
        let record = random_game::<Connect4>(Connect4::DEFAULT_SIZE, seed, 8);
        let walk = walk(record.position(), 4, Some(3));
        for (now, step) in walk.steps.iter().enumerate() {
            let node = walk.tree.nodes[step.node];
            let value = minimax(&walk.tree.position(step.node), 4 - node.depth, 3);
            let value = if node.maximises() { value } else { -value };
            assert!((step.bounds[0]..=step.bounds[1]).contains(&value));
            if let Event::Cut { .. } = step.event {
                assert!(step.alpha >= step.beta);
                assert_eq!(
                    step.value,
                    Some(step.bounds[usize::from(!node.maximises())])
                );
            }
            let states = || (0..walk.tree.nodes.len()).map(|node| walk.state(node, now));
            let skipped = states().filter(|state| *state == State::Skipped).count();
            let entered = states().filter(|state| matches!(state, State::Entered(_)));
            assert_eq!((entered.count(), skipped), (step.entered, step.skipped));
        }
    }
}

#[test]
fn a_tree_that_would_be_too_large_stops_at_the_plies_that_fit() {
    let start = Connect4::start(Size::new(4, 32)).unwrap();
    let shape = Shape {
        plies: 12,
        width: None,
    };
    let tree = Tree::within_limit(&start, shape, &Stop::new());
    assert_eq!(tree.shape.plies, 3);
    assert_eq!(tree.nodes.len(), 1 + 32 + 32 * 32 + 32 * 32 * 32);
}
