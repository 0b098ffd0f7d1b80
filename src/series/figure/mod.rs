//! The figures as plain data, which the screen draws and `export` writes.

mod draw_up;
mod plan;
mod ranges;

use std::str::FromStr;

pub use self::plan::{Plan, Setting};
pub use self::ranges::{MAX_CURVES, MAX_N, TermRange, XRange, parse_n_values, parse_x_values};
use super::{Error, Wide, axis::extent};

/// Which figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The bound against n, for several x.
    Terms,
    /// The bound against x, for a fixed n.
    X,
    /// The true residual of each method against n.
    Race,
    /// The bound, the true residual and the last term against n.
    Error,
    /// The error of a plain `f64` sum beside that of the exact one.
    Rounding,
    /// Partial sums over ln(1+x) itself.
    Sums,
}

impl Kind {
    /// Every figure.
    pub const ALL: [Self; 6] = [
        Self::Terms,
        Self::X,
        Self::Race,
        Self::Error,
        Self::Rounding,
        Self::Sums,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Terms => "terms",
            Self::X => "x",
            Self::Race => "race",
            Self::Error => "error",
            Self::Rounding => "rounding",
            Self::Sums => "sums",
        }
    }

    /// The settings that change this figure.
    pub fn settings(self) -> &'static [Setting] {
        use Setting::{Method, NRange, NValues, Threshold, X, XRange, XValues};
        match self {
            Self::Terms => &[XValues, NRange, Method],
            Self::X | Self::Sums => &[NValues, XRange, Method],
            Self::Race => &[X, Threshold, NRange],
            Self::Error => &[X, Threshold, NRange, Method],
            Self::Rounding => &[X, NRange],
        }
    }

    /// The scale that shows the figure best.
    pub fn usual_scale(self) -> Scale {
        if self == Self::Sums {
            Scale::Linear
        } else {
            Scale::Log
        }
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let allowed = "a figure; choose terms, x, race, error, rounding or sums";
        (Self::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(text.trim())))
        .ok_or_else(|| Error::not_allowed(text, allowed))
    }
}

/// How values are spread along the vertical axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Equal steps for equal differences.
    Linear,
    /// Equal steps for equal ratios.
    Log,
}

impl Scale {
    /// Where `value` is drawn: itself, or its logarithm. Not finite if it has no place.
    pub fn position(self, value: Wide) -> f64 {
        match self {
            Self::Linear => value.to_f64(),
            Self::Log if value.to_f64().is_sign_negative() => f64::NAN,
            Self::Log => value.log10(),
        }
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "linear" | "lin" => Ok(Self::Linear),
            "log" => Ok(Self::Log),
            _ => Err(Error::not_allowed(text, "a scale; choose log or linear")),
        }
    }
}

/// One line of a figure.
#[derive(Clone, Debug)]
pub struct Curve {
    /// Its name in the legend.
    pub label: String,
    /// Its points, from left to right.
    pub points: Vec<(f64, Wide)>,
}

/// A chart, before it has a size or a scale.
#[derive(Clone, Debug)]
pub struct Figure {
    /// What it shows.
    pub title: String,
    /// Whether the horizontal axis counts terms. If not, it is x.
    pub counts_terms: bool,
    /// What the vertical axis measures.
    pub y_label: &'static str,
    /// Its lines.
    pub curves: Vec<Curve>,
    /// A level to draw across it, and its name.
    pub level: Option<(String, Wide)>,
    /// The values to keep in view, where curves run off to values that would flatten the rest.
    pub y_limits: Option<(f64, f64)>,
}

impl Figure {
    /// What the horizontal axis measures.
    pub fn x_label(&self) -> &'static str {
        if self.counts_terms {
            "number of terms, n"
        } else {
            "x"
        }
    }

    /// The least and the greatest horizontal position.
    pub fn x_extent(&self) -> (f64, f64) {
        extent(
            self.curves
                .iter()
                .flat_map(|curve| &curve.points)
                .map(|point| point.0),
        )
    }

    /// The least and the greatest vertical position to show on `scale`.
    pub fn y_extent(&self, scale: Scale) -> (f64, f64) {
        if let (Some(limits), Scale::Linear) = (self.y_limits, scale) {
            return limits;
        }
        let values = self
            .curves
            .iter()
            .flat_map(|curve| &curve.points)
            .map(|point| point.1);
        let values = values.chain(self.level.as_ref().map(|level| level.1));
        let zero = (scale == Scale::Linear).then_some(0.0);
        extent(values.map(|value| scale.position(value)).chain(zero))
    }
}
