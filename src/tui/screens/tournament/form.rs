//! The form that sets up a tournament.

use std::{
    error::Error,
    fmt::Display,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use ratatui::prelude::*;

use crate::{
    catalog::GameId,
    connect4::Connect4,
    game::minimax::MAX_PLY,
    players::{PlayerSpec, outside::scratch_folder},
    reversi::Reversi,
    size,
    store::Folders,
    text::{FileError, count, quoted},
    tournament::Request,
    tui::{
        Env, Opened,
        games::{BoardView, Playable},
        screens::{game_files::typed_path, setup::Setup},
        widgets::{self, Field, Form, text},
    },
};

const GAME: &str = "Game";
const MODE: &str = "Mode";
const PLAYERS: &str = "Players";
const ENTRIES: &str = "Entries";
const GAMES: &str = "Games";
const SIZES: &str = "Sizes";
const PLIES: &str = "Plies";
const MOVE_TIME: &str = "Move ms";
const DELAY: &str = "Pause ms";
const FILE: &str = "File";

const MODES: [&str; 3] = ["Round robin", "One against all", "Watch a file"];
const FIELDS: [&str; 4] = [
    "level:6 level:4 level:2 minimax:ply=4 greedy random",
    "level:1 level:2 level:3 level:4 level:5 level:6 level:7 level:8",
    "minimax:ply=1 minimax:ply=2 minimax:ply=3 minimax:ply=4 minimax:ply=5",
    "none",
];
const STANDARD: &str = "standard";
/// The setting that counts finished tournaments, so that the same values then get a new file.
const COMPLETED: &str = "tournament.completed";
/// With a pause between moves our own players mostly wait, so more games than cores can be shown.
const PACED_TABLES: usize = 4;
const GUEST_PLAYERS: usize = 16;
const GUEST_GAMES: u32 = 20;

type Checked<T> = Result<T, Box<dyn Error>>;

/// The form, with the values of last time.
pub fn setup(env: &Env) -> Setup {
    let games = [GameId::Connect4, GameId::Reversi].map(GameId::title);
    let modes = &MODES[..MODES.len() - usize::from(env.is_guest())];
    let typed = |label, presets: &[&str], usual: usize| {
        Field::choice(label, presets, presets[usual]).or_typed()
    };
    let fields = [
        (
            GAME,
            Field::choice(GAME, games, games[0]),
            "The game that all of them play.",
        ),
        (
            MODE,
            Field::choice(MODE, modes, modes[0]),
            "In a round robin everyone meets everyone. In one against all, only the first player does.",
        ),
        (
            PLAYERS,
            typed(PLAYERS, &FIELDS, 0),
            "Any players, with spaces between them. Put quotes round one that has spaces: 'me=gtp:python3 bot.py'",
        ),
        (
            ENTRIES,
            Field::text(ENTRIES, ""),
            "A folder of Java entries for Connect Four, at any depth. They play beside the players above.",
        ),
        (
            GAMES,
            typed(GAMES, &["2", "4", "10", "20"], 0),
            "For each pair on each size and ply. Every opening is played with both colours.",
        ),
        (
            SIZES,
            typed(SIZES, &[STANDARD, "6", "6 8 10"], 0),
            "One board or several, such as 6x7 5x9.",
        ),
        (
            PLIES,
            typed(PLIES, &["2", "4", "6", "2 4 6"], 1),
            "One search depth or several, for Java entries.",
        ),
        (
            MOVE_TIME,
            typed(MOVE_TIME, &["100", "1000", "5000", "30000"], 2),
            "A player who takes longer over a move forfeits the game.",
        ),
        (
            DELAY,
            typed(DELAY, &["0", "50", "200", "500"], 2),
            "A pause after each move, so that an audience can follow. 0 is full speed.",
        ),
        (
            FILE,
            Field::text(FILE, ""),
            "Where the games are kept; if empty, with your saved games. The same values carry on with an unfinished tournament.",
        ),
    ];
    let allowed = fields
        .into_iter()
        .filter(|(label, ..)| !env.is_guest() || ![ENTRIES, PLIES, FILE].contains(label));
    let fields = allowed.map(|(label, field, hint)| {
        let setting = format!("tournament.{}", label.to_lowercase().replace(' ', "_"));
        field.hint(hint).remembered(setting, env)
    });
    Setup {
        title: "Tournament",
        about: "Any players meet in varied games, several at a time. One that crashes, hangs or cheats forfeits that game alone.",
        form: Form::new(fields.collect()),
        picture,
        start,
    }
}

/// Makes the next tournament with the same values a new one.
pub fn note_completion(env: &mut Env) {
    let next = completed(env).wrapping_add(1).to_string();
    env.remember(&[(COMPLETED, &next)]);
}

fn completed(env: &Env) -> u64 {
    env.recall(COMPLETED)
        .and_then(|count| count.parse().ok())
        .unwrap_or(0)
}

fn words<'a>(form: &'a Form, label: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    form.value(label)
        .split([' ', ','])
        .filter(|word| !word.is_empty() && *word != STANDARD)
}

fn number<T: FromStr + PartialOrd + Display>(
    label: &str,
    text: &str,
    range: RangeInclusive<T>,
) -> Checked<T> {
    let (least, most) = (range.start(), range.end());
    let refusal = || {
        format!(
            "{label}: {} is not a whole number from {least} to {most}",
            quoted(text)
        )
        .into()
    };
    text.parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(refusal)
}

