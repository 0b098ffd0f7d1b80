//! What moves have lately gained, which guesses a move's worth without evaluating it.
//!
//! Positions near each other in a search are much alike, and the same disks reversed from the same
//! square tend to change the evaluation by the same amount.

const EFFECT_BITS: u32 = 13;

/// More than the squares of the largest board.
const SQUARES: usize = 1024;

/// A move as the history knows it.
#[derive(Clone, Copy)]
pub struct Deed {
    /// The square, and which side played it.
    place: u16,
    /// A hash of all that it changed.
    effect: u32,
}

impl Deed {
    /// A move on `square` with this [`Rules::effect`](super::Rules::effect), when `empties` squares
    /// were empty. Their parity tells the sides apart, until one passes.
    #[inline(always)]
    pub fn new(square: usize, effect: u64, empties: usize) -> Self {
        let place = square % SQUARES * 2 + empties % 2;
        let mixed = (effect ^ place as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self {
            place: place as u16,
            effect: (mixed >> 32) as u32,
        }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.effect >> (32 - EFFECT_BITS)) as usize
    }
}

/// Running means of the gains in score units.
pub struct History {
    by_place: Box<[i16; 2 * SQUARES]>,
    /// Each with the low bits of its effect.
    by_effect: Box<[(u16, i16); 1 << EFFECT_BITS]>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            by_place: Box::new([0; 2 * SQUARES]),
            by_effect: Box::new([(0, 0); 1 << EFFECT_BITS]),
        }
    }
}

impl History {
    /// What `deed` will probably gain.
    #[inline(always)]
    pub fn gain(&self, deed: Deed) -> i32 {
        let (tag, gain) = self.by_effect[deed.slot()];
        let usual = self.by_place[usize::from(deed.place) % (2 * SQUARES)];
        std::hint::select_unpredictable(tag == deed.effect as u16, gain, usual).into()
    }

    /// Takes note of what `deed` gained.
    #[inline(always)]
    pub fn learn(&mut self, deed: Deed, gain: i32) {
        let usual = &mut self.by_place[usize::from(deed.place) % (2 * SQUARES)];
        *usual += ((gain - i32::from(*usual)) / 4) as i16;
        let (tag, mean) = &mut self.by_effect[deed.slot()];
        let old =
            std::hint::select_unpredictable(*tag == deed.effect as u16, i32::from(*mean), gain);
        (*tag, *mean) = (deed.effect as u16, ((old + gain) / 2) as i16);
    }
}
