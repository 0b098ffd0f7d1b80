//! Schedules, shards and the GTP server.

use std::collections::HashSet;

use super::{Desk, has, row, served};
use crate::support::run_with;

const CONNECT4: &str = "tournament run --game connect4 --seed 3";

#[test]
fn the_server_plays_both_games() {
    let commands = "1 boardsize 4 5\r\nplay b 1\nplay w 2\nplay b 1\nplay w 2\nplay b 1\nplay b 1\nplay w 9\n\n\
                    play w 3\n2 genmove black\nfinal_score\nfly\nquit\nname\n";
    let run = run_with("gtp --game connect4 --player minimax:ply=2", commands);
    let marks: String = run
        .stdout
        .split_terminator("\n\n")
        .map(|response| &response[..1])
        .collect();
    assert_eq!((run.status, marks.as_str()), (0, "======??===?="));
    assert!(run.stdout.contains("\n=2 1\n\n= B+\n"), "{}", run.stdout);
    let run = run_with(
        "gtp --game reversi --player greedy",
        "boardsize 7\ngenmove b\ngenmove w\n",
    );
    assert!(
        run.stdout.starts_with("? unacceptable size") && run.stdout.ends_with("= d3\n\n= c3\n\n")
    );
}

#[test]
fn each_opening_is_played_once_with_each_colour() {
    let desk = Desk::new();
    let run = desk.ok(&format!(
        "{CONNECT4} --player greedy --player greedy --player b=minimax:ply=2 --games 6 --size 5x6 --size 4x10 \
         --ply 1,2 --out t --json"
    ));
    assert_eq!(row(&run, "greedy #2")["games"], 48);
    assert_eq!(run.lines()[0]["name"], "b");
    let games = desk.games("t");
    assert!(
        games
            .iter()
            .map(|game| game["id"].as_u64().unwrap())
            .eq(1..=72)
    );
    let mut openings = HashSet::new();
    for twins in games.chunks(2) {
        let [one, other] = [0, 1].map(|twin| {
            let moves = twins[twin]["moves"].as_str().unwrap();
            let length = twins[twin]["opening"].as_u64().unwrap() as usize;
            let moves: Vec<_> = if moves.contains(',') {
                moves.split(',').collect()
            } else {
                moves.split_inclusive(|_| true).collect()
            };
            let names = [["first", "second"], ["second", "first"]][twin]
                .map(|side| twins[twin][side].to_string());
            (
                names,
                twins[twin]["size"].to_string(),
                moves[..length].join(","),
            )
        });
        assert_eq!(one, other);
        assert!(openings.insert(one), "repeated: {other:?}");
    }
    for game in games.iter().step_by(9) {
        let [moves, size] = ["moves", "size"].map(|field| game[field].as_str().unwrap());
        let winner = desk
            .ok(&format!("connect4 show {moves} --size {size} --json"))
            .json()["winner"]
            .clone();
        let results = [("x", "first"), ("o", "second"), ("tie", "draw")];
        assert!(
            results
                .iter()
                .any(|&(shown, result)| winner == shown && game["result"] == result)
        );
    }
}

#[test]
fn a_program_plays_as_the_player_that_it_serves_passes_included() {
    let desk = Desk::new();
    let common =
        "tournament run --game reversi --seed 1 --size 4 --size 6 --games 10 --player random";
    desk.ok(&format!("{common} --player a=greedy --out own"));
    desk.ok(&format!(
        "{common} {} --out served",
        served("a", "reversi", "greedy")
    ));
    assert_eq!(desk.outcomes("own"), desk.outcomes("served"));
    let has_pass = |game: &serde_json::Value| {
        let [first, second] = [0, 1].map(|side| game["clocks"][side]["turns"].as_u64().unwrap());
        first.abs_diff(second) > 1
    };
    assert!(desk.games("served").iter().any(has_pass));
}

#[test]
fn one_against_all_spares_the_others_each_other() {
    let desk = Desk::new();
    let run = desk.ok(&format!("{CONNECT4} --player a=greedy --player b=random --player c=random --gauntlet --games 3 --out t --json"));
    assert_eq!(
        ["a", "b", "c"].map(|name| row(&run, name)["games"].clone()),
        [6, 3, 3]
    );
}

