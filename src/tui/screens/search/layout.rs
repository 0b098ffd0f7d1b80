//! Where each position of the tree is drawn.

use ratatui::prelude::*;

use crate::game::{Game, tree::Tree};

/// The fewest columns from one position to the next.
const MIN_SLOT: u16 = 5;
/// The columns that a position is given in a row of its own siblings, if there is room.
const SIBLING_SLOTS: (u16, u16) = (6, 18);
/// A level is its branches, its moves and its values, and then longer branches.
const PITCHES: (u16, u16) = (3, 9);

/// A position, and the middle of the line that holds its value. Its move is on the line above.
#[derive(Clone, Copy)]
pub struct Placed {
    /// The position.
    pub node: usize,
    /// Where.
    pub at: Position,
}

/// The part of a tree that is in view.
pub struct Drawing {
    /// The positions, each after its parent.
    pub placed: Vec<Placed>,
    /// The depth of each level in view, and the line of its values.
    pub levels: Vec<(u32, u16)>,
    /// Where a level goes on out of view.
    pub ellipses: Vec<Position>,
    /// Whether every position of the tree is there.
    pub is_whole: bool,
}

/// The lines that a tree of `plies` needs.
pub fn height(plies: u32) -> u16 {
    1 + PITCHES.0 * plies as u16
}

impl Drawing {
    /// The whole tree if it fits `area`; else the path down to `current`, with the other moves at each turn.
    pub fn new<G: Game>(tree: &Tree<G>, current: usize, area: Rect) -> Self {
        let plies = tree.shape.plies;
        let shown = plies.min((area.height.saturating_sub(1) / PITCHES.0).into());
        let pitch = (area.height.saturating_sub(1) / shown.max(1) as u16).min(PITCHES.1);
        let top = area.y + area.height.saturating_sub(1 + pitch * shown as u16) / 2;
        // A deep tree scrolls, so that the current position and its moves are in view.
        let depth = tree.nodes[current].depth;
        let first = (depth + 1).min(plies).saturating_sub(shown).min(depth);
        let mut drawing = Self {
            placed: Vec::new(),
            levels: (0..=shown)
                .map(|n| (first + n, top + n as u16 * pitch))
                .collect(),
            ellipses: Vec::new(),
            is_whole: false,
        };
        let room = usize::from(area.width / MIN_SLOT);
        let leaves = (0..tree.nodes.len()).filter(|&node| tree.nodes[node].size == 1);
        let leaves: Vec<usize> = leaves.take(room + 1).collect();
        if area.is_empty() {
            drawing.levels.clear();
        } else if leaves.len() <= room && shown == plies {
            drawing.place_all(tree, &leaves, area);
        } else {
            drawing.place_path(tree, current, area);
        }
        drawing
    }

    /// The position under a click.
    pub fn node_at(&self, at: Position) -> Option<usize> {
        let is_hit = |placed: &&Placed| {
            placed.at.x.abs_diff(at.x) <= 2 && (at.y..=at.y + 1).contains(&placed.at.y)
        };
        Some(self.placed.iter().find(is_hit)?.node)
    }

    fn place_all<G: Game>(&mut self, tree: &Tree<G>, leaves: &[usize], area: Rect) {
        let slot = area.width / leaves.len() as u16;
        let left = area.x + (area.width - slot * leaves.len() as u16) / 2 + slot / 2;
        for (node, facts) in tree.nodes.iter().enumerate() {
            // A position stands midway over its leaves.
            let [first, end] = [node, node + facts.size]
                .map(|bound| leaves.partition_point(|&leaf| leaf < bound) as u16);
            let x = left + slot * (first + end - 1) / 2;
            let at = Position::new(x, self.levels[facts.depth as usize].1);
            self.placed.push(Placed { node, at });
        }
        self.is_whole = true;
    }

    fn place_path<G: Game>(&mut self, tree: &Tree<G>, current: usize, area: Rect) {
        let (path, (first, top)) = (tree.path(current), self.levels[0]);
        self.placed.push(Placed {
            node: path[first as usize],
            at: Position::new(area.x + area.width / 2, top),
        });
        let room = usize::from(area.width.saturating_sub(2) / SIBLING_SLOTS.0).max(1);
        for &(depth, y) in &self.levels[1..] {
            let Some(&parent) = path.get(depth as usize - 1) else {
                break;
            };
            let children: Vec<usize> = tree.children(parent).collect();
            let on_path = children.iter().position(|child| path.contains(child));
            let count = children.len().min(room);
            let skipped = on_path.unwrap_or(0).saturating_sub(count / 2);
            let skipped = skipped.min(children.len() - count);
            let slot = (area.width.saturating_sub(2) / count.max(1) as u16).min(SIBLING_SLOTS.1);
            let left = area.x + (area.width - slot * count as u16) / 2 + slot / 2;
            let shown = (0..).zip(&children[skipped..skipped + count]);
            self.placed.extend(shown.map(|(index, &node)| Placed {
                node,
                at: Position::new(left + index * slot, y),
            }));
            let ends = [
                (skipped > 0, area.x),
                (skipped + count < children.len(), area.right() - 1),
            ];
            let ends = ends.into_iter().filter(|&(goes_on, _)| goes_on);
            self.ellipses
                .extend(ends.map(|(_, x)| Position::new(x, y - 1)));
        }
    }
}
