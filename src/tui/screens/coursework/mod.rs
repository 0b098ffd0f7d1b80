//! Course work: one hand-in, a class as a grid, and a race of a class's packing heuristics.

mod class;
mod evidence;
mod hand_in;
mod headings;
mod race;
mod saves;
#[cfg(test)]
mod tests;

use std::path::Path;

use ratatui::prelude::*;

use super::{
    menu::Entry,
    picker::{self, Kind, Wanted},
};
use crate::{
    coursework::{Exercise, Level, race::Race},
    tui::{
        Access, Env, Opened, Theme,
        widgets::{self, text},
    },
};

const ABOUT_ONE: &str = "Choose the folder that holds your .m or .java files.";
const ABOUT_CLASS: &str =
    "Choose what Canvas or Moodle downloaded, or a folder with a folder for each student.";

/// Opens a screen on the work at a path.
type OpenWork = fn(&Path, Option<Exercise>, &mut Env) -> Opened;

/// What one can do with course work. A guest can do none of it.
pub fn entries(_: &Env) -> Vec<Entry> {
    fn pick(is_class: bool, kind: Kind, access: Access, env: &mut Env) -> Opened {
        let (title, about, open): (_, _, OpenWork) = match is_class {
            true => ("A class's hand-ins", ABOUT_CLASS, open_class),
            false => ("Your own work", ABOUT_ONE, open_one),
        };
        let open = Box::new(move |path: &Path, env: &mut Env| open(path, None, env));
        picker::open(
            Wanted {
                title,
                about,
                kind,
                open,
            },
            access,
            env,
        )
    }
    vec![
        Entry::with_files(
            "Check my work",
            "Choose your folder. It is checked again each time that you save.",
            |access, env| pick(false, Kind::Folder, access, env),
            picture,
        ),
        Entry::with_files(
            "Mark a class from a folder",
            "Every student by every function, with a grade book to save.",
            |access, env| pick(true, Kind::Folder, access, env),
            picture,
        ),
        Entry::with_files(
            "Mark a class from a zip",
            "The same, straight from what Canvas or Moodle downloads.",
            |access, env| pick(true, Kind::Files(&["zip"]), access, env),
            picture,
        ),
    ]
}

/// Checks the hand-in at `path`, and again whenever one of its files is saved.
pub fn open_one(path: &Path, exercise: Option<Exercise>, env: &mut Env) -> Opened {
    may_run(env)?;
    Ok(Box::new(hand_in::HandIn::watching(path, exercise, env)))
}

/// Checks every hand-in at `path`.
pub fn open_class(path: &Path, exercise: Option<Exercise>, env: &mut Env) -> Opened {
    may_run(env)?;
    Ok(Box::new(class::Class::new(path, exercise, env)))
}

/// Runs `race` on the seed and those after it, for so many `runs` or for ever.
pub fn open_race(race: Race, seed: u64, runs: Option<u64>, env: &mut Env) -> Opened {
    may_run(env)?;
    Ok(Box::new(race::ClassRace::new(race, seed, runs)))
}

fn may_run(env: &Env) -> Result<(), &'static str> {
    match env.access().is_some_and(Access::starts_programs) {
        true => Ok(()),
        false => Err("Guests cannot start other programs."),
    }
}

/// Says why nothing could be checked, or else what is being waited for.
fn draw_notice(trouble: Option<&str>, waiting: &str, area: Rect, buf: &mut Buffer, theme: &Theme) {
    match trouble {
        Some(trouble) => {
            let height = text::wrap(trouble, area.width.min(64).saturating_sub(4).into())
                .len()
                .min(20) as u16;
            let inner = widgets::panel(
                "Nothing could be run",
                widgets::centered(area, 64, height + 2),
                buf,
                theme,
            );
            text::draw_wrapped(trouble, theme.bad, inner, buf);
        }
        None => Line::styled(waiting, theme.dim)
            .centered()
            .render(widgets::centered(area, area.width, 1), buf),
    }
}

fn color(level: Level, theme: &Theme) -> Color {
    match level {
        Level::Ok => theme.good,
        Level::Note => theme.caution,
        Level::Problem | Level::Missing => theme.bad,
    }
}

/// The sign of a verdict, or of one that is still to come. Each has its own shape.
fn sign(level: Option<Level>, theme: &Theme) -> Span<'static> {
    match level {
        Some(level) => ["✓", "!", "✗", "–"][level as usize]
            .fg(color(level, theme))
            .bold(),
        None => "·".fg(theme.dim),
    }
}

/// The menu's picture: the three courses, and what is handed in for each.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let courses = [
        ("MATLAB", "myLn, plotResidual"),
        ("", "placeNewDisk, pickNewPosition"),
        ("", "try_fit, find_best_place, …"),
        ("Java", "Connect4Interface"),
    ];
    let theme = &env.theme;
    let lines = courses.map(|(language, names)| {
        Line::from(vec![
            format!("{language:8}").fg(theme.accent).bold(),
            names.into(),
        ])
    });
    let levels = Level::ALL.map(|level| {
        [
            sign(Some(level), theme),
            format!(" {}  ", level.word()).fg(theme.dim),
        ]
    });
    let legend = [Line::default(), Line::from(levels.concat())];
    text::draw_lines(
        lines.into_iter().chain(legend),
        widgets::centered(area, 38, 6),
        buf,
    );
}
