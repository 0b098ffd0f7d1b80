//! From specs and hand-ins to named players, matched with those that a file remembers.

use std::path::{Path, PathBuf};

use super::News;
use crate::{
    game::{HasEngine, Side},
    players::{
        self, JavaSpec, Kind, Seat,
        handins::{self, HandIn},
        java::{self, Jdk, Sources},
    },
    text::{FileError, printable, quoted},
    tournament::{
        Plan, Request, RunError,
        plan::{Entrant, LeftOut, MAX_PLAYERS},
    },
};

/// A player that has been entered.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its name, which no other has.
    pub name: String,
    /// How it plays.
    pub kind: Kind,
    /// What a Java entry is made of, or else why it cannot play.
    pub sources: Option<Result<Sources, String>>,
    /// Who handed it in, if it was found among hand-ins.
    pub submitter: Option<String>,
    /// What a marker should know of its hand-in.
    pub notes: Vec<String>,
}

impl Candidate {
    /// A player that is named by its spec.
    pub fn new(name: String, kind: Kind) -> Self {
        let sources = match &kind {
            Kind::Java(spec) => {
                Some(Sources::beside(&spec.file).map_err(|error| error.to_string()))
            }
            _ => None,
        };
        Self {
            name,
            kind,
            sources,
            submitter: None,
            notes: Vec::new(),
        }
    }

    /// The Java entry of `hand_in`.
    pub fn handed_in(hand_in: &HandIn) -> Self {
        let file = hand_in.java_entry().map(|file| file.place.clone());
        Self {
            name: hand_in.name.clone(),
            kind: Kind::Java(JavaSpec::of(file.unwrap_or_default())),
            sources: Some(Sources::of(hand_in)),
            submitter: Some(hand_in.submitter.clone()),
            notes: hand_in.notes.clone(),
        }
    }

    /// The Java entry of `spec` as version 1 of the file took it, if that is the stored `entrant`.
    fn as_in_version_1(entrant: &Entrant, spec: JavaSpec) -> Option<Self> {
        let candidate = Self {
            name: entrant.name.clone(),
            sources: Some(Ok(Sources::beside_as_in_version_1(&spec.file).ok()?)),
            kind: Kind::Java(spec),
            submitter: None,
            notes: Vec::new(),
        };
        (candidate.fingerprint() == entrant.fingerprint).then_some(candidate)
    }

    /// What the file remembers of it.
    pub fn entrant(&self) -> Entrant {
        Entrant {
            name: self.name.clone(),
            spec: printable(&self.kind.to_string()),
            fingerprint: self.fingerprint(),
            base: None,
            submitter: self.submitter.clone(),
        }
    }

    /// What the file remembers of it when it cannot play.
    pub fn left_out(&self, cause: String, message: String) -> LeftOut {
        LeftOut {
            name: self.name.clone(),
            cause,
            message,
            submitter: self.submitter.clone(),
        }
    }

    /// FNV-1a, which unlike the standard library's hash is the same in every release.
    fn fingerprint(&self) -> Option<String> {
        let Kind::Java(spec) = &self.kind else {
            return None;
        };
        let options = Kind::Java(JavaSpec {
            file: "".into(),
            ..spec.clone()
        });
        let files = self.sources.iter().flatten().flat_map(|all| &all.files);
        let hash = (options.to_string().bytes())
            .chain(files.flat_map(|file| file.text.bytes()))
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            });
        Some(format!("{hash:016x}"))
    }
}

/// Names everyone in `request`, as the `stored` plan does if there is one, and refuses at once any
/// player that can be seen not to work.
pub fn candidates<G: HasEngine>(
    request: &Request,
    stored: Option<&Plan>,
    tell: &mut dyn FnMut(News),
) -> Result<Vec<Candidate>, RunError> {
    for start in request.starts::<G>()? {
        let seat = Seat {
            size: start.size(),
            side: Side::First,
            seed: 0,
            resources: request.resources,
        };
        for spec in &request.players {
            players::seat::<G>(spec, seat)?;
        }
    }
    if !request.entries.is_empty() {
        java::check_game::<G>()?;
    }
    let mut all = named_one_by_one(request, stored)?;
    let first_entry = all.len();
    if let Some(stored) = stored {
        let found = entries_of_version_1(request, stored, &all)?;
        all.extend(found);
    }
    let old_entries = all[first_entry..].to_vec();
    for path in &request.entries {
        let class = handins::find_class(path)?;
        if !class.iter().any(HandIn::has_java) {
            return Err(FileError::new(path, "it holds no entry: it has no .java file").into());
        }
        Jdk::find()?;
        for hand_in in class.iter().filter(|one| !is_among(one, &old_entries)) {
            let mut candidate = Candidate::handed_in(hand_in);
            let known = stored.and_then(|plan| plan.name_of_submitter(&hand_in.submitter));
            let can_play = matches!(candidate.sources, Some(Ok(_)));
            if let Some(stored) = stored.filter(|_| known.is_none() && !request.extend)
                && (!can_play || !old_entries.is_empty())
            {
                if !stored.is_left_out(&hand_in.name) {
                    let name = &hand_in.name;
                    tell(News::Note(format!(
                        "{name} is not in this tournament: --extend adds late entries"
                    )));
                }
                continue;
            }
            // A late entry may claim the same group, which must not rename one that has played.
            let name = known.filter(|name| all.iter().all(|other| other.name != *name));
            candidate.name = free_name(name.unwrap_or(&hand_in.name), &all);
            all.push(candidate);
        }
    }
    let count = all.len();
    if !(2..=MAX_PLAYERS).contains(&count) {
        let cause =
            format!("a tournament needs from 2 to {MAX_PLAYERS} players, and this has {count}");
        return Err(cause.into());
    }
    if request.sprt.is_some() && (count != 2 || request.games % 2 == 1) {
        let cause = "--sprt needs exactly two players, and an even number of games";
        return Err(cause.to_owned().into());
    }
    Ok(all)
}

