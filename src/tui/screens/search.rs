//! Minimax's tree, a level at a time: scores, node counts, and what alpha-beta cuts off.

use ratatui::prelude::*;

use crate::{
    game::{
        minimax::{Minimax, Window},
        tree::{self, Branch},
    },
    text::grouped,
    tui::{
        Env, Flow, Input, Job, Key, OldCommand, Screen, Theme,
        games::{BoardView, Playable},
        widgets::{
            self, ListCursor,
            chart::{Chart, Curve, Scale},
            text,
        },
    },
};

/// Without pruning, a ply more than this would take hours.
const MAX_PLIES: u32 = 12;
const DEFAULT_PLIES: u32 = 4;

/// A position on the way down from the root.
struct Level<G: Playable> {
    position: G,
    came_by: Option<G::Move>,
    /// The window that pruning arrives with; none inside a branch that was cut off.
    window: Option<Window>,
    branches: Option<Vec<Branch<G::Move>>>,
    cursor: ListCursor,
}

struct Search<G: Playable> {
    plies: u32,
    /// The root, and each level that was stepped into.
    path: Vec<Level<G>>,
    exploring: Option<Job<Vec<Branch<G::Move>>>>,
    /// The root's nodes without and with pruning, for each number of plies from 1.
    growth: Vec<[u64; 2]>,
    growing: Option<Job<[u64; 2]>>,
}

/// Opens the tree of `position`, to the `plies` of a minimax player if there is one.
pub fn open<G: Playable>(position: G, plies: Option<u32>) -> Box<dyn Screen> {
    let root = Level {
        position,
        came_by: None,
        window: Some(Window::OPEN),
        branches: None,
        cursor: ListCursor::default(),
    };
    let plies = plies.unwrap_or(DEFAULT_PLIES).min(MAX_PLIES);
    Box::new(Search {
        plies,
        path: vec![root],
        exploring: None,
        growth: Vec::new(),
        growing: None,
    })
}

impl<G: Playable> Search<G> {
    fn depth(&self) -> usize {
        self.path.len() - 1
    }

    fn level(&self) -> &Level<G> {
        &self.path[self.depth()]
    }

    fn branches(&self) -> &[Branch<G::Move>] {
        self.level().branches.as_deref().unwrap_or_default()
    }

    fn step_down(&mut self, env: &mut Env) {
        let Some(branch) = self.branches().get(self.level().cursor.index()) else {
            return;
        };
        if branch.plain.line.is_empty() {
            return env.tell("That is a leaf: its score is the evaluation of its board.");
        }
        let (position, window) = (
            self.level().position.after(branch.mv),
            branch.pruned.map(|(window, _)| window),
        );
        self.path.push(Level {
            position,
            came_by: Some(branch.mv),
            window,
            branches: None,
            cursor: ListCursor::default(),
        });
    }

    fn change_plies(&mut self, step: i32) {
        self.plies = self.plies.saturating_add_signed(step).clamp(1, MAX_PLIES);
        self.path.truncate(1);
        self.growth.truncate(self.plies as usize);
        (self.path[0].branches, self.exploring, self.growing) = (None, None, None);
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
    fn areas(&self, area: Rect) -> [Rect; 3] {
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

    fn rows_area(table: Rect) -> Rect {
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

impl<G: Playable> crate::tui::Controls for Search<G> {
    type Action = ();
    fn keys(&self, _: &Env) -> crate::tui::Keys<()> {
        crate::tui::Keys::new()
    }
    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl<G: Playable> Screen for Search<G> {
    fn title(&self) -> String {
        format!("{} search", G::TITLE)
    }

    fn status(&self) -> String {
        format!("ply {} of {}", self.depth() + 1, self.plies)
    }

    fn about(&self) -> &'static str {
        "Textbook minimax, with the moves in the order tried. Scores are for the side to move at the root, and a star marks \
         the move chosen. Each row counts the positions entered without and with alpha-beta pruning; the total counts this one too."
    }

    fn old_commands(&self, _: &Env) -> Vec<OldCommand> {
        vec![
            OldCommand::new("↑↓", "choose", "Choose a move"),
            OldCommand::new(
                "→",
                "step down",
                "Step down into its replies; so do Enter and a click",
            ),
            OldCommand::new("←", "step up", "Step back up"),
            OldCommand::new("[]", "plies", "Search one ply nearer or further"),
        ]
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let (depth, length) = (self.depth(), self.branches().len());
        match input {
            Input::Key(Key::Right | Key::Enter) => self.step_down(env),
            Input::Key(Key::Left | Key::Backspace) if depth > 0 => {
                (_, self.exploring) = (self.path.pop(), None)
            }
            Input::Key(Key::Char('[' | '-')) => self.change_plies(-1),
            Input::Key(Key::Char(']' | '+')) => self.change_plies(1),
            Input::Key(key) if self.path[depth].cursor.handle(key, length) => {}
            Input::Click(at)
                if let Some(row) = self.level().cursor.row_at(
                    at,
                    length,
                    Self::rows_area(self.areas(env.area)[1]),
                ) =>
            {
                self.path[depth].cursor.select(row);
                self.step_down(env);
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let (depth, plies) = (self.depth(), self.plies);
        let level = &mut self.path[depth];
        if level.branches.is_none() {
            let job = self.exploring.get_or_insert_with(|| {
                let (position, window) = (level.position.clone(), level.window);
                env.spawn(move |link| {
                    tree::branches(&position, plies - depth as u32, window, link.stop())
                        .into_iter()
                        .for_each(|branches| link.send(branches))
                })
            });
            level.branches = job.news().pop();
            self.exploring.take_if(|_| level.branches.is_some());
        }
        let job = self.growing.get_or_insert_with(|| {
            let (root, known) = (self.path[0].position.clone(), self.growth.len() as u32);
            env.spawn(move |link| {
                let nodes = |ply, alpha_beta| {
                    Some(
                        Minimax { ply, alpha_beta }
                            .search(&root, Window::OPEN, link.stop())?
                            .nodes,
                    )
                };
                (known + 1..=plies)
                    .map_while(|ply| Some([nodes(ply, false)?, nodes(ply, true)?]))
                    .for_each(|nodes| link.send(nodes));
            })
        });
        self.growth.extend(job.news());
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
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
}
