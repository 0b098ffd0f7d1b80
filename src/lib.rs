//! The operations of four classic course exercises, exactly as the Plyground program runs them, so
//! that students can check their own work.
//!
//! | module | exercise |
//! |---|---|
//! | [`reversi`] | placing disks, and the greedy player |
//! | [`connect4`] | a Connect Four program with minimax and alpha-beta pruning |
//! | [`packing`] | packing tetrominoes into a board |
//! | [`series`] | the Taylor series of ln(1+x) |
//!
//! Rows and columns count from 1, and row 1 is the top row.

mod catalog;
mod cli;
#[cfg_attr(not(unix), allow(dead_code, unused_imports))]
mod club;
pub mod connect4;
mod coursework;
mod game;

pub mod packing;
mod players;
pub mod reversi;
mod search;
mod seed;
pub mod series;
#[cfg(unix)]
mod server;
mod size;
mod stop;
mod store;
mod text;
mod tournament;
mod training;
mod tui;

/// Runs the `plyground` program on this process's arguments, and gives its exit status.
pub fn run_command_line() -> std::process::ExitCode {
    cli::run()
}
