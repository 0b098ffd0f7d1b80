//! A class as a grid of students by functions, which fills as they are checked.

use std::{path::Path, sync::Arc};

use ratatui::prelude::*;

use super::{
    hand_in::HandIn,
    headings::{self, Heading},
    sign,
};
use crate::{
    coursework::{Exercise, Level, Report, Work, check_class, columns, grade_book, race::Race},
    packing::{
        Board,
        run::{Setup, Strategy},
    },
    store::write_atomically,
    text::count,
    tui::{
        Access, Controls, Env, Flow, Input, Job, Key, Keys, Opened, SaveAs, Screen,
        widgets::{self, ListAction, ListCursor, Prompt, text},
    },
};

const NAME_WIDTHS: (u16, u16) = (10, 28);
/// The lines below the grid, which tell of the chosen cell.
const CAPTION_HEIGHT: u16 = 5;
const SIGNS: &str = "✓ right  ✗ wrong  – missing  ! note";
/// The board of the race that a key starts. A round on it takes about a second for each student.
const RACE_SIDE: usize = 10;

enum News {
    Found(Vec<Work>),
    Checked(usize, Report),
    Failed(String),
}

/// The screen of a class.
pub struct Class {
    works: Arc<[Work]>,
    /// A report for each work, which has no findings until it is checked.
    reports: Vec<Report>,
    functions: Vec<String>,
    finding: Option<Job<News>>,
    checking: Option<Job<News>>,
    trouble: Option<String>,
    row: ListCursor,
    column: ListCursor,
}

/// Where the parts of the grid lie.
struct Grid {
    heading: Rect,
    rows: Rect,
    caption: Rect,
    name_width: u16,
    columns: Vec<Heading>,
}

impl Class {
    /// Looks for the hand-ins at `path`, and then checks them.
    pub fn new(path: &Path, exercise: Option<Exercise>, env: &Env) -> Self {
        let path = path.to_owned();
        let finding = env.spawn(move |link| {
            link.send(
                Work::class(&path, exercise)
                    .map_or_else(|error| News::Failed(error.to_string()), News::Found),
            );
        });
        Self {
            works: Arc::new([]),
            reports: Vec::new(),
            functions: Vec::new(),
            finding: Some(finding),
            checking: None,
            trouble: None,
            row: ListCursor::default(),
            column: ListCursor::default(),
        }
    }

    fn waiting(&self) -> Vec<usize> {
        (0..self.reports.len())
            .filter(|&index| self.reports[index].findings.is_empty())
            .collect()
    }

    fn check_the_rest(&mut self, env: &Env) {
        let (waiting, threads) = (self.waiting(), env.resources.threads);
        let works: Vec<_> = waiting
            .iter()
            .map(|&index| self.works[index].clone())
            .collect();
        self.checking = Some(env.spawn(move |link| {
            let tell = |index: usize, report: &Report| {
                link.send(News::Checked(waiting[index], report.clone()))
            };
            match check_class(&works, threads, link.stop(), &tell) {
                // The notes that compare entries are known only once all have been checked.
                Ok(reports) => (0..)
                    .zip(&reports)
                    .for_each(|(index, report)| tell(index, report)),
                Err(error) => link.send(News::Failed(error.to_string())),
            }
        }));
    }

    fn function(&self) -> &str {
        self.functions
            .get(self.column.index())
            .map_or("", String::as_str)
    }

    fn grid(&self, area: Rect) -> Grid {
        let longest = self
            .reports
            .iter()
            .map(|report| Line::from(&report.entry[..]).width())
            .max();
        let name_width = (longest.unwrap_or(0).min(99) as u16 + 3)
            .clamp(NAME_WIDTHS.0, NAME_WIDTHS.1)
            .min(area.width / 3);
        let room = Rect {
            x: area.x + name_width,
            width: area.width - name_width,
            ..area
        };
        let columns = headings::lay_out(&self.functions, self.column.index(), room);
        // The rows stay where they are as the columns scroll.
        let tallest = (0..self.functions.len())
            .flat_map(|chosen| headings::lay_out(&self.functions, chosen, room))
            .map(|column| column.lines.len() as u16);
        let [heading, rows, caption] = Layout::vertical([
            Constraint::Length(tallest.max().unwrap_or(0).min(area.height / 2)),
            Constraint::Fill(1),
            Constraint::Length(CAPTION_HEIGHT),
        ])
        .areas(area);
        Grid {
            heading,
            rows,
            caption,
            name_width,
            columns,
        }
    }

