//! The real binary in a pseudo-terminal of 80×24.

use std::{
    io::{Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal};

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running program, and what its terminal shows.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    /// Every byte that the program has written.
    pub written: Vec<u8>,
}

/// Starts `plyground` with the words of `line`, keeping its files in `home`, on a new terminal.
pub fn spawn(
    line: &str,
    home: &Path,
    variables: &[(&str, &str)],
) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let pair = portable_pty::native_pty_system()
        .openpty(PtySize {
            rows: 24,
            cols: 80,
            ..PtySize::default()
        })
        .unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_plyground"));
    command.args(shell_words::split(line).unwrap());
    command.env_clear();
    for (name, value) in [("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]
        .iter()
        .chain(variables)
    {
        command.env(name, value);
    }
    command.env("HOME", home);
    crate::support::folders(home)
        .into_iter()
        .for_each(|(name, folder)| command.env(name, folder));
    (pair.slave.spawn_command(command).unwrap(), pair.master)
}

/// Waits for `child` to end, and gives its exit status.
pub fn exit_status(child: &mut dyn Child) -> u32 {
    let started = Instant::now();
    loop {
        if let Some(status) = child.try_wait().unwrap() {
            return status.exit_code();
        }
        assert!(started.elapsed() < PATIENCE, "the program did not end");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Pty {
    /// As [`spawn`], with the terminal's output followed.
    pub fn open(line: &str, home: &Path, variables: &[(&str, &str)]) -> Self {
        let (child, master) = spawn(line, home, variables);
        let (sender, output) = mpsc::channel();
        let mut reader = master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self {
            child,
            keyboard: master.take_writer().unwrap(),
            master,
            output,
            terminal,
            written: Vec::new(),
        }
    }

    /// Types `keys`.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in the next output, unless none comes within `wait`.
    pub fn read(&mut self, wait: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(wait) else {
            return false;
        };
        self.terminal.process(&bytes);
        self.written.extend(bytes);
        true
    }

    /// Reads until the terminal shows `text`.
    pub fn expect(&mut self, text: &str) -> &mut Self {
        let started = Instant::now();
        while !self.terminal.screen().contents().contains(text) {
            let is_alive = self.read(PATIENCE) && started.elapsed() < PATIENCE;
            assert!(
                is_alive,
                "{text:?} never appeared in\n{}",
                self.terminal.screen().contents()
            );
        }
        self
    }

    /// Sends the program a signal.
    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        let pid = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        rustix::process::kill_process(pid, signal).unwrap();
        self
    }

    /// Waits for the program to end, checks that it left the terminal as it found it, and gives its status.
    pub fn ends_soundly(&mut self) -> u32 {
        while self.read(PATIENCE) {}
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(
            modes.contains("ICANON") && modes.contains("ECHO "),
            "{modes}"
        );
        exit_status(self.child.as_mut())
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
