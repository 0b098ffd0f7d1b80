//! The most pieces that could possibly be placed, and the short reasons why a board cannot be full.

use std::fmt;

use super::region::{Region, bits};
use crate::packing::Piece;
use crate::packing::pose::Pose;
use crate::packing::sequence::Counts;

/// Why the pieces cannot fill every empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The empty cells are not a multiple of four.
    Area(usize),
    /// The pieces cover fewer cells than are empty.
    TooFewPieces {
        /// The cells that all the pieces cover.
        covered: usize,
        /// The empty cells.
        empty: usize,
    },
    /// This many cells lie where none of the pieces fits.
    Unreachable(usize),
    /// The empty cells fall into parts whose areas are not multiples of four.
    Parts,
    /// On a chequerboard, this many Ts cannot make up this difference between the colours.
    Chequers {
        /// The Ts among the pieces.
        tees: usize,
        /// How many more empty cells have one colour than the other.
        excess: usize,
    },
    /// With no T, the Js and Ls cannot even out a board coloured in stripes.
    Stripes,
    /// Some cells are so spaced that every piece covers one, and they are too few.
    Lattice,
    /// No short reason was found, but the search tried every way.
    Search,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Area(empty) => write!(f, "the empty area, {empty}, is not a multiple of 4"),
            Self::TooFewPieces { covered, empty } => {
                write!(
                    f,
                    "the pieces' area is {covered}, and the empty area is {empty}"
                )
            }
            Self::Unreachable(1) => write!(f, "none of the pieces can reach one of the cells"),
            Self::Unreachable(cells) => {
                write!(f, "none of the pieces can reach {cells} of the cells")
            }
            Self::Parts => write!(
                f,
                "a walled-off part has an area that is not a multiple of 4"
            ),
            Self::Chequers { tees, excess: 0 } => write!(
                f,
                "an odd number of Ts ({tees}) cannot balance a chequerboard, where a T covers \
                 three cells of one colour and every other piece two of each"
            ),
            Self::Chequers { tees, excess } => write!(
                f,
                "on a chequerboard one colour has {excess} more cells, which only Ts can make up, \
                 by 2 each way, and the number of Ts is {tees}"
            ),
            Self::Stripes => write!(
                f,
                "with the rows coloured in stripes, each J or L covers three cells of one colour, \
                 and with no T their number has the wrong parity"
            ),
            Self::Lattice => write!(
                f,
                "the cells can be marked at even spaces so that every piece covers a mark, \
                 and there are too few marks"
            ),
            Self::Search => write!(f, "the search tried every way"),
        }
    }
}

/// The most pieces that short arguments allow, and the first of them that rules out a full board.
pub fn upper_bound(region: &Region, counts: &Counts, empty: usize) -> (usize, Option<Reason>) {
    let (pieces, cells) = (counts.iter().sum::<usize>(), region.order.len());
    let mut reason = if !empty.is_multiple_of(4) {
        Some(Reason::Area(empty))
    } else if 4 * pieces < empty {
        Some(Reason::TooFewPieces {
            covered: 4 * pieces,
            empty,
        })
    } else if cells < empty {
        Some(Reason::Unreachable(empty - cells))
    } else {
        (4 * region.room() < empty).then_some(Reason::Parts)
    };
    let mut most = region.room().min(usable_pieces(region, counts));
    let (balance, by_lattice) = (region.balance(), lattice_bound(region, counts));
    loop {
        let gaps = cells - 4 * most;
        let objection = if !balance.chequers_allow(counts, most, gaps) {
            Reason::Chequers {
                tees: counts[Piece::T as usize],
                excess: balance.chequers.unsigned_abs() as usize,
            }
        } else if !balance.stripes_allow(counts, most, gaps) {
            Reason::Stripes
        } else if most > by_lattice {
            Reason::Lattice
        } else {
            return (most, reason);
        };
        reason = reason.or(Some(objection));
        most -= 1;
    }
}

/// The pieces, less those beyond the number of places that their kind has.
fn usable_pieces(region: &Region, counts: &Counts) -> usize {
    let pieces: Vec<usize> = Pose::all().map(|pose| pose.piece() as usize).collect();
    let mut places = [0; 7];
    for &cell in &region.order {
        bits(region.fitting(cell as usize)).for_each(|pose| places[pieces[pose]] += 1);
    }
    counts
        .iter()
        .zip(places)
        .map(|(&count, places)| count.min(places))
        .sum()
}

/// Every O, S and Z covers one cell of each colour of a 2×2 tiling, and every I one cell of each
/// of four diagonal colours. So the rarest colour limits how many of those can be placed.
fn lattice_bound(region: &Region, counts: &Counts) -> usize {
    let rarest = |colour: fn(usize, usize) -> usize| {
        let mut cells = [0; 4];
        for &cell in &region.order {
            let (row, col) = region.position(cell as usize);
            cells[colour(row, col)] += 1;
        }
        cells.into_iter().min().unwrap_or(0)
    };
    let [i, j, l, o, s, t, z] = *counts;
    let blocks = (o + s + z).min(rarest(|row, col| row % 2 * 2 + col % 2));
    let bars = i
        .min(rarest(|row, col| (row + col) % 4))
        .min(rarest(|row, col| (row + 3 * col) % 4));
    blocks + bars + j + l + t
}
