//! The opening book of 8×8: a score for every move of the early positions that matter most.
//!
//! The file is [`HEADER`] and then a page for each position, in rising order of their keys: the
//! key, the depth, the number of moves, and their scores. Numbers are little-endian. Mirror images
//! share a page, which lists the moves by their squares in the image that has the key.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::search::DISK;
use crate::game::{Analysis, Choice, Game, Record, Score, symmetry::Symmetric};
use crate::reversi::{Move, Reversi};
use crate::seed::SeededRng;

const HEADER: &[u8] = b"plyground reversi book 1\n";

// For the sake of variety a player gives up at most this many disks by one move, and in a game.
const LOSS_A_MOVE: f32 = 1.5;
const LOSS_A_GAME: f32 = 2.0;

/// What is known of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The plies that its good moves were searched to.
    pub depth: u8,
    /// For the mover, in score units, in the order of [`listed_moves`].
    pub scores: Vec<i16>,
}

/// Bytes that are no book of this version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a Reversi book of version 1, or a damaged one")]
pub struct NotABook;

/// A book.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    /// By the key that a position shares with its mirror images.
    pub(super) pages: BTreeMap<u64, Page>,
}

/// The key of a position's page, and its legal moves in the page's order.
pub fn listed_moves(position: &Reversi) -> (u64, Vec<Move>) {
    let ((key, symmetry), mut moves) = (position.canonical(), position.legal_moves());
    moves.sort_by_key(|&mv| match Reversi::turned(mv, symmetry, position.size()) {
        Move::Place(square) => Some((square.row(), square.col())),
        Move::Pass => None,
    });
    (key, moves)
}

impl Book {
    /// The book in this program.
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            Book::from_bytes(include_bytes!("book.bin")).expect("the built-in book is valid")
        });
        &BOOK
    }

    /// Reads a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NotABook> {
        let (mut rest, mut pages) = (bytes.strip_prefix(HEADER).ok_or(NotABook)?, Vec::new());
        while !rest.is_empty() {
            let (&[key @ .., depth, moves], after) =
                rest.split_first_chunk::<10>().ok_or(NotABook)?;
            let (scores, after) = after
                .split_at_checked(2 * usize::from(moves))
                .ok_or(NotABook)?;
            let scores = scores
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| i16::from_le_bytes(bytes));
            pages.push((
                u64::from_le_bytes(key),
                Page {
                    depth,
                    scores: scores.collect(),
                },
            ));
            rest = after;
        }
        let is_possible = |&score: &i16| i32::from(score).abs() <= 64 * DISK;
        let is_sound = pages.is_sorted_by(|a, b| a.0 < b.0)
            && pages
                .iter()
                .all(|(_, page)| !page.scores.is_empty() && page.scores.iter().all(is_possible));
        is_sound
            .then(|| Self {
                pages: pages.into_iter().collect(),
            })
            .ok_or(NotABook)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        for (key, page) in &self.pages {
            bytes.extend(key.to_le_bytes());
            bytes.extend([page.depth, page.scores.len() as u8]);
            bytes.extend(page.scores.iter().flat_map(|score| score.to_le_bytes()));
        }
        bytes
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.pages.len()
    }

    /// The scores of a position's moves, if it is in the book, with the book's best line.
    pub fn analysis(&self, position: &Reversi) -> Option<Analysis<Move>> {
        let mut analysis = self.scores(position)?;
        let (mut position, mut best) = (position.clone(), analysis.best());
        while let Some((mv, _)) = best {
            analysis.line.push(mv);
            position.play(mv);
            best = self.scores(&position).and_then(|next| next.best());
        }
        Some(analysis)
    }

    /// One of the good moves after `record`, by lot.
    pub fn varied(&self, record: &Record<Reversi>, rng: &mut SeededRng) -> Option<Choice<Move>> {
        let position = record.position();
        let analysis = self.scores(position)?;
        let loss = |analysis: &Analysis<Move>, mv| {
            Some(analysis.best()?.1.value() - analysis.score_of(mv)?.value())
        };
        let earlier = record.positions().into_iter().zip(record.moves());
        let lost: f32 = earlier
            .filter(|(before, _)| before.to_move() == position.to_move())
            .filter_map(|(before, &mv)| loss(&self.scores(&before)?, mv))
            .sum();
        let allowed = (LOSS_A_GAME - lost).clamp(0.0, LOSS_A_MOVE);
        let mut good = analysis.scores.clone();
        good.retain(|&(mv, _)| loss(&analysis, mv) <= Some(allowed));
        let (mv, score) = rng.pick(&good)?;
        let later = self.analysis(&position.after(mv)).map(|next| next.line);
        let line = [mv].into_iter().chain(later.unwrap_or_default()).collect();
        Analysis {
            scores: vec![(mv, score)],
            line,
            ..analysis
        }
        .choice()
    }

    fn scores(&self, position: &Reversi) -> Option<Analysis<Move>> {
        if position.size() != Reversi::DEFAULT_SIZE {
            return None;
        }
        let (key, moves) = listed_moves(position);
        let page = self
            .pages
            .get(&key)
            .filter(|page| page.scores.len() == moves.len())?;
        let mut scores: Vec<_> = moves.into_iter().zip(&page.scores).collect();
        scores.sort_by_key(|&(_, &score)| -score);
        let in_disks = |(mv, &score)| (mv, Score::Estimate(f32::from(score) / DISK as f32));
        Some(Analysis {
            scores: scores.into_iter().map(in_disks).collect(),
            depth: page.depth.into(),
            nodes: 0,
            line: Vec::new(),
        })
    }
}
