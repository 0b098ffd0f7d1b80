//! Grows the opening book, the most needed positions first.
//!
//! A move's score comes from a search until the position after it has a page, and then from that
//! page, by minimax. The book itself is the checkpoint: what to add next follows from it alone.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

use super::analysis::ReversiEngine;
use super::book::{Book, Page, listed_moves};
use super::search::DISK;
use crate::game::{Engine, Game, Limits, Resources, symmetry::Symmetric};
use crate::reversi::{Move, Reversi};
use crate::stop::Stop;

/// A line is as far-fetched for each ply as for each of this many score units that it loses.
const PLY_COST: i32 = DISK;

/// The side that errs less may be the engine, which hardly errs, so its losses count this often.
const CAREFUL_WEIGHT: i32 = 3;

// Every move is searched this deep, and in full only if it comes this many disks near the best.
const GLANCE_DEPTH: u32 = 10;
const NEAR_DISKS: f32 = 6.0;

/// A round adds one position for this many in the book, before the scores are passed up again.
const GROWTH: usize = 25;

/// Fills a book.
pub struct BookMaker {
    book: Book,
    engine: ReversiEngine,
    depth: u8,
}

impl BookMaker {
    /// Goes on from `book`, with searches of `depth` plies.
    pub fn new(book: Book, depth: u8, resources: Resources) -> Self {
        Self {
            book,
            engine: ReversiEngine::new(resources),
            depth,
        }
    }

    /// The book so far.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Adds a round of positions, but stops at `most` in all, or at `stop`.
    pub fn grow(&mut self, most: usize, stop: &Stop) {
        let size = self.book.positions();
        for position in self.most_needed((1 + size / GROWTH).min(most.saturating_sub(size))) {
            let Some((key, page)) = self.search(&position, stop) else {
                break;
            };
            self.book.pages.insert(key, page);
        }
        self.pass_up(&start(), &mut HashSet::new());
    }

    /// The `count` positions without a page that the least far-fetched lines lead to.
    fn most_needed(&self, count: usize) -> Vec<Reversi> {
        // Each line has its last position, its plies, and the losses of the mover and of the other side.
        let mut lines = vec![(start(), 0, [0, 0])];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let (mut seen, mut needed) = (BTreeSet::new(), Vec::new());
        while needed.len() < count
            && let Some(Reverse((_, line))) = queue.pop()
        {
            let (position, plies, [own, other]) = lines[line].clone();
            let (key, moves) = listed_moves(&position);
            if moves.is_empty() || !seen.insert(key) {
                continue;
            }
            let Some(page) = self.book.pages.get(&key) else {
                needed.push(position);
                continue;
            };
            let best = best_score(page);
            for (mv, &score) in moves.into_iter().zip(&page.scores) {
                let own = own + i32::from(best - score);
                let cost = own.max(other) + CAREFUL_WEIGHT * own.min(other) + PLY_COST * plies;
                queue.push(Reverse((cost, lines.len())));
                lines.push((position.after(mv), plies + 1, [other, own]));
            }
        }
        needed
    }

    /// The key and the page of `position`, unless stopped.
    fn search(&mut self, position: &Reversi, stop: &Stop) -> Option<(u64, Page)> {
        let glance = Limits::depth(GLANCE_DEPTH.min(self.depth.into()));
        let rough = self.engine.analyse(position, glance, stop, &mut |_| {});
        // Scores compare best when the same side is to move at the end of every search.
        let plies = u32::from(self.depth) - position.empty_cells() as u32 % 2;
        let mut scores: Vec<(Move, f32)> = Vec::new();
        for equals in position.distinct_moves() {
            let mut score = rough.score_of(equals[0])?.value();
            if score >= rough.best()?.1.value() - NEAR_DISKS {
                let after = position.after(equals[0]);
                let reply = self
                    .engine
                    .search(&after, Limits::depth(plies), stop, &mut |_| {});
                score = reply
                    .and_then(|reply| reply.score)
                    .map_or(score, |reply| -reply.value());
            }
            scores.extend(equals.into_iter().map(|mv| (mv, score)));
        }
        let (key, moves) = listed_moves(position);
        scores.sort_by_key(|(mv, _)| moves.iter().position(|listed| listed == mv));
        let page = Page {
            depth: self.depth,
            scores: scores
                .iter()
                .map(|(_, disks)| (disks * DISK as f32).round() as i16)
                .collect(),
        };
        (!stop.is_requested()).then_some((key, page))
    }

    /// Gives each move from `position` on that leads to a page the score of that page, and returns
    /// the best score if `position` has a page itself.
    fn pass_up(&mut self, position: &Reversi, done: &mut HashSet<u64>) -> Option<i16> {
        let key = position.canonical().0;
        let mut page = self.book.pages.get(&key)?.clone();
        if done.insert(key) {
            for (mv, score) in listed_moves(position).1.into_iter().zip(&mut page.scores) {
                *score = self
                    .pass_up(&position.after(mv), done)
                    .map_or(*score, |reply| -reply);
            }
            self.book.pages.insert(key, page.clone());
        }
        Some(best_score(&page))
    }
}

fn start() -> Reversi {
    Reversi::start(Reversi::DEFAULT_SIZE).expect("the usual board is a valid size")
}

fn best_score(page: &Page) -> i16 {
    page.scores.iter().copied().max().unwrap_or_default()
}
