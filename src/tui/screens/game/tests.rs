use insta::assert_snapshot;

use super::*;
use crate::{
    connect4::Connect4,
    game::{Ending, Game, Outcome, Reason},
    reversi::Reversi,
    tui::{
        ColorDepth, Glyphs, Key, Options,
        testing::{Harness, assert_keys_work, monkey, untimed},
    },
};

fn opener<G: Playable>(
    size: &str,
    moves: &str,
    players: [&str; 2],
) -> impl Fn(&mut Env) -> Box<dyn Screen> + use<G> {
    let record = Record::parse(G::start(size.parse().unwrap()).unwrap(), moves).unwrap();
    let players = players.map(|spec| spec.parse::<PlayerSpec>().unwrap());
    move |env| {
        Fixture::new(record.clone(), players.clone(), env)
            .open(env)
            .unwrap()
    }
}

fn game<G: Playable>(size: &str, moves: &str, players: [&str; 2]) -> Harness {
    Harness::open(opener::<G>(size, moves, players))
}

/// The moves of each saved game, newest first.
fn saved(harness: &Harness) -> Vec<String> {
    harness
        .app
        .env
        .history
        .games()
        .map(|game| game.unwrap().moves)
        .collect()
}

#[test]
fn reversi_in_progress() {
    let mut harness = game::<Reversi>("8", "", ["human", "greedy"]);
    harness
        .keys("\n")
        .advance(1000)
        .keys("tb3\n")
        .advance(1000)
        .keys("\t");
    assert_snapshot!(untimed(&harness.text()));
    assert_eq!(harness.app.wake_at(), None);
}

#[test]
fn reversi_in_colour() {
    assert_snapshot!(
        Harness::with(
            Options::default(),
            None,
            opener::<Reversi>("8", "f5d6", ["human"; 2])
        )
        .text()
    );
}

#[test]
fn connect4_in_ascii_with_threats() {
    let options = Options {
        colors: Some(ColorDepth::None),
        glyphs: Some(Glyphs::Ascii),
        ..Options::default()
    };
    let mut harness = Harness::with(
        options,
        None,
        opener::<Connect4>("6x7", "4433", ["human", "minimax:ply=2"]),
    );
    assert_snapshot!(untimed(&harness.keys("5x").advance(1000).text()));
}

#[test]
fn a_watched_game_that_has_ended() {
    let mut harness = game::<Reversi>("8", "", ["greedy"; 2]);
    assert_snapshot!(untimed(&harness.advance(40_000).text()));
    assert_eq!((harness.app.wake_at(), saved(&harness).len()), (None, 0));
}

#[test]
fn a_board_too_large_for_the_window_scrolls_with_the_cursor() {
    let mut harness = game::<Reversi>("26", "", ["human"; 2]);
    assert!(!harness.text().contains("26 ·"));
    assert!(
        harness.keys(&"j".repeat(20)).text().contains("26  ·"),
        "{}",
        harness.text()
    );
}

#[test]
fn a_game_against_the_computer_ends_in_the_exercises_words() {
    for (size, moves, key, words) in [
        ("6x7", "121212", "1", "Humanity prevails"),
        ("6x7", "121232", "7", "Silicon prevails"),
        ("1x2", "", "1", " Tie "),
    ] {
        assert!(
            game::<Connect4>(size, moves, ["human", "greedy"])
                .keys(key)
                .advance(3000)
                .text()
                .contains(words),
            "{words}"
        );
    }
}

#[test]
fn the_result_card_says_who_won_and_its_buttons_work() {
    let mut harness = game::<Reversi>("8", "d3c3b3d2e1d6d7e3", ["human", "greedy"]);
    let text = harness.keys("f4\n").advance(2000).text();
    assert!(text.contains("You won 13–0"), "{text}");
    let (y, line) = (0..)
        .zip(text.lines())
        .find(|(_, line)| line.contains("R Swap sides"))
        .unwrap();
    let x = line.split("R Swap").next().unwrap().chars().count() as u16;
    assert!(
        harness
            .click(x, y)
            .advance(2000)
            .text()
            .contains("Your move, as White")
    );
}

