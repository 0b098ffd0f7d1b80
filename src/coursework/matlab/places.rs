//! Judging the two functions that search for a place, whose score is the student's to choose.

use super::{
    functions::{FOR_ROTATION, Function},
    packing::{carve, random_board, shape_in, shape_of, turned},
    trial::{Arguments, Expected, Mistake, Passed, Runner, Trial, Verdict, name_mistake},
};
use crate::{
    packing::{Board, Piece, Place, pose::Pose},
    players::octave::{Halt, Value},
    seed::SeededRng,
    text::count,
};

/// Small boards of three kinds: open, scattered, and full but for room carved out for the piece.
fn cases(seed: u64, sizes: &[(usize, usize, usize)], any_turns: bool) -> Vec<Arguments> {
    let (mut cases, mut rng) = (Vec::new(), SeededRng::new(seed));
    // Pieces that look different after every turn tell the most.
    let telling = |pose: &Pose| Pose::of(pose.piece()).len() == 4;
    let poses: Vec<Pose> = Pose::all().chain(Pose::all().filter(telling)).collect();
    for &(rows, cols, boards) in sizes {
        for index in 0..boards {
            let pose = poses[rng.below(poses.len())];
            let filled = [0.8, 0.0, 0.5, 0.25, 1.0, 0.35, 0.65][index % 7];
            let mut board = random_board(rows, cols, filled, &mut rng);
            for _ in 0..[2, 0, 2, 0, 1, 0, 3][index % 7] {
                let room = if any_turns {
                    Pose::new(pose.piece(), rng.below(4))
                } else {
                    pose
                };
                let spare = |side: usize, used: usize| side.checked_sub(used);
                if let Some((down, right)) =
                    spare(rows, room.outline().rows).zip(spare(cols, room.outline().cols))
                {
                    carve(&mut board, room, rng.below(down + 1), rng.below(right + 1));
                }
            }
            cases.push(vec![Value::from(&board), shape_in(pose).matrix().into()]);
        }
    }
    cases
}

fn places(case: &[Value], turns: usize) -> Vec<Place> {
    case[0]
        .to_board()
        .places(&shape_of(&case[1]), turns)
        .collect()
}

/// The place that `results` name after `turns`, if the shape fits there.
fn place_named(case: &[Value], results: &[Value], turns: usize) -> Option<Place> {
    let corner = (results.get(1)?.whole()?, results.get(2)?.whole()?);
    places(case, turns)
        .into_iter()
        .find(|place| (place.row, place.col) == corner)
}

/// What is wrong with `results` whatever the score is. `fits` says whether there is a place.
fn unsound(results: &[Value], outputs: &[&str], fits: bool) -> Option<String> {
    match (
        results.first().map(Value::whole),
        outputs.get(results.len()),
    ) {
        (Some(Some(0)), _) if fits => {
            Some("says that the shape fits nowhere, though it fits".into())
        }
        (Some(Some(1)), _) if !fits => {
            Some("says that the shape fits, though it fits nowhere".into())
        }
        (_, Some(output)) if fits => Some(format!("does not set {output}")),
        (_, Some(output)) => Some(format!("does not set {output} when nothing fits")),
        (Some(Some(0 | 1)), None) => None,
        _ => Some("gives a fits that is neither true nor false".into()),
    }
}

fn expected(place: Option<Place>, last: impl Fn(Place) -> Option<usize>) -> Expected {
    match place {
        Some(place) => {
            let numbers = [Some(place.row), Some(place.col), last(place)];
            let numbers = numbers.map(|number| number.map(Value::from));
            [Some(true.into())].into_iter().chain(numbers).collect()
        }
        None => vec![Some(false.into())],
    }
}

/// What the scores of a function prove to be.
#[derive(Clone, Copy, PartialEq)]
enum Scoring {
    Fill,
    Constant,
    Own,
}