fn named_one_by_one(request: &Request, stored: Option<&Plan>) -> Result<Vec<Candidate>, RunError> {
    let mut all = Vec::new();
    for spec in &request.players {
        let name = free_name(&spec.label(), &all);
        if name != spec.label() && spec.name.is_some() {
            let name = quoted(&spec.label());
            return Err(format!("two players are named {name}: give each its own NAME=").into());
        }
        let mut entrants = stored.iter().flat_map(|plan| &plan.players);
        let as_before = match (entrants.find(|entrant| entrant.name == name), &spec.kind) {
            (Some(entrant), Kind::Java(java)) => Candidate::as_in_version_1(entrant, java.clone()),
            _ => None,
        };
        all.push(as_before.unwrap_or_else(|| Candidate::new(name, spec.kind.clone())));
    }
    Ok(all)
}

/// `wanted`, with a number after it if one of `taken` has that name.
fn free_name(wanted: &str, taken: &[Candidate]) -> String {
    let (mut name, mut copy) = (wanted.to_owned(), 1);
    while taken.iter().any(|other| other.name == name) {
        copy += 1;
        name = format!("{wanted} #{copy}");
    }
    name
}

/// The entries that version 1 found in folders. It named them by other rules and kept no submitters,
/// so each is known again by its fingerprint.
fn entries_of_version_1(
    request: &Request,
    stored: &Plan,
    named: &[Candidate],
) -> Result<Vec<Candidate>, RunError> {
    let is_wanted = |entrant: &&Entrant| {
        let is_named = named.iter().any(|other| other.name == entrant.name);
        entrant.fingerprint.is_some() && entrant.submitter.is_none() && !is_named
    };
    let wanted: Vec<_> = stored.players.iter().filter(is_wanted).collect();
    if wanted.is_empty() || request.entries.is_empty() {
        return Ok(Vec::new());
    }
    let folders = request.entries.iter();
    let files: Vec<_> = folders
        .flat_map(|folder| handins::files_below(folder))
        .collect();
    let find = |entrant: &Entrant| {
        // The folder may have moved, so the file is one whose path ends most like the stored one.
        let likeness = |file: &PathBuf| {
            let old = Path::new(&entrant.spec).iter().rev();
            let pairs = old.zip(file.iter().rev());
            let is_same = |(old, new): &(&std::ffi::OsStr, &std::ffi::OsStr)| {
                *old.to_string_lossy() == printable(&new.to_string_lossy())
            };
            pairs.take_while(is_same).count()
        };
        let mut files: Vec<_> = files.iter().filter(|file| likeness(file) > 0).collect();
        files.sort_by_key(|file| std::cmp::Reverse(likeness(file)));
        let mut specs = files.into_iter().map(|file| JavaSpec::of(file.clone()));
        let found = specs.find_map(|spec| Candidate::as_in_version_1(entrant, spec));
        found.ok_or_else(|| {
            let difference = format!("the player {} has changed since", quoted(&entrant.name));
            super::refusal(request, &difference)
        })
    };
    wanted.into_iter().map(find).collect()
}

/// Whether one of `old_entries` is a file of `hand_in`, or an earlier version of one.
fn is_among(hand_in: &HandIn, old_entries: &[Candidate]) -> bool {
    old_entries.iter().any(|old| match &old.kind {
        Kind::Java(spec) => hand_in.has_sent(&spec.file),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_that_of_the_first_release_in_every_encoding() {
        let text = "class A implements Connect4Interface { /* café € */ }\r\n";
        let marked = format!("\u{feff}{text}");
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("A.java");
        for bytes in [
            text.as_bytes().to_vec(),
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
        ] {
            std::fs::write(&file, bytes).unwrap();
            let spec = JavaSpec {
                base: Some(0),
                ..JavaSpec::of(file.clone())
            };
            let candidate = Candidate::new("A".into(), Kind::Java(spec));
            assert_eq!(candidate.fingerprint().unwrap(), "169001cbc68056e5");
        }
    }
}
