//! Many games, indexed by every position that they reached.
//!
//! Each position of each game is a step. The index is a sorted list of words, each a position's canonical
//! key above a step's number, so the games that reached a position lie side by side.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use super::{
    Caption, HasFiles, Outcome, ReadGame, Record,
    symmetry::{Symmetric, Symmetry},
};
use crate::{
    stop::Stop,
    text::{FileError, grouped},
};

/// The bits of a step's number. The key keeps the other 40, so among the 140,000 positions with one
/// number of empty cells, a wrong one turns up in one question of eight million.
const STEP_BITS: u32 = 24;
const MAX_STEPS: usize = 1 << STEP_BITS;

/// A game at one of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit(u32);

#[derive(Clone, Copy)]
struct Step<M> {
    /// The move played from here, as the game had it.
    next: Option<M>,
    /// What turns the game's position into the canonical one.
    symmetry: Symmetry,
    outcome: Option<Outcome>,
}

struct Entry<G> {
    start: G,
    first_step: usize,
    caption: Caption,
}

/// A move from a position, and how it went for the mover.
#[derive(Clone, Debug, PartialEq)]
pub struct Continuation<M> {
    /// The move. Of mirror images it is the one that was played most.
    pub mv: M,
    /// The games that went on with it, those of unknown result among them.
    pub games: usize,
    /// The mover's wins, draws and losses.
    pub results: [usize; 3],
}

/// What the games say about one position.
pub struct Reached<M> {
    /// The moves that were played, the most frequent first.
    pub next: Vec<Continuation<M>>,
    /// The games that reached it, the last read first.
    pub visits: Vec<Visit>,
}

/// The games of some files.
pub struct Archive<G: Symmetric> {
    games: Vec<Entry<G>>,
    steps: Vec<Step<G::Move>>,
    /// A sorted list for each number of empty cells.
    index: Vec<Vec<u64>>,
    /// The files and games that could not be read.
    pub faults: Vec<FileError>,
    /// What was passed over, each with its file's name.
    pub notes: Vec<String>,
}

impl<G: Symmetric + HasFiles> Archive<G> {
    /// Reads files, and folders of them, until it is stopped. Moves alone are played from `start`.
    pub fn load(paths: &[PathBuf], start: &G, stop: &Stop) -> Self {
        let mut archive = Self::empty();
        let files = paths
            .iter()
            .flat_map(|path| files_at(path, G::FILE_ENDINGS));
        for file in files.take_while(|_| !stop.is_requested()) {
            match file.and_then(|file| archive.read(&file, start, stop)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => break,
                Err(fault) => archive.faults.push(fault),
            }
        }
        archive.sort();
        archive
    }

    fn read(&mut self, path: &Path, start: &G, stop: &Stop) -> Result<ControlFlow<()>, FileError> {
        let mut flow = ControlFlow::Continue(());
        let notes = G::read_file(path, start, &mut |game| {
            match game {
                _ if stop.is_requested() => flow = ControlFlow::Break(()),
                Ok(game) if self.steps.len() + game.record.moves().len() >= MAX_STEPS => {
                    let limit = grouped(MAX_STEPS as u64);
                    let cause =
                        format!("more than the limit of {limit} positions; the rest are not read");
                    self.faults.push(FileError::at(path, game.line, cause));
                    flow = ControlFlow::Break(());
                }
                Ok(ReadGame {
                    is_board: true,
                    line,
                    ..
                }) => {
                    let cause = "a board does not tell the order of its moves";
                    self.faults.push(FileError::at(path, line, cause));
                }
                Ok(game) => self.add(&game.record, game.caption),
                Err(fault) => self.faults.push(fault),
            }
            flow
        })?;
        self.notes
            .extend(notes.iter().map(|note| note.in_file(path)));
        Ok(flow)
    }
}

