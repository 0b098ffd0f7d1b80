//! Asking a Java entry for moves at any ply, with pruning or without.

use std::time::Duration;

use super::{Finding, Level, puzzles::Puzzle};
use crate::{
    connect4::{Column, Connect4},
    game::{Fault, Game, Player, PlayerError, Record, Turn},
    players::{Bot, Program, TimeLimits, gtp::Command, java::Entry},
    stop::Stop,
    tournament::run::referee::Abandoned,
};

/// An entry that obeys its ply answers everything in a few seconds.
const LONGEST_TRIAL: Duration = Duration::from_secs(90);

/// How an entry is told to search.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// What `setPly` is given.
    pub ply: u32,
    /// What `useAlphaBeta` is given.
    pub prunes: bool,
}

impl Setting {
    /// At `ply`, with pruning.
    pub fn pruning(ply: u32) -> Self {
        Self { ply, prunes: true }
    }

    /// At `ply`, without.
    pub fn plain(ply: u32) -> Self {
        Self { ply, prunes: false }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "setPly({}) and useAlphaBeta({})", self.ply, self.prunes)
    }
}

/// Why a trial ends early.
pub enum Halt {
    /// The entry misbehaved in this game.
    Fault(Box<(Fault, Setting, Record<Connect4>)>),
    /// It has taken too long in all.
    Slow,
    /// It is not the entry's doing.
    Abandoned(Abandoned),
}

/// A puzzle that an entry got wrong.
pub struct Miss<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// How it was told to search.
    pub setting: Setting,
    /// What it chose.
    pub chosen: Column,
}

impl Miss<'_> {
    /// A `finding` about `function`, with this as its evidence.
    pub fn shows(&self, function: &'static str, level: Level, finding: String) -> Finding {
        let Puzzle {
            depth,
            record,
            answers,
        } = self.puzzle;
        let (chosen, answer) = (self.chosen.number(), answers[0].number());
        let merit = ["avoids a loss", "wins"][*depth as usize % 2];
        let said = format!(
            "With {} it chose column {chosen}, counted from 1.\nOnly column {answer} {merit} within {depth} plies.",
            self.setting
        );
        Finding::at(level, finding, record, &said).about(function)
    }
}

/// One Java machine, in which each question begins a new game.
pub struct Trial<'a> {
    entry: &'a Entry,
    bot: Bot<Connect4>,
    spent: Duration,
    stop: &'a Stop,
}

impl<'a> Trial<'a> {
    /// A trial that has asked nothing yet.
    pub fn new(entry: &'a Entry, time_limits: TimeLimits, stop: &'a Stop) -> Self {
        Self {
            entry,
            bot: Bot::new(Program::Java(entry.clone().into()), time_limits),
            spent: Duration::ZERO,
            stop,
        }
    }

    fn ask<T>(
        &mut self,
        record: &Record<Connect4>,
        setting: Setting,
        question: impl FnOnce(&mut Bot<Connect4>, &Stop) -> Result<T, PlayerError>,
    ) -> Result<T, Halt> {
        if self.spent > LONGEST_TRIAL {
            return Err(Halt::Slow);
        }
        let started = std::time::Instant::now();
        self.bot
            .call_as(self.entry.searching(setting.ply, setting.prunes));
        let answer = question(&mut self.bot, self.stop);
        self.spent += started.elapsed();
        answer.map_err(|error| match error {
            PlayerError::Fault(fault) => Halt::Fault((fault, setting, record.clone()).into()),
            PlayerError::Unable(cause) => Halt::Abandoned(Abandoned::Unable(cause)),
            _ => Halt::Abandoned(Abandoned::Stopped),
        })
    }

    /// The entry's move after `record`.
    pub fn choose(&mut self, record: &Record<Connect4>, setting: Setting) -> Result<Column, Halt> {
        self.ask(record, setting, |bot, stop| {
            Ok(bot.choose(&Turn::new(record, stop))?.mv)
        })
    }

    /// The processor time of that move, which other work on this machine hardly changes.
    pub fn time(&mut self, record: &Record<Connect4>, setting: Setting) -> Result<Duration, Halt> {
        let side = record.position().to_move();
        let micros = self.ask(record, setting, |bot, stop| {
            bot.ask_after(record, side, &Command::ThinkingTime, stop)
        })?;
        Ok(Duration::from_micros(micros.parse().unwrap_or(0)))
    }

    /// The first misses, up to the `most`, among the `puzzles` of one `depth`.
    pub fn misses<'p>(
        &mut self,
        puzzles: &'p [Puzzle],
        depth: u32,
        setting: Setting,
        most: usize,
    ) -> Result<Vec<Miss<'p>>, Halt> {
        let mut misses = Vec::new();
        for puzzle in puzzles.iter().filter(|puzzle| puzzle.depth == depth) {
            if misses.len() == most {
                break;
            }
            let chosen = self.choose(&puzzle.record, setting)?;
            if !puzzle.answers.contains(&chosen) {
                misses.push(Miss {
                    puzzle,
                    setting,
                    chosen,
                });
            }
        }
        Ok(misses)
    }
}
