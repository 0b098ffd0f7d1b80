//! Judging `plotResidual` by the figures that it leaves.

use super::{
    scene::{Colour, Scene, Thing, failure, halted},
    series::{bound, sum},
    trial::{Failed, Passed, Runner, Verdict},
};
use crate::text::count;

const CODE: &str = "plotResidual";
const XS: [f64; 3] = [0.2, 0.5, 0.8];
const LAST_N: usize = 25;
const FIXED_N: f64 = 5.0;
const TERMS: &str = "x^(n+1)/(n+1) against n = 1:25, for x = 0.2, 0.5 and 0.8";
const AGAINST_X: &str = "x^6/6 against x = 0.01:0.01:0.99, or against x = 0.01:0.09";

/// A value to plot, from x and n.
type Formula = fn(f64, f64) -> f64;

/// Formulas that are plotted in place of the bound.
const MISTAKES: [(&str, Formula); 5] = [
    ("x^n/n, the bound of one term fewer", |x, n| {
        bound(x, n - 1.0)
    }),
    ("x^(n+1)/n", |x, n| x.powf(n + 1.0) / n),
    ("x^n/(n+1)", |x, n| x.powf(n) / (n + 1.0)),
    ("x^(n+1), without dividing by n+1", |x, n| x.powf(n + 1.0)),
    ("the true error, not its bound", |x, n| {
        (x.ln_1p() - sum(x, n as usize)).abs()
    }),
];

/// One point of a line, with the colours that it may be seen in.
struct Point {
    x: f64,
    y: f64,
    colours: Vec<Colour>,
}

impl Point {
    /// Whether it shows `value`, as it is or as its logarithm.
    fn shows(&self, value: f64, slack: f64) -> bool {
        let is_near = |shown: f64| (self.y - shown).abs() <= 1e-6 * shown.abs() + slack;
        [value, value.log10(), value.ln()].into_iter().any(is_near)
    }
}

/// Axes that hold lines.
struct Plot<'a> {
    axes: &'a Thing,
    points: Vec<Point>,
}

impl<'a> Plot<'a> {
    fn new(scene: &'a Scene, axes: &'a Thing) -> Self {
        let points = scene.within(axes.handle, "line").flat_map(|line| {
            let names = ["color", "markeredgecolor", "markerfacecolor", "cdata"];
            let colours: Vec<_> = names.iter().filter_map(|name| line.colour(name)).collect();
            let pairs = line.numbers("xdata").iter().zip(line.numbers("ydata"));
            pairs.map(move |(&x, &y)| Point {
                x,
                y,
                colours: colours.clone(),
            })
        });
        Self {
            axes,
            points: points.filter(|point| point.x.is_finite()).collect(),
        }
    }

    /// The points that show `formula` at `x` and `n`, in a plot against n.
    fn at(&self, formula: Formula, x: f64, n: usize, slack: f64) -> impl Iterator<Item = &Point> {
        let n = n as f64;
        (self.points.iter())
            .filter(move |point| (point.x - n).abs() < 1e-9 && point.shows(formula(x, n), slack))
    }

    /// The pairs of x and n that a plot of `formula` against n lacks.
    fn lacking(&self, formula: Formula, slack: f64) -> Vec<(f64, usize)> {
        let all = XS
            .into_iter()
            .flat_map(|x| (1..=LAST_N).map(move |n| (x, n)));
        all.filter(|&(x, n)| self.at(formula, x, n, slack).next().is_none())
            .collect()
    }

    /// The values of x, in order, at which it shows `formula` for n = 5.
    fn covered(&self, formula: Formula, slack: f64) -> Vec<f64> {
        let shown = self
            .points
            .iter()
            .filter(|point| point.shows(formula(point.x, FIXED_N), slack));
        let mut xs: Vec<f64> = shown.map(|point| point.x).collect();
        xs.sort_by(f64::total_cmp);
        xs
    }

