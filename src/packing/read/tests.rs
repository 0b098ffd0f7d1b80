use super::*;
use crate::seed::SeededRng;

const CLEAN: &str = "I...\nI..#\nIOO.";

const FORMS: [&str; 31] = [
    "I...\r\nI..#\r\nIOO.\r\n",
    "\ni...\n\ni..#  \nioo.\n\n",
    "My board\nI...\nI..#\nIOO.",
    "# saved by hand\n    I...\n    I..#\n    IOO.",
    "I   \nI  #\nIOO ",
    "I\nI  #\nIOO\n",
    "I . . .\nI . . #\nI O O .",
    "I,,,\nI,,,#\nI,O,O,",
    ",,,\nMy board,,,\nI,,,\n\nI,,,#\nI,O,O,\n\n",
    "I;.;.;.;\nI;.;.;#;\n;;;;\nI;O;O;.;",
    "I\t\t\t\nI\t\t\t#\nI\tO\tO\t",
    "\"I\",\" \",\" \",\" \"\n\"I\",\"\",\"\",\"#\"\nI,O,O,\" \"",
    "|I   |\n|I  #|\n|IOO |",
    "['I   ';'I  #';'IOO ']",
    "board = [ ... % rows\n 'I   '; ...\n 'I  ' '#'\n 'IOO '];\n",
    "b = ['I',' ',' ',' '; 'I',' ',' ','#'; 'I' 'O' 'O' ' ']",
    "board =\n\n  3×4 char array\n\n    'I   '\n    'I  #'\n    'IOO '\n\n",
    "board = [\"I...\", \"I..#\",\n  \"IOO.\"]  # a list",
    "np.array([['I', '', '', ''], ['I', ' ',\n ' ', '#'], ['I', 'O', 'O', ' ']])",
    r#"{"placements":[{"piece":"I"}],"board":["I   ","I  #","IOO "],"filled":5}"#,
    " 7.3e+01 3.2e+01 3.2e+01 3.2e+01\n73 32 32 35\n73 79 79 32\n",
    "[73 0 0 0; 73 0 0 1; 73 79 79 0]",
    "My board,,,\n,,,\n\"73\",\"0\",\"0\",\"0\"\nI,0,0,1\n73,79,79,0\n",
    "List\nI,0,0,0\nI,0,0,#\nI,O,O,0",
    "73,0E+00,0,0\n73,0,0,1E+00\n73,79,79,0",
    ",V1,V2,V3,V4\n1,73,0,0,0\n2,73,0,0,1\n3,73,79,79,0",
    "I;;;\nI;;;1\nI;O;O;\n",
    "73,0;0,0;0,0;0,0\n73,0;0,0;0,0;1,0\n73,0;79,0;79,0;0,0\n",
    "octave:1> board\nboard =\n\nI   \nI  #\nIOO \n\noctave:2> ",
    "# Created by Octave\n# name: board\n# type: string\n# elements: 3\n# length: 4\nI\n# length: 4\nI  #\n# length: 4\nIOO \n\n\n",
    "Caf\u{fffd} board\nI\u{fffd}\u{fffd}\u{fffd}\nI\u{fffd}\u{fffd}#\nIOO\u{fffd}",
];

fn sized(text: &str, rows: usize, cols: usize) -> Result<String, Error> {
    parse_board(text, Some(Size::new(rows, cols))).map(|board| board.value.to_string())
}

