//! The key table of the series screen.

use super::{
    screen::SeriesScreen,
    settings::{Row, neighbour},
    view::View,
};
use crate::{
    series::figure::Setting,
    tui::{
        Access, Controls, Env, Flow, Input, Key, Keys,
        widgets::{PlaybackAction, Step},
    },
};

const X: Row = Row::Setting(Setting::X);
const THRESHOLD: Row = Row::Setting(Setting::Threshold);
const METHOD: Row = Row::Setting(Setting::Method);
/// More steps than any chart or table has.
const TO_THE_END: i64 = i32::MAX as i64;

/// What a key asks of the series screen.
#[derive(Clone, Copy)]
pub enum Action {
    /// Show the page so many on.
    TurnPage(i64),
    /// Choose the row so many on.
    ChooseRow(i64),
    /// Move a row's value by so many steps.
    Nudge(Row, i64),
    /// Move the cursor or the race a long step, back (-1) or forward (1).
    Leap(i64),
    /// Ask for a row's value.
    Type(Row),
    /// Ask for the chosen row's value, which begins with this character.
    TypeFrom(char),
    /// Control the animation.
    Playback(PlaybackAction),
    /// Switch between a log and a linear scale.
    SwitchScale,
    /// Switch between the exercise's two ranges of x.
    SwitchRange,
    /// Ask for another curve.
    AddCurve,
    /// Drop the last curve.
    DropCurve,
    /// Save the figure.
    Save(Access),
    /// Copy the figure's points.
    Copy,
}

impl SeriesScreen {
    fn table_keys(&self) -> Keys<Action> {
        use Action::*;
        let rows = [
            (Key::Up, Nudge(Row::Cursor, -1)),
            (Key::Down, Nudge(Row::Cursor, 1)),
        ];
        let x = [(Key::Left, Nudge(X, -1)), (Key::Right, Nudge(X, 1))];
        let keys = Keys::new()
            .keys(
                rows,
                "scroll",
                "Move by a row; PgUp, PgDn, Home and End go further",
            )
            .alias('[', Nudge(Row::Cursor, -1))
            .alias(']', Nudge(Row::Cursor, 1));
        let keys = with_long_moves(keys, Row::Cursor)
            .keys(x, "nudge", "Nudge x")
            .key('e', Type(X), "type", "Type x")
            .alias('x', Type(X));
        with_typing(keys, X)
            .key('t', Type(THRESHOLD), "threshold", "Type the threshold")
            .key('f', Type(Row::Terms), "terms", "Fix the number of terms")
            .key('m', Nudge(METHOD, 1), "method", "Try the next method")
    }

