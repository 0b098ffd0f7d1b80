//! Charts drawn by themselves.

use proptest::prelude::*;

use super::*;
use crate::{
    game::testing::cases,
    tui::{Glyphs, Options, screens::menu::Menu, testing::Harness},
};

fn theme(glyphs: Glyphs) -> Theme {
    let options = Options {
        glyphs: Some(glyphs),
        ..Options::default()
    };
    Harness::with(options, None, |_| Box::new(Menu::new()))
        .app
        .env
        .theme
}

fn rows(chart: &Chart, area: Rect, theme: &Theme) -> Vec<String> {
    let mut buf = Buffer::empty(Rect::new(0, 0, area.right() + 1, area.bottom() + 1));
    chart.draw(area, &mut buf, theme);
    assert!(
        buf.area
            .positions()
            .all(|at| area.contains(at) || buf[at].symbol() == " ")
    );
    let row = |row: Rect| row.positions().map(|at| buf[at].symbol()).collect();
    area.rows().map(row).collect()
}

#[test]
fn a_point_lies_level_with_its_tick_and_under_the_click() {
    let chart = Chart {
        curves: vec![Curve::new(
            "",
            0,
            vec![(0.0, 0.0), (10.0, -400.0), (20.0, -800.0)],
        )],
        scale: Scale::Log10,
        cursor: Some(("ten".into(), 10.0)),
        ..Chart::default()
    };
    let area = Rect::new(0, 0, 48, 11);
    let rows = rows(&chart, area, &theme(Glyphs::Ascii));
    let row = rows
        .iter()
        .position(|row| row.starts_with("1e-400"))
        .unwrap();
    let column = rows[10].find("ten").unwrap() + 1;
    assert_eq!(rows[row].chars().nth(column), Some('o'));
    assert_eq!(
        chart.x_at(Position::new(column as u16, 0), area),
        Some(10.0)
    );
    assert_eq!(chart.x_at(Position::new(0, 0), area), None);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_points_in_any_area_stay_inside_it(
        points in prop::collection::vec(prop_oneof![(-9.0..9.0, -9.0..9.0), (prop::num::f64::ANY, prop::num::f64::ANY)], 0..6),
        width in 0..50_u16, height in 0..16_u16, is_log: bool, is_ascii: bool,
    ) {
        let chart = Chart {
            title: "A title that is too long for many areas".into(),
            x_label: "across".into(),
            y_label: "up".into(),
            level: points.first().map(|point| ("level".into(), point.1)),
            cursor: points.last().map(|point| ("cursor".into(), point.0)),
            curves: vec![Curve::new("a curve", 9, points)],
            scale: if is_log { Scale::Log10 } else { Scale::Linear },
            ..Chart::default()
        };
        rows(&chart, Rect::new(2, 1, width, height), &theme(if is_ascii { Glyphs::Ascii } else { Glyphs::Unicode }));
    }
}
