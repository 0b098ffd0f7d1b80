//! The players that are the same for every game.

use crate::{
    game::{Choice, Engine, Game, Limits, Player, PlayerError, Turn, minimax::Minimax},
    seed::SeededRng,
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        connect4::Connect4,
        game::{HasEngine, Record, Resources, testing::random_game},
        players::{Seat, seat},
        reversi::Reversi,
        size::Size,
        stop::Stop,
    };

    fn choice_within<G: HasEngine>(
        budget: Duration,
        spec: &str,
        record: &Record<G>,
    ) -> Choice<G::Move> {
        let position = record.position();
        let place = Seat {
            size: position.size(),
            side: position.to_move(),
            seed: 1,
            resources: Resources::one_thread(8),
        };
        let stop = Stop::new();
        let turn = Turn {
            budget: Some(budget),
            ..Turn::new(record, &stop)
        };
        let choice = seat::<G>(&spec.parse().unwrap(), place)
            .unwrap()
            .choose(&turn)
            .unwrap();
        assert_eq!(position.check(choice.mv), Ok(()), "{spec}");
        choice
    }

    #[test]
    fn with_no_time_a_searching_player_gives_a_shallow_estimate() {
        let connect4 = Record::new(Connect4::start(Size::new(7, 9)).unwrap());
        let reversi = random_game::<Reversi>(Reversi::DEFAULT_SIZE, 1, 34);
        for spec in ["level:9", "level:10", "engine:depth=60", "perfect"] {
            let (one, other) = (
                choice_within(Duration::ZERO, spec, &connect4),
                choice_within(Duration::ZERO, spec, &reversi),
            );
            for (score, depth) in [(one.score, one.depth), (other.score, other.depth)] {
                assert!(
                    !score.unwrap().is_exact() && depth < 10,
                    "{spec}: {score:?} at {depth}"
                );
            }
        }
    }

    #[test]
    fn perfect_blocks_a_three_even_with_no_time() {
        let record = Record::parse(Connect4::start(Size::new(7, 9)).unwrap(), "15151").unwrap();
        assert_eq!(
            choice_within(Duration::ZERO, "perfect", &record)
                .mv
                .number(),
            1
        );
    }
}
