//! One visit: a guest process on a pseudo-terminal, joined to an SSH channel.

use std::{
    collections::BTreeMap,
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
    sync::Mutex,
    time::{Duration, Instant},
};

use pty_process::{Command, OwnedReadPty, OwnedWritePty, Size};
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf, server::Msg};
use rustix::process::Signal;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::timeout,
};

use super::{
    Door,
    limits::{Full, GUEST_CPU_MINUTES, GUEST_MEMORY_MB, MAX_WINDOW, Origin, Throttle},
    lock,
};
use crate::{
    club::{Arrival, Identity, Name},
    text::{duration, printable},
};

/// The variables that a visitor may set. They only say what the terminal can show.
const VARIABLES: [&str; 6] = [
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
];
const MAX_VALUE_BYTES: usize = 64;
const MAX_WORDS_BYTES: usize = 4 << 10;
/// Far more than anybody types or pastes.
const INPUT_BYTES_A_SECOND: u32 = 8 << 10;
/// What a change of the window counts as, since it repaints everything.
const RESIZE_BYTES: usize = 256;
/// Output is read from the process a piece at a time, and only when the link has taken the last one.
const PIECE_BYTES: usize = 8 << 10;
/// A link that takes no output for this long is dropped.
const STALLED: Duration = Duration::from_secs(60);
/// How long a process has to save and end after a hang-up.
const GRACE: Duration = Duration::from_secs(2);
/// Gives the window back to the shell when the process could not.
const RESTORE: &str = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Who has logged in.
pub struct Caller {
    /// The name before the `@`.
    pub user: String,
    /// The key that they have proved to be theirs.
    pub key: Option<Identity>,
    /// Where they come from.
    pub origin: Origin,
}

/// What a client asks for before its screen starts.
#[derive(Default)]
pub struct Wishes {
    /// The columns and rows of its terminal.
    window: Option<(u32, u32)>,
    variables: BTreeMap<String, String>,
    words: Vec<u8>,
}

/// Why a visit does not begin, or ends against the visitor's will.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Full(#[from] Full),
    #[error("{0}; choose one with ssh NAME@HOST")]
    Name(String),
    #[error("this club has screens only, and they need a terminal: use ssh -t")]
    NoTerminal,
    #[error("the words must be at most {MAX_WORDS_BYTES} bytes of text, with their quotes closed")]
    Words,
    #[error("no terminal could be made for you: {0}")]
    Terminal(#[from] pty_process::Error),
    #[error("the visit has ended after {} in which nothing happened", duration(*.0))]
    Idle(Duration),
    #[error("the link took no output for {}", duration(STALLED))]
    Stalled,
    #[error("the visit has used its {GUEST_CPU_MINUTES} minutes of the processor")]
    Processor,
    #[error("your screen has stopped, perhaps at its limit of {GUEST_MEMORY_MB} MB of memory")]
    Killed,
    #[error("the host has closed the club; games in progress are kept")]
    Closing,
    #[error("the link has closed")]
    Gone,
}

/// Whether a visitor may set this variable.
pub fn is_harmless(name: &str, value: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-+@".contains(c);
    VARIABLES.contains(&name) && value.len() <= MAX_VALUE_BYTES && value.chars().all(is_plain)
}

/// Listens until the client asks for a shell or a command; nothing if it goes first.
pub async fn wishes(channel: &mut Channel<Msg>) -> Option<Wishes> {
    let mut wishes = Wishes::default();
    loop {
        let (name, value) = match channel.wait().await? {
            ChannelMsg::RequestPty {
                term,
                col_width,
                row_height,
                ..
            } => {
                wishes.window = Some((col_width, row_height));
                ("TERM".into(), term)
            }
            ChannelMsg::SetEnv {
                variable_name,
                variable_value,
                ..
            } => (variable_name, variable_value),
            ChannelMsg::WindowChange {
                col_width,
                row_height,
                ..
            } => {
                wishes.window = wishes.window.and(Some((col_width, row_height)));
                continue;
            }
            ChannelMsg::RequestShell { .. } => return Some(wishes),
            ChannelMsg::Exec { command, .. } => {
                wishes.words = command;
                return Some(wishes);
            }
            _ => continue,
        };
        if is_harmless(&name, &value) {
            wishes.variables.insert(name, value);
        }
    }
}

/// Runs the visit, and then closes the channel with its exit status.
pub async fn run(channel: Channel<Msg>, wishes: Wishes, caller: Caller, door: &Door) {
    let (mut input, output) = channel.split();
    let ended = attend(&mut input, &output, &wishes, caller, door).await;
    // The session would wait for us to read whatever else the client sends.
    drop(input);
    let mut last_words = String::new();
    if let Err(fault) = &ended {
        if matches!(
            fault,
            Fault::Idle(_) | Fault::Stalled | Fault::Killed | Fault::Closing
        ) {
            last_words += RESTORE;
        }
        last_words += &format!("error: {}\r\n", printable(&fault.to_string()));
    }
    let (columns, rows) = MAX_WINDOW;
    if (wishes.window).is_some_and(|window| window.0 > columns || window.1 > rows) {
        last_words += &format!("note: windows are drawn up to {columns} by {rows}\r\n");
    }
    let part = async {
        if !last_words.is_empty() {
            output.extended_data_bytes(1, last_words).await?;
        }
        output.exit_status(ended.unwrap_or(1)).await?;
        output.eof().await?;
        output.close().await
    };
    let _ = timeout(GRACE, part).await;
}

