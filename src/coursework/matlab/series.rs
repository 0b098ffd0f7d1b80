//! Judging `myLn`, under either reading of "error".

use super::trial::{Arguments, Expected, Runner, Trial, Verdict};
use crate::players::octave::{Halt, Value};

/// How far a sum in doubles may be from ours.
const SUM_TOLERANCE: f64 = 2e-13;
/// How far a true error that is worked out in doubles may be from ours.
const ERROR_TOLERANCE: f64 = 2e-14;
/// The one case in which the bound equals the threshold, in doubles too.
const EXACT: (f64, f64) = (0.5, 0.125);
/// It takes some 2,000 terms, so it finds a limit on their number.
const LONG: (f64, f64) = (0.99, 1e-12);

/// What a student takes "error" to mean.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Bound,
    TrueError,
}

/// The sum of `n` terms.
pub fn sum(x: f64, n: usize) -> f64 {
    (1..=n)
        .rev()
        .map(|k| -(-x).powi(k as i32) / k as f64)
        .sum::<f64>()
        + 0.0
}

/// The bound on the error after `n` terms.
pub fn bound(x: f64, n: f64) -> f64 {
    x.powf(n + 1.0) / (n + 1.0)
}

impl Reading {
    fn error(self, x: f64, n: usize) -> f64 {
        match self {
            Self::Bound => bound(x, n as f64),
            Self::TrueError => (x.ln_1p() - sum(x, n)).abs(),
        }
    }

    /// Whether `n` is the smallest that is enough, from 0 or from 1, as far as doubles can tell.
    fn allows(self, (x, threshold): (f64, f64), n: usize) -> bool {
        let slack = match self {
            Self::Bound if (x, threshold) == EXACT => 0.0,
            Self::Bound => threshold * 1e-9,
            Self::TrueError => ERROR_TOLERANCE,
        };
        n < 10_000
            && self.error(x, n) < threshold + slack
            && (n <= 1 || self.error(x, n - 1) >= threshold - slack)
    }

    fn terms(self, (x, threshold): (f64, f64)) -> usize {
        (1..).find(|&n| self.error(x, n) < threshold).unwrap_or(1)
    }

    fn complaint(self, arguments: &[Value], results: &[Value]) -> Option<String> {
        let [result, n] = results else {
            return Some(format!(
                "does not set {}",
                ["result", "n"][results.len().min(1)]
            ));
        };
        let question = question(arguments);
        match n.whole().filter(|&n| self.allows(question, n)) {
            None => Some("gives the wrong n".into()),
            Some(n) if is_near(result, sum(question.0, n)) => None,
            Some(_) => Some("gives a result that is not the sum of n terms".into()),
        }
    }
}

fn question(arguments: &[Value]) -> (f64, f64) {
    (arguments[0].cells[0], arguments[1].cells[0])
}

fn is_near(result: &Value, right: f64) -> bool {
    result
        .scalar()
        .is_some_and(|result| (result - right).abs() < SUM_TOLERANCE)
}

fn arguments((x, threshold): (f64, f64)) -> Arguments {
    vec![Value::number(x), Value::number(threshold)]
}

