//! The screens, on tournaments that were really played.

use std::path::{Path, PathBuf};

use crate::{
    catalog::GameId,
    store::Folders,
    tournament::{
        Request,
        live::{Broadcast, Live, LiveGame},
    },
    tui::{
        ColorDepth, Glyphs, Options,
        testing::{Harness, assert_keys_work, monkey},
    },
};

const SAMPLE: &str = include_str!("../../../tournament/log/version1.jsonl");

/// The sample's plan, and its first games.
fn file_with(games: usize, folder: &Path) -> PathBuf {
    let file = folder.join("t.jsonl");
    std::fs::write(
        &file,
        SAMPLE
            .split_inclusive('\n')
            .take(1 + games)
            .collect::<String>(),
    )
    .unwrap();
    file
}

fn options(guest: bool) -> Options {
    Options {
        colors: Some(ColorDepth::None),
        guest,
        ..Options::default()
    }
}

#[test]
fn a_finished_tournament_in_every_view() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_with(6, folder.path());
    let mut harness = Harness::open(|env| super::watch(&file, env).unwrap());
    insta::assert_snapshot!("finished", harness.settle().text());
    assert_eq!(harness.app.wake_at(), None);
    insta::assert_snapshot!("standings", harness.keys("\t").text());
    insta::assert_snapshot!("cross_table", harness.keys("\t").text());
    assert!(
        harness
            .keys("\n")
            .text()
            .contains("2 games of minimax and Random")
    );
    insta::assert_snapshot!("forfeits", harness.keys("\x1bf").text());
    assert!(harness.keys("\n").text().contains("Connect Four review"));
}

#[test]
fn a_running_tournament_is_followed_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_with(4, folder.path());
    let ascii = Options {
        glyphs: Some(Glyphs::Ascii),
        ..options(false)
    };
    let mut harness = Harness::with(ascii, None, |env| super::watch(&file, env).unwrap());
    harness.wait_for("not running");
    let game = LiveGame {
        id: 5,
        names: ["minimax", "random"].map(String::from),
        size: "6x7".into(),
        so_far: "211145".into(),
    };
    let mut broadcast = Broadcast::open(&file).unwrap();
    broadcast
        .send(Live {
            games: vec![game],
            seconds_left: Some(200),
        })
        .unwrap();
    insta::assert_snapshot!("running_in_ascii", harness.wait_for("4 min left").text());
    let rest: String = SAMPLE.split_inclusive('\n').skip(5).collect();
    let mut log = std::fs::OpenOptions::new()
        .append(true)
        .open(&file)
        .unwrap();
    std::io::Write::write_all(&mut log, rest.as_bytes()).unwrap();
    harness.wait_for("minimax wins");
}

#[test]
fn a_game_shows_its_ply_and_is_never_both_live_and_ended() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_with(4, folder.path());
    // Only a Java entry is told the ply, and it is known by its fingerprint.
    let text = std::fs::read_to_string(&file).unwrap();
    let java = r#""spec":"java:R.java","fingerprint":"0""#;
    std::fs::write(&file, text.replace(r#""spec":"random""#, java)).unwrap();
    let mut broadcast = Broadcast::open(&file).unwrap();
    let games = [4, 5].map(|id| LiveGame {
        id,
        names: ["minimax", "random"].map(String::from),
        size: "6x7".into(),
        so_far: "21".into(),
    });
    let live = Live {
        games: games.into(),
        seconds_left: Some(200),
    };
    broadcast.send(live).unwrap();
    let mut harness = Harness::open(|env| super::watch(&file, env).unwrap());
    let text = harness.resize(200, 55).wait_for("4 min left").text();
    assert_eq!(
        (text.matches("#4").count(), text.matches("● live").count()),
        (1, 1),
        "{text}"
    );
    assert!(text.contains("#5 ply "), "{text}");
}

#[test]
fn the_top_places_are_too_close_to_call_until_their_intervals_part() {
    let folder = tempfile::tempdir().unwrap();
    for (games, is_close) in [(2, true), (60, false)] {
        let request = Request {
            players: ["greedy", "random"]
                .map(|spec| spec.parse().unwrap())
                .into(),
            seed: Some(1),
            ..Request::new(
                GameId::Connect4,
                games,
                folder.path().join(format!("{games}.jsonl")),
            )
        };
        let mut harness = Harness::open(|env| super::run(request, None, env).unwrap());
        let text = harness
            .wait_for(&format!("{games} of {games} games"))
            .text();
        assert_eq!(text.contains("Too close to call"), is_close, "{text}");
    }
}

#[test]
fn the_form_runs_a_tournament_and_its_results_can_be_saved() {
    let home = tempfile::tempdir().unwrap();
    let [file, results] = ["t.jsonl", "results"].map(|name| home.path().join(name));
    let mut harness = Harness::open(|env| super::open(env).unwrap());
    insta::assert_snapshot!("form", harness.text());
    harness.keys(&format!(
        "jjegreedy random\njjjjjj0\nje{}\n\n",
        file.display()
    ));
    harness.wait_for("2 of 2 games").settle();
    harness
        .keys(&format!("s{}\n", results.display()))
        .wait_for("Saved");
    assert!(results.join("greedy.html").exists() && results.join("standings.csv").exists());
    assert!(
        harness
            .keys("\x1bkkkkk4\n\n")
            .settle()
            .text()
            .contains("cannot begin")
    );
    assert_eq!(std::fs::read_to_string(file).unwrap().lines().count(), 3);
}

#[test]
fn the_usual_values_lead_to_the_file_that_version_0_1_0_named_and_resuming_is_told() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders {
        config: home.path().into(),
        data: home.path().into(),
    };
    let file = home.path().join("tournaments/connect4-1-1d8ec0e7.jsonl");
    let open = |env: &mut _| super::open(env).unwrap();
    let mut harness = Harness::with(Options::default(), Some(&folders), open);
    assert!(!harness.keys("\n").text().contains("Resuming"));
    harness.wait_for("of 30 games");
    assert!(file.exists());

    let mut again = Harness::with(Options::default(), Some(&folders), open);
    assert!(again.keys("\n").text().contains("Resuming the tournament"));
}

