//! The page of ratings, accuracy and the record against each opponent.

use ratatui::{
    prelude::*,
    widgets::{Row, Table},
};

use crate::{
    catalog::{GameId, with_game},
    game::{MAX_LEVEL, Rating, Record},
    players::{Kind, PlayerSpec},
    store::SavedGame,
    text::count,
    training::{ratings, scorecard},
    tui::{
        Env, Flow, Key, Keys, Opened,
        games::Playable,
        screens::game::Fixture,
        widgets::{self, ListAction, ListCursor, text},
    },
};

#[derive(Clone, Copy)]
pub enum Action {
    PlayNextLevel,
    Choose(ListAction),
}

/// What the saved games of one kind add up to.
struct Standing {
    game: GameId,
    ratings: Vec<Rating>,
    /// The ids of the unassisted games, oldest first.
    unassisted: Vec<String>,
    record: Vec<scorecard::Row>,
}

#[derive(Default)]
pub struct ProgressPage {
    standings: Vec<Standing>,
    cursor: ListCursor,
}

impl Standing {
    fn rating(&self) -> Rating {
        self.ratings.last().copied().unwrap_or_default()
    }

    fn next_level(&self) -> u8 {
        with_game!(self.game, G => ratings::next_level::<G>(self.rating()))
    }

    fn next_opponent(&self) -> PlayerSpec {
        Kind::Level(self.next_level()).into()
    }

    fn draw(&self, is_chosen: bool, area: Rect, buf: &mut Buffer, env: &Env) {
        let (theme, progress) = (&env.theme, env.progress().of(self.game));
        let mark = if is_chosen { "▸ " } else { "" };
        let inner = widgets::panel(&format!("{mark}{}", self.game.title()), area, buf, theme);
        let reviews = self
            .unassisted
            .iter()
            .rev()
            .take(200)
            .filter_map(|id| progress.review_of(id)?.accuracy);
        let mut accuracies: Vec<f64> = reviews.map(f64::from).collect();
        accuracies.reverse();
        let points: Vec<f64> = self.ratings.iter().map(|rating| rating.points).collect();
        let chart = |values: &[f64]| {
            if values.len() < 2 {
                0
            } else {
                (inner.height / 5).min(10)
            }
        };
        let heights = [1, chart(&points), 1, chart(&accuracies), 1, 1].map(Constraint::Length);
        let [
            rating,
            rating_chart,
            accuracy,
            accuracy_chart,
            next,
            puzzles,
        ] = Layout::vertical(heights).areas(inner);
        let line = |label: &str, value: String, remark: String| {
            Line::from(vec![
                format!("{label:9}").fg(theme.dim),
                value.bold(),
                format!(" {remark}").fg(theme.dim),
            ])
        };
        match points.last() {
            Some(last) => line(
                "Rating",
                format!("{last:.0}"),
                format!("after {}", count(points.len(), "game")),
            ),
            None => line("Rating", "–".into(), "play a level unassisted".into()),
        }
        .render(rating, buf);
        match accuracies.last() {
            Some(last) => line(
                "Accuracy",
                format!("{last:.0}%"),
                "in your last game".into(),
            ),
            None => line("Accuracy", "–".into(), "finish a game".into()),
        }
        .render(accuracy, buf);
        for (values, area, color) in [
            (&points, rating_chart, theme.accent),
            (&accuracies, accuracy_chart, theme.caution),
        ] {
            draw_trend(values, color, area, buf);
        }
        line("Next", self.next_opponent().title(), String::new()).render(next, buf);
        match progress.puzzle_rating.results {
            0 => line("Puzzles", "–".into(), "none tried yet".into()),
            _ => line(
                "Puzzles",
                format!("{:.0}", progress.puzzle_rating.points),
                format!("best streak {}", progress.best_streak),
            ),
        }
        .render(puzzles, buf);
        let below = Rect {
            y: puzzles.bottom() + 1,
            height: inner.bottom().saturating_sub(puzzles.bottom() + 1),
            ..inner
        };
        let record = if self.record.is_empty() {
            0
        } else {
            self.record.len() as u16 + 2
        };
        let [_, ladder] =
            Layout::vertical([Constraint::Length(record), Constraint::Fill(1)]).areas(below);
        self.draw_record(below, buf, env);
        self.draw_ladder(ladder, buf, env);
    }

