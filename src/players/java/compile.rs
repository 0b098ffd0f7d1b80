//! Compiling one entry on its own, with the files beside it that it needs.

use std::{
    ffi::OsString,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use which::which;

use super::{
    BuildError,
    source::{INTERFACE, Source},
};
use crate::{
    players::process::{self, Process, Stopwatch, tail::harmless_lines},
    stop::Stop,
    text::name_of,
};

/// The subfolder that holds what was compiled.
pub const CLASSES: &str = "classes";
const LONGEST_COMPILE: Duration = Duration::from_secs(120);
const MAX_NEIGHBOURS: usize = 500;
const MESSAGE_BYTES: u64 = 3000;
const OPTIONS: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx512m \
    -J-Duser.language=en -J-Dfile.encoding=UTF-8 -encoding UTF-8 -proc:none -g -nowarn -Xmaxerrs 5";

/// The compiler, and the Java machine that belongs to it.
pub struct Jdk {
    javac: PathBuf,
    /// The Java machine.
    pub java: PathBuf,
}

impl Jdk {
    /// The one on the `PATH`, or else under `JAVA_HOME`.
    pub fn find() -> Result<Self, BuildError> {
        let at_home = || {
            let home = PathBuf::from(std::env::var_os("JAVA_HOME")?);
            which(home.join("bin").join("javac")).ok()
        };
        let javac = which("javac")
            .ok()
            .or_else(at_home)
            .and_then(|javac| std::path::absolute(javac).ok())
            .ok_or(BuildError::NoJdk)?;
        // An older `java` may come first on the PATH, and could not run what this compiler makes.
        let real = javac.canonicalize().unwrap_or_else(|_| javac.clone());
        let java = which(real.with_file_name("java")).or_else(|_| which("java"));
        Ok(Self {
            javac,
            java: java.map_err(|_| BuildError::NoJdk)?,
        })
    }

    /// Compiles `entry` and the adapter into a temporary folder. Nothing is written beside the entry.
    pub fn compile(&self, entry: &Source, stop: &Stop) -> Result<Arc<TempDir>, BuildError> {
        let unable = |error| BuildError::Machine(format!("Java cannot be compiled here: {error}"));
        let folder = process::scratch_folder().map_err(unable)?;
        let sources = with_what_it_needs(entry);
        let staged = stage(&sources, folder.path()).map_err(unable)?;
        let mut words = vec![OsString::from(&self.javac)];
        words.extend(OPTIONS.split_whitespace().map(OsString::from));
        words.extend(["-cp", CLASSES, "-d", CLASSES].map(OsString::from));
        words.extend(staged.iter().map(OsString::from));
        let said = run(&words, folder.path(), stop).map_err(unable);
        if stop.is_requested() || process::all_ended() {
            return Err(BuildError::Stopped);
        }
        let Some(mut message) = said? else {
            return Ok(folder);
        };
        for (staged, source) in staged.iter().zip(&sources) {
            let name = source.path.file_name().unwrap_or_default();
            message = message.replace(&*staged.to_string_lossy(), &name_of(Path::new(name)));
        }
        Err(BuildError::Refused {
            file: name_of(&entry.path),
            message,
        })
    }
}

fn declares(sources: &[Source], name: &str) -> bool {
    sources
        .iter()
        .flat_map(Source::declared)
        .any(|known| known == name)
}

/// The entry, and the neighbours that declare what it mentions.
pub fn handed_in(entry: &Source) -> Vec<Source> {
    let mut chosen = vec![entry.clone()];
    let mut others = neighbours(entry);
    while let Some(index) = others.iter().position(|other| {
        let is_wanted = |name| {
            chosen
                .iter()
                .any(|user| user.words.contains(name) && sees(user, &other.package))
        };
        other.declared().any(is_wanted) && !other.declared().any(|name| declares(&chosen, name))
    }) {
        chosen.push(others.remove(index));
    }
    chosen
}

/// What was handed in, the interface if that has none, and the adapter.
fn with_what_it_needs(entry: &Source) -> Vec<Source> {
    let mut chosen = handed_in(entry);
    let supplied = |name: &str, text: String| Source::parse(Path::new(name), text);
    if !declares(&chosen, INTERFACE) {
        let imported = entry.imports.iter().find_map(|import| {
            let (name, package) = import.split_last()?;
            (name == INTERFACE).then_some(package)
        });
        let package_line = match imported.unwrap_or(&entry.package) {
            [] => String::new(),
            package => format!("package {}; ", package.join(".")),
        };
        let text = package_line + include_str!("Connect4Interface.java");
        chosen.push(supplied("Connect4Interface.java", text));
    }
    chosen.push(supplied(
        "Adapter.java",
        include_str!("Adapter.java").into(),
    ));
    chosen
}

fn sees(user: &Source, package: &[String]) -> bool {
    let is_imported = |import: &Vec<String>| !package.is_empty() && import.starts_with(package);
    let is_spelt_out =
        !package.is_empty() && user.text.contains(&format!("{}.", package.join(".")));
    user.package == package || user.imports.iter().any(is_imported) || is_spelt_out
}

/// The sources in the entry's folder and in those of the packages that it names, likeliest first.
fn neighbours(entry: &Source) -> Vec<Source> {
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
        .filter_map(|item| Some(item.ok()?.path()))
        .filter(|file| super::find::is_java(file))
        .take(MAX_NEIGHBOURS)
        .collect();
    files.sort();
    files.dedup();
    let mut sources: Vec<_> = files.iter().flat_map(|file| Source::read(file)).collect();
    // Another entry, or an old copy such as "Board (1).java", is used only if nothing else will do.
    sources.sort_by_key(|source| {
        let stem = source.path.file_stem().unwrap_or_default();
        let is_well_named = source.declared().any(|name| stem == name);
        (source.implements_interface(), !is_well_named)
    });
    sources
}

/// Writes each source into a subfolder of its own, and gives their paths within `folder`.
fn stage(sources: &[Source], folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::create_dir(folder.join(CLASSES))?;
    let stage_one = |(index, source): (usize, &Source)| {
        let (name, text) = source.for_compiler();
        let subfolder = PathBuf::from(format!("source{index}"));
        fs::create_dir(folder.join(&subfolder))?;
        let file = subfolder.join(name);
        fs::write(folder.join(&file), text).map(|()| file)
    };
    sources.iter().enumerate().map(stage_one).collect()
}

/// Runs the compiler, and gives the start of its message if it fails.
fn run(words: &[OsString], folder: &Path, stop: &Stop) -> io::Result<Option<String>> {
    let (javac, mut pipes) = Process::start(words, Some(folder))?;
    let reader = thread::Builder::new().spawn(move || {
        let mut head = Vec::new();
        let _ = (&mut pipes.errors)
            .take(MESSAGE_BYTES)
            .read_to_end(&mut head);
        let _ = io::copy(&mut pipes.errors, &mut io::sink());
        head
    })?;
    let mut watch = Stopwatch::start();
    while !reader.is_finished() {
        if stop.is_requested() || watch.elapsed() > LONGEST_COMPILE {
            return Ok(Some("the compiler did not finish in two minutes".into()));
        }
        thread::sleep(Duration::from_millis(10));
    }
    let status = javac.status_by(Instant::now() + Duration::from_secs(5));
    if status.is_some_and(|status| status.success()) {
        return Ok(None);
    }
    let mut lines = harmless_lines(&reader.join().unwrap_or_default());
    lines.retain(|line| !line.starts_with("Picked up ") && !line.starts_with("Note: "));
    Ok(Some(lines.join("\n")))
}
