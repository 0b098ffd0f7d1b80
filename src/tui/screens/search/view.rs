//! How the search looks: the board, a table of its moves, and a chart of the tree's growth.

use ratatui::prelude::*;

use super::Search;
use crate::{
    game::tree::Branch,
    text::grouped,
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

impl<G: Playable> Search<G> {
    /// Draws all three.
    pub(super) fn draw_page(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([board, table, chart], level) = (self.areas(area), self.level());
        let chosen = self
            .branches()
            .get(level.cursor.index())
            .map(|branch| branch.mv);
        BoardView {
            last: level.came_by,
            cursor: chosen,
            ..BoardView::labelled(&level.position)
        }
        .draw(board, buf, env);
        self.draw_table(table, buf, &env.theme);
        self.chart()
            .draw(chart.inner(Margin::new(1, 0)), buf, &env.theme);
    }

    /// A value for the side to move at this level, as the side to move at the root sees it.
    fn describe(&self, value: i32) -> String {
        let (root, value) = (
            &self.path[0].position,
            if self.depth().is_multiple_of(2) {
                value
            } else {
                -value
            },
        );
        match value {
            i32::MAX => "+inf".into(),
            _ if value == -i32::MAX => "-inf".into(),
            _ => root.describe(root.minimax_score(value, 0)),
        }
    }

    /// The board, the table and the chart.
    pub(super) fn areas(&self, area: Rect) -> [Rect; 3] {
        let area = widgets::centered(area, 150, 46);
        let wanted = (self.level().position.legal_moves().len() as u16 + 5)
            .clamp(12, area.height.max(20) - 8)
            .max(area.height / 2);
        let [top, chart] = Layout::vertical([
            Constraint::Length(if area.height < 20 {
                area.height
            } else {
                wanted
            }),
            Constraint::Fill(1),
        ])
        .areas(area);
        let board = if area.width >= 74 {
            (area.width - 58).min(2 * top.height + 8)
        } else {
            0
        };
        let [board, table] =
            Layout::horizontal([Constraint::Length(board), Constraint::Fill(1)]).areas(top);
        [board, table, chart]
    }

    /// Where the moves are listed in the table.
    pub(super) fn rows_area(table: Rect) -> Rect {
        Layout::vertical([
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(1),
        ])
        .areas::<3>(table.inner(Margin::new(2, 1)))[1]
    }

    /// Whose turn it is here, and between which bounds pruning arrives.
    fn situation(&self, theme: &Theme) -> Line<'static> {
        let (level, is_max) = (self.level(), self.depth().is_multiple_of(2));
        let turn = format!(
            "{} takes the {}",
            G::SIDE_NAMES[level.position.to_move().index()],
            if is_max { "maximum" } else { "minimum" }
        );
        let bounds = match level
            .window
            .map(|window| [window.alpha, window.beta].map(|bound| self.describe(bound)))
        {
            Some([alpha, beta]) if is_max => format!("  alpha {alpha}, beta {beta}").fg(theme.dim),
            Some([beta, alpha]) => format!("  alpha {alpha}, beta {beta}").fg(theme.dim),
            None => "  pruning never comes here".fg(theme.caution),
        };
        Line::from(vec![turn.bold(), bounds])
    }

    fn draw_table(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let way: Vec<_> = self
            .path
            .iter()
            .filter_map(|level| level.came_by)
            .map(G::move_name)
            .collect();
        let inner = widgets::panel(
            &["Root".into()]
                .into_iter()
                .chain(way)
                .collect::<Vec<_>>()
                .join(" › "),
            area,
            buf,
            theme,
        );
        let columns = |mv: &str, score: &str, plain: &str, pruned: &str| {
            format!("{mv:<6}{score:>10}{plain:>12}{pruned:>10}  ")
        };
        let heading =
            Line::from(columns("move", "score", "nodes", "pruned") + "expects").fg(theme.dim);
        text::draw_lines([self.situation(theme), heading], inner, buf);
        let (rows, branches) = (Self::rows_area(area), self.branches());
        if branches.is_empty() {
            return if self.level().branches.is_some() {
                "The game is over."
            } else {
                "Searching…"
            }
            .fg(theme.caution)
            .render(rows, buf);
        }
        let count = |nodes: u64| {
            if nodes < 10_000_000 {
                grouped(nodes)
            } else {
                text::short_count(nodes)
            }
        };
        let best = (0..branches.len()).min_by_key(|&index| branches[index].plain.value);
        for (index, row) in self.level().cursor.rows(branches.len(), rows) {
            let Branch { mv, plain, pruned } = &branches[index];
            let name = format!(
                "{} {}",
                if best == Some(index) { "★" } else { " " },
                G::move_name(*mv)
            );
            let nodes = pruned.map_or("cut off".into(), |(_, nodes)| count(nodes));
            let line: Vec<_> = plain.line.iter().map(|&mv| G::move_name(mv)).collect();
            let text = text::fit(
                &(columns(
                    &name,
                    &self.describe(-plain.value),
                    &count(plain.nodes),
                    &nodes,
                ) + &line.join(" ")),
                row.width.into(),
            );
            let style = match () {
                () if index == self.level().cursor.index() => theme.selected(),
                () if pruned.is_none() => Style::new().fg(theme.bad),
                () => Style::new(),
            };
            Line::styled(text, style).render(row, buf);
        }
        let plain = 1 + branches
            .iter()
            .map(|branch| branch.plain.nodes)
            .sum::<u64>();
        let pruned = u64::from(self.level().window.is_some())
            + branches
                .iter()
                .filter_map(|branch| Some(branch.pruned?.1))
                .sum::<u64>();
        let saved = format!(
            "{:.0}% saved",
            (100.0 - 100.0 * pruned as f64 / plain as f64).floor()
        );
        let total = Line::from(vec![
            columns("in all", "", &count(plain), &count(pruned)).bold(),
            saved.fg(theme.good),
        ]);
        total.render(
            Rect {
                y: rows.bottom(),
                height: 1,
                ..rows
            },
            buf,
        );
    }

    fn chart(&self) -> Chart {
        let curve = |label: &str, which: usize| {
            Curve::new(
                label,
                which,
                (1..)
                    .zip(&self.growth)
                    .map(|(ply, nodes)| (f64::from(ply), (nodes[which] as f64).log10()))
                    .collect(),
            )
        };
        Chart {
            title: "Nodes from the root".into(),
            x_label: "plies".into(),
            curves: vec![curve("minimax", 0), curve("with pruning", 1)],
            scale: Scale::Log10,
            whole_x: true,
            x_range: Some((1.0, f64::from(self.plies.max(2)))),
            ..Chart::default()
        }
    }
}
