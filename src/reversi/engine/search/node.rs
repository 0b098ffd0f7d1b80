//! The alpha-beta search of one node.
//!
//! The same code serves the midgame and the ending. A node is in the ending when its depth equals
//! its empty squares; its window is then one grain wide, and its scores are final scores.

use super::ordering::Child;
use super::sharing::{Frame, Halt, Shared};
use super::table::{Draft, Entry, hash};
use super::{DISK, INFINITY, Rules};

/// Threads share the nodes of an ending from this many empty squares.
const SHARED_EMPTIES: usize = 14;

/// Threads share midgame nodes from this depth.
const SHARED_DEPTH: usize = 6;

/// One thread's search.
pub struct Worker<'a, R: Rules> {
    /// The board's rules.
    pub rules: R,
    /// What the threads share.
    pub shared: &'a Shared<'a>,
    /// For the leaf solver.
    pub cache: &'a mut R::Cache,
    /// How sure ProbCut must be in the ending.
    pub certainty: usize,
    /// Nodes not yet added to the shared count.
    pub nodes: u64,
    /// The moves of every node from the root to here.
    pub children: Vec<Child<R::Board>>,
    /// The nodes above that other threads may settle.
    pub path: Vec<Frame>,
}

/// A node being searched.
pub struct Node<B> {
    /// The position.
    pub board: B,
    /// The score to beat, which rises as moves are searched.
    pub alpha: i32,
    /// The score that ends the search.
    pub beta: i32,
    /// Plies to go.
    pub depth: usize,
    /// Empty squares.
    pub empties: usize,
    /// The best score so far.
    pub score: i32,
    /// The last move that raised `alpha`.
    pub best: Option<usize>,
}

impl<B> Node<B> {
    /// A node with no move searched yet.
    #[inline(always)]
    pub fn new(board: B, alpha: i32, beta: i32, depth: usize, empties: usize) -> Self {
        Self {
            board,
            alpha,
            beta,
            depth,
            empties,
            score: -INFINITY,
            best: None,
        }
    }

    /// Whether the search from here reaches the end of the game.
    #[inline(always)]
    pub fn is_ending(&self) -> bool {
        self.depth == self.empties
    }

    /// Whether the node is large enough for threads to share.
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.depth
            >= if self.is_ending() {
                SHARED_EMPTIES
            } else {
                SHARED_DEPTH
            }
    }
}

