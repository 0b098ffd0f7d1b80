//! Numbers exactly as they were typed: 0.6 is six tenths, not the nearest `f64`.

use std::fmt;
use std::str::FromStr;

use dashu_base::Abs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::error::{Error, excerpt};
use super::{Wide, real};

const MAX_CHARACTERS: usize = 1000;
const MAX_EXPONENT: i64 = 1000;

/// An exact decimal or fraction, such as `0.6`, `0,6`, `1e-6`, `2*10^-6` or `1/3`.
///
/// ```
/// use plyground::series::Number;
///
/// let typed: Number = "0,25".parse()?;
/// assert_eq!(typed, "1/4".parse()?);
/// assert_eq!(typed.to_f64(), 0.25);
/// assert!("NaN".parse::<Number>().is_err());
/// # Ok::<(), plyground::series::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Number {
    value: RBig,
    text: String,
}

impl Number {
    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        self.value.to_f64().value()
    }

    /// The value, rounded but never to zero or infinity.
    pub(crate) fn rounded(&self) -> Wide {
        Wide::from_real(&real::ratio(&self.value, 128))
    }

    /// The exact value.
    pub(super) fn value(&self) -> &RBig {
        &self.value
    }

    /// The text, shortened to fit a label or a message.
    pub(crate) fn label(&self) -> String {
        excerpt(&self.text)
    }

    /// The number 10 to the power `exponent`.
    pub(crate) fn power_of_ten(exponent: i64) -> Self {
        Self {
            value: power_of_ten(exponent),
            text: format!("1e{exponent}"),
        }
    }

    /// Wraps a computed value, written as a decimal where it has a finite one.
    pub(super) fn from_value(value: RBig) -> Self {
        Self {
            text: write_exactly(&value),
            value,
        }
    }

    /// This number plus `steps` units of the decimal place `decimals`.
    pub(crate) fn nudged(&self, steps: i64, decimals: i64) -> Self {
        Self::from_value(&self.value + power_of_ten(-decimals) * RBig::from(steps))
    }

    /// This number times 10 to the power `exponent`, if that could have been typed.
    pub(crate) fn shifted(&self, exponent: i64) -> Option<Self> {
        write_exactly(&(&self.value * power_of_ten(exponent)))
            .parse()
            .ok()
    }

    /// Reads numbers set apart by spaces, semicolons or commas; `0,2 0,5` holds two.
    pub(crate) fn parse_list(text: &str) -> Result<Vec<Self>, Error> {
        let words = text.split(|c: char| c.is_whitespace() || ";[]".contains(c));
        let mut numbers = Vec::new();
        for word in words
            .map(|word| word.trim_end_matches(','))
            .filter(|word| !word.is_empty())
        {
            let has_decimal_comma = word.split_once(',').is_some_and(|(whole, rest)| {
                !whole.contains(['.', '/', 'e', 'E']) && !rest.contains(['.', '/', ','])
            });
            if has_decimal_comma {
                numbers.push(word.parse()?);
            } else {
                for part in word.split(',') {
                    numbers.push(part.parse()?);
                }
            }
        }
        Ok(numbers)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let typed = typed.trim();
        let refuse = |reason: Refusal| reason(excerpt(typed));
        if typed.chars().count() > MAX_CHARACTERS {
            return Err(refuse(Error::OutOfRange));
        }
        // Word processors and web pages write a true minus sign or a dash.
        let text = typed
            .replace(['\u{2212}', '\u{2013}'], "-")
            .to_ascii_lowercase();
        let parts: Vec<&str> = text.splitn(2, '/').map(str::trim).collect();
        let parts: Vec<String> = (parts.iter().enumerate())
            .map(|(index, &part)| with_e(part, index == 0).unwrap_or_else(|| part.into()))
            .collect();
        let mut value = read_decimal(&parts[0]).map_err(refuse)?;
        if let Some(below) = parts.get(1) {
            let below = read_decimal(below).map_err(refuse)?;
            if below.is_zero() {
                return Err(refuse(Error::ZeroDenominator));
            }
            value /= below;
        }
        let sizes = power_of_ten(-MAX_EXPONENT)..=power_of_ten(MAX_EXPONENT);
        if !value.is_zero() && !sizes.contains(&value.clone().abs()) {
            return Err(refuse(Error::OutOfRange));
        }
        Ok(Self {
            value,
            text: parts.join("/").replace(',', "."),
        })
    }
}

