//! Packing games in History's list.

use ratatui::prelude::*;

use super::list::Listed;
use crate::{
    store::SavedPacking,
    tui::{Env, Flow, Key, Keys, Theme, screens::packing, widgets::text},
};

/// All that a key asks of a packing game.
#[derive(Clone, Copy)]
pub struct Open;

impl Listed for SavedPacking {
    type Action = Open;

    fn name(&self) -> String {
        self.title()
    }

    fn saved_on(&self) -> String {
        self.date()
    }

    fn row(&self, width: usize, theme: &Theme) -> Vec<Span<'static>> {
        let state = match self.is_finished() {
            true => self.score().into(),
            false => "open".fg(theme.accent),
        };
        let title = text::padded(&self.title(), width.saturating_sub(state.width() + 1));
        vec![format!("{title} ").into(), state]
    }

    fn caption(&self) -> String {
        self.result()
    }

    fn draw_board(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        packing::draw_saved(self, area, buf, env);
    }

    fn keys(&self, _: &Env) -> Keys<Open> {
        let label = if self.is_finished() {
            "show"
        } else {
            "continue"
        };
        Keys::new().key(Key::Enter, Open, label, "Open the chosen game")
    }

    fn act(&mut self, Open: Open, env: &mut Env) -> Flow {
        Flow::open_or_warn(packing::resume(self, env), env)
    }

    fn delete(&self, env: &mut Env) {
        env.write_or_warn("The game is not deleted", env.packings.delete(self));
    }
}
