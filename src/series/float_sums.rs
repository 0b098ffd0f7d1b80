//! The Taylor series in `f64`: compensated, and as a first program would add it up.

use dashu_ratio::RBig;

use super::real;

/// The sum of `n` terms, as exact as an `f64` can be, for an x that is not close to underflow.
///
/// The power, each term and the running sum carry their rounding errors in a second `f64`.
pub fn compensated(x: &RBig, n: u64) -> f64 {
    let exact = real::ratio(x, 128);
    let high = real::to_f64(&exact);
    let low = real::to_f64(&(exact - real::from_f64(high, 128)));
    let (mut power, mut power_low) = (high, low);
    let (mut sum, mut sum_low) = (0.0, 0.0);
    // Beyond this no term reaches even the second float, and subnormal arithmetic is slow.
    let negligible = high.abs() * 1e-50;
    for k in 1..=n {
        let k = k as f64;
        let term = power / k;
        let (product, product_low) = exact_product(term, k);
        let (total, total_low) = exact_sum(sum, term);
        sum = total;
        sum_low += total_low + (power - product - product_low + power_low) / k;

        let (next, next_low) = exact_product(power, -high);
        power_low = next_low - power * low - power_low * high;
        power = next;
        if power.abs() < negligible {
            break;
        }
    }
    sum + sum_low
}

/// The partial sums of the plain loop `sum += (-1)^(k+1) * x^k / k`.
pub fn plain(x: f64) -> impl Iterator<Item = f64> {
    (1_u32..).scan(0.0, move |sum: &mut f64, k| {
        *sum -= (-x).powf(k.into()) / f64::from(k);
        Some(*sum)
    })
}

/// `a + b`, and what rounding took from it (Knuth).
fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

/// `a * b`, and what rounding took from it.
fn exact_product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    (product, a.mul_add(b, -product))
}
