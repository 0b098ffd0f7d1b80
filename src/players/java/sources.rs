//! An entry with the helpers that it needs, and none of anybody else's.

use std::path::{Path, PathBuf};

use super::Source;
use crate::{
    players::handins::{
        File, HandIn, MAX_DATA_BYTES,
        names::{self, Original, Upload},
    },
    text::FileError,
};

const MAX_NEIGHBOURS: usize = 500;

/// All that one entry is made of.
#[derive(Clone, Debug)]
pub struct Sources {
    /// The entry, and then the helpers that declare what it mentions.
    pub files: Vec<Source>,
    /// The hand-in of an entry that has no folder of its own to run in.
    packed: Option<HandIn>,
}

impl Sources {
    /// The entry in `file`, with its author's helpers beside it.
    pub fn beside(file: &Path) -> Result<Self, FileError> {
        let entry = Source::read(file)?;
        let is_own = |name: &str| {
            Original::of(name).name.ends_with(".java") && names::may_share_author(&entry.name, name)
        };
        let mut others = neighbours(&entry, &is_own);
        others.sort_by_key(|source| {
            let serial = Upload::parse(&source.name).map(|upload| upload.serial);
            std::cmp::Reverse(serial)
        });
        Ok(Self::needed(entry, others))
    }

    /// The same with anybody's helpers, which is what tournament files of version 1 stand for.
    pub fn beside_as_in_version_1(file: &Path) -> Result<Self, FileError> {
        let entry = Source::read(file)?;
        let others = neighbours(&entry, &|name| names::has_extension(name, &["java"]));
        Ok(Self::needed(entry, others))
    }

    /// The entry of `hand_in`, or else why it has none.
    pub fn of(hand_in: &HandIn) -> Result<Self, String> {
        let entry = hand_in.java_entry()?;
        let blame = |error: FileError| format!("{}: {}", entry.handed_in, error.cause);
        if hand_in.is_single_file {
            return Self::beside(&entry.path).map_err(blame);
        }
        let read = |file: &File| {
            let mut source = Source::read(&file.path)?;
            source.name.clone_from(&file.handed_in);
            Ok::<_, FileError>(source)
        };
        let helpers = hand_in.files.iter();
        let helpers = helpers.filter(|file| file.is_java() && *file != entry);
        let mut helpers: Vec<_> = helpers.flat_map(read).collect();
        put_likeliest_first(&mut helpers);
        let is_in_place = entry.path == entry.place && Upload::parse(&entry.handed_in).is_none();
        Ok(Self {
            packed: (!is_in_place).then(|| hand_in.clone()),
            ..Self::needed(read(entry).map_err(blame)?, helpers)
        })
    }

    fn needed(entry: Source, mut others: Vec<Source>) -> Self {
        let mut files = vec![entry];
        while let Some(index) = others.iter().position(|other| {
            let is_wanted = |name| {
                let mut users = files.iter();
                users.any(|user| user.words.contains(name) && sees(user, &other.package))
            };
            other.declared().any(is_wanted) && !other.declared().any(|name| declares(&files, name))
        }) {
            files.push(others.remove(index));
        }
        Self {
            files,
            packed: None,
        }
    }

    /// The file that plays.
    pub fn entry(&self) -> &Source {
        &self.files[0]
    }

    /// The entry's own folder, if it has one that it can run in.
    pub(super) fn own_folder(&self) -> Option<&Path> {
        self.packed.is_none().then(|| self.entry().folder())
    }

