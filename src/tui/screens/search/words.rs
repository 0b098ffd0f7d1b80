//! What each step of the search is, in a sentence.

use crate::{
    game::{
        Score,
        tree::{Event, INFINITY, Step, Walk},
    },
    text::{count, grouped},
    tui::{
        Theme,
        games::{Playable, score_words, signed},
    },
};

/// Puts a walk's values and steps into words.
pub struct Narrator<'a, G: Playable> {
    /// The search.
    pub walk: &'a Walk<G>,
    /// Says which characters there are.
    pub theme: &'a Theme,
}

/// `3 plies`, or `1 ply`.
pub fn plies(plies: u32) -> String {
    format!("{plies} {}", if plies == 1 { "ply" } else { "plies" })
}

impl<G: Playable> Narrator<'_, G> {
    /// The side to move at `depth`.
    pub fn side(&self, depth: u32) -> &'static str {
        G::COLOR_NAMES[(self.walk.tree.root.to_move().index() + depth as usize) % 2]
    }

    /// A value in a few cells.
    pub fn short(&self, value: i32) -> String {
        match value {
            INFINITY => self.theme.glyph("+∞", "+inf").into(),
            _ if value == -INFINITY => self.theme.glyph("−∞", "-inf").into(),
            _ if Score::beyond_win(value).is_none() => signed(value),
            1.. => "win".into(),
            _ => "loss".into(),
        }
    }

    /// A node's value, with a sign before it if it is only a bound.
    pub fn bounded(&self, step: &Step) -> Option<String> {
        let value = step.value?;
        let sign = match step.bounds.map(|bound| bound == value) {
            [true, false] => self.theme.glyph("≥", ">="),
            [false, true] => self.theme.glyph("≤", "<="),
            _ => "",
        };
        Some(format!("{sign}{}", self.short(value)))
    }

    /// The names of the two bounds.
    pub fn letters(&self) -> [&'static str; 2] {
        [
            self.theme.glyph("α", "alpha"),
            self.theme.glyph("β", "beta"),
        ]
    }

    /// A value in a sentence, where one win must be told from another.
    fn long(&self, value: i32) -> String {
        let root = &self.walk.tree.root;
        if value.abs() == INFINITY || Score::beyond_win(value).is_none() {
            return self.short(value);
        }
        format!("a {}", score_words(root, root.minimax_score(value, 0)))
    }

    fn name(&self, node: usize) -> String {
        let mv = self.walk.tree.move_to(node);
        mv.map(G::move_name).unwrap_or_default()
    }

    /// The moves from the root to `node`.
    pub fn line(&self, node: usize) -> String {
        let path = self.walk.tree.path(node);
        let names: Vec<_> = path[1..].iter().map(|&node| self.name(node)).collect();
        names.join(" › ")
    }

    /// What happens in step `now`, and why.
    pub fn sentence(&self, now: usize) -> String {
        let (tree, step) = (&self.walk.tree, &self.walk.steps[now]);
        let node = tree.nodes[step.node];
        let (mover, other) = (self.side(node.depth), self.side(node.depth + 1));
        let [alpha, beta] = self.letters();
        let (highest, own, own_bound, theirs, their_bound) = if node.maximises() {
            ("highest", alpha, step.alpha, beta, step.beta)
        } else {
            ("lowest", beta, step.beta, alpha, step.alpha)
        };
        let value = self.long(step.value.unwrap_or_default());
        match step.event {
            _ if node.size == 1 && step.node == 0 => {
                "The game is over, so there is nothing to search.".into()
            }
            Event::Enter if step.node == 0 => format!(
                "{mover} looks {} ahead for the highest score, and {other} for the lowest. {alpha} is \
                 what {mover} is sure of so far, and {beta} what {other} is sure of.",
                plies(tree.shape.plies)
            ),
            Event::Enter => format!(
                "{other} tries {}. Now {mover} looks for the {highest} score, with {alpha} and {beta} \
                 handed down from above.",
                self.name(step.node)
            ),
            Event::Score => format!(
                "{other} tries {}. {}, so the board is scored: {value} for {}.",
                self.name(step.node),
                match tree.position(step.node).outcome() {
                    Some(_) => "That ends the game",
                    None => "The search goes no deeper",
                },
                self.side(0)
            ),
            Event::Return {
                child,
                is_best,
                narrows,
            } => {
                let gives = format!("Move {} gives {}", self.name(child), self.returned(now));
                let moves = if node.maximises() { "rises" } else { "falls" };
                match (is_best, narrows) {
                    (_, true) => format!(
                        "{gives}, the {highest} so far, so {own} {moves} to {value}.{}",
                        self.too_late(now)
                    ),
                    (true, _) => format!(
                        "{gives}, the {highest} here so far. {own} stays: {mover} is sure of {} by \
                         another line.",
                        self.long(own_bound)
                    ),
                    _ => format!("{gives}. {mover} has {value} here already, so nothing changes."),
                }
            }
            Event::Cut { moves, positions } => format!(
                "Cut-off: {mover} can get {value} or {} here. {other} is sure of {} ({theirs}) by \
                 another line, and so has no reason to allow this. That spares {}{}.",
                if node.maximises() { "more" } else { "less" },
                self.long(their_bound),
                count(moves, "move"),
                match positions - moves {
                    0 => String::new(),
                    below => format!(" and {} below", count(below, "position")),
                }
            ),
            Event::End => format!(
                "{mover} plays {}, which is worth {value}. Alpha-beta entered {} of the {} positions. \
                 Plain minimax enters them all, and chooses the same.",
                step.best.map(|best| self.name(best)).unwrap_or_default(),
                grouped(step.entered as u64),
                grouped(tree.nodes.len() as u64)
            ),
        }
    }

    /// What comes back in step `now`, which follows the child's last.
    fn returned(&self, now: usize) -> String {
        let reply = &self.walk.steps[now - 1];
        let value = reply.value.unwrap_or_default();
        let bound = match reply.bounds.map(|bound| bound == value) {
            [true, false] => "at least ",
            [false, true] => "at most ",
            _ => "",
        };
        format!("{bound}{}", self.long(value))
    }

    /// A remark for when the bounds meet after the last move.
    fn too_late(&self, now: usize) -> &'static str {
        let step = &self.walk.steps[now];
        if step.alpha >= step.beta && self.walk.span(step.node)[1] == now {
            " The bounds have met, but no move is left to cut off."
        } else {
            ""
        }
    }
}
