//! Works out the curves of each figure.

use super::{Curve, Figure, Kind, MAX_N, Plan, TermRange};
use crate::series::methods::ln_1p;
use crate::series::race::Race;
use crate::series::walk::{Row, rows_at};
use crate::series::{Approximation, Error, Method, Number, Question, Stop, Wide, float_sums, real};
use crate::stop;

/// The most terms that the plain `f64` loop is run for.
const MAX_PLAIN_TERMS: u64 = 20_000_000;
/// The most terms of a partial sum that is drawn over x.
const MAX_DRAWN_TERMS: u64 = 200;

impl Plan {
    /// Works out the figure.
    pub fn figure(&self, cancel: &stop::Stop) -> Result<Figure, Error> {
        match self.kind {
            Kind::Terms => self.bound_against_terms(cancel),
            Kind::X => self.bound_against_x(cancel),
            Kind::Race => Ok(self.race(cancel)?.figure()),
            Kind::Error => self.bound_against_error(cancel),
            Kind::Rounding => self.rounding_floor(cancel),
            Kind::Sums => self.partial_sums(cancel),
        }
    }

    /// Runs the four methods side by side.
    pub fn race(&self, cancel: &stop::Stop) -> Result<Race, Error> {
        Race::run(&self.x, &self.threshold, self.n_range, cancel)
    }

    fn question(&self, method: Method, threshold: Number) -> Result<Question, Error> {
        let question = Question {
            x: self.x.clone(),
            threshold,
            method,
            stop: Stop::Bound,
        };
        question.check().map(|()| question)
    }

