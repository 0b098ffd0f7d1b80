//! Playing an entry against two simple opponents.

use super::{CheckOptions, Finding, Level};
use crate::{
    game::{Game, Match, Offence, Outcome, Record, Side, minimax::Minimax},
    players::{Bot, Kind, Program, Seat, gtp::Served},
    stop::Stop,
    text::count,
    tournament::{
        Request,
        log::MoveTimes,
        report::millis_text,
        run::{
            referee::{Abandoned, Referee},
            roster::ReadyPlayer,
        },
    },
};

/// A slow entry begins no more games on a board once it has thought for so long.
const ENOUGH_MICROS: u64 = 5_000_000;

/// A place at the board of `start`.
pub fn seat<G: Game>(start: &G, side: Side, seed: u64) -> Seat {
    Seat {
        size: start.size(),
        side,
        seed,
        resources: Request::RESOURCES,
    }
}

/// Plays both sides against a random and a sensible opponent, until the entry forfeits.
pub fn play<G: Served>(
    options: &CheckOptions,
    player: &ReadyPlayer,
    start: &G,
    stop: &Stop,
) -> Result<Vec<Finding>, Abandoned> {
    let opponents = [
        Kind::Random,
        Kind::Minimax(Minimax {
            ply: 2,
            alpha_beta: true,
        }),
    ];
    let (mut findings, mut clock) = (Vec::new(), MoveTimes::default());
    let (mut played, mut wins) = (0, 0);
    let own = player.seat(
        seat(start, Side::First, 0),
        options.time_limits,
        options.ply,
    )?;
    let mut own = Some(own);
    for (seed, (opponent, side)) in opponents
        .iter()
        .flat_map(|kind| Side::BOTH.map(|side| (kind, side)))
        .enumerate()
    {
        let opponent = ReadyPlayer::BuiltIn(opponent.clone().into());
        let opponent = opponent.seat(
            seat(start, !side, seed as u64 + 1),
            options.time_limits,
            options.ply,
        )?;
        let mut sides = [own.take().ok_or(Abandoned::Stopped)?, opponent];
        sides[0].new_game(options.ply);
        sides.rotate_left(side.index());
        let mut game = Match::new(Record::new(start.clone()), None);
        let refereed = Referee::with_timer(options.time_limits.per_move, stop, |referee| {
            referee.play(&mut game, &mut sides, stop, |_| {})
        })?;
        own = sides.into_iter().nth(side.index());
        let has_won = refereed.ending.outcome == Outcome::Win(side);
        if let Some(fault) = refereed.fault.filter(|_| !has_won) {
            let mut finding = Finding::of_fault(&fault, game.record());
            if matches!(player, ReadyPlayer::Program(Program::Java(_))) {
                finding = finding.about_culprit(&fault);
            }
            if fault.offence == Offence::Protocol
                && declines_optional_board(options, player, start, stop)
            {
                finding.level = Level::Note;
            }
            findings.push(finding);
            return Ok(findings);
        }
        if findings.is_empty() {
            findings.extend(missed_win(game.record(), side));
        }
        clock.add(refereed.times[side.index()]);
        (played, wins) = (played + 1, wins + u32::from(has_won));
        if clock.total_us > ENOUGH_MICROS {
            break;
        }
    }
    let games = count(played, "game");
    let longest = millis_text(clock.longest_ms());
    let finding = format!(
        "it played {games} by the rules and won {wins}; its slowest move took {longest} ms"
    );
    findings.insert(
        0,
        Finding::at(Level::Ok, finding, &Record::new(start.clone()), ""),
    );
    Ok(findings)
}

/// Whether a program refuses a board that nobody has asked for, which it is free to do.
fn declines_optional_board<G: Game>(
    options: &CheckOptions,
    player: &ReadyPlayer,
    start: &G,
    stop: &Stop,
) -> bool {
    let ReadyPlayer::Program(program @ Program::Gtp(_)) = player else {
        return false;
    };
    let is_optional = options.sizes.is_empty() && start.size() != G::DEFAULT_SIZE;
    let mut bot = Bot::<G>::new(program.clone(), options.time_limits);
    is_optional && bot.accepts_board(start.size(), stop) == Ok(false)
}

/// The first turn at which `side` could have won at once and did not, in a game that it did not win.
fn missed_win<G: Served>(record: &Record<G>, side: Side) -> Option<Finding> {
    let win = Some(Outcome::Win(side));
    let positions = record.positions();
    let mut turns = positions[..record.moves().len()]
        .iter()
        .enumerate()
        .filter(|(_, at)| at.to_move() == side);
    let (turn, mv) = turns.find_map(|(turn, at)| {
        Some((
            turn,
            at.legal_moves()
                .into_iter()
                .find(|&mv| at.after(mv).outcome() == win)?,
        ))
    })?;
    let finding = format!("it missed a win in one move, at {}", G::move_name(mv));
    (record.position().outcome() != win)
        .then(|| Finding::at(Level::Note, finding, &record.prefix(turn), ""))
}
