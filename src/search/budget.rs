//! When a search must end.

use std::time::{Duration, Instant};

use crate::stop::Stop;

/// A search's [`Stop`], its deadline and its number of nodes. Whichever comes first ends it.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    stop: Option<&'a Stop>,
    deadline: Option<Instant>,
    nodes: u64,
}

impl<'a> Budget<'a> {
    /// Lets a search run to its end.
    pub const UNLIMITED: Self = Self {
        stop: None,
        deadline: None,
        nodes: u64::MAX,
    };

    /// Lets a search run until `stop` is requested.
    pub fn until(stop: &'a Stop) -> Self {
        Self {
            stop: Some(stop),
            ..Self::UNLIMITED
        }
    }

    /// The same, with a deadline `time` from now. A time too long for the clock is no limit.
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        let deadline = time
            .into()
            .and_then(|time| Instant::now().checked_add(time));
        Self { deadline, ..self }
    }

    /// The same, with about this many nodes for each search that is given it.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// The nodes that a search may visit.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the stop was requested or the deadline has passed. This reads the clock, so a search
    /// asks only once in many nodes.
    pub fn is_interrupted(&self) -> bool {
        self.stop.is_some_and(Stop::is_requested)
            || (self.deadline).is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether a search that has visited `nodes` must end, for any of the three reasons.
    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.is_interrupted()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_alone_spends_it() {
        let stop = Stop::new();
        let budget = Budget::until(&stop).with_time(Duration::MAX).with_nodes(10);
        assert!(!budget.is_spent(9));
        assert!(budget.is_spent(10) && !budget.is_interrupted());
        assert!(budget.with_time(Duration::ZERO).is_spent(0));
        stop.request();
        assert!(budget.is_spent(0));
    }
}