#[test]
fn figures_are_for_those_who_ask() {
    let mut harness = game::<Connect4>("4x4", "", ["human", "level:5"]);
    let text = harness.keys("1").advance(2000).text();
    assert!(
        text.contains("Level 5 · Casual") && text.contains("Yellow played"),
        "{text}"
    );
    assert!(!text.contains("node") && !text.contains("ahead"), "{text}");
    harness
        .keys("w")
        .wait_for("proved")
        .wait_for("nodes")
        .wait_for("Who is ahead");
}

#[test]
fn a_winning_move_scores_as_a_win() {
    let text = game::<Connect4>("6x7", "121212", ["level:3"; 2])
        .advance(3000)
        .text();
    assert!(
        text.contains("score win in 1") && text.contains("Red won in 7 moves"),
        "{text}"
    );
}

#[test]
fn the_opening_is_named() {
    let text = game::<Reversi>("8", "f5d6c3d3c4", ["human"; 2]).text();
    assert!(text.contains("─ Tiger"), "{text}");
}

#[test]
fn a_phone_has_the_players_below_the_board() {
    let mut harness = Harness::with(
        Options::default(),
        None,
        opener::<Connect4>("6x7", "4453", ["human", "level:5"]),
    );
    assert_snapshot!(harness.resize(45, 30).text());
}

#[test]
fn a_board_is_pasted_as_well_as_moves() {
    let mut harness = game::<Connect4>("6x7", "", ["human"; 2]);
    let board = ".....\n.....\n..O..\n.XX..\n";
    let text = harness.input(Input::Paste(board.into())).text();
    assert!(
        text.contains("Yellow to move") && text.contains("4x5"),
        "{text}"
    );
}

#[test]
fn the_flip_preview_leaves_the_last_move_marked() {
    let mut harness = game::<Reversi>("8", "f5d6", ["human"; 2]);
    assert!(
        harness.keys("c7").text().contains("(●~"),
        "{}",
        harness.text()
    );
}

#[test]
fn undo_takes_back_the_computers_reply_too_and_redo_restores_it() {
    let mut harness = game::<Reversi>("8", "", ["human", "greedy"]);
    harness.keys("td3\n").settle().keys("tb3\n").settle();
    assert_eq!(saved(harness.keys("u")), ["d3c3"]);
    assert_eq!(saved(harness.keys("U")), ["d3c3b3b2"]);
    assert!(harness.keys("uuu").text().contains("nothing to undo"));
}

#[test]
fn an_answer_that_comes_after_undo_is_dropped() {
    let mut harness = game::<Connect4>("6x7", "", ["human", "minimax:ply=40"]);
    assert!(harness.keys("41").text().contains("Wait for Yellow"));
    assert_eq!(saved(harness.keys("u").settle()), ["start"]);
}

#[test]
fn a_result_stays_in_the_history_when_it_is_undone() {
    let mut harness = game::<Connect4>("6x7", "121212", ["human"; 2]);
    assert_eq!(saved(harness.keys("1u3")), ["1212123", "1212121"]);
}

#[test]
fn a_pass_is_played_and_announced() {
    let mut harness = game::<Reversi>("8", "d3c3b3b2f5a3a1", ["human"; 2]);
    let text = harness.keys("tc1\n").advance(2000).text();
    assert!(
        text.contains("Black had no move: pass") && text.contains("White to move"),
        "{text}"
    );
}

#[test]
fn plies_and_pruning_change_during_a_game() {
    let mut harness = game::<Connect4>("6x7", "", ["human", "minimax:ply=3"]);
    let text = harness.keys("]p4").advance(1000).text();
    assert!(text.contains("2,801 nodes"), "{text}");
}

