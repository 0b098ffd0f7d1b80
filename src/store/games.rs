//! Saved games: one small JSON file each.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Folders,
    files::{check_version, lock, make_folder_of, write_atomically},
};
use crate::{
    connect4::Connect4,
    game::{Game, Outcome, Record},
    reversi::Reversi,
    text::{self, FileError, quoted},
};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;

/// A game as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    version: i64,
    /// The file's name without its ending; empty until the game is first saved.
    #[serde(skip)]
    pub id: String,
    /// The [`Game::ID`].
    pub game: String,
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
    /// The result, which follows from the moves.
    #[serde(skip)]
    pub outcome: Option<Outcome>,
}

impl SavedGame {
    /// A game that has not been saved yet.
    pub fn new<G: Game>(record: &Record<G>, players: [String; 2], seed: u64) -> Self {
        let size = record.start().size();
        Self {
            version: VERSION,
            id: String::new(),
            game: G::ID.into(),
            size: size.to_string(),
            start: record
                .start()
                .write_setup()
                .filter(|_| G::start(size).as_ref() != Ok(record.start())),
            moves: record.text(),
            players,
            seed,
            saved_at: Timestamp::now().as_millisecond(),
            outcome: record.position().outcome(),
        }
    }

    /// Replays the game.
    pub fn record<G: Game>(&self) -> Result<Record<G>, Box<dyn std::error::Error>> {
        let start = match &self.start {
            Some(setup) => G::read_setup(setup).ok_or("its start position cannot be read")?,
            None => G::start(self.size.parse()?)?,
        };
        Ok(Record::parse(start, &self.moves)?)
    }

    /// The moves, after the start position if that is not the standard one.
    pub fn one_line(&self) -> String {
        self.start.as_ref().map_or_else(
            || self.moves.clone(),
            |start| format!("{start} {}", self.moves),
        )
    }

    /// The game's name for people.
    pub fn title(&self) -> &'static str {
        if self.game == Reversi::ID {
            Reversi::TITLE
        } else {
            Connect4::TITLE
        }
    }

    /// When it was last saved, by the local clock.
    pub fn date(&self) -> String {
        let time = Timestamp::from_millisecond(self.saved_at).unwrap_or_default();
        time.to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    }

    fn parse(text: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let json: serde_json::Value = serde_json::from_str(text)?;
        check_version(json["version"].as_i64(), VERSION)?;
        let game = Self::deserialize(json)?;
        let (moves, outcome) = match game.game.as_str() {
            Reversi::ID => game
                .record::<Reversi>()
                .map(|record| (record.text(), record.position().outcome()))?,
            Connect4::ID => game
                .record::<Connect4>()
                .map(|record| (record.text(), record.position().outcome()))?,
            other => {
                return Err(
                    format!("{} is not a game that this release knows", quoted(other)).into(),
                );
            }
        };
        Ok(Self {
            moves,
            outcome,
            ..game
        })
    }
}

/// The saved games. Those that could not be written are kept for as long as the process runs.
#[derive(Clone, Debug, Default)]
pub struct History {
    folder: Option<PathBuf>,
    unwritten: Vec<SavedGame>,
}

impl History {
    /// The games kept in `folders`.
    pub fn open(folders: &Folders) -> Self {
        Self {
            folder: Some(folders.data.join("games")),
            unwritten: Vec::new(),
        }
    }

    /// The games, newest first, each read when it is reached. A file that cannot be read is named.
    pub fn games(&self) -> impl Iterator<Item = Result<SavedGame, FileError>> {
        let entries = self
            .folder
            .iter()
            .flat_map(|folder| folder.read_dir())
            .flatten()
            .flatten();
        let files = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "json"));
        let mut files: Vec<_> = files.collect();
        files.sort_by_cached_key(|path| {
            Reverse((
                path.metadata().and_then(|file| file.modified()).ok(),
                path.clone(),
            ))
        });
        let is_current = |game: &Result<SavedGame, _>| {
            !game
                .as_ref()
                .is_ok_and(|game| self.unwritten.iter().any(|newer| newer.id == game.id))
        };
        self.unwritten
            .iter()
            .rev()
            .cloned()
            .map(Ok)
            .chain(files.into_iter().map(|path| read(&path)).filter(is_current))
    }

    /// Every game, newest first, and every file that cannot be read.
    pub fn all(&self) -> (Vec<SavedGame>, Vec<FileError>) {
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        self.games()
            .for_each(|game| game.map_or_else(|fault| faults.push(fault), |game| games.push(game)));
        // Copying a folder can change its files' times.
        games.sort_by_key(|game| Reverse(game.saved_at));
        (games, faults)
    }

    /// Saves `game`, and sets its id. It takes the place of `previous`, unless another running copy
    /// has changed that meanwhile.
    pub fn save(
        &mut self,
        game: &mut SavedGame,
        previous: Option<&SavedGame>,
    ) -> Result<(), FileError> {
        let _lock = self
            .folder
            .as_ref()
            .and_then(|folder| lock(&folder.with_extension("lock")));
        let is_ours = |previous: &&SavedGame| {
            let is_unchanged = |path: PathBuf| read(&path).as_ref() == Ok(*previous);
            self.unwritten.contains(previous)
                || self.path_of(&previous.id).is_some_and(is_unchanged)
        };
        game.id = previous
            .filter(is_ours)
            .map_or_else(new_id, |previous| previous.id.clone());
        self.unwritten.retain(|unwritten| unwritten.id != game.id);
        let written = self.path_of(&game.id).map(|path| {
            let text =
                serde_json::to_string(game).map_err(|error| FileError::new(&path, error))? + "\n";
            make_folder_of(&path).and_then(|()| write_atomically(&path, text.as_bytes()))
        });
        if written != Some(Ok(())) {
            self.unwritten.push(game.clone());
        }
        written.unwrap_or(Ok(()))
    }

    fn path_of(&self, id: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{id}.json")))
    }
}

