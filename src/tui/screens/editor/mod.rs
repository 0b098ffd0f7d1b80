//! Entering a Reversi position, and seeing what greedy and the engine would do in it.

#[cfg(test)]
mod tests;
mod view;

use std::{error::Error, path::Path};

use ratatui::prelude::{Buffer, Rect};

use super::{analyst::Analyst, lobby, review, search};
use crate::{
    game::{Game, Record},
    reversi::{Board, Color, Move, Reversi, matrix_text, notation},
    tui::{
        Access, Controls, Env, Flow, Input, Key, Keys, Opened, Screen, games::Playable,
        widgets::Prompt,
    },
};

enum Action {
    MoveCursor(Key),
    Cycle,
    Put(Option<Color>),
    SwitchTurn,
    Resize(isize),
    Clear,
    Undo,
    CopyPosition,
    ReadFile(Access),
    Play,
    ShowSearch,
    Leave,
}

struct Editor {
    position: Reversi,
    /// Earlier positions, for undo.
    earlier: Vec<Reversi>,
    cursor: Move,
    analyst: Analyst<Reversi>,
    prompt: Option<(Access, Prompt)>,
}

/// Opens the editor on the standard start.
pub fn open(env: &mut Env) -> Opened {
    let position = Reversi::start(Reversi::DEFAULT_SIZE)?;
    Ok(Box::new(Editor {
        cursor: position.first_cursor(),
        position,
        earlier: Vec::new(),
        analyst: Analyst::new(env),
        prompt: None,
    }))
}

impl Editor {
    fn set(&mut self, position: Reversi) {
        if position != self.position {
            self.earlier
                .push(std::mem::replace(&mut self.position, position));
        }
        self.keep_cursor_on_board();
    }

    fn keep_cursor_on_board(&mut self) {
        self.cursor = self.position.moved(self.cursor, Key::Enter);
    }

    fn set_board(&mut self, board: Board) {
        self.set(Reversi::new(board, self.position.mover()));
    }

    fn put(&mut self, disk: impl FnOnce(Option<Color>) -> Option<Color>) {
        if let Move::Place(square) = self.cursor {
            let mut board = self.position.board().clone();
            board.set(square, disk(board.at(square)));
            self.set_board(board);
        }
    }

    fn cycle(&mut self) {
        self.put(|disk| match disk {
            None => Some(Color::Black),
            Some(Color::Black) => Some(Color::White),
            Some(Color::White) => None,
        });
    }

    fn resize(&mut self, step: isize) {
        let size = self
            .position
            .board()
            .size()
            .saturating_add_signed(step)
            .clamp(1, Board::MAX_SIZE);
        self.set_board(Board::standard(size).unwrap_or_else(|_| Board::empty(size)));
    }

    /// Reads an OBF line, a matrix or a move list.
    fn paste(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        let text = crate::text::decode(text.as_bytes())?;
        if notation::looks_like_obf(&text) {
            self.set(notation::parse_obf(&text)?);
        } else if let Some(record) = Record::parse(Reversi::start(Reversi::DEFAULT_SIZE)?, &text)
            .ok()
            .filter(|record| !record.moves().is_empty())
        {
            self.set(record.position().clone());
        } else {
            self.set_board(matrix_text::parse_board(&text)?.value);
        }
        Ok(())
    }

    fn read(&mut self, access: Access, name: &str) -> Result<(), Box<dyn Error>> {
        let path = Path::new(".").join(access.path(name));
        // Standard input or a pipe would keep the keys waiting.
        if !path.is_file() {
            return Err(format!("There is no file {}.", crate::text::quoted(name)).into());
        }
        self.set_board(matrix_text::read_board(&path)?.value);
        Ok(())
    }
}

impl Controls for Editor {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let (black, white) = (Some(Color::Black), Some(Color::White));
        let arrows = [Key::Left, Key::Up, Key::Down, Key::Right].map(|key| (key, MoveCursor(key)));
        Keys::new()
            .keys(arrows, "", "Move the cursor")
            .key(
                ' ',
                Cycle,
                "disk",
                "Change the square: black, white, empty; so does a click",
            )
            .keys(
                [('b', Put(black)), ('w', Put(white)), ('-', Put(None))],
                "",
                "Make it black, white or empty",
            )
            .alias('0', Put(black))
            .alias('1', Put(white))
            .alias(Key::Backspace, Put(None))
            .alias(Key::Delete, Put(None))
            .key(
                Key::Tab,
                SwitchTurn,
                "turn",
                "Give the move to the other side",
            )
            .key(
                Key::Enter,
                Play,
                "play",
                "Play on from here against the computer",
            )
            .key('u', Undo, "undo", "Take back a change")
            .keys(
                [('[', Resize(-1)), (']', Resize(1))],
                "size",
                "Start a smaller or a larger board",
            )
            .key('n', Clear, "clear", "Empty the board")
            .key(
                'm',
                ShowSearch,
                "minimax",
                "See how minimax searches this position",
            )
            .key(
                'y',
                CopyPosition,
                "copy",
                "Copy the position as an OBF line",
            )
            .given(env.access(), |keys, access| {
                keys.key(
                    'f',
                    ReadFile(access),
                    "file",
                    "Read the board from a matrix file",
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

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::MoveCursor(key) => self.cursor = self.position.moved(self.cursor, key),
            Action::Cycle => self.cycle(),
            Action::Put(disk) => self.put(|_| disk),
            Action::SwitchTurn => self.set(self.position.after(Move::Pass)),
            Action::Resize(step) => self.resize(step),
            Action::Clear => self.set_board(Board::empty(self.position.board().size())),
            Action::Undo => {
                self.position = self.earlier.pop().unwrap_or_else(|| self.position.clone());
                self.keep_cursor_on_board();
            }
            Action::CopyPosition => review::copy_text(notation::write_obf(&self.position), env),
            Action::ReadFile(access) => {
                let hint = "A file with a matrix of -1, 0 and 1";
                self.prompt = Some((access, Prompt::new("Read a board", hint, "")));
            }
            Action::Play => {
                let game = lobby::play_on(Record::new(self.position.clone()), env);
                return Flow::open_or_warn(game, env);
            }
            Action::ShowSearch => return Flow::Open(search::open(self.position.clone(), None)),
            Action::Leave => return Flow::Back,
        }
        Flow::Stay
    }
}

impl Screen for Editor {
    fn title(&self) -> String {
        format!("Reversi editor {}", self.position.size())
    }

    fn about(&self) -> &'static str {
        "Set up any board. Each legal square shows the engine's score in disks: ~ for an estimate, = once it is exact."
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some((access, prompt)) = self.prompt.take() {
            let prompt = prompt.answer(&input, |name| self.read(access, name));
            self.prompt = prompt.map(|prompt| (access, prompt));
            return Flow::Stay;
        }
        match &input {
            Input::Key(_) => return Flow::Ignored,
            Input::Paste(text) => self.paste(text).unwrap_or_else(|fault| {
                env.warn(format!("The pasted text is not a position: {fault}"))
            }),
            Input::Click(at) => {
                let view = self.view();
                if let Some(square) =
                    view.move_at(*at, view.beside_panel(env.area, &env.theme).0, env)
                {
                    self.cursor = square;
                    self.cycle();
                }
            }
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.analyst.rest();
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.analyst.follow(&self.position, true, env);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, env);
        if let Some((_, prompt)) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}
