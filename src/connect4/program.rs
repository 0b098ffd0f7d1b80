//! The operations of the exercise's `Connect4Interface`.

use std::{
    fmt,
    io::{BufRead, Read},
};

use super::{Column, Connect4};
use crate::{
    game::{
        Game, Outcome, Side,
        minimax::{MAX_PLY, Minimax},
    },
    size::Size,
    stop::Stop,
    text::quoted,
};

/// Why an operation of a [`Program`] cannot be done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rows and columns asked for are not both from 1 to 32.
    #[error("a board is from 1x1 to 32x32, not {0}x{1}")]
    Size(usize, usize),
    /// The plies asked for are not from 1 to 64.
    #[error("the search is from 1 to {MAX_PLY} plies deep, not {0}")]
    Ply(u32),
    /// The board has no such column.
    #[error("there is no column {0}")]
    NoSuchColumn(usize),
    /// That column has no room.
    #[error("column {0} is full")]
    ColumnFull(usize),
    /// A side has won, or the board is full.
    #[error("the game is already over")]
    GameOver,
    /// No column number could be read, for the reason given.
    #[error("no column was read: {0}")]
    Input(String),
}

/// What minimax chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComputerMove {
    /// The column, counted from 1.
    pub col: usize,
    /// Its value for the computer. Beyond ±1,000,000 it is a forced win or loss.
    pub score: i32,
    /// The positions entered, the present one among them.
    pub nodes: u64,
}

/// A board and a minimax player. As in the exercise, the caller keeps the turns.
///
/// It prints as `displayBoard` does:
///
/// ```
/// let mut program = plyground::connect4::Program::new(2, 4)?;
/// program.move_x(2)?;
/// program.move_o(2)?;
/// assert_eq!(program.to_string(), ". O . .\n. X . .\n1 2 3 4");
/// # Ok::<(), plyground::connect4::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    position: Connect4,
    computer: Side,
    minimax: Minimax,
}

