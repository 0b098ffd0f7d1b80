//! Lists of pieces: typed, random and counted.

use super::{Error, Piece};
use crate::seed::SeededRng;

/// The most pieces that a list may hold: four times what the largest board takes.
pub const MAX_PIECES: usize = 1_000_000;

/// How many there are of each piece, in the order of [`Piece::ALL`].
pub type Counts = [usize; 7];

/// Reads letters in either case, each with an optional count: `O2T2L2`, `i, j, l`.
pub fn parse_pieces(text: &str) -> Result<Vec<Piece>, Error> {
    let separates = |c: &char| c.is_whitespace() || ",;'\"[]".contains(*c);
    let mut pieces = Vec::new();
    let mut chars = text.chars().peekable();
    while let Some(letter) = chars.find(|c| !separates(c)) {
        let piece = Piece::from_letter(letter).ok_or(Error::Letter(letter))?;
        let digits: String = std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)).collect();
        let count = if digits.is_empty() {
            1
        } else {
            digits.parse().map_err(|_| Error::PieceCount)?
        };
        if count > MAX_PIECES - pieces.len() {
            return Err(Error::PieceCount);
        }
        pieces.extend(std::iter::repeat_n(piece, count));
    }
    if pieces.is_empty() {
        Err(Error::PieceCount)
    } else {
        Ok(pieces)
    }
}

/// Any of the seven, with equal chances. What a seed gives here must never change.
pub fn random_piece(rng: &mut SeededRng) -> Piece {
    Piece::ALL[rng.below(7)]
}

/// The first pieces of a seed's sequence, which is the same on every board.
pub fn random_pieces(seed: u64, count: usize) -> Vec<Piece> {
    let mut rng = SeededRng::new(seed);
    (0..count).map(|_| random_piece(&mut rng)).collect()
}

/// Counts some pieces.
pub fn count(pieces: impl IntoIterator<Item = Piece>) -> Counts {
    let mut counts = [0; 7];
    pieces
        .into_iter()
        .for_each(|piece| counts[piece as usize] += 1);
    counts
}

/// Writes counts as [`parse_pieces`] reads them: `IO2T2`.
pub fn format_counts(counts: &Counts) -> String {
    let one = |piece: Piece| match counts[piece as usize] {
        0 => String::new(),
        1 => piece.to_string(),
        count => format!("{piece}{count}"),
    };
    Piece::ALL.map(one).concat()
}
