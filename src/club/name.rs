//! The names of people and of rooms.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::quoted;

const MAX_LENGTH: usize = 16;

/// Short plain ASCII, so that no name can look like another or hold a control code. Names that differ
/// only in case are equal.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// Text that is no name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is not a name: use up to {MAX_LENGTH} letters, digits, dots, dashes and underscores, \
     beginning with a letter or a digit",
    quoted(.0)
)]
pub struct NameError(String);

impl Name {
    /// The name as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `text` if it is a name, and else "guest".
    pub fn or_guest(text: &str) -> Self {
        text.parse().unwrap_or_else(|_| Self("guest".into()))
    }

    /// This name, or else the first of `name-2`, `name-3` and so on that is not taken.
    pub fn made_free(&self, is_taken: impl Fn(&Name) -> bool) -> Self {
        let (mut name, mut number) = (self.clone(), 1_u64);
        while is_taken(&name) {
            number += 1;
            let ending = format!("-{number}");
            let kept = self.0.len().min(MAX_LENGTH - ending.len());
            name = Self(format!("{}{ending}", &self.0[..kept]));
        }
        name
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        let is_name = text.len() <= MAX_LENGTH
            && text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        if is_name {
            Ok(Self(text))
        } else {
            Err(NameError(text))
        }
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_plain_text() {
        for wrong in [
            "",
            "-x",
            "..",
            "a b",
            "=1",
            "аnn",
            "a\x1b",
            "seventeen-letters",
        ] {
            assert!(wrong.parse::<Name>().is_err(), "{wrong}");
        }
        let long = Name::or_guest("Sixteen-Letters.");
        let free = long.made_free(|name| *name == Name::or_guest("sixteen-letters."));
        assert_eq!(free.as_str(), "Sixteen-Letter-2");
    }
}
