//! The folder of saved board games.

use super::{Archive, Saved, SavedGame, Slot};

/// The saved board games.
pub type History = Archive<SavedGame>;

/// One game's place in the history.
pub type Entry = Slot<SavedGame>;

impl Saved for SavedGame {
    const FOLDER: &'static str = "games";

    fn id(&self) -> &str {
        &self.id
    }

    fn set_id(&mut self, id: String) {
        self.id = id;
    }

    fn saved_at(&self) -> i64 {
        self.saved_at
    }

    fn checked(self) -> Result<Self, Box<dyn std::error::Error>> {
        SavedGame::checked(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        connect4::Connect4,
        game::{Game, Match, Record},
        store::Folders,
    };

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
        let players = ["human".into(), "level:5".into()];
        SavedGame::of(
            &Match::new(record, None),
            players,
            7,
            std::time::Instant::now(),
        )
    }

    fn moves(history: &History) -> Vec<String> {
        let mut moves: Vec<_> = history.all().0.into_iter().map(|game| game.moves).collect();
        moves.sort();
        moves
    }

    #[test]
    fn two_copies_that_continue_one_game_both_keep_theirs() {
        let ((_home, history), ours) = (history(), Entry::default());
        history.save(&ours, game("4"))().unwrap();
        let theirs = Entry::of(&history.all().0[0]);
        history.save(&ours, game("44"))().unwrap();
        history.save(&theirs, game("45"))().unwrap();
        history.save(&theirs, game("456"))().unwrap();
        assert_eq!(moves(&history), ["44", "456"]);
    }

    #[test]
    fn a_game_that_cannot_be_written_is_reported_and_kept() {
        let ((home, history), entry) = (history(), Entry::default());
        std::fs::write(home.path().join("games"), "in the way").unwrap();
        assert!(history.save(&entry, game("4"))().is_err());
        assert_eq!(moves(&history), ["4"]);
        std::fs::remove_file(home.path().join("games")).unwrap();
        history.save(&entry, game("44"))().unwrap();
        assert_eq!(moves(&history), ["44"]);
        assert!(!history.has_unwritten());
    }

    #[test]
    fn a_deleted_game_is_gone_whether_or_not_it_was_on_disk() {
        let (_home, on_disk) = history();
        for history in [on_disk, History::default()] {
            for moves in ["4", "5"] {
                history.save(&Entry::default(), game(moves))().unwrap();
            }
            let doomed = history.all().0.into_iter().find(|game| game.moves == "4");
            history.delete(&doomed.unwrap())().unwrap();
            assert_eq!(moves(&history), ["5"]);
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_beside_the_good_ones() {
        let (home, history) = history();
        history.save(&Entry::default(), game("4"))().unwrap();
        std::fs::write(home.path().join("games/torn.json"), "{\"version\":1,").unwrap();
        std::fs::write(home.path().join("games/new.json"), "{\"version\":3}").unwrap();
        let (games, faults) = history.all();
        assert_eq!((games.len(), faults.len()), (1, 2));
        assert!(
            faults
                .iter()
                .any(|fault| fault.file.ends_with("new.json") && fault.cause.contains("newer"))
        );
    }
}
