//! A class's packing heuristics, ranked live on the same sequences of pieces.

use std::sync::Arc;

use ratatui::prelude::*;

use crate::{
    coursework::race::{Lane, Race, ranking},
    packing::run::Run,
    text::count,
    tui::{
        Controls, Env, Flow, Job, Keys, Screen, Theme,
        screens::packing::board::{BoardView, Frame, Tiling, Zoom},
        widgets::{self, ListAction, ListCursor, text},
    },
};

/// The width of a row's place, mean and margin.
const NUMBERS_WIDTH: usize = 18;

/// A run with its round and its lane, or why the race cannot go on.
type News = Result<(u64, usize, Run), String>;

/// The screen of `pack race --entries`.
pub struct ClassRace {
    race: Arc<Race>,
    lanes: Vec<Lane>,
    seed: u64,
    rounds: u64,
    job: Option<Job<News>>,
    is_paused: bool,
    trouble: Option<String>,
    /// A place in the ranking.
    cursor: ListCursor,
}

impl ClassRace {
    /// A race on the seed and those after it, for so many `rounds` or for ever.
    pub fn new(race: Race, seed: u64, rounds: Option<u64>) -> Self {
        Self {
            lanes: race.lanes(),
            race: race.into(),
            seed,
            rounds: rounds.unwrap_or(u64::MAX),
            job: None,
            is_paused: false,
            trouble: None,
            cursor: ListCursor::default(),
        }
    }

    /// The rounds that every lane has finished.
    fn finished_rounds(&self) -> u64 {
        self.lanes
            .iter()
            .filter(|lane| lane.runs())
            .map(|lane| lane.fills.count)
            .min()
            .unwrap_or(0)
    }

    fn row(
        lane: &Lane,
        place: usize,
        scale: [f64; 2],
        widths: [usize; 2],
        theme: &Theme,
    ) -> Line<'static> {
        let [name_width, bar_width] = widths;
        let name = format!("{:>2} {} ", place + 1, text::padded(&lane.name, name_width));
        let Some(mean) = lane.mean() else {
            let why = lane.trouble.as_deref().unwrap_or("running");
            return Line::from(vec![
                name.into(),
                text::fit(why, bar_width + NUMBERS_WIDTH - 4).fg(theme.dim),
            ]);
        };
        let [low, high] = lane.interval().unwrap_or([mean; 2]);
        let margin = lane.interval().map_or(String::new(), |_| {
            format!("±{:.1}", (high - mean).max(mean - low))
        });
        let cell = |value: f64| {
            ((value - scale[0]) / (scale[1] - scale[0]) * (bar_width as f64 - 1.0)).round() as isize
        };
        let bar = (0..bar_width as isize).map(|at| match at {
            _ if at == cell(mean) => '●',
            _ if (cell(low)..=cell(high)).contains(&at) => '─',
            _ => ' ',
        });
        let color = if lane.faults > 0 {
            theme.bad
        } else {
            theme.accent
        };
        let flag = if lane.faults > 0 { '✗' } else { ' ' };
        Line::from(vec![
            name.into(),
            format!("{mean:5.1}%").bold(),
            format!(" {margin:5}").fg(theme.dim),
            format!("{flag} {}", bar.collect::<String>()).fg(color),
        ])
    }
}

/// What a key asks of a class's race.
pub enum Action {
    /// Choose an entry.
    Choose(ListAction),
    /// Pause, or go on.
    Pause,
}

impl Controls for ClassRace {
    type Action = Action;

    fn keys(&self, _: &Env) -> Keys<Action> {
        let label = if self.is_paused { "go on" } else { "pause" };
        Keys::new()
            .with(
                ListCursor::keys("Choose an entry, to see its latest board"),
                Action::Choose,
            )
            .when(!self.is_finished(), |keys| {
                keys.key(' ', Action::Pause, label, "Pause, or go on")
            })
    }

    fn act(&mut self, action: Action, _: &mut Env) -> Flow {
        match action {
            Action::Choose(action) => self.cursor.act(action, self.lanes.len()),
            Action::Pause => (self.is_paused, self.job) = (!self.is_paused, None),
        }
        Flow::Stay
    }
}

