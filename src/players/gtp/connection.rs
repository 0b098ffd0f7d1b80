//! One running program, asked a question at a time.

use std::{
    collections::VecDeque,
    ffi::OsString,
    io::{self, Read, Write},
    path::Path,
    process::ChildStdin,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::Command;
use crate::{
    game::{Offence, PlayerError},
    players::{
        nboard,
        process::{
            self, Process, Stopwatch,
            tail::{Tail, read_some},
        },
    },
    stop::Stop,
    text::printable,
};

/// The most that may be written on standard output for one answer.
const MAX_ANSWER_BYTES: usize = 1 << 20;
const STOP_CHECK: Duration = Duration::from_millis(10);
/// How long an ending program gets to deliver its status and the rest of its output.
const EXIT_WAIT: Duration = Duration::from_millis(200);

/// What followed `=`, or else what followed `?`.
pub type Reply = Result<String, String>;

/// How a program marks its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// With `=` or `?`, on standard output.
    #[default]
    Gtp,
    /// With `===` or `pong`, on standard output or standard error.
    NBoard,
}

/// Some output, and whether it came on standard error.
type Chunk = (Vec<u8>, bool);

/// Cuts output into replies. Every other line is noise, and goes to the tail.
#[derive(Default)]
struct Replies {
    protocol: Protocol,
    /// The unfinished line of standard output, and of standard error.
    lines: [Vec<u8>; 2],
    ready: VecDeque<Reply>,
    bytes_since_question: usize,
    noisy: bool,
}

impl Replies {
    fn feed(&mut self, (chunk, is_error): &Chunk, tail: &Tail) {
        self.bytes_since_question += chunk.len();
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            let line = &mut self.lines[usize::from(*is_error)];
            line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let line = std::mem::take(line);
                self.take_line(&line, tail);
            }
        }
    }

    fn take_line(&mut self, whole: &[u8], tail: &Tail) {
        let text = |bytes: &[u8]| {
            let head = &bytes[..bytes.len().min(300)];
            printable(String::from_utf8_lossy(head).trim())
        };
        // `=====`, `=> depth 3` and `?!` are someone's debugging.
        let is_reply = |rest: &[u8]| !rest.first().is_some_and(u8::is_ascii_punctuation);
        let line = whole.trim_ascii();
        let reply = match (
            self.protocol,
            line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line),
        ) {
            (_, []) => return,
            (Protocol::Gtp, [b'=', rest @ ..]) if is_reply(rest) => Some(Ok(text(rest))),
            (Protocol::Gtp, [b'?', rest @ ..]) if is_reply(rest) => Some(Err(text(rest))),
            (Protocol::Gtp, _) => None,
            (Protocol::NBoard, line) => nboard::answer_in(&text(line)).map(Ok),
        };
        match reply {
            Some(reply) => self.ready.push_back(reply),
            None => {
                self.noisy = true;
                tail.push(whole);
            }
        }
    }
}

/// A running program. Dropping it ends the program.
pub struct Connection {
    process: Arc<Process>,
    input: ChildStdin,
    chunks: Receiver<Chunk>,
    replies: Replies,
    tail: Tail,
    tail_reader: JoinHandle<()>,
}

impl Connection {
    /// Starts the program, in the user's sandbox if there is one.
    pub fn start(
        words: &[OsString],
        folder: Option<&Path>,
        protocol: Protocol,
    ) -> Result<Self, PlayerError> {
        let mut command = process::sandbox().map_err(PlayerError::Unable)?;
        command.extend_from_slice(words);
        Self::connect(&command, folder, protocol).map_err(|error| {
            if process::all_ended() {
                PlayerError::Stopped
            } else {
                PlayerError::Unable(format!("a program could not be started: {error}"))
            }
        })
    }

    fn connect(words: &[OsString], folder: Option<&Path>, protocol: Protocol) -> io::Result<Self> {
        let (process, pipes) = Process::start(words, folder)?;
        let (sender, chunks) = mpsc::sync_channel(4);
        let tail = Tail::default();
        let shared_tail = tail.clone();
        let for_errors = (protocol == Protocol::NBoard).then(|| sender.clone());
        thread::Builder::new().spawn(move || forward(pipes.output, false, &sender))?;
        let tail_reader = thread::Builder::new().spawn(move || match for_errors {
            Some(sender) => forward(pipes.errors, true, &sender),
            None => shared_tail.drain(pipes.errors),
        })?;
        Ok(Self {
            process,
            input: pipes.input,
            chunks,
            replies: Replies {
                protocol,
                ..Replies::default()
            },
            tail,
            tail_reader,
        })
    }

