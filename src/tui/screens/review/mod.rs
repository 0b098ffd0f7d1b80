//! The analysis board of either game: a review, variations, a coach, and the games of open files.

mod explorer;
mod keys;
mod lists;
mod retry;
mod scores;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use crate::{
    game::{
        Game, ReadGame, Record, Side,
        variations::{NodeId, Variations},
    },
    text::FileError,
    tui::{
        Access, Env, Flow, Input, Screen,
        games::{Chooser, Playable},
        widgets::{ListCursor, Prompt},
    },
};
use explorer::Explorer;
pub use explorer::Files;
use retry::Retry;
use scores::Scores;

/// The time between two moves of a line that is played out.
const PLAY_OUT_STEP: Duration = Duration::from_millis(800);

/// What an analysis board opens on.
pub struct Subject<G: Playable> {
    /// The game.
    pub record: Record<G>,
    /// Its players, the first side's first. One with no name is called by its colour.
    pub names: [String; 2],
    /// How many of its moves were given to the players.
    pub opening: usize,
    /// The side that the person at the keyboard played.
    pub viewer: Option<Side>,
    /// The files whose games it is compared with.
    pub files: Option<Files<G>>,
}

impl<G: Playable> Subject<G> {
    /// A game between nameless players.
    pub fn new(record: Record<G>) -> Self {
        Self {
            record,
            names: Default::default(),
            opening: 0,
            viewer: None,
            files: None,
        }
    }

    /// A game that was pasted. Nobody is blamed for the order in which a board's coins are dropped.
    pub fn of(game: ReadGame<G>) -> Self {
        Self {
            names: game.caption.names,
            opening: if game.is_board {
                game.record.moves().len()
            } else {
                0
            },
            ..Self::new(game.record)
        }
    }

    /// Opens on the summary of the game, if there are moves to sum up.
    pub fn review(self) -> Box<dyn Screen> {
        Box::new(AnalysisBoard::reviewing(self))
    }

    /// Opens on the game's last position.
    pub fn analyse(self) -> Box<dyn Screen> {
        Box::new(AnalysisBoard::new(self))
    }
}

