use super::best::ending::Ending;
use super::best::lookahead::exact_value;
use super::evaluation::frontier::Frontier;
use super::evaluation::network::{Census, FEATURES, NETWORK, Network};
use super::evaluation::space::Space;
use super::evaluation::weights::{PIECE, Weights};
use super::pose::Spot;
use super::run::{Preview, Run, Setup, Strategy, Tally};
use super::sequence::{Counts, count, format_counts, parse_pieces, random_pieces};
use super::solver::{Reason, Solution, solve};
use super::*;
use crate::search::Budget;
use crate::seed::SeededRng;
use crate::stop::Stop;

/// A board of at most this size, with up to a third of its cells filled or blocked.
fn random_board(rng: &mut SeededRng, rows: usize, cols: usize) -> Board {
    let (rows, cols, clutter) = (1 + rng.below(rows), 1 + rng.below(cols), rng.below(4));
    Board::from_fn(rows, cols, |_, _| match rng.below(20) {
        draw if draw < clutter => Cell::Blocked,
        draw if draw < 2 * clutter => Cell::Piece(Piece::O),
        _ => Cell::Empty,
    })
}

fn setup(board: Board, strategy: Strategy, preview: Preview) -> Setup {
    Setup {
        preview,
        ..Setup::new(board, strategy)
    }
}

fn mean_fill(rows: usize, cols: usize, strategy: Strategy, preview: Preview, runs: u64) -> f64 {
    let setup = setup(Board::new(rows, cols).unwrap(), strategy, preview);
    (0..runs).map(|seed| setup.run(seed).fill()).sum::<f64>() / runs as f64
}

/// Replays a run with the plain operations.
fn assert_obeys_the_rules(setup: &Setup, seed: u64, run: &Run) {
    let (mut board, pieces) = (setup.board.clone(), setup.sequence(seed));
    for (step, piece) in run.steps.iter().zip(&pieces) {
        let (shape, Spot { row, col, .. }) = (
            piece.shape().turned(step.spot.pose.outline().turns),
            step.spot,
        );
        let fit = try_fit(
            &board.slice(&shape, row + 1, col + 1).unwrap().cells,
            &shape,
        );
        assert_eq!((fit.fits, fit.score), (true, step.score.into()));
        board.place(&shape, row + 1, col + 1).unwrap();
    }
    assert_eq!(board, run.board);
    assert_eq!(run.stuck, pieces.get(run.steps.len()).copied());
    assert_eq!(
        run.stuck.and_then(|piece| board.best_place(&piece.shape())),
        None
    );
}

/// The most pieces that fit, by trying each piece in every place.
fn brute_force(board: &mut Board, counts: &mut Counts, from: usize) -> usize {
    let Some(piece) = Piece::ALL
        .into_iter()
        .find(|&piece| counts[piece as usize] > 0)
    else {
        return 0;
    };
    let order = |spot: Spot| (spot.row * board.cols() + spot.col) * 19 + spot.pose.index();
    let spots: Vec<_> = board
        .spots(piece)
        .map(|spot| (order(spot), spot))
        .filter(|spot| spot.0 >= from)
        .collect();
    let mut without = *counts;
    without[piece as usize] = 0;
    let (mut most, room) = (brute_force(board, &mut without, 0), board.gaps() / 4);
    counts[piece as usize] -= 1;
    for (order, spot) in spots {
        if most < room {
            board.put(spot);
            most = most.max(
                1 + brute_force(
                    board,
                    counts,
                    if counts[piece as usize] > 0 { order } else { 0 },
                ),
            );
            board.lift(spot);
        }
    }
    counts[piece as usize] += 1;
    most
}

fn checked_solution(board: &Board, counts: &Counts, stop: bool) -> Solution {
    let budget = Budget::UNLIMITED.with_time(stop.then_some(std::time::Duration::ZERO));
    let (solution, mut after) = (solve(board, counts, budget), board.clone());
    for &spot in &solution.spots {
        assert!(after.has_room(spot));
        after.put(spot);
    }
    let used = count(solution.spots.iter().map(|spot| spot.piece()));
    assert!(used.iter().zip(counts).all(|(used, given)| used <= given));
    solution
}

