//! A board that knows which cells belong to which piece.

use crate::packing::{Board, Cell, export::Owners, pose::Spot, run::Run};

/// How many textures there are.
pub(super) const TEXTURES: usize = 6;

/// A stack of pieces on a board. Pieces of one colour that touch get different shades.
#[derive(Clone)]
pub struct Tiling {
    board: Board,
    owners: Owners,
    shades: Vec<u8>,
    /// As shades, where there is no colour and so every neighbour must differ.
    textures: Vec<u8>,
    spots: Vec<Spot>,
    cells: usize,
    gaps: usize,
}

impl Tiling {
    /// A board with no piece of ours on it yet.
    pub fn new(board: &Board) -> Self {
        let gaps = board.gaps();
        let texture = |(row, col)| match board.at(row, col) {
            Cell::Piece(piece) => piece as u8 % TEXTURES as u8,
            _ => 0,
        };
        Self {
            textures: board.positions().map(texture).collect(),
            board: board.clone(),
            owners: Owners::new(board),
            shades: vec![0; board.rows() * board.cols()],
            spots: Vec::new(),
            cells: board.filled() + gaps,
            gaps,
        }
    }

    /// A board with these pieces on it.
    pub fn with(board: &Board, spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut tiling = Self::new(board);
        spots.into_iter().for_each(|spot| tiling.push(spot));
        tiling
    }

    /// The cells as they are now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces, oldest first.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The empty cells.
    pub fn gaps(&self) -> usize {
        self.gaps
    }

    /// The cells that are not blocked.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The share of those that is filled.
    pub fn fill(&self) -> f64 {
        1.0 - self.gaps as f64 / self.cells.max(1) as f64
    }

    /// The same pieces as a run, for saving.
    pub fn to_run(&self) -> Run {
        let mut start = self.board.clone();
        self.spots.iter().for_each(|&spot| start.lift(spot));
        Run::of_spots(&start, &self.spots)
    }

    /// Lays a piece down.
    pub fn push(&mut self, spot: Spot) {
        let cols = self.board.cols();
        let (mut taken, mut touching) = (0u8, [0; TEXTURES]);
        for (row, col) in spot.cells() {
            for (row, col) in [
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
                (row + 1, col),
            ] {
                if let Some(Cell::Piece(piece)) =
                    self.board.get(row.wrapping_add(1), col.wrapping_add(1))
                {
                    taken |= u8::from(piece == spot.piece()) << self.shade(row, col);
                    touching[self.texture(row, col)] += 1;
                }
            }
        }
        let texture = (0..TEXTURES).min_by_key(|&texture| touching[texture]);
        for (row, col) in spot.cells() {
            self.shades[row * cols + col] = taken.trailing_ones().min(3) as u8;
            self.textures[row * cols + col] = texture.unwrap_or(0) as u8;
        }
        self.owners.put(spot, self.spots.len());
        self.board.put(spot);
        self.spots.push(spot);
        self.gaps -= 4;
    }

    /// Takes back the newest piece.
    pub fn pop(&mut self) -> Option<Spot> {
        let spot = self.spots.pop()?;
        self.owners.lift(spot);
        self.board.lift(spot);
        self.gaps += 4;
        Some(spot)
    }

    /// The position among [`Tiling::spots`] of the piece that covers a cell.
    pub fn piece_at(&self, row: usize, col: usize) -> Option<usize> {
        self.owners.piece_at(row, col)
    }

    /// A filled cell's shade, from 0 to 3.
    pub(super) fn shade(&self, row: usize, col: usize) -> u8 {
        self.shades[row * self.board.cols() + col]
    }

    /// A filled cell's texture, below [`TEXTURES`].
    pub(super) fn texture(&self, row: usize, col: usize) -> usize {
        self.textures[row * self.board.cols() + col].into()
    }

    /// Whether a cell and one some way from it belong together.
    pub(super) fn joined(&self, row: usize, col: usize, down: isize, right: isize) -> bool {
        self.owners.joined(row, col, down, right)
    }
}