#[test]
fn shards_add_up_to_the_whole() {
    let desk = Desk::new();
    let common = "tournament run --game connect4 --player a=greedy --player b=random --player c=random --games 5";
    let whole = desk.ok(&format!("{common} --seed 1 --out all --json"));
    let mut parts = Vec::new();
    for shard in 1..=4 {
        desk.ok(&format!("{common} --shard {shard}/4 --out s{shard}"));
        parts.extend(desk.outcomes(&format!("s{shard}")));
    }
    parts.sort_by_key(|game| game[0].as_u64());
    assert_eq!(parts, desk.outcomes("all"));
    let merged = desk.ok("tournament standings s4 s3 s2 s1 s1 --json");
    for field in ["games", "wins", "elo", "elo_low"] {
        assert_eq!(row(&merged, "b")[field], row(&whole, "b")[field]);
    }
    assert!(merged.stderr.contains("4 games stood more than once"));
    assert!(
        desk.run(&format!("{common} --shard 2/4 --out s1"))
            .refusal()
            .contains("--shard 1/4")
    );
}

#[test]
fn a_decided_test_ends_the_match_for_good() {
    let desk = Desk::new();
    for (players, accepted) in [
        ("new=minimax:ply=3 --player random", "H1"),
        ("new=random --player greedy", "H0"),
    ] {
        let line = format!(
            "{CONNECT4} --player {players} --games 100000 --sprt 0,50 --out {accepted} --json"
        );
        assert_eq!(row(&desk.ok(&line), "new")["sprt"]["accepted"], accepted);
        let file = desk.read(accepted);
        assert!(file.lines().count() < 1000);
        desk.ok(&line);
        assert_eq!(desk.read(accepted), file);
    }
}

#[test]
fn a_built_in_player_is_held_to_the_move_time_too() {
    let desk = Desk::new();
    desk.ok(&format!(
        "{CONNECT4} --player minimax:ply=40 --player random --games 1 --move-time 50 --out t"
    ));
    assert_eq!(desk.games("t")[0]["reason"], "timeout");
}

#[test]
fn perfect_plays_on_when_the_move_time_is_too_short_to_solve() {
    let desk = Desk::new();
    desk.ok(&format!(
        "{CONNECT4} --size 7x9 --player perfect --player random --games 2 --move-time 20 --out t"
    ));
    assert!(
        desk.games("t")
            .iter()
            .all(|game| game["reason"] == "finished")
    );
}

#[test]
fn what_cannot_work_is_refused_before_any_file_is_made() {
    let desk = Desk::new();
    for (options, said) in [
        ("", "from 2 to 1000 players, and this has 1"),
        ("--player human", "not human"),
        ("--player gtp:no-such-program", "no such program"),
        (
            "--player java:missing.java",
            "Java entries play Connect Four only",
        ),
        ("--player a=greedy", "two players are named 'a'"),
        ("--player greedy --size 7", "7x7 is not allowed"),
        ("--player greedy --shard 0/2", "I from 1 to N"),
        (
            "--player greedy --player greedy --sprt 0,5",
            "exactly two players",
        ),
        ("--player greedy --csv t", "the same file as t"),
    ] {
        let run = desk.run(&format!(
            "tournament run --game reversi --games 2 --out t --player a=random {options}"
        ));
        assert!(run.refusal().contains(said), "{}", run.stderr);
        assert!(!desk.path("t").exists());
    }
}

#[test]
fn the_python_starter_plays_both_games() {
    if !has("python3", "--version") {
        return;
    }
    let desk = Desk::new();
    desk.write("bot.py", desk.ok("tournament template python").stdout);
    for game in ["connect4", "reversi"] {
        let run = desk.ok(&format!(
            "tournament check 'gtp:python3 bot.py' --game {game} --start-time 60000 --json"
        ));
        assert!(
            run.lines().len() >= 3 && run.lines().iter().all(|line| line["level"] != "problem")
        );
    }
}

#[test]
fn a_list_gives_the_openings_and_cannot_change_later() {
    let desk = Desk::new();
    let command = |list: &str| {
        desk.write("list", list);
        format!("{CONNECT4} --player greedy --player random --games 4 --openings list --out t")
    };
    desk.ok(&command("112\n776\n"));
    let opening = |game: &serde_json::Value| {
        format!("{:.3}:{}", game["moves"].as_str().unwrap(), game["opening"])
    };
    let mut openings: Vec<_> = desk.games("t").iter().map(opening).collect();
    openings.sort();
    assert_eq!(openings, ["112:3", "112:3", "776:3", "776:3"]);
    assert!(
        desk.run(&command("112\n775\n"))
            .refusal()
            .contains("--openings")
    );
}
