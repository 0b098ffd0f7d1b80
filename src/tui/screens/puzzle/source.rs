//! Where a screen's puzzles come from, and what a result there counts for.

use std::sync::Arc;

use crate::{
    game::Record,
    seed::SeededRng,
    stop::Stop,
    text::count,
    training::{
        Oracle,
        progress::{GameProgress, Mistake},
        puzzle::{self, DAILY_LEVEL, Puzzle},
    },
    tui::{Env, games::Playable},
};

/// A supply of puzzles.
pub enum Source<G: Playable> {
    /// Without end, at one `level` or else at the person's own.
    Rated {
        level: Option<u8>,
        seeds: Box<SeededRng>,
    },
    /// Today's puzzle, by its seed.
    Daily(u64),
    /// The person's own mistakes.
    Mistakes,
    /// The positions of a file, and the index of the next.
    Problems {
        records: Arc<[Record<G>]>,
        next: usize,
    },
}

/// One puzzle of a [`Source`], before it is made.
#[derive(Clone, PartialEq)]
pub enum Order<G: Playable> {
    Rated {
        seed: u64,
        level: u8,
    },
    Daily(u64),
    Mistake(Mistake),
    Problem {
        record: Record<G>,
        number: usize,
        of: usize,
    },
}

impl<G: Playable> Source<G> {
    /// The next puzzle, unless there are no more.
    pub fn next(&mut self, progress: &GameProgress) -> Option<Order<G>> {
        Some(match self {
            Source::Rated { level, seeds } => Order::Rated {
                seed: seeds.next_u64(),
                level: level.unwrap_or_else(|| progress.puzzle_level()),
            },
            &mut Source::Daily(seed) => {
                // After today's puzzle come others, at the person's own level.
                let seeds = Box::new(SeededRng::new(crate::seed::fresh()));
                *self = Source::Rated { level: None, seeds };
                Order::Daily(seed)
            }
            Source::Mistakes => {
                let mut readable = progress
                    .mistakes
                    .iter()
                    .filter(|mistake| mistake.puzzle::<G>().is_some());
                Order::Mistake(readable.next()?.clone())
            }
            Source::Problems { records, next } => {
                let record = records.get(*next)?.clone();
                *next += 1;
                Order::Problem {
                    record,
                    number: *next,
                    of: records.len(),
                }
            }
        })
    }
}

impl<G: Playable> Order<G> {
    /// Makes the puzzle, which may take long. Nothing if `stop` comes first.
    pub fn make(&self, oracle: &mut dyn Oracle<G>, stop: &Stop) -> Option<Puzzle<G>> {
        match self {
            &Order::Rated { seed, level } => puzzle::generate(seed, level, oracle, stop),
            &Order::Daily(seed) => puzzle::generate(seed, DAILY_LEVEL, oracle, stop),
            Order::Mistake(mistake) => mistake.puzzle(),
            Order::Problem { record, .. } => Puzzle::best_move_of(record.clone(), oracle, stop),
        }
    }

    /// Its level, if it has one.
    pub fn level(&self) -> Option<u8> {
        match *self {
            Order::Rated { level, .. } => Some(level),
            Order::Daily(_) => Some(DAILY_LEVEL),
            Order::Mistake(_) | Order::Problem { .. } => None,
        }
    }

    /// A few words for the title of its panel.
    pub fn title(&self, progress: &GameProgress) -> String {
        match self {
            Order::Rated { level, .. } => format!("Level {level} of {}", puzzle::MAX_PUZZLE_LEVEL),
            Order::Daily(_) => "Today's puzzle".into(),
            Order::Mistake(_) => {
                format!("{} to put right", count(progress.mistakes.len(), "mistake"))
            }
            Order::Problem { number, of, .. } => format!("Problem {number} of {of}"),
        }
    }

    /// Keeps the result of the first try.
    pub fn count(&self, is_solved: bool, env: &mut Env) {
        if matches!(self, Order::Problem { .. }) {
            return;
        }
        let order = self.clone();
        env.change_progress(move |progress| {
            let progress = progress.of_mut(G::GAME);
            match &order {
                &Order::Rated { level, .. } => progress.count_puzzle(level, is_solved),
                &Order::Daily(seed) if progress.last_daily.replace(seed) != Some(seed) => {
                    progress.count_puzzle(DAILY_LEVEL, is_solved)
                }
                Order::Mistake(mistake) => progress.count_retry(mistake, is_solved),
                Order::Daily(_) | Order::Problem { .. } => {}
            }
        });
    }
}
