//! The opening book, and how it is made.

use std::collections::HashSet;

use super::super::{Book, BookMaker};
use super::resources;
use crate::game::symmetry::{Symmetric, Symmetry};
use crate::game::{Game, HasEngine, Limits, Record, Side, Turn};
use crate::reversi::Reversi;
use crate::stop::Stop;

fn start() -> Reversi {
    Reversi::start(Reversi::DEFAULT_SIZE).unwrap()
}

fn grown(book: Book, positions: usize) -> Book {
    let mut maker = BookMaker::new(book, 4, resources(1));
    while maker.book().positions() < positions {
        maker.grow(positions, &Stop::new());
    }
    maker.book().clone()
}

/// Checks the scores of `position` and of all that follow it within `plies`, and counts the pages.
fn assert_minimax(book: &Book, position: &Reversi, plies: usize, seen: &mut HashSet<u64>) {
    let analysis = book.analysis(position).unwrap();
    assert_eq!(analysis.scores.len(), position.legal_moves().len());
    if plies == 0 || !seen.insert(position.canonical().0) {
        return;
    }
    for (mv, score) in analysis.scores {
        let after = position.after(mv);
        if let Some(reply) = book.analysis(&after) {
            assert_eq!(score.value(), -reply.scores[0].1.value());
            assert_minimax(book, &after, plies - 1, seen);
        }
    }
}

#[test]
fn a_book_carries_on_from_its_file_and_its_scores_follow_by_minimax() {
    let small = grown(Book::default(), 12);
    let read = Book::from_bytes(&small.to_bytes()).unwrap();
    assert_eq!(read, small);
    let (book, mut seen) = (grown(read, 40), HashSet::new());
    assert_minimax(&book, &start(), 60, &mut seen);
    assert_eq!((seen.len(), book.positions()), (40, 40));
}

#[test]
fn a_stopped_search_adds_nothing() {
    let (book, stop) = (grown(Book::default(), 3), Stop::new());
    stop.request();
    let mut maker = BookMaker::new(book.clone(), 4, resources(1));
    maker.grow(10, &stop);
    assert_eq!(maker.book(), &book);
}

#[test]
fn a_damaged_book_is_refused() {
    let bytes = grown(Book::default(), 2).to_bytes();
    let whole = (0..=bytes.len()).filter(|&end| Book::from_bytes(&bytes[..end]).is_ok());
    assert_eq!(whole.count(), 3);
    let impossible = [&bytes[..bytes.len() - 1], &[0x7f]].concat();
    assert!(Book::from_bytes(&impossible).is_err());
}

#[test]
fn the_built_in_book_is_small_steady_and_the_same_in_every_image() {
    let book = Book::built_in();
    assert!(book.positions() >= 5000 && book.to_bytes().len() <= 1_000_000);
    assert_minimax(book, &start(), 5, &mut HashSet::new());
    let record = Record::parse(start(), "f5d6c3d3c4").unwrap();
    let scores = book.analysis(record.position()).unwrap().scores;
    let keeps_start = |&symmetry: &_| start().key(symmetry) == start().key(Symmetry::IDENTITY);
    for symmetry in Symmetry::first(8).filter(keeps_start) {
        let turned = |mv| Reversi::turned(mv, symmetry, Reversi::DEFAULT_SIZE);
        let image = record
            .moves()
            .iter()
            .fold(start(), |image, &mv| image.after(turned(mv)));
        let seen = book.analysis(&image).unwrap();
        assert!(
            scores
                .iter()
                .all(|&(mv, score)| seen.score_of(turned(mv)) == Some(score))
        );
    }
}

#[test]
fn the_top_level_opens_from_the_book_with_variety_and_little_loss() {
    let (mut openings, mut engine) = (HashSet::new(), Reversi::engine(resources(1)));
    for seed in 0..30 {
        let (mut record, mut lost) = (Record::new(start()), [0.0; 2]);
        let mut players =
            Side::BOTH.map(|side| Reversi::level(10, 2 * seed + side.index() as u64, resources(1)));
        for ply in 0..6 {
            let choice = players[ply % 2]
                .choose(&Turn::new(&record, &Stop::new()))
                .unwrap();
            let known = engine.analyse(
                record.position(),
                Limits::millis(1),
                &Stop::new(),
                &mut |_| {},
            );
            assert_eq!((choice.nodes, known.nodes), (0, 0));
            lost[ply % 2] += known.scores[0].1.value() - known.score_of(choice.mv).unwrap().value();
            record.play(choice.mv).unwrap();
        }
        assert!(lost.iter().all(|&disks| disks <= 2.0));
        openings.insert(record.position().canonical().0);
    }
    assert!(openings.len() >= 6, "{}", openings.len());
}
