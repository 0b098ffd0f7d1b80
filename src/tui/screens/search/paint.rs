//! Drawing the tree as it stands at one step.

use ratatui::prelude::*;

use super::{
    layout::{Drawing, Placed},
    words::Narrator,
};
use crate::{
    game::tree::{Event, State},
    tui::games::Playable,
};

/// A tree at one step of its search.
pub struct Painter<'a, G: Playable> {
    narrator: &'a Narrator<'a, G>,
    now: usize,
    /// The positions whose branches are lit: down to the current one, or at the end along the best line.
    lit: Vec<usize>,
}

impl<'a, G: Playable> Painter<'a, G> {
    /// The tree at step `now`.
    pub fn new(narrator: &'a Narrator<'a, G>, now: usize) -> Self {
        let (walk, step) = (narrator.walk, &narrator.walk.steps[now]);
        let best_below = |&node: &usize| walk.steps[walk.span(node)[1]].best;
        let lowest = match step.event {
            Event::Return { child, .. } => child,
            Event::End => std::iter::successors(Some(0), best_below)
                .last()
                .unwrap_or(0),
            _ => step.node,
        };
        let lit = walk.tree.path(lowest);
        Self { narrator, now, lit }
    }

    /// Where the tree lies in `area`.
    pub fn drawing(&self, area: Rect) -> Drawing {
        let walk = self.narrator.walk;
        let focus = match walk.steps[self.now].event {
            Event::End => self.lit[self.lit.len().saturating_sub(2)],
            _ => walk.steps[self.now].node,
        };
        Drawing::new(&walk.tree, focus, area)
    }

    /// Draws the branches and the positions.
    pub fn draw(&self, drawing: &Drawing, area: Rect, buf: &mut Buffer) {
        let nodes = &self.narrator.walk.tree.nodes;
        for parent in &drawing.placed {
            let is_child = |child: &&Placed| {
                nodes[child.node]
                    .from
                    .is_some_and(|from| from.0 == parent.node)
            };
            let children: Vec<&Placed> = drawing.placed.iter().filter(is_child).collect();
            self.draw_branches(parent, &children, area, buf);
            self.draw_node(parent, parent.at.y > drawing.levels[0].1, area, buf);
        }
        for &at in &drawing.ellipses {
            put("…".fg(self.narrator.theme.dim), at, area, buf);
        }
    }

    /// Draws, beside each level, who moves there, and its bounds on the way to the current position.
    pub fn draw_levels(&self, drawing: &Drawing, gutter: Rect, buf: &mut Buffer) {
        let (narrator, theme) = (self.narrator, self.narrator.theme);
        let (walk, is_roomy) = (narrator.walk, gutter.width > 4);
        let path = walk.tree.path(walk.steps[self.now].node);
        for &(depth, y) in &drawing.levels {
            let mut write = |line: Line, y| {
                line.render(
                    Rect {
                        y,
                        height: 1,
                        ..gutter
                    }
                    .intersection(gutter),
                    buf,
                )
            };
            let role = ["max", "min"][depth as usize % 2];
            let role = match (depth == walk.tree.shape.plies, is_roomy) {
                (true, true) => "scores".into(),
                (true, false) => continue,
                (false, true) => format!("{role} · {}", narrator.side(depth)),
                (false, false) => role.to_owned(),
            };
            write(Line::from(role).fg(theme.dim), y);
            if let Some(&node) = path.get(depth as usize)
                && let State::Entered(step) = walk.state(node, self.now)
                && is_roomy
                && step.event != Event::Score
            {
                let letters = [theme.glyph("α", "a"), theme.glyph("β", "b")];
                write(self.bounds(node, letters), y + 1);
            }
        }
    }

