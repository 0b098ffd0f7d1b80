//! Where the analysis board's panels lie, drawing them, and clicks on them.

use ratatui::prelude::*;

use super::{AnalysisBoard, Page, keys::Action, retry::Stage};
use crate::{
    game::{Score, Side},
    text::count,
    tui::{
        Controls, Env, Flow, Theme,
        games::{BoardView, Playable, ValueChart, gallery, panels},
        widgets::{self, ListCursor, text},
    },
};

/// Each panel with its border. One that is not shown is empty.
#[derive(Default)]
struct Areas {
    board: Rect,
    /// All the words, where there is room for no more than a line.
    line: Rect,
    summary: Rect,
    players: Rect,
    speech: Rect,
    candidates: Rect,
    chart: Rect,
    games: Rect,
    tree: Rect,
    earlier: Rect,
}

/// What [`widgets::panel`] leaves inside its border.
fn inside(panel: Rect) -> Rect {
    panel.inner(Margin::new(2, 1))
}

impl<G: Playable> AnalysisBoard<G> {
    fn is_choosing(&self) -> bool {
        let is_asked = match &self.page {
            Page::Retry(retry) => retry.stage == Stage::Asking,
            page => matches!(page, Page::Moves),
        };
        is_asked && self.position().outcome().is_none()
    }

