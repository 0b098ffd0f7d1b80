//! How the picker looks: the folder's list, and a glimpse of what is chosen.

use ratatui::prelude::*;

use super::{
    Kind, Picker,
    folder::{Entry, Sort},
};
use crate::{
    text::{count, grouped, printable},
    tui::{
        Theme,
        widgets::{panel, text},
    },
};

/// The list's panel and the glimpse's, which is beside it, below it, or nowhere.
fn panels(area: Rect) -> [Rect; 2] {
    match (area.width, area.height) {
        (76.., _) => {
            let list = Constraint::Length((area.width / 2).min(72));
            Layout::horizontal([list, Constraint::Fill(1)]).areas(area)
        }
        (_, 24..) => Layout::vertical([Constraint::Fill(2), Constraint::Fill(1)]).areas(area),
        _ => [area, Rect::ZERO],
    }
}

/// Where the rows go, in the screen's `area`, and the two lines of remarks below them.
pub fn list_areas(area: Rect) -> [Rect; 2] {
    let inner = panels(area)[0].inner(Margin::new(1, 1));
    Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(inner)
}

impl Picker {
    /// Draws all but the prompt.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let ([list, side], [rows, remark]) = (panels(area), list_areas(area));
        let folder = printable(&self.folder.to_string_lossy());
        let room = usize::from(list.width).saturating_sub(6);
        panel(&text::fit_end(&folder, room), list, buf, theme);
        let shown = self.shown();
        let line = |index: usize, width| row(&shown[index], width, theme);
        self.cursor.draw(shown.len(), rows, buf, theme, line);
        let remark = remark.inner(Margin::new(1, 0));
        text::draw_wrapped(&self.remark(), theme.dim, remark, buf);
        if let Some(entry) = self.chosen().filter(|_| !side.is_empty()) {
            let name = match entry.sort {
                Sort::Here => "In this folder",
                Sort::Parent => "In the folder above",
                _ => &entry.name,
            };
            let inner = panel(name, side, buf, theme);
            let lines = self.glimpse.lines.iter();
            let lines = lines.map(|line| text::fit(line, inner.width.into()).fg(theme.dim).into());
            text::draw_lines(lines, inner, buf);
        }
    }

    /// What the list leaves out, and what it lacks.
    fn remark(&self) -> String {
        let hidden = self.entries.len() - self.shown().len();
        let has_wanted = self.entries.iter().any(|entry| entry.sort == Sort::Wanted);
        let lack = match self.wanted.kind {
            _ if self.listing.is_some() => return "Reading the folder…".into(),
            Kind::Folder => return "Enter goes into a folder; the first row chooses it.".into(),
            Kind::Files(_) if has_wanted || self.shows_all => "",
            Kind::Files(_) => "Nothing here to open. ",
        };
        match hidden {
            0 => lack.into(),
            _ => format!("{lack}Press a for {}.", count(hidden, "other file")),
        }
    }
}

fn row(entry: &Entry, width: u16, theme: &Theme) -> Line<'static> {
    let size = format!("{} kB ", grouped(entry.bytes.div_ceil(1024)));
    let (size, style) = match entry.sort {
        Sort::Here => (String::new(), Style::new().bold()),
        Sort::Parent | Sort::Folder => (String::new(), theme.accent.into()),
        Sort::Wanted => (size, theme.text.into()),
        Sort::Other => (size, theme.dim.into()),
    };
    let room = usize::from(width).saturating_sub(size.len() + 1);
    let name = Span::styled(text::padded(&entry.name, room), style);
    Line::from(vec![name, " ".into(), size.fg(theme.dim)])
}
