//! A room, for its two players and for those who watch. It has no engine.

mod keys;
mod view;

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use ratatui::prelude::*;

use super::{Presence, terms, turn_back};
use crate::{
    catalog::with_game,
    club::{
        for_history,
        protocol::{Destination, RoomView, View},
    },
    game::{Match, Side},
    store::Entry,
    tui::{
        Controls, Env, Flow, Input, Keys, Screen,
        games::{Chooser, Playable, Timeline, panels},
        widgets::ListCursor,
    },
};

const LONGEST_ANIMATION: Duration = Duration::from_millis(500);
/// With more new moves than a move and a pass, the board goes to the last at once.
const MOST_ANIMATED_MOVES: usize = 2;

/// Goes to a room, and shows it once the club has said which game is played there.
pub fn open(destination: Destination) -> Box<dyn Screen> {
    Box::new(Entering(Presence::new(destination)))
}

struct Entering(Presence);

impl Controls for Entering {
    type Action = Infallible;

    fn keys(&self, _: &Env) -> Keys<Infallible> {
        Keys::new()
    }

    fn act(&mut self, action: Infallible, _: &mut Env) -> Flow {
        match action {}
    }
}

impl Screen for Entering {
    fn title(&self) -> String {
        "Club".into()
    }

    fn about(&self) -> &'static str {
        "The club is opening the room."
    }

    fn leave(&mut self, env: &mut Env) {
        self.0.leave(env);
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        let room = match self.0.look(env) {
            Some(View::Room(room)) => *room,
            Some(View::Closed(reason)) => return turn_back(&reason, env),
            _ => return Flow::Stay,
        };
        let presence = Presence {
            destination: Destination::Room(room.name.clone()),
            is_there: std::mem::take(&mut self.0.is_there),
        };
        with_game!(room.game.game, G => RoomScreen::<G>::open(presence, room, env))
    }

    fn draw(&self, _: Rect, _: &mut Buffer, _: &Env) {}
}

struct RoomScreen<G: Playable> {
    presence: Presence,
    room: RoomView,
    /// When `room` came.
    told_at: Instant,
    /// The game as the club last told it, with the right clock running. It is never played on here.
    game: Match<G>,
    /// The user's side, unless they watch.
    side: Option<Side>,
    timeline: Timeline<G>,
    chooser: Chooser<G>,
    /// The list of phrases, while it is open.
    phrases: Option<ListCursor>,
    /// Whether a review covers this screen, during which the user stays in the room.
    is_reviewing: bool,
}

impl<G: Playable> RoomScreen<G> {
    fn open(presence: Presence, room: RoomView, env: &mut Env) -> Flow {
        let game = match Self::match_of(&room, env) {
            Ok(game) => game,
            Err(fault) => return turn_back(&fault.to_string(), env),
        };
        let screen = Self {
            presence,
            told_at: env.now,
            side: env.club().and_then(|me| room.side_of(&me.name)),
            timeline: Timeline::new(game.record().clone()),
            chooser: Chooser::new(game.position()),
            phrases: None,
            is_reviewing: false,
            room,
            game,
        };
        if screen.is_my_turn() {
            env.ring();
        }
        Flow::Replace(Box::new(screen))
    }

    fn match_of(room: &RoomView, env: &Env) -> Result<Match<G>, Box<dyn std::error::Error>> {
        let mut game = room.game.restore::<G>()?;
        if !room.is_paused {
            game.resume(env.now);
        }
        Ok(game)
    }

    /// The user's side, while they have a game to finish.
    fn playing(&self) -> Option<Side> {
        (self.side).filter(|_| !self.room.is_waiting() && self.game.ending().is_none())
    }

    fn is_my_turn(&self) -> bool {
        self.playing().is_some() && self.playing() == self.game.turn()
    }

    /// Whether the user has stepped back to an earlier position.
    fn is_looking_back(&self) -> bool {
        self.timeline.present() < self.timeline.end()
    }

