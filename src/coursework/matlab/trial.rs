//! Calling one function on many cases, and turning the smallest failure into a report.

use std::time::Duration;

use super::{functions::Function, pictures};
use crate::{
    coursework::Case,
    players::octave::{Class, Halt, Session, Stage, Value},
    stop::Stop,
    text::count,
};

/// The time for a call, by the number of the hand-in's functions that have hung before. A right answer
/// takes some hundredths of a second, and a hand-in that hangs everywhere must still be done soon.
const CALL_LIMITS_MS: [u64; 3] = [2000, 1000, 600];
/// The processor time after which a slow function is spared its remaining cases.
const BUDGET: Duration = Duration::from_secs(4);
/// An error is slow to raise, and a few tell all that there is to tell.
const MAX_ERRORS: usize = 4;

/// Judges one function.
pub type Test = fn(&mut Runner) -> Verdict;

/// What became of a function.
pub type Verdict = Result<Passed, Box<Failed>>;

/// The arguments of one call.
pub type Arguments = Vec<Value>;

/// The results that a call must give. `None` leaves one free.
pub type Expected = Vec<Option<Value>>;

/// The results that a function would give if it made a known mistake, with the mistake's name.
pub type Mistake<'a> = (&'a str, &'a dyn Fn(&[Value]) -> Expected);

/// Says what is wrong with the results for some arguments, if anything is.
pub type Judge<'a> = &'a dyn Fn(&[Value], &[Value]) -> Option<String>;

/// A function that does what the exercise asks.
#[derive(Default)]
pub struct Passed {
    /// What was seen.
    pub summary: String,
    /// What the marker should know all the same.
    pub notes: Vec<String>,
    /// Whether a rule could not be judged, because of what the function calls.
    pub is_partial: bool,
}

/// A function that does not.
pub struct Failed {
    /// What is wrong, in a clause.
    pub summary: String,
    /// Why it gave no results, if it gave none.
    pub halt: Option<Halt>,
    /// The smallest call that shows it.
    pub case: Case,
}

impl Failed {
    /// Whether it ran out of time.
    pub fn hangs(&self) -> bool {
        matches!(self.halt, Some(Halt::Timeout(_) | Halt::Flood(_)))
    }
}

/// One call that has been made.
#[derive(Clone)]
pub struct Trial {
    /// What went in.
    pub arguments: Arguments,
    /// What came out.
    pub results: Result<Vec<Value>, Halt>,
}

impl Trial {
    /// Whether it gave the `expected` results.
    pub fn gave(&self, expected: &Expected) -> bool {
        self.results
            .as_ref()
            .is_ok_and(|results| differing(results, expected).is_none())
    }

    /// What is wrong with it, if anything is.
    pub fn complaint(&self, judge: Judge) -> Option<String> {
        match &self.results {
            Ok(results) => judge(&self.arguments, results),
            Err(halt) => Some(halt.to_string()),
        }
    }

    /// Whether no more calls should follow it.
    fn is_fatal(&self) -> bool {
        !matches!(self.results, Ok(_) | Err(Halt::Raised(_)))
    }
}

/// The index of the first result that is not as `expected`.
pub fn differing(results: &[Value], expected: &Expected) -> Option<usize> {
    (0..expected.len()).find(|&index| {
        let right = expected[index].as_ref();
        right.is_some_and(|right| !results.get(index).is_some_and(|given| given.is_like(right)))
    })
}

/// Calls one function in a session.
pub struct Runner<'a> {
    /// The function that is judged.
    pub function: &'static Function,
    /// Whether any call printed something.
    pub printed: bool,
    /// The processor time of all calls.
    pub spent: Duration,
    session: &'a mut Session,
    stop: &'a Stop,
    limit: Duration,
}

impl<'a> Runner<'a> {
    /// A runner that has made no call, for a hand-in in which `hangs` functions have hung.
    pub fn new(
        function: &'static Function,
        session: &'a mut Session,
        hangs: usize,
        stop: &'a Stop,
    ) -> Self {
        Self {
            function,
            printed: false,
            session,
            stop,
            spent: Duration::ZERO,
            limit: Duration::from_millis(CALL_LIMITS_MS[hangs.min(CALL_LIMITS_MS.len() - 1)]),
        }
    }

    /// Calls any function of the course, on a `stage` if it draws.
    pub fn call(
        &mut self,
        function: &'static Function,
        arguments: &[Value],
        stage: Option<Stage>,
    ) -> Result<Vec<Value>, Halt> {
        let wanted = (function.name, function.outputs.len());
        // Our stand-ins for plotting are slow, and a script may draw hundreds of points one by one.
        let limit = self.limit * (1 + u32::from(stage.is_some()));
        let answer = self
            .session
            .call(wanted, arguments, stage, limit, self.stop)?;
        self.printed |= answer.printed;
        self.spent += answer.time;
        Ok(answer.results)
    }

    /// Calls the function that is judged.
    pub fn attempt(&mut self, arguments: Arguments) -> Trial {
        let results = self.call(self.function, &arguments, None);
        Trial { arguments, results }
    }

    /// Tries the cases in order, until the function has crashed often, hung, or used up its time.
    pub fn attempt_all(&mut self, cases: impl IntoIterator<Item = Arguments>) -> Vec<Trial> {
        let (mut trials, mut errors, before) = (Vec::new(), 0, self.spent);
        for arguments in cases {
            let trial = self.attempt(arguments);
            errors += usize::from(trial.results.is_err());
            let is_last = trial.is_fatal() || errors == MAX_ERRORS || self.spent - before > BUDGET;
            trials.push(trial);
            if is_last {
                break;
            }
        }
        trials
    }

