//! What a file says about a game beside its moves.

use std::fmt;

use crate::{
    game::Game,
    reversi::{Color, Reversi},
    text::printable,
};

/// The most characters kept of a name, an event or a date.
const MAX_FIELD: usize = 100;

/// Who played, where, when and with what result. What the file leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The player of black.
    pub black: String,
    /// The player of white.
    pub white: String,
    /// The tournament or the server.
    pub event: String,
    /// The date, as it was written.
    pub date: String,
    /// The result that the file states.
    pub verdict: Option<Verdict>,
    /// What decided the game, if the file says that the disks did not.
    pub forfeit: Option<Forfeit>,
}

/// A way to lose whatever is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// The loser's time ran out.
    Time,
    /// The loser gave up.
    Resignation,
}

impl Details {
    /// The official result of a game that ended at `last`. A finished board decides it, unless the
    /// file says time or resignation.
    pub fn result(&self, last: &Reversi) -> Option<Verdict> {
        if last.outcome().is_none() || self.forfeit.is_some() && self.verdict.is_some() {
            return self.verdict;
        }
        let lead = last.final_score() * last.to_move().sign();
        Verdict::from_lead(lead.into(), last.size().cells())
    }

    /// Says so, if the file states another result than [`Details::result`].
    pub(super) fn contradiction(&self, last: &Reversi) -> Option<String> {
        let (stated, result) = self.verdict.zip(self.result(last))?;
        // Some files count only the disks on the board, and some name only the winner.
        let [black, white] = [Color::Black, Color::White].map(|it| last.board().count(it) as u32);
        let lead = f64::from(black) - f64::from(white);
        let agrees = match stated {
            _ if stated == result || stated == Verdict::Score(black, white) => true,
            Verdict::Win(winner) => lead * f64::from(winner.side().sign()) > 0.0,
            Verdict::Score(..) => Verdict::from_lead(lead, last.size().cells()) == Some(stated),
        };
        (!agrees).then(|| format!("the file says {stated}, but the finished board gives {result}"))
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Black's and white's official score, in which the winner has the empty squares.
    Score(u32, u32),
    /// Only the winner is known, as after a resignation.
    Win(Color),
}

impl Verdict {
    /// The result in which black leads by `lead` on a board of `cells` squares.
    pub(super) fn from_lead(lead: f64, cells: usize) -> Option<Self> {
        let black = (cells as f64 + lead) / 2.0;
        if lead == 0.0 {
            Some(Self::Score(black as u32, black as u32))
        } else if black.fract() == 0.0 && lead.abs() <= cells as f64 {
            Some(Self::Score(black as u32, cells as u32 - black as u32))
        } else {
            lead.is_finite().then_some(Self::Win(if lead > 0.0 {
                Color::Black
            } else {
                Color::White
            }))
        }
    }

    /// Reads `34-30`, `1-0`, `0-1` or `1/2-1/2`. Black's figure comes first.
    pub(super) fn parse(text: &str, cells: usize) -> Option<Self> {
        match text.trim().split_once('-')? {
            ("1", "0") => Some(Self::Win(Color::Black)),
            ("0", "1") => Some(Self::Win(Color::White)),
            ("1/2", "1/2") | ("½", "½") => Self::from_lead(0.0, cells),
            (black, white) => Some(Self::Score(
                black.trim().parse().ok()?,
                white.trim().parse().ok()?,
            )),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(black, white) => write!(f, "{black}-{white}"),
            Self::Win(Color::Black) => f.write_str("1-0"),
            Self::Win(Color::White) => f.write_str("0-1"),
        }
    }
}

/// A value from a file as plain text: backslashes undone, cut short, printable, and empty for `?`.
pub(super) fn field(raw: &str) -> String {
    let mut characters = raw.trim().chars();
    let unescaped = std::iter::from_fn(|| {
        characters.next().and_then(|c| {
            if c == '\\' {
                characters.next()
            } else {
                Some(c)
            }
        })
    });
    let text = printable(&unescaped.take(MAX_FIELD).collect::<String>());
    if text.chars().all(|c| c == '?' || c == '.') {
        String::new()
    } else {
        text.trim().to_owned()
    }
}
