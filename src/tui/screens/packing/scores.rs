//! The best scores of games by hand. They are worked out from the saved games, so the two always agree.

use std::collections::BTreeMap;

use ratatui::prelude::*;

use super::{Mode, parts, pictures, play::Play};
use crate::{
    packing::{
        Board,
        deal::{Contest, Rules},
        level::Level,
        run::{Preview, Setup, Strategy},
    },
    store::SavedPacking,
    text::FileError,
    tui::{
        Controls, Env, Flow, Input, Job, Key, Keys, Opened, Screen, Theme,
        widgets::{self, ListAction, ListCursor, text},
    },
};

/// The best finished game of each contest, among those that had no help.
#[derive(Default)]
pub struct Scores {
    best: BTreeMap<Contest, SavedPacking>,
    loading: Option<Job<(Vec<SavedPacking>, Vec<FileError>)>>,
}

impl Scores {
    /// Starts to read the saved games.
    pub fn load(env: &Env) -> Self {
        let archive = env.packings.clone();
        Self {
            best: BTreeMap::new(),
            loading: Some(env.spawn(move |link| link.send(archive.all()))),
        }
    }

    /// Takes them in once they are read, and names a file that could not be.
    pub fn update(&mut self, env: &mut Env) {
        if let Some((games, faults)) = self.loading.as_ref().and_then(|job| job.news().pop()) {
            self.loading = None;
            games.iter().for_each(|game| _ = self.add(game));
            if let Some(fault) = faults.first() {
                env.warn(format!("A saved packing game is left out: {fault}"));
            }
        }
    }

    /// Takes in a game, and says whether it is the best of its contest.
    pub fn add(&mut self, game: &SavedPacking) -> bool {
        let counts = game.is_finished() && game.help.words().is_none();
        let Some(contest) = game.deal.contest().filter(|_| counts) else {
            return false;
        };
        let rank = |game: &SavedPacking| {
            (
                if game.deal.is_puzzle() {
                    0
                } else {
                    game.gaps()
                },
                game.time,
            )
        };
        let is_best = self
            .best(contest)
            .is_none_or(|best| rank(game) < rank(best));
        if is_best {
            self.best.insert(contest, game.clone());
        }
        is_best && self.loading.is_none()
    }

    /// The best game of a contest.
    pub fn best(&self, contest: Contest) -> Option<&SavedPacking> {
        self.best.get(&contest)
    }

    /// Every level, the usual game, and whatever else has a score.
    fn contests(&self) -> Vec<Contest> {
        let usual = Contest::Sequence(Mode::Play.usual_size(), 1);
        let standing = Level::ALL.map(Contest::Level).into_iter().chain([usual]);
        let mut contests: Vec<Contest> = standing.chain(self.best.keys().copied()).collect();
        contests.sort_unstable();
        contests.dedup();
        contests
    }

    /// Each contest that shows in a panel at `area`, with its line.
    fn rows(&self, chosen: Option<Contest>, area: Rect) -> Vec<(Contest, Rect)> {
        let (contests, inner) = (self.contests(), area.inner(Margin::new(2, 1)));
        let pitch = (inner.height / contests.len() as u16).clamp(1, 3);
        let height = (contests.len() as u16 - 1) * pitch + 1;
        let list = widgets::centered(inner, 70, height);
        let mut cursor = ListCursor::default();
        cursor.select(
            contests
                .iter()
                .position(|&contest| Some(contest) == chosen)
                .unwrap_or(0),
        );
        let spread = |(index, line): (usize, Rect)| {
            (
                contests[index],
                Rect {
                    y: list.y + (line.y - list.y) * pitch,
                    ..line
                },
            )
        };
        cursor.rows(contests.len(), list).map(spread).collect()
    }

    /// Draws a panel with a line for each contest.
    pub fn draw(&self, chosen: Option<Contest>, area: Rect, buf: &mut Buffer, theme: &Theme) {
        parts::panel("Best scores", area, buf, theme);
        for (contest, line) in self.rows(chosen, area) {
            let score = match self.best(contest) {
                Some(best) if line.width >= 56 => {
                    format!("{}   {}", best.score(), best.date()).bold()
                }
                Some(best) => best.score().bold(),
                None => "none yet".fg(theme.dim),
            };
            text::labelled(&contest.title(), score, line.width, theme).render(line, buf);
            if chosen == Some(contest) {
                buf.set_style(line, theme.selected());
            }
        }
    }
}

/// The table of best scores, beside the board of the chosen one.
struct ScoresScreen {
    scores: Scores,
    cursor: ListCursor,
}

/// Opens the table.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(ScoresScreen {
        scores: Scores::load(env),
        cursor: ListCursor::default(),
    }))
}

impl ScoresScreen {
    fn chosen(&self) -> Contest {
        let contests = self.scores.contests();
        contests[self.cursor.index().min(contests.len() - 1)]
    }

    fn play(&self, env: &mut Env) -> Opened {
        let setup = |size: crate::size::Size| {
            Board::new(size.rows, size.cols).map(|board| Setup::new(board, Strategy::Best))
        };
        let rules = match self.chosen() {
            Contest::Level(level) => Rules::Level(level),
            Contest::Puzzle(size) => Rules::Puzzle(setup(size)?),
            Contest::Sequence(size, seen) => Rules::Sequence(Setup {
                preview: Preview(seen),
                ..setup(size)?
            }),
        };
        Play::open(rules, env.fresh_seed(), env)
    }
}

/// The areas of the table and the board.
fn areas(area: Rect) -> [Rect; 2] {
    if area.width < 70 {
        Layout::vertical([Constraint::Length(10), Constraint::Fill(1)]).areas(area)
    } else {
        Layout::horizontal([Constraint::Percentage(45), Constraint::Fill(1)]).areas(area)
    }
}

/// What a key asks of the table.
pub enum Action {
    /// Choose another line.
    Choose(ListAction),
    /// Try to beat the chosen score.
    Play,
}

impl Controls for ScoresScreen {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        Keys::new()
            .key(Key::Enter, Action::Play, "play", "Try to beat this score")
            .with(ListCursor::cycling_keys("Choose a score"), Action::Choose)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match action {
            Action::Choose(action) => self.cursor.act(action, self.scores.contests().len()),
            Action::Play => match self.play(env) {
                Ok(screen) => return Flow::Replace(screen),
                Err(fault) => env.warn(fault),
            },
        }
        Flow::Stay
    }
}

impl Screen for ScoresScreen {
    fn title(&self) -> String {
        "Packing · Best scores".into()
    }

    fn about(&self) -> &'static str {
        "Your fastest puzzle of each level, and your fewest gaps on each size of board. Only games with \
         random pieces and no help count."
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let Input::Click(at) = input else {
            return Flow::Ignored;
        };
        let rows = self.scores.rows(Some(self.chosen()), areas(env.area)[0]);
        if let Some((contest, _)) = rows.into_iter().find(|(_, line)| line.contains(at)) {
            self.cursor.select(
                self.scores
                    .contests()
                    .partition_point(|&other| other < contest),
            );
        }
        Flow::Stay
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.scores.update(env);
        Flow::Stay
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let ([table, picture], chosen) = (areas(area), self.chosen());
        self.scores.draw(Some(chosen), table, buf, &env.theme);
        match (self.scores.best(chosen), chosen) {
            (Some(best), _) => pictures::draw_saved(best, picture, buf, env),
            (None, Contest::Level(level)) => pictures::draw_level(level, picture, buf, env),
            (None, _) => pictures::play(picture, buf, env),
        }
    }
}
