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
    for (number, col) in (1..).step_by(2).zip(["1", "7", "1", "7", "1"]) {
        pty.expect("Your move")
            .send(col)
            .expect(&format!(" {number}. {col}"));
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
        .expect("Black won 13-0");
    assert_eq!(pty.send("\x03").ends_soundly(), 0);
    let written = String::from_utf8(pty.written.clone()).unwrap();
    assert!(written.is_ascii() && !written.contains("38;") && !written.contains("[36m"));
}

#[test]
fn without_a_locale_the_terminal_is_asked_about_utf8() {
    let home = tempdir().unwrap();
    for (report, border) in [("\x1b[1;2R", "╭─ Players"), ("\x1b[1;3R", "+- Players")] {
        let mut pty = Pty::open("connect4 play --o human", home.path(), &[("LANG", "")]);
        // The first frame does not wait for a slow answer.
        pty.expect("+- Players").send(report).send("4");
        pty.expect("Yellow to move").expect(border);
    }
}

#[test]
fn a_dumb_terminal_gets_a_message_and_no_full_screen() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("", home.path(), &[("TERM", "dumb")]);
    pty.expect("TERM=dumb");
    assert!(!pty.written.windows(6).any(|bytes| bytes == b"[?1049"));
}

#[test]
fn only_a_change_sends_a_frame() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("", home.path(), &[]);
    pty.expect("quit").expect_request().answer();
    pty.send("z").send("?").expect("Help").expect_request();
    assert_eq!(pty.answer(), 1);
    assert_eq!(pty.send("q").ends_soundly(), 0);
}

#[test]
fn a_signal_on_a_slow_link_restores_the_terminal_and_takes_the_late_replies() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("connect4 play --o human", home.path(), &[]);
    // These pauses are the link's delay. A busy machine only makes the link slower.
    pty.expect("Red to move").expect_request();
    std::thread::sleep(Duration::from_millis(1500));
    pty.answer();
    pty.send("?").expect("Help").expect_request();
    pty.signal(Signal::TERM)
        .expect_state(|screen| !screen.alternate_screen());
    std::thread::sleep(Duration::from_millis(800));
    assert!(pty.answer() > 0);
    assert_eq!(pty.ends_soundly(), 143);
    assert!(!String::from_utf8_lossy(&pty.written).contains("24;80R"));
}

#[test]
fn a_limit_on_file_sizes_gives_a_warning_and_play_goes_on() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open_with_no_room("connect4 play --o human", home.path());
    pty.expect("Red to move").send("4").expect("too large");
    assert_eq!(
        pty.send("5").expect("Red to move").send("q").ends_soundly(),
        0
    );
}

#[test]
fn every_mode_is_set_again_after_a_stop() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("connect4 play --o human", home.path(), &[]);
    pty.expect("Red to move")
        .expect_request()
        .signal(Signal::STOP);
    pty.reset_as_a_shell_does().signal(Signal::CONT);
    pty.expect("Red to move").expect_state(|screen| {
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        has_mouse && screen.alternate_screen() && screen.hide_cursor() && screen.bracketed_paste()
    });
    assert_eq!(pty.send("4").expect(" 1. 4").send("q").ends_soundly(), 0);
}

#[test]
fn moves_are_copied_by_osc_52() {
    let home = tempdir().unwrap();
    let mut pty = Pty::open("connect4 play --o human", home.path(), &[]);
    pty.expect("Red to move").send("445y").expect("445");
    pty.send("q").ends_soundly();
    assert!(String::from_utf8_lossy(&pty.written).contains("\x1b]52;c;NDQ1"));
}

#[test]
fn signals_leave_the_terminal_sound_while_the_computer_thinks() {
    for signal in [
        Signal::TERM,
        Signal::INT,
        Signal::USR1,
        Signal::ALARM,
        Signal::XCPU,
    ] {
        let status = 128 + signal.as_raw() as u32;
        let home = tempdir().unwrap();
        let mut pty = Pty::open("connect4 play --x minimax:ply=40", home.path(), &[]);
        assert_eq!(
            pty.expect("Red is thinking").signal(signal).ends_soundly(),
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
    // The game is written in the background, so it is listed a little after it is shown.
    let saved_with = |moves: &str| {
        let list = || {
            let listed = assert_cmd::Command::new(env!("CARGO_BIN_EXE_plyground"))
                .args(["history", "--json"])
                .envs(folders(home.path()))
                .output()
                .unwrap();
            serde_json::from_slice::<serde_json::Value>(&listed.stdout).unwrap_or_default()
        };
        let mut listings = std::iter::repeat_with(list).take(5000);
        listings
            .find(|game| game["moves"] == moves)
            .expect("the game was never saved")
    };
    let mut pty = Pty::open("connect4 play --o human", home.path(), &[]);
    pty.expect("Red to move").send("445").expect(" 3. 5");
    saved_with("445");
    pty.signal(Signal::KILL);
    Pty::open("", home.path(), &[]).expect("Continue Connect Four");
    let mut pty = Pty::open("connect4 play --resume", home.path(), &[]);
    pty.expect("Yellow to move").send("56673").expect("Red won");
    let game = saved_with("4455667");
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
        .expect(" 1. 4")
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
