//! Tests of the real binary.

mod connect4_engine;
#[cfg(unix)]
mod full_screen;
mod games;
mod pack;
#[cfg(unix)]
mod pty;
mod records;
mod reversi_engine;
mod series;
#[allow(dead_code)]
mod support;
mod tournament;
