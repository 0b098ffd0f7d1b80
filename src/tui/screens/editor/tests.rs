use insta::assert_snapshot;

use crate::{
    catalog::GameId,
    tui::{
        Input,
        testing::{Harness, assert_keys_work, monkey},
    },
};

fn open(game: GameId) -> Harness {
    Harness::open(|env| super::open(game, env).unwrap())
}

/// A board that the engine solves at once.
fn small(game: GameId) -> Harness {
    let mut harness = open(game);
    harness
        .keys(if game == GameId::Reversi {
            "[[[["
        } else {
            "[[["
        })
        .settle();
    harness
}

#[test]
fn every_key_works_and_any_input_is_survived() {
    for game in GameId::ALL {
        assert_keys_work(|| small(game));
        monkey(50, " XO-\t[[]num", |env| super::open(game, env).unwrap());
    }
}

#[test]
fn a_pasted_matrix_shows_greedys_choice_and_the_readers_note() {
    let mut harness = open(GameId::Reversi);
    harness.input(Input::Paste("[-1 1 0; -1 1 -1; -1 -1 0]".into()));
    assert!(harness.text().contains("names no side to move"));
    assert_snapshot!(harness.keys("\t\t").settle().text());
    assert!(
        harness
            .keys("\t")
            .text()
            .contains("No legal square: (0, 0)")
    );
}

#[test]
fn an_impossible_board_is_refused_with_its_reason_until_it_is_mended() {
    let mut harness = small(GameId::Connect4);
    assert_snapshot!(harness.keys("XX").settle().text());
    assert!(
        harness
            .keys("\n")
            .text()
            .contains("No game reaches this board: X has 2")
    );
    assert!(harness.keys("-lO\n").text().contains("Connect Four 3x4"));

    let floating = Input::Paste("X...\n....\n....\nO..X\n".into());
    assert!(
        small(GameId::Connect4)
            .input(floating)
            .text()
            .contains("floats")
    );
}

#[test]
fn what_is_copied_can_be_pasted() {
    for game in GameId::ALL {
        let mut harness = small(game);
        let before = harness.keys("l l y").app.env.clipboard.take().unwrap();
        harness
            .keys("n")
            .input(Input::Paste(before.clone()))
            .keys("y");
        assert_eq!(harness.app.env.clipboard, Some(before));
    }
}

#[test]
fn a_board_is_read_from_a_file_unless_a_guest_asks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.txt");
    for (game, board, title) in [
        (GameId::Reversi, "-1 1 0\n-1 1 -1\n-1 -1 0\n", "editor 3x3"),
        (
            GameId::Connect4,
            ".....\n.....\n.O...\n.XX..\n",
            "editor 4x5",
        ),
    ] {
        std::fs::write(&file, board).unwrap();
        let text = small(game).keys(&format!("pe{}\n", file.display())).text();
        assert!(text.contains(title), "{text}");
    }
    let mut guest = Harness::guest(|env| super::open(GameId::Reversi, env).unwrap());
    assert!(!guest.keys("p").text().contains("Read a board"));
}

#[test]
fn the_engine_rests_while_the_editor_is_covered_and_then_goes_on() {
    let mut harness = open(GameId::Reversi);
    // This would not settle while the opening position was being analysed.
    assert!(harness.keys("m").settle().text().contains("Reversi search"));
    harness.keys("\x1b").wait_for("f5 ");
}