async fn attend(
    input: &mut ChannelReadHalf,
    output: &ChannelWriteHalf<Msg>,
    wishes: &Wishes,
    caller: Caller,
    door: &Door,
) -> Result<u32, Fault> {
    let _counted = door.visitors.count(caller.origin, door.limits, 0)?;
    let name = (caller.user.parse::<Name>()).map_err(|error| Fault::Name(error.to_string()))?;
    let words = str::from_utf8(&wishes.words).ok();
    let words = words.filter(|words| words.len() <= MAX_WORDS_BYTES && !words.contains('\0'));
    let words = words.and_then(|words| shell_words::split(words).ok());
    let words = words.ok_or(Fault::Words)?;
    let (pty, pts) = pty_process::open()?;
    pty.resize(window_size(wishes.window.ok_or(Fault::NoTerminal)?))?;
    let mut child = Command::new(&door.program)
        .arg("visit")
        .arg(&door.folder.0)
        .arg("--")
        .args(words)
        .env_clear()
        // The screen waits longer for the rest of an arrow key where this is set.
        .env("SSH_CONNECTION", "plyground")
        .envs(&wishes.variables)
        .current_dir("/")
        .kill_on_drop(true)
        .spawn(pts)?;
    let identity = caller.key;
    // Nothing is awaited since the process began, so it is known before its connection is accepted.
    let _known = door
        .guests
        .vouch_for(child.id(), Arrival { identity, name });
    let (mut screen, mut keyboard) = pty.into_split();
    let active_at = Mutex::new(Instant::now());
    let mut is_closing = door.is_closing.subscribe();
    let ended = tokio::select! {
        _ = is_closing.wait_for(|&is_closing| is_closing) => Err(Fault::Closing),
        ended = pass_output(&mut screen, output, &active_at) => ended,
        () = pass_input(input, &mut keyboard, &active_at) => Err(Fault::Gone),
        () = idleness(&active_at, door.limits.idle) => Err(Fault::Idle(door.limits.idle)),
    };
    // Closing the terminal hangs up on the process.
    drop((screen, keyboard));
    let status = timeout(GRACE, child.wait()).await;
    ended?;
    exit_code(status.ok().and_then(Result::ok))
}

fn exit_code(status: Option<ExitStatus>) -> Result<u32, Fault> {
    // The full screen catches a signal to restore the terminal, and then exits as a shell reports it.
    let signal = status.and_then(|status| status.signal().or(status.code()?.checked_sub(128)));
    match status.and_then(|status| status.code()) {
        _ if signal == Some(Signal::XCPU.as_raw()) => Err(Fault::Processor),
        Some(code) if signal != Some(Signal::ABORT.as_raw()) => Ok(code as u32),
        _ => Err(Fault::Killed),
    }
}

fn window_size((columns, rows): (u32, u32)) -> Size {
    Size::new(
        rows.min(MAX_WINDOW.1) as u16,
        columns.min(MAX_WINDOW.0) as u16,
    )
}

/// Sends what the process draws, until it ends.
async fn pass_output(
    screen: &mut OwnedReadPty,
    output: &ChannelWriteHalf<Msg>,
    active_at: &Mutex<Instant>,
) -> Result<(), Fault> {
    let mut piece = vec![0; PIECE_BYTES];
    while let Ok(length @ 1..) = screen.read(&mut piece).await {
        *lock(active_at) = Instant::now();
        let sent = timeout(STALLED, output.data_bytes(piece[..length].to_vec())).await;
        sent.map_err(|_| Fault::Stalled)?.map_err(|_| Fault::Gone)?;
    }
    Ok(())
}

/// Gives the process its keys and its window's size, until the client goes.
async fn pass_input(
    input: &mut ChannelReadHalf,
    keyboard: &mut OwnedWritePty,
    active_at: &Mutex<Instant>,
) {
    let mut throttle = Throttle::new(INPUT_BYTES_A_SECOND);
    while let Some(message) = input.wait().await {
        // A write fails once the process has ended, and its last output must still be sent.
        match message {
            ChannelMsg::Data { data } => {
                *lock(active_at) = Instant::now();
                let _ = keyboard.write_all(&data).await;
                throttle.pass(data.len()).await;
            }
            ChannelMsg::WindowChange {
                col_width,
                row_height,
                ..
            } => {
                let _ = keyboard.resize(window_size((col_width, row_height)));
                throttle.pass(RESIZE_BYTES).await;
            }
            ChannelMsg::Close => break,
            _ => throttle.pass(1).await,
        }
    }
}

/// Ends once nothing has happened for `limit`.
async fn idleness(active_at: &Mutex<Instant>, limit: Duration) {
    loop {
        let due = *lock(active_at) + limit;
        if due <= Instant::now() {
            return;
        }
        tokio::time::sleep_until(due.into()).await;
    }
}
