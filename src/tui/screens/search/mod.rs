//! Alpha-beta, step by step: a drawn tree that one steps or plays through.

mod keys;
mod layout;
mod paint;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use crate::{
    game::{
        minimax::{Minimax, WIN, Window},
        tree::{MAX_NODES, Shape, Tree, Walk},
    },
    stop::Stop,
    text::grouped,
    tui::{
        Env, Flow, Input, Job, Opened, Screen,
        games::Playable,
        widgets::{Playback, Step},
    },
};
use view::Areas;

/// Without pruning, a ply more than this would take hours to chart.
const MAX_PLIES: u32 = 12;
/// The chart goes at least so far, since the curves part only slowly.
const CHARTED_PLIES: u32 = 5;
/// A tree that is seen whole in any window.
const SMALL: Shape = Shape {
    plies: 3,
    width: Some(2),
};
/// The columns in which a tree of three moves each is seen whole.
const ROOM_FOR_THREE: u16 = 27 * 5;
/// Time enough to read a sentence.
const DELAY: Duration = Duration::from_secs(2);
const NO_LESSON: &str = "This game has no example to show.";

struct Search<G: Playable> {
    root: G,
    /// The tree that is asked for. The walk's may be shallower.
    shape: Shape,
    /// Whether the shape is still to be fitted to the window.
    is_unfitted: bool,
    walk: Option<Walk<G>>,
    walking: Option<Job<Walk<G>>>,
    /// The step that is shown.
    now: usize,
    playback: Option<Playback>,
    shows_chart: bool,
    /// The root's nodes without and with pruning, for each number of plies from 1.
    growth: Vec<[u64; 2]>,
    growing: Option<Job<[u64; 2]>>,
}

/// Opens the tree of `position`: all of it, to the `plies` of a minimax player, or else a small one.
pub fn open<G: Playable>(position: G, plies: Option<u32>) -> Box<dyn Screen> {
    Box::new(Search::new(position, plies))
}

/// What its menu entry opens.
pub fn open_lesson<G: Playable>(_: &mut Env) -> Opened {
    Ok(open(lesson::<G>().ok_or(NO_LESSON)?, None))
}

/// The lesson, playing by itself.
pub fn tour_stop<G: Playable>(env: &mut Env) -> Opened {
    Ok(Box::new(Search {
        is_unfitted: false,
        playback: Some(Playback::new(DELAY, false, env.now)),
        ..Search::new(lesson::<G>().ok_or(NO_LESSON)?, None)
    }))
}

/// The menu's picture: the lesson's tree once it has been searched.
pub fn picture<G: Playable>(area: Rect, buf: &mut Buffer, env: &Env) {
    let plies = (u32::from(area.height.saturating_sub(1)) / 3).min(3 + u32::from(area.width >= 80));
    let walk = lesson::<G>().and_then(|root| walk(&root, Shape { plies, ..SMALL }, &Stop::new()));
    if let Some(walk) = walk {
        view::draw_still(&walk, area, buf, &env.theme);
    }
}

/// The sample game's latest position in which even the small tree has two cut-offs, and no wins.
fn lesson<G: Playable>() -> Option<G> {
    let teaches = |position: &G| {
        walk(position, SMALL, &Stop::new()).is_some_and(|walk| {
            let is_plain = |value: i32| value.abs() < WIN;
            let mut values = walk.steps.iter().filter_map(|step| step.value);
            walk.steps.iter().any(|step| step.cuts >= 2) && values.all(is_plain)
        })
    };
    G::sample()?.positions().into_iter().rfind(teaches)
}

fn walk<G: Playable>(root: &G, shape: Shape, stop: &Stop) -> Option<Walk<G>> {
    Walk::through(Tree::within_limit(root, shape, stop), stop)
}

impl<G: Playable> Search<G> {
    fn new(root: G, plies: Option<u32>) -> Self {
        let whole = |plies: u32| Shape {
            plies: plies.clamp(1, MAX_PLIES),
            width: None,
        };
        Self {
            root,
            shape: plies.map_or(SMALL, whole),
            is_unfitted: plies.is_none(),
            walk: None,
            walking: None,
            now: 0,
            playback: None,
            shows_chart: false,
            growth: Vec::new(),
            growing: None,
        }
    }

    fn last_step(&self) -> usize {
        self.walk.as_ref().map_or(0, |walk| walk.steps.len() - 1)
    }

    fn is_at_end(&self) -> bool {
        self.now == self.last_step()
    }

