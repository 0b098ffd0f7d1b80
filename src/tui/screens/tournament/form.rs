//! The form that sets up a tournament.

use std::{
    fmt::Display,
    hash::Hasher,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use ratatui::prelude::*;
use siphasher::sip::SipHasher13;

use super::wording;
use crate::{
    catalog::{GameId, with_game},
    game::minimax::MAX_PLY,
    players::{PlayerSpec, process::scratch_folder},
    size,
    text::{FileError, count, name_of, whole_number},
    tournament::Request,
    tui::{
        Access, Env, Opened,
        screens::{lobby, setup::Setup},
        widgets::{self, Field, Form, Reading, Row, text},
    },
};

const GAME: Row<GameId> = Row::new("game");
const MODE: Row<Mode> = Row::new("mode");
const PLAYERS: Row<Vec<PlayerSpec>> = Row::new("players");
const ENTRIES: Row<Option<PathBuf>> = Row::new("entries");
const GAMES: Row<u32> = Row::new("games");
const SIZES: Row<Vec<size::Size>> = Row::new("sizes");
const PLIES: Row<Vec<u32>> = Row::new("plies");
const MOVE_TIME: Row<Duration> = Row::new("move time");
const DELAY: Row<Duration> = Row::new("delay");
const FILE: Row<Option<PathBuf>> = Row::new("file");

const LINE_UPS: [&str; 4] = [
    "level:6 level:4 level:2 minimax:ply=4 greedy random",
    "level:1 level:2 level:3 level:4 level:5 level:6 level:7 level:8",
    "minimax:ply=1 minimax:ply=2 minimax:ply=3 minimax:ply=4 minimax:ply=5",
    "none",
];
const STANDARD: &str = "standard";
/// The setting that counts finished tournaments, so that the same values then get a new file.
const COMPLETED: &str = "tournament.completed";
/// With a pause between moves our own players mostly wait, so more games than cores can be shown.
pub const PACED_GAMES: usize = 4;

/// What the form starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    RoundRobin,
    Gauntlet,
    /// Follows a tournament that is run elsewhere.
    Follow(Access),
}

/// The most that one user's tournament may ask for.
#[derive(Clone, Copy)]
struct Limits {
    players: usize,
    games: u32,
    concurrency: usize,
}

impl Limits {
    const OWNER: Self = Self {
        players: usize::MAX,
        games: Request::MAX_GAMES,
        concurrency: Request::MAX_CONCURRENCY,
    };
    const GUEST: Self = Self {
        players: 16,
        games: 20,
        concurrency: PACED_GAMES,
    };

    fn of(access: Option<Access>) -> Self {
        access.map_or(Self::GUEST, |_| Self::OWNER)
    }
}

