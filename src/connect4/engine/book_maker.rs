//! Computes the opening book of 6x7, the most needed positions first.
//!
//! The book itself is the checkpoint: a position that it already answers costs nothing, so a run
//! that starts from an earlier book goes on where that one stopped.

use std::collections::HashSet;

use super::{
    perfect, root,
    solver::{
        Goal, Solver,
        book::{self, Book, Entry},
    },
};
use crate::{
    connect4::Connect4,
    game::{Game, Side},
    search::Budget,
    stop::Stop,
};

/// One part of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The exact score of every position with this many coins.
    Every(usize),
    /// The `perfect` player's move in every position with this many coins that its own play allows.
    OwnGames(usize),
}

impl Stage {
    /// The stages of a book that is complete to `coins` coins. Its own games go four coins further.
    pub fn all(coins: usize) -> Vec<Stage> {
        let stage = |every| [Stage::Every(every), Stage::OwnGames(every + 4)];
        let first = (0..4).map(Stage::OwnGames);
        let mut stages: Vec<_> = (0..=coins).flat_map(stage).collect();
        stages.splice(1..1, first);
        stages
    }
}

/// Fills a book.
pub struct BookMaker {
    solver: Solver,
    /// The positions after each of the `perfect` player's moves so far, by their number of coins.
    own_moves: Vec<Vec<Connect4>>,
}

impl BookMaker {
    /// Goes on from `book`, with a `solver` for 6x7.
    pub fn new(mut solver: Solver, book: Book) -> Self {
        solver.book = book;
        solver.findings = Some(Vec::new());
        Self {
            solver,
            own_moves: Vec::new(),
        }
    }

    /// The positions of `stage`. The stages before it must have been done.
    pub fn positions(&self, stage: Stage) -> Vec<Connect4> {
        let start = Connect4::start(Connect4::DEFAULT_SIZE)
            .into_iter()
            .collect();
        match stage {
            Stage::Every(coins) | Stage::OwnGames(coins @ (0 | 1)) => (0..coins)
                .fold(start, |games: Vec<_>, _| {
                    children(&games, stage == Stage::Every(coins))
                }),
            // The player's choice among equal moves need not be the mirror image of its choice.
            Stage::OwnGames(coins) => children(&self.own_moves[coins - 1], false),
        }
    }

    /// Solves one position of `stage`, and says whether it got to the end before `stop`.
    pub fn add(&mut self, stage: Stage, game: &Connect4, stop: &Stop) -> bool {
        let mut news = Vec::new();
        if let Stage::OwnGames(coins) = stage {
            let Some((mut candidates, best)) = perfect::best_move(&mut self.solver, game, stop)
            else {
                return false;
            };
            news.push(Entry::pinned(game, root::overall(&candidates)));
            let searched = candidates[..=best]
                .iter()
                .filter(|mv| mv.child.outcome().is_none());
            news.extend(searched.map(|mv| Entry::pinned(&mv.child, mv.bounds.negated())));
            self.own_moves
                .resize(self.own_moves.len().max(coins + 2), Vec::new());
            self.own_moves[coins + 1].push(candidates.swap_remove(best).child);
        } else {
            news.push(Entry::pinned(
                game,
                self.solver
                    .solve(game, Goal::Score, Budget::until(stop), &mut |_, _| {}),
            ));
        }
        self.solver.findings.get_or_insert_default().extend(news);
        !stop.is_requested()
    }

    /// The book with all that has been found so far.
    pub fn book(&mut self) -> &Book {
        self.solver
            .book
            .add(self.solver.findings.replace(Vec::new()).unwrap_or_default());
        &self.solver.book
    }
}

/// The unfinished positions one move after `games`, each once.
fn children(games: &[Connect4], merge_mirrors: bool) -> Vec<Connect4> {
    let mut seen = HashSet::new();
    let all = games
        .iter()
        .flat_map(|game| game.legal_moves().into_iter().map(|mv| game.after(mv)));
    all.filter(|game| game.outcome().is_none())
        .filter(|game| {
            seen.insert((
                book::code_of(game),
                (!merge_mirrors).then(|| Side::BOTH.map(|side| *game.coins(side))),
            ))
        })
        .collect()
}
