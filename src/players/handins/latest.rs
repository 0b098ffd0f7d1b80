//! From all that a submitter sent to the one version of each file that counts.

use std::{cmp::Reverse, path::Path};

use super::{
    File, HandIn,
    listing::{Content, Item, Listing},
    names::{self, Original, Upload},
    submitters::Submission,
};
use crate::text::printable;

/// The most names in one message.
const MAX_LISTED: usize = 4;

/// An item, and the place in its path of the file or folder that was sent.
#[derive(Clone, Copy)]
struct Sent<'a>(&'a Item, usize);

impl<'a> Sent<'a> {
    fn name(self) -> &'a str {
        let Self(item, sent_at) = self;
        let (last, original) = (&item.parts[item.parts.len() - 1], &item.original.name);
        // Inside what was sent, a function such as `turn_1_2_times.m` only looks like an upload.
        let is_own_name =
            sent_at + 1 < item.parts.len() && Upload::parse(last).is_some() && last.ends_with(".m");
        if is_own_name && !names::is_matlab_exercise(original) {
            last
        } else {
            original
        }
    }

    /// Its path within the hand-in.
    fn path(self) -> String {
        let Self(item, sent_at) = self;
        item.parts[sent_at.min(item.parts.len() - 1)..].join("/")
    }

    fn upload(self) -> Option<Upload<'a>> {
        Upload::parse(self.0.parts.get(self.1)?)
    }

    /// A key by which the version that counts is the greatest.
    fn lateness(self) -> impl Ord {
        let Self(item, sent_at) = self;
        let folders = item.parts.get(sent_at..item.parts.len() - 1);
        let folders = folders.unwrap_or_default();
        let zips = folders.iter().filter(|folder| names::is_zip(folder));
        let zips = zips.map(|zip| Original::of(zip));
        // An upload named `(1)` is a second one. Inside a folder it is a copy, which nothing calls.
        let copy = i64::from(item.original.copy) * if folders.is_empty() { 1 } else { -1 };
        (
            self.upload().map(|upload| upload.serial),
            !folders.iter().skip(1).any(|name| names::is_set_aside(name)),
            zips.map(|zip| zip.resubmission + zip.copy).sum::<u32>(),
            Reverse(folders.len()),
            item.original.resubmission,
            copy,
            names::in_counting_order(&self.path()),
        )
    }

    fn file(self, listing: &Listing) -> Option<File> {
        let Content::File(path) = &self.0.content else {
            return None;
        };
        let mut place = listing.root.clone();
        place.extend(&self.0.parts[1..]);
        Some(File {
            name: self.name().into(),
            handed_in: self.0.parts.last()?.clone(),
            path: path.clone(),
            place,
        })
    }
}

