//! Boards that are drawn a row a line, with or without a frame, or written as one run of cells.

use super::{
    board::{Mark, Written},
    list,
};
use crate::{
    connect4::{Connect4, position::MAX_SIDE},
    game::{Game, Side},
    size::Size,
    text::{Line, Listing, are_column_labels},
};

/// The most lines of a drawing: the largest board, with a rule under each row and some labels.
const MAX_LINES: usize = 2 * MAX_SIDE + 8;
/// Fewer rows or columns than this are a board only where that size is expected.
const LEAST_SIDE: usize = 4;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The board on one line, if the line is meant as one: all its cells, or rows with `/` between them.
pub fn on_one_line(text: &str, size: Size) -> Option<Result<Written, String>> {
    if text.contains('/') {
        let rows: Vec<_> = (text.split('/').map(|row| words(row, size.cols))).collect();
        return (rows.iter().all(|row| is_row(row, size.cols))).then(|| {
            Ok(Written {
                rows,
                ..Written::default()
            })
        });
    }
    let mut cells = words(text, size.cols);
    // Each row of the UCI data set ends in the result for X.
    let is_result = |word: &mut String| ["win", "loss", "draw"].contains(&&*word.to_lowercase());
    let has_result = cells.pop_if(is_result).is_some();
    let is_whole = cells.len() == size.cells() || cells.len() > MAX_SIDE;
    (is_whole && is_row(&cells, cells.len())).then(|| {
        let has_blanks = cells.iter().any(|word| word.eq_ignore_ascii_case("b"));
        Written::of_list(&cells, size, has_result || has_blanks)
    })
}

/// The drawing that begins on `first`. If there is none, no line is taken from `listing`.
pub fn gather(first: &Line, listing: &mut Listing, start: &Connect4) -> Option<Written> {
    let size = start.size();
    let row_of =
        |line: &Line| Some(words(&line.text, size.cols)).filter(|it| is_row(it, size.cols));
    let is_trim = |line: &Line| is_rule(&line.text) || count_labels(&line.text).is_some();
    if row_of(first).is_none() && !is_trim(first) {
        return None;
    }
    let (mut lines, mut board) = (Vec::new(), Written::default());
    let mut next = Some(first.clone());
    while let Some(line) = next {
        if let Some(row) = row_of(&line).filter(|_| !is_trim(&line)) {
            board.rows.push(row);
            board.lines.push(line.number);
        }
        let width = board.rows.iter().map(Vec::len).next_back();
        let is_unfinished = width == Some(size.cols) && board.rows.len() < size.rows;
        let belongs = |next: &Line| {
            let is_adjacent = next.number == line.number + 1;
            let is_more = |row: Vec<String>| {
                // A row of 1s and 2s may be a list of moves under the board.
                let fits = is_unfinished || width != Some(size.cols);
                row.len() <= MAX_SIDE
                    && (list::parse(&next.text, start).is_err() || fits && width == Some(row.len()))
            };
            let labels = count_labels(&next.text);
            if labels.is_some() && width.is_some() && labels != width {
                return false;
            }
            (is_adjacent || is_unfinished) && (is_trim(next) || row_of(next).is_some_and(is_more))
        };
        next = listing.next_line_if(|next| lines.len() < MAX_LINES && belongs(next));
        lines.push(line);
    }
    drop_rules_of_dashes(&mut board);
    let is_headed_by_moves = count_labels(&first.text)
        .is_some_and(|labels| board.rows.iter().all(|row| row.len() != labels));
    if is_headed_by_moves || board.rows.len() < LEAST_SIDE.min(size.rows) {
        (lines.into_iter().skip(1).rev()).for_each(|line| listing.give_back(line));
        return None;
    }
    let footer = listing.next_line_if(|line| read_footer(&line.text).is_some());
    board.mover = footer.and_then(|line| read_footer(&line.text)?);
    Some(board)
}

/// What `connect4 show` writes under a board, and the side to move if that names one.
fn read_footer(text: &str) -> Option<Option<Side>> {
    match text.trim_end_matches('.').to_lowercase().as_str() {
        "x to move" | "x to play" => Some(Some(Side::First)),
        "o to move" | "o to play" => Some(Some(Side::Second)),
        "x wins" | "o wins" | "tie" => Some(None),
        _ => None,
    }
}

/// A line of dashes is an empty row only if it has a row's length, and no other mark is empty.
fn drop_rules_of_dashes(board: &mut Written) {
    let is_dashes = |row: &[String]| {
        ["-", "_"]
            .iter()
            .any(|dash| row.iter().all(|it| it == dash))
    };
    let others = || board.rows.iter().filter(|row| !is_dashes(row));
    let width = others().map(Vec::len).next();
    let is_empty = |word: &&String| matches!(Mark::of(word), Some(Mark::Empty(_)));
    let empty = others().flatten().find(is_empty).cloned();
    let is_rule = |row: &[String]| {
        let differs = |mark: &String| *mark != row[0];
        is_dashes(row) && (width.is_some_and(|it| it != row.len()) || empty.iter().any(differs))
    };
    let numbered = board.rows.drain(..).zip(board.lines.drain(..));
    let kept: Vec<_> = numbered.filter(|(row, _)| !is_rule(row)).collect();
    (board.rows, board.lines) = kept.into_iter().unzip();
}

