//! Playing by hand: a sequence of pieces against the strategies, or a puzzle.

mod draw;
mod helper;
mod table;

use std::sync::Arc;

use ratatui::prelude::*;

use super::save::Saver;
use crate::{
    packing::{Piece, run::Setup},
    text::count,
    tui::{Env, Flow, Input, Job, Key, OldCommand, Opened, Screen},
};
use helper::{Deal, Hint};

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
    /// A key that would throw the game away, and has been pressed once.
    doubted: Option<Key>,
    saver: Saver,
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
            doubted: None,
            saver: Saver::default(),
        };
        play.begin(seed, env);
        Ok(Box::new(play))
    }

    fn begin(&mut self, seed: u64, env: &Env) {
        let (setup, is_puzzle) = (Arc::clone(&self.setup), self.is_puzzle);
        (self.seed, self.deal, self.hints) = (seed, None, 0);
        self.dealing = Some(
            env.spawn(move |link| link.send(helper::deal(&setup, seed, is_puzzle, link.stop()))),
        );
    }

    fn is_over(&self) -> bool {
        self.deal
            .as_ref()
            .is_some_and(|deal| deal.table.held.is_none())
    }

    fn has_work(&self) -> bool {
        !self.is_over()
            && self
                .deal
                .as_ref()
                .is_some_and(|deal| !deal.table.tiling.spots().is_empty())
    }

    fn click(&mut self, at: Position, env: &mut Env) {
        let Some(Deal { table, .. }) = &mut self.deal else {
            return;
        };
        let (frame, side) = draw::layout(table, env.area, &env.theme);
        if let Some(piece) = draw::tray_piece_at(table, side, at) {
            let is_held = table.held.is_some_and(|held| held.piece() == piece);
            if is_held {
                table.turn(1)
            } else {
                _ = table.choose(piece)
            }
        } else if let Some((row, col)) = frame.cell_at(at) {
            if !table
                .held
                .is_some_and(|held| held.cells().contains(&(row, col)) && table.place())
            {
                table.cover(row, col);
            }
        } else if draw::is_on_hand(table, side, at) {
            table.turn(1);
        }
    }

    fn press(&mut self, key: Key, env: &mut Env) -> Flow {
        let Some(Deal { table, .. }) = &mut self.deal else {
            return Flow::Ignored;
        };
        match key {
            Key::Up => table.shift(-1, 0),
            Key::Down => table.shift(1, 0),
            Key::Left => table.shift(0, -1),
            Key::Right => table.shift(0, 1),
            Key::Char(' ' | 't') => table.turn(1),
            Key::Char('T') => table.turn(3),
            Key::Tab => table.cycle(1),
            Key::BackTab => table.cycle(6),
            Key::Char(digit @ '1'..='7') => {
                _ = table.choose(Piece::ALL[digit as usize - '1' as usize])
            }
            Key::Enter if table.held.is_some() => {
                if !table.place() {
                    env.warn("It does not fit there.");
                }
            }
            Key::Char('u') | Key::Backspace => _ = table.undo(),
            Key::Char('U') => _ = table.redo(),
            Key::Char('r') => while table.undo() {},
            Key::Char('i') if table.held.is_some() => {
                self.hint = Some(helper::hint(table, &self.setup, env))
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }
}

impl crate::tui::Controls for Play {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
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
                table,
                rivals: Some(rivals),
            }) if self.is_over() => {
                return draw::verdict(table, rivals);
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

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        let mut commands = Vec::new();
        if !self.is_over() {
            commands.extend([
                OldCommand::new(
                    "←↑↓→",
                    if self.is_puzzle { "" } else { "move" },
                    "Move the piece",
                ),
                OldCommand::new(
                    "Space",
                    "turn",
                    "Turn it clockwise; so does t, and T turns it back",
                ),
                OldCommand::new("Enter", "place", "Place it"),
            ]);
            commands.extend(self.is_puzzle.then_some(OldCommand::new(
                "Tab",
                "piece",
                "Take another piece; 1 to 7 take I, J, L, O, S, T or Z",
            )));
            commands.push(OldCommand::new(
                "i",
                "hint",
                "Move the piece to a good place",
            ));
        }
        commands.extend([
            OldCommand::new("u", "undo", "Take the last piece back"),
            OldCommand::in_help("U", "Place it again"),
            OldCommand::new("r", "restart", "Take every piece back"),
            OldCommand::new("n", "new", "Begin again, with a new seed"),
        ]);
        self.saver.commands(commands, env)
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn is_typing(&self) -> bool {
        self.saver.is_open()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        // A hint is for the board as it was when it was asked for.
        self.hint = None;
        let doubted = self.doubted.take();
        if self
            .deal
            .as_ref()
            .is_some_and(|deal| self.saver.handle(&input, &deal.table.tiling, env))
        {
            return Flow::Stay;
        }
        match input {
            Input::Key(key @ (Key::Esc | Key::Char('n')))
                if self.has_work() && doubted != Some(key) =>
            {
                self.doubted = Some(key);
                env.warn(format!(
                    "Press {} again to give up this board.",
                    if key == Key::Esc { "Esc" } else { "n" }
                ));
            }
            Input::Key(Key::Char('n')) => self.begin(env.fresh_seed(), env),
            Input::Key(key) => return self.press(key, env),
            Input::Click(at) => self.click(at, env),
            Input::Paste(_) => return Flow::Ignored,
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
                Ok(spot) => deal.table.held = Some(spot),
                Err(why_not) => env.warn(why_not),
            }
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        match &self.deal {
            Some(Deal {
                table,
                rivals: Some(rivals),
            }) if self.is_over() => draw::comparison(table, rivals, area, buf, &env.theme),
            Some(deal) => draw::game(&deal.table, self.setup.preview, area, buf, &env.theme),
            None => {}
        }
        self.saver.draw(area, buf, env);
    }
}
