//! Why a piece went where it did.

use super::best::{self, Basis};
use super::pose::Spot;
use super::run::Step;
use super::{Board, Place};
use crate::text::count;

/// Every place that a piece had, and the reasoning that led to one of them.
pub struct Explanation {
    /// Each place, with its fill score or, for `best`, how many more gaps are expected than at best.
    pub places: Vec<(Spot, f64)>,
    /// Whether the lower of those numbers is the better.
    pub lower_is_better: bool,
    /// Each step of the reasoning, with how many places it leaves.
    pub steps: Vec<(String, usize)>,
    /// What decided, as a sentence.
    pub verdict: String,
}

/// Explains a step, given the board before it.
pub fn explain(board: &Board, step: Step) -> Explanation {
    match step.basis {
        None => classic(board, step),
        Some(basis) => best(board, step.spot, basis),
    }
}

/// Counts as the course does: all four turns, even those that look alike.
fn classic(board: &Board, Step { spot, score, .. }: Step) -> Explanation {
    let (piece, turns) = (spot.piece(), spot.pose.outline().turns);
    let chosen = Place {
        row: spot.row + 1,
        col: spot.col + 1,
        turns,
        score: score.into(),
    };
    let mut left: Vec<Place> = (0..4)
        .flat_map(|turns| board.places(&piece.shape(), turns))
        .collect();
    let mut steps = vec![("It fits".to_owned(), left.len())];
    let mut verdict = "It had only one place.";
    type Key = fn(&Place) -> usize;
    let rules: [(&str, Key, &str); 4] = [
        (
            "Top score",
            |place| place.score,
            "The fill score decided: no other place has as much.",
        ),
        (
            "Lowest row",
            |place| place.row,
            "A tie on score: the lowest corner won.",
        ),
        (
            "Rightmost",
            |place| place.col,
            "A tie on score and row: the rightmost corner won.",
        ),
        (
            "Fewest turns",
            |place| place.turns,
            "A tie on score and corner: the fewest turns won.",
        ),
    ];
    for (name, key, sentence) in rules {
        if left.len() > 1 {
            left.retain(|place| key(place) == key(&chosen));
            steps.push((format!("{name}: {}", key(&chosen)), left.len()));
            verdict = sentence;
        }
    }
    let places = board
        .spots(piece)
        .map(|spot| (spot, board.fill_score(spot) as f64))
        .collect();
    Explanation {
        places,
        lower_is_better: false,
        steps,
        verdict: verdict.to_owned(),
    }
}

fn best(board: &Board, chosen: Spot, basis: Basis) -> Explanation {
    let mut places = best::estimates(board, chosen.piece());
    let gaps = places
        .iter()
        .find(|place| place.0 == chosen)
        .map_or(0.0, |place| place.1);
    let better = places.iter().filter(|place| place.1 < gaps).count();
    let tied = places.iter().filter(|place| place.1 == gaps).count();
    let steps = vec![
        ("It fits".to_owned(), places.len()),
        (format!("{gaps:.1} gaps expected"), tied),
    ];
    let verdict = match basis {
        _ if places.len() == 1 => "It had only one place.".to_owned(),
        Basis::Plan => "It follows the solver's plan for all the pieces in view.".to_owned(),
        Basis::Search if better == 0 => {
            "A search of the pieces to come agreed with the estimate.".to_owned()
        }
        Basis::Search => format!(
            "A search of the pieces to come put it above {} that looked better.",
            count(better, "place")
        ),
        Basis::Shape if better > 0 => {
            "With this much room, it takes the best place near the upper left.".to_owned()
        }
        Basis::Shape if tied > 1 => {
            "Of the places that leave the best shape, the nearest to the upper left won.".to_owned()
        }
        Basis::Shape => "No other place leaves the space in as good a shape.".to_owned(),
    };
    let fewest = places
        .iter()
        .map(|place| place.1)
        .fold(f64::INFINITY, f64::min);
    places.iter_mut().for_each(|place| place.1 -= fewest);
    Explanation {
        places,
        lower_is_better: true,
        steps,
        verdict,
    }
}
