//! Finding out whether an entry counts columns from 0 or from 1.

use std::time::Duration;

use super::Entry;
use crate::{
    connect4::Connect4,
    game::{Game, Record, Side},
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
pub fn first_column(entry: &Entry, stop: &Stop) -> Option<u8> {
    by_its_only_move(&mut quick_bot(entry, 0), stop).or_else(|| {
        // It cannot choose a move, so see which edge column it takes coins in, and counts them.
        let [zero, one] = [(0, "1414141"), (1, "7474747")].map(|(base, moves)| {
            let verdict = ask(&mut quick_bot(entry, base), moves, &Command::Verdict, stop);
            verdict.map(|verdict| verdict.starts_with("true"))
        });
        (zero != one).then_some(u8::from(one > zero))
    })
}

/// Two common mistakes that would otherwise show only as puzzling forfeits, as clauses.
pub fn common_mistakes(entry: &Entry, stop: &Stop) -> Vec<&'static str> {
    let base = entry.base.unwrap_or(0);
    let only_move = ask(
        &mut quick_bot(entry, 0),
        ALL_BUT_ONE_COLUMN,
        &Command::GenMove(Side::First),
        stop,
    );
    let mixed = match (base, only_move.as_deref()) {
        (0, Some("2")) => {
            Some("getComputerMove seems to count columns from 1, but moveX and moveO count from 0")
        }
        (1, Some("7")) => {
            Some("getComputerMove seems to count columns from 0, but moveX and moveO count from 1")
        }
        _ => None,
    };
    let drops_coin = ask(
        &mut quick_bot(entry, base),
        "343434",
        &Command::DropsCoin,
        stop,
    )
    .is_some_and(|said| said == "true");
    let drops_coin = drops_coin.then_some(
        "getComputerMove drops its own coin: it must only choose, since moveX or moveO follows",
    );
    mixed.into_iter().chain(drops_coin).collect()
}

fn quick_bot(entry: &Entry, base: u8) -> Bot<Connect4> {
    let mut entry = entry.clone();
    (entry.base, entry.spec.ply) = (Some(base), Some(2));
    Bot::new(Program::Java(entry.into()), TIME_LIMITS)
}

/// With one column open, it must return 0 or 7. This never hands it a column that it lacks.
fn by_its_only_move(bot: &mut Bot<Connect4>, stop: &Stop) -> Option<u8> {
    // The adapter adds 1 to what is returned.
    match ask(
        bot,
        ALL_BUT_ONE_COLUMN,
        &Command::GenMove(Side::First),
        stop,
    )?
    .as_str()
    {
        "1" => Some(0),
        "8" => Some(1),
        _ => None,
    }
}

fn ask(bot: &mut Bot<Connect4>, moves: &str, command: &Command, stop: &Stop) -> Option<String> {
    let record = Record::parse(Connect4::start(Connect4::DEFAULT_SIZE).ok()?, moves).ok()?;
    bot.ask_after(&record, Side::First, command, stop).ok()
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
