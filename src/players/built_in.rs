//! The players that are the same for every game.

use crate::{
    game::{Choice, Engine, Game, Limits, Player, PlayerError, Turn, minimax::Minimax},
    seed::SeededRng,
    stop::Stop,
};

type Answer<G> = Result<Choice<<G as Game>::Move>, PlayerError>;

/// Any legal move. Each turn has its own stream, so a seed repeats a game after an undo too.
pub struct Random {
    /// The game's seed.
    pub seed: u64,
}

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, &Turn { record, .. }: &Turn<G>) -> Answer<G> {
        let mut rng = SeededRng::stream(self.seed, record.moves().len() as u64);
        rng.pick(&record.position().legal_moves())
            .map(Choice::bare)
            .ok_or(PlayerError::GameOver)
    }
}

/// The best move by a look one ply ahead.
pub struct Greedy;

impl<G: Game> Player<G> for Greedy {
    fn choose(&mut self, &Turn { record, .. }: &Turn<G>) -> Answer<G> {
        record.position().greedy().ok_or(PlayerError::GameOver)
    }
}

impl<G: Game> Player<G> for Minimax {
    fn choose(&mut self, &Turn { record, stop, .. }: &Turn<G>) -> Answer<G> {
        let choice = Minimax::choose(*self, record.position(), stop);
        choice.ok_or(if stop.is_requested() {
            PlayerError::Stopped
        } else {
            PlayerError::GameOver
        })
    }
}

/// The strongest search, within limits.
pub struct Limited<G: Game> {
    /// The search.
    pub engine: Box<dyn Engine<G>>,
    /// Its limits for each move.
    pub limits: Limits,
}

impl<G: Game> Player<G> for Limited<G> {
    fn choose(&mut self, turn: &Turn<G>) -> Answer<G> {
        let (record, stop, report) = (turn.record, turn.stop, &mut |choice: &Choice<_>| {
            (turn.report)(choice)
        });
        self.engine
            .search(record.position(), turn.limit(self.limits), stop, report)
            .ok_or(PlayerError::GameOver)
    }
}
