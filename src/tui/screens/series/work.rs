//! What the lab works out, off the event loop.

use crate::{
    series::{
        Approximation, Error, Method, Number, Question,
        figure::{Figure, Kind, MAX_N, Plan, TermRange},
        race::Race,
        walk::{Row, rows_at},
    },
    tui::{Env, Job},
};

/// The most bars of the sparkline.
const SPARK_POINTS: u64 = 40;

/// The answer to the newest request.
///
/// Big-number arithmetic cannot be interrupted, so one job runs at a time, and requests that come
/// and go meanwhile are never begun. The last answer stays until the next is in.
pub struct Latest<Request, Answer> {
    work: fn(&Request) -> Answer,
    running: Option<(Request, Job<Answer>)>,
    done: Option<(Request, Answer)>,
}

impl<Request: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Latest<Request, Answer> {
    /// Will answer by `work`.
    pub fn new(work: fn(&Request) -> Answer) -> Self {
        Self {
            work,
            running: None,
            done: None,
        }
    }

    /// Takes in the job's answer, if it has one.
    pub fn collect(&mut self) {
        if let Some(answer) = self.running.as_ref().and_then(|(_, job)| job.news().pop()) {
            self.done = self.running.take().map(|(request, _)| (request, answer));
        }
    }

    /// Takes in any answer, and starts on `wanted` unless that is the one answered.
    pub fn update(&mut self, wanted: Request, env: &Env) {
        self.collect();
        if self.running.is_none()
            && self
                .done
                .as_ref()
                .is_none_or(|(request, _)| *request != wanted)
        {
            let (work, request) = (self.work, wanted.clone());
            self.running = Some((wanted, env.spawn(move |link| link.send(work(&request)))));
        }
    }

    /// The last answer, and what it answers.
    pub fn done(&self) -> Option<&(Request, Answer)> {
        self.done.as_ref()
    }

    /// Whether a newer answer is on its way.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}

/// A sum, and the decimal logarithm of its residual term by term.
pub type Sum = Result<(Approximation, Vec<f64>), Error>;

/// Works out the side panel's sum.
pub fn sum(question: &Question) -> Sum {
    let answer = question.answer_quickly()?;
    let counts = TermRange::up_to(answer.n.at_most(MAX_N)).spread(SPARK_POINTS);
    // A sum that is just within the limits keeps its answer, even if its sparkline is not.
    let rows = rows_at(question.method, &question.x, &counts).unwrap_or_default();
    Ok((answer, rows.iter().map(|row| row.error.log10()).collect()))
}

/// A figure, and the race behind it if it is one.
pub type Drawing = Result<(Figure, Option<Race>), Error>;

/// Works out a page's figure.
pub fn drawing(plan: &Plan) -> Drawing {
    match plan.kind {
        Kind::Race => plan.race().map(|race| (race.figure(), Some(race))),
        _ => plan.figure().map(|figure| (figure, None)),
    }
}

/// A stretch of the table of terms.
pub type Stretch = (Method, Number, TermRange);

/// Works out a stretch of the table.
pub fn rows((method, x, range): &Stretch) -> Result<Vec<Row>, Error> {
    rows_at(*method, x, &range.counts())
}
