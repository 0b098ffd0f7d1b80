//! The server, in sessions as a controller holds them.

use std::{convert::Infallible, sync::mpsc};

use super::*;
use crate::{
    game::Resources,
    reversi::{Move, records::usual_start},
    seed::SeededRng,
};

const RESOURCES: Resources = Resources::one_thread(1);

fn session(script: &str) -> Vec<String> {
    let (sender, commands) = mpsc::channel();
    script
        .lines()
        .for_each(|line| sender.send(line.into()).unwrap());
    drop(sender);
    let mut said = Vec::new();
    let Ok(()) = Server::new(RESOURCES, commands).run(&mut |line| {
        said.push(line.to_owned());
        Ok::<_, Infallible>(())
    });
    said
}

fn starting<'a>(said: &'a [String], word: &str) -> Vec<Vec<&'a str>> {
    let lines = said
        .iter()
        .map(|line| line.split([' ', '/']).collect::<Vec<_>>());
    lines.filter(|words| words[0] == word).collect()
}

fn set_game(record: &Record<Reversi>) -> String {
    let question = question(record, Duration::from_secs(3600)).unwrap();
    question.strip_suffix("\ngo").unwrap().into()
}

/// A random game, up to a move after which the other side must pass, with few squares left.
fn before_a_pass() -> Record<Reversi> {
    let game = |seed| {
        let (mut record, mut rng) = (Record::new(usual_start()), SeededRng::new(seed));
        while record.position().forced_pass().is_none() {
            record
                .play(rng.pick(&record.position().legal_moves())?)
                .unwrap();
        }
        (3..8)
            .contains(&record.position().empty_cells())
            .then_some(record)
    };
    (0..).find_map(game).unwrap()
}

/// The final disk difference for the mover, by trying everything.
fn exact(position: &Reversi) -> i32 {
    let scores = position.legal_moves().into_iter();
    let best = scores.map(|mv| -exact(&position.after(mv))).max();
    best.unwrap_or(position.final_score())
}

#[test]
fn go_names_a_move_and_leaves_the_board_as_it_is() {
    let said = session(
        "nboard 2\nset depth 2\nset contempt 0\nsomething new\n\
         set game (;GM[Othello]PC[NBoard]PB[a]PW[b]RE[?]TI[15:00]TY[8]\
         BO[8 ---------------------------O*------*O--------------------------- *]B[F5//0.5];)\n\
         ping 7\ngo\ngo\nmove F6/-1.00/2.5\nE6\nhint 2\nmove A1\nlearn\nquit\nping 8",
    );
    assert_eq!(
        said[..3],
        ["set myname Plyground", "set myname Plyground2", "pong 7"]
    );
    let moves = starting(&said, "===");
    assert!(
        moves.len() == 2
            && moves
                .iter()
                .all(|words| ["D6", "F4", "F6"].contains(&words[1]))
    );
    let hints = starting(&said, "search");
    let deepest = &hints[hints.len() - 2..];
    assert!(
        deepest
            .iter()
            .all(|words| words[4] == "2" && ["D6", "F4"].contains(&&words[1][..2]))
    );
    assert!(said[said.len() - 2].starts_with("status Error in move"));
    assert_eq!(said[said.len() - 1], "learned");
}

#[test]
fn a_pass_may_be_asked_for_sent_or_left_out() {
    let record = before_a_pass();
    let (&last, earlier) = record.moves().split_last().unwrap();
    let by_moves = format!(
        "{}\nmove {}",
        set_game(&record.prefix(earlier.len())),
        Reversi::move_name(last)
    );
    let score = exact(record.position());
    let mut passed = record.clone();
    passed.play(Move::Pass).unwrap();
    assert!(set_game(&passed).ends_with("[PA];)"));
    for set_up in [set_game(&record), by_moves] {
        let said = session(&format!(
            "{set_up}\ngo\nmove PA\ngo\n{}\ngo",
            set_game(&passed)
        ));
        let moves = starting(&said, "===");
        assert_eq!(moves[0][1..3], ["PA", &format!("{score}.00")]);
        assert!(
            moves[1..]
                .iter()
                .all(|words| words[1] != "PA" && words[2] == format!("{}.00", -score))
        );
        let said = session(&format!("{set_up}\nmove {}", moves[1][1]));
        assert_eq!(said, [""; 0]);
    }
}

#[test]
fn hints_and_analysis_of_an_ending_are_exact() {
    let mut game = before_a_pass();
    let mut record = Record::new(game.prefix(game.moves().len() - 1).position().clone());
    let said = session(&format!("{}\nhint 60", set_game(&record)));
    let moves = record.position().legal_moves();
    for words in starting(&said, "search").iter().rev().take(moves.len()) {
        let mv = Reversi::parse_move(&words[1][..2], Reversi::DEFAULT_SIZE).unwrap();
        let score = -exact(&record.position().after(mv));
        assert_eq!(words[2..], [&format!("{score}.00"), "0", "100%"]);
    }
    record.play(*game.moves().last().unwrap()).unwrap();
    while let Some(&mv) = game.position().legal_moves().first() {
        game.play(mv).unwrap();
        record.play(mv).unwrap();
    }
    let said = session(&format!("{}\nanalyze", set_game(&record)));
    let positions = record.positions().into_iter().enumerate().rev();
    let expected = positions.map(|(index, position)| {
        let for_black = exact(&position) * [1, -1][position.to_move().index()];
        format!("analysis {index} {for_black}.00")
    });
    assert_eq!(said[1..said.len() - 1], expected.collect::<Vec<_>>());
}

#[test]
fn a_ping_or_a_clock_ends_a_search_that_would_never_end() {
    let said = session("set depth 60\nhint 1\nping 1");
    assert_eq!(said[said.len() - 2..], ["status", "pong 1"]);
    let game = set_game(&Record::new(usual_start())).replace("TI[120:00]", "TI[1:00]");
    let said = session(&format!("set depth 60\n{game}\nmove F5//59.9\nmove F6\ngo"));
    assert_eq!(starting(&said, "===").len(), 1);
}

#[test]
fn no_move_is_offered_in_a_game_that_could_not_be_read() {
    let said = session("set game (;GM[Othello]TY[8]B[A1];)\ngo\nping 1");
    assert!(said[0].starts_with("status Error in set: the game cannot be read"));
    assert!(said[1].starts_with("status Error in go") && said[2] == "pong 1");
}

#[test]
fn answers_are_read_as_engines_write_them() {
    for (line, answer) in [
        ("=== F5/1.50/2.3", Some("F5")),
        ("=== d6 -1.00 0.0", Some("d6")),
        ("pong 1", Some("pong 1")),
        ("===== debugging", None),
        ("search F5 1.00 0 4", None),
    ] {
        assert_eq!(answer_in(line).as_deref(), answer);
    }
}
