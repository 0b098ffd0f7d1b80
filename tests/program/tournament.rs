//! The tournament commands, and `gtp`.

#[cfg(unix)]
mod bots;
mod classes;
mod java;
#[cfg(unix)]
mod nboard;
#[cfg(unix)]
mod recovery;
mod results;
mod running;
mod searching;

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::Value;

use crate::support::{Run, folders};

const PLYGROUND: &str = env!("CARGO_BIN_EXE_plyground");

/// A folder in which commands run.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `plyground` with the words of `line`.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PLYGROUND);
        command
            .args(shell_words::split(line).unwrap())
            .current_dir(self.0.path())
            .envs(folders(self.0.path()))
            .env("TMPDIR", self.0.path())
            // No entry here runs for long enough to repay the optimising compiler's work.
            .env("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        command
    }

    fn run(&self, line: &str) -> Run {
        finish(&mut self.command(line))
    }

    /// Runs a command that must succeed.
    fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
        run
    }

    fn start(&self, line: &str) -> Running {
        let mut command = self.command(line);
        Running(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    /// The games in a tournament's file, by id.
    fn games(&self, name: &str) -> Vec<Value> {
        let text = self.read(name);
        let lines = text
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let mut games: Vec<_> = lines.filter(|line| line.get("moves").is_some()).collect();
        games.sort_by_key(|game| game["id"].as_u64());
        games
    }

    /// What must be the same when a tournament is played again.
    fn outcomes(&self, name: &str) -> Vec<[Value; 6]> {
        let fields = ["id", "size", "first", "second", "moves", "result"];
        self.games(name)
            .iter()
            .map(|game| fields.map(|field| game[field].clone()))
            .collect()
    }
}

/// A run that ends with the test at the latest.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run {
        status: output.status.code().expect("ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The option that enters our own GTP server as `name`.
fn served(name: &str, game: &str, player: &str) -> String {
    let command = shell_words::join([PLYGROUND, "gtp", "--game", game, "--player", player]);
    format!(
        "--player {}",
        shell_words::quote(&format!("{name}=gtp:{command}"))
    )
}

/// The line of `name` in standings that were printed as JSON.
fn row(run: &Run, name: &str) -> Value {
    let found = run.lines().into_iter().find(|row| row["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {}{}", run.stdout, run.stderr))
}

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came to pass that {what}");
}

/// Whether `program` is installed. If not, the test says so and passes, except in CI.
fn has(program: &str, argument: &str) -> bool {
    let found = Command::new(program)
        .arg(argument)
        .output()
        .is_ok_and(|output| output.status.success());
    assert!(
        found || std::env::var("CI").as_deref() != Ok("true"),
        "CI needs {program}"
    );
    if !found {
        // Unlike eprintln!, this is not hidden when the test passes.
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "skipped: {program} is not installed");
    }
    found
}
