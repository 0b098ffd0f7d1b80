//! The themes in true colour.

use ratatui::style::Color;

use super::Palette;

/// Dark, light, warm and colour-blind.
pub static THEMES: [Palette; 4] = [DARK, LIGHT, WARM, COLOURBLIND];

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

const DARK: Palette = Palette {
    background: rgb(0x11141c),
    surface: rgb(0x222836),
    text: rgb(0xdde2ee),
    dim: rgb(0x8d96ab),
    faint: rgb(0x3d4559),
    accent: rgb(0x62c8ff),
    on_accent: rgb(0x0b0e14),
    good: rgb(0x6fdc8c),
    caution: rgb(0xffd166),
    bad: rgb(0xff6b6b),
    curves: [
        rgb(0x62c8ff),
        rgb(0xffaf5f),
        rgb(0xaf87ff),
        rgb(0xff87d7),
        rgb(0xffe066),
        rgb(0x87d787),
    ],
    pieces: [
        rgb(0x22d3e0),
        rgb(0x3b6ff5),
        rgb(0xff9420),
        rgb(0xf7d51d),
        rgb(0x4fcf4a),
        rgb(0xaf5ff0),
        rgb(0xf0434a),
    ],
    felt: rgb(0x1d8a50),
    dark_felt: rgb(0x187c47),
    legal: rgb(0x7fd6a0),
    felt_line: rgb(0x0c6639),
    disks: [rgb(0x0c0c0e), rgb(0xf4f2ec)],
    faded_disks: [rgb(0x3c4440), rgb(0xb4bdb6)],
    rack: rgb(0x1c58c8),
    hole: rgb(0x11141c),
    coins: [rgb(0xee3a34), rgb(0xffd21f)],
    faded_coins: [rgb(0x7d2a30), rgb(0x87752a)],
    pointer: rgb(0x2fb4f0),
    cursor: rgb(0xe3c84e),
    newest: rgb(0xff5f4f),
};

const LIGHT: Palette = Palette {
    background: rgb(0xfafaf7),
    surface: rgb(0xe6e7e6),
    text: rgb(0x1f2430),
    dim: rgb(0x5f6675),
    faint: rgb(0xb8bcc4),
    accent: rgb(0x005fc8),
    on_accent: rgb(0xffffff),
    good: rgb(0x0a7f2e),
    caution: rgb(0xaf6400),
    bad: rgb(0xcf2028),
    curves: [
        rgb(0x005fd7),
        rgb(0xd75f00),
        rgb(0x6f3fd0),
        rgb(0xc8207f),
        rgb(0x877000),
        rgb(0x00872e),
    ],
    pieces: [
        rgb(0x00b4cc),
        rgb(0x2a5fe8),
        rgb(0xff8700),
        rgb(0xe8c400),
        rgb(0x33b532),
        rgb(0x9f4fe0),
        rgb(0xe5303a),
    ],
    hole: rgb(0xfafaf7),
    coins: [rgb(0xf02c28), rgb(0xffcf10)],
    faded_coins: [rgb(0xc98a90), rgb(0xcfc48c)],
    ..DARK
};

const WARM: Palette = Palette {
    background: rgb(0x1b1613),
    surface: rgb(0x30271f),
    text: rgb(0xf0e2c8),
    dim: rgb(0xab9880),
    faint: rgb(0x57483a),
    accent: rgb(0xffaf5f),
    on_accent: rgb(0x1b1613),
    curves: [
        rgb(0xffaf5f),
        rgb(0x7fc8d7),
        rgb(0xd7afff),
        rgb(0xff8787),
        rgb(0xffe9a0),
        rgb(0xafd75f),
    ],
    felt: rgb(0xaf8250),
    dark_felt: rgb(0xa27545),
    legal: rgb(0xf0d6a4),
    faded_disks: [rgb(0x4a4038), rgb(0xcfc4b4)],
    felt_line: rgb(0x875a22),
    rack: rgb(0x6b4420),
    hole: rgb(0x1b1613),
    coins: [rgb(0xf04a38), rgb(0xffd75f)],
    faded_coins: [rgb(0x962f28), rgb(0x9c8440)],
    cursor: rgb(0x6fc8a8),
    ..DARK
};

/// After the colours of Okabe and Ito.
const COLOURBLIND: Palette = Palette {
    good: rgb(0x56b4e9),
    caution: rgb(0xf0e442),
    bad: rgb(0xff8a1f),
    curves: [
        rgb(0x56b4e9),
        rgb(0xe69f00),
        rgb(0xffffff),
        rgb(0xcc79a7),
        rgb(0xf0e442),
        rgb(0x009e73),
    ],
    pieces: [
        rgb(0x8fdcff),
        rgb(0x0072b2),
        rgb(0xe69f00),
        rgb(0xf0e442),
        rgb(0x009e73),
        rgb(0xcc79a7),
        rgb(0xd55e00),
    ],
    felt: rgb(0x3f7faf),
    dark_felt: rgb(0x3873a1),
    legal: rgb(0xb4dcf5),
    faded_disks: [rgb(0x3a424c), rgb(0xb4bcc6)],
    pointer: rgb(0xcc79a7),
    felt_line: rgb(0x1f5a87),
    rack: rgb(0x0062a8),
    coins: [rgb(0xe0501c), rgb(0xf0e442)],
    newest: rgb(0xe69f00),
    ..DARK
};
