use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::{
    Tour,
    stops::{Contest, STOPS, Visit},
};
use crate::tui::{
    Controls, Env, Flow, Keys, Screen,
    testing::{Harness, assert_keys_work, monkey},
    widgets::Reading,
};

/// A contest that ends after a second, with the lap's number against 1.
struct Short(Instant, usize, bool);

impl Controls for Short {
    type Action = ();

    fn keys(&self, _: &Env) -> Keys<()> {
        Keys::new()
    }

    fn act(&mut self, (): (), _: &mut Env) -> Flow {
        Flow::Stay
    }
}

impl Screen for Short {
    fn title(&self) -> String {
        format!("Lap {}", self.1)
    }

    fn about(&self) -> &'static str {
        ""
    }

    fn update(&mut self, env: &mut Env) -> Flow {
        self.2 = env.now >= self.0;
        Flow::Stay
    }

    fn wake_at(&self, _: &Env) -> Option<Instant> {
        (!self.2).then_some(self.0)
    }

    fn is_finished(&self) -> bool {
        self.2
    }

    fn standing(&self) -> Option<[usize; 2]> {
        Some([self.1, 1])
    }

    fn draw(&self, _: Rect, _: &mut Buffer, _: &Env) {}
}

fn short(lap: usize, env: &mut Env) -> Reading<Visit> {
    Ok(Visit {
        screen: Box::new(Short(env.now + Duration::from_secs(1), lap, false)),
        caption: "Fewer gaps win.".into(),
        contest: Some(Contest {
            sides: ["classic", "best"],
            unit: Some("gaps"),
            is_lower_better: true,
        }),
    })
}

fn tour() -> Harness {
    Harness::open(|env| super::open(env).unwrap())
}

#[test]
fn it_moves_on_by_itself_and_each_ending_is_tallied_once_across_laps() {
    let mut harness = Harness::open(|env| Box::new(Tour::new(&[short], env).unwrap()));
    let lap = 1000 + super::LINGER.as_millis() as u64;
    harness.advance(3 * lap + 2000).keys("z").advance(5500);
    let text = harness.text();
    assert!(
        text.contains("Lap 3") && text.contains("classic 1, best 2, 1 draw"),
        "{text}"
    );
    insta::assert_snapshot!(text);
}

#[test]
fn the_key_bar_gives_way_to_the_caption_until_a_key_is_pressed() {
    let mut harness = tour();
    let last_line = |harness: &mut Harness| harness.text().lines().last().unwrap().to_owned();
    assert!(last_line(harness.keys(" ")).contains("> next"));
    assert!(last_line(harness.advance(6000)).contains("Most disks wins"));
    assert!(last_line(harness.keys("z")).contains("> next"));
}

#[test]
fn a_tour_that_was_left_paused_goes_on() {
    let mut harness = tour();
    harness
        .keys(" ")
        .advance(super::PATIENCE.as_millis() as u64);
    assert!(harness.text().contains("Tour · Pack"), "{}", harness.text());
}

#[test]
fn every_stop_opens_for_a_guest_in_every_lap_with_a_caption_that_fits() {
    let mut harness = Harness::guest(|env| super::open(env).unwrap());
    for (stop, lap) in STOPS
        .iter()
        .flat_map(|stop| (0..5).map(move |lap| (stop, lap)))
    {
        let visit = stop(lap, &mut harness.app.env).unwrap();
        assert!(visit.caption.chars().count() <= 78, "{}", visit.caption);
    }
}

#[test]
fn escape_leaves_at_once_from_any_stop() {
    for stop in 0..STOPS.len() {
        assert!(
            tour()
                .keys(&">".repeat(stop))
                .keys("\x1b")
                .text()
                .contains("Menu")
        );
    }
}

#[test]
fn every_key_works_and_any_input_is_survived() {
    assert_keys_work(tour);
    monkey(60, ">", |env| super::open(env).unwrap());
}
