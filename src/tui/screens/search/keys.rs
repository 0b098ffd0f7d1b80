//! The keys that step through a search and reshape its tree.

use super::{MAX_PLIES, Search};
use crate::{
    game::tree::{Event, Shape},
    tui::{
        Controls, Env, Flow, Key, Keys,
        games::Playable,
        widgets::{self, PlaybackAction, Step},
    },
};

const WIDTHS: [Option<usize>; 4] = [Some(2), Some(3), Some(4), None];

/// What a key asks of a [`Search`].
pub enum Action {
    Playback(PlaybackAction),
    NextCut,
    LeaveNode,
    GoTo(usize),
    ChangePlies(i32),
    ChangeWidth,
    SwitchChart,
}

impl<G: Playable> Controls for Search<G> {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let restart = Playback(PlaybackAction::Step(Step::Restart));
        let ends = [(Key::Home, GoTo(0)), (Key::End, GoTo(usize::MAX))];
        let plies = [('[', ChangePlies(-1)), (']', ChangePlies(1))];
        Keys::new()
            .given(self.playback.as_ref(), |keys, playback| {
                keys.with(playback.step_keys(), Playback)
            })
            .key('n', NextCut, "next cut", "Go on to the next cut-off")
            .keys(plies, "plies", "Search one ply nearer or further")
            .key(
                Key::Tab,
                ChangeWidth,
                "moves",
                "Keep 2, 3, 4 or all of each position's moves",
            )
            .key(
                Key::Up,
                LeaveNode,
                "",
                "Finish this position, and go back up",
            )
            .keys(
                ends,
                "",
                "Go to the first or the last step; a click goes to a position",
            )
            .with(widgets::Playback::speed_keys(), Playback)
            .key('r', restart, "restart", "Play it again from the start")
            .when(!self.areas(env.area).has_chart(), |keys| {
                keys.key(
                    'p',
                    SwitchChart,
                    "plot",
                    "Plot how the search grows with its plies",
                )
            })
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match (action, &self.walk) {
            (Action::Playback(action), _) => {
                if let Some(playback) = &mut self.playback {
                    let step = playback.act(action, env.now);
                    self.take(step);
                }
            }
            (Action::NextCut, Some(walk)) => {
                let is_cut = |&step: &usize| matches!(walk.steps[step].event, Event::Cut { .. });
                let next = (self.now + 1..walk.steps.len()).find(is_cut);
                self.go_to(next.unwrap_or(usize::MAX));
            }
            (Action::LeaveNode, Some(walk)) => {
                self.go_to(walk.span(walk.steps[self.now].node)[1] + 1)
            }
            (Action::NextCut | Action::LeaveNode, None) => {}
            (Action::GoTo(step), _) => self.go_to(step),
            (Action::ChangePlies(by), _) => {
                let plies = self
                    .shape
                    .plies
                    .saturating_add_signed(by)
                    .clamp(1, MAX_PLIES);
                self.reshape(Shape {
                    plies,
                    ..self.shape
                });
            }
            (Action::ChangeWidth, _) => {
                let place = WIDTHS.iter().position(|&width| width == self.shape.width);
                let width = WIDTHS[place.map_or(0, |place| (place + 1) % WIDTHS.len())];
                self.reshape(Shape {
                    width,
                    ..self.shape
                });
            }
            (Action::SwitchChart, _) => self.shows_chart = !self.shows_chart,
        }
        Flow::Stay
    }
}
