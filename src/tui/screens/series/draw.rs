//! The series screen's layout: tabs, a chart or the table, the side panel and the lesson.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
    widgets::Tabs,
};

use super::{lanes, names, plotting, screen::SeriesScreen, settings::Row, view::View};
use crate::{
    series::{Error, Method},
    tui::{
        Theme,
        widgets::{
            centered,
            chart::{self, Chart},
            panel, text,
        },
    },
};

/// Where each part of a page goes. A part with no room has an empty area.
pub struct Areas {
    /// The row of tabs.
    pub tabs: Rect,
    /// The chart or the table.
    pub main: Rect,
    /// The panel of settings.
    pub settings: Rect,
    /// The panel of the sum.
    pub sum: Rect,
    /// The panel of the terms that each method takes.
    pub methods: Rect,
    /// The two lines that stand in for the panels in a small window.
    pub strip: Rect,
    formula: Rect,
    companion: Rect,
    lanes: Rect,
    lesson: Rect,
}

impl Areas {
    /// Lays `view` out in `area`.
    pub fn new(view: View, area: Rect) -> Self {
        let is_tall = area.height >= 36;
        let has_side = area.width >= 76 && area.height >= 20;
        let lanes = match view {
            View::Race if is_tall => lanes::height(2),
            View::Race if area.height >= 18 => lanes::height(1),
            _ => 0,
        };
        let has_lesson = area.width >= 76 && area.height >= 20 + lanes;
        let settings_height = Row::all(view).len() as u16 + 2;
        let below = match settings_height.max(8) {
            height if !has_side && area.width >= 44 && area.height >= height + lanes + 13 => height,
            _ => 0,
        };
        let formula = match (area.width, area.height) {
            (_, ..16) => 0,
            (80.., _) | (_, ..24) => 1,
            _ => 2,
        };
        let [tabs, formula, body, lanes, below, strip, lesson] = Layout::vertical([
            Length(1),
            Length(formula),
            Fill(1),
            Length(lanes),
            Length(below),
            Length(if has_side || below > 0 { 0 } else { 2 }),
            Length(if has_lesson { 2 } else { 0 }),
        ])
        .areas(area);
        let side_width = if has_side {
            (area.width / 4).clamp(28, 42)
        } else {
            0
        };
        let [charts, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(body);
        let [settings, sum, methods] = if has_side {
            let methods = if side.height >= 32 {
                Method::ALL.len() as u16 + 2
            } else {
                0
            };
            Layout::vertical([Length(settings_height), Fill(1), Length(methods)]).areas(side)
        } else {
            Layout::horizontal([Fill(1), Length(below.width / 2), Length(0)]).areas(below)
        };
        let padded = |area: Rect| area.inner(Margin::new(1, 0));
        let companion = if is_tall && view.companion().is_some() {
            body.height * 2 / 5
        } else {
            0
        };
        let [main, companion] = Layout::vertical([Fill(1), Length(companion)]).areas(charts);
        Self {
            tabs,
            main,
            settings,
            sum,
            methods,
            formula: padded(formula),
            companion,
            lanes: padded(lanes),
            strip: padded(strip),
            lesson: padded(lesson),
        }
    }
}

/// The tabs that fit in `area`, with `chosen` always among them.
pub fn tabs(chosen: View, area: Rect) -> impl Iterator<Item = (View, Rect)> {
    let width = |view: &View| view.name().len() as u16 + 2;
    let fits_from = |first: &usize| {
        View::ALL[*first..=chosen as usize]
            .iter()
            .map(width)
            .sum::<u16>()
            < area.width
    };
    let first = (0..=chosen as usize)
        .find(fits_from)
        .unwrap_or(chosen as usize);
    let placed = View::ALL
        .into_iter()
        .skip(first)
        .scan(area.x + 1, move |x, view| {
            let tab = Rect {
                x: *x,
                width: width(&view),
                ..area
            };
            *x = tab.right();
            Some((view, tab))
        });
    placed.take_while(move |(_, tab)| tab.right() <= area.right())
}

impl SeriesScreen {
    /// Draws the method's name and what it sums. With room for only one, the formula stays.
    fn draw_formula(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let method = match self.view {
            View::Rounding => Method::Taylor,
            _ => self.settings.question.method,
        };
        let name = Some(names::full_name(method, theme))
            .filter(|name| name.chars().count() <= area.width.into());
        let name = name
            .unwrap_or(names::name(method, theme))
            .fg(chart::color(method as usize, theme))
            .bold();
        let formula = names::formula(method, theme).bold();
        let lines = match area.height {
            2.. => vec![name.into(), formula.into()],
            _ if name.width() + formula.width() + 2 > area.width.into() => vec![formula.into()],
            _ => vec![Line::from(vec![name, "  ".into(), formula])],
        };
        text::draw_lines(lines, area, buf);
    }

