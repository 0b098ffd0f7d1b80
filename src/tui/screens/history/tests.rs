use insta::assert_snapshot;

use super::*;
use crate::{
    connect4::Connect4,
    game::{Game, Match, Record},
    store::Entry,
    tui::testing::{Harness, assert_keys_work, monkey},
};

fn with_games(env: &mut Env) -> Box<dyn Screen> {
    for (saved_at, size, moves, opponent) in [
        (1, "6x7", "1212121", "level:5"),
        (2, "6x7", "12121232", "level:5"),
        (3, "6x7", "1212121", "level:10"),
        (4, "4x4", "44", "greedy"),
    ] {
        let record = Record::parse(Connect4::start(size.parse().unwrap()).unwrap(), moves).unwrap();
        let players = ["human".into(), opponent.into()];
        let mut game = SavedGame::of(&Match::new(record, None), players, 1, env.now);
        game.saved_at = saved_at;
        env.history.save(&Entry::default(), game)().unwrap();
    }
    open(env).unwrap()
}

fn history() -> Harness {
    let mut harness = Harness::open(with_games);
    harness.settle();
    harness
}

#[test]
fn the_games() {
    let harness = history();
    let local_date = harness.app.env.history.all().0[0].date();
    assert_snapshot!(harness.text().replace(&local_date[5..10], "mm-dd"));
}

#[test]
fn progress_has_a_rating_and_finds_the_mistake_that_lost() {
    let mut harness = history();
    assert_snapshot!(harness.keys("\t").text().split_once('\n').unwrap().1);
    let progress = harness.settle().app.env.progress().of(GameId::Connect4);
    let missed = progress
        .mistakes
        .iter()
        .find(|mistake| mistake.moves == "121212");
    assert_eq!(missed.unwrap().right, ["1"]);
    assert!(
        harness.text().contains("% in your last game"),
        "{}",
        harness.text()
    );
    assert!(harness.keys("j\n").text().contains("Connect Four 6x7"));
}

#[test]
fn a_game_is_deleted_only_on_a_yes() {
    let mut harness = history();
    assert_eq!(harness.keys("d\n").app.env.history.all().0.len(), 4);
    assert_eq!(harness.keys("dy").app.env.history.all().0.len(), 3);
    assert!(!harness.text().contains("Greedy"));
}

#[test]
fn reviewing_an_unfinished_game_makes_it_assisted() {
    assert!(history().keys("v").app.env.history.all().0[0].assisted);
}

#[test]
fn a_game_is_exported_without_overwriting_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let (mut harness, save) = (history(), format!("s{}\n", path.display()));
    harness.keys(&save).settle().press(Key::Down);
    assert!(harness.keys(&save).settle().text().contains("replaces"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), "44\n");
}

#[test]
fn every_key_works() {
    assert_keys_work(history);
}

#[test]
fn any_input_is_survived() {
    monkey(80, "vysdy\t", with_games);
}
