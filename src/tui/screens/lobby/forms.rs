//! The forms that come before a game is played, watched or reviewed.

use ratatui::prelude::*;

use super::{DEFAULT_OPPONENT, opening};
use crate::{
    game::{MAX_LEVEL, ReadGame, Record, TimeControl},
    players::PlayerSpec,
    size,
    text::Noted,
    tui::{
        Env, Opened,
        games::{BoardView, Playable},
        screens::{
            game::Fixture,
            review,
            setup::{SEED, Setup, seed_field},
        },
        widgets::{Field, Form, Reading, Row},
    },
};

const FIRST: Row<PlayerSpec> = Row::new("first");
const SECOND: Row<PlayerSpec> = Row::new("second");
const CLOCK: Row<Option<TimeControl>> = Row::new("clock");
const SIZE: Row<size::Size> = Row::new("size");
const MOVES: Row<Option<String>> = Row::new("moves");

const REVIEW: &str = "Review a game";
const CLOCKS: &[&str] = &["none", "1+0", "3+2", "5+3", "10+5", "15+10"];

/// Opens the form of a game to play.
pub fn play<G: Playable>(env: &mut Env) -> Opened {
    Ok(screen::<G>(
        "Set up a game",
        play_form::<G>(env),
        start_game::<G>,
    ))
}

/// Starts the game that the form would, with the choices of the last time.
pub fn play_at_once<G: Playable>(env: &mut Env) -> Opened {
    start_game::<G>(&play_form::<G>(env), env)
        .map_err(|fault| format!("Under Set up a game: {fault}").into())
}

/// What [`play_at_once`] would start, as a sentence.
pub fn next_game<G: Playable>(env: &Env) -> String {
    let form = play_form::<G>(env);
    let [first, second] = [FIRST, SECOND].map(|row| player_words(form.text(row)));
    let clock = match form.get(CLOCK) {
        Ok(Some(_)) => format!(", with a clock of {}", form.text(CLOCK)),
        _ => String::new(),
    };
    let is_person = [FIRST, SECOND].map(|row| form.get(row).is_ok_and(|spec| spec.is_human()));
    let pairing = match is_person {
        [true, true] => "Two people play".into(),
        [true, false] => format!("You play {} against {second}", G::COLOR_NAMES[0]),
        [false, true] => format!("You play {} against {first}", G::COLOR_NAMES[1]),
        [false, false] => format!("{first} plays {second}"),
    };
    format!("{pairing}, on {}{clock}.", size_words(form.text(SIZE)))
}

/// The computer that the person last played against.
pub fn usual_opponent<G: Playable>(env: &Env) -> Reading<PlayerSpec> {
    let form = play_form::<G>(env);
    let mut specs = [FIRST, SECOND].into_iter().flat_map(|row| form.get(row));
    match specs.find(|spec| !spec.is_human()) {
        Some(spec) => Ok(spec),
        None => Ok(DEFAULT_OPPONENT.parse()?),
    }
}

/// Opens the form of a game to watch.
pub fn watch<G: Playable>(env: &mut Env) -> Opened {
    let [first, second] = player_fields::<G>("watch", G::WATCHED, env);
    let seed = seed_field().hint("Type a number to repeat the random choices of an earlier game.");
    let form = Form::new(vec![
        first,
        second,
        size_field::<G>(env),
        opening::field::<G>(env),
        seed,
    ]);
    Ok(screen::<G>("Watch computers", form, start_game::<G>))
}

/// Opens the form of a game to review.
pub fn review<G: Playable>(env: &mut Env) -> Opened {
    Ok(screen::<G>(
        REVIEW,
        review_form::<G>(env),
        start_review::<G>,
    ))
}

/// Opens that form with a paste in it.
pub fn review_paste<G: Playable>(text: &str, env: &mut Env) -> Opened {
    let mut form = review_form::<G>(env);
    form.take_paste(text);
    Ok(screen::<G>(REVIEW, form, start_review::<G>))
}

fn screen<G: Playable>(
    title: &'static str,
    form: Form,
    start: fn(&Form, &mut Env) -> Opened,
) -> Box<Setup> {
    Box::new(Setup {
        title,
        about: G::RULES,
        form,
        picture: picture::<G>,
        start,
    })
}

