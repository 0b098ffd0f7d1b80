//! The real binary in a pseudo-terminal of 80×24.

use std::{
    io::{Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal},
    termios::{self, LocalModes, OptionalActions},
};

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
    /// How many requests for the cursor's position have been answered.
    answered: usize,
}

type Spawned = (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>);

/// Starts `plyground` with the words of `line`, keeping its files in `home`, on a new terminal.
pub fn spawn(line: &str, home: &Path, variables: &[(&str, &str)]) -> Spawned {
    spawn_under(&[], line, home, variables)
}

/// As [`spawn`], through the command `wrapper`.
fn spawn_under(wrapper: &[&str], line: &str, home: &Path, variables: &[(&str, &str)]) -> Spawned {
    let words = wrapper.iter().chain(&[env!("CARGO_BIN_EXE_plyground")]);
    let mut command = CommandBuilder::from_argv(words.map(|&word| word.into()).collect());
    command.args(shell_words::split(line).unwrap());
    spawn_command(command, home, variables)
}

fn spawn_command(mut command: CommandBuilder, home: &Path, variables: &[(&str, &str)]) -> Spawned {
    let pair = portable_pty::native_pty_system()
        .openpty(PtySize {
            rows: 24,
            cols: 80,
            ..PtySize::default()
        })
        .unwrap();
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
        Self::following(spawn(line, home, variables))
    }

    /// As [`Pty::open`], where no file may hold a byte.
    pub fn open_with_no_room(line: &str, home: &Path) -> Self {
        let shell = ["/bin/sh", "-c", r#"ulimit -f 0; exec "$0" "$@""#];
        Self::following(spawn_under(&shell, line, home, &[]))
    }

    /// Any other program, such as an SSH client, with its arguments.
    pub fn of_command(words: &[String], home: &Path) -> Self {
        let mut command = CommandBuilder::new(which::which(&words[0]).unwrap());
        command.args(&words[1..]);
        Self::following(spawn_command(command, home, &[]))
    }

    fn following((child, master): Spawned) -> Self {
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
            answered: 0,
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

    /// Reads until `is_reached` holds of the terminal.
    pub fn expect_state(&mut self, is_reached: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !is_reached(self.terminal.screen()) {
            assert!(self.read(PATIENCE), "the terminal never reached the state");
        }
        self
    }

    /// Reads to the end of a frame that asks where the cursor is.
    pub fn expect_request(&mut self) -> &mut Self {
        while !self.written.ends_with(b"\x1b[6n") {
            assert!(self.read(PATIENCE), "the frame never ended");
        }
        self
    }

    /// Answers the open requests for the cursor's position, and gives their number.
    pub fn answer(&mut self) -> usize {
        let asked = self
            .written
            .windows(4)
            .filter(|bytes| bytes == b"\x1b[6n")
            .count();
        let open = asked - std::mem::replace(&mut self.answered, asked);
        self.send(&"\x1b[24;80R".repeat(open));
        open
    }

    /// Sets the modes that a shell wants once its job has stopped.
    pub fn reset_as_a_shell_does(&mut self) -> &mut Self {
        let name = self.master.tty_name().unwrap();
        let tty = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
        let mut modes = termios::tcgetattr(&tty).unwrap();
        modes.local_modes |= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        termios::tcsetattr(&tty, OptionalActions::Now, &modes).unwrap();
        self.terminal
            .process(b"\x1b[?1049l\x1b[?2004l\x1b[?1000l\x1b[?25h");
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
