//! `serve`, visited by real SSH clients.

mod bench;
mod door;
mod games;

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
};

use crate::pty::Pty;

/// A running `serve` on a loopback port, with a home of its own.
struct Club {
    server: Child,
    home: tempfile::TempDir,
    port: String,
    fingerprint: String,
}

/// Whether a client is installed. In CI it must be.
fn has(client: &str) -> bool {
    let is_there = which::which(client).is_ok();
    assert!(
        is_there || std::env::var_os("CI").is_none(),
        "{client} is not installed"
    );
    is_there
}

/// The program that serves. The benchmark names an optimised one.
fn program() -> PathBuf {
    std::env::var_os("PLYGROUND").map_or(env!("CARGO_BIN_EXE_plyground").into(), PathBuf::from)
}

fn serve(home: &Path, options: &str) -> (Child, String, String) {
    let mut server = Command::new(program())
        .args("serve --json --listen 127.0.0.1:0 --club club".split(' '))
        .args(options.split_whitespace())
        .current_dir(home)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next();
    let fields: serde_json::Value = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
    let field = |name: &str| fields[name].as_str().unwrap();
    let port = field("address").rsplit(':').next().unwrap();
    (server, port.into(), field("fingerprint").into())
}

impl Club {
    fn open(options: &str) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), options)
    }

    fn open_in(home: tempfile::TempDir, options: &str) -> Self {
        let (server, port, fingerprint) = serve(home.path(), options);
        Self {
            server,
            home,
            port,
            fingerprint,
        }
    }

    /// Ends the server as `kill -9` does, and starts another.
    fn restart(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
        let (server, port, fingerprint) = serve(self.home.path(), "");
        assert_eq!(fingerprint, self.fingerprint);
        (self.server, self.port) = (server, port);
    }

    /// The club's folder, as a word of a command line.
    fn folder(&self) -> String {
        shell_words::quote(self.home.path().join("club").to_str().unwrap()).into()
    }

    /// OpenSSH's client, with none of the user's own files, and with the named key if any.
    fn ssh_line(&self, key: Option<&str>, rest: &str) -> Vec<String> {
        let mut line = format!("ssh -F none -p {}", self.port);
        for option in [
            "UserKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=no",
            "LogLevel=ERROR",
            "SendEnv=LANG",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
        ] {
            line += &format!(" -o {option}");
        }
        line += &match key.map(|name| make_key(self.home.path(), name)) {
            Some(path) => format!(" -i '{}'", path.display()),
            None => " -o PubkeyAuthentication=no -o IdentityFile=none".into(),
        };
        shell_words::split(&format!("{line} {rest}")).unwrap()
    }

    /// A visitor at a terminal.
    fn visit(&self, name: &str, key: Option<&str>, words: &str) -> Pty {
        let line = self.ssh_line(key, &format!("-t {name}@127.0.0.1 {words}"));
        Pty::of_command(&line, self.home.path())
    }

    /// A client that needs no answers, run to its end.
    fn ssh(&self, key: Option<&str>, rest: &str) -> Output {
        let line = self.ssh_line(key, rest);
        Command::new(&line[0]).args(&line[1..]).output().unwrap()
    }
}

/// The file of a key, which is made if need be. A name such as `rsa` is its type too.
fn make_key(home: &Path, name: &str) -> PathBuf {
    let path = home.join(name);
    if !path.exists() {
        let kind = match name {
            "rsa" => "rsa -b 2048",
            "ecdsa" => "ecdsa",
            _ => "ed25519",
        };
        let mut keygen = Command::new("ssh-keygen");
        keygen.args(["-q", "-N", "", "-t"]).args(kind.split(' '));
        assert!(keygen.arg("-f").arg(&path).status().unwrap().success());
    }
    path
}

impl Drop for Club {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