/// The form, with the values of last time.
pub fn setup(env: &Env) -> Setup {
    let access = env.access();
    let games = GameId::ALL.map(|game| (game, game.title()));
    let modes = [
        (Mode::RoundRobin, "Round robin"),
        (Mode::Gauntlet, "One against all"),
    ];
    let follow = access.map(|access| (Mode::Follow(access), "Watch a file"));
    let most_games = Limits::of(access).games;
    let path = |row, label, access: Access| {
        Field::optional(row, label, &[], move |text| Ok(access.path(text)))
    };
    let millis = |row, label, presets: [&str; 4], least| {
        let read = move |text: &str| {
            number(label, text, least..=Request::MAX_MILLIS).map(Duration::from_millis)
        };
        Field::typed(row, label, &presets, read)
            .opening_with(presets[2])
            .shown_as(wording::millis)
    };
    let read_games = move |text: &str| number("Games", text, 1..=most_games);
    let read_sizes = |text: &str| words(text).map(|word| Ok(word.parse()?)).collect();
    let read_plies = |text: &str| {
        words(text)
            .map(|word| number("Plies", word, 1..=MAX_PLY))
            .collect()
    };

    let mut fields = vec![
        Field::choice(GAME, "Game", games)
            .opening_with(GameId::Connect4.title())
            .hint("The game that all of them play.")
            .remembered("tournament.game", env),
        Field::choice(MODE, "Mode", modes.into_iter().chain(follow))
            .hint("In a round robin everyone meets everyone. In one against all, only the first player does.")
            .remembered("tournament.mode", env),
        Field::typed(PLAYERS, "Players", &LINE_UPS, move |text| players(text, access))
            .shown_as(wording::players)
            .hint("Any players, with spaces between them. Put quotes round one that has spaces: 'me=gtp:python3 bot.py'")
            .remembered("tournament.players", env),
    ];
    fields.extend(access.map(|access| {
        path(ENTRIES, "Entries", access)
            .shown_as(|text| if text.is_empty() { "none" } else { text }.into())
            .hint("Java entries for Connect Four, in a folder or a zip, such as Canvas and Moodle give. They play beside the players above.")
            .remembered("tournament.entries", env)
    }));
    fields.extend([
        Field::typed(GAMES, "Games", &["2", "4", "10", "20"], read_games)
            .hint("For each pair on each size and ply. Every opening is played with both colours.")
            .remembered("tournament.games", env),
        Field::typed(SIZES, "Sizes", &[STANDARD, "6", "6 8 10"], read_sizes)
            .shown_as(wording::sizes)
            .hint("One board or several, such as 6x7 5x9.")
            .remembered("tournament.sizes", env),
    ]);
    fields.extend(access.map(|_| {
        Field::typed(PLIES, "Plies", &["2", "4", "6", "2 4 6"], read_plies)
            .opening_with("4")
            .hint("One search depth or several, for Java entries.")
            .remembered("tournament.plies", env)
    }));
    fields.extend([
        millis(MOVE_TIME, "Move time", ["100", "1000", "5000", "30000"], 1)
            .hint("A player who takes longer over a move forfeits the game. It is typed in milliseconds.")
            .remembered("tournament.move_ms", env),
        millis(DELAY, "Pause", ["0", "50", "200", "500"], 0)
            .hint("A pause after each move, so that an audience can follow. It is typed in milliseconds.")
            .remembered("tournament.pause_ms", env),
    ]);
    fields.extend(access.map(|access| {
        path(FILE, "File", access)
            .shown_as(|text| if text.is_empty() { "automatic" } else { text }.into())
            .hint("Where the games are kept; if empty, with your saved games. The same values carry on with an unfinished tournament.")
            .remembered("tournament.file", env)
    }));
    Setup {
        title: "Tournament",
        about: "Any players meet in varied games, several at a time. One that crashes, hangs or cheats forfeits that game alone.",
        form: Form::new(fields),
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ','])
        .filter(|word| !word.is_empty() && *word != STANDARD)
}

/// A whole number in the row called `label`, which an error names.
fn number<T: FromStr + PartialOrd + Display>(
    label: &str,
    text: &str,
    range: RangeInclusive<T>,
) -> Reading<T> {
    Ok(whole_number(text, range).map_err(|fault| format!("{label}: {fault}"))?)
}

fn players(text: &str, access: Option<Access>) -> Reading<Vec<PlayerSpec>> {
    let specs = shell_words::split(text).map_err(|_| "Players: a quote is not closed")?;
    let specs = specs
        .iter()
        .map(|spec| spec.trim_end_matches(','))
        .filter(|spec| !["", "none"].contains(spec));
    let players = specs
        .map(str::parse)
        .collect::<Result<Vec<PlayerSpec>, _>>()?;
    let most = Limits::of(access).players;
    if players.len() > most || access.is_none() && players.iter().any(PlayerSpec::is_outside) {
        return Err(format!(
            "A guest may enter up to {most} of the built-in players, and no programs"
        )
        .into());
    }
    Ok(players)
}

