//! A picture of square pixels, two to a cell.

use ratatui::prelude::*;

/// Pixels counted from the upper left. Use it where [`Theme::has_pixels`](crate::tui::Theme::has_pixels).
pub struct Pixels {
    width: usize,
    colors: Vec<Option<Color>>,
}

impl Pixels {
    /// A clear picture as large as `area`: its width, by twice its height.
    pub fn covering(area: Rect) -> Self {
        Self {
            width: area.width.into(),
            colors: vec![None; 2 * area.area() as usize],
        }
    }

    /// The colour of a pixel that has been painted.
    pub fn get(&self, x: usize, y: usize) -> Option<Color> {
        self.colors
            .get(y * self.width + x)
            .copied()
            .flatten()
            .filter(|_| x < self.width)
    }

    /// Paints a pixel, unless it is outside the picture.
    pub fn set(&mut self, x: usize, y: usize, color: Color) {
        if x < self.width
            && let Some(pixel) = self.colors.get_mut(y * self.width + x)
        {
            *pixel = Some(color);
        }
    }

    /// Paints a rectangle.
    pub fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, color: Color) {
        for row in y..y + height {
            (x..x + width).for_each(|column| self.set(column, row, color));
        }
    }

    /// Draws the picture on `area`. Clear pixels keep the background that is there.
    pub fn draw(&self, area: Rect, buf: &mut Buffer) {
        for at in area.intersection(buf.area).positions() {
            let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
            let cell = &mut buf[at];
            let painted = |color: Option<Color>| color.filter(|&color| color != Color::Reset);
            match (painted(self.get(x, y)), painted(self.get(x, y + 1))) {
                (None, None) => cell,
                (Some(upper), Some(lower)) if upper == lower => cell.set_char(' ').set_bg(upper),
                (Some(upper), Some(lower)) => cell.set_char('▀').set_fg(upper).set_bg(lower),
                (Some(upper), None) => cell.set_char('▀').set_fg(upper),
                (None, Some(lower)) => cell.set_char('▄').set_fg(lower),
            };
        }
    }
}
