//! What the coach says: about the last move, a retried mistake, and the whole game.

use ratatui::prelude::*;

use super::{
    AnalysisBoard, Page,
    retry::{Retry, Stage},
};
use crate::{
    game::{
        NamedLine, Outcome, Question, Remark, Side, judgement,
        review::{Grade, Verdict},
        variations::NodeId,
    },
    text::count,
    tui::{
        Theme,
        games::{Playable, panels, score_words},
        widgets::text,
    },
};

/// The moves of a refutation that are written out.
const LINE_MOVES: usize = 6;

/// A title, and sentences of which the first matter most.
pub struct Speech {
    pub title: String,
    pub sentences: Vec<Span<'static>>,
}

impl Speech {
    /// The sentences that fit `area` whole, wrapped. The first is there even if it does not fit.
    pub fn lines(&self, area: Rect) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for sentence in &self.sentences {
            let wrapped = text::wrap(&sentence.content, area.width.into());
            if lines.is_empty() || lines.len() + wrapped.len() <= area.height.into() {
                lines.extend(
                    wrapped
                        .into_iter()
                        .map(|line| Line::styled(line, sentence.style)),
                );
            }
        }
        lines
    }
}

/// The colour of a move of that grade.
pub fn grade_color(grade: Grade, theme: &Theme) -> Color {
    match grade {
        Grade::Best | Grade::Good => theme.text,
        Grade::Inaccuracy | Grade::Mistake => theme.caution,
        Grade::Blunder => theme.bad,
    }
}

