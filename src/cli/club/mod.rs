//! The commands of the club: `serve`, `room`, and what a visitor's process runs.

#[cfg(unix)]
mod serve;
#[cfg(unix)]
pub mod visit;

use std::path::PathBuf;

use super::{Context, Done, options::within};
use crate::{
    catalog::{GameId, with_game},
    club::{
        Name,
        protocol::{Destination, Opening},
    },
    game::{Game, TimeControl},
    size::Size,
    tui::screens::club as screens,
};
#[cfg(unix)]
pub use serve::serve;

/// The arguments of `serve`.
#[derive(clap::Args)]
#[cfg_attr(not(unix), allow(dead_code))]
pub struct ServeArgs {
    /// Where to listen; beyond this machine it needs a password, a list of keys or --open
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:2222")]
    listen: std::net::SocketAddr,
    /// Let in whoever knows the password that is this file's one line
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// Let in the owners of the public keys in this file
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Let in anybody who can reach the address
    #[arg(long, conflicts_with_all = ["password_file", "authorized_keys"])]
    open: bool,
    /// Let everybody watch the tournament in this file
    #[arg(long, value_name = "FILE")]
    tournament: Option<PathBuf>,
    /// The most visitors
    #[arg(long, value_name = "N", default_value_t = 400, allow_negative_numbers = true, value_parser = within(1..=10_000usize))]
    max_visitors: usize,
    /// The most visitors from one address
    #[arg(long, value_name = "N", default_value_t = 250, allow_negative_numbers = true, value_parser = within(1..=10_000usize))]
    max_per_address: usize,
    /// The most rooms
    #[arg(long, value_name = "N", default_value_t = 200, allow_negative_numbers = true, value_parser = within(1..=2_000usize))]
    max_rooms: usize,
    /// The time to log in
    #[arg(long, value_name = "SECONDS", default_value_t = 60, allow_negative_numbers = true, value_parser = within(1..=3_600u64))]
    login_time: u64,
    /// End a visit in which no key is pressed and nothing is drawn for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 3_600, allow_negative_numbers = true, value_parser = within(1..=604_800u64))]
    idle_time: u64,
    /// How long a seat is held for a player who has gone
    #[arg(long, value_name = "SECONDS", default_value_t = 180, allow_negative_numbers = true, value_parser = within(1..=86_400u64))]
    hold_time: u64,
}

/// The arguments of `room`.
#[derive(clap::Args)]
pub struct RoomArgs {
    /// The room: the first to come opens it and moves first, the second plays, and the rest watch
    name: Name,
    /// The game, if you are the first: reversi or connect4
    #[arg(long, value_name = "G", default_value = "reversi")]
    game: GameId,
    /// The board, if you are the first [default: the standard one]
    #[arg(long, value_name = "S")]
    size: Option<Size>,
    /// Clocks, if you are the first: M minutes a side, and S seconds more for each move
    #[arg(long, value_name = "M+S", allow_hyphen_values = true)]
    clock: Option<TimeControl>,
}

/// Says that this platform cannot serve.
#[cfg(not(unix))]
pub fn serve(_: ServeArgs, _: &mut Context) -> Done {
    Err(super::Failure::input(
        "serve needs Linux, macOS or another Unix; on Windows, run it under WSL",
    ))
}

/// Runs `room`.
pub fn room(args: RoomArgs, context: &Context) -> Done {
    if let Some(size) = args.size {
        with_game!(args.game, G => G::start(size).map(drop))?;
    }
    let opening = Opening {
        room: Some(args.name),
        game: args.game,
        size: args.size.map(|size| size.to_string()),
        clock: args.clock.map(|clock| clock.to_string()),
        invited: None,
    };
    context.open(|env| screens::open_room(Destination::Open(opening), env))
}
