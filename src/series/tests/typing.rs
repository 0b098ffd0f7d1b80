//! Numbers, lists and ranges as people type them.

use proptest::prelude::*;

use super::number;
use crate::game::testing::cases;
use crate::series::figure::{TermRange, XRange, parse_n_values, parse_x_values};
use crate::series::{Error, Number};

#[test]
fn one_number_has_many_spellings() {
    for text in [
        "0.5",
        ".5",
        "+0.50",
        "0,5",
        "0,500",
        "1/2",
        " 1 / 2 ",
        "5e-1",
        "5E-01",
        "1,5/3",
        "10^-1/0.2",
        "5*10^-1",
        "5 x 10^(-1)",
        "0,05*10**1",
        "5×10⁻¹",
        "10^{-1}/2e-1",
    ] {
        assert_eq!(number(text), number("2/4"), "{text}");
    }
    assert_eq!(number("\u{2212}0.5"), number("-1/2"));
    assert_ne!(
        number("0.6"),
        number("0.59999999999999997779553950749686919152736663818359375")
    );
}

#[test]
fn what_is_no_number_is_named() {
    let refusal = |text: &str| text.parse::<Number>().unwrap_err();
    for text in [
        "", "-", ".", "e5", "1e", "0.5.1", "--1", "1/2/3", "0x10", "1_0", "0.5 1", "1/2*10^3",
        "2^3", "110^2", "10^(3", "１",
    ] {
        assert_eq!(refusal(text), Error::NotANumber(text.into()));
    }
    for text in ["NaN", "inf", "-Infinity"] {
        assert_eq!(refusal(text), Error::NotFinite(text.into()));
    }
    for text in [
        "1e1001",
        "1e-1001",
        "1e99999999999999999999",
        &"1".repeat(5000),
    ] {
        assert!(matches!(refusal(text), Error::OutOfRange(_)));
    }
    assert_eq!(refusal("1/0"), Error::ZeroDenominator("1/0".into()));
    assert_eq!(refusal("1,000"), Error::AmbiguousComma("1,000".into()));
    assert!(!refusal("\x1b[2J").to_string().contains('\x1b'));
}

#[test]
fn nudges_stay_exact_and_short() {
    assert_eq!(number("0.29").nudged(1, 2).to_string(), "0.3");
    assert_eq!(number("0.01").nudged(-2, 2).to_string(), "-0.01");
    assert_eq!(number("1/3").nudged(1, 1).to_string(), "13/30");
    assert_eq!(number("2.5e-6").shifted(-1).unwrap().to_string(), "2.5e-7");
    assert_eq!(number("1e-1000").shifted(-1), None);
}

#[test]
fn lists_take_any_separator() {
    for text in [
        "0.2 0.5",
        "0.2,0.5",
        "0.2, 0.5",
        "0,2 0,5",
        "0,2;0,5",
        "[0.2 0.5]",
        "1/5,1/2",
        "2e-1,5e-1",
    ] {
        assert_eq!(
            parse_x_values(text).unwrap(),
            [number("0.2"), number("0.5")],
            "{text}"
        );
    }
    assert_eq!(parse_n_values("2, 5 1e3").unwrap(), [2, 5, 1000]);
    assert!(
        parse_x_values("").is_err()
            && parse_n_values("0").is_err()
            && parse_n_values("1.5").is_err()
    );
}

#[test]
fn ranges_end_exactly() {
    let values = |text: &str| text.parse::<XRange>().unwrap().values();
    assert_eq!(values("0.01:0.99").len(), 99);
    assert_eq!(values("0.01:0.09").last(), Some(&number("0.09")));
    assert_eq!(values("0:0.25:1").len(), 5);
    assert_eq!(values("0.001:0.002").len(), 11);
    for text in [
        "0.5", "0.9:0.1", "0:0:1", "0:-1:1", "0:1:0.1", "0:1e-9:1", "0:1e-500",
    ] {
        assert!(text.parse::<XRange>().is_err(), "{text}");
    }
    assert_eq!("3..6".parse::<TermRange>().unwrap().counts(), [3, 4, 5, 6]);
    assert_eq!("1e9".parse::<TermRange>().unwrap().counts().len(), 1000);
    assert!("6:3".parse::<TermRange>().is_err());
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn whatever_is_read_reads_back_the_same(text in "([0-9]{1,3}|[-+.,/e:^ ;−∞é]){0,7}") {
        if let Ok(read) = text.parse::<Number>() {
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
        if let Ok(range) = text.parse::<XRange>() {
            prop_assert_eq!(range.to_string().parse(), Ok(range));
        }
        if let Ok(range) = text.parse::<TermRange>() {
            prop_assert_eq!(range.counts().last().copied(), Some(range.last));
        }
        prop_assert!(parse_x_values(&text).map_or(true, |values| !values.is_empty()));
    }
}