fn new_id() -> String {
    format!(
        "{}-{:06x}",
        Timestamp::now().strftime("%Y%m%d-%H%M%S"),
        rand::random::<u32>() >> 8
    )
}

fn read(path: &Path) -> Result<SavedGame, FileError> {
    let game = SavedGame::parse(&text::read_text(path, MAX_BYTES)?)
        .map_err(|cause| FileError::new(path, cause))?;
    Ok(SavedGame {
        id: path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        ..game
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;

    fn history() -> (tempfile::TempDir, History) {
        let home = tempfile::tempdir().unwrap();
        let history = History::open(&Folders {
            config: home.path().into(),
            data: home.path().into(),
        });
        (home, history)
    }

    fn game(moves: &str) -> SavedGame {
        let record =
            Record::parse(Connect4::start(Connect4::DEFAULT_SIZE).unwrap(), moves).unwrap();
        SavedGame::new(&record, ["human".into(), "level:5".into()], 7)
    }

    fn moves(history: &History) -> Vec<String> {
        let mut moves: Vec<_> = history.all().0.into_iter().map(|game| game.moves).collect();
        moves.sort();
        moves
    }

    #[test]
    fn format_1_opens_whole() {
        let four = r#"{"version":1,"game":"connect4","size":"6x10","start":null,"moves":"10,1,10,1,10,1,10","players":["human","level:5"],"seed":7,"saved_at":1798176000000}"#;
        let game = SavedGame::parse(four).unwrap();
        assert_eq!(
            (game.outcome, game.seed, game.players[1].as_str()),
            (Some(Outcome::Win(Side::First)), 7, "level:5")
        );
        assert_eq!(serde_json::to_string(&game).unwrap(), four);
        let reversi = r#"{"version":1,"game":"reversi","size":"3x3","start":"-OX-O---X X","moves":"a1","players":["human","greedy"],"seed":1,"saved_at":0}"#;
        let record = SavedGame::parse(reversi)
            .unwrap()
            .record::<Reversi>()
            .unwrap();
        assert_eq!(
            record.position().board().to_matrix(),
            [[0, 0, 0], [-1, 0, -1], [-1, -1, 0]]
        );
    }

    #[test]
    fn two_copies_that_continue_one_game_both_keep_theirs() {
        let (_home, mut one) = history();
        let (mut other, mut shared) = (one.clone(), game("4"));
        one.save(&mut shared, None).unwrap();
        one.save(&mut game("44"), Some(&shared)).unwrap();
        other.save(&mut game("45"), Some(&shared)).unwrap();
        assert_eq!(moves(&one), ["44", "45"]);
    }

    #[test]
    fn a_game_that_cannot_be_written_is_reported_and_kept() {
        let (home, mut history) = history();
        std::fs::write(home.path().join("games"), "in the way").unwrap();
        let mut first = game("4");
        assert!(history.save(&mut first, None).is_err());
        assert_eq!(moves(&history), ["4"]);
        std::fs::remove_file(home.path().join("games")).unwrap();
        history.save(&mut game("44"), Some(&first)).unwrap();
        assert_eq!(
            (moves(&history), history.unwritten.len()),
            (vec!["44".into()], 0)
        );
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_beside_the_good_ones() {
        let (home, mut history) = history();
        history.save(&mut game("4"), None).unwrap();
        std::fs::write(home.path().join("games/torn.json"), "{\"version\":1,").unwrap();
        std::fs::write(home.path().join("games/new.json"), "{\"version\":2}").unwrap();
        let (games, faults) = history.all();
        assert_eq!((games.len(), faults.len()), (1, 2));
        assert!(
            faults
                .iter()
                .any(|fault| fault.file.ends_with("new.json") && fault.cause.contains("newer"))
        );
    }
}