    fn view(&self, env: &Env) -> BoardView<'_, G> {
        let mut moves = self
            .tree
            .path_back(self.at)
            .filter_map(|node| Some(self.tree.parent(node)?.1));
        let is_placed = |mv: &G::Move| Some(*mv) != G::PASS;
        let shows_scores = self.shows_scores && matches!(self.page, Page::Moves);
        BoardView {
            last: moves.find(is_placed),
            animation: self.animation(env.now),
            cursor: Some(self.chooser.cursor).filter(|mv| self.is_choosing() && is_placed(mv)),
            shows_choices: self.is_choosing() && (self.is_aimed || !shows_scores),
            analysis: self.scores.shown(self.at).filter(|_| shows_scores),
            shows_threats: self.shows_threats && matches!(self.page, Page::Moves),
            ..BoardView::labelled(self.position())
        }
    }

    fn areas(&self, area: Rect, env: &Env) -> Areas {
        let (board, column) = self.view(env).layout(area, &env.theme);
        let mut areas = Areas {
            board,
            ..Areas::default()
        };
        let height = column.height;
        let when = |is_shown: bool, height: u16| if is_shown { height } else { 0 };
        let has_review = self.scores.has_review();
        let chart = (height / 4).clamp(5, 14);
        match self.page {
            // A list needs the room more than the board does.
            Page::Games(_) if height == 1 => (areas.board, areas.games) = (Rect::default(), area),
            _ if height == 1 => areas.line = column,
            Page::Games(_) => areas.games = column,
            Page::Summary => {
                let summary = if column.width > 60 { 11 } else { 13 };
                ([areas.summary, areas.chart], areas.tree) =
                    panels::stack(column, [summary.min(height), chart]);
            }
            Page::Retry(_) => {
                ([areas.speech, areas.chart], areas.tree) =
                    panels::stack(column, [height.min(9), chart])
            }
            Page::Moves => {
                let (is_tall, has_files) = (
                    height >= 36,
                    self.found()
                        .is_some_and(|(_, reached)| reached.visits.len() > 1),
                );
                let has_chart = has_review && (is_tall || !has_files);
                let moves = self.position().size().cols.max(5) as u16 + 2;
                let heights = [
                    when(has_review && height >= 28, 4),
                    height.min(if column.width > 60 { 7 } else { 8 }),
                    if has_chart {
                        (height / 5).clamp(5, 12)
                    } else {
                        moves.min(height.saturating_sub(8)).max(3)
                    },
                    when(has_chart, chart),
                    when(
                        is_tall
                            && self
                                .found()
                                .is_some_and(|(_, reached)| !reached.visits.is_empty()),
                        height / 6,
                    ),
                ];
                (
                    [
                        areas.players,
                        areas.speech,
                        areas.candidates,
                        areas.chart,
                        areas.games,
                    ],
                    areas.tree,
                ) = panels::stack(column, heights);
            }
        }
        let size = self.position().size();
        // Laying the words out takes time, which a window with no room for boards is spared.
        if self.at != 0 && !gallery::split(size, 3, areas.tree)[1].is_empty() {
            let words = self.tree_words(inside(areas.tree), &env.theme);
            let end = words.last().map_or(0, |(.., place)| place.bottom() + 1);
            let lines = end.saturating_sub(areas.tree.y);
            [areas.tree, areas.earlier] = gallery::split(size, lines, areas.tree);
        }
        areas
    }

    pub(super) fn draw_all(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (areas, theme, remarks) = (self.areas(area, env), &env.theme, self.remarks());
        let mut view = self.view(env);
        // The coach's marks wait for the move to land, and give way to a choice of the next.
        if let Some(remark) = remarks
            .first()
            .filter(|_| view.animation.is_none() && !self.is_aimed)
        {
            (view.lit, view.ghosts) = (&remark.lit, &remark.line);
            view.cursor = view
                .cursor
                .filter(|_| remark.lit.is_empty() && remark.line.is_empty());
        }
        view.draw(areas.board, buf, env);

        let speech = match self.page {
            Page::Summary => self.summary_speech(false, theme),
            _ => self.speech(&remarks, theme),
        };
        let spaced = speech
            .sentences
            .iter()
            .flat_map(|sentence| [sentence.clone(), " ".into()]);
        Line::from_iter(spaced).render(areas.line, buf);
        let inner = widgets::panel(&speech.title, areas.speech, buf, theme);
        text::draw_lines(speech.lines(inner), inner, buf);
        if !areas.summary.is_empty() {
            let inner = widgets::panel(&speech.title, areas.summary, buf, theme);
            text::draw_lines(self.summary_lines(inner, theme), inner, buf);
        }
        let inner = widgets::panel("Accuracy", areas.players, buf, theme);
        let is_to_move = |side| self.is_choosing() && side == self.position().to_move();
        text::draw_lines(
            Side::BOTH.map(|side| self.player_line(side, is_to_move(side), inner.width, theme)),
            inner,
            buf,
        );
        self.draw_lists(&areas, buf, theme);
        gallery::draw_earlier(&self.tree.record_to(self.at), areas.earlier, buf, env);
        let title = format!("{}'s lead", G::COLOR_NAMES[0]);
        let inner = widgets::panel(&title, areas.chart, buf, theme);
        self.with_chart(|chart| chart.draw::<G>(inner, buf, theme));
    }

    fn draw_lists(&self, areas: &Areas, buf: &mut Buffer, theme: &Theme) {
        let mover = G::COLOR_NAMES[self.position().to_move().index()];
        let games = self
            .found()
            .map(|(_, reached)| count(reached.visits.len(), "game"));
        let title = match &games {
            Some(games) => format!("{mover}'s moves · {games}"),
            None if self.explorer.is_some() => format!("{mover}'s moves · reading…"),
            None => format!("{mover}'s moves"),
        };
        let inner = widgets::panel(&title, areas.candidates, buf, theme);
        self.draw_candidates(inner, buf, theme);
        if self.position().outcome().is_some() {
            "None: the game is over.".fg(theme.dim).render(inner, buf);
        }

        let title = format!("{} reached this", games.unwrap_or_default());
        self.draw_games(
            self.games_cursor(),
            widgets::panel(&title, areas.games, buf, theme),
            buf,
            theme,
        );

        let title = self
            .tree
            .record_to(self.at)
            .opening_name()
            .unwrap_or("Moves");
        let inner = widgets::panel(title, areas.tree, buf, theme);
        let words = self.tree_words(inner, theme);
        if words.is_empty() {
            "The moves that you try are kept here."
                .fg(theme.dim)
                .render(inner, buf);
        }
        words
            .into_iter()
            .for_each(|(word, _, place)| word.render(place, buf));
    }

    fn games_cursor(&self) -> Option<ListCursor> {
        match self.page {
            Page::Games(cursor) => Some(cursor),
            _ => None,
        }
    }

    fn with_chart<T>(&self, work: impl FnOnce(ValueChart) -> T) -> T {
        let for_first = |node, score: Score| {
            f64::from(score.value()) * f64::from(self.tree.position(node).to_move().sign())
        };
        let value = |node: usize| match self.scores.reviewed(node) {
            Some(analysis) => Some(for_first(node, analysis.best()?.1)),
            // The last position is worth what the move to it was.
            None => Some(for_first(
                node.checked_sub(1)?,
                self.scores.verdict(&self.tree, node)?.score,
            )),
        };
        let values: Vec<_> = (0..=self.tree.end()).map(value).collect();
        let mistakes: Vec<_> = self
            .scores
            .summary
            .mistakes
            .iter()
            .map(|mistake| mistake.place)
            .collect();
        let cursor =
            Some(self.tree.branch_point(self.at)).filter(|_| !matches!(self.page, Page::Summary));
        work(ValueChart {
            values: &values,
            mistakes: &mistakes,
            cursor,
        })
    }

    pub(super) fn click(&mut self, at: Position, env: &mut Env) -> Flow {
        let areas = self.areas(env.area, env);
        let on_board = self
            .view(env)
            .move_at(at, areas.board, env)
            .filter(|_| areas.board.contains(at));
        let mut rows = self.candidate_rows(inside(areas.candidates)).into_iter();
        let mv = on_board.or(rows
            .find(|(_, row)| row.contains(at))
            .map(|(candidate, _)| candidate.mv));
        let mut words = self.tree_words(inside(areas.tree), &env.theme).into_iter();
        let node = (words
            .find(|(.., place)| place.contains(at))
            .map(|(_, node, _)| node))
        .or(self.with_chart(|chart| chart.place_at(at, inside(areas.chart))));
        let visits = self.found().map_or(0, |(_, reached)| reached.visits.len());
        let mut cursor = self.games_cursor().unwrap_or_default();
        if let Some(row) = cursor.row_at(at, visits, inside(areas.games)) {
            let was_chosen = self.games_cursor().is_some() && cursor.index() == row;
            cursor.select(row);
            self.page = Page::Games(cursor);
            if was_chosen {
                return self.act(Action::OpenGame, env);
            }
        } else if let Some(node) = node {
            self.show(node);
        } else if let Some(mv) =
            mv.filter(|_| self.is_choosing() || !matches!(self.page, Page::Retry(_)))
        {
            self.play(mv, env);
        }
        Flow::Stay
    }
}
