//! A game's moves, the place reached in them, and the animation that trails behind.

use std::time::{Duration, Instant};

use super::{BoardView, Playable};
use crate::game::{Choice, Record, Score};

/// A computer's choice, and the time that it took.
pub type Thought<M> = (Choice<M>, Duration);

/// What is known about one position of the game.
pub struct Moment<G: Playable> {
    /// The position.
    pub position: G,
    /// What the computer thought, if one moved from here.
    pub thought: Option<Thought<G::Move>>,
    /// The engine's score for the first side, if it has looked.
    pub evaluation: Option<f64>,
}

/// Places in the game are counted in moves from its start.
pub struct Timeline<G: Playable> {
    /// Every move, with those that were undone or are not shown yet.
    record: Record<G>,
    moments: Vec<Moment<G>>,
    present: usize,
    /// The place that the screen shows, which catches up with `present` one animation at a time.
    shown: usize,
    /// When the move that led to `shown` began to arrive, and how long it takes.
    animation: Option<(Instant, Duration)>,
}

impl<G: Playable> Timeline<G> {
    /// At the end of `record`.
    pub fn new(record: Record<G>) -> Self {
        let moments = record
            .positions()
            .into_iter()
            .map(|position| Moment {
                position,
                thought: None,
                evaluation: None,
            })
            .collect();
        let end = record.moves().len();
        Self {
            record,
            moments,
            present: end,
            shown: end,
            animation: None,
        }
    }

    /// Every move, with those past the present.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// The game up to the present.
    pub fn played(&self) -> Record<G> {
        self.record.prefix(self.present)
    }

    /// The place that play has reached.
    pub fn present(&self) -> usize {
        self.present
    }

    /// The place of the last position known.
    pub fn end(&self) -> usize {
        self.moments.len() - 1
    }

    /// The position at a place.
    pub fn position(&self, place: usize) -> &G {
        &self.moments[place].position
    }

    /// The position that play has reached.
    pub fn now(&self) -> &G {
        self.position(self.present)
    }

    /// The moments up to the one on the screen.
    pub fn shown(&self) -> &[Moment<G>] {
        &self.moments[..=self.shown]
    }

    /// The position on the screen.
    pub fn on_screen(&self) -> &G {
        self.position(self.shown)
    }

    /// Whether the screen shows the present, whether or not its last move is still arriving.
    pub fn is_caught_up(&self) -> bool {
        self.shown == self.present
    }

    /// Whether a move is arriving.
    pub fn is_moving(&self) -> bool {
        self.animation.is_some()
    }

    /// Adds a legal move after the last one known, without going there.
    pub fn append(&mut self, mv: G::Move, thought: Option<Thought<G::Move>>) {
        self.record
            .play(mv)
            .expect("the match has checked the move");
        let from = self.end();
        if let Some(score) = thought.as_ref().and_then(|(choice, _)| choice.score) {
            self.note_score(from, score);
        }
        self.moments[from].thought = thought;
        self.moments.push(Moment {
            position: self.record.position().clone(),
            thought: None,
            evaluation: None,
        });
    }

    /// Drops the moves past the present.
    pub fn forget_future(&mut self) {
        self.record = self.played();
        self.moments.truncate(self.present + 1);
    }

    /// Moves the present on to a known place. The screen follows one animation at a time.
    pub fn step_to(&mut self, place: usize) {
        self.present = self.end().min(place);
    }

    /// Goes to a place at once.
    pub fn jump_to(&mut self, place: usize) {
        (self.present, self.shown, self.animation) = (place, place, None);
    }

    /// Keeps an engine's score for the side to move at a place.
    pub fn note_score(&mut self, place: usize, score: Score) {
        let moment = &mut self.moments[place];
        if matches!(score, Score::Exact(_) | Score::Estimate(_)) {
            moment.evaluation =
                Some(f64::from(score.value()) * f64::from(moment.position.to_move().sign()));
        }
    }

    /// Ends an animation that is over, and starts the next, which may last up to `longest`.
    pub fn animate(&mut self, now: Instant, longest: Duration) {
        self.animation = self
            .animation
            .filter(|&(start, length)| now < start + length);
        while self.animation.is_none() && self.shown < self.present {
            let length = self
                .on_screen()
                .animation_time(self.record.moves()[self.shown])
                .min(longest);
            self.animation = (!length.is_zero()).then_some((now, length));
            self.shown += 1;
        }
    }

    /// The board as the screen shows it at `now`.
    pub fn view(&self, now: Instant) -> BoardView<'_, G> {
        let moves = &self.record.moves()[..self.shown];
        let animation = self.animation.filter(|_| moves.last().copied() != G::PASS);
        BoardView {
            last: moves.iter().copied().rfind(|&mv| Some(mv) != G::PASS),
            animation: animation.map(|(start, length)| {
                (
                    self.position(self.shown - 1),
                    now.saturating_duration_since(start)
                        .div_duration_f32(length),
                )
            }),
            ..BoardView::labelled(self.on_screen())
        }
    }
}
