//! Every format as programs and people write it, round trips, and damaged files.

use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::{
    game::testing::{cases, random_game},
    reversi::{Move, notation},
    size::Size,
};

const GGF_START: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
/// Black must pass after these moves, and white then plays e3.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn read(bytes: impl Into<Vec<u8>>) -> Vec<Result<FileGame, FileError>> {
    match GameFile::from_bytes(Path::new("games"), bytes.into()) {
        Ok(file) => file.games(usual_start()).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn only(text: impl Into<Vec<u8>>) -> FileGame {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

/// Each game's line and moves, or its error.
fn summary(text: impl Into<Vec<u8>>) -> Vec<String> {
    let describe = |game: Result<FileGame, FileError>| match game {
        Ok(game) => format!("{}: {}", game.line, game.record.text()),
        Err(error) => error.to_string(),
    };
    read(text).into_iter().map(describe).collect()
}

fn wthor(games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![
        20,
        25,
        1,
        1,
        games.len() as u8,
        0,
        0,
        0,
        0,
        0,
        0xb9,
        0x07,
        8,
        0,
        22,
        0,
    ];
    for moves in games {
        let mut game = [&[1, 0, 0, 0, 1, 0, 40, 40], *moves].concat();
        game.resize(68, 0);
        bytes.extend(game);
    }
    bytes
}

fn samples() -> Vec<String> {
    [
        "f5d6c3d3",
        "F5, D6, C3, D3",
        "My games, Paris 2024\n\n# club night\n1. f5 d6 2. c3 d3 34-30 % resigned\n;;;\n",
        "1. f5 d6\n2. c3 d3\n",
        "f5\nd6\nc3\nd3\n",
        "\"f5d6c3d3\",+4",
        &format!("{} f5d6c3d3", notation::write_obf(&usual_start())),
        &format!("1 (;GM[Othello]TY[8]RE[+2.000:r]{GGF_START}B[F5//4.09]W[d6/-1.50/0.9]B[c3]W[d3];)"),
        "(;GM[2]SZ[8];B[fe];W[df];B[cc];W[dc])",
        "(\n;FF[4]GM[2]AB[e4][d5]AW[dd][ee]PL[B]C[a \\] (;B[aa\\]) \\\\];B[f5];W[d6];B[c3];W[d3];)",
        "(;GM[2](;B[fe](;W[df](;B[cc](;W[dc])(;W[fd]))(;B[ce]))(;W[ff]))(;B[dc]))",
        "(;GaMe[2];Black[fe];White[df];B [cc];W\n[dc])",
        "[Event \"x\"]\n[Board \"2\"]\n1. F5 D6\n2. C3 D3\n",
        "Title\n[Event \"a]b\"] [Site \"\"]\n\n1.f5 {best (really)} d6! $1 (1... f6 (1... f4) 2. e6) 2.c3 ; so\nd3?! *",
        "f5d6c3d3\nBlack: One\nWhite: Two\nDisks: 4\n",
        "Game 1: 1 f5 d6 2 c3 d3",
        &format!("{};F5D6C3D3", notation::write_obf(&usual_start()).replace('O', "0")),
        &format!("{} f5d6 c3d3", &GGF_START[2..]),
        "[Variant \"xot\"]\n1. f5 d6 2. c3 d3",
        "1. f5 {the usual} d6 2. c3 d3 1/2-1/2",
    ]
    .map(String::from)
    .into()
}

#[test]
fn every_spelling_of_a_game_gives_the_same_record() {
    let expected = Record::parse(usual_start(), "f5d6c3d3").unwrap();
    for text in samples() {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.clone().into_bytes(), windows.into_bytes(), utf16] {
            assert_eq!(only(bytes).record, expected, "{text}");
        }
    }
    assert_eq!(only(wthor(&[&[56, 64, 33, 34]])).record, expected);
}

#[test]
fn rows_of_a_score_sheet_are_one_game_and_numbered_lists_are_many() {
    assert_eq!(
        summary("1. f5 f6\n2. e6 f4\n\n1. d3 c5\n2. f6"),
        ["1: f5f6e6f4", "4: d3c5f6"]
    );
    assert_eq!(summary("1. f5f6\n2. e6f4\n"), ["1: f5f6", "2: e6f4"]);
    let broken = summary("1. f5 f6\n2. e6 a1\n");
    assert!(
        matches!(&broken[..], [fault] if fault.contains("game 1: move 4")),
        "{broken:?}"
    );
}

#[test]
fn a_pass_may_be_written_or_left_out() {
    let expected = Record::parse(usual_start(), &format!("{BEFORE_A_PASS}e3")).unwrap();
    assert_eq!(expected.moves()[8], Move::Pass);
    for pass in ["", "pass", " PA ", "--"] {
        assert_eq!(only(format!("{BEFORE_A_PASS}{pass}e3")).record, expected);
    }
    for pass in ["", "B[]", "B[tt]", "B[PA//0.1]", "B[pass]"] {
        let text = format!("(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];{pass};W[e3])");
        assert_eq!(only(text).record, expected);
    }
}

#[test]
fn a_start_of_its_own_is_kept() {
    let start = |text: &str| notation::write_obf(only(text).record.start());
    for text in [
        "X----OX--XO----- O; A2:+4; B1:-2",
        "X--- -OX- -XO- ---- O c1",
        "X----OX--XO----- O start",
        "(;GM[Othello]TY[4r5]BO[4 *--- -O*- -*O- ---- O]W[c1];)",
        "(;GM[2]AB[aa][cb][bc]AW[bb][cc]SZ[4];W[ca])",
        "(;GM[2]SZ[4];AB[aa]PL[W])",
        "[FEN \"4/1pP1/1Pp1/p3 w - - 0 1\"]\n1... c1",
    ] {
        assert_eq!(start(text), "X----OX--XO----- O", "{text}");
    }
    assert_eq!(start("(;SZ[4]AB[aa:ba]AW[ca])"), "XXO------------- X");
    assert_eq!(
        only("(;GM[Othello]TY[10]B[g6];)").record.start().size(),
        Size::square(10)
    );
    assert_eq!(
        only("[Size \"6\"]\n1. e4").record.start().size(),
        Size::square(6)
    );
}

#[test]
fn names_and_results_are_read_and_made_harmless() {
    let details = only("(;GM[2]PB[A\\]\x1b[2J]PW[B]EV[Cup]DT[2024-05-01]RE[W+4])").details;
    assert_eq!(
        [details.black, details.white, details.event, details.date],
        ["A]?[2J", "B", "Cup", "2024-05-01"]
    );
    assert_eq!(details.verdict, Some(Verdict::Score(30, 34)));
    assert_eq!(
        only("(;GM[2]RE[B+Resign])").details.verdict,
        Some(Verdict::Win(Color::Black))
    );

    let wipe_out = only("d3c3b3d2e1d6d7e3f4");
    assert_eq!(wipe_out.record.position().board().count(Color::Black), 13);
    assert_eq!(
        wipe_out.details.result(wipe_out.record.position()),
        Some(Verdict::Score(64, 0))
    );
}

#[test]
fn a_finished_board_decides_unless_the_file_says_time_or_resignation() {
    let moves = "B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]B[f4]";
    for (stated, result, is_noted) in [
        ("-14.000", "64-0", true),
        ("W+", "64-0", true),
        ("+13.000", "64-0", false),
        ("13-0", "64-0", false),
        ("-14.000:t", "25-39", false),
        ("W+Resign", "0-1", false),
    ] {
        let game = only(format!("(;GM[Othello]RE[{stated}]{moves};)"));
        let again = only(Format::Pgn.write(&game.record, &game.details));
        for details in [&game.details, &again.details] {
            assert_eq!(
                details.result(game.record.position()).unwrap().to_string(),
                result
            );
        }
        assert_eq!(!game.notes.is_empty(), is_noted, "{stated}");
    }
}

#[test]
fn fields_belong_to_the_game_beside_them() {
    for text in [
        "f5\nBlack: One\nWhite: Two\nYear: 2024\n\ne6\nBlack: Three\n",
        "Year: 2024\nBlack: One\nWhite: Two\nMoves: f5\nBlack: Three\ne6\n",
        "f5 Black: One, White: Two Date: 2024\ne6\tblack_name: Three",
    ] {
        let games: Vec<_> = read(text).into_iter().map(Result::unwrap).collect();
        let names = |game: &FileGame| {
            let Details {
                black, white, date, ..
            } = &game.details;
            format!("{} {black} {white} {date}", game.record.text())
        };
        assert_eq!(
            games.iter().map(names).collect::<Vec<_>>(),
            ["f5 One Two 2024", "e6 Three  "]
        );
    }
}

#[test]
fn text_is_utf8_unless_the_file_declares_otherwise() {
    let game = only(&b"(;GM[2]CA[Shift_JIS]PW[\x95\\];B[fe];W[fd])"[..]);
    assert_eq!((&*game.details.white, &*game.record.text()), ("表", "f5f4"));
    let file = |bytes: &[u8]| GameFile::from_bytes(Path::new("games"), bytes.into()).unwrap();
    for bytes in [
        &b"[Black \"Ren\xe9\"]\n1.\xa0f5\xa0d6"[..],
        b"\xa0f5\xa0d6",
        b"(;B[f5]\xa0;W[d6])",
    ] {
        assert_eq!(only(bytes).record.text(), "f5d6");
        assert!(
            file(bytes).notes()[0]
                .message
                .ends_with("save the file as UTF-8")
        );
    }
}

#[test]
fn a_paste_reads_as_a_file_does() {
    let pasted = |text: &str| read_pasted(text, Size::square(8)).unwrap();
    for text in samples() {
        assert_eq!(
            pasted(&text.replace('\n', "\r")).value.record,
            only(text).record
        );
    }
    for text in [
        "-1 -1 -1 -1\n-1 1 0 -1\n-1 0 1 -1\n-1 -1 -1 -1",
        "----\n-OX-\n-XO-\n----\nX",
    ] {
        assert_eq!(
            pasted(text).value.record.start(),
            &standard_start(4).unwrap()
        );
    }
    assert_eq!(
        pasted("Mine\nf5\ne6").summary().unwrap(),
        "Note: line 1: took 'Mine' for a title; line 3: only the first game is read."
    );
}

#[test]
fn wthor_names_come_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("WTH_1977.wtb");
    std::fs::write(&games, wthor(&[&[56]])).unwrap();
    let names = [
        &[0; 16][..],
        b"First\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
        b"S\xe9cond\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
    ]
    .concat();
    std::fs::write(
        folder.path().join("club.Jou"),
        [&[20, 25, 1, 1], &names[4..]].concat(),
    )
    .unwrap();
    let details = GameFile::open(&games)
        .unwrap()
        .games(usual_start())
        .next()
        .unwrap()
        .unwrap()
        .details;
    assert_eq!(
        [details.black, details.white, details.event, details.date],
        ["First", "Sécond", "tournament 1", "1977"]
    );
    assert_eq!(details.verdict, Some(Verdict::Score(40, 24)));
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    let bad_third_move = "game 2: move 3: a1 reverses no disk for black";
    for (bytes, place) in [
        ("f5\nf5d6a1\ne6".into(), "games, line 2"),
        (
            "(;GM[2];B[f5])\n(;GM[2];B[f5];W[d6];B[aa])\n(;GM[2];B[e6])".into(),
            "games, line 2",
        ),
        (
            "[Event \"\"] f5\n[Event \"\"] 1. f5 d6 2. a1\n[Event \"\"] e6".into(),
            "games, line 2",
        ),
        (wthor(&[&[56], &[56, 64, 11], &[65]]), "games"),
    ] {
        let found = summary(bytes);
        assert_eq!(
            (found.len(), found[0].as_str(), found[2].as_str()),
            (3, "1: f5", "3: e6")
        );
        assert!(
            found[1].starts_with(&format!("{place}: {bad_third_move}")),
            "{}",
            found[1]
        );
    }
    assert_eq!(
        summary("(;GM[Othello]B[f5]\n(;GM[Othello]B[e6];)")[1],
        "2: e6"
    );
}