    fn race(&self, env: &mut Env) -> Opened {
        let setup = Setup::new(Board::new(RACE_SIDE, RACE_SIDE)?, Strategy::Classic);
        super::open_race(
            Race::new(self.works.to_vec(), setup)?,
            env.fresh_seed(),
            None,
            env,
        )
    }

    fn draw_headings(&self, grid: &Grid, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        for column in &grid.columns {
            let is_chosen = column.index == self.column.index();
            let color = if is_chosen { theme.accent } else { theme.dim };
            let lines = column.lines.iter();
            let lines = lines.map(|line| Line::styled(line, color).centered());
            let blanks = usize::from(grid.heading.height).saturating_sub(lines.len());
            let lines = std::iter::repeat_n(Line::default(), blanks).chain(lines);
            text::draw_lines(lines, column.part_of(grid.heading), buf);
        }
        let before = grid.columns.first().map_or(0, |column| column.index);
        let after = self.functions.len() - before - grid.columns.len();
        let hidden = [('←', before), ('→', after)].into_iter();
        let hidden = hidden.filter(|&(_, count)| count > 0);
        text::draw_lines(
            hidden
                .map(|(arrow, count)| Line::styled(format!("{arrow} {count} more"), theme.caution)),
            Rect {
                width: grid.name_width,
                ..grid.heading
            },
            buf,
        );
    }

    fn draw_caption(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (theme, function) = (&env.theme, self.function());
        let Some(report) = self.reports.get(self.row.index()) else {
            return;
        };
        let title =
            [&report.entry[..], function].join(if function.is_empty() { "" } else { " · " });
        let inner = widgets::panel(&title, area, buf, theme);
        let signs = Line::from(format!(" {SIGNS} ")).fg(theme.dim).centered();
        signs.render(area.rows().next_back().unwrap_or_default(), buf);
        let right = self.reports.iter().filter(|report| {
            report
                .verdict(function)
                .is_some_and(|found| found.level == Level::Ok)
        });
        let tried = self
            .reports
            .iter()
            .filter(|report| report.verdict(function).is_some());
        let (words, color) = match report.verdict(function) {
            Some(verdict) => (&verdict.finding[..], super::color(verdict.level, theme)),
            None if report.findings.is_empty() => ("Not checked yet.", theme.dim),
            None => ("Not part of this hand-in.", theme.dim),
        };
        let [top, last] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inner);
        text::draw_wrapped(words, color, top, buf);
        if !report.findings.is_empty() {
            let class = format!("Class: {} of {} right", right.count(), tried.count());
            text::labelled(&report.summary(), class.fg(theme.dim), last.width, theme)
                .render(last, buf);
        }
    }
}

/// What a key asks of a class's screen.
pub enum Action {
    /// Choose a student.
    Row(ListAction),
    /// Choose a function.
    Column(isize),
    /// Open the chosen hand-in.
    Open,
    /// Save the grade book.
    Save(Access),
    /// Race the packing heuristics.
    Race,
}

impl Controls for Class {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let sideways = [
            (Key::Left, Action::Column(-1)),
            (Key::Right, Action::Column(1)),
        ];
        let is_checked = self
            .reports
            .get(self.row.index())
            .is_some_and(|report| !report.findings.is_empty());
        let is_done = !self.reports.is_empty() && self.waiting().is_empty();
        let packs = self.works.iter().any(Work::has_heuristic);
        Keys::new()
            .with(ListCursor::keys("Choose a student"), Action::Row)
            .keys(sideways, "function", "Choose a function")
            .when(is_checked, |keys| {
                keys.key(
                    Key::Enter,
                    Action::Open,
                    "open",
                    "See this student's findings",
                )
            })
            .given(env.access().filter(|_| is_done), |keys, access| {
                keys.key(
                    's',
                    Action::Save(access),
                    "save",
                    "Save the grade book, as CSV",
                )
            })
            .when(packs, |keys| {
                keys.key(
                    'p',
                    Action::Race,
                    "race",
                    "Rank the packing heuristics on the same pieces",
                )
            })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Row(action) => self.row.act(action, self.reports.len()),
            Action::Column(step) => self
                .column
                .act(ListAction::Move(step), self.functions.len()),
            Action::Open => {
                let report = self.reports[self.row.index()].clone();
                return Flow::Open(Box::new(HandIn::showing(report, self.function())));
            }
            Action::Save(access) => {
                let reports = self.reports.clone();
                let prompt = Prompt::new(
                    "Save the grade book",
                    "A line for each student.",
                    "grades.csv",
                );
                return Flow::Save(Box::new(SaveAs::new(access, prompt, move |path| {
                    Ok(write_atomically(
                        path,
                        grade_book::csv(&reports)?.as_bytes(),
                    )?)
                })));
            }
            Action::Race => return Flow::open_or_warn(self.race(env), env),
        }
        Flow::Stay
    }
}