impl Scoring {
    fn of(trials: &[Trial]) -> Self {
        let scores = trials.iter().filter_map(|trial| {
            let results = trial
                .results
                .as_ref()
                .ok()
                .filter(|results| results.len() == 4)?;
            let place = place_named(&trial.arguments, results, 0)
                .filter(|_| results[0].whole() == Some(1))?;
            Some((&results[3], place.score))
        });
        let scores: Vec<_> = scores.collect();
        if scores
            .iter()
            .all(|(given, fill)| given.whole() == Some(*fill))
        {
            Self::Fill
        } else if scores.iter().all(|(given, _)| *given == scores[0].0) {
            Self::Constant
        } else {
            Self::Own
        }
    }

    /// The place with the greatest `rank`, which is given its score, its row and its column.
    fn choose(self, case: &[Value], rank: fn(isize, isize, isize) -> [isize; 3]) -> Expected {
        let score = |place: &Place| {
            if self == Self::Constant {
                0
            } else {
                place.score
            }
        };
        let key = |place: &Place| {
            rank(
                score(place) as isize,
                place.row as isize,
                place.col as isize,
            )
        };
        let best = places(case, 0).into_iter().max_by_key(key);
        expected(best, |place| (self == Self::Fill).then_some(place.score))
    }
}

/// Judges `find_best_place_for_rotation`.
pub fn for_rotation(runner: &mut Runner) -> Verdict {
    let sizes = [
        (3, 3, 14),
        (3, 4, 21),
        (4, 3, 14),
        (4, 4, 28),
        (4, 5, 21),
        (6, 4, 14),
        (6, 7, 7),
        (2, 2, 4),
        (1, 5, 4),
    ];
    let trials = runner.attempt_all(cases(6, &sizes, false));
    let (scoring, outputs) = (Scoring::of(&trials), runner.function.outputs);
    let right = |case: &[Value]| scoring.choose(case, |score, row, col| [score, row, col]);
    let judge = |case: &[Value], results: &[Value]| {
        let all = places(case, 0);
        if let fault @ Some(_) = unsound(results, outputs, !all.is_empty()) {
            return fault;
        }
        let best = all.iter().map(|place| place.score).max()?;
        let Some(given) = place_named(case, results, 0) else {
            return Some("gives a place where the shape does not fit".into());
        };
        let is_right = results[1..3]
            .iter()
            .zip(&right(case)[1..])
            .all(|(given, right)| right.as_ref().is_some_and(|right| given.is_like(right)));
        Some(String::from(match scoring {
            _ if results[3].scalar().is_none() => "gives a score that is not one number",
            Scoring::Fill if given.score < best => "misses a place with a better score",
            Scoring::Fill | Scoring::Constant if !is_right => {
                "ties do not go to the lowest, then the rightmost place"
            }
            _ => return None,
        }))
    };
    let only = |case: &[Value], seen: &dyn Fn(&Place) -> bool| -> Expected {
        vec![Some(places(case, 0).iter().any(seen).into())]
    };
    let is_inside = |case: &[Value], place: &Place| {
        place.row + case[1].rows <= case[0].rows && place.col + case[1].cols <= case[0].cols
    };
    #[rustfmt::skip]
    let mistakes: [Mistake; 9] = [
        ("ties go to the highest, then the leftmost place", &|case| scoring.choose(case, |s, r, c| [s, -r, -c])),
        ("ties go to the leftmost place of the lowest row", &|case| scoring.choose(case, |s, r, c| [s, r, -c])),
        ("ties go to the highest row, not the lowest", &|case| scoring.choose(case, |s, r, c| [s, -r, c])),
        ("ties go to the rightmost place before the lowest", &|case| scoring.choose(case, |s, r, c| [s, c, r])),
        ("takes the first place that fits, whatever its score", &|case| scoring.choose(case, |_, r, c| [0, -r, -c])),
        ("takes the lowest place that fits, whatever its score", &|case| scoring.choose(case, |_, r, c| [0, r, c])),
        ("takes the worst score, not the best", &|case| scoring.choose(case, |s, r, c| [-s, r, c])),
        ("never tries the last row and column", &|case| only(case, &|place| is_inside(case, place))),
        ("misses every place whose score is 0", &|case| only(case, &|place| place.score > 0)),
    ];
    let mut passed = runner.conclude(&trials, &judge, &right, name_mistake(&trials, &mistakes))?;
    passed.summary += match scoring {
        Scoring::Fill => ", with the fill score",
        Scoring::Constant => ", with a constant score",
        Scoring::Own => ", with its own score, whose ties cannot be judged",
    };
    passed.is_partial = scoring == Scoring::Own;
    Ok(passed)
}