#[test]
fn clicks_and_pastes_play_moves() {
    let mut harness = game::<Connect4>("6x7", "", ["human"; 2]);
    assert_eq!(saved(harness.click(4, 10).click(40, 2)), ["17"]);
    assert_eq!(
        saved(harness.input(Input::Paste("4, 4, 5\r\n".into()))),
        ["445", "17"]
    );
    assert!(
        harness
            .input(Input::Paste("49".into()))
            .text()
            .contains("'9' is not a move")
    );
    assert_eq!(harness.keys("y").app.env.clipboard.as_deref(), Some("445"));
}

#[test]
fn watching_pauses_steps_and_loops() {
    let mut harness = game::<Reversi>("8", "", ["greedy"; 2]);
    assert!(!harness.keys(" ").advance(5000).text().contains("Moves"));
    harness
        .press(Key::Right)
        .settle()
        .press(Key::Right)
        .advance(1000);
    assert!(harness.text().contains(" c3 "));
    assert!(!harness.press(Key::Left).text().contains(" c3 "));
    let seed = |harness: &Harness| {
        harness
            .text()
            .split("seed ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .to_owned()
    };
    let first = seed(&harness);
    assert_eq!(seed(harness.keys("r")), first);
    assert_ne!(seed(harness.keys("o++++").advance(6000)), first);
}

#[test]
fn a_guest_starts_no_program() {
    let options = Options {
        guest: true,
        ..Options::default()
    };
    let mut harness = Harness::with(options, None, |env| {
        crate::tui::screens::lobby::open::<Reversi>(env).unwrap()
    });
    assert!(
        harness
            .keys("j\njegtp:cat\n\n")
            .text()
            .contains("Guests cannot start other programs")
    );
}

fn timed(clock: &str, players: [&str; 2]) -> Harness {
    let record = Record::new(Connect4::start(Connect4::DEFAULT_SIZE).unwrap());
    Harness::open(|env| {
        let fixture = Fixture {
            clock: Some(clock.parse().unwrap()),
            ..Fixture::new(record, players.map(|spec| spec.parse().unwrap()), env)
        };
        fixture.open(env).unwrap()
    })
}

fn newest(harness: &Harness) -> SavedGame {
    harness.app.env.history.games().next().unwrap().unwrap()
}

#[test]
fn clocks_start_with_the_first_move_and_stand_beside_the_players() {
    let mut harness = timed("1+2", ["human"; 2]);
    assert_eq!(harness.advance(90_000).app.wake_at(), None);
    assert_snapshot!(harness.keys("4").advance(52_500).text());
}

#[test]
fn a_fallen_flag_loses_and_is_saved_without_a_key() {
    let mut harness = timed("0.1+0", ["human", "greedy"]);
    assert!(harness.keys("4").advance(6001).text().contains("on time"));
    let on_time = Ending::loss(Side::First, Reason::Forfeit(Offence::Timeout));
    assert_eq!(newest(&harness).ending, Some(on_time));
    assert_eq!(harness.advance(5000).app.wake_at(), None);
}

#[test]
fn against_a_computer_the_clocks_stop_while_the_game_is_left() {
    let mut harness = timed("1+0", ["human", "greedy"]);
    harness.keys("4").advance(20_000).keys("m").advance(100_000);
    assert!(harness.keys("\x1b").text().contains("0:40"));
    let saved = newest(harness.advance(10_000).keys("\x1b"));
    let mut resumed = Harness::open(|env| resume(saved, env).unwrap());
    assert!(
        resumed.advance(5000).text().contains("0:25"),
        "{}",
        resumed.text()
    );
}

#[test]
fn resigning_asks_first_and_ends_in_the_history() {
    let mut harness = game::<Connect4>("6x7", "", ["human", "greedy"]);
    assert!(
        harness
            .keys("4")
            .settle()
            .keys("r")
            .text()
            .contains("Resign as Red?")
    );
    assert_eq!(newest(harness.keys("\nr\x1b")).ending, None);
    assert!(
        harness
            .keys("ry")
            .advance(2000)
            .text()
            .contains("by resignation")
    );
    assert_eq!(
        newest(&harness).ending,
        Some(Ending::loss(Side::First, Reason::Resignation))
    );
}

#[test]
fn two_people_can_agree_a_draw() {
    let mut harness = game::<Reversi>("8", "", ["human"; 2]);
    let ending = newest(harness.keys("\n=y")).ending.unwrap();
    assert_eq!(
        (ending.outcome, ending.reason),
        (Outcome::Draw, Reason::Agreement)
    );
}

#[cfg(unix)]
#[test]
fn a_bots_resignation_is_saved() {
    let bot =
        "gtp:sh -c 'while read c r; do [ $c = genmove ] && echo = resign || echo =; echo; done'";
    let mut harness = game::<Connect4>("6x7", "", ["human", bot]);
    harness.keys("4").settle();
    assert_eq!(
        newest(&harness).ending,
        Some(Ending::loss(Side::Second, Reason::Resignation))
    );
}

#[test]
fn any_help_makes_a_game_assisted() {
    let is_assisted = |help: &str| {
        let mut harness = game::<Connect4>("4x4", "", ["human", "level:1"]);
        newest(harness.keys("1").settle().keys(help).keys("2")).assisted
    };
    assert!(!is_assisted("") && !is_assisted("y"));
    for help in ["i", "ww", "xx", "u", "]", "][", "v\x1b", "m\x1b"] {
        assert!(is_assisted(help), "{help:?}");
    }
    let mut pasted = game::<Connect4>("6x7", "", ["human"; 2]);
    assert!(newest(pasted.input(Input::Paste("445".into()))).assisted);
    assert!(!newest(pasted.keys("n4")).assisted);
}

#[test]
fn a_square_is_typed_by_its_name_and_h_alone_still_goes_left() {
    let moves = |keys| saved(game::<Reversi>("8", "", ["human"; 2]).keys(keys)).concat();
    assert_eq!(moves("f5\nD6\nc3\n"), "f5d6c3");
    assert_eq!(moves("g5h\n"), "f5");
    assert_eq!(moves("f5\nf4\ng3\ng4\nh3\n"), "f5f4g3g4h3");
    assert!(
        !game::<Reversi>("8", "", ["human"; 2])
            .keys("a3")
            .text()
            .contains("assisted")
    );
}

#[test]
fn every_key_works() {
    assert_keys_work(|| game::<Reversi>("4", "b1", ["human"; 2]));
    assert_keys_work(|| game::<Connect4>("4x10", "1,1,2,2", ["human", "minimax:ply=2"]));
}

#[test]
fn any_input_is_survived() {
    let keys = "\t\n\t\n 12345uUiwxtrRnvm[]p=y";
    monkey(150, keys, opener::<Reversi>("4", "", ["human", "random"]));
    monkey(100, keys, opener::<Reversi>("26", "", ["human"; 2]));
    monkey(
        150,
        keys,
        opener::<Connect4>("4x5", "", ["random", "human"]),
    );
    monkey(
        100,
        keys,
        opener::<Connect4>("32x32", "", ["human", "greedy"]),
    );
    monkey(50, keys, opener::<Connect4>("1x1", "", ["human"; 2]));
    monkey(
        100,
        " +-ron[]w",
        opener::<Connect4>("6x7", "", ["minimax:ply=2", "random"]),
    );
}

#[test]
fn a_large_window_is_put_to_use_from_the_first_move() {
    let mut harness = game::<Reversi>("8", "", ["human", "human"]);
    let text = harness.resize(200, 55).text();
    assert!(
        text.contains("─ Keys") && text.contains("White chooses g4"),
        "{text}"
    );
    let text = harness.keys("f5\n").advance(1000).text();
    assert!(
        text.contains("A moment ago") && text.contains("Start"),
        "{text}"
    );
}

#[test]
fn a_pass_has_no_number() {
    let text = game::<Reversi>("8", "d3c3b3b2f5a3a1c1f6", ["human", "human"]).text();
    assert!(text.contains(" pass ") && text.contains("9. f6"), "{text}");
}