    /// Sends `command`, which messages call `subject`, and gives the reply. After an error the
    /// connection is useless.
    pub fn ask(
        &mut self,
        command: &Command,
        subject: &str,
        limit: Duration,
        stop: &Stop,
    ) -> Result<Reply, PlayerError> {
        if !self.replies.ready.is_empty() {
            let detail = format!("it gave more answers than it was asked for, before {subject}");
            return Err(Offence::Protocol.because(detail));
        }
        self.replies.bytes_since_question = 0;
        self.replies.noisy = false;
        let mut watch = Stopwatch::start();
        // Any other failure to write means that it has ended, which the wait below explains better.
        let written = self.input.write_all(format!("{command}\n").as_bytes());
        if written.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            return Err(Offence::Protocol.because("it does not read its input"));
        }
        // Pipes and scheduling take a little time that is not the program's.
        let allowed = limit + grace(limit);
        loop {
            let chunk = self.chunks.recv_timeout(STOP_CHECK);
            let elapsed = watch.elapsed();
            if stop.is_requested() || process::all_ended() {
                return Err(PlayerError::Stopped);
            }
            match chunk {
                Ok(chunk) => self.replies.feed(&chunk, &self.tail),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash(subject)),
            }
            if let Some(reply) = self.replies.ready.pop_front() {
                return Ok(reply);
            }
            if self.replies.bytes_since_question > MAX_ANSWER_BYTES {
                let detail = format!("it wrote over 1 MB without answering {subject}");
                return Err(Offence::Flood.because(detail));
            }
            if elapsed > allowed {
                return Err(self.timeout(subject, limit));
            }
        }
    }

    fn crash(&self, subject: &str) -> PlayerError {
        let status = self.process.status_by(Instant::now() + EXIT_WAIT);
        let ending = status.map_or("closed its output".into(), process::describe);
        Offence::Crash.because(format!("it {ending} before answering {subject}"))
    }

    fn timeout(&self, subject: &str, limit: Duration) -> PlayerError {
        let has_written = self.replies.noisy || !self.replies.lines[0].is_empty();
        let hint = match self.replies.protocol {
            Protocol::Gtp if has_written => " (an answer is a whole line that begins with = or ?)",
            _ => "",
        };
        let millis = limit.as_millis();
        Offence::Timeout.because(format!("no answer to {subject} in {millis} ms{hint}"))
    }

    /// Forgets what was written so far, which belongs to an earlier game.
    pub fn forget_output(&self) {
        self.tail.clear();
    }

    /// Ends the program at once, and gives the end of its output.
    pub fn end(self) -> String {
        self.process.end();
        let deadline = Instant::now() + EXIT_WAIT;
        while !self.tail_reader.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.tail.push(&self.replies.lines.concat());
        self.tail.text()
    }

    /// Gives the program a moment to end by itself.
    pub fn quit(mut self) {
        let _ = self.input.write_all(b"quit\n");
        self.process.status_by(Instant::now() + EXIT_WAIT / 2);
    }
}

/// How far past `limit` an answer is still taken.
fn grace(limit: Duration) -> Duration {
    (limit / 20).clamp(Duration::from_millis(20), Duration::from_millis(100))
}

fn forward(mut output: impl Read, is_error: bool, chunks: &SyncSender<Chunk>) {
    let mut chunk = vec![0; 16 << 10];
    while let Some(length) = read_some(&mut output, &mut chunk)
        && chunks.send((chunk[..length].to_vec(), is_error)).is_ok()
    {}
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cut(bytes: &[u8], chunk: usize) -> (Vec<Reply>, String) {
        let (mut replies, tail) = (Replies::default(), Tail::default());
        bytes
            .chunks(chunk)
            .for_each(|part| replies.feed(&(part.into(), false), &tail));
        (replies.ready.into(), tail.text())
    }

    #[test]
    fn replies_are_told_from_noise() {
        let (replies, noise) = cut(
            b"\xef\xbb\xbf=\r\n\r\nhi\n=> 3\n=====\n= F5 \r\n\n? no\x1b[2J\n",
            3,
        );
        assert_eq!(
            replies,
            [Ok("".into()), Ok("F5".into()), Err("no?[2J".into())]
        );
        assert_eq!(noise, "hi\n=> 3\n=====");
    }

    proptest! {
        #![proptest_config(crate::game::testing::cases(300))]

        #[test]
        fn it_does_not_matter_where_reads_are_cut(text in "[=? \r\n\u{1b}é4]{0,40}", chunk in 1..9usize) {
            prop_assert_eq!(cut(text.as_bytes(), chunk), cut(text.as_bytes(), 1000));
        }
    }
}
