//! The exact solver: the most cells that some pieces can fill, in any order, with a proof.
//!
//! Short arguments give an upper bound. Searches that restart with growing budgets then either
//! reach the bound or lower it, while a good packing is improved from below.

mod bound;
mod colouring;
mod memo;
mod region;
mod repair;
mod search;

pub use bound::Reason;

use std::time::Duration;

use super::Board;
use super::pose::Spot;
use super::sequence::Counts;
use crate::search::Budget;
use crate::text::count;
use region::Region;
use repair::{Repair, lay_greedily};
use search::{Outcome, Search};

/// How long to search when the user does not say.
pub const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// With more cells than this, the search alone seldom gets to the end, so repair starts at once.
const LARGE: usize = 400;

/// With fewer nodes than this, an attempt is over before repair would have been set up.
const REPAIR_FROM: u64 = 30_000;

/// One step of the search, for those who want to show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has laid a piece.
    Placed(Spot),
    /// It has taken back the piece that it laid last.
    Lifted,
    /// It has taken back every piece.
    Cleared,
}

/// Who is told of each step, if anyone. Working out a step's spot costs time that is otherwise saved.
type Trace<'a> = Option<&'a mut dyn FnMut(Event)>;

/// The best packing that was found.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Where the pieces lie.
    pub spots: Vec<Spot>,
    /// No packing has more pieces than this.
    pub most: usize,
    /// Why the board cannot be filled, if that is known.
    pub reason: Option<Reason>,
    /// The cells that the searches settled.
    pub nodes: u64,
}

impl Solution {
    /// Whether it is proved that nothing fills more.
    pub fn is_optimal(&self) -> bool {
        self.spots.len() == self.most
    }

    /// What is known of it, in a sentence or two.
    pub fn verdict(&self) -> Vec<String> {
        let proof = match (self.is_optimal(), self.reason) {
            (true, None) => "Optimal: the board is full.".to_owned(),
            (true, Some(_)) => "Optimal: it is proved that nothing fills more.".to_owned(),
            (false, _) => format!(
                "Not proved optimal in the time: up to {} might fit.",
                count(self.most, "piece")
            ),
        };
        let reason = self
            .reason
            .map(|reason| format!("No full tiling exists: {reason}."));
        std::iter::once(proof).chain(reason).collect()
    }
}

/// Fills the most cells of a board with any of these pieces, or as many as it can within `budget`.
pub fn solve(board: &Board, counts: &Counts, budget: Budget) -> Solution {
    run(board, counts, 0, budget, &mut None)
}

/// As [`solve`], but it gives up on proving that `least` pieces are too many.
pub fn solve_at_least(board: &Board, counts: &Counts, least: usize, budget: Budget) -> Solution {
    run(board, counts, least, budget, &mut None)
}

/// As [`solve`], and it tells `report` of each step.
pub fn solve_traced(
    board: &Board,
    counts: &Counts,
    budget: Budget,
    report: &mut dyn FnMut(Event),
) -> Solution {
    run(board, counts, 0, budget, &mut Some(report))
}

fn run(
    board: &Board,
    counts: &Counts,
    least: usize,
    budget: Budget,
    trace: &mut Trace,
) -> Solution {
    let region = Region::new(board, counts);
    let cells = region.order.len();
    let (mut most, reason) = bound::upper_bound(&region, counts, board.gaps());
    let mut search = Search::new(region, counts, 0);
    let (mut best, mut repair, mut repair_nodes) = (Vec::new(), None::<Repair>, 0);
    // The nodes for one attempt, which grow each time that one decides nothing.
    let mut nodes = 1000 + 4 * cells as u64;
    while best.len() < most && least <= most {
        let stopped = budget.is_interrupted() || search.nodes + repair_nodes > budget.nodes();
        if stopped || cells > LARGE || nodes > REPAIR_FROM {
            let repair = repair.get_or_insert_with(|| {
                Repair::new(board, counts, &lay_greedily(board, counts, budget))
            });
            if repair.spots.len() < best.len() {
                *repair = Repair::new(board, counts, &best);
            }
            let share = if cells > LARGE { 2 * nodes } else { nodes / 4 };
            repair_nodes += repair.improve(most, budget.with_nodes(share));
            best.clone_from(&repair.spots);
        }
        if stopped || best.len() == most {
            break;
        }
        match search.place(most, budget.with_nodes(nodes), trace) {
            Outcome::Found(spots) => best = spots,
            Outcome::Impossible => most -= 1,
            Outcome::Undecided => {
                if repair.is_some()
                    && best.len() + 1 < most
                    && let Outcome::Found(spots) =
                        search.place(best.len() + 1, budget.with_nodes(nodes / 4), trace)
                {
                    best = spots;
                }
                nodes += nodes / 8;
            }
        }
    }
    let reason = reason.or((4 * most < board.gaps()).then_some(Reason::Search));
    Solution {
        spots: best,
        most,
        reason,
        nodes: search.nodes + repair_nodes,
    }
}
