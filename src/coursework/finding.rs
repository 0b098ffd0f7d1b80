//! What a check finds out about one function, and the case that shows it.

use serde::Serialize;

use crate::text::printable;

/// How much a finding weighs. The order is from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It does what the exercise asks.
    Ok,
    /// The marker should know, but nothing was shown to be wrong.
    Note,
    /// It is wrong.
    Problem,
    /// It was not handed in.
    Missing,
}

impl Level {
    /// Every level.
    pub const ALL: [Self; 4] = [Self::Ok, Self::Note, Self::Problem, Self::Missing];

    /// Its name in JSON and in a grade book.
    pub fn word(self) -> &'static str {
        ["ok", "note", "problem", "missing"][self as usize]
    }

    /// Whether it fails the hand-in.
    pub fn fails(self) -> bool {
        self >= Self::Problem
    }
}

/// One thing found in a hand-in.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The submitter.
    pub entry: String,
    /// The exercise's own name for the function.
    pub function: String,
    /// How much it weighs.
    pub level: Level,
    /// What was found, in one clause.
    pub finding: String,
    /// The evidence, in lines. It holds all of `case` too, as text.
    pub detail: String,
    /// The failing case, for whoever can draw it better than text can.
    #[serde(skip)]
    pub case: Option<Case>,
    /// A Java entry's moves in a fixed set of positions, by which those of a class are compared.
    #[serde(skip)]
    pub moves: Option<String>,
}

impl Finding {
    /// A finding that belongs to no entry yet.
    pub fn new(function: &str, level: Level, finding: impl Into<String>) -> Self {
        Self {
            entry: String::new(),
            function: function.into(),
            level,
            finding: finding.into(),
            detail: String::new(),
            case: None,
            moves: None,
        }
    }

    /// Adds the evidence.
    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        Self { detail, ..self }
    }

    /// Adds the failing case.
    pub(super) fn with_case(self, case: Case) -> Self {
        Self {
            detail: case.text(),
            case: Some(case),
            ..self
        }
    }

    /// Gives it to `entry`, with no control code left in its texts.
    pub(super) fn of_entry(self, entry: &str) -> Self {
        let lines: Vec<_> = self.detail.lines().map(printable).collect();
        Self {
            entry: printable(entry),
            finding: printable(&self.finding),
            detail: lines.join("\n"),
            ..self
        }
    }
}

/// A call that goes wrong.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    /// Lines to paste into MATLAB.
    pub code: String,
    /// Labelled sentences: what it gives, and what is right.
    pub remarks: Vec<(&'static str, String)>,
    /// The boards that go in, and then those that come out.
    pub pictures: Vec<Picture>,
}

impl Case {
    /// The code and the remarks, without the pictures.
    fn words(&self) -> String {
        let remarks = self.remarks.iter();
        let lines: Vec<_> = remarks
            .map(|(label, text)| format!("{label}: {text}"))
            .collect();
        format!("{}\n\n{}", self.code, lines.join("\n"))
            .trim()
            .into()
    }

    fn text(&self) -> String {
        let drawn: Vec<_> = self.pictures.iter().map(Picture::lines).collect();
        let line = |index: usize| {
            let part = |lines: &Vec<String>| {
                let width = lines.iter().map(String::len).max().unwrap_or(0);
                format!("{:width$}   ", lines.get(index).map_or("", String::as_str))
            };
            format!(
                "\n{}",
                drawn.iter().map(part).collect::<String>().trim_end()
            )
        };
        let height = drawn.iter().map(Vec::len).max().unwrap_or(0);
        let boards: String = (0..height).map(line).collect();
        format!("{}\n{boards}", self.words()).trim_end().into()
    }
}

/// What a cell of a picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A Reversi square, with its disk if it has one.
    Square(Option<crate::reversi::Color>),
    /// A cell of a packing board.
    Cell(crate::packing::Cell),
    /// A value that belongs on no board.
    Strange,
}

impl Content {
    /// The one character that stands for it.
    pub fn letter(self) -> char {
        match self {
            Self::Square(disk) => disk.map_or('.', |color| ['B', 'W'][color as usize]),
            Self::Cell(cell) => cell.letter('.'),
            Self::Strange => '?',
        }
    }
}

/// A small board.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// What it shows: `board`, `yours`, `right`.
    pub title: &'static str,
    /// Its rows, from the top. A cell is what it holds, and whether the reader should look there.
    pub rows: Vec<Vec<(Content, bool)>>,
}

impl Picture {
    /// Its title and rows as ASCII, with the marked cells in brackets.
    pub fn lines(&self) -> Vec<String> {
        let cell = |&(content, is_marked): &(Content, bool)| match is_marked {
            true => format!("[{}]", content.letter()),
            false => format!(" {} ", content.letter()),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(cell).collect());
        [format!(" {}", self.title)]
            .into_iter()
            .chain(rows)
            .collect()
    }
}
