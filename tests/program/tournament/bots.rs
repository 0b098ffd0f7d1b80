//! Real programs that misbehave.

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::{Desk, PLYGROUND, finish, row, wait_until};

const MATCH: &str = "tournament run --game connect4 --seed 1 --games 2 --player random --player 'bot=gtp:sh bot.sh' --out t";

/// A bot that accepts every command, and runs `on_genmove` for a move.
fn bot(on_genmove: &str) -> String {
    format!(
        "while read command rest; do case $command in genmove) {on_genmove};; *) printf '=\\n\\n';; esac; done"
    )
}

/// A command that plays well.
fn honest() -> String {
    format!(
        "{} gtp --game connect4 --player minimax:ply=3",
        shell_words::quote(PLYGROUND)
    )
}

#[test]
fn each_offence_forfeits_with_its_reason_and_the_last_output() {
    for (script, reason, detail) in [
        (bot("exit 3"), "crash", "ended with status 3"),
        (bot("sleep 60 & kill -KILL $$"), "crash", "SIGKILL"),
        ("exit 0".into(), "crash", "before answering 'boardsize 6 7'"),
        (bot("sleep 60"), "timeout", "in 300 ms"),
        (bot("printf '= 4'; sleep 60"), "timeout", "a whole line"),
        (
            bot("printf '= 0\\n\\n'"),
            "illegal move",
            "columns run from 1 to 7",
        ),
        (
            bot("printf '= \\033[2J\\377\\n\\n'"),
            "illegal move",
            "'?[2J",
        ),
        (
            bot("printf '? no\\n\\n'"),
            "protocol error",
            "refused 'genmove",
        ),
        ("yes '= 4'".into(), "protocol error", "more answers"),
        (bot("yes last words"), "endless output", "over 1 MB"),
        (bot("cat /dev/zero"), "endless output", "over 1 MB"),
    ] {
        let desk = Desk::new();
        desk.write(
            "bot.sh",
            format!("printf '\\033]0;last words\\007\\n' >&2; {script}"),
        );
        let time = if reason == "timeout" { 300 } else { 60_000 };
        let run = desk.ok(&format!("{MATCH} --move-time {time} --json"));
        assert_eq!(row(&run, "bot")["forfeits"], 2, "{script}");
        assert!(!(run.stdout + &run.stderr).contains('\u{1b}'));
        for game in desk.games("t") {
            let [said, output] = ["detail", "output"].map(|field| game[field].as_str().unwrap());
            assert_eq!(game["reason"], reason, "{script}");
            assert!(
                said.contains(detail) && output.len() < 5000,
                "{script}: {game}"
            );
            assert!(
                output.contains("last words") || script.contains("zero"),
                "{script}: {game}"
            );
        }
    }
}

#[test]
fn a_forfeit_costs_one_game_only() {
    let desk = Desk::new();
    desk.write(
        "bot.sh",
        format!(
            "test -e crashed && exec {}; touch crashed; {}",
            honest(),
            bot("exit 1")
        ),
    );
    let bot = row(&desk.ok(&format!("{MATCH} --concurrency 1 --json")), "bot");
    assert_eq!([&bot["forfeits"], &bot["wins"]], [1, 1]);
}

#[test]
fn resigning_loses_and_is_no_forfeit_even_if_the_bot_then_leaves() {
    let desk = Desk::new();
    desk.write("bot.sh", bot("printf '= Resign\\n\\n'; exit"));
    let bot = row(&desk.ok(&format!("{MATCH} --concurrency 1 --json")), "bot");
    assert_eq!([&bot["forfeits"], &bot["losses"]], [0, 2]);
}

#[test]
fn a_banner_crlf_and_a_flood_of_errors_are_harmless() {
    let desk = Desk::new();
    let with_returns = "while read line; do printf '%s\\r\\n' \"$line\"; done";
    desk.write(
        "bot.sh",
        format!(
            "echo Welcome; head -c 50000000 /dev/zero >&2; {} | {with_returns}",
            honest()
        ),
    );
    let run = desk.ok(&format!(
        "{MATCH} --move-time 60000 --start-time 60000 --json"
    ));
    assert_eq!(row(&run, "bot")["wins"], 2);
}

#[test]
fn starting_has_a_time_limit_of_its_own() {
    let desk = Desk::new();
    desk.write("bot.sh", "sleep 100");
    desk.ok(&format!(
        "{MATCH} --move-time 1 --start-time 1001 --concurrency 2"
    ));
    assert_eq!(
        desk.games("t")[0]["detail"],
        "no answer to 'boardsize 6 7' in 1001 ms"
    );
}

