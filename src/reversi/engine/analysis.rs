//! The engine as players, hints and reviews see it: searches within limits.

use std::time::Duration;

use super::book::Book;
use super::search::{DISK, RootScore, Stage, TranspositionTable};
use super::tree::{SearchContext, Tree, with_tree};
use crate::game::{Analysis, Choice, Engine, Game, Limits, Resources, Score, symmetry::Symmetric};
use crate::reversi::{Move, Reversi};
use crate::search::{Budget, cpu::AnyCpu};
use crate::stop::Stop;

/// The engine, with the table that it keeps between searches.
pub struct ReversiEngine {
    resources: Resources,
    /// With its size in megabytes.
    table: Option<(TranspositionTable, usize)>,
}

impl ReversiEngine {
    /// An engine that has claimed no memory yet.
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            table: None,
        }
    }

    /// The book, unless it is turned off or a limit on depth asks for a weaker answer.
    pub fn book(&self, limits: Limits) -> Option<&'static Book> {
        (self.resources.book && limits.depth.is_none()).then(Book::built_in)
    }

    /// Calls `work` with the tree of `position`, which stops at `stop` or the time limit.
    fn run<T>(
        &mut self,
        position: &Reversi,
        limits: Limits,
        stop: &Stop,
        work: impl FnOnce(&mut dyn Tree) -> T,
    ) -> T {
        let budget = Budget::until(stop).with_time(limits.time);
        let megabytes =
            table_megabytes(limits, position.empty_cells()).min(self.resources.memory_mb);
        self.table.take_if(|(_, size)| *size < megabytes);
        let (table, _) = self
            .table
            .get_or_insert_with(|| (TranspositionTable::new(megabytes << 20), megabytes));
        table.next_generation();
        let context = SearchContext {
            kernel: AnyCpu::best(),
            table,
            threads: self.resources.threads,
            budget,
            report: &|_| {},
        };
        with_tree(position, context, work)
    }
}

/// The system clears every page that a table touches, so a short search wants a small one.
fn table_megabytes(limits: Limits, empties: usize) -> usize {
    let plies = plies(limits);
    if plies <= 6 || empties <= 14 {
        1
    } else if plies <= 12
        || empties <= 20
        || limits
            .time
            .is_some_and(|time| time <= Duration::from_millis(250))
    {
        8
    } else {
        32
    }
}

fn plies(limits: Limits) -> usize {
    limits.depth.map_or(usize::MAX, |plies| plies as usize)
}

fn score(units: i32, exact: bool) -> Score {
    if exact {
        Score::Exact(units / DISK)
    } else {
        Score::Estimate(units as f32 / DISK as f32)
    }
}

impl Engine<Reversi> for ReversiEngine {
    fn search(
        &mut self,
        position: &Reversi,
        mut limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Choice<Move>),
    ) -> Option<Choice<Move>> {
        if let Some(known) = self.book(limits).and_then(|book| book.analysis(position)) {
            return known.choice().inspect(|choice| report(choice));
        }
        let empties = position.empty_cells();
        match position.legal_moves().len() {
            0 => return None,
            // A forced move only needs a score.
            1 => limits.time = limits.time.map(|time| time / 8),
            _ => {}
        }
        self.run(position, limits, stop, |tree| {
            let (mut root_score, mut depth, mut choice) = (RootScore::default(), 0, None);
            for stage in Stage::schedule(empties, plies(limits)) {
                let finished = tree.run(None, stage, &mut root_score);
                if finished {
                    depth = stage.depth(empties) as u32;
                }
                let line = tree.line(None, root_score);
                let score = Some(score(root_score.score, finished && stage == Stage::Exact));
                let latest = choice.insert(Choice {
                    mv: *line.first()?,
                    score,
                    nodes: tree.nodes(),
                    depth,
                    line,
                });
                if !finished {
                    break;
                }
                report(latest);
            }
            choice
        })
    }

    fn analyse(
        &mut self,
        position: &Reversi,
        limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Analysis<Move>),
    ) -> Analysis<Move> {
        if let Some(known) = self.book(limits).and_then(|book| book.analysis(position)) {
            report(&known);
            return known;
        }
        let empties = position.empty_cells();
        let mut replies: Vec<_> = position
            .distinct_moves()
            .into_iter()
            .map(|moves| Reply::new(position, moves))
            .collect();
        self.run(position, limits, stop, |tree| {
            let mut depth = 0;
            'stages: for stage in Stage::schedule(empties, plies(limits)) {
                let one_ply_on = match stage {
                    Stage::Midgame(plies) => Stage::Midgame(plies - 1),
                    ending => ending,
                };
                // Scores from two depths cannot be compared, so a stage counts only once it is whole.
                let mut deeper = replies.clone();
                for i in 0..deeper.len() {
                    if !deeper[i].deepen(tree, one_ply_on) {
                        break 'stages;
                    }
                    // Exact scores can be seconds apart. Each is news if the others reach the end too.
                    if stage == Stage::Exact && depth as usize == empties && i + 1 < deeper.len() {
                        replies.clone_from(&deeper);
                        report(&summary(tree, &replies, depth));
                    }
                }
                replies = deeper;
                replies.sort_by_key(|reply| reply.root_score.score);
                depth = stage.depth(empties) as u32;
                report(&summary(tree, &replies, depth));
                if replies.iter().all(|reply| reply.exact) {
                    break;
                }
            }
            summary(tree, &replies, depth)
        })
    }
}

/// A move, with the opponent's score for the position after it.
#[derive(Clone)]
struct Reply {
    mv: Move,
    /// The move and its mirror images, which share its score.
    equals: Vec<Move>,
    root_score: RootScore,
    exact: bool,
    ends_game: bool,
}

impl Reply {
    fn new(position: &Reversi, equals: Vec<Move>) -> Self {
        let mv = equals[0];
        Self {
            mv,
            equals,
            root_score: RootScore::default(),
            exact: false,
            ends_game: position.after(mv).outcome().is_some(),
        }
    }

    fn deepen(&mut self, tree: &mut dyn Tree, stage: Stage) -> bool {
        let finished = tree.run(Some(self.mv), stage, &mut self.root_score);
        self.exact = finished && (stage == Stage::Exact || self.ends_game);
        finished
    }
}

fn summary(tree: &dyn Tree, replies: &[Reply], depth: u32) -> Analysis<Move> {
    let mut replies = replies.to_vec();
    replies.sort_by_key(|reply| reply.root_score.score);
    Analysis {
        scores: replies
            .iter()
            .flat_map(|reply| {
                let score = score(-reply.root_score.score, reply.exact);
                reply.equals.iter().map(move |&mv| (mv, score))
            })
            .collect(),
        depth,
        nodes: tree.nodes(),
        line: replies
            .first()
            .map_or_else(Vec::new, |best| tree.line(Some(best.mv), best.root_score)),
    }
}
