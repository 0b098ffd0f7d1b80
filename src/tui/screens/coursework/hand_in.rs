//! One hand-in: its functions turn green or red, and the chosen one shows its evidence.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use ratatui::prelude::*;

use super::{
    evidence,
    saves::{Saves, Stamp, stamp},
};
use crate::{
    coursework::{Exercise, Finding, Report, Work, columns},
    text::name_of,
    tui::{
        Controls, Env, Flow, Input, Job, Key, Keys, Screen,
        widgets::{self, ListAction, ListCursor, text},
    },
};

/// The longest function's name, with its sign, the list's mark and the border.
const LIST_WIDTH: u16 = 36;

enum News {
    Began(Stamp),
    Found(Report, Vec<&'static str>),
    Findings(Vec<Finding>),
    Ended(Result<(), String>),
}

/// Where a hand-in that is being watched lies.
struct Source {
    path: PathBuf,
    exercise: Option<Exercise>,
    saves: Saves,
}

/// The screen of one hand-in.
pub struct HandIn {
    report: Report,
    /// The functions in the list, those still to be checked included.
    functions: Vec<String>,
    source: Option<Source>,
    job: Option<Job<News>>,
    is_done: bool,
    /// Why the check could not be made.
    trouble: Option<String>,
    cursor: ListCursor,
    /// Whether the user has chosen a function, so that the first failure no longer takes the cursor.
    has_chosen: bool,
    /// The first line shown, while the evidence fills the screen.
    opened: Option<usize>,
}

impl HandIn {
    /// Shows a check that has been made, at `function` if the report has it.
    pub fn showing(report: Report, function: &str) -> Self {
        let functions = columns(std::slice::from_ref(&report));
        let mut cursor = ListCursor::default();
        cursor.select(
            functions
                .iter()
                .position(|name| name == function)
                .unwrap_or(0),
        );
        Self {
            report,
            functions,
            source: None,
            job: None,
            is_done: true,
            trouble: None,
            cursor,
            has_chosen: false,
            opened: None,
        }
    }

    /// Checks the files at `path`, and again whenever one is saved.
    pub fn watching(path: &Path, exercise: Option<Exercise>, env: &Env) -> Self {
        let report = Report {
            entry: name_of(path),
            submitter: String::new(),
            findings: Vec::new(),
        };
        let source = Some(Source {
            path: path.into(),
            exercise,
            saves: Saves::new(env),
        });
        Self {
            source,
            is_done: false,
            ..Self::showing(report, "")
        }
    }

    fn begin(&mut self, env: &Env) {
        let Some(source) = &self.source else { return };
        let (path, exercise) = (source.path.clone(), source.exercise);
        (self.is_done, self.trouble) = (false, None);
        self.job = Some(env.spawn(move |link| {
            link.send(News::Began(stamp(&path)));
            let checked = Work::one(&path, exercise)
                .map_err(|error| error.to_string())
                .and_then(|work| {
                    link.send(News::Found(
                        Report::empty(&work.hand_in),
                        work.functions.clone(),
                    ));
                    let mut tell =
                        |findings: &[Finding]| link.send(News::Findings(findings.into()));
                    work.check(link.stop(), &mut tell)
                        .map(drop)
                        .map_err(|error| error.to_string())
                });
            link.send(News::Ended(checked));
        }));
    }

    fn take(&mut self, news: News) {
        match news {
            News::Began(stamp) => self
                .source
                .iter_mut()
                .for_each(|source| source.saves.checked = Some(stamp.clone())),
            News::Found(report, functions) => {
                self.report = report;
                // The rows of the last check stay, so that the cursor does.
                if self.functions.is_empty() {
                    self.functions = functions.into_iter().map(String::from).collect();
                }
            }
            News::Findings(findings) => {
                for finding in findings {
                    if !self.functions.contains(&finding.function) {
                        self.functions.push(finding.function.clone());
                    }
                    if finding.level.fails() && !std::mem::replace(&mut self.has_chosen, true) {
                        self.choose(&finding.function);
                    }
                    self.report.findings.push(finding);
                }
            }
            News::Ended(result) => {
                let chosen = self.function().to_owned();
                (self.job, self.is_done, self.trouble) = (None, true, result.err());
                self.functions = columns(std::slice::from_ref(&self.report));
                self.choose(&chosen);
            }
        }
    }

    fn choose(&mut self, function: &str) {
        self.cursor.select(
            self.functions
                .iter()
                .position(|name| name == function)
                .unwrap_or(0),
        );
    }

    fn function(&self) -> &str {
        self.functions
            .get(self.cursor.index())
            .map_or("", String::as_str)
    }

    fn findings(&self) -> Vec<&Finding> {
        self.report.on(self.function()).collect()
    }

    /// How many lines of the opened evidence have no room.
    fn hidden_lines(&self, env: &Env) -> usize {
        let findings = self.findings();
        let [words, _] = evidence::layout(&findings, inside(env.area), &env.theme);
        evidence::lines(&findings, words.width, &env.theme)
            .len()
            .saturating_sub(words.height.into())
    }

