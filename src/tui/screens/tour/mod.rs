//! A wall display: every simulation in turn, for ever.

mod scoreboard;
mod stops;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{lobby, packing};
use crate::{
    connect4::Connect4,
    reversi::Reversi,
    tui::{
        Command, Env, Flow, Input, Key, Opened, Screen,
        keys::AnyControls,
        widgets::{self, Reading, text},
    },
};
use scoreboard::Tally;
use stops::{STOPS, Stop, Visit};

/// How long each ending stays.
const LINGER: Duration = Duration::from_secs(6);
/// How long the key bar stays after a key.
const KEYS_STAY: Duration = Duration::from_secs(5);
/// How long a stop may last with nobody at the keys, so that one left paused does not stay for ever.
const PATIENCE: Duration = Duration::from_secs(180);
/// From this size on, the caption and the scores have a band above the stop.
const BANDED: Size = Size::new(120, 40);
/// In a narrower window a caption needs a second line.
const CAPTION_WIDTH: u16 = 80;
const NEXT: Key = Key::Char('>');

struct Tour {
    stops: &'static [Stop],
    /// The stops that have been passed, in all laps.
    passed: usize,
    visit: Visit,
    /// For each stop.
    tallies: Vec<Tally>,
    is_tallied: bool,
    /// When the stop began, or a key was last pressed.
    last_event: Instant,
    /// Since when its ending has been shown, with no key pressed.
    ended_at: Option<Instant>,
    keys_hide_at: Option<Instant>,
}

/// Starts the tour.
pub fn open(env: &mut Env) -> Opened {
    Ok(Box::new(Tour::new(&STOPS, env)?))
}

/// Draws some of its stops.
pub fn picture(area: Rect, buf: &mut Buffer, env: &Env) {
    let pictures = [
        lobby::picture::<Reversi>,
        packing::picture,
        lobby::picture::<Connect4>,
    ];
    let halves = [Constraint::Fill(1); 2];
    let places = if area.height >= 18 {
        let [top, bottom] = Layout::vertical(halves).spacing(1).areas(area);
        let [left, right] = Layout::horizontal(halves).spacing(2).areas(top);
        [left, bottom, right]
    } else {
        let thirds = [Constraint::Fill(1); 3];
        Layout::horizontal(thirds).spacing(1).areas(area)
    };
    for (picture, place) in pictures.into_iter().zip(places) {
        picture(place, buf, env);
    }
}

/// The band, which is empty in a small window, and the stop's own area.
fn areas(area: Rect) -> [Rect; 2] {
    let is_large = area.width >= BANDED.width && area.height >= BANDED.height;
    let band = if is_large { scoreboard::HEIGHT + 2 } else { 0 };
    let foot = u16::from(area.width < CAPTION_WIDTH);
    let heights = [
        Constraint::Length(band),
        Constraint::Fill(1),
        Constraint::Length(foot),
    ];
    let [band, stop, _] = Layout::vertical(heights).areas(area);
    [band, stop]
}

impl Tour {
    fn new(stops: &'static [Stop], env: &mut Env) -> Reading<Self> {
        Ok(Self {
            stops,
            passed: 0,
            visit: stops[0](0, env)?,
            tallies: vec![Tally::default(); stops.len()],
            is_tallied: false,
            last_event: env.now,
            ended_at: None,
            keys_hide_at: Some(env.now + KEYS_STAY),
        })
    }

    fn stop(&self) -> usize {
        self.passed % self.stops.len()
    }

    /// Goes to the next stop that opens.
    fn move_on(&mut self, env: &mut Env) {
        self.leave(env);
        (self.last_event, env.notice) = (env.now, None);
        for _ in self.stops {
            self.passed += 1;
            match self.stops[self.stop()](self.passed / self.stops.len(), env) {
                Ok(visit) => {
                    (self.visit, self.is_tallied) = (visit, false);
                    return;
                }
                Err(fault) => env.warn(fault),
            }
        }
    }

    fn leaves_at(&self) -> Instant {
        self.ended_at
            .map_or(self.last_event + PATIENCE, |end| end + LINGER)
    }

    /// Lets the stop act as if its own area were the window's.
    fn with_screen<T>(
        &mut self,
        env: &mut Env,
        act: impl FnOnce(&mut dyn Screen, &mut Env) -> T,
    ) -> T {
        let whole = env.area;
        env.area = areas(whole)[1];
        let result = act(self.visit.screen.as_mut(), env);
        env.area = whole;
        result
    }

    fn notice_user(&mut self, env: &Env) {
        (self.last_event, self.ended_at) = (env.now, None);
        self.keys_hide_at = Some(env.now + KEYS_STAY);
    }

    fn tally_words(&self) -> Option<String> {
        let words = self.tallies[self.stop()].words(self.visit.contest.as_ref()?)?;
        Some(format!("Won so far: {words}"))
    }

