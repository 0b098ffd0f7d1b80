//! A quick review of a saved game, for the person's accuracy and the mistakes that they can retry.

use super::{
    Trainable,
    progress::{Mistake, Progress, Review},
    scorecard,
};
use crate::{
    game::{
        Limits, Resources,
        review::{self, Summary, Verdict},
    },
    stop::Stop,
    store::SavedGame,
};

/// How many of the newest saved games are looked at.
const LATEST_GAMES: usize = 40;
/// The time for each position, which makes a few seconds a game.
const LIMITS: Limits = Limits::millis(60);
/// The most mistakes that one game adds, so that a bad day does not bury the rest.
const MISTAKES_A_GAME: usize = 3;

/// The latest finished games against a computer that have had no review. `games` are newest first.
pub fn due(games: impl Iterator<Item = SavedGame>, progress: &Progress) -> Vec<SavedGame> {
    let is_due = |game: &SavedGame| {
        let is_new = progress.of(game.game).review_of(&game.id).is_none();
        game.ending.is_some() && game.start.is_none() && scorecard::duel(game).is_some() && is_new
    };
    games.take(LATEST_GAMES).filter(is_due).collect()
}

/// Reviews the person's moves in `game`. What it gives is incomplete if `stop` was requested.
pub fn review<G: Trainable>(
    game: &SavedGame,
    resources: Resources,
    stop: &Stop,
) -> Option<(Review, Vec<Mistake>)> {
    let (record, (person, _)) = (game.record::<G>().ok()?, scorecard::duel(game)?);
    let mut analyses = vec![None; record.moves().len() + 1];
    review::analyse_backward(
        &record,
        G::engine(resources).as_mut(),
        |place, position: &G| {
            (place >= game.opening && position.to_move() == person).then_some(LIMITS)
        },
        stop,
        |place, analysis| analyses[place] = Some(analysis),
    );
    let judged = analyses
        .iter()
        .enumerate()
        .filter_map(|(place, analysis)| Some((place, analysis.as_ref()?)));
    let summary = Summary::of(&record, judged);
    let mut worst = summary.mistakes;
    worst.sort_by(|a, b| {
        b.grade
            .cmp(&a.grade)
            .then(b.verdict.loss().total_cmp(&a.verdict.loss()))
    });
    let mistakes = worst.iter().take(MISTAKES_A_GAME).filter_map(|mistake| {
        let analysis = analyses[mistake.place].as_ref()?;
        let is_right = |&mv: &G::Move| {
            Verdict::of(mv, analysis).is_some_and(|verdict| !verdict.grade::<G>().is_fault())
        };
        let right = analysis.scores.iter().map(|&(mv, _)| mv).filter(is_right);
        Some(Mistake {
            size: game.size.clone(),
            moves: record.prefix(mistake.place).text(),
            played: G::move_name(mistake.verdict.played),
            right: right.map(G::move_name).collect(),
        })
    });
    let review = Review {
        id: game.id.clone(),
        accuracy: summary.accuracy[person.index()],
    };
    Some((review, mistakes.collect()))
}
