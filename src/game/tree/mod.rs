//! A game tree, and each step that alpha-beta takes through it, for students to look at.
//!
//! Values are those of the side to move at the root, which maximises while the other side minimises.

#[cfg(test)]
mod tests;
mod walk;

use super::Game;
use crate::stop::Stop;
pub use walk::{Event, INFINITY, State, Step, Walk};

/// The most positions in a tree.
pub const MAX_NODES: usize = 300_000;

/// How much of the game a tree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The plies below the root.
    pub plies: u32,
    /// How many of each position's moves it has, the first in minimax's order; or else all.
    pub width: Option<usize>,
}

/// One position.
#[derive(Clone, Copy, Debug)]
pub struct Node<M> {
    /// The position above, and the move that leads here. The root has none.
    pub from: Option<(usize, M)>,
    /// The plies from the root.
    pub depth: u32,
    /// The positions in its subtree, itself among them.
    pub size: usize,
}

impl<M> Node<M> {
    /// Whether the side to move here is the root's.
    pub fn maximises(&self) -> bool {
        self.depth.is_multiple_of(2)
    }
}

/// Every position that minimax without pruning would enter, in that order. The root is 0.
pub struct Tree<G: Game> {
    /// The position at the root.
    pub root: G,
    /// What it holds.
    pub shape: Shape,
    /// The positions.
    pub nodes: Vec<Node<G::Move>>,
}

impl<G: Game> Tree<G> {
    /// The tree of `shape`, or the deepest one short of it that keeps within [`MAX_NODES`]. After
    /// `stop` it may be shallower still.
    pub fn within_limit(root: &G, shape: Shape, stop: &Stop) -> Self {
        let bare = |plies| Self {
            root: root.clone(),
            shape: Shape { plies, ..shape },
            nodes: vec![Node {
                from: None,
                depth: 0,
                size: 1,
            }],
        };
        let grown = (1..=shape.plies).map_while(|plies| {
            let mut tree = bare(plies);
            tree.grow(0, root, stop).map(|()| tree)
        });
        grown.last().unwrap_or_else(|| bare(0))
    }

    fn grow(&mut self, parent: usize, position: &G, stop: &Stop) -> Option<()> {
        let depth = self.nodes[parent].depth + 1;
        let moves = position.legal_moves().into_iter();
        for mv in moves.take(self.shape.width.unwrap_or(usize::MAX)) {
            if self.nodes.len() == MAX_NODES || stop.is_requested() {
                return None;
            }
            self.nodes.push(Node {
                from: Some((parent, mv)),
                depth,
                size: 1,
            });
            if depth < self.shape.plies {
                self.grow(self.nodes.len() - 1, &position.after(mv), stop)?;
            }
        }
        self.nodes[parent].size = self.nodes.len() - parent;
        Some(())
    }

    /// The positions one move below `node`.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = node + self.nodes[node].size;
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| {
            inside(child + self.nodes[child].size)
        })
    }

    /// The positions from the root down to `node`.
    pub fn path(&self, node: usize) -> Vec<usize> {
        let above = |&node: &usize| Some(self.nodes[node].from?.0);
        let mut path: Vec<_> = std::iter::successors(Some(node), above).collect();
        path.reverse();
        path
    }

    /// The move that leads to `node`.
    pub fn move_to(&self, node: usize) -> Option<G::Move> {
        Some(self.nodes[node].from?.1)
    }

    /// The board at `node`.
    pub fn position(&self, node: usize) -> G {
        let moves = self
            .path(node)
            .into_iter()
            .filter_map(|node| self.move_to(node));
        moves.fold(self.root.clone(), |position, mv| position.after(mv))
    }
}
