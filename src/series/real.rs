//! Binary floats of any precision, and the few things that the series needs beyond arithmetic.

use dashu_base::{Abs, BitTest};
use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// A float that carries its precision; arithmetic keeps the greater of two.
pub type Real = FBig<HalfEven, 2>;

/// The binary exponent below which [`power`] gives zero, long before exponents overflow.
const VANISHING: i64 = isize::MIN as i64 / 16;

/// A whole number, rounded to `bits` bits.
pub fn whole(value: impl Into<IBig>, bits: usize) -> Real {
    Real::from(value.into()).with_precision(bits).value()
}

/// A fraction, rounded to `bits` bits.
pub fn ratio(value: &RBig, bits: usize) -> Real {
    whole(value.numerator().clone(), bits) / whole(value.denominator().clone(), bits)
}

/// `value` times a fraction. For a short fraction this costs linear time, not a full product.
pub fn times(value: &Real, factor: &RBig) -> Real {
    let bits = value.precision();
    value * whole(factor.numerator().clone(), bits) / whole(factor.denominator().clone(), bits)
}

/// `base` to a power of any size. It loses as many bits as the exponent has.
pub fn power(base: &Real, exponent: &UBig) -> Real {
    let mut result = whole(1, base.precision());
    for bit in (0..exponent.bit_len()).rev() {
        result = result.sqr();
        if exponent.bit(bit) {
            result *= base;
        }
        if log2(&result) < VANISHING {
            return whole(0, base.precision());
        }
    }
    result
}

/// Whether `value` is zero.
pub fn is_zero(value: &Real) -> bool {
    value.repr().significand().is_zero()
}

/// The binary logarithm of the size of `value`, rounded down; very negative for zero.
pub fn log2(value: &Real) -> i64 {
    if is_zero(value) {
        return 4 * VANISHING;
    }
    value.repr().exponent() as i64 + value.repr().digits() as i64 - 1
}

/// The size of `a - b`.
pub fn distance(a: &Real, b: &Real) -> Real {
    (a - b).abs()
}

/// Whether `a < b`, or `None` if their first `trusted_bits` bits cannot tell.
pub fn is_less(a: &Real, b: &Real, trusted_bits: usize) -> Option<bool> {
    (log2(&(a - b)) > log2(b) - trusted_bits as i64).then(|| a < b)
}

/// The nearest `f64`.
pub fn to_f64(value: &Real) -> f64 {
    value.to_f64().value()
}

/// The exact value of a finite `f64`, ready for arithmetic in `bits` bits.
pub fn from_f64(value: f64, bits: usize) -> Real {
    Real::try_from(value)
        .unwrap_or(Real::ZERO)
        .with_precision(bits)
        .value()
}

/// The exact value of a float, as a fraction.
pub fn to_fraction(value: &Real) -> RBig {
    let (significand, exponent) = value.repr().clone().into_parts();
    match usize::try_from(exponent) {
        Ok(shift) => RBig::from(significand << shift),
        Err(_) => RBig::from_parts(significand, UBig::ONE << exponent.unsigned_abs()),
    }
}
