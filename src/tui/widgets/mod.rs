//! Parts that screens share: data in, cells out.

pub mod board;
pub mod chart;
mod form;
mod gauge;
mod list;
mod pixels;
mod playback;
mod prompt;
mod sparkline;
pub mod text;
mod text_field;

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType, Clear, Padding},
};

use super::Theme;
pub use form::{Field, Form, FormAction, Reading, Row};
pub use gauge::draw_progress;
pub use list::{ListAction, ListCursor};
pub use pixels::Pixels;
pub use playback::{Playback, PlaybackAction, Step};
pub use prompt::{Prompt, PromptEvent};
pub use sparkline::sparkline;
pub use text_field::TextField;

/// An area of at most `width` by `height` in the middle of `area`.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

/// Draws a titled border, and gives the area inside it, less a column of padding on each side.
pub fn panel(title: &str, area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    bordered(title, theme.faint, area, buf, theme)
}

/// As [`panel`], raised above whatever was drawn there.
pub fn popup(title: &str, area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    Clear.render(area, buf);
    buf.set_style(area, Style::new().fg(theme.text).bg(theme.surface));
    bordered(title, theme.accent, area, buf, theme)
}

fn bordered(title: &str, border: Color, area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    let mut block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(border)
        .padding(Padding::horizontal(1));
    if !title.is_empty() {
        let title = text::fit(title, usize::from(area.width).saturating_sub(5));
        block = block.title(Line::from(vec![
            "─".fg(border),
            format!(" {title} ").fg(theme.accent).bold(),
        ]));
    }
    let inner = block.inner(area);
    block.render(area, buf);
    inner
}
