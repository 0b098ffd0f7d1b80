//! The `level:N` and `perfect` players.

use std::time::Duration;

use super::analysis::ReversiEngine;
use super::solver::{Goal, Solver};
use crate::game::{
    Choice, Engine, Game, Limits, MAX_LEVEL, Player, PlayerError, Resources, Score, Turn,
};
use crate::reversi::{Move, Reversi};
use crate::search::Budget;
use crate::seed::SeededRng;

type Answer = Result<Choice<Move>, PlayerError>;

/// For each level below the top: the plies that it sees, the empty squares from which it sees to
/// the end, and by how many disks it may misjudge a move.
const SKILLS: [(u32, usize, f32); MAX_LEVEL as usize - 1] = [
    (1, 0, 250.0),
    (1, 0, 50.0),
    (1, 0, 24.0),
    (1, 2, 13.0),
    (2, 4, 11.0),
    (2, 6, 6.0),
    (3, 10, 3.0),
    (5, 14, 0.0),
    (10, 18, 0.0),
];

/// No level takes longer over a move, on any board.
const LEVEL_TIME: Duration = Duration::from_secs(1);

/// A player of graded strength. The weaker ones see little and misjudge what they see, so they
/// make many small mistakes and few large ones.
pub struct Level {
    level: u8,
    seed: u64,
    engine: ReversiEngine,
}

impl Level {
    /// The player of `level`, whose misjudgements and choices from the book follow from `seed`.
    pub fn new(level: u8, seed: u64, resources: Resources) -> Self {
        // One thread makes a level repeat itself.
        let threads = if level < MAX_LEVEL {
            1
        } else {
            resources.threads
        };
        Self {
            level,
            seed,
            engine: ReversiEngine::new(Resources {
                threads,
                ..resources
            }),
        }
    }
}

impl Player<Reversi> for Level {
    fn choose(&mut self, turn: &Turn<Reversi>) -> Answer {
        let (record, stop, report) = (turn.record, turn.stop, &mut |choice: &Choice<_>| {
            (turn.report)(choice)
        });
        let position = record.position();
        let skill = SKILLS.get(usize::from(self.level.saturating_sub(1)));
        let (depth, blur) = match skill {
            Some(&(plies, to_end, blur)) if position.empty_cells() > to_end => (Some(plies), blur),
            _ => (None, 0.0),
        };
        let limits = turn.limit(Limits {
            depth,
            time: Some(LEVEL_TIME),
        });
        let mut rng = SeededRng::stream(self.seed, record.moves().len() as u64);
        let book = self.engine.book(limits);
        if let Some(choice) = book.and_then(|book| book.varied(record, &mut rng)) {
            return Ok(choice);
        }
        if blur == 0.0 {
            return self
                .engine
                .search(position, limits, stop, report)
                .ok_or(PlayerError::GameOver);
        }
        let analysis = self.engine.analyse(position, limits, stop, &mut |_| {});
        let as_seen = |&(mv, score): &(Move, Score)| {
            let error = (rng.fraction() - rng.fraction()) as f32 * blur;
            (score.value() + error, mv, score)
        };
        let (_, mv, score) = analysis
            .scores
            .iter()
            .map(as_seen)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .ok_or(PlayerError::GameOver)?;
        let line = if analysis.line.first() == Some(&mv) {
            analysis.line
        } else {
            vec![mv]
        };
        Ok(Choice {
            mv,
            score: Some(score),
            nodes: analysis.nodes,
            depth: analysis.depth,
            line,
        })
    }
}

/// Exact play from the point where solving takes seconds, and the strongest search until then.
pub struct Perfect {
    solver: Solver,
    engine: ReversiEngine,
}

impl Perfect {
    /// The player.
    pub fn new(resources: Resources) -> Self {
        Self {
            solver: Solver::new(resources),
            engine: ReversiEngine::new(resources),
        }
    }
}

/// The share of a time budget that goes to solving. If that fails, the rest goes to an estimate.
const SOLVING_SHARE: f64 = 0.8;

/// The empty squares that can usually be solved within seconds on a board of `size` rows.
fn solvable_empties(size: usize) -> usize {
    match size {
        8 => 26,
        0..=6 => 22,
        7..=10 => 20,
        _ => 18,
    }
}

impl Player<Reversi> for Perfect {
    fn choose(&mut self, turn: &Turn<Reversi>) -> Answer {
        let (record, stop, report) = (turn.record, turn.stop, &mut |choice: &Choice<_>| {
            (turn.report)(choice)
        });
        let position = record.position();
        let empties = position.empty_cells();
        if empties > solvable_empties(position.board().size()) {
            return self
                .engine
                .search(position, turn.limit(Limits::millis(2000)), stop, report)
                .ok_or(PlayerError::GameOver);
        }
        // The solver's table takes the place of the search's.
        self.engine = ReversiEngine::new(self.solver.resources);
        let solving =
            Budget::until(stop).with_time(turn.budget.map(|time| time.mul_f64(SOLVING_SHARE)));
        let solved = self.solver.solve(position, Goal::Score, solving, &|_| {});
        let Some(solution) = solved.map_err(|error| PlayerError::Unable(error.to_string()))? else {
            let budget = turn.budget.ok_or(PlayerError::Stopped)?;
            let limits = Limits {
                depth: None,
                time: Some(budget.mul_f64(1.0 - SOLVING_SHARE)),
            };
            return self
                .engine
                .search(position, limits, stop, report)
                .ok_or(PlayerError::GameOver);
        };
        Ok(Choice {
            mv: *solution.line.first().ok_or(PlayerError::GameOver)?,
            score: Some(Score::Exact(solution.score)),
            nodes: solution.nodes,
            depth: empties as u32,
            line: solution.line,
        })
    }
}
