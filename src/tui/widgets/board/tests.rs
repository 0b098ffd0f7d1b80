use super::*;
use crate::{
    size::Size,
    tui::{ColorDepth, Glyphs, Options, ThemeName},
};

fn theme(colors: ColorDepth, glyphs: Glyphs, theme: ThemeName) -> Theme {
    let options = Options {
        colors: Some(colors),
        glyphs: Some(glyphs),
        theme: Some(theme),
        ..Options::default()
    };
    Theme::for_test(&options)
}

/// A board of two by two cells, `pitch` apart, with one piece of the second side.
fn drawn(pitch: u16, skin: Skin, row: usize, theme: &Theme) -> (Grid, Buffer) {
    let area = Rect::new(0, 0, 2 * pitch + 1, pitch + 1);
    let grid = Grid::fit(Size::new(2, 2), Gutters::default(), (0, 0), area, theme);
    let mut buf = Buffer::empty(area);
    let spot = |at_row, col| Spot {
        piece: ((at_row, col) == (row, 0)).then_some(Side::Second),
        ..Spot::default()
    };
    draw(&grid, skin, spot, &mut buf, theme);
    (grid, buf)
}

/// The colour that a terminal shows at a point, given in columns, as Unicode defines each block.
fn color_at(buf: &Buffer, x: f32, y: f32) -> Color {
    let cell = &buf[(x as u16, (y / 2.0) as u16)];
    let (x, y) = (x.fract(), (y / 2.0).fract());
    let glyph = cell.symbol().chars().next().unwrap();
    let eighths = |from: char| (glyph as u32).abs_diff(from as u32) as f32 / 8.0;
    let is_ink = match glyph {
        ' ' => false,
        '▁'..='█' => 1.0 - y < eighths('▀'),
        '▉'..='▏' => x < eighths('▐'),
        '▘' => x < 0.5 && y < 0.5,
        '▝' => x > 0.5 && y < 0.5,
        '▖' => x < 0.5 && y > 0.5,
        '▗' => x > 0.5 && y > 0.5,
        _ => panic!("{glyph} is not a block"),
    };
    if is_ink { cell.fg } else { cell.bg }
}

#[test]
fn a_piece_overlaps_its_true_circle_by_91_percent() {
    let theme = theme(ColorDepth::Indexed, Glyphs::Unicode, ThemeName::Dark);
    for pitch in 4..=grid::MAX_PITCH {
        for (skin, row) in [(Skin::Felt, 0), (Skin::Felt, 1), (Skin::Rack, 1)] {
            let (grid, buf) = drawn(pitch, skin, row, &theme);
            assert_eq!(grid.scale, Scale::Blocks(pitch));
            let (centre, radius) = (grid.centre(row, 0), in_blocks::radius(pitch, &theme));
            let fineness = if pitch < 8 { 16 } else { 8 };
            let points = |length: u16| {
                (0..length * fineness).map(move |n| (f32::from(n) + 0.5) / f32::from(fineness))
            };
            let (mut both, mut either) = (0.0, 0.0);
            for y in points(2 * buf.area.height) {
                for x in points(pitch + 1) {
                    let is_drawn = color_at(&buf, x, y) == skin.color(Side::Second, &theme);
                    let distance =
                        (x - f32::from(centre.x) / 2.0).hypot(y - f32::from(centre.y) / 2.0);
                    both += f32::from(is_drawn && distance <= radius);
                    either += f32::from(is_drawn || distance <= radius);
                }
            }
            // The eight cells of the smallest piece can do no better than 90.4%.
            let least = if pitch == 4 { 0.90 } else { 0.91 };
            assert!(
                both / either >= least,
                "{} at pitch {pitch}, row {row}",
                both / either
            );
        }
    }
}

