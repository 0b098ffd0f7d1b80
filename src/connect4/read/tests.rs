//! Every form of a position, impossible boards, and damaged files.

use proptest::prelude::*;

use super::*;
use crate::game::{
    Side,
    testing::{cases, random_game},
};

const USUAL: Size = Connect4::DEFAULT_SIZE;

fn position(moves: &str) -> Connect4 {
    let start = Connect4::start(USUAL).unwrap();
    Record::parse(start, moves).unwrap().position().clone()
}

/// The rows of `position` with `marks` for X, O and empty, each row in a `frame`.
fn draw(position: &Connect4, marks: [&str; 3], gap: &str, frame: [&str; 2]) -> Vec<String> {
    let row = |row: &String| {
        let cells: Vec<_> = (row.chars().map(|c| marks["XO.".find(c).unwrap()])).collect();
        format!("{}{}{}", frame[0], cells.join(gap), frame[1])
    };
    position.rows().iter().map(row).collect()
}

fn forms(position: &Connect4) -> Vec<String> {
    let (letters, numbers) = (["X", "O", "."], ["1", "2", "0"]);
    let bare = |marks, gap| draw(position, marks, gap, ["", ""]);
    let lists = draw(position, numbers, ", ", ["[", "]"]);
    let flat = bare(numbers, ", ").join(", ");
    let uci = (0..7).flat_map(|col| (0..6).map(move |level| position.at(col, level)));
    let uci: Vec<_> = (uci.map(|cell| cell.map_or("b", |side| ["x", "o"][side.index()]))).collect();
    let boxed = draw(position, ["X", "O", " "], " │ ", ["│ ", " │"]).join("\n├───┼───┤\n");
    let numbered = (1..)
        .zip(bare(letters, " "))
        .map(|(n, row)| format!("{n} {row}\n"));
    vec![
        bare(letters, " ").join("\n"),
        bare(["x", "o", "-"], "").join("\r\n"),
        bare(letters, "").join("/"),
        bare(letters, "").concat(),
        bare(numbers, ",").join("\n\n"),
        bare(["1.0", "-1.0", "0.0"], "\t").join("\n"),
        format!(
            "{position}\n{} to move",
            Connect4::SIDE_NAMES[position.to_move().index()]
        ),
        format!("a b c d e f g\n{}", numbered.collect::<String>()),
        format!("┌───┬───┐\n{boxed}\n└───┴───┘\n  1   2   3   4   5   6   7"),
        draw(position, ["X", "O", " "], " ", ["| ", " |"]).join("\n") + "\n-----------------",
        draw(position, ["X", "O", " "], "][", ["[", "]"]).join("\n"),
        lists.join("\n"),
        draw(position, ["X", "O", " "], "] [", ["[", "]"]).join("\n"),
        format!("1234567\n{}\nabcdefg", bare(letters, "").join("\n")),
        format!("np.array([{}])", lists.join(",\n")),
        format!("b = [{}];", bare(numbers, " ").join("; ")),
        format!("[{flat}]"),
        format!(
            "{{'board': [{flat}], 'mark': {}}}",
            position.to_move().index() + 1
        ),
        format!("{{\n\"board\": [\n{}\n]\n}}", flat.replace(' ', "\n")),
        serde_json::json!({ "moves": "start", "board": position.rows() }).to_string(),
        uci.join(",") + ",draw",
    ]
}

fn pasted(text: &str, usual: Size) -> Result<Noted<Record<Connect4>>, FileError> {
    let path = Path::new(text::PASTE);
    let Noted { value, notes } = first(text, path, Sizing::usually(usual, path)?)?;
    let value = value.record;
    Ok(Noted { value, notes })
}

fn refusal(text: &str) -> String {
    pasted(text, USUAL).unwrap_err().to_string()
}

fn notes(text: &str) -> Vec<String> {
    let notes = pasted(text, USUAL).unwrap().notes;
    notes.iter().map(Note::to_string).collect()
}

#[test]
fn every_form_of_a_board_gives_the_same_position() {
    for moves in ["start", "4453", "1122334", "2121121276", "444444"] {
        let expected = position(moves);
        for text in forms(&expected) {
            let read = pasted(&text, USUAL).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(
                (read.value.position(), &read.notes[..]),
                (&expected, &[][..]),
                "{text}"
            );
        }
    }
}

#[test]
fn moves_may_be_letters_or_in_brackets() {
    for text in [
        "ddec",
        "D D E C",
        "[4, 4, 5, 3]",
        "(4 4 5 3)",
        "['d', 'd', 'e', 'c']",
        "[\n4,\n4,\n5,\n3\n]",
        "{\"moves\": \"4453\"}",
    ] {
        assert_eq!(pasted(text, USUAL).unwrap().value.text(), "4453", "{text}");
    }
    assert!(refusal("ddz").contains("move 3: 'z' is not a move"));
    assert!(refusal("44e3").contains("move 3: 'e' is not a move"));
    assert!(refusal("[3, 3, 4, 0]").contains("move 4: '0' is not a move"));
}

