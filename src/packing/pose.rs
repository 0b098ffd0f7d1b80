//! The 19 different ways in which a piece can lie, and a piece lying somewhere.

use std::sync::LazyLock;

use super::{Cell, Piece};

/// How many poses there are.
pub const POSE_COUNT: usize = 19;

/// Where each piece's poses start among all of them.
const FIRST_POSE: [u8; 8] = [0, 2, 6, 10, 11, 13, 17, 19];

static OUTLINES: LazyLock<Vec<Outline>> = LazyLock::new(|| {
    let turned = |piece| (0..Pose::of(piece).len()).map(move |turns| Outline::new(piece, turns));
    Piece::ALL.into_iter().flat_map(turned).collect()
});

/// A piece after some clockwise quarter turns. Turns that look alike are one pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose(u8);

/// The matrix of a pose, as offsets from its upper left corner.
#[derive(Debug)]
pub struct Outline {
    /// The piece.
    pub piece: Piece,
    /// The fewest turns that give this pose.
    pub turns: usize,
    /// The matrix's height.
    pub rows: usize,
    /// The matrix's width.
    pub cols: usize,
    /// The cells that the piece covers, row by row.
    pub cells: [(usize, usize); 4],
    /// The other cells of the matrix: none or two.
    pub spaces: Vec<(usize, usize)>,
}

impl Outline {
    fn new(piece: Piece, turns: usize) -> Self {
        let shape = piece.shape().turned(turns);
        let (rows, cols) = (shape.rows(), shape.cols());
        let (spaces, cells): (Vec<_>, Vec<_>) = (0..rows * cols)
            .map(|index| (index / cols, index % cols))
            .partition(|&(row, col)| shape.matrix().at(row, col) == Cell::Empty);
        let cells = std::array::from_fn(|index| cells[index]);
        Self {
            piece,
            turns,
            rows,
            cols,
            cells,
            spaces,
        }
    }
}

impl Pose {
    /// Every pose, piece by piece.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..POSE_COUNT as u8).map(Self)
    }

    /// The poses of one piece, fewest turns first.
    #[inline]
    pub fn of(piece: Piece) -> impl ExactSizeIterator<Item = Self> + Clone {
        (FIRST_POSE[piece as usize]..FIRST_POSE[piece as usize + 1]).map(Self)
    }

    /// The pose of a piece after any number of turns.
    pub fn new(piece: Piece, turns: usize) -> Self {
        Self(FIRST_POSE[piece as usize] + (turns % Self::of(piece).len()) as u8)
    }

    /// The pose with this [`index`](Self::index).
    #[inline]
    pub fn from_index(index: usize) -> Self {
        debug_assert!(index < POSE_COUNT);
        Self(index as u8)
    }

    /// Its position in [`all`](Self::all).
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its matrix.
    #[inline]
    pub fn outline(self) -> &'static Outline {
        &OUTLINES[self.index()]
    }

    /// Its piece.
    #[inline]
    pub fn piece(self) -> Piece {
        self.outline().piece
    }
}

/// A pose with the upper left corner of its matrix at a cell, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// How the piece lies.
    pub pose: Pose,
    /// The corner's row.
    pub row: usize,
    /// The corner's column.
    pub col: usize,
}

impl Spot {
    /// The four cells that it covers.
    #[inline]
    pub fn cells(self) -> [(usize, usize); 4] {
        self.pose
            .outline()
            .cells
            .map(|(row, col)| (self.row + row, self.col + col))
    }

    /// The spot that covers these four cells, if they form a piece.
    pub fn covering(mut cells: [(usize, usize); 4]) -> Option<Self> {
        cells.sort_unstable();
        let (row, col) = (cells[0].0, cells.iter().map(|cell| cell.1).min()?);
        Pose::all()
            .map(|pose| Self { pose, row, col })
            .find(|spot| spot.cells() == cells)
    }

    /// Its piece.
    #[inline]
    pub fn piece(self) -> Piece {
        self.pose.piece()
    }
}
