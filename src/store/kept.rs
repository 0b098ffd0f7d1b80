//! One small file that is changed often, perhaps by several running copies.

use std::path::PathBuf;

use super::{
    Versioned,
    files::{lock, make_folder_of},
};
use crate::text::FileError;

/// A value in memory, and the file that keeps it. With no file it lasts as long as the process.
#[derive(Debug)]
pub struct Kept<T> {
    path: Option<PathBuf>,
    value: T,
    fault: Option<FileError>,
}

impl<T: Versioned + Default> Kept<T> {
    /// Reads the file, if it is there. One that cannot be read is never written.
    pub fn open(path: Option<PathBuf>) -> Self {
        let read = path
            .as_ref()
            .filter(|path| path.exists())
            .map(|path| T::read(path));
        Self {
            path,
            fault: read.as_ref().and_then(|read| read.as_ref().err().cloned()),
            value: read.and_then(Result::ok).unwrap_or_default(),
        }
    }

    /// The value.
    pub fn get(&self) -> &T {
        &self.value
    }

    /// Why the file could not be read, if it could not.
    pub fn fault(&self) -> Option<&FileError> {
        self.fault.as_ref()
    }

    /// Makes `change` in memory, and gives the work of making it to the file as that is by then.
    pub fn change(
        &mut self,
        change: Box<dyn Fn(&mut T) + Send>,
    ) -> impl FnOnce() -> Result<(), FileError> + Send + use<T> {
        change(&mut self.value);
        let path = self.path.clone();
        move || {
            let Some(path) = path else {
                return Ok(());
            };
            make_folder_of(&path)?;
            let _lock = lock(&path.with_extension("lock"));
            let mut stored = if path.exists() {
                T::read(&path)?
            } else {
                T::default()
            };
            change(&mut stored);
            stored.write(&path)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
    struct Counter {
        count: u32,
    }

    impl Versioned for Counter {
        const VERSION: i64 = 1;
    }

    fn count(kept: &mut Kept<Counter>) -> Result<(), FileError> {
        kept.change(Box::new(|counter| counter.count += 1))()
    }

    #[test]
    fn two_copies_keep_each_others_changes() {
        let home = tempfile::tempdir().unwrap();
        let open = || Kept::<Counter>::open(Some(home.path().join("new/counter.json")));
        [open(), open()].iter_mut().try_for_each(count).unwrap();
        assert_eq!(open().get().count, 2);
    }

    #[test]
    fn a_newer_file_is_named_and_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, r#"{"version":2}"#).unwrap();
        let mut kept = Kept::<Counter>::open(Some(file.path().into()));
        assert!(kept.fault().unwrap().cause.contains("newer"));
        assert!(count(&mut kept).is_err() && kept.get().count == 1);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), r#"{"version":2}"#);
    }
}
