//! Reviewing the person's latest games in the background, for their accuracy and their mistakes.

use crate::{
    catalog::{GameId, with_game},
    game::Resources,
    text::count,
    training::{
        progress::{Mistake, Review},
        reviewing,
    },
    tui::{Env, Job},
};

/// A game's review, its mistakes, and how many games are still to come.
type News = (Option<(GameId, Review, Vec<Mistake>)>, usize);

/// Goes through the games that have had no review, while a screen that shows the findings is open.
pub struct Reviewer {
    games: Vec<GameId>,
    job: Option<Job<News>>,
    remaining: Option<usize>,
}

impl Reviewer {
    /// A reviewer of the saved games of these kinds, which starts at its first update.
    pub fn of(games: impl IntoIterator<Item = GameId>) -> Self {
        Self {
            games: games.into_iter().collect(),
            job: None,
            remaining: None,
        }
    }

    /// What it is doing, unless it is done.
    pub fn status(&self) -> Option<String> {
        match self.remaining {
            None => Some("reading your games…".into()),
            Some(0) => None,
            Some(games) => Some(format!("{} to review…", count(games, "game"))),
        }
    }

    /// Stops until the next update.
    pub fn rest(&mut self) {
        (self.job, self.remaining) = (None, None);
    }

    /// Keeps what has been found in the person's progress.
    pub fn update(&mut self, env: &mut Env) {
        let job = self
            .job
            .get_or_insert_with(|| start(self.games.clone(), env));
        for (found, remaining) in job.news() {
            self.remaining = Some(remaining);
            if let Some((game, review, mistakes)) = found {
                env.change_progress(move |progress| {
                    progress.of_mut(game).add_review(review.clone(), &mistakes)
                });
            }
        }
    }
}

fn start(kinds: Vec<GameId>, env: &Env) -> Job<News> {
    let (history, progress) = (env.history.clone(), env.progress().clone());
    let resources = Resources {
        threads: 1,
        ..env.resources.shared_by(4)
    };
    env.spawn(move |link| {
        let mut due = reviewing::due(history.games().flatten(), &progress);
        due.retain(|game| kinds.contains(&game.game));
        link.send((None, due.len()));
        for (done, game) in (1..).zip(&due) {
            let found =
                with_game!(game.game, G => reviewing::review::<G>(game, resources, link.stop()));
            if link.stop().is_requested() {
                return;
            }
            let found = found.map(|(review, mistakes)| (game.game, review, mistakes));
            link.send((found, due.len() - done));
        }
    })
}