/// The student's own place and score for a shape as it is, if it fits.
type Own = Option<(Place, f64)>;

fn own_answer(runner: &mut Runner, case: &[Value], turns: usize) -> Result<Own, Halt> {
    let function = Function::named(FOR_ROTATION).unwrap_or(runner.function);
    let results = runner.call(function, &[case[0].clone(), turned(&case[1], turns)], None)?;
    let place = place_named(case, &results, turns).filter(|_| results[0].whole() == Some(1));
    Ok(place.zip(results.get(3).and_then(Value::scalar)))
}

/// Whether the student's search prefers the higher of two scores, as far as two holes can show.
fn prefers_higher(runner: &mut Runner) -> Result<bool, Halt> {
    let mut votes = Vec::new();
    for (piece, loose) in [(Piece::T, 0), (Piece::T, 1), (Piece::L, 0), (Piece::S, 1)] {
        let (pose, corners) = (Pose::new(piece, 0), [(0, 0), (3, 4)]);
        let mut with = |holes: &[usize]| {
            let mut board = random_board(6, 8, 1.0, &mut SeededRng::new(0));
            for &hole in holes {
                let (row, col) = corners[hole];
                carve(&mut board, pose, row, col);
                for &(down, right) in pose.outline().spaces.iter().filter(|_| hole == loose) {
                    board.set(row + down, col + right, crate::packing::Cell::Empty);
                }
            }
            own_answer(
                runner,
                &[Value::from(&board), piece.shape().matrix().into()],
                0,
            )
        };
        if let [Some(first), Some(second), Some(both)] = [with(&[0])?, with(&[1])?, with(&[0, 1])?]
            && first.1 != second.1
        {
            votes.push((both.0.row == first.0.row) == (first.1 > second.1));
        }
    }
    Ok(!votes.is_empty() && !votes.contains(&false))
}

/// One call of `find_best_place`, with the student's own answer for each number of turns.
struct Turning<'a> {
    trial: &'a Trial,
    own: [Own; 4],
}

impl Turning<'_> {
    /// The best of the four answers: the highest score if `sign` is 1, the lowest if it is -1.
    fn best(&self, sign: f64) -> Own {
        let answers = self.own.iter().rev().flatten().copied();
        answers.max_by(|left, right| (sign * left.1).total_cmp(&(sign * right.1)))
    }

    /// What is wrong, when the turns given are read through `reading`. With no `sign` the student's
    /// answers are left to chance, and any legal place will do.
    fn complaint(&self, sign: Option<f64>, reading: fn(usize) -> Option<usize>) -> Option<String> {
        self.trial.complaint(&|case, results| {
            let fits = (0..4).any(|turns| !places(case, turns).is_empty());
            let fault = unsound(results, &["fits", "row", "col", "turns"], fits);
            if fault.is_some() || !fits {
                return fault;
            }
            let Some(turns) = results[3]
                .whole()
                .and_then(reading)
                .filter(|&turns| turns < 4)
            else {
                return Some("gives turns that are not 0, 1, 2 or 3".into());
            };
            let Some(given) = place_named(case, results, turns) else {
                return Some("gives a place where the turned shape does not fit".into());
            };
            let (_, best) = self.best(sign?)?;
            match self.own[turns] {
                Some((place, score)) if place == given && (score == best || best.is_nan()) => None,
                Some((place, _)) if place == given => {
                    Some("does not take the best of its four answers".into())
                }
                _ => Some("gives a place that is not its own answer for those turns".into()),
            }
        })
    }
}

