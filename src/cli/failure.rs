//! How a command ends badly: one plain line, and an exit status.

use std::{error::Error, io::Write, process::ExitCode};

use clap::error::{ContextKind, ErrorKind};

use crate::text::{printable, quoted};

/// What a command returns. `?` turns any typed error into bad input.
pub type Done = Result<(), Failure>;

/// Why a command ended early.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or a failed job: status 1.
    Input(String),
    /// Wrong usage: status 2.
    Usage(String),
    /// All has been said already, and this is the status.
    Silent(u8),
}

impl Failure {
    /// Bad input or a failed job.
    pub fn input(message: impl ToString) -> Self {
        Self::Input(message.to_string())
    }

    /// Wrong usage.
    pub fn usage(message: impl ToString) -> Self {
        Self::Usage(message.to_string())
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Failure::Input(message) => (message, 1),
            Failure::Usage(message) => (message, 2),
            Failure::Silent(status) => return status.into(),
        };
        say(&format!("error: {message}"));
        status.into()
    }
}

impl<E: Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::input(error)
    }
}

/// Writes one line to standard error. Unlike `eprintln!`, this survives a terminal that has gone.
pub fn say(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(message));
}

/// A wrong value becomes one line of bad input; help and wrong usage stay as clap prints them.
pub fn from_clap(error: clap::Error) -> Failure {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = part(ContextKind::InvalidArg);
    let argument = argument
        .split(' ')
        .next()
        .unwrap_or_default()
        .trim_matches(['<', '>', '[', ']']);
    let value = part(ContextKind::InvalidValue);
    match (error.kind(), error.source()) {
        (ErrorKind::ValueValidation, Some(cause)) if cause.is::<std::num::ParseIntError>() => {
            Failure::input(format!(
                "{argument}: {} is not a whole number in the range allowed; see --help",
                quoted(&value)
            ))
        }
        (ErrorKind::ValueValidation, Some(cause)) => Failure::input(format!("{argument}: {cause}")),
        (ErrorKind::InvalidValue, _) if !value.is_empty() => Failure::input(format!(
            "{argument}: {} is not one of {}",
            quoted(&value),
            part(ContextKind::ValidValue)
        )),
        _ if error.use_stderr() => {
            error.to_string().lines().for_each(say);
            Failure::Silent(2)
        }
        _ => {
            let _ = error.print();
            Failure::Silent(0)
        }
    }
}
