//! Counts, sums, bounds and residuals.

use dashu_base::Abs;
use dashu_int::UBig;
use dashu_ratio::RBig;
use proptest::prelude::*;

use super::number;
use crate::game::testing::cases;
use crate::series::digits::Digits;
use crate::series::methods::{ln_1p, taylor};
use crate::series::real::{self, Real};
use crate::series::{Approximation, Error, Method, Question, Stop, float_sums, ln_with, walk};

fn answer(x: &str, threshold: &str, method: Method, stop: Stop) -> Approximation {
    ln_with(&number(x), &number(threshold), method, stop).unwrap()
}

fn taylor(x: &str, threshold: &str) -> Approximation {
    answer(x, threshold, Method::Taylor, Stop::Bound)
}

/// ln(1+x) by dashu's own algorithm, which shares nothing with ours.
fn independent_logarithm(x: &RBig) -> Real {
    real::ratio(x, 700).ln_1p()
}

fn agree(a: &Real, b: &Real, bits: usize) -> bool {
    real::is_less(a, b, bits).is_none()
}

fn fraction(value: i64) -> RBig {
    RBig::from(value)
}

/// The n-th approximation in exact fractions, straight from each method's definition.
fn plain_sum(method: Method, x: &RBig, n: i64) -> RBig {
    let power =
        |base: &RBig, exponent: i64| (0..exponent).fold(RBig::ONE, |product, _| product * base);
    let add = |terms: &dyn Fn(i64) -> RBig| (1..=n).fold(RBig::ZERO, |sum, k| sum + terms(k));
    match method {
        Method::Taylor => add(&|k| -power(&-x, k) / fraction(k)),
        Method::Atanh => {
            let (mut argument, mut twos) = (x + RBig::ONE, 0);
            while argument > fraction(2) {
                (argument, twos) = (argument / fraction(2), twos + 1);
            }
            while &argument * fraction(2) < RBig::ONE {
                (argument, twos) = (argument * fraction(2), twos - 1);
            }
            let log = |y: RBig| {
                let z = (&y - RBig::ONE) / (y + RBig::ONE);
                add(&|k| fraction(2) * power(&z, 2 * k - 1) / fraction(2 * k - 1))
            };
            log(argument) + fraction(twos) * log(fraction(2))
        }
        // Convergent 2n of x/(1 + 1²x/(2 + 1²x/(3 + 2²x/(4 + …)))).
        Method::Pade => {
            let step = |below, k: i64| fraction(k) + fraction(((k + 1) / 2).pow(2)) * x / below;
            x / (1..2 * n).rev().fold(fraction(2 * n), step)
        }
        // Algorithm 1 of Cohen, Rodriguez Villegas and Zagier.
        Method::Cvz => {
            let chebyshev = |(a, b): (RBig, RBig), _| (b.clone(), fraction(6) * b - a);
            let d = (0..n).fold((fraction(1), fraction(3)), chebyshev).0;
            let (mut b, mut c, mut sum) = (fraction(-1), -&d, RBig::ZERO);
            for k in 0..n {
                c = &b - c;
                sum += &c * power(x, k + 1) / fraction(k + 1);
                b *= fraction(2 * (k + n) * (k - n)) / fraction((2 * k + 1) * (k + 1));
            }
            sum / d
        }
    }
}

#[test]
fn the_table_of_the_exercise() {
    for (x, threshold, by_bound, by_error) in [
        ("0.2", "1e-3", 3, 3),
        ("0.5", "1e-6", 15, 15),
        ("0.8", "1e-9", 73, 71),
        ("0.5", "0.125", 2, 1),
        ("0.6", "0.18", 2, 1),
        ("0.5", "1", 1, 1),
        ("0.99", "1e-12", 1993, 1928),
        ("0.2", "1e-30", 40, 40),
        ("0.9999", "1e-15", 222_260, 215_632),
    ] {
        let found = taylor(x, threshold);
        assert_eq!(
            (found.n.to_u64(), found.n_true.to_u64()),
            (Some(by_bound), Some(by_error)),
            "x = {x}"
        );
        assert_eq!(
            answer(x, threshold, Method::Taylor, Stop::Error).n,
            by_error
        );
    }
    assert_eq!(taylor("0.2", "1e-30").error.to_string(), "4.487e-31");
}

