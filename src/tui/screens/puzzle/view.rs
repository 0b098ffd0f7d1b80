//! Drawing a puzzle: the board, the task, what the last move came to, and the person's form.

use ratatui::prelude::*;

use super::{
    PuzzleScreen,
    attempt::{Attempt, State},
    source::{Order, Source},
};
use crate::{
    game::Score,
    text::count,
    training::puzzle::Task,
    tui::{
        Env, Theme,
        games::{BoardView, Playable, panels, score_words},
        widgets::{self, text},
    },
};

/// The board of an attempt.
pub fn board<'a, G: Playable>(attempt: &'a Attempt<G>, env: &Env) -> BoardView<'a, G> {
    let view = attempt.timeline.view(env.now);
    let is_open = attempt.state != State::Solved;
    BoardView {
        cursor: is_open.then_some(attempt.chooser.cursor),
        shows_choices: is_open && attempt.timeline.is_caught_up() && view.animation.is_none(),
        hint: attempt.hint,
        ..view
    }
}

fn task<G: Playable>(order: &Order<G>, attempt: &Attempt<G>) -> String {
    let side = G::COLOR_NAMES[attempt.side().index()];
    match (order, &attempt.puzzle.task) {
        (Order::Mistake(mistake), _) => format!("{side} to play better than {}", mistake.played),
        // A problem's score is part of its answer.
        (Order::Problem { .. }, _) | (_, Task::OneOf(_)) => format!("{side} to find the best move"),
        (_, &Task::Keep { score, .. }) => format!(
            "{side} to play and {}",
            attempt.puzzle.record.position().goal(score)
        ),
    }
}

fn feedback<G: Playable>(order: &Order<G>, attempt: &Attempt<G>, theme: &Theme) -> Span<'static> {
    let words = |position: &G, score| score_words(position, Score::Exact(score));
    match attempt.state {
        _ if attempt.is_busy() => "Thinking…".fg(theme.dim),
        State::Solved => {
            let praise = if attempt.is_clean {
                "Solved!"
            } else {
                "Solved, with help or after a miss."
            };
            match (order, &attempt.puzzle.task) {
                (Order::Problem { .. }, &Task::Keep { score, .. }) => {
                    format!(
                        "{praise} The result: {}.",
                        words(attempt.puzzle.record.position(), score)
                    )
                }
                _ => praise.into(),
            }
            .fg(theme.good)
            .bold()
        }
        _ if let Some(hint) = attempt.hint => format!("Try {}.", G::spoken(hint)).fg(theme.accent),
        State::Fresh => "Your move.".fg(theme.dim),
        State::Right(mv) => format!("Yes, {}. Go on.", G::spoken(mv)).fg(theme.good),
        State::Wrong(mv, score) => {
            let result = score.map(|score| format!(": {}", words(attempt.timeline.now(), score)));
            format!(
                "Not {}{}. Try again.",
                G::spoken(mv),
                result.unwrap_or_default()
            )
            .fg(theme.bad)
        }
    }
}

impl<G: Playable> PuzzleScreen<G> {
    pub(super) fn draw_all(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let Some((order, attempt)) = &self.current else {
            let mut area = area;
            if let Some(Order::Problem { record, .. }) =
                self.coming.as_ref().map(|coming| &coming.order)
            {
                let view = BoardView::labelled(record.position());
                let (board, side) = view.layout(area, theme);
                area = side;
                view.draw(board, buf, env);
            }
            let lines = text::wrap(self.absence(), area.width.min(60).into());
            let area = widgets::centered(area, area.width, lines.len() as u16);
            let lines = lines
                .into_iter()
                .map(|line| Line::from(line).fg(theme.dim).centered());
            return text::draw_lines(lines, area, buf);
        };
        let view = board(attempt, env);
        let (board, side) = view.layout(area, theme);
        view.draw(board, buf, env);
        let (task, feedback) = (task(order, attempt), feedback(order, attempt, theme));
        if side.height == 1 {
            let words = if attempt.state == State::Fresh && attempt.hint.is_none() {
                task.bold()
            } else {
                feedback
            };
            Line::from(words).centered().render(side, buf);
            return attempt.chooser.draw(area, buf, theme);
        }
        let is_low = side.height < 12;
        let is_rated = order.level().is_some();
        let ([puzzle, form], moves) = panels::stack(
            side,
            [if is_low { 4 } else { 7 }, if is_rated { 4 } else { 0 }],
        );
        let progress = env.progress().of(G::GAME);
        let inner = widgets::panel(&order.title(progress), puzzle, buf, theme);
        let width = usize::from(inner.width);
        let task = text::wrap(&task, width)
            .into_iter()
            .map(|line| Line::from(line).bold());
        // What needs a second line breaks between its sentences.
        let sentences = match feedback.width() > width && !is_low {
            true => feedback.content.split_inclusive(". ").collect(),
            false => vec![&feedback.content[..]],
        };
        let said = sentences
            .into_iter()
            .flat_map(|sentence| text::wrap(sentence, width))
            .map(|line| Line::styled(line, feedback.style));
        let gap = (!is_low).then(Line::default);
        let form_lines = self.form_lines(env);
        let squeezed = form_lines
            .iter()
            .filter(|_| is_rated && form.is_empty())
            .cloned();
        text::draw_lines(task.chain(gap).chain(said).chain(squeezed), inner, buf);
        text::draw_lines(form_lines, widgets::panel("You", form, buf, theme), buf);
        let shown = attempt.timeline.shown().len() - 1;
        let played = attempt.timeline.record().prefix(shown);
        panels::moves_and_boards(&played, shown, moves, buf, env);
        attempt.chooser.draw(side, buf, theme);
    }

    fn form_lines(&self, env: &Env) -> [Line<'static>; 2] {
        let (progress, theme) = (env.progress().of(G::GAME), &env.theme);
        let change = match self.rating_change {
            Some(change) if change > 0.0 => format!(" +{change}").fg(theme.good),
            Some(change) => format!(" −{}", -change).fg(theme.bad),
            None => {
                format!(" after {}", count(progress.puzzle_rating.results, "puzzle")).fg(theme.dim)
            }
        };
        [
            Line::from(vec![
                "Rating ".fg(theme.dim),
                format!("{:.0}", progress.puzzle_rating.points).bold(),
                change,
            ]),
            Line::from(vec![
                "Streak ".fg(theme.dim),
                progress.streak.to_string().bold(),
                format!(" (best {})", progress.best_streak).fg(theme.dim),
            ]),
        ]
    }

    /// Why there is no puzzle on the board.
    fn absence(&self) -> &'static str {
        let is_reviewing = self
            .reviewer
            .as_ref()
            .is_some_and(|reviewer| reviewer.status().is_some());
        match (&self.source, self.coming.is_some()) {
            (Source::Problems { .. }, true) => "Solving the next problem, to know its answer…",
            (_, true) => "Finding a puzzle…",
            (Source::Mistakes, false) if is_reviewing => {
                "Looking for mistakes in your latest games…"
            }
            (Source::Mistakes, false) => {
                "No mistake is waiting. Those that you make against the computer come back here until you put them right."
            }
            (_, false) => "That was the last problem of this file.",
        }
    }
}
