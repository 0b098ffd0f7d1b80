//! The club's storage on disk.
//!
//! Each change to a game is a line at the end of the journal, so that any number of moves share one
//! wait for the disk. A game that is over gets a file of its own, from another thread, and is left out
//! the next time that the journal is rewritten.

use std::{
    collections::BTreeMap,
    error::Error,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Folder, Identity, Storage, for_history,
    storage::{ClubGame, Member, Stored},
};
use crate::{
    store::{Versioned, write_atomically},
    text::FileError,
};

/// The journal is rewritten each time that it has grown by this much.
const GROWTH_BYTES: u64 = if cfg!(test) { 4 << 10 } else { 4 << 20 };

#[derive(Serialize, Deserialize)]
struct Line {
    id: String,
    #[serde(flatten)]
    stored: ClubGame,
}

impl Versioned for Line {
    const VERSION: i64 = ClubGame::VERSION;
}

/// What a journal holds.
#[derive(Default)]
pub struct Contents {
    /// The newest state of each game, by id.
    pub games: BTreeMap<String, ClubGame>,
    /// The lines that cannot be read, which are kept as they are.
    unreadable: Vec<u8>,
}

/// The storage of a club that is open.
pub struct Journal {
    folder: Folder,
    file: File,
    contents: Contents,
    length: u64,
    rewrite_at: u64,
    is_synced: bool,
    to_be_filed: Sender<ClubGame>,
    /// The ids of the games that have got their files.
    filed: Receiver<String>,
}

fn path_in(folder: &Folder) -> PathBuf {
    folder.0.join("journal.jsonl")
}

fn file_name(id: &str) -> PathBuf {
    Path::new("games").join(format!("{id}.json"))
}

fn line_of(stored: &ClubGame) -> io::Result<String> {
    let (id, stored) = (stored.game.id.clone(), stored.clone());
    Ok(Line { id, stored }.to_json()? + "\n")
}

/// Reads a folder's journal, and names each line that is damaged.
pub fn read(folder: &Folder, faults: &mut Vec<FileError>) -> Result<Contents, FileError> {
    let (path, mut contents) = (path_in(folder), Contents::default());
    let bytes = match std::fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(contents),
        read => read.map_err(|error| FileError::io(&path, &error))?,
    };
    let parse = |line| -> Result<_, Box<dyn Error>> {
        let Line { id, stored } = Line::from_json(str::from_utf8(line)?)?;
        stored.checked(&id)
    };
    // A line without its end was being written when the club stopped, and nobody has seen its move.
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for (number, line) in (1..).zip(lines.filter(|line| line.ends_with(b"\n"))) {
        match parse(line) {
            Ok(stored) => drop(contents.games.insert(stored.game.id.clone(), stored)),
            Err(cause) => {
                faults.push(FileError::at(&path, number, cause));
                contents.unreadable.extend(line);
            }
        }
    }
    Ok(contents)
}

/// Replaces the journal with one line for each game, and gives its length.
fn rewrite(folder: &Folder, contents: &Contents) -> Result<u64, FileError> {
    let (path, mut bytes) = (path_in(folder), contents.unreadable.clone());
    for stored in contents.games.values() {
        bytes.extend(
            line_of(stored)
                .map_err(|error| FileError::io(&path, &error))?
                .bytes(),
        );
    }
    write_atomically(&path, &bytes).map(|()| bytes.len() as u64)
}

fn open_at_end(folder: &Folder) -> Result<(File, u64), FileError> {
    let path = path_in(folder);
    let file = File::options().append(true).open(&path);
    let opened = file.and_then(|file| file.metadata().map(|found| (file, found.len())));
    opened.map_err(|error| FileError::io(&path, &error))
}

/// Gives a game that is over its file, and each player's history its copy.
fn file_away(folder: &Folder, stored: &ClubGame) -> Result<(), FileError> {
    let name = file_name(&stored.game.id);
    let players = stored
        .identities
        .iter()
        .filter(|_| stored.game.ending.is_some());
    for home in players.filter_map(|player| folder.home(player)) {
        for_history(stored.game.clone()).write(&home.join(&name))?;
    }
    stored.write(&folder.0.join(name))
}

impl Journal {
    /// Opens a folder that nobody else writes to, and gives all that is stored there.
    pub fn open(folder: &Folder, faults: &mut Vec<FileError>) -> Result<(Self, Stored), FileError> {
        let mut contents = read(folder, faults)?;
        let stored = folder.load(contents.games.clone(), faults);
        (contents.games).retain(|id, _| !folder.0.join(file_name(id)).exists());
        rewrite(folder, &contents)?;
        let (file, length) = open_at_end(folder)?;
        let (to_be_filed, games) = mpsc::channel::<ClubGame>();
        let ((done, filed), place) = (mpsc::channel(), folder.clone());
        std::thread::spawn(move || {
            // A game that cannot be filed stays in the journal, and is tried again at the next start.
            for stored in games
                .iter()
                .filter(|stored| file_away(&place, stored).is_ok())
            {
                let _ = done.send(stored.game.id);
            }
        });
        for stored in contents.games.values().filter(|stored| stored.is_over()) {
            let _ = to_be_filed.send(stored.clone());
        }
        let journal = Self {
            folder: folder.clone(),
            file,
            contents,
            length,
            rewrite_at: length + GROWTH_BYTES,
            is_synced: true,
            to_be_filed,
            filed,
        };
        Ok((journal, stored))
    }