fn players(form: &Form, env: &Env) -> Checked<Vec<PlayerSpec>> {
    let specs =
        shell_words::split(form.value(PLAYERS)).map_err(|_| "Players: a quote is not closed")?;
    let specs = specs
        .iter()
        .map(|spec| spec.trim_end_matches(','))
        .filter(|spec| !["", "none"].contains(spec));
    let players = specs
        .map(str::parse)
        .collect::<Result<Vec<PlayerSpec>, _>>()?;
    if env.is_guest()
        && (players.len() > GUEST_PLAYERS || players.iter().any(PlayerSpec::is_outside))
    {
        return Err(format!(
            "A guest may enter up to {GUEST_PLAYERS} of the built-in players, and no programs"
        )
        .into());
    }
    Ok(players)
}

/// The request for the form's values, with no file yet.
fn request(form: &Form, env: &Env) -> Checked<Request> {
    let game = if form.value(GAME) == GameId::Reversi.title() {
        GameId::Reversi
    } else {
        GameId::Connect4
    };
    let most_games = if env.is_guest() {
        GUEST_GAMES
    } else {
        Request::MAX_GAMES
    };
    let millis = |label, least| {
        number(label, form.value(label), least..=Request::MAX_MILLIS).map(Duration::from_millis)
    };
    let mut request = Request {
        players: players(form, env)?,
        entries: Some(form.value(ENTRIES))
            .filter(|folder| !folder.is_empty())
            .map(typed_path)
            .into_iter()
            .collect(),
        sizes: words(form, SIZES)
            .map(size::Size::from_str)
            .collect::<Result<_, _>>()?,
        plies: words(form, PLIES)
            .map(|ply| number(PLIES, ply, 1..=MAX_PLY))
            .collect::<Result<_, _>>()?,
        gauntlet: form.value(MODE) == MODES[1],
        delay: millis(DELAY, 0)?,
        concurrency: env.resources.threads,
        ..Request::new(
            game,
            number(GAMES, form.value(GAMES), 1..=most_games)?,
            PathBuf::new(),
        )
    };
    request.patience.turn = millis(MOVE_TIME, 1)?;
    request.resources.memory_mb = request.resources.memory_mb.min(env.resources.memory_mb);
    let is_all_ours =
        request.entries.is_empty() && !request.players.iter().any(PlayerSpec::is_outside);
    if is_all_ours && !request.delay.is_zero() {
        request.concurrency = request.concurrency.max(PACED_TABLES);
    }
    request.concurrency = request.concurrency.min(if env.is_guest() {
        PACED_TABLES
    } else {
        Request::MAX_CONCURRENCY
    });
    Ok(request)
}

fn start(form: &Form, env: &mut Env) -> Opened {
    let named = Some(form.value(FILE))
        .filter(|file| !file.is_empty())
        .map(typed_path);
    if form.value(MODE) == MODES[2] {
        return super::watch(&named.ok_or("File: name the tournament to watch")?, env);
    }
    let (mut request, mut scratch) = (request(form, env)?, None);
    request.out = match (named, Folders::of_user().filter(|_| !env.is_guest())) {
        (Some(file), _) => file,
        (None, Some(folders)) => automatic_file(
            form,
            &folders.data.join("tournaments"),
            request.game,
            completed(env),
        )?,
        (None, None) => scratch
            .insert(scratch_folder()?)
            .path()
            .join("tournament.jsonl"),
    };
    super::run(request, scratch, env)
}

/// A file that the same values lead to again, until a tournament has been completed.
fn automatic_file(
    form: &Form,
    folder: &Path,
    game: GameId,
    completed: u64,
) -> Result<PathBuf, FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
    let values =
        [MODE, PLAYERS, ENTRIES, GAMES, SIZES, PLIES, MOVE_TIME].map(|label| form.value(label));
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(values) as u32;
    Ok(folder.join(format!(
        "{}-{}-{hash:08x}.jsonl",
        game.word(),
        completed.wrapping_add(1)
    )))
}

/// The game's board, above who will play and how much.
fn picture(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    fn board<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some(record) = G::sample() {
            BoardView::still(record.position()).draw(area, buf, env);
        }
    }
    let theme = &env.theme;
    let request = match request(form, env) {
        _ if form.value(MODE) == MODES[2] => return super::picture(area, buf, env),
        Ok(request) => request,
        Err(fault) => {
            return text::draw_wrapped(
                &fault.to_string(),
                theme.bad,
                widgets::centered(area, 40, 8),
                buf,
            );
        }
    };
    let mut names: Vec<_> = request.players.iter().map(PlayerSpec::label).collect();
    let title = if request.entries.is_empty() {
        format!(
            "{}, {}",
            count(names.len(), "player"),
            count(request.games_among(names.len()), "game")
        )
    } else {
        names.push(format!("the entries in {}", form.value(ENTRIES)));
        "Players".into()
    };
    let lines = text::wrap(&names.join(", "), area.width.saturating_sub(4).into());
    let height = (lines.len().min(8) as u16 + 2).min(area.height / 2);
    let [above, list] = Layout::vertical([Constraint::Fill(1), Constraint::Length(height)])
        .areas(widgets::centered(area, area.width, 32));
    match request.game {
        GameId::Reversi => board::<Reversi>(above, buf, env),
        GameId::Connect4 => board::<Connect4>(above, buf, env),
    }
    text::draw_lines(
        lines.into_iter().map(Line::from),
        widgets::panel(&title, list, buf, theme),
        buf,
    );
}
