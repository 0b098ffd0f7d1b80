//! Saying whose each file is.

use std::collections::{BTreeMap, HashSet};

use super::{
    listing::{Content, Item},
    names::{self, Original, Upload},
};

/// Files that people hand in though we cannot run them. One that lies loose stands for a submitter.
const UNUSABLE: [&str; 10] = [
    "rar", "7z", "tar", "gz", "tgz", "jar", "pdf", "doc", "docx", "mlx",
];
/// No class is sorted into folders deeper than this.
const MAX_DEPTH: usize = 16;

/// All the files of one submitter, old versions too.
#[derive(Default)]
pub struct Submission<'a> {
    /// Their name.
    pub submitter: String,
    /// Their number in Canvas or Moodle.
    pub account: Option<&'a str>,
    /// What tells them from a namesake: that number, or else a path.
    pub origin: String,
    /// Each item, and the place in its path of the file or folder that they sent.
    pub items: Vec<(&'a Item, usize)>,
    /// Helpers that lie loose beside several entries, and bear nobody's name.
    pub shared: Vec<(&'a Item, usize)>,
}

impl<'a> Submission<'a> {
    /// All of `items` as one person's.
    pub fn whole(items: &'a [Item]) -> Self {
        let name = &items[0].parts[0];
        Self {
            submitter: Upload::parse(name).map_or(bare(name).into(), |upload| upload.submitter),
            items: items.iter().map(|item| (item, 0)).collect(),
            ..Self::default()
        }
    }

    /// Whether it has a file of any exercise.
    pub fn has_exercise(&self) -> bool {
        self.items
            .iter()
            .any(|(item, _)| exercise_of(item).is_some())
    }
}

/// The submissions so far, each by a key that no other submitter's files have.
type Found<'a> = BTreeMap<(Vec<String>, String), Submission<'a>>;

/// Shares out `items`, whose first is the folder or zip of a class.
pub fn split(items: &[Item]) -> Vec<Submission<'_>> {
    let (mut found, items) = (Found::new(), items.iter().collect::<Vec<_>>());
    let is_one_upload = Upload::parse(&items[0].parts[0]).is_some_and(|upload| {
        upload.name.is_empty() || items.len() == 1 || names::is_zip(upload.name)
    });
    let is_one_upload = is_one_upload && !holds_several("", &items, 0, false);
    let is_one_file = items[0].content != Content::Folder;
    let depth = usize::from(!is_one_upload && !is_one_file);
    share_out(&items, depth, &mut found);
    found.into_values().collect()
}

/// `items` by the part of their paths at `depth`.
fn children<'a>(items: &[&'a Item], depth: usize) -> BTreeMap<&'a str, Vec<&'a Item>> {
    let mut children = BTreeMap::<_, Vec<_>>::new();
    for &item in items {
        if let Some(part) = item.parts.get(depth) {
            children.entry(part.as_str()).or_default().push(item);
        }
    }
    children
}

fn is_container(name: &str, items: &[&Item], depth: usize) -> bool {
    let shows_it = |item: &&Item| item.parts.len() > depth + 1 || item.content == Content::Folder;
    names::is_zip(name) || items.iter().any(shows_it)
}

/// A folder's name, or a file's without its extension.
fn bare(name: &str) -> &str {
    let has_extension =
        names::is_zip(name) || names::is_source(name) || names::has_extension(name, &UNUSABLE);
    if has_extension {
        names::split_extension(name).0
    } else {
        name
    }
}

/// Shares out what one folder of several submitters holds.
fn share_out<'a>(items: &[&'a Item], depth: usize, found: &mut Found<'a>) {
    let children = children(items, depth);
    let is_folder = |(name, items): &(&&str, &Vec<&Item>)| is_container(name, items, depth);
    let is_only_folder = children.iter().filter(is_folder).count() == 1;
    let mut loose = Vec::new();
    for (&name, items) in &children {
        if let Some(upload) = Upload::parse(name).filter(|_| accounts_in(items, depth) < 2) {
            let submission = found.entry((Vec::new(), format!("#{}", upload.account)));
            let submission = submission.or_insert_with(|| Submission {
                submitter: match upload.submitter.as_str() {
                    "" => upload.account.into(),
                    name => name.into(),
                },
                account: Some(upload.account),
                origin: upload.account.into(),
                ..Submission::default()
            });
            let sent_at = depth + usize::from(upload.name.is_empty());
            let sent = items.iter().map(|&item| (item, sent_at));
            submission.items.extend(sent);
        } else if !is_container(name, items, depth) {
            loose.extend(items);
        } else if depth < MAX_DEPTH && holds_several(name, items, depth, is_only_folder) {
            share_out(items, depth + 1, found);
        } else {
            // `lee-1.zip` is lee's again, if there is a `lee.zip`.
            let first = Original::of(name).name;
            let is_again = children.keys().any(|other| bare(other) == bare(&first));
            let name = bare(if is_again { &first } else { name });
            let key = names::group_id(name).filter(|_| names::is_group_folder(name));
            give(found, key, name, items, depth);
        }
    }
    share_out_loose(&loose, depth, found);
}