impl Screen for Class {
    fn title(&self) -> String {
        "Course work · the class".into()
    }

    fn status(&self) -> String {
        let (all, failing) = (
            self.reports.len(),
            self.reports.iter().filter(|report| report.fails()).count(),
        );
        match self.waiting().len() {
            _ if all == 0 || self.trouble.is_some() => String::new(),
            0 => format!("{} of {} right", all - failing, count(all, "hand-in")),
            waiting => format!("checked {} of {all}", all - waiting),
        }
    }

    fn about(&self) -> &'static str {
        "A row for each student and a column for each function: ✓ right, ✗ wrong, – missing, ! a note."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let grid = self.grid(env.area);
        let Input::Click(at) = input else {
            return Flow::Ignored;
        };
        let Some(row) = self.row.row_at(at, self.reports.len(), grid.rows) else {
            return Flow::Ignored;
        };
        self.row.select(row);
        let mut columns = grid.columns.iter();
        if let Some(column) = columns.find(|column| column.part_of(grid.rows).contains(at)) {
            self.column.select(column.index);
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.checking = None;
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let news: Vec<_> = self
            .finding
            .iter()
            .chain(&self.checking)
            .flat_map(Job::news)
            .collect();
        for news in news {
            match news {
                News::Found(works) => {
                    self.reports = works
                        .iter()
                        .map(|work| Report::empty(&work.hand_in))
                        .collect();
                    self.works = works.into();
                }
                News::Checked(index, report) => {
                    let chosen = self.function().to_owned();
                    self.reports[index] = report;
                    self.functions = columns(&self.reports);
                    self.column.select(
                        self.functions
                            .iter()
                            .position(|name| *name == chosen)
                            .unwrap_or(0),
                    );
                }
                News::Failed(trouble) => self.trouble = Some(trouble),
            }
        }
        if self.checking.is_none() && self.trouble.is_none() && !self.waiting().is_empty() {
            self.check_the_rest(env);
        }
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        if self.trouble.is_some() || self.reports.is_empty() {
            return super::draw_notice(
                self.trouble.as_deref(),
                "Looking for the hand-ins…",
                area,
                buf,
                theme,
            );
        }
        let grid = self.grid(area);
        self.draw_headings(&grid, buf, env);
        for (row, line) in self.row.rows(self.reports.len(), grid.rows) {
            let (report, is_chosen) = (&self.reports[row], row == self.row.index());
            let name = text::fit(
                &report.entry,
                usize::from(grid.name_width).saturating_sub(3),
            );
            match is_chosen {
                true => format!("▸ {name}")
                    .fg(theme.accent)
                    .bold()
                    .render(line, buf),
                false => Span::from(format!("  {name}")).render(line, buf),
            }
            for column in &grid.columns {
                let function = &self.functions[column.index];
                let level = report.verdict(function).map(|verdict| verdict.level);
                let is_shown = level.is_some() || report.findings.is_empty();
                let sign = if is_shown {
                    sign(level, theme)
                } else {
                    " ".into()
                };
                Line::from(sign)
                    .centered()
                    .render(column.part_of(line), buf);
                if is_chosen && column.index == self.column.index() {
                    buf.set_style(column.part_of(line), theme.selected());
                }
            }
        }
        self.draw_caption(grid.caption, buf, env);
    }
}