#[test]
fn what_cannot_be_read_says_why() {
    for (text, cause) in [
        ("", "no games"),
        ("4453\n", "not a file of Reversi games"),
        ("f5\n4453", "game 2: '4453' holds no Reversi moves"),
        ("(;GM[1]SZ[19];B[pd])", "game 1: this is a record of Go"),
        ("(;GM[Amazons];)", "'Amazons'"),
        ("(;GM[Othello]TY[8a];)", "anti-Reversi"),
        ("(;GM[Othello]TY[8r18]B[f5];)", "BO, is missing"),
        (
            "(;GM[2];B[f5];B[d6])",
            "move 2: black plays d6, but it is white's turn",
        ),
        ("(;GM[2];B[])", "move 1: black may not pass"),
        ("(;GM[2];B[f5];AW[aa])", "set up after move 1"),
        ("(;GM[2]SZ[99999])", "at most 26"),
        ("(;GM[2];B[f5", "cut off"),
        ("(;GM[2];B[f5]);W[d6])", "outside any game"),
        (
            "[Event \"x\"]\n1. e4 e5 2. Nf3 *",
            "chess, not of Reversi: move 3",
        ),
        ("[SetUp \"1\"]\n1. f5", "no FEN"),
        ("[Event \"x\"]\n1. f5 (1. e6 d6", "no closing )"),
        (&"(;".repeat(500_000), "deeper than the limit"),
        (
            &format!("[Event \"x\"] {}", "(".repeat(500_000)),
            "deeper than the limit",
        ),
        (&"f5".repeat(500_000), "longer than the limit"),
    ] {
        let found = summary(text);
        assert!(found.last().unwrap().contains(cause), "{cause}: {found:?}");
    }
    let cut = summary(&wthor(&[&[56], &[65]])[..100]);
    assert_eq!(
        cut,
        [
            "1: f5",
            "games: game 2: the file is cut off: its header promises 2 games"
        ]
    );
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn what_is_written_reads_back(
        size in prop::sample::select(vec![4, 6, 8, 8, 10, 16]), seed: u64, skipped in prop_oneof![Just(0), 0..12_usize], plies in 0..90_usize,
        name in "[a-z]([a-z\"\\\\\\]( ]{0,6}[a-z])?",
    ) {
        let game = random_game::<Reversi>(Size::square(size), seed, skipped + plies);
        let skipped = skipped.min(game.moves().len());
        let mut record = Record::new(game.prefix(skipped).position().clone());
        game.moves()[skipped..].iter().for_each(|&mv| record.play(mv).unwrap());
        record.pass_if_forced();
        let details = Details { black: name, ..Details::default() };
        for format in [Format::Moves, Format::Ggf, Format::Pgn] {
            let text = format.write(&record, &details);
            let games = read(format!("{text}\n{text}\n"));
            prop_assert_eq!(games.len(), 2, "{}", text);
            let last = games[1].as_ref().unwrap();
            prop_assert_eq!((&last.record, &last.notes[..]), (&record, &[][..]));
            prop_assert!(format != Format::Pgn || !text.contains(" pass"));
            prop_assert_eq!(last.details.result(record.position()), details.result(record.position()));
            prop_assert!(format != Format::Pgn || last.details.black == details.black);
        }
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn one_damaged_move_is_refused_or_noted_or_changes_the_game(
        seed: u64, plies in 2..10_usize, form in 0..7_usize, place: prop::sample::Index, part in 0..2_usize, slip in "[0-9a-kxz?.#é -]?",
    ) {
        let game = random_game::<Reversi>(Size::square(8), seed, plies);
        let mut moves: Vec<String> = game.moves().iter().map(|&mv| Reversi::move_name(mv)).collect();
        let at = place.index(moves.len());
        prop_assume!(moves[at][part..=part] != slip);
        moves[at].replace_range(part..=part, &slip);
        let rows = || (1..).zip(moves.chunks(2)).map(|(number, pair)| format!("{number}. {}\n", pair.join(" ")));
        let nodes = ["B", "W"].iter().cycle().zip(&moves).map(|(key, mv)| format!(";{key}[{mv}]"));
        let text = match form {
            0 => moves.concat(),
            1 => moves.join(" "),
            2 => moves.join(","),
            3 => format!("{};{}", notation::write_obf(&usual_start()), moves.concat()),
            4 => rows().collect(),
            5 => format!("[Event \"x\"]\n{}*", rows().collect::<String>()),
            _ => format!("(;GM[2]{})", nodes.collect::<String>()),
        };
        if let Ok(Noted { value, notes }) = read_pasted(&text, Size::square(8)) {
            let is_changed = value.record != game && value.record.moves().len() == game.moves().len();
            let is_same_square = form == 6 && value.record == game;
            prop_assert!(is_changed || is_same_square || !notes.is_empty(), "{}", text);
        }
    }

    #[test]
    fn a_damaged_file_gives_legal_games_or_one_line_errors(
        sample in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[\\[\\](){};:/\\\\\"\n 0-9a-hpBWXOé\0\x1b-]{0,3}"), 1..5),
    ) {
        let mut files: Vec<Vec<u8>> = samples().into_iter().map(String::into_bytes).collect();
        files.extend([wthor(&[&[56, 64], &[65]]), b"[FEN \"4/1pP1/1Pp1/p3 w\"]\n1... c1".to_vec()]);
        let mut bytes = sample.get(&files).clone();
        for (place, removed, inserted) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        let games = read(bytes);
        prop_assert!(!games.is_empty());
        for game in games {
            match game {
                Ok(game) => prop_assert_eq!(only(Format::Ggf.write(&game.record, &game.details)).record, game.record),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
