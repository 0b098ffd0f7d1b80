//! Where the ticks of a chart go and what they say, for the terminal and for pictures alike.
//!
//! Positions are in drawing units: values on a linear axis, decimal logarithms on a log axis.

/// What the positions along an axis stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// Any values.
    Values,
    /// Whole numbers: no tick falls between two.
    Counts,
    /// Powers of ten.
    Decades,
}

/// A labelled position.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// Where it is.
    pub at: f64,
    /// The exact value there.
    pub label: String,
}

/// A range of positions, with ticks at round values.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The position at the left or the bottom.
    pub low: f64,
    /// The position at the right or the top; always greater than `low`.
    pub high: f64,
    /// The ticks, from low to high.
    pub ticks: Vec<Tick>,
}

/// A distance between ticks: `digits` times 10 to the power `exponent`.
#[derive(Clone, Copy)]
struct Step {
    digits: i64,
    exponent: i32,
}

impl Step {
    fn size(self) -> f64 {
        self.digits as f64 * 10_f64.powi(self.exponent)
    }

    /// Round steps from about `least` upward, over five powers of ten.
    fn upward(least: f64, marks: Marks) -> impl Iterator<Item = Self> {
        let first = least.log10().floor() as i32;
        let first = if marks == Marks::Values {
            first
        } else {
            first.max(0)
        };
        (first..first + 5).flat_map(move |exponent| {
            let digits: &[i64] = if marks == Marks::Decades {
                &[1, 2, 3, 4, 5]
            } else {
                &[1, 2, 5]
            };
            digits.iter().map(move |&digits| Self { digits, exponent })
        })
    }

    /// The value of `count` steps, written without rounding.
    fn label(self, count: i64, largest: f64) -> String {
        let digits = count * self.digits;
        let value: f64 = format!("{digits}e{}", self.exponent)
            .parse()
            .unwrap_or(f64::NAN);
        match digits {
            0 => "0".to_owned(),
            _ if (1e-3..1e6).contains(&largest) => {
                format!("{value:.*}", (-self.exponent).max(0) as usize)
            }
            _ => format!("{value:e}"),
        }
    }
}

impl Axis {
    /// Runs from `low` to `high` exactly, with the closest ticks that `fits` accepts.
    pub fn spanning(low: f64, high: f64, marks: Marks, fits: impl Fn(&Self) -> bool) -> Self {
        let (low, high) = opened(low, high, marks);
        Step::upward((high - low) / 20.0, marks)
            .map(|step| Self::with_step(low, high, step, marks))
            .find(|axis| fits(axis))
            .unwrap_or(Self {
                low,
                high,
                ticks: Vec::new(),
            })
    }

    /// Covers `low` to `high` with `rows` evenly spaced rows, the first at the axis's `low` and the
    /// last at its `high`, so that each tick falls on a row exactly.
    pub fn on_rows(low: f64, high: f64, marks: Marks, rows: u16) -> Self {
        let (low, high) = opened(low, high, marks);
        let gaps = f64::from(rows.max(2) - 1);
        let closest = if rows < 6 { 1 } else { 2 + rows / 24 };
        let layouts = Step::upward((high - low) / gaps, marks)
            .flat_map(|step| (closest..rows.max(2)).map(move |apart| (step, apart)));
        // The finest rows that hold the data, with a small price on sparse ticks.
        let best = layouts.filter_map(|(step, apart)| {
            let row = step.size() / f64::from(apart);
            let (first, last) = ((low / row + 1e-9).floor(), (high / row - 1e-9).ceil());
            let spare = gaps - (last - first);
            let first = if low == 0.0 && marks != Marks::Decades {
                first
            } else {
                first - (spare / 2.0).floor()
            };
            let ticks = ((first + gaps) / f64::from(apart)).floor()
                - (first / f64::from(apart)).ceil()
                + 1.0;
            let price = row * (1.0 + 0.6 * f64::from(apart) / gaps.clamp(8.0, 14.0));
            (spare >= 0.0 && ticks >= 2.0).then_some((
                price,
                first * row,
                (first + gaps) * row,
                step,
            ))
        });
        match best.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, low, high, step)) => Self::with_step(low, high, step, marks),
            None => Self {
                low,
                high,
                ticks: Vec::new(),
            },
        }
    }

    /// How far along `position` is: 0 at `low` and 1 at `high`.
    pub fn share(&self, position: f64) -> f64 {
        (position - self.low) / (self.high - self.low)
    }

    /// The characters in the longest label.
    pub fn widest_label(&self) -> usize {
        self.ticks
            .iter()
            .map(|tick| tick.label.len())
            .max()
            .unwrap_or(0)
    }

    fn with_step(low: f64, high: f64, step: Step, marks: Marks) -> Self {
        let size = step.size();
        let counts = (low / size - 1e-9).ceil() as i64..=(high / size + 1e-9).floor() as i64;
        let tick = |count: i64| {
            let at = count as f64 * size;
            let label = match marks {
                Marks::Decades if count == 0 => "1".to_owned(),
                Marks::Decades => format!("1e{at:.0}"),
                _ => step.label(count, low.abs().max(high.abs())),
            };
            Tick { at, label }
        };
        Self {
            low,
            high,
            ticks: counts.map(tick).collect(),
        }
    }
}