/// Opens a review after the first `opening` moves, which the players did not choose.
pub fn open_after<G: Playable>(
    record: Record<G>,
    names: [String; 2],
    opening: usize,
) -> Box<dyn Screen> {
    Subject {
        names,
        opening,
        ..Subject::new(record)
    }
    .review()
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

/// What the panels show.
enum Page<M> {
    /// How both sides played.
    Summary,
    /// The last move, and the next ones.
    Moves,
    /// The games of the open files that reached this position.
    Games(ListCursor),
    /// One mistake after another, to find better moves for.
    Retry(Retry<M>),
}

/// What a prompt asks for.
#[derive(Clone, Copy)]
enum Wanted {
    Game,
    Files(Access),
}

struct AnalysisBoard<G: Playable> {
    tree: Variations<G>,
    /// The position on the board.
    at: NodeId,
    /// When its move was made, while that is being animated.
    arrived: Option<Instant>,
    names: [String; 2],
    /// Whose mistakes are retried, once that is known or chosen.
    viewer: Option<Side>,
    is_review: bool,
    page: Page<G::Move>,
    scores: Scores<G>,
    explorer: Option<Explorer<G>>,
    chooser: Chooser<G>,
    /// Whether the user has moved the cursor here. Until then it lies on the likeliest next move.
    is_aimed: bool,
    /// While the engine plays a line out: when its next move is due, and how many unproved ones are left.
    playing_out: Option<(Instant, usize)>,
    shows_scores: bool,
    shows_threats: bool,
    prompt: Option<(Wanted, Prompt)>,
}

impl<G: Playable> AnalysisBoard<G> {
    fn new(
        Subject {
            record,
            mut names,
            opening,
            viewer,
            files,
        }: Subject<G>,
    ) -> Self {
        for (name, color) in names
            .iter_mut()
            .zip(G::COLOR_NAMES)
            .filter(|(name, _)| name.is_empty())
        {
            *name = color.into();
        }
        Self {
            at: record.moves().len(),
            arrived: None,
            names,
            viewer,
            is_review: false,
            page: Page::Moves,
            scores: Scores::new(&record, opening),
            explorer: files.map(Explorer::new),
            chooser: Chooser::new(record.position()),
            is_aimed: false,
            playing_out: None,
            shows_scores: true,
            shows_threats: false,
            prompt: None,
            tree: Variations::new(record),
        }
    }

    fn reviewing(subject: Subject<G>) -> Self {
        let mut board = Self::new(subject);
        if board.scores.has_review() {
            (board.is_review, board.page) = (true, Page::Summary);
        }
        board
    }

    fn position(&self) -> &G {
        self.tree.position(self.at)
    }

    fn files(&self) -> Option<Files<G>> {
        self.explorer.as_ref().map(Explorer::files)
    }

    /// The number of the move that leads to `node`. Passes are not counted.
    fn number(&self, node: NodeId) -> usize {
        self.tree.position(0).empty_cells() - self.tree.position(node).empty_cells()
    }

    fn go_to(&mut self, node: NodeId) {
        (self.at, self.arrived, self.is_aimed) = (node, None, false);
    }

    /// Plays `mv` here, or says why it cannot be played.
    fn play(&mut self, mv: G::Move, env: &mut Env) {
        let asked = self.at;
        match self.tree.play(asked, mv) {
            Ok(node) => {
                self.go_to(node);
                self.arrived = env.animates().then_some(env.now);
            }
            Err(fault) => return env.warn(fault),
        }
        match &mut self.page {
            Page::Retry(retry) => retry.judge::<G>(self.scores.reviewed_verdict(asked, mv)),
            page => *page = Page::Moves,
        }
    }

    /// The position before the last move, and how far the animation of that move has come.
    fn animation(&self, now: Instant) -> Option<(&G, f32)> {
        let (parent, mv) = self.tree.parent(self.at)?;
        let before = self.tree.position(parent);
        let progress = now
            .duration_since(self.arrived?)
            .div_duration_f32(before.animation_time(mv));
        (progress < 1.0).then_some((before, progress))
    }

    /// Makes the engine's next move, if a line is being played out and that move is due and known.
    fn play_out(&mut self, env: &mut Env) {
        let Some((due, left)) = self.playing_out else {
            return;
        };
        let best = self
            .scores
            .shown(self.at)
            .and_then(|analysis| analysis.best());
        match best.filter(|_| self.scores.is_settled(self.at)) {
            _ if self.position().outcome().is_some() || left == 0 => self.playing_out = None,
            Some((mv, score)) if due <= env.now => {
                self.play(mv, env);
                self.playing_out = Some((
                    env.now + PLAY_OUT_STEP,
                    left - usize::from(!score.is_exact()),
                ));
            }
            _ => {}
        }
    }

    fn follow_cursor(&mut self) {
        if !self.is_aimed && !matches!(self.page, Page::Retry(_)) {
            let tried = self.tree.children(self.at).next().map(|(_, mv)| mv);
            let likeliest = tried.or_else(|| Some(self.candidates().first()?.mv));
            self.chooser.cursor = likeliest.unwrap_or(self.chooser.cursor);
        }
    }

    /// Turns to another game, with the same files open.
    fn load(&mut self, text: &str, env: &mut Env) -> Result<(), FileError> {
        let read = G::read_pasted(text, self.position().size())?;
        read.summary().into_iter().for_each(|notes| env.tell(notes));
        *self = Self::reviewing(Subject {
            files: self.files(),
            ..Subject::of(read.value)
        });
        Ok(())
    }

    fn answer(&mut self, wanted: Wanted, text: &str, env: &mut Env) -> Result<(), String> {
        match wanted {
            Wanted::Game => self.load(text, env).map_err(|fault| fault.cause),
            Wanted::Files(access) => {
                let path = access.path(text);
                path.metadata()
                    .map_err(|error| FileError::io(&path, &error).to_string())?;
                self.explorer = Some(Explorer::new(Files::new(vec![path])));
                Ok(())
            }
        }
    }
}

impl<G: Playable> Screen for AnalysisBoard<G> {
    fn title(&self) -> String {
        format!(
            "{} {}",
            G::TITLE,
            if self.is_review { "review" } else { "analysis" }
        )
    }

    fn status(&self) -> String {
        let (end, pending) = (self.tree.end(), self.scores.pending());
        let place = match self.at {
            0 => "start".into(),
            at if at <= end => format!("move {} of {}", self.number(at), self.number(end)),
            at if end == 0 => format!("move {}", self.number(at)),
            _ => "variation".into(),
        };
        match pending {
            0 => place,
            _ => format!("{place} · {pending} to analyse"),
        }
    }

    fn about(&self) -> &'static str {
        "Play either side anywhere, and the moves become a variation. Scores are for the side to move. \
         ?! marks an inaccuracy, ? a mistake and ?? a blunder. Paste a game or a position to turn to it."
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_some() || self.chooser.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.playing_out = None;
        if let Some((wanted, prompt)) = self.prompt.take() {
            let prompt = prompt.answer(&input, |text| self.answer(wanted, text, env));
            self.prompt = prompt.map(|prompt| (wanted, prompt));
        } else if self.chooser.is_typing() {
            if let Some(mv) = self.chooser.answer(&input, self.tree.position(self.at)) {
                self.play(mv, env);
            }
        } else {
            match input {
                Input::Key(_) => return Flow::Ignored,
                Input::Paste(text) if text.trim().is_empty() => {}
                Input::Paste(text) => self
                    .load(&text, env)
                    .unwrap_or_else(|fault| env.warn(fault)),
                Input::Click(at) => return self.click(at, env),
            }
        }
        Flow::Stay
    }

    fn leave(&mut self, _: &mut Env) {
        self.scores.rest();
        self.explorer.iter_mut().for_each(Explorer::rest);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let is_live = |board: &Self| matches!(board.page, Page::Moves | Page::Retry(_));
        self.scores
            .update(&self.tree, is_live(self).then_some(self.at), env);
        let before = self.at;
        self.play_out(env);
        if self.at != before {
            self.scores.update(&self.tree, Some(self.at), env);
        }
        if let Some(explorer) = &mut self.explorer
            && !explorer.update(self.tree.position(self.at), env)
        {
            self.explorer = None;
        }
        self.follow_cursor();
        Flow::Stay
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        let step = self
            .playing_out
            .map(|(due, _)| due)
            .filter(|&due| due > env.now);
        step.into_iter()
            .chain(self.animation(env.now).map(|_| env.next_frame()))
            .min()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_all(area, buf, env);
        self.chooser.draw(area, buf, &env.theme);
        if let Some((_, prompt)) = &self.prompt {
            prompt.draw(area, buf, &env.theme);
        }
    }
}
