//! What the user can change in the screen, by typing or by nudging.

use super::view::View;
use crate::series::{
    Error, Method, Number, Question, Stop,
    figure::{Kind, MAX_CURVES, Plan, Scale, Setting, TermRange, XRange},
};

/// One row of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    /// Something about the sum or the figure.
    Setting(Setting),
    /// The stopping rule.
    Stop,
    /// A fixed number of terms, in place of the rule.
    Terms,
    /// The term that an animation has reached.
    Step,
    /// The cursor on the chart.
    Cursor,
}

impl Row {
    /// The rows of a page.
    pub fn all(view: View) -> Vec<Self> {
        let own: &[Setting] = match view {
            View::Terms => &[Setting::XValues, Setting::NRange],
            View::X => &[Setting::NValues, Setting::XRange],
            View::Sums => &[Setting::XRange, Setting::NRange],
            View::Table => &[],
            _ => &[Setting::NRange],
        };
        let mut rows: Vec<Self> = [Setting::X, Setting::Threshold, Setting::Method]
            .map(Self::Setting)
            .into();
        rows.extend([Self::Stop, Self::Terms]);
        rows.extend(own.iter().copied().map(Self::Setting));
        rows.extend(view.is_animated().then_some(Self::Step));
        rows.extend((!matches!(view, View::Race | View::Table)).then_some(Self::Cursor));
        rows
    }

    /// Its name.
    pub fn label(self) -> &'static str {
        match self {
            Self::Setting(Setting::X) => "x",
            Self::Setting(Setting::Threshold) => "threshold",
            Self::Setting(Setting::Method) => "method",
            Self::Setting(Setting::XValues) => "curves",
            Self::Setting(Setting::NValues) => "curves, n",
            Self::Setting(Setting::XRange) => "x range",
            Self::Setting(Setting::NRange) => "n range",
            Self::Stop => "stop on",
            Self::Terms => "terms",
            Self::Step => "step",
            Self::Cursor => "cursor",
        }
    }

    /// What may be typed for it.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Setting(Setting::X) => "Any number above -1, like 0.5, 0,5, 1/3 or 1e-6.",
            Self::Setting(Setting::Threshold) => "Any number above 0, like 1e-6 or 10^(-10).",
            Self::Setting(Setting::Method) => "taylor, atanh, pade or cvz.",
            Self::Setting(Setting::XValues) => "The x of each curve, like 0.2 0.5 0.8.",
            Self::Setting(Setting::NValues) => "The n of each curve, like 5 or 2 5 10.",
            Self::Setting(Setting::XRange) => "FROM:TO or FROM:STEP:TO, like 0.01:0.99.",
            Self::Setting(Setting::NRange) => "FIRST:LAST, like 1:25, or auto.",
            Self::Stop => "bound, error, term or relative.",
            Self::Terms => "How many terms to add, or auto to stop at the threshold.",
            Self::Step => "The n to go to.",
            Self::Cursor => "A place on the horizontal axis, or off.",
        }
    }
}

/// The sum that all pages share, and each figure's own ranges and scale.
pub struct Settings {
    /// The sum.
    pub question: Question,
    /// The terms to add, unless the stopping rule decides.
    pub terms: Option<u64>,
    plans: [Plan; Kind::ALL.len()],
    scales: [Scale; Kind::ALL.len()],
}

impl Settings {
    /// The exercise's own values.
    pub fn new() -> Self {
        let Plan {
            x,
            threshold,
            method,
            ..
        } = Plan::new(Kind::Terms);
        Self {
            question: Question {
                x,
                threshold,
                method,
                stop: Stop::Bound,
            },
            terms: None,
            plans: Kind::ALL.map(Plan::new),
            scales: Kind::ALL.map(Kind::usual_scale),
        }
    }

    /// The figure of a page. What it does not depend on is left alone, so it is not worked out again.
    pub fn plan(&self, view: View) -> Plan {
        let mut plan = self.plans[view.kind() as usize].clone();
        for setting in plan.kind.settings() {
            match setting {
                Setting::X => plan.x = self.question.x.clone(),
                Setting::Threshold => plan.threshold = self.question.threshold.clone(),
                Setting::Method => plan.method = self.question.method,
                _ => {}
            }
        }
        if view == View::Sums {
            plan.n_values = plan.n_range.map(TermRange::counts).unwrap_or_default();
        }
        plan
    }

    /// Changes the stopping rule, which then decides the number of terms again.
    pub fn stop_on(&mut self, stop: Stop) {
        (self.question.stop, self.terms) = (stop, None);
    }

    /// The scale of a page.
    pub fn scale(&self, view: View) -> Scale {
        self.scales[view.kind() as usize]
    }

