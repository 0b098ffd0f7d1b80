use crate::tui::testing::{Harness, assert_keys_work};

/// A board of 4 by 4, which the engine solves at once.
fn small() -> Harness {
    let mut harness = Harness::open(|env| super::open(env).unwrap());
    harness.keys("[[[[").settle();
    harness
}

#[test]
fn every_key_works() {
    assert_keys_work(small);
}

#[test]
fn a_board_is_read_from_a_file_unless_a_guest_asks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.txt");
    std::fs::write(&file, "-1 1 0\n-1 1 -1\n-1 -1 0\n").unwrap();
    let text = small().keys(&format!("f{}\n", file.display())).text();
    assert!(text.contains("editor 3x3"), "{text}");
    let mut guest = Harness::guest(|env| super::open(env).unwrap());
    assert!(!guest.keys("f").text().contains("Read a board"));
}

#[test]
fn the_engine_rests_while_the_editor_is_covered_and_then_goes_on() {
    let mut harness = Harness::open(|env| super::open(env).unwrap());
    // This would not settle while the opening position was being analysed.
    assert!(harness.keys("m").settle().text().contains("Reversi search"));
    harness.keys("\x1b").wait_for(" node");
}
