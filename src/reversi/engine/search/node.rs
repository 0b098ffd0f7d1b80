//! The alpha-beta search of one node.
//!
//! The same code serves the midgame and the ending. A node is in the ending when its depth equals
//! its empty squares; its window is then one grain wide, and its scores are final scores.

use super::history::History;
use super::ordering::Child;
use super::sharing::{Frame, Halt, Shared};
use super::table::{Draft, Entry, hash};
use super::{DISK, INFINITY, Rules};

/// Threads share the nodes of an ending from this many empty squares.
const SHARED_EMPTIES: usize = 14;

/// Threads share midgame nodes from this depth.
const SHARED_DEPTH: usize = 6;

/// What one thread keeps from one search to the next.
#[derive(Default)]
pub struct Memory<C> {
    /// For the leaf solver.
    pub cache: C,
    /// For the order of midgame moves.
    pub history: History,
}

/// One thread's search.
pub struct Worker<'a, R: Rules> {
    /// The board's rules.
    pub rules: R,
    /// What the threads share.
    pub shared: &'a Shared<'a>,
    /// What this thread keeps.
    pub memory: &'a mut Memory<R::Cache>,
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
    /// The evaluation, once it has been needed.
    pub estimate: Option<i32>,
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
            estimate: None,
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
    /// The score of `board` at `depth`, or a bound on it if that is outside the window. `estimate` is
    /// its evaluation, if that is known.
    #[inline(always)]
    pub fn search(
        &mut self,
        board: &R::Board,
        estimate: Option<i32>,
        (alpha, beta): (i32, i32),
        depth: usize,
    ) -> Result<i32, Halt> {
        let rules = self.rules;
        rules.vectorize(
            #[inline(always)]
            move || {
                let empties = rules.empties(board);
                let mut node = Node::new(*board, alpha, beta, depth, empties);
                node.estimate = estimate;
                if depth == empties && empties <= rules.leaf_empties() {
                    let cache = &mut self.memory.cache;
                    Ok(DISK * rules.solve_leaf(cache, board, alpha / DISK, &mut self.nodes))
                } else if depth == 0 {
                    Ok(self.estimate(&mut node))
                } else {
                    self.enter(node)
                }
            },
        )
    }

    /// The evaluation of `board`, which counts as a node.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &R::Board) -> i32 {
        self.nodes += 1;
        self.rules.evaluate(board)
    }

    /// The evaluation of `node`, made only once.
    #[inline(always)]
    pub fn estimate(&mut self, node: &mut Node<R::Board>) -> i32 {
        let estimate = match node.estimate {
            Some(estimate) => estimate,
            None => self.evaluate(&node.board),
        };
        *node.estimate.insert(estimate)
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
                Some(_) => Ok(-self.search(&passed, None, (-beta, -alpha), node.depth)?),
                None => Ok(DISK * rules.final_score(&board)),
            };
        }
        if node.depth == 1 {
            return Ok(match self.last_ply_cut(&mut node) {
                Some(score) => score,
                None => self.last_ply(&mut node, moves),
            });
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
        if let Some(score) = self.probcut(&mut node)? {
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

    /// Searches `first` and then the other `moves`, until one reaches `beta`.
    #[inline(always)]
    pub fn try_moves(
        &mut self,
        node: &mut Node<R::Board>,
        moves: R::Moves,
        first: Option<usize>,
    ) -> Result<(), Halt> {
        if let Some(square) = first {
            self.try_move(
                node,
                &Child::new(self.rules.play(&node.board, square), square),
            )?;
            if node.score >= node.beta {
                return Ok(());
            }
        }
        let start = self.list(&node.board, moves.filter(|&square| Some(square) != first));
        let deepest_unstored = if node.is_ending() {
            self.rules.leaf_empties()
        } else {
            1
        };
        if node.depth - 1 > deepest_unstored {
            for child in &self.children[start..] {
                self.shared.table.prefetch(self.rules.key(&child.board));
            }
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
                self.try_move(node, &child)?;
            }
        }
        Ok(())
    }

    /// Searches one move: after the first, with a null window unless that shows it to be better.
    #[inline(always)]
    fn try_move(&mut self, node: &mut Node<R::Board>, child: &Child<R::Board>) -> Result<(), Halt> {
        let (alpha, depth) = (node.alpha, node.depth - 1);
        let scout = node.score > -INFINITY && !node.is_ending() && depth > 1;
        let mut beta = if scout { alpha + 1 } else { node.beta };
        let score = loop {
            let score = -self.search(&child.board, child.estimate, (-beta, -alpha), depth)?;
            if score < beta || score >= node.beta {
                break score;
            }
            beta = node.beta;
        };
        node.score = node.score.max(score);
        if score > alpha {
            (node.alpha, node.best) = (score, Some(child.square));
        }
        Ok(())
    }
}
