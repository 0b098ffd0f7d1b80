//! The club's benchmark. Every visitor is a real SSH connection, with a terminal emulator behind it.
//!
//! `PLYGROUND` names the program to measure, and `CLUB_GAMES` the number of games, 50 by default.
#![cfg(target_os = "linux")]

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use russh::{
    ChannelMsg, ChannelWriteHalf,
    client::{self, Msg},
    keys::{HashAlg, PublicKeyOrCertificate},
};
use tokio::time::{sleep, sleep_until};

use super::Club;

/// Thirty-six moves of Connect Four that nobody wins by.
const MOVES: &[u8] = b"121212212121343434434343565656656565";
/// A position that is in no book, and that the analysis board cannot solve in the time.
const SEARCHING: &str = "reversi analyse f5f4e3f6d3e2f2c5f1c4e6f3";
const SEARCHERS: usize = 10;
const IDLE_TIME: Duration = Duration::from_secs(20);
const ASK_FOR_RECEIPT: &[u8] = b"\x1b[6n";

/// Accepts the host key with this fingerprint.
struct Expecting(String);

impl client::Handler for Expecting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(matches!(key, PublicKeyOrCertificate::PublicKey { key, .. }
            if key.fingerprint(HashAlg::Sha256).to_string() == self.0))
    }
}

struct Seen {
    terminal: vt100::Parser,
    bytes: usize,
    /// When the window first showed each number of moves, from none on.
    moves: Vec<Instant>,
}

struct Visitor {
    keyboard: Arc<ChannelWriteHalf<Msg>>,
    seen: Arc<Mutex<Seen>>,
    _connection: client::Handle<Expecting>,
}

impl Visitor {
    /// Connects, and waits until the window shows `awaited`.
    async fn come(club: &Club, words: &str, awaited: &str) -> Self {
        let config = Arc::new(client::Config {
            nodelay: true,
            ..Default::default()
        });
        let (address, host) = (
            format!("127.0.0.1:{}", club.port),
            Expecting(club.fingerprint.clone()),
        );
        let mut connection = client::connect(config, address, host).await.unwrap();
        let login = connection.authenticate_keyboard_interactive_start("guest", None);
        login.await.unwrap();
        let (mut output, keyboard) = connection.channel_open_session().await.unwrap().split();
        let terminal = keyboard.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]);
        terminal.await.unwrap();
        keyboard.set_env(false, "LANG", "C.UTF-8").await.unwrap();
        keyboard.exec(false, words).await.unwrap();
        let seen = Seen {
            terminal: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            bytes: 0,
            moves: Vec::new(),
        };
        let visitor = Self {
            keyboard: Arc::new(keyboard),
            seen: Arc::new(Mutex::new(seen)),
            _connection: connection,
        };
        let (keyboard, seen) = (visitor.keyboard.clone(), visitor.seen.clone());
        tokio::spawn(async move {
            while let Some(message) = output.wait().await {
                let ChannelMsg::Data { data } = message else {
                    continue;
                };
                seen.lock().unwrap().take_in(&data);
                for _ in data.windows(4).filter(|&bytes| bytes == ASK_FOR_RECEIPT) {
                    let _ = keyboard.data_bytes(&b"\x1b[24;80R"[..]).await;
                }
            }
        });
        let started = Instant::now();
        while !visitor.seen.lock().unwrap().shows(awaited) {
            assert!(started.elapsed().as_secs() < 60, "{awaited} never showed");
            sleep(Duration::from_millis(2)).await;
        }
        visitor
    }
}

impl Seen {
    fn take_in(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        self.terminal.process(bytes);
        let text = self.terminal.screen().contents();
        let number = text
            .split("Move ")
            .nth(1)
            .map(|rest| rest.split(' ').next());
        if let Some(Ok(number)) = number.flatten().map(str::parse::<usize>) {
            self.moves
                .resize(number.max(self.moves.len()), Instant::now());
        }
    }

    fn shows(&self, text: &str) -> bool {
        self.terminal.screen().contents().contains(text)
    }
}

/// The text of a file under /proc for the server, and for each process that it has started.
fn proc_files(club: &Club, file: &str) -> Vec<String> {
    let server = club.server.id().to_string();
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let read = |process: std::fs::DirEntry| {
        let stat = std::fs::read_to_string(process.path().join("stat")).ok()?;
        let parent = stat.rsplit(") ").next()?.split(' ').nth(1)?;
        (process.file_name() == *server || parent == server).then_some(())?;
        std::fs::read_to_string(process.path().join(file)).ok()
    };
    processes.filter_map(read).collect()
}