/// Makes an error from the text that was typed.
type Refusal = fn(String) -> Error;

/// Writes `10^-6`, `2*10^(-6)`, `2×10⁻⁶` and their like with an `e`. Below the line of a fraction a
/// factor is not taken, since `1/2*10^3` could mean two things.
fn with_e(text: &str, takes_factor: bool) -> Option<String> {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
    let lower = |c| Some("0123456789-+".as_bytes()[RAISED.chars().position(|it| it == c)?] as char);
    let mut marks = ["**", ".^", "^"].into_iter();
    let (base, exponent) = match marks.find_map(|mark| text.split_once(mark)) {
        Some((base, exponent)) => (base, exponent.trim().to_owned()),
        None => {
            let (base, raised) = text.split_at(text.find(|c| RAISED.contains(c))?);
            (base, raised.chars().map(lower).collect::<Option<_>>()?)
        }
    };
    let mut brackets = [('(', ')'), ('{', '}')].into_iter();
    let inside =
        brackets.find_map(|(open, close)| exponent.strip_prefix(open)?.strip_suffix(close));
    let exponent = inside.map_or(exponent.as_str(), str::trim);
    let before = base.trim_end().strip_suffix("10")?.trim_end();
    match before.strip_suffix(['*', 'x', '×', '·', '⋅']) {
        Some(factor) if takes_factor => Some(format!("{}e{exponent}", factor.trim_end())),
        None if ["", "-", "+"].contains(&before) => Some(format!("{before}1e{exponent}")),
        _ => None,
    }
}

fn read_decimal(text: &str) -> Result<RBig, Refusal> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if matches!(unsigned, "nan" | "inf" | "infinity" | "∞") {
        return Err(Error::NotFinite);
    }
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if !all_digits(&digits) || !all_digits(exponent.strip_prefix(['-', '+']).unwrap_or(exponent)) {
        return Err(Error::NotANumber);
    }
    let like_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if unsigned == mantissa && mantissa.contains(',') && like_thousands && fraction.len() == 3 {
        return Err(Error::AmbiguousComma);
    }
    let Ok(exponent @ -9999..=9999) = exponent.parse::<i64>() else {
        return Err(Error::OutOfRange);
    };
    let digits: IBig = digits.parse().map_err(|_| Error::NotANumber as Refusal)?;
    let size = RBig::from(digits) * power_of_ten(exponent - fraction.len() as i64);
    Ok(if text.starts_with('-') { -size } else { size })
}

fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// 10 to the power `exponent`, exactly.
pub(super) fn power_of_ten(exponent: i64) -> RBig {
    let size = UBig::from(10_u8).pow(exponent.unsigned_abs() as usize);
    if exponent < 0 {
        RBig::from_parts(IBig::ONE, size)
    } else {
        RBig::from(size)
    }
}

/// The shortest usual way to write `value` without rounding it.
fn write_exactly(value: &RBig) -> String {
    let mut rest = value.denominator().clone();
    let mut factors = |prime: u8| rest.remove(&UBig::from(prime)).unwrap_or(0);
    let decimals = factors(2).max(factors(5)) as i64;
    if !rest.is_one() || value.is_zero() {
        return value.to_string();
    }
    let scaled = (value * power_of_ten(decimals)).trunc().to_string();
    let (sign, digits) = scaled.split_at(usize::from(scaled.starts_with('-')));
    let exponent = digits.len() as i64 - 1 - decimals;
    let digits = digits.trim_end_matches('0');
    format!("{sign}{}", place_point(digits, exponent, -2..=6))
}

/// Writes the significant `digits` of a number whose first digit counts 10^`exponent`:
/// with a plain point if the exponent is in `plain`, else like `1.5e-9`.
pub(super) fn place_point(
    digits: &str,
    exponent: i64,
    plain: std::ops::RangeInclusive<i64>,
) -> String {
    if !plain.contains(&exponent) {
        return format!("{}e{exponent}", place_point(digits, 0, 0..=0));
    }
    let Ok(last_whole) = usize::try_from(exponent) else {
        return format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize));
    };
    match digits.split_at_checked(last_whole + 1) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
        _ => format!("{digits:0<width$}", width = last_whole + 1),
    }
}
