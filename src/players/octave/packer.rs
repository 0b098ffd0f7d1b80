//! A student's `find_best_place.m` as a packing strategy.

use std::{
    fmt,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{Session, Sources, Value};
use crate::{
    packing::{
        Board, Piece,
        outside::Outside,
        pose::{Pose, Spot},
    },
    stop::Stop,
    text::{grouped, printable},
};

/// The time for one piece is the first, and the second more for each cell of the board.
const LIMIT: (Duration, Duration) = (Duration::from_secs(3), Duration::from_millis(25));
const MAX_CELLS: usize = 10_000;

/// The heuristic of a hand-in. Runs on several threads each get an Octave of their own.
pub struct Packer {
    name: String,
    sources: Sources,
    idle: Mutex<Vec<Session>>,
}

impl Packer {
    /// The function that is asked.
    pub const FUNCTION: &str = "find_best_place";

    /// The heuristic in `folder`, or else why it can be seen at once not to pack `board`.
    pub fn open(folder: &Path, board: &Board) -> Result<Self, String> {
        let sources =
            Sources::holding(Self::FUNCTION, folder).map_err(|error| error.to_string())?;
        Self::check_board(board)?;
        let whole = folder.canonicalize().unwrap_or_default();
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self::new(printable(&name), sources))
    }

    /// Says why no heuristic can pack `board` here, if none can.
    pub fn check_board(board: &Board) -> Result<(), String> {
        if board.rows() * board.cols() > MAX_CELLS {
            let most = grouped(MAX_CELLS as u64);
            return Err(format!("Octave packs boards of at most {most} cells"));
        }
        Session::find_octave()
    }

    /// The heuristic in `sources`.
    pub fn new(name: String, sources: Sources) -> Self {
        Self {
            name,
            sources,
            idle: Mutex::default(),
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Session>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Packer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "octave:{}", self.name)
    }
}

impl Outside for Packer {
    fn name(&self) -> &str {
        &self.name
    }

    fn place(&self, board: &Board, piece: Piece, stop: &Stop) -> Result<Option<Spot>, String> {
        let waiting = self.idle().pop();
        let mut session = waiting.unwrap_or_else(|| Session::new(self.sources.clone()));
        let arguments = [board, piece.shape().matrix()].map(Value::from);
        let limit = LIMIT.0 + LIMIT.1 * (board.rows() * board.cols()) as u32;
        let answer = session.call((Self::FUNCTION, 4), &arguments, None, limit, stop);
        self.idle().push(session);
        answer
            .map_err(|halt| halt.to_string())
            .and_then(|answer| spot(&answer.results, board, piece))
            .map_err(|cause| format!("{} {cause}", Self::FUNCTION))
    }
}

/// The spot that `results` name, or what is wrong with them.
fn spot(results: &[Value], board: &Board, piece: Piece) -> Result<Option<Spot>, String> {
    match results {
        [fits, ..] if fits.scalar() == Some(0.0) => match board.spots(piece).next() {
            Some(_) => Err(format!("says that {piece} fits nowhere, though it fits")),
            None => Ok(None),
        },
        [_, row, col, turns] => {
            let legal = || {
                let spot = Spot {
                    pose: Pose::new(piece, turns.whole().filter(|&turns| turns < 4)?),
                    row: row
                        .whole()?
                        .checked_sub(1)
                        .filter(|&row| row < board.rows())?,
                    col: col
                        .whole()?
                        .checked_sub(1)
                        .filter(|&col| col < board.cols())?,
                };
                board.has_room(spot).then_some(spot)
            };
            legal().map(Some).ok_or_else(|| {
                format!(
                    "puts {piece} where it does not fit: row {row}, column {col}, turns {turns}"
                )
            })
        }
        _ => Err("does not set all of fits, row, col and turns".into()),
    }
}
