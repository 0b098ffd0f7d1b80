//! The one syntax for players, on the command line and in menus.

use std::{fmt, ops::RangeInclusive, path::PathBuf, str::FromStr, time::Duration};

use super::nboard;
use crate::{
    game::{
        Limits, MAX_LEVEL,
        minimax::{MAX_PLY, Minimax},
    },
    text::{printable, quoted, whole_number},
};

const DEFAULT_PLY: u32 = 4;
const DEFAULT_MILLIS: u64 = 1000;
const MAX_MILLIS: u32 = 86_400_000;
const MAX_ENGINE_DEPTH: u32 = 1024;

/// A player as the user names it: `[NAME=]SPEC`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    /// The name given before `=`, made printable.
    pub name: Option<String>,
    /// How it plays.
    pub kind: Kind,
}

/// How a player plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From the keyboard or mouse.
    Human,
    /// Any legal move.
    Random,
    /// The best move by a look one ply ahead.
    Greedy,
    /// Textbook minimax.
    Minimax(Minimax),
    /// A level from 1 to [`MAX_LEVEL`].
    Level(u8),
    /// The strongest search, within limits.
    Engine(Limits),
    /// Exact play.
    Perfect,
    /// A program and its arguments, spoken to over the Go Text Protocol.
    Gtp(Vec<String>),
    /// An Othello engine that speaks NBoard's protocol.
    NBoard(NBoardSpec),
    /// A `Connect4Interface` source file.
    Java(JavaSpec),
    /// The folder of a student's `pickNewPosition.m`.
    Octave(PathBuf),
}

/// An engine for NBoard and how to call it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NBoardSpec {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Its midgame depth, if the spec names one.
    pub depth: Option<u32>,
}

/// A Java entry and how to call it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JavaSpec {
    /// The source file.
    pub file: PathBuf,
    /// Its search depth, if the spec names one.
    pub ply: Option<u32>,
    /// Whether it is told to prune.
    pub alpha_beta: bool,
    /// The number of its leftmost column, if the spec names it.
    pub base: Option<u8>,
}

impl JavaSpec {
    /// The entry in `file`, with no options.
    pub fn of(file: PathBuf) -> Self {
        Self {
            file,
            ply: None,
            alpha_beta: true,
            base: None,
        }
    }
}

/// Why a spec cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    /// No player has that name.
    #[error(
        "{0} is not a player: use human, random, greedy, minimax:ply=N, level:N, engine:ms=N, engine:depth=N, \
         perfect, gtp:COMMAND, nboard:COMMAND, java:FILE or octave:DIR"
    )]
    Unknown(String),
    /// The player has no such option.
    #[error("{option} is not an option here: write {usage}")]
    Option {
        /// What was written, quoted.
        option: String,
        /// The player's syntax.
        usage: &'static str,
    },
    /// An option has a wrong value.
    #[error("{option} is {allowed}, not {value}")]
    Value {
        /// The option.
        option: &'static str,
        /// What it may be.
        allowed: String,
        /// What was written, quoted.
        value: String,
    },
    /// A part is missing or malformed.
    #[error("{0}")]
    Incomplete(&'static str),
}

impl PlayerSpec {
    /// The given name, or else the spec itself.
    pub fn label(&self) -> String {
        self.name
            .clone()
            .unwrap_or_else(|| printable(&self.kind.to_string()))
    }

    /// Whether a person plays.
    pub fn is_human(&self) -> bool {
        self.kind == Kind::Human
    }

    /// Whether playing starts another program.
    pub fn is_outside(&self) -> bool {
        matches!(
            self.kind,
            Kind::Gtp(_) | Kind::NBoard(_) | Kind::Java(_) | Kind::Octave(_)
        )
    }
}

impl From<Kind> for PlayerSpec {
    fn from(kind: Kind) -> Self {
        Self { name: None, kind }
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        match text.split_once('=') {
            Some((name, _)) if name.trim().is_empty() => Err(SpecError::Incomplete(
                "a name is missing before =: write NAME=SPEC",
            )),
            Some((name, spec)) if !name.contains(':') => Ok(Self {
                name: Some(printable(name.trim())),
                kind: spec.parse()?,
            }),
            _ => text.parse::<Kind>().map(Self::from),
        }
    }
}

