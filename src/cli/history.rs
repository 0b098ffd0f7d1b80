//! The `history` command.

use serde_json::json;

use super::{Context, Done};
use crate::{
    club,
    game::Outcome,
    store::{Folders, History, SavedGame},
    text::{FileError, printable},
    training::scorecard,
};

/// Lists the saved games, and the record against each opponent.
pub fn run(context: &mut Context) -> Done {
    let (games, faults) = chosen(context)?;
    faults.iter().for_each(|fault| {
        context
            .out
            .bad_input(format!("{fault}; the file is left as it is"))
    });
    if games.is_empty() {
        context.out.note("no games have been saved yet");
    }
    for game in &games {
        let fields = json!({
            "id": game.id,
            "game": game.game,
            "moves": game.moves,
            "result": game.ending.map(|ending| ending.outcome.word()),
            "reason": game.ending.map(|ending| ending.reason.word()),
            "assisted": game.assisted,
            "clock": game.time_control(),
            "size": game.size,
            "start": game.start,
            "first": game.players[0],
            "second": game.players[1],
        });
        let text = || {
            printable(&format!(
                "{}  {:12} {:5}  {:10}  {}  {}",
                game.date(),
                game.game.title(),
                game.size,
                result(game),
                game.players.join(" v "),
                game.one_line()
            ))
        };
        context.out.answer(fields, text)?;
    }
    for (index, row) in scorecard::of(&games).into_iter().enumerate() {
        let [won, drawn, lost] = row.counts;
        context.out.text(format!(
            "{}{} against {}: {won} won, {drawn} drawn, {lost} lost",
            if index == 0 { "\n" } else { "" },
            row.game.title(),
            row.opponent.label()
        ))?;
    }
    Ok(())
}

/// The games of the club that `--club` names, or else the user's own.
fn chosen(context: &Context) -> Result<(Vec<SavedGame>, Vec<FileError>), FileError> {
    let Some(club) = &context.screen.club else {
        let folders = Folders::of_user();
        return Ok(folders
            .as_ref()
            .map(History::open)
            .unwrap_or_default()
            .all());
    };
    (club.read_dir()).map_err(|error| FileError::io(club, &error))?;
    Ok(club::Folder(club.clone()).history())
}

fn result(game: &SavedGame) -> String {
    let mut words = match game.ending.map(|ending| ending.outcome) {
        None => "unfinished".into(),
        Some(Outcome::Draw) => "draw".into(),
        Some(outcome) => format!("{} won", outcome.word()),
    };
    if let Some(phrase) = game.ending.and_then(|ending| ending.reason.phrase()) {
        words = format!("{words} {phrase}");
    }
    if game.assisted {
        words + ", assisted"
    } else {
        words
    }
}
