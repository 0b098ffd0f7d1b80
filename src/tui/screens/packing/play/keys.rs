//! The keys of playing by hand.

use super::{super::save::Export, Play, computer, game::Game};
use crate::{
    packing::{Piece, deal::Rules, level::Level},
    tui::{Controls, Env, Flow, Key, Keys},
};

/// What a key asks of a game by hand.
#[derive(Clone, Copy)]
pub enum Action {
    /// Move the piece by so many rows and columns.
    Shift(isize, isize),
    /// Turn it clockwise so many times.
    Turn(usize),
    /// Place it.
    Place,
    /// Take the kind of piece so many on in the tray.
    Cycle(usize),
    /// Take this piece from the tray.
    Take(Piece),
    /// Move the piece to a good place.
    Hint,
    /// Take the last piece back.
    Undo,
    /// Place it again.
    Redo,
    /// Take every piece back.
    Restart,
    /// Begin again, with a new seed.
    New,
    /// Go on to a puzzle of this level.
    Harder(Level),
    /// Save or copy the board.
    Export(Export),
}

impl Play {
    /// The keys for the piece in hand.
    fn piece_keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let arrows = [
            (Key::Left, Shift(0, -1)),
            (Key::Up, Shift(-1, 0)),
            (Key::Down, Shift(1, 0)),
            (Key::Right, Shift(0, 1)),
        ];
        let is_puzzle = self.game.as_ref().is_some_and(|game| game.deal.is_puzzle());
        // A puzzle's key bar needs the room for Tab, and a narrow one for Enter.
        let label = if is_puzzle || env.area.width < 60 {
            ""
        } else {
            "move"
        };
        Keys::new()
            .keys(arrows, label, "Move the piece")
            .key(
                ' ',
                Turn(1),
                "turn",
                "Turn it clockwise; so does t, and T turns it back",
            )
            .alias('t', Turn(1))
            .alias('T', Turn(3))
            .key(Key::Enter, Place, "place", "Place it")
            .when(is_puzzle, |keys| {
                let help = "Take another piece; 1 to 7 take I, J, L, O, S, T or Z";
                let keys = keys
                    .key(Key::Tab, Cycle(1), "piece", help)
                    .alias(Key::BackTab, Cycle(Piece::ALL.len() - 1));
                ('1'..)
                    .zip(Piece::ALL)
                    .fold(keys, |keys, (digit, piece)| keys.alias(digit, Take(piece)))
            })
            .key('i', Hint, "hint", "Move the piece to a good place")
    }
}

impl Controls for Play {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let Some(game) = &self.game else {
            return Keys::new();
        };
        let new = |keys: Keys<Action>| {
            keys.key(
                'n',
                Action::New,
                "new",
                "Deal again; this game stays in History",
            )
        };
        let keys = if game.is_over() {
            let harder = game.deal.level.and_then(Level::harder);
            new(Keys::new()).given(harder, |keys, level| {
                keys.key(
                    '+',
                    Action::Harder(level),
                    "harder",
                    "Go on to the next level",
                )
            })
        } else {
            self.piece_keys(env)
        };
        keys.key('u', Action::Undo, "undo", "Take the last piece back")
            .alias(Key::Backspace, Action::Undo)
            .key('U', Action::Redo, "", "Place it again")
            .key('r', Action::Restart, "restart", "Take every piece back")
            .when(!game.is_over(), new)
            .with(Export::keys(env), Action::Export)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        // A hint is for the board as it was when it was asked for.
        self.hint = None;
        let Some(game) = &mut self.game else {
            return Flow::Stay;
        };
        match action {
            Action::New => {
                let rules = game.deal.rules();
                // The seed after this one gives a graded puzzle another shape.
                let next = game.deal.level.and(game.deal.seed);
                let seed = next.map_or_else(|| env.fresh_seed(), |seed| seed.wrapping_add(1));
                self.deal(rules, seed, env);
            }
            Action::Harder(level) => self.deal(Rules::Level(level), env.fresh_seed(), env),
            Action::Shift(down, right) => game.shift(down, right),
            Action::Turn(turns) => game.turn(turns),
            Action::Place => {
                if !self.change(Game::place, env) {
                    env.warn("It does not fit there.");
                }
            }
            Action::Cycle(step) => game.cycle(step),
            Action::Take(piece) => _ = game.choose(piece),
            Action::Hint => self.hint = Some(computer::hint(game, env)),
            Action::Undo => _ = self.change(Game::undo, env),
            Action::Redo => _ = self.change(Game::redo, env),
            Action::Restart => _ = self.change(Game::restart, env),
            Action::Export(export) => return export.act(&game.tiling, env),
        }
        Flow::Stay
    }
}
