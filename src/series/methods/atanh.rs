//! ln(1+x) = k ln 2 + 2 atanh z, with ln 2 = 2 atanh 1/3 summed alongside.

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::PartialSums;
use crate::series::real::{self, Real};

/// The series that add up to ln(1+x), each as `(weight, z)` for weight × 2 atanh z.
///
/// 1 + x is halved or doubled until it lies within 1/2..=2, on the side of 1 where it began.
/// So |z| ≤ 1/3, and the residuals of both series have one sign.
fn reduce(x: &RBig) -> Vec<(usize, RBig)> {
    let argument = x + RBig::ONE;
    let is_below_one = argument < RBig::ONE;
    let large = if is_below_one {
        RBig::ONE / argument
    } else {
        argument
    };
    let ceiling = large.ceil().unsigned_abs();
    let halvings = (ceiling - UBig::ONE).bit_len().saturating_sub(1);
    let reduced = large / RBig::from(UBig::ONE << halvings);
    let z = (&reduced - RBig::ONE) / (reduced + RBig::ONE);
    let third = RBig::from_parts(IBig::ONE, UBig::from(3_u8));
    [(1, z), (halvings, third)]
        .into_iter()
        .filter(|(weight, _)| *weight > 0)
        .map(|(weight, z)| (weight, if is_below_one { -z } else { z }))
        .collect()
}

/// The geometric bound 2|z|^(2n+1) / ((2n+1)(1-z²)), added over the series.
pub fn bound(x: &RBig, n: &UBig, bits: usize) -> Real {
    let odd = n * 2_u8 + 1_u8;
    let mut total = real::whole(0, bits);
    for (weight, z) in reduce(x) {
        let z = real::ratio(&z, bits).abs();
        total += real::power(&z, &odd) * (2 * weight) / (1 - z.sqr());
    }
    total / real::whole(odd, bits)
}

/// The partial sums.
pub struct Sums {
    /// For each series, z² and weight × 2 z^odd.
    series: Vec<(RBig, Real)>,
    odd: u64,
    sum: Real,
}

impl Sums {
    /// Starts at the first term.
    pub fn new(x: &RBig, bits: usize) -> Self {
        let series: Vec<(RBig, Real)> = (reduce(x).into_iter())
            .map(|(weight, z)| (z.sqr(), real::ratio(&z, bits) * (2 * weight)))
            .collect();
        let sum = series
            .iter()
            .fold(real::whole(0, bits), |sum, (_, power)| sum + power);
        Self {
            series,
            odd: 1,
            sum,
        }
    }
}

impl PartialSums for Sums {
    fn advance(&mut self) {
        self.odd += 2;
        for (z_squared, power) in &mut self.series {
            *power = real::times(power, z_squared);
            self.sum += &*power / self.odd;
        }
    }

    fn sum(&self) -> Real {
        self.sum.clone()
    }
}

/// ln(1+x), right to `bits` bits: the value that every residual is measured from.
///
/// With x a short fraction each term costs linear time, which a general logarithm cannot match.
pub fn ln_1p(x: &RBig, bits: usize) -> Real {
    let mut sums = Sums::new(x, bits + 32);
    let negligible = real::log2(&sums.sum) - bits as i64 - 4;
    let matters =
        |(_, power): &(RBig, Real)| !real::is_zero(power) && real::log2(power) > negligible;
    while sums.series.iter().any(matters) {
        sums.advance();
        sums.series.retain(matters);
    }
    sums.sum
}
