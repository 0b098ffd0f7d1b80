//! The lab's key bar and help.

use super::{lab::Lab, view::View};
use crate::tui::{Env, OldCommand, widgets::Prompt};

impl Lab {
    /// What keys do just now.
    pub(super) fn list_commands(&self, env: &Env) -> Vec<OldCommand> {
        if self.prompt.is_some() {
            return Prompt::COMMANDS.into();
        }
        let mut commands = vec![OldCommand::new(
            "Tab",
            "view",
            "Show the next page; with Shift, the one before",
        )];
        if self.view == View::Table {
            commands.extend([
                OldCommand::new(
                    "↑↓",
                    "scroll",
                    "Move by a row; PgUp, PgDn, Home and End go further",
                ),
                OldCommand::new("←→", "nudge", "Nudge x"),
                OldCommand::new("e", "type", "Type x"),
                OldCommand::new("t", "threshold", "Type the threshold"),
                OldCommand::new("m", "method", "Try the next method"),
            ]);
            return commands;
        }
        commands.push(OldCommand::new(
            "↑↓←→",
            "set",
            "Choose a value beside the chart, and nudge it",
        ));
        commands.push(OldCommand::new(
            "e",
            "type",
            "Type the chosen value; so does Enter, or any digit",
        ));
        if self.view.is_animated() {
            let controls = self.playback.commands();
            let pause = controls.into_iter().find(|command| command.keys == "Space");
            commands.extend(
                pause
                    .filter(|_| self.step.is_some())
                    .or(Some(OldCommand::new("Space", "replay", "Play it again"))),
            );
            commands.extend([
                OldCommand::in_help("+-", "Go faster or slower"),
                OldCommand::in_help("r o", "Begin again; go on for ever"),
            ]);
        }
        commands.push(OldCommand::new(
            "g",
            "scale",
            "Switch between a log and a linear scale",
        ));
        if self.view == View::X {
            commands.push(OldCommand::new(
                "z",
                "zoom",
                "Switch between 0.01:0.99 and 0.01:0.09",
            ));
        }
        commands.extend((!env.is_guest()).then_some(OldCommand::new(
            "s",
            "save",
            "Save the figure as SVG, PNG or CSV",
        )));
        if self.view == View::Terms {
            commands.push(OldCommand::new("a", "add", "Add a curve, at any x"));
            commands.push(OldCommand::new("d", "drop", "Drop the last curve"));
        }
        let cursor = match self.view {
            View::Race => "Step back or forward; also PgUp, PgDn, Home, End, a click",
            _ => "Read values with a cursor; also PgUp, PgDn, Home, End, a click",
        };
        commands.extend([
            OldCommand::new("[]", "cursor", cursor),
            OldCommand::new("c", "copy", "Copy the figure's points, as CSV"),
            OldCommand::in_help("x t m", "Type x; type the threshold; try the next method"),
        ]);
        commands
    }
}
