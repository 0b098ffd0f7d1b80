//! The settings of a figure.

use super::{Kind, TermRange, XRange, parse_n_values, parse_x_values};
use crate::series::{Error, Method, Number};

/// One thing that can be changed about a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// [`Plan::x`].
    X,
    /// [`Plan::threshold`].
    Threshold,
    /// [`Plan::method`].
    Method,
    /// [`Plan::x_values`].
    XValues,
    /// [`Plan::n_values`].
    NValues,
    /// [`Plan::x_range`].
    XRange,
    /// [`Plan::n_range`].
    NRange,
}

/// Everything that a figure depends on. Each kind reads only its own [`Kind::settings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Which figure.
    pub kind: Kind,
    /// The x of a figure about one sum.
    pub x: Number,
    /// The level that the sum is to reach.
    pub threshold: Number,
    /// The method whose bounds or sums are drawn.
    pub method: Method,
    /// The x of each curve against n.
    pub x_values: Vec<Number>,
    /// The n of each curve against x.
    pub n_values: Vec<u64>,
    /// The horizontal axis of a figure against x.
    pub x_range: XRange,
    /// The horizontal axis of a figure against n; `None` leaves it to the figure.
    pub n_range: Option<TermRange>,
}

impl Plan {
    /// The figure as the exercise sets it, or as it shows best.
    pub fn new(kind: Kind) -> Self {
        let tenths = |count| Number::from_value(0.into()).nudged(count, 1);
        let is_sums = kind == Kind::Sums;
        Self {
            kind,
            x: tenths(8),
            threshold: Number::power_of_ten(-9),
            method: Method::Taylor,
            x_values: [2, 5, 8].map(tenths).into(),
            n_values: if is_sums {
                vec![1, 2, 3, 6, 11, 24]
            } else {
                vec![5]
            },
            x_range: if is_sums {
                XRange::hundredths(-90, 200)
            } else {
                XRange::hundredths(1, 99)
            },
            n_range: (kind == Kind::Terms || is_sums).then(|| TermRange::up_to(25)),
        }
    }

    /// Changes a setting to what was typed.
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), Error> {
        match setting {
            Setting::X => self.x = text.parse()?,
            Setting::Threshold => self.threshold = text.parse()?,
            Setting::Method => self.method = text.parse()?,
            Setting::XValues => self.x_values = parse_x_values(text)?,
            Setting::NValues => self.n_values = parse_n_values(text)?,
            Setting::XRange => self.x_range = text.parse()?,
            Setting::NRange if matches!(text.trim(), "" | "auto") => {
                self.n_range = Self::new(self.kind).n_range
            }
            Setting::NRange => self.n_range = Some(text.parse()?),
        }
        Ok(())
    }

    /// A setting as it would be typed.
    pub fn text(&self, setting: Setting) -> String {
        fn spaced(values: &[impl ToString]) -> String {
            values
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        }
        match setting {
            Setting::X => self.x.to_string(),
            Setting::Threshold => self.threshold.to_string(),
            Setting::Method => self.method.name().into(),
            Setting::XValues => spaced(&self.x_values),
            Setting::NValues => spaced(&self.n_values),
            Setting::XRange => self.x_range.to_string(),
            Setting::NRange => self
                .n_range
                .map_or("auto".into(), |range| range.to_string()),
        }
    }
}
