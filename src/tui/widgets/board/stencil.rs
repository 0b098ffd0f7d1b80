//! Shapes cut from block characters: each character cell takes the block that comes nearest to the true shape.
//!
//! Lengths are in columns, and a line is two columns high.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use ratatui::{buffer::Cell, prelude::*};

/// The blocks that rise from below, by their height in eighths.
pub const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const FROM_LEFT: [char; 7] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/// A part of a character cell, as one bit for each of its 8×8 parts, row by row from the upper left.
type Mask = u64;

const UPPER: Mask = 0xffff_ffff;
const LEFT: Mask = 0x0f0f_0f0f_0f0f_0f0f;

/// The part of a cell that a character covers, or else the part that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    glyph: char,
    is_inverse: bool,
    mask: Mask,
}

impl Block {
    /// The whole cell.
    pub const FULL: Block = Block::new(' ', 0).inverse();
    /// The left half of the cell.
    pub const LEFT: Block = Block::new('▌', LEFT);

    const fn new(glyph: char, mask: Mask) -> Self {
        Self {
            glyph,
            is_inverse: false,
            mask,
        }
    }

    /// The lowest `eighths` of the cell, from 1 to 7.
    pub fn rising(eighths: usize) -> Self {
        Self::new(RISING[eighths], Mask::MAX << (8 * (8 - eighths)))
    }

    /// The rest of the cell.
    pub const fn inverse(self) -> Self {
        Self {
            is_inverse: !self.is_inverse,
            mask: !self.mask,
            ..self
        }
    }

    /// Paints this part of `cell` in `color`, and the rest in `ground`.
    pub fn paint(self, cell: &mut Cell, color: Color, ground: Color) {
        cell.set_char(self.glyph).modifier = Modifier::empty();
        (cell.fg, cell.bg) = (color, ground);
        match self.is_inverse {
            // The terminal's own background can become a character's colour only in reverse video.
            true if ground == Color::Reset && self != Self::FULL => {
                cell.modifier = Modifier::REVERSED
            }
            true => (cell.fg, cell.bg) = (ground, color),
            false => {}
        }
    }

    /// Every block to choose from. Of two that fit alike the earlier is taken, so the plain ones come first.
    fn all(only_halves: bool) -> Vec<Self> {
        let (none, lower) = (Self::new(' ', 0), Self::rising(4));
        if only_halves {
            // The Linux console has bright colours for characters alone, so none of these is inverse.
            return vec![
                none,
                Self::new('█', Mask::MAX),
                lower,
                Self::new('▀', UPPER),
            ];
        }
        let quarters = [
            Self::new('▘', UPPER & LEFT),
            Self::new('▝', UPPER & !LEFT),
            Self::new('▖', !UPPER & LEFT),
            Self::new('▗', !UPPER & !LEFT),
        ];
        let from_left = (1..)
            .zip(FROM_LEFT)
            .map(|(eighths, glyph)| Self::new(glyph, ((1 << eighths) - 1) * 0x0101_0101_0101_0101));
        [none]
            .into_iter()
            .chain(quarters)
            .chain((1..8).map(Self::rising))
            .chain(from_left)
            .flat_map(|block| [block, block.inverse()])
            .collect()
    }
}

/// A shape about a centre.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// An ellipse with these radii, across and down.
    Ellipse(f32, f32),
    /// A square that reaches so far each way.
    Square(f32),
}

impl Shape {
    fn covers(self, dx: f32, dy: f32) -> bool {
        match self {
            Shape::Ellipse(across, down) => (dx / across).powi(2) + (dy / down).powi(2) <= 1.0,
            Shape::Square(reach) => dx.abs().max(dy.abs()) <= reach,
        }
    }

    fn reach(self) -> f32 {
        match self {
            Shape::Ellipse(across, down) => across.max(down),
            Shape::Square(reach) => reach,
        }
    }
}

/// A point on the screen, in half columns from its upper left: two to a cell across, and four down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    /// The distance from the left.
    pub x: u16,
    /// The distance from the top.
    pub y: u16,
}

impl Point {
    /// The character cell that it lies in the very middle of, if any.
    pub fn middle_of(self) -> Option<Position> {
        (self.x % 2 == 1 && self.y % 4 == 2).then_some(Position::new(self.x / 2, self.y / 4))
    }
}

/// The cells that a shape touches, each with its offset from the cell of the centre.
type Stencil = Rc<[(i16, i16, Block)]>;
/// All that a stencil depends on: the shape, where in its cell the centre lies, and the set of blocks.
type Key = ([u32; 2], Point, bool);

thread_local! {
    /// There are a few shapes for each size of board, and cutting one takes thousands of samples.
    static STENCILS: RefCell<HashMap<Key, Stencil>> = RefCell::default();
}

/// Paints on one area of the screen.
pub struct Brush<'a> {
    /// The frame.
    pub buf: &'a mut Buffer,
    /// Nothing is painted outside this.
    pub area: Rect,
    /// Whether the terminal has half blocks alone.
    pub only_halves: bool,
}

impl Brush<'_> {
    /// The cell at `at`, if it may be painted.
    pub fn cell(&mut self, at: Position) -> Option<&mut Cell> {
        self.buf.cell_mut(at).filter(|_| self.area.contains(at))
    }

    /// Paints `shape` in `color`. What it leaves of the cells that it touches becomes `ground`.
    pub fn stamp(&mut self, shape: Shape, centre: Point, color: Color, ground: Color) {
        let within = Point {
            x: centre.x % 2,
            y: centre.y % 4,
        };
        let measures = match shape {
            Shape::Ellipse(across, down) => [across.to_bits(), down.to_bits()],
            Shape::Square(reach) => [reach.to_bits(), 0],
        };
        let stencil = STENCILS.with_borrow_mut(|stencils| {
            let entry = stencils.entry((measures, within, self.only_halves));
            entry
                .or_insert_with(|| cut(shape, within, self.only_halves))
                .clone()
        });
        for &(dx, dy, block) in stencil.iter() {
            let at = (centre.x / 2)
                .checked_add_signed(dx)
                .zip((centre.y / 4).checked_add_signed(dy));
            if let Some(cell) = at.and_then(|at| self.cell(at.into())) {
                block.paint(cell, color, ground);
            }
        }
    }
}

/// Samples each cell near `centre` at 16×16 points, and takes the block that gets the fewest wrong.
fn cut(shape: Shape, centre: Point, only_halves: bool) -> Stencil {
    let blocks = Block::all(only_halves);
    let reach = shape.reach().ceil() as i16;
    let mut stencil = Vec::new();
    for y in -(reach + 1) / 2..=(reach + 1) / 2 {
        for x in -reach..=reach {
            let left = f32::from(x) - f32::from(centre.x) / 2.0;
            let top = f32::from(2 * y) - f32::from(centre.y) / 2.0;
            let samples =
                [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(right, down)| {
                    (0..64_u8).fold(0, |mask: Mask, part| {
                        let dx = left + (f32::from(part % 8) + right) / 8.0;
                        let dy = top + (f32::from(part / 8) + down) / 4.0;
                        mask | Mask::from(shape.covers(dx, dy)) << part
                    })
                });
            let wrong = |block: &&Block| -> u32 {
                samples
                    .iter()
                    .map(|mask| (mask ^ block.mask).count_ones())
                    .sum()
            };
            let nearest = blocks
                .iter()
                .min_by_key(wrong)
                .filter(|block| block.mask != 0);
            stencil.extend(nearest.map(|&block| (x, y, block)));
        }
    }
    stencil.into()
}
