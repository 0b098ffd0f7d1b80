//! The server and its clock.

use std::time::Duration;

use proptest::prelude::*;

use super::{
    Served, Server,
    clock::{Clock, Period},
    colour,
};
use crate::{
    connect4::Connect4,
    game::{Resources, Side, move_budget},
    reversi::Reversi,
};

fn server<G: Served>(player: &str) -> Server<G> {
    let start = G::start(G::DEFAULT_SIZE).unwrap();
    Server::new(player.parse().unwrap(), start, 1, Resources::default()).unwrap()
}

fn assert_responses<G: Served>(server: &mut Server<G>, script: &[(&str, &str)]) {
    for (line, response) in script {
        assert_eq!(server.respond(line).unwrap(), *response, "{line}");
    }
}

/// A game in which white has just played c1, and black has no move.
fn before_a_pass() -> Server<Reversi> {
    let mut server = server("greedy");
    for (index, mv) in ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]
        .iter()
        .enumerate()
    {
        let line = format!("play {} {mv}", colour(Side::BOTH[index % 2]));
        assert_responses(&mut server, &[(&line, "= ")]);
    }
    server
}

#[test]
fn a_pass_may_be_sent_asked_for_or_left_out() {
    for first in [
        ("play black pass", "= "),
        ("genmove black", "= pass"),
        ("name", "= Plyground"),
    ] {
        assert_responses(&mut before_a_pass(), &[first, ("7 play W E3 # on", "=7 ")]);
    }
}

#[test]
fn undo_counts_a_pass_only_if_it_was_sent() {
    let (undo, e3, c1) = (("undo", "= "), ("play w e3", "= "), ("play w c1", "= "));
    let pass = ("play b pass", "= ");
    assert_responses(&mut before_a_pass(), &[undo, c1]);
    assert_responses(&mut before_a_pass(), &[e3, undo, undo, c1]);
    assert_responses(
        &mut before_a_pass(),
        &[pass, e3, undo, undo, pass, undo, undo, c1],
    );
}

#[test]
fn quarry_can_choose_the_game_and_set_the_clock() {
    // Without the clock, this player would think for a day.
    assert_responses(
        &mut server::<Reversi>("engine:ms=86400000"),
        &[
            ("list_games", "= Othello"),
            ("set_game Othello", "= "),
            (
                "set_game Go",
                "? unsupported game: this server plays Reversi",
            ),
            ("time_settings 86400 0 0", "= "),
            (
                "time_left white soon 0",
                "? syntax error: 'soon' is not a whole number",
            ),
            ("time_left white 0 0", "= "),
        ],
    );
    for clock in [
        ["time_settings 1 0 0", "clear_board"],
        ["time_settings 86400 0 0", "time_left black 0 0"],
    ] {
        let mut server = server::<Reversi>("engine:ms=86400000");
        assert_responses(&mut server, &clock.map(|line| (line, "= ")));
        let response = server.respond("genmove black").unwrap();
        assert!(["= d3", "= c4", "= f5", "= e6"].contains(&response.as_str()));
    }
}

#[test]
fn the_clock_runs_through_main_time_and_overtime() {
    let seconds = Duration::from_secs;
    let period = |time, moves| Period {
        time: seconds(time),
        moves,
    };
    let share = |time, cells| Some(move_budget(seconds(time), Duration::ZERO, cells));
    let mut clock = Clock::new(seconds(600), period(50, 5));
    assert_eq!(clock.budget(Side::First, 60), share(600, 60));
    clock.charge(Side::First, seconds(599));
    assert_eq!(clock.budget(Side::First, 60), share(50, 15));
    clock.charge(Side::First, seconds(31));
    assert_eq!(clock.budget(Side::First, 60), share(20, 12));
    clock.set_left(Side::First, period(2, 1));
    clock.charge(Side::First, seconds(1));
    assert_eq!(clock.budget(Side::First, 60), share(50, 15));
    assert_eq!(clock.budget(Side::Second, 60), share(600, 60));

    let mut unlimited = Clock::new(seconds(0), period(1, 0));
    unlimited.set_left(Side::First, period(0, 0));
    assert_eq!(unlimited.budget(Side::First, 60), None);
}

proptest! {
    #![proptest_config(crate::game::testing::cases(200))]

    #[test]
    fn a_refused_command_changes_nothing(lines in prop::collection::vec(
        "(1 )?(play|genmove|genmove|reg_genmove|boardsize|undo|showboard|final_score|time_left|set_game|é)( (b|w|b|w|4|6|0|99999|d3|pass|#|\u{1b})){0,3}",
        1..40,
    )) {
        fn check<G: Served>(lines: &[String]) {
            let mut server = server::<G>("greedy");
            for line in lines {
                let before = server.respond("showboard");
                let response = server.respond(line).unwrap();
                assert!(!response.contains("\n\n") && !response.contains('\u{1b}'));
                assert!(response.starts_with('=') || server.respond("showboard") == before);
            }
        }
        check::<Reversi>(&lines);
        check::<Connect4>(&lines);
    }
}
