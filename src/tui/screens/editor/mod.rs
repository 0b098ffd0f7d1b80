//! Entering a position of either game, and seeing what greedy and the engine would do in it.

mod editable;
#[cfg(test)]
mod tests;
mod view;

use ratatui::prelude::{Buffer, Rect};

use super::{
    analyst::Analyst,
    lobby,
    picker::{self, Kind, Wanted},
    review, search,
};
use crate::{
    catalog::{GameId, with_game},
    game::{Game, Record, Side},
    size::Size,
    text::{FileError, name_of, read_text},
    tui::{
        Access, Controls, Env, Flow, Input, Key, Keys, Opened, Screen,
        games::{BoardAction, Chooser},
    },
};
use editable::Editable;

/// A file is read between two keys.
const MAX_FILE_BYTES: usize = 1 << 20;

enum Action<M> {
    Board(BoardAction<M>),
    Put(Option<Side>),
    SwitchTurn,
    Resize(isize),
    Clear,
    Undo,
    PickFile(Access),
    Use(Use),
    Leave,
}

/// What can be done with a board that is a position.
enum Use {
    Copy,
    Play,
    Search,
}

struct Editor<G: Editable> {
    /// The pieces as they were put.
    board: G,
    /// A game that ends on that board, or why there is none.
    game: Result<Record<G>, String>,
    /// Earlier boards, for undo.
    earlier: Vec<G>,
    chooser: Chooser<G>,
    analyst: Analyst<G>,
}

/// Opens the editor on the standard start of `game`.
pub fn open(game: GameId, env: &mut Env) -> Opened {
    with_game!(game, G => Ok(Editor::on(G::start(G::DEFAULT_SIZE)?, env)))
}

impl<G: Editable> Editor<G> {
    fn on(board: G, env: &Env) -> Box<dyn Screen> {
        Box::new(Self {
            game: board.game().map_err(|fault| fault.to_string()),
            chooser: Chooser::new(&board),
            board,
            earlier: Vec::new(),
            analyst: Analyst::new(env),
        })
    }

    /// Shows `board`, and gives the one before.
    fn show(&mut self, board: G) -> G {
        self.game = board.game().map_err(|fault| fault.to_string());
        if board.size() != self.board.size() {
            self.chooser = Chooser::new(&board);
        }
        std::mem::replace(&mut self.board, board)
    }

    /// Makes a change that can be taken back.
    fn set(&mut self, board: Option<G>) {
        if let Some(board) = board.filter(|board| *board != self.board) {
            let before = self.show(board);
            self.earlier.push(before);
        }
    }

    fn change(&mut self, at: G::Move) {
        self.chooser.cursor = at;
        self.set(Some(self.board.changed(at)));
    }

    /// The board on which a bare move list is played: this one, if a game can start on it.
    fn usual_size(&self) -> Size {
        G::start(self.board.size()).map_or(G::DEFAULT_SIZE, |start| start.size())
    }

    fn pick_file(&self, access: Access, env: &mut Env) -> Opened {
        let size = self.usual_size();
        let wanted = Wanted {
            title: "Read a board",
            about: "Choose a file that holds a board, or a game whose last position is wanted.",
            kind: Kind::Files(&["txt", "csv", "json", "obf", "ggf", "sgf", "pgn"]),
            open: Box::new(move |path, env| {
                let read = G::read_pasted(&read_text(path, MAX_FILE_BYTES)?, size);
                let file = name_of(path);
                let read = read.map_err(|fault| FileError { file, ..fault })?;
                env.tell_notes(&read);
                Ok(Self::on(read.value.record.position().clone(), env))
            }),
        };
        picker::open(wanted, access, env)
    }

    fn use_as(&self, purpose: Use, env: &mut Env) -> Flow {
        match (&self.game, purpose) {
            (Err(reason), _) => env.warn(format!("No game reaches this board: {reason}.")),
            (Ok(game), Use::Copy) => review::copy_text(G::text(game), env),
            (Ok(game), Use::Play) => {
                return Flow::open_or_warn(lobby::play_on(game.clone(), env), env);
            }
            (Ok(game), Use::Search) => {
                return Flow::Open(search::open(game.position().clone(), None));
            }
        }
        Flow::Stay
    }
}

