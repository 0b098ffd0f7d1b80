use clap::ValueEnum;

use super::*;
use crate::tui::Options;

fn themes(colors: ColorDepth) -> impl Iterator<Item = Theme> {
    ThemeName::value_variants().iter().map(move |&name| {
        Theme::for_test(&Options {
            colors: Some(colors),
            theme: Some(name),
            ..Options::default()
        })
    })
}

#[test]
fn colours_that_meet_differ_in_every_theme_at_every_depth() {
    for theme in [ColorDepth::True, ColorDepth::Indexed, ColorDepth::Basic]
        .into_iter()
        .flat_map(themes)
    {
        let felt = [theme.felt, theme.cursor, theme.pointer];
        for colors in [
            [&theme.pieces[..], &[theme.background]].concat(),
            [&felt[..], &theme.disks, &theme.faded_disks, &[theme.newest]].concat(),
            [
                &theme.coins[..],
                &theme.faded_coins,
                &[theme.rack, theme.hole, theme.pointer],
            ]
            .concat(),
            vec![theme.on_felt().good, theme.felt],
            vec![theme.good, theme.caution, theme.bad, theme.on_accent],
        ] {
            let shown: Vec<_> = colors.iter().map(|&color| theme.nearest(color)).collect();
            let is_new = |(index, color)| !shown[..index].contains(color);
            assert!(
                shown.iter().enumerate().all(is_new),
                "{:?}: {shown:?}",
                theme.name
            );
        }
    }
}

#[test]
fn the_256_colours_are_chosen_and_not_rounded() {
    for theme in themes(ColorDepth::Indexed) {
        let board = [
            theme.felt,
            theme.dark_felt,
            theme.rack,
            theme.background,
            theme.good,
        ];
        for color in [&board[..], &theme.coins, &theme.pieces, &theme.curves].concat() {
            let Color::Indexed(index) = theme.nearest(color) else {
                panic!("{color} is not one of the 256");
            };
            assert_eq!(palettes::xterm(index), color);
        }
        assert_ne!(theme.felt, theme.dark_felt);
    }
}
