//! Players that are other programs. They are assumed to misbehave.

mod bot;
pub mod java;
#[cfg(unix)]
pub mod keeper;
mod link;
mod process;
mod tail;

use std::time::Duration;

pub use crate::game::{Fault, Offence, PlayerError};
pub use bot::{Bot, Patience, Program};
pub use link::Stopwatch;
pub use process::{end_all, scratch_folder};

use super::{JavaSpec, SeatError};
use crate::game::{Choice, Game, Player, Turn};

/// Outside a tournament somebody is watching, and can leave sooner.
const AT_LEISURE: Patience = Patience {
    start: Duration::from_secs(30),
    turn: Duration::from_secs(120),
};

/// The player that `command` runs, started at its first move.
pub fn gtp_player<G: Game>(command: &[String]) -> Result<Box<dyn Player<G>>, SeatError> {
    let program = Program::gtp(command).map_err(SeatError::Outside)?;
    Ok(Box::new(Bot::new(program, AT_LEISURE)))
}

/// The player in a Java source file, compiled and started at its first move.
pub fn java_player<G: Game>(spec: &JavaSpec) -> Result<Box<dyn Player<G>>, SeatError> {
    java::check_game::<G>().map_err(SeatError::Outside)?;
    let refusal = |error: java::BuildError| SeatError::Outside(error.to_string());
    java::Jdk::find().map_err(refusal)?;
    java::Source::read(&spec.file).map_err(|error| refusal(error.into()))?;
    Ok(Box::new(Uncompiled {
        spec: spec.clone(),
        bot: None,
        counting: None,
    }))
}

struct Uncompiled<G: Game> {
    spec: JavaSpec,
    bot: Option<Bot<G>>,
    counting: Option<String>,
}

impl<G: Game> Player<G> for Uncompiled<G> {
    fn choose(
        &mut self,
        &Turn { record, stop, .. }: &Turn<G>,
    ) -> Result<Choice<G::Move>, PlayerError> {
        let bot = match &mut self.bot {
            Some(bot) => bot,
            empty => {
                let entry = java::Entry::build(&self.spec, stop).map_err(|error| match error {
                    java::BuildError::Stopped => PlayerError::Stopped,
                    error => PlayerError::Unable(error.to_string()),
                })?;
                self.counting = Some(format!("the entry {}", entry.counting()));
                empty.insert(Bot::new(Program::Java(entry.into()), AT_LEISURE))
            }
        };
        bot.choose(&Turn::new(record, stop))
    }

    fn remark(&self) -> Option<&str> {
        self.counting.as_deref()
    }
}

impl<G: Game> Player<G> for Bot<G> {
    fn choose(
        &mut self,
        &Turn { record, stop, .. }: &Turn<G>,
    ) -> Result<Choice<G::Move>, PlayerError> {
        let position = record.position();
        if position.outcome().is_some() {
            return Err(PlayerError::GameOver);
        }
        if let Some(pass) = position.forced_pass() {
            return Ok(Choice::bare(pass));
        }
        if G::start(position.size()).ok().as_ref() != Some(record.start()) {
            return Err(PlayerError::Unable(
                "an outside program can only play a game that began at the standard start".into(),
            ));
        }
        Ok(Choice::bare(self.next_move(record, stop)?.0))
    }
}
