//! What surrounds every screen: the title line, the key bar, messages and the help.

use ratatui::{prelude::*, widgets::Clear};
use unicode_width::UnicodeWidthStr;

use crate::tui::{
    Command, Env, Key, Screen,
    widgets::{self, text},
};

const GAP: usize = 2;

/// The keys that every screen has.
pub fn common_commands(shows_back: bool, shows_quit: bool) -> Vec<Command> {
    let help = Command::new(vec![Key::Char('?')], "help", "Show or close this help");
    let back = Command::new(vec![Key::Esc], "back", "Go back");
    let quit = Command::new(vec![Key::Char('q')], "quit", "Quit; so does Ctrl-C");
    [
        Some(help),
        shows_back.then_some(back),
        shows_quit.then_some(quit),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The keys that every text field has.
pub fn typing_commands() -> Vec<Command> {
    vec![
        Command::new(vec![Key::Enter], "accept", "Accept the text"),
        Command::new(vec![Key::Esc], "cancel", "Stop typing"),
    ]
}

/// The window less the title line and the key bar.
pub fn content_area(window: Rect) -> Rect {
    window.inner(Margin::new(0, 1))
}

/// Draws the title line, the key bar and any message.
pub fn draw_frame(screen: &dyn Screen, key_bar: &[(u16, Command)], buf: &mut Buffer, env: &Env) {
    let (theme, window) = (&env.theme, buf.area);
    let top = Rect {
        height: 1,
        ..window
    };
    let bottom = Rect {
        y: window.bottom() - 1,
        ..top
    };
    for line in [top, bottom] {
        buf.set_style(line, Style::new().bg(theme.surface));
    }
    let mut title = Line::from(vec![
        Span::styled(" Plyground ", theme.selected()),
        format!(" {} ", screen.title()).bold(),
    ]);
    let room = |title: &Line| usize::from(window.width).saturating_sub(title.width() + 2);
    let status = screen.status();
    // In a narrow window the program's name gives way to the status.
    if !status.is_empty() && text::fit_parts(&status, room(&title)).is_empty() {
        title.spans.remove(0);
    }
    let room = room(&title);
    title.render(top, buf);
    Line::from(format!("{} ", text::fit_parts(&status, room)))
        .fg(theme.dim)
        .right_aligned()
        .render(
            Rect {
                x: window.width - room as u16 - 1,
                width: room as u16 + 1,
                ..top
            },
            buf,
        );
    if let Some(caption) = screen.caption(env).filter(|_| key_bar.is_empty()) {
        // In a narrow window it also takes the last line of the screen, which leaves that free.
        let lines = text::wrap(caption, usize::from(window.width).saturating_sub(2));
        for (line, row) in lines.into_iter().rev().zip(window.rows().rev()) {
            Clear.render(row, buf);
            let line = Line::from(line).fg(theme.text).bg(theme.surface);
            line.bold().centered().render(row, buf);
        }
    }
    for (x, command) in key_bar {
        let line = Line::from(vec![
            command.name.as_str().fg(theme.accent).bold(),
            format!(" {}", command.label).fg(theme.dim),
        ]);
        buf.set_line(*x, bottom.y, &line, window.width - x);
    }
    if let Some(notice) = &env.notice {
        let (mark, color) = if notice.is_warning {
            ("!", theme.caution)
        } else {
            ("•", theme.accent)
        };
        let style = if theme.has_color() {
            Style::new().fg(theme.on_accent).bg(color)
        } else {
            theme.selected()
        };
        let mut lines = text::wrap(&notice.text, usize::from(window.width).saturating_sub(4));
        lines.truncate(usize::from(env.area.height).min(4));
        for (index, line) in lines.iter().enumerate() {
            let line = format!(
                " {} {line}{}",
                if index == 0 { mark } else { " " },
                " ".repeat(window.width.into())
            );
            let y = bottom.y - (lines.len() - index) as u16;
            Clear.render(Rect { y, ..top }, buf);
            buf.set_string(0, y, line, style.not_bold());
        }
    }
}

/// The key of the key bar's command in `column`.
pub fn key_at(column: u16, key_bar: &[(u16, Command)]) -> Option<Key> {
    let is_hit =
        |(x, command): &&(u16, Command)| (*x..x + bar_width(command) as u16).contains(&column);
    key_bar.iter().find(is_hit)?.1.clicked
}

fn bar_width(command: &Command) -> usize {
    command.name.width() + 1 + command.label.width()
}

/// The commands that fit, with their columns: the screen's from the left, the common ones at the right.
pub fn key_bar(own: Vec<Command>, common: Vec<Command>, width: u16) -> Vec<(u16, Command)> {
    let common_from = (usize::from(width) + 1)
        .saturating_sub(common.iter().map(|command| bar_width(command) + GAP).sum());
    let mut placed = Vec::new();
    let mut place = |commands: Vec<Command>, mut x: usize, end: usize| {
        for command in commands
            .into_iter()
            .filter(|command| !command.label.is_empty())
        {
            let width = bar_width(&command);
            if x + width <= end {
                placed.push((x as u16, command));
                x += width + GAP;
            }
        }
    };
    place(own, 1, common_from.saturating_sub(GAP));
    place(common, common_from, width.into());
    placed
}

fn help_width(env: &Env) -> u16 {
    env.area.width.min(80)
}

/// The help: a few sentences `about` the screen, and then its keys.
pub fn help_lines(about: &str, mut commands: Vec<Command>, env: &Env) -> Vec<Line<'static>> {
    let width = usize::from(help_width(env)).saturating_sub(4);
    commands.extend(common_commands(true, true).into_iter().skip(1));
    let mut lines: Vec<Line> = text::wrap(about, width)
        .into_iter()
        .map(|line| line.fg(env.theme.dim).into())
        .collect();
    lines.push(Line::default());
    lines.extend(Command::lines(&commands, width, &env.theme));
    lines
}

/// How many lines of the help do not fit.
pub fn help_overflow(lines: &[Line], env: &Env) -> usize {
    (lines.len() + 2).saturating_sub(env.area.height.into())
}

/// Draws the help, from line `scroll` on.
pub fn draw_help(lines: Vec<Line>, scroll: usize, buf: &mut Buffer, env: &Env) {
    let overflow = help_overflow(&lines, env);
    let title = if overflow > 0 {
        "Help · ↑↓ for more"
    } else {
        "Help"
    };
    let inner = widgets::popup(
        title,
        widgets::centered(env.area, help_width(env), lines.len() as u16 + 2),
        buf,
        &env.theme,
    );
    text::draw_lines(lines.into_iter().skip(scroll.min(overflow)), inner, buf);
}

/// Says that the window is smaller than `content` and the frame need, in as many words as fit.
pub fn draw_too_small(content: Size, buf: &mut Buffer, env: &Env) {
    let window = buf.area;
    let message = format!(
        "Too small: the window needs {}x{}. q quits.",
        content.width,
        content.height + 2
    );
    let lines = text::wrap(&message, window.width.into());
    let area = widgets::centered(window, window.width, lines.len() as u16);
    text::draw_lines(
        lines
            .into_iter()
            .map(|line| Line::from(line).fg(env.theme.caution).centered()),
        area,
        buf,
    );
}