    /// Whether it shows `formula` against x over one of the ranges that the exercise allows.
    fn spans_x(&self, formula: Formula, slack: f64) -> bool {
        let xs = self.covered(formula, slack);
        let (Some(&first), Some(&last)) = (xs.first(), xs.last()) else {
            return false;
        };
        let step = xs
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .fold(0.0, f64::max)
            - 1e-9;
        let is_whole = step <= 0.075 && last >= 0.99 - step.max(1e-6) - 1e-6;
        let is_short = step <= 0.02 && (last - 0.09).abs() <= step.max(0.0) + 1e-6 && last < 0.091;
        let is_as_printed =
            (last - 0.01).abs() < 1e-9 && self.points.iter().all(|point| point.x <= last);
        first <= 0.01 + 1e-9 && (is_whole || is_short || is_as_printed)
    }

    fn is_against_n(&self) -> bool {
        self.points.iter().any(|point| point.x > 1.5)
    }

    fn range(&self) -> String {
        let xs = || {
            self.points
                .iter()
                .map(|point| (point.x * 1e6).round() / 1e6)
        };
        let (first, last) = (xs().fold(f64::MAX, f64::min), xs().fold(f64::MIN, f64::max));
        format!(
            "{} from {first} to {last}",
            count(self.points.len(), "point")
        )
    }

    /// Whether each curve against n has a colour that is its own, and that all its points share.
    fn has_three_colours(&self) -> bool {
        let [first, second, third] = XS.map(|x| {
            let at = |n| self.at(bound, x, n, 0.0).flat_map(|point| &point.colours);
            let throughout =
                |colour: &&Colour| (2..=LAST_N).all(|n| at(n).any(|other| other == *colour));
            at(1).filter(throughout).collect::<Vec<_>>()
        });
        let pairs = || {
            first
                .iter()
                .flat_map(|a| second.iter().map(move |b| (a, b)))
        };
        pairs().any(|(a, b)| a != b && third.iter().any(|c| c != a && c != b))
    }
}

/// Judges `plotResidual`.
pub fn plot_residual(runner: &mut Runner) -> Verdict {
    let scene = Scene::draw(runner, &[], 0).map_err(|halt| halted(halt, CODE))?;
    let plots = scene.all("axes").map(|axes| Plot::new(&scene, axes));
    let plots: Vec<_> = plots.filter(|plot| !plot.points.is_empty()).collect();
    let in_two_figures = plots
        .iter()
        .any(|plot| plot.axes.parent != plots[0].axes.parent);
    if !in_two_figures {
        let (summary, yours) = match plots.len() {
            0 => ("draws no curve", "no figure with a curve in it"),
            1 => (
                "draws one figure, not two",
                "one figure; a second plot replaces the first or joins it, unless figure is called",
            ),
            _ => ("draws one figure, not two", "one figure with subplots"),
        };
        return Err(failure(summary, CODE, yours.into(), "two figures"));
    }
    let terms = against_n(&plots)?;
    let others: Vec<_> = plots
        .iter()
        .filter(|plot| plot.axes.parent != terms.axes.parent)
        .collect();
    let against_x = against_x(&others)?;
    let mut faults = Vec::new();
    for (name, plot) in [("first", terms), ("second", against_x)] {
        let mut lacks = lacking_parts(&scene, plot.axes);
        if name == "first" && scene.within(plot.axes.handle, "legend").next().is_none() {
            lacks.push("legend");
        }
        if !lacks.is_empty() {
            faults.push(format!(
                "the {name} figure has no {}",
                lacks.join(" and no ")
            ));
        }
    }
    if !terms.has_three_colours() {
        faults.push("the three curves do not each have one colour of their own".into());
    }
    if !faults.is_empty() {
        let right = "a title and both labels on each figure, and three colours and a legend on the first. \
                     Without hold on, plot wipes out the title and labels that were set before it";
        return Err(failure(faults.join("; "), CODE, String::new(), right));
    }
    let goes_beyond = |plot: &Plot, first: f64, last: f64| {
        plot.points
            .iter()
            .any(|point| !(first - 1e-9..=last + 1e-9).contains(&point.x))
    };
    let beyond = [
        ("first", terms, 1.0, LAST_N as f64),
        ("second", against_x, 0.01, 0.99),
    ];
    let notes = beyond
        .into_iter()
        .filter(|&(_, plot, first, last)| goes_beyond(plot, first, last));
    Ok(Passed {
        summary: "draws both figures, with their titles, labels and legend".into(),
        notes: (notes.map(|(name, plot, ..)| {
            format!(
                "the {name} figure goes past the range asked for: {}",
                plot.range()
            )
        }))
        .collect(),
        is_partial: false,
    })
}

