use super::*;
use crate::{
    catalog::Listed,
    connect4::Connect4,
    game::Game,
    reversi::Reversi,
    training::progress::{Mistake, Review},
    tui::testing::{Harness, assert_keys_work, monkey},
};

fn easy<G: Playable>(env: &mut Env) -> Box<dyn Screen> {
    rated::<G>(Some(1), Some(1), env).unwrap()
}

fn opened(first: impl FnOnce(&mut Env) -> Box<dyn Screen>) -> Harness {
    let mut harness = Harness::open(first);
    harness.advance(2000);
    harness
}

/// The first puzzle of `easy`.
fn first<G: Playable>() -> Puzzle<G> {
    let mut oracle = G::oracle(Resources::one_thread(1));
    puzzle::generate(
        SeededRng::new(1).next_u64(),
        1,
        oracle.as_mut(),
        &crate::stop::Stop::new(),
    )
    .unwrap()
}

#[test]
fn a_puzzle_opens_with_its_answer_hidden() {
    insta::assert_snapshot!(opened(easy::<Reversi>).text());
}

#[test]
fn a_wrong_move_costs_once_and_hints_lead_to_the_end() {
    let (mut harness, puzzle) = (opened(easy::<Connect4>), first::<Connect4>());
    let mut moves = puzzle.record.position().legal_moves().into_iter();
    let wrong = Connect4::move_name(moves.find(|&mv| mv != puzzle.solution).unwrap());
    assert!(
        harness
            .keys(&wrong)
            .settle()
            .keys(&wrong)
            .settle()
            .text()
            .contains("Try again")
    );
    while !harness.advance(2000).text().contains("Solved") {
        harness.keys("i").settle().keys("\n");
    }
    let rating = harness.app.env.progress().of(Connect4::GAME).puzzle_rating;
    assert!(rating.results == 1 && rating.points < 1000.0, "{rating:?}");
    assert!(
        harness
            .keys("\n")
            .advance(2000)
            .text()
            .contains("Your move")
    );
}

fn with_a_mistake(env: &mut Env) -> Box<dyn Screen> {
    let mistake = Mistake {
        size: "6x7".into(),
        moves: "4455".into(),
        played: "1".into(),
        right: vec!["3".into(), "6".into()],
    };
    let review = Review {
        id: "a".into(),
        accuracy: None,
    };
    env.change_progress(move |progress| {
        progress
            .of_mut(Connect4::GAME)
            .add_review(review.clone(), std::slice::from_ref(&mistake))
    });
    mistakes::<Connect4>(env).unwrap()
}

#[test]
fn a_mistake_comes_back_until_it_is_right_at_the_first_try() {
    let mut harness = opened(with_a_mistake);
    harness
        .keys("1")
        .settle()
        .keys("3")
        .settle()
        .keys("n")
        .advance(1000);
    assert!(
        harness.text().contains("better than 1"),
        "{}",
        harness.text()
    );
    assert!(
        harness
            .keys("6")
            .settle()
            .keys("n")
            .settle()
            .text()
            .contains("No mistake is waiting")
    );
}

#[test]
fn an_obf_file_is_a_set_of_problems() {
    let puzzle = first::<Reversi>();
    let (position, answer) = (
        puzzle.record.position(),
        Reversi::move_name(puzzle.solution),
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    let line = format!(
        "{}; {answer}:+2;\n",
        crate::reversi::notation::write_obf(position)
    );
    std::fs::write(&file, line.repeat(2)).unwrap();
    let mut harness =
        opened(|env| from_file::<Reversi>(env.access().unwrap(), file.path(), env).unwrap());
    assert!(harness.text().contains("Problem 1 of 2") && !harness.text().contains(&answer));
    assert!(
        harness
            .keys(&answer)
            .keys("\n")
            .advance(1000)
            .text()
            .contains("Solved!")
    );
}

#[test]
fn every_key_works() {
    assert_keys_work(|| opened(with_a_mistake));
}

#[test]
fn any_input_is_survived() {
    monkey(40, "1234567in[]v", easy::<Connect4>);
    monkey(40, "\t\ninv", easy::<Reversi>);
}