#[test]
fn a_plain_sum_drifts_where_the_compensated_one_does_not() {
    let x = number("0.9999");
    let plain = float_sums::plain(x.to_f64()).nth(222_259).unwrap();
    let drift = real::distance(&real::from_f64(plain, 128), &ln_1p(x.value(), 128));
    assert_eq!(format!("{:.1e}", real::to_f64(&drift)), "8.5e-15");
    for x in ["0.9999", "-0.9999", "0.99", "1"] {
        let found = taylor(x, if x == "1" { "1e-5" } else { "1e-15" });
        let sum = found.sum.to_f64().abs();
        assert!(
            found.summed && found.rounding.to_f64() <= (sum.next_up() - sum) / 2.0,
            "x = {x}"
        );
    }
}

#[test]
fn huge_counts_are_exact() {
    assert_eq!(
        taylor("1", "1e-300").n.to_string(),
        format!("1{}", "0".repeat(300))
    );
    let found = taylor("1", "1e-15");
    assert!(!found.summed);
    assert_eq!(found.n, 1_000_000_000_000_000);
    assert_eq!(found.n_true, 500_000_000_000_000);
    assert_eq!(found.n_term, 1_000_000_000_000_001);
}

#[test]
fn the_quick_answer_has_the_same_values() {
    let question = Question {
        x: number("0.9999"),
        threshold: number("1e-15"),
        method: Method::Taylor,
        stop: Stop::Bound,
    };
    let (quick, full) = (
        question.answer_quickly(&crate::stop::Stop::new()).unwrap(),
        question.answer().unwrap(),
    );
    assert_eq!(
        Approximation {
            summed: true,
            ..quick
        },
        full
    );
}

#[test]
fn a_residual_a_hair_below_the_threshold_is_below_it() {
    let found = taylor("1e-100", "5e-201");
    assert_eq!(
        (found.n.to_u64(), found.n_true.to_u64()),
        (Some(2), Some(1))
    );
    // The first term of atanh at x = 1 is exactly 2/3.
    assert_eq!(answer("1", "2/3", Method::Atanh, Stop::Term).n, 2);
}

#[test]
fn the_fast_methods_reach_1e_15_within_22_terms() {
    let n = |method| answer("1", "1e-15", method, Stop::Bound).n.to_u64();
    assert_eq!(
        [Method::Atanh, Method::Pade, Method::Cvz].map(n),
        [Some(15), Some(11), Some(20)]
    );
}

#[test]
fn zero_takes_one_term_by_every_method() {
    for method in Method::ALL {
        let found = answer("0", "1e-300", method, Stop::Bound);
        assert_eq!(found.n, 1);
        assert_eq!(
            [found.sum, found.bound, found.error].map(|value| value.to_f64()),
            [0.0; 3]
        );
    }
}

#[test]
fn questions_without_an_answer_are_refused() {
    let refusal = |x, threshold, method| {
        ln_with(&number(x), &number(threshold), method, Stop::Bound).unwrap_err()
    };
    assert_eq!(
        refusal("4", "1e-6", Method::Taylor),
        Error::Diverges("4".into())
    );
    assert_eq!(
        refusal("-1", "1e-6", Method::Atanh),
        Error::NoLogarithm("-1".into())
    );
    assert_eq!(
        refusal("-0.5", "1e-6", Method::Cvz),
        Error::NotAlternating("-0.5".into())
    );
    assert_eq!(
        refusal("0.5", "0", Method::Pade),
        Error::ThresholdNotPositive("0".into())
    );
    assert!(matches!(
        refusal("1e300", "1e-6", Method::Pade),
        Error::TooManyTerms { .. }
    ));
}

