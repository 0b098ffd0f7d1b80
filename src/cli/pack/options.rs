//! Options that the packing commands share.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    cli::{Done, Failure, output::telling},
    packing::{
        Board, Piece,
        read::read_board,
        run::{Preview, Setup, Strategy},
        sequence::parse_pieces,
    },
    players::octave::Packer,
    size::Size,
    store::keep_apart,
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
            Some(path) => telling(path, read_board(path, self.size)?),
            None => empty,
        })
    }

    /// Refuses an `--out` that would replace the board's file.
    pub fn keep_apart_from(&self, out: Option<&Path>) -> Done {
        Ok(keep_apart(
            self.board.as_deref().as_slice(),
            out.as_slice(),
        )?)
    }
}

/// The pieces of `--pieces`, which may be many words.
pub fn pieces_of(words: &[String]) -> Result<Vec<Piece>, Failure> {
    parse_pieces(&words.join(" ")).map_err(|error| Failure::input(format!("--pieces: {error}")))
}

/// A `--strategy`: one of ours, or the folder of a student's `find_best_place.m`.
#[derive(Clone)]
pub enum Placer {
    /// One of ours.
    Ours(Strategy),
    /// A student's.
    Octave(PathBuf),
}

impl std::str::FromStr for Placer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':') {
            Some((word, folder))
                if word.trim().eq_ignore_ascii_case("octave") && !folder.is_empty() =>
            {
                Ok(Self::Octave(folder.into()))
            }
            _ => (text.parse().map(Self::Ours))
                .map_err(|_| "the strategies are classic, best and octave:DIR"),
        }
    }
}

/// What decides a run, but for its strategy and its seed.
#[derive(clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub(super) board: BoardOptions,
    /// The pieces in order, such as TIJLOSZ, T I J or O2T2L [default: a random sequence]
    #[arg(long, value_name = "LETTERS", num_args = 1..)]
    pieces: Option<Vec<String>>,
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
    pub fn get(&self, placer: &Placer, usual_size: Size) -> Result<Setup, Failure> {
        let mut setup = Setup {
            pieces: self.pieces.as_deref().map(pieces_of).transpose()?,
            preview: self.preview,
            ..Setup::new(self.board.get(usual_size)?, Strategy::Classic)
        };
        match placer {
            Placer::Ours(strategy) => setup.strategy = *strategy,
            Placer::Octave(folder) => {
                setup.outside = Some(Arc::new(
                    Packer::open(folder, &setup.board).map_err(Failure::input)?,
                ));
            }
        }
        Ok(setup)
    }
}