/// Judges `find_best_place`.
pub fn for_any_turns(runner: &mut Runner) -> Verdict {
    let sizes = [
        (3, 3, 14),
        (3, 4, 14),
        (4, 3, 7),
        (4, 4, 12),
        (5, 5, 1),
        (2, 3, 3),
        (4, 1, 2),
    ];
    let trials = runner.attempt_all(cases(7, &sizes, true));
    let stopped = |runner: &Runner, trial: &Trial, halt: Halt| {
        let (summary, arguments) = (halt.to_string(), trial.arguments.clone());
        runner.failure(
            &Trial {
                arguments,
                results: Err(halt),
            },
            &Vec::new(),
            summary,
        )
    };
    let (mut turnings, mut is_random) = (Vec::new(), false);
    for trial in &trials {
        let mut own = [None; 4];
        for turns in (0..4).filter(|_| trial.results.is_ok()) {
            own[turns] = own_answer(runner, &trial.arguments, turns)
                .map_err(|halt| stopped(runner, trial, halt))?;
        }
        // Half a turn leaves some shapes as they were, so their answer must be the same.
        let spot = |own: Own| own.map(|(place, score)| (place.row, place.col, score.to_bits()));
        is_random |=
            turned(&trial.arguments[1], 2) == trial.arguments[1] && spot(own[0]) != spot(own[2]);
        turnings.push(Turning { trial, own });
    }
    let all_pass = |sign, reading| {
        turnings
            .iter()
            .all(|turning| turning.complaint(sign, reading).is_none())
    };
    let mut sign = (!is_random).then_some(1.0);
    let takes_lowest = !all_pass(sign, Some) && all_pass(Some(-1.0), Some);
    if takes_lowest && !prefers_higher(runner).map_err(|halt| stopped(runner, &trials[0], halt))? {
        sign = Some(-1.0);
    }
    let mut failures: Vec<_> = (turnings.iter())
        .filter_map(|turning| Some((turning, turning.complaint(sign, Some)?)))
        .collect();
    let failed_cases = failures.len();
    // A trouble of ours or of the host's comes last, and outweighs the rest.
    failures.sort_by_key(|(turning, _)| {
        !matches!(turning.trial.results, Err(Halt::Stopped | Halt::Host(_)))
    });
    let Some((first, complaint)) = failures.into_iter().next() else {
        return Ok(Passed::in_cases(trials.len()));
    };
    let never = |turns: &[usize]| {
        let gave = |trial: &Trial| {
            trial
                .results
                .as_ref()
                .ok()
                .and_then(|results| results.get(3)?.whole())
        };
        let is_spared = |turning: &Turning| {
            turning
                .best(1.0)
                .is_some_and(|(best, _)| turns.contains(&best.turns))
        };
        !trials
            .iter()
            .filter_map(gave)
            .any(|given| turns.contains(&given))
            && turnings
                .iter()
                .all(|turning| is_spared(turning) || turning.complaint(sign, Some).is_none())
    };
    let mistakes = [
        (
            "turns anticlockwise",
            all_pass(sign, |turns| (turns < 4).then(|| (4 - turns) % 4)),
        ),
        (
            "counts the turns from 1, not from 0",
            all_pass(sign, |turns| turns.checked_sub(1)),
        ),
        (
            "gives 4 turns in place of 0",
            all_pass(sign, |turns| (turns <= 4).then_some(turns % 4)),
        ),
        (
            "gives the turns in degrees",
            all_pass(sign, |turns| (turns % 90 == 0).then_some(turns / 90)),
        ),
        ("takes the worst of its four answers", takes_lowest),
        ("never turns the shape", never(&[1, 2, 3])),
        ("never tries three turns", never(&[3])),
    ];
    let named = mistakes
        .iter()
        .find(|(_, fits)| *fits && first.trial.results.is_ok());
    let board: Board = first.trial.arguments[0].to_board();
    let ours = || board.best_place(&shape_of(&first.trial.arguments[1]));
    let best = first
        .best(sign.unwrap_or(1.0))
        .map(|(place, _)| place)
        .or_else(ours);
    let summary = named.map_or(complaint, |(name, _)| name.to_string());
    let mut failed = runner.failure(
        first.trial,
        &expected(best, |place| Some(place.turns)),
        summary,
    );
    let share = format!("{failed_cases} of {}", count(trials.len(), "case"));
    failed.case.remarks.push(("Failed", share));
    Err(failed)
}