#[test]
fn check_lets_a_program_refuse_only_the_boards_that_were_not_asked_for() {
    let desk = Desk::new();
    let filter = "while read line; do case $line in 'boardsize 4 4') echo boardsize 0;; *) echo $line;; esac; done";
    desk.write(
        "bot.sh",
        format!("{filter} | {}", honest().replace("ply=3", "ply=1")),
    );
    let check = "tournament check 'gtp:sh bot.sh' --move-time 60000";
    assert!(
        desk.ok(check)
            .stdout
            .contains("note     4x4: protocol error")
    );
    assert!(
        desk.run(&format!("{check} --size 4x4"))
            .stdout
            .starts_with("PROBLEM  4x4: protocol error")
    );
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let desk = Desk::new();
    desk.write("bot.sh", bot("exit 1"));
    let refuse = |line: &str| {
        let before = ["t", "bot.sh"].map(|name| desk.read(name));
        let run = desk.run(line);
        assert!(
            run.refusal().contains("the same file as"),
            "{line}: {}",
            run.stderr
        );
        assert_eq!(["t", "bot.sh"].map(|name| desk.read(name)), before);
    };
    std::fs::create_dir(desk.path("site")).unwrap();
    std::os::unix::fs::symlink("t", desk.path("soft")).unwrap();
    for exports in [
        "--csv ./t",
        "--csv site/../t",
        "--csv soft",
        "--csv t.live",
        "--csv bot.sh",
        "--pages t",
        "--pages site --csv site/index.html",
    ] {
        refuse(&format!("{MATCH} {exports}"));
    }
    desk.ok(MATCH);
    std::fs::hard_link(desk.path("t"), desk.path("hard")).unwrap();
    refuse("tournament standings t --csv hard");
    refuse("tournament standings t --pages site --csv site/bot.html");
    std::os::unix::fs::symlink("../t", desk.path("site/random.html")).unwrap();
    refuse("tournament standings t --pages site");
}

#[test]
fn every_bot_runs_inside_the_sandbox_command() {
    let desk = Desk::new();
    desk.write("bot.sh", bot("echo \"in $PLACE\" >&2; exit 1"));
    let run = finish(
        desk.command(MATCH)
            .env("PLYGROUND_SANDBOX", "env 'PLACE=a box'"),
    );
    assert_eq!(
        (run.status, desk.games("t")[0]["output"].as_str()),
        (0, Some("in a box"))
    );
    let run = finish(
        desk.command(MATCH)
            .env("PLYGROUND_SANDBOX", "no-such-sandbox"),
    );
    assert!(
        run.refusal()
            .contains("PLYGROUND_SANDBOX names 'no-such-sandbox'")
    );
}

#[test]
fn check_shows_the_position_and_the_trace() {
    let desk = Desk::new();
    desk.write("bot.sh", bot("echo 'line 7: oops' >&2; exit 1"));
    let run = desk.run("tournament check 'gtp:sh bot.sh' --size 5x5");
    assert!(run.refusal().ends_with("has 1 problem"));
    assert!(run.stdout.starts_with("PROBLEM  5x5: crash") && run.stdout.contains("line 7: oops"));
}

/// A bot that ignores polite signals, with a child and, on Linux, a daemon that has left its session.
fn family(then: &str) -> String {
    let daemon = if cfg!(target_os = "linux") {
        "setsid"
    } else {
        ""
    };
    format!(
        "trap '' INT TERM HUP; sleep 100 & echo $! >> pids; ({daemon} sleep 100 & echo $! >> pids); echo $$ >> pids; {then}"
    )
}

fn survivors(desk: &Desk) -> usize {
    let is_alive =
        |pid: &&str| test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok();
    desk.read("pids").lines().filter(is_alive).count()
}

#[test]
fn no_process_outlives_a_finished_run() {
    for then in [honest(), bot("exit 1"), bot("sleep 100")] {
        let desk = Desk::new();
        desk.write("bot.sh", family(&then));
        desk.ok(&format!("{MATCH} --move-time 300"));
        assert!(desk.read("pids").lines().count() >= 3);
        assert_eq!(survivors(&desk), 0, "{then}");
    }
}

#[test]
fn no_process_outlives_a_run_that_is_ended_and_nobody_forfeits_for_it() {
    // Under nohup the runner would inherit an ignored hang-up, and rightly survive it. A signal that
    // is handled here has its default action there.
    signal_hook::flag::register(
        signal_hook::consts::SIGHUP,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
    )
    .unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let desk = Desk::new();
        desk.write("bot.sh", family(&bot("sleep 100")));
        let mut runner = desk.start(&format!("{MATCH} --move-time 100000 --concurrency 2"));
        wait_until("both bots have started", || {
            desk.read("pids").lines().count() == 6
        });
        assert_eq!(survivors(&desk), 6);
        kill_process(Pid::from_child(&runner.0), signal).unwrap();
        if runner.0.wait().unwrap().code().is_some() {
            assert_eq!(survivors(&desk), 0);
        }
        wait_until("the bots are gone", || survivors(&desk) == 0);
        assert_eq!(desk.games("t").len(), 0);
    }
}
