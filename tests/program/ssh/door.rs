//! Who is let in, and what they are refused.

use std::{io::Read, os::unix::fs::PermissionsExt};

use super::{Club, has, make_key};
use crate::{pty::Pty, support::run};

#[test]
fn three_clients_reach_the_menu_with_no_key() {
    let club = Club::open("");
    let (port, fingerprint) = (&club.port, &club.fingerprint);
    let words = |line: String| line.split(' ').map(String::from).collect::<Vec<_>>();
    for line in [
        club.ssh_line(None, "ann@127.0.0.1"),
        words(format!(
            "plink -t -batch -noagent -hostkey {fingerprint} -P {port} bob@127.0.0.1"
        )),
        words(format!("dbclient -t -y -y -p {port} cy@127.0.0.1")),
    ] {
        if has(&line[0]) {
            let mut visitor = Pty::of_command(&line, club.home.path());
            visitor
                .expect("for this visit alone")
                .expect("Reversi")
                .send("q");
            assert_eq!(visitor.ends_soundly(), 0, "{line:?}");
        }
    }
    let key = club.home.path().join("club/host_key").metadata().unwrap();
    assert_eq!(key.permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_visitor_gets_screens_and_nothing_else() {
    if !has("ssh") {
        return;
    }
    let club = Club::open("");
    let own_port = format!("-W 127.0.0.1:{} ann@127.0.0.1", club.port);
    let back_to_itself = format!(
        "-o ExitOnForwardFailure=yes -R 0:127.0.0.1:{} ann@127.0.0.1",
        club.port
    );
    for (rest, status, reason) in [
        (
            "-tt ann@127.0.0.1 cat club/host_key",
            2,
            "a visitor cannot run",
        ),
        (
            "-tt ann@127.0.0.1 tournament watch club/host_key",
            2,
            "a visitor cannot run",
        ),
        (
            "-tt ann@127.0.0.1 room lunch --size 9",
            1,
            "size 9x9 is not allowed",
        ),
        ("-tt ann@127.0.0.1 \"'\"", 1, "quotes closed"),
        ("-tt -l seventeen-letters 127.0.0.1", 1, "is not a name"),
        ("-T ann@127.0.0.1 watch", 1, "use ssh -t"),
        ("-s ann@127.0.0.1 sftp", 255, "subsystem request failed"),
        (&own_port, 255, "forwarding failed"),
        (&back_to_itself, 255, "forwarding failed"),
    ] {
        let output = club.ssh(None, rest);
        let said = [output.stdout, output.stderr].concat();
        let said = String::from_utf8_lossy(&said);
        assert!(
            output.status.code() == Some(status) && said.contains(reason),
            "{rest}: {} {said}",
            output.status
        );
    }
}

#[test]
fn a_password_or_a_listed_key_lets_a_visitor_in() {
    if !has("ssh") {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    let public = |name| std::fs::read(make_key(home.path(), name).with_extension("pub")).unwrap();
    std::fs::write(
        home.path().join("keys"),
        ["rsa", "ecdsa"].map(public).concat(),
    )
    .unwrap();
    std::fs::write(home.path().join("password"), "sesame\n").unwrap();
    let club = Club::open_in(home, "--password-file password --authorized-keys keys");
    for key in ["rsa", "ecdsa"] {
        club.visit(key, Some(key), "")
            .expect(&format!("Welcome, {key}."));
    }
    let refused = club.ssh(Some("unlisted"), "-o BatchMode=yes -tt ann@127.0.0.1");
    assert_eq!(refused.status.code(), Some(255));
    let mut visitor = club.visit("ann", Some("unlisted"), "");
    visitor.expect("password:").send("barley\r");
    visitor.expect_state(|screen| screen.contents().matches("password:").count() == 2);
    visitor
        .send("sesame\r")
        .expect("The club will know you next time");
}

#[test]
fn a_full_club_an_idle_visit_and_a_slow_login_are_ended() {
    if !has("ssh") {
        return;
    }
    let club = Club::open("--max-visitors 1");
    let mut first = club.visit("ann", None, "");
    first.expect("Reversi");
    club.visit("bob", None, "").expect("the club is full");
    let hurried = [Club::open("--idle-time 1"), Club::open("--login-time 1")];
    let mut silent =
        std::net::TcpStream::connect(format!("127.0.0.1:{}", hurried[1].port)).unwrap();
    let mut idle = hurried[0].visit("cy", None, "");
    assert_eq!(idle.expect("in which nothing happened").ends_soundly(), 1);
    let mut greeting = String::new();
    silent.read_to_string(&mut greeting).unwrap();
    assert!(greeting.starts_with("SSH-2.0-"));
}

#[test]
fn serve_refuses_an_unguarded_address_and_a_club_that_is_open() {
    // The folder cannot be made, so nothing would listen even if the guard failed.
    let unguarded = run("serve --listen 0.0.0.0:0 --club /dev/null/club");
    assert!(unguarded.status == 2 && unguarded.stderr.contains("--open"));
    let club = Club::open("");
    let second = run(&format!(
        "serve --listen 127.0.0.1:0 --club {}",
        club.folder()
    ));
    assert!(second.refusal().contains("has this club open"));
}