    /// Alpha and beta at `node`, under these names. One that has just changed is marked.
    pub fn bounds(&self, node: usize, letters: [&str; 2]) -> Line<'static> {
        let (walk, theme) = (self.narrator.walk, self.narrator.theme);
        let State::Entered(step) = walk.state(node, self.now) else {
            return Line::default();
        };
        let has_narrowed = walk.steps[self.now].node == node
            && matches!(
                walk.steps[self.now].event,
                Event::Return { narrows: true, .. }
            );
        let own = usize::from(!walk.tree.nodes[node].maximises());
        let [alpha, beta] = [(0, step.alpha), (1, step.beta)].map(|(end, value)| {
            let text = format!("{} {}", letters[end], self.narrator.short(value));
            match () {
                () if has_narrowed && end == own => Span::styled(text, theme.selected()),
                () if step.alpha >= step.beta => text.fg(theme.bad).bold(),
                () => text.fg(theme.caution),
            }
        });
        Line::from(vec![alpha, "  ".into(), beta])
    }

    fn color(&self, node: usize) -> Color {
        let theme = self.narrator.theme;
        match self.narrator.walk.state(node, self.now) {
            _ if self.lit.contains(&node) => theme.accent,
            State::Ahead => theme.faint,
            State::Skipped => theme.bad,
            State::Entered(_) => theme.dim,
        }
    }

    fn draw_node(&self, placed: &Placed, has_move: bool, area: Rect, buf: &mut Buffer) {
        let (narrator, theme) = (self.narrator, self.narrator.theme);
        let (walk, Placed { node, at }) = (narrator.walk, *placed);
        let state = walk.state(node, self.now);
        if let Some(mv) = walk.tree.move_to(node).filter(|_| has_move) {
            let color = if state == State::Ahead {
                theme.dim
            } else {
                self.color(node)
            };
            put(
                G::move_name(mv).fg(color),
                Position::new(at.x, at.y - 1),
                area,
                buf,
            );
        }
        let value = match state {
            State::Ahead => "○".fg(theme.faint),
            State::Skipped => "×".fg(theme.bad).bold(),
            State::Entered(step) => {
                let text = narrator.bounded(step).unwrap_or_else(|| " ? ".into());
                match () {
                    () if walk.steps[self.now].node == node => Span::styled(text, theme.selected()),
                    () if self.lit.contains(&node) => text.fg(theme.accent).bold(),
                    () => text.bold(),
                }
            }
        };
        put(value, at, area, buf);
    }

    /// Draws a stem down from `parent`, a bar across, and a stem down to each child's move.
    fn draw_branches(&self, parent: &Placed, children: &[&Placed], area: Rect, buf: &mut Buffer) {
        let (Some(first), Some(last)) = (children.first(), children.last()) else {
            return;
        };
        let (from, moves) = (parent.at, first.at.y - 1);
        let bar = (from.y + moves) / 2;
        let (left, right) = (first.at.x.min(from.x), last.at.x.max(from.x));
        let mut stroke = |glyph: &'static str, x, y, color| {
            put(glyph.fg(color), Position::new(x, y), area, buf);
        };
        // A stretch of the bar has the colour of the foremost child that it leads to.
        let color_at = |x: u16| {
            let beyond = children
                .iter()
                .filter(|child| (child.at.x.min(from.x)..=child.at.x.max(from.x)).contains(&x));
            let rank = |child: &&&Placed| (!self.lit.contains(&child.node), child.node);
            beyond
                .min_by_key(rank)
                .map_or(Color::Reset, |child| self.color(child.node))
        };
        (from.y + 1..bar).for_each(|y| stroke("│", from.x, y, color_at(from.x)));
        for x in left..=right {
            let goes_down = children.iter().any(|child| child.at.x == x);
            let glyph = match (x == from.x, goes_down, x > left, x < right) {
                (true, true, true, true) => "┼",
                (true, true, true, false) => "┤",
                (true, true, false, true) => "├",
                (true, true, false, false) => "│",
                (true, false, true, true) => "┴",
                (true, false, true, false) => "╯",
                (true, false, false, _) => "╰",
                (false, true, true, true) => "┬",
                (false, true, true, false) => "╮",
                (false, true, false, _) => "╭",
                (false, false, ..) => "─",
            };
            stroke(glyph, x, bar, color_at(x));
        }
        for child in children {
            (bar + 1..moves).for_each(|y| stroke("│", child.at.x, y, self.color(child.node)));
        }
    }
}

/// Draws `text` with its middle on `at`, as far as it lies in `area`.
fn put(text: Span, at: Position, area: Rect, buf: &mut Buffer) {
    let width = text.width() as u16;
    let x = at.x.saturating_sub(width / 2).max(area.x);
    text.render(Rect::new(x, at.y, width, 1).intersection(area), buf);
}