impl Screen for ClassRace {
    fn title(&self) -> String {
        let board = &self.race.setup.board;
        format!("Class race · {}x{}", board.rows(), board.cols())
    }

    fn status(&self) -> String {
        let state = if self.is_paused { "paused · " } else { "" };
        format!(
            "{state}{} from seed {}",
            count(self.finished_rounds(), "sequence"),
            self.seed
        )
    }

    fn about(&self) -> &'static str {
        "Every find_best_place.m packs the same sequences. The dot is its mean fill, and the line its 95% \
         interval. A run that it spoils, marked ✗, counts with the fill that it had reached."
    }

    fn leave(&mut self, _: &mut Env) {
        self.job = None;
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        for news in self.job.as_ref().map(Job::news).unwrap_or_default() {
            match news {
                // A round that was interrupted is run again whole, and must count once.
                Ok((round, lane, run)) if self.lanes[lane].fills.count == round => {
                    self.lanes[lane].add(run)
                }
                Ok(_) => {}
                Err(trouble) => self.trouble = Some(trouble),
            }
        }
        if self.job.is_none() && !self.is_paused && !self.is_finished() {
            let (race, seed, threads) = (Arc::clone(&self.race), self.seed, env.resources.threads);
            let mut rounds = self.finished_rounds()..self.rounds;
            self.job = Some(env.spawn(move |link| {
                let raced = rounds.try_for_each(|round| {
                    race.round(
                        seed.wrapping_add(round),
                        threads,
                        link.stop(),
                        &|lane, run| link.send(Ok((round, lane, run))),
                    )
                });
                if let Err(error) = raced {
                    link.send(Err(error.to_string()));
                }
            }));
        }
        Flow::Stay
    }

    fn is_finished(&self) -> bool {
        self.trouble.is_some() || self.finished_rounds() == self.rounds
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        if self.trouble.is_some() {
            return super::draw_notice(self.trouble.as_deref(), "", area, buf, theme);
        }
        let [list, side] = match area.width >= 72 {
            true => Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]).areas(area),
            false => Layout::vertical([Constraint::Fill(1), Constraint::Fill(1)]).areas(area),
        };
        let order = ranking(&self.lanes);
        let means = || self.lanes.iter().filter_map(Lane::mean);
        let lowest = means().fold(90.0, f64::min);
        let scale = [((lowest - 5.0) / 10.0).floor().max(0.0) * 10.0, 100.0];
        let inner = widgets::panel(
            &format!("Mean fill, drawn from {}% to 100%", scale[0]),
            list,
            buf,
            theme,
        );
        let longest = self
            .lanes
            .iter()
            .map(|lane| Line::from(&lane.name[..]).width())
            .max()
            .unwrap_or(0);
        self.cursor
            .draw(order.len(), inner, buf, theme, |place, width| {
                let room = usize::from(width).saturating_sub(NUMBERS_WIDTH);
                let name_width = longest.min(room * 3 / 5);
                Self::row(
                    &self.lanes[order[place]],
                    place,
                    scale,
                    [name_width, room - name_width],
                    theme,
                )
            });
        let lane = &self.lanes[order[self.cursor.index()]];
        let trouble = lane
            .trouble
            .as_deref()
            .map(|trouble| text::wrap(trouble, side.width.saturating_sub(2).into()));
        let trouble = trouble.unwrap_or_default();
        let [top, below] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(trouble.len().min(5) as u16),
        ])
        .areas(side);
        text::draw_lines(
            trouble
                .into_iter()
                .map(|line| Line::styled(line, theme.bad).centered()),
            below,
            buf,
        );
        let start = &self.race.setup.board;
        let steps = lane.latest.iter().flat_map(|run| &run.steps);
        let tiling = Tiling::with(start, steps.map(|step| step.spot));
        let frame = Frame::new(start, top, Zoom::Out, theme);
        BoardView::in_progress(&tiling, lane.latest.is_some()).draw(&lane.name, &frame, buf, theme);
    }
}