    /// Draws the scores large: this contest's, or until it has any, the wins of all laps.
    fn draw_scores(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        if let Some(contest) = &self.visit.contest {
            let (scores, unit) = match self.visit.screen.standing().zip(contest.unit) {
                Some(standing) => standing,
                None => (self.tallies[self.stop()].wins(), "wins"),
            };
            scoreboard::draw(scores, contest, unit, area, buf, &env.theme);
        }
    }

    fn draw_band(&self, band: Rect, buf: &mut Buffer, env: &Env) {
        let theme = &env.theme;
        buf.set_style(band, Style::new().bg(theme.surface));
        let scores = u16::from(self.visit.contest.is_some());
        let [words, scores] = Layout::horizontal([Constraint::Fill(1), Constraint::Fill(scores)])
            .areas(band.inner(Margin::new(3, 1)));
        let stops = (0..self.stops.len()).map(|stop| match stop == self.stop() {
            true => "● ".fg(theme.accent),
            false => "○ ".fg(theme.dim),
        });
        let mut lines = vec![stops.collect(), Line::default()];
        let caption = text::wrap(&self.visit.caption, words.width.into());
        lines.extend(caption.into_iter().map(|line| Line::from(line).bold()));
        lines.extend(
            self.tally_words()
                .map(|words| Line::from(words).fg(theme.dim)),
        );
        text::draw_lines(lines, words, buf);
        self.draw_scores(scores, buf, env);
    }

    /// Draws the final scores over the foot of a stop that has no band.
    fn draw_card(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let height = (scoreboard::HEIGHT + 3).min(area.height);
        let card = Rect {
            y: area.bottom() - height,
            height,
            ..widgets::centered(area, 66, height)
        };
        let inner = widgets::popup("", card, buf, &env.theme);
        let [scores, tally] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inner);
        self.draw_scores(scores, buf, env);
        Line::from(self.tally_words().unwrap_or_default())
            .centered()
            .render(tally, buf);
    }
}

/// The tour's keys are those of whichever screen it shows, so they have no one type of action.
impl AnyControls for Tour {
    fn commands(&self, is_typing: bool, env: &Env) -> Vec<Command> {
        let mut commands = self.visit.screen.commands(is_typing, env);
        if !is_typing {
            // A stop has nothing to lose, so Esc leaves the tour with no question.
            commands.retain(|command| !command.keys.contains(&Key::Esc));
            commands.insert(
                0,
                Command::new(vec![NEXT], "next", "Go on to the tour's next stop"),
            );
        }
        commands
    }

    fn press(&mut self, key: Key, is_typing: bool, env: &mut Env) -> Option<Flow> {
        self.notice_user(env);
        match key {
            Key::Esc if !is_typing => None,
            NEXT if !is_typing => {
                self.move_on(env);
                Some(Flow::Stay)
            }
            _ => self.with_screen(env, |screen, env| screen.press(key, is_typing, env)),
        }
    }
}

impl Screen for Tour {
    fn title(&self) -> String {
        format!("Tour · {}", self.visit.screen.title())
    }

    fn status(&self) -> String {
        let tally = self.tally_words().filter(|_| self.keys_hide_at.is_none());
        tally.unwrap_or_else(|| self.visit.screen.status())
    }

    fn about(&self) -> &'static str {
        self.visit.screen.about()
    }

    fn caption(&self, env: &Env) -> Option<&str> {
        let has_band = !areas(env.area)[0].is_empty();
        let caption = if has_band { "" } else { &self.visit.caption };
        self.keys_hide_at.is_none().then_some(caption)
    }

    fn min_size(&self) -> Size {
        let least = self.visit.screen.min_size();
        Size::new(least.width, least.height + 1)
    }

    fn is_typing(&self) -> bool {
        self.visit.screen.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.notice_user(env);
        self.with_screen(env, |screen, env| screen.handle(input, env))
    }

    fn leave(&mut self, env: &mut Env) {
        self.ended_at = None;
        self.visit.screen.leave(env);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.keys_hide_at.take_if(|time| *time <= env.now);
        if self.leaves_at() <= env.now {
            self.move_on(env);
        }
        let flow = self.with_screen(env, |screen, env| screen.update(env));
        let (screen, stop) = (&self.visit.screen, self.stop());
        let has_ended = screen.is_finished() && !screen.is_typing();
        self.ended_at = has_ended.then(|| self.ended_at.unwrap_or(env.now));
        if let Some((contest, scores)) = self.visit.contest.as_ref().zip(screen.standing())
            && has_ended
            && !std::mem::replace(&mut self.is_tallied, true)
        {
            self.tallies[stop].add(scores, contest);
        }
        flow
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        let own = [Some(self.leaves_at()), self.keys_hide_at];
        own.into_iter()
            .chain([self.visit.screen.wake_at(env)])
            .flatten()
            .min()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        let [band, stop] = areas(area);
        self.visit.screen.draw(stop, buf, env);
        if !band.is_empty() {
            self.draw_band(band, buf, env);
        } else if self.ended_at.is_some()
            && self.keys_hide_at.is_none()
            && self.visit.contest.is_some()
        {
            self.draw_card(stop, buf, env);
        }
    }
}
