//! `series ln`: one sum, its digits and its table of terms.

use serde_json::{Map, Value, json};

use crate::cli::{Done, Failure, Output, options::within};
use crate::series::digits::Digits;
use crate::series::walk::{self, Row};
use crate::series::{
    Approximation, Count, Method, Number, PartialSum, Question, Stop, Terms, Wide,
};

/// The arguments of `series ln`.
#[derive(clap::Args)]
pub struct Args {
    /// Any number above -1, taken exactly: 0.5, 0,5, 1/3, 1e-6 or 2*10^-6
    #[arg(allow_hyphen_values = true)]
    x: Number,
    /// Stop at the first n that gets strictly below this
    #[arg(
        long,
        value_name = "T",
        allow_hyphen_values = true,
        required_unless_present_any = ["digits", "terms"]
    )]
    threshold: Option<Number>,
    /// Add just this many terms, in place of a threshold
    #[arg(long, value_name = "N", conflicts_with_all = ["threshold", "stop"], allow_negative_numbers = true, value_parser = within(Terms::RANGE))]
    terms: Option<u64>,
    /// taylor, atanh, pade or cvz [default: taylor, or atanh for --digits alone]
    #[arg(long)]
    method: Option<Method>,
    /// What must get below the threshold: bound, error (the true one), term (the last one) or relative (the true error over ln(1+X))
    #[arg(long, value_name = "RULE", default_value = "bound")]
    stop: Stop,
    /// Also print ln(1+X) rounded to D significant digits, up to 10000
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = Digits::parse_count)]
    digits: Option<usize>,
    /// First print every term, partial sum, bound and error
    #[arg(long)]
    table: bool,
}

/// Runs `series ln`.
pub fn run(args: Args, out: &mut Output) -> Done {
    let digits = args
        .digits
        .map(|count| Digits::new(&args.x, count))
        .transpose()?;
    if let Some(n) = args.terms {
        let (x, method) = (args.x, args.method.unwrap_or_default());
        let digits = digits.as_ref().map(|digits| digits.text.as_str());
        return add_terms(&Terms { x, method, n }, args.table, digits, out);
    }
    let (threshold, usual_method) = match (args.threshold, &digits) {
        (Some(threshold), _) => (threshold, Method::Taylor),
        (None, Some(digits)) => (digits.threshold.clone(), Method::Atanh),
        (None, None) => return Err(Failure::usage("give --threshold, --terms or --digits")),
    };
    let method = args.method.unwrap_or(usual_method);
    let question = Question {
        x: args.x,
        threshold,
        method,
        stop: args.stop,
    };
    let answer = if args.table {
        // A table that is too long is refused before a long sum is begun.
        let answer = question.answer_quickly(&crate::stop::Stop::new())?;
        print_table(walk::table(method, &question.x, &answer.n)?, out)?;
        Approximation {
            summed: true,
            ..answer
        }
    } else {
        question.answer()?
    };
    let digits = digits.map(|digits| digits.text);
    out.answer(fields(&question, &answer, digits.as_deref()), || {
        describe(&question, &answer, digits.as_deref())
    })
}

fn add_terms(terms: &Terms, has_table: bool, digits: Option<&str>, out: &mut Output) -> Done {
    let Terms { x, method, n } = terms;
    let answer = if has_table {
        let answer = terms.answer_quickly(&crate::stop::Stop::new())?;
        print_table(walk::table(*method, x, &answer.n)?, out)?;
        PartialSum {
            summed: true,
            ..answer
        }
    } else {
        terms.answer()?
    };
    let mut fields = sum_fields(&answer, *method, digits);
    // Without a threshold no n meets one.
    fields.insert("n_true".into(), Value::Null);
    out.answer(fields, || {
        let values = describe_sum(&answer, &n.to_string(), digits);
        format!("ln(1+x) at x = {x} by {}\n{values}", method.name())
    })
}

