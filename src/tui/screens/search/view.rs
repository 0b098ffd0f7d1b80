//! How the search looks: the tree, above the current board, the step's sentence and the counts.

use ratatui::prelude::*;

use super::{
    Search,
    layout::{self, Drawing},
    paint::Painter,
    words::{self, Narrator},
};
use crate::{
    game::tree::{Event, Walk},
    text::{count, grouped},
    tui::{
        Env, Theme,
        games::{BoardView, Playable},
        widgets::{
            self,
            chart::{Chart, Curve, Scale},
            text,
        },
    },
};

/// The columns beside the tree for each level's side and bounds, in a wide window and a narrow one.
const GUTTERS: (u16, u16) = (15, 3);
/// The fewest lines for the board and the words.
const WORDS_HEIGHT: u16 = 9;
/// From this size on, the chart has a place of its own.
const LARGE: Size = Size::new(150, 40);

/// Where the parts lie. Any but the tree may be empty.
pub struct Areas {
    panel: Rect,
    gutter: Rect,
    tree: Rect,
    board: Rect,
    words: Rect,
    chart: Rect,
}

impl Areas {
    /// Shares out `area` for a tree of `plies`.
    pub fn new(plies: u32, area: Rect) -> Self {
        let height = (layout::height(plies) + 2).max(area.height * 11 / 20);
        let is_narrow = area.width < 64;
        let height = if is_narrow {
            layout::height(plies) + 2
        } else {
            height
        };
        let height = height.min(area.height.saturating_sub(WORDS_HEIGHT));
        let [panel, below] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        let gutter = if is_narrow { GUTTERS.1 } else { GUTTERS.0 };
        let [gutter, tree] = Layout::horizontal([Constraint::Length(gutter), Constraint::Fill(1)])
            .areas(panel.inner(Margin::new(1 + u16::from(!is_narrow), 1)));
        let is_large = area.width >= LARGE.width && area.height >= LARGE.height;
        let [board, words, chart] = if is_narrow {
            let words = if below.height >= WORDS_HEIGHT + 6 {
                WORDS_HEIGHT
            } else {
                below.height
            };
            let [words, board] =
                Layout::vertical([Constraint::Length(words), Constraint::Fill(1)]).areas(below);
            [board, words, Rect::ZERO]
        } else {
            let chart = if is_large { below.width * 7 / 20 } else { 0 };
            let widths = [
                Constraint::Length((below.height * 2 + 6).min(below.width / 3)),
                Constraint::Fill(1),
                Constraint::Length(chart),
            ];
            Layout::horizontal(widths).areas(below)
        };
        Self {
            panel,
            gutter,
            tree,
            board,
            words,
            chart,
        }
    }

    /// Whether the chart is shown without being asked for.
    pub fn has_chart(&self) -> bool {
        !self.chart.is_empty()
    }

    /// The columns that the tree has.
    pub fn tree_width(&self) -> u16 {
        self.tree.width
    }
}

/// Draws a search that is over, with no words.
pub fn draw_still<G: Playable>(walk: &Walk<G>, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let narrator = Narrator { walk, theme };
    let painter = Painter::new(&narrator, walk.steps.len() - 1);
    painter.draw(&painter.drawing(area), area, buf);
}

impl<G: Playable> Search<G> {
    /// Where the parts lie in `area`.
    pub(super) fn areas(&self, area: Rect) -> Areas {
        let shape = self
            .walk
            .as_ref()
            .map_or(self.shape, |walk| walk.tree.shape);
        Areas::new(shape.plies, area)
    }

    /// The tree's position under a click.
    pub(super) fn node_at(&self, at: Position, env: &Env) -> Option<usize> {
        let (walk, theme) = (
            self.walk.as_ref().filter(|_| !self.shows_chart)?,
            &env.theme,
        );
        let narrator = Narrator { walk, theme };
        let drawing = Painter::new(&narrator, self.now).drawing(self.areas(env.area).tree);
        drawing.node_at(at)
    }