fn memory_mb(club: &Club) -> u64 {
    let pss = |text: &String| {
        text.split("Pss:")
            .nth(1)?
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
    };
    proc_files(club, "smaps_rollup")
        .iter()
        .filter_map(pss)
        .sum::<u64>()
        >> 10
}

fn cpu_seconds(club: &Club) -> f64 {
    let ticks = |stat: &String| {
        let times = stat
            .rsplit(") ")
            .next()
            .unwrap()
            .split(' ')
            .skip(11)
            .take(2);
        times
            .map(|ticks| ticks.parse::<f64>().unwrap())
            .sum::<f64>()
    };
    proc_files(club, "stat").iter().map(ticks).sum::<f64>() / 100.0
}

/// Plays a move a second in every game, with two spectators each, and reports how late the moves show.
async fn play(games: usize, searchers: usize) {
    let club = Club::open("");
    let mut rooms = Vec::new();
    for number in 0..games {
        let words = format!("room r{number} --game connect4 --clock 10+0");
        let mut room = Vec::new();
        for awaited in ["Waiting", "Move 1", "Move 1", "Move 1"] {
            room.push(Visitor::come(&club, &words, awaited).await);
        }
        rooms.push(room);
    }
    let mut others = Vec::new();
    for _ in 0..searchers {
        others.push(Visitor::come(&club, SEARCHING, "Reversi").await);
    }
    let (start, cpu) = (Instant::now() + Duration::from_secs(1), cpu_seconds(&club));
    let mut pressed = Vec::new();
    for (ply, &key) in MOVES.iter().enumerate() {
        for (number, room) in rooms.iter().enumerate() {
            let seconds = ply as f64 + number as f64 / games as f64;
            sleep_until((start + Duration::from_secs_f64(seconds)).into()).await;
            pressed.push((room, ply, Instant::now()));
            room[ply % 2].keyboard.data_bytes(vec![key]).await.unwrap();
        }
    }
    sleep(Duration::from_secs(1)).await;
    let mut delays = Vec::new();
    for (room, ply, at) in pressed {
        let shown = room.iter().map(|visitor| {
            let seen = visitor.seen.lock().unwrap();
            *seen.moves.get(ply + 1).expect("a move never showed")
        });
        delays.push(shown.max().unwrap() - at);
    }
    delays.sort();
    let [median, most, all] =
        [50, 99, 100].map(|percent| delays[(delays.len() * percent).div_ceil(100) - 1]);
    println!(
        "{games} games, {} visitors, {searchers} more analysing: a move is on all four screens in {median:.1?} \
         (median), {most:.1?} (99%), {all:.1?} (all); {} MB; {:.2} cores",
        4 * games,
        memory_mb(&club),
        (cpu_seconds(&club) - cpu) / start.elapsed().as_secs_f64()
    );
}

async fn idle(count: usize) {
    let club = Club::open("");
    let mut visitors = Vec::new();
    for _ in 0..count {
        visitors.push(Visitor::come(&club, "", "Reversi").await);
    }
    sleep(Duration::from_secs(3)).await;
    let bytes = || {
        visitors
            .iter()
            .map(|visitor| visitor.seen.lock().unwrap().bytes)
            .sum::<usize>()
    };
    let before = (bytes(), cpu_seconds(&club));
    sleep(IDLE_TIME).await;
    println!(
        "{count} idle visitors for {IDLE_TIME:?}: {} bytes drawn, {:.2} s of CPU; {} MB",
        bytes() - before.0,
        cpu_seconds(&club) - before.1,
        memory_mb(&club)
    );
}

fn arrive() {
    let club = Club::open("");
    club.visit("ann", Some("ann"), "").expect("Reversi");
    let mut times = [(); 21].map(|()| {
        let started = Instant::now();
        let mut visitor = club.visit("ann", Some("ann"), "");
        visitor.expect("Reversi");
        started.elapsed()
    });
    times.sort();
    println!(
        "from ssh to the menu: {:.0?} (median), {:.0?} (worst of 21)",
        times[10], times[20]
    );
}

#[test]
#[ignore = "a benchmark, which takes two minutes"]
fn club_benchmark() {
    let games = std::env::var("CLUB_GAMES").map_or(50, |games| games.parse().unwrap());
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    runtime.unwrap().block_on(async {
        play(games, 0).await;
        play(games, SEARCHERS).await;
        idle(4 * games).await;
    });
    arrive();
}