/// The request for the form's values, with no file yet.
fn request(form: &Form, env: &Env) -> Reading<Request> {
    let mut request = Request {
        players: form.get(PLAYERS)?,
        entries: form.get_or_default(ENTRIES)?.into_iter().collect(),
        sizes: form.get(SIZES)?,
        plies: form.get_or_default(PLIES)?,
        gauntlet: form.get(MODE)? == Mode::Gauntlet,
        delay: form.get(DELAY)?,
        concurrency: env.resources.threads,
        ..Request::new(form.get(GAME)?, form.get(GAMES)?, PathBuf::new())
    };
    request.time_limits.per_move = form.get(MOVE_TIME)?;
    request.resources.memory_mb = request.resources.memory_mb.min(env.resources.memory_mb);
    let is_all_ours =
        request.entries.is_empty() && !request.players.iter().any(PlayerSpec::is_outside);
    if is_all_ours && !request.delay.is_zero() {
        request.concurrency = request.concurrency.max(PACED_GAMES);
    }
    request.concurrency = request
        .concurrency
        .min(Limits::of(env.access()).concurrency);
    Ok(request)
}

fn start(form: &Form, env: &mut Env) -> Opened {
    let named = form.get_or_default(FILE)?;
    if let Mode::Follow(_) = form.get(MODE)? {
        return super::watch(&named.ok_or("File: name the tournament to watch")?, env);
    }
    let (mut request, mut scratch) = (request(form, env)?, None);
    let folder = env
        .access()
        .and(env.folders())
        .map(|folders| folders.data.join("tournaments"));
    request.out = match (named, folder) {
        (Some(file), _) => file,
        (None, Some(folder)) => automatic_file(form, &folder, env)?,
        (None, None) => scratch
            .insert(scratch_folder()?)
            .path()
            .join("tournament.jsonl"),
    };
    super::run(request, scratch, env)
}

/// The file in `folder` for these values. If it is there already, the user is told so.
fn automatic_file(form: &Form, folder: &Path, env: &mut Env) -> Reading<PathBuf> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
    let file = folder.join(file_name(form, completed(env))?);
    if file.exists() {
        env.tell(format!(
            "Resuming the tournament with these values, from {}",
            name_of(&file)
        ));
    }
    Ok(file)
}

/// A name that the same values lead to again, until another tournament has been completed.
///
/// Unfinished tournaments are found by it, so neither the hash nor the bytes fed to it may change.
fn file_name(form: &Form, completed: u64) -> Reading<String> {
    let rows = [
        form.text(MODE),
        form.text(PLAYERS),
        form.text(ENTRIES),
        form.text(GAMES),
        form.text(SIZES),
        form.text(PLIES),
        form.text(MOVE_TIME),
    ];
    let mut hasher = SipHasher13::new();
    hasher.write(&(rows.len() as u64).to_le_bytes());
    for row in rows {
        hasher.write(row.as_bytes());
        // This byte is in no UTF-8 text, so it keeps the rows apart.
        hasher.write(&[0xff]);
    }
    let (game, number) = (form.get(GAME)?.word(), completed.wrapping_add(1));
    Ok(format!(
        "{game}-{number}-{:08x}.jsonl",
        hasher.finish() as u32
    ))
}

/// The game's board, above who will play and how much.
fn picture(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    let theme = &env.theme;
    let request = match request(form, env) {
        _ if matches!(form.get(MODE), Ok(Mode::Follow(_))) => {
            return super::picture(area, buf, env);
        }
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
    let mut names: Vec<_> = request.players.iter().map(PlayerSpec::title).collect();
    let title = if request.entries.is_empty() {
        format!(
            "{}, {}",
            count(names.len(), "player"),
            count(request.games_among(names.len()), "game")
        )
    } else {
        names.push(format!("the entries in {}", form.text(ENTRIES)));
        "Players".into()
    };
    let lines = text::wrap(&names.join(", "), area.width.saturating_sub(4).into());
    let height = (lines.len().min(8) as u16 + 2).min(area.height);
    let [above, list] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
    if above.height >= 6 {
        with_game!(request.game, G => lobby::picture::<G>(above, buf, env));
    }
    text::draw_lines(
        lines.into_iter().map(Line::from),
        widgets::panel(&title, list, buf, theme),
        buf,
    );
}