/// Whether a line is the edge of a frame, or runs between two rows.
fn is_rule(text: &str) -> bool {
    let is_corner = |c: char| "+=".contains(c) || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let is_line = |c: char| is_corner(c) || "-_: ".contains(c) || BARS.contains(&c);
    let is_markdown = text.contains("--") && text.split(BARS).count() > 3;
    text.chars().all(is_line) && (text.contains(is_corner) || is_markdown)
}

/// The number of columns, if a line names them in order.
pub fn count_labels(text: &str) -> Option<usize> {
    let parts = text.split(|c: char| c.is_whitespace() || c == ',' || BARS.contains(&c));
    let mut parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    if let [run] = parts[..] {
        parts = run.split_inclusive(|_| true).collect();
    }
    (parts.len() >= LEAST_SIDE && are_column_labels(&parts)).then_some(parts.len())
}

/// Whether a line has coins or dots, and so is a row rather than moves.
pub fn is_drawn_row(text: &str, cols: usize) -> bool {
    is_row(&words(text, cols), cols) && text.contains(['.', 'X', 'O', 'x', 'o'])
}

/// Whether `words` are cells, with at most a slip or two among them.
fn is_row(words: &[String], cols: usize) -> bool {
    let slips = words.iter().filter(|word| Mark::of(word).is_none()).count();
    let allowed = if words.len() < LEAST_SIDE {
        0
    } else {
        (words.len() / 5).max(1)
    };
    words.len() >= LEAST_SIDE.min(cols) && slips <= allowed
}

/// A word for each cell of a line, without any frame or row number. `cols` settles a row in which
/// only spaces show the empty cells.
fn words(text: &str, cols: usize) -> Vec<String> {
    // An emoji may have a mark after it that asks for colour.
    let text = text.trim().replace('\u{fe0f}', "");
    let text = match text.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
        Some(cells) if cells.contains("][") => format!("|{}|", cells.replace("][", "|")),
        Some(cells) if cells.contains("] [") => format!("|{}|", cells.replace("] [", "|")),
        Some(list) if !list.contains(['[', ';']) => list.replace('\'', ""),
        _ => text,
    };
    if text.contains(['[', '{']) {
        return Vec::new();
    }
    let mut fields: Vec<&str> = text.split(BARS).collect();
    fields.pop_if(|field| field.is_empty());
    if fields.first() == Some(&"") {
        fields.remove(0);
    }
    match without_row_number(&fields) {
        [inside] if text.contains(BARS) => by_place(inside, cols).unwrap_or_else(|| split(inside)),
        [plain] => split(plain),
        fields => fields.iter().map(|field| field.trim().into()).collect(),
    }
}

/// Cells with spaces or commas between them, or with nothing.
fn split(text: &str) -> Vec<String> {
    let parts = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    match without_row_number(&parts) {
        [run] => run.chars().map(String::from).collect(),
        parts => parts.iter().map(|&part| part.into()).collect(),
    }
}

/// The cells between the two sides of a frame, if spaces stand for the empty ones.
fn by_place(inside: &str, cols: usize) -> Option<Vec<String>> {
    let letters: Vec<char> = inside.chars().collect();
    let shows_empties = (inside.split_whitespace().flat_map(str::chars))
        .any(|c| matches!(Mark::of(&c.to_string()), Some(Mark::Empty(_))));
    let (first, step) = match letters.len() {
        _ if shows_empties => return None,
        length if length == cols => (0, 1),
        length if length + 1 == 2 * cols => (0, 2),
        length if length == 2 * cols + 1 => (1, 2),
        _ => return None,
    };
    let cells: Vec<char> = letters.into_iter().skip(first).step_by(step).collect();
    let coins = |letters: &mut dyn Iterator<Item = char>| letters.filter(|&c| c != ' ').count();
    (coins(&mut cells.iter().copied()) == coins(&mut inside.chars()))
        .then(|| cells.into_iter().map(String::from).collect())
}

/// Among cells that are no numbers, a number at either end counts the row.
fn without_row_number<'a>(parts: &'a [&'a str]) -> &'a [&'a str] {
    let is_number = |part: &&str| part.trim().trim_end_matches(':').parse::<u8>().is_ok();
    let from = usize::from(parts.first().is_some_and(is_number));
    let to = parts.len() - usize::from(parts.last().is_some_and(is_number));
    let has_digits = |part: &&str| part.contains(|c: char| c.is_ascii_digit());
    match parts.get(from..to) {
        Some(inner @ [_, ..]) if !inner.iter().any(has_digits) => inner,
        _ => parts,
    }
}
