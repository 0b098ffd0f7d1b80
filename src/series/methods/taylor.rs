//! x - x²/2 + x³/3 - …, whose terms, bound and residual are known for any n without summing.

use dashu_base::{Abs, BitTest};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{PartialSums, ln_1p};
use crate::series::real::{self, Real};

/// The size of term `n`, |x|^n / n, right to `bits` bits.
pub fn term(x: &RBig, n: &UBig, bits: usize) -> Real {
    let bits = bits + n.bit_len() + 8;
    real::power(&real::ratio(x, bits).abs(), n) / real::whole(n.clone(), bits)
}

/// The first term left out. Below zero the terms do not alternate, and it is divided by 1 + x.
pub fn bound(x: &RBig, n: &UBig, bits: usize) -> Real {
    let next = term(x, &(n + 1_u8), bits);
    if *x < RBig::ZERO {
        next / real::ratio(&(x + RBig::ONE), bits)
    } else {
        next
    }
}

/// `size` with the sign of term `n`, which is also that of the residual before it.
pub fn with_sign_of_term(x: &RBig, n: &UBig, size: Real) -> Real {
    if *x < RBig::ZERO || !n.bit(0) {
        -size
    } else {
        size
    }
}

/// The sum of `n` terms, given the whole logarithm and the size of the residual.
pub fn sum_from_residual(x: &RBig, n: &UBig, logarithm: &Real, residual: &Real) -> Real {
    logarithm - with_sign_of_term(x, &(n + 1_u8), residual.clone())
}

/// The size of the true residual after `n` terms, right to `bits` bits.
///
/// It is the integral of |t^n / (1+t)| from 0 to x, found without any subtraction from ln(1+x).
pub fn residual(x: &RBig, n: &UBig, bits: usize) -> Real {
    // The continued fraction crawls when 1 + x is small against 1/n. There it is used only as far
    // as a safe distance from -1, and a binomial series covers the rest of the integral.
    let reach = bits / 4;
    let half = RBig::from_parts(IBig::ONE, UBig::from(2_u8));
    let safe_gap = RBig::from_parts(reach.into(), n + 1_u8).min(half);
    let gap = x + RBig::ONE;
    if gap >= safe_gap {
        return by_continued_fraction(x, n, bits);
    }
    // The series' terms rise to e^reach, and its sum may be as small as e^-reach.
    by_continued_fraction(&(&safe_gap - RBig::ONE), n, bits)
        + by_binomial_series(&gap, &safe_gap, n, bits + 4 * reach + 64)
}

/// The first term left out, times Gauss's continued fraction for 2F1(1, n+1; n+2; -x).
fn by_continued_fraction(x: &RBig, n: &UBig, bits: usize) -> Real {
    let first = n + 1_u8;
    // Near x = -1 the partial denominators cancel down to about 1/n.
    let working = bits + 2 * first.bit_len() + 48;
    let x_rounded = real::ratio(x, working);
    let a = real::whole(first.clone(), working);
    let one = real::whole(1, working);

    // Lentz's method, on the fraction 1 + c1/(1 + c2/(1 + …)).
    let (mut value, mut upper, mut lower) = (one.clone(), one.clone(), real::whole(0, working));
    for j in 0_u64.. {
        let middle = &a + (2 * j + 1);
        let odd = (&a + j).sqr() / ((&middle - 1_u8) * &middle);
        let even = real::whole((j + 1) * (j + 1), working) / ((&middle + 1_u8) * &middle);
        // For a large n an even step alone changes next to nothing, so steps are judged in pairs.
        let mut change = one.clone();
        for coefficient in [odd * &x_rounded, even * &x_rounded] {
            lower = &one / (&coefficient * lower + &one);
            upper = coefficient / upper + &one;
            change *= &upper * &lower;
        }
        value *= &change;
        if real::log2(&(change - &one)) < -(bits as i64 + 16) {
            break;
        }
    }
    term(x, &first, bits + 8) / value
}

/// The integral of (1-s)^n / s from `from` to `to`, worked out in `bits` bits.
fn by_binomial_series(from: &RBig, to: &RBig, n: &UBig, bits: usize) -> Real {
    let mut total = ln_1p(&(to / from - RBig::ONE), bits);
    let ends = [real::ratio(from, bits), real::ratio(to, bits)];
    // The binomial coefficient times (-end)^k, at each end.
    let mut terms = [real::whole(1, bits), real::whole(1, bits)];
    for k in 1_u64.. {
        let factor = real::whole(IBig::from(k - 1) - n, bits) / k;
        for (term, end) in terms.iter_mut().zip(&ends) {
            *term *= &factor * end;
        }
        total += (&terms[1] - &terms[0]) / k;
        if real::log2(&terms[1]) < -(bits as i64) {
            break;
        }
    }
    total
}

/// The partial sums.
pub struct Sums {
    minus_x: RBig,
    n: u64,
    /// x^n, with the sign of its term.
    power: Real,
    sum: Real,
}

impl Sums {
    /// Starts at x.
    pub fn new(x: &RBig, bits: usize) -> Self {
        let first = real::ratio(x, bits);
        Self {
            minus_x: -x,
            n: 1,
            power: first.clone(),
            sum: first,
        }
    }
}

impl PartialSums for Sums {
    fn advance(&mut self) {
        self.n += 1;
        self.power = real::times(&self.power, &self.minus_x);
        self.sum += &self.power / self.n;
    }

    fn sum(&self) -> Real {
        self.sum.clone()
    }
}
