//! Going over a game of either kind with the engine.

#[cfg(test)]
mod tests;
mod view;

use ratatui::prelude::*;

use super::{export, lobby, search};
use crate::{
    game::{
        Analysis, Game, Limits, Record,
        review::{self, Verdict},
    },
    tui::{
        Access, Controls, Env, Flow, Input, Job, Key, Keys, Screen, games::Playable,
        widgets::Prompt,
    },
};

/// A first look at every move fills the chart while the thorough one is still at the end of the game.
const GLANCE: Limits = Limits::millis(10);
const PAGE: isize = 10;

/// A position's place in the game, its analysis, and whether that is final.
type News<M> = (usize, Analysis<M>, bool);

#[derive(Clone, Copy)]
enum Action {
    Step(isize),
    Mistake { is_later: bool },
    PlayOn,
    Copy,
    Save(Access),
    Threats,
    Minimax,
    TypeMoves,
}

struct Review<G: Playable> {
    record: Record<G>,
    positions: Vec<G>,
    names: [String; 2],
    /// For each position, its analysis and whether that is final.
    analyses: Vec<Option<(Analysis<G::Move>, bool)>>,
    job: Option<Job<News<G::Move>>>,
    /// How many moves a referee made for the players.
    opening: usize,
    /// How many moves are on the board.
    place: usize,
    shows_threats: bool,
    prompt: Option<Prompt>,
}

/// Opens a review of `record`, whose players had `names`.
pub fn open<G: Playable>(record: Record<G>, names: [String; 2]) -> Box<dyn Screen> {
    open_after(record, names, 0)
}

/// Opens a review after the first `opening` moves, which the players did not choose.
pub fn open_after<G: Playable>(
    record: Record<G>,
    names: [String; 2],
    opening: usize,
) -> Box<dyn Screen> {
    let opening = opening.min(record.moves().len());
    Box::new(Review {
        opening,
        place: opening,
        ..Review::new(record, names)
    })
}

/// Puts a game's moves on the user's clipboard.
pub fn copy_moves<G: Game>(record: &Record<G>, env: &mut Env) {
    copy_text(record.one_line(), env);
}

/// Puts `text` on the user's clipboard, and shows it too, as not every terminal allows that.
pub fn copy_text(text: String, env: &mut Env) {
    env.tell(format!("Copied: {text}"));
    env.copy(text);
}

impl<G: Playable> Review<G> {
    fn new(record: Record<G>, names: [String; 2]) -> Self {
        let positions = record.positions();
        Self {
            analyses: vec![None; positions.len()],
            positions,
            record,
            names,
            job: None,
            opening: 0,
            place: 0,
            shows_threats: false,
            prompt: None,
        }
    }

    fn end(&self) -> usize {
        self.record.moves().len()
    }

    fn analysis(&self, place: usize) -> Option<&Analysis<G::Move>> {
        self.analyses[place].as_ref().map(|(analysis, _)| analysis)
    }

    /// The verdict on the move that was played from `place`.
    fn verdict(&self, place: usize) -> Option<Verdict<G::Move>> {
        Verdict::of(*self.record.moves().get(place)?, self.analysis(place)?)
            .filter(|_| place >= self.opening)
    }

    fn is_mistake(&self, place: usize) -> bool {
        self.verdict(place)
            .is_some_and(|verdict| G::is_mistake(&verdict))
    }

    /// Whether each position still waits for its final analysis.
    fn pending(&self) -> Vec<bool> {
        let is_final = |analysis: &Option<(Analysis<_>, bool)>| matches!(analysis, Some((_, true)));
        self.positions
            .iter()
            .zip(&self.analyses)
            .map(|(position, analysis)| !is_final(analysis) && position.outcome().is_none())
            .collect()
    }

    fn start_job(&self, env: &Env) -> Job<News<G::Move>> {
        let (record, pending, resources) = (self.record.clone(), self.pending(), env.resources);
        let unseen: Vec<_> = self.analyses.iter().map(Option::is_none).collect();
        env.spawn(move |link| {
            let mut engine = G::engine(resources);
            let glance = |place: usize, _: &G| unseen[place].then_some(GLANCE);
            review::analyse_backward(
                &record,
                engine.as_mut(),
                glance,
                link.stop(),
                |place, analysis| link.send((place, analysis, false)),
            );
            let thorough = |place: usize, position: &G| {
                pending[place].then(|| position.review_limits(record.moves().len()))
            };
            review::analyse_backward(
                &record,
                engine.as_mut(),
                thorough,
                link.stop(),
                |place, analysis| link.send((place, analysis, true)),
            );
        })
    }

