//! From a figure to the chart of it, with the cursor and as far as the animation has come.

use super::{names, screen::SeriesScreen, view::View};
use crate::{
    series::{
        Method, Wide,
        figure::{Figure, Scale},
    },
    tui::{
        Theme,
        widgets::chart::{self, Chart, Curve},
    },
};

/// How many earlier partial sums stay as faint lines.
const GHOSTS: usize = 12;

/// The whole of a figure.
pub fn chart(figure: &Figure, scale: Scale) -> Chart {
    let curves = figure.curves.iter().enumerate().map(|(look, curve)| {
        let points = curve.points.iter().map(|&(x, y)| (x, scale.position(y)));
        Curve::new(&curve.label, look, points.collect())
    });
    Chart {
        title: figure.title.clone(),
        x_label: figure.x_label().into(),
        y_label: figure.y_label.into(),
        curves: curves.collect(),
        scale: if scale == Scale::Log {
            chart::Scale::Log10
        } else {
            chart::Scale::Linear
        },
        whole_x: figure.counts_terms,
        x_range: Some(figure.x_extent()),
        y_range: Some(figure.y_extent(scale)),
        level: figure
            .level
            .as_ref()
            .map(|(label, value)| (label.clone(), scale.position(*value))),
        cursor: None,
    }
}

impl SeriesScreen {
    /// The figure as it is saved or copied: of the partial sums, only those in the legend.
    pub(super) fn figure_to_keep(&self) -> Option<Figure> {
        let figure = self.figure()?;
        let newest = self.step_index() + 1;
        let is_kept = |index: usize| {
            self.view != View::Sums || index == 0 || index == newest || index + 1 == newest
        };
        let curves = figure
            .curves
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_kept(index));
        let Figure {
            counts_terms,
            y_label,
            y_limits,
            ..
        } = *figure;
        Some(Figure {
            title: figure.title.clone(),
            curves: curves.map(|(_, curve)| curve.clone()).collect(),
            level: figure.level.clone(),
            counts_terms,
            y_label,
            y_limits,
        })
    }

    /// Where on the horizontal axis the cursor stands.
    pub(super) fn cursor_x(&self) -> Option<f64> {
        Some(self.figure()?.curves[0].points[self.cursor_index()?].0)
    }

    /// This page's chart.
    pub(super) fn chart(&self, theme: &Theme) -> Option<Chart> {
        let (figure, scale) = (self.figure_to_keep()?, self.settings.scale(self.view));
        let mut chart = chart(&figure, scale);
        // The figure's own label heads a column of its CSV, and so has to stay.
        if let (View::Rounding, [_, plain]) = (self.view, &mut chart.curves[..]) {
            plain.label = "double (f64)".into();
        }
        if let Some(index) = self.cursor_index() {
            for (curve, values) in chart.curves.iter_mut().zip(&figure.curves) {
                let value = values.points[index].1;
                // Of one width, so that the legend stands still as the cursor moves.
                let reading = if self.view == View::Sums && value.log10() < 3.0 {
                    format!("{:.5}", value.to_f64())
                } else {
                    value.to_string()
                };
                curve.label += &format!(": {reading:9}");
            }
        }
        chart.cursor = self
            .cursor_x()
            .map(|x| (format!(" {} ", Wide::from_f64(x).in_full()), x));
        match self.view {
            View::Race => self.stop_at_step(&mut chart, theme),
            View::Sums => self.add_earlier_sums(&mut chart, scale, theme),
            _ => {}
        }
        Some(chart)
    }

    fn stop_at_step(&self, chart: &mut Chart, theme: &Theme) {
        let Some(&n) = self.steps().get(self.step_index()) else {
            return;
        };
        for curve in &mut chart.curves {
            curve.points.retain(|point| point.0 <= n as f64);
            // A method keeps its colour when others cannot run.
            curve.look = Method::ALL
                .iter()
                .position(|method| method.name() == curve.label);
            if let Some(look) = curve.look {
                curve.label = names::short_name(Method::ALL[look], theme).into();
            }
        }
        // The axis widens in a few jumps, so that the quick methods are seen up close first.
        if let Some((first, last)) = chart.x_range {
            let ends = [last / 25.0, last / 5.0, last / 2.0];
            let end = ends
                .into_iter()
                .find(|&end| end >= (n as f64).max(first + 11.0));
            chart.x_range = Some((first, end.unwrap_or(last)));
        }
        // While it plays, a moving line would double what is sent to the terminal.
        chart.cursor = self
            .step
            .filter(|_| self.playback.is_paused())
            .map(|_| (format!(" {n} "), n as f64));
    }

    fn add_earlier_sums(&self, chart: &mut Chart, scale: Scale, theme: &Theme) {
        let Some(figure) = self.figure() else { return };
        let newest = self.step_index() + 1;
        // Odd and even sums leave the logarithm on opposite sides, and each keeps its colour.
        for (curve, index) in chart
            .curves
            .iter_mut()
            .skip(1)
            .rev()
            .zip((1..=newest).rev())
        {
            curve.look = Some(1 + index % 2);
        }
        // Without colour a faint line could not be told from the others.
        if theme.has_pixels() {
            let earlier =
                &figure.curves[newest.saturating_sub(GHOSTS + 1).max(1)..(newest - 1).max(1)];
            let ghosts = earlier.iter().map(|curve| Curve {
                points: curve
                    .points
                    .iter()
                    .map(|&(x, y)| (x, scale.position(y)))
                    .collect(),
                ..Curve::default()
            });
            chart.curves.splice(0..0, ghosts);
        }
    }
}
