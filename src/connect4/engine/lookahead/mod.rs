//! The search that estimates: alpha-beta to a depth, on a board of any size. Searched to the end,
//! it also proves scores on boards too large for the solver.

mod board;

use board::Board;

use super::super::{Connect4, position::MAX_SIDE};
use crate::{game::Game, search::Budget};

/// A win is this plus Pons's score; every estimate is nearer to 0.
pub const WIN: i32 = 20_000;
/// Beyond every value.
pub const INFINITY: i32 = 30_000;
/// As a depth: to the end of the game, with nothing left out.
const TO_THE_END: i32 = i16::MAX as i32;
/// The deepest line that is followed, which bounds the stack.
const MAX_PLY: u32 = 400;
const POLL_NODES: u64 = 256;
const TABLE_BITS: u32 = 18;

/// What a search found of one position.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    lower: i16,
    upper: i16,
    depth: i16,
    best: u8,
}

/// The search and its table.
pub struct Lookahead {
    /// Made at the first search. Plain words, because those are zeroed without being touched.
    table: Vec<[u64; 2]>,
    bits: u32,
    /// The empty board of the size that was searched last.
    empty: Option<Board>,
    /// The positions visited so far.
    pub nodes: u64,
}

impl Lookahead {
    /// A search whose table takes at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        let bits = (bytes / 16).max(2).ilog2().min(TABLE_BITS);
        Self {
            table: Vec::new(),
            bits,
            empty: None,
            nodes: 0,
        }
    }

    /// A search of `game`, which ends early if `budget` is spent.
    pub fn on<'a>(&'a mut self, game: &Connect4, budget: Budget<'a>) -> Search<'a> {
        if self.table.is_empty() {
            self.table = vec![[0; 2]; 1 << self.bits];
        }
        self.empty.take_if(|empty| empty.size() != game.size());
        let empty = self.empty.get_or_insert_with(|| Board::empty(game.size()));
        let board = empty.with_coins(game);
        Search {
            first_node: self.nodes,
            memory: self,
            board,
            budget,
            halted: false,
        }
    }

    fn get(&self, hash: u64) -> Option<Entry> {
        let [stored, data] = self.table[(hash >> (64 - self.bits)) as usize];
        (stored == hash && data != 0).then_some(Entry {
            hash,
            lower: data as i16,
            upper: (data >> 16) as i16,
            depth: (data >> 32) as i16,
            best: (data >> 48) as u8,
        })
    }

    fn put(&mut self, entry: Entry) {
        let fields = [entry.lower, entry.upper, entry.depth, entry.best.into()];
        let data = fields
            .into_iter()
            .rev()
            .fold(0, |data, field| data << 16 | u64::from(field as u16));
        self.table[(entry.hash >> (64 - self.bits)) as usize] = [entry.hash, data];
    }
}

/// A search under way in one position.
pub struct Search<'a> {
    memory: &'a mut Lookahead,
    board: Board,
    budget: Budget<'a>,
    /// The count of nodes when this search began.
    first_node: u64,
    halted: bool,
}

