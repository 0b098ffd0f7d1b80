//! JSON files that carry the version of their format.

use std::{error::Error, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use super::files::{check_version, make_folder_of};
use crate::text::{self, FileError, write_atomically};

/// What is stored as one JSON object. Its `version` field is added and checked here.
pub trait Versioned: Serialize + DeserializeOwned {
    /// The version that is written. Earlier ones must still deserialize.
    const VERSION: i64;
    /// The largest file that is read.
    const MAX_BYTES: usize = 1 << 20;

    /// Reads a file's text, unless a newer release wrote it.
    fn from_json(text: &str) -> Result<Self, Box<dyn Error>> {
        let json: serde_json::Value = serde_json::from_str(text)?;
        check_version(json["version"].as_i64(), Self::VERSION)?;
        Ok(Self::deserialize(json)?)
    }

    /// The file's text, on one line.
    fn to_json(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Stored<'a, T> {
            version: i64,
            #[serde(flatten)]
            fields: &'a T,
        }
        serde_json::to_string(&Stored {
            version: Self::VERSION,
            fields: self,
        })
    }

    /// Reads a file.
    fn read(path: &Path) -> Result<Self, FileError> {
        let text = text::read_text(path, Self::MAX_BYTES)?;
        Self::from_json(&text).map_err(|cause| FileError::new(path, cause))
    }

    /// Replaces a file in one step, and makes its folder if need be.
    fn write(&self, path: &Path) -> Result<(), FileError> {
        let text = self
            .to_json()
            .map_err(|error| FileError::new(path, error))?
            + "\n";
        make_folder_of(path)?;
        write_atomically(path, text.as_bytes())
    }
}