    fn charted_plies(&self) -> u32 {
        self.shape.plies.max(CHARTED_PLIES)
    }

    /// Shows a step, and waits there.
    fn go_to(&mut self, step: usize) {
        self.now = step.min(self.last_step());
        self.playback.iter_mut().for_each(Playback::pause);
    }

    fn take(&mut self, step: Step) {
        self.now = match step {
            Step::Stay => self.now,
            Step::Forward => (self.now + 1).min(self.last_step()),
            Step::Back => self.now.saturating_sub(1),
            Step::Restart | Step::Next => 0,
        };
    }

    fn reshape(&mut self, shape: Shape) {
        if shape != self.shape {
            (self.shape, self.walk, self.walking, self.growing) = (shape, None, None, None);
            self.growth.truncate(self.charted_plies() as usize);
            self.go_to(0);
        }
    }

    fn follow_walk(&mut self, env: &mut Env) {
        let job = self.walking.get_or_insert_with(|| {
            let (root, shape) = (self.root.clone(), self.shape);
            env.spawn(move |link| {
                walk(&root, shape, link.stop())
                    .into_iter()
                    .for_each(|walk| link.send(walk))
            })
        });
        self.walk = job.news().pop();
        if let Some(plies) = self.walk.as_ref().map(|walk| walk.tree.shape.plies)
            && plies < self.shape.plies
        {
            env.tell(format!(
                "A tree of {} would have over {} positions, so this one stops at {plies}.",
                words::plies(self.shape.plies),
                grouped(MAX_NODES as u64)
            ));
        }
    }

    fn follow_growth(&mut self, env: &Env) {
        let last = self.charted_plies();
        let job = self.growing.get_or_insert_with(|| {
            let (root, known) = (self.root.clone(), self.growth.len() as u32);
            env.spawn(move |link| {
                let nodes = |ply, alpha_beta| {
                    let minimax = Minimax { ply, alpha_beta };
                    Some(minimax.search(&root, Window::OPEN, link.stop())?.nodes)
                };
                (known + 1..=last)
                    .map_while(|ply| Some([nodes(ply, false)?, nodes(ply, true)?]))
                    .for_each(|nodes| link.send(nodes));
            })
        });
        self.growth.extend(job.news());
    }
}

impl<G: Playable> Screen for Search<G> {
    fn title(&self) -> String {
        format!("{} search", G::TITLE)
    }

    fn status(&self) -> String {
        let [now, all] = [self.now, self.last_step()].map(|step| grouped(step as u64 + 1));
        let state = self.playback.as_ref().map(Playback::status);
        format!("step {now} of {all} · {}", state.unwrap_or_default())
    }

    fn about(&self) -> &'static str {
        "Alpha-beta on the course's evaluation. Each position shows its move above its score, which is for the side \
         to move at the root. A sign before a score makes it a bound, and a cross marks a position that is cut off."
    }

    fn min_size(&self) -> Size {
        Size::new(40, 15)
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        match (input, &self.walk) {
            (Input::Click(at), Some(walk)) if let Some(node) = self.node_at(at, env) => {
                self.go_to(walk.span(node)[0]);
            }
            (Input::Paste(text), _) => match G::read_pasted(&text, self.root.size()) {
                Ok(read) => {
                    env.tell_notes(&read);
                    let plies = self.shape.width.is_none().then_some(self.shape.plies);
                    return Flow::Replace(open(read.value.record.position().clone(), plies));
                }
                Err(fault) => env.warn(fault),
            },
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        (self.walking, self.growing) = (None, None);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        if std::mem::take(&mut self.is_unfitted)
            && Areas::new(SMALL.plies, env.area).tree_width() >= ROOM_FOR_THREE
        {
            self.shape.width = Some(3);
        }
        if self.walk.is_none() {
            self.follow_walk(env);
        }
        if self.shows_chart || self.areas(env.area).has_chart() {
            self.follow_growth(env);
        }
        let is_over = self.is_at_end();
        let playback = self.playback.get_or_insert_with(|| {
            let mut playback = Playback::new(DELAY, false, env.now);
            playback.pause();
            playback
        });
        if let Some(step) = playback.due(is_over, env.now) {
            self.take(step);
        }
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        self.playback.as_ref()?.wake_at(self.is_at_end())
    }

    fn is_finished(&self) -> bool {
        self.walk.is_some() && self.is_at_end()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_page(area, buf, env);
    }
}
