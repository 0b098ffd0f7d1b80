//! The search behind the `engine` player, hints and reviews. It alternates between a depth-limited
//! search that estimates, one ply deeper each time, and the solver, until the score is proved.

use std::cmp::Reverse;

use super::{
    lookahead::{self, INFINITY, Lookahead},
    root::{self, Candidate},
    solver::{Bounds, Solver},
    traps::Traps,
};
use crate::{
    connect4::{Column, Connect4},
    game::{Analysis, Choice, Engine, Game, Limits, Resources, symmetry::Symmetric},
    search::Budget,
    stop::Stop,
};

/// With at most this many empty cells, a proof is likely enough to get most of the time.
const SOLVABLE_EMPTIES: usize = 42;
/// The same, on a board too large for the solver.
const SOLVABLE_EMPTIES_UNAIDED: usize = 28;
/// The least nodes that proofs get in a turn.
const FEWEST_PROOF_NODES: u64 = 2_000;
/// No estimate goes deeper, so that a search for a huge depth ends.
const MAX_DEPTH: u32 = 200;

/// The strongest search, for any size.
pub struct Connect4Engine {
    resources: Resources,
    lookahead: Lookahead,
    solver: Option<Solver>,
}

/// The state of one search at its root: what was asked, and what is known so far.
struct RootSearch<'a> {
    game: &'a Connect4,
    /// Whether every move needs its score, or only the best.
    scores_all: bool,
    budget: Budget<'a>,
    /// The best first.
    candidates: Vec<Candidate>,
    /// The moves in groups of mirror images. When all are scored, only the first of each is a candidate.
    equals: Vec<Vec<Column>>,
    depth: u32,
    nodes: u64,
    line: Vec<Column>,
}

impl Connect4Engine {
    /// An engine that has not made its tables yet.
    pub fn new(resources: Resources) -> Self {
        let lookahead = Lookahead::new(resources.memory_mb.saturating_mul(1_000_000) / 16);
        let memory_mb = resources.memory_mb - (resources.memory_mb / 16).min(5);
        Self {
            resources: Resources {
                memory_mb,
                ..resources
            },
            lookahead,
            solver: None,
        }
    }

