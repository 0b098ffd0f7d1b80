//! Beside the chart: the values that can be changed, and the sum that follows from them.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::{
    digits,
    draw::{Areas, sentence},
    names,
    screen::SeriesScreen,
    settings::Row,
    work::Summed,
};
use crate::{
    series::{Count, Method, Wide, axis::extent},
    text::grouped,
    tui::{
        Theme,
        widgets::{chart, panel, sparkline, text},
    },
};

/// The rows of the sum that always show.
const MAIN_RESULTS: usize = 4;

impl SeriesScreen {
    /// A row's value, as it would be typed.
    pub(super) fn row_text(&self, row: Row) -> String {
        match row {
            Row::Setting(setting) => self.settings.text(setting, self.view),
            Row::Stop => self.settings.question.stop.name().into(),
            Row::Terms => self
                .settings
                .terms
                .map_or("auto".into(), |terms| terms.to_string()),
            Row::Step => self
                .steps()
                .get(self.step_index())
                .map(u64::to_string)
                .unwrap_or_default(),
            Row::Cursor => self
                .cursor_x()
                .map_or("off".into(), |x| Wide::from_f64(x).in_full()),
        }
    }

    /// The rows that show, each with its line.
    pub(super) fn row_areas(&self, areas: &Areas) -> Vec<(Row, Rect)> {
        if areas.settings.is_empty() {
            return areas
                .strip
                .rows()
                .take(1)
                .map(|line| (self.chosen_row(), line))
                .collect();
        }
        Row::all(self.view)
            .into_iter()
            .zip(areas.settings.inner(Margin::new(1, 1)).rows())
            .collect()
    }

    /// Draws the side panel, or the strip that stands in for it.
    pub(super) fn draw_side(&self, areas: &Areas, buf: &mut Buffer, theme: &Theme) {
        let rows = self.row_areas(areas);
        if areas.settings.is_empty() {
            let line = match self.sum.done() {
                Some((_, Ok(Summed { value: answer, .. }))) => Line::from(format!(
                    " n {}  error {}  sum {}  bound {}",
                    short(&answer.n),
                    answer.error,
                    answer.sum.in_full(),
                    answer.bound
                )),
                Some((_, Err(error))) => Line::from(sentence(error)).fg(theme.caution),
                None => Line::default(),
            };
            // A number that is cut short would mislead, so the line ends with a whole one.
            let mut shown = line.to_string();
            while shown.len() > areas.strip.width.into()
                && let Some((kept, _)) = shown.rsplit_once("  ")
            {
                shown.truncate(kept.len());
            }
            let shown = Line::styled(text::fit(&shown, areas.strip.width.into()), line.style);
            text::draw_lines([Line::default(), shown], areas.strip, buf);
        } else {
            self.draw_terms_by_method(
                panel("Terms by method", areas.methods, buf, theme),
                buf,
                theme,
            );
            panel("Settings", areas.settings, buf, theme);
            self.draw_sum(panel("Sum", areas.sum, buf, theme), buf, theme);
        }
        for (row, line) in rows {
            self.draw_row(row, line, buf, theme);
        }
    }

    fn draw_row(&self, row: Row, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let is_chosen = row == self.chosen_row();
        // In a narrow panel the chosen value needs the room of its arrows.
        let has_arrows = area.width >= 26;
        let room = usize::from(area.width)
            .saturating_sub(row.label().len() + if has_arrows { 6 } else { 3 });
        let value = text::fit(&self.row_text(row), room);
        let is_overruled = self.settings.terms.is_some() && row == Row::Stop;
        let value = match (is_chosen, has_arrows) {
            (true, true) => Span::styled(format!("‹ {value} ›"), theme.selected()),
            (true, false) => Span::styled(value, theme.selected()),
            (false, true) if value.len() + 2 <= room => format!("{value}  ").into(),
            (false, _) => value.into(),
        };
        let value = if is_overruled && !is_chosen {
            value.fg(theme.dim)
        } else {
            value
        };
        let inner = area.inner(Margin::new(1, 0));
        text::labelled(row.label(), value, inner.width, theme).render(inner, buf);
    }

    fn draw_terms_by_method(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let Some((_, counts)) = self.terms_by_method.done() else {
            return;
        };
        let lines = Method::ALL.into_iter().zip(counts).map(|(method, count)| {
            let count = match count {
                Ok(count) => short(count).fg(chart::color(method as usize, theme)),
                Err(_) => "not at this x".fg(theme.dim),
            };
            text::labelled(names::name(method, theme), count, area.width, theme)
        });
        text::draw_lines(lines, area, buf);
    }

    fn draw_sum(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (question, summed) = match self.sum.done() {
            Some(((question, _), Ok(summed))) => (question, summed),
            Some((_, Err(error))) => {
                return text::draw_wrapped(&sentence(error), theme.caution, area, buf);
            }
            None => return,
        };
        let (mut lines, residuals) = (results(summed, area.width, theme), &summed.residuals);
        // The sparkline and its caption come before the lesser results.
        lines.truncate(usize::from(area.height).saturating_sub(4).max(MAIN_RESULTS));
        let spare = area.height.saturating_sub(lines.len() as u16);
        let [values, _, caption, spark] = Layout::vertical([
            Length(lines.len() as u16),
            Length(u16::from(spare > 5)),
            Length(u16::from(spare > 1)),
            Fill(1),
        ])
        .areas(area);
        text::draw_lines(lines, values, buf);
        text::draw_lines(
            [Line::from(if area.width < 22 {
                "residual (log)"
            } else {
                "residual by term (log)"
            })
            .fg(theme.dim)],
            caption,
            buf,
        );

        let (low, high) = extent(residuals.iter().copied());
        // A few terms get wider bars.
        let repeats = (usize::from(spark.width) / residuals.len().max(1)).max(1);
        let bars: Vec<f64> = residuals
            .iter()
            .flat_map(|&value| std::iter::repeat_n(value, repeats))
            .collect();

        sparkline(
            &bars,
            low..=high,
            chart::color(question.method as usize, theme),
            spark,
            buf,
        );
    }
}

fn results(summed: &Summed, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let (answer, sum) = (&summed.value, summed.value.sum.in_full());
    let mut first = text::labelled("sum", sum.clone(), width, theme);
    first.spans.pop();
    first.extend(digits::lit(
        &sum,
        digits::right_length(&sum, &summed.logarithm),
        theme,
    ));
    let by_rule = |rule: usize| {
        summed
            .counts
            .as_ref()
            .map(|counts| Span::from(short(&counts[rule])))
    };
    let rest = [
        ("n", Some(short(&answer.n).bold())),
        ("bound", Some(answer.bound.to_string().into())),
        (
            if width < 22 { "error" } else { "true error" },
            Some(answer.error.to_string().into()),
        ),
        ("n by error", by_rule(0)),
        ("rounding", Some(answer.rounding.to_string().into())),
        ("n by bound", by_rule(1)),
        ("n by term", by_rule(2)),
    ];
    let rest = rest
        .into_iter()
        .filter_map(|(label, value)| Some(text::labelled(label, value?, width, theme)));
    [first].into_iter().chain(rest).collect()
}

/// A count in at most 15 cells.
pub fn short(count: &Count) -> String {
    match count.to_u64() {
        Some(count @ ..1_000_000_000_000) => grouped(count),
        _ => format!("{:.3}", count.rounded()),
    }
}
