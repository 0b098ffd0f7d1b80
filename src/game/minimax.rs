//! Textbook minimax in its negamax form, with no table and no extensions.

use super::{Choice, Game};
use crate::stop::Stop;

/// Evaluations of unfinished games stay below this, and wins lie above it.
pub const WIN: i32 = 1_000_000;

/// The most plies that can be asked for.
pub const MAX_PLY: u32 = 64;

/// How minimax searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minimax {
    /// The plies to look ahead.
    pub ply: u32,
    /// Whether to prune by alpha-beta.
    pub alpha_beta: bool,
}

/// The values between which a search must be exact: alpha and beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// What the side to move is sure of already.
    pub alpha: i32,
    /// What the other side would never allow.
    pub beta: i32,
}

impl Window {
    /// No bounds at all.
    pub const OPEN: Self = Self {
        alpha: -i32::MAX,
        beta: i32::MAX,
    };

    /// The same window as the other side sees it.
    pub const fn reversed(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }
}

/// What a search of one position found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Searched<M> {
    /// The value for the side to move; only a bound if it is outside the window.
    pub value: i32,
    /// The positions entered, this one among them.
    pub nodes: u64,
    /// The expected moves.
    pub line: Vec<M>,
}

impl Minimax {
    /// The best move, the first tried among equals. Nothing if the game is over, or after `stop`.
    pub fn choose<G: Game>(self, position: &G, stop: &Stop) -> Option<Choice<G::Move>> {
        let Searched { value, nodes, line } = self.search(position, Window::OPEN, stop)?;
        let score = Some(position.minimax_score(value, self.ply));
        Some(Choice {
            mv: *line.first()?,
            score,
            nodes,
            depth: self.ply,
            line,
        })
    }

    /// Searches `position` within `window`. Nothing after `stop`.
    pub fn search<G: Game>(
        self,
        position: &G,
        window: Window,
        stop: &Stop,
    ) -> Option<Searched<G::Move>> {
        self.search_watching(position, window, stop, |_, _, _| {})
    }

    /// As [`Minimax::search`], showing `watch` each move that is tried at the top, with the window
    /// that it was tried in and what was found below it.
    pub fn search_watching<G: Game>(
        self,
        position: &G,
        mut window: Window,
        stop: &Stop,
        mut watch: impl FnMut(G::Move, Window, &Searched<G::Move>),
    ) -> Option<Searched<G::Move>> {
        let moves = if self.ply == 0 {
            Vec::new()
        } else {
            position.legal_moves()
        };
        if moves.is_empty() {
            return Some(Searched {
                value: position.evaluate(),
                nodes: 1,
                line: Vec::new(),
            });
        }
        let deeper = Self {
            ply: self.ply - 1,
            ..self
        };
        let mut best = Searched {
            value: i32::MIN,
            nodes: 1,
            line: Vec::new(),
        };
        for mv in moves {
            if stop.is_requested() {
                return None;
            }
            let reply = deeper.search(&position.after(mv), window.reversed(), stop)?;
            watch(mv, window, &reply);
            best.nodes += reply.nodes;
            if -reply.value > best.value {
                best.value = -reply.value;
                best.line.clear();
                best.line.push(mv);
                best.line.extend(reply.line);
            }
            if self.alpha_beta {
                window.alpha = window.alpha.max(best.value);
                if window.alpha >= window.beta {
                    break;
                }
            }
        }
        Some(best)
    }
}