impl Search<'_> {
    /// The value of a move in `col` that does not end the game, `depth` plies deep with the move
    /// itself. At or below `floor` it is only an upper bound. `None` if the search was ended.
    pub fn value_of(&mut self, col: usize, depth: u32, floor: i32) -> Option<i32> {
        self.board.play(col);
        let value = self.reply(depth as i32 - 1, floor, INFINITY, 1, floor == -INFINITY, 0);
        self.board.undo(col);
        (!self.halted).then_some(value)
    }

    /// How good a move in `col` looks at a glance.
    pub fn promise(&self, col: usize) -> i32 {
        self.board.promise(col)
    }

    /// A lower bound on Pons's score that reaches `target`, or an upper bound below it.
    pub fn prove(&mut self, target: i32) -> Option<i32> {
        let beta = value_of_score(target);
        let value = self.node(TO_THE_END, beta - 1, beta, 0);
        (!self.halted).then_some(score_of_value(value).unwrap_or(0))
    }

    /// The moves that the search expects after one in `col`, at most `plies` with that one.
    pub fn line(&mut self, col: usize, plies: u32) -> Vec<usize> {
        let mut line = vec![col];
        self.board.play(col);
        while line.len() < plies as usize {
            let tactics = self.board.tactics();
            let remembered = self
                .memory
                .get(self.board.hash)
                .map_or(0, |entry| 1 << entry.best);
            let choices = if tactics.safe.is_power_of_two() {
                tactics.safe
            } else {
                tactics.safe & remembered
            };
            if tactics.wins != 0 || choices == 0 {
                break;
            }
            line.push(choices.trailing_zeros() as usize);
            self.board.play(choices.trailing_zeros() as usize);
        }
        line.iter().rev().for_each(|&col| self.board.undo(col));
        line
    }

    /// The value of a win with the `ply`-th coin from here, or of a draw if the board is full by then.
    fn win_at(&self, ply: i32) -> i32 {
        value_of_score((self.board.empties + 2 - ply).max(0) / 2)
    }

    fn node(&mut self, depth: i32, mut alpha: i32, beta: i32, ply: u32) -> i32 {
        self.memory.nodes += 1;
        if self.memory.nodes.is_multiple_of(POLL_NODES) {
            self.halted |= self.budget.is_spent(self.memory.nodes - self.first_node);
        }
        self.halted |= ply > MAX_PLY;
        let tactics = self.board.tactics();
        if tactics.wins != 0 {
            return self.win_at(1);
        }
        if tactics.safe == 0 || self.board.empties <= 2 {
            return if tactics.safe == 0 {
                -self.win_at(2)
            } else {
                0
            };
        }
        if self.win_at(3) <= alpha {
            return self.win_at(3);
        }
        if -self.win_at(4) >= beta {
            return -self.win_at(4);
        }
        // A forced reply is played out at no cost in depth.
        if tactics.in_danger && !self.halted {
            let col = tactics.safe.trailing_zeros() as usize;
            self.board.play(col);
            let value = -self.node(depth, -beta, -alpha, ply + 1);
            self.board.undo(col);
            return value;
        }
        if depth <= 0 || self.halted {
            return self.board.evaluate().clamp(-WIN / 2, WIN / 2);
        }
        let hash = self.board.hash;
        let entry = self.memory.get(hash);
        if let Some(Entry { lower, upper, .. }) =
            entry.filter(|entry| i32::from(entry.depth) >= depth)
        {
            if i32::from(lower) >= beta || lower == upper {
                return lower.into();
            }
            if i32::from(upper) <= alpha {
                return upper.into();
            }
        }

        let (moves, count) = self.ordered(tactics.safe, entry.map(|entry| entry.best));
        let is_proof = depth == TO_THE_END;
        let (floor, mut best) = (alpha, (-INFINITY, 0));
        for (turn, &(_, col)) in moves[..count].iter().enumerate() {
            // Late moves are seldom best: near the leaves they are dropped, and elsewhere cut short.
            let is_late = !is_proof && turn >= 2 && best.0 > -WIN;
            if is_late && beta - floor == 1 && turn as i32 > 2 + 2 * depth {
                break;
            }
            let cut = if is_late && depth >= 3 {
                1 + i32::from(turn >= 5 && depth >= 5)
            } else {
                0
            };
            self.board.play(col.into());
            let value = self.reply(
                if is_proof { depth } else { depth - 1 },
                alpha,
                beta,
                ply + 1,
                turn == 0,
                cut,
            );
            self.board.undo(col.into());
            if self.halted {
                return 0;
            }
            if value > best.0 {
                best = (value, col);
                alpha = alpha.max(value);
            }
            if alpha >= beta {
                break;
            }
        }
        let (value, col) = best;
        self.memory.put(Entry {
            hash,
            lower: if value > floor { value } else { -INFINITY } as i16,
            upper: if value < beta { value } else { INFINITY } as i16,
            depth: depth as i16,
            best: if value > floor { col } else { moves[0].1 },
        });
        value
    }

    /// The value, for the side that has just moved, of the opponent's position. Any move but the
    /// first is only tested against `alpha`, `cut` plies short, until it turns out to be better.
    fn reply(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        ply: u32,
        is_first: bool,
        cut: i32,
    ) -> i32 {
        if !is_first {
            let mut value = -self.node(depth - cut, -alpha - 1, -alpha, ply);
            if value > alpha && cut > 0 {
                value = -self.node(depth, -alpha - 1, -alpha, ply);
            }
            if value <= alpha || value >= beta {
                return value;
            }
        }
        -self.node(depth, -beta, -alpha, ply)
    }

    /// The columns of `safe`, with `first` ahead of the others and those by promise; and their count.
    fn ordered(&self, mut safe: u32, first: Option<u8>) -> ([(i16, u8); MAX_SIDE], usize) {
        let (mut moves, mut count) = ([(0, 0); MAX_SIDE], 0);
        while safe != 0 {
            let col = safe.trailing_zeros() as u8;
            moves[count] = (
                if Some(col) == first {
                    i16::MIN
                } else {
                    -self.board.promise(col.into()) as i16
                },
                col,
            );
            count += 1;
            safe &= safe - 1;
        }
        moves[..count].sort_unstable();
        (moves, count)
    }
}

/// The search's value for Pons's `score`.
pub fn value_of_score(score: i32) -> i32 {
    score + score.signum() * WIN
}

/// Pons's score for a `value` that is a win or a loss.
pub fn score_of_value(value: i32) -> Option<i32> {
    (value.abs() > WIN).then(|| value - value.signum() * WIN)
}
