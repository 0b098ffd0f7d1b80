//! Playing by hand: a sequence of pieces against the strategies, or a puzzle.

mod computer;
mod draw;
mod game;
mod keys;
mod words;

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{Mode, Pace, board::Landing, scores::Scores};
use crate::{
    packing::{
        deal::{Help, MAX_CELLS, Rules},
        pose::Spot,
    },
    stop::Stop,
    store::{SavedPacking, Slot},
    text::count,
    tui::{Env, Flow, Input, Job, Opened, Screen, widgets},
};
use computer::{Hint, Rivals};
use game::Game;

/// A game that is ready to be played, and what the strategies made of its pieces.
struct Ready {
    saved: SavedPacking,
    /// Its place among the saved games, if it has one.
    slot: Option<Slot<SavedPacking>>,
    rivals: Option<Rivals>,
}

/// Finds or deals a game, with its slot.
type Find = Box<dyn FnOnce(&Stop) -> Option<(SavedPacking, Option<Slot<SavedPacking>>)> + Send>;

/// The screen of `pack play` and `pack puzzle`. It saves its game after every move.
#[derive(Default)]
pub struct Play {
    finding: Option<Job<Option<Ready>>>,
    game: Option<Game>,
    rivals: Option<Rivals>,
    slot: Option<Slot<SavedPacking>>,
    hint: Option<Job<Hint>>,
    landing: Landing,
    /// The time spent up to `since`, which is set while the game is in view and unfinished.
    time: Duration,
    since: Option<Instant>,
    scores: Scores,
    /// Whether the game that has just ended is the best of its kind.
    is_record: bool,
}

impl Play {
    /// Deals the game or the puzzle with this seed.
    pub fn open(rules: Rules, seed: u64, env: &Env) -> Opened {
        if let Rules::Sequence(setup) | Rules::Puzzle(setup) = &rules {
            if setup.board.rows() * setup.board.cols() > MAX_CELLS {
                return Err(format!(
                    "a board to play by hand has at most {}",
                    count(MAX_CELLS, "cell")
                )
                .into());
            }
            if setup.board.gaps() < 4 {
                return Err("a board to play by hand needs at least 4 empty cells".into());
            }
        }
        Ok(Self::finding(dealer(rules, seed), env))
    }

    /// Goes on with a saved game, or shows how it ended.
    pub fn resume(saved: &SavedPacking, env: &Env) -> Opened {
        let found = (saved.clone(), Some(Slot::of(saved)));
        Ok(Self::finding(Box::new(|_| Some(found)), env))
    }

    /// Goes on with the newest unfinished game.
    pub fn resume_newest(env: &mut Env) -> Opened {
        let archive = env.packings.clone();
        let find = move |_: &Stop| {
            let saved = archive
                .games()
                .flatten()
                .find(|saved| !saved.is_finished())?;
            let slot = Slot::of(&saved);
            Some((saved, Some(slot)))
        };
        Ok(Self::finding(Box::new(find), env))
    }

    fn finding(find: Find, env: &Env) -> Box<dyn Screen> {
        let mut play = Self {
            scores: Scores::load(env),
            ..Self::default()
        };
        play.find(find, env);
        Box::new(play)
    }

    fn find(&mut self, find: Find, env: &Env) {
        self.game = None;
        self.finding = Some(env.spawn(move |link| {
            link.send(find(link.stop()).map(|(saved, slot)| {
                let rivals = computer::rivals(&saved.deal, link.stop());
                Ready {
                    saved,
                    slot,
                    rivals,
                }
            }));
        }));
    }

    fn deal(&mut self, rules: Rules, seed: u64, env: &mut Env) {
        self.leave(env);
        self.find(dealer(rules, seed), env);
    }

    fn begin(
        &mut self,
        Ready {
            saved,
            slot,
            rivals,
        }: Ready,
    ) {
        (self.slot, self.rivals, self.time) = (slot, rivals, saved.time);
        (self.finding, self.is_record) = (None, false);
        self.game = Some(Game::new(saved.deal, &saved.spots, saved.help));
    }

    /// Places or takes back pieces, and saves the game if `change` says that it did.
    fn change(&mut self, change: fn(&mut Game) -> bool, env: &mut Env) -> bool {
        let Some(game) = &mut self.game else {
            return false;
        };
        let (was_over, placed) = (game.is_over(), game.tiling.spots().len());
        if !change(game) {
            return false;
        }
        let has_landed = game.tiling.spots().len() > placed;
        self.landing = if has_landed {
            Landing::start(env)
        } else {
            Landing::default()
        };
        if was_over {
            // The finished game stays as it was, with its score.
            self.slot = None;
        }
        self.save(env);
        true
    }

    /// Stops the clock, and saves the game once a piece has been placed.
    fn save(&mut self, env: &mut Env) {
        self.time += self
            .since
            .take()
            .map_or(Duration::ZERO, |since| env.now - since);
        let is_begun = |game: &&Game| self.slot.is_some() || !game.tiling.spots().is_empty();
        let Some(game) = self.game.as_ref().filter(is_begun) else {
            return;
        };
        let saved = SavedPacking::of(&game.deal, game.tiling.spots(), game.help, self.time);
        self.is_record = self.scores.add(&saved);
        let write = env.packings.save(self.slot.get_or_insert_default(), saved);
        env.write_or_warn("The game is not saved", write);
    }