    fn fault(&self, error: &io::Error) -> FileError {
        FileError::io(&path_in(&self.folder), error)
    }
}

impl Storage for Journal {
    fn new_id(&mut self) -> String {
        let time = Timestamp::now().strftime("%Y%m%d-%H%M%S");
        format!("{time}-{:08x}", rand::random::<u32>())
    }

    fn save_game(&mut self, stored: &ClubGame) -> Result<(), FileError> {
        let line = line_of(stored).map_err(|error| self.fault(&error))?;
        if let Err(error) = self.file.write_all(line.as_bytes()) {
            // Half a line would spoil the next one.
            let _ = self.file.set_len(self.length);
            return Err(self.fault(&error));
        }
        (self.length, self.is_synced) = (self.length + line.len() as u64, false);
        (self.contents.games).insert(stored.game.id.clone(), stored.clone());
        if stored.is_over() {
            let _ = self.to_be_filed.send(stored.clone());
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), FileError> {
        if !std::mem::replace(&mut self.is_synced, true) {
            self.file.sync_data().map_err(|error| self.fault(&error))?;
        }
        if self.length >= self.rewrite_at {
            for id in self.filed.try_iter() {
                self.contents.games.remove(&id);
            }
            // Whether or not this works, the file of that name holds every game.
            let _ = rewrite(&self.folder, &self.contents);
            (self.file, self.length) = open_at_end(&self.folder)?;
            self.rewrite_at = self.length + GROWTH_BYTES;
        }
        Ok(())
    }

    fn save_member(&mut self, member: &Member) -> Result<(), FileError> {
        let name = member.identity.folder_name().unwrap_or_default();
        member.write(&self.folder.0.join("members").join(name + ".json"))
    }

    fn home(&self, identity: &Identity) -> Option<PathBuf> {
        self.folder.home(identity)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::club::protocol::Standing;

    const STANDING: &str =
        r#"{"rating":{"points":1080.0,"results":1},"wins":1,"draws":0,"losses":0}"#;
    const LINE: &str = r#"{"version":2,"id":"live","game":"connect4","size":"6x7","start":null,"moves":"44","players":["ann","bob"],"seed":0,"saved_at":1,"result":null,"reason":null,"clock":{"control":"5+3","left_ms":[303000,299000]},"assisted":false,"room":"lunch","identities":[{"key":[1,2,3,18446744073709551615]},{"visit":9}],"standings":null}"#;

    fn folder_with(files: &[(&str, &str)]) -> (tempfile::TempDir, Folder) {
        let home = tempfile::tempdir().unwrap();
        for (file, text) in files {
            let path = home.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let folder = Folder(home.path().into());
        (home, folder)
    }

    #[test]
    fn format_2_opens_whole_beside_what_is_damaged() {
        let finished = LINE
            .replace(r#""id":"live","#, "")
            .replace(r#"null,"reason":null"#, r#""first","reason":"resignation""#)
            .replace(":null}", &format!(":[{STANDING},{STANDING}]}}"));
        let journal = format!(
            "{}\nrubbish\n{LINE}\n{}",
            LINE.replace("\"44\"", "\"4\""),
            &LINE[..99]
        );
        let (_home, folder) = folder_with(&[
            ("journal.jsonl", &journal),
            ("games/over.json", &finished),
            ("games/torn.json", &finished[..40]),
            (
                "members/account-7.json",
                r#"{"version":1,"identity":{"account":7},"name":"cy"}"#,
            ),
        ]);
        for line in [2, 1] {
            let mut faults = Vec::new();
            let (_, Stored { members, games }) = Journal::open(&folder, &mut faults).unwrap();
            assert_eq!(members[0].identity, Identity::Account(7));
            assert_eq!(
                (games[0].game.moves.as_str(), games[0].is_over()),
                ("44", false)
            );
            assert_eq!(games[0].identities[0], Identity::Key([1, 2, 3, u64::MAX]));
            let standing: Standing = games[1].standings.unwrap()[0];
            assert_eq!((standing.rating.points, games[1].is_over()), (1080.0, true));
            assert_eq!((faults.len(), faults[0].line), (2, Some(line)));
        }
    }

    #[test]
    fn no_game_is_lost_while_the_journal_is_rewritten() {
        let (_home, folder) = folder_with(&[("journal.jsonl", &format!("{LINE}\n"))]);
        let (mut journal, mut stored) = Journal::open(&folder, &mut Vec::new()).unwrap();
        let live = stored.games.remove(0);
        for number in 1..=15 {
            let mut over = ClubGame {
                room: None,
                ..live.clone()
            };
            over.game.id = number.to_string();
            for stored in [&live, &live, &live, &over] {
                journal.save_game(stored).unwrap();
            }
            journal.sync().unwrap();
            let (games, faults) = folder.history();
            assert_eq!((games.len(), faults.len()), (number + 1, 0));
        }
        assert!(journal.length < 3 * GROWTH_BYTES);
        while !folder.0.join("games/15.json").exists() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let (journal, stored) = Journal::open(&folder, &mut Vec::new()).unwrap();
        assert_eq!((journal.contents.games.len(), stored.games.len()), (1, 16));
    }
}