/// The true error is noise below this, when it is worked out in doubles.
const NOISE: f64 = 1e-15;

fn against_n<'a>(plots: &'a [Plot<'a>]) -> Result<&'a Plot<'a>, Box<Failed>> {
    let nearest = plots
        .iter()
        .min_by_key(|plot| (plot.lacking(bound, 0.0).len(), !plot.is_against_n()));
    let plot = nearest.unwrap_or(&plots[0]);
    let lacking = plot.lacking(bound, 0.0);
    let Some(&(x, n)) = lacking.first() else {
        return Ok(plot);
    };
    let is_absent = |x: f64| lacking.iter().filter(|pair| pair.0 == x).count() == LAST_N;
    let instead = MISTAKES.iter().find(|(_, formula)| {
        plots
            .iter()
            .any(|plot| plot.lacking(*formula, NOISE).is_empty())
    });
    let summary = match (instead, XS.map(is_absent)) {
        (Some((name, _)), _) => format!("the first figure shows {name}"),
        (_, [true, true, false]) => {
            "the first figure has only its last curve; is hold on missing?".into()
        }
        (_, [false, false, false]) => format!("the first figure has no right point at n = {n}"),
        _ => format!("the first figure lacks the curve for x = {x}"),
    };
    let there = plot
        .points
        .iter()
        .filter(|point| point.x == n as f64)
        .take(3);
    let there: Vec<_> = there.map(|point| format!("{:.4e}", point.y)).collect();
    let yours = match &there[..] {
        [] => plot.range(),
        values => format!("{}; at n = {n} it has {}", plot.range(), values.join(", ")),
    };
    let right = format!(
        "{TERMS}; at x = {x} and n = {n} that is {:.4e}",
        bound(x, n as f64)
    );
    Err(failure(summary, CODE, yours, &right))
}

fn against_x<'a>(plots: &[&'a Plot<'a>]) -> Result<&'a Plot<'a>, Box<Failed>> {
    if let Some(plot) = plots.iter().find(|plot| plot.spans_x(bound, 0.0)) {
        return Ok(plot);
    }
    let plot = plots
        .iter()
        .find(|plot| !plot.is_against_n())
        .unwrap_or(&plots[0]);
    let wrong = plot
        .points
        .iter()
        .find(|point| !point.shows(bound(point.x, FIXED_N), 0.0));
    let instead = MISTAKES
        .iter()
        .find(|(_, formula)| plot.spans_x(*formula, NOISE));
    let (summary, yours) = match wrong {
        Some(Point { x, y, .. }) => (
            format!(
                "the second figure shows {}",
                instead.map_or("the wrong curve", |mistake| mistake.0)
            ),
            format!(
                "{y:.4e} at x = {x}, where the bound is {:.4e}",
                bound(*x, FIXED_N)
            ),
        ),
        None => (
            "the second figure has the wrong range of x, or steps that are too large".into(),
            plot.range(),
        ),
    };
    Err(failure(summary, CODE, yours, AGAINST_X))
}

/// Which of the title and the labels `axes` lack.
fn lacking_parts(scene: &Scene, axes: &Thing) -> Vec<&'static str> {
    let says = |parent: f64, kind| {
        scene
            .within(parent, kind)
            .any(|text| text.get("string").is_some())
    };
    let labelled = |label, ruler| {
        says(axes.handle, label)
            || scene
                .within(axes.handle, ruler)
                .any(|ruler| says(ruler.handle, "label"))
    };
    let parts = [
        (
            "title",
            says(axes.handle, "title") || says(axes.parent, "title"),
        ),
        ("x label", labelled("xlabel", "xaxis")),
        ("y label", labelled("ylabel", "yaxis")),
    ];
    parts
        .into_iter()
        .filter(|(_, has)| !has)
        .map(|(name, _)| name)
        .collect()
}