    fn run(
        &mut self,
        game: &Connect4,
        scores_all: bool,
        limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&RootSearch),
    ) -> Analysis<Column> {
        let budget = Budget::until(stop).with_time(limits.time);
        if self
            .solver
            .as_ref()
            .is_none_or(|solver| solver.size() != game.size())
        {
            self.solver = Solver::new(game.size(), self.resources).ok();
        }
        // A limit on depth is a limit on what may be known, so it shuts the book too.
        let may_read_book = limits
            .depth
            .is_none_or(|depth| depth as usize >= game.empty_cells());
        let solver = self.solver.as_ref().filter(|_| may_read_book);
        let known = |game: &Connect4| {
            solver.map_or_else(|| Bounds::at_sight(game), |solver| solver.known(game))
        };
        let (floor, mut candidates) = (known(game).lower, Candidate::all(game, known));
        let equals = if scores_all {
            game.distinct_moves()
        } else {
            Vec::new()
        };
        candidates.retain(|mv| !equals.iter().any(|group| group[1..].contains(&mv.column)));
        let mut state = RootSearch {
            game,
            scores_all,
            budget,
            candidates,
            equals,
            depth: 0,
            nodes: 1,
            line: Vec::new(),
        };

        let deepest = limits
            .depth
            .unwrap_or(u32::MAX)
            .clamp(1, MAX_DEPTH)
            .min(game.empty_cells() as u32);
        let mut proof_nodes = FEWEST_PROOF_NODES;
        state.sort();
        while !state.is_settled() && (state.depth == 0 || !budget.is_interrupted()) {
            let before = state.nodes;
            if state.depth < deepest {
                self.estimate(&mut state);
                report(&state);
            }
            let is_last_turn = state.depth == deepest;
            if may_read_book {
                let share = if is_last_turn {
                    2 * proof_nodes
                } else {
                    self.proof_share(&state) * (state.nodes - before)
                };
                proof_nodes = if share == 0 {
                    0
                } else {
                    share.max(proof_nodes).max(FEWEST_PROOF_NODES)
                };
                proof_nodes = proof_nodes.max(u64::from(is_last_turn));
                self.prove(&mut state, floor, proof_nodes, report);
            } else if is_last_turn {
                self.prove_within_depth(&mut state);
                break;
            }
        }
        state.sort();
        if !scores_all && may_read_book {
            self.set_trap(&mut state);
        }
        report(&state);
        state.analysis()
    }

    /// Puts first, of the moves that are proved best, the one that asks most of the opponent.
    fn set_trap(&mut self, state: &mut RootSearch) {
        let Some(solver) = &mut self.solver else {
            return;
        };
        let mut traps = Traps::new(solver, state.budget);
        let choice = traps.choose(&mut state.candidates);
        state.nodes += traps.nodes();
        state.candidates.sort_by_key(|mv| Some(mv.column) != choice);
    }

    /// Searches one ply deeper. The first ply is never cut short, so that there is always an answer.
    fn estimate(&mut self, state: &mut RootSearch) {
        let (depth, before) = (state.depth + 1, self.lookahead.nodes);
        let budget = if depth == 1 {
            Budget::UNLIMITED
        } else {
            state.budget
        };
        let mut search = self.lookahead.on(state.game, budget);
        let hope = root::overall(&state.candidates);
        let (mut floor, mut finished) = (-INFINITY, state.candidates.len());
        let shallower: Vec<_> = state.candidates.iter().map(|mv| mv.value).collect();
        for (index, mv) in state.candidates.iter_mut().enumerate() {
            let is_beaten = mv.bounds.upper < hope.lower.max(hope.upper.min(0));
            if let Some(score) = mv.bounds.exact() {
                mv.value = lookahead::value_of_score(score);
            } else if state.scores_all || !is_beaten {
                let Some(value) = search.value_of(mv.column.index(), depth, floor) else {
                    finished = index;
                    break;
                };
                mv.value = value;
            }
            if !state.scores_all && !is_beaten {
                floor = floor.max(mv.merit().1);
            }
        }
        if finished == state.candidates.len() {
            state.depth = depth;
        } else if state.scores_all {
            // Moves are compared at one depth, so a ply that was cut short counts for nothing.
            for (mv, value) in state.candidates.iter_mut().zip(shallower) {
                mv.value = value;
            }
        } else if finished > 0 {
            // Values from a shallower search cannot be held against deeper ones.
            state.candidates[finished..]
                .iter_mut()
                .for_each(|mv| mv.value = mv.value.min(floor - 1));
        }
        state.sort();
        if let Some(best) = state
            .candidates
            .first()
            .filter(|best| best.child.outcome().is_none())
        {
            state.line = search
                .line(best.column.index(), depth)
                .into_iter()
                .map(Column::new)
                .collect();
        }
        state.nodes += self.lookahead.nodes - before;
    }

    /// How many nodes the solver gets for each node that the last estimate took.
    fn proof_share(&self, state: &RootSearch) -> u64 {
        let sees_end = |mv: &Candidate| {
            mv.bounds.exact().is_none() && lookahead::score_of_value(mv.value).is_some()
        };
        let watched = if state.scores_all {
            state.candidates.len()
        } else {
            1
        };
        let is_in_sight = state.candidates.iter().take(watched).any(sees_end);
        match (&self.solver, state.game.empty_cells()) {
            (Some(_), ..=SOLVABLE_EMPTIES) => 16,
            (None, ..=SOLVABLE_EMPTIES_UNAIDED) => 4,
            _ if is_in_sight => 2,
            (Some(_), _) => 1,
            (None, _) => 0,
        }
    }

    /// Spends about `nodes` on proofs.
    fn prove(
        &mut self,
        state: &mut RootSearch,
        floor: i32,
        nodes: u64,
        report: &mut dyn FnMut(&RootSearch),
    ) {
        let near = self.solver.as_ref().map_or(0, Solver::near_draw);
        let budget = state.budget;
        if !state.scores_all {
            let mut left = budget.with_nodes(nodes);
            root::prove_best(&mut state.candidates, floor, near, &mut |child, target| {
                self.ask(child, target, &mut left, &mut state.nodes)
            });
            return state.sort();
        }
        // Each move gets a share, so that a hard one does not hold up the easy ones.
        let open: Vec<_> = state
            .candidates
            .iter()
            .filter(|mv| mv.bounds.exact().is_none())
            .map(|mv| mv.column)
            .collect();
        for &column in &open {
            let mut left = budget.with_nodes(nodes.div_ceil(open.len() as u64));
            if let Some(mv) = state.candidates.iter_mut().find(|mv| mv.column == column) {
                let prove = &mut |child: &Connect4, target| {
                    self.ask(child, target, &mut left, &mut state.nodes)
                };
                while mv.bounds.exact().is_none()
                    && mv.reaches(mv.bounds.next_target(near), prove).is_some()
                {}
                if mv.bounds.exact().is_some() {
                    state.sort();
                    report(state);
                }
            }
        }
        state.sort();
    }

    /// Makes exact the wins and losses that lie within the depth searched.
    fn prove_within_depth(&mut self, state: &mut RootSearch) {
        let least = state.game.score_of_win_in(state.depth as usize).max(1);
        let is_within = |mv: &Candidate| {
            lookahead::score_of_value(mv.value).filter(|score| score.abs() >= least)
        };
        let mut left = state.budget;
        let prove =
            &mut |child: &Connect4, target| self.ask(child, target, &mut left, &mut state.nodes);
        let watched = if state.scores_all {
            state.candidates.len()
        } else {
            1
        };
        for mv in state.candidates.iter_mut().take(watched) {
            if let Some(mut target) = is_within(mv) {
                while mv.bounds.exact().is_none()
                    && target.abs() >= least - 1
                    && mv.reaches(target, prove).is_some()
                {
                    target = if mv.bounds.lower >= target {
                        mv.bounds.lower + 1
                    } else {
                        mv.bounds.upper
                    };
                }
            }
        }
        if let Some(score) = state
            .candidates
            .first()
            .and_then(|mv| mv.bounds.exact())
            .filter(|score| score.abs() >= least)
        {
            state
                .candidates
                .iter_mut()
                .for_each(|mv| _ = mv.reaches(score + 1, prove));
        }
    }

    /// One proof, by the solver if the board allows it, with its nodes taken from `left` and added to `total`.
    fn ask(
        &mut self,
        game: &Connect4,
        target: i32,
        left: &mut Budget,
        total: &mut u64,
    ) -> Option<i32> {
        if left.is_spent(0) {
            return None;
        }
        let count = |engine: &Self| {
            engine
                .solver
                .as_ref()
                .map_or(engine.lookahead.nodes, |solver| solver.nodes)
        };
        let before = count(self);
        let value = match &mut self.solver {
            Some(solver) => solver.prove(game, target, *left),
            None => self.lookahead.on(game, *left).prove(target),
        };
        let spent = count(self) - before;
        *left = left.with_nodes(left.nodes().saturating_sub(spent));
        *total += spent;
        value
    }
}