    /// The ratings of the levels, to hold one's own against. Where not all fit, those around the next are kept.
    fn draw_ladder(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if area.height < 4 {
            return;
        }
        let (theme, next) = (&env.theme, self.next_level());
        let mut view = ListCursor::default();
        view.select(usize::from(next) - 1);
        let first = view.first_shown(MAX_LEVEL.into(), area.height - 1);
        let levels = (1..=MAX_LEVEL).skip(first).map(|level| {
            let rating = with_game!(self.game, G => ratings::of_level::<G>(level));
            let (title, width) = (Kind::Level(level).title(), usize::from(area.width));
            let title = text::padded(&title, width.saturating_sub(5));
            let color = if level == next {
                theme.accent
            } else {
                theme.text
            };
            Line::styled(format!("{title}{rating:5.0}"), color)
        });
        let heading = text::labelled("The levels", "rating".fg(theme.dim), area.width, theme);
        text::draw_lines([heading].into_iter().chain(levels), area, buf);
    }

    /// The record against each opponent. Where not all fit, the strongest are kept.
    fn draw_record(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if self.record.is_empty() || area.height < 2 {
            return;
        }
        let row = |name: String, counts: [String; 3]| {
            let counts = counts.map(|count| Line::from(count).right_aligned());
            Row::new([Line::from(name)].into_iter().chain(counts))
        };
        let hidden = self
            .record
            .len()
            .saturating_sub(usize::from(area.height) - 1);
        let rows = self.record.iter().skip(hidden).map(|record| {
            let name = text::fit(
                &record.opponent.title(),
                usize::from(area.width).saturating_sub(16),
            );
            row(name, record.counts.map(|count| count.to_string()))
        });
        let heading = row("Against".into(), ["won", "drawn", "lost"].map(String::from));
        let widths = [Constraint::Fill(1)]
            .into_iter()
            .chain([4, 5, 4].map(Constraint::Length));
        Widget::render(
            Table::new(rows, widths).header(heading.fg(env.theme.dim)),
            area,
            buf,
        );
    }
}

/// Draws a sparkline of the latest values, as wide as each can be.
fn draw_trend(values: &[f64], color: Color, area: Rect, buf: &mut Buffer) {
    let latest = &values[values.len().saturating_sub(area.width.into())..];
    let width = (usize::from(area.width) / latest.len().max(1)).min(6);
    let bars: Vec<f64> = latest
        .iter()
        .flat_map(|&value| std::iter::repeat_n(value, width))
        .collect();
    let [low, high] =
        [f64::min, f64::max].map(|pick| bars.iter().copied().reduce(pick).unwrap_or_default());
    // A margin below the lowest value keeps a small change from looking like a collapse.
    widgets::sparkline(
        &bars,
        low - (high - low).max(10.0) / 2.0..=high,
        color,
        area,
        buf,
    );
}

impl ProgressPage {
    /// Adds up `games`, which are newest first.
    pub fn take_in(&mut self, games: &[SavedGame]) {
        let record = scorecard::of(games);
        let standing = |game| Standing {
            game,
            ratings: with_game!(game, G => ratings::over_time::<G>(games)),
            unassisted: (games.iter().rev())
                .filter(|saved| saved.game == game && !saved.assisted)
                .map(|saved| saved.id.clone())
                .collect(),
            record: record
                .iter()
                .filter(|row| row.game == game)
                .cloned()
                .collect(),
        };
        self.standings = GameId::ALL.map(standing).into();
    }

    pub fn keys(&self) -> Keys<Action> {
        let choose = [(Key::Up, -1), (Key::Down, 1)]
            .map(|(key, step)| (key, Action::Choose(ListAction::Cycle(step))));
        Keys::new()
            .key(
                Key::Enter,
                Action::PlayNextLevel,
                "play next level",
                "Play the level that is suggested",
            )
            .keys(choose, "game", "Choose a game")
    }

    pub fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        match (action, self.standings.get(self.cursor.index())) {
            (Action::PlayNextLevel, Some(standing)) => {
                let opened =
                    with_game!(standing.game, G => play::<G>(standing.next_opponent(), env));
                return Flow::open_or_warn(opened, env);
            }
            (Action::PlayNextLevel, None) => {}
            (Action::Choose(action), _) => self.cursor.act(action, self.standings.len()),
        }
        Flow::Stay
    }

    pub fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let direction = if area.width >= 76 {
            Direction::Horizontal
        } else {
            Direction::Vertical
        };
        let areas = Layout::new(
            direction,
            self.standings.iter().map(|_| Constraint::Fill(1)),
        )
        .split(area);
        for (index, (standing, &area)) in self.standings.iter().zip(areas.iter()).enumerate() {
            standing.draw(index == self.cursor.index(), area, buf, env);
        }
    }
}

fn play<G: Playable>(opponent: PlayerSpec, env: &mut Env) -> Opened {
    Fixture::new(
        Record::new(G::start(G::DEFAULT_SIZE)?),
        [Kind::Human.into(), opponent],
        env,
    )
    .open(env)
}