#[test]
fn digits_are_rounded_and_placed() {
    let text = |x, count| Digits::new(&number(x), count).unwrap().text;
    assert_eq!(text("1", 30), "0.693147180559945309417232121458");
    assert_eq!(text("-0.5", 4), "-0.6931");
    assert_eq!(text("1e-20", 5), "1.0000e-20");
    assert_eq!(text("1e-20", 22), "9.999999999999999999950e-21");
    assert_eq!(text("1e300", 5), "690.78");
    assert_eq!(text("1e300", 2), "6.9e2");
    assert!(Digits::parse_count("10001").is_err() && Digits::parse_count("0").is_err());
}

fn thousandths(range: std::ops::RangeInclusive<i64>) -> impl Strategy<Value = String> {
    range
        .prop_filter("not zero", |count| *count != 0)
        .prop_map(|count| format!("{count}/1000"))
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn rows_follow_the_definitions_and_respect_the_bounds(
        x in prop_oneof![thousandths(-999..=1000), thousandths(1..=1000), thousandths(1000..=90_000)],
    ) {
        let x = number(&x);
        let logarithm = independent_logarithm(x.value());
        for method in Method::ALL.into_iter().filter(|method| method.check(&x).is_ok()) {
            for row in walk::precise_rows_at(method, &x, &[1, 2, 3, 4, 7, 12], 256, &crate::stop::Stop::new()).unwrap() {
                let expected = real::ratio(&plain_sum(method, x.value(), row.n as i64), 700);
                prop_assert!(agree(&row.exact_sum, &expected, 200), "{method:?} at n = {}", row.n);
                prop_assert_eq!(row.error.to_f64(), real::to_f64(&real::distance(&expected, &logarithm)));
                prop_assert!(row.error.to_f64() <= row.bound.to_f64());
            }
        }
    }

    #[test]
    fn each_rule_stops_at_the_first_row_that_meets_it(x in thousandths(-900..=900), power in 0..25) {
        let (x, threshold) = (number(&x), number(&format!("3.7e-{power}")));
        for method in Method::ALL.into_iter().filter(|method| method.check(&x).is_ok()) {
            let last = ln_with(&x, &threshold, method, Stop::Bound).unwrap().n.at_most(9999) + 2;
            let rows = walk::rows_at(method, &x, &(1..=last).collect::<Vec<_>>(), &crate::stop::Stop::new()).unwrap();
            for (index, stop) in [Stop::Bound, Stop::Error, Stop::Term].into_iter().enumerate() {
                let meets = |row: &&walk::Row| [row.bound, row.error, row.term.abs()][index].to_f64() < threshold.to_f64();
                let row = rows.iter().find(meets).unwrap();
                let found = ln_with(&x, &threshold, method, stop).unwrap();
                prop_assert_eq!((found.n.to_u64(), found.sum, found.error), (Some(row.n), row.sum, row.error));
                let fixed = crate::series::Terms { x: x.clone(), method, n: row.n }.answer().unwrap();
                prop_assert_eq!((fixed.sum, fixed.bound, fixed.error), (found.sum, found.bound, found.error));
            }
            let share = threshold.to_f64() * x.to_f64().ln_1p().abs();
            let n = ln_with(&x, &threshold, method, Stop::Relative).unwrap().n.at_most(9999);
            let rows = walk::rows_at(method, &x, &(1..=n).collect::<Vec<_>>(), &crate::stop::Stop::new()).unwrap();
            prop_assert_eq!(rows.iter().find(|row| row.error.to_f64() < share).map_or(1, |row| row.n), n);
        }
    }

    #[test]
    fn the_closed_taylor_residual_is_the_logarithm_less_the_sum(
        gap in 1..999, zeros in 3..30, is_negative: bool, n in 1_u64..400,
    ) {
        let size = RBig::ONE - number(&format!("{gap}e-{}", if n % 2 == 0 { 3 } else { zeros })).value();
        let x = if is_negative { -size } else { size };
        let mut sums = Method::Taylor.sums(&x, 5000);
        (1..n).for_each(|_| sums.advance());
        let expected = (ln_1p(&x, 5000) - sums.sum()).abs();
        prop_assert!(agree(&taylor::residual(&x, &UBig::from(n), 128), &expected, 124));
    }
}