    fn jump_to_mistake(&mut self, forward: bool, env: &mut Env) {
        let mut mistakes = (0..self.end()).filter(|&place| self.is_mistake(place));
        let found = if forward {
            mistakes.find(|&place| place > self.place)
        } else {
            mistakes.rfind(|&place| place < self.place)
        };
        match found {
            Some(place) => self.place = place,
            None => env.tell(format!(
                "No {} mistake has been found.",
                if forward { "later" } else { "earlier" }
            )),
        }
    }

    /// Reviews another game on the same board.
    fn load(&mut self, text: &str) -> Result<(), crate::game::MoveListError> {
        *self = Self::new(
            Record::parse(self.record.start().clone(), text)?,
            G::SIDE_NAMES.map(String::from),
        );
        Ok(())
    }
}

impl<G: Playable> Controls for Review<G> {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        use Action::*;
        let (later, earlier) = (Mistake { is_later: true }, Mistake { is_later: false });
        Keys::new()
            .keys(
                [(Key::Left, Step(-1)), (Key::Right, Step(1))],
                "step",
                "Step back or forward",
            )
            .alias(Key::Up, Step(-1))
            .alias(Key::Down, Step(1))
            .alias(' ', Step(1))
            .keys(
                [(Key::PageUp, Step(-PAGE)), (Key::PageDown, Step(PAGE))],
                "",
                "Go ten moves back or forward",
            )
            .keys(
                [(Key::Home, Step(isize::MIN)), (Key::End, Step(isize::MAX))],
                "",
                "Go to the start or the end",
            )
            .key('n', later, "next mistake", "Jump to the next mistake")
            .alias(Key::Tab, later)
            .key('N', earlier, "", "Jump to the mistake before")
            .alias(Key::BackTab, earlier)
            .key(
                Key::Enter,
                PlayOn,
                "play on",
                "Play on from here against the computer",
            )
            .key('y', Copy, "copy", "Copy the moves")
            .given(env.access(), |keys, access| {
                keys.key('s', Save(access), "save", "Save the game to a file")
            })
            .given(G::THREATS_HELP, |keys, help| {
                keys.key('x', Threats, "threats", help)
            })
            .key(
                'm',
                Minimax,
                "minimax",
                "See how minimax searches this position",
            )
            .key(
                'e',
                TypeMoves,
                "type",
                "Type another move list; or just paste one",
            )
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        let position = &self.positions[self.place];
        match action {
            Action::Step(moves) => {
                self.place = self.end().min(self.place.saturating_add_signed(moves))
            }
            Action::Mistake { is_later } => self.jump_to_mistake(is_later, env),
            Action::Threats => self.shows_threats = !self.shows_threats,
            Action::Copy => copy_moves(&self.record, env),
            Action::TypeMoves => {
                let hint = "Type or paste a move list";
                self.prompt = Some(Prompt::new("Review these moves", hint, &self.record.text()));
            }
            Action::Save(access) => {
                return export::save_game(access, self.record.clone(), self.names.clone());
            }
            Action::PlayOn | Action::Minimax if position.outcome().is_some() => {
                env.tell("The game is over here: step back first.")
            }
            Action::PlayOn => {
                return Flow::open_or_warn(
                    lobby::play_on(self.record.prefix(self.place), env),
                    env,
                );
            }
            Action::Minimax => return Flow::Open(search::open(position.clone(), None)),
        }
        Flow::Stay
    }
}

impl<G: Playable> Screen for Review<G> {
    fn title(&self) -> String {
        format!("{} review", G::TITLE)
    }

    fn status(&self) -> String {
        let pending = self
            .pending()
            .into_iter()
            .filter(|&is_pending| is_pending)
            .count();
        let place = format!("after move {} of {}", self.place, self.end());
        if pending == 0 {
            place
        } else {
            format!("{pending} to analyse · {place}")
        }
    }

    fn about(&self) -> &'static str {
        "The board shows the engine's score for every move that was possible, with the cursor on the one that was played. \
         ~ marks an estimate. In the list, ?? threw away a win or a draw, and ? is a lesser or an unproved mistake."
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            self.prompt = prompt.answer(&input, |text| self.load(text));
        } else {
            match input {
                Input::Key(_) => return Flow::Ignored,
                Input::Paste(text) if text.trim().is_empty() => {}
                Input::Paste(text) => self.load(&text).unwrap_or_else(|fault| {
                    env.warn(format!("The pasted moves cannot be played: {fault}"))
                }),
                Input::Click(at) => self.place = self.place_at(at, env).unwrap_or(self.place),
            }
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.job = None;
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let job = self.job.take().unwrap_or_else(|| self.start_job(env));
        for (place, analysis, is_final) in job.news() {
            self.analyses[place] = Some((analysis, is_final));
        }
        self.job = Some(job);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_all(area, buf, env);
        if let Some(prompt) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}
