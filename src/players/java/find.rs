//! Finding the entries in a folder of homework, and naming each by its group.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::Source;
use crate::text::{FileError, name_of, printable};

const MAX_FILES: usize = 200_000;

/// What a folder holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Each entry's name and file, with group 2 before group 10. A group that handed in nothing
    /// has its folder here, so that it is left out by name and not missed.
    pub entries: Vec<(String, PathBuf)>,
    /// The other folders at the top that hold no entry.
    pub empty_handed: Vec<String>,
}

/// Looks at any depth below `root`, for files named as `c4Group1.java` or that implement the interface.
pub fn find_entries(root: &Path) -> Result<Found, FileError> {
    let mut candidates = Vec::new();
    let (files, top_folders) = java_files(root)?;
    for file in &files {
        let is_named_so = is_named_as_entry(file);
        let is_helper = || files.iter().any(|other| is_named_after(file, other));
        let implements = || Source::read(&root.join(file)).is_ok_and(|s| s.implements_interface());
        if is_named_so && !is_helper() || implements() {
            candidates.push((file.clone(), is_named_so));
        }
    }
    // Beside a group's real entry, other players are its sparring partners.
    let named: Vec<_> = candidates.iter().filter(|(_, is)| *is).cloned().collect();
    candidates.retain(|(file, is_named_so)| {
        let is_beside = |(real, _): &(PathBuf, bool)| {
            let group = group_folder(file);
            let same_folder = file.parent() == real.parent() && file.components().count() > 1;
            same_folder || (group.is_some() && group == group_folder(real))
        };
        *is_named_so || !named.iter().any(is_beside)
    });
    let files: Vec<_> = candidates.into_iter().map(|(file, _)| file).collect();
    if files.is_empty() {
        return Err(FileError::new(
            root,
            "it holds no entry: no file is named as c4Group1.java or implements Connect4Interface",
        ));
    }
    let names: Vec<_> = files.iter().map(|file| group_of(file, &files)).collect();
    let mut found = Found::default();
    for (file, name) in files.iter().zip(&names) {
        let name = if names.iter().filter(|other| *other == name).count() > 1 {
            let path: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
            format!("{name} ({})", path.join("/"))
        } else {
            name.clone()
        };
        found.entries.push((printable(&name), root.join(file)));
    }
    for folder in top_folders
        .iter()
        .filter(|folder| !files.iter().any(|file| file.starts_with(folder)))
    {
        if is_group_name(folder) {
            found.entries.push((name_of(folder), root.join(folder)));
        } else {
            found.empty_handed.push(name_of(folder));
        }
    }
    found
        .entries
        .sort_by_cached_key(|(name, _)| in_counting_order(name));
    Ok(found)
}

/// Whether `file` is named as Java source, and is not one of macOS's `._` companions.
pub fn is_java(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("java") && !is_hidden(file)
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
}

/// The Java files below `root` and the folders directly in it, both sorted and relative to it.
pub fn java_files(root: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), FileError> {
    root.read_dir()
        .map_err(|error| FileError::io(root, &error))?;
    let (mut files, mut top_folders, mut looked_at) = (Vec::new(), Vec::new(), 0);
    let mut seen = HashSet::new();
    // Links to folders are followed only at the top, and last, so that a folder goes by its own name.
    let mut starts = vec![root.to_owned()];
    while let Some(start) = starts.pop() {
        let is_new = |folder: &Path, seen: &mut HashSet<_>| {
            folder.canonicalize().is_ok_and(|real| seen.insert(real))
        };
        let walk = WalkDir::new(start).into_iter().filter_entry(|item| {
            let is_start = item.depth() == 0;
            let is_folder = is_start || item.file_type().is_dir();
            (is_start || !is_hidden(item.path())) && (!is_folder || is_new(item.path(), &mut seen))
        });
        for item in walk.flatten() {
            looked_at += 1;
            if looked_at > MAX_FILES {
                return Err(FileError::new(
                    root,
                    "it holds over 200,000 files: name the entries' own folder",
                ));
            }
            let path = item.path().strip_prefix(root).unwrap_or(item.path());
            let is_at_top = path.components().count() == 1;
            match item.path().is_dir() {
                true if !is_at_top => {}
                true if item.depth() > 0 && item.path_is_symlink() => {
                    starts.push(item.path().into())
                }
                true => top_folders.push(path.to_owned()),
                false if is_java(path) => files.push(path.to_owned()),
                false => {}
            }
        }
    }
    files.sort();
    top_folders.sort();
    Ok((files, top_folders))
}

