//! One module for each screen: its state, its keys and its drawing.

mod analyst;
pub mod club;
pub mod coursework;
mod editor;
mod export;
pub mod game;
pub mod game_files;
mod history;
pub mod lobby;
pub mod menu;
pub mod packing;
mod picker;
pub mod puzzle;
pub mod review;
mod reviewer;
mod search;
pub mod series;
mod settings;
pub mod setup;
#[cfg(test)]
mod tests;
pub mod tour;
pub mod tournament;
