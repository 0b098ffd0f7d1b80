//! The series screen's pages.

use crate::series::figure::Kind;

/// One page of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The exercise's figure of the bound against n.
    Terms,
    /// The exercise's figure of the bound against x.
    X,
    /// The four methods side by side.
    Race,
    /// The bound, the true error and the last term.
    Stopping,
    /// A plain sum of doubles against the exact one.
    Rounding,
    /// The partial sums over ln(1+x).
    Sums,
    /// Every term.
    Table,
}

impl View {
    /// Every page, in the order of the tabs.
    pub const ALL: [Self; 7] = [
        Self::Terms,
        Self::X,
        Self::Race,
        Self::Stopping,
        Self::Rounding,
        Self::Sums,
        Self::Table,
    ];

    /// The word on its tab.
    pub fn name(self) -> &'static str {
        [
            "Against n",
            "Against x",
            "Race",
            "Stopping",
            "Rounding",
            "Sums",
            "Table",
        ][self as usize]
    }

    /// The figure that it shows; the table has the same values as the figure of errors.
    pub fn kind(self) -> Kind {
        Kind::ALL.get(self as usize).copied().unwrap_or(Kind::Error)
    }

    /// Whether it plays term by term.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Race | Self::Sums)
    }

    /// The page that shows beneath it in a tall window.
    pub fn companion(self) -> Option<Self> {
        match self {
            Self::Terms => Some(Self::X),
            Self::X => Some(Self::Terms),
            _ => None,
        }
    }

    /// What there is to see, in two lines of 78 cells.
    pub fn lesson(self) -> &'static str {
        match self {
            Self::Terms => {
                "Each Taylor term shrinks the bound about x times: a straight line on a log scale. \
                 Near x = 1 it is almost level, which is why ln 2 takes so long."
            }
            Self::X => {
                "For a fixed n the Taylor bound is x^(n+1)/(n+1): tiny near 0, and nearly 1/(n+1) \
                 near 1. z switches between 0.01:0.99 and 0.01:0.09."
            }
            Self::Race => {
                "Each method stops once its proved bound is below the threshold. The digits of its sum \
                 light up as they come to agree with the logarithm's."
            }
            Self::Stopping => {
                "The bound is safe, but may cost a few terms. The true error needs the answer. \
                 The last term promises nothing: try x = -0.95."
            }
            Self::Rounding => {
                "A double (f64) keeps about 16 digits. Once terms are smaller than its spacing, adding them \
                 changes nothing: the sum's error stops falling."
            }
            Self::Sums => {
                "Up to x = 1 the Taylor sums close in on ln(1+x). Past it they fly apart, and a program's \
                 ln 5 ends as NaN. m tries the other methods."
            }
            Self::Table => {
                "Each value is exact, and then rounded for show. The last row is the first that \
                 meets the stopping rule, unless f has fixed the number of terms."
            }
        }
    }
}
