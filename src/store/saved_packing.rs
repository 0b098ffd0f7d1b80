//! One packing game by hand, and its format: a small JSON file.

use std::{error::Error, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Saved, Versioned, archive::local_date};
use crate::{
    packing::{
        Board, Piece,
        deal::{Deal, Help, MAX_CELLS, Supply},
        pose::{Pose, Spot},
        sequence::{self, format_counts, parse_pieces},
    },
    text::{count, duration},
};

/// A packing game or puzzle, as far as it has come. Reading one checks it against the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct SavedPacking {
    id: String,
    /// The board and the pieces.
    pub deal: Deal,
    /// The pieces placed, in order.
    pub spots: Vec<Spot>,
    /// The help that was taken.
    pub help: Help,
    /// The time spent on it.
    pub time: Duration,
    /// When it was last saved, in milliseconds since 1970.
    pub saved_at: i64,
    is_finished: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    board: Vec<String>,
    pieces: String,
    /// A puzzle has a goal, and a sequence has a preview.
    goal: Option<usize>,
    preview: Option<String>,
    seed: Option<u64>,
    level: Option<String>,
    placements: Vec<Placement>,
    hints: u32,
    went_back: bool,
    time_ms: u32,
    saved_at: i64,
}

/// A place as `pack run` prints it, with rows and columns from 1.
#[derive(Serialize, Deserialize)]
struct Placement {
    piece: char,
    row: u16,
    col: u16,
    turns: u8,
}

impl Versioned for SavedPacking {
    const VERSION: i64 = 1;
}

impl Saved for SavedPacking {
    const FOLDER: &'static str = "packing";

    fn id(&self) -> &str {
        &self.id
    }

    fn set_id(&mut self, id: String) {
        self.id = id;
    }

    fn saved_at(&self) -> i64 {
        self.saved_at
    }
}

impl SavedPacking {
    /// The game as it stands now.
    pub fn of(deal: &Deal, spots: &[Spot], help: Help, time: Duration) -> Self {
        let board = deal.board_after(spots);
        Self {
            id: String::new(),
            deal: deal.clone(),
            spots: spots.to_vec(),
            help,
            time: Duration::from_millis(time.as_millis().min(u32::MAX.into()) as u64),
            saved_at: Timestamp::now().as_millisecond(),
            is_finished: board.is_ok_and(|board| deal.is_over(&board, spots.len())),
        }
    }

    /// Whether it was played to its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The cells that are still empty.
    pub fn gaps(&self) -> usize {
        self.deal.board.gaps() - 4 * self.spots.len()
    }

    /// Its name: `Packing puzzle · Heart`.
    pub fn title(&self) -> String {
        self.deal.title()
    }

    /// What counts in a table of best scores: a puzzle's time, or else the gaps.
    pub fn score(&self) -> String {
        if self.deal.is_puzzle() {
            duration(self.time)
        } else {
            count(self.gaps(), "gap")
        }
    }

    /// How it ended or how far it has come, and with what help.
    pub fn result(&self) -> String {
        let result = match (&self.deal.supply, self.is_finished) {
            (Supply::Tray { .. }, true) => format!("solved in {}", self.score()),
            (Supply::Sequence { .. }, true) => self.score(),
            (Supply::Tray { goal, .. }, false) => {
                format!("{} of {}", self.spots.len(), count(*goal, "piece"))
            }
            (_, false) => format!("{} so far", count(self.spots.len(), "piece")),
        };
        match self.help.words() {
            Some(help) => format!("{result}, {help}"),
            None => result,
        }
    }

    /// When it was last saved, by the local clock.
    pub fn date(&self) -> String {
        local_date(self.saved_at)
    }
}

