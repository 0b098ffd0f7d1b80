//! The themes in xterm's 256 colours, which is all that SSH often offers.

use ratatui::style::Color;

use super::Palette;

/// Dark, light, warm and colour-blind.
pub static THEMES: [Palette; 4] = [DARK, LIGHT, WARM, COLOURBLIND];

/// One of the colours from 16 up, spelled out so that it can be blended. It rounds to itself.
pub const fn xterm(index: u8) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    if index >= 232 {
        let grey = 8 + 10 * (index - 232);
        return Color::Rgb(grey, grey, grey);
    }
    let cube = index as usize - 16;
    Color::Rgb(LEVELS[cube / 36], LEVELS[cube / 6 % 6], LEVELS[cube % 6])
}

const DARK: Palette = Palette {
    background: xterm(233),
    surface: xterm(235),
    text: xterm(254),
    dim: xterm(246),
    faint: xterm(239),
    accent: xterm(81),
    on_accent: xterm(232),
    good: xterm(114),
    caution: xterm(221),
    bad: xterm(203),
    curves: [
        xterm(81),
        xterm(215),
        xterm(141),
        xterm(212),
        xterm(227),
        xterm(114),
    ],
    pieces: [
        xterm(44),
        xterm(27),
        xterm(208),
        xterm(220),
        xterm(40),
        xterm(135),
        xterm(196),
    ],
    felt: xterm(28),
    dark_felt: xterm(22),
    legal: xterm(114),
    felt_line: xterm(22),
    disks: [xterm(232), xterm(255)],
    faded_disks: [xterm(238), xterm(249)],
    rack: xterm(26),
    hole: xterm(233),
    coins: [xterm(160), xterm(220)],
    faded_coins: [xterm(52), xterm(94)],
    pointer: xterm(39),
    cursor: xterm(179),
    newest: xterm(196),
};

const LIGHT: Palette = Palette {
    background: xterm(231),
    surface: xterm(254),
    text: xterm(235),
    dim: xterm(241),
    faint: xterm(249),
    accent: xterm(26),
    on_accent: xterm(231),
    good: xterm(28),
    caution: xterm(130),
    bad: xterm(160),
    curves: [
        xterm(26),
        xterm(166),
        xterm(92),
        xterm(162),
        xterm(94),
        xterm(28),
    ],
    pieces: [
        xterm(38),
        xterm(27),
        xterm(208),
        xterm(220),
        xterm(34),
        xterm(129),
        xterm(160),
    ],
    hole: xterm(231),
    faded_coins: [xterm(181), xterm(187)],
    ..DARK
};

const WARM: Palette = Palette {
    background: xterm(233),
    surface: xterm(236),
    text: xterm(223),
    dim: xterm(138),
    faint: xterm(239),
    accent: xterm(215),
    curves: [
        xterm(215),
        xterm(116),
        xterm(183),
        xterm(210),
        xterm(229),
        xterm(149),
    ],
    felt: xterm(137),
    dark_felt: xterm(94),
    legal: xterm(223),
    felt_line: xterm(94),
    rack: xterm(94),
    coins: [xterm(196), xterm(221)],
    faded_coins: [xterm(52), xterm(136)],
    cursor: xterm(72),
    ..DARK
};

const COLOURBLIND: Palette = Palette {
    good: xterm(75),
    caution: xterm(227),
    bad: xterm(208),
    curves: [
        xterm(75),
        xterm(214),
        xterm(231),
        xterm(175),
        xterm(227),
        xterm(36),
    ],
    pieces: [
        xterm(117),
        xterm(25),
        xterm(214),
        xterm(227),
        xterm(36),
        xterm(175),
        xterm(166),
    ],
    felt: xterm(31),
    dark_felt: xterm(24),
    legal: xterm(153),
    felt_line: xterm(24),
    rack: xterm(25),
    coins: [xterm(202), xterm(227)],
    faded_coins: [xterm(88), xterm(100)],
    pointer: xterm(175),
    cursor: xterm(186),
    newest: xterm(208),
    ..DARK
};