    /// Draws the whole page.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let areas = Areas::new(self.view, area);
        let shown: Vec<View> = tabs(self.view, areas.tabs).map(|(view, _)| view).collect();
        Tabs::new(
            shown
                .iter()
                .map(|view| format!(" {} ", view.name()).fg(theme.dim)),
        )
        .select(shown.iter().position(|&view| view == self.view))
        .highlight_style(Style::new().fg(theme.text).patch(theme.selected()))
        .padding("", "")
        .divider("")
        .render(
            Rect {
                x: areas.tabs.x + 1,
                width: areas.tabs.width - 1,
                ..areas.tabs
            },
            buf,
        );
        match (self.view, self.drawing(self.view)) {
            (View::Table, _) => {
                panel("Every term", areas.main, buf, theme);
                self.draw_table(inside_panel(areas.main), buf, theme);
            }
            (_, Some(Err(error))) => {
                draw_refusal(error, panel("", areas.main, buf, theme), buf, theme)
            }
            (_, Some(Ok((_, Some(race))))) => {
                lanes::draw(race, self.step_index(), areas.lanes, buf, theme)
            }
            _ => {}
        }
        if let Some(chart) = self.chart(theme) {
            draw_in_panel(chart, areas.main, buf, theme);
        }
        if let Some(view) = self.view.companion()
            && let Some(Ok((figure, _))) = self.drawing(view)
        {
            let chart = plotting::chart(figure, self.settings.scale(view));
            draw_in_panel(chart, areas.companion, buf, theme);
        }
        self.draw_formula(areas.formula, buf, theme);
        self.draw_side(&areas, buf, theme);
        let lesson = text::wrap(self.view.lesson(), areas.lesson.width.into());
        let [_, rows] =
            Layout::vertical([Fill(1), Length(lesson.len() as u16)]).areas(areas.lesson);
        text::draw_lines(
            lesson
                .into_iter()
                .map(|line| Line::from(line).fg(theme.dim)),
            rows,
            buf,
        );
        if let Some((_, prompt)) = &self.prompt {
            prompt.draw(area, buf, theme);
        }
    }
}

/// Draws a chart in a border that holds its title and the name of its horizontal axis.
fn draw_in_panel(mut chart: Chart, area: Rect, buf: &mut Buffer, theme: &Theme) {
    if area.is_empty() {
        return;
    }
    let title = std::mem::take(&mut chart.title);
    // What comes before the colon is said above the chart too.
    let is_long = title.chars().count() + 5 > area.width.into();
    let short = title.split_once(": ").filter(|_| is_long);
    panel(short.map_or(&title, |(_, end)| end), area, buf, theme);
    let x_label = format!(" {} ", std::mem::take(&mut chart.x_label));
    let bottom = Rect {
        y: area.bottom() - 1,
        height: 1,
        ..area
    };
    Line::from(x_label.fg(theme.dim))
        .centered()
        .render(bottom, buf);
    chart.draw(inside_panel(area), buf, theme);
}

/// The area that a chart gets in a panel at `area`.
pub fn inside_panel(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

/// Says in the middle of `area` why there is nothing to show.
pub fn draw_refusal(error: &Error, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let lines = text::wrap(&sentence(error), usize::from(area.width.min(46)));
    let area = centered(area, area.width, lines.len() as u16);
    text::draw_lines(
        lines
            .into_iter()
            .map(|line| Line::from(line).fg(theme.caution).centered()),
        area,
        buf,
    );
}

/// An error as a sentence.
pub fn sentence(error: &Error) -> String {
    let text = error.to_string();
    text.strip_prefix("the ")
        .map_or_else(|| format!("{text}."), |rest| format!("The {rest}."))
}