impl<G: Editable> Controls for Editor<G> {
    type Action = Action<G::Move>;

    fn keys(&self, env: &Env) -> Keys<Self::Action> {
        use Action::{Board, Clear, Leave, PickFile, Put, Resize, SwitchTurn, Undo};
        let pieces = [
            ('X', Put(Some(Side::First))),
            ('O', Put(Some(Side::Second))),
        ];
        let sizes = [('[', Resize(-1)), (']', Resize(1))];
        Keys::new()
            .key(' ', Board(BoardAction::PlayAtCursor), "put", G::CHANGE_HELP)
            .with(self.board.cursor_keys(), Board)
            .keys(
                pieces,
                "",
                "Put a piece of the first side, or of the second",
            )
            .key('-', Put(None), "remove", "Take the piece away")
            .alias(Key::Backspace, Put(None))
            .alias(Key::Delete, Put(None))
            .when(self.board.with_other_turn().is_some(), |keys| {
                keys.key(
                    Key::Tab,
                    SwitchTurn,
                    "turn",
                    "Give the move to the other side",
                )
            })
            .key(
                Key::Enter,
                Action::Use(Use::Play),
                "play",
                "Play on from here against the computer",
            )
            .key('u', Undo, "undo", "Take back a change")
            .keys(sizes, "size", "Start a smaller or a larger board")
            .key('n', Clear, "clear", "Empty the board")
            .key(
                'm',
                Action::Use(Use::Search),
                "minimax",
                "See how minimax searches this position",
            )
            .key('y', Action::Use(Use::Copy), "copy", "Copy the position")
            .given(env.access(), |keys, access| {
                keys.key(
                    'p',
                    PickFile(access),
                    "file",
                    "Pick a file to read a board from",
                )
            })
            .when(!self.earlier.is_empty(), |keys| {
                keys.key(
                    Key::Esc,
                    Leave,
                    "",
                    "Leave the editor, and this position with it",
                )
                .confirmed("Leave the editor? This position is not kept, but y copies it.")
            })
    }

    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow {
        match action {
            Action::Board(action) => {
                if let Some(at) = self.chooser.act(action, &self.board) {
                    self.change(at);
                }
            }
            Action::Put(side) => self.set(Some(self.board.with_piece(self.chooser.cursor, side))),
            Action::SwitchTurn => self.set(self.board.with_other_turn()),
            Action::Resize(by) => self.set(self.board.resized(by)),
            Action::Clear => self.set(self.board.cleared()),
            Action::Undo => {
                if let Some(board) = self.earlier.pop() {
                    self.show(board);
                }
            }
            Action::PickFile(access) => {
                return Flow::open_or_warn(self.pick_file(access, env), env);
            }
            Action::Use(purpose) => return self.use_as(purpose, env),
            Action::Leave => return Flow::Back,
        }
        Flow::Stay
    }
}

impl<G: Editable> Screen for Editor<G> {
    fn title(&self) -> String {
        format!("{} editor {}", G::TITLE, self.board.size())
    }

    fn about(&self) -> &'static str {
        "Set up any board, or paste one in any form that a file may have. Each legal move shows the engine's score."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match &input {
            Input::Key(_) => return Flow::Ignored,
            Input::Paste(text) => match G::read_pasted(text, self.usual_size()) {
                Ok(read) => {
                    env.tell_notes(&read);
                    self.set(Some(read.value.record.position().clone()));
                }
                Err(fault) => env.warn(fault),
            },
            Input::Click(at) => {
                let view = self.view();
                if let Some(at) = view.move_at(*at, view.layout(env.area, &env.theme).0, env) {
                    self.change(at);
                }
            }
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.analyst.rest();
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let position = self.game.as_ref().map_or(&self.board, Record::position);
        self.analyst.follow(position, self.game.is_ok(), env);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, env);
    }
}
