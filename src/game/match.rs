//! A game in progress. It alone knows turns, passes, clocks, offers and endings.

use std::time::{Duration, Instant};

use super::{
    Clocks, Ending, Game, MoveError, Offence, Outcome, Reason, Record, Side, clock::move_budget,
};

/// What one side proposes to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Offer {
    /// To end the game as a draw.
    Draw,
    /// To take back the proposer's last move, and all that followed it.
    TakeBack,
}

/// What a side can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<M> {
    /// Make a move. Nobody needs to pass: the match does that for them.
    Move(M),
    /// Give up.
    Resign,
    /// Propose something. If the other side has proposed a draw too, it is agreed.
    Offer(Offer),
    /// Agree to the other side's offer. It is named, so that a yes cannot meet a different one.
    Accept(Offer),
    /// Turn the other side's offer down.
    Decline,
}

/// What has happened, for players and spectators alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<M> {
    /// A side moved, or had to pass.
    Moved(Side, M),
    /// A side made an offer.
    Offered(Side, Offer),
    /// A side turned an offer down.
    Declined(Side, Offer),
    /// Moves were taken back, and so many remain.
    TookBack(usize),
    /// The game ended.
    Ended(Ending),
}

/// Why an action changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is already over")]
    Over,
    /// It is the other side's move.
    #[error("it is not your turn")]
    OutOfTurn,
    /// The move breaks the rules.
    #[error(transparent)]
    Illegal(#[from] MoveError),
    /// The other side has made no such offer.
    #[error("there is no such offer")]
    NoOffer,
    /// An offer awaits its answer, or this side has made one since the last move.
    #[error("one offer at a time, and one a move")]
    AlreadyOffered,
    /// The side has made no move in this match.
    #[error("there is no move to take back")]
    NothingToTakeBack,
}

/// The events of an action, in order.
pub type Events<G> = Vec<Event<<G as Game>::Move>>;

/// A game between two sides. It does no I/O: whoever drives it passes in each action and the time.
#[derive(Clone, Debug)]
pub struct Match<G: Game> {
    record: Record<G>,
    /// The number of moves that were given rather than played, such as a tournament's opening.
    given: usize,
    clocks: Option<Clocks>,
    /// The clocks as they stood when each position of the record was reached.
    past_clocks: Vec<Option<Clocks>>,
    offer: Option<(Side, Offer)>,
    /// Each side may make one offer a move, so that nobody can be pestered.
    has_offered: [bool; 2],
    ending: Option<Ending>,
}

impl<G: Game> Match<G> {
    /// A match that begins after the moves of `record`. Its clocks start with the next move.
    pub fn new(mut record: Record<G>, clocks: Option<Clocks>) -> Self {
        record.pass_if_forced();
        let given = record.moves().len();
        Self {
            given,
            clocks,
            past_clocks: vec![clocks; given + 1],
            offer: None,
            has_offered: [false; 2],
            ending: finish_of(record.position()),
            record,
        }
    }

    /// A match as it was stored, with all its moves played by its players. Its clocks stand still
    /// until [`Match::resume`].
    pub fn restore(record: Record<G>, clocks: Option<Clocks>, ending: Option<Ending>) -> Self {
        let fresh = Self::new(record, clocks);
        Self {
            given: 0,
            ending: fresh.ending.or(ending),
            ..fresh
        }
    }

    /// The moves so far.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// The position after them.
    pub fn position(&self) -> &G {
        self.record.position()
    }

    /// The side that has a move to choose; nobody once the game has ended.
    pub fn turn(&self) -> Option<Side> {
        self.ending.is_none().then(|| self.position().to_move())
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The offer that awaits an answer, and who made it.
    pub fn offer(&self) -> Option<(Side, Offer)> {
        self.offer
    }

    /// The clocks, if it is played with any.
    pub fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// The time that a computer should spend on the next move, if there are clocks.
    pub fn budget(&self, now: Instant) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        let left = clocks.left(self.turn()?, now);
        Some(move_budget(
            left,
            clocks.control().increment,
            self.position().empty_cells(),
        ))
    }

    /// Applies what `side` does at `now`. If a flag has fallen by then, that is all that happens.
    pub fn act(
        &mut self,
        side: Side,
        action: Action<G::Move>,
        now: Instant,
    ) -> Result<Events<G>, Refusal> {
        if let Some(loss) = self.tick(now) {
            return Ok(vec![loss]);
        }
        let turn = self.turn().ok_or(Refusal::Over)?;
        let theirs = self
            .offer
            .filter(|&(by, _)| by != side)
            .map(|(_, offer)| offer);
        let event = match action {
            Action::Move(_) if side != turn => return Err(Refusal::OutOfTurn),
            Action::Move(mv) => return self.play(side, mv, now),
            Action::Resign => self.end(Ending::loss(side, Reason::Resignation), now),
            Action::Offer(Offer::Draw) | Action::Accept(Offer::Draw)
                if theirs == Some(Offer::Draw) =>
            {
                let agreed = Ending {
                    outcome: Outcome::Draw,
                    reason: Reason::Agreement,
                };
                self.end(agreed, now)
            }
            Action::Accept(Offer::TakeBack) if theirs == Some(Offer::TakeBack) => {
                let moves = self
                    .last_choice_of(!side)
                    .ok_or(Refusal::NothingToTakeBack)?;
                self.take_back(moves, now)
            }
            Action::Accept(_) => return Err(Refusal::NoOffer),
            Action::Offer(offer) => self.propose(side, offer)?,
            Action::Decline => {
                let offer = theirs.ok_or(Refusal::NoOffer)?;
                self.offer = None;
                Event::Declined(side, offer)
            }
        };
        Ok(vec![event])
    }

