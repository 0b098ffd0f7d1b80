//! The findings on one function, with the boards of its failing case side by side.

use ratatui::prelude::*;

use crate::{
    coursework::{Content, Finding, Picture},
    packing::{self, Cell},
    reversi::{self, Color as Disk, Reversi, Square},
    tui::{
        Env, Theme,
        games::BoardView,
        screens::packing::board::{BoardView as PackingView, Frame, Tiling, Zoom},
        widgets::{self, text},
    },
};

/// The least width of one board, before those that went in are left out.
const BOARD_WIDTH: u16 = 22;
/// An 8x8 board needs this many lines, with its title and its labels.
const BOARD_HEIGHT: u16 = 10;

/// The words of `findings`, broken to `width`. Code keeps its own lines and spaces.
pub fn lines(findings: &[&Finding], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut add = |text: &str, style: Style| {
        let options = textwrap::Options::new(usize::from(width).max(4)).subsequent_indent("  ");
        lines.extend(
            textwrap::wrap(text, options)
                .into_iter()
                .map(|line| Line::styled(line.into_owned(), style)),
        );
    };
    for (index, finding) in findings.iter().enumerate() {
        if index > 0 {
            add("", Style::new());
        }
        let heading = format!(
            "{} {}",
            super::sign(Some(finding.level), theme),
            finding.finding
        );
        add(
            &heading,
            Style::new().fg(super::color(finding.level, theme)).bold(),
        );
        match &finding.case {
            Some(case) => {
                case.code
                    .lines()
                    .for_each(|line| add(line, theme.accent.into()));
                for (label, remark) in &case.remarks {
                    add(&format!("{label}: {remark}"), Style::new());
                }
            }
            None => finding
                .detail
                .lines()
                .for_each(|line| add(line, Style::new())),
        }
    }
    lines
}

/// The area of the words, and that of the boards below them.
pub fn layout(findings: &[&Finding], area: Rect, theme: &Theme) -> [Rect; 2] {
    let height = match pictures(findings) {
        [] => 0,
        _ if area.height < BOARD_HEIGHT + 3 => 0,
        _ => {
            let words = lines(findings, area.width, theme).len().min(200) as u16;
            area.height.saturating_sub(words + 1).max(BOARD_HEIGHT)
        }
    };
    Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area)
}

fn pictures<'a>(findings: &[&'a Finding]) -> &'a [Picture] {
    let case = findings.iter().find_map(|finding| finding.case.as_ref());
    case.map_or(&[], |case| &case.pictures)
}

/// Draws the words from line `first`, and the boards.
pub fn draw(findings: &[&Finding], first: usize, area: Rect, buf: &mut Buffer, env: &Env) {
    let [words, boards] = layout(findings, area, &env.theme);
    let mut lines = lines(findings, words.width, &env.theme);
    lines.drain(..first.min(lines.len()));
    if let Some(last) = usize::from(words.height)
        .checked_sub(1)
        .filter(|last| last + 1 < lines.len())
    {
        lines[last] = "…".fg(env.theme.dim).into();
    }
    text::draw_lines(lines, words, buf);
    let pictures = pictures(findings);
    let room = usize::from(boards.width / BOARD_WIDTH).max(2);
    let shown = &pictures[pictures.len().saturating_sub(room)..];
    let areas = Layout::horizontal(shown.iter().map(|_| Constraint::Fill(1)))
        .spacing(1)
        .split(boards);
    for (picture, &area) in shown
        .iter()
        .zip(areas.iter())
        .filter(|(_, area)| !area.is_empty())
    {
        draw_picture(picture, area, buf, env);
    }
}

fn draw_picture(picture: &Picture, area: Rect, buf: &mut Buffer, env: &Env) {
    let theme = &env.theme;
    let (rows, cols) = (picture.rows.len(), picture.rows[0].len());
    let cells = || (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let content = |(row, col): (usize, usize)| picture.rows[row][col].0;
    let marked: Vec<_> = cells()
        .filter(|&(row, col)| picture.rows[row][col].1)
        .collect();
    let title = picture.title[..1].to_uppercase() + &picture.title[1..];
    if rows == cols && cells().all(|at| matches!(content(at), Content::Square(_))) {
        let mut board = reversi::Board::empty(rows);
        for at in cells() {
            if let Content::Square(disk) = content(at) {
                board.set(Square::new(at.0, at.1), disk);
            }
        }
        let [top, below] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        Line::from(title.fg(theme.accent).bold())
            .centered()
            .render(top, buf);
        let position = Reversi::new(board, Disk::Black);
        let cursor = marked
            .first()
            .map(|&(row, col)| reversi::Move::Place(Square::new(row, col)));
        let view = match marked.len() {
            1 => BoardView {
                cursor,
                ..BoardView::still(&position)
            },
            _ => BoardView {
                lit: &marked,
                ..BoardView::still(&position)
            },
        };
        view.draw(below, buf, env);
    } else if cells().all(|at| matches!(content(at), Content::Cell(_))) {
        let board = packing::Board::from_fn(rows, cols, |row, col| match content((row, col)) {
            Content::Cell(cell) => cell,
            _ => Cell::Empty,
        });
        let frame = Frame::new(&board, area, Zoom::Out, theme);
        PackingView::new(&Tiling::new(&board)).draw(&title, &frame, buf, theme);
        for cell in marked
            .iter()
            .filter_map(|&(row, col)| frame.area_of(row, col))
        {
            let middle = widgets::centered(cell, 1, 1);
            "◆".fg(theme.text).bg(theme.background).render(middle, buf);
        }
    } else {
        text::draw_lines(picture.lines().into_iter().map(Line::from), area, buf);
    }
}