    fn take_in(&mut self, room: RoomView, game: Match<G>, env: &mut Env) {
        let (was_my_turn, was_playing) = (self.is_my_turn(), self.playing().is_some());
        let has_moved = game.record() != self.game.record();
        let has_new_offer = room.offer != self.room.offer;
        self.side = env.club().and_then(|me| room.side_of(&me.name));
        (self.room, self.game, self.told_at) = (room, game, env.now);
        self.follow_moves();
        let is_asked = (self.room.offer.zip(self.side)).is_some_and(|((by, _), side)| by != side);
        if self.is_my_turn() && (has_moved || !was_my_turn) || has_new_offer && is_asked {
            env.ring();
        }
        // Where the club keeps a history for the user, it puts the game there itself.
        let keeps_own_history = env.club().is_some_and(|me| me.home.is_none());
        if was_playing && self.game.ending().is_some() && keeps_own_history {
            let save = (env.history).save(&Entry::default(), for_history(self.room.game.clone()));
            env.write_or_warn("The game is not in your history", save);
        }
    }

    /// Brings the timeline up to the game. A spectator who looks at an earlier move stays there.
    fn follow_moves(&mut self) {
        let record = self.game.record();
        let Some(added) = (record.moves()).strip_prefix(self.timeline.record().moves()) else {
            self.timeline = Timeline::new(record.clone());
            return;
        };
        let stays = added.is_empty() || self.is_looking_back() && self.side.is_none();
        let jumps = self.is_looking_back() || added.len() > MOST_ANIMATED_MOVES;
        added.iter().for_each(|&mv| self.timeline.append(mv, None));
        match (stays, jumps) {
            (true, _) => {}
            (_, true) => self.timeline.jump_to(self.timeline.end()),
            _ => self.timeline.step_to(self.timeline.end()),
        }
    }

    /// The player who is missing, and the whole seconds for which their seat is still held.
    fn hold(&self, now: Instant) -> Option<(Side, u64)> {
        Side::BOTH
            .into_iter()
            .zip(&self.room.seats)
            .find_map(|(side, seat)| {
                let waited = now.saturating_duration_since(self.told_at).as_secs();
                Some((side, seat.held_ms?.div_ceil(1000).saturating_sub(waited)))
            })
    }
}

impl<G: Playable> Screen for RoomScreen<G> {
    fn title(&self) -> String {
        format!("Room {}", self.room.name)
    }

    fn status(&self) -> String {
        terms(&self.room)
    }

    fn about(&self) -> &'static str {
        G::RULES
    }

    fn is_typing(&self) -> bool {
        self.chooser.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        self.take_input(&input, env)
    }

    fn leave(&mut self, env: &mut Env) {
        if !self.is_reviewing {
            self.presence.leave(env);
        }
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.is_reviewing = false;
        match self.presence.look(env) {
            Some(View::Room(room)) => match Self::match_of(&room, env) {
                Ok(game) if room.game.game == G::GAME && room.game.size == self.room.game.size => {
                    self.take_in(*room, game, env);
                }
                // The room has been opened for another game while this screen was suspended.
                _ => return Flow::Replace(open(self.presence.destination.clone())),
            },
            Some(View::Closed(reason)) => return turn_back(&reason, env),
            _ => {}
        }
        let animates = env.animates() && !self.room.is_crowded;
        let longest = if animates {
            LONGEST_ANIMATION
        } else {
            Duration::ZERO
        };
        self.timeline.animate(env.now, longest);
        Flow::Stay
    }

    fn wake_at(&self, env: &Env) -> Option<Instant> {
        let waited = env.now.saturating_duration_since(self.told_at).as_secs();
        let next_second = self.told_at + Duration::from_secs(waited + 1);
        let tick = (self.game.clocks())
            .filter(|clocks| clocks.deadline() > Some(env.now))
            .and_then(|clocks| panels::next_tick(clocks, env.now));
        let frame = self.timeline.is_moving().then(|| env.next_frame());
        let countdown = self.hold(env.now).map(|_| next_second);
        [tick, frame, countdown].into_iter().flatten().min()
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.draw_all(area, buf, env);
    }
}
