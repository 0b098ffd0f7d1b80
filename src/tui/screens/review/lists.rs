//! The lists beside the board: the next moves, the tree of moves, and the games that came here.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::{AnalysisBoard, explorer::Explorer, words::grade_color};
use crate::{
    game::{
        Score, Side,
        archive::{Archive, Continuation, Reached},
        review::Grade,
        variations::{NodeId, Token},
    },
    text::grouped,
    tui::{
        Theme,
        games::{Playable, score_color, score_words},
        widgets::{ListCursor, text},
    },
};

/// A legal move, with all that is known of it.
pub struct Candidate<M> {
    pub mv: M,
    score: Option<Score>,
    played: Option<Continuation<M>>,
}

impl<G: Playable> AnalysisBoard<G> {
    /// The open files' games, and what they say about the board.
    pub(super) fn found(&self) -> Option<(&Archive<G>, &Reached<G::Move>)> {
        self.explorer.as_ref().and_then(Explorer::found)
    }

    /// The legal moves: those most played in the open files first, and then the best.
    pub(super) fn candidates(&self) -> Vec<Candidate<G::Move>> {
        let analysis = self.scores.shown(self.at).filter(|_| self.shows_scores);
        let played = self.found().map_or(&[][..], |(_, reached)| &reached.next);
        let moves = match analysis {
            Some(analysis) => analysis.scores.iter().map(|&(mv, _)| mv).collect(),
            None => self.position().legal_moves(),
        };
        let candidate = |mv| Candidate {
            mv,
            score: analysis.and_then(|analysis| analysis.score_of(mv)),
            played: played.iter().find(|next| next.mv == mv).cloned(),
        };
        let mut candidates: Vec<_> = moves.into_iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| {
            std::cmp::Reverse(candidate.played.as_ref().map(|next| next.games))
        });
        candidates
    }

    /// The candidates that show in `area`, each with its row.
    pub(super) fn candidate_rows(&self, area: Rect) -> Vec<(Candidate<G::Move>, Rect)> {
        let (candidates, mut cursor) = (self.candidates(), ListCursor::default());
        let chosen = candidates
            .iter()
            .position(|candidate| candidate.mv == self.chooser.cursor);
        cursor.select(chosen.unwrap_or(0));
        let first = cursor
            .rows(candidates.len(), area)
            .next()
            .map_or(0, |(index, _)| index);
        candidates
            .into_iter()
            .skip(first)
            .zip(area.rows())
            .collect()
    }

    pub(super) fn draw_candidates(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (position, rows) = (self.position(), self.candidate_rows(area));
        let words = |candidate: &Candidate<_>| {
            candidate
                .score
                .map(|score| score_words(position, score))
                .unwrap_or_default()
        };
        let score_width = rows
            .iter()
            .map(|(candidate, _)| words(candidate).chars().count())
            .max();
        let name_width = if position.forced_pass().is_some() {
            6
        } else {
            4 + u16::from(position.size().rows > 9)
        };
        for (candidate, row) in rows {
            let widths = [
                Length(name_width),
                Length(score_width.unwrap_or(0) as u16),
                Fill(1),
            ];
            let [name, score, rest] = Layout::horizontal(widths).spacing(1).areas(row);
            let style = if candidate.mv == self.chooser.cursor {
                theme.selected()
            } else {
                Style::new()
            };
            Span::styled(format!(" {} ", G::move_name(candidate.mv)), style).render(name, buf);
            let color = candidate
                .score
                .map_or(theme.text, |score| score_color(score, theme));
            Line::from(words(&candidate))
                .fg(color)
                .right_aligned()
                .render(score, buf);
            let rest = Layout::horizontal([Length(1), Fill(1)]).areas::<2>(rest)[1];
            let Some(played) = &candidate.played else {
                text::fit(&self.note_on(candidate.mv), rest.width.into())
                    .fg(theme.dim)
                    .render(rest, buf);
                continue;
            };
            let count_width = if rest.width > 24 { 7 } else { 4 };
            let [figures, note] = Layout::horizontal([Length(38), Fill(1)]).areas(rest);
            let [games, bar] = Layout::horizontal([Length(count_width), Fill(1)])
                .spacing(1)
                .areas(figures);
            let count = played.games as u64;
            let count = if games.width > 4 {
                grouped(count)
            } else {
                text::short_count(count)
            };
            Line::from(count).right_aligned().render(games, buf);
            self.results_bar(played.results, bar.width, theme)
                .render(bar, buf);
            text::fit(
                &format!(" {}", self.note_on(candidate.mv)),
                note.width.into(),
            )
            .fg(theme.dim)
            .render(note, buf);
        }
    }

    /// What else there is to know of a next move: that it was played, its opening, or the best line.
    fn note_on(&self, mv: G::Move) -> String {
        let tried = self.tree.children(self.at).find(|&(_, tried)| tried == mv);
        let tried = tried.map(|(node, _)| {
            if node <= self.tree.end() {
                "played"
            } else {
                "tried"
            }
        });
        let opening = self
            .position()
            .after(mv)
            .named_line()
            .map(|line| line.to_string());
        let best = self.scores.shown(self.at).filter(|_| self.shows_scores);
        let line = best
            .and_then(|analysis| analysis.line.strip_prefix(&[mv]))
            .map(|line| {
                line.iter()
                    .map(|&mv| G::move_name(mv))
                    .collect::<Vec<_>>()
                    .join(" ")
            });
        let parts = tried.map(String::from).into_iter().chain(opening.or(line));
        parts
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// The mover's wins, draws and losses as one bar in the two sides' colours, the mover's first.
    fn results_bar(&self, results: [usize; 3], width: u16, theme: &Theme) -> Line<'static> {
        let (mover, total) = (
            self.position().to_move(),
            results.iter().sum::<usize>().max(1),
        );
        let percent = |games: usize| (100 * games + total / 2) / total;
        if !theme.has_color() {
            return format!("{:>3}% won", percent(results[0])).into();
        }
        let of_side = |side: Side| {
            let is_dark = G::SKIN.color(side, theme) == theme.disks[0];
            Style::new()
                .fg(theme.disks[usize::from(is_dark)])
                .bg(G::SKIN.color(side, theme))
        };
        let styles = [
            of_side(mover),
            Style::new().fg(theme.background).bg(theme.dim),
            of_side(!mover),
        ];
        let edge = |parts: usize| {
            (usize::from(width) * results[..parts].iter().sum::<usize>() + total / 2) / total
        };
        let part = |index: usize| {
            let (width, label) = (
                edge(index + 1) - edge(index),
                format!("{}%", percent(results[index])),
            );
            let label = if label.len() <= width { &label } else { "" };
            Span::styled(format!("{label:^width$}"), styles[index])
        };
        Line::from_iter((0..3).map(part))
    }

    /// The tree as it flows through `area`, scrolled to the move on the board: each word, the position
    /// that it stands for, and its place.
    pub(super) fn tree_words(
        &self,
        area: Rect,
        theme: &Theme,
    ) -> Vec<(Line<'static>, NodeId, Rect)> {
        let mut words: Vec<(Line, NodeId)> = Vec::new();
        let (mut is_resumed, mut opens) = (true, false);
        for token in self.tree.tokens() {
            match token {
                Token::Open => (is_resumed, opens) = (true, true),
                Token::Close => {
                    is_resumed = true;
                    words
                        .last_mut()
                        .into_iter()
                        .for_each(|(word, _)| word.push_span(")".fg(theme.dim)));
                }
                Token::Move(node) => {
                    words.push((self.move_word(node, opens, is_resumed, theme), node));
                    (is_resumed, opens) = (false, false);
                }
            }
        }
        let (mut x, mut y, mut current) = (0, 0, 0);
        let mut placed = Vec::new();
        for (word, node) in words {
            let width = (word.width() as u16).min(area.width);
            // A wider gap keeps a move's number apart from the column before it.
            x += u16::from(x > 0 && word.spans[0].width() > 0);
            if x + width > area.width {
                (x, y) = (0, y + 1);
            }
            if node == self.at {
                current = y;
            }
            placed.push((word, node, x, y, width));
            x += width + 1;
        }
        let height = usize::from(area.height);
        let top = usize::saturating_sub(current, height / 2).min((y + 1).saturating_sub(height));
        (placed
            .into_iter()
            .filter(|&(.., y, _)| (top..top + height).contains(&y)))
        .map(|(word, node, x, y, width)| {
            (
                word,
                node,
                Rect::new(area.x + x, area.y + (y - top) as u16, width, 1),
            )
        })
        .collect()
    }

    /// A move with its mark. The first side's moves have their number, and so has one after a bracket.
    fn move_word(
        &self,
        node: NodeId,
        opens: bool,
        is_resumed: bool,
        theme: &Theme,
    ) -> Line<'static> {
        let Some((parent, mv)) = self.tree.parent(node) else {
            return Line::default();
        };
        let is_numbered = Some(mv) != G::PASS
            && (is_resumed || self.tree.position(parent).to_move() == Side::First);
        let number = if is_numbered {
            format!("{}. ", self.number(node))
        } else {
            String::new()
        };
        let verdict = self
            .scores
            .verdict(&self.tree, node)
            .filter(|_| self.shows_scores);
        let grade = verdict.map_or(Grade::Good, |verdict| verdict.grade::<G>());
        let style = match () {
            () if node == self.at => theme.selected(),
            () if node > self.tree.end() && self.tree.end() > 0 && !grade.is_fault() => {
                Style::new().fg(theme.accent)
            }
            () => Style::new().fg(grade_color(grade, theme)),
        };
        Line::from(vec![
            format!("{}{number}", if opens { "(" } else { "" }).fg(theme.dim),
            Span::styled(G::move_name(mv) + grade.mark(), style),
        ])
    }

    /// Draws the games that reached the position, with the `chosen` one marked.
    pub(super) fn draw_games(
        &self,
        chosen: Option<ListCursor>,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let Some((archive, reached)) = self.found() else {
            return;
        };
        for (index, row) in chosen.unwrap_or_default().rows(reached.visits.len(), area) {
            let caption = archive.caption(reached.visits[index]);
            let occasion = if row.width >= 56 { row.width / 3 } else { 0 };
            let [first, score, second, occasion] =
                Layout::horizontal([Fill(1), Length(7), Fill(1), Length(occasion)]).areas(row);
            let mut put = |words: &str, color: Color, area: Rect| {
                text::fit(words, area.width.into())
                    .fg(color)
                    .render(area, buf);
            };
            if caption.names.iter().all(String::is_empty) {
                let [moves, score] = Layout::horizontal([Fill(1), Length(7)]).areas(row);
                put(
                    &archive.record(reached.visits[index]).0.text(),
                    theme.text,
                    moves,
                );
                put(&format!("{:>7}", caption.score), theme.accent, score);
            } else {
                put(&caption.names[0], theme.text, first);
                put(&format!("{:^7}", caption.score), theme.accent, score);
                put(&caption.names[1], theme.text, second);
                put(&format!(" {}", caption.occasion), theme.dim, occasion);
            }
            if chosen.is_some_and(|cursor| cursor.index() == index) {
                buf.set_style(row, theme.selected());
            }
        }
    }
}
