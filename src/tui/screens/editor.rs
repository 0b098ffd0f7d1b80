//! Entering a Reversi position, and seeing what greedy and the engine would do in it.

use std::{error::Error, path::Path};

use ratatui::prelude::{Buffer, Constraint, Layout, Line, Rect, Stylize, Widget};

use super::{analyst::Analyst, game_files::typed_path, lobby, review, search};
use crate::{
    game::{Game, Record, Side},
    reversi::{Board, Color, Move, Reversi, matrix_text, notation},
    text::count,
    tui::{
        Env, Flow, Input, Key, OldCommand, Opened, Screen, Theme,
        games::{BoardView, Playable, panels},
        widgets::{self, Prompt, text},
    },
};

struct Editor {
    position: Reversi,
    /// Earlier positions, for undo.
    earlier: Vec<Reversi>,
    cursor: Move,
    analyst: Analyst<Reversi>,
    prompt: Option<Prompt>,
    was_warned: bool,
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
        was_warned: false,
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
            self.set_board(matrix_text::parse_board(&text)?);
        }
        Ok(())
    }

    fn read(&mut self, name: &str) -> Result<(), Box<dyn Error>> {
        let path = Path::new(".").join(typed_path(name));
        // Standard input or a pipe would keep the keys waiting.
        if !path.is_file() {
            return Err(format!("There is no file {}.", crate::text::quoted(name)).into());
        }
        self.set_board(matrix_text::read_board(&path)?);
        Ok(())
    }

    fn handle_key(&mut self, key: Key, env: &mut Env) -> Flow {
        match key {
            Key::Up | Key::Down | Key::Left | Key::Right => {
                self.cursor = self.position.moved(self.cursor, key)
            }
            Key::Char(' ') => self.cycle(),
            Key::Char('b' | '0') => self.put(|_| Some(Color::Black)),
            Key::Char('w' | '1') => self.put(|_| Some(Color::White)),
            Key::Char('-') | Key::Backspace | Key::Delete => self.put(|_| None),
            Key::Tab => self.set(self.position.after(Move::Pass)),
            Key::Char('[') => self.resize(-1),
            Key::Char(']') => self.resize(1),
            Key::Char('n') => self.set_board(Board::empty(self.position.board().size())),
            Key::Char('u') => {
                self.position = self.earlier.pop().unwrap_or_else(|| self.position.clone());
                self.keep_cursor_on_board();
            }
            Key::Char('c') => review::copy_text(notation::write_obf(&self.position), env),
            Key::Char('f') if !env.is_guest() => {
                self.prompt = Some(Prompt::new(
                    "Read a board",
                    "A file with a matrix of -1, 0 and 1",
                    "",
                ))
            }
            Key::Enter | Key::Char('m') => {
                self.analyst.rest();
                let position = self.position.clone();
                let opened = if key == Key::Enter {
                    lobby::play_on(Record::new(position), env)
                } else {
                    Ok(search::open(position, None))
                };
                return Flow::open_or_warn(opened, env);
            }
            Key::Esc if !self.earlier.is_empty() && !self.was_warned => {
                env.tell("Esc again leaves the editor, and this position with it. c copies it.")
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn view(&self) -> BoardView<'_, Reversi> {
        BoardView {
            cursor: Some(self.cursor),
            shows_choices: true,
            analysis: self.analyst.analysis(),
            ..BoardView::labelled(&self.position)
        }
    }

    fn greedy_words(&self) -> String {
        match self.position.board().greediest(self.position.mover()) {
            Some((square, reversed)) => format!(
                "{square}, which is ({}, {}), reverses {}",
                square.row() + 1,
                square.col() + 1,
                count(reversed, "disk")
            ),
            None => "No legal square: (0, 0)".into(),
        }
    }

    fn draw_panels(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let [sides, greedy, engine, help] = Layout::vertical([
            Constraint::Length(4),
            Constraint::Length(4),
            Constraint::Length(5),
            Constraint::Fill(1),
        ])
        .areas(area);
        let inner = widgets::panel("To move", sides, buf, theme);
        let line = |side: Side| {
            let disks = self.position.board().count(Color::of(side)).to_string();
            panels::player_line::<Reversi>(
                side,
                Reversi::SIDE_NAMES[side.index()],
                side == self.position.to_move(),
                disks,
                inner.width,
                theme,
            )
        };
        text::draw_lines(Side::BOTH.map(line), inner, buf);
        text::draw_wrapped(
            &self.greedy_words(),
            theme.text,
            widgets::panel("Greedy", greedy, buf, theme),
            buf,
        );
        let inner = widgets::panel("Engine", engine, buf, theme);
        match self
            .analyst
            .findings()
            .and_then(|(analysis, time)| Some((panels::best_of(analysis)?, *time)))
        {
            Some((best, time)) => text::draw_lines(
                panels::thought_lines(&self.position, &best, time, inner.width, theme),
                inner,
                buf,
            ),
            None if self.position.outcome().is_some() => {
                "Neither side can move".fg(theme.dim).render(inner, buf)
            }
            None => {}
        }
        let advice =
            "Space changes a square. You can also paste a matrix, an OBF line or a move list.";
        text::draw_wrapped(
            advice,
            theme.dim,
            help.inner(ratatui::layout::Margin::new(2, 1)),
            buf,
        );
    }
}

impl crate::tui::Controls for Editor {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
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

    fn old_commands(&self, env: &Env) -> Vec<OldCommand> {
        if self.is_typing() {
            return Prompt::COMMANDS.into();
        }
        let mut commands = vec![
            OldCommand::new(
                "Space",
                "disk",
                "Change the square: black, white, empty; so does a click",
            ),
            OldCommand::in_help("b w -", "Make it black, white or empty"),
            OldCommand::new("Tab", "turn", "Give the move to the other side"),
            OldCommand::new("Enter", "play", "Play on from here against the computer"),
            OldCommand::new("u", "undo", "Take back a change"),
            OldCommand::new("[]", "size", "Start a smaller or a larger board"),
            OldCommand::new("n", "clear", "Empty the board"),
            OldCommand::new("m", "minimax", "See how minimax searches this position"),
            OldCommand::new("c", "copy", "Copy the position as an OBF line"),
        ];
        commands.extend((!env.is_guest()).then_some(OldCommand::new(
            "f",
            "file",
            "Read the board from a matrix file",
        )));
        commands
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            self.prompt = prompt.answer(&input, |name| self.read(name));
            return Flow::Stay;
        }
        match &input {
            Input::Key(key) => {
                let flow = self.handle_key(*key, env);
                self.was_warned = *key == Key::Esc;
                return flow;
            }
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

    fn update(&mut self, env: &mut Env) -> Flow {
        self.analyst.follow(&self.position, true, env);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let view = self.view();
        let (board, panel) = view.beside_panel(area, &env.theme);
        view.draw(board, buf, env);
        if panel.height == 1 {
            Line::from(format!(
                "Greedy for {}: {}",
                self.position.mover().name(),
                self.greedy_words()
            ))
            .centered()
            .render(panel, buf);
        } else {
            self.draw_panels(panel, buf, &env.theme);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}
