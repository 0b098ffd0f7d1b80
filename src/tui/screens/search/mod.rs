//! Minimax's tree, a level at a time: scores, node counts, and what alpha-beta cuts off.

#[cfg(test)]
mod tests;
mod view;

use ratatui::prelude::*;

use crate::{
    game::{
        minimax::{Minimax, Window},
        tree::{self, Branch},
    },
    tui::{
        Controls, Env, Flow, Input, Job, Key, Keys, Screen,
        games::Playable,
        widgets::{ListAction, ListCursor},
    },
};

/// Without pruning, a ply more than this would take hours.
const MAX_PLIES: u32 = 12;
const DEFAULT_PLIES: u32 = 4;

enum Action {
    Choose(ListAction),
    StepDown,
    StepUp,
    ChangePlies(i32),
}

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
}

impl<G: Playable> Controls for Search<G> {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        use Action::*;
        Keys::new()
            .with(ListCursor::keys("Choose a move"), Choose)
            .key(
                Key::Right,
                StepDown,
                "step down",
                "Step down into its replies; so do Enter and a click",
            )
            .alias(Key::Enter, StepDown)
            .key(Key::Left, StepUp, "step up", "Step back up")
            .alias(Key::Backspace, StepUp)
            .keys(
                [('[', ChangePlies(-1)), (']', ChangePlies(1))],
                "plies",
                "Search one ply nearer or further",
            )
            .alias('-', ChangePlies(-1))
            .alias('+', ChangePlies(1))
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        let (depth, length) = (self.depth(), self.branches().len());
        match action {
            Action::Choose(step) => self.path[depth].cursor.act(step, length),
            Action::StepDown => self.step_down(env),
            Action::StepUp if depth > 0 => {
                self.path.pop();
                self.exploring = None;
            }
            Action::StepUp => {}
            Action::ChangePlies(step) => self.change_plies(step),
        }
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

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let Input::Click(at) = input else {
            return Flow::Ignored;
        };
        let (depth, rows) = (self.depth(), Self::rows_area(self.areas(env.area)[1]));
        if let Some(row) = self.level().cursor.row_at(at, self.branches().len(), rows) {
            self.path[depth].cursor.select(row);
            self.step_down(env);
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        (self.exploring, self.growing) = (None, None);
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
        self.draw_page(area, buf, env);
    }
}
