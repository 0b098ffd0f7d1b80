//! Drawing a review: the board, the verdict on a move, the value as a chart, and the moves.

use ratatui::prelude::*;

use super::Review;
use crate::{
    game::{Outcome, Score, Side},
    text::count,
    tui::{
        Env, Theme,
        games::{BoardView, Playable, panels, score_color},
        widgets::{
            self,
            chart::{Chart, Curve},
            text,
        },
    },
};

impl<G: Playable> Review<G> {
    fn view(&self) -> BoardView<'_, G> {
        let moves = self.record.moves();
        let is_placed = |mv: &G::Move| Some(*mv) != G::PASS;
        BoardView {
            last: moves[..self.place].iter().copied().rfind(is_placed),
            cursor: moves.get(self.place).copied().filter(is_placed),
            analysis: self.analysis(self.place),
            shows_threats: self.shows_threats,
            ..BoardView::labelled(&self.positions[self.place])
        }
    }

    /// The players, the verdict, the chart and the moves.
    fn panels(panel: Rect) -> [Rect; 4] {
        let chart = if panel.height >= 20 {
            (panel.height * 2 / 5).min(18)
        } else {
            0
        };
        Layout::vertical([
            Constraint::Length(4),
            Constraint::Length(5),
            Constraint::Length(chart),
            Constraint::Fill(1),
        ])
        .areas(panel)
    }

    /// The place in the game under a click on the chart.
    pub(super) fn place_at(&self, click: Position, env: &Env) -> Option<usize> {
        let chart = Self::panels(self.view().beside_panel(env.area, &env.theme).1)[2];
        self.chart()
            .x_at(click, chart.inner(Margin::new(2, 1)))
            .map(|place| self.end().min(place.round() as usize))
    }

    pub(super) fn draw_all(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (view, theme) = (self.view(), &env.theme);
        let (board, panel) = view.beside_panel(area, theme);
        view.draw(board, buf, env);
        if panel.height == 1 {
            let parts = self
                .verdict_lines(theme)
                .into_iter()
                .flat_map(|line| line.into_iter().chain(["  ".into()]));
            return parts.collect::<Line>().render(panel, buf);
        }
        let [players, verdict, chart, moves] = Self::panels(panel);
        let inner = widgets::panel(
            &G::LOSS_UNIT.map_or("Mistakes".into(), |unit| format!("Lost, in {unit}s")),
            players,
            buf,
            theme,
        );
        let is_to_move = |side| side == view.position.to_move() && self.place < self.end();
        text::draw_lines(
            Side::BOTH.map(|side| {
                panels::player_line::<G>(
                    side,
                    &self.names[side.index()],
                    is_to_move(side),
                    self.total(side),
                    inner.width,
                    theme,
                )
            }),
            inner,
            buf,
        );
        let title = if view.position.outcome().is_none() {
            format!("Move {}", self.place + 1)
        } else {
            "The end".into()
        };
        text::draw_lines(
            self.verdict_lines(theme),
            widgets::panel(&title, verdict, buf, theme),
            buf,
        );
        self.chart().draw(
            widgets::panel(
                &format!("Value for {}", G::SIDE_NAMES[0]),
                chart,
                buf,
                theme,
            ),
            buf,
            theme,
        );
        panels::move_list(
            &self.record,
            self.place + 1,
            |place| self.remark(place, theme),
            moves,
            buf,
            theme,
        );
    }

    /// The disks that a side lost in all, or its mistakes.
    fn total(&self, side: Side) -> String {
        let places = (0..self.end()).filter(|&place| self.positions[place].to_move() == side);
        if G::LOSS_UNIT.is_none() {
            return places
                .filter(|&place| self.is_mistake(place))
                .count()
                .to_string();
        }
        places
            .filter_map(|place| self.verdict(place))
            .map(|verdict| verdict.whole_loss())
            .sum::<i32>()
            .to_string()
    }

    fn remark(&self, place: usize, theme: &Theme) -> Span<'static> {
        let Some(verdict) = self.verdict(place) else {
            return Span::default();
        };
        let loss = if G::LOSS_UNIT.is_some() && verdict.whole_loss() > 0 {
            format!("-{}", verdict.whole_loss())
        } else {
            String::new()
        };
        match () {
            () if verdict.threw_away().is_some() => format!("{loss}??").fg(theme.bad).bold(),
            () if G::is_mistake(&verdict) => format!("{loss}?").fg(theme.caution),
            () => loss.fg(theme.dim),
        }
    }

    fn verdict_lines(&self, theme: &Theme) -> Vec<Line<'static>> {
        let position = &self.positions[self.place];
        let side = G::SIDE_NAMES[position.to_move().index()];
        let scored = |words: String, score: Score| {
            Line::from(vec![
                words.into(),
                position
                    .describe(score)
                    .fg(score_color(score, theme))
                    .bold(),
            ])
        };
        let Some(&played) = self.record.moves().get(self.place) else {
            let tally = position
                .tally()
                .map(|[first, second]| format!(", {first} to {second}"))
                .unwrap_or_default();
            return match (
                position.outcome(),
                self.analysis(self.place)
                    .and_then(|analysis| analysis.best()),
            ) {
                (Some(Outcome::Win(winner)), _) => vec![
                    format!("{} wins{tally}", G::SIDE_NAMES[winner.index()])
                        .bold()
                        .into(),
                ],
                (Some(Outcome::Draw), _) => vec![format!("Tie{tally}").bold().into()],
                (None, best) => [format!("{side} to move").into()]
                    .into_iter()
                    .chain(best.map(|(mv, score)| {
                        scored(format!("Best is {}: ", G::move_name(mv)), score)
                    }))
                    .collect(),
            };
        };
        if self.place < self.opening {
            return vec![
                format!("{side} was given {}", G::move_name(played)).into(),
                "The opening was drawn by lot".fg(theme.dim).into(),
            ];
        }
        let words = format!("{side} played {}: ", G::move_name(played));
        let Some(verdict) = self.verdict(self.place) else {
            return vec![Line::from(vec![words.into(), "…".fg(theme.dim)])];
        };
        let judgement = match verdict.threw_away() {
            Some(what) => format!("That threw away {what}").fg(theme.bad).bold(),
            None if verdict.best == played => {
                return vec![
                    scored(words, verdict.score),
                    "Nothing was better".fg(theme.good).into(),
                ];
            }
            None if let Some(unit) = G::LOSS_UNIT
                && verdict.whole_loss() > 0 =>
            {
                let about = if verdict.is_exact() { "" } else { "about " };
                format!("That lost {about}{}", count(verdict.whole_loss(), unit)).fg(
                    if G::is_mistake(&verdict) {
                        theme.caution
                    } else {
                        theme.dim
                    },
                )
            }
            None if G::is_mistake(&verdict) => "That looks like a mistake".fg(theme.caution),
            None if verdict.is_exact() => "The result stays the same".fg(theme.dim),
            None => "There is little in it".fg(theme.dim),
        };
        vec![
            scored(words, verdict.score),
            scored(
                format!("Best was {}: ", G::move_name(verdict.best)),
                verdict.best_score,
            ),
            judgement.into(),
        ]
    }

    fn chart(&self) -> Chart {
        let for_first = |place: usize, score: Score| {
            f64::from(score.value()) * f64::from(self.positions[place].to_move().sign())
        };
        let value = |place: usize| match self.analysis(place).and_then(|analysis| analysis.best()) {
            Some((_, best)) => Some(for_first(place, best)),
            // A finished game is worth what its last move was.
            None => Some(for_first(
                place.checked_sub(1)?,
                self.verdict(place - 1)
                    .filter(|_| place == self.end())?
                    .score,
            )),
        };
        let points: Vec<_> = (0..=self.end())
            .map(|place| (place as f64, value(place).unwrap_or(f64::NAN)))
            .collect();
        let reach = points
            .iter()
            .fold(G::SCORE_SCALE / 4.0, |reach, (_, value)| {
                reach.max(value.abs())
            });
        Chart {
            curves: vec![Curve::new("", 0, points)],
            whole_x: true,
            x_range: Some((0.0, self.end().max(1) as f64)),
            y_range: Some((-reach, reach)),
            level: Some((String::new(), 0.0)),
            cursor: Some((self.place.to_string(), self.place as f64)),
            ..Chart::default()
        }
    }
}