    /// Judges a function whose results are fixed by `right`.
    pub fn exact(
        &mut self,
        cases: Vec<Arguments>,
        right: &dyn Fn(&[Value]) -> Expected,
        mistakes: &[Mistake],
    ) -> Verdict {
        let trials = self.attempt_all(cases);
        let outputs = self.function.outputs;
        let judge = |arguments: &[Value], results: &[Value]| {
            let index = differing(results, &right(arguments))?;
            Some(
                match outputs
                    .get(results.len())
                    .filter(|_| index >= results.len())
                {
                    Some(output) => format!("does not set {output}"),
                    None if outputs == ["r", "c"] => "picks the wrong square".into(),
                    None if outputs[index] == "fits" => "is wrong about whether it fits".into(),
                    None => format!("gives the wrong {}", outputs[index]),
                },
            )
        };
        let swapped = |arguments: &[Value]| right(arguments).into_iter().rev().collect();
        let in_any_function: Mistake = ("gives its results in the wrong order", &swapped);
        let mistakes = [mistakes, &[in_any_function]].concat();
        self.conclude(&trials, &judge, right, name_mistake(&trials, &mistakes))
    }

    /// Passes the function, or reports its first failure, made as small as it can be. A `mistake` that
    /// fits every failure names the problem.
    pub fn conclude(
        &mut self,
        trials: &[Trial],
        judge: Judge,
        right: &dyn Fn(&[Value]) -> Expected,
        mistake: Option<&str>,
    ) -> Verdict {
        let failures: Vec<_> = trials
            .iter()
            .filter(|trial| trial.complaint(judge).is_some())
            .collect();
        // A trouble of ours or of the host's outweighs what was seen before it.
        let interrupted =
            |trial: &&Trial| matches!(trial.results, Err(Halt::Stopped | Halt::Host(_)));
        let Some(first) = trials
            .iter()
            .find(interrupted)
            .or(failures.first().copied())
        else {
            return Ok(Passed::in_cases(trials.len()));
        };
        let smallest = self.shrink(first.clone(), judge);
        let complaint = smallest.complaint(judge).unwrap_or_default();
        let summary = mistake
            .filter(|_| smallest.results.is_ok())
            .map_or(complaint, String::from);
        let mut failed = self.failure(&smallest, &right(&smallest.arguments), summary);
        let share = format!("{} of {}", failures.len(), count(trials.len(), "case"));
        failed.case.remarks.push(("Failed", share));
        Err(failed)
    }

    /// Empties one cell after another of the board in the first argument, while the failure stays.
    fn shrink(&mut self, mut smallest: Trial, judge: Judge) -> Trial {
        let is_board = matches!(self.function.inputs.first(), Some(&("board" | "slice")));
        if !is_board || smallest.is_fatal() {
            return smallest;
        }
        let board = smallest.arguments[0].clone();
        let empty = if board.class == Class::Text {
            f64::from(b' ')
        } else {
            -1.0
        };
        let (complaint, before) = (smallest.complaint(judge), self.spent);
        for index in (0..board.cells.len()).filter(|&index| board.cells[index] != empty) {
            let mut arguments = smallest.arguments.clone();
            arguments[0].cells[index] = empty;
            let smaller = self.attempt(arguments);
            if smaller.is_fatal() || self.spent - before > BUDGET / 4 {
                break;
            }
            if smaller.complaint(judge) == complaint {
                smallest = smaller;
            }
        }
        smallest
    }

    /// The report of one failing trial.
    pub fn failure(&self, trial: &Trial, right: &Expected, summary: String) -> Box<Failed> {
        let Function {
            inputs, outputs, ..
        } = self.function;
        let assignments = inputs.iter().zip(&trial.arguments);
        let code = assignments.map(|(name, value)| format!("{name} = {value};\n"));
        let mut remarks = Vec::new();
        if let Ok(results) = &trial.results {
            let given = |(index, name)| match results.get(index) {
                Some(value) => format!("{name} = {value}"),
                None => format!("{name} not set"),
            };
            let given: Vec<_> = outputs.iter().enumerate().map(given).collect();
            remarks.push(("Yours", given.join(", ")));
        }
        let fixed = outputs.iter().zip(right);
        let fixed = fixed.filter_map(|(name, value)| Some(format!("{name} = {}", value.as_ref()?)));
        remarks.push(("Right", fixed.collect::<Vec<_>>().join(", ")));
        remarks.retain(|(_, text)| !text.is_empty());
        Box::new(Failed {
            summary,
            halt: trial.results.clone().err(),
            case: Case {
                code: code.chain([self.function.call()]).collect(),
                remarks,
                pictures: pictures::of(self.function, trial, right),
            },
        })
    }
}

impl Passed {
    /// A function that was right in so many cases.
    pub fn in_cases(cases: usize) -> Self {
        Self {
            summary: format!("right in {}", count(cases, "case")),
            ..Self::default()
        }
    }
}

/// The first of `mistakes` that predicts the results of every trial.
pub fn name_mistake<'a>(trials: &[Trial], mistakes: &[Mistake<'a>]) -> Option<&'a str> {
    let fits = |(_, predict): &&Mistake| {
        trials
            .iter()
            .all(|trial| trial.gave(&predict(&trial.arguments)))
    };
    mistakes.iter().find(fits).map(|&(name, _)| name)
}

/// The whole numbers among `arguments`, in order.
pub fn wholes<const N: usize>(arguments: &[Value]) -> [usize; N] {
    let mut numbers = arguments.iter().filter_map(Value::whole);
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}