/// Gives `items` to a submitter of their folder, who is known by a `group` or else by `name`.
fn give<'a>(
    found: &mut Found<'a>,
    group: Option<&str>,
    name: &str,
    items: &[&'a Item],
    depth: usize,
) -> (Vec<String>, String) {
    let parts = &items[0].parts;
    let own = group.map_or(name.into(), |id| format!("group{}", id.to_lowercase()));
    let key = (parts[..depth].to_vec(), own);
    let submission = found.entry(key.clone()).or_insert_with(|| Submission {
        submitter: name.into(),
        origin: parts[depth.min(1)..=depth].join("/"),
        ..Submission::default()
    });
    let sent = items.iter().map(|&item| (item, depth));
    submission.items.extend(sent);
    key
}

/// Shares out files that lie in no submitter's folder, by the groups in their names.
fn share_out_loose<'a>(loose: &[&'a Item], depth: usize, found: &mut Found<'a>) {
    let is_entry = |item: &Item| {
        let name = &item.original.name;
        item.plays && (names::is_named_as_entry(name) || names::group_id(name).is_none())
    };
    let (entries, others): (Vec<&Item>, Vec<_>) = loose.iter().partition(|item| is_entry(item));
    let (mut groups, mut players, mut shared) = (Vec::<&str>::new(), HashSet::new(), Vec::new());
    for item in entries.into_iter().chain(others) {
        let (name, handed_in) = (&item.original.name, &item.parts[depth]);
        let key = if let Some(id) = names::group_id(name) {
            let known = groups.iter().copied();
            let known = known.filter(|group| !is_entry(item) && names::is_of_group(id, group));
            let group = known.max_by_key(|group| group.len()).unwrap_or(id);
            groups.push(group);
            give(found, Some(group), &format!("Group{group}"), &[item], depth)
        } else if item.plays || names::has_extension(name, &UNUSABLE) {
            let is_again = loose.iter().any(|other| other.parts[depth] == *name);
            let name = bare(if is_again { name } else { handed_in });
            give(found, None, name, &[item], depth)
        } else if name.ends_with(".m") {
            let folder = bare(&item.parts[depth.saturating_sub(1)]);
            give(found, None, folder, &[item], depth)
        } else {
            shared.push((item, depth));
            continue;
        };
        if name.ends_with(".java") {
            players.insert(key);
        }
    }
    for key in players {
        if let Some(submission) = found.get_mut(&key) {
            submission.shared.clone_from(&shared);
        }
    }
}

/// Whether the folder or zip `name` holds the work of several submitters, as a section's does.
fn holds_several(name: &str, items: &[&Item], depth: usize, is_only_folder: bool) -> bool {
    if names::is_group_folder(name) {
        return false;
    }
    if accounts_in(items, depth) > 0 {
        return true;
    }
    let mut groups = Vec::new();
    for item in items {
        let own = &item.original.name;
        let folders = item.parts[depth + 1..].iter().filter(|part| {
            names::is_group_folder(part) && (bare(part) == *part || names::is_zip(part))
        });
        let named = folders.chain(names::is_named_as_entry(own).then_some(own));
        // Group 0 is the starter, which anybody may have kept.
        groups.extend(named.filter_map(|name| names::group_id(name).filter(|id| *id != "0")));
    }
    let shortest = groups.iter().min_by_key(|id| id.len());
    if shortest.is_some_and(|first| groups.iter().any(|id| !names::is_of_group(id, first))) {
        return true;
    }
    let (mut folders, mut exercises, mut is_repeated) = (0, HashSet::new(), false);
    for (name, items) in children(items, depth + 1) {
        let own: HashSet<_> = items.iter().filter_map(|item| exercise_of(item)).collect();
        if !is_container(name, &items, depth + 1) {
            if !own.is_empty() {
                return false;
            }
        } else if !names::is_version(name) {
            folders += 1;
            is_repeated |= !exercises.is_disjoint(&own);
            exercises.extend(own);
        }
    }
    is_repeated || (is_only_folder && folders > 1 && exercises.len() < 2)
}

/// How many submitters' uploads of an exercise lie deeper than `depth`. Other names prove nothing:
/// `plot_1_2_final.png` only looks like an upload.
fn accounts_in(items: &[&Item], depth: usize) -> usize {
    let exercises = items.iter().filter(|item| exercise_of(item).is_some());
    let uploads = exercises.filter_map(|item| {
        item.parts[depth + 1..]
            .iter()
            .find_map(|part| Upload::parse(part))
    });
    let accounts: HashSet<_> = uploads.map(|upload| upload.account).collect();
    accounts.len()
}

/// The file of the course that `item` is, of which one submitter has one.
fn exercise_of(item: &Item) -> Option<&str> {
    let name = item.original.name.as_str();
    if item.plays || names::is_named_as_entry(name) {
        Some("a Java entry")
    } else {
        names::is_matlab_exercise(name).then_some(name)
    }
}