fn solved(rows: usize, cols: usize, pieces: &str) -> (usize, Option<Reason>) {
    let solution = checked_solution(
        &Board::new(rows, cols).unwrap(),
        &count(parse_pieces(pieces).unwrap()),
        false,
    );
    assert!(solution.is_optimal());
    (solution.spots.len(), solution.reason)
}

#[test]
fn the_shapes_are_those_of_the_rules() {
    let shapes = Piece::ALL.map(|piece| piece.shape().to_string());
    assert_eq!(
        shapes,
        [
            "IIII", "JJJ\n..J", "LLL\nL..", "OO\nOO", ".SS\nSS.", "TTT\n.T.", "ZZ.\n.ZZ"
        ]
    );
}

#[test]
fn a_slice_is_refused_wherever_it_leaves_the_board() {
    let (board, shape) = (Board::new(4, 4).unwrap(), Piece::O.shape());
    for (row, col) in [(0, 1), (1, 0), (4, 1), (1, 4), (usize::MAX, usize::MAX)] {
        assert_eq!(board.slice(&shape, row, col), None);
    }
}

#[test]
fn pieces_are_read_with_counts_in_either_case() {
    assert_eq!(parse_pieces("o2T2, l"), parse_pieces("OOTTL"));
    assert_eq!(
        format_counts(&count(parse_pieces("TIOTO").unwrap())),
        "IO2T2"
    );
    assert_eq!(parse_pieces("2O"), Err(Error::Letter('2')));
    for wrong in ["", "O0", "O1000001", "O99999999999999999999999"] {
        assert_eq!(parse_pieces(wrong), Err(Error::PieceCount));
    }
    let mut rng = SeededRng::new(1);
    for _ in 0..2000 {
        let text: String = (0..rng.below(6))
            .map(|_| char::from(b"iOT019 ,x-"[rng.below(10)]))
            .collect();
        if let Ok(pieces) = parse_pieces(&text) {
            let counts = count(pieces);
            assert_eq!(parse_pieces(&format_counts(&counts)).map(count), Ok(counts));
        }
    }
}

#[test]
fn a_seed_gives_the_same_pieces_in_every_release() {
    assert_eq!(random_pieces(1, 12), parse_pieces("JTIOTISLIJLL").unwrap());
}

#[test]
fn fast_classic_places_as_the_plain_one_does() {
    let mut rng = SeededRng::new(2);
    for seed in 0..120 {
        // Some boards are wider than one word.
        let board = if seed % 12 == 0 {
            random_board(&mut rng, 5, 140)
        } else {
            random_board(&mut rng, 12, 12)
        };
        let setup = setup(board.clone(), Strategy::Classic, Preview(0));
        let (run, mut board) = (setup.run(seed), board);
        assert_obeys_the_rules(&setup, seed, &run);
        for step in &run.steps {
            let (spot, turns) = (step.spot, step.spot.pose.outline().turns);
            let fast = Place {
                row: spot.row + 1,
                col: spot.col + 1,
                turns,
                score: step.score.into(),
            };
            assert_eq!(board.best_place(&spot.piece().shape()), Some(fast));
            board.put(spot);
        }
    }
}

#[test]
fn best_obeys_the_rules_on_any_board_with_any_preview() {
    let mut rng = SeededRng::new(3);
    for seed in 0..80 {
        let preview = [0, 0, 1, 3, 6, usize::MAX][seed as usize % 6];
        let side = if preview == 0 { 30 } else { 9 };
        let setup = setup(
            random_board(&mut rng, side, side),
            Strategy::Best,
            Preview(preview),
        );
        assert_obeys_the_rules(&setup, seed, &setup.run(seed));
    }
}

#[test]
fn best_sees_no_further_than_its_preview() {
    for (seed, preview) in (0..12).zip([0, 1, 3].into_iter().cycle()) {
        let known = 4 + seed as usize % 5;
        let [first, second] = [1, 2].map(|ending| {
            let pieces = [
                random_pieces(seed, known),
                random_pieces(100 * ending + seed, 12),
            ]
            .concat();
            let setup = setup(Board::new(6, 6).unwrap(), Strategy::Best, Preview(preview));
            let steps = Setup {
                pieces: Some(pieces),
                ..setup
            }
            .run(0)
            .steps;
            steps.into_iter().take(known - preview).collect::<Vec<_>>()
        });
        assert_eq!(first, second);
    }
}

