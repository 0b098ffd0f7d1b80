//! One level of minimax's tree, searched with and without pruning, for students to look at.

use super::{
    Game,
    minimax::{Minimax, Searched, Window},
};
use crate::stop::Stop;

/// One move from a position, and what lies below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch<M> {
    /// The move.
    pub mv: M,
    /// The search without pruning, as the side that replies sees it.
    pub plain: Searched<M>,
    /// With pruning: the window that the reply was searched in and the nodes entered, unless it was cut off.
    pub pruned: Option<(Window, u64)>,
}

/// Every move from `position`, searched to `ply`. Pruning arrives here with `window`, or not at all.
pub fn branches<G: Game>(
    position: &G,
    ply: u32,
    window: Option<Window>,
    stop: &Stop,
) -> Option<Vec<Branch<G::Move>>> {
    let mut branches = Vec::new();
    Minimax {
        ply,
        alpha_beta: false,
    }
    .search_watching(position, Window::OPEN, stop, |mv, _, reply| {
        branches.push(Branch {
            mv,
            plain: reply.clone(),
            pruned: None,
        });
    })?;
    if let Some(window) = window {
        let mut tried = branches.iter_mut();
        Minimax {
            ply,
            alpha_beta: true,
        }
        .search_watching(position, window, stop, |_, window, reply| {
            if let Some(branch) = tried.next() {
                branch.pruned = Some((window.reversed(), reply.nodes));
            }
        })?;
    }
    Some(branches)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{connect4::Connect4, game::testing::random_game};

    /// Walks down every branch that pruning enters, as a student could, and counts the positions.
    fn walk(position: &Connect4, ply: u32, window: Window) -> u64 {
        let below = |branch: Branch<_>| {
            let (window, nodes) = branch.pruned?;
            assert_eq!(walk(&position.after(branch.mv), ply - 1, window), nodes);
            Some(nodes)
        };
        1 + branches(position, ply, Some(window), &Stop::new())
            .unwrap()
            .into_iter()
            .filter_map(below)
            .sum::<u64>()
    }

    #[test]
    fn stepping_down_the_tree_meets_the_nodes_that_the_search_counted() {
        for seed in 0..5 {
            let record = random_game::<Connect4>(Connect4::DEFAULT_SIZE, seed, 10);
            let searched = Minimax {
                ply: 4,
                alpha_beta: true,
            }
            .search(record.position(), Window::OPEN, &Stop::new());
            assert_eq!(
                walk(record.position(), 4, Window::OPEN),
                searched.unwrap().nodes
            );
        }
    }
}