#[test]
fn an_impossible_board_is_refused_with_its_reason() {
    for (rows, reason) in [
        ("..../X.../..../....", "row 2, column 1 floats"),
        ("..../..../..../XX..", "X has 2 coins and O has 0"),
        ("XO../XO../XO../XO..", "both sides have four"),
        ("X.../XO../XO../XOO.", "dropped after X had four"),
        ("X.../O.../X.../XO../XO../XOO.", "dropped after X had four"),
        ("..../..../X.../O...", "cannot have been dropped in turn"),
        ("..../..../..../X0..", "'0' is not a cell here"),
        ("..../..../...../XO..", "row 3 has 5 cells"),
    ] {
        assert!(refusal(rows).contains(reason), "{}", refusal(rows));
    }
    assert!(refusal(&format!("{}\nO to move", position("44"))).contains("X is to move"));
    assert!(refusal(&"0,".repeat(41)).contains("found 41 cells"));
}

#[test]
fn what_is_passed_over_or_assumed_has_a_note() {
    assert_eq!(
        notes("My games\n44"),
        ["line 1: took 'My games' for a title"]
    );
    assert_eq!(notes("44\n45"), ["line 2: only the first position is read"]);
    assert_eq!(notes("#453\n44"), ["line 1: took '#453' for a comment"]);
    let header: Vec<_> = (1..=42).map(|number| format!("c{number}")).collect();
    assert!(notes(&format!("{}\n44", header.join(",")))[0].ends_with("for a title"));
    assert!(notes("4453 67")[0].contains("67, which is no score"));
    assert_eq!(
        notes("....\n....\n....\nY..."),
        [
            "line 1: the board is 4x4, not 6x7",
            "line 1: took yellow or ○ for X, who moves first"
        ]
    );
    for damaged in [
        "44x53\n44",
        "#N/A,3\n44",
        "1 2 3 4 5 6 7 8\n44",
        "x4453\n44",
        "Game 4453\n44",
        "ddeczdd\n44",
    ] {
        assert!(
            refusal(damaged).starts_with("the paste, line 1"),
            "{damaged}"
        );
    }
}

#[test]
fn boards_and_lists_may_share_a_file() {
    let boards = forms(&position("4453"));
    let text = format!(
        "12\n{}\n1212\n120\n21\n\n{}\n\nThe next\n{}",
        boards[0], boards[4], boards[14]
    );
    let listing = Listing::of_text(&text, Path::new("file"), drop);
    let found: Vec<_> = positions(listing, Sizing::new(None).unwrap())
        .map(|listed| listed.ok().map(|it| (it.line, it.record.moves().len())))
        .collect();
    let lengths = [(1, 2), (2, 4), (8, 4), (10, 2), (12, 4), (25, 4)];
    assert_eq!(found.iter().flatten().copied().collect::<Vec<_>>(), lengths);
    assert_eq!(found[3], None);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_game_is_found_for_every_board_that_one_reached(seed: u64, rows in 1..12usize, cols in 1..12usize, plies in 0..80usize) {
        let played = random_game::<Connect4>(Size::new(rows, cols), seed, plies);
        let position = played.position();
        let row = |level| (0..cols).map(|col| position.at(col, level)).collect();
        let cells: Vec<Vec<Option<Side>>> = (0..rows).rev().map(row).collect();
        let found = game_of(&cells).unwrap();
        prop_assert_eq!((found.start(), found.position()), (played.start(), position));
        prop_assert_eq!(Connect4::read_setup(&position.write_setup().unwrap()), Some(position.clone()));
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn one_damaged_cell_or_move_is_refused_or_noted_or_changes_the_position(
        seed: u64, plies in 3..30usize, form: prop::sample::Index, place: prop::sample::Index, slip in "[0-9a-hxoz?é]",
    ) {
        let game = random_game::<Connect4>(USUAL, seed, plies);
        let mut texts = forms(game.position());
        texts.truncate(5);
        texts.extend([game.text(), format!("{:?}", game.moves().iter().map(|mv| mv.number()).collect::<Vec<_>>())]);
        let mut text: Vec<char> = form.get(&texts).chars().collect();
        let cells: Vec<usize> = (0..text.len()).filter(|&at| text[at].is_alphanumeric() || ".-".contains(text[at])).collect();
        let at = *place.get(&cells);
        let mark = |c: char| board::Mark::of(&c.to_string());
        let slip = slip.chars().next().unwrap();
        prop_assume!(text[at] != slip && (mark(slip).is_none() || mark(slip) != mark(text[at])));
        text[at] = slip;
        let text: String = text.into_iter().collect();
        if let Ok(Noted { value, notes }) = pasted(&text, USUAL) {
            let is_changed = value.position() != game.position() && value.moves().len().abs_diff(game.moves().len()) <= 1;
            prop_assert!(is_changed || !notes.is_empty(), "{}", text);
        }
    }
}
