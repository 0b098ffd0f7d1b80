//! Running the binary and reading what it prints.

use serde_json::Value;

/// What one run printed, and how it ended.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `plyground` with the words of `line`, and `input` on standard input.
pub fn run_with(line: &str, input: impl Into<Vec<u8>>) -> Run {
    let home = tempfile::tempdir().unwrap();
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_plyground"))
        .args(shell_words::split(line).unwrap())
        .envs(folders(home.path()))
        .write_stdin(input)
        .output()
        .unwrap();
    Run {
        status: output.status.code().expect("ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs `plyground` with the words of `line`.
pub fn run(line: &str) -> Run {
    run_with(line, "")
}

/// The variables that keep a run's settings and saved games inside `home`.
pub fn folders(home: &std::path::Path) -> [(&'static str, std::path::PathBuf); 3] {
    ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, home.join(name)))
}

impl Run {
    /// Every line printed, as JSON, whatever the status.
    pub fn lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The one line of JSON that a successful run printed.
    pub fn json(&self) -> Value {
        assert_eq!(
            (self.status, self.stdout.lines().count()),
            (0, 1),
            "{}{}",
            self.stdout,
            self.stderr
        );
        self.lines().remove(0)
    }

    /// The one line with which bad input was refused.
    pub fn refusal(&self) -> &str {
        assert_eq!(
            (self.status, self.stderr.lines().count()),
            (1, 1),
            "{}",
            self.stderr
        );
        self.stderr.trim_end()
    }
}