    /// The list and the evidence: side by side, or one above the other in a narrow window.
    fn layout(&self, area: Rect) -> [Rect; 2] {
        let rows = (self.functions.len().max(1) as u16 + 2).min(area.height / 2);
        match self.opened {
            Some(_) => [Rect::default(), area],
            None if area.width < LIST_WIDTH + 40 => {
                Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(area)
            }
            None => {
                let longest = self.functions.iter().map(String::len).max().unwrap_or(0) as u16;
                let width = (longest + 8).clamp(20, LIST_WIDTH);
                Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area)
            }
        }
    }
}

/// The area inside a panel.
fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

/// What a key asks of a hand-in's screen.
pub enum Action {
    /// Choose a function.
    Choose(ListAction),
    /// Let the evidence fill the screen, or go back to the list.
    Open(bool),
    /// Move the evidence by so many lines.
    Scroll(isize),
    /// Copy this code.
    Copy(String),
    /// Check again.
    Again,
}

impl Controls for HandIn {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let findings = self.findings();
        let code = findings
            .iter()
            .find_map(|finding| Some(finding.case.as_ref()?.code.clone()));
        let scroll = [
            (Key::Up, Action::Scroll(-1)),
            (Key::Down, Action::Scroll(1)),
        ];
        Keys::new()
            .when(self.opened.is_none(), |keys| {
                keys.with(
                    ListCursor::cycling_keys("Choose a function"),
                    Action::Choose,
                )
                .key(
                    Key::Enter,
                    Action::Open(true),
                    "open",
                    "Let the chosen function's findings fill the screen",
                )
            })
            .when(self.opened.is_some(), |keys| {
                keys.when(self.hidden_lines(env) > 0, |keys| {
                    keys.keys(scroll, "scroll", "Move the text")
                })
                .key(
                    Key::Enter,
                    Action::Open(false),
                    "list",
                    "Go back to the list of functions",
                )
                .alias(Key::Esc, Action::Open(false))
            })
            .given(code, |keys, code| {
                keys.key(
                    'y',
                    Action::Copy(code),
                    "copy",
                    "Copy the failing case, to paste into MATLAB",
                )
            })
            .when(self.source.is_some() && self.is_done, |keys| {
                keys.key('r', Action::Again, "again", "Check again now")
            })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        self.has_chosen = true;
        match action {
            Action::Choose(action) => self.cursor.act(action, self.functions.len()),
            Action::Open(opens) => self.opened = opens.then_some(0),
            Action::Scroll(lines) => {
                let most = self.hidden_lines(env);
                self.opened = self
                    .opened
                    .map(|first| first.saturating_add_signed(lines).min(most));
            }
            Action::Copy(code) => {
                env.copy(code);
                env.tell("The failing case is copied.");
            }
            Action::Again => self.begin(env),
        }
        Flow::Stay
    }
}

impl Screen for HandIn {
    fn title(&self) -> String {
        format!("Course work · {}", self.report.entry)
    }

    fn status(&self) -> String {
        match (self.is_done, &self.trouble) {
            (false, _) => "checking".into(),
            (true, None) => self.report.summary(),
            (true, Some(_)) => "not checked".into(),
        }
    }

    fn about(&self) -> &'static str {
        "Each function is run and held to what the exercise asks: ✓ right, ✗ wrong, – missing, ! a note. \
         Your own work is checked again whenever you save a file."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let list = inside(self.layout(env.area)[0]);
        let Input::Click(at) = input else {
            return Flow::Ignored;
        };
        let Some(row) = self.cursor.row_at(at, self.functions.len(), list) else {
            return Flow::Ignored;
        };
        self.cursor.select(row);
        self.has_chosen = true;
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.job = None;
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        for news in self.job.as_ref().map(Job::news).unwrap_or_default() {
            self.take(news);
        }
        let is_saved = self
            .source
            .as_mut()
            .is_some_and(|source| source.saves.has_news(&source.path, env));
        if is_saved || !self.is_done && self.job.is_none() {
            self.begin(env);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.source.as_ref()?.saves.wake_at()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        if self.trouble.is_some() || self.functions.is_empty() {
            return super::draw_notice(self.trouble.as_deref(), "Checking…", area, buf, theme);
        }
        let [list, detail] = self.layout(area);
        if !list.is_empty() {
            let inner = widgets::panel("Functions", list, buf, theme);
            self.cursor
                .draw(self.functions.len(), inner, buf, theme, |index, width| {
                    let name = &self.functions[index];
                    let level = self.report.verdict(name).map(|verdict| verdict.level);
                    let has_note = self.report.on(name).count() > 1
                        && level.is_some_and(|level| !level.fails());
                    let note = if has_note { " !" } else { "" }.fg(theme.caution);
                    let name = text::fit(name, usize::from(width).saturating_sub(2));
                    Line::from(vec![
                        super::sign(level, theme),
                        format!(" {name}").into(),
                        note,
                    ])
                });
        }
        let inner = widgets::panel(self.function(), detail, buf, theme);
        match &self.findings()[..] {
            [] => text::draw_wrapped("Running it…", theme.dim, inner, buf),
            findings => evidence::draw(findings, self.opened.unwrap_or(0), inner, buf, env),
        }
    }
}
