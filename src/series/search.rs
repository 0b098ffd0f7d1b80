//! Finds where a falling sequence first drops below a threshold, without walking there.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::Error;
use super::real::{self, Real};
use crate::stop::Stop;

/// The extra bits of each try at a comparison. Values that agree in all of the last are equal:
/// that is 2,400 digits, where a typed number has at most 1,000.
pub const GUARD_BITS: [usize; 4] = [128, 512, 2048, 8192];

/// The smallest n ≥ 1 for which `measure(n, bits)` is strictly below `threshold`.
///
/// The measure must fall towards zero, and be right to the bits that it is asked for.
pub fn first_below(
    threshold: &RBig,
    cancel: &Stop,
    measure: impl Fn(&UBig, usize) -> Real,
) -> Result<UBig, Error> {
    let mut bracket = Bracket {
        threshold,
        measure,
        cancel,
        above: None,
        below: None,
    };
    // First the number of bits in n, by doubling it and then by halving.
    let mut length = 0;
    while bracket.below.is_none() {
        bracket.probe(UBig::ONE << length, 0)?;
        length = 2 * length + 1;
    }
    while let (Some(above), Some(below)) = (bracket.above.clone(), bracket.below.clone()) {
        let width = &below.n - &above.n;
        if width.is_one() {
            break;
        }
        let (shortest, longest) = (above.n.bit_len(), below.n.bit_len());
        if longest > shortest + 1 {
            bracket.probe(UBig::ONE << ((shortest + longest) / 2 - 1), 0)?;
            continue;
        }
        let bits = (4 * longest.saturating_sub(width.bit_len())).min(longest);
        // Across a narrow bracket the measure is nearly straight, so a chord doubles the known
        // bits of n. A miss costs nothing but time, since every probe keeps the bracket true.
        let margin = ((width.sqr() << 16) / &above.n) + 1_u8;
        if &margin << 2 < width {
            let goal = real::ratio(threshold, above.value.precision());
            let share = (&above.value - goal) / (&above.value - &below.value);
            let guess = &above.n + (share * &width).to_int().value().unsigned_abs();
            bracket.probe(&guess + &margin, bits)?;
            if guess > margin {
                bracket.probe(guess - margin, bits)?;
            }
        }
        bracket.probe(above.n + (width >> 1), bits)?;
    }
    Ok(bracket.below.map_or(UBig::ONE, |below| below.n))
}

#[derive(Clone)]
struct Probe {
    n: UBig,
    value: Real,
}

/// The closest probes so far on each side of the threshold.
struct Bracket<'a, F> {
    threshold: &'a RBig,
    measure: F,
    cancel: &'a Stop,
    above: Option<Probe>,
    below: Option<Probe>,
}

impl<F: Fn(&UBig, usize) -> Real> Bracket<'_, F> {
    /// Narrows the bracket to `n` if it lies inside, measuring with at least `least_bits` bits.
    fn probe(&mut self, n: UBig, least_bits: usize) -> Result<(), Error> {
        let is_outside = self.above.as_ref().is_some_and(|above| n <= above.n)
            || self.below.as_ref().is_some_and(|below| n >= below.n);
        if is_outside {
            return Ok(());
        }
        let mut value = Real::ZERO;
        let mut base_bits = least_bits;
        for guard in GUARD_BITS {
            Error::if_cancelled(self.cancel)?;
            let bits = base_bits + guard;
            value = (self.measure)(&n, bits);
            match real::is_less(&value, &real::ratio(self.threshold, bits), bits - 16) {
                Some(true) => {
                    self.below = Some(Probe { n, value });
                    return Ok(());
                }
                Some(false) => break,
                None => base_bits = n.bit_len(),
            }
        }
        self.above = Some(Probe { n, value });
        Ok(())
    }
}
