//! NBoard's protocol: our engine as a player of our referee, and engines that misbehave.

use super::{Desk, PLYGROUND, row};

const MATCH: &str = "tournament run --game reversi --seed 1 --games 2 --player random --player 'bot=nboard:sh bot.sh,depth=1' --out t --json";

/// An engine that answers pings, and runs `on_go` for a move.
fn engine(on_go: &str) -> String {
    format!(
        "while read command rest; do case $command in go) {on_go};; ping) echo pong $rest;; esac; done"
    )
}

#[test]
fn our_engine_plays_whole_games_on_either_stream() {
    let ours = format!("{} nboard --threads 1", shell_words::quote(PLYGROUND));
    for script in [
        format!("tee heard | {ours}"),
        format!("tee heard | {ours} >&2"),
    ] {
        let desk = Desk::new();
        desk.write("bot.sh", script);
        let run = desk.ok(&format!("{MATCH} --move-time 60000 --concurrency 1"));
        assert!(
            desk.games("t")
                .iter()
                .all(|game| game["reason"] == "finished")
        );
        assert_eq!(row(&run, "bot")["wins"], 2);
        let heard = desk.read("heard");
        assert!(
            heard.starts_with("nboard 2\nset depth 1\nping 1\nset game (;GM[Othello]TY[8]"),
            "{heard}"
        );
    }
}

#[test]
fn each_offence_forfeits_with_its_reason_and_the_last_output() {
    for (script, reason, detail) in [
        ("exit 0".into(), "crash", "before answering 'ping 1'"),
        (engine("exit 3"), "crash", "status 3 before answering 'go'"),
        (engine("sleep 60"), "timeout", "no answer to 'go' in 300 ms"),
        (engine("echo === A1/0/0"), "illegal move", "a1"),
        (engine("echo === PA"), "illegal move", "pass"),
        (engine("echo ==="), "protocol error", "was empty"),
        (
            "echo === F5; sleep 60".into(),
            "protocol error",
            "answered 'ping 1' with 'F5'",
        ),
        (
            engine("yes status last words >&2"),
            "endless output",
            "over 1 MB",
        ),
    ] {
        let desk = Desk::new();
        desk.write("bot.sh", format!("echo last words; {script}"));
        let time = if reason == "timeout" { 300 } else { 60_000 };
        desk.ok(&format!("{MATCH} --move-time {time}"));
        for game in desk.games("t") {
            let [said, output] = ["detail", "output"].map(|field| game[field].as_str().unwrap());
            assert_eq!(game["reason"], reason, "{script}");
            assert!(
                said.contains(detail) && output.contains("last words"),
                "{script}: {game}"
            );
        }
    }
}

#[test]
fn another_game_or_board_is_refused_at_once() {
    let desk = Desk::new();
    for line in [
        MATCH.replace("reversi", "connect4"),
        format!("{MATCH} --size 6"),
    ] {
        assert!(desk.run(&line).refusal().contains("Reversi on 8x8 only"));
    }
}
