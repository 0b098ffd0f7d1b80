//! The lower panels of a game in progress: its moves, and in the room that they leave, help for a newcomer.

use ratatui::prelude::*;

use super::{Playable, gallery, panels};
use crate::{
    game::Record,
    tui::{
        Command, Env,
        keys::AnyControls,
        widgets::{self, text},
    },
};

/// What a game's screen has to show below its other panels.
pub struct Guide<'a, G: Playable> {
    /// The moves that are listed.
    pub record: &'a Record<G>,
    /// How many of them the board shows.
    pub shown: usize,
    /// Whether the rules stay, while they fit, once there are moves.
    pub keeps_rules: bool,
    /// The screen, whose keys are listed before the first move.
    pub screen: &'a dyn AnyControls,
}

impl<G: Playable> Guide<'_, G> {
    /// Fills `area` with panels.
    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        let needed = panels::move_list_height(self.record, area.width);
        let rules = text::wrap(G::RULES, area.width.saturating_sub(4).into());
        let rules_height = rules.len() as u16 + 2;
        let shows_rules = needed + rules_height <= area.height && (needed == 0 || self.keeps_rules);
        let rules_height = if shows_rules { rules_height } else { 0 };
        let help = if needed == 0 {
            let ([help], below) = panels::stack(area, [rules_height]);
            self.draw_primer(below, buf, env);
            help
        } else {
            let ([moves, help], _) =
                panels::stack(area, [area.height - rules_height, rules_height]);
            panels::moves_and_boards(self.record, self.shown, moves, buf, env);
            help
        };
        let rules = rules.into_iter().map(|line| Line::from(line).fg(theme.dim));
        text::draw_lines(rules, widgets::panel("How to play", help, buf, theme), buf);
    }

    /// Draws the keys and an example of a move, in a window large enough to hold them before the first move.
    fn draw_primer(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let width = area.width.saturating_sub(4).into();
        let lines = Command::lines(&self.screen.commands(false, env), width, &env.theme);
        let height = match lines.len() as u16 {
            0 => 0,
            lines => lines + 2,
        };
        if height <= area.height {
            let [keys, example] = gallery::split(G::DEFAULT_SIZE, height, area);
            if height > 0 {
                text::draw_lines(lines, widgets::panel("Keys", keys, buf, &env.theme), buf);
            }
            gallery::draw_example::<G>(example, buf, env);
        }
    }
}