fn print_table(rows: impl Iterator<Item = Row>, out: &mut Output) -> Done {
    out.text(format_args!(
        "{:>7} {:>14} {:>24} {:>11} {:>11}",
        "n", "term", "sum", "bound", "error"
    ))?;
    for Row {
        n,
        term,
        sum,
        bound,
        error,
        ..
    } in rows
    {
        let mut fields = Map::from_iter([("n".to_owned(), json!(n))]);
        if out.is_json() {
            for (name, value) in [
                ("term", term),
                ("sum", sum),
                ("bound", bound),
                ("error", error),
            ] {
                insert_wide(&mut fields, name, value);
            }
        }
        out.answer(fields, || {
            format!(
                "{n:>7} {term:14.6} {:>24} {bound:11} {error:11}",
                sum.in_full()
            )
        })?;
    }
    out.text("")
}

fn fields(question: &Question, answer: &Approximation, digits: Option<&str>) -> Map<String, Value> {
    let mut fields = sum_fields(&answer.partial_sum(), question.method, digits);
    insert_count(&mut fields, "n_true", &answer.n_true);
    insert_count(&mut fields, "n_bound", &answer.n_bound);
    insert_count(&mut fields, "n_term", &answer.n_term);
    fields.insert("stop".into(), json!(question.stop.name()));
    fields
}

fn sum_fields(answer: &PartialSum, method: Method, digits: Option<&str>) -> Map<String, Value> {
    let mut fields = Map::new();
    insert_wide(&mut fields, "result", answer.sum);
    insert_count(&mut fields, "n", &answer.n);
    insert_wide(&mut fields, "bound", answer.bound);
    insert_wide(&mut fields, "error", answer.error);
    insert_wide(&mut fields, "rounding", answer.rounding);
    fields.insert("summed".into(), json!(answer.summed));
    fields.insert("method".into(), json!(method.name()));
    fields.extend(digits.map(|digits| ("digits".into(), json!(digits))));
    fields
}

/// The nearest `f64`, and `NAME_text` too if that loses the value.
fn insert_wide(fields: &mut Map<String, Value>, name: &str, value: Wide) {
    fields.insert(name.into(), json!(value.to_f64()));
    if !value.fits_f64() {
        fields.insert(format!("{name}_text"), json!(value.in_full()));
    }
}

/// The count, and `NAME_text` too if a reader that keeps numbers as `f64` could round it.
fn insert_count(fields: &mut Map<String, Value>, name: &str, count: &Count) {
    let number = count
        .to_u64()
        .map_or_else(|| json!(count.rounded().to_f64()), Value::from);
    fields.insert(name.into(), number);
    if count.at_most(u64::MAX) > 1 << f64::MANTISSA_DIGITS {
        fields.insert(format!("{name}_text"), json!(count.to_string()));
    }
}

fn describe(question: &Question, answer: &Approximation, digits: Option<&str>) -> String {
    let Question {
        x,
        threshold,
        method,
        stop,
    } = question;
    let measure = |rule| match rule {
        Stop::Bound => "bound",
        Stop::Error => "true error",
        Stop::Term => "last term",
        Stop::Relative => "relative error",
    };
    let counts = [
        (Stop::Bound, &answer.n_bound),
        (Stop::Error, &answer.n_true),
        (Stop::Term, &answer.n_term),
    ];
    let others: Vec<String> = (counts.into_iter().filter(|(rule, _)| rule != stop))
        .map(|(rule, count)| format!("{count} by the {}", measure(rule)))
        .collect();
    let n = format!("{}  ({})", answer.n, others.join(", "));
    format!(
        "ln(1+x) at x = {x} by {}, until the {} is below {threshold}\n{}",
        method.name(),
        measure(*stop),
        describe_sum(&answer.partial_sum(), &n, digits)
    )
}

fn describe_sum(answer: &PartialSum, n: &str, digits: Option<&str>) -> String {
    let mut lines = vec![
        format!("result    {}", answer.sum.in_full()),
        format!("n         {n}"),
        format!("bound     {}", answer.bound),
        format!(
            "error     {}  (the true residual, in exact arithmetic)",
            answer.error
        ),
        format!(
            "rounding  {}  (of the result to f64, apart from the error)",
            answer.rounding
        ),
    ];
    lines.extend(digits.map(|digits| format!("digits    {digits}")));
    if !answer.summed {
        lines.push(
            "That is too many terms to add one by one, so the result is ln(1+x) less the residual."
                .into(),
        );
        lines.push("--method atanh gets there in far fewer.".into());
    }
    lines.join("\n")
}