#[test]
fn every_mark_shows_at_every_size_in_every_look() {
    use {
        ColorDepth::{Basic, Indexed},
        Glyphs::*,
    };
    let side = Some(Side::First);
    let marks = [
        (Skin::Felt, Mark::Legal, None),
        (Skin::Felt, Mark::Hint, None),
        (Skin::Felt, Mark::Newest, side),
        (Skin::Felt, Mark::Lit, side),
        (Skin::Rack, Mark::Landing(Side::First), None),
        (Skin::Rack, Mark::Hint, None),
        (Skin::Rack, Mark::Threat([false, true]), None),
        (Skin::Rack, Mark::Newest, side),
    ];
    for (colors, glyphs) in [
        (Indexed, Unicode),
        (Basic, Halves),
        (Basic, Ascii),
        (ColorDepth::None, Unicode),
    ] {
        let theme = theme(colors, glyphs, ThemeName::Dark);
        for (pitch, (skin, mark, piece)) in
            (2..10).flat_map(|pitch| marks.map(|mark| (pitch, mark)))
        {
            let area = Rect::new(0, 0, 2 * pitch + 1, pitch + 1);
            let grid = Grid::fit(Size::new(2, 2), Gutters::default(), (0, 0), area, &theme);
            for marked_row in 0..2 {
                let [plain, marked] = [Mark::None, mark].map(|mark| {
                    let mut buf = Buffer::empty(area);
                    let spot = |row, _| Spot {
                        piece,
                        mark: if row == marked_row { mark } else { Mark::None },
                        ..Spot::default()
                    };
                    draw(&grid, skin, spot, &mut buf, &theme);
                    buf
                });
                assert!(
                    plain != marked,
                    "{mark:?} at {:?} in {glyphs:?}",
                    grid.scale
                );
            }
        }
    }
}

#[test]
fn a_click_on_the_middle_of_a_cell_finds_that_cell() {
    for glyphs in [Glyphs::Unicode, Glyphs::Halves, Glyphs::Ascii] {
        let theme = theme(ColorDepth::Basic, glyphs, ThemeName::Dark);
        for height in 8..60 {
            let area = Rect::new(3, 1, 200, height);
            let grid = Grid::fit(Size::new(8, 8), Gutters::default(), (0, 0), area, &theme);
            for (row, col) in [(0, 0), (3, 4), (4, 3), (7, 7)] {
                let label = grid.label_area(row, col);
                let middle = Position::new(label.x + label.width / 2, label.y);
                assert_eq!(grid.cell_at(middle), Some((row, col)), "{:?}", grid.scale);
            }
        }
    }
}

#[test]
fn the_linux_console_gets_half_blocks_and_ascii_gets_coloured_spaces() {
    let console = theme(ColorDepth::Basic, Glyphs::Halves, ThemeName::Dark);
    let (_, buf) = drawn(6, Skin::Rack, 1, &console);
    assert!(
        buf.content
            .iter()
            .all(|cell| " ▀▄█".contains(cell.symbol()))
    );
    let ascii = theme(ColorDepth::Indexed, Glyphs::Ascii, ThemeName::Dark);
    let (_, buf) = drawn(6, Skin::Rack, 1, &ascii);
    let filled = buf.content.iter().filter(|cell| cell.bg == ascii.coins[1]);
    assert_eq!(
        filled.map(|cell| cell.symbol()).collect::<String>(),
        " ".repeat(10)
    );
}

#[test]
fn without_colour_the_solid_disk_is_the_one_that_the_text_looks_like() {
    let solid = |name| {
        let theme = theme(ColorDepth::None, Glyphs::Unicode, name);
        Side::BOTH.map(|side| Skin::Felt.glyph(side, &theme) == "●")
    };
    assert_eq!(solid(ThemeName::Dark), [false, true]);
    assert_eq!(solid(ThemeName::Light), [true, false]);
}

#[test]
fn a_piece_leaves_no_notch_in_the_edge_of_its_square() {
    let theme = theme(ColorDepth::Indexed, Glyphs::Unicode, ThemeName::Dark);
    for (pitch, row) in (5..14)
        .step_by(2)
        .flat_map(|pitch| [(pitch, 0), (pitch, 1)])
    {
        let (grid, buf) = drawn(pitch, Skin::Felt, row, &theme);
        for quarter in 0..8 * pitch {
            let y = f32::from(2 * grid.area.y) + f32::from(quarter) / 4.0 + 0.1;
            let colors: Vec<_> = (grid.area.x..grid.area.x + pitch)
                .map(|x| color_at(&buf, f32::from(x) + 0.4, y))
                .collect();
            let has_both = colors.contains(&theme.felt) && colors.contains(&theme.dark_felt);
            assert!(!has_both, "pitch {pitch}, row {row}, at {y}");
        }
    }
}

#[test]
fn without_colour_a_lit_disk_keeps_its_own_look() {
    let theme = theme(ColorDepth::None, Glyphs::Unicode, ThemeName::Dark);
    let (grid, mut buf) = drawn(12, Skin::Felt, 0, &theme);
    let lit = |_, _| Spot {
        piece: Some(Side::Second),
        mark: Mark::Lit,
        ..Spot::default()
    };
    draw(&grid, Skin::Felt, lit, &mut buf, &theme);
    let is_reversed = |cell: &ratatui::buffer::Cell| cell.modifier.contains(Modifier::REVERSED);
    assert!(!buf.content.iter().any(is_reversed));
}