    /// Copies into `folder` the small files beside the entry, which it may want to read.
    pub(super) fn copy_data(&self, folder: &Path) {
        let entry = self.entry();
        let beside = || {
            let items = entry.folder().read_dir().into_iter().flatten().flatten();
            let files = items.filter_map(|item| {
                let (name, found) = (item.file_name().into_string().ok()?, item.metadata().ok()?);
                let is_data = !names::is_hidden(&name) && !names::is_source(&name);
                let is_small = found.is_file() && found.len() <= MAX_DATA_BYTES;
                (is_data && is_small && names::may_share_author(&entry.name, &name))
                    .then(|| (name, item.path()))
            });
            files.take(MAX_NEIGHBOURS).collect()
        };
        let files: Vec<_> = self.packed.as_ref().map_or_else(beside, |hand_in| {
            let files = hand_in.data.iter();
            files
                .map(|file| (file.name.clone(), file.path.clone()))
                .collect()
        });
        for (name, path) in files {
            // A name that this system refuses is one that the entry could not open either.
            if let Some(name) = Path::new(&name).file_name() {
                let _ = std::fs::copy(path, folder.join(name));
            }
        }
    }
}

/// Whether any of `sources` declares `name` at its top level.
pub fn declares(sources: &[Source], name: &str) -> bool {
    let mut declared = sources.iter().flat_map(Source::declared);
    declared.any(|known| known == name)
}

fn sees(user: &Source, package: &[String]) -> bool {
    let is_imported = |import: &Vec<String>| !package.is_empty() && import.starts_with(package);
    let is_spelt_out =
        !package.is_empty() && user.text.contains(&format!("{}.", package.join(".")));
    user.package == package || user.imports.iter().any(is_imported) || is_spelt_out
}

/// The sources with wanted names in the entry's folder and in those of the packages that it names.
fn neighbours(entry: &Source, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Source> {
    let folder = entry.folder();
    let package_root = folder.join("../".repeat(entry.package.len()));
    let mut folders = vec![folder.to_owned()];
    let mut words: Vec<_> = entry.words.iter().collect();
    words.sort();
    folders.extend(words.into_iter().map(|word| folder.join(word)));
    for import in &entry.imports {
        for length in 1..=import.len() {
            let package: PathBuf = import[..length].iter().collect();
            folders.extend([folder.join(&package), package_root.join(&package)]);
        }
    }
    let mut files: Vec<_> = folders
        .iter()
        .filter_map(|folder| folder.canonicalize().ok()?.read_dir().ok())
        .flatten()
        .flatten()
        .filter(|item| {
            let name = item.file_name().to_string_lossy().into_owned();
            !names::is_hidden(&name) && is_wanted(&name)
        })
        .map(|item| item.path())
        .take(MAX_NEIGHBOURS)
        .collect();
    files.sort();
    files.dedup();
    let mut sources: Vec<_> = files.iter().flat_map(|file| Source::read(file)).collect();
    put_likeliest_first(&mut sources);
    sources
}

/// Another entry, or an old copy such as "Board (1).java", is used only if nothing else will do.
fn put_likeliest_first(sources: &mut [Source]) {
    sources.sort_by_key(|source| {
        let stem = names::split_extension(&source.name).0;
        let is_well_named = source.declared().any(|name| stem == name);
        (source.implements_interface(), !is_well_named)
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::handins::find_class;

    #[test]
    fn nobody_is_given_the_helper_of_another() {
        let folder = tempfile::tempdir().unwrap();
        let entry = "class Mine implements Connect4Interface { Helper helper; }";
        for (name, text) in [
            ("a_1_1_Helper.java", "class Helper {}"),
            ("b_2_2_Helper.java", "class Helper {}"),
            ("b_2_3_c4Group2.java", entry),
            ("b_2_10_Helper-1.java", "class Helper {}"),
            ("c_3_4_c4Group3.java", entry),
            ("c4Group4.java", entry),
            (
                "c4Group5.java",
                "class Helper implements Connect4Interface {}",
            ),
        ] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let class = find_class(folder.path()).unwrap();
        for (index, expected) in [
            (1, &["b_2_3_c4Group2.java", "b_2_10_Helper-1.java"][..]),
            (2, &["c_3_4_c4Group3.java"]),
            (3, &["c4Group4.java"]),
        ] {
            let named = Sources::beside(&folder.path().join(expected[0])).unwrap();
            for sources in [named, Sources::of(&class[index]).unwrap()] {
                let names: Vec<_> = sources.files.iter().map(|file| &file.name).collect();
                assert_eq!(names, expected);
            }
        }
    }
}