#[test]
fn the_strategies_fill_about_what_the_manual_says() {
    assert!((0.865..0.877).contains(&mean_fill(20, 10, Strategy::Classic, Preview(0), 400)));
    assert!(mean_fill(20, 10, Strategy::Best, Preview(0), 30) > 0.97);
    assert!(mean_fill(20, 10, Strategy::Best, Preview(3), 30) > 0.978);
    assert!(mean_fill(100, 100, Strategy::Best, Preview(0), 1) > 0.995);
}

#[test]
fn seeing_everything_best_fills_the_board_unless_the_ts_are_odd() {
    let setup = setup(Board::new(20, 10).unwrap(), Strategy::Best, Preview::ALL);
    for seed in 0..30 {
        let tees = count(random_pieces(seed, 50))[Piece::T as usize];
        assert_eq!(setup.run(seed).steps.len(), 50 - tees % 2);
    }
}

#[test]
fn the_search_of_the_last_pieces_agrees_with_plain_expectimax() {
    fn plain(board: &mut Board) -> f64 {
        let mut best = |piece| {
            let spots: Vec<_> = board.spots(piece).collect();
            spots.into_iter().fold(0.0, |best: f64, spot| {
                board.put(spot);
                let value = 1.0 + plain(board);
                board.lift(spot);
                best.max(value)
            })
        };
        Piece::ALL.map(&mut best).iter().sum::<f64>() / 7.0
    }
    let mut rng = SeededRng::new(4);
    for _ in 0..60 {
        let mut board = random_board(&mut rng, 3, 4);
        let mut frontier = Frontier::new(&board);
        let cells = frontier.cells();
        let (mut ending, room) = Ending::new(&mut frontier.space, cells, &NETWORK);
        let value = exact_value(&mut ending, &room);
        assert!(
            (f64::from(value) / f64::from(PIECE) - plain(&mut board)).abs() < 1e-3,
            "{board}"
        );
    }
}

#[test]
fn training_repeats_and_writes_weights_that_load() {
    let bytes = best::train_weights(20, 1, |_| {});
    assert_eq!(bytes, best::train_weights(20, 1, |_| {}));
    assert_ne!(bytes, best::train_weights(20, 2, |_| {}));
    assert!(Weights::from_bytes(&bytes).is_some());
    assert!(Weights::from_bytes(&bytes[..bytes.len() - 2]).is_none());
}

#[test]
fn training_repeats_and_writes_a_network_that_loads() {
    let bytes = best::train_network(2, 1, |_| {});
    assert_eq!(bytes, best::train_network(2, 1, |_| {}));
    assert_ne!(bytes, best::train_network(2, 2, |_| {}));
    assert!(Network::from_bytes(&bytes).is_some());
    assert!(Network::from_bytes(&bytes[..bytes.len() - 2]).is_none());
}