    fn take_hint(&mut self, hint: Hint, env: &mut Env) {
        let Some(game) = &mut self.game else { return };
        match hint {
            Hint::Place(spot) => game.held = Some(spot),
            Hint::DeadEnd(most) => game.dead_end = Some(most),
            Hint::Unknown => return env.warn("The solver found no way on from here in the time."),
        }
        game.help.hints += 1;
        if game.dead_end.is_some() && !draw::Areas::new(game, env.area, &env.theme).shows_aim() {
            env.warn(words::aim(game, self.time).0);
        }
        self.save(env);
    }

    fn click(&mut self, at: Position, env: &mut Env) {
        let Some(game) = &mut self.game else { return };
        let areas = draw::Areas::new(game, env.area, &env.theme);
        let held = game.held;
        if let Some(piece) = areas.tray.and_then(|tray| tray.piece_at(at)) {
            if held.is_some_and(|held| held.piece() == piece) {
                game.turn(1);
            } else {
                game.choose(piece);
            }
        } else if let Some((row, col)) = areas.room.frame.cell_at(at) {
            let has_room = |held: &Spot| game.tiling.board().has_room(*held);
            if held
                .filter(has_room)
                .is_some_and(|held| held.cells().contains(&(row, col)))
            {
                self.change(Game::place, env);
            } else {
                game.cover(row, col);
            }
        } else if areas.hand.contains(at) {
            game.turn(1);
        }
    }

    fn paste(&self, text: &str, env: &mut Env) -> Flow {
        let Some(Game { deal, .. }) = &self.game else {
            return Flow::Stay;
        };
        let mut setup = deal.setup();
        setup.pieces = setup.pieces.filter(|_| deal.seed.is_none());
        let mode = if deal.is_puzzle() {
            Mode::Puzzle
        } else {
            Mode::Play
        };
        mode.reopen_on_paste(text, &setup, Pace::default(), env)
    }
}

fn dealer(rules: Rules, seed: u64) -> Find {
    Box::new(move |stop| {
        let saved = SavedPacking::of(
            &rules.deal(seed, stop),
            &[],
            Help::default(),
            Duration::ZERO,
        );
        Some((saved, None))
    })
}

impl Screen for Play {
    fn title(&self) -> String {
        self.game
            .as_ref()
            .map_or("Packing".into(), |game| game.deal.title())
    }

    fn status(&self) -> String {
        let Some(game) = &self.game else {
            return "dealing".into();
        };
        let state = match game.help.words() {
            _ if self.hint.is_some() => Some("looking for a hint".into()),
            help => help,
        };
        let seed = game.deal.seed.map(|seed| format!("seed {seed}"));
        seed.into_iter()
            .chain(state)
            .collect::<Vec<_>>()
            .join(" · ")
    }

    fn about(&self) -> &'static str {
        if self.game.as_ref().is_some_and(|game| game.deal.is_puzzle()) {
            "Place the pieces of the tray, in any order. Your time counts as a score unless you take a \
             hint. With the mouse, click the tray to take or turn a piece, the board to move it, and the \
             piece to place it. An unfinished puzzle is kept in History."
        } else {
            "Place each piece as it comes, and leave as few gaps as you can. A game with a hint or an \
             undo sets no score. With the mouse, click the board to move the piece, the piece to place \
             it, and its picture to turn it. An unfinished game is kept in History."
        }
    }

    fn min_size(&self) -> Size {
        super::MIN_SIZE
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        // A hint is for the board as it was when it was asked for.
        self.hint = None;
        match input {
            Input::Click(at) => self.click(at, env),
            Input::Paste(text) => return self.paste(&text, env),
            Input::Key(_) => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn leave(&mut self, env: &mut Env) {
        if self.since.is_some() {
            self.save(env);
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.scores.update(env);
        match self.finding.as_ref().and_then(|job| job.news().pop()) {
            Some(Some(ready)) => self.begin(ready),
            Some(None) => {
                env.tell("You have no unfinished packing game.");
                return Flow::Back;
            }
            None => {}
        }
        if let Some(hint) = self.hint.as_ref().and_then(|job| job.news().pop()) {
            self.hint = None;
            self.take_hint(hint, env);
        }
        if self.game.as_ref().is_some_and(|game| !game.is_over()) {
            self.since.get_or_insert(env.now);
        }
        Flow::Stay
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        self.landing.wake_at(env)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        match (&self.game, &self.rivals) {
            (Some(game), Some(rivals)) if game.is_over() => {
                self.draw_comparison(game, rivals, area, buf, &env.theme)
            }
            (Some(game), _) => self.draw_game(game, area, buf, env),
            (None, _) => {
                let words = Line::from("Dealing the pieces…").fg(env.theme.dim);
                words
                    .centered()
                    .render(widgets::centered(area, area.width, 1), buf)
            }
        }
    }
}
