//! The row of a game's form that draws its opening by lot.

use crate::{
    text::FileError,
    tournament::{OpeningSource, read_openings},
    tui::{
        Access, Env,
        games::Playable,
        widgets::{Field, Form, Reading, Row},
    },
};

const OPENING: Row<Option<Choice>> = Row::new("opening");
const EVEN: &str = "even";

enum Choice {
    Even,
    File(Access, String),
}

/// The row. Only a user who may name files can type one.
pub fn field<G: Playable>(env: &Env) -> Field {
    let access = env.access();
    let read = move |text: &str| match access {
        _ if text.eq_ignore_ascii_case(EVEN) => Ok(Choice::Even),
        Some(access) => Ok(Choice::File(access, text.into())),
        None => Err("Opening: guests cannot open files.".into()),
    };
    let words = |text: &str| match text {
        "none" | "" => "Standard start".into(),
        EVEN => "Random and even".into(),
        path => path.into(),
    };
    let hint = match access {
        Some(_) => {
            "Begin after random moves that leave the game even, as in XOT. Or press e and name a file of openings."
        }
        None => "Begin after random moves that leave the game even, as in XOT.",
    };
    Field::optional(OPENING, "Opening", &["none", EVEN], read)
        .shown_as(words)
        .hint(hint)
        .remembered(format!("{}-opening", G::ID), env)
}

/// Where the form's games on `start` get their openings, if they are drawn.
pub fn source<G: Playable>(
    form: &Form,
    start: &G,
    env: &mut Env,
) -> Reading<Option<OpeningSource<G>>> {
    let path = match form.get(OPENING)? {
        None => return Ok(None),
        Some(Choice::Even) => return Ok(Some(OpeningSource::Even(start.clone()))),
        Some(Choice::File(access, text)) => access.path(&text),
    };
    // Anything else, such as a pipe, could hold up the loop.
    if !path.is_file() {
        return Err(FileError::new(&path, "there is no such file of openings").into());
    }
    let list = read_openings(&path, start)?;
    list.summary().into_iter().for_each(|notes| env.tell(notes));
    Ok(Some(OpeningSource::Listed(list.value.into())))
}
