//! A game with the variations that branch from it.

use super::{Game, MoveError, Record};

/// A position of [`Variations`]. Those of the game itself are numbered by the moves before them.
pub type NodeId = usize;

struct Node<G: Game> {
    position: G,
    /// The position before, and the move from there.
    parent: Option<(NodeId, G::Move)>,
    /// The number of moves from the start.
    place: usize,
    /// The first goes on with the same line.
    children: Vec<NodeId>,
}

/// One item of a tree as it is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// The move that leads to this position.
    Move(NodeId),
    /// A variation begins.
    Open,
    /// It ends.
    Close,
}

/// A tree of moves, whose trunk is a game that never changes.
pub struct Variations<G: Game> {
    game: Record<G>,
    nodes: Vec<Node<G>>,
}

impl<G: Game> Variations<G> {
    /// The tree of a game with no variations.
    pub fn new(game: Record<G>) -> Self {
        let root = Node {
            position: game.start().clone(),
            parent: None,
            place: 0,
            children: Vec::new(),
        };
        let mut tree = Self {
            game: game.clone(),
            nodes: vec![root],
        };
        for (place, &mv) in game.moves().iter().enumerate() {
            tree.add(place, mv);
        }
        tree
    }

    /// The game itself.
    pub fn game(&self) -> &Record<G> {
        &self.game
    }

    /// The game's last position.
    pub fn end(&self) -> NodeId {
        self.game.moves().len()
    }

    /// The position at a node.
    pub fn position(&self, node: NodeId) -> &G {
        &self.nodes[node].position
    }

    /// The number of moves that lead to a node.
    pub fn place(&self, node: NodeId) -> usize {
        self.nodes[node].place
    }

    /// The position before a node, and the move from there.
    pub fn parent(&self, node: NodeId) -> Option<(NodeId, G::Move)> {
        self.nodes[node].parent
    }

    /// The moves that have been tried from a node, with the positions that they lead to.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = (NodeId, G::Move)> {
        let with_move = |&child: &NodeId| Some((child, self.parent(child)?.1));
        self.nodes[node].children.iter().filter_map(with_move)
    }

    /// A node and those before it, back to the start.
    pub fn path_back(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node)?.0))
    }

    /// The node so many `moves` along its line, or back, as far as there are any.
    pub fn stepped(&self, node: NodeId, moves: isize) -> NodeId {
        let next = |&node: &NodeId| match moves {
            ..0 => self.parent(node),
            _ => self.children(node).next(),
        };
        let line = std::iter::successors(Some(node), |node| Some(next(node)?.0));
        line.take(moves.unsigned_abs().saturating_add(1))
            .last()
            .unwrap_or(node)
    }

    /// Where the line through a node leaves the game; the node itself if it is the game's.
    pub fn branch_point(&self, node: NodeId) -> NodeId {
        self.path_back(node)
            .find(|&node| node <= self.end())
            .unwrap_or(0)
    }

    /// The moves from the start to a node.
    pub fn record_to(&self, node: NodeId) -> Record<G> {
        let mut moves: Vec<_> = self
            .path_back(node)
            .filter_map(|node| Some(self.parent(node)?.1))
            .collect();
        moves.reverse();
        let mut record = Record::new(self.game.start().clone());
        record.extend_checked(&moves, self.position(node).clone());
        record
    }

    /// Plays `mv` from a node, after a forced pass that was left out, and gives the node that it leads to.
    pub fn play(&mut self, mut node: NodeId, mv: G::Move) -> Result<NodeId, MoveError> {
        if let Some(pass) = self.position(node).forced_pass().filter(|&pass| pass != mv) {
            self.position(node).after(pass).check(mv)?;
            node = self.add(node, pass);
        }
        self.position(node).check(mv)?;
        Ok(self.add(node, mv))
    }

    /// Takes a variation's move out of the tree, with all that follow it, and gives the node before.
    pub fn remove(&mut self, node: NodeId) -> Option<NodeId> {
        let (parent, _) = self.parent(node).filter(|_| node > self.end())?;
        self.nodes[parent].children.retain(|&child| child != node);
        Some(parent)
    }

    /// The tree in the order of PGN: each move is followed by its alternatives, in brackets.
    pub fn tokens(&self) -> Vec<Token> {
        enum Work {
            Write(Token),
            GoOnFrom(NodeId),
        }
        let (mut tokens, mut stack) = (Vec::new(), vec![Work::GoOnFrom(0)]);
        while let Some(work) = stack.pop() {
            match work {
                Work::Write(token) => tokens.push(token),
                Work::GoOnFrom(node) => {
                    let Some((&next, others)) = self.nodes[node].children.split_first() else {
                        continue;
                    };
                    tokens.push(Token::Move(next));
                    stack.push(Work::GoOnFrom(next));
                    for &other in others.iter().rev() {
                        let [open, mv, close] =
                            [Token::Open, Token::Move(other), Token::Close].map(Work::Write);
                        stack.extend([close, Work::GoOnFrom(other), mv, open]);
                    }
                }
            }
        }
        tokens
    }

    fn add(&mut self, node: NodeId, mv: G::Move) -> NodeId {
        if let Some((known, _)) = self.children(node).find(|&(_, tried)| tried == mv) {
            return known;
        }
        let child = self.nodes.len();
        self.nodes.push(Node {
            position: self.position(node).after(mv),
            parent: Some((node, mv)),
            place: self.place(node) + 1,
            children: Vec::new(),
        });
        self.nodes[node].children.push(child);
        child
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect4::{Column, Connect4};

    fn written(tree: &Variations<Connect4>) -> String {
        let word = |token| match token {
            Token::Move(node) => Connect4::move_name(tree.parent(node).unwrap().1),
            Token::Open => "(".into(),
            Token::Close => ")".into(),
        };
        tree.tokens().into_iter().map(word).collect()
    }

    #[test]
    fn variations_branch_nest_and_leave_the_game_alone() {
        let start = Connect4::start(Connect4::DEFAULT_SIZE).unwrap();
        let mut tree = Variations::new(Record::parse(start, "4453").unwrap());
        let mut play = |node, column: usize| tree.play(node, Column::new(column - 1)).unwrap();
        assert_eq!(play(1, 4), 2);
        let side = play(1, 1);
        let (deeper, nested) = (play(side, 2), play(side, 7));
        play(1, 6);
        assert_eq!(written(&tree), "44(12(7))(6)53");
        assert_eq!(tree.record_to(nested).text(), "417");
        assert_eq!(tree.branch_point(nested), 1);
        assert_eq!(
            [
                tree.stepped(side, 9),
                tree.stepped(1, 9),
                tree.stepped(nested, -2)
            ],
            [deeper, 4, 1]
        );
        assert_eq!([tree.remove(2), tree.remove(side)], [None, Some(1)]);
        assert_eq!(written(&tree), "44(6)53");
    }
}
