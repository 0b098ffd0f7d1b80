//! Holding a Java entry's `isWinX`, `isWinO` and `isTie` against the rules.

use super::{Finding, Level};
use crate::{
    connect4::Connect4,
    game::{Game, Outcome, PlayerError, Record, Side},
    players::{
        Bot, Program, TimeLimits,
        gtp::Command,
        java::{DEFAULT_PLY, Entry},
    },
    seed::SeededRng,
    size::Size,
    stop::Stop,
    text::count,
    tournament::run::referee::Abandoned,
};

/// The methods, in the order in which the adapter gives their answers.
const METHODS: [&str; 3] = ["isWinX", "isWinO", "isTie"];
const WON_GAMES: usize = 120;
/// Of ties, and of wins with the last coin, which are rare.
const FULL_GAMES: usize = 4;
const ATTEMPTS: usize = 3000;

/// Asks after every move of many games, and gives each method's earliest mistake.
pub fn question(
    entry: &Entry,
    size: Size,
    time_limits: TimeLimits,
    stop: &Stop,
) -> Result<Vec<Finding>, Abandoned> {
    let start = Connect4::start(size).map_err(|error| Abandoned::Unable(error.to_string()))?;
    let mut bot = Bot::new(
        Program::Java(entry.searching(DEFAULT_PLY, true).into()),
        time_limits,
    );
    let (mut mistakes, mut asked) = ([const { None::<Finding> }; METHODS.len()], 0);
    for game in games(&start) {
        let mut record = Record::new(start.clone());
        for &mv in game.moves() {
            let _ = record.play(mv);
            let answer = match bot.ask_after(&record, Side::Second, &Command::Verdict, stop) {
                Ok(answer) => answer,
                Err(PlayerError::Fault(fault)) => {
                    return Ok(vec![
                        Finding::of_fault(&fault, &record).about_culprit(&fault),
                    ]);
                }
                Err(PlayerError::Unable(cause)) => return Err(Abandoned::Unable(cause)),
                Err(_) => return Err(Abandoned::Stopped),
            };
            asked += 1;
            let outcomes = [
                Outcome::Win(Side::First),
                Outcome::Win(Side::Second),
                Outcome::Draw,
            ];
            for (index, said) in answer.split(' ').take(METHODS.len()).enumerate() {
                let truth = record.position().outcome() == Some(outcomes[index]);
                // The exercise calls any full board a tie, even one that the last coin has won.
                let is_free = outcomes[index] == Outcome::Draw
                    && !truth
                    && record.position().empty_cells() == 0;
                if said != truth.to_string() && !is_free && mistakes[index].is_none() {
                    let (method, state) = (METHODS[index], state(record.position()));
                    let finding = format!("{method} returned {said}, but {state}");
                    mistakes[index] = Some(Finding::at(Level::Problem, finding, &record, ""));
                }
            }
        }
    }
    let right = |method| {
        let finding = format!("{method} judged {} rightly", count(asked, "position"));
        Finding::at(Level::Ok, finding, &Record::new(start.clone()), "")
    };
    let findings = mistakes.into_iter().zip(METHODS);
    let findings =
        findings.map(|(mistake, method)| mistake.unwrap_or_else(|| right(method)).about(method));
    Ok(findings.collect())
}

/// Whether `findings` show that the entry does not know a won game.
pub fn misjudges_wins(findings: &[Finding]) -> bool {
    let is_wrong = |finding: &&Finding| finding.level == Level::Problem;
    let mut wrong = findings
        .iter()
        .filter(is_wrong)
        .flat_map(|finding| finding.function);
    wrong.any(|function| METHODS[..2].contains(&function))
}

fn state(position: &Connect4) -> String {
    match position.outcome() {
        None => "the game goes on".into(),
        Some(Outcome::Draw) => "the board is full and nobody has won".into(),
        Some(Outcome::Win(side)) => {
            format!("{} has four in a line", Connect4::SIDE_NAMES[side.index()])
        }
    }
}

/// Finished games, shortest first, with fours in every direction and corner, and full boards.
fn games(start: &Connect4) -> Vec<Record<Connect4>> {
    let mut rng = SeededRng::new(1);
    let cells = start.size().cells();
    // Large boards get fewer, so that the number of questions stays about the same.
    let scaled = |count: usize| (count * 50 / cells.max(50)).max(FULL_GAMES);
    let mut games: Vec<_> = (0..scaled(WON_GAMES))
        .map(|_| game(start, rng.below(cells), &mut rng))
        .collect();
    let mut wanted = [FULL_GAMES; 2];
    for _ in 0..scaled(ATTEMPTS) {
        let game = game(start, cells, &mut rng);
        let wanted_of_kind =
            &mut wanted[usize::from(game.position().outcome() == Some(Outcome::Draw))];
        if game.moves().len() == cells && *wanted_of_kind > 0 {
            *wanted_of_kind -= 1;
            games.push(game);
        }
        if wanted == [0, 0] {
            break;
        }
    }
    games.sort_by_key(|game| game.moves().len());
    games
}

/// Random moves that avoid winning for `peace` plies, and from then on win when they can.
fn game(start: &Connect4, peace: usize, rng: &mut SeededRng) -> Record<Connect4> {
    let mut record = Record::new(start.clone());
    loop {
        let (position, should_win) = (record.position(), record.moves().len() >= peace);
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        let suits =
            |&&mv: &&_| matches!(position.after(mv).outcome(), Some(Outcome::Win(_))) == should_win;
        let Some(&mv) = moves.iter().find(suits).or(moves.first()) else {
            return record;
        };
        let _ = record.play(mv);
    }
}
