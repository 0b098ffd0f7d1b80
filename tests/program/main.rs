//! Tests of the real binary.

mod connect4_engine;
mod coursework;
#[cfg(unix)]
mod full_screen;
mod games;
mod pack;
#[cfg(unix)]
mod pty;
mod records;
mod reversi_engine;
mod review;
mod series;
#[cfg(unix)]
mod ssh;
mod support;
mod tournament;
