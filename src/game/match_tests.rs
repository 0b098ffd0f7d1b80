use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::{testing::cases, *};
use crate::{connect4::Connect4, reversi::Reversi, seed::SeededRng};

fn start<G: Game>(size: &str, moves: &str, clock: &str) -> Match<G> {
    let record = Record::parse(G::start(size.parse().unwrap()).unwrap(), moves).unwrap();
    Match::new(record, clock.parse().ok().map(Clocks::new))
}

fn mv<G: Game>(game: &Match<G>, name: &str) -> Action<G::Move> {
    Action::Move(G::parse_move(name, game.position().size()).unwrap())
}

#[test]
fn time_controls_are_read_and_written() {
    for (typed, written) in [
        ("5+3", "5+3"),
        (" 0.5 + 0 ", "0.5+0"),
        ("10", "10+0"),
        ("1+0.25", "1+0.25"),
    ] {
        assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), written);
    }
    for wrong in ["", "0+5", "-1+0", "5+", "5+3+1", "nan+0", "1e9+0", "5:00"] {
        assert!(wrong.parse::<TimeControl>().is_err(), "{wrong}");
    }
}

#[test]
fn a_forced_pass_is_made_and_the_movers_clock_runs_on() {
    let mut game = start::<Reversi>("8", "d3c3b3b2f5a3a1", "1+0");
    let events = game
        .act(Side::Second, mv(&game, "c1"), Instant::now())
        .unwrap();
    assert_eq!(events[1], Event::Moved(Side::First, Reversi::PASS.unwrap()));
    assert_eq!(game.clocks().unwrap().running(), Some(Side::Second));
}

#[test]
fn a_move_after_the_flag_has_fallen_loses_on_time() {
    let (mut game, now) = (start::<Connect4>("6x7", "", "0.1+5"), Instant::now());
    game.act(Side::First, mv(&game, "4"), now).unwrap();
    let events = game.act(Side::Second, mv(&game, "4"), now + Duration::from_secs(6));
    let loss = Ending::loss(Side::Second, Reason::Forfeit(Offence::Timeout));
    assert_eq!(
        (events, game.record().text()),
        (Ok(vec![Event::Ended(loss)]), "4".into())
    );
}

#[test]
fn an_offer_needs_the_other_sides_yes_and_lapses_with_their_move() {
    let (mut game, now) = (start::<Connect4>("6x7", "44", ""), Instant::now());
    let [draw, take_back] = [Offer::Draw, Offer::TakeBack];
    assert_eq!(
        game.act(Side::First, Action::Offer(take_back), now),
        Err(Refusal::NothingToTakeBack)
    );
    game.act(Side::First, Action::Offer(draw), now).unwrap();
    assert_eq!(
        game.act(Side::First, Action::Accept(draw), now),
        Err(Refusal::NoOffer)
    );
    assert_eq!(
        game.act(Side::Second, Action::Accept(take_back), now),
        Err(Refusal::NoOffer)
    );
    game.act(Side::First, mv(&game, "1"), now).unwrap();
    assert_eq!(game.offer(), Some((Side::First, draw)));
    game.act(Side::Second, mv(&game, "2"), now).unwrap();
    game.act(Side::First, Action::Offer(take_back), now)
        .unwrap();
    assert_eq!(
        game.act(Side::Second, Action::Accept(take_back), now),
        Ok(vec![Event::TookBack(2)])
    );
    game.act(Side::First, Action::Offer(draw), now).unwrap();
    game.act(Side::Second, Action::Decline, now).unwrap();
    assert_eq!(
        game.act(Side::First, Action::Offer(draw), now),
        Err(Refusal::AlreadyOffered)
    );
}

#[test]
fn a_computer_that_spends_its_whole_budget_never_loses_on_time() {
    for clock in ["0.05+0", "1+0", "0.01+1"] {
        let (mut game, mut now) = (start::<Reversi>("8", "", clock), Instant::now());
        while let Some((side, budget)) = game.turn().zip(game.budget(now)) {
            now += budget + Duration::from_millis(10);
            game.act(side, Action::Move(game.position().legal_moves()[0]), now)
                .unwrap();
        }
        assert_eq!(game.ending().unwrap().reason, Reason::Finished, "{clock}");
    }
}

/// Follows a match by its events alone, as a spectator would, with a ledger of the time used.
fn follow_random_actions<G: Game>(size: &str, seed: u64) {
    let (mut game, mut now) = (start::<G>(size, "", "0.5+1"), Instant::now());
    let (mut rng, mut seen) = (SeededRng::new(seed), game.record().clone());
    let mut ledger = vec![[30_000_i64; 2]];
    let mut thinking = 0;
    while let Some(turn) = game.turn() {
        let wait = rng.below(900) as i64;
        now += Duration::from_millis(wait as u64);
        thinking += wait * i64::from(!seen.moves().is_empty());
        let offer = [Offer::Draw, Offer::TakeBack][rng.below(4).min(1)];
        let action = match rng.below(40) {
            0..8 => Action::Offer(offer),
            8..14 => Action::Accept(offer),
            14..16 => Action::Decline,
            _ => Action::Move(rng.pick(&seen.position().legal_moves()).unwrap()),
        };
        let mut left = *ledger.last().unwrap();
        left[turn.index()] -= thinking;
        for event in game
            .act(Side::BOTH[rng.below(2)], action, now)
            .unwrap_or_default()
        {
            match event {
                Event::Moved(side, mv) => {
                    assert_eq!(side, seen.position().to_move());
                    seen.play(mv).unwrap();
                    left[side.index()] += 1000 * i64::from(Some(mv) != G::PASS);
                    ledger.push(left);
                    thinking = 0;
                }
                Event::TookBack(moves) => {
                    seen = seen.prefix(moves);
                    ledger.truncate(moves + 1);
                    (left, thinking) = (ledger[moves], 0);
                }
                Event::Ended(ending) => {
                    assert_eq!(
                        ending.reason == Reason::Forfeit(Offence::Timeout),
                        left[turn.index()] <= 0
                    );
                    assert_eq!(
                        ending.reason == Reason::Finished,
                        seen.position().outcome().is_some()
                    );
                }
                Event::Offered(..) | Event::Declined(..) => {}
            }
        }
        let clocks =
            Side::BOTH.map(|side| game.clocks().unwrap().left(side, now).as_millis() as i64);
        assert_eq!(
            (game.record(), clocks),
            (&seen, left.map(|left| left.max(0)))
        );
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn events_tell_all_and_clocks_match_a_ledger(seed: u64) {
        follow_random_actions::<Reversi>("4", seed);
        follow_random_actions::<Connect4>("6x7", seed);
    }
}
