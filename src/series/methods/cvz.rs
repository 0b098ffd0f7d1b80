//! The acceleration of alternating series by Cohen, Rodriguez Villegas and Zagier.
//!
//! Their first algorithm weights all n terms afresh for each n. For this series its result is
//! N(n) / T(n, 3), with T the Chebyshev polynomials and N(n) the integral from 0 to x of
//! (T(n, 3) - T(n, 1-2t)) / (1+t). Chebyshev's recurrence carries over to N, so each
//! approximation follows from the two before it.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::PartialSums;
use crate::series::real::{self, Real};

/// The bound 2x / (3+√8)^n.
pub fn bound(x: &RBig, n: &UBig, bits: usize) -> Real {
    let rate = 1_u8 / (real::whole(8, bits).sqrt() + 3_u8);
    real::times(&real::power(&rate, n), x) * 2_u8
}

/// The accelerated sums. Each pair holds the values at n - 1 and at n.
pub struct Sums {
    n: u64,
    four_x: Real,
    twice_u: RBig,
    /// 1 - T(n, u) at u = 1 - 2x, kept in this form so that a tiny x is not lost.
    drops: [Real; 2],
    numerators: [Real; 2],
    denominators: [Real; 2],
}

impl Sums {
    /// Starts at 2x/3.
    pub fn new(x: &RBig, bits: usize) -> Self {
        let whole = |value: u8| real::whole(value, bits);
        let twice_x = real::ratio(x, bits) * 2_u8;
        Self {
            n: 1,
            four_x: &twice_x * 2_u8,
            twice_u: RBig::from(2_u8) - x * RBig::from(4_u8),
            drops: [whole(0), twice_x.clone()],
            numerators: [whole(0), twice_x],
            denominators: [whole(1), whole(3)],
        }
    }
}

impl PartialSums for Sums {
    fn advance(&mut self) {
        let [earlier, current] = &self.drops;
        let next_drop = &self.four_x + real::times(current, &self.twice_u) - earlier;
        // Four times the integral of T(n, 1-2t) from 0 to x.
        let integral = &next_drop / (self.n + 1) - earlier / (self.n - 1).max(1);

        self.drops[0] = next_drop;
        self.numerators[0] = &self.numerators[1] * 6_u8 - &self.numerators[0] + integral;
        self.denominators[0] = &self.denominators[1] * 6_u8 - &self.denominators[0];
        for pair in [
            &mut self.drops,
            &mut self.numerators,
            &mut self.denominators,
        ] {
            pair.swap(0, 1);
        }
        self.n += 1;
    }

    fn sum(&self) -> Real {
        &self.numerators[1] / &self.denominators[1]
    }
}
