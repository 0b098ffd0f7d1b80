//! Telling a failure that is Octave's from one that is the student's.

use super::source::{Line, lines};
use crate::players::octave::{Halt, Raised, Sources};

/// Keywords of Octave's that are ordinary names in MATLAB.
const OCTAVE_KEYWORDS: [&str; 7] = [
    "do",
    "until",
    "endif",
    "endfor",
    "endwhile",
    "endswitch",
    "endfunction",
];

/// MATLAB's functions that Octave lacks without knowing that it does.
const UNKNOWN_TO_OCTAVE: &str = "allfinite anynan append arguments clip combinations dictionary \
    fontsize hex2rgb isapprox isbetween mustBeA mustBeInRange mustBeScalarOrEmpty mustBeText \
    mustBeTextScalar mustBeVector orderedcolors paddata resize rgb2hex string strings theme turbo \
    uiaxes uifigure yyaxis";

/// MATLAB's options to `sum`, `max`, `sortrows` and the like, which Octave refuses.
const OPTIONS: [&str; 6] = ["all", "omitnan", "linear", "reverse", "ascend", "descend"];

fn has_option(line: &Line, option: &str) -> bool {
    let text = line.text.replace('"', "'");
    text.contains(&format!("'{option}'")) && !line.has("set") && !line.has("axes")
}

/// Whether `line` reduces over two dimensions at once, of which Octave takes only the first.
fn has_two_dimensions(line: &Line) -> bool {
    let code = line.code.replace(' ', "");
    [",[12])", ",[1,2])"]
        .iter()
        .any(|ending| code.contains(ending))
        && ["sum", "any", "all", "max", "min"]
            .iter()
            .any(|name| line.has(name))
}

/// Whether `line` sets the variable `name`, or takes it as an argument.
fn sets(line: &Line, name: &str) -> bool {
    let is_assignment = |code: &str| code.starts_with('=') && !code.starts_with("==");
    line.words().any(|(before, word, after)| {
        let after_list = after
            .split_once(']')
            .map_or("", |(_, rest)| rest.trim_start());
        word == name
            && (line.opens_with("function")
                || is_assignment(after)
                || before.contains('[') && is_assignment(after_list))
    })
}

/// Whether `line` passes an argument as `Name=value`, which Octave takes for an assignment.
fn has_named_argument(line: &Line) -> bool {
    line.words().any(|(before, word, after)| {
        word.starts_with(char::is_uppercase)
            && word.len() > 3
            && (before.is_empty() || before.ends_with(['(', ',']))
            && after.starts_with('=')
            && !after.starts_with("==")
            && after.matches(')').count() > after.matches('(').count()
    })
}

/// What MATLAB has and Octave lacks, if that is what raised an error.
fn behind_error(raised: &Raised, sources: &Sources, draws: bool) -> Option<String> {
    let (name, number) = raised.place.as_ref()?;
    let file = lines(sources.get(name)?);
    // A statement goes on past a line that ends in three dots.
    let first = number.saturating_sub(1).min(file.len());
    let length = file[first..]
        .iter()
        .take_while(|line| line.text.contains("..."))
        .count()
        + 1;
    let statement = &file[first..file.len().min(first + length)];
    let any = |test: &dyn Fn(&Line) -> bool| statement.iter().any(test);
    let undefined = (raised.identifier == "Octave:undefined-function")
        .then(|| raised.message.split('\'').nth(1))
        .flatten();
    let is_block = |line: &Line| line.opens_with("arguments") && !sets(line, "arguments");
    let what = if raised.is_refusal() || raised.identifier == "plyground:plot" {
        return None;
    } else if let Some(word) = undefined {
        let is_matlabs = raised.message.contains("not yet implemented")
            || raised.message.contains("Octave Forge")
            || UNKNOWN_TO_OCTAVE.split(' ').any(|known| known == word);
        let is_called = any(&|line| {
            line.words().any(|(before, found, after)| {
                found == word && (after.starts_with('(') || before.is_empty())
            })
        });
        let is_variable = file.iter().any(|line| sets(line, word));
        (is_matlabs && is_called && !is_variable).then(|| format!("the function {word}"))?
    } else if raised.is_syntax() {
        let keyword = OCTAVE_KEYWORDS
            .iter()
            .find(|keyword| file.iter().any(|line| sets(line, keyword)));
        match keyword {
            Some(keyword) => format!("a variable named {keyword}"),
            None if is_inside_arguments(&file[..first], &is_block) || any(&is_block) => {
                "this arguments block".into()
            }
            None if any(&|line| line.text.contains("\\\"")) => {
                "a backslash at the end of a string".into()
            }
            None => return None,
        }
    } else if let Some(option) = OPTIONS
        .iter()
        .find(|option| any(&|line| has_option(line, option)))
    {
        format!("the option '{option}'")
    } else if raised.message.starts_with("Invalid call to round") {
        "round with a number of digits".into()
    } else if any(&|line| line.code.contains('"'))
        && (raised.identifier == "Octave:nonconformant-args"
            || raised.message.contains("dimensions mismatch"))
    {
        "\"strings\" that are more than characters".into()
    } else if draws
        && (raised.in_plotting
            || raised.message.contains("plyground_")
            || raised.message.contains("indexed with ."))
    {
        "this way of plotting".into()
    } else {
        return None;
    };
    Some(format!("{what}, at {name}.m, line {number}"))
}

/// Whether the lines `before` an error end inside an `arguments` block.
fn is_inside_arguments(before: &[Line], is_block: &dyn Fn(&Line) -> bool) -> bool {
    before
        .iter()
        .rev()
        .take_while(|line| !line.opens_with("end"))
        .any(is_block)
}

/// What MATLAB has and Octave lacks, if a failure of the function in `files` may be due to that.
pub fn unsupported(
    halt: Option<&Halt>,
    files: &[&str],
    sources: &Sources,
    draws: bool,
) -> Option<String> {
    if let Some(Halt::Raised(raised)) = halt
        && let found @ Some(_) = behind_error(raised, sources, draws)
    {
        return found;
    }
    // These are misread without any error.
    let find = |what: &str, test: &dyn Fn(&Line) -> bool| {
        files.iter().find_map(|name| {
            let index = lines(sources.get(name)?).iter().position(test)?;
            Some(format!("{what}, at {name}.m, line {}", index + 1))
        })
    };
    let lists_strings = |line: &Line| {
        let code = line.code.replace([' ', ','], "");
        code.contains("[\"\"\"\"") && !line.has("legend") && !line.has("disp")
    };
    let in_a_drawing = || {
        find("arguments written as Name=value", &has_named_argument)
            .or_else(|| find("arrays of \"strings\"", &lists_strings))
    };
    find("sums over [1 2]", &has_two_dimensions).or_else(|| draws.then(in_a_drawing).flatten())
}
