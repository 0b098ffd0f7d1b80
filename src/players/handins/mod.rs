//! Finding each submitter's files in a folder or a zip, such as Canvas and Moodle download.
//!
//! `listing` sees through folders and zips alike, `submitters` says whose each file is, and `latest`
//! chooses one version of each. `names` reads what a file's name tells.

mod latest;
mod listing;
pub(super) mod names;
mod submitters;
#[cfg(test)]
mod tests;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::TempDir;

use self::{listing::Listing, submitters::Submission};
use crate::text::FileError;

pub use listing::{MAX_DATA_BYTES, files_below};

/// What one submitter handed in.
#[derive(Clone, Debug)]
pub struct HandIn {
    /// Their group, unless another submitter claims it too; or else [`HandIn::submitter`].
    pub name: String,
    /// Their name in Canvas or Moodle, or else that of their folder.
    pub submitter: String,
    /// The latest version of each `.m`, `.java` and `info` file.
    pub files: Vec<File>,
    /// Why nothing can be run.
    pub reason: Option<String>,
    /// What a marker should know: lateness, resubmissions and files that could not be read.
    pub notes: Vec<String>,
    /// The Java file that plays.
    pub(super) entry: Option<File>,
    /// The other files beside it, which it may read.
    pub(super) data: Vec<File>,
    /// Whether the entry was named alone, so that its helpers are still to be looked for beside it.
    pub(super) is_single_file: bool,
    /// Where each of their source files is, old versions too.
    sent: Vec<PathBuf>,
    _scratch: Option<Arc<TempDir>>,
}

/// One file of a hand-in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name as the course expects it: `myLn.m` for `lee_1004_55504_myLn-1.m`.
    pub name: String,
    /// Its name as it was handed in.
    pub handed_in: String,
    /// Where its bytes are now, under any name.
    pub path: PathBuf,
    /// Its path as a person would write it, through any zips.
    pub place: PathBuf,
}

impl File {
    /// Whether it is Java source.
    pub fn is_java(&self) -> bool {
        self.name.ends_with(".java")
    }
}

impl HandIn {
    /// Whether any of its files is Java source.
    pub fn has_java(&self) -> bool {
        self.files.iter().any(File::is_java)
    }

    /// Whether it has the `info` file that the Java course asks for.
    pub fn has_info(&self) -> bool {
        self.files.iter().any(|file| names::is_info(&file.name))
    }

    /// Whether the source file at `path` is theirs, though it may not be the latest.
    pub fn has_sent(&self, path: &Path) -> bool {
        self.sent.iter().any(|sent| sent == path)
    }

    /// The Java file that plays, or else why there is none.
    pub fn java_entry(&self) -> Result<&File, String> {
        self.entry.as_ref().ok_or_else(|| match &self.reason {
            Some(reason) => reason.clone(),
            None if self.has_java() => "none of its classes implements Connect4Interface".into(),
            None => "it holds no .java file".into(),
        })
    }
}

/// One submitter's work: a folder, a zip or one file.
pub fn find_one(path: &Path) -> Result<HandIn, FileError> {
    let listing = Listing::of(path)?;
    let mut downloaded = submitters::split(&listing.items);
    downloaded.retain(|submission| submission.account.is_some() && submission.has_exercise());
    if downloaded.len() > 1 {
        let count = downloaded.len();
        let cause = format!("it holds the work of {count} submitters: name it with --entries");
        return Err(FileError::new(path, cause));
    }
    let submission = downloaded
        .pop()
        .unwrap_or_else(|| Submission::whole(&listing.items));
    let mut hand_in = latest::hand_in(&submission, &listing);
    if path.is_file() && !names::is_zip(&path.to_string_lossy()) {
        hand_in.is_single_file = true;
        hand_in.files.extend(latest::info_beside(path));
    }
    Ok(hand_in)
}

/// The work of every submitter in a folder or a zip, with group 2 before group 10. No two share a name.
pub fn find_class(path: &Path) -> Result<Vec<HandIn>, FileError> {
    let listing = Listing::of(path)?;
    let submissions = submitters::split(&listing.items);
    let mut class: Vec<_> = submissions
        .iter()
        .map(|submission| latest::hand_in(submission, &listing))
        .collect();
    if class.is_empty() {
        let cause = "it holds no hand-in: no submitter's folder, zip, .m file or Java entry";
        return Err(FileError::new(path, cause));
    }
    for index in namesakes(&class, |hand_in| &hand_in.submitter) {
        let hand_in = &mut class[index];
        let told_apart = format!("{} ({})", hand_in.submitter, submissions[index].origin);
        if hand_in.name == hand_in.submitter {
            hand_in.name.clone_from(&told_apart);
        }
        hand_in.submitter = told_apart;
    }
    // Whoever gives up a group's name may thereby take another's, so this goes round again.
    while let Some(index) = namesakes(&class, |hand_in| &hand_in.name)
        .into_iter()
        .find(|&index| class[index].name != class[index].submitter)
    {
        let claimed = class[index].name.to_lowercase();
        for hand_in in &mut class {
            if hand_in.name.to_lowercase() == claimed {
                hand_in.name.clone_from(&hand_in.submitter);
            }
        }
    }
    class.sort_by_cached_key(|hand_in| names::in_counting_order(&hand_in.name));
    Ok(class)
}

/// The places of those that share their `name` with another, in either case.
fn namesakes(class: &[HandIn], name: fn(&HandIn) -> &String) -> Vec<usize> {
    let names: Vec<_> = class.iter().map(|one| name(one).to_lowercase()).collect();
    let is_shared = |&index: &usize| names.iter().filter(|name| **name == names[index]).count() > 1;
    (0..class.len()).filter(is_shared).collect()
}
