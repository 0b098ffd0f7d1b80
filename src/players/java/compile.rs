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
    sources::{Sources, declares},
};
use crate::{
    players::process::{self, Process, Stopwatch, tail::harmless_lines},
    stop::Stop,
};

/// The subfolder that holds what was compiled.
pub const CLASSES: &str = "classes";
const LONGEST_COMPILE: Duration = Duration::from_secs(120);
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

    /// Compiles an entry and the adapter into a temporary folder. Nothing is written beside the entry.
    pub fn compile(&self, sources: &Sources, stop: &Stop) -> Result<Compiled, BuildError> {
        let refusal = match self.run_on(&with_adapter(sources.files.clone()), stop)? {
            Ok(compiled) => return Ok(compiled),
            Err(refusal) => refusal,
        };
        // A compiler that points at no line may not work at all, which our own sources will show.
        if !refusal.blames_a_line
            && let Err(own) = self.run_on(&with_adapter(Vec::new()), stop)?
        {
            return Err(BuildError::Machine(no_java(&own.message)));
        }
        Err(BuildError::Refused {
            file: sources.entry().name.clone(),
            message: refusal.message,
        })
    }

    fn run_on(
        &self,
        sources: &[Source],
        stop: &Stop,
    ) -> Result<Result<Compiled, Refusal>, BuildError> {
        let unable = |error| BuildError::Machine(format!("Java cannot be compiled here: {error}"));
        let folder = process::scratch_folder().map_err(unable)?;
        let staged = stage(sources, folder.path()).map_err(unable)?;
        let mut words = vec![OsString::from(&self.javac)];
        words.extend(OPTIONS.split_whitespace().map(OsString::from));
        words.extend(["-cp", CLASSES, "-d", CLASSES].map(OsString::from));
        words.extend(staged.iter().map(OsString::from));
        let said = run(&words, folder.path(), stop).map_err(unable);
        if stop.is_requested() || process::all_ended() {
            return Err(BuildError::Stopped);
        }
        let Some(said) = said? else {
            let names = sources
                .iter()
                .map(|source| (source.for_compiler().0, source.name.clone()));
            let names = names.collect();
            return Ok(Ok(Compiled { folder, names }));
        };
        let mut message = said.clone();
        for (staged, source) in staged.iter().zip(sources) {
            message = message.replace(&*staged.to_string_lossy(), &source.name);
        }
        Ok(Err(Refusal {
            blames_a_line: message != said,
            message,
        }))
    }
}

/// Why the compiler made nothing.
struct Refusal {
    message: String,
    blames_a_line: bool,
}

/// An entry's classes, and the adapter's.
pub struct Compiled {
    /// Holds them, in [`CLASSES`].
    pub folder: Arc<TempDir>,
    /// Each source's name for the compiler, and as it was handed in.
    names: Vec<(String, String)>,
}

impl Compiled {
    /// `output` with the files in its traces named as they were handed in.
    pub fn as_handed_in(&self, output: &str) -> String {
        let rename = |output: String, (staged, name): &(String, String)| {
            output.replace(&format!("({staged}:"), &format!("({name}:"))
        };
        self.names.iter().fold(output.into(), rename)
    }
}

/// Says that Java does not work on this machine, with the start of what it `said`.
pub fn no_java(said: &str) -> String {
    let lines = said.lines().map(|line| line.trim_matches(['#', ' ']));
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).take(4).collect();
    format!(
        "Java cannot start on this machine, which is no entry's fault; check its memory limit and \
         JAVA_TOOL_OPTIONS ({})",
        lines.join("; ")
    )
}

/// What was handed in, the interface if that has none, and the adapter.
fn with_adapter(mut chosen: Vec<Source>) -> Vec<Source> {
    let entry = chosen.first().cloned().unwrap_or_default();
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

/// Reads `source` to its end, and gives its start.
fn head_of(source: &mut dyn Read) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = source.take(MESSAGE_BYTES).read_to_end(&mut head);
    let _ = io::copy(source, &mut io::sink());
    head
}

/// Runs the compiler, and gives the start of its message if it fails.
fn run(words: &[OsString], folder: &Path, stop: &Stop) -> io::Result<Option<String>> {
    let (javac, mut pipes) = Process::start(words, Some(folder))?;
    let reader = thread::Builder::new().spawn(move || {
        // The compiler writes on standard error. Only a Java machine that fails writes a few lines on
        // standard output.
        [head_of(&mut pipes.errors), head_of(&mut pipes.output)].concat()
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
    if lines.is_empty() {
        lines.extend(status.map(|status| format!("the compiler {}", process::describe(status))));
    }
    Ok(Some(lines.join("\n")))
}