#[test]
fn a_shortlist_has_the_estimates_that_a_plain_sum_gives() {
    fn plain(board: &Board) -> i32 {
        let (space, mut sums) = (Space::new(board), [0; FEATURES]);
        let empty = || {
            board
                .positions()
                .filter(|&(row, col)| board.is_empty(row, col))
        };
        let cells: Vec<_> = empty().map(|(row, col)| space.at(row, col)).collect();
        for at in space.around(&cells) {
            NETWORK.replace(&mut sums, 0, space.pattern(at));
        }
        let dark = empty().filter(|(row, col)| (row + col) % 2 == 0).count();
        let (free, excess) = (cells.len(), cells.len().abs_diff(2 * dark));
        NETWORK.estimate(&sums, Census { free, excess })
    }
    let mut rng = SeededRng::new(6);
    for piece in Piece::ALL.repeat(3) {
        let mut board = random_board(&mut rng, 11, 11);
        let mut space = Space::new(&board);
        let empty = board
            .positions()
            .filter(|&(row, col)| board.is_empty(row, col));
        let cells = empty.map(|(row, col)| space.at(row, col)).collect();
        let (ending, room) = Ending::new(&mut space, cells, &NETWORK);
        let list = ending.shortlist(&room, piece, &ending.sums(), 10);
        assert_eq!(list.len(), board.spots(piece).count());
        for (choice, estimate) in list {
            let spot = ending.space.spot(choice.mv());
            board.put(spot);
            assert_eq!(estimate, plain(&board), "{board}");
            board.lift(spot);
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut rng = SeededRng::new(5);
    for _ in 0..500 {
        let mut board = random_board(&mut rng, 5, 5);
        let kinds: Vec<Piece> = (0..=rng.below(5))
            .map(|_| Piece::ALL[rng.below(7)])
            .collect();
        let mut counts =
            count((0..board.gaps() / 4 + rng.below(2)).filter_map(|_| rng.pick(&kinds)));
        let solution = checked_solution(&board, &counts, false);
        let most = brute_force(&mut board, &mut counts, 0);
        assert_eq!(
            (solution.spots.len(), solution.most),
            (most, most),
            "{board}\n{counts:?}"
        );
        assert_eq!(solution.reason.is_none(), 4 * most == board.gaps());
    }
}

#[test]
fn the_solver_fills_the_known_puzzles() {
    assert_eq!(solved(4, 4, "LLZZ"), (4, None));
    assert_eq!(solved(4, 7, "IITTZSL"), (7, None));
    assert_eq!(solved(6, 6, "OOTTLLJIS"), (9, None));
    assert_eq!(solved(40, 30, "I42J43L43O43S43T44Z42"), (300, None));
}

#[test]
fn the_solver_says_why_a_board_cannot_be_filled() {
    assert_eq!(solved(3, 3, "LJO"), (2, Some(Reason::Area(9))));
    assert_eq!(
        solved(4, 4, "OO"),
        (
            2,
            Some(Reason::TooFewPieces {
                covered: 8,
                empty: 16
            })
        )
    );
    assert_eq!(
        solved(4, 7, "IJLOSTZ"),
        (6, Some(Reason::Chequers { tees: 1, excess: 0 }))
    );
    assert_eq!(solved(6, 6, "L9"), (8, Some(Reason::Stripes)));
    assert_eq!(solved(10, 10, "I25"), (24, Some(Reason::Lattice)));
    assert_eq!(solved(2, 4, "S2").1, Some(Reason::Unreachable(2)));
    assert_eq!(solved(4, 6, "T6"), (5, Some(Reason::Search)));
}

#[test]
fn stopped_at_once_the_solver_still_gives_a_good_packing() {
    let solution = checked_solution(
        &Board::new(20, 10).unwrap(),
        &count(parse_pieces("S25Z25").unwrap()),
        true,
    );
    assert!(!solution.is_optimal() && solution.spots.len() >= 35);
}

#[test]
fn a_puzzle_fills_its_board() {
    for (seed, (rows, cols)) in
        (0..).zip([(4, 4), (1, 8), (2, 2), (6, 8), (5, 5), (2, 10), (20, 10)])
    {
        let board = Board::new(rows, cols).unwrap();
        let run = Run::of_spots(&board, &puzzle::generate(&board, seed, &Stop::new()));
        assert_eq!(run.board.gaps(), rows * cols % 4);
    }
}

#[test]
fn the_explanation_names_the_tie_break_that_decided() {
    let verdict = |board: &str, piece| {
        let board: Board = board.parse().unwrap();
        let setup = Setup {
            pieces: Some(vec![piece]),
            ..setup(board.clone(), Strategy::Classic, Preview(0))
        };
        let explanation = explain::explain(&board, setup.run(0).steps[0]);
        explanation
            .steps
            .into_iter()
            .map(|(step, left)| format!("{step} {left}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        verdict("I...\nI...\nIOO.\nIOO.", Piece::L),
        "It fits 4, Top score: 2 1"
    );
    assert_eq!(
        verdict("...\n...\n...", Piece::O),
        "It fits 16, Top score: 0 16, Lowest row: 2 8, Rightmost: 2 4, Fewest turns: 0 1"
    );
}

#[test]
fn a_tally_gives_the_mean_and_its_error() {
    let mut tally = Tally::default();
    [2.0, 4.0, 4.0, 6.0]
        .into_iter()
        .for_each(|value| tally.add(value));
    assert_eq!(tally.mean, 4.0);
    assert!((tally.error().unwrap() - (2.0f64 / 3.0).sqrt()).abs() < 1e-12);
}