    /// Switches a page between a linear and a log scale.
    pub fn switch_scale(&mut self, view: View) {
        let scale = &mut self.scales[view.kind() as usize];
        *scale = if *scale == Scale::Log {
            Scale::Linear
        } else {
            Scale::Log
        };
    }

    /// Switches the figure against x between its two ranges in the exercise.
    pub fn switch_x_range(&mut self) {
        let (range, narrow) = (
            &mut self.plans[Kind::X as usize].x_range,
            XRange::hundredths(1, 9),
        );
        *range = if *range == narrow {
            XRange::hundredths(1, 99)
        } else {
            narrow
        };
    }

    /// Adds a curve to the figure against n, at an x that it does not have yet.
    pub fn add_curve(&mut self, text: &str) -> Result<(), String> {
        let x: Number = text.parse().map_err(|error: Error| error.to_string())?;
        self.question
            .method
            .check(&x)
            .map_err(|error| error.to_string())?;
        let values = &mut self.plans[Kind::Terms as usize].x_values;
        if values.contains(&x) {
            return Err(format!("there is a curve at x = {} already", x.label()));
        }
        if values.len() == MAX_CURVES {
            return Err(format!(
                "a figure has at most {MAX_CURVES} curves; d drops one"
            ));
        }
        values.push(x);
        Ok(())
    }

    /// Drops the last curve of the figure against n, unless it is the only one.
    pub fn drop_curve(&mut self) -> Option<Number> {
        let values = &mut self.plans[Kind::Terms as usize].x_values;
        if values.len() > 1 { values.pop() } else { None }
    }

    /// A setting as it would be typed.
    pub fn text(&self, setting: Setting, view: View) -> String {
        let Question {
            x,
            threshold,
            method,
            ..
        } = self.question.clone();
        Plan {
            x,
            threshold,
            method,
            ..self.plans[view.kind() as usize].clone()
        }
        .text(setting)
    }

    /// Changes a setting to what was typed.
    pub fn set(&mut self, setting: Setting, view: View, text: &str) -> Result<(), Error> {
        let mut question = self.question.clone();
        match setting {
            Setting::X => question.x = text.parse()?,
            Setting::Threshold => question.threshold = text.parse()?,
            Setting::Method => question.method = text.parse()?,
            _ => return self.plans[view.kind() as usize].set(setting, text),
        }
        // An x that only some methods take is let in: the screen is there to explain why.
        Question {
            method: Method::Atanh,
            ..question.clone()
        }
        .check()?;
        self.question = question;
        self.terms = self.terms.filter(|_| setting != Setting::Threshold);
        Ok(())
    }

    /// Moves a setting one step, and says whether it has steps. `shown` is the n range on the chart.
    pub fn nudge(
        &mut self,
        setting: Setting,
        view: View,
        step: i64,
        shown: Option<TermRange>,
    ) -> bool {
        let Question {
            x,
            threshold,
            method,
            ..
        } = &mut self.question;
        let plan = &mut self.plans[view.kind() as usize];
        match setting {
            Setting::X => {
                // Steps are hundredths up to 2, and then grow with x.
                let size = (x.to_f64() + step as f64 * 1e-9).clamp(1.0, 1e300);
                let decimals = if size < 2.0 {
                    2
                } else {
                    1 - size.log10() as i64
                };
                let next = x.nudged(step, decimals);
                if Method::Atanh.check(&next).is_ok() {
                    *x = next;
                }
            }
            Setting::Threshold => {
                *threshold = threshold.shifted(step).unwrap_or(threshold.clone());
                self.terms = None;
            }
            Setting::Method => *method = neighbour(&Method::ALL, *method, step),
            Setting::NValues => {
                if let Some(n) = plan.n_values.last_mut() {
                    *n = TermRange::up_to(n.saturating_add_signed(step)).last;
                }
            }
            Setting::NRange => {
                plan.n_range = plan.n_range.or(shown).map(|TermRange { first, last }| {
                    let stride = 10_i64.pow(
                        (last.saturating_add_signed(step.min(0)) / 10)
                            .max(1)
                            .ilog10(),
                    );
                    TermRange {
                        first,
                        last: TermRange::up_to(last.saturating_add_signed(step * stride))
                            .last
                            .max(first),
                    }
                });
            }
            Setting::XValues | Setting::XRange => return false,
        }
        true
    }
}

/// The item `step` places after `item`, going round.
pub fn neighbour<T: Copy + PartialEq>(all: &[T], item: T, step: i64) -> T {
    let index = all.iter().position(|&other| other == item).unwrap_or(0);
    all[(index as i64 + step).rem_euclid(all.len() as i64) as usize]
}