impl RootSearch<'_> {
    fn is_settled(&self) -> bool {
        if self.scores_all {
            self.candidates.iter().all(|mv| mv.bounds.exact().is_some())
        } else {
            root::overall(&self.candidates).exact().is_some()
        }
    }

    fn sort(&mut self) {
        // Once the score is proved, only a move that is proved to reach it will do.
        let score = root::overall(&self.candidates).exact();
        self.candidates
            .sort_by_key(|mv| Reverse((Some(mv.bounds.lower) == score, mv.merit())));
    }

    fn analysis(&self) -> Analysis<Column> {
        let mut scores: Vec<_> = self
            .candidates
            .iter()
            .map(|mv| (mv.column, mv.score()))
            .collect();
        if self.scores_all {
            let with_equals = |(column, score): (Column, _)| {
                let groups = self.equals.iter().filter(move |group| group[0] == column);
                groups.flatten().map(move |&equal| (equal, score))
            };
            scores = scores.into_iter().flat_map(with_equals).collect();
            scores.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
        } else if let Some((_, score)) = scores.first_mut()
            && !self.is_settled()
        {
            // The move's own score may be exact while another move's might still be higher.
            *score = crate::game::Score::Estimate(score.value());
        }
        let best = scores.first().map(|&(column, _)| column);
        let is_proved = self.is_settled();
        Analysis {
            scores,
            depth: if is_proved {
                self.game.empty_cells() as u32
            } else {
                self.depth
            },
            nodes: self.nodes,
            line: if self.line.first() == best.as_ref() && !is_proved {
                self.line.clone()
            } else {
                best.into_iter().collect()
            },
        }
    }
}

impl Engine<Connect4> for Connect4Engine {
    fn search(
        &mut self,
        game: &Connect4,
        limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Choice<Column>),
    ) -> Option<Choice<Column>> {
        let mut report =
            |state: &RootSearch| state.analysis().choice().iter().for_each(&mut *report);
        self.run(game, false, limits, stop, &mut report).choice()
    }

    fn analyse(
        &mut self,
        game: &Connect4,
        limits: Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Analysis<Column>),
    ) -> Analysis<Column> {
        self.run(game, true, limits, stop, &mut |state| {
            report(&state.analysis())
        })
    }
}