#[test]
fn every_key_of_the_form_works() {
    assert_keys_work(|| Harness::open(|env| super::open(env).unwrap()));
}

#[test]
fn a_guest_starts_no_program_and_names_no_file() {
    let mut harness = Harness::with(options(true), None, |env| super::open(env).unwrap());
    assert!(!harness.text().contains("File") && !harness.text().contains("Entries"));
    assert!(
        harness
            .keys("jjerandom gtp:true\n\n")
            .text()
            .contains("A guest may enter")
    );
    harness.keys("erandom greedy\n\n").wait_for("of 2 games");
    assert!(!harness.keys("s").text().contains("Save"));
}

#[test]
fn every_key_of_every_view_works() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_with(6, folder.path());
    // The sample has one size, so the fourth view has no second column to choose.
    for tabs in [0, 2, 4, 5] {
        assert_keys_work(|| {
            let mut harness = Harness::open(|env| super::watch(&file, env).unwrap());
            harness.settle().keys(&"\t".repeat(tabs));
            harness
        });
    }
}

#[test]
fn results_never_replace_the_tournaments_own_file() {
    for name in ["standings.csv", "index.html", "random.html"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        std::fs::write(&file, SAMPLE).unwrap();
        let mut harness = Harness::open(|env| super::watch(&file, env).unwrap());
        let save = format!("s{}/.\n", folder.path().display());
        harness.settle().keys(&save).settle();
        let text = harness.keys("\n").settle().text();
        assert!(text.contains(name) && !text.contains("Saved"), "{text}");
        assert_eq!(std::fs::read_to_string(file).unwrap(), SAMPLE);
    }
}

#[test]
fn a_covered_screen_rests_and_then_reads_on_from_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_with(4, folder.path());
    let mut harness = Harness::open(|env| super::watch(&file, env).unwrap());
    harness.wait_for("4 of 6 games").keys("f").app.leave();
    // This would not settle while the unfinished file was being followed.
    harness.wait_until_idle();
    let rest: String = SAMPLE.split_inclusive('\n').skip(5).collect();
    let mut log = std::fs::File::options().append(true).open(&file).unwrap();
    std::io::Write::write_all(&mut log, rest.as_bytes()).unwrap();
    assert!(
        harness
            .wait_for("6 of 6 games")
            .text()
            .contains("4 forfeits")
    );
}

#[test]
fn a_running_tournament_is_left_only_on_a_yes() {
    let folder = tempfile::tempdir().unwrap();
    let request = Request {
        players: ["random", "greedy"]
            .map(|spec| spec.parse().unwrap())
            .into(),
        delay: std::time::Duration::from_secs(1),
        ..Request::new(GameId::Reversi, 20, folder.path().join("t.jsonl"))
    };
    let mut harness = Harness::open(|env| super::run(request, None, env).unwrap());
    harness.wait_for("of 20 games");
    assert!(harness.keys("\x1b").text().contains("Stop the tournament?"));
    assert!(harness.keys("\x1b").text().contains("of 20 games"));
    assert!(harness.keys("\x1by").settle().text().contains("Menu"));
}

#[test]
fn a_confined_screen_starts_no_program() {
    let folder = tempfile::tempdir().unwrap();
    let request = Request {
        players: ["random", "gtp:true"]
            .map(|spec| spec.parse().unwrap())
            .into(),
        ..Request::new(GameId::Reversi, 2, folder.path().join("t.jsonl"))
    };
    let mut harness = Harness::open(|env| super::open(env).unwrap());
    crate::tui::testing::confine(&mut harness.app.env, folder.path());
    assert!(super::run(request, None, &harness.app.env).is_err());
}

#[test]
fn any_input_is_survived() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_with(6, folder.path());
    monkey(150, "\t\tfjls", |env| super::watch(&file, env).unwrap());
    monkey(40, "jl", |env| super::open(env).unwrap());
}
