//! The `serve` command.

use std::{net::SocketAddr, path, time::Duration};

use serde_json::json;

use super::ServeArgs;
use crate::{
    cli::{Context, Done, Failure},
    club::{Folder, Rules},
    server::{Admission, Limits, Server, Settings},
    text::{FileError, name_of, printable},
};

/// Opens the club, says how to reach it, and serves until the process is ended.
pub fn serve(args: ServeArgs, context: &mut Context) -> Done {
    let admission = Admission::read(
        args.password_file.as_deref(),
        args.authorized_keys.as_deref(),
    )?;
    let is_local = args.listen.ip().to_canonical().is_loopback();
    if admission.is_open() && !is_local && !args.open {
        return Err(Failure::usage(format!(
            "other machines can reach {}: give --password-file or --authorized-keys, or --open to let anybody in",
            args.listen
        )));
    }
    let folder = Folder(path::absolute(folder(context)?.0)?);
    let tournament = args.tournament.map(path::absolute).transpose()?;
    if let Some(file) = &tournament {
        match crate::tournament::log::Follower::new(file).advance(1) {
            _ if !file.exists() => {
                let cause = "not there yet; visitors can watch once the tournament has begun";
                context.out.note(FileError::new(file, cause));
            }
            read => drop(read?),
        }
    }
    let who = if admission.is_open() {
        "Anybody who can reach it is let in."
    } else {
        "Visitors need the password or a listed key."
    };
    // Once this is caught, a file at its size limit is a refused move rather than the club's end.
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let server = Server::open(Settings {
        listen: args.listen,
        folder: folder.clone(),
        admission,
        limits: Limits {
            visitors: args.max_visitors,
            per_address: args.max_per_address,
            login: Duration::from_secs(args.login_time),
            idle: Duration::from_secs(args.idle_time),
        },
        rules: Rules {
            hold: Duration::from_secs(args.hold_time),
            max_rooms: args.max_rooms,
            tournament,
        },
    })?;
    for fault in &server.faults {
        context
            .out
            .note(format!("{fault}; the file is left as it is"));
    }
    let (line, place) = (ssh_line(server.address), name_of(&folder.0));
    let fields = json!({
        "address": server.address,
        "ssh": line,
        "fingerprint": server.fingerprint,
        "club": place,
    });
    let reach = if is_local {
        "Only this machine can reach it; see --listen."
    } else {
        who
    };
    let own = match context.screen.club {
        Some(_) => format!("plyground --club {}", shell_words::quote(&place)),
        None => "plyground".into(),
    };
    context.out.answer(fields, || {
        format!(
            "The club is open. {reach}\n\n    {line}\n\nHost key: {}\nJoin it yourself from the menu of `{own}`. Ctrl-C closes it, and games carry on next time.",
            server.fingerprint
        )
    })?;
    Ok(server.run()?)
}

/// What a visitor types.
fn ssh_line(address: SocketAddr) -> String {
    let host = if address.ip().is_unspecified() {
        printable(&rustix::system::uname().nodename().to_string_lossy())
    } else {
        address.ip().to_string()
    };
    format!("ssh -t -p {} NAME@{host}", address.port())
}

/// The folder that `--club` names, or else the usual one.
fn folder(context: &Context) -> Result<Folder, Failure> {
    let folder = Folder::chosen(context.screen.club.as_deref());
    folder.ok_or_else(|| Failure::input("this account has no home; name a folder with --club"))
}