    fn subject(&self) -> &'static str {
        match self.method {
            Method::Taylor => "Taylor series",
            Method::Atanh => "atanh series",
            Method::Pade => "Pade approximants",
            Method::Cvz => "CVZ acceleration",
        }
    }

    fn bound_against_terms(&self, cancel: &stop::Stop) -> Result<Figure, Error> {
        let counts = self.n_range.map(TermRange::counts).unwrap_or_default();
        let curve = |x: &Number| {
            let point = |&n: &u64| {
                Error::if_cancelled(cancel)?;
                Ok((n as f64, self.method.checked_bound(x, n)?))
            };
            let points = counts.iter().map(point).collect::<Result<_, Error>>()?;
            Ok(Curve {
                label: format!("x = {}", x.label()),
                points,
            })
        };
        Ok(Figure {
            title: format!("{} of ln(1+x): bound against n", self.subject()),
            counts_terms: true,
            y_label: "residual bound",
            curves: self
                .x_values
                .iter()
                .map(curve)
                .collect::<Result<_, Error>>()?,
            level: None,
            y_limits: None,
        })
    }

    fn bound_against_x(&self, cancel: &stop::Stop) -> Result<Figure, Error> {
        let values = self.x_range.values();
        let curve = |&n: &u64| {
            let point = |x: &Number| {
                Error::if_cancelled(cancel)?;
                Ok((x.to_f64(), self.method.checked_bound(x, n)?))
            };
            let points = values.iter().map(point).collect::<Result<_, Error>>()?;
            Ok(Curve {
                label: format!("n = {n}"),
                points,
            })
        };
        Ok(Figure {
            title: format!("{} of ln(1+x): bound against x", self.subject()),
            counts_terms: false,
            y_label: "residual bound",
            curves: self
                .n_values
                .iter()
                .map(curve)
                .collect::<Result<_, Error>>()?,
            level: None,
            y_limits: None,
        })
    }

    fn bound_against_error(&self, cancel: &stop::Stop) -> Result<Figure, Error> {
        let question = self.question(self.method, self.threshold.clone())?;
        let range = match self.n_range {
            Some(range) => range,
            None => around_the_stop(&question.answer_quickly(cancel)?),
        };
        let rows = rows_at(self.method, &question.x, &range.counts(), cancel)?;
        Ok(Figure {
            title: format!(
                "{} at x = {}: when to stop",
                self.subject(),
                question.x.label()
            ),
            counts_terms: true,
            y_label: "size",
            curves: vec![
                Curve::from_rows("bound", &rows, |row| row.bound),
                Curve::from_rows("true error", &rows, |row| row.error),
                Curve::from_rows("last term", &rows, |row| row.term.abs()),
            ],
            level: Some(("threshold".into(), self.threshold.rounded())),
            y_limits: None,
        })
    }

    fn rounding_floor(&self, cancel: &stop::Stop) -> Result<Figure, Error> {
        let x = &self.x;
        Method::Taylor.check(x)?;
        let logarithm = ln_1p(x.value(), 256);
        let range = match self.n_range {
            Some(range) if range.last > MAX_PLAIN_TERMS => {
                let allowed = "a range that the plain loop of doubles (f64) can run; end it by 2e7";
                return Err(Error::not_allowed(&range.to_string(), allowed));
            }
            Some(range) => range,
            // Far enough for the exact error to fall well below the floor.
            None => {
                let depth = Wide::from_real(&logarithm).log10().max(-2000.0) as i64 - 21;
                let question = self.question(Method::Taylor, Number::power_of_ten(depth))?;
                let needed = question.terms_by_bound(question.threshold.value(), cancel)?;
                TermRange::up_to(needed.at_most(MAX_PLAIN_TERMS / 10).max(3))
            }
        };
        let rows = rows_at(Method::Taylor, x, &range.counts(), cancel)?;

        let mut plain_sums = float_sums::plain(x.to_f64()).take_while(|_| !cancel.is_requested());
        let mut reached = 0;
        let mut plain_error = |row: &Row| {
            let sum = plain_sums
                .nth((row.n - reached - 1) as usize)
                .unwrap_or_default();
            reached = row.n;
            Wide::from_real(&real::distance(&real::from_f64(sum, 256), &logarithm))
        };
        let plain = Curve::from_rows("plain f64 sum", &rows, &mut plain_error);
        Error::if_cancelled(cancel)?;
        let nearest = real::to_f64(&logarithm).abs();
        Ok(Figure {
            title: format!("Taylor series at x = {}: the floor of rounding", x.label()),
            counts_terms: true,
            y_label: "distance from ln(1+x)",
            curves: vec![Curve::from_rows("exact sum", &rows, |row| row.error), plain],
            level: Some((
                "spacing of doubles".into(),
                Wide::from_f64(nearest.next_up() - nearest),
            )),
            y_limits: None,
        })
    }

    fn partial_sums(&self, cancel: &stop::Stop) -> Result<Figure, Error> {
        let last = self.n_values.iter().copied().max().unwrap_or(1);
        if last > MAX_DRAWN_TERMS {
            let allowed = "a number of terms that can be drawn over x; choose 1 to 200";
            return Err(Error::not_allowed(&last.to_string(), allowed));
        }
        let curve = |label: String| Curve {
            label,
            points: Vec::new(),
        };
        let mut logarithm = curve("ln(1+x)".into());
        let mut sums: Vec<Curve> = self
            .n_values
            .iter()
            .map(|n| curve(format!("n = {n}")))
            .collect();
        for x in self.x_range.values() {
            // The point is to see a method fail, so only the logarithm's own domain is checked.
            Method::Atanh.check(&x)?;
            logarithm
                .points
                .push((x.to_f64(), Wide::from_real(&ln_1p(x.value(), 64))));
            let mut walk = self.method.sums(x.value(), 96);
            for n in 1..=last {
                Error::if_cancelled(cancel)?;
                for (curve, _) in sums
                    .iter_mut()
                    .zip(&self.n_values)
                    .filter(|(_, at)| **at == n)
                {
                    curve
                        .points
                        .push((x.to_f64(), Wide::from_real(&walk.sum())));
                }
                walk.advance();
            }
        }
        let (low, high) = super::extent(logarithm.points.iter().map(|point| point.1.to_f64()));
        let margin = (high - low) / 4.0;
        Ok(Figure {
            title: format!("{}: partial sums over ln(1+x)", self.subject()),
            counts_terms: false,
            y_label: "value",
            curves: std::iter::once(logarithm).chain(sums).collect(),
            level: None,
            y_limits: Some((low - margin / 4.0, high + margin)),
        })
    }
}

/// The terms among which the three rules stop. Over a whole long sum their curves would be one.
fn around_the_stop(answer: &Approximation) -> TermRange {
    let mut stops = [&answer.n_bound, &answer.n_true, &answer.n_term].map(|n| n.at_most(MAX_N));
    stops.sort_unstable();
    let [first, _, last] = stops;
    let margin = (last - first).max(4);
    match first {
        MAX_N => TermRange::up_to(MAX_N),
        _ => TermRange {
            first: first.saturating_sub(3 * margin).max(1),
            ..TermRange::up_to(last + margin)
        },
    }
}

impl Curve {
    /// One value of each row, against n.
    pub(in crate::series) fn from_rows(
        label: &str,
        rows: &[Row],
        mut value: impl FnMut(&Row) -> Wide,
    ) -> Self {
        Self {
            label: label.into(),
            points: rows.iter().map(|row| (row.n as f64, value(row))).collect(),
        }
    }
}