    fn chart_keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let (row, pointer) = (self.chosen_row(), self.pointer());
        let arrows = [
            (Key::Up, ChooseRow(-1)),
            (Key::Down, ChooseRow(1)),
            (Key::Left, Nudge(row, -1)),
            (Key::Right, Nudge(row, 1)),
        ];
        let pointer_help = match pointer {
            Row::Step => "Step back or forward; also PgUp, PgDn, Home, End, a click",
            _ => "Read values with a cursor; also PgUp, PgDn, Home, End, a click",
        };
        let shortcuts = [
            ('x', Type(X)),
            ('t', Type(THRESHOLD)),
            ('f', Type(Row::Terms)),
            ('m', Nudge(METHOD, 1)),
        ];
        let keys = Keys::new()
            .keys(
                arrows,
                "set",
                "Choose a value beside the chart, and nudge it",
            )
            .key(
                'e',
                Type(row),
                "type",
                "Type the chosen value; so does Enter, or any digit",
            );
        let keys = with_typing(keys, row)
            .when(self.view.is_animated(), |keys| {
                keys.with(self.animation_keys(), Playback)
            })
            .key(
                'g',
                SwitchScale,
                "scale",
                "Switch between a log and a linear scale",
            )
            .when(self.view == View::X, |keys| {
                keys.key(
                    'z',
                    SwitchRange,
                    "zoom",
                    "Switch between 0.01:0.99 and 0.01:0.09",
                )
            })
            .given(env.access(), |keys, access| {
                keys.key(
                    's',
                    Save(access),
                    "save",
                    "Save the figure as SVG, PNG or CSV",
                )
            })
            .when(self.view == View::Terms, |keys| {
                keys.key('a', AddCurve, "add", "Add a curve, at any x").key(
                    'd',
                    DropCurve,
                    "drop",
                    "Drop the last curve",
                )
            })
            .keys(
                [('[', Nudge(pointer, -1)), (']', Nudge(pointer, 1))],
                "cursor",
                pointer_help,
            );
        with_long_moves(keys, pointer)
            .key('y', Copy, "copy", "Copy the figure's points, as CSV")
            .alias('c', Copy)
            .keys(
                shortcuts,
                "",
                "Type x, the threshold or a fixed number of terms; try the next method",
            )
    }

    /// The usual playback keys, but for the arrows, which nudge here.
    fn animation_keys(&self) -> Keys<PlaybackAction> {
        use PlaybackAction::{Faster, Loop, Slower};
        let restart = PlaybackAction::Step(Step::Restart);
        let space = match self.step {
            Some(_) => self.playback.pause_key(),
            None => Keys::new().key(' ', restart, "replay", "Play it again"),
        };
        space
            .keys([('+', Faster), ('-', Slower)], "", "Go faster or slower")
            .alias('=', Faster)
            .alias('_', Slower)
            .keys(
                [('r', restart), ('o', Loop)],
                "",
                "Begin again; go on for ever",
            )
            .alias('n', restart)
    }
}

/// Adds to the last row the other keys that begin to type `row`.
fn with_typing(keys: Keys<Action>, row: Row) -> Keys<Action> {
    let keys = keys.alias(Key::Enter, Action::Type(row));
    ('0'..='9').chain(['.']).fold(keys, |keys, first| {
        keys.alias(first, Action::TypeFrom(first))
    })
}

/// Adds to the last row the keys that move `pointer` further than one step.
fn with_long_moves(keys: Keys<Action>, pointer: Row) -> Keys<Action> {
    keys.alias(Key::PageUp, Action::Leap(-1))
        .alias(Key::PageDown, Action::Leap(1))
        .alias(Key::Home, Action::Nudge(pointer, -TO_THE_END))
        .alias(Key::End, Action::Nudge(pointer, TO_THE_END))
}

impl Controls for SeriesScreen {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        let own = match self.view {
            View::Table => self.table_keys(),
            _ => self.chart_keys(env),
        };
        Keys::new()
            .key(
                Key::Tab,
                Action::TurnPage(1),
                "view",
                "Show the next page; with Shift, the one before",
            )
            .alias(Key::BackTab, Action::TurnPage(-1))
            .with(own, |action| action)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::TurnPage(step) => self.show(neighbour(&View::ALL, self.view, step), env),
            Action::ChooseRow(step) => self.row = neighbour(&Row::all(self.view), self.row, step),
            Action::Nudge(row, step) => self.nudge(row, step),
            Action::Leap(direction) => {
                let length = match self.view {
                    View::Table => i64::from(env.area.height / 2),
                    _ => (self.cursor_places().max(self.steps().len()) as i64 / 10).max(5),
                };
                self.nudge(self.pointer(), direction * length);
            }
            Action::Type(row) => self.ask_for(row),
            Action::TypeFrom(first) => self.start_typing(&Input::Key(first.into())),
            Action::Playback(action) => {
                if self.playback.act(action, env.now) == Step::Restart {
                    self.step = Some(0);
                }
            }
            Action::SwitchScale => self.settings.switch_scale(self.view),
            Action::SwitchRange => self.settings.switch_x_range(),
            Action::AddCurve => self.ask_for_curve(),
            Action::DropCurve => match self.settings.drop_curve() {
                Some(x) => env.tell(format_args!("Dropped the curve at x = {}.", x.label())),
                None => env.warn("A figure needs one curve."),
            },
            Action::Save(access) => return self.save(access, env),
            Action::Copy => self.copy(env),
        }
        Flow::Stay
    }
}
