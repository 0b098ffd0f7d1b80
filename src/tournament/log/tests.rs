//! The file format, whole and damaged.

use std::{fs, path::Path};

use proptest::prelude::*;

use super::{Follower, Log, game_at, merge::Merged};
use crate::tournament::{Played, Standings, report};

/// A file of format version 1, which every later release must read.
const SAMPLE: &str = include_str!("version1.jsonl");

fn read(bytes: &[u8]) -> Result<Merged, String> {
    let mut merged = Merged::default();
    let added = merged.add_file(Path::new("t.jsonl"), bytes, &mut |_| {});
    added.map(|()| merged).map_err(|error| error.to_string())
}

#[test]
fn the_first_format_is_still_read() {
    let standings = Standings::of(&read(SAMPLE.as_bytes()).unwrap().tally);
    let rows = standings.rows.iter();
    let rows: Vec<_> = rows
        .map(|row| (&*row.name, row.points.wins, row.forfeits()))
        .collect();
    assert_eq!(
        rows,
        [("minimax", 4, 0), ("random", 2, 0), ("crasher", 0, 4)]
    );
}

#[test]
fn a_reason_is_read_as_people_write_it_and_an_unknown_one_is_kept() {
    let game = |reason: &str| {
        let line = SAMPLE.lines().nth(1).unwrap().replace("\"crash\"", reason);
        serde_json::from_str::<Played>(&line).unwrap()
    };
    assert_eq!(
        game("\"Timeout.\"").offence(),
        Some(crate::game::Offence::Timeout)
    );
    let foreign = game("\"adjudicated\"");
    assert_eq!(
        (foreign.offence(), foreign.reason.to_string()),
        (None, "adjudicated".into())
    );
}

#[test]
fn a_newer_format_is_named_as_such() {
    let newer = SAMPLE.replacen(":1,", ":3,", 1);
    let error = read(newer.as_bytes()).err().unwrap();
    assert!(
        error.starts_with("t.jsonl, line 1: ") && error.contains("newer"),
        "{error}"
    );
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_lines_and_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.jsonl");
    let line_ends: Vec<_> = SAMPLE.match_indices('\n').map(|(at, _)| at).collect();
    let near_ends = line_ends.iter().flat_map(|&end| [end - 1, end, end + 1]);
    for cut in near_ends.chain([0, 1, 30, line_ends[1] + 9]) {
        fs::write(&path, &SAMPLE[..cut]).unwrap();
        let whole = line_ends.iter().filter(|&&end| end <= cut).count();
        let (mut log, tally) = Log::open(&path).unwrap();
        assert_eq!(tally.games() as usize, whole.saturating_sub(1));
        assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE[..cut]);
        log.append::<Played>(&[]).unwrap();
        let kept: String = SAMPLE.split_inclusive('\n').take(whole).collect();
        assert_eq!(fs::read_to_string(&path).unwrap(), kept);
        // A lock is only free again when a child that another test is starting lets go of it.
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_follower_waits_for_the_rest_of_a_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.jsonl");
    let (mut follower, mut listed) = (Follower::new(&path), Vec::new());
    for cut in (0..SAMPLE.len()).step_by(97).chain([SAMPLE.len()]) {
        fs::write(&path, &SAMPLE[..cut]).unwrap();
        listed.extend(follower.advance(9).unwrap());
    }
    let games = SAMPLE
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str::<Played>(line).unwrap());
    assert!(
        listed
            .iter()
            .map(|game| game_at(&path, game).unwrap())
            .eq(games)
    );
    assert_eq!(follower.damage, None);
}

proptest! {
    #![proptest_config(crate::game::testing::cases(400))]

    #[test]
    fn damage_never_panics_or_lets_a_control_code_through(edits in prop::collection::vec(
        (0..SAMPLE.len() - 40, 0..4usize, r#"\\u001b|[0-9]{1,20}|e999|[-"{}\[,:\n\x00]|"#), 1..4,
    )) {
        let mut text = SAMPLE.to_owned();
        for (at, length, with) in edits {
            text.replace_range(at..at + length, &with);
        }
        let said = match read(text.as_bytes()) {
            Ok(merged) => report::report(&Standings::of(&merged.tally)),
            Err(error) => crate::text::printable(&error),
        };
        prop_assert!(said.chars().all(|c| c == '\n' || !c.is_control()) && !said.contains("NaN"));
    }
}