/// Judges `myLn`.
pub fn my_ln(runner: &mut Runner) -> Verdict {
    let mut cases = vec![EXACT];
    for x in [0.5, 0.2, 0.8, 0.1, 0.65, 0.9, 0.01] {
        cases.extend([0.1, 0.01, 1e-3, 1e-4, 1e-6, 1e-9, 0.3, 1.0].map(|threshold| (x, threshold)));
    }
    // The cases of one term come last among the short ones, as they teach the least.
    cases.sort_by_key(|&case| match Reading::TrueError.terms(case) {
        1 if case != EXACT => 6,
        terms => terms,
    });
    let mut trials = runner.attempt_all(cases.into_iter().map(arguments));
    if trials.iter().all(|trial| trial.results.is_ok()) {
        // The exercise asks for no speed, and some work out the whole sum afresh for every n.
        let long = runner.attempt(arguments(LONG));
        let is_slow = matches!(long.results, Err(Halt::Timeout(_) | Halt::Flood(_)));
        trials.extend((!is_slow).then_some(long));
    }
    let failures = |reading: Reading| -> Vec<&Trial> {
        let judge = |arguments: &[Value], results: &[Value]| reading.complaint(arguments, results);
        trials
            .iter()
            .filter(|trial| trial.complaint(&judge).is_some())
            .collect()
    };
    // A mistake that explains every failure tells the reading better than their number does.
    let (reading, _, mistake) = [Reading::Bound, Reading::TrueError]
        .map(|reading| (reading, failures(reading)))
        .map(|(reading, failed)| (reading, failed.len(), mistake(reading, &failed)))
        .into_iter()
        .min_by_key(|&(_, failed, mistake)| (failed > 0, mistake.is_none(), failed))
        .unwrap_or((Reading::Bound, 0, None));
    let right = |arguments: &[Value]| -> Expected {
        let n = reading.terms(question(arguments));
        vec![
            Some(Value::number(sum(question(arguments).0, n))),
            Some(n.into()),
        ]
    };
    let judge = |arguments: &[Value], results: &[Value]| reading.complaint(arguments, results);
    let stops_on = match reading {
        Reading::Bound => "the bound",
        Reading::TrueError => "the true error",
    };
    match runner.conclude(&trials, &judge, &right, mistake) {
        Ok(mut passed) => {
            passed.summary += &format!(", stopping on {stops_on}");
            Ok(passed)
        }
        Err(mut failed) => {
            failed
                .case
                .remarks
                .push(("Error taken as", stops_on.into()));
            Err(failed)
        }
    }
}

/// The known mistake that all the `failures` fit.
fn mistake(reading: Reading, failures: &[&Trial]) -> Option<&'static str> {
    type Fits<'a> = &'a dyn Fn((f64, f64), &Value, usize) -> bool;
    let has_sum = |x: f64, result: &Value, n: usize| n < 10_000 && is_near(result, sum(x, n));
    let allows = |case, n| reading.allows(case, n);
    let unsigned = |x: f64, n| -sum(-x, n);
    let known: [(&str, Fits); 10] = [
        (
            "stops when the error equals the threshold; it must be strictly below",
            &|case, result, n| case == EXACT && n == 1 && has_sum(case.0, result, 1),
        ),
        ("stops one term late", &|case, result, n| {
            n > 0 && allows(case, n - 1) && has_sum(case.0, result, n)
        }),
        ("stops one term early", &|case, result, n| {
            has_sum(case.0, result, n) && allows(case, n + 1)
        }),
        ("gives an n that is one too large", &|case, result, n| {
            n > 0 && allows(case, n - 1) && has_sum(case.0, result, n - 1)
        }),
        ("gives an n that is one too small", &|case, result, n| {
            n < 10_000 && allows(case, n + 1) && has_sum(case.0, result, n + 1)
        }),
        ("adds one term more than n", &|case, result, n| {
            allows(case, n) && has_sum(case.0, result, n + 1)
        }),
        ("leaves out the last term", &|case, result, n| {
            n > 0 && allows(case, n) && has_sum(case.0, result, n - 1)
        }),
        ("has every sign the wrong way round", &|case, result, n| {
            allows(case, n) && is_near(result, -sum(case.0, n))
        }),
        ("does not alternate the signs", &|case, result, n| {
            allows(case, n) && is_near(result, unsigned(case.0, n))
        }),
        (
            "gives log(1+x) itself, not the partial sum",
            &|case, result, _| is_near(result, case.0.ln_1p()),
        ),
    ];
    let all_fit = |fits: Fits, [first, second]: [usize; 2]| {
        failures.iter().all(|trial| match trial.results.as_deref() {
            Ok(results @ [_, _]) => (results[second].whole())
                .is_some_and(|n| fits(question(&trial.arguments), &results[first], n)),
            _ => false,
        })
    };
    let is_right =
        |case: (f64, f64), result: &Value, n| allows(case, n) && has_sum(case.0, result, n);
    let named = known.iter().find(|(_, fits)| all_fit(*fits, [0, 1]));
    let swapped = || all_fit(&is_right, [1, 0]).then_some("gives its results in the wrong order");
    named.map(|&(name, _)| name).or_else(swapped)
}
