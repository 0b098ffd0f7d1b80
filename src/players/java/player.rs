//! A Java entry as a player outside a tournament.

use super::{BuildError, Entry, Jdk, Sources, check_game};
use crate::{
    game::{Choice, Game, Player, PlayerError, Record, Turn},
    players::{Bot, JavaSpec, Program, TimeLimits},
    stop::Stop,
};

/// The player in a Java source file, compiled and started at its first move.
pub struct JavaPlayer<G: Game> {
    spec: JavaSpec,
    sources: Sources,
    bot: Option<Bot<G>>,
    counting: Option<String>,
}

impl<G: Game> JavaPlayer<G> {
    /// The player of `spec`, unless it can be seen at once not to work.
    pub fn new(spec: &JavaSpec) -> Result<Self, BuildError> {
        check_game::<G>()?;
        Jdk::find()?;
        Ok(Self {
            sources: Sources::beside(&spec.file)?,
            spec: spec.clone(),
            bot: None,
            counting: None,
        })
    }

    fn compiled(&mut self, stop: &Stop) -> Result<&mut Bot<G>, PlayerError> {
        Ok(match &mut self.bot {
            Some(bot) => bot,
            empty => {
                let entry =
                    Entry::build(&self.spec, &self.sources, stop).map_err(|error| match error {
                        BuildError::Stopped => PlayerError::Stopped,
                        error => PlayerError::Unable(error.to_string()),
                    })?;
                self.counting = Some(format!("the entry {}", entry.counting()));
                empty.insert(Bot::new(Program::Java(entry.into()), TimeLimits::RELAXED))
            }
        })
    }
}

impl<G: Game> Player<G> for JavaPlayer<G> {
    fn remark(&self) -> Option<&str> {
        self.counting.as_deref()
    }

    fn prepare(&mut self, record: &Record<G>, stop: &Stop) -> Result<(), PlayerError> {
        self.compiled(stop)?.prepare(record, stop)
    }

    fn runs_program(&self) -> bool {
        self.bot.as_ref().is_some_and(Bot::runs_program)
    }

    fn choose(&mut self, turn: &Turn<G>) -> Result<Choice<G::Move>, PlayerError> {
        self.compiled(turn.stop)?.choose(turn)
    }
}
