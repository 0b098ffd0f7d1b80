//! Alpha-beta in the textbook's form, with a maximising and a minimising side, and a record of its steps.

use super::Tree;
use crate::{game::Game, stop::Stop};

/// Beyond every value.
pub const INFINITY: i32 = i32::MAX;

/// What happens in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A position with moves is entered.
    Enter,
    /// A leaf is entered and scored.
    Score,
    /// A move's value comes back.
    Return {
        /// Where it comes from.
        child: usize,
        /// Whether it is the best here so far.
        is_best: bool,
        /// Whether it raises alpha, or lowers beta.
        narrows: bool,
    },
    /// The remaining moves are skipped.
    Cut {
        /// How many they are.
        moves: usize,
        /// The positions at and below them.
        positions: usize,
    },
    /// The search is over.
    End,
}

/// One moment of the search, and what is then known at its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// What happens.
    pub event: Event,
    /// Where.
    pub node: usize,
    /// What the maximising side is sure of.
    pub alpha: i32,
    /// What the minimising side is sure of.
    pub beta: i32,
    /// The best value here so far.
    pub value: Option<i32>,
    /// The move that gave it, as the position that it leads to.
    pub best: Option<usize>,
    /// The least and the most that the node's true value can be.
    pub bounds: [i32; 2],
    /// The positions entered so far.
    pub entered: usize,
    /// The positions that cut-offs have spared so far.
    pub skipped: usize,
    /// The cut-offs so far.
    pub cuts: usize,
}

/// How far the search has come with one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State<'a> {
    /// It may yet be entered.
    Ahead,
    /// It never will be.
    Skipped,
    /// It has been entered, and this is its latest step.
    Entered(&'a Step),
}

/// A tree with every step of its search.
pub struct Walk<G: Game> {
    /// The tree.
    pub tree: Tree<G>,
    /// The steps, of which the last is [`Event::End`].
    pub steps: Vec<Step>,
    fates: Vec<Fate>,
}

/// The steps that concern a node.
#[derive(Clone, Copy)]
enum Fate {
    SkippedAt(usize),
    /// From the step that enters it to its last.
    Searched([usize; 2]),
}

impl<G: Game> Walk<G> {
    /// Searches `tree`. Nothing after `stop`.
    pub fn through(tree: Tree<G>, stop: &Stop) -> Option<Self> {
        let (root, fates) = (
            tree.root.clone(),
            vec![Fate::SkippedAt(0); tree.nodes.len()],
        );
        let steps = Vec::new();
        let mut walk = Self { tree, steps, fates };
        let mut last = walk.search(0, &root, [-INFINITY, INFINITY], stop)?;
        walk.record(&mut last, Event::End);
        Some(walk)
    }

    /// What is known of `node` at step `now`.
    pub fn state(&self, node: usize, now: usize) -> State<'_> {
        match self.fates[node] {
            Fate::SkippedAt(step) if step <= now => State::Skipped,
            Fate::Searched([first, last]) if first <= now => {
                let steps = &self.steps[first..=last.min(now)];
                let latest = steps.iter().rfind(|step| step.node == node);
                latest.map_or(State::Ahead, State::Entered)
            }
            _ => State::Ahead,
        }
    }

    /// The steps that enter and leave `node`, or twice the one that skips it.
    pub fn span(&self, node: usize) -> [usize; 2] {
        match self.fates[node] {
            Fate::SkippedAt(step) => [step; 2],
            Fate::Searched(span) => span,
        }
    }

    /// Adds `step` as `event`, with the counts brought up to date.
    fn record(&mut self, step: &mut Step, event: Event) {
        if let Some(last) = self.steps.last() {
            (step.entered, step.skipped, step.cuts) = (last.entered, last.skipped, last.cuts);
        }
        match event {
            Event::Enter | Event::Score => step.entered += 1,
            Event::Cut { positions, .. } => {
                (step.skipped, step.cuts) = (step.skipped + positions, step.cuts + 1);
            }
            Event::Return { .. } | Event::End => {}
        }
        step.event = event;
        self.steps.push(*step);
    }

    /// Searches `node`, and gives its last step.
    fn search(
        &mut self,
        node: usize,
        position: &G,
        [alpha, beta]: [i32; 2],
        stop: &Stop,
    ) -> Option<Step> {
        let (first, maximises) = (self.steps.len(), self.tree.nodes[node].maximises());
        let sign = if maximises { 1 } else { -1 };
        let better = |one: i32, other: i32| sign * (sign * one).max(sign * other);
        let children: Vec<usize> = self.tree.children(node).collect();
        let mut step = Step {
            event: Event::Enter,
            node,
            alpha,
            beta,
            value: None,
            best: None,
            bounds: [-INFINITY, INFINITY],
            entered: 0,
            skipped: 0,
            cuts: 0,
        };
        if children.is_empty() {
            let value = sign * position.evaluate();
            (step.value, step.bounds) = (Some(value), [value; 2]);
            self.record(&mut step, Event::Score);
        } else {
            self.record(&mut step, Event::Enter);
        }
        let mut seen = [-sign * INFINITY; 2];
        for (index, &child) in children.iter().enumerate() {
            if stop.is_requested() {
                return None;
            }
            if step.alpha >= step.beta {
                let (moves, end) = (children.len() - index, node + self.tree.nodes[node].size);
                self.fates[child..end].fill(Fate::SkippedAt(self.steps.len()));
                let positions = end - child;
                self.record(&mut step, Event::Cut { moves, positions });
                break;
            }
            let below = position.after(self.tree.move_to(child)?);
            let reply = self.search(child, &below, [step.alpha, step.beta], stop)?;
            let value = reply.value?;
            let is_best = step.value.is_none_or(|best| better(best, value) != best);
            if is_best {
                (step.value, step.best) = (Some(value), Some(child));
            }
            let own = if maximises {
                &mut step.alpha
            } else {
                &mut step.beta
            };
            let narrows = better(*own, value) != *own;
            *own = better(*own, value);
            seen = [0, 1].map(|end| better(seen[end], reply.bounds[end]));
            step.bounds = seen;
            if index + 1 < children.len() {
                // A move that has not been tried could be as good as anything.
                step.bounds[usize::from(maximises)] = sign * INFINITY;
            }
            let event = Event::Return {
                child,
                is_best,
                narrows,
            };
            self.record(&mut step, event);
        }
        self.fates[node] = Fate::Searched([first, self.steps.len() - 1]);
        Some(step)
    }
}
