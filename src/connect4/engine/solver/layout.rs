//! Lets one search serve every size, while 6x7 gets its masks as constants.

use super::shape::{STANDARD, Shape};
use super::word::Word;

/// A board's shape, known either to the compiler or only at run time.
pub trait Layout: Copy + Send + Sync + 'static {
    /// The word that holds the board.
    type Word: Word;
    /// Whether this is 6x7, which has a book and a policy of its own.
    const STANDARD: bool;
    /// The board's masks.
    fn shape(&self) -> &Shape<Self::Word>;
}

/// The 6x7 board.
#[derive(Clone, Copy)]
pub struct Standard;

impl Layout for Standard {
    type Word = u64;
    const STANDARD: bool = true;

    #[inline(always)]
    fn shape(&self) -> &Shape<u64> {
        &STANDARD
    }
}

impl<W: Word> Layout for Shape<W> {
    type Word = W;
    const STANDARD: bool = false;

    #[inline(always)]
    fn shape(&self) -> &Self {
        self
    }
}