impl From<SavedPacking> for Stored {
    fn from(game: SavedPacking) -> Self {
        let (pieces, goal, preview) = match &game.deal.supply {
            Supply::Sequence { pieces, preview } => {
                let letters = pieces.iter().map(|piece| piece.letter());
                (letters.collect(), None, Some(preview.to_string()))
            }
            Supply::Tray { given, goal } => (format_counts(given), Some(*goal), None),
        };
        let placement = |spot: &Spot| Placement {
            piece: spot.piece().letter(),
            row: spot.row as u16 + 1,
            col: spot.col as u16 + 1,
            turns: spot.pose.outline().turns as u8,
        };
        Self {
            board: game.deal.board.lines('.'),
            pieces,
            goal,
            preview,
            seed: game.deal.seed,
            level: game.deal.level.map(|level| level.to_string()),
            placements: game.spots.iter().map(placement).collect(),
            hints: game.help.hints as u32,
            went_back: game.help.went_back,
            time_ms: game.time.as_millis() as u32,
            saved_at: game.saved_at,
        }
    }
}

impl TryFrom<Stored> for SavedPacking {
    type Error = Box<dyn Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let board: Board = stored
            .board
            .join("\n")
            .parse()
            .map_err(|fault| format!("its board: {fault}"))?;
        if board.rows() * board.cols() > MAX_CELLS {
            return Err(format!("its board has more than {}", count(MAX_CELLS, "cell")).into());
        }
        let pieces = parse_pieces(&stored.pieces)?;
        let supply = match (stored.goal, stored.preview) {
            (Some(goal), None) if goal <= pieces.len().min(board.gaps() / 4) => Supply::Tray {
                given: sequence::count(pieces),
                goal,
            },
            (None, Some(preview)) => Supply::Sequence {
                pieces,
                preview: preview.parse()?,
            },
            _ => {
                return Err("it needs either a preview or a goal that its pieces can reach".into());
            }
        };
        let level = stored.level.map(|level| level.parse()).transpose()?;
        let deal = Deal {
            board,
            supply,
            seed: stored.seed,
            level,
        };
        let refused = |index: usize| format!("piece {} cannot be placed so", index + 1);
        let spot = |place: &Placement| {
            Some(Spot {
                pose: Pose::new(Piece::from_letter(place.piece)?, place.turns.into()),
                row: place.row.checked_sub(1)?.into(),
                col: place.col.checked_sub(1)?.into(),
            })
        };
        let places = stored.placements.iter().enumerate();
        let spots = places.map(|(index, place)| spot(place).ok_or_else(|| refused(index)));
        let spots = spots.collect::<Result<Vec<Spot>, _>>()?;
        let board = deal.board_after(&spots).map_err(refused)?;
        Ok(Self {
            id: String::new(),
            is_finished: deal.is_over(&board, spots.len()),
            deal,
            spots,
            help: Help {
                hints: stored.hints as usize,
                went_back: stored.went_back,
            },
            time: Duration::from_millis(stored.time_ms.into()),
            saved_at: stored.saved_at,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT_1: &str = r#"{"version":1,"board":["....","...."],"pieces":"O2","goal":2,"preview":null,"seed":7,"level":null,"placements":[{"piece":"O","row":1,"col":3,"turns":0}],"hints":1,"went_back":false,"time_ms":1500,"saved_at":5}"#;

    #[test]
    fn format_1_is_read_and_written_back() {
        let game = SavedPacking::from_json(FORMAT_1).unwrap();
        assert_eq!(game.result(), "1 of 2 pieces, with 1 hint");
        assert_eq!(game.to_json().unwrap(), FORMAT_1);
    }

    #[test]
    fn a_game_that_cannot_have_been_played_is_refused() {
        for (good, bad, cause) in [
            (r#""col":3"#, r#""col":4"#, "piece 1 cannot"),
            (r#""col":3"#, r#""col":0"#, "piece 1 cannot"),
            (r#""piece":"O""#, r#""piece":"I""#, "piece 1 cannot"),
            (r#""goal":2"#, r#""goal":3"#, "goal"),
            (r#""level":null"#, r#""level":"6""#, "1 to 5"),
            (r#""...."]"#, r#""..?."]"#, "its board"),
            (r#""version":1"#, r#""version":2"#, "newer"),
        ] {
            let fault = SavedPacking::from_json(&FORMAT_1.replace(good, bad)).unwrap_err();
            assert!(fault.to_string().contains(cause), "{bad}: {fault}");
        }
    }
}