impl FromStr for Kind {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (word, rest) = text.split_once(':').unwrap_or((text, ""));
        let rest = rest.trim();
        let plain = |kind, usage| options(rest, &[], usage).map(|_| kind);
        match word.trim().to_ascii_lowercase().as_str() {
            "human" => plain(Kind::Human, "human"),
            "random" => plain(Kind::Random, "random"),
            "greedy" => plain(Kind::Greedy, "greedy"),
            "perfect" => plain(Kind::Perfect, "perfect"),
            "level" => Ok(Kind::Level(
                number("level", rest, 1..=MAX_LEVEL.into())? as u8
            )),
            "minimax" => parse_minimax(rest),
            "engine" => parse_engine(rest),
            "gtp" => command(rest, "the command is missing: write gtp:COMMAND").map(Kind::Gtp),
            "nboard" => parse_nboard(rest),
            "java" => parse_java(rest),
            "octave" if rest.is_empty() => Err(SpecError::Incomplete(
                "the folder is missing: write octave:DIR",
            )),
            "octave" => Ok(Kind::Octave(rest.into())),
            _ => Err(SpecError::Unknown(quoted(text))),
        }
    }
}

/// The words of a command, which is said to be `missing` if there are none.
fn command(text: &str, missing: &'static str) -> Result<Vec<String>, SpecError> {
    match shell_words::split(text) {
        Ok(words) if !words.is_empty() => Ok(words),
        Ok(_) => Err(SpecError::Incomplete(missing)),
        Err(_) => Err(SpecError::Incomplete(
            "a quote in the command is not closed",
        )),
    }
}

fn parse_nboard(text: &str) -> Result<Kind, SpecError> {
    let option = text.rsplit_once(",depth=");
    let option = option.filter(|(_, depth)| !depth.contains([' ', '\'', '"']));
    let depth = option.map(|(_, depth)| number("depth", depth, 1..=nboard::MAX_DEPTH));
    let text = option.map_or(text, |(text, _)| text);
    Ok(Kind::NBoard(NBoardSpec {
        command: command(
            text,
            "the command is missing: write nboard:COMMAND[,depth=N]",
        )?,
        depth: depth.transpose()?,
    }))
}

fn parse_minimax(text: &str) -> Result<Kind, SpecError> {
    let [ply, alpha_beta] = options(
        text,
        &["ply", "alphabeta"],
        "minimax:ply=N[,alphabeta=on|off]",
    )?;
    let ply = ply.map_or(Ok(DEFAULT_PLY), |ply| number("ply", ply, 1..=MAX_PLY))?;
    Ok(Kind::Minimax(Minimax {
        ply,
        alpha_beta: pruning(alpha_beta)?,
    }))
}

fn parse_engine(text: &str) -> Result<Kind, SpecError> {
    let [depth, millis] = options(text, &["depth", "ms"], "engine:depth=N or engine:ms=N")?;
    let depth = depth
        .map(|depth| number("depth", depth, 1..=MAX_ENGINE_DEPTH))
        .transpose()?;
    let millis = millis
        .map(|millis| number("ms", millis, 1..=MAX_MILLIS))
        .transpose()?;
    let time = millis
        .map(u64::from)
        .or(depth.is_none().then_some(DEFAULT_MILLIS))
        .map(Duration::from_millis);
    Ok(Kind::Engine(Limits { depth, time }))
}

fn parse_java(text: &str) -> Result<Kind, SpecError> {
    // A file's name may hold commas, so the options begin at the first piece that has `=`.
    let is_option = |&(comma, _): &(usize, &str)| {
        text[comma + 1..]
            .split(',')
            .next()
            .is_some_and(|piece| piece.contains('=') && !piece.contains(['/', '\\']))
    };
    let (file, rest) = text.split_at(
        text.match_indices(',')
            .find(is_option)
            .map_or(text.len(), |(comma, _)| comma),
    );
    if file.is_empty() {
        return Err(SpecError::Incomplete(
            "the source file is missing: write java:FILE",
        ));
    }
    let [ply, alpha_beta, base] = options(
        rest,
        &["ply", "alphabeta", "base"],
        "java:FILE[,ply=N][,alphabeta=on|off][,base=0|1]",
    )?;
    Ok(Kind::Java(JavaSpec {
        file: file.into(),
        ply: ply.map(|ply| number("ply", ply, 1..=MAX_PLY)).transpose()?,
        alpha_beta: pruning(alpha_beta)?,
        base: base
            .map(|base| number("base", base, 0..=1))
            .transpose()?
            .map(|base| base as u8),
    }))
}