fn play_form<G: Playable>(env: &Env) -> Form {
    let [first, second] = player_fields::<G>("play", ["human", DEFAULT_OPPONENT], env);
    let clock = Field::optional(CLOCK, "Clock", CLOCKS, |text| Ok(text.parse()?))
        .shown_as(clock_words)
        .hint("Minutes for each side, plus seconds for each move. Whoever runs out loses.")
        .remembered(format!("{}-clock", G::ID), env);
    Form::new(vec![
        first,
        second,
        clock,
        size_field::<G>(env),
        opening::field::<G>(env),
    ])
}

fn review_form<G: Playable>(env: &Env) -> Form {
    let moves = Field::optional(MOVES, "Moves", &[], |text| Ok(text.into()))
        .taking_pastes()
        .hint("Paste a game or a board, as any file would hold it, or press e and type the moves.");
    Form::new(vec![moves, size_field::<G>(env)])
}

fn size_field<G: Playable>(env: &Env) -> Field {
    Field::typed(SIZE, "Size", G::SIZES, |text| Ok(text.parse()?))
        .opening_with(G::USUAL_SIZE)
        .shown_as(size_words)
        .hint(G::SIZE_HINT)
        .remembered(format!("{}-size", G::ID), env)
}

fn player_fields<G: Playable>(purpose: &str, usual: [&str; 2], env: &Env) -> [Field; 2] {
    let plain = [
        "human",
        "random",
        "greedy",
        "minimax:ply=2",
        "minimax:ply=4",
        "minimax:ply=6",
    ];
    let mut presets = Vec::from(plain.map(String::from));
    presets.extend((1..=MAX_LEVEL).map(|level| format!("level:{level}")));
    presets.push("engine:ms=3000".into());
    presets.extend(G::EXTRA_PLAYERS.iter().copied().map(String::from));
    let hint = "Levels run from 1, which a child can beat, to 10. Greedy and minimax are the course's players. \
        Press e for any other, such as gtp:COMMAND.";
    [(0, FIRST), (1, SECOND)].map(|(side, row)| {
        let setting = format!("{}-{purpose}-{}", G::ID, ["first", "second"][side]);
        Field::typed(
            row,
            G::COLOR_NAMES[side],
            &presets,
            |text| Ok(text.parse()?),
        )
        .opening_with(usual[side])
        .shown_as(player_words)
        .hint(hint)
        .remembered(setting, env)
    })
}

fn player_words(spec: &str) -> String {
    spec.parse::<PlayerSpec>()
        .map_or_else(|_| spec.into(), |spec| spec.title())
}

/// A size as every screen writes it: `8x8` for `8`.
pub fn size_words(text: &str) -> String {
    match text.parse::<size::Size>() {
        Ok(size) => size.to_string(),
        Err(_) => text.into(),
    }
}

/// `3 min + 2 s a move` for `3+2`.
fn clock_words(text: &str) -> String {
    match text.split_once('+') {
        _ if text.parse::<TimeControl>().is_err() => text.into(),
        Some((minutes, "0")) => format!("{minutes} min"),
        Some((minutes, seconds)) => format!("{minutes} min + {seconds} s a move"),
        None => text.into(),
    }
}

fn read<G: Playable>(form: &Form) -> Reading<Noted<ReadGame<G>>> {
    let text = form.get_or_default(MOVES)?;
    let text = text.ok_or("There is no game to review: paste one, or type its moves.")?;
    let size = G::start(form.get(SIZE)?)?.size();
    Ok(G::read_pasted(&text, size)?)
}

/// Draws the game that the form holds, or else its board before the first move.
fn picture<G: Playable>(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    let empty = |_| Reading::Ok(Record::new(G::start(form.get(SIZE)?)?));
    if let Ok(record) = read::<G>(form).map(|read| read.value.record).or_else(empty) {
        BoardView::after(&record).draw(area, buf, env);
    }
}

fn start_game<G: Playable>(form: &Form, env: &mut Env) -> Opened {
    let players = [form.get(FIRST)?, form.get(SECOND)?];
    let mut fixture = Fixture::new(Record::new(G::start(form.get(SIZE)?)?), players, env);
    fixture.seed = form.get_or_default(SEED)?.unwrap_or(fixture.seed);
    fixture.clock = form.get_or_default(CLOCK)?;
    let source = opening::source(form, fixture.record.start(), env)?;
    fixture.open_by_lot(source, env)
}

fn start_review<G: Playable>(form: &Form, env: &mut Env) -> Opened {
    let read = read::<G>(form)?;
    env.tell_notes(&read);
    Ok(review::Subject::of(read.value).review())
}
