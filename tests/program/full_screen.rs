//! The full screen, through the real binary in a pseudo-terminal.

use std::{io::Read, time::Duration};

use rustix::process::Signal;
use tempfile::tempdir;

use crate::{
    pty::{self, Pty},
    support::{folders, run},
};

#[test]
fn a_game_of_connect_four_is_played_to_its_end() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("connect4 play --o minimax:ply=4", home.path(), &[]);
    for (round, col) in (1..).zip(["1", "7", "1", "7", "1"]) {
        pty.expect("Your move")
            .send(col)
            .expect(&format!(" {round}.  {col}"));
    }
    pty.expect("Silicon prevails");
    assert_eq!(pty.send("q").ends_soundly(), 0);
}

#[test]
fn a_game_of_reversi_is_played_to_its_end_in_plain_ascii() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open(
        "reversi play --white human",
        home.path(),
        &[("LANG", "C"), ("NO_COLOR", "1")],
    );
    pty.expect("Black to move")
        .send("te6\rtf4\rte3\rtf6\rtg5\rtd6\rte7\rtf5\rtc5\r")
        .expect("Black wins")
        .expect("13 to 0");
    assert_eq!(pty.send("\x03").ends_soundly(), 0);
    let written = String::from_utf8(pty.written.clone()).unwrap();
    assert!(written.is_ascii() && !written.contains("38;") && !written.contains("[36m"));
}

#[test]
fn a_still_screen_writes_nothing() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("", home.path(), &[]);
    pty.expect("quit");
    while !pty.written.ends_with(b"\x1b[6n") {
        assert!(pty.read(Duration::from_secs(60)));
    }
    assert!(!pty.send("\x1b[24;80Rz").read(Duration::from_millis(500)));
}

#[test]
fn signals_leave_the_terminal_sound_while_the_computer_thinks() {
    for (signal, status) in [(Signal::TERM, 143), (Signal::INT, 130)] {
        let home = tempdir().unwrap();
        let mut pty = Pty::open("connect4 play --x minimax:ply=40", home.path(), &[]);
        assert_eq!(
            pty.expect("X is thinking").signal(signal).ends_soundly(),
            status
        );
    }
}

#[test]
fn a_hang_up_ends_the_process() {
    let home = tempdir().unwrap();
    let (mut child, master) = pty::spawn("reversi watch --loop", home.path(), &[]);
    master
        .try_clone_reader()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    drop(master);
    assert_eq!(pty::exit_status(child.as_mut()), 129);
}

#[test]
fn a_killed_game_is_offered_listed_and_resumed() {
    let home = tempdir().unwrap();
    Pty::open("connect4 play --o human", home.path(), &[])
        .expect("X to move")
        .send("445")
        .expect(" 2.  5")
        .signal(Signal::KILL);
    Pty::open("", home.path(), &[]).expect("Continue Connect Four");
    Pty::open("connect4 play --resume", home.path(), &[])
        .expect("O to move")
        .send("56673")
        .expect("X wins");
    let listed = assert_cmd::Command::new(env!("CARGO_BIN_EXE_plyground"))
        .args(["history", "--json"])
        .envs(folders(home.path()))
        .output()
        .unwrap();
    let game: serde_json::Value = serde_json::from_slice(&listed.stdout).unwrap();
    assert_eq!(
        [&game["game"], &game["moves"], &game["result"]],
        ["connect4", "4455667", "first"]
    );
}

#[test]
fn a_guest_leaves_no_file() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("--guest", home.path(), &[]);
    pty.expect("Menu")
        .send("j\r\r4")
        .expect(" 1.  4")
        .send("q")
        .ends_soundly();
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn without_a_terminal_a_full_screen_command_points_to_the_printing_ones() {
    for line in ["", "reversi", "connect4 play", "reversi watch", "watch"] {
        assert!(run(line).refusal().contains("needs a terminal"), "{line}");
    }
}
