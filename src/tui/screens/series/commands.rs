//! The lab's key bar and help.

use super::{lab::Lab, view::View};
use crate::tui::{Command, Env, widgets::Prompt};

impl Lab {
    /// What keys do just now.
    pub(super) fn list_commands(&self, env: &Env) -> Vec<Command> {
        if self.prompt.is_some() {
            return Prompt::COMMANDS.into();
        }
        let mut commands = vec![Command::new(
            "Tab",
            "view",
            "Show the next page; with Shift, the one before",
        )];
        if self.view == View::Table {
            commands.extend([
                Command::new(
                    "↑↓",
                    "scroll",
                    "Move by a row; PgUp, PgDn, Home and End go further",
                ),
                Command::new("←→", "nudge", "Nudge x"),
                Command::new("e", "type", "Type x"),
                Command::new("t", "threshold", "Type the threshold"),
                Command::new("m", "method", "Try the next method"),
            ]);
            return commands;
        }
        commands.push(Command::new(
            "↑↓←→",
            "set",
            "Choose a value beside the chart, and nudge it",
        ));
        commands.push(Command::new(
            "e",
            "type",
            "Type the chosen value; so does Enter, or any digit",
        ));
        if self.view.is_animated() {
            let controls = self.playback.commands();
            let pause = controls.into_iter().find(|command| command.keys == "Space");
            commands.extend(pause.filter(|_| self.step.is_some()).or(Some(Command::new(
                "Space",
                "replay",
                "Play it again",
            ))));
            commands.extend([
                Command::in_help("+-", "Go faster or slower"),
                Command::in_help("r o", "Begin again; go on for ever"),
            ]);
        }
        commands.push(Command::new(
            "g",
            "scale",
            "Switch between a log and a linear scale",
        ));
        if self.view == View::X {
            commands.push(Command::new(
                "z",
                "zoom",
                "Switch between 0.01:0.99 and 0.01:0.09",
            ));
        }
        commands.extend((!env.is_guest()).then_some(Command::new(
            "s",
            "save",
            "Save the figure as SVG, PNG or CSV",
        )));
        if self.view == View::Terms {
            commands.push(Command::new("a", "add", "Add a curve, at any x"));
            commands.push(Command::new("d", "drop", "Drop the last curve"));
        }
        let cursor = match self.view {
            View::Race => "Step back or forward; also PgUp, PgDn, Home, End, a click",
            _ => "Read values with a cursor; also PgUp, PgDn, Home, End, a click",
        };
        commands.extend([
            Command::new("[]", "cursor", cursor),
            Command::new("c", "copy", "Copy the figure's points, as CSV"),
            Command::in_help("x t m", "Type x; type the threshold; try the next method"),
        ]);
        commands
    }
}