fn stem(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// `Group1` for `c4Group1.java` or `Connect4Group1.java`.
fn group_in_name(file: &Path) -> Option<String> {
    let stem = stem(file);
    let at = stem.to_ascii_lowercase().find("group")?;
    let before = stem[..at].trim_end_matches(['_', '-']).to_ascii_lowercase();
    ["c4", "connect4"]
        .contains(&before.as_str())
        .then(|| stem[at..].into())
}

fn is_named_as_entry(file: &Path) -> bool {
    let helper_words = ["test", "main", "helper", "board", "node", "util"];
    group_in_name(file).is_some_and(|group| {
        let group = group.to_ascii_lowercase();
        !helper_words.iter().any(|word| group.contains(word))
    })
}

/// Whether `file` is named as `c4Group2Eval.java` is after the `c4Group2.java` beside it.
fn is_named_after(file: &Path, entry: &Path) -> bool {
    file.parent() == entry.parent()
        && group_in_name(file)
            .zip(group_in_name(entry))
            .is_some_and(|(longer, group)| {
                longer
                    .strip_prefix(&group)
                    .is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii_digit()))
            })
}

fn is_group_name(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_ascii_lowercase();
    let name = name.to_string_lossy();
    let words = ["groups", "project", "work", "assignment"];
    name.starts_with("group") && !words.iter().any(|word| name.contains(word))
}

/// The outermost folder with a name such as `group1`.
fn group_folder(file: &Path) -> Option<&Path> {
    file.ancestors()
        .skip(1)
        .filter(|folder| is_group_name(folder))
        .last()
}

/// The group's folder, or else the group in the file's name, or else the outermost folder of its own.
fn group_of(file: &Path, all: &[PathBuf]) -> String {
    let folder_name = |folder: &Path| Some(folder.file_name()?.to_string_lossy().into_owned());
    let is_unique = |group: &String| {
        let groups = all.iter().filter_map(|other| group_in_name(other));
        groups.filter(|other| other == group).count() == 1
    };
    let own_folder = || {
        let is_own = |folder: &&Path| all.iter().filter(|f| f.starts_with(folder)).count() == 1;
        file.ancestors()
            .skip(1)
            .filter(is_own)
            .filter_map(folder_name)
            .last()
    };
    group_folder(file)
        .and_then(folder_name)
        .or_else(|| group_in_name(file).filter(is_unique))
        .or_else(own_folder)
        .unwrap_or_else(|| stem(file))
}

/// A key that compares runs of digits as numbers.
fn in_counting_order(name: &str) -> (Vec<String>, String) {
    let lower = name.to_lowercase();
    let runs = lower
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[u8]| {
        let width = if run[0].is_ascii_digit() { 20 } else { 0 };
        format!("{:0>width$}", String::from_utf8_lossy(run))
    };
    (runs.map(padded).collect(), name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAYER: &str = "class Mine implements Connect4Interface {}";

    fn names_in(files: &[(&str, &str)]) -> (Vec<String>, Vec<String>) {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let found = find_entries(root.path()).unwrap();
        let names = found.entries.into_iter().map(|(name, _)| name).collect();
        (names, found.empty_handed)
    }

    #[test]
    fn entries_are_told_from_the_files_beside_them() {
        let (names, empty_handed) = names_in(&[
            ("group10/hw1/c4Group10.java", "not even Java"),
            ("group2/hw1/c4Group2.java", PLAYER),
            ("group2/hw1/c4Group2Test.java", "class Test {}"),
            ("group2/hw1/c4Group2Eval.java", "class Eval {}"),
            ("group2/hw1/Connect4Group2Driver.java", "class Driver {}"),
            ("group_project/ants/c4Group7.java", PLAYER),
            ("notes/marks.txt", ""),
            ("group2/test/Sparring.java", PLAYER),
            ("group2/hw1/._c4Group2.java", ""),
            ("__MACOSX/group2/c4Group2.java", ""),
            (
                "group3/Connect4Interface.java",
                "interface Connect4Interface {}",
            ),
            ("late/c4Group4.JAVA", PLAYER),
            ("late/owls/src/Mine.java", PLAYER),
        ]);
        assert_eq!(
            names,
            ["group2", "group3", "Group4", "Group7", "group10", "owls"]
        );
        assert_eq!(empty_handed, ["notes"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_at_the_top_is_followed_unless_it_leads_to_a_known_folder() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in ["class/group1", "elsewhere"] {
            std::fs::create_dir_all(path(name)).unwrap();
            std::fs::write(path(name).join("Mine.java"), PLAYER).unwrap();
        }
        for (target, link) in [
            ("elsewhere", "class/group2"),
            ("class/group1", "class/group0"),
            ("class", "class/group3"),
        ] {
            std::os::unix::fs::symlink(path(target), path(link)).unwrap();
        }
        let entries = find_entries(&path("class")).unwrap().entries;
        assert!(
            entries
                .iter()
                .map(|(name, _)| name)
                .eq(["group1", "group2"])
        );
    }

    #[test]
    fn two_entries_never_share_a_name() {
        let (names, _) = names_in(&[
            ("group1/c4Group1.java", PLAYER),
            ("group1/old/c4Group1.java", PLAYER),
            ("ants/c4Group0.java", PLAYER),
            ("bees/c4Group0.java", PLAYER),
        ]);
        assert_eq!(
            names,
            [
                "ants",
                "bees",
                "group1 (group1/c4Group1.java)",
                "group1 (group1/old/c4Group1.java)"
            ]
        );
    }
}
