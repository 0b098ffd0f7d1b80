//! What the screen works out, off the event loop.

use crate::{
    series::{
        Count, Error, Method, Number, PartialSum, Question, Terms,
        digits::Digits,
        figure::{Figure, Kind, MAX_N, Plan, TermRange},
        race::Race,
        walk::{Row, rows_at},
    },
    stop::Stop,
    tui::{Env, Job},
};

/// The most bars of the sparkline.
const SPARK_POINTS: u64 = 40;
/// Well past the digits of a sum, so that rounding the logarithm changes none of those.
const LOGARITHM_DIGITS: usize = 40;

/// The answer to the newest request.
///
/// One job runs at a time. A newer request cancels it, and requests that come and go before it has
/// ended are never begun. The last answer stays until the next is in.
pub struct Latest<Request, Answer> {
    work: fn(&Request, &Stop) -> Answer,
    /// A job that was cancelled sends `None`.
    running: Option<(Request, Job<Option<Answer>>)>,
    done: Option<(Request, Answer)>,
}

impl<Request: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Latest<Request, Answer> {
    /// Will answer by `work`.
    pub fn new(work: fn(&Request, &Stop) -> Answer) -> Self {
        Self {
            work,
            running: None,
            done: None,
        }
    }

    /// Takes in any answer, cancels work on anything but `wanted`, and starts on that if need be.
    pub fn update(&mut self, wanted: Option<Request>, env: &Env) {
        if let Some((request, job)) = self.running.take() {
            match job.news().pop() {
                Some(Some(answer)) => self.done = Some((request, answer)),
                Some(None) => {}
                None => {
                    if wanted.as_ref() != Some(&request) {
                        job.stop();
                    }
                    self.running = Some((request, job));
                    return;
                }
            }
        }
        let answered = self.done.as_ref().map(|(request, _)| request);
        if let Some(wanted) = wanted.filter(|wanted| Some(wanted) != answered) {
            let (work, request) = (self.work, wanted.clone());
            let job = env.spawn(move |link| {
                let answer = work(&request, link.stop());
                link.send((!link.stop().is_requested()).then_some(answer));
            });
            self.running = Some((wanted, job));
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

/// A question, and the number of terms to add in place of its stopping rule.
pub type Summing = (Question, Option<u64>);

/// What the side panel says of a sum.
pub struct Summed {
    /// The sum.
    pub value: PartialSum,
    /// The n by the true error, the bound and the last term, unless the number of terms was fixed.
    pub counts: Option<[Count; 3]>,
    /// The first digits of ln(1+x).
    pub logarithm: String,
    /// The decimal logarithm of the residual, term by term.
    pub residuals: Vec<f64>,
}

/// A sum, or why there is none.
pub type Sum = Result<Summed, Error>;

/// Works out the side panel's sum.
pub fn sum((question, terms): &Summing, stop: &Stop) -> Sum {
    let (x, method) = (question.x.clone(), question.method);
    let (value, counts) = match *terms {
        Some(n) => (Terms { x, method, n }.answer_quickly(stop)?, None),
        None => {
            let answer = question.answer_quickly(stop)?;
            (
                answer.partial_sum(),
                Some([answer.n_true, answer.n_bound, answer.n_term]),
            )
        }
    };
    let points = TermRange::up_to(value.n.at_most(MAX_N)).spread(SPARK_POINTS);
    // A sum that is just within the limits keeps its answer, even if its sparkline is not.
    let rows = rows_at(method, &question.x, &points, stop).unwrap_or_default();
    Ok(Summed {
        value,
        counts,
        logarithm: Digits::new(&question.x, LOGARITHM_DIGITS)?.text,
        residuals: rows.iter().map(|row| row.error.log10()).collect(),
    })
}

/// A figure, and the race behind it if it is one.
pub type Drawing = Result<(Figure, Option<Race>), Error>;

/// Works out a page's figure.
pub fn drawing(plan: &Plan, stop: &Stop) -> Drawing {
    match plan.kind {
        Kind::Race => plan.race(stop).map(|race| (race.figure(), Some(race))),
        _ => plan.figure(stop).map(|figure| (figure, None)),
    }
}

/// A stretch of the table of terms.
pub type Stretch = (Method, Number, TermRange);

/// Works out a stretch of the table.
pub fn rows((method, x, range): &Stretch, stop: &Stop) -> Result<Vec<Row>, Error> {
    rows_at(*method, x, &range.counts(), stop)
}
