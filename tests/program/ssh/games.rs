//! Games between visitors.

use rustix::process::{Pid, Signal, kill_process};

use super::{Club, has};
use crate::{pty::Pty, support::run};

const LUNCH: &str = "room lunch --game connect4 --clock 5+0";

#[test]
fn a_game_outlasts_a_dropped_link_and_a_killed_server() {
    if !has("ssh") {
        return;
    }
    let mut club = Club::open("");
    let mut ann = club.visit("ann", Some("ann"), LUNCH);
    ann.expect("Waiting for an opponent");
    let mut bob = club.visit("bob", Some("bob"), "room lunch");
    ann.expect("Your move").send("1");
    bob.expect("Your move").send("2");
    assert!(bob.written.contains(&7), "the bell has not rung");
    ann.expect("Move 3");
    drop(bob);
    ann.expect("bob is away").send("1");
    let mut impostor = club.visit("bob", None, LUNCH);
    impostor.expect("You are bob-2").expect("bob is away");
    let mut bob = club.visit("robert", Some("bob"), LUNCH);
    // A spectator who takes no more output holds nobody up.
    impostor.signal(Signal::STOP);
    bob.expect("Your move").send("2");
    ann.expect("Move 5");
    impostor.signal(Signal::CONT).expect("Move 5");

    club.restart();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| club.visit(name, Some(name), LUNCH));
    let mut watcher = Pty::open(
        &format!("{LUNCH} --guest --club {}", club.folder()),
        club.home.path(),
        &[],
    );
    watcher.expect("Move 5");
    ann.expect("Move 5").send("1");
    bob.expect("Move 6").send("2");
    ann.expect("Move 7")
        .send("1")
        .expect("You won")
        .expect("Rating 1080");
    watcher.expect("ann beat bob");

    let game = run(&format!("history --json --club {}", club.folder())).json();
    let fields = ["moves", "first", "second", "result"].map(|name| game[name].as_str().unwrap());
    assert_eq!(fields, ["1212121", "ann", "bob", "first"]);
}

#[test]
fn two_shells_of_one_account_play_while_the_club_is_open() {
    let mut club = Club::open("");
    let line = format!("room lunch --club {}", club.folder());
    let room = || Pty::open(&line, club.home.path(), &[("USER", "ann")]);
    let mut first = room();
    first.expect("Waiting for an opponent");
    let mut second = room();
    first.expect("Your move").send("f5\r");
    second.expect("ann-2").expect("Your move");
    club.server.kill().unwrap();
    club.server.wait().unwrap();
    second.expect("the club has closed");
    room().expect("no club is open");
}

#[test]
fn a_key_keeps_its_own_games_and_a_closing_club_leaves_the_terminal_sound() {
    if !has("ssh") {
        return;
    }
    let mut club = Club::open("");
    let mut ann = club.visit("ann", Some("ann"), "connect4 play --o human");
    ann.expect("Welcome, ann").send("4q");
    assert_eq!(ann.ends_soundly(), 0);
    let mut ann = club.visit("ann", Some("ann"), "");
    ann.expect("Continue Connect Four");
    kill_process(Pid::from_child(&club.server), Signal::TERM).unwrap();
    assert_eq!(ann.expect("has closed the club").ends_soundly(), 1);
    assert!(club.server.wait().unwrap().success());
}

#[test]
fn the_class_can_watch_the_hosts_tournament() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("cup.jsonl");
    let club = Club::open_in(home, "--tournament cup.jsonl");
    let line = format!("room lunch --guest --club {}", club.folder());
    let mut guest = Pty::open(&line, club.home.path(), &[]);
    guest.expect("Waiting").send("\x1b").expect("Menu");
    let row = std::cell::Cell::new(None);
    guest.expect_state(|screen| {
        row.set(
            screen
                .contents()
                .lines()
                .position(|line| line.contains("  Club")),
        );
        row.get().is_some()
    });
    guest
        .send(&format!("\x1b[<0;8;{}M", row.get().unwrap() + 1))
        .expect("t tournament")
        .send("t")
        .expect("has not begun");
    let players = "--player owls=greedy --player bees=random";
    let out = file.display();
    run(&format!(
        "tournament run --game connect4 {players} --games 2 --out '{out}'"
    ));
    guest.send("t").expect("owls").expect("bees");
}
