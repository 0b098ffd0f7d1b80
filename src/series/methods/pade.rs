//! The diagonal Padé approximants, from the recurrence of the Legendre polynomials.

use dashu_base::Abs;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::PartialSums;
use crate::series::real::{self, Real};

/// The bound 4|x| ρ^(2n) / √(1+x), where ρ = |x| / (1 + √(1+x))².
pub fn bound(x: &RBig, n: &UBig, bits: usize) -> Real {
    let root = real::ratio(&(x + RBig::ONE), bits).sqrt();
    let size = real::ratio(x, bits).abs();
    let rate = &size / (&root + 1_u8).sqr();
    real::power(&rate, &(n * 2_u8)) * size * 4_u8 / root
}

/// The approximants, each a numerator over the Legendre polynomial P_n at s = 1 + 2/x.
pub struct Sums {
    /// `None` at x = 0, where every approximant is zero.
    s: Option<RBig>,
    n: u64,
    /// The values at n - 1 and at n.
    numerators: [Real; 2],
    denominators: [Real; 2],
}

impl Sums {
    /// Starts at 2x / (2+x).
    pub fn new(x: &RBig, bits: usize) -> Self {
        let whole = |value: u8| real::whole(value, bits);
        let s = (!x.is_zero()).then(|| RBig::from(2_u8) / x + RBig::ONE);
        let (above, below) = match &s {
            Some(s) => (whole(2), real::ratio(s, bits)),
            None => (whole(0), whole(1)),
        };
        Self {
            s,
            n: 1,
            numerators: [whole(0), above],
            denominators: [whole(1), below],
        }
    }
}

impl PartialSums for Sums {
    fn advance(&mut self) {
        let Some(s) = &self.s else { return };
        let n = self.n;
        for pair in [&mut self.numerators, &mut self.denominators] {
            pair[0] = (real::times(&pair[1], s) * (2 * n + 1) - &pair[0] * n) / (n + 1);
            pair.swap(0, 1);
        }
        self.n += 1;
    }

    fn sum(&self) -> Real {
        &self.numerators[1] / &self.denominators[1]
    }
}
