//! Trying one entry before the day, and saying what it does wrong.

mod verdicts;

use serde::Serialize;

use super::{
    Request, RunError,
    log::MoveTimes,
    report::millis_text,
    run::{
        entered::Candidate,
        referee::{Abandoned, Referee},
        roster::{self, ReadyPlayer},
    },
};
use crate::{
    game::{Fault, Game, Match, Offence, Outcome, Record, Side, minimax::Minimax},
    players::{
        self, Bot, Kind, PlayerSpec, Program, Seat, TimeLimits,
        gtp::Served,
        java::{Entry, common_mistakes},
    },
    size::Size,
    stop::Stop,
    text::count,
};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Something works.
    Ok,
    /// Worth knowing, and no bar to playing.
    Note,
    /// Something is wrong.
    Problem,
}

/// One thing that a check found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub level: Level,
    /// The board that it was found on.
    pub size: Option<String>,
    /// What it is, in one line.
    pub finding: String,
    /// Lines that show it: a position, a trace or the compiler's message.
    pub detail: String,
}

impl Finding {
    fn new(level: Level, finding: String) -> Self {
        Self {
            level,
            size: None,
            finding,
            detail: String::new(),
        }
    }

    /// A finding about the last position of `record`, after any `output`.
    fn at<G: Served>(level: Level, finding: String, record: &Record<G>, output: &str) -> Self {
        let position = format!("after {}\n{}", record.text(), record.position().picture());
        let position = if record.moves().is_empty() {
            ""
        } else {
            &position
        };
        Self {
            size: Some(record.start().size().to_string()),
            detail: format!("{output}\n{position}").trim_matches('\n').into(),
            ..Self::new(level, finding)
        }
    }

    fn of_fault<G: Served>(fault: &Fault, record: &Record<G>) -> Self {
        let finding = format!("{}: {}", fault.offence.word(), fault.detail);
        Self::at(Level::Problem, finding, record, &fault.output)
    }
}

/// What to try.
pub struct CheckOptions {
    /// The entry.
    pub spec: PlayerSpec,
    /// The boards; none for a varied few.
    pub sizes: Vec<Size>,
    /// The depth for a Java entry that names none.
    pub ply: u32,
    /// How long it may take.
    pub time_limits: TimeLimits,
}

/// Plays and questions the entry on each board, and tells of each finding as it is made.
pub fn check<G: Served>(
    options: &CheckOptions,
    stop: &Stop,
    tell: &mut dyn FnMut(Finding),
) -> Result<(), RunError> {
    let mut sizes = options.sizes.clone();
    if sizes.is_empty() {
        sizes.push(G::DEFAULT_SIZE);
        // A game takes what it has of these: wide, tall and small boards, or else square ones.
        let oblong = [Size::new(5, 10), Size::new(8, 5), Size::new(4, 4)];
        let square = [Size::square(6), Size::square(10)];
        sizes.extend(if G::start(oblong[0]).is_ok() {
            &oblong[..]
        } else {
            &square
        });
    }
    let starts = sizes
        .into_iter()
        .map(G::start)
        .collect::<Result<Vec<_>, _>>()?;
    players::seat::<G>(&options.spec, seat(&starts[0], Side::First, 0))?;
    let candidate = Candidate::new(options.spec.label(), options.spec.kind.clone());
    let player = match roster::prepare(&candidate, stop)? {
        Ok(player) => player,
        Err(left_out) => {
            tell(Finding {
                detail: left_out.message,
                ..Finding::new(Level::Problem, left_out.cause)
            });
            return Ok(());
        }
    };
    let entry = match &player {
        ReadyPlayer::Program(Program::Java(entry)) => Some(entry),
        _ => None,
    };
    if let Some(entry) = entry {
        tell(counting(entry, entry.probed_base(stop)?));
        for mistake in common_mistakes(entry, stop)? {
            tell(Finding::new(Level::Problem, mistake.into()));
        }
    }
    for start in starts {
        let mut findings =
            play(options, &player, &start, stop).map_err(|cause| cause.to_string())?;
        if let Some(entry) = entry {
            let questioned = verdicts::question(entry, start.size(), options.time_limits, stop);
            findings.extend(questioned.map_err(|cause| cause.to_string())?);
        }
        findings.dedup_by(|later, earlier| later.finding == earlier.finding);
        findings.into_iter().for_each(&mut *tell);
    }
    Ok(())
}

fn seat<G: Game>(start: &G, side: Side, seed: u64) -> Seat {
    Seat {
        size: start.size(),
        side,
        seed,
        resources: Request::RESOURCES,
    }
}

fn counting(entry: &Entry, probed: Option<u8>) -> Finding {
    let said = format!("it {}", entry.counting());
    match (entry.base, probed) {
        (Some(given), Some(found)) if given != found => Finding::new(
            Level::Problem,
            format!("it counts columns from {found}, but its spec says base={given}"),
        ),
        (Some(0), _) => Finding::new(Level::Ok, said),
        (Some(_), _) => Finding::new(
            Level::Note,
            said + ", not from 0; a tournament allows for that",
        ),
        (None, _) => Finding::new(Level::Note, said),
    }
}

/// Plays both sides against a random and a sensible opponent, until the entry forfeits.
fn play<G: Served>(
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
    let (mut findings, mut clock, mut wins) = (Vec::new(), MoveTimes::default(), 0);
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
        wins += u32::from(has_won);
    }
    let games = count(2 * opponents.len(), "game");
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