impl<G: Symmetric> Archive<G> {
    fn empty() -> Self {
        Self {
            games: Vec::new(),
            steps: Vec::new(),
            index: Vec::new(),
            faults: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn add(&mut self, record: &Record<G>, caption: Caption) {
        let (first_step, outcome) = (self.steps.len(), caption.outcome);
        let mut empty_cells = record.start().empty_cells();
        self.index
            .resize(self.index.len().max(empty_cells + 1), Vec::new());
        for (place, (key, symmetry)) in G::canonical_keys(record).into_iter().enumerate() {
            let next = record.moves().get(place).copied();
            self.index[empty_cells].push(key << STEP_BITS | self.steps.len() as u64);
            self.steps.push(Step {
                next,
                symmetry,
                outcome,
            });
            empty_cells -= usize::from(next.is_some() && next != G::PASS);
        }
        self.games.push(Entry {
            start: record.start().clone(),
            first_step,
            caption,
        });
    }

    fn sort(&mut self) {
        for words in &mut self.index {
            words.sort_unstable();
            words.shrink_to_fit();
        }
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The games that reached `position` or a mirror image of it, in any order of moves.
    pub fn look_up(&self, position: &G) -> Reached<G::Move> {
        let (key, symmetry) = position.canonical();
        let words = self
            .index
            .get(position.empty_cells())
            .map_or(&[][..], Vec::as_slice);
        let (least, size, mover) = (key << STEP_BITS, position.size(), position.to_move());
        let words = &words[words.partition_point(|&word| word < least)..];
        let found = &words[..words.partition_point(|&word| word - least < MAX_STEPS as u64)];
        let visits: Vec<_> = found
            .iter()
            .rev()
            .map(|&word| Visit((word - least) as u32))
            .collect();
        let unplayed = |mv| Continuation {
            mv,
            games: 0,
            results: [0; 3],
        };
        let mut groups: Vec<Vec<_>> = (position.distinct_moves().into_iter())
            .map(|group| group.into_iter().map(unplayed).collect())
            .collect();
        for step in visits.iter().map(|visit| self.steps[visit.0 as usize]) {
            let mv = step
                .next
                .map(|mv| G::turned(G::turned(mv, step.symmetry, size), symmetry.inverse(), size));
            let Some(next) = groups.iter_mut().flatten().find(|next| Some(next.mv) == mv) else {
                continue;
            };
            next.games += 1;
            match step.outcome {
                Some(Outcome::Win(side)) => next.results[if side == mover { 0 } else { 2 }] += 1,
                Some(Outcome::Draw) => next.results[1] += 1,
                None => {}
            }
        }
        let mut next: Vec<_> = groups.into_iter().filter_map(merged).collect();
        next.sort_by_key(|next| std::cmp::Reverse(next.games));
        Reached { next, visits }
    }

    fn entry(&self, visit: Visit) -> &Entry<G> {
        &self.games[self
            .games
            .partition_point(|game| game.first_step <= visit.0 as usize)
            - 1]
    }

    /// Who played a game, and how it ended.
    pub fn caption(&self, visit: Visit) -> &Caption {
        &self.entry(visit).caption
    }

    /// A whole game, and the number of its moves before the position that was looked up.
    pub fn record(&self, visit: Visit) -> (Record<G>, usize) {
        let entry = self.entry(visit);
        let mut record = Record::new(entry.start.clone());
        let mut moves = self.steps[entry.first_step..]
            .iter()
            .map_while(|step| step.next);
        moves
            .try_for_each(|mv| record.play(mv))
            .expect("only legal games are kept");
        (record, visit.0 as usize - entry.first_step)
    }
}

/// Mirror images as one move, unless none was played.
fn merged<M: Copy>(mut group: Vec<Continuation<M>>) -> Option<Continuation<M>> {
    group.sort_by_key(|next| std::cmp::Reverse(next.games));
    let sum = group.into_iter().reduce(|sum, next| Continuation {
        mv: sum.mv,
        games: sum.games + next.games,
        results: [0, 1, 2].map(|index| sum.results[index] + next.results[index]),
    });
    sum.filter(|sum| sum.games > 0)
}

/// `path` itself, or the files with one of `endings` in that folder, by name.
fn files_at(path: &Path, endings: &[&str]) -> Vec<Result<PathBuf, FileError>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_wanted = |file: &PathBuf| {
        let ending = file.extension().unwrap_or_default();
        file.is_file()
            && endings
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
    };
    let mut files: Vec<_> = match path.read_dir() {
        Ok(entries) => entries
            .flatten()
            .map(|entry| entry.path())
            .filter(is_wanted)
            .collect(),
        Err(error) => return vec![Err(FileError::io(path, &error))],
    };
    if files.is_empty() {
        let cause = format!("no file in this folder ends in .{}", endings.join(", ."));
        return vec![Err(FileError::new(path, cause))];
    }
    files.sort();
    files.into_iter().map(Ok).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::{Game, testing::random_game},
        reversi::Reversi,
        size::Size,
    };

    fn assert_agrees_with_a_plain_scan<G: Symmetric>(size: Size) {
        let records: Vec<_> = (0..40)
            .map(|seed| random_game::<G>(size, seed, 99))
            .collect();
        let mut archive = Archive::empty();
        for record in &records {
            archive.add(
                record,
                Caption {
                    outcome: record.position().outcome(),
                    ..Caption::default()
                },
            );
        }
        archive.sort();
        let keys: Vec<_> = records.iter().map(G::canonical_keys).collect();
        for position in records[..3].iter().flat_map(Record::positions) {
            let (reached, key) = (archive.look_up(&position), position.canonical().0);
            // Each game that was here, with the number of moves that it took.
            let place_in = |game: usize| keys[game].iter().position(|other| other.0 == key);
            let games: Vec<_> = (0..records.len())
                .rev()
                .filter_map(|game| Some((game, place_in(game)?)))
                .collect();
            let listed = reached.visits.iter().map(|&visit| archive.record(visit));
            assert!(
                listed.eq(games
                    .iter()
                    .map(|&(game, place)| (records[game].clone(), place)))
            );
            for next in &reached.next {
                let after = position.after(next.mv).canonical().0;
                let went_on = games.iter().filter(|&&(game, place)| {
                    keys[game]
                        .get(place + 1)
                        .is_some_and(|other| other.0 == after)
                });
                let outcomes: Vec<_> = went_on
                    .map(|&(game, _)| records[game].position().outcome())
                    .collect();
                let mover = position.to_move();
                let results =
                    [Outcome::Win(mover), Outcome::Draw, Outcome::Win(!mover)].map(|result| {
                        outcomes
                            .iter()
                            .filter(|&&outcome| outcome == Some(result))
                            .count()
                    });
                assert_eq!((next.games, next.results), (outcomes.len(), results));
            }
            let played: usize = reached.next.iter().map(|next| next.games).sum();
            assert_eq!(
                played,
                if position.outcome().is_some() {
                    0
                } else {
                    games.len()
                }
            );
        }
    }

    #[test]
    fn the_index_agrees_with_a_plain_scan() {
        assert_agrees_with_a_plain_scan::<Reversi>(Size::square(8));
        assert_agrees_with_a_plain_scan::<Reversi>(Size::square(4));
        assert_agrees_with_a_plain_scan::<Connect4>(Size::new(4, 4));
    }

    #[test]
    fn a_folder_is_read_past_its_bad_games() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("a.txt", "f5d6c3\nf5a1\n"),
            ("b.TXT", "c4e3f6\nd3c3\n"),
            ("c.md", "f5d6"),
        ] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let start = Reversi::start(Reversi::DEFAULT_SIZE).unwrap();
        let archive = Archive::load(&[folder.path().into()], &start, &Stop::new());
        assert_eq!(
            (
                archive.games(),
                archive.faults.len(),
                archive.faults[0].line
            ),
            (3, 1, Some(2))
        );
        let reached = archive.look_up(Record::parse(start, "e6").unwrap().position());
        let next: Vec<_> = reached
            .next
            .iter()
            .map(|next| (Reversi::move_name(next.mv), next.games))
            .collect();
        assert_eq!(next, [("f4".into(), 2), ("f6".into(), 1)]);
    }
}