/// What counts of `submission`.
pub fn hand_in(submission: &Submission, listing: &Listing) -> HandIn {
    let sent = |items: &[(_, usize)]| -> Vec<Sent> {
        let mut sent: Vec<_> = items.iter().map(|&(item, at)| Sent(item, at)).collect();
        sent.retain(|sent| sent.0.content != Content::Folder);
        sent.sort_by_cached_key(|sent| Reverse(sent.lateness()));
        sent
    };
    let own = sent(&submission.items);
    let (mut latest, mut notes) = (Vec::<Sent>::new(), Vec::new());
    let mut unreadable = Vec::new();
    for (index, &one) in own.iter().chain(&sent(&submission.shared)).enumerate() {
        let is_same =
            |other: &&Sent| other.name() == one.name() && other.0.package == one.0.package;
        match (&one.0.content, latest.iter().find(is_same)) {
            (Content::Unreadable(cause), _) => unreadable.push(format!("{}: {cause}", one.path())),
            (Content::File(_), None) => latest.push(one),
            (_, Some(later)) if names::is_source(one.name()) && index < own.len() => {
                notes.push(format!("{} is taken, and not {}", later.path(), one.path()));
            }
            _ => {}
        }
    }
    let entry = entry_among(&latest, &mut notes);
    if own
        .iter()
        .filter_map(|one| one.upload())
        .any(|upload| upload.is_late)
    {
        notes.insert(0, "handed in late".into());
    }
    let reason = if latest.iter().any(|one| names::is_source(one.name())) {
        notes.extend(unreadable.into_iter().take(MAX_LISTED));
        None
    } else {
        Some(reason(&own, unreadable))
    };
    let is_wanted = |one: &&Sent| names::is_source(one.name()) || names::is_info(one.name());
    let is_data = |one: &&Sent| {
        let folder = |sent: Sent| sent.0.parts.split_last().map(|(_, folder)| folder.to_vec());
        !is_wanted(one) && entry.is_some_and(|entry| folder(entry) == folder(**one))
    };
    let files = |is_taken: &dyn Fn(&&Sent) -> bool| {
        let taken = latest.iter().filter(is_taken);
        taken.filter_map(|one| one.file(listing)).collect()
    };
    let submitter = submitter(submission, listing);
    let group = entry
        .filter(|entry| names::is_named_as_entry(entry.name()))
        .and_then(|entry| names::group_id(entry.name()))
        .filter(|_| submission.account.is_some() || !names::is_group_folder(&submitter));
    let sources = own.iter().filter(|one| names::is_source(one.name()));
    let sources = sources.filter_map(|one| one.file(listing));
    HandIn {
        name: group.map_or(submitter.clone(), |id| format!("Group{id}")),
        submitter,
        files: files(&is_wanted),
        reason,
        notes,
        entry: entry.and_then(|entry| entry.file(listing)),
        data: files(&is_data),
        is_single_file: false,
        sent: sources.map(|file| file.place).collect(),
        _scratch: listing.scratch.clone(),
    }
}

/// The name of whoever sent it. One file that does not tell goes by its folder.
fn submitter(submission: &Submission, listing: &Listing) -> String {
    let is_one_file = listing.items[0].content != Content::Folder && submission.account.is_none();
    let real = listing.root.canonicalize().ok().filter(|_| is_one_file);
    let folder =
        real.and_then(|real| Some(printable(&real.parent()?.file_name()?.to_string_lossy())));
    folder.unwrap_or(submission.submitter.clone())
}

/// The Java file that plays, among files that stand latest first. Any others are its sparring partners.
fn entry_among<'a>(latest: &[Sent<'a>], notes: &mut Vec<String>) -> Option<Sent<'a>> {
    let merit = |one: &Sent| {
        let is_named_so = names::is_named_as_entry(one.name());
        let is_starter = names::group_id(one.name()) == Some("0");
        (one.0.plays, is_named_so && !is_starter, is_named_so)
    };
    let best = latest.iter().min_by_key(|one| Reverse(merit(one)));
    let entry = *best.filter(|one| one.0.plays || names::is_named_as_entry(one.name()))?;
    let others = latest
        .iter()
        .filter(|one| one.0.plays && !std::ptr::eq(one.0, entry.0));
    let others: Vec<_> = others.map(|one| one.path()).collect();
    if !others.is_empty() {
        notes.push(format!(
            "{} plays, and not {}",
            entry.path(),
            listed(&others)
        ));
    }
    Some(entry)
}

fn reason(own: &[Sent], unreadable: Vec<String>) -> String {
    let names: Vec<_> = own.iter().map(|one| one.name().to_owned()).collect();
    match unreadable.into_iter().next() {
        Some(cause) => cause,
        None if names.is_empty() => "its folder is empty".into(),
        None => format!("it holds no .m or .java file, only {}", listed(&names)),
    }
}

fn listed(names: &[String]) -> String {
    match names.len().saturating_sub(MAX_LISTED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..MAX_LISTED].join(", ")),
    }
}

/// The `info` file that lies beside the Java entry `file`, and is by its author.
pub fn info_beside(file: &Path) -> Option<File> {
    let own = file.file_name()?.to_string_lossy();
    let folder = file.with_file_name(".").read_dir().ok()?;
    folder.flatten().find_map(|item| {
        let handed_in = printable(&item.file_name().to_string_lossy());
        let name = Original::of(&handed_in).name;
        let is_wanted = Original::of(&own).name.ends_with(".java")
            && names::is_info(&name)
            && names::may_share_author(&own, &handed_in);
        is_wanted.then(|| File {
            name,
            handed_in,
            path: item.path(),
            place: item.path(),
        })
    })
}
