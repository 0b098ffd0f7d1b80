//! What each game adds to the screens that both share: its board, its cursor and its defaults.

mod board_view;
mod chooser;
mod connect4;
pub mod gallery;
mod guide;
pub mod panels;
mod result_card;
mod reversi;
mod scores;
mod timeline;
mod value_chart;

use std::{path::Path, time::Duration};

use ratatui::prelude::*;

use super::{
    Key, Keys, Theme,
    widgets::board::{Grid, Skin},
};
use crate::{game::Record, tournament::ForcedWin, training::Trainable};

pub use board_view::BoardView;
pub use chooser::{BoardAction, Chooser};
pub use guide::Guide;
pub use result_card::ResultCard;
use scores::graded;
pub use scores::{score_color, score_words, signed};
pub use timeline::{Thought, Timeline};
pub use value_chart::ValueChart;

/// A screen that only some games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Opens files of game records.
    GameFiles,
}

/// A game that can be shown. Its cursor is a move, which need not be legal.
pub trait Playable: Trainable + ForcedWin {
    /// What its board is made of.
    const SKIN: Skin;
    /// A sentence or two for the menu.
    const ABOUT: &'static str;
    /// The rules, in a few sentences.
    const RULES: &'static str;
    /// The sizes that the form offers.
    const SIZES: &'static [&'static str];
    /// The standard size as the form writes it.
    const USUAL_SIZE: &'static str;
    /// The sizes that can be typed, as a sentence.
    const SIZE_HINT: &'static str;
    /// The two players of `watch`.
    const WATCHED: [&'static str; 2];
    /// A game in progress on the standard board, for pictures.
    const SAMPLE: &'static str;
    /// The score at which a chart of scores is full.
    const SCORE_SCALE: f64;

    /// The specs that the form offers beside those of every game.
    const EXTRA_PLAYERS: &'static [&'static str];
    /// The screens that it has beside those of every game.
    const TOOLS: &'static [Tool];
    /// How a move is typed, as a phrase.
    const MOVE_HINT: &'static str;
    /// The help for showing threats, in a game whose board can.
    const THREATS_HELP: Option<&'static str>;
    /// The usual ending of a file that holds one game, and a sentence on the choices.
    const FILE_FORMAT: (&'static str, &'static str);

    /// The keys that choose a move.
    fn board_keys(&self) -> Keys<BoardAction<Self::Move>>;

    /// The text of a game's file, in the format that the ending of `path` names.
    fn file_text(record: &Record<Self>, _names: &[String; 2], _path: &Path) -> String {
        record.one_line()
    }

    /// Where the board lies in `area`.
    fn grid(view: &BoardView<Self>, area: Rect, theme: &Theme) -> Grid;

    /// Draws the board and its labels on `grid`.
    fn draw_board(view: &BoardView<Self>, grid: &Grid, buf: &mut Buffer, theme: &Theme);

    /// The row, from the top, and the column where a move would put its piece.
    fn cell_of(&self, mv: Self::Move) -> Option<(usize, usize)>;

    /// The move under a click.
    fn move_at(grid: &Grid, at: Position) -> Option<Self::Move>;

    /// Where an arrow key takes the cursor.
    fn moved(&self, cursor: Self::Move, key: Key) -> Self::Move;

    /// Where the cursor begins.
    fn first_cursor(&self) -> Self::Move;

    /// How long the animation of `mv` from this position lasts.
    fn animation_time(&self, mv: Self::Move) -> Duration;

    /// The game that pictures show.
    fn sample() -> Option<Record<Self>> {
        Record::parse(Self::start(Self::DEFAULT_SIZE).ok()?, Self::SAMPLE).ok()
    }

    /// Each side's pieces, in a game that counts them.
    fn tally(&self) -> Option<[usize; 2]> {
        None
    }

    /// Where the cursor goes when a character of a move's name is `typed`, perhaps after another.
    fn aimed(&self, cursor: Self::Move, _before: Option<char>, _typed: char) -> Self::Move {
        cursor
    }
}
