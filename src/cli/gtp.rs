//! `gtp`: one of our players, served over the Go Text Protocol.

use std::path::Path;

use super::{
    Context, Done,
    options::{EngineOptions, SeedOption},
};
use crate::{
    catalog::{GameId, with_game},
    players::{
        PlayerSpec,
        gtp::{Served, Server},
    },
    size::Size,
    text::stream_lines,
};

/// The arguments of `gtp`.
#[derive(clap::Args)]
pub struct Args {
    /// reversi or connect4
    #[arg(long, value_name = "G")]
    game: GameId,
    /// The player to serve, such as level:5 or engine:ms=100
    #[arg(long, value_name = "P")]
    player: PlayerSpec,
    /// The board until a boardsize command changes it [default: 8 or 6x7]
    #[arg(long, value_name = "S")]
    size: Option<Size>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    resources: EngineOptions,
}

/// Runs `gtp`.
pub fn run(args: Args, context: &mut Context) -> Done {
    with_game!(args.game, G => serve::<G>(args, context))
}

fn serve<G: Served>(args: Args, context: &mut Context) -> Done {
    let start = G::start(args.size.unwrap_or(G::DEFAULT_SIZE))?;
    let mut server = Server::new(args.player, start, args.seed.get(), args.resources.get())?;
    for line in stream_lines(Path::new("-"))? {
        if let Some(response) = server.respond(&line?.text) {
            context.out.line(response + "\n")?;
        }
        if server.has_quit() {
            break;
        }
    }
    Ok(())
}
