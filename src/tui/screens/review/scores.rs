//! All that the engine has found: a review of the game's own moves, and a deeper look at the board.

use std::{collections::HashMap, ops::Range, time::Duration};

use crate::{
    game::{
        Analysis, Limits, Record,
        review::{self, Summary, Verdict},
        variations::{NodeId, Variations},
    },
    tui::{Env, Job, games::Playable, screens::analyst::Analyst},
};

/// A first look at every move fills the chart while the thorough one is still at the end of the game.
const GLANCE: Limits = Limits::millis(10);
/// After this long, an analysis is good enough to judge a move by.
const SETTLING: Duration = Duration::from_millis(150);

struct Found<M> {
    analysis: Analysis<M>,
    is_settled: bool,
}

/// The analyses of a tree's positions.
pub struct Scores<G: Playable> {
    /// The positions of the game from which a player chose a move.
    chosen: Range<NodeId>,
    /// They are kept apart from the live ones, so that looking at a move does not change its grade.
    reviewed: HashMap<NodeId, Found<G::Move>>,
    reviewing: Option<Job<(NodeId, Found<G::Move>)>>,
    live: HashMap<NodeId, Found<G::Move>>,
    analyst: Option<Analyst<G>>,
    /// How both sides played, as far as is known.
    pub summary: Summary<G::Move>,
}

impl<G: Playable> Scores<G> {
    /// Nothing known yet of a game whose first `opening` moves were given.
    pub fn new(game: &Record<G>, opening: usize) -> Self {
        let end = game.moves().len();
        Self {
            chosen: opening.min(end)..end,
            reviewed: HashMap::new(),
            reviewing: None,
            live: HashMap::new(),
            analyst: None,
            summary: Summary::of(game, []),
        }
    }

    /// Whether the players chose any move.
    pub fn has_review(&self) -> bool {
        !self.chosen.is_empty()
    }

    /// The first position from which a player chose.
    pub fn first_choice(&self) -> NodeId {
        self.chosen.start
    }

    /// Whether the review is done with a position of the game.
    pub fn is_reviewed(&self, node: NodeId) -> bool {
        self.reviewed
            .get(&node)
            .is_some_and(|found| found.is_settled)
    }

    /// The number of moves that the review is not done with.
    pub fn pending(&self) -> usize {
        self.chosen
            .clone()
            .filter(|&node| !self.is_reviewed(node))
            .count()
    }

    /// Whether a position's scores are good enough to act on.
    pub fn is_settled(&self, node: NodeId) -> bool {
        self.is_reviewed(node)
            || self.shown(node).is_some_and(Analysis::is_exact)
            || self.live.get(&node).is_some_and(|found| found.is_settled)
    }

    /// The review's analysis of a position of the game.
    pub fn reviewed(&self, node: NodeId) -> Option<&Analysis<G::Move>> {
        self.reviewed.get(&node).map(|found| &found.analysis)
    }

    /// The best analysis of a position.
    pub fn shown(&self, node: NodeId) -> Option<&Analysis<G::Move>> {
        let live = self.live.get(&node).map(|found| &found.analysis);
        live.into_iter()
            .chain(self.reviewed(node))
            .max_by_key(|analysis| worth(analysis))
    }

    /// The review's verdict on any move from a position of the game.
    pub fn reviewed_verdict(&self, node: NodeId, mv: G::Move) -> Option<Verdict<G::Move>> {
        Verdict::of(mv, self.reviewed(node)?)
    }

    /// The verdict on the move that leads to `node`.
    pub fn verdict(&self, tree: &Variations<G>, node: NodeId) -> Option<Verdict<G::Move>> {
        let (parent, mv) = tree.parent(node)?;
        if node <= tree.end() {
            self.reviewed_verdict(parent, mv)
        } else {
            Verdict::of(mv, self.shown(parent)?)
        }
    }

    /// Takes in news, and keeps the engine at work on the game and on the position that is `watched`.
    pub fn update(&mut self, tree: &Variations<G>, watched: Option<NodeId>, env: &Env) {
        if self.reviewing.is_none() && self.pending() > 0 {
            self.reviewing = Some(self.review(tree.game().clone(), env));
        }
        let news = self.reviewing.as_ref().map(Job::news).unwrap_or_default();
        if !news.is_empty() {
            self.reviewed.extend(news);
            let analyses = self
                .chosen
                .clone()
                .filter_map(|node| Some((node, self.reviewed(node)?)));
            self.summary = Summary::of(tree.game(), analyses);
        }
        let Some(watched) = watched else {
            return self.analyst = None;
        };
        // A new move is judged by the position before it, so that one comes first.
        if let Some((parent, _)) = tree.parent(watched).filter(|_| watched > tree.end())
            && !self.is_settled(parent)
        {
            self.look_at(tree, parent, env);
            if !self.is_settled(parent) {
                return;
            }
        }
        self.look_at(tree, watched, env);
    }

    /// Stops all work, and frees the engine's tables.
    pub fn rest(&mut self) {
        (self.reviewing, self.analyst) = (None, None);
    }

    fn look_at(&mut self, tree: &Variations<G>, node: NodeId, env: &Env) {
        let is_open = !self.shown(node).is_some_and(Analysis::is_exact);
        let analyst = self
            .analyst
            .get_or_insert_with(|| Analyst::within(env.resources.shared_by(2)));
        analyst.follow(tree.position(node), is_open, env);
        let Some((analysis, time)) = analyst.findings() else {
            return;
        };
        let known = self.live.get(&node);
        let is_settled = *time >= SETTLING || known.is_some_and(|known| known.is_settled);
        let known = known
            .map(|known| &known.analysis)
            .filter(|known| worth(known) > worth(analysis));
        let analysis = known.unwrap_or(analysis).clone();
        self.live.insert(
            node,
            Found {
                analysis,
                is_settled,
            },
        );
    }

    fn review(&self, game: Record<G>, env: &Env) -> Job<(NodeId, Found<G::Move>)> {
        let those = |wanted: &dyn Fn(NodeId) -> bool| -> Vec<_> {
            self.chosen.clone().filter(|&node| wanted(node)).collect()
        };
        let passes = [
            (those(&|node| !self.reviewed.contains_key(&node)), false),
            (those(&|node| !self.is_reviewed(node)), true),
        ];
        let resources = env.resources.shared_by(2);
        env.spawn(move |link| {
            let mut engine = G::engine(resources);
            for (nodes, is_settled) in passes {
                let limits = |node, position: &G| {
                    let thorough = position.review_limits(game.moves().len());
                    nodes
                        .contains(&node)
                        .then_some(if is_settled { thorough } else { GLANCE })
                };
                review::analyse_backward(
                    &game,
                    engine.as_mut(),
                    limits,
                    link.stop(),
                    |node, analysis| {
                        let is_settled = is_settled || analysis.is_exact();
                        link.send((
                            node,
                            Found {
                                analysis,
                                is_settled,
                            },
                        ));
                    },
                );
            }
        })
    }
}

/// Orders the analyses of one position by how far they can be trusted.
fn worth<M: Copy + Eq>(analysis: &Analysis<M>) -> (usize, u32) {
    let proved = analysis.scores.iter().filter(|(_, score)| score.is_exact());
    (proved.count(), analysis.depth)
}
