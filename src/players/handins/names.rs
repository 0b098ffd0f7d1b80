//! What the name of a file or folder tells: who uploaded it, which copy it is, and its group.

/// The files of the MATLAB exercises.
const MATLAB_FILES: [&str; 14] = [
    "myLn.m",
    "plotResidual.m",
    "countReversed.m",
    "placeNewDisk.m",
    "pickNewPosition.m",
    "make_board.m",
    "get_shape.m",
    "get_board_slice.m",
    "place_shape.m",
    "try_fit.m",
    "find_best_place_for_rotation.m",
    "find_best_place.m",
    "draw_game_board.m",
    "unittests.m",
];
const SEPARATORS: [char; 4] = [' ', '_', '-', '+'];

/// A name that Canvas or Moodle made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upload<'a> {
    /// The submitter; empty where marking is anonymous.
    pub submitter: String,
    /// The submitter's number.
    pub account: &'a str,
    /// Whether Canvas marked it late.
    pub is_late: bool,
    /// Canvas's number of the file, which grows with time; 0 in Moodle.
    pub serial: u64,
    /// The name that the submitter gave it; empty for Moodle's folders.
    pub name: &'a str,
}

impl<'a> Upload<'a> {
    /// Reads `lee_LATE_1004_55504_myLn.m` or `Ann Lee_7001_assignsubmission_file`.
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    fn of_moodle(name: &'a str) -> Option<Self> {
        let (before, after) = name.split_once("_assignsubmission_")?;
        let (submitter, account) = before.rsplit_once('_').unwrap_or((before, before));
        Some(Self {
            submitter: submitter.into(),
            account,
            is_late: false,
            serial: 0,
            name: after.split_once('_').map_or("", |(_kind, name)| name),
        })
    }

    fn of_canvas(name: &'a str) -> Option<Self> {
        let words: Vec<_> = name.split('_').collect();
        let is_id = |word: &str| is_number(word) && !word.starts_with('0');
        // What was typed or linked, and not uploaded, has no number of its own.
        let at = words.windows(2).position(|pair| {
            is_id(pair[0]) && (is_id(pair[1]) || ["text.html", "link.html"].contains(&pair[1]))
        })?;
        let serial = words[at + 1].parse().ok();
        let prefix = &words[..=at + usize::from(serial.is_some())];
        let rest = name.get(prefix.iter().map(|word| word.len() + 1).sum::<usize>()..)?;
        let is_late = at > 0 && words[at - 1].eq_ignore_ascii_case("late");
        // A name that ends in a third number has a date in it.
        (!rest.is_empty() && !is_number(split_extension(rest).0)).then(|| Self {
            submitter: words[..at - usize::from(is_late)].join("_"),
            account: words[at],
            is_late,
            serial: serial.unwrap_or(0),
            name: rest,
        })
    }
}

/// A name without what uploading and copying added to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Original {
    /// The name, with its extension in lower case, and in the course's own case if it is the course's.
    pub name: String,
    /// The N of `-N`, which marks a resubmission.
    pub resubmission: u32,
    /// The N of `(N)`, which marks a second download or a copy.
    pub copy: u32,
}

impl Original {
    /// That of `lee_1004_55504_myLn-1.m`, `c4Group4 (2).java.txt` and their kin.
    pub fn of(name: &str) -> Self {
        let mut original = Self::default();
        let name = Upload::parse(name).map_or(name, |upload| upload.name);
        let (mut stem, mut extension) = split_extension(name);
        stem = original.strip_numbers(stem);
        if extension.eq_ignore_ascii_case("txt") && is_source(stem) {
            (stem, extension) = split_extension(stem);
            stem = original.strip_numbers(stem);
        }
        let name = match extension {
            "" => stem.into(),
            _ => format!("{stem}.{}", extension.to_lowercase()),
        };
        let known = MATLAB_FILES
            .iter()
            .find(|known| known.eq_ignore_ascii_case(&name));
        original.name = known.map_or(name, |&known| known.into());
        original
    }