/// Widens a range that is empty, too narrow for `f64` or without two ticks.
fn opened(low: f64, high: f64, marks: Marks) -> (f64, f64) {
    if !(low.is_finite() && high.is_finite() && low <= high) {
        return (0.0, 1.0);
    }
    let (mut low, mut high) = (low.clamp(-1e300, 1e300), high.clamp(-1e300, 1e300));
    let size = low.abs().max(high.abs());
    if marks != Marks::Values && high.floor() - low.ceil() < 1.0 {
        low = low.floor();
        high = high.ceil().max(low + 1.0);
    }
    match size {
        _ if high - low > (size * 1e-12).max(1e-290) => (low, high),
        ..1e-280 => (0.0, 1.0),
        _ => (low - size / 10.0, high + size / 10.0),
    }
}

/// The least and the greatest of the finite `positions`.
pub fn extent(positions: impl Iterator<Item = f64>) -> (f64, f64) {
    (positions.filter(|position| position.is_finite()))
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| {
            (low.min(at), high.max(at))
        })
}

/// The part of the segment from `a` to `b` that lies in the unit square.
pub fn clip(a: (f64, f64), b: (f64, f64)) -> Option<[(f64, f64); 2]> {
    // Points that lie on an edge must survive rounding.
    const SLACK: f64 = 1e-9;
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (start, change) in [(a.0, b.0 - a.0), (a.1, b.1 - a.1)] {
        if !change.is_finite() || (change == 0.0 && !(-SLACK..=1.0 + SLACK).contains(&start)) {
            return None;
        }
        if change != 0.0 {
            let (near, far) = ((-SLACK - start) / change, (1.0 + SLACK - start) / change);
            enter = enter.max(near.min(far));
            leave = leave.min(near.max(far));
        }
    }
    let along = |t: f64| {
        (
            (a.0 + t * (b.0 - a.0)).clamp(0.0, 1.0),
            (a.1 + t * (b.1 - a.1)).clamp(0.0, 1.0),
        )
    };
    (enter <= leave).then(|| [along(enter), along(leave)])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|tick| tick.label.as_str()).collect()
    }

    #[test]
    fn ticks_are_round() {
        let few = |axis: &Axis| axis.ticks.len() <= 6;
        assert_eq!(
            labels(&Axis::spanning(1.0, 25.0, Marks::Counts, few)),
            ["5", "10", "15", "20", "25"]
        );
        assert_eq!(
            labels(&Axis::spanning(0.01, 0.99, Marks::Values, few)),
            ["0.2", "0.4", "0.6", "0.8"]
        );
        assert_eq!(
            labels(&Axis::spanning(1.0, 2.0, Marks::Counts, few)),
            ["1", "2"]
        );
        assert_eq!(
            labels(&Axis::spanning(-2.5, 0.1, Marks::Decades, few)),
            ["1e-2", "1e-1", "1"]
        );
    }

    #[test]
    fn a_segment_is_cut_at_the_edge() {
        let [from, to] = clip((0.0, 0.5), (1.0, 2.5)).unwrap();
        assert_eq!(from, (0.0, 0.5));
        assert!((to.0 - 0.25).abs() < 1e-8 && to.1 == 1.0);
        assert_eq!(clip((0.0, 2.0), (1.0, 3.0)), None);
        assert_eq!(clip((0.0, 0.0), (1.0, f64::NAN)), None);
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(256))]

        #[test]
        fn rows_hold_the_data_and_labels_tell_the_truth(
            start in -100.0..100.0_f64, length in 0.01..100.0_f64, power in -40..40, rows in 5_u16..60,
        ) {
            let scale = 10_f64.powi(power);
            let (low, high) = (start * scale, (start + length) * scale);
            let axis = Axis::on_rows(low, high, Marks::Values, rows);
            prop_assert!(axis.share(low) > -1e-6 && axis.share(high) < 1.0 + 1e-6);
            prop_assert!(axis.ticks.len() >= 2);
            for tick in &axis.ticks {
                let row = axis.share(tick.label.parse().unwrap()) * f64::from(rows - 1);
                prop_assert!((row - row.round()).abs() < 1e-6, "{tick:?} is at row {row}");
            }
        }

        #[test]
        fn any_range_gives_an_axis(low in proptest::num::f64::ANY, high in proptest::num::f64::ANY, rows in 0_u16..9) {
            for marks in [Marks::Values, Marks::Counts, Marks::Decades] {
                for axis in [Axis::on_rows(low, high, marks, rows), Axis::spanning(low, high, marks, |_| true)] {
                    prop_assert!(axis.low < axis.high && axis.ticks.len() < 300);
                }
            }
        }
    }
}
