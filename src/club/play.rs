//! A [`Match`] of whichever game a room has chosen.

use std::{error::Error, time::Instant};

use super::protocol::{Deed, Opening};
use crate::{
    catalog::{Listed, with_game},
    game::{Action, Clocks, Ending, Game, Match, Offence, Offer, Record, Side},
    store::SavedGame,
};

/// The part of [`Match`] that the club uses, with moves as text.
pub trait Play: Send {
    /// Applies what `side` does.
    fn apply(&mut self, side: Side, deed: &Deed, now: Instant) -> Result<(), Box<dyn Error>>;
    /// Ends the game with `side` out of time.
    fn time_out(&mut self, side: Side, now: Instant);
    /// Stops the clocks, or lets the right one run.
    fn set_paused(&mut self, is_paused: bool, now: Instant);
    /// The side whose clock runs, and when it reaches zero.
    fn flag(&self) -> Option<(Side, Instant)>;
    /// The number of moves made.
    fn length(&self) -> usize;
    /// How the game ended, if it has.
    fn ending(&self) -> Option<Ending>;
    /// The offer that awaits an answer.
    fn offer(&self) -> Option<(Side, Offer)>;
    /// The game as it is stored and sent.
    fn saved(&self, players: [String; 2], now: Instant) -> SavedGame;
    /// A new game on the same terms.
    fn again(&self) -> Box<dyn Play>;
    /// A copy.
    fn boxed(&self) -> Box<dyn Play>;
}

impl Clone for Box<dyn Play> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// A new game on the terms of `opening`.
pub fn start(opening: &Opening) -> Result<Box<dyn Play>, Box<dyn Error>> {
    let size = opening.size.as_deref().map(str::parse).transpose()?;
    let control = opening.clock.as_deref().map(str::parse).transpose()?;
    with_game!(opening.game, G => {
        let record = Record::new(G::start(size.unwrap_or(G::DEFAULT_SIZE))?);
        Ok(Box::new(Match::new(record, control.map(Clocks::new))))
    })
}

/// A stored game, with its clocks standing still.
pub fn restore(saved: &SavedGame) -> Result<Box<dyn Play>, Box<dyn Error>> {
    with_game!(saved.game, G => Ok(Box::new(saved.restore::<G>()?)))
}

impl<G: Listed> Play for Match<G> {
    fn apply(&mut self, side: Side, deed: &Deed, now: Instant) -> Result<(), Box<dyn Error>> {
        let action = match *deed {
            Deed::Move { after, .. } if after != self.length() => {
                return Err("the board has changed since you chose that move".into());
            }
            Deed::Move { ref name, .. } => {
                Action::Move(G::parse_move(name, self.position().size())?)
            }
            Deed::Resign => Action::Resign,
            Deed::Offer(offer) => Action::Offer(offer),
            Deed::Accept(offer) => Action::Accept(offer),
            Deed::Decline => Action::Decline,
        };
        self.act(side, action, now)?;
        Ok(())
    }

    fn time_out(&mut self, side: Side, now: Instant) {
        self.forfeit(side, Offence::Timeout, now);
    }

    fn set_paused(&mut self, is_paused: bool, now: Instant) {
        if is_paused {
            self.pause(now);
        } else {
            self.resume(now);
        }
    }

    fn flag(&self) -> Option<(Side, Instant)> {
        let clocks = self.clocks()?;
        clocks.running().zip(clocks.deadline())
    }

    fn length(&self) -> usize {
        self.record().moves().len()
    }

    fn ending(&self) -> Option<Ending> {
        Match::ending(self)
    }

    fn offer(&self) -> Option<(Side, Offer)> {
        Match::offer(self)
    }

    fn saved(&self, players: [String; 2], now: Instant) -> SavedGame {
        SavedGame::of(self, players, 0, now)
    }

    fn again(&self) -> Box<dyn Play> {
        let clocks = self.clocks().map(|clocks| Clocks::new(clocks.control()));
        Box::new(Match::new(self.record().prefix(0), clocks))
    }

    fn boxed(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}