    fn strip_numbers<'a>(&mut self, mut stem: &'a str) -> &'a str {
        loop {
            let in_brackets = stem.strip_suffix(')').and_then(|s| s.rsplit_once('('));
            let Some((rest, digits)) = in_brackets.or(stem.rsplit_once('-')) else {
                return stem;
            };
            let rest = rest.trim_end_matches(SEPARATORS);
            // In `c4Group-4` the number is the group's.
            let needs_number = ["group", "c4", "info"]
                .iter()
                .any(|word| rest.to_lowercase().ends_with(word));
            match digits.parse() {
                Ok(_) if rest.is_empty() || needs_number => return stem,
                Ok(number) if in_brackets.is_some() => self.copy = self.copy.max(number),
                Ok(number) => self.resubmission = self.resubmission.max(number),
                Err(_) => return stem,
            }
            stem = rest;
        }
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The parts before and after the last dot.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// Whether `name` ends in one of these `extensions`, in either case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    extensions.contains(&split_extension(name).1.to_lowercase().as_str())
}

/// Whether it is named as a zip.
pub fn is_zip(name: &str) -> bool {
    has_extension(name, &["zip"])
}

/// Whether it is named as MATLAB or Java source.
pub fn is_source(name: &str) -> bool {
    has_extension(name, &["m", "java"])
}

/// Whether an [`Original`] name is that of a MATLAB exercise.
pub fn is_matlab_exercise(name: &str) -> bool {
    MATLAB_FILES.contains(&name)
}

/// Whether it is named as `info4.txt`.
pub fn is_info(name: &str) -> bool {
    name.to_lowercase().starts_with("info") && has_extension(name, &["txt"])
}

/// Whether it is something that a system or an editor leaves behind.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// Whether a folder or a zip is named as `group1`.
pub fn is_group_folder(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = ["groups", "project", "work", "assignment"];
    name.starts_with("group") && !words.iter().any(|word| name.contains(word))
}

/// `4` for `c4Group4.java`, `Connect4Group4.java`, `info4.txt` or `group_4`.
pub fn group_id(name: &str) -> Option<&str> {
    fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let (head, rest) = text.split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word)
            .then(|| rest.trim_start_matches(SEPARATORS))
    }
    let stem = split_extension(name).0;
    let prefixes = ["connect4", "c4", "info"];
    let rest = prefixes.iter().find_map(|prefix| after(stem, prefix));
    let bare = rest.filter(|rest| is_number(rest.trim_start_matches(['g', 'G'])));
    bare.or_else(|| after(rest.unwrap_or(stem), "group"))
        .filter(|id| !id.is_empty())
}

/// Whether an [`Original`] name is such as `c4Group1.java`, and not such as `c4Group1Test.java`.
pub fn is_named_as_entry(name: &str) -> bool {
    let helper_words = ["test", "main", "helper", "board", "node", "util", "driver"];
    let lower = name.to_lowercase();
    lower.ends_with(".java")
        && lower.starts_with('c')
        && group_id(&lower).is_some_and(|id| !helper_words.iter().any(|word| id.contains(word)))
}

/// Whether the group `id` in a file's name is `group` itself, or is to it as `2Eval` is to `2`.
pub fn is_of_group(id: &str, group: &str) -> bool {
    let id = id.to_lowercase();
    let rest = id.strip_prefix(&group.to_lowercase());
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether the file `other` may be the work of whoever handed in `own`, which lies beside it.
pub fn may_share_author(own: &str, other: &str) -> bool {
    let [own_account, other_account] = [own, other].map(|name| Some(Upload::parse(name)?.account));
    let [own, other] = [own, other].map(|name| Original::of(name).name);
    own_account == other_account
        && match (own_account, group_id(&own), group_id(&other)) {
            (None, Some(group), Some(id)) => is_of_group(id, group),
            _ => true,
        }
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    let mut own = name.split(|c: char| !c.is_alphabetic());
    own.any(|word| words.contains(&word))
}

/// Whether a folder is named as holding something other than the work that counts.
pub fn is_set_aside(folder: &str) -> bool {
    let words = [
        "old", "backup", "bak", "copy", "draft", "previous", "test", "tests", "starter",
    ];
    has_word(folder, &words)
}

/// Whether a folder is named as a version or a part of one person's work, and not after a person.
pub fn is_version(folder: &str) -> bool {
    let words = [
        "v", "version", "attempt", "final", "new", "src", "bin", "out", "build",
    ];
    is_set_aside(folder) || has_word(folder, &words)
}

/// A key that compares runs of digits as numbers.
pub fn in_counting_order(name: &str) -> (Vec<String>, String) {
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
