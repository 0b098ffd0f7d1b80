//! One saved game, and its format: a small JSON file.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Versioned;
use crate::{
    catalog::{GameId, Listed, with_game},
    game::{Clocks, Ending, Game, Match, Outcome, Reason, Record, Side},
    text::quoted,
};

/// More time than any time control can give a side.
const MAX_MILLIS_LEFT: u64 = 1 << 40;

/// A game as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The file's name without its ending; empty until the game is first saved.
    #[serde(skip)]
    pub id: String,
    /// Which game it is.
    pub game: GameId,
    /// The board, as `ROWSxCOLS`.
    pub size: String,
    /// The position that the game began from, unless that is the standard one.
    pub start: Option<String>,
    /// The moves, as [`Record::text`] writes them.
    pub moves: String,
    /// The players' specs, the first side's first.
    pub players: [String; 2],
    /// The seed of the players' random choices.
    pub seed: u64,
    /// When it was last saved, in milliseconds since 1970.
    pub saved_at: i64,
    /// How it ended, if it has.
    #[serde(flatten, with = "stored_ending")]
    pub ending: Option<Ending>,
    #[serde(default)]
    clock: Option<StoredClocks>,
    /// Whether the person had help, which keeps the game out of their record.
    #[serde(default)]
    pub assisted: bool,
    /// How many of the moves were drawn by lot.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub opening: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredClocks {
    control: String,
    left_ms: [u64; 2],
}

impl Versioned for SavedGame {
    /// Format 2 added `result`, `reason`, `clock`, `assisted` and `opening`. Format 1 reads as a game without them.
    const VERSION: i64 = 2;
}

impl SavedGame {
    /// An unassisted game as it stands at `now`.
    pub fn of<G: Listed>(game: &Match<G>, players: [String; 2], seed: u64, now: Instant) -> Self {
        let record = game.record();
        Self {
            id: String::new(),
            game: G::GAME,
            size: record.start().size().to_string(),
            start: record.setup(),
            moves: record.text(),
            players,
            seed,
            saved_at: Timestamp::now().as_millisecond(),
            ending: game.ending(),
            clock: game.clocks().map(|clocks| StoredClocks {
                control: clocks.control().to_string(),
                left_ms: Side::BOTH.map(|side| clocks.left(side, now).as_millis() as u64),
            }),
            assisted: false,
            opening: 0,
        }
    }

    /// Replays the moves.
    pub fn record<G: Game>(&self) -> Result<Record<G>, Box<dyn Error>> {
        let start = match &self.start {
            Some(setup) => G::read_setup(setup).ok_or("its start position cannot be read")?,
            None => G::start(self.size.parse()?)?,
        };
        Ok(Record::parse(start, &self.moves)?)
    }

    /// The match, with its clocks standing still.
    pub fn restore<G: Game>(&self) -> Result<Match<G>, Box<dyn Error>> {
        let clocks = match &self.clock {
            Some(clock) if clock.left_ms.iter().any(|&left| left > MAX_MILLIS_LEFT) => {
                return Err("its clocks hold more time than any game has".into());
            }
            Some(clock) => Some(Clocks::stopped(
                clock.control.parse()?,
                clock.left_ms.map(Duration::from_millis),
            )),
            None => None,
        };
        Ok(Match::restore(self.record()?, clocks, self.ending))
    }

    /// The time control, as `M+S`, if it was played with clocks.
    pub fn time_control(&self) -> Option<&str> {
        self.clock.as_ref().map(|clock| clock.control.as_str())
    }

    /// The moves, after the start position if that is not the standard one.
    pub fn one_line(&self) -> String {
        let parts: Vec<&str> = self
            .start
            .iter()
            .chain([&self.moves])
            .map(String::as_str)
            .collect();
        parts.join(" ")
    }

    /// When it was last saved, by the local clock.
    pub fn date(&self) -> String {
        super::archive::local_date(self.saved_at)
    }

