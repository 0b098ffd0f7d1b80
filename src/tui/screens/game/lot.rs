//! Games that begin with an opening drawn by lot.

use ratatui::prelude::*;

use super::Fixture;
use crate::{
    game::Record,
    seed::SeededRng,
    tournament::OpeningSource,
    tui::{
        Controls, Env, Flow, Job, Keys, Opened, Screen,
        games::{BoardView, Playable},
    },
};

/// Draws the openings of one game after another, each while the game before it is played.
pub struct Lot<G: Playable> {
    source: OpeningSource<G>,
    seed: u64,
    drawing: Option<Job<Record<G>>>,
}

impl<G: Playable> Lot<G> {
    /// The next opening, if it is ready. The one after it is then begun.
    pub fn next(&mut self, env: &Env) -> Option<Record<G>> {
        let opening = self.drawing.as_ref().and_then(|job| job.news().pop());
        if opening.is_some() || self.drawing.is_none() {
            let (source, seed) = (self.source.clone(), self.seed);
            self.seed = SeededRng::new(seed).next_u64();
            self.drawing = Some(env.spawn(move |link| {
                if let Some(opening) = source.draw(seed, link.stop()) {
                    link.send(opening);
                }
            }));
        }
        opening
    }
}

impl<G: Playable> Fixture<G> {
    /// Opens the game, once its seed has drawn an opening from `source` if there is one.
    pub fn open_by_lot(self, source: Option<OpeningSource<G>>, env: &mut Env) -> Opened {
        let Some(source) = source else {
            return self.open(env);
        };
        let lot = Lot {
            source,
            seed: self.seed,
            drawing: None,
        };
        Ok(Box::new(Drawing(Some((self, lot)))))
    }
}

/// The board at its start, for the moment that it takes to find an even opening.
struct Drawing<G: Playable>(Option<(Fixture<G>, Lot<G>)>);

impl<G: Playable> Controls for Drawing<G> {
    type Action = ();

    fn keys(&self, _: &Env) -> Keys<()> {
        Keys::new()
    }

    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl<G: Playable> Screen for Drawing<G> {
    fn title(&self) -> String {
        G::TITLE.into()
    }

    fn status(&self) -> String {
        "drawing an opening…".into()
    }

    fn about(&self) -> &'static str {
        G::RULES
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let opening = self.0.as_mut().and_then(|(_, lot)| lot.next(env));
        let Some((record, (fixture, lot))) =
            opening.and_then(|record| Some((record, self.0.take()?)))
        else {
            return Flow::Stay;
        };
        let fixture = Fixture {
            opening: record.moves().len(),
            record,
            lot: Some(lot),
            ..fixture
        };
        let opened = fixture.open(env).map_err(|fault| env.warn(fault));
        opened.map_or(Flow::Back, Flow::Replace)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some((fixture, _)) = &self.0 {
            let view = BoardView::labelled(fixture.record.position());
            view.draw(view.layout(area, &env.theme).0, buf, env);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{connect4::Connect4, game::Game, tui::testing::Harness};

    #[test]
    fn a_drawn_opening_is_not_assistance_and_the_next_game_has_one_too() {
        let start = Connect4::start("4x5".parse().unwrap()).unwrap();
        let list = [Record::parse(start.clone(), "1122").unwrap()];
        let mut harness = Harness::open(|env| {
            let players = ["human", "human"].map(|spec| spec.parse().unwrap());
            Fixture::new(Record::new(start), players, env)
                .open_by_lot(Some(OpeningSource::Listed(list.into())), env)
                .unwrap()
        });
        harness
            .settle()
            .keys("334")
            .advance(3000)
            .keys("n5")
            .settle();
        let mut games = harness.app.env.history.all().0;
        games.sort_by_key(|game| game.moves.len());
        let saved = games
            .iter()
            .map(|game| (game.moves.as_str(), game.opening, game.assisted));
        assert_eq!(
            saved.collect::<Vec<_>>(),
            [("11225", 4, false), ("1122334", 4, false)]
        );
    }
}
