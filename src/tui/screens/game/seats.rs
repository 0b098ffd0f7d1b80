//! The two players of a game, and the thinking of whichever is a computer.

use std::time::Instant;

use crate::{
    game::{
        Choice, HasEngine, MAX_LEVEL, Match, Player, PlayerError, Resources, Side, Turn,
        minimax::MAX_PLY,
    },
    players::{Kind, PlayerSpec, Seat, SeatError},
    size::Size,
    tui::{Env, Job, Shared, games::Thought},
};

type Computer<G> = Shared<dyn Player<G>>;

enum News<M> {
    SoFar(Thought<M>),
    Done(Result<Thought<M>, PlayerError>),
}

/// Who plays each side.
pub struct Seats<G: HasEngine> {
    specs: [PlayerSpec; 2],
    /// Each computer, unless it rests.
    computers: [Option<Computer<G>>; 2],
    size: Size,
    seed: u64,
    share: Resources,
    thinking: Option<Job<News<G::Move>>>,
    so_far: Option<Thought<G::Move>>,
}

impl<G: HasEngine> Seats<G> {
    /// Seats the players, or says why one cannot play.
    pub fn new(
        specs: [PlayerSpec; 2],
        size: Size,
        seed: u64,
        env: &Env,
    ) -> Result<Self, SeatError> {
        let computers = specs.iter().filter(|spec| !spec.is_human()).count();
        let mut seats = Self {
            specs,
            computers: [None, None],
            size,
            seed,
            // The screen's analyst has a table too.
            share: env.resources.shared_by(computers + 1),
            thinking: None,
            so_far: None,
        };
        for side in Side::BOTH {
            seats.computer(side, env)?;
        }
        Ok(seats)
    }

    /// The computer that plays `side`, if one does, seated again if it rested.
    fn computer(&mut self, side: Side, env: &Env) -> Result<Option<Computer<G>>, SeatError> {
        let (spec, computer) = (&self.specs[side.index()], &mut self.computers[side.index()]);
        if computer.is_none() && !spec.is_human() {
            let seat = Seat {
                size: self.size,
                side,
                seed: self.seed,
                resources: self.share,
            };
            *computer = Some(Shared::new(env.seat(spec, seat)?));
        }
        Ok(computer.clone())
    }

    /// What each search of this game may use.
    pub fn share(&self) -> Resources {
        self.share
    }

    /// The players, the first side's first.
    pub fn specs(&self) -> &[PlayerSpec; 2] {
        &self.specs
    }

    /// The seed of their random choices.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether a person plays `side`.
    pub fn is_human(&self, side: Side) -> bool {
        self.specs[side.index()].is_human()
    }

    /// Whether one person plays one computer.
    pub fn is_duel(&self) -> bool {
        self.is_human(Side::First) != self.is_human(Side::Second)
    }

    /// The side of the person, if one plays a computer.
    pub fn person(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.is_duel() && self.is_human(side))
    }

    /// What the screen calls each player.
    pub fn names(&self) -> [String; 2] {
        Side::BOTH.map(|side| match &self.specs[side.index()] {
            spec if spec.name.is_some() || !spec.is_human() => spec.title(),
            _ if self.is_duel() => "You".into(),
            _ => G::COLOR_NAMES[side.index()].into(),
        })
    }

    /// Whether any player is of a kind that `test` accepts.
    pub fn has(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.specs.iter().any(|spec| test(&spec.kind))
    }

    /// The same seats with `change` made to each player.
    pub fn changed(&self, change: impl Fn(&mut Kind), env: &Env) -> Result<Self, SeatError> {
        let mut specs = self.specs.clone();
        specs.iter_mut().for_each(|spec| change(&mut spec.kind));
        Self::new(specs, self.size, self.seed, env)
    }

    /// Whether a computer is choosing a move.
    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// The best move so far of the computer that is thinking.
    pub fn so_far(&self) -> Option<&Thought<G::Move>> {
        self.so_far.as_ref()
    }

    /// Abandons the move that is being chosen.
    pub fn interrupt(&mut self) {
        (self.thinking, self.so_far) = (None, None);
    }

    /// Abandons the move that is being chosen, and frees our own players' tables. Outside programs
    /// stay, since they may be slow to start.
    pub fn rest(&mut self) {
        self.interrupt();
        for (computer, spec) in self.computers.iter_mut().zip(&self.specs) {
            computer.take_if(|_| !spec.is_outside());
        }
    }

    /// Sets the side to move thinking, if it is a computer and is not yet, and gives its answer once it has one.
    pub fn think(
        &mut self,
        game: &Match<G>,
        env: &Env,
    ) -> Option<Result<Thought<G::Move>, PlayerError>> {
        let computer = match self.computer(game.turn()?, env) {
            Ok(computer) => computer?,
            Err(fault) => return Some(Err(PlayerError::Unable(fault.to_string()))),
        };
        let job = self.thinking.get_or_insert_with(|| {
            let (record, budget) = (game.record().clone(), game.budget(env.now));
            computer.spawn(env, move |player, link| {
                let started = Instant::now();
                let answer = player.choose(&Turn {
                    record: &record,
                    budget,
                    stop: link.stop(),
                    report: &|choice: &Choice<_>| {
                        link.send(News::SoFar((choice.clone(), started.elapsed())))
                    },
                });
                link.send(News::Done(answer.map(|choice| (choice, started.elapsed()))));
            })
        });
        match job.news().pop()? {
            News::SoFar(thought) => self.so_far = Some(thought),
            News::Done(answer) => {
                self.interrupt();
                return Some(answer);
            }
        }
        None
    }
}

/// Makes minimax look a ply further or nearer, or a level one stronger or weaker.
pub fn adjust_strength(kind: &mut Kind, step: i8) {
    match kind {
        Kind::Minimax(minimax) => {
            minimax.ply = minimax
                .ply
                .saturating_add_signed(step.into())
                .clamp(1, MAX_PLY)
        }
        Kind::Level(level) => *level = level.saturating_add_signed(step).clamp(1, MAX_LEVEL),
        _ => {}
    }
}