fn refusal(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

#[test]
fn every_form_gives_the_same_board() {
    for form in FORMS {
        assert_eq!(
            form.parse::<Board>()
                .map(|board| board.to_string())
                .as_deref(),
            Ok(CLEAN),
            "{form}"
        );
        assert_eq!(sized(form, 3, 4).as_deref(), Ok(CLEAN), "{form}");
    }
}

#[test]
fn a_blank_line_among_spaces_is_asked_about_and_a_size_settles_it() {
    assert!(refusal("OO\n\nOO").starts_with("line 2: a blank line may"));
    assert!(refusal("OO\nOO\n\n").starts_with("line 3: a blank line may"));
    assert_eq!(sized("OO\n\nOO", 3, 3).unwrap(), "OO.\n...\nOO.");
    assert_eq!(sized("OO\n\nOO", 2, 2).unwrap(), "OO\nOO");
    assert_eq!(sized("\nOO\n\n\n", 3, 2).unwrap(), "..\nOO\n..");
    assert_eq!(sized("OO", 2, 3).unwrap(), "OO.\n...");
    assert_eq!(sized("\n\n", 2, 1).unwrap(), ".\n.");
    assert_eq!("  \nOO".parse::<Board>().unwrap().to_string(), "..\nOO");
}

#[test]
fn a_first_row_is_neither_lost_nor_gained() {
    assert!(refusal("NaN,0,0\n0,0,1").starts_with("line 1: 'NaN' is not a cell"));
    assert!(refusal("#N/A,0,0\n0,0,1").starts_with("line 1: '#N/A' is not a cell"));
    let sheet = "My board,,\n,,\n,,#\nO,,\n";
    assert!(refusal(sheet).starts_with("line 2: an empty row under a title"));
    assert_eq!(sized(sheet, 2, 3).unwrap(), "..#\nO..");
    assert_eq!(sized(sheet, 3, 3).unwrap(), "...\n..#\nO..");
    assert_eq!(sized("My board\n\nO\n\nO", 3, 1).unwrap(), "O\n.\nO");
    let display = "b =\n\n  \n  \nO \n\n".parse::<Board>();
    assert_eq!(display.unwrap().to_string(), "..\n..\nO.");
    let notes = pasted("Mine\r..\r.#", None).unwrap().notes;
    assert_eq!(notes, [Note::title(1, "Mine")]);
}

#[test]
fn one_damaged_cell_is_refused_or_noted_or_changes_the_board() {
    let board: Board = "I..#\nI.OO\nI.OO".parse().unwrap();
    let letters = board.lines('.');
    let code = |c: char| match c {
        '.' => "0".to_owned(),
        '#' => "1".to_owned(),
        _ => (c as u8).to_string(),
    };
    let numbers = |row: &String| row.chars().map(code).collect::<Vec<_>>();
    let split = |row: &String| row.chars().map(String::from).collect::<Vec<_>>();
    let tables: [Vec<Vec<String>>; 2] = [
        letters.iter().map(split).collect(),
        letters.iter().map(numbers).collect(),
    ];
    for (table, separator) in [(0, ""), (0, " "), (0, ","), (1, " "), (1, ";"), (1, "\t")] {
        for (row, col) in board.positions() {
            for slip in ["x", "T", "NaN", "?", "%", "#", "7", "-", "é", "oops", ""] {
                let mut cells = tables[table].clone();
                cells[row][col] = slip.into();
                let lines: Vec<_> = cells.iter().map(|row| row.join(separator)).collect();
                let text = lines.join("\n");
                if let Ok(Noted { value, notes }) = parse_board(&text, None) {
                    let others = board.positions().filter(|&place| place != (row, col));
                    let is_whole = (value.rows(), value.cols()) == (3, 4) && { others }
                        .all(|(r, c)| value.lines('.')[r][c..=c] == letters[r][c..=c]);
                    assert!(is_whole || !notes.is_empty(), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_size_that_the_text_contradicts_is_refused() {
    for (rows, cols) in [(3, 5), (4, 4), (2, 4), (3, 3)] {
        assert_eq!(
            sized(CLEAN, rows, cols),
            Err(Error::OtherSize {
                found: (3, 4),
                stated: (rows, cols)
            })
        );
    }
    assert!(sized("OOO", 1, 2).is_err());
}

#[test]
fn faults_name_their_line() {
    assert!(refusal("....\n.X..").starts_with("line 2: 'X' is not a cell"));
    assert!(refusal("XY..\n....").starts_with("line 1: 'X' is not a cell"));
    assert!(refusal("xy..\n....").starts_with("line 1: 'x' is not a cell"));
    assert!(refusal("0000\n0001").starts_with("line 1: '0000' is not a cell"));
    assert!(refusal("..\n\x1b.").starts_with("line 2: '?' is not a cell"));
    assert_eq!(
        refusal("Title here\n....\n..."),
        "line 3: this row has 3 cells, but the first has 4"
    );
    assert_eq!(refusal("['..';\n'..]"), "line 2: a quote is not closed");
    assert_eq!("".parse::<Board>(), Err(Error::NoCells));
    assert_eq!("..\n..".parse::<Shape>(), Err(Error::NoCells));
}

#[test]
fn limits_hold() {
    assert_eq!(
        refusal(&"[".repeat(500_000)),
        "line 1: brackets nest more than 8 deep"
    );
    for huge in [
        ".".repeat(99_999),
        ".\n".repeat(99_999),
        ".,".repeat(99_999),
        "0 ".repeat(99_999),
    ] {
        assert!(refusal(&huge).ends_with("the limit of 1000x1000"));
    }
    assert_eq!(
        ".".repeat(1001).parse::<Board>(),
        Err(Error::Size {
            rows: 1,
            cols: 1001
        })
    );
    assert_eq!(".\n".repeat(1000).parse::<Board>().unwrap().rows(), 1000);
}

#[test]
fn a_shape_may_have_lost_its_spaces() {
    assert_eq!("\nLLL\nL\n\n".parse(), Ok(Piece::L.shape()));
}

#[test]
fn damaged_text_is_refused_or_read_as_a_board_that_reads_back() {
    let mut rng = SeededRng::new(1);
    let alphabet: Vec<char> = "[]{}'\";,.#% \n\t\r=()|019eIoX·é\u{2003}".chars().collect();
    for round in 0..20_000 {
        let mut text: Vec<char> = FORMS[round % FORMS.len()].chars().collect();
        for _ in 0..=rng.below(4) {
            let at = rng.below(text.len());
            match rng.below(3) {
                0 => _ = text.remove(at),
                1 => text[at] = alphabet[rng.below(alphabet.len())],
                _ => text.insert(at, alphabet[rng.below(alphabet.len())]),
            }
        }
        let text: String = text.into_iter().collect();
        match parse_board(&text, (round % 2 == 0).then_some(Size::new(3, 4))) {
            Ok(Noted { value, .. }) => assert_eq!(value.to_string().parse(), Ok(value)),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text:?}"),
        }
    }
}
