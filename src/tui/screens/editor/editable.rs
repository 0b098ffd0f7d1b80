//! How each game's board is changed by hand.

use std::error::Error;

use crate::{
    connect4::{self, Column, Connect4},
    game::{Game, Record, Side},
    reversi::{Board, Color, Move, Reversi, notation},
    size::Size,
    text::count,
    tui::{
        Key, Keys,
        games::{BoardAction, Playable},
    },
};

/// A game whose boards can be set up. A board in the making need not be one that play can reach.
pub trait Editable: Playable {
    /// What Space does, for the help.
    const CHANGE_HELP: &'static str;
    /// How to go about it.
    const ADVICE: &'static str;

    /// The keys that move the cursor, or change the board at a named place.
    fn cursor_keys(&self) -> Keys<BoardAction<Self::Move>>;

    /// The board with a piece of `side` put at `at`, or with one taken from there.
    fn with_piece(&self, at: Self::Move, side: Option<Side>) -> Self;

    /// The board after Space at `at`.
    fn changed(&self, at: Self::Move) -> Self;

    /// The same board with the other side to move, unless the pieces decide that.
    fn with_other_turn(&self) -> Option<Self>;

    /// A new board, `by` rows and columns larger.
    fn resized(&self, by: isize) -> Option<Self>;

    /// The board with no pieces.
    fn cleared(&self) -> Option<Self>;

    /// A game that ends on this board, or why there is none.
    fn game(&self) -> Result<Record<Self>, Box<dyn Error>>;

    /// A game's last position as text that can be pasted.
    fn text(game: &Record<Self>) -> String;

    /// What the course's greedy player does here.
    fn greedy_words(&self) -> String;
}

impl Editable for Reversi {
    const CHANGE_HELP: &'static str = "Change the square: black, white, empty; so does a click";
    const ADVICE: &'static str = "Space changes a square. You can also paste a board or a game.";

    fn cursor_keys(&self) -> Keys<BoardAction<Move>> {
        use BoardAction::{Aim, Steer};
        let size = self.board().size();
        let arrows = [Key::Left, Key::Up, Key::Down, Key::Right].map(|key| (key, Steer(key)));
        let names = ('a'..).take(size).chain(('1'..).take(size));
        let keys = Keys::new().keys(arrows, "", "Move the cursor");
        keys.when((2..=8).contains(&size), |keys| {
            let names = names.map(|name| (name, Aim(name)));
            keys.keys(names, "", "Go to a square by its name")
                .named("b2")
        })
    }

    fn with_piece(&self, at: Move, side: Option<Side>) -> Self {
        let mut board = self.board().clone();
        if let Move::Place(square) = at {
            board.set(square, side.map(Color::of));
        }
        Self::new(board, self.mover())
    }

    fn changed(&self, at: Move) -> Self {
        let next = match at {
            Move::Place(square) => match self.board().at(square) {
                None => Some(Side::First),
                Some(Color::Black) => Some(Side::Second),
                Some(Color::White) => None,
            },
            Move::Pass => None,
        };
        self.with_piece(at, next)
    }

    fn with_other_turn(&self) -> Option<Self> {
        Some(self.after(Move::Pass))
    }

    fn resized(&self, by: isize) -> Option<Self> {
        let size = self.board().size().checked_add_signed(by)?;
        let board = || Board::standard(size).unwrap_or_else(|_| Board::empty(size));
        (1..=Board::MAX_SIZE)
            .contains(&size)
            .then(|| Self::new(board(), self.mover()))
    }

    fn cleared(&self) -> Option<Self> {
        Some(Self::new(Board::empty(self.board().size()), self.mover()))
    }

    fn game(&self) -> Result<Record<Self>, Box<dyn Error>> {
        Ok(Record::new(self.clone()))
    }

    fn text(game: &Record<Self>) -> String {
        notation::write_obf(game.position())
    }

    fn greedy_words(&self) -> String {
        match self.board().greediest(self.mover()) {
            Some((square, reversed)) => format!(
                "{square}, which is ({}, {}), reverses {}",
                square.row() + 1,
                square.col() + 1,
                count(reversed, "disk")
            ),
            None => "No legal square: (0, 0)".into(),
        }
    }
}

impl Editable for Connect4 {
    const CHANGE_HELP: &'static str = "Drop the coin whose turn it is; so does a click";
    const ADVICE: &'static str = "Space drops a coin; X drops a red one and O a yellow one. You can also paste a board or a game.";

    fn cursor_keys(&self) -> Keys<BoardAction<Column>> {
        use BoardAction::{Play, Steer};
        let arrows = [Key::Left, Key::Right].map(|key| (key, Steer(key)));
        let columns = (0..self.size().cols).map(|col| Play(Column::new(col)));
        Keys::new()
            .keys(arrows, "", "Move along the columns")
            .keys(
                "1234567890".chars().zip(columns),
                "",
                "Drop a coin in that column",
            )
            .named("1-9")
    }

    fn with_piece(&self, at: Column, side: Option<Side>) -> Self {
        self.restacked(at.index(), side)
    }

    fn changed(&self, at: Column) -> Self {
        self.with_piece(at, Some(self.to_move()))
    }

    fn with_other_turn(&self) -> Option<Self> {
        None
    }

    fn resized(&self, by: isize) -> Option<Self> {
        let Size { rows, cols } = self.size();
        Self::start(Size::new(
            rows.checked_add_signed(by)?,
            cols.checked_add_signed(by)?,
        ))
        .ok()
    }

    fn cleared(&self) -> Option<Self> {
        self.resized(0)
    }

    fn game(&self) -> Result<Record<Self>, Box<dyn Error>> {
        let Size { rows, cols } = self.size();
        let row = |level| (0..cols).map(|col| self.at(col, level)).collect();
        let rows: Vec<Vec<_>> = (0..rows).rev().map(row).collect();
        Ok(connect4::read::game_of(&rows)?)
    }

    fn text(game: &Record<Self>) -> String {
        game.position().rows().join("\n")
    }

    fn greedy_words(&self) -> String {
        match self.greedy() {
            Some(choice) => format!("Column {}, the best at one ply", Self::move_name(choice.mv)),
            None => "No move: the game is over".into(),
        }
    }
}
