//! Choosing a move on a board, the same way on every screen: with the cursor, or by typing it.

use ratatui::prelude::*;

use super::Playable;
use crate::tui::{Input, Key, Theme, widgets::Prompt};

/// What a key asks of a board on which moves are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardAction<M> {
    /// Play the move at the cursor.
    PlayAtCursor,
    /// Play this move.
    Play(M),
    /// Move the cursor as this arrow key says.
    Steer(Key),
    /// Move the cursor as this character of a move's name says.
    Aim(char),
    /// Move the cursor to the next legal move.
    NextLegal,
    /// Move the cursor to the legal move before.
    PreviousLegal,
    /// Ask for a move's name.
    Type,
}

/// The cursor, and the prompt for a move's name. Its keys are [`Playable::board_keys`].
pub struct Chooser<G: Playable> {
    /// The move that Enter would play. It need not be legal.
    pub cursor: G::Move,
    /// The character of a move's name that the last key was, if it was one.
    last_typed: Option<char>,
    prompt: Option<Prompt>,
}

impl<G: Playable> Chooser<G> {
    /// A cursor where it begins in `position`.
    pub fn new(position: &G) -> Self {
        Self {
            cursor: position.first_cursor(),
            last_typed: None,
            prompt: None,
        }
    }

    /// Does what a key asked for, and gives the move to play if it chose one.
    pub fn act(&mut self, action: BoardAction<G::Move>, position: &G) -> Option<G::Move> {
        let last_typed = self.last_typed.take();
        match action {
            BoardAction::PlayAtCursor => return Some(self.cursor),
            BoardAction::Play(mv) => return Some(mv),
            BoardAction::Steer(key) => self.cursor = position.moved(self.cursor, key),
            BoardAction::Aim(typed) => {
                self.cursor = position.aimed(self.cursor, last_typed, typed);
                self.last_typed = Some(typed);
            }
            BoardAction::NextLegal => self.cursor = self.legal_beside(position, true),
            BoardAction::PreviousLegal => self.cursor = self.legal_beside(position, false),
            BoardAction::Type => self.prompt = Some(Prompt::new("Your move", G::MOVE_HINT, "")),
        }
        None
    }

    /// Whether the prompt has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    /// Gives `input` to the prompt, and gives the move once a legal one is entered.
    pub fn answer(&mut self, input: &Input, position: &G) -> Option<G::Move> {
        let mut entered = None;
        self.prompt = self.prompt.take()?.answer(input, |text| {
            let mv = G::parse_move(text, position.size())?;
            position.check(mv).map(|()| entered = Some(mv))
        });
        entered
    }

    /// Draws the prompt at the bottom of `area`, if it is open.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, theme);
        }
    }

    fn legal_beside(&self, position: &G, is_forward: bool) -> G::Move {
        let mut legal = position.legal_moves();
        legal.retain(|&mv| Some(mv) != G::PASS);
        if !is_forward {
            legal.reverse();
        }
        let current = legal.iter().position(|&mv| mv == self.cursor);
        let next = current.map_or(0, |index| (index + 1) % legal.len());
        legal.get(next).copied().unwrap_or(self.cursor)
    }
}
