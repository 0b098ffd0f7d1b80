//! The settings file: named strings that are remembered between runs.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::{
    Folders,
    files::{check_version, lock, make_folder_of, write_atomically},
};
use crate::text::{self, FileError};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;

/// The user's settings. With no file behind them they last as long as the process.
#[derive(Debug, Default)]
pub struct Settings {
    path: Option<PathBuf>,
    values: Table,
}

impl Settings {
    /// Reads the settings. A file that cannot be read is reported, and never written.
    pub fn open(folders: &Folders) -> Result<Self, FileError> {
        let path = folders.config.join("settings.toml");
        Ok(Self {
            values: read(&path)?,
            path: Some(path),
        })
    }

    /// The value of a setting, if it was ever set.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name)?.as_str()
    }

    /// Changes some settings. They hold for this run even if they cannot be saved.
    pub fn set(&mut self, changes: &[(&str, &str)]) -> Result<(), FileError> {
        let changes: Table = changes
            .iter()
            .filter(|&&(name, value)| self.get(name) != Some(value))
            .map(|&(name, value)| (name.into(), value.into()))
            .collect();
        self.values.extend(changes.clone());
        let Some(path) = self.path.as_ref().filter(|_| !changes.is_empty()) else {
            return Ok(());
        };
        make_folder_of(path)?;
        // Another running copy may have changed other settings since we read them.
        let _lock = lock(&path.with_extension("lock"));
        let mut stored = read(path)?;
        stored.insert("version".into(), VERSION.into());
        stored.extend(changes);
        write_atomically(path, stored.to_string().as_bytes())
    }
}

fn read(path: &Path) -> Result<Table, FileError> {
    if !path.exists() {
        return Ok(Table::new());
    }
    let text = text::read_text(path, MAX_BYTES)?;
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = text
            .get(..error.span().map_or(0, |span| span.start))
            .unwrap_or_default();
        FileError::at(
            path,
            before.matches('\n').count() + 1,
            text::printable(error.message()),
        )
    })?;
    check_version(table.get("version").and_then(Value::as_integer), VERSION)
        .map_err(|cause| FileError::new(path, cause))?;
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folders_with(text: &str) -> (tempfile::TempDir, Folders) {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("settings.toml"), text).unwrap();
        let folders = Folders {
            config: home.path().into(),
            data: home.path().into(),
        };
        (home, folders)
    }

    #[test]
    fn format_1_opens_whole() {
        let (_home, folders) =
            folders_with("version = 1\ntheme = \"light\"\nreversi-white = \"level:7\"\n");
        let settings = Settings::open(&folders).unwrap();
        assert_eq!(
            (settings.get("theme"), settings.get("reversi-white")),
            (Some("light"), Some("level:7"))
        );
    }

    #[test]
    fn two_copies_keep_each_others_changes() {
        let (_home, folders) = folders_with("version = 1\nunknown = 3\n");
        let [mut one, mut other] = [(); 2].map(|()| Settings::open(&folders).unwrap());
        one.set(&[("theme", "light")]).unwrap();
        other.set(&[("mouse", "off")]).unwrap();
        let both = Settings::open(&folders).unwrap();
        assert_eq!(
            (both.get("theme"), both.get("mouse")),
            (Some("light"), Some("off"))
        );
        assert!(both.values.contains_key("unknown"));
    }

    #[test]
    fn a_damaged_or_newer_file_is_named() {
        for (text, cause) in [
            ("version = 1\ntheme = ", "settings.toml, line 2: "),
            ("version = 2", "newer Plyground"),
        ] {
            let (_home, folders) = folders_with(text);
            assert!(
                Settings::open(&folders)
                    .unwrap_err()
                    .to_string()
                    .contains(cause)
            );
        }
    }
}
