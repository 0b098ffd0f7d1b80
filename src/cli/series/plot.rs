//! `series plot`: a figure as a file.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use crate::cli::{Done, Failure, Output};
use crate::series::export::{self, Format};
use crate::series::figure::{Kind, Plan, Scale, Setting};
use crate::store::write_atomically;
use crate::text::name_of;

/// The arguments of `series plot`.
#[derive(clap::Args)]
pub struct Args {
    /// terms, x, race, error, rounding or sums
    #[arg(long)]
    figure: Kind,
    /// The file to write, ending in .svg, .png or .csv; or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// svg, png or csv, where the file's name does not tell [default for -: csv]
    #[arg(long)]
    format: Option<Format>,
    /// log or linear [default: log, or linear for sums]
    #[arg(long)]
    scale: Option<Scale>,
    /// taylor, atanh, pade or cvz [default: taylor]
    #[arg(long)]
    method: Option<String>,
    /// The x of each curve in terms [default: 0.2 0.5 0.8], or of race, error and rounding [default: 0.8]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    x: Vec<String>,
    /// The n of each curve in x [default: 5] and in sums
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: Vec<String>,
    /// The axis of x [default: 0.01:0.99] and of sums; A:STEP:B sets the step too
    #[arg(long, value_name = "A:B", allow_hyphen_values = true)]
    x_range: Option<String>,
    /// The axis of the other figures [default for terms: 1:25]
    #[arg(long, value_name = "A:B", allow_hyphen_values = true)]
    n_range: Option<String>,
    /// The line in race and error [default: 1e-9]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    threshold: Option<String>,
}

/// Runs `series plot`.
pub fn run(args: Args, out: &mut Output) -> Done {
    let to_standard_output = args.out.as_os_str() == "-";
    let format = match args.format {
        Some(format) => format,
        None if to_standard_output => Format::Csv,
        None => Format::of(&args.out)?,
    };
    let figure = plan(&args, out)?.figure(&crate::stop::Stop::new())?;
    let scale = args.scale.unwrap_or(args.figure.usual_scale());
    let bytes = export::render(&figure, scale, format)?;
    if to_standard_output {
        let mut stdout = io::stdout().lock();
        return match stdout.write_all(&bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::input(format!("standard output: {error}")))
            }
            _ => Ok(()),
        };
    }
    write_atomically(&args.out, &bytes)?;
    let fields = json!({ "figure": args.figure.name(), "file": args.out.to_string_lossy() });
    out.answer(fields, || format!("wrote {}", name_of(&args.out)))
}

fn plan(args: &Args, out: &Output) -> Result<Plan, Failure> {
    let list = |values: &[String]| (!values.is_empty()).then(|| values.join(" "));
    let x = if args.figure == Kind::Terms {
        Setting::XValues
    } else {
        Setting::X
    };
    let mut plan = Plan::new(args.figure);
    for (option, setting, text) in [
        ("--method", Setting::Method, args.method.clone()),
        ("--x", x, list(&args.x)),
        ("--n", Setting::NValues, list(&args.n)),
        ("--x-range", Setting::XRange, args.x_range.clone()),
        ("--n-range", Setting::NRange, args.n_range.clone()),
        ("--threshold", Setting::Threshold, args.threshold.clone()),
    ] {
        let Some(text) = text else { continue };
        plan.set(setting, &text)
            .map_err(|error| Failure::input(format!("{option}: {error}")))?;
        if !args.figure.settings().contains(&setting) {
            out.note(format_args!(
                "note: {option} has no effect on the figure {}",
                args.figure.name()
            ));
        }
    }
    Ok(plan)
}