    /// Ends the game if a flag has fallen. Call it at the clocks' [`Clocks::deadline`].
    pub fn tick(&mut self, now: Instant) -> Option<Event<G::Move>> {
        let clocks = self.clocks?;
        clocks.deadline().filter(|&deadline| deadline <= now)?;
        self.forfeit(clocks.running()?, Offence::Timeout, now)
    }

    /// Gives the game to the opponent of `side`, unless it has ended.
    pub fn forfeit(
        &mut self,
        side: Side,
        offence: Offence,
        now: Instant,
    ) -> Option<Event<G::Move>> {
        self.turn()?;
        Some(self.end(Ending::loss(side, Reason::Forfeit(offence)), now))
    }

    /// Goes back to the position after so many `moves`, with the clocks as they were then, whatever has
    /// ended the game since. It needs nobody's consent, so it is not an [`Action`].
    pub fn take_back(&mut self, moves: usize, now: Instant) -> Event<G::Move> {
        self.record = self.record.prefix(moves);
        self.record.pass_if_forced();
        let moves = self.record.moves().len();
        self.given = self.given.min(moves);
        self.past_clocks.truncate(moves + 1);
        self.clocks = self.past_clocks[moves];
        self.ending = finish_of(self.position());
        (self.offer, self.has_offered) = (None, [false; 2]);
        self.resume(now);
        Event::TookBack(moves)
    }

    /// Stops the clocks.
    pub fn pause(&mut self, now: Instant) {
        self.run_clock(None, now);
    }

    /// Runs the clock of the side to move, once the first move has been made.
    pub fn resume(&mut self, now: Instant) {
        let has_begun = self.record.moves().len() > self.given;
        self.run_clock(self.turn().filter(|_| has_begun), now);
    }

    /// The number of moves before the last one that `side` chose in this match.
    pub fn last_choice_of(&self, side: Side) -> Option<usize> {
        let (moves, first) = (self.record.moves(), self.record.start().to_move());
        (self.given..moves.len()).rfind(|&index| {
            let mover = if index % 2 == 0 { first } else { !first };
            mover == side && Some(moves[index]) != G::PASS
        })
    }

    fn play(&mut self, side: Side, mv: G::Move, now: Instant) -> Result<Events<G>, Refusal> {
        self.record.play(mv)?;
        let mut events = vec![Event::Moved(side, mv)];
        if self.record.pass_if_forced() {
            events.extend(G::PASS.map(|pass| Event::Moved(!side, pass)));
        }
        // A draw offer stands through its maker's own move, as it does over the board.
        self.offer = self.offer.filter(|&offer| offer == (side, Offer::Draw));
        self.has_offered = [false; 2];
        self.pause(now);
        self.clocks
            .iter_mut()
            .for_each(|clocks| clocks.add_increment(side));
        self.past_clocks
            .resize(self.record.moves().len() + 1, self.clocks);
        events.extend(finish_of(self.position()).map(|ending| self.end(ending, now)));
        self.resume(now);
        Ok(events)
    }

    fn propose(&mut self, side: Side, offer: Offer) -> Result<Event<G::Move>, Refusal> {
        if self.offer.is_some() || self.has_offered[side.index()] {
            return Err(Refusal::AlreadyOffered);
        }
        if offer == Offer::TakeBack && self.last_choice_of(side).is_none() {
            return Err(Refusal::NothingToTakeBack);
        }
        (self.offer, self.has_offered[side.index()]) = (Some((side, offer)), true);
        Ok(Event::Offered(side, offer))
    }

    fn end(&mut self, ending: Ending, now: Instant) -> Event<G::Move> {
        self.pause(now);
        (self.ending, self.offer) = (Some(ending), None);
        Event::Ended(ending)
    }

    fn run_clock(&mut self, side: Option<Side>, now: Instant) {
        if let Some(clocks) = &mut self.clocks {
            clocks.switch(side, now);
        }
    }
}

fn finish_of<G: Game>(position: &G) -> Option<Ending> {
    position.outcome().map(|outcome| Ending {
        outcome,
        reason: Reason::Finished,
    })
}
