//! One module for each screen: its state, its keys and its drawing.

pub mod game_files;
pub mod menu;
pub mod packing;
pub mod series;
pub mod setup;
pub mod tournament;
