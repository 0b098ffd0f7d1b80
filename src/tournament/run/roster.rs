//! From specs and folders to named players that are ready to play.

use std::{
    sync::{Mutex, mpsc},
    thread,
};

use super::{News, referee::Abandoned};
use crate::{
    game::{HasEngine, Player, Side},
    players::{
        self, Bot, JavaSpec, Kind, PlayerSpec, Program, Seat, TimeLimits,
        java::{self, BuildError, Entry, Jdk, Source},
    },
    stop::Stop,
    text::{printable, quoted},
    tournament::{
        Request, RunError,
        plan::{Entrant, LeftOut, MAX_PLAYERS},
    },
};

/// A player that has been entered.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its name, which no other has.
    pub name: String,
    /// How it plays.
    pub kind: Kind,
}

impl Candidate {
    /// What the file remembers of it.
    pub fn entrant(&self) -> Entrant {
        Entrant {
            name: self.name.clone(),
            spec: printable(&self.kind.to_string()),
            fingerprint: match &self.kind {
                Kind::Java(spec) => Some(fingerprint(spec)),
                _ => None,
            },
            base: None,
        }
    }
}

/// A player that has been compiled, if it needs that, and can play any number of games at once.
#[derive(Clone)]
pub enum ReadyPlayer {
    /// One of ours.
    BuiltIn(PlayerSpec),
    /// Another program.
    Program(Program),
}

