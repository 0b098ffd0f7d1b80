//! Finding out whether an entry counts columns from 0 or from 1.

use std::time::Duration;

use super::{BuildError, Entry};
use crate::{
    connect4::Connect4,
    game::{Game, PlayerError, Record, Side},
    players::{Bot, Program, TimeLimits, gtp::Command},
    stop::Stop,
};

const TIME_LIMITS: TimeLimits = TimeLimits {
    start: Duration::from_secs(5),
    per_move: Duration::from_secs(3),
};

/// Fills the columns that an entry knows as 1 to 6, whichever way it counts, and leaves no win to be had.
const ALL_BUT_ONE_COLUMN: &str = "426335325752765674436745764453226237";

/// The number of the entry's leftmost column, if its behaviour shows it.
pub fn first_column(entry: &Entry, stop: &Stop) -> Result<Option<u8>, BuildError> {
    let mut probe = Probe::new(entry, stop);
    match probe.only_move()?.as_str() {
        "1" => return Ok(Some(0)),
        "8" => return Ok(Some(1)),
        _ => {}
    }
    // It cannot choose a move, so see which edge column it takes coins in, and counts them.
    let mut merit = |base, moves| {
        let verdict = probe.ask(base, moves, &Command::Verdict)?;
        Ok::<_, BuildError>((!verdict.is_empty(), verdict.starts_with("true")))
    };
    let (zero, one) = (merit(0, "1414141")?, merit(1, "7474747")?);
    Ok((zero != one).then_some(u8::from(one > zero)))
}

/// Two common mistakes that would otherwise show only as puzzling forfeits, as clauses.
pub fn common_mistakes(entry: &Entry, stop: &Stop) -> Result<Vec<&'static str>, BuildError> {
    let (mut probe, base) = (Probe::new(entry, stop), entry.base.unwrap_or(0));
    let mixed = match (base, probe.only_move()?.as_str()) {
        (0, "2") => {
            Some("getComputerMove seems to count columns from 1, but moveX and moveO count from 0")
        }
        (1, "7") => {
            Some("getComputerMove seems to count columns from 0, but moveX and moveO count from 1")
        }
        _ => None,
    };
    let drops_coin = (probe.ask(base, "343434", &Command::DropsCoin)? == "true").then_some(
        "getComputerMove drops its own coin: it must only choose, since moveX or moveO follows",
    );
    Ok(mixed.into_iter().chain(drops_coin).collect())
}

/// Questions an entry at a small depth, in one Java machine for as long as that lasts.
struct Probe<'a> {
    entry: Entry,
    bot: Bot<Connect4>,
    stop: &'a Stop,
}

impl<'a> Probe<'a> {
    fn new(entry: &Entry, stop: &'a Stop) -> Self {
        let entry = entry.searching(2, entry.spec.alpha_beta);
        Self {
            bot: Bot::new(Program::Java(entry.clone().into()), TIME_LIMITS),
            entry,
            stop,
        }
    }

    /// One more than what it returns with one column open. This never hands it a column that it lacks.
    fn only_move(&mut self) -> Result<String, BuildError> {
        self.ask(0, ALL_BUT_ONE_COLUMN, &Command::GenMove(Side::First))
    }

    /// Its answer after `moves` if it counts from `base`; empty if it fails by its own fault.
    fn ask(&mut self, base: u8, moves: &str, command: &Command) -> Result<String, BuildError> {
        self.entry.base = Some(base);
        self.bot.call_as(self.entry.clone());
        let start = Connect4::start(Connect4::DEFAULT_SIZE).ok();
        let record = start.and_then(|start| Record::parse(start, moves).ok());
        let record = record.ok_or(BuildError::Stopped)?;
        match self.bot.ask_after(&record, Side::First, command, self.stop) {
            Ok(answer) => Ok(answer),
            Err(PlayerError::Unable(cause)) => Err(BuildError::Machine(cause)),
            Err(PlayerError::Stopped) => Err(BuildError::Stopped),
            Err(_) => Ok(String::new()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;

    #[test]
    fn the_probe_position_is_a_draw_with_either_edge_open() {
        let shifted: String = ALL_BUT_ONE_COLUMN
            .bytes()
            .map(|digit| char::from(digit - 1))
            .collect();
        for moves in [ALL_BUT_ONE_COLUMN.to_owned() + "111111", shifted + "777777"] {
            let start = Connect4::start(Connect4::DEFAULT_SIZE).unwrap();
            let record = Record::parse(start, &moves).unwrap();
            assert_eq!(record.position().outcome(), Some(Outcome::Draw));
        }
    }
}
