//! Tests of the real binary.

mod connect4_engine;
mod games;
mod pack;
mod records;
mod reversi_engine;
mod series;
#[allow(dead_code)]
mod support;
mod tournament;