impl<R: Rules> Worker<'_, R> {
    /// The score of `board` at `depth`, or a bound on it if that is outside the window.
    #[inline(always)]
    pub fn search(
        &mut self,
        board: &R::Board,
        alpha: i32,
        beta: i32,
        depth: usize,
    ) -> Result<i32, Halt> {
        let rules = self.rules;
        rules.vectorize(
            #[inline(always)]
            move || {
                let empties = rules.empties(board);
                if depth == empties && empties <= rules.leaf_empties() {
                    Ok(DISK * rules.solve_leaf(self.cache, board, alpha / DISK, &mut self.nodes))
                } else if depth == 0 {
                    self.nodes += 1;
                    Ok(rules.evaluate(board))
                } else {
                    self.enter(Node::new(*board, alpha, beta, depth, empties))
                }
            },
        )
    }

    /// How thorough the search of a node is.
    #[inline(always)]
    pub fn draft(&self, depth: usize, ending: bool) -> Draft {
        Draft::new(depth, if ending { self.certainty } else { 0 })
    }

    /// Tries every way to settle a node without its moves, and then the moves.
    #[inline(always)]
    fn enter(&mut self, mut node: Node<R::Board>) -> Result<i32, Halt> {
        let (rules, table) = (self.rules, self.shared.table);
        let (board, alpha, beta) = (node.board, node.alpha, node.beta);
        self.nodes += 1;
        if self.nodes >= R::NODES_PER_POLL {
            self.poll()?;
        }
        let moves = rules.moves(&board);
        if moves.clone().next().is_none() {
            let passed = rules.pass(&board);
            return match rules.moves(&passed).next() {
                Some(_) => Ok(-self.search(&passed, -beta, -alpha, node.depth)?),
                None => Ok(DISK * rules.final_score(&board)),
            };
        }
        if node.depth == 1 {
            return Ok(self.last_ply(&board, moves, beta));
        }
        let (key, draft) = (rules.key(&board), self.draft(node.depth, node.is_ending()));
        let known = table.get(key);
        if let Some(score) = known.and_then(|entry| entry.settles(alpha, beta, draft)) {
            return Ok(score);
        }
        if node.is_ending()
            && let Some(ceiling) = rules.ceiling(&board, alpha / DISK)
        {
            return Ok(DISK * ceiling);
        }
        if let Some(score) = self.probcut(&node)? {
            return Ok(score);
        }

        let watched = self.shared.busy.is_some() && node.is_large();
        if watched {
            self.path.push(Frame {
                key,
                alpha,
                beta,
                draft,
                settled: None,
            });
        }
        // A midgame search's move is the strongest, but in the ending the cheapest proof is wanted.
        let first = known.filter(|entry| !node.is_ending() || entry.draft.depth() >= node.depth);
        let outcome = self.try_moves(&mut node, moves, first.and_then(|entry| entry.best));
        if watched && let Some(score) = self.path.pop().and_then(|frame| frame.settled) {
            return Ok(score);
        }
        outcome?;
        table.put(key, Entry::new(node.score, alpha, beta, node.best, draft));
        Ok(node.score)
    }

    /// One ply before the evaluation, where neither the table nor ordering pays.
    #[inline(always)]
    fn last_ply(&mut self, board: &R::Board, moves: R::Moves, beta: i32) -> i32 {
        let mut best = -INFINITY;
        for square in moves {
            self.nodes += 1;
            best = best.max(-self.rules.evaluate(&self.rules.play(board, square)));
            if best >= beta {
                break;
            }
        }
        best
    }

    /// Searches `first` and then the other `moves`, until one reaches `beta`.
    #[inline(always)]
    pub fn try_moves(
        &mut self,
        node: &mut Node<R::Board>,
        moves: R::Moves,
        first: Option<usize>,
    ) -> Result<(), Halt> {
        if let Some(square) = first {
            self.try_move(node, square, &self.rules.play(&node.board, square))?;
            if node.score >= node.beta {
                return Ok(());
            }
        }
        let start = self.children.len();
        for square in moves.filter(|&square| Some(square) != first) {
            let board = self.rules.play(&node.board, square);
            if node.depth
                > if node.is_ending() {
                    self.rules.leaf_empties() + 1
                } else {
                    2
                }
            {
                self.shared.table.prefetch(self.rules.key(&board));
            }
            self.children.push(Child {
                board,
                square,
                cost: 0,
            });
        }
        let outcome = self.try_children(node, start);
        self.children.truncate(start);
        outcome
    }

    #[inline(always)]
    fn try_children(&mut self, node: &mut Node<R::Board>, start: usize) -> Result<(), Halt> {
        self.order(node, start)?;
        let busy = self.shared.busy.as_ref().filter(|_| node.is_large());
        let end = self.children.len();
        let mut next = start;
        // Moves that are put off go to the back, past `end`, and are not put off again.
        while next < self.children.len() && node.score < node.beta {
            let child = self.children[next];
            next += 1;
            let claim = match busy {
                Some(busy) => busy.claim(hash(self.rules.key(&child.board))),
                None => None,
            };
            if busy.is_some() && claim.is_none() && next <= end && node.score > -INFINITY {
                self.children.push(child);
            } else {
                self.try_move(node, child.square, &child.board)?;
            }
        }
        Ok(())
    }

    /// Searches one move: after the first, with a null window unless that shows it to be better.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &mut Node<R::Board>,
        square: usize,
        child: &R::Board,
    ) -> Result<(), Halt> {
        let (alpha, depth) = (node.alpha, node.depth - 1);
        let scout = node.score > -INFINITY && !node.is_ending() && depth > 1;
        let mut beta = if scout { alpha + 1 } else { node.beta };
        let score = loop {
            let score = -self.search(child, -beta, -alpha, depth)?;
            if score < beta || score >= node.beta {
                break score;
            }
            beta = node.beta;
        };
        node.score = node.score.max(score);
        if score > alpha {
            (node.alpha, node.best) = (score, Some(square));
        }
        Ok(())
    }
}
