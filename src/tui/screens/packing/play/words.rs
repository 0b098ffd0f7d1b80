//! What a person who packs by hand is told. Each sentence is made here alone, so that no two disagree.

use std::cmp::Ordering;

use super::{computer::Rivals, game::Game};
use crate::{
    packing::deal::Supply,
    text::{count, duration},
};

/// What kind of news a sentence is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Neither good nor bad.
    Plain,
    /// The person has done well by themselves.
    Good,
    /// They need to go back.
    Warning,
}

/// What is to be done now, or how a puzzle ended after `time`.
pub fn aim(game: &Game, time: std::time::Duration) -> (String, Tone) {
    let placed = game.tiling.spots().len();
    let Supply::Tray { goal, .. } = game.deal.supply else {
        return (
            "Leave few gaps. The game ends when a piece fits nowhere.".into(),
            Tone::Plain,
        );
    };
    if let Some(most) = game.dead_end {
        let pieces = count(placed - most, "piece");
        return (
            format!("It cannot be solved from here. Take back {pieces} with u."),
            Tone::Warning,
        );
    }
    let words = match game.help.words() {
        _ if goal == 0 => "None of these pieces fits on this board.".into(),
        _ if game.is_stuck() => {
            return (
                "No piece fits now. Take one back with u.".into(),
                Tone::Warning,
            );
        }
        None if game.is_over() => {
            return (
                format!("Solved in {}. Well done!", duration(time)),
                Tone::Good,
            );
        }
        Some(help) if game.is_over() => format!("Solved in {}, {help}.", duration(time)),
        // Only the board as it was dealt is known to have a solution.
        _ if placed == 0 => format!(
            "Place {}, in any order. It can be done.",
            count(goal, "piece")
        ),
        _ => format!("{} to go.", count(goal - placed, "piece")),
    };
    (words, Tone::Plain)
}

/// How the person did beside the two strategies. A game with help is compared, but wins nothing.
pub fn verdict(game: &Game, rivals: &Rivals) -> (String, Tone) {
    let (gaps, [(first, one), (second, other)]) = (game.tiling.gaps(), rivals);
    if let Some(help) = game.help.words() {
        let (gaps, one, other) = (count(gaps, "gap"), one.gaps(), other.gaps());
        return (
            format!("You left {gaps}, {help}; {first} left {one} and {second} {other}."),
            Tone::Plain,
        );
    }
    let outcomes = [one, other].map(|rival| gaps.cmp(&rival.gaps()));
    let verbs = outcomes.map(|outcome| match outcome {
        Ordering::Less => "beat",
        Ordering::Equal => "tied with",
        Ordering::Greater => "lost to",
    });
    let words = if outcomes[0] == outcomes[1] {
        format!("You {} both.", verbs[0])
    } else {
        format!("You {} {first} and {} {second}.", verbs[0], verbs[1])
    };
    let is_good = outcomes.contains(&Ordering::Less) && !outcomes.contains(&Ordering::Greater);
    (words, if is_good { Tone::Good } else { Tone::Plain })
}
