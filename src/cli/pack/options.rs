//! Options that the packing commands share.

use std::path::PathBuf;

use crate::{
    cli::Failure,
    packing::{
        Board, Piece,
        read::read_board,
        run::{Preview, Setup, Strategy},
        sequence::parse_pieces,
    },
    size::Size,
};

/// `--size` and `--board`.
#[derive(clap::Args)]
pub struct BoardOptions {
    /// The board's size, from 1x1 to 1000x1000 [default: 20x10 to run, solve, watch or race]
    #[arg(long, value_name = "ROWSxCOLS", allow_hyphen_values = true)]
    size: Option<Size>,
    /// Start from this board: . or a space for empty, # for blocked, or IJLOSTZ; - for standard input
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
}

impl BoardOptions {
    /// The board that they name, or an empty one of the default size.
    pub fn get(&self, default: Size) -> Result<Board, Failure> {
        let size = self.size.unwrap_or(default);
        let empty = Board::new(size.rows, size.cols)?;
        Ok(match &self.board {
            Some(path) => read_board(path, self.size)?,
            None => empty,
        })
    }
}

/// The letters of `--pieces`.
#[derive(Clone)]
pub struct Letters(pub Vec<Piece>);

impl std::str::FromStr for Letters {
    type Err = crate::packing::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_pieces(text).map(Self)
    }
}

/// What decides a run, but for its strategy and its seed.
#[derive(clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    board: BoardOptions,
    /// The pieces in order, such as TIJLOSZ or O2T2L [default: a random sequence]
    #[arg(long, value_name = "LETTERS")]
    pieces: Option<Letters>,
    /// How many pieces past the current one can be seen
    #[arg(
        long,
        value_name = "K|all",
        default_value = "0",
        allow_negative_numbers = true
    )]
    preview: Preview,
}

impl RunOptions {
    /// The run that they describe.
    pub fn get(&self, strategy: Strategy, usual_size: Size) -> Result<Setup, Failure> {
        let pieces = self.pieces.clone().map(|letters| letters.0);
        Ok(Setup {
            board: self.board.get(usual_size)?,
            pieces,
            strategy,
            preview: self.preview,
        })
    }
}
