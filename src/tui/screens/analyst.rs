//! The engine, looking at whatever position a screen shows.

use std::time::{Duration, Instant};

use crate::{
    game::{Analysis, Engine, HasEngine, Limits, Resources},
    tui::{Env, Job, Shared},
};

/// A screen that is left open must not keep a shared machine busy.
const DEEPEST_LOOK: Limits = Limits::millis(30_000);
const HINT: Limits = Limits::millis(500);

/// An analysis, and the time that it took.
pub type Findings<M> = (Analysis<M>, Duration);

/// Scores the moves of one position at a time, and gives hints.
pub struct Analyst<G: HasEngine> {
    engine: Shared<dyn Engine<G>>,
    resources: Resources,
    position: Option<G>,
    findings: Option<Findings<G::Move>>,
    analysing: Option<Job<Findings<G::Move>>>,
    hinting: Option<Job<G::Move>>,
    hint: Option<G::Move>,
}

impl<G: HasEngine> Analyst<G> {
    /// An analyst that is not looking at anything.
    pub fn new(env: &Env) -> Self {
        Self::within(env.resources)
    }

    /// As [`Analyst::new`], with only a share of the machine.
    pub fn within(resources: Resources) -> Self {
        Self {
            engine: Shared::new(G::engine(resources)),
            resources,
            position: None,
            findings: None,
            analysing: None,
            hinting: None,
            hint: None,
        }
    }

    /// Turns to `position`, scoring its moves if `analyses`, and takes in news. Gives a hint that has just come.
    pub fn follow(&mut self, position: &G, analyses: bool, env: &Env) -> Option<G::Move> {
        if self.position.as_ref() != Some(position) {
            *self = Self {
                engine: self.engine.clone(),
                position: Some(position.clone()),
                ..Self::within(self.resources)
            };
        }
        if !analyses {
            (self.analysing, self.findings) = (None, None);
        } else if self.analysing.is_none() && position.outcome().is_none() {
            let position = position.clone();
            self.analysing = Some(self.engine.spawn(env, move |engine, link| {
                let started = Instant::now();
                let mut report =
                    |analysis: &Analysis<_>| link.send((analysis.clone(), started.elapsed()));
                let last = engine.analyse(&position, DEEPEST_LOOK, link.stop(), &mut report);
                report(&last);
            }));
        }
        if let Some(findings) = self.analysing.as_ref().and_then(|job| job.news().pop()) {
            self.findings = Some(findings);
        }
        let hint = self.hinting.as_ref()?.news().pop()?;
        (self.hinting, self.hint) = (None, Some(hint));
        self.hint
    }

    /// Stops all work, forgets the position, and frees the engine's table.
    pub fn rest(&mut self) {
        *self = Self::within(self.resources);
    }

    /// Starts finding the best move in the position that it follows.
    pub fn ask_for_hint(&mut self, env: &Env) {
        let Some(position) = self.position.clone() else {
            return;
        };
        // A running analysis holds the engine, and has an answer already.
        self.hinting = Some(match self.analysis().and_then(Analysis::best) {
            Some((mv, _)) => env.spawn(move |link| link.send(mv)),
            None => self.engine.ask(env, move |engine, stop| {
                Some(engine.search(&position, HINT, stop, &mut |_| {})?.mv)
            }),
        });
    }

    /// The best scores so far, and the time that they took.
    pub fn findings(&self) -> Option<&Findings<G::Move>> {
        self.findings.as_ref()
    }

    /// The best scores so far.
    pub fn analysis(&self) -> Option<&Analysis<G::Move>> {
        self.findings().map(|(analysis, _)| analysis)
    }

    /// The hint that was asked for, once it has come.
    pub fn hint(&self) -> Option<G::Move> {
        self.hint
    }

    /// Whether a hint is on its way.
    pub fn is_hinting(&self) -> bool {
        self.hinting.is_some()
    }
}
