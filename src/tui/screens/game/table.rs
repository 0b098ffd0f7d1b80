//! The two players of a game, and the thinking of whichever is a computer.

use std::{
    error::Error,
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use super::timeline::Thought;
use crate::{
    game::{
        Choice, HasEngine, MAX_LEVEL, Outcome, Player, PlayerError, Record, Side, minimax::MAX_PLY,
    },
    players::{self, Kind, PlayerSpec, Seat},
    size::Size,
    tui::{Env, Job},
};

type Computer<G> = Arc<Mutex<Box<dyn Player<G>>>>;

enum News<M> {
    SoFar(Thought<M>),
    Done(Result<Thought<M>, PlayerError>),
}

/// Who plays each side.
pub struct Table<G: HasEngine> {
    specs: [PlayerSpec; 2],
    computers: [Option<Computer<G>>; 2],
    size: Size,
    seed: u64,
    thinking: Option<Job<News<G::Move>>>,
    so_far: Option<Thought<G::Move>>,
}

impl<G: HasEngine> Table<G> {
    /// Seats the players, or says why one cannot play.
    pub fn new(
        specs: [PlayerSpec; 2],
        size: Size,
        seed: u64,
        env: &Env,
    ) -> Result<Self, Box<dyn Error>> {
        let seat = |side: Side| -> Result<Option<Computer<G>>, Box<dyn Error>> {
            let spec = &specs[side.index()];
            if spec.is_outside() && env.is_guest() {
                return Err("Guests cannot start other programs.".into());
            }
            let seat = Seat {
                size,
                side,
                seed,
                resources: env.resources,
            };
            Ok((!spec.is_human())
                .then(|| players::seat(spec, seat))
                .transpose()?
                .map(|player| Arc::new(Mutex::new(player))))
        };
        let computers = [seat(Side::First)?, seat(Side::Second)?];
        Ok(Self {
            specs,
            computers,
            size,
            seed,
            thinking: None,
            so_far: None,
        })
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

    /// What the screen calls each player.
    pub fn names(&self) -> [String; 2] {
        Side::BOTH.map(|side| match &self.specs[side.index()] {
            PlayerSpec {
                name: None,
                kind: Kind::Human,
            } if self.is_duel() => "You".into(),
            PlayerSpec {
                name: None,
                kind: Kind::Human,
            } => format!("Player {}", side.index() + 1),
            spec => spec.label(),
        })
    }

    /// The words that end a game.
    pub fn verdict(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Draw => "Tie".into(),
            Outcome::Win(side) if !self.is_duel() => {
                format!("{} wins", G::SIDE_NAMES[side.index()])
            }
            Outcome::Win(side) if self.is_human(side) => "Humanity prevails".into(),
            Outcome::Win(_) => "Silicon prevails".into(),
        }
    }

    /// Whether any player is of a kind that `test` accepts.
    pub fn has(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.specs.iter().any(|spec| test(&spec.kind))
    }

    /// The same table with `change` made to each player.
    pub fn changed(&self, change: impl Fn(&mut Kind), env: &Env) -> Result<Self, Box<dyn Error>> {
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

    /// Sets the side to move thinking, if it is a computer and is not yet, and gives its answer once it has one.
    pub fn think(
        &mut self,
        record: &Record<G>,
        env: &Env,
    ) -> Option<Result<Thought<G::Move>, PlayerError>> {
        let computer = self.computers[record.position().to_move().index()].as_ref()?;
        let job = self.thinking.get_or_insert_with(|| {
            let (computer, record) = (Arc::clone(computer), record.clone());
            env.spawn(move |link| {
                let mut player = computer.lock().unwrap_or_else(PoisonError::into_inner);
                let started = Instant::now();
                let report = |choice: &Choice<_>| {
                    link.send(News::SoFar((choice.clone(), started.elapsed())))
                };
                let answer = player.choose(&crate::game::Turn {
                    report: &report,
                    ..crate::game::Turn::new(&record, link.stop())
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