    /// The game as the rules have it: a finished board decides its own result.
    pub fn checked(self) -> Result<Self, Box<dyn Error>> {
        let (moves, ending) = with_game!(self.game, G => {
            let restored = self.restore::<G>()?;
            (restored.record().text(), restored.ending())
        });
        Ok(Self {
            moves,
            ending,
            ..self
        })
    }
}

/// An ending as the two fields that a tournament file has for it.
mod stored_ending {
    use serde::{Deserializer, Serializer, de::Error};

    use super::{Deserialize, Ending, Outcome, Reason, Serialize, quoted};

    #[derive(Serialize, Deserialize)]
    struct Fields {
        result: Option<String>,
        reason: Option<String>,
    }

    pub fn serialize<S: Serializer>(ending: &Option<Ending>, to: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            result: ending.map(|ending| ending.outcome.word().into()),
            reason: ending.map(|ending| ending.reason.word().into()),
        };
        fields.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Ending>, D::Error> {
        let Fields { result, reason } = Fields::deserialize(from)?;
        let Some(result) = result else {
            return Ok(None);
        };
        let reason = reason.unwrap_or_default();
        let unknown =
            |word: &str, field| Error::custom(format!("{} is not a {field}", quoted(word)));
        Ok(Some(Ending {
            outcome: Outcome::from_word(&result).ok_or_else(|| unknown(&result, "result"))?,
            reason: Reason::from_word(&reason).ok_or_else(|| unknown(&reason, "reason"))?,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{connect4::Connect4, reversi::Reversi};

    fn parse(text: &str) -> Result<SavedGame, Box<dyn Error>> {
        SavedGame::from_json(text)?.checked()
    }

    #[test]
    fn format_1_opens_whole() {
        let four = r#"{"version":1,"game":"connect4","size":"6x10","start":null,"moves":"10,1,10,1,10,1,10","players":["human","level:5"],"seed":7,"saved_at":1798176000000}"#;
        let game = parse(four).unwrap();
        assert_eq!(
            game.ending,
            Some(Ending::loss(Side::Second, Reason::Finished))
        );
        assert_eq!(
            (
                game.seed,
                game.players[1].as_str(),
                game.saved_at,
                game.assisted
            ),
            (7, "level:5", 1798176000000, false)
        );
        let reversi = r#"{"version":1,"game":"reversi","size":"3x3","start":"-OX-O---X X","moves":"a1","players":["human","greedy"],"seed":1,"saved_at":0}"#;
        let record = parse(reversi).unwrap().record::<Reversi>().unwrap();
        assert_eq!(
            record.position().board().to_matrix(),
            [[0, 0, 0], [-1, 0, -1], [-1, -1, 0]]
        );
    }

    const FORMAT_2: &str = r#"{"version":2,"game":"connect4","size":"6x7","start":null,"moves":"445","players":["human","level:5"],"seed":7,"saved_at":1,"result":"second","reason":"resignation","clock":{"control":"0.5+2","left_ms":[31000,29500]},"assisted":true}"#;

    #[test]
    fn format_2_opens_whole() {
        let game = parse(FORMAT_2).unwrap();
        assert_eq!(game.to_json().unwrap(), FORMAT_2);
        let restored = game.restore::<Connect4>().unwrap();
        assert_eq!(
            restored.ending(),
            Some(Ending::loss(Side::First, Reason::Resignation))
        );
        let left = restored
            .clocks()
            .unwrap()
            .left(Side::Second, Instant::now());
        assert_eq!(left, Duration::from_millis(29_500));
    }

    #[test]
    fn a_damaged_ending_or_clock_is_refused() {
        for (good, bad, cause) in [
            ("\"second\"", "\"third\"", "'third' is not a result"),
            ("resignation", "boredom", "'boredom' is not a reason"),
            ("0.5+2", "soon", "'soon' is not a clock"),
            ("31000", "18446744073709551615", "more time"),
        ] {
            let refusal = parse(&FORMAT_2.replace(good, bad)).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{refusal}");
        }
    }
}