/// The value of each of `names` in `name=value,name=value`.
fn options<'a, const N: usize>(
    text: &'a str,
    names: &[&str; N],
    usage: &'static str,
) -> Result<[Option<&'a str>; N], SpecError> {
    let mut values = [None; N];
    for piece in text.split(',').filter(|piece| !piece.trim().is_empty()) {
        let known = piece.split_once('=').and_then(|(name, value)| {
            Some((
                names
                    .iter()
                    .position(|known| name.trim().eq_ignore_ascii_case(known))?,
                value.trim(),
            ))
        });
        match known {
            Some((index, value)) if values[index].is_none() => values[index] = Some(value),
            Some(_) => {
                return Err(SpecError::Incomplete(
                    "an option of the player is given twice",
                ));
            }
            None => {
                return Err(SpecError::Option {
                    option: quoted(piece),
                    usage,
                });
            }
        }
    }
    Ok(values)
}

fn number(option: &'static str, text: &str, range: RangeInclusive<u32>) -> Result<u32, SpecError> {
    whole_number(text, range.clone()).map_err(|_| SpecError::Value {
        option,
        allowed: format!("a whole number from {} to {}", range.start(), range.end()),
        value: quoted(text),
    })
}

fn pruning(text: Option<&str>) -> Result<bool, SpecError> {
    match text.map(str::to_ascii_lowercase).as_deref() {
        None | Some("on") => Ok(true),
        Some("off") => Ok(false),
        Some(other) => Err(SpecError::Value {
            option: "alphabeta",
            allowed: "on or off".into(),
            value: quoted(other),
        }),
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{name}={}", self.kind),
            None => self.kind.fmt(f),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pruning = |on| if on { "" } else { ",alphabeta=off" };
        match self {
            Kind::Human => write!(f, "human"),
            Kind::Random => write!(f, "random"),
            Kind::Greedy => write!(f, "greedy"),
            Kind::Perfect => write!(f, "perfect"),
            Kind::Level(level) => write!(f, "level:{level}"),
            Kind::Minimax(minimax) => write!(
                f,
                "minimax:ply={}{}",
                minimax.ply,
                pruning(minimax.alpha_beta)
            ),
            Kind::Engine(limits) => {
                let depth = limits.depth.map(|depth| format!("depth={depth}"));
                let time = limits.time.map(|time| format!("ms={}", time.as_millis()));
                write!(
                    f,
                    "engine:{}",
                    depth.into_iter().chain(time).collect::<Vec<_>>().join(",")
                )
            }
            Kind::Gtp(words) => write!(f, "gtp:{}", shell_words::join(words)),
            Kind::NBoard(NBoardSpec { command, depth }) => {
                write!(f, "nboard:{}", shell_words::join(command))?;
                depth.map_or(Ok(()), |depth| write!(f, ",depth={depth}"))
            }
            Kind::Octave(folder) => write!(f, "octave:{}", folder.display()),
            Kind::Java(java) => {
                let ply = java
                    .ply
                    .map(|ply| format!(",ply={ply}"))
                    .unwrap_or_default();
                let base = java
                    .base
                    .map(|base| format!(",base={base}"))
                    .unwrap_or_default();
                write!(
                    f,
                    "java:{}{ply}{}{base}",
                    java.file.display(),
                    pruning(java.alpha_beta)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn specs_are_written_as_they_are_read() {
        for text in [
            "human",
            "Ours=level:10",
            "minimax:ply=6,alphabeta=off",
            "engine:depth=3",
            "engine:ms=50",
            "Edax=nboard:./edax -nboard,depth=8",
            "octave:my work",
            "Bot=gtp:python3 'my bot.py' '--depth=2'",
            "java:a,b/c4Group1.java,ply=3,alphabeta=off,base=0",
        ] {
            assert_eq!(text.parse::<PlayerSpec>().unwrap().to_string(), text);
        }
        assert_eq!(
            " Minimax ".parse::<PlayerSpec>().unwrap().label(),
            "minimax:ply=4"
        );
    }

    #[test]
    fn a_wrong_spec_says_what_is_allowed() {
        let error = |text: &str| text.parse::<PlayerSpec>().unwrap_err().to_string();
        assert_eq!(
            error("level:11"),
            "level is a whole number from 1 to 10, not '11'"
        );
        assert_eq!(
            error("minimax:depth=3"),
            "'depth=3' is not an option here: write minimax:ply=N[,alphabeta=on|off]"
        );
        assert!(error("clever").starts_with("'clever' is not a player: use human, random"));
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(1000))]

        #[test]
        fn whatever_is_accepted_survives_being_written(text in "(n=)?(gtp|nboard|java|engine|minimax|level):([,=' é1]|ply|ms|base){0,8}") {
            if let Ok(spec) = text.parse::<PlayerSpec>() {
                prop_assert_eq!(spec.to_string().parse::<PlayerSpec>().map(|again| again.name), Ok(spec.name));
            }
        }
    }
}