impl<G: Playable> AnalysisBoard<G> {
    fn mover_name(&self, node: NodeId) -> &'static str {
        G::COLOR_NAMES[self.tree.position(node).to_move().index()]
    }

    fn is_given(&self, node: NodeId) -> bool {
        node <= self.scores.first_choice()
    }

    fn hides_answer(&self) -> bool {
        !self.shows_scores || matches!(&self.page, Page::Retry(retry) if retry.hides_answer())
    }

    /// The verdict on the move on the board. A retry goes by the review, which set its answer.
    fn last_verdict(&self) -> Option<Verdict<G::Move>> {
        let (parent, mv) = self.tree.parent(self.at)?;
        match self.page {
            Page::Retry(_) => self.scores.reviewed_verdict(parent, mv),
            _ => self.scores.verdict(&self.tree, self.at),
        }
    }

    fn remarks_on(&self, node: NodeId, verdict: Option<Verdict<G::Move>>) -> Vec<Remark<G::Move>> {
        let Some((parent, played)) = self.tree.parent(node).filter(|_| !self.is_given(node)) else {
            return Vec::new();
        };
        let reply = self
            .scores
            .shown(node)
            .and_then(|analysis| Some(analysis.best()?.0));
        let unjudged = Question {
            played,
            better: None,
            reply,
        };
        let question = verdict.map_or(unjudged, |verdict| verdict.question::<G>(reply));
        self.tree.position(parent).remarks(question)
    }

    /// What the coach may say about the move on the board.
    pub(super) fn remarks(&self) -> Vec<Remark<G::Move>> {
        let mut remarks = match &self.page {
            Page::Summary | Page::Games(_) => Vec::new(),
            Page::Retry(retry) if retry.stage == Stage::Asking => Vec::new(),
            Page::Moves if !self.shows_scores => Vec::new(),
            _ => self.remarks_on(self.at, self.last_verdict()),
        };
        remarks.retain(|remark| !(remark.tells_answer && self.hides_answer()));
        remarks
    }

    /// The words beside the board, given its [`AnalysisBoard::remarks`].
    pub(super) fn speech(&self, remarks: &[Remark<G::Move>], theme: &Theme) -> Speech {
        let mut speech = self.comment(remarks, theme);
        if let Page::Retry(retry) = &self.page {
            speech.title = format!("Retry {} of {}", retry.index + 1, retry.mistakes.len());
            let opening = self.retry_words(retry, theme);
            if retry.stage == Stage::Asking {
                speech.sentences.clear();
            }
            speech.sentences.insert(0, opening);
        }
        speech
    }

    fn retry_words(&self, retry: &Retry<G::Move>, theme: &Theme) -> Span<'static> {
        let mistake = retry.mistake();
        let name = G::spoken(
            self.tree
                .parent(self.at)
                .map_or(mistake.verdict.played, |(_, mv)| mv),
        );
        match retry.stage {
            Stage::Asking => format!(
                "At move {} {} played {}, a {}. Find a better move.",
                self.number(mistake.place + 1),
                self.mover_name(mistake.place),
                G::spoken(mistake.verdict.played),
                mistake.grade.word()
            )
            .into(),
            Stage::Failed => format!("Not {name}: try again.").fg(theme.bad).bold(),
            Stage::Solved => format!("Yes, {name}!").fg(theme.good).bold(),
            Stage::Shown => format!("The answer is {name}.").bold(),
        }
    }

    fn comment(&self, remarks: &[Remark<G::Move>], theme: &Theme) -> Speech {
        let outlook = self.outlook(theme);
        let Some((parent, mv)) = self.tree.parent(self.at) else {
            let advice = "Play either side, or paste a game.".fg(theme.dim);
            return Speech {
                title: "The start".into(),
                sentences: outlook.into_iter().chain([advice]).collect(),
            };
        };
        let (mover, before) = (self.mover_name(parent), self.tree.position(parent));
        let mut title = format!("{}. {mover} {}", self.number(self.at), G::move_name(mv));
        let mut words = remarks
            .iter()
            .map(|remark| Span::from(remark.words.clone()));
        let mut sentences: Vec<_> = words.next().map(Stylize::bold).into_iter().collect();
        let mut refutation = None;
        match self.last_verdict().filter(|_| self.shows_scores) {
            _ if Some(mv) == G::PASS => {
                title = "A pass".into();
                sentences.push(format!("{mover} had no move.").into());
            }
            _ if self.is_given(self.at) => {
                sentences.push("This move was given, not chosen.".fg(theme.dim))
            }
            _ if before.legal_moves().len() == 1 => sentences.push("It was the only move.".into()),
            Some(verdict) => {
                let grade = verdict.grade::<G>();
                title += &format!("{} · {}", grade.mark(), grade.word());
                sentences.push(judgement::<G>(&verdict).fg(grade_color(grade, theme)));
                if grade != Grade::Best && !self.hides_answer() {
                    let score = score_words(before, verdict.best_score);
                    sentences
                        .push(format!("Best was {}: {score}.", G::spoken(verdict.best)).into());
                }
                refutation = self.refutation().filter(|_| grade.is_fault());
            }
            None => {}
        }
        let opening = self.position().named_line().and_then(NamedLine::reached);
        let opening = opening.map(|name| format!("Opening: {name}.").fg(theme.accent));
        sentences.extend(
            opening
                .into_iter()
                .chain(words)
                .chain(outlook)
                .chain(refutation.map(|line| line.fg(theme.dim))),
        );
        Speech { title, sentences }
    }

    /// The result, or how things stand for the side to move.
    fn outlook(&self, theme: &Theme) -> Option<Span<'static>> {
        let (position, mover) = (self.position(), self.mover_name(self.at));
        let tally = |side: Side| {
            let words =
                |tally: [usize; 2]| format!(" {}–{}", tally[side.index()], tally[(!side).index()]);
            position.tally().map(words).unwrap_or_default()
        };
        Some(match position.outcome() {
            Some(Outcome::Win(side)) => {
                format!("{} won{}.", G::COLOR_NAMES[side.index()], tally(side)).bold()
            }
            Some(Outcome::Draw) => format!("Draw{}.", tally(Side::First)).bold(),
            None if !self.shows_scores => format!("{mover} to move.").fg(theme.dim),
            None => {
                let (_, score) = self.scores.shown(self.at)?.best()?;
                format!("{mover} to move: {}.", score_words(position, score)).fg(theme.dim)
            }
        })
    }

    fn refutation(&self) -> Option<String> {
        let line = &self.scores.shown(self.at)?.line;
        let names: Vec<_> = line
            .iter()
            .take(LINE_MOVES)
            .map(|&mv| G::move_name(mv))
            .collect();
        let has_key = matches!(self.page, Page::Moves);
        let moves = if names.len() > 1 {
            format!(": {}…", names.join(" "))
        } else {
            ".".into()
        };
        (has_key && !names.is_empty()).then(|| format!("Press p to play it out{moves}"))
    }

    /// A side's name and accuracy.
    pub(super) fn player_line(
        &self,
        side: Side,
        is_marked: bool,
        width: u16,
        theme: &Theme,
    ) -> Line<'static> {
        let accuracy = self.scores.summary.accuracy[side.index()];
        let accuracy = accuracy
            .map(|percent| format!("{percent:.0}%"))
            .unwrap_or_default();
        panels::player_line::<G>(
            side,
            &self.names[side.index()],
            is_marked,
            accuracy,
            width,
            theme,
        )
    }

    /// Each side's accuracy and mistakes, the turning point, and what can be retried.
    pub(super) fn summary_lines(&self, area: Rect, theme: &Theme) -> Vec<Line<'static>> {
        let (summary, retried) = (&self.scores.summary, self.retried_side());
        let mut lines = Vec::new();
        for side in Side::BOTH {
            lines.push(self.player_line(side, side == retried, area.width, theme));
            let tally = [Grade::Blunder, Grade::Mistake]
                .into_iter()
                .filter_map(|grade| {
                    let made = summary
                        .mistakes_of(side)
                        .filter(|mistake| mistake.grade == grade)
                        .count();
                    (made > 0).then(|| count(made, grade.word()))
                });
            let tally = tally.reduce(|all, next| format!("{all}, {next}"));
            if area.height >= 8 {
                lines.push(
                    format!("      {}", tally.unwrap_or("no mistakes".into()))
                        .fg(theme.dim)
                        .into(),
                );
            }
        }
        lines.extend((area.height >= 9).then(Line::default));
        let left = Rect {
            height: area.height.saturating_sub(lines.len() as u16),
            ..area
        };
        lines.extend(self.summary_speech(left.height >= 6, theme).lines(left));
        lines
    }

    /// The turning point, and what can be retried.
    pub(super) fn summary_speech(&self, is_roomy: bool, theme: &Theme) -> Speech {
        let (summary, side) = (&self.scores.summary, self.retried_side());
        let title = if self.scores.pending() > 0 {
            "Accuracy so far"
        } else {
            "Accuracy"
        }
        .into();
        let Some(turn) = summary.turning_point else {
            let words = match self.scores.pending() {
                0 => "Neither side made a mistake.",
                _ => "The engine is going through the game…",
            };
            return Speech {
                title,
                sentences: vec![words.into()],
            };
        };
        let (node, played) = (turn.place + 1, G::spoken(turn.verdict.played));
        let mut sentences = vec![
            format!(
                "Turning point: move {}, {}'s {played}.",
                self.number(node),
                self.mover_name(turn.place)
            )
            .bold(),
            judgement::<G>(&turn.verdict).fg(grade_color(turn.grade, theme)),
        ];
        // What is said here must not spoil the retry.
        let remark = self
            .remarks_on(node, Some(turn.verdict))
            .into_iter()
            .find(|remark| is_roomy && !remark.tells_answer);
        if let mistakes @ 1.. = summary.mistakes_of(side).count() {
            let whose = G::COLOR_NAMES[side.index()];
            sentences.push(
                format!("Press r to retry {whose}'s {}.", count(mistakes, "mistake"))
                    .fg(theme.accent),
            );
        }
        sentences.splice(2..2, remark.map(|remark| remark.words.into()));
        Speech { title, sentences }
    }
}
