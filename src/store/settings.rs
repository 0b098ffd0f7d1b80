//! The settings file: named values that are remembered between runs, and may be edited by hand.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::{
    Folders,
    files::{check_version, lock, make_folder_of},
    write_atomically,
};
use crate::text::{self, FileError, Note};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;

/// The user's settings. With no file behind them they last as long as the process.
#[derive(Debug, Default)]
pub struct Settings {
    path: Option<PathBuf>,
    /// Each name in the file's order, with its value unless that is a list or a date.
    values: Vec<(String, Option<String>)>,
}

impl Settings {
    /// Reads the settings. A file that cannot be read is reported, and never written.
    pub fn open(folders: &Folders) -> Result<Self, FileError> {
        let path = folders.config.join("settings.toml");
        let mut values = Vec::new();
        gather(read(&path)?.as_table(), "", &mut values);
        values.retain(|(name, _)| name != "version");
        Ok(Self {
            path: Some(path),
            values,
        })
    }

    /// The file, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Every name, with its value as [`Settings::get`] gives it.
    pub fn all(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        (self.values.iter()).map(|(name, value)| (name.as_str(), value.as_deref()))
    }

    /// The value of a setting, if it was ever set. `true` and `false` are `on` and `off`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all().find(|&(found, _)| found == name)?.1
    }

    /// Changes some settings for this run, and gives the work that saves them, if there is any.
    /// That work waits for the disk.
    pub fn set(
        &mut self,
        changes: &[(&str, &str)],
    ) -> Option<impl FnOnce() -> Result<(), FileError> + Send + use<>> {
        let changes: Vec<(String, String)> = changes
            .iter()
            .filter(|&&(name, value)| self.get(name) != Some(value))
            .map(|&(name, value)| (name.into(), value.into()))
            .collect();
        for (name, value) in &changes {
            self.values.retain(|(found, _)| found != name);
            self.values.push((name.clone(), Some(value.clone())));
        }
        let path = self.path.clone().filter(|_| !changes.is_empty())?;
        Some(move || save(&path, &changes))
    }
}

/// Lists the values of `table`. By hand, `packing.size` is written without its quotes, or under
/// `[packing]`.
fn gather(table: &dyn TableLike, prefix: &str, values: &mut Vec<(String, Option<String>)>) {
    for (key, item) in table.iter() {
        match item.as_table_like() {
            Some(inner) => gather(inner, &format!("{prefix}{key}."), values),
            None => values.push((format!("{prefix}{key}"), as_text(item))),
        }
    }
}

fn as_text(item: &Item) -> Option<String> {
    match item.as_value()? {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(is_on) => Some(if *is_on.value() { "on" } else { "off" }.into()),
        _ => None,
    }
}

/// The item that [`gather`] calls `name`.
fn find<'a>(table: &'a mut dyn TableLike, name: &str) -> Option<&'a mut Item> {
    if table.contains_key(name) {
        return table.get_mut(name);
    }
    let (outer, inner) = name.split_once('.')?;
    find(table.get_mut(outer)?.as_table_like_mut()?, inner)
}

fn save(path: &Path, changes: &[(String, String)]) -> Result<(), FileError> {
    make_folder_of(path)?;
    // Another running copy may have changed other settings since we read them.
    let _lock = lock(&path.with_extension("lock"));
    let mut document = read(path)?;
    // Writing the text back would spoil the characters of a comment that could not be decoded.
    if let Some(note) = Note::undecoded(&document.to_string()) {
        return Err(FileError::at(path, note.line.unwrap_or(1), note.message));
    }
    document
        .entry("version")
        .or_insert(toml_edit::value(VERSION));
    for (name, text) in changes {
        let mut value = Value::from(text.as_str());
        match find(document.as_table_mut(), name).and_then(Item::as_value_mut) {
            Some(old) => {
                // The decor holds the comment at the end of the line.
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => document[name.as_str()] = Item::Value(value),
        }
    }
    write_atomically(path, document.to_string().as_bytes())
}

fn read(path: &Path) -> Result<DocumentMut, FileError> {
    if !path.exists() {
        return Ok(DocumentMut::new());
    }
    let text = text::read_text(path, MAX_BYTES)?;
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let before = text
            .get(..error.span().map_or(0, |span| span.start))
            .unwrap_or_default();
        FileError::at(
            path,
            before.matches('\n').count() + 1,
            text::printable(error.message()),
        )
    })?;
    // A file that was written by hand names no version.
    if let Some(version) = document.get("version") {
        let version = as_text(version).and_then(|text| text.parse().ok());
        check_version(version, VERSION).map_err(|cause| FileError::new(path, cause))?;
    }
    Ok(document)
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
        one.set(&[("theme", "light")]).unwrap()().unwrap();
        other.set(&[("mouse", "off")]).unwrap()().unwrap();
        let both = Settings::open(&folders).unwrap();
        assert_eq!(
            (both.get("theme"), both.get("mouse")),
            (Some("light"), Some("off"))
        );
        assert_eq!(both.get("unknown"), Some("3"));
    }

    #[test]
    fn a_file_edited_by_hand_is_taken_and_keeps_its_comments() {
        let text = "# Mine\nmouse = false # it jumps\nreversi-size = 10\n[packing]\nsize = 6\n";
        let (home, folders) = folders_with(text);
        let mut settings = Settings::open(&folders).unwrap();
        assert_eq!(
            ["mouse", "reversi-size", "packing.size"].map(|name| settings.get(name)),
            [Some("off"), Some("10"), Some("6")]
        );
        assert!(settings.set(&[("mouse", "off")]).is_none());
        let save = settings.set(&[("mouse", "on"), ("packing.size", "8x8")]);
        let stored = || std::fs::read_to_string(home.path().join("settings.toml")).unwrap();
        assert_eq!((settings.get("mouse"), &*stored()), (Some("on"), text));
        save.unwrap()().unwrap();
        assert_eq!(
            stored(),
            "# Mine\nmouse = \"on\" # it jumps\nreversi-size = 10\nversion = 1\n[packing]\nsize = \"8x8\"\n"
        );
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
