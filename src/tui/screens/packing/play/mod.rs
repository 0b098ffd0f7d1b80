//! Playing by hand: a sequence of pieces against the strategies, or a puzzle.

mod computer;
mod draw;
mod game;
mod keys;

use std::sync::Arc;

use ratatui::prelude::*;

use crate::{
    packing::run::Setup,
    text::count,
    tui::{Env, Flow, Input, Job, Opened, Screen},
};
use computer::{Deal, Hint};

/// The largest board to play on. Every place is looked at after each move.
const MAX_CELLS: usize = 10_000;

/// The screen of `pack play` and `pack puzzle`.
pub struct Play {
    setup: Arc<Setup>,
    is_puzzle: bool,
    seed: u64,
    dealing: Option<Job<Deal>>,
    deal: Option<Deal>,
    hint: Option<Job<Hint>>,
    hints: usize,
}

impl Play {
    /// Deals the game or the puzzle with this seed.
    pub fn open(setup: Setup, is_puzzle: bool, seed: u64, env: &Env) -> Opened {
        if setup.board.rows() * setup.board.cols() > MAX_CELLS {
            return Err(format!(
                "a board to play by hand has at most {}",
                count(MAX_CELLS, "cell")
            )
            .into());
        }
        if setup.board.gaps() < 4 {
            return Err("a board to play by hand needs at least 4 empty cells".into());
        }
        let mut play = Self {
            setup: Arc::new(setup),
            is_puzzle,
            seed,
            dealing: None,
            deal: None,
            hint: None,
            hints: 0,
        };
        play.begin(seed, env);
        Ok(Box::new(play))
    }

    fn begin(&mut self, seed: u64, env: &Env) {
        let (setup, is_puzzle) = (Arc::clone(&self.setup), self.is_puzzle);
        (self.seed, self.deal, self.hints) = (seed, None, 0);
        self.dealing =
            Some(env.spawn(move |link| {
                link.send(computer::deal(&setup, seed, is_puzzle, link.stop()))
            }));
    }

    fn is_over(&self) -> bool {
        self.deal
            .as_ref()
            .is_some_and(|deal| deal.game.held.is_none())
    }

    /// Whether leaving now would throw away a board that is partly packed.
    fn has_work(&self) -> bool {
        !self.is_over()
            && self
                .deal
                .as_ref()
                .is_some_and(|deal| !deal.game.tiling.spots().is_empty())
    }

    fn click(&mut self, at: Position, env: &mut Env) {
        let Some(Deal { game, .. }) = &mut self.deal else {
            return;
        };
        let (frame, side) = draw::layout(game, env.area, &env.theme);
        if let Some(piece) = draw::tray_piece_at(game, side, at) {
            let is_held = game.held.is_some_and(|held| held.piece() == piece);
            if is_held {
                game.turn(1)
            } else {
                _ = game.choose(piece)
            }
        } else if let Some((row, col)) = frame.cell_at(at) {
            if !game
                .held
                .is_some_and(|held| held.cells().contains(&(row, col)) && game.place())
            {
                game.cover(row, col);
            }
        } else if draw::is_on_hand(game, side, at) {
            game.turn(1);
        }
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        let name = if self.is_puzzle {
            "Packing puzzle"
        } else {
            "Packing"
        };
        format!("{name} · {}", super::size_of(&self.setup.board))
    }

    fn status(&self) -> String {
        let state = match &self.deal {
            None => "dealing".into(),
            Some(Deal {
                game,
                rivals: Some(rivals),
            }) if self.is_over() => {
                return draw::verdict(game, rivals);
            }
            Some(_) if self.hint.is_some() => "looking for a hint".into(),
            Some(_) => count(self.hints, "hint"),
        };
        super::with_seed(&self.setup, self.seed, &state)
    }

    fn about(&self) -> &'static str {
        if self.is_puzzle {
            "Fill the board with the pieces in the tray, in any order. There is a solution. With the \
             mouse, click the tray to take or turn a piece, the board to move it, and the piece to place it."
        } else {
            "Place each piece as it comes, and leave as few gaps as you can. The game ends when one \
             fits nowhere. With the mouse, click the board to move the piece, the piece to place it, \
             and its picture to turn it."
        }
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Input::Click(at) = input {
            // A hint is for the board as it was when it was asked for.
            self.hint = None;
            self.click(at, env);
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if let Some(deal) = self.dealing.as_ref().and_then(|job| job.news().pop()) {
            (self.deal, self.dealing) = (Some(deal), None);
        }
        if let Some((hint, deal)) = self
            .hint
            .as_ref()
            .and_then(|job| job.news().pop())
            .zip(self.deal.as_mut())
        {
            (self.hint, self.hints) = (None, self.hints + 1);
            match hint {
                Ok(spot) => deal.game.held = Some(spot),
                Err(why_not) => env.warn(why_not),
            }
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        match &self.deal {
            Some(Deal {
                game,
                rivals: Some(rivals),
            }) if self.is_over() => draw::comparison(game, rivals, area, buf, &env.theme),
            Some(deal) => draw::game(&deal.game, self.setup.preview, area, buf, &env.theme),
            None => {}
        }
    }
}
