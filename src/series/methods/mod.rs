//! Four ways to reach ln(1+x), each with its partial sums and a proved bound.
//!
//! The proofs are in docs/series.md.

mod atanh;
mod cvz;
mod pade;
pub(super) mod taylor;

use std::str::FromStr;

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

pub(super) use self::atanh::ln_1p;
use super::real::Real;
use super::{Error, Number, Wide};

/// A way to approximate ln(1+x).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// x - x²/2 + x³/3 - …, for -1 < x ≤ 1.
    #[default]
    Taylor,
    /// 2 (z + z³/3 + …) with z = x/(2+x), after taking out powers of two; for every x > -1.
    Atanh,
    /// The diagonal Padé approximant of order n, for every x > -1.
    Pade,
    /// The Taylor terms, weighted as Cohen, Rodriguez Villegas and Zagier do; for 0 ≤ x ≤ 1.
    Cvz,
}

/// A method part-way through its terms. It starts with the first one taken.
pub(super) trait PartialSums {
    /// Takes one more term.
    fn advance(&mut self);
    /// The approximation so far.
    fn sum(&self) -> Real;
}

impl Method {
    /// Every method, in the order of menus and legends.
    pub(crate) const ALL: [Self; 4] = [Self::Taylor, Self::Atanh, Self::Pade, Self::Cvz];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Taylor => "taylor",
            Self::Atanh => "atanh",
            Self::Pade => "pade",
            Self::Cvz => "cvz",
        }
    }

    /// Refuses an x for which this method's bound is not proved.
    pub(crate) fn check(self, x: &Number) -> Result<(), Error> {
        let value = x.value();
        match self {
            _ if *value <= RBig::NEG_ONE => Err(Error::NoLogarithm(x.label())),
            Self::Taylor if *value > RBig::ONE => Err(Error::Diverges(x.label())),
            Self::Cvz if !(RBig::ZERO..=RBig::ONE).contains(value) => {
                Err(Error::NotAlternating(x.label()))
            }
            _ => Ok(()),
        }
    }

    /// The bound on the residual after `n` terms, if it is proved for this x.
    pub(super) fn checked_bound(self, x: &Number, n: u64) -> Result<Wide, Error> {
        self.check(x)?;
        Ok(Wide::from_real(&self.bound(x.value(), &n.into(), 128)))
    }

    /// The bound on the residual after `n` terms, right to `bits` bits. It falls as `n` grows.
    pub(super) fn bound(self, x: &RBig, n: &UBig, bits: usize) -> Real {
        let bits = bits + n.bit_len() + 8;
        match self {
            Self::Taylor => taylor::bound(x, n, bits),
            Self::Atanh => atanh::bound(x, n, bits),
            Self::Pade => pade::bound(x, n, bits),
            Self::Cvz => cvz::bound(x, n, bits),
        }
    }

    /// The partial sums, worked out in `bits` bits.
    pub(super) fn sums(self, x: &RBig, bits: usize) -> Box<dyn PartialSums> {
        match self {
            Self::Taylor => Box::new(taylor::Sums::new(x, bits)),
            Self::Atanh => Box::new(atanh::Sums::new(x, bits)),
            Self::Pade => Box::new(pade::Sums::new(x, bits)),
            Self::Cvz => Box::new(cvz::Sums::new(x, bits)),
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase().replace('é', "e");
        (Self::ALL.into_iter().find(|method| method.name() == name))
            .ok_or_else(|| Error::not_allowed(text, "a method; choose taylor, atanh, pade or cvz"))
    }
}
