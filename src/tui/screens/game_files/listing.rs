//! How a file's games look: a row each, and a preview of the chosen one.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use crate::{
    game::{Game, HasOpenings, Record},
    reversi::{
        Color as Disk, Reversi,
        records::{Details, FileGame, Verdict},
    },
    text::{FileError, count},
    tui::{
        Env, Theme,
        games::BoardView,
        widgets::{panel, text},
    },
};

/// A game of the file, or why it cannot be read.
pub struct Entry {
    /// The game.
    pub game: Result<FileGame, FileError>,
    moves: String,
    result: Option<Verdict>,
    /// The last named opening that it passed through, or nothing.
    opening: &'static str,
    /// What a search looks through, in lower case.
    words: String,
}

impl Entry {
    /// Works out all that listing and searching need, so that the event loop does not have to.
    pub fn new(game: Result<FileGame, FileError>) -> Self {
        let openings = game
            .as_ref()
            .map(|game| Reversi::openings_of(&game.record))
            .unwrap_or_default();
        let (moves, result, words) = match &game {
            Ok(FileGame {
                record, details, ..
            }) => {
                let Details {
                    black,
                    white,
                    event,
                    date,
                    ..
                } = details;
                (
                    summary(record),
                    details.result(record.position()),
                    format!("{black} {white} {event} {date} {}", openings.join(" ")),
                )
            }
            Err(error) => (String::new(), None, format!("unreadable {}", error.cause)),
        };
        Self {
            game,
            moves,
            result,
            opening: openings.last().copied().unwrap_or_default(),
            words: words.to_lowercase(),
        }
    }

    /// Whether each of the lower-case words is in the details or an opening's name, opens the moves, or is `#` and the number.
    pub fn matches(&self, wanted: &str) -> bool {
        wanted
            .split_whitespace()
            .all(|word| match word.strip_prefix('#') {
                Some(number) => self
                    .game
                    .as_ref()
                    .is_ok_and(|game| number.parse() == Ok(game.number)),
                None => self.words.contains(word) || self.moves.starts_with(word),
            })
    }
}

/// The moves; or, where there are none, what sets the position apart.
fn summary(record: &Record<Reversi>) -> String {
    let last = record.position();
    if last.empty_cells() < record.start().empty_cells() {
        return record.text();
    }
    format!(
        "{}, {} to move",
        count(last.empty_cells(), "empty square"),
        last.mover().name()
    )
}

/// The event, and the date unless the event's name has it.
fn occasion(Details { event, date, .. }: &Details) -> [&str; 2] {
    [event, if event.contains(date) { "" } else { date }]
}

/// The list, and the preview beside it or below it if there is room.
pub fn panels(area: Rect) -> [Rect; 2] {
    let preview = match (area.width, area.height) {
        (130.., 34..) => area.width * 9 / 20,
        (76.., 16..) => 36,
        (_, 26..) => return Layout::vertical([Fill(2), Fill(3)]).areas(area),
        _ => 0,
    };
    Layout::horizontal([Fill(1), Length(preview)]).areas(area)
}

/// Where the rows of the list go, in a screen's `area`.
pub fn rows_area(area: Rect) -> Rect {
    panels(area)[0].inner(Margin::new(1, 1))
}

/// A game's row of `width` cells. It has `number` among so many `games`.
pub fn row(
    entry: &Entry,
    (number, games): (usize, usize),
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let number = format!("{number:>0$} ", games.to_string().len());
    let width = usize::from(width).saturating_sub(number.len());
    let result = entry.result.map(|result| result.to_string());
    let result = result.as_ref().and_then(|result| result.split_once('-'));
    let result = result.map_or_else(String::new, |(black, white)| format!("{black:>3}-{white}"));
    let opening = if width >= 60 { width / 4 } else { 0 };
    let (name_cell, width) = (
        (format!(" {}", entry.opening), opening, theme.dim),
        width - opening,
    );
    let cells = match entry.game.as_ref().map(|game| &game.details) {
        Err(error) => vec![(format!("! {}", error.cause), width, theme.bad)],
        Ok(details) if details.black.is_empty() && details.white.is_empty() => vec![
            (entry.moves.clone(), width.saturating_sub(7), theme.text),
            (result, 7, theme.accent),
        ],
        Ok(details) => {
            let event = if width >= 66 { width / 3 } else { 0 };
            let name = width.saturating_sub(event + 8) / 2;
            let occasion = format!(" {}", occasion(details).join(" "));
            vec![
                (details.black.clone(), name, theme.text),
                (result, 8, theme.accent),
                (details.white.clone(), name, theme.text),
                (occasion, event, theme.dim),
            ]
        }
    };
    let cells = cells.into_iter().chain([name_cell]);
    let cells = cells.map(|(words, width, color)| text::padded(&words, width).fg(color));
    [number.fg(theme.dim)].into_iter().chain(cells).collect()
}

/// Draws the last position of the chosen game, and what is known of it.
pub fn draw_preview(entry: Option<&Entry>, area: Rect, buf: &mut Buffer, env: &Env) {
    let (theme, area) = (&env.theme, panels(area)[1]);
    let FileGame {
        number,
        record,
        details,
        ..
    } = match entry.map(|entry| &entry.game) {
        _ if area.is_empty() => return,
        Some(Ok(game)) => game,
        Some(Err(error)) => {
            let title = error.line.map_or("Unreadable".into(), |line| {
                format!("Unreadable, at line {line}")
            });
            return text::draw_wrapped(
                &error.cause,
                theme.bad,
                panel(&title, area, buf, theme),
                buf,
            );
        }
        None => {
            panel("", area, buf, theme);
            return;
        }
    };
    let inner = panel(&format!("Game {number}"), area, buf, theme);
    let last = record.position();
    let side = |name: &str, disk: Disk| {
        let label = format!("{}  {name}", ["Black", "White"][disk as usize]);
        text::labelled(
            &label,
            last.board().count(disk).to_string().bold(),
            inner.width,
            theme,
        )
    };
    let placed = record.start().empty_cells() - last.empty_cells();
    let state = if last.outcome().is_some() {
        ""
    } else {
        ", unfinished"
    };
    let mut lines = vec![
        side(&details.black, Disk::Black),
        side(&details.white, Disk::White),
    ];
    let occasion = occasion(details).join(" ");
    let length = if placed == 0 {
        "a position".into()
    } else {
        format!("{}{state}", count(placed, "move"))
    };
    let opening = entry.map_or("", |entry| entry.opening);
    let facts = [opening, length.as_str(), occasion.trim()];
    lines.extend(
        facts
            .iter()
            .map(|fact| Line::from(text::fit(fact, inner.width.into())).fg(theme.dim)),
    );

    lines.retain(|line| line.width() > 0);
    let [board, facts] = Layout::vertical([Fill(1), Length(lines.len() as u16)]).areas(inner);
    BoardView::still(last).draw(board, buf, env);
    text::draw_lines(lines, facts, buf);
}
