//! The keys of playing by hand.

use super::{super::save::Export, Play, computer};
use crate::{
    packing::Piece,
    tui::{Controls, Env, Flow, Key, Keys},
};

const GIVE_UP: &str = "Give up this board?";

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
    /// Close the screen.
    Leave,
    /// Save or copy the board.
    Export(Export),
}

impl Play {
    /// The keys for the piece in hand.
    fn piece_keys(&self) -> Keys<Action> {
        use Action::*;
        let arrows = [
            (Key::Left, Shift(0, -1)),
            (Key::Up, Shift(-1, 0)),
            (Key::Down, Shift(1, 0)),
            (Key::Right, Shift(0, 1)),
        ];
        // A puzzle's key bar needs the room for Tab.
        let label = if self.is_puzzle { "" } else { "move" };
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
            .when(self.is_puzzle, |keys| {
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
        let keys = if self.is_over() {
            Keys::new()
        } else {
            self.piece_keys()
        };
        keys.key('u', Action::Undo, "undo", "Take the last piece back")
            .alias(Key::Backspace, Action::Undo)
            .key('U', Action::Redo, "", "Place it again")
            .key('r', Action::Restart, "restart", "Take every piece back")
            .key('n', Action::New, "new", "Begin again, with a new seed")
            .when(self.has_work(), |keys| {
                keys.confirmed(GIVE_UP)
                    .key(Key::Esc, Action::Leave, "", "Give up this board")
                    .confirmed(GIVE_UP)
            })
            .with(Export::keys(env), Action::Export)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        // A hint is for the board as it was when it was asked for.
        self.hint = None;
        match (action, self.deal.as_mut().map(|deal| &mut deal.game)) {
            (Action::Leave, _) => return Flow::Back,
            (Action::New, _) => self.begin(env.fresh_seed(), env),
            (_, None) => {}
            (Action::Shift(down, right), Some(game)) => game.shift(down, right),
            (Action::Turn(turns), Some(game)) => game.turn(turns),
            (Action::Place, Some(game)) => {
                if !game.place() {
                    env.warn("It does not fit there.");
                }
            }
            (Action::Cycle(step), Some(game)) => game.cycle(step),
            (Action::Take(piece), Some(game)) => _ = game.choose(piece),
            (Action::Hint, Some(game)) => self.hint = Some(computer::hint(game, &self.setup, env)),
            (Action::Undo, Some(game)) => _ = game.undo(),
            (Action::Redo, Some(game)) => _ = game.redo(),
            (Action::Restart, Some(game)) => while game.undo() {},
            (Action::Export(export), Some(game)) => return export.act(&game.tiling, env),
        }
        Flow::Stay
    }
}