impl Program {
    /// An empty board of up to 32 by 32. The computer plays O, at 4 plies with pruning.
    ///
    /// ```
    /// use plyground::connect4::{Error, Program};
    ///
    /// assert!(!Program::new(6, 7)?.is_tie());
    /// assert_eq!(Program::new(0, 7).unwrap_err(), Error::Size(0, 7));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        let position =
            Connect4::start(Size::new(rows, cols)).map_err(|_| Error::Size(rows, cols))?;
        Ok(Self {
            position,
            computer: Side::Second,
            minimax: Minimax {
                ply: 4,
                alpha_beta: true,
            },
        })
    }

    /// Drops an X in a column counted from 1.
    ///
    /// ```
    /// use plyground::connect4::{Error, Program};
    ///
    /// let mut program = Program::new(1, 7)?;
    /// program.move_x(4)?;
    /// assert_eq!(program.move_x(4), Err(Error::ColumnFull(4)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_x(&mut self, col: usize) -> Result<(), Error> {
        self.drop_coin(Side::First, col)
    }

    /// Drops an O in a column counted from 1.
    ///
    /// ```
    /// use plyground::connect4::{Error, Program};
    ///
    /// assert_eq!(Program::new(6, 7)?.move_o(8), Err(Error::NoSuchColumn(8)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_o(&mut self, col: usize) -> Result<(), Error> {
        self.drop_coin(Side::Second, col)
    }

    /// Makes the computer play X.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// (0..3).try_for_each(|_| program.move_x(1))?;
    /// program.set_computer_x();
    /// assert!(program.computer_move()?.score > 1_000_000);
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn set_computer_x(&mut self) {
        self.computer = Side::First;
    }

    /// Makes the computer play O.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// [3, 4, 5].into_iter().try_for_each(|col| program.move_x(col))?;
    /// program.set_computer_o();
    /// assert!(program.computer_move()?.score < -1_000_000);
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn set_computer_o(&mut self) {
        self.computer = Side::Second;
    }

    /// Sets how many plies the computer looks ahead, from 1 to 64.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// program.set_ply(1)?;
    /// assert_eq!(program.computer_move()?.nodes, 8);
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn set_ply(&mut self, ply: u32) -> Result<(), Error> {
        if !(1..=MAX_PLY).contains(&ply) {
            return Err(Error::Ply(ply));
        }
        self.minimax.ply = ply;
        Ok(())
    }

    /// Turns alpha-beta pruning on or off, which changes the node count alone.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// let pruned = program.computer_move()?;
    /// program.use_alpha_beta(false);
    /// let plain = program.computer_move()?;
    /// assert_eq!((plain.col, plain.score, plain.nodes), (pruned.col, pruned.score, 2801));
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn use_alpha_beta(&mut self, on: bool) {
        self.minimax.alpha_beta = on;
    }

    /// The computer's choice, which the caller then plays.
    ///
    /// Columns are tried from the centre outward, left first; of equal scores the first tried is chosen.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// (0..3).try_for_each(|_| program.move_o(7))?;
    /// let col = program.computer_move()?.col;
    /// program.move_o(col)?;
    /// assert!(program.is_win_o());
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn computer_move(&self) -> Result<ComputerMove, Error> {
        let choice = self
            .minimax
            .choose(&self.position.with_mover(self.computer), &Stop::new())
            .ok_or(Error::GameOver)?;
        Ok(ComputerMove {
            col: choice.mv.number(),
            score: choice.score.map_or(0, |score| score.rounded()),
            nodes: choice.nodes,
        })
    }

    /// Reads a line of `input`, such as `stdin().lock()`, and gives the playable column that it names.
    ///
    /// ```
    /// let program = plyground::connect4::Program::new(6, 7)?;
    /// assert_eq!(program.human_move("4\n".as_bytes()), Ok(4));
    /// assert!(program.human_move("four\n".as_bytes()).is_err());
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn human_move(&self, input: impl BufRead) -> Result<usize, Error> {
        let mut line = String::new();
        Read::take(input, 256)
            .read_line(&mut line)
            .map_err(|error| Error::Input(error.to_string()))?;
        let col = line
            .trim()
            .parse()
            .map_err(|_| Error::Input(format!("{} is not a number", quoted(line.trim()))))?;
        self.playable(col).map(Column::number)
    }

    /// Whether X has four in a line.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// (1..=4).try_for_each(|col| program.move_x(col))?;
    /// assert!(program.is_win_x());
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn is_win_x(&self) -> bool {
        self.position.outcome() == Some(Outcome::Win(Side::First))
    }

    /// Whether O has four in a line.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(6, 7)?;
    /// (0..4).try_for_each(|_| program.move_o(1))?;
    /// assert!(program.is_win_o() && !program.is_win_x());
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn is_win_o(&self) -> bool {
        self.position.outcome() == Some(Outcome::Win(Side::Second))
    }

    /// Whether the board is full with no winner.
    ///
    /// ```
    /// let mut program = plyground::connect4::Program::new(1, 1)?;
    /// program.move_x(1)?;
    /// assert!(program.is_tie());
    /// # Ok::<(), plyground::connect4::Error>(())
    /// ```
    pub fn is_tie(&self) -> bool {
        self.position.outcome() == Some(Outcome::Draw)
    }

    fn playable(&self, col: usize) -> Result<Column, Error> {
        let size = self.position.size();
        if self.position.outcome().is_some() {
            Err(Error::GameOver)
        } else if !(1..=size.cols).contains(&col) {
            Err(Error::NoSuchColumn(col))
        } else if self.position.height(col - 1) == size.rows {
            Err(Error::ColumnFull(col))
        } else {
            Ok(Column::new(col - 1))
        }
    }

    fn drop_coin(&mut self, side: Side, col: usize) -> Result<(), Error> {
        self.position = self.position.with_mover(side).after(self.playable(col)?);
        Ok(())
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}