impl ReadyPlayer {
    /// A player for one game, at `ply` if it is a Java entry that names none.
    pub fn seat<G: HasEngine>(
        &self,
        seat: Seat,
        time_limits: TimeLimits,
        ply: u32,
    ) -> Result<Box<dyn Player<G>>, Abandoned> {
        let mut player: Box<dyn Player<G>> = match self {
            Self::BuiltIn(spec) => {
                players::seat(spec, seat).map_err(|error| Abandoned::Unable(error.to_string()))?
            }
            Self::Program(program) => Box::new(Bot::new(program.clone(), time_limits)),
        };
        player.new_game(ply);
        Ok(player)
    }
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn fingerprint(spec: &JavaSpec) -> String {
    let sources = Source::read(&spec.file)
        .iter()
        .flat_map(java::handed_in)
        .collect::<Vec<_>>();
    let source: String = sources.into_iter().map(|source| source.text).collect();
    let options = Kind::Java(JavaSpec {
        file: "".into(),
        ..spec.clone()
    })
    .to_string();
    let hash = options
        .bytes()
        .chain(source.bytes())
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    format!("{hash:016x}")
}

/// Names everyone in `request`, and refuses at once any player that can be seen not to work.
pub fn candidates<G: HasEngine>(
    request: &Request,
    tell: &mut dyn FnMut(News),
) -> Result<Vec<Candidate>, RunError> {
    let mut specs = request.players.clone();
    for start in request.starts::<G>()? {
        let seat = Seat {
            size: start.size(),
            side: Side::First,
            seed: 0,
            resources: request.resources,
        };
        for spec in &specs {
            players::seat::<G>(spec, seat)?;
        }
    }
    for folder in &request.entries {
        java::check_game::<G>()?;
        let found = java::find_entries(folder)?;
        Jdk::find()?;
        if !found.empty_handed.is_empty() {
            tell(News::Note(format!(
                "no entry was found in {}",
                found.empty_handed.join(", ")
            )));
        }
        specs.extend(found.entries.into_iter().map(|(name, file)| PlayerSpec {
            name: Some(name),
            kind: Kind::Java(JavaSpec {
                file,
                ply: None,
                alpha_beta: true,
                base: None,
            }),
        }));
    }
    if !(2..=MAX_PLAYERS).contains(&specs.len()) {
        let count = specs.len();
        return Err(format!(
            "a tournament needs from 2 to {MAX_PLAYERS} players, and this has {count}"
        )
        .into());
    }
    if request.sprt.is_some() && (specs.len() != 2 || request.games % 2 == 1) {
        return Err(
            "--sprt needs exactly two players, and an even number of games"
                .to_owned()
                .into(),
        );
    }
    let mut named: Vec<Candidate> = Vec::new();
    for (index, spec) in specs.iter().enumerate() {
        let is_taken = |name: &String| named.iter().any(|other| other.name == *name);
        let mut name = spec.label();
        if is_taken(&name) && spec.name.is_some() && index < request.players.len() {
            return Err(format!(
                "two players are named {}: give each its own NAME=",
                quoted(&name)
            )
            .into());
        }
        let mut copy = 1;
        while is_taken(&name) {
            copy += 1;
            name = format!("{} #{copy}", spec.label());
        }
        named.push(Candidate {
            name,
            kind: spec.kind.clone(),
        });
    }
    Ok(named)
}

/// Makes one player ready: a Java entry is compiled and probed.
pub fn prepare(kind: &Kind, stop: &Stop) -> Result<ReadyPlayer, BuildError> {
    Ok(match kind {
        Kind::Java(spec) => ReadyPlayer::Program(Program::Java(Entry::build(spec, stop)?.into())),
        Kind::Gtp(words) => ReadyPlayer::Program(Program::gtp(words).map_err(BuildError::Machine)?),
        kind => ReadyPlayer::BuiltIn(kind.clone().into()),
    })
}

/// Makes every candidate ready, several at once, or says why it cannot play. Nothing after `stop`.
pub fn prepare_all(
    candidates: &[Candidate],
    threads: usize,
    stop: &Stop,
    tell: &mut dyn FnMut(News),
) -> Result<Option<Vec<Result<ReadyPlayer, LeftOut>>>, RunError> {
    let queue = Mutex::new(candidates.iter().enumerate());
    let take = || queue.lock().ok()?.next().filter(|_| !stop.is_requested());
    let (sender, prepared) = mpsc::channel();
    let mut results = Vec::new();
    thread::scope(|scope| {
        for sender in vec![sender; threads.clamp(1, candidates.len())] {
            scope.spawn(move || {
                while let Some((index, candidate)) = take() {
                    let _ = sender.send((index, prepare(&candidate.kind, stop)));
                }
            });
        }
        for result in prepared {
            results.push(result);
            tell(News::Preparing {
                done: results.len(),
                total: candidates.len(),
            });
        }
    });
    if stop.is_requested() {
        return Ok(None);
    }
    results.sort_by_key(|&(index, _)| index);
    let is_folder = |kind: &Kind| matches!(kind, Kind::Java(spec) if spec.file.is_dir());
    let mut ready = Vec::new();
    for ((_, result), Candidate { name, kind }) in results.into_iter().zip(candidates) {
        let left_out = |cause, message| {
            Err(LeftOut {
                name: name.clone(),
                cause,
                message,
            })
        };
        ready.push(match result {
            Ok(player) => Ok(player),
            Err(BuildError::Stopped) => return Ok(None),
            Err(BuildError::Unreadable(_)) if is_folder(kind) => {
                left_out("its folder holds no entry".into(), String::new())
            }
            Err(BuildError::Unreadable(error)) => left_out(error.to_string(), String::new()),
            Err(BuildError::Refused { file, message }) => {
                left_out(format!("{file} does not compile"), message)
            }
            Err(error) => return Err(error.into()),
        });
    }
    Ok(Some(ready))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_that_of_the_first_release_in_every_encoding() {
        let text = "class A implements Connect4Interface { /* café € */ }\r\n";
        let marked = format!("\u{feff}{text}");
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("A.java");
        for bytes in [
            text.as_bytes().to_vec(),
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
        ] {
            std::fs::write(&file, bytes).unwrap();
            let spec = JavaSpec {
                file: file.clone(),
                ply: None,
                alpha_beta: true,
                base: Some(0),
            };
            assert_eq!(fingerprint(&spec), "169001cbc68056e5");
        }
    }
}
