//! `nboard`: our Reversi engine, served over NBoard's protocol.

use std::{path::Path, sync::mpsc, thread};

use super::{Context, Done, options::EngineOptions};
use crate::{
    players::nboard::Server,
    text::{FileError, stream_lines},
};

/// The arguments of `nboard`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    resources: EngineOptions,
}

/// Runs `nboard`.
pub fn run(args: Args, context: &mut Context) -> Done {
    let (sender, commands) = mpsc::sync_channel(64);
    let (failure, failed) = mpsc::channel();
    // Commands are read on a thread of their own, since one may arrive to end a search.
    thread::Builder::new().spawn(move || {
        let read = || -> Result<(), FileError> {
            for line in stream_lines(Path::new("-"))? {
                if sender.send(line?.text).is_err() {
                    break;
                }
            }
            Ok(())
        };
        let _ = failure.send(read());
    })?;
    Server::new(args.resources.get(), commands).run(&mut |line| context.out.line(line))?;
    Ok(failed.try_recv().unwrap_or(Ok(()))?)
}
