//! Nothing is lost, and nothing is counted twice.

use std::process::Command;

use super::{Desk, PLYGROUND, finish, row, wait_until};

const MATCH: &str =
    "tournament run --game connect4 --size 5x5 --games 40 --player random --player greedy --out t";

#[test]
fn after_kill_9_and_a_torn_line_the_same_command_finishes_the_same_schedule() {
    let desk = Desk::new();
    // Until the gate opens, the bot hears only its first 100 commands.
    let gate = "n=0; while read line; do n=$((n+1)); test $n -gt 100 -a ! -e open && sleep 100; echo \"$line\"; done";
    let server = format!(
        "{} gtp --game connect4 --player greedy",
        shell_words::quote(PLYGROUND)
    );
    desk.write("bot.sh", format!("{gate} | {server}"));
    let line = "tournament run --game connect4 --games 30 --player random --player 'bot=gtp:sh bot.sh' --move-time 100000";
    let runner = desk.start(&format!("{line} --out t --concurrency 1"));
    wait_until("two games are on disk", || {
        desk.read("t").matches('\n').count() > 2
    });
    assert!(
        desk.run(&format!("{line} --out t"))
            .refusal()
            .contains("in use")
    );
    drop(runner);
    let before = desk.read("t");
    let kept = &before[..=before.trim_end().rfind('\n').unwrap()];
    desk.write("t", &before[..kept.len() + 20]);
    desk.write("open", "");
    let run = desk.ok(&format!("{line} --out t --json"));
    assert_eq!(row(&run, "bot")["games"], 30);
    assert!(desk.read("t").starts_with(kept) && !desk.path("t.live").exists());
    let header: serde_json::Value = serde_json::from_str(before.lines().next().unwrap()).unwrap();
    desk.ok(&format!("{line} --out again --seed {}", header["seed"]));
    assert_eq!(desk.outcomes("t"), desk.outcomes("again"));
}

#[test]
fn another_tournament_leaves_the_file_untouched() {
    let desk = Desk::new();
    desk.ok(&format!("{MATCH} --seed 1"));
    let torn = desk.read("t") + "{\"id\":";
    desk.write("t", &torn);
    for (line, said) in [
        (format!("{MATCH} --seed 2"), "it has --seed 1"),
        (MATCH.replace("40", "50"), "it has --games 40"),
        (
            format!("{MATCH} --player level:1"),
            "it has no player 'level:1'",
        ),
        (
            MATCH.replace("greedy", "greedy=random"),
            "the player 'greedy' has changed",
        ),
    ] {
        assert!(desk.run(&line).refusal().contains(said), "{line}");
        assert_eq!(desk.read("t"), torn);
    }
    for foreign in ["my thesis", "{\"a\": 1}\n", "\n"] {
        desk.write("t", foreign);
        assert!(desk.run(MATCH).refusal().contains("not a tournament file"));
        assert_eq!(desk.read("t"), foreign);
    }
}

#[test]
fn a_file_that_cannot_grow_is_a_clear_error_and_keeps_its_games() {
    let desk = Desk::new();
    let limited = format!("ulimit -f 4; exec \"$0\" {MATCH}");
    let run = finish(
        Command::new("sh")
            .args(["-c", &limited, PLYGROUND])
            .current_dir(desk.path("")),
    );
    assert!(
        run.refusal().contains("t: cannot be written: no space"),
        "{}",
        run.stderr
    );
    assert!(desk.games("t").len() < 40);
    desk.ok(MATCH);
    assert_eq!(desk.games("t").len(), 40);
}