    /// Draws every part.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let (areas, theme) = (self.areas(area), &env.theme);
        let Some(walk) = &self.walk else {
            let waiting = Line::from("Growing the tree…").fg(theme.dim).centered();
            return waiting.render(widgets::centered(area, area.width, 1), buf);
        };
        let narrator = Narrator { walk, theme };
        let painter = Painter::new(&narrator, self.now);
        if self.shows_chart && !areas.has_chart() {
            self.draw_chart(areas.panel, buf, theme);
        } else {
            let drawing = painter.drawing(areas.tree);
            widgets::panel(&tree_title(walk, &drawing), areas.panel, buf, theme);
            painter.draw_levels(&drawing, areas.gutter, buf);
            painter.draw(&drawing, areas.tree, buf);
        }
        if areas.has_chart() {
            self.draw_chart(areas.chart, buf, theme);
        }
        let node = walk.steps[self.now].node;
        let position = walk.tree.position(node);
        let view = BoardView {
            last: walk.tree.move_to(node),
            has_labels: areas.board.height >= 12,
            ..BoardView::still(&position)
        };
        view.draw(areas.board, buf, env);
        self.draw_words(&narrator, &painter, areas.words, buf);
    }

    fn draw_words(
        &self,
        narrator: &Narrator<G>,
        painter: &Painter<G>,
        area: Rect,
        buf: &mut Buffer,
    ) {
        let (walk, theme) = (narrator.walk, narrator.theme);
        let step = &walk.steps[self.now];
        let title = match step.node {
            0 => "At the root".into(),
            node => format!("After {}", narrator.line(node)),
        };
        let inner = widgets::panel(&title, area, buf, theme);
        let is_roomy = inner.height >= 12;
        let heights = [1, inner.height.saturating_sub(if is_roomy { 8 } else { 2 })];
        let [bounds, sentence, counts] = Layout::vertical(
            heights
                .map(Constraint::Length)
                .into_iter()
                .chain([Constraint::Fill(1)]),
        )
        .spacing(u16::from(is_roomy))
        .areas(inner);
        painter
            .bounds(step.node, narrator.letters())
            .render(bounds, buf);
        let is_cut = matches!(step.event, Event::Cut { .. });
        let style = if is_cut {
            Style::new().bold()
        } else {
            Style::new()
        };
        // Where there is room, the steps before stand dimly below this one.
        let mut lines = Vec::new();
        for now in (0..=self.now).rev().take(if is_roomy { 6 } else { 1 }) {
            let words = text::wrap(&narrator.sentence(now), sentence.width.into());
            if now < self.now && lines.len() + words.len() >= sentence.height.into() {
                break;
            }
            let style = if now == self.now {
                style
            } else {
                theme.dim.into()
            };
            lines.extend(words.into_iter().map(|line| Line::styled(line, style)));
            lines.push(Line::default());
        }
        text::draw_lines(lines, sentence, buf);

        let total = walk.tree.nodes.len();
        let [entered, skipped, all] =
            [step.entered, step.skipped, total].map(|n| grouped(n as u64));
        if !is_roomy {
            let line = Line::from(vec![
                format!("{entered} entered").fg(theme.accent),
                " · ".fg(theme.dim),
                format!("{skipped} cut off").fg(theme.bad),
                format!(" · {all} in all").fg(theme.dim),
            ]);
            return line.render(counts, buf);
        }
        let spared = format!("Spared by {}", count(step.cuts, "cut-off"));
        let shares = [
            ("Positions entered", entered, step.entered, theme.accent),
            (&*spared, skipped, step.skipped, theme.bad),
        ];
        let rows: [Rect; 5] = Layout::vertical([1; 5]).areas(counts);
        for ((label, figure, number, color), rows) in shares.into_iter().zip(rows.chunks(3)) {
            let figure = format!("{figure} of {all}").bold();
            text::labelled(label, figure, counts.width, theme).render(rows[0], buf);
            widgets::draw_progress(number as f64 / total as f64, color, rows[1], buf, theme);
        }
    }

    fn draw_chart(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let curve = |label: &str, which: usize| {
            let points = (1..).zip(&self.growth);
            let points = points.map(|(ply, nodes)| (f64::from(ply), (nodes[which] as f64).log10()));
            Curve::new(label, which, points.collect())
        };
        let chart = Chart {
            x_label: "plies".into(),
            curves: vec![curve("minimax", 0), curve("alpha-beta", 1)],
            scale: Scale::Log10,
            whole_x: true,
            x_range: Some((1.0, f64::from(self.charted_plies()))),
            ..Chart::default()
        };
        let inner = widgets::panel("Positions entered, with every move", area, buf, theme);
        chart.draw(inner, buf, theme);
    }
}

/// What the tree holds, and how much of it is drawn.
fn tree_title<G: Playable>(walk: &Walk<G>, drawing: &Drawing) -> String {
    let shape = walk.tree.shape;
    let moves = match shape.width {
        Some(width) => format!("the first {width} moves of each"),
        None => "every move".into(),
    };
    let part = if drawing.is_whole {
        ""
    } else {
        " · one line opened"
    };
    format!("{} · {moves}{part}", words::plies(shape.plies))
}
