//! Whether a Java entry is as good with pruning as without, and faster.

use std::time::Duration;

use super::{
    Finding, Level,
    puzzles::{self, DEPTHS, Puzzle},
    search::{BLIND, Examiner, USE_ALPHA_BETA, USUAL_PLY},
    trial::{Halt, Miss, Setting},
};
use crate::{
    connect4::{Column, Connect4},
    game::Record,
    text::duration,
};

/// So many changed moves are no accident.
const MANY_CHANGES: usize = 3;
/// In less time than this, warming up the Java machine counts for more than searching.
const MEASURABLE: Duration = Duration::from_millis(80);

impl Examiner<'_> {
    /// The problem of an entry that overlooks with pruning what it sees without.
    pub fn blunders(
        &mut self,
        forced: &[Puzzle],
        short_by: u32,
        plain: &[Miss],
    ) -> Result<Option<Finding>, Halt> {
        let mut blunders = Vec::new();
        for depth in DEPTHS {
            let misses =
                self.trial
                    .misses(forced, depth, Setting::pruning(depth + short_by), BLIND)?;
            let is_new = |miss: &Miss| {
                !plain
                    .iter()
                    .any(|old| std::ptr::eq(old.puzzle, miss.puzzle))
            };
            blunders.extend(misses.into_iter().filter(is_new));
            // One that errs now and then without pruning errs elsewhere with it, by chance.
            if blunders.len() > BLIND * plain.len() {
                let finding =
                    "it prunes wrongly: with pruning it misses forced moves that it finds without";
                return Ok(Some(blunders[0].shows(
                    USE_ALPHA_BETA,
                    Level::Problem,
                    finding.into(),
                )));
            }
        }
        Ok(None)
    }

    /// What to make of the moves that pruning changes, unless the entry chooses at random.
    pub fn changed_moves(
        &mut self,
        ordinary: &[Record<Connect4>],
        pruned: &[Column],
    ) -> Result<Option<Finding>, Halt> {
        let (on, off) = (Setting::pruning(USUAL_PLY), Setting::plain(USUAL_PLY));
        let (mut changed, mut untied) = (Vec::new(), Vec::new());
        for (record, &with) in ordinary.iter().zip(pruned) {
            let without = self.trial.choose(record, off)?;
            if with == without {
                continue;
            }
            for (setting, before) in [(off, without), (on, with), (off, without), (on, with)] {
                if self.trial.choose(record, setting)? != before {
                    return Ok(None);
                }
            }
            // Of equal moves, a sweep from one side takes another in the mirror.
            if self.trial.choose(&puzzles::mirrored(record), off)? == puzzles::opposite(without) {
                untied.push((record, with, without));
            }
            changed.push((record, with, without));
        }
        let Some(&(record, with, without)) = untied.first().or(changed.first()) else {
            return Ok(None);
        };
        let said = format!(
            "pruning changes its move in {} of {} positions",
            changed.len(),
            ordinary.len()
        );
        let (level, finding) = match untied.len() >= MANY_CHANGES && self.ties_explain_nothing()? {
            true => (Level::Problem, format!("it prunes wrongly: {said}")),
            false => (
                Level::Note,
                format!("{said}, which may only be among equal moves"),
            ),
        };
        let evidence = format!(
            "At ply {USUAL_PLY} it chose column {} without pruning and {} with it, counted from 1.",
            without.number(),
            with.number()
        );
        Ok(Some(
            Finding::at(level, finding, record, &evidence).about(USE_ALPHA_BETA),
        ))
    }

    /// Whether it breaks ties alike with and without pruning, or else by a sweep that a mirror shows up.
    fn ties_explain_nothing(&mut self) -> Result<bool, Halt> {
        let (mut alike, mut leftmost, mut rightmost) = (true, true, true);
        for Puzzle {
            record, answers, ..
        } in puzzles::tied()
        {
            let without = self.trial.choose(&record, Setting::plain(USUAL_PLY))?;
            alike &= self.trial.choose(&record, Setting::pruning(USUAL_PLY))? == without;
            leftmost &= answers.first() == Some(&without);
            rightmost &= answers.last() == Some(&without);
        }
        Ok(alike || leftmost || rightmost)
    }

    /// Whether pruning saves time, at the first ply at which that can be measured.
    pub fn speed(&mut self, record: &Record<Connect4>) -> Result<Finding, Halt> {
        let found =
            |level, finding: &str| Finding::new(level, finding.into()).about(USE_ALPHA_BETA);
        let as_good = found(Level::Ok, "it is as good with pruning as without");
        for ply in USUAL_PLY + 1..=DEPTHS.end() + 2 {
            let without = match self.trial.time(record, Setting::plain(ply)) {
                Ok(time) if time < MEASURABLE => continue,
                Ok(time) => time,
                Err(Halt::Slow | Halt::Fault(_)) => break,
                Err(halt) => return Err(halt),
            };
            // A first try may have been slowed by something else.
            let is_no_faster = |with: Duration| with * 5 > without * 3;
            let mut with = self.trial.time(record, Setting::pruning(ply))?;
            if is_no_faster(with) {
                with = with.min(self.trial.time(record, Setting::pruning(ply))?);
            }
            let detail = format!(
                "At ply {ply} a move took {} with pruning and {} without.",
                duration(with),
                duration(without)
            );
            let finding = match is_no_faster(with) {
                true => found(
                    Level::Note,
                    "it is no faster with pruning: it may never prune, or always",
                ),
                false => as_good,
            };
            return Ok(Finding { detail, ..finding });
        }
        Ok(as_good)
    }
}
